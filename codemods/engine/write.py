"""Write a patch: each module whole, or not at all."""

import os
import shutil
import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from uuid import uuid4

from codemods.engine.outcome import Batch, Outcome
from codemods.engine.patch import FileChange
from codemods.engine.tree import WorkingTree
from codemods.errors import FileError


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
    root = outcome.root
    with _uninterrupted(), ExitStack() as cleanup:
        # Both versions are on disk before the first rename, so undoing needs no free space.
        stage = partial(_stage, cleanup, root)
        staged = [
            (path, stage(path, after), None if before is None else stage(path, before))
            for path, before, after in changes
        ]
        _require_unchanged(outcome, batch)
        for count, (path, new, _) in enumerate(staged):
            try:
                os.replace(new, root / path)
            except OSError as error:
                for written, _, old in staged[:count]:
                    if old is None:
                        (root / written).unlink()
                    else:
                        os.replace(old, root / written)
                raise FileError(path, None, f"can't write the file: {error.strerror}") from None


def _stage(cleanup: ExitStack, root: Path, path: str, data: bytes) -> Path:
    target = root / path
    if target.resolve() != target:
        raise FileError(path, None, "the path has become a link since it was read")
    # The mode counts too, as root may write anything.
    if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
        raise FileError(path, None, "the file is read-only")
    temporary = target.with_name(f".stackmend-{uuid4().hex}.tmp")
    try:
        with temporary.open("xb") as file:
            cleanup.callback(temporary.unlink, missing_ok=True)
            if target.exists():
                shutil.copymode(target, temporary)
                if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in a container
                    os.chown(temporary, target.stat().st_uid, target.stat().st_gid)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise FileError(path, None, f"can't write the file: {error.strerror}") from None
    return temporary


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


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C and termination until the block is done."""
    if threading.current_thread() is not threading.main_thread():
        yield  # only the main thread is interrupted
        return
    held: list[int] = []
    handlers = {
        number: signal.signal(number, lambda received, _: held.append(received))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for received in held:
            signal.raise_signal(received)
