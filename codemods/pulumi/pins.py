"""A constraint on the version of an SDK, in whatever file the program's language keeps it."""

from collections.abc import Callable
from typing import NamedTuple

from codemods.engine import pins
from codemods.engine.source import Source
from codemods.engine.versions import Versions


class Pin(NamedTuple):
    source: Source
    start: int
    text: str
    admitted: Callable[[str], Versions]  # by a text in its place
    obstacle: str | None = None  # why this run can't change it
    syntax: Callable[[str, Callable[[str], Versions], pins.Goal], str] = pins.raised
    is_private: bool = False  # a library gets a copy of its own, whatever its users have

    def raised(self, goal: pins.Goal) -> str:
        """The same text if it already admits the release, and nothing below the floor."""
        return self.syntax(self.text, self.admitted, goal)
