"""What can be said of a value that isn't known: what it may be, and whether a plan knows it."""

from collections.abc import Iterable, Iterator
from enum import Enum
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.terraform import values

_IMPURE = frozenset({"bcrypt", "timestamp", "uuid"})
_KEEP_ELEMENTS = frozenset({"concat", "distinct", "merge", "tolist", "tomap", "toset"})
_MAX_STEPS = 5_000  # callers that feed each other would make a search go on for ever


class Answer(Enum):
    VALUE = "a value"
    UNKNOWN_UNTIL_APPLY = "unknown until apply"
    UNREADABLE = "can't be read"


class Need(NamedTuple):
    """What a plan must know: all of a value, or only its keys and whether it is null."""

    value: values.Value
    whole: bool = True


def answer(value: values.Value) -> Answer:
    """Unknown until apply is what a resource or an impure function has a part in."""
    if values.is_known(value):
        return Answer.VALUE
    for part in _opaque_parts(value):
        whole = values.picked_from(part)[0]
        block = whole.block if isinstance(whole, values.Handle) else None
        if part.operation in _IMPURE or (block and block.type == "resource"):
            return Answer.UNKNOWN_UNTIL_APPLY
    return Answer.UNREADABLE


def unknown_at_plan(value: values.Value, known: Iterable[Need] = ()) -> str | None:
    """The code that may keep a plan from knowing the value, even where it has what is `known`.

    Data sources and remote modules count, as any of them may be put off until apply.
    """
    granted = {part for need in known for part in _opaque_parts(*need)}
    for part in _opaque_parts(value):
        if part not in granted:
            code = next((each.code for each in values.unknowns_in(part) if each.code), None)
            return " ".join(code.text.split()) if code else "its input"
    return None


def variables_needed(value: values.Value, known: Iterable[Need] = ()) -> Iterator[hcl.Block]:
    """The open variables of which a plan needs more for this value than for what is `known`."""
    granted = {read for need in known for read in _input_reads(*need)}
    for variable, path, whole in _input_reads(value, True):
        around = ((variable, path[:length], True) for length in range(len(path) + 1))
        if granted.isdisjoint(around) and (variable, path, whole) not in granted:
            yield variable


def sensitive_input(value: values.Value) -> str | None:
    """A sensitive variable that the value derives from, which `for_each` refuses."""
    for part, _ in _needs(value):
        read = values.input_read(part)
        if read and (flag := read[0].variable.value("sensitive")) and flag.text != "false":
            return f"var.{read[0].variable.labels[0]}"
    return None


def outcomes(value: values.Value) -> Iterator[values.Value]:
    """All that the value may be. An open variable is one, besides what is known to feed it."""
    pending, seen = [value], {}
    while pending:
        value = pending.pop()
        if value is values.FAILED or id(value) in seen:
            continue
        seen[id(value)] = value
        found = _choice(value) if len(seen) < _MAX_STEPS else None
        if found is None or values.input_read(value):
            yield value
        pending += found.options if found else ()


def strings(value: values.Value) -> set[str | None]:
    """The strings that the value may be; None stands for one that the code doesn't show."""
    return {values.text_or_none(each) for each in outcomes(value) if each is not None}


def declared_type(value: values.Value) -> hcl.Expression | None:
    """The type constraint of the part of an open variable that this is."""
    if (read := values.input_read(value)) is None:
        return None
    constraint = read[0].variable.value("type")
    for key in read[1]:
        while isinstance(constraint, hcl.Call) and constraint.name == "optional":
            constraint = next(iter(constraint.arguments), None)
        match constraint:
            case hcl.Call(name="object", arguments=(hcl.ObjectExpr() as fields,)) if key:
                constraint = fields.get(key)
            case hcl.Call(name="list" | "map" | "set", arguments=(element,)):
                constraint = element
            case _:
                return None
    return constraint


def bare(value: values.Value) -> values.Value:
    """The value itself, where it came through locals."""
    while isinstance(value, values.Unknown) and value.operation == "local":
        value = value.operands[0]
    return value


class _Choice(NamedTuple):
    """A value is one of `options`; `deciders` are all else that must be known to tell which."""

    options: list[values.Value]
    deciders: list[values.Value]


def _choice(value: values.Value) -> _Choice | None:
    """One step back, or None where the value is made right here."""
    if isinstance(value, values.Input):
        return _Choice(value.given(), [])
    match (value.operation, value.operands) if isinstance(value, values.Unknown) else None:
        case "local", (inner, _):
            return _Choice([inner], [])
        case "if", (condition, *branches):
            return _Choice(branches, [condition])
        case "try", tried:
            return _Choice([*tried], [*tried])
        case "lookup", (table, key, *default):
            return _Choice([values.index(table, key), *default], [table, key])
        case "element", (items, position):
            return _Choice([values.index(items, values.ANY_KEY)], [items, position])
        case (("index" | "attribute") as how, (target, key)):
            return _picked(target, key, how)
    return None


def _picked(target: values.Value, key: values.Value, how: str) -> _Choice | None:
    if not isinstance(target, values.Unknown):
        return _Choice(values.elements(target), [key])
    if target.operation == "for":
        return _Choice([target.operands[-1]], [target, key])
    if target.operation == "map":
        return _Choice([*target.operands[1::2]], [*target.operands[::2], key])
    if target.operation in _KEEP_ELEMENTS:
        same = key if target.operation in ("merge", "tomap") else values.ANY_KEY
        return _Choice([values.index(part, same, how) for part in target.operands], [target, key])
    found = _choice(target)
    options = [values.index(x, key, how) for x in found.options] if found else []
    return found and _Choice(options, [*found.deciders, key])


def _input_reads(
    value: values.Value, all_of_it: bool
) -> Iterator[tuple[hcl.Block, values.Path, bool]]:
    for part, whole in _needs(value, all_of_it):
        if read := values.input_read(part):
            yield read[0].variable, read[1], whole or _is_set(part)


def _is_set(value: values.Value) -> bool:
    """Unknown elements of a set may turn out equal, so its size is unknown too."""
    declared = declared_type(value)
    return isinstance(declared, hcl.Call) and declared.name == "set"


def _opaque_parts(value: values.Value, all_of_it: bool = True) -> Iterator[values.Unknown]:
    for part, whole in _needs(value, all_of_it):
        origin, path = values.picked_from(part)
        if isinstance(origin, values.Handle):
            # How many instances a block has is settled at plan.
            if whole or path or origin.block is None:
                yield part
        elif part.operation in _IMPURE or part.operation == "limit":
            yield part


def _needs(value: values.Value, whole: bool = True) -> Iterator[tuple[values.Unknown, bool]]:
    """Each unknown part, and whether all of it must be known or only its keys and if it's null."""
    pending, seen = [(value, whole)], {}
    while pending:
        value, whole = pending.pop()
        if (id(value), whole) in seen:
            continue
        seen[id(value), whole] = value
        if len(seen) > _MAX_STEPS:
            yield values.Unknown("limit"), True
            return
        if isinstance(value, values.Unknown):
            yield value, whole
            pending += reversed(_parts(value, whole))
        elif whole:
            pending += [
                (item, True)
                for item in reversed(values.elements(value))
                if not values.is_known(item)
            ]


def _parts(value: values.Unknown, whole: bool) -> list[tuple[values.Value, bool]]:
    if found := _choice(value):
        whole = whole or _is_set(value)
        return [(x, True) for x in found.deciders] + [(x, whole) for x in found.options]
    match value.operation, value.operands:
        case (("length" | "keys" | "key"), (collection,)):
            return [(collection, False)]
        case (("==" | "!="), sides) if None in sides:
            return [(side, False) for side in sides]
        case "for", (collection, condition, key, item):
            return [(collection, False), (condition, True), (key, True), *[(item, True)] * whole]
        case "map", parts if not whole:
            return [(key, True) for key in parts[::2]]
        case (("index" | "attribute"), (_, key)) if isinstance(
            values.picked_from(value)[0], values.Handle
        ):
            return [(key, True)]
    return [(operand, True) for operand in value.operands]
