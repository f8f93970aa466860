"""Runs the example of a catalogue row: the upgrade must turn its `before` into its `after`."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from codemods.catalogue.upgrades import notices
from codemods.catalogue.upgrades.bridging import in_sdk
from codemods.catalogue.upgrades.changes import Change
from codemods.engine import run
from codemods.engine.patch import FileChange, unified
from codemods.engine.settings import Settings
from codemods.engine.versions import segments
from codemods.typescript.dialect import DIALECT as TYPESCRIPT

_RULES = ("tf-upgrade", "tf-s3-split", "pulumi-upgrade", "pulumi-s3-split")


class Trial(NamedTuple):
    """One example of one row."""

    name: str
    change: Change
    catalogue: tuple[Path, ...] = ()

    @property
    def is_pulumi(self) -> bool:
        return self.change.dependency.startswith("pulumi-")

    @property
    def is_typescript(self) -> bool:
        return self.change.language == "TypeScript"

    @property
    def old_major(self) -> int | None:
        """The last that takes the old code as it was meant."""
        change = self.change
        if first := change.removed or change.changed:
            return segments(first)[0] - 1
        major, *minor = segments(change.deprecated or "0")
        return major - (not any(minor)) if change.deprecated else None

    def files(self, code: str) -> dict[str, str]:
        """A Pulumi example leaves out its imports, and has the SDK under its short name."""
        if not self.is_pulumi:
            return {"main.tf": code}
        runtime, entry = ("nodejs", "index.ts") if self.is_typescript else ("python", "__main__.py")
        return {"Pulumi.yaml": f"name: example\nruntime: {runtime}\n", entry: self._head + code}

    def result(self) -> tuple[str, list[str], list[str]]:
        """The code after the upgrade, what went wrong on the way, and the other rows at work."""
        with TemporaryDirectory() as folder:
            files = self.files(self.change.example.before)
            for path, text in files.items():
                Path(folder, path).write_text(text, "utf-8")
            outcome = run.plan(self._settings(Path(folder).resolve()))
        code = next((x.after.decode() for x in outcome.changes), [*files.values()][-1])
        faults = [str(error) for error in outcome.errors]
        advice = (TYPESCRIPT.worded if self.is_typescript else str)(self.change.advice)
        is_told = any(advice in note for note in outcome.notes) or self.change.cured_by
        if not is_told and all(x.change != self.name for x in (*outcome.fixed, *outcome.findings)):
            faults.append("the row finds nothing in its example")
        others = {each.change for each in outcome.fixed} - {"", self.name}
        return code.removeprefix(self._head if self.is_pulumi else ""), faults, sorted(others)

    def faults(self) -> list[str]:
        code, faults, others = self.result()
        expected = self.change.example.after or self.change.example.before
        if code.strip() != expected.strip():
            change = FileChange("after", f"{expected.strip()}\n".encode(), code.encode())
            also = f", which must also have the cure of {', '.join(others)}" * bool(others)
            faults.append(f"the result differs from `after`{also}:\n{unified([change]).decode()}")
        return faults

    @property
    def _head(self) -> str:
        name = self.change.dependency.removeprefix("pulumi-")
        short = name.replace("-", "_")
        if self.is_typescript:
            return f'import * as {short} from "@pulumi/{name}";\n\n'
        return f"import pulumi\nimport pulumi_{short} as {short}\n\n"

    def _settings(self, root: Path) -> Settings:
        settings = Settings(root, select=_RULES, unsafe_fixes=True, catalogue=self.catalogue)
        if self.old_major is None or self.change.module:
            return settings
        name, known = self.change.dependency, notices.listing(self.change.dependency).releases
        newest = segments(known[-1])[0] if known else self.old_major + 1
        start = {name: f"{self.old_major}.999"}
        return settings._replace(upgrade={name: str(newest)}, assume_version=start)


def trials(rows: dict[str, Change], catalogue: tuple[Path, ...] = ()) -> Iterator[Trial]:
    for name, change in rows.items():
        yield Trial(name, change, catalogue)
        if change.pulumi:
            bridged = list(in_sdk(change))
            shown = (x for x in bridged if x.types[0] + "(" in change.pulumi.example.before)
            yield from (Trial(name, each, catalogue) for each in [*shown, *bridged][:1])
