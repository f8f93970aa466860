"""A parsed file, with its scopes and the files that it imports."""

from __future__ import annotations

from functools import cached_property

from codemods.engine.source import Source
from codemods.errors import FileError
from codemods.pulumi.adapter.files import BaseFiles
from codemods.typescript.reading.exports import Exports
from codemods.typescript.reading.scopes import Scopes
from codemods.typescript.reading.syntax import Syntax
from codemods.typescript.sources import Sources


class TypeScriptFile(Syntax):
    def __init__(self, source: Source, files: Files) -> None:
        super().__init__(source)
        self.files = files
        self.program = files.program

    @cached_property
    def scopes(self) -> Scopes:
        return Scopes(self)

    @cached_property
    def exports(self) -> Exports:
        return Exports(self, self.scopes)

    def module_path(self, specifier: str) -> str | None:
        """The project's own file that an import here names."""
        return self.program.module_path(specifier, self.path)

    def imported_file(self, specifier: str) -> TypeScriptFile | None:
        path = self.module_path(specifier)
        try:
            return self.files.get(path) if path and self.program.folders.is_code(path) else None
        except FileError:
            return None


class Files(BaseFiles[TypeScriptFile, Sources]):
    def _parse(self, source: Source) -> TypeScriptFile:
        return TypeScriptFile(source, self)
