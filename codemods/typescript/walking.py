"""Where a run of a Node.js program starts, and what its imports and callbacks run."""

from collections.abc import Collection, Iterable, Iterator
from itertools import filterfalse

from codemods.gathering import grouped
from codemods.pulumi.adapter.files import per_file
from codemods.tracing.walking import BaseWalker, Entries
from codemods.typescript.reading.declarations import is_getter, is_super_call, name_of
from codemods.typescript.reading.exports import WHOLE
from codemods.typescript.reading.file import TypeScriptFile
from codemods.typescript.reading.located import Located
from codemods.typescript.reading.origins import Origin, Own, exported
from codemods.typescript.reading.syntax import CALLS, FUNCTIONS, Node, is_too_large
from codemods.typescript.sources import Sources
from codemods.typescript.tracing import made_up
from codemods.typescript.tracing.frames import Traced
from codemods.typescript.tracing.gates import callback_of, function_around, is_callback
from codemods.typescript.tracing.tracer import Tracer

_AS_A_TYPE = ("type_query", "nested_type_identifier", "implements_clause", "type_annotation")
_TYPES = ("interface_declaration", "type_alias_declaration")


def entries_of(program: Sources, edited: Collection[str]) -> Entries:
    """A library's are the files in which an edit may tell."""
    own = [
        path
        for path, source in program.sources.items()
        if not (is_too_large(source) or program.is_test(path))
    ]
    chosen = tuple(path for path in own if path in edited)
    if program.is_library:
        return Entries(chosen)
    return Entries((program.entry,), chosen) if program.entry else Entries(tuple(own))


class Walker(BaseWalker[Traced]):
    _tracer: Tracer

    def module(self, path: str, cause: Traced | None = None) -> Iterator[Traced]:
        yield from super().module(path, cause)
        program = self._files.program
        if cause is None and isinstance(program, Sources) and path == program.entry:
            for run in filter(None, map(self._main, self._files.parsed([path]))):
                yield from self.calls(run)

    def _main(self, file: TypeScriptFile) -> Traced | None:
        """Pulumi calls a function that the entry exports as all that it has, or as its default."""
        tracer, named = self._tracer, file.exports.named
        for binding in (named.get(WHOLE) or named.get("default") or [])[:1]:
            top = tracer.module(file).trace(Located(file, file.module))
            function = tracer.resolve(top.at(binding.source or binding.node))
            if function.kind in FUNCTIONS and function.node not in self.entered:
                end = made_up.undefined(top)
                end.node.start = end.node.end = top.end - 1
                return tracer.started(function, end, None, {})
        return None

    def _steps(self, function: Traced) -> Iterator[Traced]:
        yield from map(function.at, _steps_by_function(function.file).get(function.node, ()))
        names = {name for file in self.modules for name in _getters_that_make(file)}
        reads = (
            function.at(x) for name in sorted(names) for x in function.file.scopes.attributes(name)
        )
        yield from (each for each in reads if function_around(each).node is function.node)

    def _imported(self, step: Traced) -> list[str] | None:
        called = step.called
        if step.access or (called and called.kind != "import" and step.callee != "require"):
            return None
        if self._files.program.is_library or not _is_run(step):
            return []
        paths = (
            x for each in step.members[:1] or step.within("string")[:1] for x in self._named(each)
        )
        return [each for each in paths if each and not each.endswith(".json")]

    def _named(self, specifier: Traced) -> Iterable[str | None]:
        """All that it may be, where the code doesn't show which."""
        tracer, file = self._tracer, specifier.file
        if (text := tracer.text(specifier)) is not None:
            return [file.module_path(text)]
        first, last = tracer.pieces(specifier)[0], (specifier.members or [specifier])[-1]
        if str(tracer.pieces(last)[-1]).endswith(".json"):
            return []
        if isinstance(first, str):
            return file.program.folders.imported(file.path) if first.startswith(".") else []
        return filterfalse(file.program.is_test, file.program.sources)

    def _runs_for(self, call: Traced) -> list[Traced | None]:
        tracer = self._tracer
        if call.access:
            return [tracer.getter_run(call)]
        if call.kind == "new_expression":
            fields = tracer.field_runs(call) or ()
            return [tracer.enter(call), tracer.initializer_run(call), *fields]
        if run := tracer.enter(call) or (is_super_call(call) and tracer.initializer_run(call)):
            return [run]
        given = callback_of(call)
        return [*(tracer.callback_runs(call) or ())] if given and not is_callback(given) else []


def _is_run(statement: Located) -> bool:
    """The compiler leaves out an import of which no value is used."""
    file = statement.file
    if statement.called or not file.is_typed:
        return True
    if "type" in statement.node.tokens:
        return False
    first = statement.children[0]
    if first.kind in ("string", "namespace_export") or file.program.folders.keeps_imports(
        file.path
    ):
        return True
    if first.kind == "export_clause":
        names = (x.children[-1].code for x in first.children if "type" not in x.node.tokens)
        return not all(_is_type(exported(file, each)) for each in names)
    uses = (statement.at(x) for each in statement.binds for x in file.scopes.uses(each.binding))
    values = (x for x in uses if x.kind != "type_identifier" and not x.enclosing(*_AS_A_TYPE))
    return not all(_is_type(each.origin) for each in values)


def _is_type(found: Origin) -> bool:
    declared = [each.node for each in found.bindings] if isinstance(found, Own) else []
    return bool(declared) and all(
        each.kind in _TYPES or (each.kind == "enum_declaration" and "const" in each.tokens)
        for each in declared
    )


@per_file
def _getters_that_make(file: TypeScriptFile) -> list[str]:
    methods = (Located(file, each) for each in file.nodes("method_definition"))
    return [name_of(each) for each in methods if is_getter(each) and each.within(*CALLS)]


@per_file
def _steps_by_function(file: TypeScriptFile) -> dict[Node, list[Node]]:
    """Imports are hoisted, and a call runs after its arguments."""
    statements = file.nodes("import_statement", "export_statement")
    imports = [x for x in statements if x.kind == "import_statement" or x.get("source")]
    steps = [*imports, *sorted(file.nodes(*CALLS), key=lambda each: each.end)]
    return grouped((function_around(Located(file, each)).node, each) for each in steps)
