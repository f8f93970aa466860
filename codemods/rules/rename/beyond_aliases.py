"""Changes of a URN that no new alias can cure."""

import shlex
from collections.abc import Iterator, Sequence

from codemods.engine.findings import Finding, Fix, Note
from codemods.gathering import grouped
from codemods.pulumi.base.allowed import how_to_allow, is_allowed
from codemods.pulumi.base.claims import Contest, contests
from codemods.pulumi.base.departures import Departure, departures
from codemods.pulumi.base.placing import at_call, causes, in_stacks
from codemods.pulumi.base.succession import Succession
from codemods.pulumi.program import Program
from codemods.pulumi.stacks import line_of
from codemods.renames.wording import listed


def beyond_aliases(program: Program, successions: Sequence[Succession]) -> Iterator[Finding | Note]:
    yield from _renamed_project(program, successions)
    fought = ((each, contest) for each in successions for contest in contests(each))
    found = [
        _contested(program, same)
        for same in grouped((x[1].old.origin.position, x) for x in fought).values()
    ]
    left = (
        (each, x)
        for each in successions
        for x in departures(program, each)
        if not is_allowed(program, x.old, x.program)
    )
    for same in grouped((_call_of(each[1]), each) for each in left).values():
        found.append(
            _revoked(program, same) if same[0][1].program is program else _moved(program, same)
        )
    for each in found:
        yield (
            each._replace(concerns=causes(program, successions))
            if isinstance(each, Finding)
            else each
        )


def _renamed_project(program: Program, successions: Sequence[Succession]) -> Iterator[Finding]:
    was, now = (each.stack.project for each in successions[0].inventories)
    olds = (old for each in successions for old in each.before.values())
    if (
        was
        and now
        and was != now
        and program.stacks.source
        and not all(is_allowed(program, x) for x in olds)
    ):
        message = (
            f"The project {was} was renamed to {now}, and its name is in every URN: deploying "
            "finds none of the live resources, and makes them again"
        )
        target = shlex.quote(f"ORGANIZATION/{now}/STACK")
        reason = (
            f"No alias reaches another project's stack. Put the name back, or first run `pulumi "
            f"stack rename {target}` for each stack, under the old name; then say so on this line, "
            "with `# stackmend: ignore[pulumi-rename-alias]`."  # the line is in YAML
        )
        source = program.stacks.source
        yield Finding(
            source.path, line_of(source, "name"), 1, f"project {now}", message, Fix.declined(reason)
        )


def _contested(program: Program, same: list[tuple[Succession, Contest]]) -> Finding | Note:
    sure = [each for each in same if each[1].is_sure]
    old, claims, _ = (sure or same)[0][1]
    new, alias = next(each for each in reversed(claims) if each.alias)
    source = (alias and alias.source) or new.origin
    labels = list(dict.fromkeys(each.new.label for each in claims))
    where, place = in_stacks([each for each, _ in sure or same]), f"{source.path}:{source.line}"
    if not sure:
        doubt = f"The alias at {place} may give {old.label} to several resources{where}"
        return Note(f"{doubt}, and then deploying fails. Check the preview.")
    claimants = f"{listed(labels)} {'all' if labels[2:] else 'both'}"
    message = f"{claimants} claim {old.label}{where}: deploying fails"
    reason = (
        f"The alias at {place} must reach only the resource that was {old.label}. Pass it from "
        "that one's caller, or take it out."
    )
    return at_call(program, new.sites[0], message, Fix.declined(reason), source)._replace(
        address=new.label
    )


def _call_of(departure: Departure) -> tuple[str, int]:
    """A component speaks for all that is in it."""
    new = departure.new
    return (new.creators[-1] if new.creators and departure.old.creators else new).origin.position


def _revoked(program: Program, same: list[tuple[Succession, Departure]]) -> Finding:
    old, new, _ = same[0][1]
    message = (
        f"{old.label} gave way to {new.label}{in_stacks([each for each, _ in same])}: deploying "
        "deletes the old one last, which takes away the access that the new one gives"
    )
    reason = (
        "No alias joins the two types. First deploy the old one with "
        f"`{program.dialect.setting('retain_on_delete')}`, or "
        "take it out of the stack with `pulumi state delete` and then "
        f"{how_to_allow(program, [x.old for _, x in same])}."
    )
    return at_call(program, new.sites[0], message, Fix.declined(reason))._replace(address=new.label)


def _moved(program: Program, same: list[tuple[Succession, Departure]]) -> Finding:
    old, new, other = same[0][1]
    harm = "makes it a second time" if program.is_gone else "the first deletes what is live"
    labels = list(dict.fromkeys(x.old.label for each, x in same if each is same[0][0]))
    message = (
        f"{listed(labels)} moved from {program.folder or '.'} to the project in "
        f"{other.folder or '.'}: deploying {harm}"
    )
    ends = (shlex.quote(f"ORGANIZATION/{x.inventory.stack.project}/STACK") for x in (old, new))
    reason = (
        "No alias reaches another project. Before either is deployed, run `pulumi state move "
        "--source {} --dest {} URN` for each stack; then ".format(*ends)
    ) + f"{how_to_allow(other, [x.old for _, x in same])}."
    return at_call(other, new.sites[0], message, Fix.declined(reason))._replace(address=old.label)
