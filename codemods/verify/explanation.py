"""Puts the comparison of two recordings into words."""

import json
from itertools import takewhile
from typing import Any

from codemods.engine.outcome import counted
from codemods.gathering import reachable
from codemods.pulumi.dialect import Dialect
from codemods.verify.alias_code import BY_RUNTIME
from codemods.verify.comparison import Difference, Pair, compare, differences, label
from codemods.verify.options import VerifyOptions
from codemods.verify.recorded_inputs import revealed
from codemods.verify.recorded_replacements import Replaced, Replacements, made_up_cause
from codemods.verify.recorder.wire import MARK, SECRET_KEY, mark
from codemods.verify.recording import Recording, Registration
from codemods.verify.result import Check, Entry
from codemods.verify.second_draw import RecordAgain, SecondDraw
from codemods.verify.suggestions import Suggestion, argument_for, suggest

_WIDTH = 100
_LISTED = 5
# The settings of a provider that say where its resources live.
_WHERE = ("region", "project", "zone", "location")


def explain(
    check: Check, before: Recording, after: Recording, options: VerifyOptions, record: RecordAgain
) -> None:
    # Each SDK gives every resource its own version.
    if options.base_python or options.base_node_modules:
        for resource in (*before.resources, *after.resources):
            resource.options.pop("version", None)
    comparison = compare(before, after)
    dialect = BY_RUNTIME[after.runtime].dialect
    check.method += (
        f": {len(comparison.kept)} kept, {len(comparison.aliased)} kept through an alias, "
        f"{len(comparison.deleted)} deleted, {len(comparison.added)} added, "
        f"{len(comparison.changed)} changed"
    )
    check.failures += comparison.clashes
    suggestions = suggest(before, after) if comparison.deleted else {}
    olds = {resource.urn: resource for resource in before.resources}
    news = {resource.urn: resource for resource in after.resources}
    again = SecondDraw(before, after, comparison, record)
    for resource in comparison.deleted:
        if options.allows_deleting(*_covering_names(resource, olds)):
            check.details.append(f"deleted, as allowed: {label(resource.urn)}")
        elif again.confirms_deletion(resource):
            check.failures.append(_deletion(resource, suggestions, after))
        else:
            cause = made_up_cause(before, after)
            check.unchecked.append(f"{label(resource.urn)} may be deleted: {cause}")

    def may_replace(pair: Pair) -> bool:
        names = *_covering_names(pair.before, olds), *_covering_names(pair.after, news)
        return options.allows_deleting(*names)

    replacements = Replacements(before, after, comparison, again)
    if replacements.sure:
        check.method += f", {len(replacements.sure)} replaced"
    for replaced in replacements.sure:
        if may_replace(replaced.pair):
            check.details.append(f"replaced, as allowed: {label(replaced.pair.after.urn)}")
        else:
            check.failures.append(_replacement(replaced, dialect))
    check.unchecked += replacements.doubts(may_replace)
    for pair in comparison.aliased:
        was = label(pair.before.urn)
        check.details.append(f"kept through an alias: {_named(pair.after)}, was {was}")
    check.details += [f"added: {_named(resource)}" for resource in comparison.added]
    names = {mark(r.urn): r.name for r in before.resources + after.resources}
    check.details += [_changes(pair, names, dialect) for pair in comparison.changed]
    check.unchecked += filter(None, map(_doubt, comparison.kept + comparison.aliased))
    settings = _provider_config(before, after)
    check.details += [f"changed: config {_change(each, names)}" for each in settings]
    check.unchecked += [_moves(s.path) for s in settings if s.path.partition(":")[2] in _WHERE]
    upgrades = [
        (x, was, now)
        for x, was in sorted(before.sdks.items())
        if (now := after.sdks.get(x, was)) != was
    ]
    check.details += [f"changed: SDK {name}: {was} -> {now}" for name, was, now in upgrades]
    if not before.resources and not after.resources:
        check.unchecked.append("neither version registered a resource; see --stack and --values")

    if settings or any(pair.inputs or _switches_provider(pair) for pair in comparison.changed):
        change = "another change" if replacements.sure else "a change"
        check.limits.append(f"only `pulumi preview` shows whether {change} forces a replacement")
    if upgrades:
        check.limits.append("only `pulumi preview` shows what a new provider makes of the state")
    if packaged := sum(resource.kind == "packaged" for resource in after.resources):
        components = counted(packaged, "packaged component")
        check.limits.append(f"the children of {components} are not seen")
    if made_up := sorted({*before.stand_ins, *after.stand_ins}):
        check.limits.append(f"made-up values, which --values can replace: {', '.join(made_up)}")


def _names(resource: Registration) -> tuple[str, ...]:
    return resource.name, f"{resource.type}::{resource.name}", label(resource.urn), resource.urn


def _covering_names(resource: Registration, by_urn: dict[str, Registration]) -> list[str]:
    """Its own, and those of the components around it."""
    urns = reachable([resource.urn], lambda urn: [by_urn[urn].parent] if urn in by_urn else [])
    outer = (by_urn[x] for x in urns[1:] if x in by_urn and by_urn[x].kind != "custom")
    return [name for each in (resource, *outer) for name in _names(each)]


def _named(resource: Registration) -> str:
    return f"{label(resource.urn)} ({resource.place})" if resource.place else label(resource.urn)


def _guard(resource: Registration, dialect: Dialect) -> list[str]:
    if resource.options.get("protect"):
        return ["it is protected, so the update would stop here"]
    if resource.options.get("retain_on_delete"):
        return [f"with {dialect.name('retain_on_delete')}, the live object would stay, unmanaged"]
    return []


def _replacement(replaced: Replaced, dialect: Dialect) -> Entry:
    pair, inputs = replaced
    heading = f"would be replaced: {label(pair.after.urn)} (forced by {', '.join(inputs)})"
    # Unlike a deletion, a replacement goes ahead if the same update drops `protect`.
    is_released = pair.before.options.get("protect") and not pair.after.options.get("protect")
    return heading, *([] if is_released else _guard(pair.before, dialect))


def _deletion(
    resource: Registration, suggestions: dict[str, Suggestion], after: Recording
) -> Entry:
    suggestion = suggestions.get(resource.urn)
    lines = [
        f"would be deleted: {label(resource.urn)}",
        *_guard(resource, BY_RUNTIME[after.runtime].dialect),
    ]
    if suggestion and suggestion.code:
        lines.append(f"{_named(suggestion.candidates[0])} has the same inputs; to keep it, add")
        argument = argument_for(suggestion.candidates[0], suggestions.values(), after)
        lines.append(argument or f"{suggestion.code}, to it alone: that line makes others too")
    elif suggestion and suggestion.candidates:
        listed = [_named(candidate) for candidate in suggestion.candidates[:_LISTED]]
        more = len(suggestion.candidates) - len(listed)
        lines.append("no single match; if it became one of these, give that one an alias:")
        lines += [*listed, f"and {more} more"] if more else listed
    elif suggestion:
        lines.append("it would inherit the alias suggested for its parent")
    return tuple(lines)


def _changes(pair: Pair, names: dict[str, str], dialect: Dialect) -> Entry:
    lines = [f"changed: {_named(pair.after)}"]
    lines += [f"input {_change(each, names)}" for each in pair.inputs]
    options = (each._replace(path=dialect.name(each.path)) for each in pair.options)
    lines += [f"option {_change(each, names)}" for each in options]
    return tuple(lines)


def _change(difference: Difference, names: dict[str, str]) -> str:
    if revealed(difference.before) == revealed(difference.after):  # the plain side would tell it
        return f"{difference.path}: the same value, secret on one side"
    old, new = _excerpts(_shown(difference.before, names), _shown(difference.after, names))
    return f"{difference.path}: {old} -> {new}"


def _provider_config(before: Recording, after: Recording) -> list[Difference]:
    """The engine makes a default provider from the stack's config, so no program registers it."""
    served = (r for r in before.resources if r.kind != "component" and "provider" not in r.options)
    packages = {resource.type.partition(":")[0] for resource in served} - {"pulumi"}
    changes = differences(dict(before.config), dict(after.config))
    return [each for each in changes if each.path.partition(":")[0] in packages]


def _moves(setting: str) -> str:
    return f"{setting} changed, which may replace all of the provider's resources"


def _shown(value: Any, names: dict[str, str]) -> str:
    if value is None:
        return "(not set)"
    safe = json.loads(json.dumps(value), object_hook=lambda d: SECRET_KEY if SECRET_KEY in d else d)
    text = json.dumps(safe, ensure_ascii=False)
    return MARK.sub(lambda found: f"<{names[found[0]]}>" if found[0] in names else found[0], text)


def _excerpts(old: str, new: str) -> list[str]:
    """Long values are cut to where they start to differ."""
    same = sum(1 for _ in takewhile(bool, map(str.__eq__, old, new)))
    start = max(same - 20, 0) if max(len(old), len(new)) > _WIDTH else 0
    return [
        ("..." if start else "")
        + text[start : start + _WIDTH]
        + ("..." if len(text) > start + _WIDTH else "")
        for text in (old, new)
    ]


def _switches_provider(pair: Pair) -> bool:
    return any(difference.path == "provider" for difference in pair.options)


def _doubt(pair: Pair) -> str | None:
    """A change that may delete something, where a recording can't tell."""
    name = label(pair.after.urn)
    if pair.after.kind == "read" and pair.before.kind != "read":
        return f"{name} is now only read; Pulumi deletes the old one unless the id is its own"
    if "packaged" in (pair.before.kind, pair.after.kind) and (
        pair.inputs or pair.before.urn != pair.after.urn or pair.before.kind != pair.after.kind
    ):
        return f"{name} changed, and its children are made by a plugin, which doesn't run here"
    if pair.after.type.startswith("pulumi:providers:"):
        moved = (each.path for each in pair.inputs if each.path in _WHERE)
        return next((_moves(f"the {setting} of {name}") for setting in moved), None)
    return None
