"""The arguments of a provider's class in which a change may lose something."""

from collections.abc import Iterable, Sequence

from codemods import catalogue
from codemods.pulumi.holders import holder_of, if_protected, spellings
from codemods.pulumi.spelling import snake
from codemods.renames.identity import identity_among

_NAMES = ("name", "metadata.name")


def is_telling(type_: str, path: Sequence[str], others: Iterable[str]) -> bool:
    """They name the live object, give it its type or its place, or replace what it holds."""
    edited, row = ".".join(map(snake, path)), holder_of(type_) or if_protected(type_)
    identity = identity_among({edited, *_NAMES[1:], *others}, type_, composite=False)
    telling = {*_NAMES, *identity.names, *identity.scopes, *catalogue.families().scopes} - {
        "provider"
    }
    telling |= {x for name in (*row.arguments, *row.only_if) for x in spellings(type_, name)}
    typing = catalogue.general().pulumi_types_by_argument.get(type_, "")
    return f"{{{edited}}}" in typing or any(
        not edited or f"{edited}.".startswith(f"{each}.") or each.startswith(f"{edited}.")
        for each in telling
    )
