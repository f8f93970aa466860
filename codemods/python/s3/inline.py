"""Reads an inline setting's value as blocks and fields, whichever way it is written.

What is written at the bucket, or could be copied there, is taken apart. What can't be copied is
left in its variable and reached through it, as in `logging["target_bucket"]`.
"""

from __future__ import annotations

import keyword
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import libcst as cst

from codemods.catalogue.s3.tree import plural
from codemods.pulumi.declined import Declined
from codemods.python.reading.bindings import dotted
from codemods.python.reading.effects import is_args_call, is_portable
from codemods.python.reading.inference import (
    FALSY,
    FILLED,
    NOT_LITERAL,
    May,
    literal,
    possibilities,
)
from codemods.python.reading.mappings import is_dictionary, keywords
from codemods.python.reading.usage import appended_to, assigned_to
from codemods.python.reading.values import Value
from codemods.python.s3.classes import snake
from codemods.python.s3.conditions import ALWAYS, Condition
from codemods.python.writing.code import Binds, operand
from codemods.python.writing.style import style_of

Form = Literal["args", "dict", "braces"]


@dataclass(frozen=True)
class Inline:
    values: tuple[Value, ...]
    """The expressions that it may hold."""
    path: str | None = None
    """The code that reaches it, if it stays in a variable."""
    may_be_absent: bool = False

    @property
    def literal(self) -> object:
        first, *others = (literal(value) for value in self.values)
        return NOT_LITERAL if self.may_be_absent or any(x != first for x in others) else first

    @property
    def may(self) -> May:
        found = May.NONE if self.may_be_absent else FILLED
        for value in self.values:
            found |= possibilities(value)
        return found


class Loop(NamedTuple):
    """One `for` clause of a comprehension."""

    target: str
    source: str
    tests: tuple[str, ...] = ()

    @property
    def code(self) -> str:
        return " if ".join((f"for {self.target} in {self.source}", *self.tests))


@dataclass(frozen=True)
class Block:
    fields: dict[str, Inline]
    form: Form = "braces"
    is_camel: bool = False
    written: Value | None = None
    """The `*Args(...)` or dictionary, if it is taken apart."""
    condition: Condition = ALWAYS
    loops: tuple[Loop, ...] = ()
    is_counted: bool = True
    """Whether `condition` alone says that there is one: a loop may run no times."""

    def child(self, source: str) -> Inline | None:
        """The blocks of this name, which are plural where they are a list."""
        return self.fields.get(source) or self.fields.get(plural(source))


@dataclass
class Reader:
    at: Value
    """Where the code will run."""
    hoisted: dict[cst.CSTNode, str] = field(default_factory=dict)
    """Expressions with effects that were put in a variable, to be used more than once."""
    quoted: dict[cst.CSTNode, Value] = field(default_factory=dict)
    """The expressions that were taken over as they are."""
    copied: dict[cst.CSTNode, Value] = field(default_factory=dict)
    """The assignments whose values were taken apart here."""

    def code(self, inline: Inline) -> str:
        if inline.path is not None:
            return inline.path
        value = inline.values[0]
        self.quoted[value.node] = value
        return self.hoisted.get(value.node) or value.code

    def blocks(self, inline: Inline | None) -> list[Block]:
        if inline is None:
            return []
        return self._reached(inline) if inline.path else list(self._written(inline.values[0]))

    def _written(self, value: Value) -> Iterator[Block]:
        match node := value.node:
            case cst.Name("None"):
                pass
            case cst.List() | cst.Tuple():
                for element in node.elements:
                    yield from self._written(value.at(element.value))
            case cst.BinaryOperation(operator=cst.Add()):
                yield from self._written(value.at(node.left))
                yield from self._written(value.at(node.right))
            case cst.IfExp():
                test = Condition.of(self.code(Inline((value.at(node.test),))))
                for arm, holds in ((node.body, test), (node.orelse, ~test)):
                    for block in self._written(value.at(arm)):
                        yield replace(block, condition=holds & block.condition)
            case cst.BooleanOperation(operator=cst.Or()) if _is_nothing(value.at(node.right)):
                yield from self._written(value.at(node.left))
            case cst.ListComp():
                yield self._repeated(value, node)
            case _ if _is_block(value):
                entries = _entries(value)
                fields = {snake(key): self._entry(each, value) for key, each in entries.items()}
                yield Block(fields, _form(value), fields.keys() != entries.keys(), value)
            case _:
                yield from self._variable(value)

    def _entry(self, entry: Value, block: Value) -> Inline:
        if entry.file is block.file and block.file.contains(block.node, entry.node):
            return Inline((entry,))
        if not is_portable(entry, self.at):
            raise Declined(_unreadable(block))
        return Inline((entry,))

    def _repeated(self, value: Value, node: cst.ListComp) -> Block:
        def code(part: cst.CSTNode) -> str:
            return self.code(Inline((value.at(part),)))

        loops = []
        clause: cst.CompFor | None = node.for_in
        while clause and not clause.asynchronous:
            tests = tuple(code(each.test) for each in clause.ifs)
            loops.append(Loop(value.file.code(clause.target), code(clause.iter), tests))
            clause = clause.inner_for_in
        match list(self._written(value.at(node.elt))):
            case [block] if block.condition == ALWAYS and not block.loops and clause is None:
                is_plain = len(loops) == 1 and not loops[0].tests
                is_filled = is_plain and not FALSY & possibilities(value.at(node.for_in.iter))
                return replace(block, loops=tuple(loops), is_counted=is_filled)
        raise Declined(_unreadable(value))

    def _variable(self, value: Value) -> list[Block]:
        if dotted(value.node) is None:
            raise Declined(_unreadable(value))
        held = value.resolved()
        if held != value and not dotted(held.node) and is_portable(held, self.at):
            self.copied[held.node] = held.at(held.file.statement(held.node))
            return list(self._written(held))
        return self._reached(Inline((value,), value.code))

    def _reached(self, inline: Inline) -> list[Block]:
        path = inline.path or ""
        options = [each for value in inline.values for each in _options(value)]
        filled = [each for each in options if not _is_nothing(each)]
        is_optional = inline.may_be_absent or len(filled) < len(options)
        condition = Condition.of(path) if is_optional else ALWAYS
        if all(map(_is_block, filled)):
            return [replace(self._merged(filled, path), condition=condition)] if filled else []
        members = [member for each in filled for member in _members(each)]
        if all(isinstance(each.node, cst.List) and len(each.node.elements) == 1 for each in filled):
            is_fixed = not any(appended_to(value) for value in inline.values)
            if is_fixed and all(map(_is_block, members)) and len(members) == len(filled):
                return [replace(self._merged(members, f"{path}[0]"), condition=condition)]
        if not all(map(_is_block, members)):
            raise Declined(_unreadable(inline.values[0]))
        item = self._item_name(path)
        loops = (Loop(item, operand(path, Binds.OR)),)
        return [replace(self._merged(members, item), condition=Condition.of(path), loops=loops)]

    def _merged(self, blocks: list[Value], path: str) -> Block:
        """One block that stands for any of several, with its fields reached through `path`."""
        entries = [_entries(block) for block in blocks]
        keys = list(dict.fromkeys(key for each in entries for key in each))
        forms = {_form(block) == "args" for block in blocks}
        if len(forms) > 1 or len(set(map(snake, keys))) < len(keys):
            raise Declined(_unreadable(blocks[0]))
        fields = {}
        for key in keys:
            values = tuple(each[key] for each in entries if key in each)
            is_absent, quoted = len(values) < len(entries), style_of(self.at.file).string(key)
            in_dict = f".get({quoted})" if is_absent else f"[{quoted}]"
            step = f".{key}" if True in forms else in_dict
            fields[snake(key)] = Inline(values, path + step, is_absent)
        return Block(fields, _form(blocks[0]), list(fields) != keys)

    def _item_name(self, path: str) -> str:
        words = "".join(char if char.isalpha() else " " for char in snake(path)).split()
        name = words[-1].removesuffix("s") if words[-1].endswith("s") else "item"
        return self.loop_name(name if len(name) > 3 and name not in words[:-1] else f"each_{name}")

    def loop_name(self, name: str) -> str:
        """For a comprehension's variable, which must hide nothing that is read inside it."""
        while self.at.file.scopes.is_taken(name) or keyword.iskeyword(name):
            name = f"each_{name}"
        return name


def _options(value: Value, depth: int = 6) -> Iterator[Value]:
    """The literals that a value may be. A list's later additions count as one more list each."""
    node = value.node
    if isinstance(node, cst.IfExp):
        parts = [value.at(node.body), value.at(node.orelse)]
    elif isinstance(node, cst.BooleanOperation) and isinstance(node.operator, cst.Or):
        parts = [value.at(node.left), value.at(node.right)]
    elif dotted(node) not in (None, "None"):
        assigned, added = assigned_to(value), appended_to(value)
        if not depth or assigned is None or added is None:
            raise Declined(_unreadable(value))
        parts = assigned
        yield from (each.at(each.file.parent(each.node) or each.node) for each in added)
    else:
        yield value
        return
    for part in parts:
        yield from _options(part, depth - 1)


def _members(collection: Value) -> list[Value]:
    node = collection.node
    if isinstance(node, cst.List | cst.Tuple):
        parts = [each.value if isinstance(each, cst.Element) else each for each in node.elements]
    elif isinstance(node, cst.ListComp | cst.Arg):
        parts = [node.elt if isinstance(node, cst.ListComp) else node.value]
    else:
        raise Declined(_unreadable(collection))
    return [member for part in parts for member in _options(collection.at(part))]


def _is_nothing(value: Value) -> bool:
    return value.code == "None" or (
        isinstance(value.node, cst.List | cst.Tuple) and not value.node.elements
    )


def _is_block(value: Value) -> bool:
    return is_dictionary(value) or is_args_call(value)


def _form(block: Value) -> Form:
    if (block.callee or "").endswith("Args"):
        return "args"
    return "braces" if isinstance(block.node, cst.Dict) else "dict"


def _entries(block: Value) -> dict[str, Value]:
    mapping = keywords(block)
    if mapping.unread:
        raise Declined(_unreadable(mapping.unread[0]))
    return {key: value for key, value in mapping.entries.items() if value.code != "None"}


def _unreadable(value: Value) -> str:
    return (
        f"The code doesn't show the shape of `{value.excerpt}`, and the side-by-side resource "
        "takes another shape. Write the value out at the bucket, or move it by hand."
    )
