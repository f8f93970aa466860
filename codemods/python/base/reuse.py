"""Whether code has callers besides the one that an alias in it would be meant for."""

from collections.abc import Iterator

import libcst as cst

from codemods.python.reading.declarations import name_of
from codemods.python.reading.file import Files
from codemods.python.reading.located import Located, per_node
from codemods.python.reading.usage import definition_run_by, function_called
from codemods.python.tracing.frames import Frame


def reuse(files: Files, frame: Frame) -> tuple[str, str] | None:
    """The name of a function or class on the way to the frame, and how others may use it."""
    for run in frame.stack():
        function = run.call and function_called(run.call)
        if not (run.call and function):
            continue
        name = name_of(definition_run_by(function))
        if files.program.is_shared(function.file.path) and not files.program.is_library:
            return name, "any program may use"
        for use in _uses(function):
            if use.node is not run.call.node:
                return name, f"is also used at {use.file.path}:{use.file.line(use.start)}"
    return None


@per_node
def _uses(function: Located) -> list[Located]:
    return list(_found(function.file.files, function))


def _found(files: Files, function: Located) -> Iterator[Located]:
    definition = definition_run_by(function)
    for path in files.program.users_of(function.file.path, name := name_of(definition)):
        module = Located(file := files.get(path), file.module)
        words = {name, *(x.name for x in file.scopes.imports if (x.imported or "").endswith(name))}
        calls = (x for x in file.nodes(cst.Call) if file.code(x.func).rpartition(".")[2] in words)
        yield from (call for call in map(module.at, calls) if function_called(call) == function)
        bases = (base for cls in module.within(cst.ClassDef) for base in cls.members)
        yield from (base for base in bases if base.resolved() == definition)
