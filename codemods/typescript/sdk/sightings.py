"""Where a program may make resources of some classes, and on what. This only spares tracing."""

from collections.abc import Hashable, Iterator
from itertools import pairwise, takewhile

from codemods.pulumi.program import Narrow, Sighting, classes_among
from codemods.typescript.reading.file import TypeScriptFile
from codemods.typescript.reading.located import Located
from codemods.typescript.reading.names import is_providers
from codemods.typescript.reading.origins import Own
from codemods.typescript.reading.syntax import ACCESSES, CLASSES, FUNCTIONS, LOOPS
from codemods.typescript.revision import Revision
from codemods.typescript.screening import words_in
from codemods.typescript.sdk.calls import SdkCall, resource_of, resources_in

_RUN_AGAIN = (*LOOPS, *FUNCTIONS, "class_body")
_WORDS = ("identifier", "property_identifier", "shorthand_property_identifier", "string_fragment")


def sightings(program: Revision, classes: frozenset[str], narrow: Narrow) -> list[Sighting]:
    """In the program's own files, and in those that it imports."""
    paths = dict.fromkeys((*program.sources, *program.folders.code_run_with(program.folder)))
    read = (path for path in paths if not program.is_test(path))
    words = {path: classes_among(_words_of(program, path), classes) for path in read}
    wanted = narrow(set().union(*words.values()))
    having = program.files.parsed(path for path, spelled in words.items() if spelled & wanted)
    return [each for file in having for each in _in(file, wanted)]


def _words_of(program: Revision, path: str) -> frozenset[str]:
    source = program.sources.get(path)  # which a fix may have changed
    return words_in(source.text) if source else program.folders.words(path)


def _in(file: TypeScriptFile, wanted: set[str]) -> Iterator[Sighting]:
    for word in (Located(file, x) for x in file.nodes(*_WORDS) if x.text in wanted):
        read = word.parent if word.kind == "string_fragment" else word
        read = read.parent if read.node.field in ("property", "index") else read
        if not _may_be_made(read):
            continue
        path, call = read.qualified_name, read.outer.parent
        made = resources_in(file).get(call.node) if call.called == read else None
        if made and is_providers(path):
            yield _sighting(made)
        elif not path.startswith("module:"):
            yield Sighting(path if is_providers(path) else word.node.text)


def _may_be_made(read: Located) -> bool:
    """Not as a text, a key, a type, before `.get`, or where an import keeps its name."""
    around = read.outer.parent
    if around.kind in ("import_specifier", "export_specifier"):
        return len(around.children) > 1
    if read.node.field == "key":
        return around.kind == "pair_pattern"
    if around.kind in (*ACCESSES, "nested_type_identifier", "nested_identifier"):
        return False
    found = read.origin
    is_own = isinstance(found, Own) and all(x.node.kind in CLASSES for x in found.bindings)
    return not (is_own or read.kind in ("string", "template_string") or read.node.field == "name")


def _sighting(made: SdkCall) -> Sighting:
    call, given = made.call, made.arguments
    makers = {name: _maker(value) for name, value in given.entries.items()}
    way = [call, *takewhile(lambda x: x.kind not in _RUN_AGAIN, call.ancestors)]
    branches: frozenset[tuple[Hashable, bool]] = frozenset(
        (outer.node, inner.node.field == "consequence")
        for inner, outer in pairwise(way)
        if inner.node.field in ("consequence", "alternative")
    )
    is_plain = not (given.unread or made.parameters.unread)
    may_repeat = call.enclosing(*_RUN_AGAIN) is not None
    return Sighting(made.type, call.node, makers if is_plain else None, may_repeat, branches)


def _maker(value: Located) -> tuple[str, Hashable] | None:
    """The class and call that it is, or is an output of, where both are made in the same turn."""
    made = resource_of(value.access[0] if value.access else value) or resource_of(value)
    if made is None or made.call.enclosing(*_RUN_AGAIN) != value.enclosing(*_RUN_AGAIN):
        return None
    written = made.opts.bare if made.opts else None
    may_be_read = written is not None and any(
        each.node.text == "id" and each.node.field != "property" for each in written.within(*_WORDS)
    )
    return None if may_be_read else (made.type, made.call.node)
