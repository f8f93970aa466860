"""What `verify` found, for a command or a pull request to show."""

from typing import Literal, NamedTuple

from msgspec import Struct

Status = Literal["held", "failed", "not checked"]
Entry = str | tuple[str, ...]  # one line, or a line and those that go under it


class Check(Struct):
    """One program and stack, one module or one plan. All text is plain, and may be the user's."""

    subject: str
    method: str = ""  # what was run, and its totals
    failures: list[Entry] = []
    unchecked: list[str] = []
    """What should have been checked and could not be."""
    details: list[Entry] = []
    limits: list[str] = []
    """What this kind of check can't show, even when it holds."""
    plan: str = ""  # the totals that a real plan should have

    @property
    def status(self) -> Status:
        return "failed" if self.failures else "not checked" if self.unchecked else "held"


class Verification(NamedTuple):
    checks: tuple[Check, ...]
    compared_with: str = ""

    @property
    def failed(self) -> bool:
        return any(check.failures for check in self.checks)

    @property
    def incomplete(self) -> bool:
        return any(check.unchecked for check in self.checks)

    @property
    def exit_status(self) -> int:
        return 2 if self.incomplete else 1 if self.failed else 0
