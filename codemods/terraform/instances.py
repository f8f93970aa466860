"""The instances that `count`, `for_each` or OpenTofu's `enabled` gives a block."""

from typing import Literal, NamedTuple

import hcl_rewrite as hcl
from codemods.terraform import values
from codemods.terraform.addresses import Key
from codemods.terraform.evaluator import Bindings
from codemods.terraform.module import Module
from codemods.terraform.origins import bare

By = Literal["count", "for_each", "enabled"]

_MAX_COUNT = 10_000
_SAME_ELEMENTS = ("toset", "tomap", "tolist", "keys", "length")


class Repetition(NamedTuple):
    by: By
    code: hcl.Expression


def repetition(module: Module, block: hcl.Block) -> Repetition | None:
    """None for a block that always has its one instance."""
    for version in reversed(module.versions_of(block)):
        ways: list[tuple[By, hcl.Block]] = [("count", version), ("for_each", version)]
        ways += [("enabled", lifecycle) for lifecycle in version.blocks("lifecycle")]
        for by, holder in ways:
            if code := holder.value(by):
                return Repetition(by, code)
    return None


def instances(by: By | None, value: values.Value) -> dict[Key, Bindings] | None:
    """What `count` or `each` is in each instance, by its key. None if that can't be told."""
    if by == "count":
        count = values.text_or_none(value) or ""
        if not count.isdecimal() or len(count) > 9 or int(count) > _MAX_COUNT:
            return None
        return {index: {"count": {"index": index}} for index in range(int(count))}
    if by == "for_each":
        keyed = by_key(value)
        if not isinstance(keyed, dict):
            return {} if keyed == [] else None
        return {key: {"each": {"key": key, "value": item}} for key, item in keyed.items()}
    enabled = values.truth(value) if by else True
    return None if enabled is None else {None: {}} if enabled else {}


def by_key(value: values.Value) -> values.Value:
    """To `for_each`, a set of strings is a map from each to itself."""
    if isinstance(value, values.Set) and all(isinstance(member, str) for member in value.members):
        return {str(member): member for member in value.members}
    return value


def any_instance(by: By | None, value: values.Value) -> Bindings:
    """What `count` or `each` is, whichever instance it may be."""
    if by == "for_each":
        return {"each": values.each_of(value)}
    return {"count": {"index": values.fixed("count.index")}} if by == "count" else {}


class Extent(NamedTuple):
    """Where a block exists, in a form that can be compared though the keys can't be read."""

    conditions: frozenset[values.Unknown] = frozenset()  # all must hold
    over: values.Value = None  # the collection or the number that it then repeats over, if any

    @property
    def is_nothing(self) -> bool:
        return values.text_or_none(self.over) == "0" or values.is_empty(self.over)


def extent(by: By | None, value: values.Value) -> Extent:
    if by == "enabled":
        return Extent(frozenset(), 0) if values.truth(value) is False else Extent(_terms(value))
    conditions: frozenset[values.Unknown] = frozenset()
    while isinstance(value := bare(value), values.Unknown):
        match value.operation, value.operands:
            case "if", (condition, inner, other) if Extent(over=other).is_nothing:
                conditions, value = conditions | _terms(condition), inner
            case "if", (condition, other, inner) if Extent(over=other).is_nothing:
                conditions, value = conditions | {values.Unknown("!", condition)}, inner
            case name, (inner,) if name in _SAME_ELEMENTS:
                value = inner
            case "for", (inner, True, _, _):
                value = inner
            case _:
                break
    is_single = by is None or values.text_or_none(value) == "1"
    return Extent(conditions, None if is_single else by_key(value))


def _terms(condition: values.Value) -> frozenset[values.Unknown]:
    if not isinstance(condition := bare(condition), values.Unknown):
        return frozenset()
    if condition.operation == "&&":
        return frozenset().union(*map(_terms, condition.operands))
    return frozenset({condition})
