"""The logical names that a checkout's Python gives to resources and components."""

from pathlib import Path

from benchmarks.planting.pulumi import ENDING, Renaming, units_in
from codemods.python.program import PythonProgram
from codemods.python.sdk.calls import resources_in


def candidates(clone: Path) -> list[Renaming]:
    """Found by their classes, with no tracing, so that what the tracer overlooks is among them."""
    project, folders = units_in(clone, "pulumi")
    return [
        Renaming(project, "pulumi", program.folder, name.replaced(f'({name.code}) + "{ENDING}"'))
        for program in (PythonProgram(project, folder) for folder in folders)
        if not program.errors(needed=False)
        for file in program.files.parsed(x for x in program.paths if not program.is_test(x))
        for call in resources_in(file).values()
        if (name := call.name) and call.call.holds(name)
    ]
