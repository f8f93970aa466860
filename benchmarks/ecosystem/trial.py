"""Runs a build on copies of one checkout, and holds it to its promises."""

import subprocess
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from benchmarks.ecosystem import promises
from benchmarks.ecosystem.results import Breach, Patch, Promise, Result
from benchmarks.ecosystem.scratch import Change, Scratch, scratch_copy
from codemods.git.command import commit_of

SIGNS_OF_A_CRASH = ("Traceback (most recent call last)", "This is a bug in stackmend")
FILE_HEADER = b"diff --git "


class Build(NamedTuple):
    command: Sequence[str]
    base: str = "HEAD"
    select: str = ""


class Crash(Exception):
    pass


def trial(build: Build, checkout: Path) -> Result:
    return _Trial(build, checkout).carried_out()


class _Trial:
    def __init__(self, build: Build, checkout: Path) -> None:
        self.build = build
        self.checkout = checkout
        self.commit = self.base = None
        if (checkout / ".git").exists():
            self.commit = commit_of(checkout, "HEAD")
            self.base = commit_of(checkout, build.base) or self.commit
        self.breaches: list[Breach] = []
        self.unsafe = False
        self.errors: dict[str, set[str]] = {}  # of the last run of each command

    def carried_out(self) -> Result:
        result = Result([], [])
        try:
            with scratch_copy(self.checkout) as copy:
                result = self.check(copy)
                safeties = {finding.fix for finding in result.findings}
                for self.unsafe in (False, True) if "unsafe" in safeties else (False,):
                    patch = self.diff(copy)
                    result.patches += self.patches_by_rule(copy, result, patch)
                    if patch or safeties & self.applied():
                        self.hold(patch)
        except Crash as crash:
            self.breach(Promise.NO_CRASH, ["."], str(crash))
        return msgspec.structs.replace(result, breaches=self.breaches, commit=self.commit)

    def applied(self) -> set[str]:
        return {"safe", "unsafe"} if self.unsafe else {"safe"}

    def hold(self, patch: bytes) -> None:
        with scratch_copy(self.checkout) as copy:
            self.run(copy, "fix")
            fixed, outside = copy.written()
            self.breach(Promise.INSIDE, outside, "by fix")
            for found in promises.breaches(copy.root, fixed):
                self.breach(found.promise, [found.path], found.detail)
            self.hold_final(copy)
        with scratch_copy(self.checkout) as copy:
            done = copy.run(["git", "apply", "--allow-empty"], patch)
            applied = copy.written().files
        if done.returncode:
            self.breach(Promise.SAME_BYTES, ["."], done.stderr.decode(errors="replace").strip())
        else:
            differing = {path for path, _ in _contents(fixed) ^ _contents(applied)}
            self.breach(Promise.SAME_BYTES, sorted(differing))

    def hold_final(self, copy: Scratch) -> None:
        left = [found for found in self.check(copy).findings if found.fix in self.applied()]
        for found in left:
            self.breach(Promise.FINAL, [found.path], f"{found.rule} on {found.address}")
        if not left:
            self.breach(Promise.FINAL, dict(_by_file(self.diff(copy))), "a second patch")

    def patches_by_rule(self, copy: Scratch, result: Result, whole: bytes) -> Iterator[Patch]:
        safety = "unsafe" if self.unsafe else "safe"
        at_work = {found.rule for found in result.findings if found.fix in self.applied()}
        for rule in sorted({found.rule for found in result.findings if found.fix == safety}):
            patch = whole if at_work == {rule} else self.read_only(copy, "diff", select=rule)
            yield from (Patch(rule, safety, path, diff) for path, diff in _by_file(patch))

    def check(self, copy: Scratch) -> Result:
        output = self.read_only(copy, "check", "--output-format", "json")
        try:
            return msgspec.json.decode(output, type=Result)
        except msgspec.DecodeError as error:
            raise Crash(f"check printed no findings: {error}; {self.errors['check']}") from None

    def diff(self, copy: Scratch) -> bytes:
        patch = self.read_only(copy, "diff")
        # A build that catches its own faulty patch says so with an error that `check` didn't give.
        for error in sorted(self.errors["diff"] - self.errors["check"]):
            self.breach(Promise.NO_CRASH, ["."], f"diff: {error}")
        return patch

    def read_only(self, copy: Scratch, command: str, *flags: str, select: str = "") -> bytes:
        output = self.run(copy, command, *flags, select=select)
        files, outside = copy.written()
        self.breach(Promise.READ_ONLY, files, f"by {command}")
        self.breach(Promise.INSIDE, outside, f"by {command}")
        return output

    def run(self, copy: Scratch, command: str, *flags: str, select: str = "") -> bytes:
        arguments = [*self.build.command, command, *flags]
        arguments.append("--unsafe-fixes" if self.unsafe else "--no-unsafe-fixes")
        for flag, value in (("--base", self.base), ("--select", select or self.build.select)):
            arguments += [flag, value] if value else []
        try:
            done = copy.run(arguments)
        except subprocess.TimeoutExpired as error:
            raise Crash(f"{command} took more than {error.timeout} s") from None
        said = done.stderr.decode(errors="replace")
        self.errors[command] = {line for line in said.splitlines() if line.startswith("error: ")}
        statuses = {2} if self.errors[command] else {0, 1} if command == "check" else {0}
        if done.returncode not in statuses or any(sign in said for sign in SIGNS_OF_A_CRASH):
            raise Crash(f"{command} exited {done.returncode}: {said.strip()[-500:]}")
        return done.stdout

    def breach(self, promise: Promise, paths: Iterable[str], detail: str = "") -> None:
        """One that the safe fixes showed is not told again for the unsafe ones."""
        for path in paths:
            if not any(Breach(promise, path, detail, u) in self.breaches for u in (False, True)):
                self.breaches.append(Breach(promise, path, detail, self.unsafe))


def _contents(changes: dict[str, Change]) -> set[tuple[str, bytes | None]]:
    return {(path, after and after.data) for path, (_, after) in changes.items()}


def _by_file(patch: bytes) -> Iterator[tuple[str, bytes]]:
    for part in (b"\n" + patch.removesuffix(b"\n")).split(b"\n" + FILE_HEADER)[1:]:
        names = part.partition(b"\n")[0].decode(errors="replace")
        yield names[: len(names) // 2].strip('"').removeprefix("a/"), FILE_HEADER + part + b"\n"
