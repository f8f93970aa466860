"""What a resource takes from its options and its ancestors, which an alias doesn't keep."""

from collections.abc import Iterator, Mapping

from codemods.gathering import grouped
from codemods.pulumi.expressions import UNREAD
from codemods.pulumi.instances import REWRITERS, Instance
from codemods.pulumi.providers import Provider, UnreadProvider, providers_of, scope_of
from codemods.pulumi.resources import listed_in
from codemods.renames.model import Form


class Surroundings:
    def __init__(self, partner: Mapping[Instance, Instance]) -> None:
        """`partner` has each new instance's old one."""
        self._partner = partner
        leaves = filter(_is_deployed, partner)
        self._under = grouped((above, each) for each in leaves for above in each.with_ancestors())

    def caveats(self, moved: Instance) -> Iterator[str]:
        """Why it, or something in it, may be replaced or changed despite an alias."""
        for new in self._under.get(moved, ()):
            old = self._partner[new]
            if gets := self._gets_another(providers_of(old), providers_of(new)):
                yield (
                    f"{new.label} {gets} another provider, which can replace it despite the alias. "
                    "Check that the account and the region are the same, or give it its old "
                    "`provider`."
                )
            if _rewriters(old) != _rewriters(new):
                yield (
                    f"{new.label} gets other transformations, which can change its inputs. "
                    "Check the preview."
                )

    def _gets_another(self, was: list[Provider], now: list[Provider]) -> str | None:
        formerly = [self._partner.get(x, x) if isinstance(x, Instance) else x for x in now]
        if was == formerly and list(map(_scope, was)) == list(map(_scope, now)):
            return None
        is_sure = len(was + now) == 2 and not any(isinstance(x, UnreadProvider) for x in was + now)
        return "gets" if is_sure else "may get"


def _is_deployed(instance: Instance) -> bool:
    """By a provider. A component counts only where the code doesn't show its children."""
    return not instance.holds if instance.is_component else not instance.is_provider


def _scope(provider: Provider) -> dict[str, Form]:
    settings = scope_of(provider) if isinstance(provider, Instance) else {}
    return {name: value.as_name for name, value in settings.items()}


def _rewriters(instance: Instance) -> set[Form]:
    known = (each for each in instance.with_ancestors() if each is not UNREAD)
    return {
        x.as_name for each in known for name in REWRITERS for x in listed_in(each.options, name)
    }
