"""`pulumi.blocks.BlockReader`, for Python."""

import keyword
from collections.abc import Iterator, Sequence
from dataclasses import replace

import libcst as cst

from codemods.engine.findings import Declined
from codemods.pulumi.blocks import Inline, InlineBlock, ListVariable
from codemods.pulumi.expressions import FALSY, Expression
from codemods.pulumi.new_code import ALWAYS, Condition, Loop, Notation, Verbatim
from codemods.pulumi.spelling import snake
from codemods.python.reading.effects import is_args_call, is_args_class, is_portable
from codemods.python.reading.located import Located
from codemods.python.reading.mappings import is_dictionary, is_starred, keywords
from codemods.python.reading.scopes import COMPREHENSIONS, dotted
from codemods.python.reading.usage import appended_to, assigned_to, has_one_reader
from codemods.python.sdk.expressions import PythonExpression, python
from codemods.python.sdk.inference import may_be
from codemods.python.writing.style import style_of


class PythonBlockReader:
    def __init__(self, call: PythonExpression) -> None:
        self.copied: list[Expression] = []
        self._at = call
        self._wrap = call.anywhere

    def blocks(self, inline: Inline | None) -> list[InlineBlock]:
        if inline is None:
            return []
        values = [*map(python, inline.values)]
        if inline.path:
            return self._reached(values, inline.path.text, inline.may_be_absent)
        return list(self._written(values[0]))

    def list_variable(self, argument: Expression) -> ListVariable | None:
        """The `rules` of `rules`, `rules or None` or `rules if rules else None`."""
        read = python(argument)
        match read.node:
            case cst.BooleanOperation(left, cst.Or(), right) if _is_nothing(read.at(right)):
                read = read.at(left)
            case cst.IfExp(test, body, other) if dotted(test) == dotted(body):
                read = read.at(body) if _is_nothing(read.at(other)) else read
        if not read.dotted:
            return None
        assigned, added, wrap = assigned_to(read), appended_to(read), self._wrap
        if assigned is None or added is None:
            return ListVariable(wrap(read), [], {}, False, [])
        repeats = {wrap(each): _loop_of(each) != _loop_of(assigned[0]) for each in added}
        values, types = list(map(wrap, assigned)), list(map(wrap, _declared_types(read)))
        return ListVariable(wrap(read), values, repeats, has_one_reader(read), types)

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

    def _quoted(self, value: Located) -> Verbatim:
        return Verbatim.of(self._wrap(value))

    def _written(self, value: Located) -> Iterator[InlineBlock]:
        match node := value.node:
            case cst.Name("None"):
                pass
            case cst.List() | cst.Tuple() | cst.BinaryOperation(operator=cst.Add()):
                for part in value.sides if isinstance(node, cst.BinaryOperation) else value.members:
                    yield from self._written(part)
            case cst.IfExp():
                test = Condition.of(self._quoted(value.at(node.test)))
                for arm, holds in zip(value.sides, (test, ~test), strict=True):
                    for block in self._written(arm):
                        yield replace(block, condition=holds & block.condition)
            case cst.BooleanOperation(operator=cst.Or()) if _is_nothing(value.at(node.right)):
                yield from self._written(value.at(node.left))
            case cst.ListComp():
                yield self._repeated(value, node)
            case _ if _is_block(value):
                entries = _entries(value)
                fields = {snake(key): self._entry(each, value) for key, each in entries.items()}
                is_respelled = fields.keys() != entries.keys()
                yield InlineBlock(fields, _form(value), is_respelled, self._wrap(value))
            case _:
                yield from self._variable(value)

    def _entry(self, entry: Located, block: Located) -> Inline:
        if not block.holds(entry) and not is_portable(entry, self._at):
            raise _unreadable(block)
        return Inline((self._wrap(entry),))

    def _repeated(self, value: Located, node: cst.ListComp) -> InlineBlock:
        loops = []
        clause: cst.CompFor | None = node.for_in
        while clause and not clause.asynchronous:
            tests = tuple(self._quoted(value.at(each.test)) for each in clause.ifs)
            source = self._quoted(value.at(clause.iter))
            loops.append(Loop(value.file.code(clause.target), source, tests))
            clause = clause.inner_for_in
        match list(self._written(value.at(node.elt))):
            case [block] if block.condition == ALWAYS and not block.loops and clause is None:
                is_plain = len(loops) == 1 and not loops[0].tests
                is_filled = is_plain and not FALSY & may_be(value.at(node.for_in.iter))
                return replace(block, loops=tuple(loops), is_counted=is_filled)
        raise _unreadable(value)

    def _variable(self, value: Located) -> list[InlineBlock]:
        if not value.dotted:
            raise _unreadable(value)
        held = value.resolved()
        if not held.dotted and is_portable(held, self._at):
            self.copied.append(self._wrap(held.statement))
            return list(self._written(held))
        return self._reached([value], value.code, False)

    def _reached(
        self, values: Sequence[Located], path: str, may_be_absent: bool
    ) -> list[InlineBlock]:
        options = [each for value in values for each in _options(value)]
        filled = [each for each in options if not _is_nothing(each)]
        is_optional = may_be_absent or len(filled) < len(options)
        condition = Condition.of(Verbatim(path)) if is_optional else ALWAYS
        if all(map(_is_block, filled)):
            return [replace(self._merged(filled, path), condition=condition)] if filled else []
        members = [member for each in filled for member in _members(each)]
        if all(isinstance(each.node, cst.List) and len(each.node.elements) == 1 for each in filled):
            is_fixed = not any(appended_to(value) for value in values)
            if is_fixed and all(map(_is_block, members)) and len(members) == len(filled):
                return [replace(self._merged(members, f"{path}[0]"), condition=condition)]
        if not all(map(_is_block, members)):
            raise _unreadable(values[0])
        item = self._item_name(path)
        block, listed = self._merged(members, item), Verbatim(path)
        return [replace(block, condition=Condition.of(listed), loops=(Loop(item, listed),))]

    def _merged(self, blocks: list[Located], path: str) -> InlineBlock:
        """One block that stands for any of several, with its fields reached through `path`."""
        entries = [_entries(block) for block in blocks]
        keys = list(dict.fromkeys(key for each in entries for key in each))
        forms = {_form(block) == "typed" for block in blocks}
        if len(forms) > 1 or len(set(map(snake, keys))) < len(keys):
            raise _unreadable(blocks[0])
        fields = {}
        for key in keys:
            values = tuple(self._wrap(each[key]) for each in entries if key in each)
            is_absent, quoted = len(values) < len(entries), style_of(self._at.file).string(key)
            in_dict = f".get({quoted})" if is_absent else f"[{quoted}]"
            step = f".{key}" if True in forms else in_dict
            fields[snake(key)] = Inline(values, Verbatim(path + step), is_absent)
        return InlineBlock(fields, _form(blocks[0]), list(fields) != keys)

    def _item_name(self, path: str) -> str:
        words = "".join(char if char.isalpha() else " " for char in snake(path)).split()
        name = words[-1].removesuffix("s") if words[-1].endswith("s") else "item"
        return self.loop_name(name if len(name) > 3 and name not in words[:-1] else f"each_{name}")


def _options(value: Located, depth: int = 6) -> Iterator[Located]:
    """The literals that a value may be. A list's later additions count as one more list each."""
    is_either = isinstance(getattr(value.node, "operator", None), cst.Or)
    if is_either or isinstance(value.node, cst.IfExp):
        parts = value.sides
    elif value.dotted not in ("", "None"):
        assigned, added = assigned_to(value), appended_to(value)
        if not depth or assigned is None or added is None:
            raise _unreadable(value)
        parts = assigned
        yield from (each.parent for each in added)
    else:
        yield value
        return
    for part in parts:
        yield from _options(part, depth - 1)


def _members(collection: Located) -> list[Located]:
    node = collection.node
    if isinstance(node, cst.List | cst.Tuple):
        parts = [each.parent if is_starred(each) else each for each in collection.members]
    elif isinstance(node, cst.ListComp | cst.Arg):
        parts = [collection.at(node.elt if isinstance(node, cst.ListComp) else node.value)]
    else:
        raise _unreadable(collection)
    return [member for part in parts for member in _options(part)]


def _declared_types(variable: Located) -> Iterator[Located]:
    notes = (x.annotation for x in variable.definitions if x.annotation)
    for read in (each for note in notes for each in note.reads):
        if is_args_class(read.qualified_name):
            yield read


def _loop_of(value: Located) -> Located | None:
    return value.enclosing(cst.For, cst.While)


def _is_nothing(value: Located) -> bool:
    is_listed = isinstance(value.node, cst.List | cst.Tuple)
    return value.code == "None" or (is_listed and not value.members)


def _is_block(value: Located) -> bool:
    return is_dictionary(value) or is_args_call(value)


def _form(block: Located) -> Notation:
    if block.callee.endswith("Args"):
        return "typed"
    return "literal" if isinstance(block.node, cst.Dict) else "call"


def _entries(block: Located) -> dict[str, Located]:
    mapping = keywords(block)
    if mapping.unread:
        raise _unreadable(mapping.unread[0])
    return {key: value for key, value in mapping.entries.items() if value.code != "None"}


def _unreadable(value: Located) -> Declined:
    return Declined(
        f"The code doesn't show the shape of `{value.excerpt}`, and the side-by-side resource "
        "takes another shape. Write the value out at the bucket, or move it by hand."
    )
