"""Whether a shared function gives what it gave at the base."""

from codemods.engine.project import Project
from codemods.errors import FileError
from codemods.pulumi.stacks import Stack, Stacks
from codemods.python.reading.located import Located
from codemods.python.revision import Revision
from codemods.python.screening.changes import Definition
from codemods.python.sdk.normal_form import NormalForms
from codemods.python.tracing.tracer import Tracer
from codemods.renames.model import Form


def gives_the_same(project: Project, function: Definition, stacks: Stacks) -> bool:
    """Whether a shared function that takes nothing gives each stack what it gave."""
    assert project.base
    base = project.base

    def is_same(stack: Stack) -> bool:
        return _result(base, function, stack) == _result(project, function, stack)

    try:
        # Most read no config, which spares reading each stack's file.
        names = stacks.files or [None]
        return all(is_same(Stack(x, stacks.name)) or is_same(stacks.stack(x)) for x in names)
    except FileError:
        return False


def _result(project: Project, function: Definition, stack: Stack) -> Form:
    path, name = function
    file = project.memo(_shared_code).files.get(path)
    call, _ = file.grafted(f"{name}()", Located(file, file.module).own(name)[0].node)
    tracer = Tracer(stack)
    return NormalForms(tracer, lambda function, name: "").of(
        tracer.module(file).trace(Located(file, call))
    )


def _shared_code(project: Project) -> Revision:
    return Revision(project.unpatched(), "")
