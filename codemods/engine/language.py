"""What the engine needs of a language. Each has a `LANGUAGE` in `codemods/NAME/language.py`."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from importlib import import_module
from typing import Protocol

from codemods.engine.findings import Edit
from codemods.engine.project import Project
from codemods.engine.source import Source
from codemods.engine.tree import SUFFIXES
from codemods.errors import FileError

# Each place that a fix uses, such as a block or a name, and how. Fixes of two rules may share a
# place only if they use it in the same way, and that way is not CHANGES.
Footprint = set[tuple[str, str]]
CHANGES = "changes"
WHOLE_UNIT = ("", CHANGES)  # for a fix that changes what any other may rest on, such as a version


class Unit(Protocol):
    """A Terraform module or a Pulumi program: what a rule checks, and a patch changes whole."""

    @property
    def paths(self) -> Sequence[str]:
        """Its files."""

    def mentions(self, needles: tuple[str, ...]) -> bool:
        """Whether any of the strings occurs in it. Parses nothing."""

    def errors(self, needed: bool) -> list[FileError]:
        """Its broken files. Unless all are `needed`, a cheap test decides what is parsed."""


class Language(Protocol):
    """It may also have `footprint(project, fix)`. If not, its rules take a pass each."""

    def units(self, project: Project, paths: Sequence[str]) -> Mapping[str, Sequence[str]]:
        """Group files by the folder of their unit, leaving out those that belong to none."""

    def reached(self, project: Project, paths: Collection[str]) -> Iterable[str]:
        """The folders of the units that a change to these files may harm. Some may be gone."""

    def upgraded_with(self, project: Project, paths: Sequence[str]) -> Mapping[str, Sequence[str]]:
        """The files of more units that --upgrade or --catalogue bears on, by their folder."""

    def load(self, project: Project, folder: str) -> Unit:
        """The unit as it is now. Called again after each pass, so cache parses by text."""

    def rewrite(self, project: Project, source: Source, edits: Sequence[Edit]) -> str:
        """Apply edits, which may repeat but don't overlap, and lay out what they changed."""

    def confirm(self, before: Source, after: Source) -> None:
        """Parse a patched file again. Raises FileError."""


def load_language(name: str) -> Language:
    language: Language = import_module(f"codemods.{name}.language").LANGUAGE
    return language


def language_of(path: str) -> Language | None:
    """None for a file of settings, which is edited as plain text."""
    if path.endswith(".hcl"):  # Terragrunt's
        return load_language("terraform")
    names = (name for name, ends in SUFFIXES.items() if path.endswith(ends))
    return next(map(load_language, names), None)


def looks_cut_off(text: str) -> bool:
    """A test for broken code that costs almost nothing. Only a parser can confirm it."""
    return any(text.count(left) != text.count(right) for left, right in ("{}", "[]", "()"))
