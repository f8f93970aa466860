"""The record of a write to several files, and what a later run makes of one that was killed.

It exists from when all files are staged until the last is in place, in the folder that holds them
all. Its writer keeps that folder locked, so whoever gets the lock and still finds it is alone.
"""

import os
import posixpath
from collections import Counter
from contextlib import ExitStack
from fnmatch import fnmatchcase
from pathlib import Path

import msgspec

from codemods.engine.patch import FileChange
from codemods.engine.staging import STAGED_NAME, locked, stage, staged_path, uninterrupted, writing
from codemods.engine.tree import CODE, JOURNAL, NEVER_SEARCHED, WorkingTree
from codemods.errors import FileError

_Entries = list[tuple[bytes, bytes | None, bytes]]  # a name may be in any encoding
# What --upgrade patches besides code.
_UPGRADED = (
    "Pulumi.*.y*ml",
    "pnpm-workspace.yaml",
    "pyproject.toml",
    "*requirements*.txt",
    "requirements.in",
    "constraints.txt",
)


def home(changes: list[FileChange]) -> str:
    return posixpath.commonpath([posixpath.dirname(change.path) for change in changes])


def record(folder: str, changes: list[FileChange]) -> bytes:
    entries = [(os.fsencode(posixpath.relpath(p, folder or ".")), *rest) for p, *rest in changes]
    return msgspec.json.encode(entries)


def require_whole(root: Path, folder: str) -> None:
    """For a command that writes nothing."""
    with locked(root, [folder]):
        changes = _read(root, folder)
        if 0 < len(_replaced(root, changes)) < len(changes):
            message = "`stackmend fix` was killed here with its patch half written; run it again"
            raise FileError(posixpath.join(folder, JOURNAL), None, message)


def recover(root: Path, folder: str) -> str | None:
    """Leaves the folder whole and without our files, and says what that took. Raises FileError."""
    journal = posixpath.join(folder, JOURNAL)
    with locked(root, [folder]), uninterrupted():
        changes = _read(root, folder)
        done = _settle(root, journal, changes)
        with writing(journal):
            (root / journal).unlink(missing_ok=True)
            for change in changes:
                for role in ("new", "old"):
                    staged_path(root / change.path, role).unlink(missing_ok=True)
            for file in (root / folder).iterdir():
                if STAGED_NAME.fullmatch(file.name):
                    file.unlink()
    return done and f"A fix in {folder or 'the root folder'} was killed midway, and is now {done}."


def _settle(root: Path, journal: str, changes: list[FileChange]) -> str | None:
    """No file is written unless it is, byte for byte, one of the two versions in the journal."""
    disk = WorkingTree(root)
    replaced = _replaced(root, changes)
    pending = [change for change in changes if change not in replaced]
    if not replaced or not pending:
        return None
    if all(disk.read(path) == after for path, _, after in replaced):
        _put(root, {path: before for path, before, _ in replaced})
        return "undone"
    if all(_keeps_fix(change, disk.read(change.path)) for change in replaced) and all(
        disk.read(path) == before for path, before, _ in pending
    ):
        _put(root, {path: after for path, _, after in pending})
        return "finished"
    has, lacks = (", ".join(change.path for change in part) for part in (replaced, pending))
    raise FileError(
        journal,
        None,
        f"`stackmend fix` was killed after it had patched {has} and before {lacks}, and they have"
        " been edited since; make them agree, then delete this file",
    )


def _replaced(root: Path, changes: list[FileChange]) -> list[FileChange]:
    """Of a file that was edited since, only its staged copy tells: the rename took that away."""
    disk = WorkingTree(root)
    return [
        change
        for change in changes
        if (now := disk.read(change.path)) != change.before
        and (now == change.after or not staged_path(root / change.path).exists())
    ]


def _keeps_fix(change: FileChange, now: bytes | None) -> bool:
    """Whether each line that the fix added is still there, and none that it removed is back."""
    before, after, edited = (Counter((x or b"").splitlines()) for x in (*change[1:], now))
    kept = all(edited[line] >= after[line] for line in after - before if line.strip())
    return kept and all(edited[line] <= after[line] for line in before - after if line.strip())


def _put(root: Path, contents: dict[str, bytes | None]) -> None:
    with ExitStack() as cleanup:
        for path, data in contents.items():
            with writing(path):
                if data is None:
                    (root / path).unlink()
                else:
                    os.replace(stage(cleanup, root, path, data, "old"), root / path)


def _read(root: Path, folder: str) -> list[FileChange]:
    """Anyone can commit a file of this name, so it is believed no further than it must be."""
    journal = posixpath.join(folder, JOURNAL)
    if not os.path.lexists(root / journal):
        return []
    advice = "see that the code beside it is whole, then delete this file"
    if _is_tracked(root / folder):
        raise FileError(journal, None, f"a journal that is in git is not replayed; {advice}")
    try:
        entries = msgspec.json.decode(WorkingTree(root).read(journal) or b"", type=_Entries)
        return [FileChange(_below(root, folder, name), old, new) for name, old, new in entries]
    except (msgspec.DecodeError, ValueError):
        raise FileError(journal, None, f"this is no journal of stackmend's; {advice}") from None


def _below(root: Path, folder: str, name: bytes) -> str:
    """Only code below the journal, and by no link. Raises ValueError."""
    path = posixpath.join(folder, os.fsdecode(name))
    target = Path(os.path.realpath(root / path))
    is_ours = path.endswith(CODE) or any(fnmatchcase(target.name, x) for x in _UPGRADED)
    is_code = is_ours and NEVER_SEARCHED.isdisjoint(os.fsdecode(name).lower().split("/"))
    if target != root / path or root / folder not in target.parents or not is_code:
        raise ValueError(path)
    return path


def _is_tracked(folder: Path) -> bool:
    """Git is asked in the folder itself, which may be in a submodule."""
    from codemods.git.command import answer

    in_git = any((each / ".git").exists() for each in (folder, *folder.parents))
    return in_git and answer(folder, "ls-files", "--", JOURNAL) != ""  # a refusal is no "no"
