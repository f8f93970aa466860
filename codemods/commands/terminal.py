"""Stdout carries the result alone. Notes, errors, summaries and progress go to stderr."""

import os
import sys
from collections.abc import Callable, Iterable
from importlib import import_module
from time import monotonic
from typing import TextIO, TypeVar

from codemods.engine.run import Outcome, check
from codemods.engine.settings import Settings
from codemods.report import log, summary, text

QUIET_SECONDS = 1.0
T = TypeVar("T")


def show(result: str | bytes) -> None:
    """`report` has made it fit for a log."""
    _write(sys.stdout, result if isinstance(result, bytes) else result.encode())


def show_lines(lines: Iterable[str]) -> None:
    show("".join(f"{log.line(line)}\n" for line in lines))


def tell(message: str) -> None:
    _write(sys.stderr, f"{log.line(message)}\n".encode())


def tell_all(lines: Iterable[str]) -> None:
    for line in lines:
        tell(line)


def list_findings(settings: Settings) -> None:
    outcome = with_progress(check, settings)
    show_findings(outcome, settings.output_format)
    finish(outcome, summary.of_check(outcome), outcome.exit_status)


def show_findings(outcome: Outcome, output_format: str) -> None:
    if output_format == "text":
        show(text.render(outcome, colour=_in_colour()))
    else:
        show(import_module(f"codemods.report.{output_format}").render(outcome))


def show_patch(patch: bytes) -> None:
    show(text.patch_on_screen(patch, _in_colour()) if sys.stdout.isatty() else log.fenced(patch))


def show_markdown(page: str) -> None:
    if not _in_colour():
        show(page)
        return
    from rich.console import Console
    from rich.markdown import Markdown

    Console().print(Markdown(page))


def finish(outcome: Outcome, last_words: str, status: int = 0) -> None:
    for note in outcome.notes:
        tell(f"note: {note}")
    for error in outcome.errors:
        tell(f"error: {text.describe_error(outcome.root, error)}")
    tell_all(last_words.split("\n"))
    sys.exit(2 if outcome.errors else status)


def with_progress(work: Callable[..., T], *arguments: object) -> T:
    """A counter that appears once a run is slow: in place on a terminal, rarely in a log."""
    live = sys.stderr.isatty()
    interval = 0.1 if live else 10.0
    due = monotonic() + max(QUIET_SECONDS, interval)
    shown = False

    def report(done: int, total: int) -> None:
        nonlocal due, shown
        if monotonic() >= due:
            due, shown = monotonic() + interval, True
            line = f"Checked {done} of {total} modules and programs"
            _write(sys.stderr, (f"\r{line}" if live else f"{line}\n").encode())

    try:
        return work(*arguments, report)
    finally:
        if shown and live:
            _write(sys.stderr, b"\r\x1b[K")


def _in_colour() -> bool:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return sys.stdout.isatty() and not plain


def _write(stream: TextIO, data: bytes) -> None:
    try:
        stream.buffer.write(data)
        stream.buffer.flush()
    except OSError as error:
        # Python flushes again at exit, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if not isinstance(error, BrokenPipeError):  # `| head` has seen enough; the status stands
            raise
