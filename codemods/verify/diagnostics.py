"""What the engine reports in JSON, and which of it is new."""

import json
import posixpath
import re
from collections import Counter
from collections.abc import Callable, Hashable
from operator import attrgetter
from typing import Any, NamedTuple

# The engine suggests whichever near name it meets first.
_VARYING = re.compile(r'\S+:\d+(,[\d,-]+)?| Did you mean "[^"]*"\?')


class Diagnostic(NamedTuple):
    is_error: bool
    summary: str
    detail: str
    place: str
    block: str
    code: str
    address: str = ""  # of the instance, in a plan

    @property
    def is_deprecation(self) -> bool:
        return not self.is_error and "deprecat" in f"{self.summary} {self.detail}".lower()

    @property
    def is_of_a_plugin(self) -> bool:
        """A provider or the relay broke down, which says nothing of the code."""
        return self.is_error and self.summary.startswith(("Plugin ", "Failed to load plugin"))

    @property
    def gist(self) -> tuple[str, str]:
        return self.summary, _VARYING.sub("", self.detail)

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.place, self.summary, self.detail)))

    def is_same_as(self, other: "Diagnostic") -> bool:
        """Its line may have moved, and its block may have been renamed or its line edited."""
        is_there = self.block == other.block != "" or self.code == other.code
        return is_there and self.gist == other.gist


def read_diagnostics(output: str, folder: str) -> list[Diagnostic] | None:
    """None if `output` is no report. A wrapper or a CLI warning may print around the JSON.

    They are sorted, as the engine's order differs from run to run.
    """
    try:
        report, _ = json.JSONDecoder().raw_decode(output[output.index("{") :])
        return sorted(diagnostic_of(entry, folder) for entry in report["diagnostics"])
    except (ValueError, KeyError):
        return None


def diagnostic_of(entry: dict[str, Any], folder: str) -> Diagnostic:
    place = ""
    if span := entry.get("range"):
        path = posixpath.normpath(posixpath.join(folder, span["filename"]))
        place = f"{path}:{span['start']['line']}"
    snippet = entry.get("snippet") or {}
    return Diagnostic(
        is_error=entry["severity"] == "error",
        summary=entry["summary"],
        detail=" ".join(entry.get("detail", "").split()),
        place=place,
        block=snippet.get("context") or "",
        code=" ".join(snippet.get("code", "").split()),
        address=entry.get("address", ""),
    )


def new_errors(before: list[Diagnostic], after: list[Diagnostic]) -> list[Diagnostic]:
    """Each old error excuses one new one at most, and as many are excused as can be."""
    old, new = ([each for each in sorted(side) if each.is_error] for side in (before, after))
    # Those that stayed just as they were take their excuse first, nearest likeness first.
    for identity in (
        attrgetter("gist", "block", "code", "place"),
        attrgetter("gist", "block", "code"),
    ):
        old, new = _without(old, new, identity), _without(new, old, identity)
    excused: dict[int, Diagnostic] = {}  # by the old error's index

    def excuse(error: Diagnostic, tried: set[int]) -> bool:
        """It takes an excuse that is taken if the error that has it can find another."""
        fitting = [index for index, each in enumerate(old) if error.is_same_as(each)]
        for index in sorted(fitting, key=excused.__contains__):
            if index not in tried:
                tried.add(index)
                if index not in excused or excuse(excused[index], tried):
                    excused[index] = error
                    return True
        return False

    return [error for error in new if len(excused) == len(old) or not excuse(error, set())]


def _without(
    these: list[Diagnostic], those: list[Diagnostic], identity: Callable[[Diagnostic], Hashable]
) -> list[Diagnostic]:
    twins = Counter(map(identity, those))
    left = []
    for each in these:
        twins[identity(each)] -= 1
        if twins[identity(each)] < 0:
            left.append(each)
    return left
