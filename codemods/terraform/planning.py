"""Whether every plan that works today would know a value, as a new `count` or `for_each` needs."""

from collections.abc import Iterator

import hcl_rewrite as hcl
from codemods.terraform.deployments import is_open_to_anyone
from codemods.terraform.instances import repetition
from codemods.terraform.module import Module
from codemods.terraform.origins import Need, unknown_at_plan, variables_needed
from codemods.terraform.scope import open_scope
from codemods.terraform.values import Value, unknowns_in

_MAY_SKIP_AN_OPERAND = ("if", "||", "&&")


def late_value(module: Module, block: hcl.Block, value: Value) -> str | None:
    """The code that a plan may lack for the value, where the block exists."""
    return unknown_at_plan(value) and unknown_at_plan(value, _already_needed(module, block))


def late_variable(module: Module, block: hcl.Block, value: Value) -> str | None:
    """Likewise, a library's variable, which a caller out of sight may know only at apply."""
    needed = variables_needed(value, _already_needed(module, block))
    return next((f"var.{x.labels[0]}" for x in needed if is_open_to_anyone(module, x)), None)


def _already_needed(module: Module, block: hcl.Block) -> Iterator[Need]:
    """For the block's own instances, and for those of each block that counts whenever it does."""
    scope = open_scope(module)
    if own := repetition(module, block):
        yield Need(scope.repeated_by(block), own.by != "for_each")
    holding = scope.extent(block).conditions
    for other in (*module.resources(), *module.blocks("data"), *module.calls):
        if found := repetition(module, other):
            conditions, _ = scope.extent(other)
            further = conditions - holding
            if len(further) == 1:
                yield from _if_certain(Need(next(iter(further))))
            elif not conditions:
                yield from _if_certain(Need(scope.repeated_by(other), found.by != "for_each"))


def _if_certain(need: Need) -> Iterator[Need]:
    if not any(part.operation in _MAY_SKIP_AN_OPERAND for part in unknowns_in(need.value)):
        yield need
