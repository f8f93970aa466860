"""What the tests on the way to an expression show of its value."""

from collections.abc import Iterator

from codemods.typescript.reading.located import Located
from codemods.typescript.reading.syntax import FUNCTIONS

EXITS = ("return_statement", "throw_statement", "continue_statement", "break_statement")


def is_tested_for_none(value: Located) -> bool:
    """Whether it runs only where the same code was found not to be null or undefined."""
    return any(_rules_out_none(test, outcome, value) for test, outcome in _tests(value))


def leaves(statement: Located) -> bool:
    """Whether the code below it is never reached from it."""
    if statement.kind in ("statement_block", "else_clause"):
        return any(map(leaves, statement.children[-1:]))
    if statement.kind == "if_statement" and (otherwise := statement.get("alternative")):
        return leaves(statement["consequence"]) and leaves(otherwise)
    return statement.kind in EXITS


def _tests(code: Located) -> Iterator[tuple[Located, bool]]:
    """Each with the outcome that leads to the code."""
    child = code
    for outer in code.ancestors:
        side = child.node.field
        if outer.kind in FUNCTIONS:
            return
        if outer.kind in ("if_statement", "ternary_expression") and side != "condition":
            yield outer["condition"], side == "consequence"
        elif outer.operator in ("&&", "||") and side == "right":
            yield outer["left"], outer.operator == "&&"
        elif outer.kind in ("statement_block", "program"):
            above = (x for x in outer.children if x.end <= child.start and x.kind == "if_statement")
            yield from ((x["condition"], False) for x in above if leaves(x["consequence"]))
        child = outer


def _rules_out_none(test: Located, outcome: bool, value: Located) -> bool:
    test = test.bare
    operator = test.operator
    if operator == "!":
        return _rules_out_none(test["argument"], not outcome, value)
    if operator == ("&&" if outcome else "||"):
        return any(_rules_out_none(side, outcome, value) for side in test.sides)
    if operator in ("!=", "!==", "==", "===") and test["right"].is_null:
        # `x !== null` lets `undefined` through, which is what an optional value is.
        is_partial = len(operator) == 3 and test["right"].kind == "null"
        is_given = outcome == operator.startswith("!")
        return not is_partial and _rules_out_none(test["left"], is_given, value)
    if operator in (">", ">="):
        return _rules_out_none(test["left"], outcome, value)
    if not outcome:
        return False
    if (test.dotted or test.code) == (value.dotted or value.bare.code):
        return test.definitions == value.definitions and not _is_assigned_between(test, value)
    return (found := test.access) is not None and _rules_out_none(found[0], True, value)


def _is_assigned_between(test: Located, value: Located) -> bool:
    places = (each.place for each in value.definitions if each.file is value.file)
    return any(test.end < each.end <= value.start for each in places)
