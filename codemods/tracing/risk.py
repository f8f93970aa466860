"""Which programs and stacks a change must be followed through, in any language."""

from __future__ import annotations

import posixpath
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, ClassVar

from codemods.engine.project import Project
from codemods.engine.tree import PROJECT_FILES
from codemods.pulumi.adapter.revision import BaseRevision

if TYPE_CHECKING:
    from codemods.pulumi.base.succession import Succession


class BaseRisk(ABC):
    """Get it with `project.memo`. What it finds holds for all passes of fixes."""

    REVISION: ClassVar[type[BaseRevision]]

    def __init__(self, project: Project) -> None:
        self._project = project
        self._folders = project.memo(self.REVISION.LAYOUT)
        self._settings = list(filter(self._folders.is_settings, project.changed))
        self._in_code: dict[str, bool] = {}
        self._libraries: dict[str, tuple[BaseRevision, Sequence[Succession]]] = {}

    @property
    @abstractmethod
    def harmed(self) -> Collection[str]:
        """The shared files in which something may be lost."""

    @property
    @abstractmethod
    def _harmed_names(self) -> Collection[str]:
        """Their definitions in which it may be."""

    @abstractmethod
    def _may_harm(self, program: BaseRevision) -> bool:
        """By a change to code. This only spares comparing."""

    def concerns(self, program: BaseRevision) -> bool:
        return self._is_in_code(program) or bool(self._changed_settings(program))

    def successions(self, program: BaseRevision) -> Sequence[Succession]:
        if not self.concerns(program):
            return []
        from codemods.tracing.comparing import compared, pairs_for

        pairs = pairs_for(program)
        if not self._is_in_code(program):
            some = compared(program, [x for x in pairs if x.differs], self._project.changed)
            # An alias goes to every stack, so it is tried on each.
            if len(some) == len(pairs) or not any(each.moves for each in some):
                return some
        if not program.is_library or program.is_gone:
            return compared(program, pairs, self._project.changed)
        if self._project.patched:
            return compared(program, pairs, self.harmed, self._harmed_names)
        if program.folder not in self._libraries:
            self._libraries[program.folder] = (
                program,
                compared(program, pairs, self.harmed, self._harmed_names),
            )
        first, found = self._libraries[program.folder]
        program.notes = first.notes
        return found

    def renames_in(self, path: str) -> Sequence[Succession]:
        """Of the library that has the file, if this run reports on that."""
        folders = self._folders
        unit = folders.unit_of(path)
        is_asked_for = self._project.settings.whole_change or path in folders.asked_for[unit]
        return self._library(unit) if is_asked_for and not folders.is_program(unit) else []

    def _library(self, unit: str) -> Sequence[Succession]:
        if unit not in self._libraries:
            program = self.REVISION(self._project, unit)
            self._libraries[unit] = program, self.successions(program)
        return self._libraries[unit][1]

    def _is_in_code(self, program: BaseRevision) -> bool:
        if program.folder not in self._in_code:
            self._in_code[program.folder] = self._find_in_code(program)
        return self._in_code[program.folder]

    def _find_in_code(self, program: BaseRevision) -> bool:
        folder = program.folder
        if self._folders.is_sdk(folder):
            return False
        if program.is_gone:
            return True
        if not self._project.shortcuts:
            return program.at_base is not None
        if program.is_library:
            return any(self._folders.unit_of(path) == folder for path in self.harmed)
        own = (posixpath.join(folder, name) for name in PROJECT_FILES)
        if any(path in self._project.changed for path in own):
            return program.at_base is not None
        return self._may_harm(program)

    def _changed_settings(self, program: BaseRevision) -> list[str]:
        if program.is_library or not self._settings:
            return []
        is_elsewhere = program.stacks.source and "stackConfigDir" in program.stacks.source.text
        return [x for x in self._settings if is_elsewhere or program.folder == posixpath.dirname(x)]
