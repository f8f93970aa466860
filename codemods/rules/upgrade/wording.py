"""What both languages make of a row: which one speaks, its words, and its fix's safety."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol, TypeVar

from codemods.catalogue.upgrades import cures
from codemods.catalogue.upgrades.changes import Change, Standing
from codemods.engine.findings import PIN_ENDING, Declined, Finding, Fix, Severity
from codemods.engine.fixing import applies
from codemods.engine.settings import Settings
from codemods.engine.versions import Versions, title, version
from codemods.renames.wording import listed

UNSURE = "The code doesn't show whether this is one of the cases that the cure doesn't fit."

Needs = Sequence[tuple[Change, Finding | None]]  # with no finding, another rule makes the fix

_VERBS = {"refused": "refuses", "deprecated": "deprecates", "changed": "changes"}
_FORMS = {
    "blocks": "{} as a block",
    "attribute": "{} as an attribute",
    "list": "{} as a list",
    "object": "{} as one value",
    "setting": "a value for {}",
}


class _Step(Protocol):
    @property
    def cure(self) -> cures.Cure: ...
    @property
    def path(self) -> str: ...
    @property
    def name(self) -> str: ...


class _Site(Protocol):
    @property
    def steps(self) -> Sequence[_Step]: ...


S = TypeVar("S", bound=_Site)


def message(change: Change, standing: Standing, cure: cures.Cure, names: Sequence[str]) -> str:
    """`cure` is the row's first that applies, and `names` what it is about, as the code has it."""
    what, verb = listed([f"`{name}`" for name in dict.fromkeys(names)]), _VERBS[standing.verdict]
    match cure:
        case cures.Default() if standing.verdict == "changed":
            what = f"the default of {what}"
        case cures.Default() | cures.Advise(of="absence"):
            verb = "requires"
        case cures.Map():
            what = f"this value of {what}"
        case cures.Cast() if next(change.steps)[1]:
            what = f"this type of value for {what}"
        case cures.Read():
            what = f"this way to read {what}"
        case cures.Attribute():
            what = _FORMS["blocks"].format(what)
        case cures.Blocks(to=None):
            what = _FORMS["attribute"].format(what)
        case cures.Advise(of=form):
            what = _FORMS.get(form, "{}").format(what)
    if standing.since is None:
        return f"{what} {'are' if len(set(names)) > 1 else 'is'} out of date."
    return f"Version {standing.since} of {title(change.dependency)} {verb} {what}."


def judged(
    change: Change, standing: Standing, now: Versions, fix: Fix, *caveats: str | None
) -> Fix:
    """With what the row and the versions have against it."""
    floor = now.caveat(change.needs) if change.needs else None
    doubt = None
    if standing.verdict == "changed" and not standing.is_certain:
        doubt = (
            f"It keeps what versions below {standing.since} did, and the code doesn't show that "
            f"one of those is deployed. Say which with --assume-version {now.name}=VERSION."
        )
    return Fix.of(fix.edits, floor, doubt, fix.reason, *caveats)._replace(claims=fix.claims)


def declined(change: Change, why: Declined) -> Fix:
    return Fix.declined(str(why) or change.advice)


def labelled(found: Finding, name: str, change: Change, severity: Severity) -> Finding:
    """The advice is said once: in the message, unless it is all that there is to do."""
    advice = "" if found.fix.reason == change.advice else f" {change.advice}"
    return found._replace(
        message=found.message + advice, change=name, cause=name, severity=severity
    )


def severity_of(standing: Standing, is_deployed: bool) -> Severity:
    """A library's range says what callers may use, not what they do."""
    is_refused = standing.verdict == "refused" and (standing.is_certain or is_deployed)
    is_changed = standing.verdict == "changed" and standing.is_certain
    return "error" if is_refused or is_changed else "warning"


def first_words(
    sites: Iterable[S],
    spots_of: Callable[[S], Iterable[tuple[str, int]]],
    standing_of: Callable[[S], Standing | None],
) -> Iterator[tuple[S, Standing]]:
    """Of the rows about one resource, the first that is about some code speaks for that code."""
    taken: set[tuple[str, int]] = set()
    written: set[str] = set()
    for site in sites:
        first = site.steps[0]
        is_absence = cures.is_about_absence(first.cure)
        spots = set() if is_absence else set(spots_of(site)) if first.path else {("", 0)}
        waits = is_absence or isinstance(first.cure, cures.Cast)
        is_said = first.name in written if waits else spots <= taken
        if not is_said and (status := standing_of(site)):
            taken |= spots
            written |= {first.name} if is_absence else set()
            written |= {x for step in site.steps for x in cures.names_written(step.cure, step.name)}
            yield site, status


def floor_for(name: str, needs: Needs, settings: Settings, *floors: str) -> str:
    """The first version that takes the code, once this run's fixes are made."""
    made = (x for x, found in needs if found is None or applies(found, settings.unsafe_fixes))
    own = (x.needs for x in made if x.needs and x.dependency == name)
    major = version(settings.upgrade[name])[0]  # an unsafe fix may need a later one
    return max(["0", *floors, *(x for x in own if version(x)[0] <= major)], key=version)


def pin_finding(
    place: tuple[str, int, int],
    address: str,
    name: str,
    settings: Settings,
    old: str,
    new: str | None,
    fix: Fix,
) -> Finding:
    change = f'"{old}" becomes "{new}"' if new else f"`{old}` may have to change"
    message = f"For version {settings.upgrade[name]} of {title(name)}, {change}."
    found = Finding(*place, address, message, fix, severity="error")
    return found._replace(change=f"{name}{PIN_ENDING}", cause=f"{name} {old}")
