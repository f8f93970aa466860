"""Spells a library's name as the file would, importing it where the file doesn't yet."""

import sys
from collections import defaultdict
from itertools import count

import libcst as cst

from codemods.engine.findings import Edit
from codemods.python.reading.file import PythonFile
from codemods.python.reading.scopes import Binding, imported_module
from codemods.python.writing.edits import top_of

AnyImport = cst.Import | cst.ImportFrom


class Imports:
    """The names that one fix uses at one place. Ask for each `name`, then take the `edits`."""

    def __init__(self, file: PythonFile, at: cst.CSTNode) -> None:
        self.file = file
        self._at = at
        self._modules: set[str] = set()
        self._members: dict[str, set[str]] = defaultdict(set)

    def name(self, path: str) -> str:
        """The code for a dotted path such as `pulumi.Alias`."""
        visible = self._visible()
        for binding in sorted(visible, key=lambda each: -len(each.imported or "")):
            if f"{path}.".startswith(f"{binding.imported}.") and binding.name != "*":
                return binding.name + path.removeprefix(binding.imported or "")
        module, _, member = path.rpartition(".")
        scopes = self.file.scopes
        has_star = any(each.name == "*" and each.imported == module for each in visible)
        if has_star and not scopes.lookup(member, self._at):
            return member
        package = path.partition(".")[0]
        prefers_member = self._from_import(module) or self._imports_classes(visible)
        if (prefers_member or not self._is_free(package, package)) and self._is_free(member, path):
            self._members[module].add(member)
            return member
        aliases = (package + ("", "_sdk", f"_sdk{n}")[min(n, 2)] for n in count())
        alias = next(each for each in aliases if self._is_free(each, package))
        self._modules.add(package if alias == package else f"{package} as {alias}")
        return alias + path.removeprefix(package)

    def edits(self) -> list[Edit]:
        edits = []
        statements = [f"import {module}" for module in sorted(self._modules)]
        for module, members in sorted(self._members.items()):
            if existing := self._from_import(module):
                edits.append(self._extended(existing, members))
            else:
                statements.append(f"from {module} import {_each(members).removesuffix(', ')}")
        places: dict[tuple[int, str, str], list[str]] = defaultdict(list)
        for statement in statements:
            places[self._place(statement)].append(f"{statement}\n")
        for (offset, above, below), lines in places.items():
            # Taking in a neighbouring character makes fixes with other imports wait a pass.
            start, end = (offset - 1, offset) if offset else (0, 1)
            text = self.file.text[start:offset] + above + "".join(lines) + below
            edits.append(Edit(self.file.path, start, end, text + self.file.text[offset:end]))
        return edits

    def _visible(self) -> list[Binding]:
        """The imports that have certainly run, and are not shadowed, at our place."""
        file = self.file
        return [
            binding
            for binding in file.scopes.imports
            if file.end(binding.node) <= file.start(self._at)
            and self._always_runs(binding)
            and all(
                other.imported == binding.imported or other.name == "*"
                for other in file.scopes.lookup(binding.name, self._at) or [Binding("", self._at)]
            )
        ]

    def _always_runs(self, binding: Binding) -> bool:
        file = self.file
        block = file.parent(file.statement(binding.node)) or file.module
        return file.contains(block, self._at) or isinstance(file.parent(block), cst.Try)

    def _is_free(self, name: str, path: str) -> bool:
        scopes = self.file.scopes
        same = scopes.named(name)
        return all(each.imported == path for each in same) if same else not scopes.is_taken(name)

    def _imports_classes(self, visible: list[Binding]) -> bool:
        ours = [each for each in visible if (each.imported or "").startswith("pulumi")]
        return bool(ours) and all(each.name[0].isupper() for each in ours)

    def _top_level(self) -> list[AnyImport]:
        file = self.file
        nodes = dict.fromkeys(binding.node for binding in file.scopes.imports)
        return [
            node
            for node in nodes
            if isinstance(node, AnyImport)
            and file.parent(file.statement(node)) is file.module
            and file.line_end(file.end(node)) < file.start(self._at)
        ]

    def _from_import(self, module: str) -> cst.ImportFrom | None:
        for node in self._top_level():
            if not isinstance(node, cst.ImportFrom) or isinstance(node.names, cst.ImportStar):
                continue
            if imported_module(node) == module:
                return node
        return None

    def _extended(self, statement: cst.ImportFrom, members: set[str]) -> Edit:
        file, aliases = self.file, statement.names
        assert not isinstance(aliases, cst.ImportStar)
        start, end = file.start(statement.lpar or aliases[0]), file.end(statement)
        names = [file.code(alias).rstrip(", \n") for alias in aliases]
        lines = file.text[start:end].split("\n")
        one_a_line = all(file.starts_line(file.start(alias)) for alias in aliases)
        is_exploded = one_a_line and statement.lpar and isinstance(aliases[-1].comma, cst.Comma)
        is_exploded = is_exploded and file.starts_line(end - 1)
        rows = [file.line(alias) - file.line_at(start) for alias in aliases]
        for member in sorted(members, key=_member_order, reverse=True):
            later = (i for i, each in enumerate(aliases) if _sorts_after(each, member))
            index = next(later, len(aliases))
            names.insert(index, member)
            row = rows[index - 1] + 1 if index else 1
            lines.insert(row, f"{file.indentation(file.start(aliases[0]))}{member},")
        if is_exploded:
            return Edit(file.path, start, end, "\n".join(lines))
        if file.comments(start, end):
            first = file.start(aliases[0])
            return Edit(file.path, first - 1, first, file.text[first - 1] + _each(members))
        return Edit(file.path, start, end, ", ".join(names))

    def _place(self, statement: str) -> tuple[int, str, str]:
        """Where isort would put a third-party import, and the blank lines around it."""
        file = self.file
        imports = self._top_level()
        libraries = [node for node in imports if self._section(node) == "library"]
        order = _statement_order(statement)
        earlier = [node for node in libraries if _statement_order(file.code(node)) < order]
        if earlier:
            return file.line_end(file.end(earlier[-1])) + 1, "", ""
        if libraries:
            return top_of(file, file.statement(libraries[0])), "", ""
        if standard := [node for node in imports if self._section(node) == "standard"]:
            return file.line_end(file.end(standard[-1])) + 1, "\n", ""
        first = file.module.body[0]
        if file.module.get_docstring() is not None:
            return file.line_end(file.end(first)) + 1, "\n", ""
        is_definition = isinstance(first, cst.FunctionDef | cst.ClassDef)
        return top_of(file, first), "", "\n\n" if is_definition else "\n"

    def _section(self, node: AnyImport) -> str:
        module = (
            node.names[0].evaluated_name if isinstance(node, cst.Import) else imported_module(node)
        )
        if module.partition(".")[0] in sys.stdlib_module_names:
            return "standard"
        is_local = module.startswith(".") or self.file.module_path(module)
        return "local" if is_local else "library"


def without_members(file: PythonFile, statement: cst.ImportFrom, names: set[str]) -> list[Edit]:
    """Take some, but not all, of the names out of an import. One with a comment stays."""
    aliases = statement.names
    assert not isinstance(aliases, cst.ImportStar)
    doomed = [each for each in aliases if (each.evaluated_alias or each.evaluated_name) in names]
    start, end = file.start(statement.lpar or aliases[0]), file.end(statement)
    if file.starts_line(end - 1) and all(file.starts_line(file.start(each)) for each in aliases):
        lines = ((file.line_start(file.start(e)), file.line_end(file.start(e)) + 1) for e in doomed)
        return [Edit(file.path, *line, "") for line in lines if not file.comments(*line)]
    kept = [file.code(each).rstrip(", \n") for each in aliases if each not in doomed]
    return [] if file.comments(start, end) else [Edit(file.path, start, end, ", ".join(kept))]


def _each(members: set[str]) -> str:
    return "".join(f"{member}, " for member in sorted(members, key=_member_order))


def _sorts_after(alias: cst.ImportAlias, member: str) -> bool:
    return _member_order(alias.evaluated_name) > _member_order(member)


def _member_order(name: str) -> tuple[bool, bool, str]:
    """Constants, then classes, then the rest."""
    return not name.isupper(), not name[0].isupper(), name.lower()


def _statement_order(code: str) -> tuple[bool, str]:
    keyword, module, *_ = code.split()
    return keyword == "from", module.lower()
