"""The one scan that finds each block which a row is about."""

import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from functools import cached_property
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.catalogue.upgrades import cures
from codemods.catalogue.upgrades.changes import Change, Condition
from codemods.catalogue.upgrades.index import Index, Named
from codemods.gathering import reachable
from codemods.terraform.extraction.presence import shows_null
from codemods.terraform.generated import Generated
from codemods.terraform.graph import BodyItem
from codemods.terraform.lifecycle import entries_naming
from codemods.terraform.module import Module, address, blocks_around, children_of
from codemods.terraform.reads import (
    Read,
    Reads,
    first_taken_by,
    ignores_order,
    is_taken_whole,
    reads_of,
    sees_to_suffix,
    steps_after,
)
from codemods.terraform.upgrading.places import (
    Place,
    branches_giving,
    holds,
    places,
    seems_to_hold,
    term_of,
)
from codemods.terraform.upgrading.screen import Spelled
from codemods.terraform.version_constraints import spellings


class Subject:
    """A resource, data source, provider or module call. Its reads are found once."""

    def __init__(self, module: Module, block: hcl.Block, generated: Generated | None = None):
        self.module, self.block, self.generated = module, block, generated

    @cached_property
    def reads(self) -> Reads:
        is_provider = self.block.type in ("provider", "terraform")
        return Reads([], [], {}) if is_provider else reads_of(self.module, [self.block])

    def reads_at(self, path: str) -> list[Read]:
        *within, name = path.split(".")
        kind = ".".join((self.block.type, *self.block.labels[:1])).removeprefix("resource.")
        if self.block.type != "module" and not self.module.memo(Spelled).may_read(kind, path):
            return []
        found = self.reads.named
        if within:
            is_entered = any(read.attribute == within[0] for read in found)
            found = reads_of(self.module, [self.block], within).named if is_entered else []
        return [read for read in found if read.attribute == name]


class Step(NamedTuple):
    """One operation of a row, with all that it has to change."""

    cure: cures.Cure
    path: str  # empty for the type as a whole
    places: list[Place]
    reads: list[Read]
    ignored: list[hcl.Expression]  # entries of `ignore_changes`

    @property
    def name(self) -> str:
        return self.path.rpartition(".")[2]

    @property
    def items(self) -> list[BodyItem]:
        return [item for place in self.places for item in place.items]


class Site(NamedTuple):
    name: str  # of the row
    change: Change
    subject: Subject
    steps: list[Step]
    is_certain: bool  # that the row's conditions hold

    @property
    def code(self) -> list[hcl.Node]:
        """All that it is about, and first what is in the block itself."""
        own = (x for step in self.steps for x in _code_in_block(self.subject.block, step))
        others = (x for step in self.steps for x in (*(r.name for r in step.reads), *step.ignored))
        return [*own, *others]


def subjects(module: Module) -> Iterator[tuple[Subject, list[Named]]]:
    """Each block of a type that has rows. Only files that name such a type are parsed."""
    index = module.project.memo(Index)
    spelled = module.memo(Spelled)
    text = spelled.text
    for provider in (x for x in index.providers if x in text):
        types = index.types(provider)
        words = {x for start in _first_words(provider, index) for x in _starting(start, text)}
        kinds = (kind for word in words for kind in (word, f"data.{word}", f"provider.{word}"))
        for kind in sorted(
            filter(types.__contains__, kinds if module.project.shortcuts else types)
        ):
            rows = index.rows(provider, kind)
            if module.project.shortcuts and provider not in module.settings.upgrade:
                paths = index.paths(provider, kind).items()
                due = {x for path, at in paths if spelled.may_concern(kind, path) for x in at}
                rows = [rows[x] for x in sorted(due) if not rows[x][1].is_only_for_upgrades]
            labels = kind.split(".") if "." in kind else ("resource", kind)
            for block in _blocks(module, *labels) if rows else ():
                yield Subject(module, block), rows
        own = types.get(f"provider.{provider}", ())
        if unused := [row for row in own if isinstance(row[1].cure, cures.Unused)]:
            yield from ((Subject(module, x), unused) for x in _requiring(module, provider))
    for call in module.calls if any(row.module for row in index.own.values()) else ():
        if rows := [x for x in index.own.items() if x[1].module and _calls(module, call, x[1])]:
            yield Subject(module, call), rows


def sites(subject: Subject, rows: Iterable[Named]) -> Iterator[Site]:
    """Whatever the versions. Several may be about the same code."""
    module, block = subject.module, subject.block
    for name, change in rows:
        if isinstance(change.cure, cures.Unused) and is_used(module, change.dependency):
            continue
        steps = [_step(subject, change, cure, path or "") for cure, path in change.steps]
        due = [x for x in steps if not x.path or x.places or x.reads or x.ignored]
        if due and (beside := change.beside):
            bodies = dict.fromkeys(place.body for step in due for place in step.places)
            fits = {body: _fits(module, body, due[0].cure, *beside) for body in bodies}
            kept = ([x for x in step.places if fits[x.body] is not False] for step in due)
            due = [step._replace(places=x) for step, x in zip(due, kept, strict=True) if x]
            verdict = None if None in fits.values() else bool(due)
        else:
            verdict = bool(due) and _fits(module, block, due[0].cure, change.when, change.unless)
        if verdict is not False:
            yield Site(name, change, subject, due, verdict is True)


def _fits(
    module: Module, body: hcl.Block, cure: cures.Cure, when: Condition, unless: Condition
) -> bool | None:
    """None where it may, and the code doesn't show it."""
    is_wanted = holds(module, body, when)
    is_excepted = holds(module, body, unless) if unless else False
    may_be_wanted = is_wanted is None and (
        cures.is_about_absence(cure) or seems_to_hold(module, body, when)
    )
    if is_excepted or not (is_wanted or may_be_wanted):
        return False
    return (is_wanted and is_excepted is False) or None


def _step(subject: Subject, change: Change, cure: cures.Cure, path: str) -> Step:
    if not path:
        return Step(cure, path, [], [], [])
    module, block, name = subject.module, subject.block, path.rpartition(".")[2]
    versions = module.versions_of(block)
    is_written = any(name in each.text for each in versions)
    if cures.is_about_absence(cure):
        is_overridden = any(x.items for each in versions[1:] for x in places(each, path))
        keeps_default = isinstance(cure, cures.Default) and bool(change.changed)
        own = () if is_overridden else places(block, path)
        lacking = [x for x in own if not x.items or (keeps_default and _may_be_null(module, x))]
        return Step(cure, path, lacking, [], [])
    found = [x for each in versions for x in places(each, path) if x.items] if is_written else []
    match cure:
        case cures.Read(was="text"):
            bare = [x for x in subject.reads_at(path) if not sees_to_suffix(x, cure.suffix)]
            return Step(cure, path, [], bare, [])
        case cures.Read(was="set") if change.is_only_for_upgrades:
            whole = (read for read in subject.reads_at(path) if not steps_after(read))
            return Step(cure, path, [], [read for read in whole if not ignores_order(read)], [])
        case cures.Read() if change.is_only_for_upgrades:
            return Step(cure, path, [], _whole_as_deployed(subject, path), [])
        case cures.Read(was=was):
            return Step(cure, path, [], [x for x in subject.reads_at(path) if _breaks(x, was)], [])
        case cures.Attribute() | cures.Advise(of="blocks"):
            found = [place for place in found if place.blocks]
        case cures.Blocks(to=None) | cures.Advise(of="attribute"):
            found = [place for place in found if place.attribute]
        case cures.Map(values=values):
            given = ((x, term_of(module, x.attribute)) for x in found if x.attribute)
            found = [x for x, term in given if any(branches_giving(term, values))]
        case cures.Advise(of="setting"):
            pass
        case _:
            ignored = entries_naming(block, path) if is_written else []
            return Step(cure, path, found, subject.reads_at(path), ignored)
    return Step(cure, path, found, [], [])


def _breaks(read: Read, was: str) -> bool:
    """Whether a read relies on the type that the attribute had."""
    after = steps_after(read)
    is_indexed = bool(after and after[0].key and after[0].key.string is None)
    return was == "set" or is_indexed or (was == "object" and first_taken_by(read) is not None)


def _whole_as_deployed(subject: Subject, path: str) -> list[Read]:
    """Not one that is whole only since a cure took its index away."""

    def spot(read: Read) -> tuple[str, ...]:
        return read.module.folder, *map(address, blocks_around(read.argument)), read.argument.name

    found = [read for read in subject.reads_at(path) if is_taken_whole(read)]
    old = Module(subject.module.project.as_deployed, subject.module.folder)
    block = (
        found
        and not old.errors(needed=True)
        and old.block(subject.block.type, *subject.block.labels)
    )
    before = Subject(old, block).reads_at(path) if block else []
    spots = {spot(x) for x in before if is_taken_whole(x)}
    spots -= {spot(x) for x in before if _breaks(x, "object")}
    return [read for read in found if spot(read) in spots]


def _may_be_null(module: Module, place: Place) -> bool:
    return place.attribute is not None and shows_null(term_of(module, place.attribute))


def _code_in_block(block: hcl.Block, step: Step) -> list[hcl.Node]:
    if cures.is_about_absence(step.cure):
        return [place.attribute or place.body for place in step.places]
    return [*step.items] if step.path else [block]


def _first_words(provider: str, index: Index) -> set[str]:
    own = (x for row in index.own.values() if row.dependency == provider for x in row.types)
    return {provider, *(kind.rpartition(".")[2].partition("_")[0] for kind in own)}


def _starting(start: str, text: str) -> list[str]:
    """This only picks what to parse."""
    return re.findall(rf"{re.escape(start)}[\w-]*", text)


def _blocks(module: Module, kind: str, label: str, *rest: str) -> list[hcl.Block]:
    if kind == "provider":
        return [block for name in spellings(label) for block in module.blocks(kind, name)]
    return [block for block in module.blocks(kind, label) if len(block.labels) == 2]


def _requiring(module: Module, provider: str) -> Iterator[hcl.Block]:
    for settings in module.blocks("terraform"):
        if any(provider in each.attributes for each in settings.blocks("required_providers")):
            yield settings


def is_used(module: Module, provider: str) -> bool:
    """By the module or by one that it calls."""
    for each in reachable([module], children_of):
        blocks = (x for kind in ("resource", "data") for x in each.blocks(kind) if x.labels)
        if any(block.labels[0].startswith(f"{provider}_") for block in blocks):
            return True
    handed = (call.value("providers") for call in module.calls)
    return any(each and provider in each.text for each in handed)


def _calls(module: Module, call: hcl.Block, change: Change) -> bool:
    """A local module goes by its folder from the project's root, as well as by what is written."""
    source, child = call.value("source"), module.child(call)
    names = [((source and source.string) or "").partition("?")[0], child.folder if child else ""]
    return any(fnmatchcase(name, change.module or "") for name in names if name)
