"""What the engine deletes along with a resource that it deletes before replacing it.

It asks the provider of each resource with a dependent input whether an unknown value there forces
a replacement. Dependence through `depends_on` or `parent` alone is never one. A reader's
`ignore_changes` is no help: engines from before April 2025 overlook it here.
"""

from codemods import catalogue
from codemods.pulumi.dialect import Dialect
from codemods.pulumi.expressions import Expression
from codemods.pulumi.resources import Consumer, Resource

_CASCADING_OPTIONS = ("deleted_with", "replace_with")
_NEVER_REPLACED = ("pulumi.ComponentResource", "pulumi.StackReference")


def delete_first_caveat(resource: Resource, kind: str, dialect: Dialect) -> str | None:
    """Why `delete_before_replace` may delete more than this resource, which is called `kind`."""
    reach = resource.reach()
    if readers := sorted(filter(_may_be_replaced, reach.inputs), key=_position):
        user, argument, _ = readers[0]
        taken = f"`{dialect.name(argument)}`" if argument else "an input"
        return (
            f"{user.address} at {_place(user.call)} takes {taken} from the {kind}. If that input "
            f"forces a replacement, replacing the {kind} deletes that resource first. Take the "
            f"value from where the {kind} gets it, and wait with `{dialect.name('depends_on')}`."
        )
    for option, value in reach.options:
        if option in _CASCADING_OPTIONS:
            return (
                f"`{dialect.name(option)}` at {_place(value)} names the {kind}, so replacing the "
                f"{kind} deletes that resource first, before its successor exists."
            )
    if reach.escapes:
        first = min(reach.escapes, key=lambda each: each.position)
        return (
            f"The {kind} can't be followed past `{first.excerpt}` at {_place(first)}. A resource "
            f"that takes an input from it may be deleted first when the {kind} is replaced. "
            "Check that none does."
        )
    return None


def _may_be_replaced(consumer: Consumer) -> bool:
    user, argument, _ = consumer
    options = user.options
    if user.type in _NEVER_REPLACED or ("id" in options.given and options.is_certain):
        return False
    if (known := catalogue.pulumi_type(user.type)) is None:
        return True
    in_place = (known.names.get(x, x) for x in catalogue.resource(known.terraform).in_place)
    return argument not in in_place or bool(options.unread) or "replace_on_changes" in options.given


def _position(consumer: Consumer) -> tuple[tuple[str, int], str]:
    return consumer.resource.call.position, consumer.argument


def _place(code: Expression) -> str:
    return f"{code.path}:{code.line}"
