"""Records a Pulumi program before and after, for each of its stacks."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from codemods.engine.source import decode
from codemods.engine.tree import PROJECT_FILES
from codemods.typescript.folders import Folders
from codemods.verify.change import Change
from codemods.verify.explanation import explain
from codemods.verify.interpreters import FLAGS, Interpreter, both_sdks, find_interpreter
from codemods.verify.process import CannotCheck
from codemods.verify.recorder.draws import FIRST, Draw
from codemods.verify.recording import ProgramError, Recording, record
from codemods.verify.result import Check
from codemods.verify.sdk_pins import repins
from codemods.verify.stacks import DEFAULT_STACK, PulumiProject


def check_programs(change: Change) -> Iterator[Check]:
    yield from _programs(change)
    for path in change.affected.libraries():
        if path not in change.recorded_files:
            yield Check(f"file {path}", unchecked=["no program that was recorded imports it"])


def _programs(change: Change) -> Iterator[Check]:
    changed, users = change.affected.programs(), change.affected.programs_using_shared_files()
    if not changed and not users:
        return  # nothing need be copied
    before, after = change.copies.before, change.copies.after
    left = {_name(before / folder): folder for folder in change.affected.gone_programs()}
    moved = set()
    for folder in sorted([*changed, *users]):
        if not PulumiProject.exists(after / folder):
            continue
        old = folder if PulumiProject.exists(before / folder) else None
        if old is None and (name := _name(after / folder)) in left:
            moved.add(old := left[name])
        yield from _checks(change, old, folder, itself_changed=folder in changed)
    for folder in changed:
        if not PulumiProject.exists(after / folder) and folder not in moved:
            reason = "it is gone; its resources stay until `pulumi destroy` is run"
            yield Check(_subject(folder), unchecked=[reason])


def _checks(change: Change, old: str | None, folder: str, itself_changed: bool) -> Iterator[Check]:
    """`old` is where the program was; a new one has no such folder."""
    subject = _subject(folder)
    try:
        project = PulumiProject.read(change.copies.after / folder)
        if project.runtime not in FLAGS and not itself_changed:
            return
        find = partial(find_interpreter, change.options, change.original, folder)
        now = find(project, is_old=False)
        # It may have been rewritten in the other language.
        former = project if old is None else PulumiProject.read(change.copies.before / old)
        was = find(project if former.runtime == project.runtime else former, is_old=True)
    except CannotCheck as error:
        yield Check(subject, unchecked=[str(error)])
        return
    for stack in change.options.stacks or project.stack_files() or [DEFAULT_STACK]:
        check = Check(f"{subject}, stack {stack}")
        try:
            _prepare_stack(change, check, old, project, stack.rpartition("/")[2])
            _compare(change, check, old, folder, (was, now), stack)
        except CannotCheck as error:
            check.unchecked.append(str(error))
        yield check


def _prepare_stack(
    change: Change, check: Check, old: str | None, project: PulumiProject, stack: str
) -> None:
    files = project.stack_files()
    if files and stack not in files:
        raise CannotCheck(f"there is no Pulumi.{stack}.yaml; the stacks are {', '.join(files)}")
    if not files:
        check.limits.append(f"there is no Pulumi.{stack}.yaml, so config has its defaults")
        return
    if project.config(stack, {}).environments:
        check.limits.append("config from ESC environments is not read; give it in --values")
    if old is not None:
        was = PulumiProject.read(change.copies.before / old)
        # A stack file that was never committed still describes what is deployed.
        if stack not in was.stack_files():
            was.stack_folder.mkdir(parents=True, exist_ok=True)
            shutil.copy(files[stack], was.stack_folder)


def _compare(
    change: Change,
    check: Check,
    old: str | None,
    new: str,
    interpreters: tuple[Interpreter, Interpreter],
    stack: str,
) -> None:
    project = PulumiProject.read(change.copies.after / new)
    was, now = interpreters
    if was == now and any("pulumi" in x for x in change.outcome.settings.upgrade):
        raise CannotCheck(f"an upgrade needs both SDKs; {both_sdks(project.runtime)}")
    record_old = partial(_record, change, change.copies.before, old, was, stack)
    record_new = partial(_record, change, change.copies.after, new, now, stack)
    try:
        before, checks_types = _old_side(check, record_old)
    except CannotCheck as error:
        if isinstance(error, ProgramError) and was == now:
            check.unchecked += _stale_pins(change, old, new, error.sdks, error.sdks)
        message = f"the old code did not run: {error}"
        if isinstance(error, ProgramError) and not error.lacks_input:
            message += "; if a made-up value is the cause, give the real one in --values"
        raise CannotCheck(message) from error
    try:
        after = record_new(checks_types=checks_types)
    except ProgramError as error:
        stale = _stale_pins(change, old, new, before.sdks, error.sdks)
        check.unchecked += stale
        message = f"the new code did not run: {error}"
        # Only a failure that the old code escaped on equal terms is the change's doing.
        fresh = sorted(set(error.stand_ins) - set(before.stand_ins))
        if fresh:
            message += f"; it was given made-up values: {', '.join(fresh)}; see --values"
        if error.lacks_input or fresh or stale or old is None:
            raise CannotCheck(message) from error
        check.failures.append(message)
        return
    # A file of types alone never runs.
    scripts = [path for path in after.files if after.runtime == "nodejs"]
    change.recorded_files.update(after.files, change.project.memo(Folders).reach(scripts))
    for built, source in change.affected.stale_builds(scripts).items():
        check.unchecked.append(f"both sides ran one build, {built}, though {source} changed")
    check.method = "recorded before and after"
    paths = tuple(change.copies.after / path for path in after.files)
    settings = (
        *(project.folder / name for name in PROJECT_FILES),
        project.stack_files().get(stack),
    )
    paths = (*paths, *(path for path in settings if path and path.exists()))
    sources = (decode(path.name, path.read_bytes()) for path in paths)
    options = change.options.with_comments(sources)
    explain(
        check, before, after, options, lambda draw, urns: (record_old(draw), record_new(draw, urns))
    )
    for message, is_major in _stale_pins(change, old, new, before.sdks, after.sdks).items():
        (check.unchecked if is_major else check.limits).append(message)


def _old_side(check: Check, record_old: Callable[..., Recording]) -> tuple[Recording, bool]:
    """And whether its types hold. If they don't, those of the new code prove nothing."""
    try:
        return record_old(checks_types=True), True
    except ProgramError as error:
        if not error.is_of_types:
            raise
        recording = record_old()
        check.limits.append(f"types are not checked, as the old code has an error: {error}")
        return recording, False


def _stale_pins(
    change: Change, old: str | None, new: str, was: dict[str, str], now: dict[str, str]
) -> dict[str, bool]:
    """What to say of each SDK that ran on both sides though its pin changed, and if by a major."""
    if old is None:
        return {}
    sides = (change.copies.before, old), (change.copies.after, new)
    shared = (name for name in was if was[name] == now.get(name))
    found = repins(change.outcome.settings, *sides, shared)
    return {each.told(was[each.name]): each.is_major for each in found}


def _record(
    change: Change,
    copy: Path,
    folder: str | None,
    interpreter: Interpreter,
    stack: str,
    draw: Draw = FIRST,
    old_urns: dict[str, str] | None = None,
    checks_types: bool = False,
) -> Recording:
    if folder is None:
        return Recording(())
    with change.copies.mounted(copy) as root:
        return record(
            root / folder,
            interpreter,
            stack=stack,
            values=change.values,
            root=root,
            original=change.original,
            timeout=change.options.timeout,
            draw=draw,
            old_urns=old_urns,
            checks_types=checks_types,
        )


def _subject(folder: str) -> str:
    return f"Pulumi program {folder or '.'}"


def _name(folder: Path) -> object:
    """A project's name, which stays when its folder moves. A broken one equals no other."""
    with suppress(CannotCheck):
        return PulumiProject.read(folder).name
    return object()
