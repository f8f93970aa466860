"""Where a run of a Python program starts, and what its imports and callbacks run."""

import posixpath
from collections.abc import Collection, Iterator

import libcst as cst

from codemods.gathering import grouped, reachable
from codemods.pulumi.adapter.files import per_file
from codemods.python.reading.file import PythonFile
from codemods.python.reading.located import Located, per_node
from codemods.python.reading.native import is_too_large
from codemods.python.screening.codebase import Codebase
from codemods.python.sources import Sources
from codemods.python.tracing.frames import Traced
from codemods.tracing.walking import BaseWalker, Entries

_IMPORTERS = ("import_module(", "__import__(", "runpy.", "exec(", "pkgutil.")


def entries_of(program: Sources, edited: Collection[str]) -> Entries:
    """A library's are the files in which an edit may tell."""
    own = [
        path
        for path, source in program.sources.items()
        if program.is_essential(path) and not (is_too_large(source) or program.is_test(path))
    ]
    chosen = tuple(path for path in own if path in edited)
    if program.is_library:
        return Entries(chosen)
    main = program.main
    found = next(
        (
            x
            for x in (main, posixpath.join(main, "__main__.py"))
            if x.endswith(".py") and program.project.find(x)
        ),
        None,
    )
    if found is None or any(x in program.sources[path].text for path in own for x in _IMPORTERS):
        return Entries(tuple(dict.fromkeys(filter(None, (found, *own)))))
    return Entries((found,), chosen)


class Walker(BaseWalker[Traced]):
    def _steps(self, function: Traced) -> Iterator[Traced]:
        return map(function.at, _steps_by_function(function.file).get(function.node, ()))

    def _imported(self, step: Traced) -> list[str] | None:
        if isinstance(step.node, cst.Call):
            return None
        return [] if self._files.program.is_library else _modules_run_by(step)

    def _runs_for(self, call: Traced) -> list[Traced | None]:
        return [self._tracer.enter(call) or self._callback(call)]

    def _callback(self, call: Traced) -> Traced | None:
        output, method = call.method
        function = (
            self._tracer.resolve(call.members[0]) if method == "apply" and call.members else None
        )
        if function is None or not isinstance(function.node, cst.FunctionDef):
            return None
        values = {each.name.value: output for each in function.node.params.params[:1]}
        return self._tracer.started(function, call, None, values)


@per_node
def _modules_run_by(statement: Located) -> list[str]:
    """The program's own, and the shared ones that make something as they are imported."""
    file, program = statement.file, statement.file.program
    code = program.project.memo(Codebase)
    if isinstance(node := statement.node, cst.Import):
        named = [each.evaluated_name for each in node.names]
    else:
        named = [each.imported or "" for each in file.scopes.imports if each.node is node]
    paths = (
        code.modules_named(file.path, name, "") or _like(program.paths, name) for name in named
    )
    direct = [path for found in paths for path in found]
    found = reachable(direct, lambda path: () if path in program.sources else code.imported(path))
    return [path for path in found if path in program.sources or code.registers_on_import(path)]


def _like(paths: list[str], name: str) -> list[str]:
    """An import that leads nowhere may rest on a change to `sys.path`."""
    stem = name.lstrip(".").partition(".")[0]
    return [
        x for x in paths if stem != "pulumi" and x.endswith((f"/{stem}.py", f"/{stem}/__init__.py"))
    ]


@per_file
def _steps_by_function(file: PythonFile) -> dict[cst.CSTNode, list[cst.CSTNode]]:
    steps = sorted(
        (*file.nodes(cst.Import), *file.nodes(cst.ImportFrom), *file.nodes(cst.Call)),
        key=file.start,
    )
    return grouped((file.enclosing(x, cst.FunctionDef) or file.module, x) for x in steps)
