"""A module: the files of a folder, as blocks and the references between them."""

import posixpath
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import hcl_rewrite as hcl
from codemods.engine.language import looks_cut_off
from codemods.engine.project import Project
from codemods.engine.source import Source
from codemods.errors import FileError
from codemods.gathering import reachable
from codemods.terraform import files

T = TypeVar("T")

# Any other first name in a reference is the type of a managed resource.
NOT_RESOURCES = frozenset(
    {"var", "local", "data", "module", "each", "count", "self", "path", "terraform", "tofu"}
    | {"ephemeral", "action"}
)

# These only pick what to parse: a reference or a comment has other things after the word.
_ENDS_LABEL = r"(?![.\w])"
_STARTS_BLOCK = r'"?\s*(?:[\w-]++\s*){0,2}["{:/]'


class Mention(NamedTuple):
    argument: hcl.Attribute
    reference: hcl.Traversal


class Module:
    """JSON files count like any other. Override files show in `argument` and `locals`."""

    def __init__(self, project: Project, folder: str, others: "dict[str, Module] | None" = None):
        self.project = project
        self.settings = project.settings
        self.folder = folder
        self.paths = files.module_files(project, folder)
        self._others = {} if others is None else others
        self._others[folder] = self
        self._files: dict[str, files.File] = {}  # so that a block is always the same object
        self._files_with: dict[str, list[files.File]] = {}
        self._mentions: dict[str, dict[tuple[str, ...], list[Mention]]] = {}
        self._memos: dict[Callable[[Module], Any], Any] = {}

    def at(self, folder: str) -> "Module":
        """Another module of the project, read once for all that is reached from this one."""
        return self._others.get(folder) or Module(self.project, folder, self._others)

    def memo(self, build: Callable[["Module"], T]) -> T:
        if build not in self._memos:
            self._memos[build] = build(self)
        value: T = self._memos[build]
        return value

    @cached_property
    def sources(self) -> list[Source]:
        return [self.project.source(path) for path in self.paths]

    @cached_property
    def side_sources(self) -> dict[str, Source]:
        """Files that have a say but that we don't patch: JSON, overrides and shadowed twins."""
        paths = [path for path in self.paths if files.is_json(path) or files.is_override(path)]
        twins = set(map(files.terraform_twin, self.paths))
        paths += [path for path in self.project.files(self.folder) if path in twins]
        return {path: self.project.source(path) for path in paths}

    def document(self, source: Source) -> hcl.Document:
        return self._file(source).document

    def mentions(self, needles: tuple[str, ...]) -> bool:
        return any(needle in source.text for source in self.sources for needle in needles)

    def errors(self, needed: bool) -> list[FileError]:
        errors = []
        for path in self.paths:
            try:
                source = self.project.source(path)
                if needed or (not files.is_json(path) and looks_cut_off(source.text)):
                    self._file(source)
            except FileError as error:
                errors.append(error)
        return errors

    def blocks(self, type: str, *labels: str) -> list[hcl.Block]:
        """Top-level blocks of a type whose labels start so, across files."""
        key = (type, *labels)
        is_typed = labels and type in ("resource", "data")
        found = self._with(labels[0], _ENDS_LABEL) if is_typed else self._with(type, _STARTS_BLOCK)
        return [block for file in found for block in file.blocks.get(key, ())]

    def block(self, type: str, *labels: str) -> hcl.Block | None:
        return next(iter(self.blocks(type, *labels)), None)

    def resources(self, *types: str) -> list[hcl.Block]:
        """Managed resources of these types, or all."""
        found = (b for t in types for b in self.blocks("resource", t))
        return [b for b in (found if types else self.blocks("resource")) if len(b.labels) == 2]

    def resources_starting(self, prefix: str) -> list[hcl.Block]:
        """Managed resources whose type starts so."""
        blocks = (b for file in self._with(prefix) for b in file.blocks.get(("resource",), ()))
        return [b for b in blocks if len(b.labels) == 2 and b.labels[0].startswith(prefix)]

    @property
    def calls(self) -> list[hcl.Block]:
        return [call for call in self.blocks("module") if call.labels]

    @cached_property
    def locals(self) -> dict[str, hcl.Attribute]:
        blocks = (*self.blocks("locals"), *self._overriding(("locals",)))
        return {name: local for block in blocks for name, local in block.attributes.items()}

    @cached_property
    def variables(self) -> dict[str, hcl.Block]:
        return {block.labels[0]: block for block in self.blocks("variable") if block.labels}

    def versions_of(self, block: hcl.Block) -> list[hcl.Block]:
        """A top-level block and its overrides. The last one has the last word."""
        at_top = block.parent is block.document
        return [block, *self._overriding((block.type, *block.labels))] if at_top else [block]

    def argument(self, block: hcl.Block, name: str) -> hcl.Attribute | None:
        found = (each.attributes.get(name) for each in reversed(self.versions_of(block)))
        return next(filter(None, found), None)

    def target(self, reference: hcl.Traversal) -> hcl.Block | None:
        """The resource, data source or module call that a reference starts with."""
        match reference.names:
            case ("data", kind, name, *_):
                return self.block("data", kind, name)
            case ("module", name, *_):
                return self.block("module", name)
            case (kind, name, *_) if kind not in NOT_RESOURCES:
                return self.block("resource", kind, name)
        return None

    def resolve(self, expression: hcl.Expression) -> hcl.Expression:
        """The code itself or, where it is just a local, that local's code."""
        seen = set()
        while isinstance(expression := expression.unwrapped, hcl.Traversal):
            names = expression.names
            if len(expression.steps) != 1 or names[0] != "local" or names in seen:
                break
            if names[-1] not in self.locals:
                break
            seen.add(names)
            expression = self.locals[names[-1]].value
        return expression

    def references_to(self, *names: str) -> list[Mention]:
        """Each reference that starts with `var.x`, `TYPE.NAME` or the like, in any file."""
        root = names[0]
        if root not in self._mentions:
            index = self._mentions[root] = {}
            for source in dict.fromkeys([*self.sources, *self.side_sources.values()]):
                for block in self.document(source).blocks() if root in source.text else ():
                    for mention in mentions_in(block, root):
                        key = mention.reference.names[: 3 if root == "data" else 2]
                        index.setdefault(key, []).append(mention)
        return self._mentions[root].get(names, [])

    def child(self, call: hcl.Block) -> "Module | None":
        """The module that a call names, if it is a local one."""
        source = self.argument(call, "source") if call.type == "module" else None
        path = source.value.string if source else None
        if not path or not path.startswith(("./", "../")):
            return None
        child = self.at(files.local_folder(self.folder, path))
        return child if child.paths else None

    @cached_property
    def callers(self) -> list[tuple["Module", hcl.Block]]:
        """Each call of this module in the project, with the module that makes it."""
        return [
            (parent, call)
            for parent in map(self.at, self.project.memo(folders_naming).get(self.folder, ()))
            if parent is not self and parent not in self.broken_callers
            for call in parent.calls
            if parent.child(call) is self
        ]

    def with_callers(self) -> Iterable["Module"]:
        return reachable([self], lambda child: (parent for parent, _ in child.callers))

    @cached_property
    def broken_callers(self) -> list["Module"]:
        """Modules that may call it and don't parse. Each is reported by itself."""
        broken = []
        for parent in map(self.at, self.project.memo(folders_naming).get(self.folder, ())):
            try:
                parent.blocks("module")
            except FileError:
                broken.append(parent)
        return broken

    @cached_property
    def base(self) -> "Module | None":
        """The same folder at --base; it may have no files."""
        return Module(self.project.base, self.folder) if self.project.base else None

    def _with(self, word: str, after: str = "") -> list[files.File]:
        """Only the files in which a word occurs, before a pattern, are parsed to look for it."""
        if (pattern := re.escape(word) + after) not in self._files_with:
            self._files_with[pattern] = [
                self._file(source)
                for path, source in zip(self.paths, self.sources, strict=True)
                if (
                    not self.project.shortcuts
                    or (word in source.text and re.search(pattern, source.text))
                )
                and not files.is_override(path)
            ]
        return self._files_with[pattern]

    def _file(self, source: Source) -> files.File:
        if source.path not in self._files:
            self._files[source.path] = files.read_file(source)
        return self._files[source.path]

    def _overriding(self, key: tuple[str, ...]) -> list[hcl.Block]:
        return [block for file in self._overrides for block in file.blocks.get(key, ())]

    @cached_property
    def _overrides(self) -> list[files.File]:
        return [self._file(self.project.source(p)) for p in self.paths if files.is_override(p)]


def children_of(module: Module) -> Iterator[Module | None]:
    """A broken module has none, and is reported by itself."""
    with suppress(FileError):
        yield from map(module.child, module.calls)


def address(block: hcl.Block) -> str:
    return ".".join(block.labels if block.type == "resource" else (block.type, *block.labels))


def name_of(item: hcl.Attribute | hcl.Block) -> str:
    """The argument that an attribute, a nested block or a dynamic block sets."""
    if isinstance(item, hcl.Attribute):
        return item.name
    return item.labels[0] if item.type == "dynamic" and item.labels else item.type


def items_setting(body: hcl.Block, argument: str) -> list[hcl.Attribute | hcl.Block]:
    """The attribute, blocks and dynamic blocks that make one argument."""
    return [item for item in body.items if name_of(item) == argument]


def blocks_around(item: hcl.Item) -> list[hcl.Block]:
    """From the top-level one inwards."""
    return [*blocks_around(item.parent), item.parent] if isinstance(item.parent, hcl.Block) else []


def items_touched(body: hcl.Body, edit: hcl.Edit) -> Sequence[hcl.Attribute | hcl.Block]:
    first = bisect_right(body.items, edit.start, key=lambda item: item.end)
    return body.items[first : bisect_left(body.items, edit.end, key=lambda item: item.start)]


def mentions_in(block: hcl.Block, root: str) -> Iterator[Mention]:
    """The references in a block that start with one name, less where a loop hides that name."""
    for item in block.items if root in block.text else ():
        if isinstance(item, hcl.Attribute):
            is_code = root in item.text and (block.type, item.name) != ("dynamic", "iterator")
            found = hcl.references(item) if is_code else ()
            yield from (Mention(item, reference) for reference in found if reference.root == root)
        else:
            hides = item.type == "dynamic" and item.labels and hcl.iterator_name(item) == root
            outside = item.attributes.get("for_each")
            yield from (m for m in mentions_in(item, root) if not hides or m.argument is outside)


def folders_naming(project: Project) -> dict[str, dict[str, None]]:
    """For each folder, those that have its path in quotes. This only picks what to parse."""
    naming: dict[str, dict[str, None]] = {}
    relative_path = re.compile(r'"(\.\.?/[^"\n]*)"')
    for path in filter(files.is_loaded, project.code_files):
        try:
            text = project.source(path).text
        except FileError:
            continue  # reported with its own module
        folder = posixpath.dirname(path)
        for source in relative_path.findall(text) if "./" in text else ():
            naming.setdefault(files.local_folder(folder, source), {})[folder] = None
    return naming
