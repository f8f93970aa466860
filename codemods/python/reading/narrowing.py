"""What the tests on the way to an expression show of its value."""

from collections.abc import Iterator

import libcst as cst

from codemods.python.reading.located import Located

_EXITS = (cst.Return, cst.Raise, cst.Continue, cst.Break)


def is_tested_for_none(value: Located) -> bool:
    """Whether it runs only where the same code was found not to be None."""
    return any(_rules_out_none(test, outcome, value) for test, outcome in _tests(value))


def _tests(code: Located) -> Iterator[tuple[Located, bool]]:
    """Each with the outcome that leads to the code."""
    child = code
    for outer in code.ancestors:
        match node := outer.node:
            case cst.FunctionDef() | cst.Lambda():
                return
            case cst.If() | cst.IfExp() if child.node is not node.test:
                yield outer.at(node.test), child.node is node.body
            case cst.ListComp() if child.node is node.elt:
                yield from ((outer.at(each.test), True) for each in node.for_in.ifs)
            case cst.IndentedBlock():
                above = (x for x in node.body if code.file.end(x) <= child.start)
                yield from (
                    (outer.at(x.test), False) for x in above if isinstance(x, cst.If) and _leaves(x)
                )
        child = outer


def _leaves(branch: cst.If) -> bool:
    last = branch.body.body[-1]
    return isinstance(last.body[-1] if isinstance(last, cst.SimpleStatementLine) else last, _EXITS)


def _rules_out_none(test: Located, outcome: bool, value: Located) -> bool:
    match test.node:
        case cst.UnaryOperation(cst.Not(), operand):
            return _rules_out_none(test.at(operand), not outcome, value)
        case cst.BooleanOperation(operator=operator) if isinstance(operator, cst.And) == outcome:
            return any(_rules_out_none(side, outcome, value) for side in test.sides)
        case cst.Comparison(left, [cst.ComparisonTarget(operator, cst.Name("None"))]):
            is_negated = isinstance(operator, cst.IsNot | cst.NotEqual)
            return _rules_out_none(test.at(left), outcome == is_negated, value)
        case cst.Comparison(
            left, [cst.ComparisonTarget(cst.GreaterThan() | cst.GreaterThanEqual())]
        ):
            return _rules_out_none(test.at(left), True, value)  # None can't be compared.
    return outcome and test.code == value.code and test.definitions == value.definitions
