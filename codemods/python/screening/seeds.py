"""Sets a flow going from each edit of a file."""

import ast
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from codemods.python.screening.codebase import Codebase
from codemods.python.screening.edits import Edits
from codemods.python.screening.flow import Flow
from codemods.python.screening.outline import Defined, Outline, imported_by
from codemods.python.screening.spreading import EMPTINESS


class Seed(NamedTuple):
    file: Outline
    node: ast.AST
    is_old: bool  # whether it is of the base
    is_harmful: bool = False  # whatever it flows into
    is_whole: bool = False  # whether it came or went, and was not just edited

    @property
    def definition(self) -> tuple[str, str]:
        """The path and the name of the function or class that it is in."""
        return self.file.path, getattr(self.file.top(self.node), "name", "")


def seeds_of(edits: Edits, old: Codebase, new: Codebase, program: str | None) -> Iterator[Seed]:
    for node in edits.removed:
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from _dropped_import(edits, node, old)
        else:
            yield Seed(edits.old, node, True, old.may_register(edits.old, node, program), True)
    for node in edits.added:
        if not _is_unused(edits, node, old):
            yield Seed(edits.new, node, False, _may_claim(edits.new, node, new, program), True)
    is_swap = edits.hands_over_a_value
    for was, now in edits.replaced:
        yield Seed(edits.new, now, False, is_swap or old.may_register(edits.old, was, program))
        if isinstance(was, ast.stmt):
            yield Seed(edits.old, was, True)


def flow_from(
    seeds: Iterable[Seed], code: Codebase, program: str | None, apart: set[ast.AST]
) -> Flow:
    flow = Flow(code, program, apart)
    for file, node, _, is_harmful, is_entry in seeds:
        if is_harmful:
            flow.harm(file, node)
        if isinstance(node, ast.arg):
            flow.parameter(file, node, ())
        elif isinstance(node, ast.expr):
            flow.mark(file, node, ())
            outer = file.parent(node)
            if is_entry and isinstance(outer, ast.Dict | ast.keyword):
                flow.mark(
                    file,
                    outer if isinstance(outer, ast.Dict) else file.parent(outer) or outer,
                    EMPTINESS,
                )
            if isinstance(getattr(node, "ctx", None), ast.Store):
                flow.store(file, node, ())
        elif isinstance(node, ast.stmt):
            flow.statement(file, node)
        elif node is not file.tree:
            statements = (each for each in file.ancestors(node) if isinstance(each, ast.stmt))
            flow.decided(file, next(statements))
    return flow


def _dropped_import(
    edits: Edits, node: ast.Import | ast.ImportFrom, old: Codebase
) -> Iterator[Seed]:
    """A module may make resources as it is imported; a name may now come from another."""
    was, now = edits.old, edits.new
    kept = {x for pair in now.imports.values() for x in old.modules_named(now.path, *pair)}
    for name, source in imported_by(node):
        modules = set(old.modules_named(was.path, *source)) - kept
        if any(not old.is_shared(each) or old.registers_on_import(each) for each in modules) or (
            modules and name.startswith("*")
        ):
            yield Seed(was, node, True, True)
        elif now.imports.get(name) != source and now.reads(name):
            yield from (Seed(was, each, True) for each in was.reads(name))


def _is_unused(edits: Edits, node: ast.AST, old: Codebase) -> bool:
    """Whether it only brings a name that no older code can read."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        fresh = (x for x, source in imported_by(node) if edits.old.imports.get(x) != source)
        return not any(x.startswith("*") or edits.old.reads(x) for x in fresh)
    is_hook = isinstance(node, Defined) and (node.decorator_list or "_init" in node.name)
    if isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name):
        word = node.target.id
    elif isinstance(node, Defined) and not is_hook:
        word = node.name
    else:
        return False
    paths = edits.old.path, *old.imported(edits.old.path)
    return not _gives_aliases(node) and not any(word in old.text(path) for path in paths)


def _may_claim(file: Outline, node: ast.AST, code: Codebase, program: str | None) -> bool:
    """Whether new code may bring an alias, or with `import *`, give any name another meaning."""
    if isinstance(node, ast.ImportFrom):
        return any(
            x.startswith("*") and code.modules_named(file.path, *source)
            for x, source in imported_by(node)
        )
    calls = [
        x for x in ast.walk(node) if isinstance(x, ast.Call) and code.is_maker(file, x, program)
    ]
    callees = (x for call in calls for x in code.callees(file, call.func, program) or ())
    is_near = bool(calls) and "aliases" in file.text
    return is_near or _gives_aliases(node) or any(_gives_aliases(each.node) for each in callees)


def _gives_aliases(node: ast.AST) -> bool:
    return any(isinstance(each, ast.keyword) and each.arg == "aliases" for each in ast.walk(node))
