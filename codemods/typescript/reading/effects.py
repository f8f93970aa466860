"""Whether an expression may be run twice, or at another place."""

from codemods.typescript.reading.located import L, Located
from codemods.typescript.reading.syntax import ACCESSES, ASSIGNMENTS, CALLS, FUNCTIONS

_PURE_FUNCTIONS = frozenset(
    {
        *("Array.from", "Array.isArray", "Boolean", "JSON.parse", "JSON.stringify", "Map", "Set"),
        *("Number", "String", "parseFloat", "parseInt", "encodeURIComponent", "structuredClone"),
        *(f"Math.{name}" for name in ("abs", "ceil", "floor", "max", "min", "round")),
        *(f"Object.{name}" for name in ("entries", "freeze", "fromEntries", "keys", "values")),
        *("pulumi.Config", "pulumi.get_organization", "pulumi.get_project", "pulumi.get_stack"),
        *("pulumi.all", "pulumi.concat", "pulumi.interpolate", "pulumi.output", "pulumi.secret"),
        *("pulumi.json_parse", "pulumi.json_stringify", "pulumi.merge_options", "pulumi.unsecret"),
    }
)
_PURE_METHODS = frozenset(
    {
        *("at", "concat", "endsWith", "entries", "flat", "has", "includes", "indexOf", "join"),
        *("keys", "padEnd", "padStart", "replace", "replaceAll", "slice", "split", "startsWith"),
        *("substring", "toLowerCase", "toString", "toUpperCase", "trim", "values"),
        *(
            f"{verb}{secret}{kind}"
            for verb in ("get", "require")
            for secret in ("", "Secret")
            for kind in ("", "Boolean", "Number", "Object")
        ),
    }
)
_PURE_BUT_FOR_CALLBACK = ("apply", "then", "every", "filter", "find", "flatMap", "map", "some")
_STEPS = (*ASSIGNMENTS, "update_expression", "await_expression", "yield_expression")


def effects(value: L) -> list[L]:
    """The parts of an expression that may do more than give the same value each time."""
    calls = (call for call in value.within(*CALLS) if not is_pure(call))
    deletions = (each for each in value.within("unary_expression") if each.operator == "delete")
    return [*value.within(*_STEPS), *deletions, *calls]


def is_pure(call: Located) -> bool:
    """But for its arguments, and the body of a callback that is written out in it."""
    if (callee := call.callee) and not callee.startswith("process.env."):
        return callee in _PURE_FUNCTIONS
    if (method := call.method[1]) in _PURE_BUT_FOR_CALLBACK:
        given = (each.bare for each in call.members)
        return all(x.kind in FUNCTIONS or x.qualified_name in _PURE_FUNCTIONS for x in given)
    return method in _PURE_METHODS


def may_be_skipped(part: Located) -> bool:
    """Whether the expression right around it may run without running it once."""
    around, side = part.parent, part.node.field
    is_lazy = around.operator.rstrip("=") in ("??", "||", "&&") and side == "right"
    is_chained = part.kind == "arguments" and bool(around.children[0].within("optional_chain"))
    is_branch = side in ("consequence", "alternative")
    return is_lazy or is_chained or is_branch or around.kind in FUNCTIONS


def names_read(value: Located) -> set[str]:
    """The variables and `this.x` that an expression takes from the code around it."""
    reads = (*value.reads, *value.within("this"))
    return {each.dotted for each in reads if each.dotted and not _is_bound_in(value, each)}


def means_the_same(value: Located, at: Located) -> bool:
    """Whether each name that the expression reads is the same variable at another place."""
    for read in (each for each in value.reads if not _is_bound_in(value, each)):
        definitions = read.lookup(read.dotted)
        if read.kind in ACCESSES:
            if sum(not each.is_blank for each in definitions) > 1 and not at.holds(value):
                return False
            continue
        if any(each.mutations for each in definitions) or definitions != at.lookup(read.dotted):
            return False
        if not at.holds(value) and _may_be_assigned_after(read):
            return False
    owners = map(_giver_of_this, value.within("this", "super"))
    return all(each.node is _giver_of_this(at).node or value.holds(each) for each in owners)


def is_portable(value: Located, at: Located) -> bool:
    """Whether a copy of the expression at another place gives the same value."""
    return not effects(value) and means_the_same(value, at)


def _may_be_assigned_after(read: Located) -> bool:
    places = [each.place for each in read.lookup(read.dotted)]
    return any(x.end > read.start or x.function != places[0].function for x in places[1:])


def _is_bound_in(value: Located, read: Located) -> bool:
    definitions = read.lookup(read.dotted)
    return bool(definitions) and all(value.holds(each.place) for each in definitions)


def _giver_of_this(code: Located) -> Located:
    """The body of a class, a function of its own, or else the file."""
    for each in code.ancestors:
        is_function = each.kind in FUNCTIONS and each.kind != "arrow_function"
        if each.kind == "class_body" or (is_function and each.parent.kind != "class_body"):
            return each
    return code.at(code.file.module)
