"""Spells a library's name as the file would, importing it where the file doesn't yet."""

import sys
from collections import defaultdict
from itertools import count

import libcst as cst

from codemods.engine.findings import Edit
from codemods.gathering import grouped
from codemods.python.reading.located import Definition, Located
from codemods.python.reading.scopes import imported_module
from codemods.python.writing.statements import top_of


class Imports:
    """The names that one fix uses at one place. Ask for each `name`, then take the `edits`."""

    def __init__(self, at: Located) -> None:
        self.file = file = at.file
        self._at = at
        imports = [Definition(file, each) for each in file.scopes.imports]
        above = [each for each in imports if each.place.end <= at.start]
        self._visible = list(filter(self._is_visible, above))
        self._top_level = [
            each
            for each in dict.fromkeys(each.place for each in above)
            if each.statement.parent.node is file.module and each.line_end < at.start
        ]
        self._modules: set[str] = set()
        self._members: dict[str, set[str]] = defaultdict(set)

    def name(self, path: str) -> str:
        """The code for a dotted path such as `pulumi.Alias`."""
        visible = self._visible
        for each in sorted(visible, key=lambda each: -len(each.imported)):
            if f"{path}.".startswith(f"{each.imported}.") and each.name != "*":
                return each.name + path.removeprefix(each.imported)
        module, _, member = path.rpartition(".")
        has_star = any(each.name == "*" and each.imported == module for each in visible)
        if has_star and not self._at.lookup(member):
            return member
        package = path.partition(".")[0]
        are_classes = {x.name[0].isupper() for x in visible if x.imported.startswith("pulumi")}
        prefers_member = self._from_import(module) or are_classes == {True}
        if (prefers_member or not self._is_free(package, package)) and self._is_free(member, path):
            self._members[module].add(member)
            return member
        aliases = (package + ("", "_sdk", f"_sdk{n}")[min(n, 2)] for n in count())
        alias = next(each for each in aliases if self._is_free(each, package))
        self._modules.add(package if alias == package else f"{package} as {alias}")
        return alias + path.removeprefix(package)

    def member(self, path: str) -> str:
        """By its own name, as `from ... import` gives it, where that is free."""
        module, _, member = path.rpartition(".")
        if any(each.imported == path for each in self._visible) or not self._is_free(member, path):
            return self.name(path)
        self._members[module].add(member)
        return member

    def edits(self) -> list[Edit]:
        edits = []
        statements = [f"import {module}" for module in sorted(self._modules)]
        for module, members in sorted(self._members.items()):
            if existing := self._from_import(module):
                edits.append(_with_members(existing, members))
            else:
                statements.append(f"from {module} import {', '.join(sorted(members, key=_order))}")
        places = grouped((self._place(each), f"{each}\n") for each in statements)
        for (offset, above, below), lines in places.items():
            # Taking in a neighbouring character makes fixes with other imports wait a pass.
            start, end = (offset - 1, offset) if offset else (0, 1)
            text = self.file.text[start:offset] + above + "".join(lines) + below
            edits.append(self.file.edit(start, end, text + self.file.text[offset:end]))
        return edits

    def _is_visible(self, definition: Definition) -> bool:
        """Whether an import above our place has certainly run, and is not shadowed."""
        block, seen = definition.place.statement.parent, self._at.lookup(definition.name)
        alike = (x.name == "*" or x.imported == definition.imported for x in seen)
        is_same = bool(seen) and all(alike)
        return is_same and (block.holds(self._at) or isinstance(block.parent.node, cst.Try))

    def _is_free(self, name: str, path: str) -> bool:
        same = self._at.named(name)
        return (
            all(x.imported == path for x in same) if same else not self.file.scopes.is_taken(name)
        )

    def _from_import(self, module: str) -> Located | None:
        found = (each for each in self._top_level if _aliases(each) and _module(each) == module)
        return next(found, None)

    def _place(self, statement: str) -> tuple[int, str, str]:
        """Where isort would put a third-party import, and the blank lines around it."""
        standard, libraries = [], []
        for each in self._top_level:
            if (module := _module(each)).partition(".")[0] in sys.stdlib_module_names:
                standard.append(each)
            elif not module.startswith(".") and not self.file.module_path(module):
                libraries.append(each)
        order = _statement_order(statement)
        if earlier := [each for each in libraries if _statement_order(each.code) < order]:
            return earlier[-1].line_end + 1, "", ""
        if libraries:
            return top_of(libraries[0].statement), "", ""
        first = self._at.at(self.file.module.body[0])
        if standard or self.file.module.get_docstring() is not None:
            return (first, *standard)[-1].line_end + 1, "\n", ""
        is_definition = isinstance(first.node, cst.FunctionDef | cst.ClassDef)
        return top_of(first), "", "\n\n" if is_definition else "\n"


def without_members(statement: Located, names: set[str]) -> list[Edit]:
    """Take some, but not all, of the names out of an import. One with a comment stays."""
    file, aliases, (start, is_tall) = statement.file, _aliases(statement), _layout(statement)
    doomed = [x for x in aliases if (x.evaluated_alias or x.evaluated_name) in names]
    if is_tall:
        lines = ((x.line_start, file.line_end(x.start) + 1) for x in map(statement.at, doomed))
        return [file.edit(*line) for line in lines if not file.comments(*line)]
    kept = ", ".join(file.code(each).rstrip(", \n") for each in aliases if each not in doomed)
    return [] if file.comments(start, statement.end) else [file.edit(start, statement.end, kept)]


def _with_members(statement: Located, members: set[str]) -> Edit:
    file, aliases, (start, is_tall) = statement.file, _aliases(statement), _layout(statement)
    first, end = file.start(aliases[0]), statement.end
    names = [file.code(alias).rstrip(", \n") for alias in aliases]
    lines = file.text[start:end].split("\n")
    for member in sorted(members, key=_order, reverse=True):
        later = (n for n, x in enumerate(aliases) if _order(x.evaluated_name) > _order(member))
        names.insert(index := next(later, len(aliases)), member)
        row = file.line(file.start(aliases[index - 1])) - file.line(start) if index else 0
        lines.insert(row + 1, f"{file.indentation(first)}{member},")
    if is_tall and isinstance(aliases[-1].comma, cst.Comma):
        return file.edit(start, end, "\n".join(lines))
    if file.comments(start, end):
        added = ", ".join(sorted(members, key=_order))
        return file.edit(first - 1, first, f"{file.text[first - 1]}{added}, ")
    return file.edit(start, end, ", ".join(names))


def _layout(statement: Located) -> tuple[int, bool]:
    """Where an import's names start, with their bracket; and whether each has its own line."""
    parts = statement.within(cst.LeftParen, cst.ImportAlias, cst.RightParen)
    return parts[0].start, len(parts) > 2 and all(each.starts_line for each in parts[1:])


def _aliases(statement: Located) -> list[cst.ImportAlias]:
    """The names of a `from ... import`."""
    is_from = isinstance(statement.node, cst.ImportFrom)
    return statement.file.within(statement.node, cst.ImportAlias) if is_from else []


def _module(statement: Located) -> str:
    if isinstance(statement.node, cst.ImportFrom):
        return imported_module(statement.node)
    return statement.file.within(statement.node, cst.ImportAlias)[0].evaluated_name


def _order(member: str) -> tuple[bool, bool, str]:
    """Constants, then classes, then the rest."""
    return not member.isupper(), not member[0].isupper(), member.lower()


def _statement_order(code: str) -> tuple[bool, str]:
    keyword, module, *_ = code.split()
    return keyword == "from", module.lower()
