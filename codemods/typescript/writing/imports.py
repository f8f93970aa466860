"""Spells a library's name as the file would, importing it where the file doesn't yet."""

from collections import defaultdict
from functools import cached_property
from itertools import count

from codemods.engine.findings import Edit
from codemods.gathering import grouped
from codemods.pulumi.layout.lines import spliced
from codemods.typescript.reading.located import Definition, Located
from codemods.typescript.reading.names import canonical, written
from codemods.typescript.reading.scopes import Import
from codemods.typescript.writing.directives import directives_on
from codemods.typescript.writing.items import Brackets
from codemods.typescript.writing.statements import bottom_of, top_of
from codemods.typescript.writing.style import style_of

_PATTERNS = ("named_imports", "object_pattern")


class Imports:
    """The names that one fix uses at one place. Ask for each `name`, then take the `edits`."""

    def __init__(self, at: Located) -> None:
        self.file = file = at.file
        self._at = at
        self._all = [(Definition(file, x), x.imported) for x in file.scopes.imports if x.imported]
        self._above = [(x, given) for x, given in self._all if x.place.statement.end <= at.start]
        self._top_level = [
            (x, y) for x, y in self._above if x.place.statement.parent.kind == "program"
        ]
        self._modules: dict[str, str] = {}
        self._members: dict[Located | str, set[str]] = defaultdict(set)
        """By the braces that get them, or else by their package."""

    def name(self, path: str, *, is_type: bool = False) -> str:
        """The code for a dotted path such as `pulumi.merge_options`."""
        package, words = written(path)
        for each, known in sorted(self._visible, key=lambda each: -len(each[1])):
            if f"{path}.".startswith(f"{known}.") and (is_type or not _is_for_types(each)):
                return ".".join((each.name, *words[known.count(".") :]))
        if code := self._as_member(path, is_type):
            return code
        named = {bool(x.parts) for _, x in self._above if x.specifier.startswith("@pulumi/")}
        if named == {True} and self._is_free(words[0]):
            self._members[package].add(words[0])
            return ".".join(words)
        word = package.rpartition("/")[2].replace("-", "")
        aliases = (word + ("", "Sdk", f"Sdk{n}")[min(n, 2)] for n in count())
        return ".".join(
            (self._modules.setdefault(package, next(filter(self._is_free, aliases))), *words)
        )

    def member(self, path: str, *, is_type: bool = False) -> str:
        """By its own name, where an import can give it that."""
        is_there = any(known == path for _, known in self._visible)
        added = None if is_there else self._as_member(path, is_type)
        return added or self.name(path, is_type=is_type)

    def edits(self) -> list[Edit]:
        style, edits = style_of(self.file), []
        targets = [*self._modules.items()]
        for home, members in self._members.items():
            names = sorted(members, key=str.lower)
            if isinstance(home, str):
                targets.append((home, style.braces(names)))
            else:
                edits.append(with_members(home, names))
        places = grouped((self._place(x), f"{self._statement(x, y)}\n") for x, y in sorted(targets))
        for (offset, above, below), lines in places.items():
            # Taking in a neighbouring character makes fixes with other imports wait a pass.
            start, end = (offset - 1, offset) if offset else (0, 1)
            text = self.file.text[start:offset] + above + "".join(lines) + below
            edits.append(self.file.edit(start, end, text + self.file.text[offset:end]))
        return edits

    @cached_property
    def _visible(self) -> list[tuple[Definition, str]]:
        """With what each stands for, which may take parsing the modules that the file imports."""
        return [
            (each, path)
            for each, given in self._all
            if self._at.lookup(each.name) == [each]
            and (each.node.kind == "import_statement" or (each, given) in self._above)
            and (path := _path(each, given))
        ]

    def _as_member(self, path: str, is_type: bool) -> str | None:
        """Adds it, or the nearest namespace around it, to braces that the file has."""
        words, found = written(path)[1], []
        for each, given in self._top_level:
            braces = each.place.at(each.binding.word).enclosing(*_PATTERNS)
            module = _module(given._replace(parts=given.parts[:-1]))
            if not (braces and module and path.startswith(f"{module}.")):
                continue
            rest = words[module.count(".") :]
            is_fit = is_type if "type" in each.node.tokens else not braces.within("rest_pattern")
            has_types = each.node.kind == "import_statement"
            if is_fit and (has_types or not is_type) and self._is_free(rest[0]):
                found.append((rest, braces))
        if not found:
            return None
        rest, braces = min(found, key=lambda each: len(each[0]))
        is_marked = is_type and any("type" in each.node.tokens for each in braces.children)
        self._members[braces].add("type " * is_marked + rest[0])
        return ".".join(rest)

    def _is_free(self, name: str) -> bool:
        return not self.file.scopes.is_taken(name)

    def _statement(self, package: str, target: str) -> str:
        file, style = self.file, style_of(self.file)
        source = style.string(package)
        is_module = file.nodes("import_statement") or file.nodes("export_statement")
        if not (is_module or file.is_typed or file.path.endswith(".mjs")):
            return f"const {target} = require({source}){style.semicolon}"
        if (
            target.isidentifier()
            and file.nodes("import_require_clause")
            and not file.nodes("import_clause")
        ):
            return f"import {target} = require({source}){style.semicolon}"
        return f"import {'* as ' * target.isidentifier()}{target} from {source}{style.semicolon}"

    def _place(self, package: str) -> tuple[int, str, str]:
        """Among the other packages of its scope, in order; and the blank lines around it."""
        lines = [(x.place.statement, given.specifier) for x, given in self._top_level]
        packages = [
            x for x in lines if not x[1].startswith(".") and not self.file.module_path(x[1])
        ]
        kin = [x for x in packages if x[1].startswith(package.partition("/")[0])]
        kin.sort(key=lambda each: each[0].start)
        if earlier := [line for line, specifier in kin if specifier <= package]:
            return bottom_of(earlier[-1]), "", ""
        if packages and not kin:
            return max(bottom_of(line) for line, _ in packages), "", ""
        if lines:
            return _above(min((line for line, _ in kin or lines), key=lambda x: x.start)), "", ""
        statements = self._at.at(self.file.module).children
        first = next(x for x in statements if not _is_preamble(x))

        return top_of(first), "", "\n" * (first.kind != "import_statement")


def _above(statement: Located) -> int:
    """A comment at the very top is about the file, and stays there."""
    file, top = statement.file, top_of(statement)
    is_header = not top and not directives_on(file, statement.start)
    return statement.line_start if is_header else top


def _is_preamble(statement: Located) -> bool:
    is_pragma = [each.kind for each in statement.children] == ["string"]
    return statement.kind == "hash_bang_line" or (
        is_pragma and statement.kind == "expression_statement"
    )


def _is_for_types(definition: Definition) -> bool:
    return definition.imported is not None and definition.imported.is_type_only


def _path(definition: Definition, given: Import) -> str:
    """What it stands for, also by way of a module of the project that passes it on."""
    if definition.file.module_path(given.specifier):
        return definition.place.at(definition.binding.word).qualified_name
    return canonical(given.specifier, *given.parts) if given.parts else _module(given)


def _module(given: Import) -> str:
    """Nothing for one file of a package, which has only some of the package's names."""
    path = canonical(given.specifier, *given.parts)
    return "" if path == "pulumi" and given.specifier != "@pulumi/pulumi" else path


def with_members(braces: Located, names: list[str]) -> Edit:
    """One edit for all of the braces, so that fixes which add other names wait a pass."""
    present = [each.code.removeprefix("type ") for each in braces.children]
    orders = (str.lower, str)
    order = next((each for each in orders if present == sorted(present, key=each)), None)

    def index(name: str) -> int:
        name = name.removeprefix("type ")
        return sum(order is None or order(each) < order(name) for each in present)

    places = grouped((index(name), name) for name in names)
    edits = [x for at, added in places.items() for x in Brackets(braces).insert(at, added)]
    return braces.replaced(spliced(braces.file.text, braces.start, braces.end, edits))
