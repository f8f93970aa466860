"""Terraform's operators, and the functions that people use to build keys, counts and names."""

import math
import operator
import posixpath
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import product
from typing import Any, NoReturn
from unicodedata import normalize

from codemods.terraform.unification import (
    UNTYPED,
    common,
    hides_type,
    samples,
    set_of,
    unified,
    uniform,
)
from codemods.terraform.values import (
    FAILED,
    List,
    Loose,
    Map,
    Set,
    Unknown,
    Unreadable,
    Value,
    elements,
    entries,
    form_of,
    integer,
    is_known,
    is_primitive,
    number,
    text,
    text_or_none,
    truth,
)

MAX_ITEMS = 100_000  # in a result, as locals that double each other soon fill the memory
# Any other is unknown with its operand, even with one that makes no difference.
_PASS_OVER = ("&&", "||", "coalesce", "lookup")


def call(name: str, operands: list[Value]) -> Value:
    """Whatever isn't worked out here is left as an `Unknown`."""
    if any(operand is FAILED for operand in operands):
        # Newer engines overlook an error in the side that doesn't decide.
        return Unknown(name, *operands) if name in ("&&", "||") else FAILED
    with suppress(Unreadable):
        result = _on_collections(name, operands)
        if name not in _PASS_OVER and any(isinstance(x, Unknown) for x in operands):
            result = _unreadable() if is_known(result) or result is FAILED else result
        if not isinstance(result, str | list) or len(result) <= MAX_ITEMS:
            return _typed(name, operands, result)
    return Unknown(name, *operands)


def first_set(operands: list[Value], types: list[Value]) -> Value:
    """What `coalesce` gives."""
    first = next((item for item in operands if item not in (None, "")), FAILED)
    if first is FAILED or any(operand is FAILED for operand in operands):
        return FAILED
    mixes_a_set = len({isinstance(x, Set) for x in types if x is not UNTYPED}) > 1
    is_sure = is_primitive(first) or not (mixes_a_set or any(map(hides_type, types)))
    with suppress(Unreadable):
        if is_sure and not isinstance(first, Unknown):
            return unified(first, types)
    return Unknown("coalesce", *operands)


def joined_text(*parts: Value) -> Value:
    texts = [text_or_none(part) for part in parts]
    if any(part is FAILED or part is None for part in parts):
        return FAILED
    if None in texts:
        return Unknown("text", *parts)
    whole = normalize("NFC", "".join(filter(None, texts)))
    return whole if len(whole) <= MAX_ITEMS else Unknown("long text", len(whole))


def _typed(name: str, operands: list[Value], result: Value) -> Value:
    """Some functions give a list or a map, always or when they are given nothing else."""
    if not isinstance(result, list | dict):
        return result
    given = operands[1:] if name == "zipmap" else [x for x in operands if not is_primitive(x)]
    keeps = all(isinstance(operand, List | Map | Set) for operand in given)
    if name in ("sort", "compact", "split") or (keeps and name == "keys"):
        return uniform(result, [""])
    like: list[Value] = [0] if name == "range" else samples(*given)
    if name == "merge":  # maps of different types make an object
        keeps = keeps and all(type(each) is str for each in like)
    if keeps and name in ("concat", "merge", "range", "reverse", "slice", "values", "zipmap"):
        with suppress(Unreadable):  # lists with no type in common make a tuple
            return uniform(result, like)
    return result


def _on_collections(name: str, operands: list[Value]) -> Value:
    match name, operands:
        case (("sensitive" | "nonsensitive" | "tomap" | "tostring" | "tonumber"), [Unknown()]):
            raise Unreadable
        case (("sensitive" | "nonsensitive"), [same]):
            return same
        case (("toset" | "tolist" | "tomap" | "tostring" | "tonumber" | "tobool"), [None]):
            return None
        case (("toset" | "setunion"), [_, *_]):
            return set_of((x for each in operands for x in _members(each)), samples(*operands))
        case (("setintersection" | "setsubtract"), [first, second]):
            own, other = (set_of(_members(x), samples(*operands)) for x in (first, second))
            others, wanted = set(map(form_of, other.members)), name == "setintersection"
            return set_of((x for x in own.members if (form_of(x) in others) == wanted), [own.like])
        case "tolist", [items]:
            return uniform(_items(items), samples(items))
        case "tomap", [dict() as mapping]:
            return uniform(mapping, samples(mapping))
        case (("keys" | "values"), [dict() as mapping]):
            return [key if name == "keys" else value for key, value in entries(mapping)]
        case "length", [list() | dict() | Set() as collection]:
            return len(elements(collection))
        case "length", [int() | float() | None]:
            return FAILED
        case "merge", _ if all(item is None or isinstance(item, dict) for item in operands):
            return {k: v for item in operands if isinstance(item, dict) for k, v in item.items()}
        case "concat", [_, *_] if all(isinstance(items, list) for items in operands):
            return [item for items in operands for item in _items(items)]
        case "flatten", [items]:
            return list(_flattened(items))
        case "reverse", [items]:
            return _items(items)[::-1]
        case "slice", [list() as items, start, end]:
            fits = 0 <= integer(start) <= integer(end) <= len(items)
            return items[integer(start) : integer(end)] if fits else FAILED
        case "sort", [items]:
            return [*sorted(map(text, _members(items)))]
        case "distinct", [items] if is_known(items):
            distinct = {form_of(item): item for item in uniform(_items(items), samples(items))}
            return uniform(list(distinct.values()), samples(items))
        case "compact", [items]:
            return [text(item) for item in _items(items) if item not in (None, "")]
        case "contains", [items, wanted] if wanted is not None:
            return any(_equal(item, wanted) for item in _members(items))
        case "index", [list() as items, wanted]:
            return next((at for at, item in enumerate(items) if _equal(item, wanted)), FAILED)
        case "zipmap", [keys, list() as values] if len(_items(keys)) == len(_items(values)):
            return dict(zip(map(text, _items(keys)), _items(values), strict=True))
        case "setproduct", [_, _, *_] if math.prod(len(_members(x)) for x in operands) < MAX_ITEMS:
            columns = [uniform(_items(x), samples(x)) for x in operands]
            rows: list[Value] = [list(row) for row in product(*columns)]
            kind = set_of if any(isinstance(x, Set) for x in operands) else uniform
            return kind(rows, [[column.like for column in columns]])
        case "element", [list() as items, position] if integer(position) >= 0:
            return items[integer(position) % len(items)] if items else FAILED
        case "one", [items]:
            return FAILED if len(_members(items)) > 1 else next(iter(_members(items)), None)
        case "lookup", [dict() as mapping, key, *default]:
            if isinstance(mapping, Map) and default and default != [None]:
                default = [_as_element(default[0], mapping.like)]
            return mapping.get(text(key), default[0] if default else FAILED)
        case "coalescelist", _ if all(isinstance(items, list) for items in operands):
            return next(filter(None, operands), FAILED)
        case "coalesce", _:
            return first_set(operands, operands)
        case (("alltrue" | "anytrue"), [items]):
            return (all if name == "alltrue" else any)([_flag(x) for x in _members(items)])
        case "range", [_] | [_, _]:
            start, end = [0, *map(integer, operands)][-2:]
            return list(range(start, end)) if 0 <= end - start <= 1024 else _unreadable()
    return _on_primitives(name, operands)


# Each takes as many strings as its function has parameters.
_ON_TEXT: dict[tuple[str, int], Callable[..., Any]] = {
    ("tostring", 1): str,
    ("lower", 1): lambda value: _ascii(value).lower(),
    ("upper", 1): lambda value: _ascii(value).upper(),
    ("length", 1): lambda value: len(_ascii(value)),
    ("trimspace", 1): str.strip,
    ("chomp", 1): lambda value: value.rstrip("\r\n"),
    ("trim", 2): str.strip,
    ("trimprefix", 2): str.removeprefix,
    ("trimsuffix", 2): str.removesuffix,
    ("startswith", 2): str.startswith,
    ("endswith", 2): str.endswith,
    ("strcontains", 2): operator.contains,
    ("split", 2): lambda separator, value: value.split(separator) if separator else list(value),
    ("basename", 1): lambda path: posixpath.basename(path.rstrip("/")) or path[:1] or ".",
    ("dirname", 1): lambda path: posixpath.normpath(posixpath.dirname(path)),
}
_ON_NUMBERS: dict[tuple[str, int], Callable[..., Any]] = {
    ("tonumber", 1): operator.pos,
    ("-", 1): operator.neg,
    ("abs", 1): abs,
    ("ceil", 1): math.ceil,
    ("floor", 1): math.floor,
    ("+", 2): operator.add,
    ("-", 2): operator.sub,
    ("*", 2): operator.mul,
    ("/", 2): lambda a, b: a / b if b else _unreadable(),
    ("%", 2): lambda a, b: a - b * int(a / b) if b else _unreadable(),
    ("<", 2): operator.lt,
    ("<=", 2): operator.le,
    (">", 2): operator.gt,
    (">=", 2): operator.ge,
}


def _on_primitives(name: str, operands: list[Value]) -> Value:
    if on_text := _ON_TEXT.get((name, len(operands))):
        result: Value = on_text(*map(text, operands))
        return result
    if on_numbers := _ON_NUMBERS.get((name, len(operands))):
        numbers = [Fraction(number(operand)) for operand in operands]
        flips = (name, len(numbers)) == ("-", 1) or (name in ("*", "/") and min(numbers) < 0)
        if flips and 0 in numbers:
            raise Unreadable  # Terraform has a negative zero, which it spells "-0"
        return _exact(on_numbers(*numbers))
    match name, operands:
        case (("min" | "max"), [_, *_]):
            return (min if name == "min" else max)(map(number, operands))
        case (("==" | "!="), [left, right]):
            return _equal(left, right) == (name == "==")
        case (("!" | "tobool"), [value]):
            return _flag(value) == (name == "tobool")
        case (("&&" | "||"), _):
            flags = [_flag(operand) for operand in operands if not isinstance(operand, Unknown)]
            if (name == "||") in flags or len(flags) == len(operands):
                return (any if name == "||" else all)(flags)
        case "replace", [value, old, new] if not text(old).startswith("/") or text(old) == "/":
            return text(value).replace(text(old), text(new))
        case "substr", [value, start, length] if integer(start) >= 0:
            rest = _ascii(text(value))[integer(start) :]
            return rest if integer(length) < 0 else rest[: integer(length)]
        case "join", [str() | Unknown() as separator, items]:
            return joined_text(*[part for item in _items(items) for part in (separator, item)][1:])
        case "format", [pattern, *values] if None not in values:
            return _formatted(text(pattern), values)
        case "cidrsubnet", [prefix, bits, position]:
            return _subnet(text(prefix), integer(bits), integer(position))
    raise Unreadable


def _as_element(value: Value, like: Value) -> Value:
    """Unlike a conditional's result, the default of a look-up gives way to the map's type."""
    if isinstance(value, str) and isinstance(like, int | float):
        return _flag(value) if isinstance(like, bool) else number(value)
    if common([value, like]) != common([like]) and not is_primitive(value):
        raise Unreadable
    return unified(value, [value, like])


def _equal(left: Value, right: Value) -> bool:
    if isinstance(left, Unknown) or isinstance(right, Unknown):
        raise Unreadable
    if Loose in (type(left), type(right)) and text_or_none(left) == text_or_none(right):
        raise Unreadable
    if left is None or right is None or is_primitive(left) or is_primitive(right):
        return left == right and isinstance(left, bool) == isinstance(right, bool)
    # A list never equals a tuple, nor a map an object, and we don't tell those apart.
    differ = is_known([left, right]) and form_of(left) != form_of(right)
    return False if differ else _unreadable()


def _exact(result: Fraction | bool) -> Value:
    """Terraform reckons in binary with more digits than a float, so only some results agree."""
    if isinstance(result, bool):
        return result
    if abs(result) > 2**53 or 1024 % result.denominator:
        raise Unreadable
    return number(float(result))


def _formatted(pattern: str, values: list[Value]) -> Value:
    """Only the plain verbs, which are the same as interpolation, and padded whole numbers."""
    first, *rest = pattern.split("%")
    parts: list[Value] = [first]
    if len(rest) != len(values):
        raise Unreadable
    for piece, value in zip(rest, values, strict=True):
        after = piece.lstrip("0123456789")
        width = piece.removesuffix(after)
        if after.startswith("d") and (width or is_known(value)) and len(width) < 4:
            value = f"{integer(value):{width}d}"
        elif width or not after.startswith(("s", "d")):
            raise Unreadable
        parts += [value, after[1:]]
    return joined_text(*parts)


def _subnet(prefix: str, bits: int, position: int) -> str:
    from ipaddress import ip_network

    try:
        network = ip_network(prefix, strict=False)
        length = network.prefixlen + bits
        if min(bits, position) < 0:
            raise Unreadable
        return f"{network[position << (network.max_prefixlen - length)]}/{length}"
    except (ValueError, IndexError):
        raise Unreadable from None


def _flattened(items: Value) -> Iterator[Value]:
    for item in _items(items):
        if isinstance(item, Unknown) and item.operation != "text":
            raise Unreadable  # it may be a list of any length
        yield from _flattened(item) if isinstance(item, list | Set) else [item]


def _items(value: Value) -> list[Value]:
    return value.in_order() if isinstance(value, Set) else _members(value)


def _members(value: Value) -> list[Value]:
    return elements(value) if isinstance(value, list | Set) else _unreadable()


def _flag(value: Value) -> bool:
    found = truth(value)
    return _unreadable() if found is None else found


def _ascii(value: str) -> str:
    """Terraform counts and converts other characters by rules that Python doesn't share."""
    return value if value.isascii() and "\r" not in value else _unreadable()


def _unreadable() -> NoReturn:
    raise Unreadable
