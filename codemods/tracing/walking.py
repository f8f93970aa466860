"""Goes through a program's calls in the order of a run, from its entry and through its imports."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any, Generic, NamedTuple, Protocol

from codemods.errors import FileError
from codemods.pulumi.adapter.sources import BaseSources
from codemods.tracing.frames import Place, T
from codemods.tracing.tracer import BaseTracer

_MAX_CALLS = 200_000


class Entries(NamedTuple):
    run: tuple[str, ...] = ()
    maybe_run: tuple[str, ...] = ()  # if no import leads to them
    only: str | None = None  # a function or class of theirs, to be read by itself


class ParsedFiles(Protocol):
    @property
    def program(self) -> BaseSources: ...
    @property
    def paths(self) -> set[str]: ...  # of those that have been parsed

    def parsed(self, paths: Iterable[str]) -> Iterator[Any]: ...


class BaseWalker(ABC, Generic[T]):
    def __init__(self, files: ParsedFiles, tracer: BaseTracer[T]) -> None:
        self._files, self._tracer = files, tracer
        self.modules: dict[Any, T | None] = {}  # each file, with the import that runs it
        self.entered: set[object] = set()
        self.runs: list[T] = []
        self._budget = _MAX_CALLS

    @abstractmethod
    def _steps(self, function: T) -> Iterable[Place]:
        """The calls and imports in its own code, or in a module's."""

    @abstractmethod
    def _imported(self, step: T) -> Iterable[str] | None:
        """The paths of the modules that it runs; None if it is no import."""

    @abstractmethod
    def _runs_for(self, call: T) -> Iterable[T | None]:
        """Of the project's own code."""

    def module(self, path: str, cause: T | None = None) -> Iterator[T]:
        for file in self._files.parsed([path]):
            if file not in self.modules:
                self.modules[file] = cause
                frame = self._tracer.module(file)
                yield from self.calls(frame.traced(file, file.module, frame))

    def calls(self, run: T) -> Iterator[T]:
        """In a run of a module or a function, and in all that those lead to."""
        self.entered.add(run.node)
        self.runs.append(run)
        for code in self._steps(run):
            for step in self._tracer.runs_of(code, run.frame):
                if (paths := self._imported(step)) is not None:
                    for path in paths:
                        yield from self.module(path, step)
                    continue
                self._budget -= 1
                if not self._budget:
                    problem = f"it makes over {_MAX_CALLS:,} calls, which is past stackmend's limit"
                    raise FileError(run.file.path, run.file.line(step.start), problem)
                yield step
                for inner in filter(None, self._runs_for(step)):
                    yield from self.calls(inner)
