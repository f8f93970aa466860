"""The result of a run."""

from typing import NamedTuple

from codemods.engine.findings import PIN_ENDING, Finding, Step
from codemods.engine.fixing import rewritten
from codemods.engine.patch import FileChange
from codemods.engine.selection import Selection
from codemods.engine.source import Source, encode
from codemods.errors import StackmendError


class Batch(NamedTuple):
    """Files that are written together or not at all."""

    paths: frozenset[str]
    read: frozenset[str]  # the files that the fixes were worked out from


class Outcome:
    def __init__(self, selection: Selection) -> None:
        self.selection = selection
        self.project = selection.project
        self.settings = self.project.settings
        self.root = self.settings.root
        self.findings: list[Finding] = []  # after fixing: what is left
        self.fixed: list[Finding] = []
        self.changes: list[FileChange] = []
        self.batches: list[Batch] = []
        self.errors: list[StackmendError] = [*selection.errors]
        self.notes: list[str] = []
        self.files_seen = 0
        self.has_unread_projects = False  # in a language that we don't read

    @property
    def exit_status(self) -> int:
        """That of `check`."""
        failing = ("error", self.settings.fail_on)
        return 2 if self.errors else int(any(f.severity in failing for f in self.findings))

    @property
    def steps(self) -> list[str]:
        """What the user has to do besides."""
        return [note for note in self.notes if isinstance(note, Step)]

    @property
    def raises_pins(self) -> bool:
        return any(finding.change.endswith(PIN_ENDING) for finding in self.fixed)

    @property
    def upgrade_errors(self) -> list[Finding]:
        """Those that a raised version leaves."""
        return self._errors(of_upgrade=True)

    @property
    def other_errors(self) -> list[Finding]:
        return self._errors(of_upgrade=False)

    def _errors(self, of_upgrade: bool) -> list[Finding]:
        rules = ("tf-upgrade", "pulumi-upgrade") if self.raises_pins else ()
        errors = (finding for finding in self.findings if finding.severity == "error")
        return [finding for finding in errors if (finding.rule in rules) == of_upgrade]

    def preview(self, finding: Finding) -> list[FileChange]:
        """What one finding's fix would change by itself."""
        return [self.change(source) for source in rewritten(self.project, finding.fix.edits)]

    def change(self, patched: Source) -> FileChange:
        saved = self.project.saved(patched.path)
        if saved is None:
            return FileChange(patched.path, None, patched.text.encode())
        return FileChange(patched.path, saved.data, encode(saved, patched.text))


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"
