"""Changes the logical name that one call gives to a resource or a component."""

from pathlib import Path
from typing import NamedTuple

from benchmarks.comparing import program_in, with_base
from benchmarks.replay_gate import ADAPTERS, RULES
from codemods.engine import run
from codemods.engine.findings import Edit, splice
from codemods.engine.language import load_language
from codemods.engine.project import Project
from codemods.engine.settings import Settings
from codemods.engine.tree import SUFFIXES, WorkingTree
from codemods.pulumi.instances import Instance

ENDING = "-planted"


class Renaming(NamedTuple):
    project: Project
    language: str
    folder: str
    edit: Edit  # it adds the ending to the name, and moves no line

    def __str__(self) -> str:
        text, (path, start, end, *_) = self.project.source(self.edit.path).text, self.edit
        line = text.count("\n", 0, start) + 1
        return f"{path}:{line} {' '.join(text[start:end].split())}"

    def plant(self) -> None:
        text = splice(self.project.source(self.edit.path).text, [self.edit])
        (self.project.settings.root / self.edit.path).write_text(text, "utf-8")

    def verdict(self) -> tuple[str, str]:
        clone, rules = self.project.settings.root, RULES[self.language]
        settings = Settings(clone, (self.folder,), select=rules, unsafe_fixes=True, base="HEAD")
        fixed = run.plan(settings)
        if fixed.errors:
            return "error", "".join(map(str, fixed.errors))
        if not (fixed.findings or fixed.fixed):
            notes = [x for x in fixed.notes if not x.startswith("Nothing constrains")]
            return ("noted", notes[0]) if notes else ("missed", "")
        program = program_in(with_base(settings), self.folder, self.language)
        for move in (x for each in program.successions() for x in each.moves.values()):
            if _whence(move.old) != _whence(move.new):
                return "wrongly paired", f"{move.old.label} and {move.new.label}"
        if left := next(iter(fixed.findings), None):
            return "reported", f"{left.message}. {left.fix.reason}"
        doubts = [each.fix.reason for each in fixed.fixed if each.fix.reason]
        return ("cured with --unsafe-fixes", doubts[0]) if doubts else ("cured", "")


def _whence(instance: Instance) -> object:
    """What says which resource is which: the lines that make it, and their loops' items."""
    lines = [(each.origin.path, each.origin.line) for each in (instance, *instance.creators)]
    return lines, [each and each.replace(ENDING, "") for each in instance.run]


def units_in(clone: Path, language: str) -> tuple[Project, list[str]]:
    project, adapter = Project(WorkingTree(clone), Settings(clone)), ADAPTERS[language]
    code = [path for path in project.code_files if path.endswith(SUFFIXES[adapter])]
    return project, sorted(load_language(adapter).units(project, code))
