"""`pulumi.blocks.BlockReader`, for Python."""

import keyword
from collections.abc import Iterator, Sequence

import libcst as cst

from codemods.pulumi.blocks import Inline, InlineBlock
from codemods.pulumi.expressions import FALSY, Expression, May
from codemods.pulumi.new_code import Condition, Loop, NewCode, Notation
from codemods.python.dialect import DIALECT
from codemods.python.reading.effects import is_args_call, is_args_class, is_portable
from codemods.python.reading.located import Located
from codemods.python.reading.mappings import is_dictionary, is_starred, keywords
from codemods.python.reading.scopes import COMPREHENSIONS, dotted
from codemods.python.reading.usage import appended_to, assigned_to, has_one_reader
from codemods.python.sdk.expressions import PythonExpression, python
from codemods.python.sdk.inference import may_be
from codemods.python.writing.style import style_of
from codemods.tracing.blocks import BlockReading, unreadable


class PythonBlockReader(BlockReading[Located]):
    dialect = DIALECT
    _unwrap = staticmethod(python)
    _assigned_to = staticmethod(assigned_to)
    _appended_to = staticmethod(appended_to)
    _has_one_reader = staticmethod(has_one_reader)

    def __init__(self, call: PythonExpression) -> None:
        super().__init__()
        self._at = call

    def has_entries(self, code: NewCode, may: May, *, is_map: bool = False) -> Condition:
        return Condition.of(not FALSY & may or code)

    def may_equal(self, value: Expression, constant: object) -> bool:
        return True

    def may_resolve_to_null(self, inline: Inline) -> bool:
        return False

    def needs_variable(self, part: Expression) -> bool:
        return False

    def loop_name(self, wish: str) -> str:
        while self._at.file.scopes.is_taken(wish) or keyword.iskeyword(wish):
            wish = f"each_{wish}"
        return wish

    def early_name(self, part: Expression, argument: Expression) -> str | None:
        inner, whole = python(part), python(argument)
        around = (each.node for each in inner.ancestors if whole.holds(each))
        branches = (each for each in around if getattr(each, "test", None) is not inner.node)
        if not whole.holds(inner) or any(
            isinstance(x, (cst.IfExp, *COMPREHENSIONS)) for x in branches
        ):
            return None
        return "" if inner == whole else dotted(getattr(inner.parent.node, "keyword", None))

    def _wrap(self, value: Located) -> Expression:
        return self._at.anywhere(value)

    def _written(self, value: Located) -> Iterator[InlineBlock]:
        match node := value.node:
            case cst.Name("None"):
                pass
            case cst.List() | cst.Tuple() | cst.BinaryOperation(operator=cst.Add()):
                for part in value.sides if isinstance(node, cst.BinaryOperation) else value.members:
                    yield from self._written(part)
            case cst.IfExp():
                yield from self._chosen(value.at(node.test), value.sides)
            case cst.BooleanOperation(operator=cst.Or()) if self._is_nothing(value.at(node.right)):
                yield from self._written(value.at(node.left))
            case cst.ListComp():
                yield self._comprehension(value, node)
            case _ if self._is_block(value):
                yield self._taken_apart(value)
            case _:
                yield from self._variable(value)

    def _comprehension(self, value: Located, node: cst.ListComp) -> InlineBlock:
        loops = []
        clause: cst.CompFor | None = node.for_in
        while clause:
            if clause.asynchronous:
                raise unreadable(value)
            tests = tuple(self._quoted(value.at(each.test)) for each in clause.ifs)
            source = self._quoted(value.at(clause.iter))
            loops.append(Loop(value.file.code(clause.target), source, tests))
            clause = clause.inner_for_in
        is_plain = len(loops) == 1 and not loops[0].tests
        is_filled = is_plain and not FALSY & may_be(value.at(node.for_in.iter))
        return self._repeated(value, value.at(node.elt), loops, is_filled)

    def _without_fallback(self, value: Located) -> Located:
        """The `rules` of `rules or None` or `rules if rules else None`."""
        match value.node:
            case cst.BooleanOperation(left, cst.Or(), right) if self._is_nothing(value.at(right)):
                return value.at(left)
            case cst.IfExp(test, body, other) if dotted(test) == dotted(body):
                return value.at(body) if self._is_nothing(value.at(other)) else value
        return value

    def _resolved(self, variable: Located) -> Located:
        return variable.resolved()

    def _declared_types(self, variable: Located) -> Iterator[Located]:
        notes = (x.annotation for x in variable.definitions if x.annotation)
        return (x for note in notes for x in note.reads if is_args_class(x.qualified_name))

    def _loop_of(self, value: Located) -> Located | None:
        return value.enclosing(cst.For, cst.While)

    def _sides(self, value: Located) -> Sequence[Located]:
        is_either = isinstance(getattr(value.node, "operator", None), cst.Or)
        return value.sides if is_either or isinstance(value.node, cst.IfExp) else ()

    def _is_nothing(self, value: Located) -> bool:
        is_listed = isinstance(value.node, cst.List | cst.Tuple)
        return value.code == "None" or (is_listed and not value.members)

    def _is_block(self, value: Located) -> bool:
        return is_dictionary(value) or is_args_call(value)

    def _is_single(self, value: Located) -> bool:
        return isinstance(value.node, cst.List) and len(value.node.elements) == 1

    def _items(self, collection: Located) -> Sequence[Located]:
        node = collection.node
        if isinstance(node, cst.List | cst.Tuple):
            return [each.parent if is_starred(each) else each for each in collection.members]
        if isinstance(node, cst.ListComp | cst.Arg):
            return [collection.at(node.elt if isinstance(node, cst.ListComp) else node.value)]
        raise unreadable(collection)

    def _as_list(self, added: Located) -> Located:
        return added.parent

    def _entries(self, block: Located) -> dict[str, Located]:
        mapping = keywords(block)
        if mapping.unread:
            raise unreadable(mapping.unread[0])
        return {key: value for key, value in mapping.entries.items() if value.code != "None"}

    def _is_at_hand(self, value: Located, block: Located | None = None) -> bool:
        return bool(block and block.holds(value)) or is_portable(value, self._at)

    def _step(self, block: Located, key: str, may_be_absent: bool) -> str:
        if self._form(block) == "typed":
            return f".{key}"
        quoted = style_of(self._at.file).string(key)
        return f".get({quoted})" if may_be_absent else f"[{quoted}]"

    def _form(self, block: Located) -> Notation:
        if block.callee.endswith("Args"):
            return "typed"
        return "literal" if isinstance(block.node, cst.Dict) else "call"
