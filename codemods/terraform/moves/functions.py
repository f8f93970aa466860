"""The functions and operators that people use to build keys and names."""

from collections.abc import Callable, Iterator
from ipaddress import ip_network
from itertools import product

from codemods.renames import joined
from codemods.terraform.moves.terms import (
    FAILED,
    FALSE,
    TRUE,
    Term,
    entries,
    flat,
    literal,
    number_of,
    text_of,
    unknown,
)

_MAX_ITEMS = 10_000


class _Unreadable(Exception):
    """An operand isn't known well enough."""


def call(name: str, operands: list[Term]) -> Term:
    try:
        return _on_collections(name, operands)
    except _Unreadable:
        return unknown(name, *operands)


def _on_collections(name: str, operands: list[Term]) -> Term:
    match name, operands:
        case "toset", [members]:
            return {_text(member): member for member in _values(members)}
        case (("tomap" | "tostring" | "tonumber" | "sensitive" | "nonsensitive"), [same]):
            return same
        case (("tolist" | "values"), [collection]):
            return _values(collection)
        case "keys", [dict() as mapping]:
            return [literal(key) for key in sorted(mapping)]
        case "length", [collection]:
            return literal(len(_values(collection)))
        case "merge", _ if all(item is None or isinstance(item, dict) for item in operands):
            return {k: v for item in operands if isinstance(item, dict) for k, v in item.items()}
        case "concat", _:
            return [item for collection in operands for item in _values(collection)]
        case "flatten", [collection]:
            return list(_flattened(collection))
        case "sort", [collection]:
            return sorted(_values(collection), key=_text)
        case "distinct", [collection]:
            return list({_text(item): item for item in _values(collection)}.values())
        case "compact", [collection]:
            return [item for item in _values(collection) if _scalar(item)]
        case "setunion", _:
            return call("toset", [call("concat", operands)])
        case "contains", [collection, item]:
            return literal(_text(item) in map(_text, _values(collection)))
        case "zipmap", [keys, values]:
            return dict(zip(map(_text, _values(keys)), _values(values), strict=False))
        case "setproduct", [first, second] if len(_values(first) + _values(second)) < 200:
            return [list(pair) for pair in product(_values(first), _values(second))]
        case "element", [collection, position] if _values(collection):
            return _values(collection)[_number(position) % len(_values(collection))]
        case "lookup", [dict() as mapping, key, *fallback]:
            return mapping.get(_text(key), fallback[0] if fallback else FAILED)
        case "range", [_] | [_, _] if _number(operands[-1]) < _MAX_ITEMS:
            return [literal(number) for number in range(*map(_number, operands))]
        case "try", [first, *rest] if rest and first == FAILED:
            return call("try", rest)
        case "try", [first, *rest] if not rest or not isinstance(first, tuple) or text_of(first):
            return first
    return _on_text(name, operands)


_OF_ONE_TEXT: dict[str, Callable[[str], str]] = {
    "lower": str.lower,
    "upper": str.upper,
    "trimspace": str.strip,
}


def _on_text(name: str, operands: list[Term]) -> Term:
    match name, operands:
        case _, [text] if name in _OF_ONE_TEXT:
            return literal(_OF_ONE_TEXT[name](_text(text)))
        case "replace", [text, old, new] if not _text(old).startswith("/"):
            return literal(_text(text).replace(_text(old), _text(new)))
        case "join", [separator, collection]:
            parts = [p for item in _values(collection) for p in (flat(separator), flat(item))]
            return joined(*(piece for part in parts[1:] for piece in part))
        case "format", [pattern, *values]:
            return _formatted(_text(pattern), values)
        case "cidrsubnet", [prefix, bits, number]:
            return literal(_subnet(_text(prefix), _number(bits), _number(number)))
        case "==", [left, right]:
            return literal(_scalar(left) == _scalar(right))
        case "!=", [left, right]:
            return literal(_scalar(left) != _scalar(right))
        case "!", [value] if value in (TRUE, FALSE):
            return literal(value == FALSE)
        case "&&", _ if FALSE in operands or operands == [TRUE, TRUE]:
            return literal(FALSE not in operands)
        case "||", _ if TRUE in operands or operands == [FALSE, FALSE]:
            return literal(TRUE in operands)
        case "+", [left, right]:
            return literal(_number(left) + _number(right))
    raise _Unreadable


def _formatted(pattern: str, values: list[Term]) -> Term:
    """Only the plain verbs, which are the same as interpolation."""
    first, *rest = pattern.split("%")
    if len(rest) != len(values) or not all(piece.startswith(("s", "d")) for piece in rest):
        raise _Unreadable
    filled = ((*flat(value), piece[1:]) for value, piece in zip(values, rest, strict=True))
    return joined(first, *(part for parts in filled for part in parts))


def _subnet(prefix: str, bits: int, number: int) -> str:
    try:
        network = ip_network(prefix, strict=False)
        length = network.prefixlen + bits
        return f"{network[number << (network.max_prefixlen - length)]}/{length}"
    except (ValueError, IndexError):
        raise _Unreadable from None


def _flattened(collection: Term) -> Iterator[Term]:
    for item in _values(collection):
        if isinstance(item, list):
            yield from _flattened(item)
        elif isinstance(item, dict) or text_of(item) is not None:
            yield item
        else:
            raise _Unreadable  # it may be a list of any length


def _values(collection: Term) -> list[Term]:
    if (pairs := entries(collection)) is None:
        raise _Unreadable
    return [value for _, value in pairs]


def _scalar(term: Term) -> str | None:
    return None if term is None else _text(term)


def _text(term: Term) -> str:
    if (text := text_of(term)) is None:
        raise _Unreadable
    return text


def _number(term: Term) -> int:
    if (number := number_of(term)) is None:
        raise _Unreadable
    return number
