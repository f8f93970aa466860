"""One finding for each edit that loses data, however many resources and stacks it reaches."""

from collections.abc import Iterator
from typing import NamedTuple

from codemods.catalogue.holders import Holder
from codemods.engine.findings import Finding, Fix, Note
from codemods.engine.registry import selected_rules
from codemods.gathering import grouped
from codemods.pulumi.base.allowed import how_to_allow, is_allowed
from codemods.pulumi.base.departures import departures
from codemods.pulumi.base.doubts import notes_on
from codemods.pulumi.base.placing import (
    Vanishing,
    at_call,
    causes,
    in_stacks,
    vanishing,
    where_it_was,
)
from codemods.pulumi.base.replacements import Replacement, replacement
from codemods.pulumi.base.succession import Succession
from codemods.pulumi.holders import holder, outlives_deletion
from codemods.pulumi.instances import Instance
from codemods.pulumi.program import Program
from codemods.pulumi.stacks import line_of
from codemods.renames.wording import listed

_RENAMES = "pulumi-rename-alias"


class _Loss(NamedTuple):
    succession: Succession
    old: Instance
    row: Holder
    cause: Vanishing | Replacement
    is_sure: bool


def findings_of(program: Program) -> Iterator[Finding | Note]:
    settings = program.project.settings
    leaves_renames = any(x.id == _RENAMES for x in selected_rules(settings.select, settings.ignore))
    if not leaves_renames:
        yield from notes_on(program)
    if program.is_library and program.has_programs:
        return  # each of those has its own findings
    found = (x for each in program.successions() for x in _losses(program, each, leaves_renames))
    losses = [each for each in found if not is_allowed(program, each.old)]
    for same in grouped(
        ((_edit(each), each.old.is_on("protect")), each) for each in losses
    ).values():
        sure = [each for each in same if each.is_sure]
        yield (
            _finding(program, sure)
            if sure
            else Note(f"Deploying {_harm(program, same, 'may')}. Check the preview.")
        )


def _losses(program: Program, succession: Succession, leaves_renames: bool) -> Iterator[_Loss]:
    deleted = [
        *succession.gone,
        *(() if leaves_renames else (x.old for x in succession.moves.values())),
    ]
    rows = {old: row for old in deleted if (row := holder(old))}
    if rows and leaves_renames:
        said = {succession.before[each.old.key] for each in succession.unpaired}
        said |= {each.old for each in departures(program, succession)}
        rows = {old: row for old, row in rows.items() if said.isdisjoint((old, *old.creators))}
    for old, row in rows.items():
        if not (kept := outlives_deletion(old, row)):
            cause = vanishing(program, succession, old)
            is_run = (program.is_library or not old.root) and not succession.unfollowed
            is_sure = is_run and kept is False and (cause.missing is not None or not old.conditions)
            yield _Loss(succession, old, row, cause, is_sure)
    for new, old in succession.partner.items():
        if old in rows or (row := holder(old)) is None or old.is_on("retain_on_delete"):
            continue
        if found := replacement(succession, old, new, row):
            is_run = program.is_library or not old.root
            yield _Loss(succession, old, row, found, found.is_sure and is_run)
        elif old in succession.doubts:
            continue  # it has a note
        elif new.conditions.keys() - old.conditions.keys() and not outlives_deletion(old, row):
            test = next(x for key, x in new.conditions.items() if key not in old.conditions)
            yield _Loss(
                succession, old, row, vanishing(program, succession, old)._replace(test=test), False
            )


def _edit(loss: _Loss) -> object:
    if isinstance(cause := loss.cause, Replacement):
        return cause.setting or (
            cause.edit and cause.edit[2:]
        ) or loss.old.origin.position, cause.argument
    at = cause.missing or cause.call or loss.old.origin
    return at.position, cause.missing is None


def _harm(program: Program, same: list[_Loss], doubt: str = "") -> str:
    loss = same[0]
    own = {x.old.label: x for x in same if x.succession is loss.succession}
    lost = listed(
        [f"the {'protected ' * _is_guarded(x)}{x.row.holds} {label}" for label, x in own.items()]
    )
    verb = "replace" if isinstance(loss.cause, Replacement) else "delete"
    if isinstance(loss.cause, Replacement) and loss.cause.is_of_provider:
        lost = f"or lose{'s' * (not doubt)} track of {lost}"
    elif not doubt and any(x.old.is_on("protect") for x in same):
        doubt = "fails, as it would"
    others = [each.succession for each in same if each.old.label not in own]
    where = in_stacks(
        [each.succession for each in same if each.succession not in others] or [loss.succession]
    )
    where += f", and the like{in_stacks(others)}" * bool(in_stacks(others))
    return (
        f"{f'{doubt} {verb}' if doubt else f'{verb}s'} {lost}{where}: {_why(program, loss.cause)}"
    )


def _is_guarded(loss: _Loss) -> bool:
    return bool(loss.old.is_on("protect")) and not loss.row.holds.startswith("protected")


def _why(program: Program, cause: Vanishing | Replacement) -> str:
    if isinstance(cause, Replacement):
        name = cause.setting or program.dialect.name(cause.argument)
        if cause.was == cause.now:
            return f"{name} is still {cause.now}, but {cause.edit or 'what that reads has changed'}"
        is_far = cause.edit and cause.at and cause.edit[2:] != (cause.at.path, cause.at.line)
        return f"{name} goes from {cause.was} to {cause.now}" + f", as {cause.edit}" * bool(is_far)
    if cause.edit:
        return str(cause.edit)
    if cause.test:
        return f"it now depends on `{cause.test.excerpt}` at {cause.test.path}:{cause.test.line}"
    if cause.missing:
        return f"{cause.missing.path} no longer {'runs' if cause.is_unimported else 'makes it'}"
    return "the code no longer makes it"


def _finding(program: Program, same: list[_Loss]) -> Finding:
    loss, cause = same[0], same[0].cause
    subjects = [
        next((y for y in reversed(x.old.creators) if y not in x.succession.heirs), x.old)
        for x in same
    ]
    if isinstance(cause, Replacement):
        keeping = "put the old value back, or copy the data to a new resource first"
    else:
        retained = program.dialect.setting("retain_on_delete")
        keeping = f"undo the edit, or first deploy the resource with `{retained}`"
    unprotect = "run `pulumi state unprotect`, and " * any(
        bool(x.old.is_on("protect")) for x in same
    )
    allowing = unprotect + how_to_allow(program, subjects)
    fix = Fix.declined(f"To keep the data, {keeping}. If the loss is meant, {allowing}.")
    found = _placed(program, loss, f"Deploying {_harm(program, same)}", fix)
    edit = cause.edit
    return found._replace(
        address=subjects[0].label,
        concerns=causes(program, [each.succession for each in same]),
        cause=f"{type(cause).__name__} {f'{edit.path}:{edit.line}' if edit else found.path}",
        where=program.folder + in_stacks([each.succession for each in same]),
    )


def _placed(program: Program, loss: _Loss, message: str, fix: Fix) -> Finding:
    if not isinstance(cause := loss.cause, Replacement):
        return where_it_was(program, cause, message, fix)
    stack = loss.succession.inventories[1].stack
    source = program.project.find(stack.path) if stack.path else program.stacks.source
    if cause.setting and source:
        return Finding(source.path, line_of(source, "config", cause.setting), 1, "", message, fix)
    return at_call(program, loss.succession.heirs[loss.old].sites[0], message, fix, cause.at)
