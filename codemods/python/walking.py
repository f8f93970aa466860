"""Goes through a program's calls in the order of a run, from its entry and through its imports."""

import posixpath
from collections.abc import Collection, Iterator
from typing import NamedTuple

import libcst as cst

from codemods.errors import FileError
from codemods.gathering import grouped, reachable
from codemods.python.reading.file import Files, PythonFile, per_file
from codemods.python.reading.located import Located, per_node
from codemods.python.reading.native import is_too_large
from codemods.python.screening.codebase import Codebase
from codemods.python.sources import Sources
from codemods.python.tracing.frames import Traced
from codemods.python.tracing.tracer import Tracer

_MAX_CALLS = 200_000
_IMPORTERS = ("import_module(", "__import__(", "runpy.", "exec(", "pkgutil.")


class Entries(NamedTuple):
    run: tuple[str, ...] = ()
    maybe_run: tuple[str, ...] = ()  # if no import leads to them
    only: str | None = None  # a function or class of theirs, to be read by itself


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


class Walker:
    def __init__(self, files: Files, tracer: Tracer) -> None:
        self._files, self._tracer = files, tracer
        self.modules: dict[PythonFile, Traced | None] = {}  # each with the import that runs it
        self.entered: set[cst.CSTNode] = set()
        self.runs: list[Traced] = []
        self._budget = _MAX_CALLS

    def module(self, path: str, cause: Traced | None = None) -> Iterator[Traced]:
        for file in self._files.parsed([path]):
            if file not in self.modules:
                self.modules[file] = cause
                yield from self.calls(Traced(file, file.module, self._tracer.module(file)))

    def calls(self, run: Traced) -> Iterator[Traced]:
        """In a run of a module or a function, and in all that those lead to."""
        self.entered.add(run.node)
        self.runs.append(run)
        for node in _steps_by_function(run.file).get(run.node, ()):
            for step in self._tracer.runs_of(run.at(node), run.frame):
                if not isinstance(node, cst.Call):
                    yield from self._imported(step)
                    continue
                self._budget -= 1
                if not self._budget:
                    problem = f"it makes over {_MAX_CALLS:,} calls, which is past stackmend's limit"
                    raise FileError(run.file.path, run.file.line(step.start), problem)
                yield step
                if inner := self._tracer.enter(step) or self._callback(step):
                    yield from self.calls(inner)

    def _callback(self, call: Traced) -> Traced | None:
        output, method = call.method
        function = (
            self._tracer.resolve(call.members[0]) if method == "apply" and call.members else None
        )
        if function is None or not isinstance(function.node, cst.FunctionDef):
            return None
        values = {each.name.value: output for each in function.node.params.params[:1]}
        return self._tracer.started(function, call, None, values)

    def _imported(self, statement: Traced) -> Iterator[Traced]:
        program = self._files.program
        if program.is_library:
            return
        for path in _modules_run_by(statement):
            yield from self.module(path, statement)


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
