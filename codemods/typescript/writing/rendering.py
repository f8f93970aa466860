"""Spells new code out as TypeScript, at no margin. Long lines are broken once it is in place."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from codemods.pulumi import new_code as new
from codemods.pulumi.layout.comments import Comments, Entry
from codemods.pulumi.new_code import Condition, NewCode, Verbatim
from codemods.pulumi.spelling import camel
from codemods.typescript.reading.located import Located
from codemods.typescript.reading.mappings import entry_of
from codemods.typescript.reading.syntax import parse_expression
from codemods.typescript.sdk.expressions import typescript
from codemods.typescript.writing.directives import is_directive
from codemods.typescript.writing.imports import Imports
from codemods.typescript.writing.items import comments_of
from codemods.typescript.writing.margins import STRINGS, flush, flush_comment, flush_text, indented
from codemods.typescript.writing.operators import Binds, binds, operand, spread
from codemods.typescript.writing.style import escaped, style_of

T = TypeVar("T")


class Renderer:
    def __init__(self, imports: Imports) -> None:
        self._name, self._is_typed = imports.name, imports.file.is_typed
        self._style = style_of(imports.file)
        self._comments = Comments(is_directive)
        self.directives: list[tuple[bool, str]] = []
        """For the next resource's `heir`, each with whether it has a line of its own."""
        self.declared: set[str] = set()
        """The variables that an assignment doesn't declare. Neither does one to `this.x`."""
        self.exported: set[str] = set()

    def lines(self, statements: Iterable[NewCode]) -> Iterator[str]:
        style, pending = self._style, list(statements)
        while pending:
            match pending.pop(0), pending:
                case new.Guarded(test, body), _:
                    yield from style.compound(f"if ({self.code(test)})", list(self.lines(body)))
                case new.ForEach(loop, body), _:
                    for test in reversed(loop.tests):
                        body = [new.Guarded(test, body)]
                    target, source = loop.target, self.code(loop.source)
                    if loop.counter:
                        target, body = f"[{loop.counter}, {target}]", _counting(body, loop.counter)
                        source = f"Array.from({self.operand(loop.source)}.entries())"
                    yield from style.compound(
                        f"for (const {target} of {source})", list(self.lines(body))
                    )
                case new.Assignment(variable, new.NULL), [
                    new.Guarded(test, [new.Assignment(same, value)]),
                    *_,
                ] if same == variable:
                    pending[0] = new.Assignment(variable, new.Ternary(test, value, new.NULL))
                case new.Assignment(variable, new.NULL), _ if later := _assigned(variable, pending):
                    yield from self._declaration(variable.text, later)
                case new.Assignment(Verbatim(name), value), _:
                    head = self._keyword(name, "const")
                    yield f"{head}{name} = {self.code(value)}{style.semicolon}"
                case other, _:
                    yield self.code(other) + style.semicolon

    def operand(self, code: NewCode, least: Binds = Binds.ATOM) -> str:
        return operand(self.code(code), least)

    def code(self, code: NewCode) -> str:
        style, string = self._style, self._style.string
        match code:
            case new.Constant(None):
                return "undefined"
            case new.Constant(list(values) | tuple(values)):
                return self.code(new.ListOf([new.Constant(each) for each in values]))
            case new.Constant(value):
                return string(value) if isinstance(value, str) else str(value).lower()
            case Verbatim(text, source):
                is_whole = source is not None and "\n" in text and source.code == text
                return (
                    flush(typescript(source))
                    if source and is_whole
                    else flush_text(text, style.indent)
                )
            case new.SdkName(path):
                return self._name(path)
            case new.TypeOf(type_):
                return self._name(type_.replace(".", ".types.input.", 1), is_type=True)
            case new.Property(new.Invocation() as promise, name):
                return f"{self.code(promise)}.then({style.arrow(['found'], f'found.{key(name)}')})"
            case new.Property(owner, name):
                return f"{self.operand(owner)}.{key(name)}"
            case new.Interpolation(parts):
                return style.template(
                    [x if isinstance(x, str) else Verbatim(self.code(x)) for x in parts]
                )
            case new.Suffixed(start, ending):
                if isinstance(start, NewCode):
                    return self.code(new.Interpolation((start, ending)))
                return self._suffixed(typescript(start), ending)
            case new.Cut(whole, separator, keeps_start):
                text, mark = self.operand(whole), string(separator)
                if keeps_start:
                    return f"{text}.includes({mark}) ? {text}.split({mark})[0] : undefined"
                pattern = "".join(x if x.isalnum() or x == ":" else f"\\{x}" for x in separator)
                return f"{text}.replace(/^.*?{pattern}/, {string('')})"
            case new.Joined(items):  # whose type may be an Input, which has no `join`
                return f"String({self.code(items)})"
            case new.Length(items):
                return f"{self.operand(items)}.length"
            case new.HasItems(items, may_be_null):
                return self.operand(items) + ("?.length" if may_be_null else ".length > 0")
            case new.Either(first, new.ListOf() as second):
                return f"{self.operand(first, Binds.OPERATOR)} ?? {self.code(second)}"
            case new.Either(first, second):
                sides = map(self.code, (first, second))
                return " || ".join(
                    x if binds(x) is Binds.OR else operand(x, Binds.OPERATOR) for x in sides
                )
            case new.Differs(first, second):
                return f"{self.operand(first, Binds.UNARY)} !== {self.operand(second, Binds.UNARY)}"
            case new.IsGiven(given):
                # The SDK's types rule out null, but only a compiler holds the code to them.
                return self.operand(given, Binds.UNARY) + (
                    " !== undefined" if self._is_typed else " != null"
                )
            case Condition(terms):
                least = Binds.AND if len(terms or ()) > 1 else Binds.LOOSELY
                return " && ".join(
                    self.operand(term, least) if truth else f"!{self.operand(term, Binds.UNARY)}"
                    for term, truth in terms or ()
                )
            case new.Ternary(Condition(((tested, True),)), new.Property(owner, name), new.NULL) if (
                tested == owner
            ):
                return f"{self.operand(owner)}?.{key(name)}"
            case new.Ternary(new.IsGiven(given), then, otherwise) if then == given:
                return " ?? ".join(self.operand(x, Binds.OPERATOR) for x in (given, otherwise))
            case new.Ternary(test, then, otherwise):
                branches = f"{self.operand(then, Binds.NULLISH)} : {self.code(otherwise)}"
                return f"{self.operand(test, Binds.OR)} ? {branches}"
            case new.Chosen(selector, lists):
                text = self.operand(selector, Binds.UNARY)
                rows = (
                    f"{text} === {string(x)} ? {self.code(new.ListOf(y))}" for x, y in lists.items()
                )
                return " : ".join((*rows, "[]"))
            case new.Applied(given, parameter, body):
                output = f"{self._name('pulumi.output')}({self.code(given)})"
                return f"{output}.apply({self._arrow([parameter], body)})"
            case new.Record(entries=entries, is_tall=is_tall):
                return self._object(list(self._entries(entries).values()), is_tall)
            case new.NewAlias(given_parts):
                return self.code(new.Record("", given_parts))
            case new.ListOf(members, is_tall):
                listed = [self._entry(None, each) for each in members]
                if any(each.has_comments for each in listed) or (is_tall and listed[1:]):
                    return self._tall("[", listed, "]")
                return list_code([each.code for each in listed])
            case new.Unpacked(items):
                return spread(self.code(items))
            case new.Repeated(item, loops):
                return self._repeated(item, loops)
            case new.Invocation(function, arguments, parent):
                options = [new.Record("", {"parent": parent})] if parent else []
                return (
                    f"{self._name(function)}({', '.join(map(self.code, (*arguments, *options)))})"
                )
            case new.NewResource():
                return self._resource(code)
        raise TypeError(f"a {type(code).__name__} can't stand here")

    def _keyword(self, name: str, word: str) -> str:
        if "." in name or name in self.declared:
            return ""
        return f"{'export ' * (name in self.exported)}{word} "

    def _declaration(self, name: str, value: NewCode) -> Iterator[str]:
        """Of a variable that is given its value further down, if at all."""
        if head := self._keyword(name, "let"):
            self.declared.add(name)
            type_ = value.type if isinstance(value, new.NewResource) and self._is_typed else ""
            note = f": {self._name(type_)} | undefined" if type_ else ""
            yield f"{head}{name}{note}{self._style.semicolon}"

    def _resource(self, resource: new.NewResource) -> str:
        entries = self._entries(resource.arguments)
        if heir := resource.heir:
            entries[heir] = entries[heir].inheriting(self.directives, entries.values())
        is_tall = len(entries) > 1 and (self._style.hugs or not resource.options)
        given = [self.code(resource.name), self._object(list(entries.values()), is_tall)]
        given += [self.code(new.Record("", resource.options))] if resource.options else []
        return f"new {self._name(resource.type)}({', '.join(given)})"

    def _entries(self, entries: Mapping[str, NewCode]) -> dict[str, Entry]:
        return {name: self._entry(name, each) for name, each in entries.items()}

    def _entry(self, name: str | None, code: NewCode) -> Entry:
        """Each comment goes with its field or block, once."""
        code, origins = (code.code, code.origins) if isinstance(code, new.Commented) else (code, ())
        text = self.code(code) if name is None else self._style.entry(key(name), self.code(code))
        items = [entry_of(typescript(each).outer) for each in origins]
        return self._comments.entry(text, [(each.file, comments_of(each)) for each in items])

    def _object(self, entries: Sequence[Entry], is_tall: bool) -> str:
        if any(is_tall or each.has_comments or "\n" in each.code for each in entries):
            return self._tall("{", entries, "}")
        return self._style.braces([each.code for each in entries])

    def _tall(self, opening: str, entries: Sequence[Entry], closing: str) -> str:
        style, lines = self._style, []
        for number, each in enumerate(entries, 1):
            comma = "," if number < len(entries) else style.comma
            lines += [flush_comment(text) for text in each.above]
            lines.append(" ".join((each.code + comma, *each.beside)))
        return "\n".join(
            (opening, *(style.indent + indented(x, style.indent) for x in lines), closing)
        )

    def _arrow(self, parameters: Sequence[str], body: NewCode) -> str:
        text = self.code(body)
        return self._style.arrow(parameters, f"({text})" if isinstance(body, new.Ternary) else text)

    def _repeated(self, item: NewCode, loops: Sequence[new.Loop]) -> str:
        loop, *inner = loops
        body = new.Repeated(item, tuple(inner)) if inner else item
        source = self.operand(loop.source)
        for test in loop.tests:
            source += f".filter({self._arrow([loop.target], test)})"
        parameters = [loop.target, *filter(None, [loop.index or loop.counter])]
        function = self._arrow(parameters, _counting(body, loop.counter, loop.index))
        return f"{source}.{'flatMap' if inner else 'map'}({function})"

    def _suffixed(self, name: Located, ending: str) -> str:
        code = flush(name)
        if name.kind in STRINGS:
            return code[:-1] + escaped(ending, code[-1]) + code[-1]
        if name.operator == "+" and (last := name["right"]).kind in STRINGS:
            return code.removesuffix(last.code) + self._suffixed(last, ending)
        return self._style.template([Verbatim(code), ending])


def key(name: str) -> str:
    """For the model's name of an argument, an option or an output."""
    return camel(name.removesuffix("_")) if "_" in name else name


def list_code(elements: Sequence[str]) -> str:
    """`[a, ...b]`; for a lone spread of an expression, just that list."""
    if len(elements) == 1 and elements[0].startswith("..."):
        whole = elements[0].removeprefix("...")
        if (node := parse_expression(whole)) and node.kind != "identifier":
            return whole[1:-1] if node.kind == "parenthesized_expression" else whole
    return f"[{', '.join(elements)}]"


def _counting(code: T, counter: str | None, index: str | None = None) -> T:
    """A counter starts at 1, and an index at 0."""
    counted = Verbatim(f"{index or counter} + 1")
    return new.substituted(code, lambda each: counted if each.text == counter else each)


def _assigned(variable: Verbatim, statements: Iterable[NewCode]) -> NewCode | None:
    for each in statements:
        if isinstance(each, new.Assignment) and each.variable == variable:
            return each.value
        if isinstance(each, new.Guarded | new.ForEach) and (
            found := _assigned(variable, each.body)
        ):
            return found
    return None
