"""Renames a resource or a module call with its references, as an editor would do it."""

import posixpath
from pathlib import Path
from typing import NamedTuple

import hcl_rewrite as hcl
from benchmarks.replay_gate import RULES
from codemods.engine import run
from codemods.engine.findings import Edit, splice
from codemods.engine.project import Project
from codemods.engine.settings import Settings
from codemods.engine.tree import WorkingTree
from codemods.gathering import grouped
from codemods.terraform.changes.calls import kinds_in
from codemods.terraform.changes.predecessors import managed_blocks
from codemods.terraform.language import LANGUAGE
from codemods.terraform.module import Module, address

NEW_NAME = "planted"


class Declaration(NamedTuple):
    clone: Path
    module: Module
    block: hcl.Block

    def __str__(self) -> str:
        return f"{self.module.folder} {address(self.block)}"

    def plant(self) -> None:
        clone, module, block = self
        first, name = address(block).split(".", 1)
        uses = (reference for _, reference in module.references_to(first, name))
        places = {(each.document.path, each.steps[0].end - len(name)) for each in uses}
        document = block.document
        places.add((document.path, document.content.rindex(name, block.start, block.body_start)))
        for path, starts in grouped(places).items():
            edits = [Edit(path, start, start + len(name), NEW_NAME) for start in starts]
            (clone / path).write_text(splice(module.project.source(path).text, edits), "utf-8")

    def verdict(self) -> tuple[str, str]:
        clone, module, block = self
        outcome = run.plan(
            Settings(clone, (module.folder,), select=RULES["terraform"], base="HEAD")
        )
        found = [*outcome.fixed, *outcome.findings]
        old, new = address(block), f"{address(block).partition('.')[0]}.{NEW_NAME}"
        if outcome.errors or not found:
            return "missed", "".join(map(str, outcome.errors))
        if any(each.fix.edits and not each.message.startswith(f"{old} ") for each in found):
            return "wrongly paired", found[0].message
        if outcome.findings:
            return "reported", outcome.findings[0].fix.reason or ""
        return ("cured", "") if [x.address for x in found] == [new] else ("wrongly paired", "")


def candidates(clone: Path) -> list[Declaration]:
    """All with state and one declaration, but not in a linked file, or beside JSON or overrides."""
    project = Project(WorkingTree(clone), Settings(clone))
    modules = (Module(project, folder) for folder in LANGUAGE.units(project, project.code_files))
    return [
        Declaration(clone, module, block)
        for module in modules
        if not module.errors(needed=True) and not module.side_sources
        for block in managed_blocks(module)
        if posixpath.dirname(block.document.path) == module.folder
        if len(module.blocks(block.type, *block.labels)) == 1
        if block.type == "resource" or kinds_in(module, block) != frozenset()
    ]
