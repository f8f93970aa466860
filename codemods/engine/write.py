"""Write a patch: each module whole, or not at all."""

import os
import posixpath
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from codemods.engine import journal, run
from codemods.engine.outcome import Batch, Outcome
from codemods.engine.patch import FileChange
from codemods.engine.settings import Settings
from codemods.engine.staging import locked, stage, uninterrupted, writing
from codemods.engine.tree import JOURNAL, WorkingTree, upward
from codemods.errors import FileError


def fix(settings: Settings, progress: run.Progress = lambda *_: None) -> Outcome:
    """Clear up after a run that was killed, then work out the patch and write it."""
    outcome = run.plan(settings, progress, journal.recover)
    write(outcome)
    return outcome


def write(outcome: Outcome) -> None:
    """A module that can't be written moves from the outcome's changes to its errors."""
    changes = {change.path: change for change in outcome.changes}
    failed: set[str] = set()
    for batch in _joined(outcome.batches):
        try:
            _write_batch(outcome, batch, [changes[p] for p in sorted(batch.paths) if p in changes])
        except FileError as error:
            message = f"{error.message}; nothing in its module or program was changed"
            outcome.errors.append(FileError(error.path, None, message))
            failed |= batch.paths
    outcome.changes = [change for change in outcome.changes if change.path not in failed]
    outcome.fixed = [f for f in outcome.fixed if failed.isdisjoint(e.path for e in f.fix.edits)]


def _joined(batches: list[Batch]) -> list[Batch]:
    """Modules that patch the same file stand or fall together."""
    by_path: dict[str, Batch] = {}
    for batch in batches:
        for other in {by_path[path] for path in batch.paths if path in by_path}:
            batch = Batch(batch.paths | other.paths, batch.read | other.read)
        by_path.update(dict.fromkeys(batch.paths, batch))
    return list(dict.fromkeys(by_path[path] for path in sorted(by_path)))


def _write_batch(outcome: Outcome, batch: Batch, changes: list[FileChange]) -> None:
    if not changes:
        return
    root, home = outcome.root, journal.home(changes)
    folders = {home, *(posixpath.dirname(change.path) for change in changes)}
    with locked(root, folders), uninterrupted(), ExitStack() as cleanup:
        _require_no_journal(root, folders)
        # Both versions are on disk before the first rename, so undoing needs no free space.
        staged = partial(stage, cleanup, root)
        moves = [
            (path, staged(path, after), None if before is None else staged(path, before, "old"))
            for path, before, after in changes
        ]
        _require_unchanged(outcome, batch)
        record = posixpath.join(home, JOURNAL)
        if len(changes) > 1:  # one rename can't be cut in half
            moves.insert(0, (record, staged(record, journal.record(home, changes)), None))
        _move_all(root, moves)
        (root / record).unlink(missing_ok=True)


def _move_all(root: Path, moves: list[tuple[str, Path, Path | None]]) -> None:
    for count, (path, new, _) in enumerate(moves):
        try:
            with writing(path):
                os.replace(new, root / path)
        except FileError:
            for written, _, old in reversed(moves[:count]):  # the journal goes last
                if old is None:
                    (root / written).unlink()
                else:
                    os.replace(old, root / written)
            raise


def _require_no_journal(root: Path, folders: set[str]) -> None:
    for folder in folders:
        for path in (posixpath.join(above, JOURNAL) for above in upward(folder)):
            if os.path.lexists(root / path):
                raise FileError(path, None, "another run has not finished here; run again")


def _require_unchanged(outcome: Outcome, batch: Batch) -> None:
    disk = WorkingTree(outcome.root)
    for path in sorted(batch.read):
        # Another batch may have written a file that this one only read.
        if path in outcome.project.patched and path not in batch.paths:
            continue
        try:
            saved = outcome.project.saved(path)
        except FileError:
            continue  # no rule needed it, or the module would have been left alone
        if disk.read(path) != (saved.data if saved else None):
            raise FileError(path, None, "the file changed after it was read; run again")
