"""One inline setting as the arguments of its side-by-side resource."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import libcst as cst

from codemods.catalogue.s3 import hazards
from codemods.catalogue.s3.settings import Setting
from codemods.catalogue.s3.shapes import LOCKED, SHAPES
from codemods.catalogue.s3.tree import Each, Field, Group, Node, plural
from codemods.pulumi.declined import Declined
from codemods.python.reading.bindings import dotted
from codemods.python.reading.effects import effects
from codemods.python.reading.inference import FALSY
from codemods.python.reading.scopes import COMPREHENSIONS
from codemods.python.reading.usage import appended_to, assigned_to, has_one_reader
from codemods.python.reading.values import Value
from codemods.python.s3.buckets import Bucket
from codemods.python.s3.classes import S3, pascal
from codemods.python.s3.comments import left_over
from codemods.python.s3.conditions import ALWAYS, NEVER, Condition
from codemods.python.s3.conversions import constant_of
from codemods.python.s3.inline import Block, Inline, Reader
from codemods.python.s3.writer import Entries, Scope, Writer
from codemods.python.writing.imports import Imports


@dataclass
class Move:
    setting: Setting
    class_name: str
    value: Value
    exists: Condition = NEVER
    """When there must be a resource."""
    entries: Entries = field(default_factory=dict)
    prelude: list[str] = field(default_factory=list)
    """Assignments that `exists` and the entries need."""
    comments: list[str] = field(default_factory=list)
    in_place: list[tuple[cst.CSTNode, str]] = field(default_factory=list)
    """The new code for the values of a variable that only this setting reads."""
    blocks: dict[str, list[Block]] = field(default_factory=dict)
    quoted: list[Value] = field(default_factory=list)
    caveats: list[str | None] = field(default_factory=list)
    keeps_lock: bool = False
    """Whether the bucket has to say `object_lock_enabled=True` in the setting's place."""

    @property
    def code(self) -> str:
        """All the new code, in no order."""
        parts = [self.exists.code, *self.prelude, *(code for _, code in self.in_place)]
        for item in self.entries.values():
            parts += [item.code, *item.above, item.beside]
        return "\n".join(parts)

    @property
    def rewritten(self) -> list[Value]:
        return [self.value.at(node) for node, _ in self.in_place]

    def constants(self, block: str, name: str) -> list[object]:
        found = (each.fields.get(name) for each in self.blocks.get(block, ()))
        return [constant_of(inline) for inline in found if inline]


class Translator:
    def __init__(
        self, bucket: Bucket, holder: str, imports: Imports, new_name: Callable[[str], str]
    ) -> None:
        self._bucket = bucket
        self._holder = holder
        self._imports = imports
        self._new_name = new_name

    def move(self, setting: Setting, class_name: str) -> Move:
        """Raises Declined. An expression with effects ends up in the new code exactly once."""
        move, reader = self._attempt(setting, class_name, {})
        if repeated := _repeated_effects(move):
            hoisted = {each.node: self._hoisted_name(each, move) for each in repeated}
            move, reader = self._attempt(setting, class_name, hoisted)
            move.prelude[:0] = [f"{hoisted[each.node]} = {each.code}" for each in repeated]
        for effect in effects(move.value):
            if not any(move.value.file.contains(each, effect) for each in reader.quoted):
                raise Declined(_dropped(move.value.at(effect)))
        return move

    def _attempt(
        self, setting: Setting, class_name: str, hoisted: dict[cst.CSTNode, str]
    ) -> tuple[Move, Reader]:
        keyword, value = self._bucket.inline[setting]
        reader = Reader(Value(self._bucket.file, self._bucket.resource.call), hoisted)
        writer = Writer(reader, self._imports, self._owner_id)
        move = Move(setting, class_name, value, blocks=writer.blocks)
        shape, inline = SHAPES[setting.argument], Inline((value,))
        root = Block({keyword: inline})
        if listed := _own_list(shape.body):
            root, move.exists = self._list(listed, move, writer, root)
        elif setting.argument != "acl" or inline.literal != hazards.DEFAULT_ACL:
            move.exists = writer.holds(shape.exists, root)
        if move.exists != NEVER:
            move.entries = writer.entries(shape.body, Scope(root, class_name, move.exists))
        locked = writer.holds(LOCKED, root)
        if locked not in (ALWAYS, NEVER):
            raise Declined(
                "Object lock is on for some runs only. Set the bucket's own `object_lock_enabled` "
                "to match, and take the flag out of `object_lock_configuration`."
            )
        move.keeps_lock = locked == ALWAYS
        move.quoted = list(reader.quoted.values())
        written = value.at(value.file.parent(value.node) or value.node)
        move.comments = left_over([*reader.copied.values(), written, *move.rewritten], move.code)
        classes = [
            name if isinstance(name, str) else None
            for block in ("transition", "noncurrent_version_transition")
            for name in move.constants(block, "storage_class")
        ]
        move.caveats = [*writer.caveats, hazards.transition_caveat(classes)]
        return move, reader

    def _list(self, node: Each, move: Move, writer: Writer, root: Block) -> tuple[Block, Condition]:
        """Write a setting that is a list. Its resource exists only while the list has items."""
        inline = Inline((move.value,))
        variable = _variable(move.value)
        wrapper = "".join(_wrappers(SHAPES[move.setting.argument].body))
        scope = Scope(root, move.class_name + wrapper)
        if variable and (form := self._keep_variable(node, variable, move, writer, scope)):
            writer.lists[node.source] = writer.reader.code(Inline((variable,)))
            is_filled = not FALSY & Inline((variable,)).may
            return Block(root.fields, form.form), Condition.of(is_filled or variable.code)
        blocks = writer.reader.blocks(inline)
        writer.reserve_ids(blocks)
        exists = NEVER
        for block in blocks:
            exists |= block.condition
        if not all(block.is_counted for block in blocks) and not any(
            block.is_counted and block.condition == ALWAYS for block in blocks
        ):
            name = self._new_name(plural(node.source))
            move.prelude.append(f"{name} = {writer.many(node, blocks, scope)}")
            writer.lists[node.source], exists = name, Condition.of(name)
        return (Block(root.fields, blocks[0].form) if blocks else root), exists

    def _keep_variable(
        self, node: Each, variable: Value, move: Move, writer: Writer, scope: Scope
    ) -> Block | None:
        """Pass the variable on, converted where it is made. Gives a block in its style."""
        assigned, added = assigned_to(variable), appended_to(variable)
        is_unchanged = all(isinstance(each, Field) and not each.convert for each in node.body)
        if assigned is None or added is None:
            return Block({}) if is_unchanged and not node.spread else None
        parts = {each: writer.reader.blocks(Inline((each,))) for each in (*assigned, *added)}
        blocks = [block for each in parts.values() for block in each]
        if blocks and is_unchanged and all(block.form != "args" for block in blocks):
            return blocks[0]
        if not blocks or not has_one_reader(variable):
            return None
        writer.reserve_ids(blocks)
        for part, its_blocks in parts.items():
            if part in added:
                repeats = _loop_of(part) is not _loop_of(assigned[0])
                code = writer.one(node, its_blocks, scope, f"len({variable.code})" * repeats)
            else:
                code = writer.many(node, its_blocks, scope)
            if code:
                move.in_place.append((part.node, code))
        for old in _annotated_types(variable):
            name = f"{S3}{scope.type_name}{pascal(node.name)}Args"
            move.in_place.append((old, self._imports.name(name)))
        return blocks[0]

    def _hoisted_name(self, value: Value, move: Move) -> str:
        file, argument = value.file, move.value.node
        inside = [each for each in file.ancestors(value.node) if file.contains(argument, each)]
        branches = (each for each in inside if not _tests(each, value))
        is_certain = not any(isinstance(each, (cst.IfExp, *COMPREHENSIONS)) for each in branches)
        if file is not move.value.file or not file.contains(argument, value.node) or not is_certain:
            raise Declined(
                f"`{value.excerpt}` would have to run twice, and may have effects. "
                "Assign it to a variable first."
            )
        keyword = getattr(file.parent(value.node), "keyword", None)
        is_field = keyword is not None and value.node is not argument
        return self._new_name(keyword.value if keyword and is_field else "value")

    def _owner_id(self) -> str:
        options = self._bucket.resource.options
        may_have_provider = options.unread or options.given.keys() & {"parent", "provider"}
        lookup = self._imports.name(f"{S3}get_canonical_user_id")
        if not may_have_provider:
            return f"{lookup}().id"
        return (
            f"{lookup}(opts={self._imports.name('pulumi.InvokeOptions')}(parent={self._holder})).id"
        )


def _own_list(body: tuple[Node, ...]) -> Each | None:
    for node in body:
        if isinstance(node, Each) and node.source_many:
            return node
        if isinstance(node, Group):
            return _own_list(node.body)
    return None


def _wrappers(body: tuple[Node, ...]) -> list[str]:
    return [pascal(node.name) for node in body if isinstance(node, Group)]


def _variable(value: Value) -> Value | None:
    """The `rules` of `rules`, `rules or None` or `rules if rules else None`."""
    node = value.node
    match node:
        case cst.BooleanOperation(left, cst.Or(), cst.Name("None") | cst.List([])):
            node = left
        case cst.IfExp(test, body, cst.Name("None") | cst.List([])) if dotted(test) == dotted(body):
            node = body
    return value.at(node) if dotted(node) else None


def _annotated_types(variable: Value) -> Iterator[cst.CSTNode]:
    """Where the variable's annotation names a type of the inline setting."""
    file, bindings = variable.bindings
    for binding in bindings:
        if isinstance(binding.node, cst.AnnAssign):
            annotation = binding.node.annotation
            for node in (
                *file.within(annotation, cst.Attribute),
                *file.scopes.references(annotation),
            ):
                if (Value(file, node).qualified_name or "").startswith(f"{S3}Bucket"):
                    yield node


def _loop_of(value: Value) -> cst.CSTNode | None:
    return value.file.enclosing(value.node, cst.For, cst.While)


def _tests(node: cst.CSTNode, value: Value) -> bool:
    return isinstance(node, cst.IfExp) and node.test is value.node


def _repeated_effects(move: Move) -> list[Value]:
    text = move.code
    with_effects = [value for value in move.quoted if effects(value)]
    written = Counter(value.code for value in with_effects)
    for value in with_effects:
        if text.count(value.code) < written[value.code]:
            raise Declined(_dropped(value))
    return [value for value in with_effects if text.count(value.code) > written[value.code]]


def _dropped(value: Value) -> str:
    return (
        f"The side-by-side resource has no use for `{value.excerpt}`, which may have effects. "
        "Assign it to a variable first."
    )
