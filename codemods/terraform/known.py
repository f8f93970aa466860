"""Whether a value is known at plan, as `count` and `for_each` demand.

That is taken as shown where it comes from literals, the variables of a root module, or what local
callers pass. Data sources don't count: any of them may be put off until apply.
"""

from collections.abc import Iterator

import hcl_rewrite as hcl
from codemods.terraform.tracing import Term, declared_type, is_null, sources

_ALWAYS_KNOWN = frozenset({"count", "path", "terraform", "tofu"})
_IMPURE = frozenset({"bcrypt", "timestamp", "uuid"})

# A term, and whether all of it must be known or only its shape: its keys, and that it isn't null.
_Need = tuple[Term, bool]


def unknown_at_plan(term: Term, known: Term | None = None) -> str | None:
    """The code that may keep the value from being known, even where `known` is, if there is any."""
    granted = {_identity(need, whole) for need, whole in _needs(known)} if known else set()
    for need, whole in _needs(term):
        if _is_opaque(need, whole) and granted.isdisjoint(
            _identity(need, x) for x in (whole, True)
        ):
            return " ".join(need.expression.unwrapped.text.split())
    return None


def sensitive_input(term: Term) -> str | None:
    """A sensitive variable that the value derives from, which `for_each` refuses."""
    for need, _ in _needs(term):
        flag = need.variable.value("sensitive") if need.variable else None
        if need.variable and flag and flag.text != "false":
            return f"var.{need.variable.labels[0]}"
    return None


def _needs(term: Term) -> Iterator[_Need]:
    pending, seen = [(term, True)], set()
    while pending:
        term, whole = need = pending.pop()
        if (place := (term.expression, term.path, whole)) not in seen:
            seen.add(place)
            yield need
            pending += reversed(_parts(term, whole))


def _identity(term: Term, whole: bool) -> tuple[object, ...]:
    return term.module.folder, term.expression.unwrapped.text, term.path, whole


def _parts(term: Term, whole: bool) -> list[_Need]:
    if found := sources(term):
        # Unknown elements of a set may turn out equal, so its size is unknown too.
        declared = declared_type(term)
        whole = whole or (isinstance(declared, hcl.Call) and declared.name == "set")
        return [(x, True) for x in found.deciders] + [(x, whole) for x in found.values]
    match expression := term.expression.unwrapped:
        case hcl.TupleExpr() if not whole:
            return []
        case hcl.ObjectExpr() if not whole:
            return [(term.at(key), True) for key, _ in expression.items]
        case hcl.Call(name="length" | "keys", arguments=(collection,)):
            return [(term.at(collection), False)]
        case hcl.Operation(operator="==" | "!=") if any(map(is_null, expression.operands)):
            return [(term.at(operand), False) for operand in expression.operands]
        case hcl.ForExpr() | hcl.Template():
            return [(term.at(part), True) for part in _free_parts(expression)]
        case hcl.Traversal() if any(step.is_splat for step in expression.steps):
            first = next(at for at, step in enumerate(expression.steps) if step.is_splat)
            return [(term.at(expression.prefix(first)), whole)]
    return [(term.at(child), True) for child in expression.children]


def _free_parts(expression: hcl.Expression) -> list[hcl.Expression]:
    """What a loop or template reads from outside itself."""
    impure = (x for x in expression.walk() if isinstance(x, hcl.Call) and x.name in _IMPURE)
    return [*hcl.references(expression), *impure]


def _is_opaque(term: Term, whole: bool) -> bool:
    match expression := term.expression.unwrapped:
        case hcl.Call():
            return expression.name in _IMPURE
        case hcl.Traversal() if not sources(term):
            if any(step.is_splat for step in expression.steps) or expression.root in _ALWAYS_KNOWN:
                return False
            if expression.names[:2] == ("each", "key"):
                return False
            # How many instances a resource has is settled at plan.
            own_steps = 2 if expression.root == "data" else 1
            instances = term.module.target(expression) and len(expression.steps) == own_steps
            return whole or bool(term.path) or not instances
    return False
