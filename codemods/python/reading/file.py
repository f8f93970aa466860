"""A parsed file, with its scopes and the files that it imports."""

from __future__ import annotations

from functools import cached_property

from codemods.engine.source import Source
from codemods.errors import FileError
from codemods.pulumi.adapter.files import BaseFiles
from codemods.python.reading.scopes import Scopes
from codemods.python.reading.syntax import Syntax
from codemods.python.sources import Sources


class PythonFile(Syntax):
    def __init__(self, source: Source, files: Files) -> None:
        super().__init__(source)
        self.files = files
        self.program = files.program

    @cached_property
    def scopes(self) -> Scopes:
        return Scopes(self)

    def module_path(self, module: str) -> str | None:
        """The project's own file that an import here names."""
        return self.program.folders.module_path(module, self.path)

    def imported_file(self, module: str) -> PythonFile | None:
        path = self.module_path(module)
        try:
            return self.files.get(path) if path else None
        except FileError:
            return None


class Files(BaseFiles[PythonFile, Sources]):
    def _parse(self, source: Source) -> PythonFile:
        return PythonFile(source, self)
