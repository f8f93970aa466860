"""The logical names that a checkout's TypeScript gives to resources and components."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.planting.pulumi import ENDING, Renaming, units_in
from codemods.engine.findings import Edit
from codemods.typescript.program import TypeScriptProgram
from codemods.typescript.reading.declarations import ancestry, base_of, method_of, parameters_of
from codemods.typescript.reading.located import Located
from codemods.typescript.reading.names import is_providers

_BASES = ("pulumi.ComponentResource", "pulumi.CustomResource", "pulumi.dynamic.Resource")


def candidates(clone: Path) -> list[Renaming]:
    """Found by their classes, with no tracing, so that what the tracer overlooks is among them."""
    project, folders = units_in(clone, "typescript")
    return [
        Renaming(project, "typescript", folder, _lengthened(call.members[0]))
        for folder in folders
        for call in _constructions(TypeScriptProgram(project, folder))
        if call.members and _takes_a_logical_name(call["constructor"])
    ]


def _lengthened(name: Located) -> Edit:
    if name.kind in ("string", "template_string"):
        return name.replaced(name.code[:-1] + ENDING + name.code[-1])
    return name.replaced(f"`${{{name.code}}}{ENDING}`")


def _constructions(program: TypeScriptProgram) -> Iterator[Located]:
    """In a program, only of the files that it runs."""
    run_files = program.paths if program.is_library else program.folders.run_by(program.folder)
    paths = sorted(x for x in {*run_files} & {*program.paths} if not program.is_test(x))
    for file in () if program.errors(needed=False) else program.files.parsed(paths):
        yield from (Located(file, each) for each in file.nodes("new_expression"))


def _takes_a_logical_name(cls: Located) -> bool:
    if not (own := ancestry(cls)):
        return is_providers(cls.qualified_name)
    base, constructor = base_of(own[-1]), method_of(own, "constructor")
    first = next(iter(parameters_of(constructor)), None) if constructor else None
    is_text = first is None or (first.annotation is not None and first.annotation.code == "string")
    return is_text and base is not None and base.qualified_name.startswith(("pulumi_", *_BASES))
