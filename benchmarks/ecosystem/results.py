"""What a run found, and how it is saved."""

import shutil
from enum import StrEnum
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

SAFETIES = ("safe", "unsafe", "none")
RESULTS = "results.json"


class Promise(StrEnum):
    NO_CRASH = "no crash"
    READ_ONLY = "check and diff write nothing"
    SAME_BYTES = "diff and fix give the same bytes"
    FINAL = "a second run finds nothing more to fix"
    PARSES = "a patched file parses"
    FORMATTED = "a formatted file stays formatted"
    COMMENTS = "no comment is lost"
    FORM = "a file keeps its form"
    INSIDE = "nothing outside is written"


class Breach(Struct, frozen=True):
    promise: Promise
    path: str
    detail: str = ""
    unsafe_fixes: bool = False


class Finding(Struct, frozen=True):
    rule: str
    path: str
    line: int
    address: str
    message: str
    fix: Literal["safe", "unsafe", "none"]
    reason: str | None


class Error(Struct, frozen=True):
    path: str | None
    line: int | None
    message: str


class Patch(Struct, frozen=True):
    """What one rule, run alone, does to one file. An unsafe patch has the safe fixes too."""

    rule: str
    safety: str
    path: str
    diff: bytes


class Result(Struct):
    """Of one checkout. The output of `check` reads as one."""

    findings: list[Finding]
    errors: list[Error]
    breaches: list[Breach] = msgspec.field(default_factory=list)
    patches: list[Patch] = msgspec.field(default_factory=list)
    commit: str | None = None


Run = dict[str, Result]  # by the checkout's name


def save(run: Run, folder: Path) -> None:
    if is_saved(folder):
        shutil.rmtree(folder / "patches", ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / RESULTS).write_bytes(msgspec.json.encode(run))
    for name, result in run.items():
        for patch in result.patches:
            path = folder / "patches" / patch.rule / patch.safety / f"{name}.patch"
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("ab") as file:
                file.write(patch.diff)


def is_saved(folder: str | Path) -> bool:
    return Path(folder, RESULTS).is_file()


def load(folder: str | Path) -> Run:
    try:
        return msgspec.json.decode(Path(folder, RESULTS).read_bytes(), type=Run)
    except (OSError, msgspec.DecodeError) as error:
        raise SystemExit(f"{folder} is not a saved run: {error}") from None
