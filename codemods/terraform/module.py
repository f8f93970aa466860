"""A module: all the .tf and .tofu files of a folder, as resources and references."""

import posixpath
from collections.abc import Iterator
from functools import cached_property, lru_cache

import hcl_rewrite as hcl
from codemods.engine.findings import Finding, Fix
from codemods.engine.language import looks_cut_off
from codemods.engine.project import Project
from codemods.engine.source import Source
from codemods.engine.versions import Versions
from codemods.errors import FileError
from codemods.terraform.files import is_json, is_override, module_files, terraform_twin

# Any other first name in a reference is the type of a managed resource.
NOT_RESOURCES = frozenset(
    {"var", "local", "data", "module", "each", "count", "self", "path", "terraform", "tofu"}
    | {"ephemeral", "action"}
)


class Module:
    """Queries see the ordinary HCL files; `obstacle` speaks for the side files."""

    def __init__(self, project: Project, folder: str) -> None:
        self.project = project
        self.settings = project.settings
        self.folder = folder
        self.paths = module_files(project, folder)
        self._versions: dict[str, Versions] = {}
        self._parsed: dict[str, _Index] = {}  # so that a block is always the same object
        self._indexes: dict[str, list[_Index]] = {}

    @cached_property
    def sources(self) -> list[Source]:
        return [self.project.source(path) for path in self.paths]

    @cached_property
    def documents(self) -> list[hcl.Document]:
        return [self._index(source).document for source in self._ordinary]

    def mentions(self, needles: tuple[str, ...]) -> bool:
        return any(needle in source.text for source in self.sources for needle in needles)

    def errors(self, needed: bool) -> list[FileError]:
        errors = []
        for path in self.paths:
            try:
                source = self.project.source(path)
                if is_json(path):
                    if needed:
                        from codemods.terraform.side_files import read_json

                        read_json(source)
                elif needed or looks_cut_off(source.text):
                    self._index(source)
            except FileError as error:
                errors.append(error)
        return errors

    def blocks(self, type: str, *labels: str) -> list[hcl.Block]:
        """Top-level blocks of a type whose labels start so, across files."""
        key = (type, *labels)
        word = labels[0] if labels and type in ("resource", "data") else type
        return [block for index in self._indexes_with(word) for block in index.blocks.get(key, ())]

    def block(self, type: str, *labels: str) -> hcl.Block | None:
        return next(iter(self.blocks(type, *labels)), None)

    def resources(self, *types: str) -> list[hcl.Block]:
        """Managed resources of these types, or all."""
        found = [b for t in types for b in self.blocks("resource", t)] if types else None
        return [
            b for b in (self.blocks("resource") if found is None else found) if len(b.labels) == 2
        ]

    def resources_starting(self, prefix: str) -> list[hcl.Block]:
        """Managed resources whose type starts so."""
        blocks = (b for i in self._indexes_with(prefix) for b in i.blocks.get(("resource",), ()))
        return [b for b in blocks if len(b.labels) == 2 and b.labels[0].startswith(prefix)]

    @cached_property
    def locals(self) -> dict[str, hcl.Attribute]:
        return {n: a for block in self.blocks("locals") for n, a in block.attributes.items()}

    @cached_property
    def variables(self) -> dict[str, hcl.Block]:
        return {block.labels[0]: block for block in self.blocks("variable") if block.labels}

    def target(self, reference: hcl.Traversal) -> hcl.Block | None:
        """The resource, data source or module call that a reference starts with."""
        names = reference.names
        if reference.root == "data":
            return self.block(*names[:3]) if len(names) >= 3 else None
        if len(names) < 2:
            return None
        return (
            self.block(*names[:2]) if names[0] == "module" else self.block("resource", *names[:2])
        )

    def resolve(self, expression: hcl.Expression) -> hcl.Expression:
        """The expression itself or, where it is just a local, that local's value."""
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

    def references_through_locals(
        self, node: hcl.Body | hcl.Attribute | hcl.Expression
    ) -> Iterator[hcl.Traversal]:
        """The references in some code, and those in the locals that it uses, at any remove."""
        pending = [node]
        seen = set()
        while pending:
            for reference in hcl.references(pending.pop()):
                yield reference
                match reference.names:
                    case ("local", name, *_) if name in self.locals and name not in seen:
                        seen.add(name)
                        pending.append(self.locals[name])

    def versions(self, name: str) -> Versions:
        """The versions in force of "terraform" or of a provider."""
        if name not in self._versions:
            from codemods.terraform.versions import declared

            self._versions[name] = self.project.versions(name, declared(self, name), self.folder)
        return self._versions[name]

    def child(self, call: hcl.Block) -> "Module | None":
        """The module that a call names, if it is a local one."""
        source = call.value("source")
        path = source.string if source else None
        if not path or not path.startswith(("./", "../")):
            return None
        child = Module(self.project, local_folder(self.folder, path))
        return child if child.paths else None

    @cached_property
    def callers(self) -> list[tuple["Module", hcl.Block]]:
        """Each call of this module in the project, with the module that makes it."""
        from codemods.terraform.callers import callers_of

        return callers_of(self)

    @cached_property
    def base(self) -> "Module | None":
        """The same folder at --base; it may have no files."""
        return Module(self.project.base, self.folder) if self.project.base else None

    def obstacle(self, *addresses: str) -> str | None:
        """Why a fix that reads or changes these is declined: a side file has a say."""
        for address in addresses:
            if path := self.declared_aside.get(address):
                kind = "a JSON file" if is_json(path) else "a file with a .tofu twin"
                kind = "an override file" if is_override(path) else kind
                return f"{address} is declared in {kind}, {path}. Make the change by hand."
        return None

    @cached_property
    def declared_aside(self) -> dict[str, str]:
        """The addresses that side files declare, locals included, and where."""
        if not self.side_paths:
            return {}
        from codemods.terraform.side_files import declarations

        return declarations(self)

    def mentioned_aside(self, text: str) -> str | None:
        """The first side file in which the text occurs."""
        return next((p for p in self.side_paths if text in self.project.source(p).text), None)

    @cached_property
    def side_paths(self) -> list[str]:
        """Files that have a say but that we don't patch: JSON, overrides and shadowed twins."""
        twins = filter(None, (terraform_twin(self.project, path) for path in self.paths))
        return [*(path for path in self.paths if is_json(path) or is_override(path)), *twins]

    def _indexes_with(self, word: str) -> list["_Index"]:
        """Only the files in which a word occurs are parsed to look for it."""
        if word not in self._indexes:
            self._indexes[word] = [self._index(s) for s in self._ordinary if word in s.text]
        return self._indexes[word]

    def _index(self, source: Source) -> "_Index":
        if source.path not in self._parsed:
            self._parsed[source.path] = _index(source)
        return self._parsed[source.path]

    @cached_property
    def _ordinary(self) -> list[Source]:
        pairs = zip(self.paths, self.sources, strict=True)
        return [source for path, source in pairs if not is_json(path) and not is_override(path)]


class _Index:
    """A file's top-level blocks, by their type and by each leading run of their labels."""

    def __init__(self, source: Source) -> None:
        try:
            self.document = hcl.parse(source.text, source.path)
        except hcl.ParseError as error:
            raise FileError(source.path, error.line, error.message) from None

    @cached_property
    def blocks(self) -> dict[tuple[str, ...], list[hcl.Block]]:
        index: dict[tuple[str, ...], list[hcl.Block]] = {}
        for block in self.document.blocks():
            for count in range(len(block.labels) + 1):
                index.setdefault((block.type, *block.labels[:count]), []).append(block)
        return index


_index = lru_cache(maxsize=64)(_Index)


def parse(source: Source) -> hcl.Document:
    return _index(source).document


def address(block: hcl.Block) -> str:
    return ".".join(block.labels if block.type == "resource" else (block.type, *block.labels))


def local_folder(folder: str, source: str) -> str:
    joined = posixpath.normpath(posixpath.join(folder, source))
    return "" if joined == "." else joined


def finding(block: hcl.Block, message: str, fix: Fix, at: hcl.Node | None = None) -> Finding:
    """A finding about a top-level block, shown at its first line or at code inside it."""
    place = at or block
    end_line = at.end_line if at else 0
    path = block.document.path
    return Finding(
        path, place.line, place.column, address(block), message, fix, (block.line,), end_line
    )
