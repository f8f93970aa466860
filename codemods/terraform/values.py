"""What an expression comes to: plain Python values, around the parts that aren't known."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

import hcl_rewrite as hcl
from codemods.renames.model import Code, Form, Ref, joined

Value: TypeAlias = (
    "str | bool | int | float | list[Value] | dict[str, Value] | Set | Unknown | None"
)

# A longer local is referred to in a form, not copied into each use.
_INLINED = 24


class Unreadable(Exception):
    """An operand isn't known well enough, or we can't be sure what Terraform makes of it."""


class Loose(str):
    """A number or a bool, which Terraform turns to this text if a value beside it is a string."""


class List(list[Value]):
    """Its elements have one type. A plain `list` is a tuple, and a plain `dict` an object."""

    like: Value = None  # a value of that type, which an empty collection wouldn't show


class Map(dict[str, Value]):
    like: Value = None


@dataclass(frozen=True)
class Set:
    members: tuple[Value, ...]  # distinct, and wholly known
    like: Value = field(default=None, compare=False)

    def in_order(self) -> list[Value]:
        """As Terraform visits them. It orders collections by a hash of its own."""
        if len(self.members) > 1 and not all(map(_has_order, self.members)):
            raise Unreadable
        return sorted(self.members, key=lambda x: x if isinstance(x, int | float) else str(x))


class Unknown:
    """A value that the code doesn't show, as an operation on others. Equal if made alike."""

    def __init__(self, operation: str, *operands: Value, form: Form | None = None) -> None:
        self.operation = operation
        self.operands = operands
        self.code: hcl.Expression | None = None  # where it is written, for messages
        self._form = form

    @cached_property
    def form(self) -> Form:
        match self.operation, self.operands:
            case _ if self._form is not None:
                return self._form
            case "text", parts:
                return joined(*(piece for part in parts for piece in form_of(part)))
            case "local", (inner, str(key)):
                return (Ref(key),) if len(form_of(inner)) > _INLINED else form_of(inner)
            case (("attribute" | "index"), (target, key)):
                if isinstance(key, str) and (read := input_read(self)) and None not in read[1]:
                    return (read[0].reference(read[1]),)
                if self.operation == "attribute":
                    return (*form_of(target), Code(f".{key}"))
                return joined(*form_of(target), Code("["), *form_of(key), Code("]"))
        return _applied(self.operation, self.operands)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Unknown) and self.form == other.form

    def __hash__(self) -> int:
        return hash(self.form)


class Input(Unknown):
    """A variable that is left open. `given` lists what is known to be passed to it."""

    def __init__(
        self, key: str, variable: hcl.Block, default: Value, given: Callable[[], list[Value]]
    ) -> None:
        super().__init__("input")
        self.variable = variable
        self.given = given
        self._key, self._default = key, default

    @cached_property
    def form(self) -> Form:
        return (self.reference(()),)

    def reference(self, path: "Path") -> Ref:
        default = self._default
        for key in path:
            default = index(default, key)
        return Ref(self._key, ".".join(map(str, path)), text_or_none(default))


class Handle(Unknown):
    """A resource, a data source or a call that isn't looked into, with all its instances."""

    def __init__(self, key: str, block: hcl.Block | None) -> None:
        super().__init__("handle", form=(Ref(key),))
        self.key = key
        self.block = block


Path = tuple[str | None, ...]  # keys into a value; None is any element

FAILED = Unknown("error", form=(Code("error"),))  # Terraform would stop here, but for `try`
ANY_KEY = Unknown("fixed", form=(Code("*"),))


def fixed(name: str) -> Unknown:
    """What we can't read, and every plan knows: `terraform.workspace`, `count.index`."""
    return Unknown("fixed", form=(Code(name),))


def is_primitive(value: Value) -> bool:
    return isinstance(value, str | int | float)


def _has_order(value: Value) -> bool:
    return is_primitive(value) and not isinstance(value, Loose)


def is_known(value: Value) -> bool:
    return not isinstance(value, Unknown) and all(map(is_known, elements(value)))


def is_empty(value: Value) -> bool:
    return isinstance(value, list | dict | Set) and not elements(value)


def elements(value: Value) -> list[Value]:
    """What a collection holds, in no certain order. Anything else holds nothing."""
    if isinstance(value, Set):
        return list(value.members)
    if isinstance(value, dict):
        return list(value.values())
    return list(value) if isinstance(value, list) else []


def entries(value: Value) -> list[tuple[Value, Value]]:
    """The keys and values of a collection, in the order that Terraform visits them."""
    if isinstance(value, list):
        return list(enumerate(value))
    if isinstance(value, dict):
        return [(key, value[key]) for key in sorted(value)]
    if isinstance(value, Set):
        return [(member, member) for member in value.in_order()]
    raise Unreadable


def text(value: Value) -> str:
    if (found := text_or_none(value)) is None:
        raise Unreadable
    return found


def text_or_none(value: Value) -> str | None:
    if isinstance(value, str):
        return str(value)
    spelled = str(value).lower() if isinstance(value, int | float) else None
    return None if isinstance(value, float) and "e" in str(value) else spelled


def number(value: Value) -> int | float:
    if isinstance(value, str) and value.removeprefix("-").replace(".", "", 1).isdecimal():
        value = value.isascii() and len(value) < 16 and float(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise Unreadable
    return int(value) if isinstance(value, float) and value % 1 == 0 and value < 2**53 else value


def integer(value: Value) -> int:
    if not isinstance(found := number(value), int):
        raise Unreadable
    return found


def truth(value: Value) -> bool | None:
    """None if it isn't known to be either."""
    return {"true": True, "false": False}.get(text_or_none(value) or "")


def index(target: Value, key: Value, operation: str = "index") -> Value:
    if target is None or key is None or target is FAILED or key is FAILED:
        return FAILED
    if isinstance(target, Unknown) or (name := text_or_none(key)) is None:
        return Unknown(operation, target, key)
    if isinstance(target, dict):
        return target.get(name, FAILED)
    fits = isinstance(target, list) and name.isdecimal() and int(name) < len(target)
    return elements(target)[int(name)] if fits else FAILED


def picked_from(value: Value) -> tuple[Value, Path]:
    """What a value is a part of, and the keys that lead to it."""
    match value:
        case Unknown(operation="index" | "attribute", operands=(target, key)):
            whole, path = picked_from(target)
            return whole, (*path, key if isinstance(key, str) else None)
    return value, ()


def input_read(value: Value) -> tuple[Input, Path] | None:
    whole, path = picked_from(value)
    return (whole, path) if isinstance(whole, Input) else None


def each_of(collection: Value) -> dict[str, Value]:
    """What `each`, or the iterator of a dynamic block, is in any one instance."""
    key, value = (_applied(f"each.{part}", [collection]) for part in ("key", "value"))
    return {
        "key": Unknown("key", collection, form=key),
        "value": Unknown("index", collection, ANY_KEY, form=value),
    }


def form_of(value: Value) -> Form:
    """One spelling for all the ways to write a value. Numbers and bools are text in it."""
    if isinstance(value, Unknown):
        return value.form
    if isinstance(value, dict):
        return _applied("map", (part for entry in entries(value) for part in entry))
    if isinstance(value, list | Set):
        return _applied("list", elements(value))
    return (Code("null"),) if value is None else joined(text_or_none(value) or str(value))


def are_made_alike(old: Value, new: Value) -> bool:
    """Step for step. If so their whole forms are equal, which take far longer to work out."""
    pending, seen = [(old, new)], set()
    while pending:
        a, b = pending.pop()
        if (id(a), id(b)) in seen:
            continue
        seen.add((id(a), id(b)))
        if isinstance(a, Unknown) and isinstance(b, Unknown) and a.operands:
            if (a.operation, len(a.operands)) != (b.operation, len(b.operands)):
                return False
            pending += zip(a.operands, b.operands, strict=True)
        elif isinstance(a, dict) and isinstance(b, dict) and a.keys() == b.keys():
            pending += ((a[key], b[key]) for key in a)
        elif isinstance(a, list) and isinstance(b, list) and len(a) == len(b):
            pending += zip(a, b, strict=True)
        elif isinstance(a, list | dict) or type(a) is not type(b) or a != b:
            return False
    return True


def is_same(old: Value, new: Value) -> bool:
    return are_made_alike(old, new) or whole_form(old) == whole_form(new)


def whole_form(value: Value) -> tuple[Form, ...]:
    """To compare two versions by: a form only names a long local, whose code may have changed."""
    named = (part for part in unknowns_in(value) if part.operation == "local")
    inner = (form_of(part.operands[0]) for part in named)
    return form_of(value), *dict.fromkeys(form for form in inner if len(form) > _INLINED)


def unknowns_in(value: Value) -> Iterator[Unknown]:
    """All the unknown parts of a value and all that goes into them, each once."""
    pending, seen = [value], set()
    while pending:
        if id(part := pending.pop()) not in seen:
            seen.add(id(part))
            if isinstance(part, Unknown):
                yield part
            pending += reversed(part.operands if isinstance(part, Unknown) else elements(part))


def _applied(name: str, operands: Iterable[Value]) -> Form:
    parts = (part for operand in operands for part in (*form_of(operand), Code(",")))
    return joined(Code(f"{name}("), *parts, Code(")"))
