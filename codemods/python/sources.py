"""The text of a Python program, or of a package or folder outside any. This loads no parser."""

import posixpath
from collections.abc import Iterator
from typing import TYPE_CHECKING

from codemods.engine.project import Project
from codemods.engine.source import Source
from codemods.engine.versions import Versions
from codemods.errors import FileError
from codemods.pulumi.adapter.sources import BaseSources
from codemods.python.folders import Folders, is_test
from codemods.python.reading.native import compile_error, is_too_large, native_error

if TYPE_CHECKING:
    from codemods.pulumi.pins import Pin


class Sources(BaseSources):
    LAYOUT = Folders
    folders: Folders

    def users_of(self, home: str, word: str) -> Iterator[str]:
        """The files that may use a name from `home`: if that is shared, in the whole project."""
        paths, needle = self.paths, word.encode()
        if self.is_shared(home):
            paths = sorted({*paths, *(x for x in self.project.code_files if x.endswith(".py"))})
        for path in paths:
            if needle in (self.project.tree.read(path) or b"") and not self.is_test(path):
                yield path

    def is_test(self, path: str) -> bool:
        return is_test(path, self.folder)

    def is_essential(self, path: str) -> bool:
        is_beside_entry = posixpath.dirname(path) == self.folder
        return "pulumi" in self.sources[path].text or (is_beside_entry and not self.is_library)

    @property
    def install_command(self) -> str:
        from codemods.python.pins import install_command

        return install_command(self.project, self.folder)

    def _require_valid(self, source: Source) -> None:
        require_valid(source)

    def _declared(self, project: Project, name: str) -> Versions | None:
        from codemods.python.versions import declared_versions

        return declared_versions(project, self.folder, name)

    def _pins(self, folder: str, name: str) -> "list[Pin]":
        from codemods.python.pins import pins

        return pins(self.project, folder, name)


def require_valid(source: Source, like: Source | None = None) -> None:
    """Raise a FileError for bad syntax. Code that is `like` valid code must suit this Python."""
    # A file of data needn't be checked. If a rule needs it, `parse` refuses it.
    error = None if is_too_large(source) else native_error(source.text)
    if like and error is None and compile_error(like.text) is None:
        error = compile_error(source.text)
    if error is None:
        return
    if like and native_error(like.text) is None:
        raise FileError(source.path, getattr(error, "lineno", None), str(error))
    from codemods.python.reading.syntax import parse

    parse(source)  # libcst knows syntax that is newer than the interpreter.
