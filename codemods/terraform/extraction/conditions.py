"""Conditions, kept as terms that must all hold, so that the obvious ones fold away."""

from collections.abc import Iterator

import hcl_rewrite as hcl
from codemods.terraform.extraction.code import bare, branch, operand, read

Condition = tuple[str, ...]
ALWAYS: Condition = ()
NEVER: Condition = ("false",)

_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


def holds(expression: hcl.Expression) -> Condition:
    match inner := expression.unwrapped:
        case hcl.Literal(value=value):
            return ALWAYS if value in (True, "true") else NEVER
        case hcl.Operation(operator="&&"):
            return both(*map(holds, inner.operands))
    return (bare(expression),)


def both(*conditions: Condition) -> Condition:
    terms = tuple(dict.fromkeys(term for condition in conditions for term in condition))
    terms = tuple(term for term in terms if _stronger(term) not in terms)
    contradicts = any(_opposite(term) == (other,) for term in terms for other in terms)
    return NEVER if NEVER[0] in terms or contradicts else terms


def either(*conditions: Condition) -> Condition:
    possible = list(dict.fromkeys(each for each in conditions if each != NEVER))
    if len(possible) < 2:
        return possible[0] if possible else NEVER
    if ALWAYS in possible or any(negate(each) in possible for each in possible):
        return ALWAYS
    return (" || ".join(operand(as_code(each), "||", *_COMPARISONS) for each in possible),)


def negate(condition: Condition) -> Condition:
    if condition in (ALWAYS, NEVER):
        return NEVER if condition == ALWAYS else ALWAYS
    if len(condition) == 1:
        return _opposite(condition[0])
    if _guarded_from(condition) < len(condition):
        return (f"!{operand(as_code(condition))}",)
    return (" || ".join(operand(as_code(_opposite(x)), *_COMPARISONS) for x in condition),)


def given(condition: Condition, assumed: Condition) -> Condition:
    """What is left to test where `assumed` is known to hold."""
    if both(assumed, condition) == NEVER:
        return NEVER
    return tuple(x for x in condition if x not in assumed and _stronger(x) not in assumed)


def choose(condition: Condition, then: str, otherwise: str) -> str:
    """A conditional. `&&` evaluates both sides, so a term that needs the others is nested."""
    if condition in (ALWAYS, NEVER):
        return then if condition == ALWAYS else otherwise
    at = _guarded_from(condition)
    inner = choose(condition[at:], then, otherwise)
    return f"{_joined(condition[:at])} ? {branch(inner)} : {branch(otherwise)}"


def as_code(condition: Condition) -> str:
    if len(condition) < 2:
        return condition[0] if condition else "true"
    at = _guarded_from(condition)
    if at == len(condition):
        return _joined(condition)
    return choose(condition[:at], as_code(condition[at:]), "false")


def settled(expression: hcl.Expression, assumed: Condition) -> hcl.Expression:
    """The branch of a conditional that `assumed` selects, or else the expression."""
    inner = expression.unwrapped
    if isinstance(inner, hcl.Conditional):
        test = holds(inner.condition)
        if given(test, assumed) == ALWAYS:
            return settled(inner.if_true, assumed)
        if given(negate(test), assumed) == ALWAYS:
            return settled(inner.if_false, assumed)
    return expression


def may_fail_without(term: str, earlier: Condition) -> bool:
    """Whether evaluating the term may be an error unless the earlier ones hold."""
    expression = read(term).unwrapped
    if _only_looks_up(expression, {x for other in earlier for x in _maps_read(read(other))}):
        return False
    if sides := _compared(term):
        evaluated = {side.text for other in earlier for side in _compared(other)}
        if all(side.text in evaluated or _is_total(side) for side in sides):
            return False
    tested = {x.names[:2] for other in earlier for x in hcl.references(read(other))}
    return any(x.names[:2] in tested or _reaches_in(x) for x in hcl.references(expression))


def _maps_read(expression: hcl.Expression) -> Iterator[str]:
    """What must be a map for this to be evaluated at all."""
    if isinstance(expression, hcl.Call) and expression.name in ("keys", "lookup"):
        yield from (table.text for table in expression.arguments[:1])
    guards = isinstance(expression, hcl.Call) and expression.name in ("can", "try")
    if not guards and not isinstance(expression, hcl.Conditional | hcl.ForExpr):
        for child in expression.children:
            yield from _maps_read(child)


def _only_looks_up(expression: hcl.Expression, maps: set[str]) -> bool:
    """Whether it does no more than read keys of these maps, with defaults that it can handle."""
    match expression.unwrapped:
        case hcl.Operation(operands=(left, hcl.Literal())) | hcl.Operation(operands=(left,)):
            return _only_looks_up(left, maps)
        case hcl.Call(
            name="coalesce",
            arguments=(hcl.Call(name="lookup", arguments=(table, _, _)), hcl.Literal()),
        ):
            return table.text in maps
    return False


def _compared(term: str) -> tuple[hcl.Expression, ...]:
    match read(term).unwrapped:
        case hcl.Operation(operator="==" | "!=", operands=sides):
            return sides
    return ()


def _is_total(expression: hcl.Expression) -> bool:
    if isinstance(expression, hcl.Literal):
        return True
    if isinstance(expression, hcl.Call):
        return expression.name in ("can", "try")
    return isinstance(expression, hcl.Traversal) and not _reaches_in(expression)


def _reaches_in(reference: hcl.Traversal) -> bool:
    if reference.root in ("var", "local") or len(reference.names) <= len(reference.steps):
        return len(reference.steps) > 1
    return len(reference.steps) > 2


def _guarded_from(condition: Condition) -> int:
    later = range(1, len(condition))
    return next((n for n in later if may_fail_without(condition[n], condition[:n])), len(condition))


def _joined(terms: Condition) -> str:
    if len(terms) == 1:
        return branch(terms[0])
    return " && ".join(operand(term, *_COMPARISONS) for term in terms)


def _stronger(term: str) -> str | None:
    """The usual way to test the same for a collection that may be null."""
    match read(term):
        case hcl.Operation(operator=">", operands=(hcl.Call(name="length") as size, zero)):
            return f"try({size.text}, 0) > {zero.text}"
    return None


def _is_length(expression: hcl.Expression) -> bool:
    match expression:
        case hcl.Call(name="try", arguments=(first, hcl.Literal(value=0))):
            return _is_length(first)
    return isinstance(expression, hcl.Call) and expression.name == "length"


def _opposite(term: str) -> Condition:
    match read(term).unwrapped:
        case hcl.Operation(operator="!", operands=(inner,)):
            return (bare(inner),)
        case hcl.Operation(operator="||", operands=operands):
            return tuple(x for side in operands for x in _opposite(bare(side)))
        case hcl.Operation(operator=operator, operands=(left, right)) if operator in _COMPARISONS:
            opposite = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
            if _is_length(left) and right.text == "0":
                opposite |= {"==": ">", ">": "=="}
            return (f"{left.text} {opposite[operator]} {right.text}",)
        case hcl.Literal(value=False):
            return ALWAYS
    return (f"!{operand(term)}",)
