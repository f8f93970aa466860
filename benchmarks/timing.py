"""Time whole commands, taking turns so that a busy moment hits all alike."""

import os
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

ENVIRONMENT = {"PATH": os.environ["PATH"], "CHECKPOINT_DISABLE": "1"}


class Command(NamedTuple):
    arguments: Sequence[str | Path]
    folder: Path
    statuses: tuple[int, ...] = (0,)  # any other means that it didn't do the work


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def in_turn(commands: Sequence[Command], rounds: int) -> list[Cost]:
    """The median wall time and the peak memory of each, after a round to warm the disk cache."""
    runs = [[_run(command) for command in commands] for _ in range(rounds + 1)][1:]
    return [
        Cost(median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))
        for costs in zip(*runs, strict=True)
    ]


def _run(command: Command) -> Cost:
    quiet = subprocess.DEVNULL
    start = time.perf_counter()
    with subprocess.Popen(
        command.arguments, cwd=command.folder, env=ENVIRONMENT, stdout=quiet, stderr=quiet
    ) as process:
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in command.statuses:
        raise SystemExit(f"{command.arguments} exited {process.returncode} in {command.folder}")
    return Cost(seconds, usage.ru_maxrss / 1024)
