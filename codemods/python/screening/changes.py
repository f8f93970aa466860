"""Whether a change can reach a name, a parent, a type or stored data, for each unit."""

import ast
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from codemods.engine.project import Project
from codemods.gathering import grouped
from codemods.python.folders import is_test
from codemods.python.screening.codebase import Codebase
from codemods.python.screening.edits import Edits
from codemods.python.screening.flow import Flow
from codemods.python.screening.outline import Outline
from codemods.python.screening.seeds import Seed, flow_from, seeds_of
from codemods.python.screening.spreading import ANY, HARMFUL

Definition = tuple[str, str]  # a path, and the name of a function or class in it


class Effect(NamedTuple):
    """Of the edits to shared code, as far as shared code shows it."""

    flows: list[Flow]  # at the base, and now
    signatures: set[str]  # the functions and classes whose parameters were edited

    @property
    def is_cut_off(self) -> bool:
        return any(flow.is_cut_off for flow in self.flows)

    @property
    def harmed(self) -> set[str]:
        if self.is_cut_off:
            return {path for flow in self.flows for path in flow.code.having("", None)}
        return {path for flow in self.flows for path in flow.harmed}

    @property
    def harmed_names(self) -> set[str]:
        if self.is_cut_off:
            files = (x.code.outline(path) for x in self.flows for path in x.code.having("", None))
            return {name for file in files if file for name in file.definitions}
        return {name for flow in self.flows for name, keys in flow.exports if keys == HARMFUL}


class Changes:
    """Get it with `project.memo(Changes)`. It sees the code as its author wrote it."""

    def __init__(self, project: Project) -> None:
        assert project.base
        self.old, self.new = project.base.memo(Codebase), project.memo(Codebase)
        changed = sorted(path for path in project.changed if path.endswith(".py"))
        self.by_unit = grouped((self.new.folders.unit_of(path), path) for path in changed)
        self._shared = [
            path for path in changed if self.new.is_shared(path) and self.old.is_shared(path)
        ]
        self._apart: set[ast.AST] = set()
        self._effects: dict[frozenset[Definition], Effect] = {}

    def effect(self, unchanged: frozenset[Definition] = frozenset()) -> Effect:
        """Leaving out the edits to functions that give what they gave."""
        if unchanged not in self._effects:
            seeds = [each for each in self._shared_seeds if each.definition not in unchanged]
            signatures = {x.definition[1] for x in seeds if isinstance(x.node, ast.arg)}
            self._effects[unchanged] = Effect(self._flows(seeds, None), signatures)
        return self._effects[unchanged]

    def harms_own_code(self, program: str) -> bool:
        paths = [x for x in self.by_unit.get(program, ()) if not is_test(x, program)]
        flows = self._flows(self._seeds(paths, program), program) if paths else []
        return any(flow.harms_program for flow in flows)

    def may_run_edits(self, program: str) -> bool:
        """False if no shared code is edited, or the program imports none."""
        return bool(self._shared) and any(
            code.outline(path) is None or any(map(code.is_shared, code.imported(path)))
            for code in (self.new, self.old)
            for path in code.folders.files_of(program)
        )

    def is_imported_by(self, program: str, effect: Effect) -> bool:
        """Whether it takes anything at all that the edits touch."""
        for shared in effect.flows:
            flow = Flow(shared.code, program, self._apart)
            for name, keys in sorted(shared.exports):
                flow.export(name, keys)
                if flow.pending or flow.harms_program:
                    return True
        return False

    def passes_to(self, program: str, effect: Effect, harmful: set[str] | None) -> bool:
        """Whether it uses one of the `harmful` names; or with None, an edited value harms it."""
        for shared in effect.flows:
            flow = Flow(shared.code, program, self._apart, shared if harmful is None else None)
            for name, keys in sorted(shared.exports):
                if (
                    keys != HARMFUL
                    if harmful is None
                    else keys == HARMFUL and {name, ANY} & harmful
                ):
                    flow.export(name, keys)
                    flow.run()
                if flow.harms_program:
                    return True
        return False

    @cached_property
    def plain_functions(self) -> Collection[Definition]:
        """The edited shared functions that take nothing and make nothing: one call shows all."""
        edited = {each.definition for each in self._shared_seeds}
        return [
            each
            for each in sorted(edited)
            if all(_is_plain(x, *each) for x in (self.old, self.new))
        ]

    @cached_property
    def _shared_seeds(self) -> list[Seed]:
        return self._seeds(self._shared, None)

    def _seeds(self, paths: list[str], program: str | None) -> list[Seed]:
        found: list[Seed] = []
        for path in paths:
            old, new = self.old.outline(path), self.new.outline(path)
            if old and new:
                edits = Edits(old, new)
                self._apart |= {
                    x for x in (*edits.added, *edits.removed) if isinstance(x, ast.stmt)
                }
                found += seeds_of(edits, self.old, self.new, program)
            else:  # Python's own parser can't read it, so anything in it may have changed.
                blank = Outline(path, "", ast.Module([], []))
                found.append(Seed(blank, blank.tree, False, True))
        return found

    def _flows(self, seeds: list[Seed], program: str | None) -> list[Flow]:
        flows = []
        for code, is_old in ((self.old, True), (self.new, False)):
            flows.append(
                flow_from((x for x in seeds if x.is_old == is_old), code, program, self._apart)
            )
            flows[-1].run()
        return flows


def _is_plain(code: Codebase, path: str, name: str) -> bool:
    file = code.outline(path)
    match file.definitions.get(name) if file else None:
        case [ast.FunctionDef(decorator_list=[]) as function] if (
            file and function in file.tree.body
        ):
            return not ast.unparse(function.args) and not code.may_register(file, function, None)
    return False
