"""Runs a child process under a time limit."""

import contextlib
import os
import signal
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from codemods.errors import StackmendError


class CannotCheck(StackmendError):
    """Why a program or module could not be checked."""


Finished = subprocess.CompletedProcess[str]


def run(
    command: Sequence[str], folder: Path, environment: Mapping[str, str], seconds: float
) -> Finished:
    """Whatever the command started ends with it."""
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
            )
        except OSError as error:
            raise CannotCheck(f"can't run {command[0]}: {error.strerror}") from error
        try:
            status = child.wait(seconds)
        except subprocess.TimeoutExpired:
            raise CannotCheck(f"stopped after {seconds:g} seconds; see --timeout") from None
        finally:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)
            child.wait()
        stdout.seek(0)
        stderr.seek(0)
        return Finished(command, status, stdout.read(), stderr.read())
