"""Whether code has callers besides those that an alias in it is meant for."""

from collections.abc import Iterable, Iterator

import libcst as cst

from codemods.python.reading.declarations import name_of
from codemods.python.reading.file import Files
from codemods.python.reading.located import Located
from codemods.python.reading.usage import definition_run_by, function_called
from codemods.python.tracing.frames import Frame


def other_caller(files: Files, frames: Iterable[Frame]) -> tuple[str, str] | None:
    """The name of a function or class on the way to the frames, and another place that uses it."""
    calls: dict[Located, set[cst.CSTNode]] = {}
    for run in (run for frame in frames for run in frame.stack()):
        if run.call and (entered := function_called(run.call)):
            calls.setdefault(entered, set()).add(run.call.node)
    for function, ours in calls.items():
        for use in _uses(files, function):
            if use.node not in ours:
                place = f"{use.file.path}:{use.file.line(use.start)}"
                return name_of(definition_run_by(function)), place
    return None


def _uses(files: Files, function: Located) -> Iterator[Located]:
    definition = definition_run_by(function)
    for path in files.program.users_of(function.file.path, name_of(definition)):
        module = Located(file := files.get(path), file.module)
        yield from (call for call in module.within(cst.Call) if function_called(call) == function)
        bases = (base for cls in module.within(cst.ClassDef) for base in cls.members)
        yield from (base for base in bases if base.resolved() == definition)
