"""What writing files takes of the operating system: staged copies, locks and held signals."""

import hashlib
import os
import re
import shutil
import signal
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from codemods.errors import FileError

STAGED_NAME = re.compile(r"\.stackmend-[0-9a-f]{32}\.tmp")
_STOPS = ("SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM", "SIGUSR1", "SIGUSR2", "SIGALRM", "SIGXCPU")


def staged_path(target: Path, role: str = "new") -> Path:
    digest = hashlib.sha256(os.fsencode(f"{role}/{target.name}")).hexdigest()
    return target.with_name(f".stackmend-{digest[:32]}.tmp")


def stage(cleanup: ExitStack, root: Path, path: str, data: bytes, role: str = "new") -> Path:
    """A file that one rename puts in the place of `path`. The caller has locked its folder."""
    target = root / path
    if target.resolve() != target:
        raise FileError(path, None, "the path has become a link since it was read")
    # The mode counts too, as root may write anything.
    if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
        raise FileError(path, None, "the file is read-only")
    temporary = staged_path(target, role)
    with writing(path):
        temporary.unlink(missing_ok=True)
        with temporary.open("xb") as file:
            cleanup.callback(temporary.unlink, missing_ok=True)
            if target.exists():
                shutil.copymode(target, temporary)
                if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in a container
                    os.chown(temporary, target.stat().st_uid, target.stat().st_gid)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    return temporary


@contextmanager
def writing(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(path, None, f"can't write the file: {error.strerror}") from None


@contextmanager
def locked(root: Path, folders: Iterable[str]) -> Iterator[None]:
    """Waits for another run to be done there. The lock is no file, and ends with its process."""
    with ExitStack() as held:
        if sys.platform != "win32":
            import fcntl

            for folder in sorted(set(folders)):  # one order for all, so that none waits for ever
                with suppress(OSError):  # some network file systems can't lock a folder
                    descriptor = os.open(root / folder, os.O_RDONLY)
                    held.callback(os.close, descriptor)
                    fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold the signals that ask us to stop until the block is done."""
    if threading.current_thread() is not threading.main_thread():
        yield  # only the main thread can set a handler
        return
    held: list[int] = []
    handlers = {
        number: signal.signal(number, lambda received, _: held.append(received))
        for number in signal.Signals
        if number.name in _STOPS and signal.getsignal(number) is not None  # else it can't be reset
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for received in held:
            signal.raise_signal(received)
