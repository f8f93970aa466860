"""What decides whether a piece of code runs: the loops and tests around it, and earlier jumps."""

from collections.abc import Iterator

import libcst as cst

from codemods.gathering import grouped
from codemods.pulumi.adapter.files import per_file
from codemods.python.reading.file import PythonFile
from codemods.python.reading.located import Located, per_node
from codemods.python.reading.scopes import COMPREHENSIONS
from codemods.tracing.grammar import Gate


@per_node
def function_around(code: Located) -> Located:
    """A lambda or a class body counts as part of the code around it."""
    scope = code.scope
    return scope if type(scope.node) in (cst.FunctionDef, cst.Module) else function_around(scope)


@per_node
def gates_of(code: Located) -> list[Gate]:
    """Within its function, outermost first."""
    gates: list[Gate] = []
    child, function = code.node, function_around(code).node
    for parent in code.file.ancestors(child):
        if parent is function:
            break
        gates += _gates_to(child, parent, code)
        child = parent
    return gates[::-1]


def _gates_to(child: cst.CSTNode, parent: cst.CSTNode, code: Located) -> list[Gate]:
    if type(parent) is cst.For and child in (parent.body, parent.target):
        return [Gate(parent, parent.iter, is_loop=True)]
    if type(parent) is cst.If or type(parent) is cst.IfExp:
        return (
            [] if child is parent.test else [Gate(parent.test, parent.test, child is parent.body)]
        )
    if type(parent) is cst.BooleanOperation and child is parent.right:
        return [Gate(parent.left, parent.left, isinstance(parent.operator, cst.And))]
    if type(parent) in (cst.MatchCase, cst.ExceptHandler, cst.While):
        decider = getattr(code.file.parent(parent), "subject", parent)
        return [Gate(parent, decider)] if child is getattr(parent, "body", None) else []
    if type(parent) in COMPREHENSIONS:
        return list(_clauses(code, getattr(parent, "for_in", None)))[::-1]
    return []


def _clauses(code: Located, clause: cst.CompFor | None) -> Iterator[Gate]:
    contains = code.file.contains
    while clause and not contains(clause.iter, code.node):
        yield Gate(clause, clause.iter, is_loop=True)
        for condition in clause.ifs:
            if contains(condition, code.node) or contains(clause.target, code.node):
                return
            yield Gate(condition.test, condition.test)
        clause = None if contains(clause.target, code.node) else clause.inner_for_in


@per_node
def jumps_before(code: Located) -> list[Located]:
    """Each `return`, `continue` or `break` that would skip it."""
    loops = (gate.node for gate in gates_of(code) if type(gate.node) is cst.For)
    regions, jumps = (function_around(code).node, *loops), _jumps(code.file)
    found = (code.at(jump) for region in regions for jump in jumps.get(region, ()))
    tried = (each for each in found if not each.enclosing(cst.Try))  # it may raise on the way
    return [each for each in tried if each.end <= code.start]


@per_file
def _jumps(file: PythonFile) -> dict[cst.CSTNode | None, list[cst.CSTNode]]:
    """By the function or loop that each one leaves."""
    leaving: list[tuple[cst.CSTNode | None, cst.CSTNode]] = [
        (file.enclosing(each, cst.FunctionDef), each) for each in file.nodes(cst.Return)
    ]
    for each in (*file.nodes(cst.Continue), *file.nodes(cst.Break)):
        leaving.append((file.enclosing(each, cst.For, cst.While), each))
    return grouped(leaving)
