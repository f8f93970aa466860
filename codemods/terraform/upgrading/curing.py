"""From a site to its fix."""

from collections.abc import Iterator
from itertools import pairwise

from codemods.catalogue.upgrades import cures
from codemods.engine.findings import Declined, Edit, Fix
from codemods.gathering import grouped
from codemods.terraform.graph import BodyItem
from codemods.terraform.module import Module, address
from codemods.terraform.renaming import in_tests
from codemods.terraform.upgrading import arguments, followers, forms, nesting
from codemods.terraform.upgrading.places import Place
from codemods.terraform.upgrading.sites import Site, Step


def cure(site: Site) -> Fix:
    """Raises Declined, with no text where the row has only advice."""
    subject, fixes = site.subject, []
    by_cure = grouped((id(step.cure), step) for step in site.steps)
    for steps in by_cure.values():
        fixes.append(_fix(site, steps))
    staying = [step for step in site.steps if not isinstance(step.cure, cures.Extract)]
    edits = [edit for fix in fixes for edit in fix.edits]
    edits += [edit for step in staying for edit in followers.mended_reads(subject, step)]
    edits += followers.mended_ignores(subject, staying)
    if any(a.path == b.path and b.start < a.end for a, b in pairwise(sorted(set(edits)))):
        raise Declined("Parts of the cure would change the same code. Make them by hand.")
    renamed = (
        x.name for x in staying if x.path and x.name not in cures.names_written(x.cure, x.name)
    )
    tests = (
        x for name in renamed for x in in_tests(subject.module, f"{address(subject.block)}.{name}")
    )
    claims = frozenset({address(subject.block)}).union(*(fix.claims for fix in fixes))
    return Fix.of(edits, *(fix.reason for fix in fixes), *tests)._replace(claims=claims)


def _fix(site: Site, steps: list[Step]) -> Fix:
    """Of the steps that share one operation."""
    subject, module = site.subject, site.subject.module
    places = [place for step in steps for place in step.places]
    match operation := steps[0].cure:
        case cures.Advise():
            raise Declined("")
        case cures.Retype():
            from codemods.terraform.upgrading.retyping import retype

            return retype(subject, operation)
        case cures.Extract():
            from codemods.terraform.upgrading.extracting import extract

            return extract(subject, operation, steps)
        case cures.Templatefile():
            from codemods.terraform.upgrading.templates import to_local

            return to_local(subject)
        case cures.Unused():
            lists = subject.block.blocks("required_providers")
            entries = (each.attributes.get(site.change.dependency) for each in lists)
            doomed: list[BodyItem] = [*filter(None, entries)]
            return Fix.of(
                edit for item in doomed or [subject.block] for edit in arguments.dropped(item)
            )
        case cures.Rename():
            given = (place for place in places if place.attribute)
            new = grouped(((x.body, cures.new_name(operation, x.name)), x.name) for x in given)
            if clash := next((names for names in new.values() if len(names) > 1), None):
                raise Declined(f"`{clash[0]}` and `{clash[1]}` would get one name. Delete one.")
        case cures.Nest():
            together = grouped((place.body, place) for place in places).values()
            return Fix.of(x for each in together for x in nesting.nest(module, operation, each))
    return Fix.of(edit for place in places for edit in _edits(module, operation, place))


def _edits(module: Module, operation: cures.Cure, place: Place) -> Iterator[Edit]:
    match operation:
        case cures.Rename():
            yield from arguments.rename(module, operation, place)
        case cures.Split():
            yield from arguments.split(module, operation, place)
        case cures.Map():
            yield from arguments.remap(module, operation, place)
        case cures.Default():
            yield from arguments.default(operation, place)
        case cures.Drop():
            yield from (edit for item in place.items for edit in arguments.dropped(item))
        case cures.Flatten():
            yield from nesting.flatten(module, operation, place)
        case cures.Attribute():
            yield from forms.to_attribute(module, operation, place)
        case cures.Blocks():
            yield from forms.to_blocks(module, operation, place)
