"""The instances that a block's `count` or `for_each` gives it."""

from collections.abc import Callable
from enum import IntEnum, auto
from typing import Literal, NamedTuple

import hcl_rewrite as hcl
from codemods.terraform.module import Module
from codemods.terraform.moves import terms
from codemods.terraform.moves.addresses import Key
from codemods.terraform.moves.evaluation import Bindings
from codemods.terraform.moves.terms import Term

_MAX_COUNT = 10_000


class Assuming(IntEnum):
    """How much is taken for granted to read keys. Each goes further than the one before."""

    NOTHING = auto()
    SWITCHES_ON = auto()  # that whatever a condition may leave out is there
    DEFAULTS = auto()  # that no deployment sets a variable in another way than the code does


class Repetition(NamedTuple):
    by: Literal["count", "for_each"] | None
    # What `count` or `each` is in each instance. None if the keys can't be read.
    instances: dict[Key, Bindings] | None
    assuming: Assuming = Assuming.NOTHING
    never: bool = False  # `count = 0`

    @property
    def from_defaults(self) -> bool:
        return self.assuming is Assuming.DEFAULTS

    @property
    def single(self) -> bool:
        at_most_one = self.instances is not None and len(self.instances) == 1
        return self.by != "for_each" and at_most_one and not self.from_defaults


def read_repetition(
    block: hcl.Block, module: Module, evaluate: Callable[[hcl.Expression, Assuming], Term]
) -> Repetition:
    by: Literal["count", "for_each"] = "count" if "count" in block.attributes else "for_each"
    if (expression := block.value(by)) is None:
        return Repetition(None, {None: {}})
    instances_of = _counted if by == "count" else _keyed
    for assuming in Assuming:
        found = [
            instances_of(evaluate(branch, assuming)) for branch in _branches(expression, module)
        ]
        # `enabled ? ... : 0` switches a block off without changing the keys that it has when on.
        when_on = [instances for instances in found if instances != {}]
        if when_on and when_on[0] and all(other == when_on[0] for other in when_on):
            return Repetition(by, when_on[0], assuming)
        if by == "count" and not when_on and assuming is Assuming.NOTHING:
            return Repetition(by, _counted(terms.literal(1)), never=True)
    return Repetition(by, None)


def _branches(expression: hcl.Expression, module: Module, depth: int = 0) -> list[hcl.Expression]:
    resolved = module.resolve(expression)
    if not isinstance(resolved, hcl.Conditional) or depth > 4:
        return [resolved]
    sides = (resolved.if_true, resolved.if_false)
    return [branch for side in sides for branch in _branches(side, module, depth + 1)]


def _counted(term: Term) -> dict[Key, Bindings] | None:
    count = terms.number_of(term)
    if count is None or count > _MAX_COUNT:
        return None
    return {index: {"count": {"index": terms.literal(index)}} for index in range(count)}


def _keyed(term: Term) -> dict[Key, Bindings] | None:
    if not isinstance(term, dict):
        return {} if term == [] else None
    return {key: {"each": {"key": terms.literal(key), "value": term[key]}} for key in term}
