"""One finding for each edit that loses data, however many instances and deployments it reaches."""

import shlex
from collections.abc import Iterator
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.catalogue.holders import BY_ITS_NAME
from codemods.engine.findings import Finding, Fix, Note
from codemods.engine.registry import selected_rules
from codemods.engine.tree import INPUTS
from codemods.errors import FileError
from codemods.gathering import grouped
from codemods.renames.wording import listed
from codemods.terraform.addresses import Every, Segment, keyless, spell, whole
from codemods.terraform.changes import views
from codemods.terraform.changes.allowed import is_allowed_in
from codemods.terraform.changes.declared import declared
from codemods.terraform.changes.differences import shown
from codemods.terraform.changes.forecast import Forecast, Lack, Missing
from codemods.terraform.changes.losses import Loss, losses
from codemods.terraform.changes.overlap import besides_renames
from codemods.terraform.changes.unfollowed import broken_inputs, unfollowed
from codemods.terraform.deployments import is_showcase
from codemods.terraform.findings import finding, place
from codemods.terraform.module import Module
from codemods.terraform.reach import unchecked
from codemods.terraform.scope import Scope

_RENAMES = "tf-rename-moved"


class _Seen(NamedTuple):
    loss: Loss
    forecast: Forecast


def findings_of(module: Module) -> Iterator[Finding | Note]:
    if errors := module.errors(needed=True) or broken_inputs(module):
        raise errors[0]
    try:
        yield from map(Note, unfollowed(module))
        seen = [
            _Seen(left, forecast)
            for forecast in (Forecast(module, view) for view in views.as_root(module))
            for loss in losses(forecast)
            if (left := _unless_said(loss, forecast))
        ]
    except FileError as error:
        yield unchecked(module, "Deletions", error)
        return
    sure = [each for each in seen if each.loss.is_sure]
    for same in grouped((_edit(each.loss), each) for each in sure).values():
        yield _finding(module, same)
    reported = {keyless(each.loss.old.address) for each in sure}
    unsure = (
        x for x in seen if x.forecast.view.new and keyless(x.loss.old.address) not in reported
    )
    for same in grouped((_edit(each.loss), each) for each in unsure).values():
        yield _note(module, same)


def _unless_said(loss: Loss, forecast: Forecast) -> Loss | None:
    """What is left of it, where it may be allowed, or be another finding's."""
    top, old = forecast.module, loss.old.address
    if is_showcase(top) and not is_showcase(_home(loss).module):
        return None  # the library's own finding says it
    places = list(dict.fromkeys([old, forecast.follow(old)]))
    if any(is_allowed_in(forecast, each) for each in places):
        return None
    rules = selected_rules(top.settings.select, top.settings.ignore)
    return besides_renames(loss, forecast) if any(x.id == _RENAMES for x in rules) else loss


def _home(loss: Loss) -> Scope:
    """Where the edit is."""
    return loss.blame.scope if loss.blame else loss.new.scope


def _edit(loss: Loss) -> tuple[object, ...]:
    return keyless(loss.subject), loss.replacement and loss.replacement.argument


def _subject(same: list[_Seen]) -> str:
    """The instance, or else the block, with the keys that all have in common."""
    subjects = [whole(x.subject) if _is_whole(x) else x.subject for x, _ in same]
    steps = (set(each) for each in zip(*subjects, strict=True))
    shared = (x.pop() if len(x) == 1 else Segment(x.pop().name) for x in steps)
    return spell(tuple(Segment(x.name) if x.key is Every.KEY else x for x in shared))


def _is_whole(loss: Loss) -> bool:
    if not isinstance(loss.new, Missing):
        return False
    return loss.new.lack in (Lack.BLOCK, Lack.INSTANCES) or not loss.is_sure


def _where(module: Module, same: list[_Seen]) -> str:
    found = [forecast.view for _, forecast in same]
    names = [views.called(x.name) for x in found if x.name]
    if names:
        return f"in {listed(list(dict.fromkeys(names)))}"
    whose = module.folder or "this module"
    return f"for callers of {whose}" + " that keep its defaults" * all(x.new for x in found)


def _lost(same: list[_Seen]) -> str:
    nouns = {
        spell(loss.old.address).replace("[*]", ""): loss.row.holds if loss.row else "call"
        for loss, _ in same
    }
    return listed([f"the {noun} {name}" for name, noun in nouns.items()])


def _why(loss: Loss, subject: str) -> str:
    at = f" ({loss.blame.place})" if loss.blame else ""
    if loss.replacement:
        name, (old, new, _, through) = loss.replacement
        name = f"{name} follows {through}, which" if through else name
        if shown(old) == shown(new):
            return f"{name} is still {shown(new)}, but what that reads has changed{at}"
        return f"{name} goes from {shown(old)} to {shown(new)}{at}"
    assert isinstance(loss.new, Missing)
    match loss.new.lack:
        case Lack.BLOCK:
            _, block = loss.step
            whose = "its block" if loss.subject == loss.old.address else subject
            return f"{whose} is gone from {place(block)}"
        case Lack.INSTANCES:
            return f"{subject} is switched off{at}"
        case _:
            return f"{spell(keyless(loss.subject))} no longer has that key{at}"


def _keeping(loss: Loss, forecast: Forecast) -> str:
    if loss.replacement:
        return "put the old value back, or copy the data to a new resource first"
    assert isinstance(loss.new, Missing)
    if loss.new.lack is not Lack.BLOCK:
        return "undo the edit, or take it out of the state with `terraform state rm`"
    if any(any(declared(x).removals(rest)) for x, rest in forecast.levels(loss.old.address)):
        return "set `destroy = false` in the lifecycle of its removed block"
    return "put the block back, or write a removed block for it with `destroy = false`"


def _finding(module: Module, same: list[_Seen]) -> Finding:
    loss, forecast = same[0]
    subject, where = _subject(same), _where(module, same)
    verb = "replaces" if loss.replacement else "deletes"
    guess = ", which by its source holds data," * (loss.row is BY_ITS_NAME)
    message = f"Deploying {verb} {_lost(same)}{guess} {where}: {_why(loss, subject)}"
    reason = (
        f"To keep the data, {_keeping(loss, forecast)}. If the loss is meant, add the comment "
        f"`# stackmend: allow-delete[{subject}] why` to {_comments_home(module, same)}, "
        f"or pass `--allow-delete {shlex.quote(subject)}`."
    )
    found = _placed(loss, message, Fix.declined(reason))
    was_in = loss.step[1].document.path
    causes = [x.loss.blame.path if x.loss.blame else was_in for x in same]
    called_from = () if _home(loss).module is module else module.paths
    return found._replace(
        address=subject,
        concerns=(
            *causes,
            *(x.forecast.view.name for x in same if x.forecast.view.name),
            *called_from,
        ),
        cause=f"{verb} {loss.blame.place if loss.blame else was_in}",
        where=where.removeprefix("in ").removeprefix("for "),
    )


def _comments_home(module: Module, same: list[_Seen]) -> str:
    """In the module, a comment would allow the same loss in its other deployments."""
    names = dict.fromkeys(forecast.view.name for _, forecast in same)
    files = [name for name in names if name.endswith(INPUTS)]
    is_some = len(files) == len(names) < len(views.deployed(module))
    return listed(files) if is_some else module.folder or "the root module"


def _placed(loss: Loss, message: str, fix: Fix) -> Finding:
    """At the block that leads to it, in the module that was edited."""
    home, scope, block = _home(loss), loss.new.scope, loss.new.block
    while scope is not home and scope.caller:
        scope, block = scope.caller[:2]
    if block:
        name = loss.replacement and loss.replacement.argument.partition(".")[0]
        return finding(home.module, block, message, fix, block.attributes.get(name or ""))
    path, line = _nearest(home.module, loss.step[1])
    return Finding(path, line, 1, "", message, fix, is_gone=True)


def _nearest(module: Module, gone: hcl.Block) -> tuple[str, int]:
    """The block that followed it, or else the start of its file or of another."""
    name = gone.document.path.rpartition("/")[2]
    source = next((x for x in module.sources if x.path.rpartition("/")[2] == name), None)
    if source is None or name.endswith(".json"):
        usual = (x for x in module.sources if x.path.endswith(("main.tf", "versions.tf")))
        return (source or next(usual, module.sources[0])).path, 1
    later = {
        (x.type, x.labels) for x in gone.document.blocks() if x.start > gone.start and x.labels
    }
    lines = (x.line for x in module.document(source).blocks() if (x.type, x.labels) in later)
    return source.path, next(lines, min(gone.line, source.text.rstrip("\n").count("\n") + 1))


def _note(module: Module, same: list[_Seen]) -> Note:
    loss, subject, where = same[0].loss, _subject(same), _where(module, same)
    if loss.replacement:
        doubt = f"may replace {_lost(same)} {where}: {_why(loss, subject)}"
    elif same[0].forecast.takes_from(loss.old.address):
        doubt = f"deletes whatever the moved blocks leave in {subject} {where}, a remote module"
    elif loss.row:
        doubt = f"may delete {_lost(same)} {where}: {subject} may have fewer instances"
    else:
        doubt = f"deletes all in {subject} {where}, a remote module that we can't see into"
    return Note(f"Deploying {doubt}. Check the plan.")
