"""Share work among the cores, in forked processes that start with all that we have read.

A worker only saves time. What it doesn't deliver, whatever the reason, the caller does itself,
and so meets any error in its own process.
"""

import os
import pickle
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, BinaryIO, TypeVar

Job = TypeVar("Job")
Done = TypeVar("Done")


def usable_cores() -> int:
    # A fork copies the locks that other threads hold, and never the threads that would free them.
    if not hasattr(os, "fork") or threading.active_count() > 1:
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def in_workers(
    work: Callable[[Job], Done], jobs: Sequence[Job], count: int
) -> Iterator[Iterator[Done | None]]:
    """Each job's result in order, or None. No worker outlives the block."""
    with ExitStack() as cleanup:
        pipes: list[BinaryIO] = []
        with suppress(OSError):  # the system may have no more processes for us
            while count > 1 and len(pipes) < count:
                pipes.append(_start(cleanup, map(work, jobs[len(pipes) :: count])))
        turns = (number % count for number in range(len(jobs)))
        yield (_receive(pipes[turn]) if turn < len(pipes) else None for turn in turns)


def _start(cleanup: ExitStack, results: Iterator[object]) -> BinaryIO:
    reading, writing = os.pipe()
    pipe = cleanup.enter_context(os.fdopen(reading, "rb"))
    with os.fdopen(writing, "wb") as sender:
        if pid := os.fork():
            cleanup.callback(_stop, pid)
            return pipe
        try:
            pipe.close()  # so that the next write fails if the parent is killed
            for result in results:
                sender.write(pickle.dumps(result))
                sender.flush()
        finally:
            os._exit(0)


def _receive(pipe: BinaryIO) -> Any:
    with suppress(EOFError, pickle.UnpicklingError):
        return pickle.load(pipe)
    return None


def _stop(pid: int) -> None:
    with suppress(ProcessLookupError, ChildProcessError):  # a host program may reap its children
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)
