"""What `terraform validate -json` reports, and which of it is new."""

import json
import posixpath
import re
from typing import Any, NamedTuple

_POSITION = re.compile(r"\S+:\d+(,[\d,-]+)?")


class Diagnostic(NamedTuple):
    is_error: bool
    summary: str
    detail: str
    place: str
    block: str
    code: str

    @property
    def is_deprecation(self) -> bool:
        return not self.is_error and "deprecat" in f"{self.summary} {self.detail}".lower()

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.place, self.summary, self.detail)))

    def is_same_as(self, other: "Diagnostic") -> bool:
        """Its line may have moved, and its block may have been renamed or its line edited."""
        return (
            self.summary == other.summary
            and _POSITION.sub("", self.detail) == _POSITION.sub("", other.detail)
            and (self.block == other.block != "" or self.code == other.code)
        )


def read_diagnostics(output: str, folder: str) -> list[Diagnostic] | None:
    """None if `output` is no report. A wrapper or a CLI warning may print around the JSON."""
    try:
        report, _ = json.JSONDecoder().raw_decode(output[output.index("{") :])
        return [_diagnostic(entry, folder) for entry in report["diagnostics"]]
    except (ValueError, KeyError):
        return None


def _diagnostic(entry: dict[str, Any], folder: str) -> Diagnostic:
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
    )


def new_errors(before: list[Diagnostic], after: list[Diagnostic]) -> list[Diagnostic]:
    """Each old error excuses one new one at most."""
    excuses = [each for each in before if each.is_error]
    errors = []
    # Those that stayed just as they were take their excuse first.
    unchanged = {(each.block, each.code) for each in excuses}
    for error in sorted(after, key=lambda each: (each.block, each.code) not in unchanged):
        if old := next((each for each in excuses if error.is_same_as(each)), None):
            excuses.remove(old)
        elif error.is_error:
            errors.append(error)
    return errors
