"""Whether code has callers besides the one that an alias in it would be meant for."""

from codemods.typescript.reading.declarations import name_of
from codemods.typescript.reading.file import Files
from codemods.typescript.reading.located import Located, per_node
from codemods.typescript.reading.usage import calls_of, definition_run_by
from codemods.typescript.tracing.frames import Traced


def reuse(files: Files, call: Traced) -> tuple[str, str] | None:
    """The name of a function or class on the way to a call, and how others may use it."""
    for run in call.frame.stack():
        if run.call is None:
            break
        function = Located(call.file, run.node)
        name = name_of(definition_run_by(function))
        if files.program.is_shared(function.file.path) and not files.program.is_library:
            return name, "any program may use"
        for use in _uses(function) if name and run.call.called else ():
            if use.node is not run.call.node:
                return name, f"is also used at {use.file.path}:{use.file.line(use.start)}"
        call = run.call
    return None


@per_node
def _uses(function: Located) -> list[Located]:
    return calls_of(function)[0]
