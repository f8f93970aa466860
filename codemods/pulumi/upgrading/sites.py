"""The one scan that finds each call and name which a row is about."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cached_property
from typing import NamedTuple

from codemods.catalogue.upgrades import cures
from codemods.catalogue.upgrades.bridging import spellings
from codemods.catalogue.upgrades.changes import Change, Condition
from codemods.catalogue.upgrades.index import Named
from codemods.gathering import grouped
from codemods.pulumi.expressions import FILLED, UNREAD, Expression, May
from codemods.pulumi.program import Program
from codemods.pulumi.resources import Lookup, Read
from codemods.pulumi.spelling import camel, snake
from codemods.pulumi.stacks import as_text


class Holder(NamedTuple):
    """A call's arguments, or an object inside them."""

    code: Expression
    entries: dict[str, Expression]  # in snake case
    is_whole: bool = True  # no part of it is unread


class Place(NamedTuple):
    holder: Holder
    name: str  # the row's
    key: str | None  # the code's, if it is there

    @property
    def value(self) -> Expression:
        return self.holder.entries[self.key or ""]


class Subject:
    """A resource or a look-up. Its reads are found once."""

    def __init__(self, program: Program, call: Lookup) -> None:
        self.program, self.call = program, call

    @cached_property
    def reads(self) -> list[Read]:
        return self.call.uses().reads

    @cached_property
    def arguments(self) -> Holder:
        entries = {snake(key): each for key, each in self.call.possible_arguments.items()}
        return Holder(self.call.call, entries, not self.call.unread_arguments)

    @cached_property
    def handed_in(self) -> list[Holder]:
        """The objects that its unread arguments may be, such as those of its callers."""
        return [each for part in self.call.unread_arguments for each in holders_in(part)]


class Step(NamedTuple):
    cure: cures.Cure
    path: str
    places: list[Place]
    reads: list[Read]

    @property
    def name(self) -> str:
        keys = (*(place.key for place in self.places), *(read.output for read in self.reads))
        return next(filter(None, keys), self.path.rpartition(".")[2])

    @property
    def code(self) -> list[Expression]:
        return [*(x.value for x in self.places if x.key), *(read.at for read in self.reads)]


class Site(NamedTuple):
    name: str  # of the row
    change: Change
    subject: Subject
    steps: list[Step]
    is_certain: bool  # that the row's conditions hold


def package_of(sdk: str) -> str:
    return sdk.replace("-", "_")


def subjects(
    program: Program, sdk: str, rows: Mapping[str, list[Named]]
) -> Iterator[tuple[Subject, list[Named]]]:
    """`rows` has those of each type."""
    prefix = f"{package_of(sdk)}."
    wanted = {prefix + kind: _arguments(each, program) for kind, each in rows.items() if each}
    for call in program.sdk_calls(wanted):
        yield Subject(program, call), rows[call.type.removeprefix(prefix)]


def may_concern(change: Change, program: Program, has: Callable[[str], bool]) -> bool:
    """Whether a program with these words may have what a row is about. This only spares parsing."""
    return any(
        not path
        or cures.is_about_absence(cure)
        or all(any(map(has, _words(x, change))) for x in path.split(".") if "*" not in x)
        or _outputs(program, change, cure, path)
        for cure, path in change.steps
    )


def _arguments(rows: list[Named], program: Program) -> tuple[str, ...] | None:
    """A call must be given one of these for a row to be about it. None if it needn't."""
    found: list[str] = []
    for change, cure, path in ((x, *step) for _, x in rows for step in x.steps):
        if not path or path.startswith("*") or _outputs(program, change, cure, path):
            return None
        first, _, rest = path.partition(".")
        if cures.is_about_absence(cure) and not rest:
            return None
        found += _words(first, change)
    return tuple(dict.fromkeys(found))


def _outputs(program: Program, change: Change, cure: cures.Cure, path: str) -> list[str]:
    """The names whose reads a step is about, and that some code may read."""
    is_of_values = isinstance(cure, cures.Map | cures.Cast)
    is_followed = not is_of_values and getattr(cure, "of", "use") == "use"
    names = spellings(path, change) if is_followed and "." not in path else ()
    return [name for name in names if program.may_read(name)]


def _words(name: str, change: Change) -> list[str]:
    return [word for each in spellings(name, change) for word in (each, camel(each))]


def sites(subject: Subject, rows: Sequence[Named]) -> Iterator[Site]:
    for name, change in rows:
        steps = [_step(subject, change, cure, path or "") for cure, path in change.steps]
        due = [step for step in steps if not step.path or step.places or step.reads]
        if due and (beside := change.beside):
            holders = {x.holder.code.position: x.holder for step in due for x in step.places}
            fits = {at: _fits(holder, change, *beside) for at, holder in holders.items()}
            kept = ([x for x in y.places if fits[x.holder.code.position] is not False] for y in due)
            due = [step._replace(places=x) for step, x in zip(due, kept, strict=True) if x]
            verdict = None if None in fits.values() else bool(due)
        else:
            verdict = bool(due) and _fits(subject.arguments, change, change.when, change.unless)
        if verdict is not False:
            yield Site(name, change, subject, due, verdict is True)


def holds(root: Holder, change: Change, condition: Condition) -> bool | None:
    """None where the code doesn't show it."""
    answers = set()
    for path, wanted in condition.items():
        found = {_is_among(place, wanted) for place in _places(root, change, path)}
        answers.add(
            True if True in found else None if None in found else not found and None in wanted
        )
    return False if False in answers else None if None in answers else True


def _fits(root: Holder, change: Change, when: Condition, unless: Condition) -> bool | None:
    """None where it may, and the code doesn't show it."""
    is_excepted = holds(root, change, unless) if unless else False
    if is_excepted or not holds(root, change, when):
        return False
    return is_excepted is False or None


def _places(root: Holder, change: Change, path: str) -> list[Place]:
    *within, name = path.split(".")
    holders = {each.code.position: each for each in _holders(root, within, change)}.values()
    return [Place(each, name, key_in(each, name, change)) for each in holders]


def key_in(holder: Holder, name: str, change: Change) -> str | None:
    keys = (x for key in spellings(name, change) for x in (key, key.removesuffix("_")))  # `lambda_`
    return next((key for key in keys if key in holder.entries), None)


def holders_in(value: Expression) -> list[Holder]:
    return [
        Holder(each, {snake(key): entry for key, entry in entries.items()}, is_whole)
        for each, entries, is_whole in value.objects
    ]


def _step(subject: Subject, change: Change, cure: cures.Cure, path: str) -> Step:
    if not path:
        return Step(cure, path, [], [])
    places = _places(subject.arguments, change, path)
    if cures.is_about_absence(cure):
        keeps_default = isinstance(cure, cures.Default) and bool(change.changed)
        lacking = [x for x in places if x.key is None or (keeps_default and _shows_none(x.value))]
        if isinstance(cure, cures.Advise):  # what is required is most likely among the unread
            lacking = [place for place in lacking if place.holder.is_whole]
        return Step(cure, path, lacking, [])
    places += (x for each in subject.handed_in for x in _places(each, change, path))
    given = grouped((place.value.position, place) for place in places if place.key)
    places = [same[0] for same in given.values()]
    match cure:
        case cures.Advise(of="list"):
            places = [place for place in places if place.value.is_list]
        case cures.Advise(of="object"):
            single = (x for x in places if x.value.fields is not None or x.value.text is not None)
            places = [place for place in single if not place.value.is_list]
        case cures.Map(values=values):
            texts = ((x, x.value.constant) for x in places if x.value.constant is not UNREAD)
            places = [place for place, value in texts if as_text(value) in values]
        case cures.Cast(to="number"):
            places = [place for place in places if May.TEXT in place.value.may]
        case cures.Cast():
            places = [place for place in places if _is_no_text(place.value)]
    names = _outputs(subject.program, change, cure, path)
    return Step(
        cure, path, places, [x for x in subject.reads if x.output in names] if names else []
    )


def _is_no_text(value: Expression) -> bool:
    is_plain = not value.may & (May.TEXT | May.OUTPUT)
    return not value.is_null and (is_plain or value.may_be_flag_or_number)


def _shows_none(value: Expression) -> bool:
    """A value of which nothing is known may be anything, and doesn't count."""
    return May.NONE in value.may and value.may != ~FILLED


def _is_among(place: Place, wanted: Sequence[cures.Scalar]) -> bool | None:
    if place.key is None or place.value.is_null:
        return None in wanted if place.holder.is_whole or place.key else None
    if tuple(wanted) in (("*",), (None,)):
        return "*" in wanted
    value = place.value.text if place.value.constant is UNREAD else place.value.constant
    globs = (as_text(each) for each in wanted if each is not None)
    return None if value is None else any(fnmatchcase(as_text(value), glob) for glob in globs)


def _holders(holder: Holder, within: Sequence[str], change: Change) -> Iterator[Holder]:
    if not within:
        yield holder
        return
    first, *rest = within
    if first == "**":
        yield from _holders(holder, rest, change)
    keys = (
        holder.entries if first.startswith("*") else filter(None, [key_in(holder, first, change)])
    )
    for inner in (each for key in keys for each in holders_in(holder.entries[key])):
        yield from _holders(inner, within if first == "**" else rest, change)
