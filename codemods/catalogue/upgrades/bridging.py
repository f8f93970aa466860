"""A Terraform row as it holds for the Pulumi SDK that is built from the same provider."""

from collections.abc import Iterator

from msgspec.structs import replace

from codemods import catalogue
from codemods.catalogue.shapes import plural
from codemods.catalogue.upgrades import cures
from codemods.catalogue.upgrades.changes import Change
from codemods.catalogue.upgrades.notices import Notice, notices
from codemods.engine.versions import segments, version


def sdk_of(change: Change) -> str | None:
    if change.pulumi is None:
        return None
    package = catalogue.general().pulumi_packages.get(change.dependency, change.dependency)
    return change.pulumi.provider or f"pulumi-{package}"


def in_sdk(change: Change) -> Iterator[Change]:
    """One for each class that it holds for. The SDK's own notices say from which version."""
    bridge, sdk = change.pulumi, sdk_of(change)
    assert bridge is not None and sdk is not None
    ahead = catalogue.general().pulumi_majors_ahead.get(sdk)
    advice = change.advice
    for old, new in bridge.names.items():
        advice = advice.replace(f"`{old}`", f"`{new}`")
    for kind in cures.listed(bridge.type):
        row = replace(change, type=kind, provider=sdk, example=bridge.example, advice=advice)
        if ahead is None or bridge.deprecated or bridge.removed:
            first = bridge.deprecated or bridge.removed
            yield replace(
                row, deprecated=bridge.deprecated, removed=bridge.removed, changed=None, needs=first
            )
            continue
        needs = change.needs and _major(change.needs, ahead, round_up=True)
        if change.changed:
            yield replace(row, changed=_major(change.changed, ahead), needs=needs)
        elif notice := _notice_for(change, sdk, kind):
            known = (x for x in (needs, notice.deprecated, notice.removed) if x)
            needs = needs and min(known, key=version)
            yield replace(row, deprecated=notice.deprecated, removed=notice.removed, needs=needs)


def spellings(name: str, change: Change) -> tuple[str, ...]:
    """Of a name in a row, in the SDK's snake case. There a list of blocks is plural."""
    if change.pulumi is None:
        return (name,)
    if name in change.pulumi.names:
        return (change.pulumi.names[name],)
    is_new = any(plural(name) in cures.names_written(cure, name) for cure, _ in change.steps)
    return (name,) if is_new else (name, plural(name))


def _notice_for(change: Change, sdk: str, kind: str) -> Notice | None:
    wanted = {x for _, path in change.steps for x in spellings((path or "").split(".")[-1], change)}
    listed = notices(sdk, kind).items()
    return next((each for path, each in listed if path.split(".")[-1] in wanted), None)


def _major(provider_version: str, ahead: int, round_up: bool = False) -> str:
    """The minor versions don't match, so what came within a major is sure only in the next."""
    major, *rest = segments(provider_version)
    return str(major + ahead + (round_up and any(rest)))
