"""Raises the constraints on the AWS provider until they require a version that works."""

import hcl_rewrite as hcl
from codemods.engine.findings import Edit, Fix
from codemods.gathering import reachable
from codemods.rules.opensearch.policies import FLOOR
from codemods.terraform.findings import PROVIDERS, obstacle
from codemods.terraform.module import Module
from codemods.terraform.requirements import raised, require
from codemods.terraform.version_constraints import Constraint, admitted, constraints

_UPGRADE = "run `terraform init -upgrade`"
_RISK = (
    f"An upgrade of the provider touches every resource. Afterwards, {_UPGRADE} and read the plan."
)


def raise_floor(module: Module, fallback: hcl.Document) -> Fix:
    own = _constraints(module)
    if any(admitted("aws", constraint).within(FLOOR) for constraint in own):
        return Fix.declined(f"The constraint already requires {FLOOR}: {_UPGRADE}.")
    # If no constraint stands in the way, it is the lock that holds the old version.
    changing = _in_the_way(module) or own[:1] or _of_callers(module)
    if not changing:
        in_the_way = obstacle(module, PROVIDERS)
        version = f"~> {FLOOR.removesuffix('.0')}"
        edits = require(module, "aws", version, fallback)
        return Fix.declined(in_the_way) if in_the_way else Fix.of(edits, _RISK)
    return _rewrite(changing)


def _rewrite(changing: list[Constraint]) -> Fix:
    edits: list[Edit] = []
    next_major = []
    for constraint in changing:
        text = raised(constraint, "aws", FLOOR)
        if text is None or constraint.expression is None:
            return Fix.declined(
                f'Change "{constraint.text}" in {constraint.path} by hand so that it requires '
                f"{FLOOR} or later, then {_UPGRADE}."
            )
        edits += hcl.replace(constraint.expression, hcl.quote(text))
        next_major.append(admitted("aws", constraint._replace(text=text)).admits("6"))
    open_ended = "The constraint admits provider 6 too: add `< 6.0` to stay on 5."
    return Fix.of(edits, _RISK, open_ended if all(next_major) else None)


def _in_the_way(module: Module) -> list[Constraint]:
    """One provider serves a whole configuration, so every constraint in it must admit the floor.

    Raising one can in turn affect other configurations that call the same module.
    """
    found: dict[Constraint, None] = {}
    pending = [module]
    for changed in pending:
        above = changed.with_callers()
        for member in reachable(above, lambda m: map(m.child, m.calls)):
            blocking = [c for c in _constraints(member) if not admitted("aws", c).admits(FLOOR)]
            found |= dict.fromkeys(blocking)
            if blocking and member not in pending:
                pending.append(member)
    return list(found)


def _of_callers(module: Module) -> list[Constraint]:
    """A module with no constraint leaves the choice of version to those that call it."""
    firsts = (c for parent, _ in module.callers for c in _constraints(parent)[:1])
    return [c for c in dict.fromkeys(firsts) if not admitted("aws", c).within(FLOOR)]


def _constraints(module: Module) -> list[Constraint]:
    return [constraint for constraint in constraints(module, "aws") if constraint.text.strip()]
