"""How Terraform gives values one type: a list's elements, a conditional's results.

A type is written as some value of it. A null or an unknown has one that it doesn't show, and that
may change the values beside it: a string turns numbers to text, and a set sorts a tuple.
"""

from collections.abc import Iterable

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
    is_known,
    is_primitive,
    text,
)

UNTYPED = FAILED  # goes with any type, as the literal `null` and an error do

# The type of what these give. A call that fails has none, so it may not turn a number to text.
_RESULTS: dict[str, Value] = {
    "text": "",
    **dict.fromkeys(("length", "tonumber", "min", "max", "+", "-", "*", "/", "%"), 0),
    **dict.fromkeys(("==", "!=", "&&", "||", "!", "<", "<=", ">", ">=", "can", "contains"), False),
}
_GIVE_LISTS = ("tolist", "concat", "compact", "distinct", "flatten", "sort", "split", "values")


class _ListOrSet(List):
    """The type of a tuple or a set, beside a value whose type we can't see."""


def samples(*collections: Value) -> list[Value]:
    """The types of their elements."""
    typed = List | Map | Set
    return [s for x in collections for s in ([x.like] if isinstance(x, typed) else elements(x))]


def unified(value: Value, types: Iterable[Value]) -> Value:
    return coerced(value, common(types))


def uniform(whole: list[Value] | dict[str, Value], types: Iterable[Value]) -> List | Map:
    """As a list or a map, whose elements have what is common to `types`."""
    like = common(types)
    result = (
        Map({key: coerced(item, like) for key, item in whole.items()})
        if isinstance(whole, dict)
        else List(coerced(item, like) for item in whole)
    )
    result.like = like
    return result


def set_of(items: Iterable[Value], types: Iterable[Value]) -> Set:
    members = uniform(list(items), types)
    if not all(item is not None and is_known(item) for item in members):
        raise Unreadable
    distinct = {str(form_of(item)): item for item in members}
    return Set(tuple(distinct[key] for key in sorted(distinct)), members.like)


def common(types: Iterable[Value]) -> Value:
    """The type that all of them convert to. None if we see none of them."""
    given = [each for each in types if each is not UNTYPED]
    pool = [_result(each, given) for each in given]
    seen: list[Value] = [each for each in pool if each is not None]
    unseen: list[Value] = [None] * (len(seen) < len(pool))
    if not seen:
        return None if unseen else UNTYPED
    if all(map(is_primitive, seen)):
        return _common_primitive(seen, is_unsure=bool(unseen))
    if not any(all(isinstance(x, kind) for x in seen) for kind in (dict, (list, Set))):
        raise Unreadable
    if unseen and not any(isinstance(x, dict | List) for x in seen):
        seen.append(_empty(_ListOrSet, UNTYPED))
    # Objects and tuples of one shape are unified part by part; others become maps and lists.
    shapes = {tuple(k for k, _ in entries(x)) if type(x) in (list, dict) else None for x in seen}
    if len(shapes) > 1 or None in shapes:
        return _common_collection(seen, common([*samples(*seen), *unseen]))
    columns = zip(*([item for _, item in entries(x)] for x in seen), strict=True)
    parts = [common([*column, *unseen]) for column in columns]
    return dict(zip(sorted(seen[0]), parts, strict=True)) if isinstance(seen[0], dict) else parts


def coerced(value: Value, like: Value) -> Value:
    """Converted to a type that `common` found for it."""
    match value, like:
        case Loose(), str() if not isinstance(like, Loose):
            return text(value)
        case int() | float(), str():
            return type(like)(text(value))
        case list() | Set(), _ListOrSet() if elements(value):
            return Unknown("converted", value)
        case list() | Set(), Set():
            return set_of(elements(value), [like.like])
        case list() | Set(), List():
            return uniform([item for _, item in entries(value)], [like.like])
        case dict(), Map():
            return uniform(value, [like.like])
        case list(), list():
            return list(map(coerced, value, like))
        case dict(), dict():
            return {key: coerced(item, like.get(key)) for key, item in value.items()}
    return value


def loosened(like: Value) -> Value:
    """The same type, where it isn't sure to turn a number or a bool to text."""
    match like:
        case str() | Unknown(operation="text"):
            return Loose()
        case Set():
            return Set((), loosened(like.like))
        case List() | Map():
            return _empty(type(like), loosened(like.like))
        case list():
            return list(map(loosened, like))
        case dict():
            return {key: loosened(item) for key, item in like.items()}
    return like


def hides_type(value: Value) -> bool:
    """Whether Terraform knows more of its type than we do."""
    if isinstance(value, Unknown | Loose | _ListOrSet | None):
        return value is not UNTYPED
    return any(map(hides_type, samples(value)))


def _result(value: Value, beside: list[Value]) -> Value:
    if not isinstance(value, Unknown):
        return value
    if value.operation == "local":
        return _result(value.operands[0], beside)
    if value.operation in ("toset", "setunion") and not any(type(x) is list and x for x in beside):
        return Set((), None)
    if value.operation in _GIVE_LISTS and not any(isinstance(x, Set) for x in beside):
        return _empty(List, None)
    return _RESULTS.get(value.operation)


def _common_primitive(seen: list[Value], is_unsure: bool) -> Value:
    kinds = {int if type(each) is float else type(each) for each in seen}
    if str in kinds:
        return ""
    if is_unsure or Loose in kinds:
        return Loose()
    if len(kinds) > 1:
        raise Unreadable
    return False if bool in kinds else 0


def _common_collection(seen: list[Value], like: Value) -> Value:
    """A list prevails over a set, and a set over a tuple. So may the type of its elements."""
    kinds = set(map(type, seen))
    if Set in kinds:
        own = common(samples(*(x for x in seen if type(x) is (List if List in kinds else Set))))
        if own is not UNTYPED and own is not None and form_of(own) != form_of(like):
            raise Unreadable
    if Set in kinds and kinds.isdisjoint((List, _ListOrSet)):
        return Set((), like)
    if isinstance(seen[0], dict):
        return _empty(Map, like)
    return _empty(_ListOrSet if _ListOrSet in kinds and List not in kinds else List, like)


def _empty(kind: type[List] | type[Map], like: Value) -> Value:
    collection = kind()
    collection.like = like
    return collection
