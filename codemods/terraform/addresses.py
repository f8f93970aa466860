"""Addresses of blocks and instances, as `moved` blocks spell them."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

import hcl_rewrite as hcl


class Every(Enum):
    """Stands for all the keys of a `for_each` at once."""

    KEY = "*"


Key = str | int | Every | None


class Segment(NamedTuple):
    name: str  # `module.app` or `aws_instance.web`
    key: Key = None


Address = tuple[Segment, ...]


def spell(address: Address) -> str:
    return ".".join(step.name + spell_key(step.key) for step in address)


def spell_key(key: Key) -> str:
    if key is None:
        return ""
    if isinstance(key, Every):
        return "[*]"
    return f"[{hcl.quote(key) if isinstance(key, str) else key}]"


def with_key(address: Address, key: Key) -> Address:
    return (*address[:-1], Segment(address[-1].name, key))


def whole(address: Address) -> Address:
    """The block that an instance belongs to."""
    return with_key(address, None)


def keyless(address: Address) -> Address:
    """The block, in all instances of the calls that lead to it."""
    return tuple(Segment(step.name) for step in address)


def is_inside(address: Address, call: Address) -> bool:
    """Of one instance of a call. A key that can't be read may be any."""
    steps = zip(address, call, strict=False)
    return len(address) > len(call) and all(
        ours.name == step.name and step.key in (ours.key, Every.KEY) for ours, step in steps
    )


def names_for(address: Address) -> list[str]:
    """All that a pattern may call it: it and each call around it, with their keys or without."""
    heads = (address[:length] for length in range(1, len(address) + 1))
    return [spell(form) for head in heads for form in (head, whole(head), keyless(head))]


def read_address(expression: hcl.Expression | None) -> Address | None:
    traversal = expression.unwrapped if expression else None
    if not isinstance(traversal, hcl.Traversal):
        return None
    steps: list[Segment] = []
    names = [traversal.root]
    for step in traversal.steps:
        if step.name is not None:
            names.append(step.name)
        elif steps and not names and (key := _literal_key(step.key)) is not None:
            steps[-1] = Segment(steps[-1].name, key)
        else:
            return None
        if len(names) == 2:
            steps.append(Segment(".".join(names)))
            names = []
    return None if names else tuple(steps)


def address_in(text: str) -> Address | None:
    """As a plan spells that of a resource. None for a data source's."""
    try:
        return read_address(hcl.parse(f"x = {text}").value("x"))
    except hcl.ParseError:
        return None


def is_call(address: Sequence[Segment]) -> bool:
    return address[-1].name.startswith("module.")


def _literal_key(expression: hcl.Expression | None) -> Key:
    if isinstance(expression, hcl.Literal) and isinstance(expression.value, int):
        return expression.value
    return expression.string if expression else None
