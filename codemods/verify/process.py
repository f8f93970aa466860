"""Runs a child process under a time limit."""

import contextlib
import os
import signal
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from threading import Event
from time import monotonic

from codemods.errors import StackmendError

INHERITED = ("PATH", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "LD_LIBRARY_PATH")
"""The variables of the environment that every child gets."""


class CannotCheck(StackmendError):
    """Why a program or module could not be checked."""


Finished = subprocess.CompletedProcess[str]


def run(
    command: Sequence[str],
    folder: Path,
    environment: Mapping[str, str],
    seconds: float,
    stop: Event | None = None,
    shared_files: Sequence[int] = (),
) -> Finished:
    """Whatever the command started ends with it. Another thread may `stop` it."""
    # Files, not pipes: a grandchild that kept a pipe open would outlast the limit.
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as stdout,
        tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as stderr,
    ):
        try:
            child = subprocess.Popen(
                command,
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
                start_new_session=True,
                pass_fds=shared_files,
            )
        except OSError as error:
            raise CannotCheck(f"can't run {command[0]}: {error.strerror}") from error
        try:
            status = _wait(child, seconds, stop or Event())
        finally:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)
            child.wait()
        stdout.seek(0)
        stderr.seek(0)
        return Finished(command, status, stdout.read(), stderr.read())


def _wait(child: subprocess.Popen[bytes], seconds: float, stop: Event) -> int:
    deadline = monotonic() + seconds
    while child.poll() is None:
        if stop.wait(0.01):
            raise CannotCheck("it was interrupted")
        if monotonic() > deadline:
            raise CannotCheck(f"stopped after {seconds:g} seconds; see --timeout")
    return child.returncode
