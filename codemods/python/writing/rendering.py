"""Spells new code out as Python, on as few lines as its comments allow. ruff lays it out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import lru_cache

import libcst as cst

from codemods.pulumi import new_code as new
from codemods.pulumi.layout.comments import Comments, Entry
from codemods.pulumi.new_code import Condition, NewCode
from codemods.pulumi.spelling import camel
from codemods.python.reading.located import Located
from codemods.python.sdk.expressions import python
from codemods.python.sdk.options import RESOURCE_OPTIONS
from codemods.python.writing.directives import is_directive
from codemods.python.writing.imports import Imports
from codemods.python.writing.items import comments_of
from codemods.python.writing.style import style_of


class Binds(IntEnum):
    """How tightly an expression holds together."""

    LOOSELY = 0
    OR = 1
    AND = 2
    OPERATOR = 3
    ATOM = 4


class Renderer:
    def __init__(self, imports: Imports) -> None:
        self._name = imports.name
        self._style = style_of(imports.file)
        self._comments = Comments(is_directive)
        self.directives: list[tuple[bool, str]] = []
        """For the next resource's `heir`, each with whether it has a line of its own."""

    def lines(self, statements: Iterable[NewCode]) -> Iterator[str]:
        for each in statements:
            if isinstance(each, new.Guarded):
                head = f"if {self.operand(each.test, Binds.OR)}"
                yield from self._style.compound(head, list(self.lines(each.body)))
            elif isinstance(each, new.ForEach):
                body = list(each.body)
                for test in reversed(each.loop.tests):
                    body = [new.Guarded(test, body)]
                head = self.code(replace(each.loop, tests=()))
                yield from self._style.compound(head, list(self.lines(body)))
            else:
                yield self.code(each)

    def operand(self, code: NewCode, least: Binds = Binds.ATOM) -> str:
        return operand(self.code(code), least)

    def code(self, code: NewCode) -> str:
        string, either = self._style.string, Binds.OR
        match code:
            case new.Constant(value):
                return string(value) if isinstance(value, str) else repr(value)
            case new.Verbatim(text):
                return text
            case new.SdkName(path):
                return self._name(path)
            case new.TypeOf(type_):
                return self._name(f"{type_}Args")
            case new.Property(owner, name):
                return f"{self.operand(owner)}.{name}"
            case new.Interpolation(parts):
                pieces = [x if isinstance(x, str) else new.Verbatim(self.code(x)) for x in parts]
                return self._style.template(pieces)
            case new.Suffixed(start, ending):
                if isinstance(start, NewCode):
                    return f"{self.operand(start)} + {string(ending)}"
                return self._suffixed(python(start), ending)
            case new.Cut(whole, separator, keeps_start):
                text, mark = self.operand(whole), string(separator)
                if keeps_start:
                    return f"{text}.split({mark})[0] if {mark} in {text} else None"
                return f"{text}.split({mark}, 1)[-1]"
            case new.Joined(items):
                return f"{string('-')}.join({self.code(items)})"
            case new.Length(items):
                return f"len({self.code(items)})"
            case new.HasItems(items):
                return self.code(items)
            case new.Either(first, second):
                return f"{self.operand(first, either)} or {self.operand(second, either)}"
            case new.Differs(first, second):
                return f"{self.operand(first)} != {self.operand(second)}"
            case new.IsGiven(given):
                return f"{self.operand(given)} is not None"
            case Condition(terms):
                least = Binds.AND if len(terms or ()) > 1 else either
                return " and ".join(
                    self.operand(term, least) if truth else f"not {self.operand(term)}"
                    for term, truth in terms or ()
                )
            case new.Ternary(test, then, otherwise):
                head = f"{self.operand(then, either)} if {self.operand(test, either)}"
                return f"{head} else {self.code(otherwise)}"
            case new.Chosen(key, lists):
                rows = {string(x): self.code(new.ListOf(each)) for x, each in lists.items()}
                (text, row), *others = rows.items()
                if not others:
                    return f"{row} if {self.operand(key)} == {text} else []"
                table = ", ".join(map(": ".join, rows.items()))
                return f"{{{table}}}.get({self.code(key)}, [])"
            case new.Applied(given, parameter, body):
                output = f"{self._name('pulumi.Output')}.from_input({self.code(given)})"
                return f"{output}.apply(lambda {parameter}: {self.code(body)})"
            case new.Record():
                return self._record(code)
            case new.ListOf(members, is_tall):
                entries = [self._entry("", each) for each in members]
                if len(entries) == 1 and not entries[0].has_comments:
                    return list_code([entries[0].code])
                return _listed("[", entries, "]", is_tall)
            case new.Unpacked(items):
                return f"*{self.operand(items)}"
            case new.Loop(target, source, tests, counter):
                over = self.operand(source, either)
                if counter:
                    is_bare = target.isidentifier() or target.startswith("(")
                    target = f"{counter}, {target if is_bare else f'({target})'}"
                    over = f"enumerate({self.code(source)}, 1)"
                return " if ".join((f"for {target} in {over}", *map(self.code, tests)))
            case new.Repeated(item, loops):
                return f"[{' '.join(map(self.code, (item, *loops)))}]"
            case new.NewAlias(given_parts):
                named = {key + "_" * (key == "type"): each for key, each in given_parts.items()}
                return self._call("pulumi.Alias", (), named)
            case new.Invocation(function, arguments, parent):
                options = parent and self._call("pulumi.InvokeOptions", (), {"parent": parent})
                named = {"opts": new.Verbatim(options)} if options else {}
                return self._call(function, arguments, named)
            case new.NewResource():
                return self._resource(code)
            case new.Assignment(variable, given):
                text = self.code(given)
                text = operand(text, either) if "\n" in text else text
                return f"{variable.text} = {text}"
        raise TypeError(f"a {type(code).__name__} can't stand here")

    def _resource(self, resource: new.NewResource) -> str:
        named = dict(resource.arguments)
        if resource.options:
            named["opts"] = new.Verbatim(self._call(RESOURCE_OPTIONS, (), resource.options))
        entries = {key: self._entry(f"{key}=", each) for key, each in named.items()}
        if resource.heir:
            heir = entries[resource.heir]
            entries[resource.heir] = heir.inheriting(self.directives, entries.values())
        listed = [self._entry("", resource.name), *entries.values()]
        return _listed(f"{self._name(resource.type)}(", listed, ")", True)

    def _entry(self, head: str, code: NewCode) -> Entry:
        """Each comment goes with its field or block, once."""
        if not isinstance(code, new.Commented):
            return Entry(head + self.code(code))
        origins = [(x.file, comments_of(x.parent)) for x in map(python, code.origins)]
        return self._comments.entry(head + self.code(code.code), origins)

    def _call(
        self,
        path: str,
        first: Sequence[NewCode],
        named: Mapping[str, NewCode],
        is_tall: bool = False,
    ) -> str:
        entries = [self._entry("", each) for each in first]
        entries += [self._entry(f"{key}=", each) for key, each in named.items()]
        return _listed(f"{self._name(path)}(", entries, ")", is_tall)

    def _record(self, record: new.Record) -> str:
        if record.form == "typed":
            return self._call(f"{record.type}Args", (), record.entries, record.is_tall)
        is_call, entries = record.form == "call", []
        for key, each in record.entries.items():
            key = camel(key) if record.is_camel and not (is_call and key.endswith("_")) else key
            head = f"{key}=" if is_call else f"{self._style.string(key)}: "
            entries.append(self._entry(head, each))
        opening, closing = ("dict(", ")") if is_call else ("{", "}")
        return _listed(opening, entries, closing, record.is_tall)

    def _suffixed(self, name: Located, ending: str) -> str:
        style, code = self._style, name.code
        match node := name.node:
            case cst.BinaryOperation(_, cst.Add(), cst.SimpleString() | cst.FormattedString(), []):
                last = name.at(node.right)
                return code.removesuffix(last.code) + self._suffixed(last, ending)
            case cst.SimpleString() if name.string is not None:
                return style.string(name.string + ending)
            case cst.FormattedString(lpar=[]):
                return code.removesuffix(node.end) + ending + node.end
        if not set(code) & set("\"'\\\n{}:!#"):
            return f"f{style.quote}{{{code}}}{ending}{style.quote}"
        return f"{operand(code, Binds.OPERATOR)} + {style.string(ending)}"


def list_code(elements: list[str]) -> str:
    """`[a, *b]`; for a lone `*(b)` or `*[b]`, just that list."""
    if len(elements) == 1 and elements[0].startswith(("*(", "*[")):
        return elements[0][2:-1] if elements[0][1] == "(" else elements[0][1:]
    return f"[{', '.join(elements)}]"


def _listed(opening: str, entries: Sequence[Entry], closing: str, is_tall: bool) -> str:
    if not any(each.has_comments for each in entries):
        comma = "," * (is_tall and len(entries) > 1)
        return opening + ", ".join(each.code for each in entries) + comma + closing
    lines = (
        x for each in entries for x in (*each.above, "  ".join((f"{each.code},", *each.beside)))
    )
    return "\n".join((opening, *lines, closing))


def operand(code: str, least: Binds) -> str:
    """The code, in parentheses if it would otherwise fall apart."""
    return code if _binds(code) >= least else f"({code})"


@lru_cache(maxsize=1024)
def _binds(code: str) -> Binds:
    if code.isidentifier():
        return Binds.ATOM
    try:
        node = cst.parse_expression(code)
    except cst.ParserSyntaxError:
        return Binds.LOOSELY  # It runs over several lines, and needs brackets around it.
    if node.lpar:
        return Binds.ATOM
    if isinstance(node, cst.BooleanOperation):
        return Binds.OR if isinstance(node.operator, cst.Or) else Binds.AND
    if isinstance(node, cst.Comparison | cst.BinaryOperation | cst.UnaryOperation | cst.Await):
        return Binds.OPERATOR
    return Binds.LOOSELY if isinstance(node, cst.IfExp | cst.Lambda | cst.NamedExpr) else Binds.ATOM
