"""What a plan with no cloud needs to know: how to configure a provider, and what to make up."""

from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any

from codemods import catalogue
from codemods.catalogue.loading import Row, load
from codemods.catalogue.schema import Strings


class Cloud(Row, frozen=True):
    """A provider that can be configured with no account."""

    kept: Strings  # the only settings of the user's that it is given
    place: dict[str, str]  # those that say where it works, each with what stands in for it
    offline: dict[str, Any]  # set where the version has them


class Offline(Row, frozen=True):
    """offline.yaml, which explains each field."""

    account: str
    partitions: dict[str, str]
    clouds: dict[str, Cloud]
    accountless: Strings
    from_settings: Strings
    from_files: dict[str, Strings]
    forms: dict[str, str]
    id_is: dict[str, Strings]
    attributes: dict[str, dict[str, Any]]

    def cloud(self, provider: str) -> Cloud | None:
        """By its address, with or without the host."""
        return self.clouds.get(_short(provider))

    def knows(self, provider: str) -> bool:
        return _short(provider) in (*self.clouds, *self.accountless)

    def is_computed(self, data_source: str) -> bool:
        """Whether its provider answers with no account and no network."""
        pure = catalogue.general().pure_data_sources
        return data_source in (*pure, *self.from_settings, *self.from_files)

    def form(self, name: str) -> str:
        return next((x for glob, x in self.forms.items() if _fits(name, glob.split())), "{mark}")

    def known_of(self, kind: str) -> dict[str, Any]:
        """The attributes of a type that follow from others, the id last."""
        same = next((name for name, globs in self.id_is.items() if _fits(kind, globs)), None)
        return self.attributes.get(kind, {}) | ({"id": f"{{{same}}}"} if same else {})


def _short(provider: str) -> str:
    return "/".join(provider.split("/")[-2:])


def _fits(name: str, globs: Strings | list[str]) -> bool:
    return any(fnmatchcase(name, glob) for glob in globs)


@cache
def offline() -> Offline:
    return load(Path(__file__).with_suffix(".yaml"), Offline)
