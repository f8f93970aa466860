"""Whether code has callers besides those that an alias in it is meant for."""

from collections.abc import Iterable, Iterator

import libcst as cst

from codemods.python.aliases.changes import is_test
from codemods.python.aliases.instances import Site
from codemods.python.folders import Folders
from codemods.python.program import Program
from codemods.python.reading.usage import function_called
from codemods.python.reading.values import Value


def other_caller(program: Program, sites: Iterable[Site]) -> tuple[str, Value] | None:
    """The name of a function or class on the way to the sites, and another use of it."""
    calls: dict[Value, set[cst.CSTNode]] = {}
    for run in (run for site in sites for run in site.frame.stack()):
        if run.call and (entered := function_called(run.call.value)):
            calls.setdefault(entered, set()).add(run.call.node)
    for function, ours in calls.items():
        for use in _uses(program, function):
            if use.node not in ours:
                return _named(function).name.value, use
    return None


def _named(function: Value) -> cst.FunctionDef | cst.ClassDef:
    assert isinstance(function.node, cst.FunctionDef)
    owner = function.file.scopes.scope(function.node)
    is_constructor = function.node.name.value == "__init__"
    return owner if is_constructor and isinstance(owner, cst.ClassDef) else function.node


def _uses(program: Program, function: Value) -> Iterator[Value]:
    """In the program; for a shared package, in the whole project."""
    project, definition = program.project, _named(function)
    is_shared = not project.memo(Folders).is_program(
        project.memo(Folders).unit_of(function.file.path)
    )
    paths = [p for p in project.code_files if p.endswith(".py")] if is_shared else program.paths
    word = definition.name.value.encode()
    for path in paths:
        if word not in (project.tree.read(path) or b"") or is_test(program, path):
            continue
        file = program.files.get(path)
        for call in file.nodes(cst.Call):
            if function_called(Value(file, call)) == function:
                yield Value(file, call)
        for cls in file.nodes(cst.ClassDef):
            bases = (Value(file, base.value) for base in cls.bases)
            yield from (base for base in bases if base.resolved().node is definition)
