"""Which provider a resource gets, as the SDK picks it from its options and its ancestors'."""

from collections.abc import Iterator
from typing import NamedTuple

from codemods import catalogue
from codemods.pulumi.expressions import UNREAD, Expression
from codemods.pulumi.instances import Instance
from codemods.pulumi.resources import listed_in
from codemods.renames.model import Form


class UnreadProvider(NamedTuple):
    """One that comes from code that can't be read. Two from the same code are the same."""

    source: Form


Provider = Instance | UnreadProvider | None
"""None is the default provider."""


class _Offer(NamedTuple):
    option: str
    value: Expression
    package: str | None  # that it is offered for, if the code shows that


def providers_of(instance: Instance) -> list[Provider]:
    """Each that may be its provider, the strongest first.

    A component has none of its own, so for one these are all that it would hand to a child.
    """
    wanted = None if instance.is_composite else _plugin(instance)
    found: dict[Provider, None] = {}
    settled: set[str] = set()
    below = instance
    for each in instance.with_ancestors():
        if each is UNREAD:
            parent = below.options.get("parent")
            return list(found | {UnreadProvider(parent.as_name if parent else ()): None})
        for option, value, package in _offers(each, is_own=each is instance):
            if package is None or (package not in settled and wanted in (None, package)):
                found[each.behind(value) or UnreadProvider(value.as_name)] = None
                if package and option not in each.options.unsure:
                    settled.add(package)
            if wanted in settled:
                return list(found)
        found |= {UnreadProvider(part.as_name): None for part in each.options.unread}
        below = each
    # What can't be read may be no provider, so it stands for the default one too.
    return list(found) if any(isinstance(x, UnreadProvider) for x in found) else [*found, None]


def scope_of(provider: Instance) -> dict[str, Expression]:
    """Its settings that say where its resources are, such as `region`."""
    given = provider.call.arguments if provider.call else {}
    return {name: value for name, value in given.items() if name in catalogue.families().scopes}


def _offers(instance: Instance, is_own: bool) -> Iterator[_Offer]:
    """The last one given wins. Only for a resource itself does `provider` beat `providers`."""

    def offer(option: str, value: Expression, fallback: str | None = None) -> _Offer:
        made = instance.behind(value)
        return _Offer(option, value, _plugin(made) if made else fallback)

    own_package = None if instance.is_composite else _plugin(instance)
    single = [offer("provider", x, own_package) for x in instance.options.given.get("provider", ())]
    listed = []
    for value in listed_in(instance.options, "providers"):
        by_package = (value.fields or {}).items()
        keyed = [_Offer("providers", each, key) for key, each in by_package]
        listed += [offer("providers", value)] if value.fields is None else keyed
    return reversed(listed + single if is_own and own_package else single + listed)


def _plugin(instance: Instance) -> str:
    """`pulumi_azure_native` is `azure-native`."""
    return instance.package.partition("_")[2].replace("_", "-") or instance.package
