"""All that the providers' own schemas remove or deprecate, as rows with advice and no cure.

`make notices` builds the lists, a file for each provider and SDK.
"""

from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from codemods.catalogue.loading import Row
from codemods.catalogue.upgrades.changes import Change, Example
from codemods.catalogue.upgrades.cures import Advise, Cure, Read, Retype
from codemods.engine.pins import Goal
from codemods.engine.versions import UPGRADABLE, segments, version

FOLDER = Path(__file__).with_name("listed")
SOURCE = "the provider's schema"

_UNORDERED = "A set has its own order, so the index may pick another element."
_NONE = Example("")
_Form = Literal["read-only", "required", "block", "attribute", "list", "object", "value", "set"]
_BY_FORM: dict[_Form, tuple[Cure, str]] = {
    "read-only": (Advise(of="setting"), "It can only be read now. Remove it."),
    "required": (Advise(of="absence"), "Set it to what the live object has."),
    "block": (Advise(of="attribute"), "Write it as blocks, or as a `dynamic` block."),
    "attribute": (Advise(of="blocks"), "Write it with `=`."),
    "list": (Advise(of="object"), "Write it as a list."),
    "object": (Advise(of="list"), "Write it as one object, not as a list."),
    "value": (Advise(of="list"), "Write it as one value, not as a list."),
    "set": (Read(was="list"), "It is a set now, which takes no index."),
}


class Notice(Row, frozen=True):
    deprecated: str | None = None
    removed: str | None = None
    form: _Form | None = msgspec.field(default=None, name="is")  # it stays, but is this now
    use: tuple[str, ...] = ()  # what the provider names in its place


class _Listing(Row, frozen=True):
    releases: tuple[str, ...]
    types: dict[str, msgspec.Raw]


@cache
def listing(provider: str) -> _Listing:
    if provider not in UPGRADABLE:
        return _Listing((), {})
    return msgspec.json.decode((FOLDER / f"{provider}.json").read_bytes(), type=_Listing)


@cache
def notices(provider: str, kind: str) -> dict[str, Notice]:
    """By their path. A type's own is under the empty one."""
    raw = listing(provider).types.get(kind)
    return msgspec.json.decode(raw, type=dict[str, Notice]) if raw else {}


def as_rows(provider: str, kind: str) -> Iterator[tuple[str, Change]]:
    for path, notice in notices(provider, kind).items():
        name = f"{kind}.{path}".removesuffix(".")
        row = partial(
            Change, type=kind, provider=provider, argument=path or (), source=SOURCE, example=_NONE
        )
        if notice.form:
            cure, advice = _BY_FORM[notice.form]
            unsafe = _UNORDERED if notice.form == "set" else None
            yield name, row(removed=notice.removed, cure=cure, advice=advice, unsafe=unsafe)
        if notice.deprecated or not notice.form:
            cure, advice = _remedy(kind, path, notice)
            gone = None if notice.form else notice.removed
            dated = row(cure=cure, advice=advice, deprecated=notice.deprecated)
            yield name, replace(dated, removed=gone, needs=gone)


def goal(provider: str, target: str) -> Goal:
    """Of `--upgrade PROVIDER=TARGET`. Short of a whole version, it is the newest that we know."""
    asked, known = segments(target), listing(provider).releases
    fitting = [each for each in known if segments(each)[: len(asked)] == asked]
    release = fitting[-1] if fitting else ".".join(map(str, version(target)))
    is_capped = bool(known) and asked[0] < segments(known[-1])[0]
    return Goal(release, ".".join(map(str, asked)), is_capped)


def nested_object(kind: str) -> str | None:
    """For a listed type that is an SDK's class for a nested value, the name of that value."""
    return kind.removesuffix("Args") if kind.endswith("Args") else None


def _remedy(kind: str, path: str, notice: Notice) -> tuple[Cure, str]:
    successors = " or ".join(f"`{name}`" for name in notice.use)
    # The SDK's class for a nested value is no part of any state.
    if nested_object(kind) and len(notice.use) == 1:
        return Retype(to=notice.use[0]), f"It is {successors} now."
    if successors:
        return Advise(), f"Its successor is {successors}. Check how that differs, and move to it."
    if not path and not kind.startswith("data.") and "get_" not in kind:
        return (
            Advise(),
            "Its schema names no successor. If the upgrade guide has none, take it out of the "
            "state first, which keeps the live object.",
        )
    return Advise(), "Its schema names no successor. See the upgrade guide for what to use."
