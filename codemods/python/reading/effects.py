"""Whether an expression may be run twice, or at another place."""

import libcst as cst

from codemods.python.reading.located import L, Located

_PURE_FUNCTIONS = frozenset(
    {
        *("json.dumps", "json.loads", "os.environ.get", "os.getenv", "pulumi.Config"),
        *("pulumi.get_organization", "pulumi.get_project", "pulumi.get_stack"),
        "pulumi.ResourceOptions",
        *(f"builtins.{name}" for name in ("bool", "dict", "enumerate", "int", "len", "list")),
        *(f"builtins.{name}" for name in ("max", "min", "range", "sorted", "str", "zip")),
    }
)
_PURE_PREFIXES = ("pulumi.Output.", "pulumi.ResourceOptions.")
_PURE_METHODS = frozenset(
    {
        *("endswith", "format", "items", "join", "keys", "lower", "lstrip", "removeprefix"),
        *("removesuffix", "replace", "rstrip", "split", "startswith", "strip", "upper", "values"),
        *(
            f"{verb}{secret}{kind}"
            for verb in ("get", "require")
            for secret in ("", "_secret")
            for kind in ("", "_bool", "_float", "_int", "_object")
        ),
    }
)


def is_args_class(path: str) -> bool:
    return path.startswith("pulumi_") and path.endswith(("Args", "ArgsDict"))


def is_args_call(value: Located) -> bool:
    return is_args_class(value.callee)


def effects(value: L) -> list[L]:
    """The parts of an expression that may do more than give the same value each time."""
    calls = (call for call in value.within(cst.Call) if not is_pure(call))
    return [*value.within(cst.NamedExpr, cst.Await, cst.Yield), *calls]


def names_read(value: Located) -> set[str]:
    """The variables and `self.x` that an expression takes from the code around it."""
    return {each.code for each in value.reads if not _is_bound_in(value, each)}


def means_the_same(value: Located, at: Located) -> bool:
    """Whether each name that the expression reads is the same variable at another place."""
    for read in (each for each in value.reads if not _is_bound_in(value, each)):
        definitions, call = read.lookup(read.code), read.enclosing(cst.Call)
        if isinstance(read.node, cst.Attribute):
            if len(definitions) > 1 and not at.holds(value):
                return False
        elif not (call and is_args_call(call) and read.start == call.start):
            is_changed = read.code != "self" and any(each.mutations for each in definitions)
            if is_changed or definitions != at.lookup(read.code):
                return False
    return value.file is at.file or not value.within(cst.FormattedString)


def is_portable(value: Located, at: Located) -> bool:
    """Whether a copy of the expression at another place gives the same value."""
    return not effects(value) and means_the_same(value, at)


def _is_bound_in(value: Located, read: Located) -> bool:
    definitions = read.lookup(read.code)
    return bool(definitions) and all(value.holds(each.place) for each in definitions)


def is_pure(call: Located) -> bool:
    if callee := call.callee:
        return callee in _PURE_FUNCTIONS or callee.startswith(_PURE_PREFIXES) or is_args_call(call)
    if (method := call.method[1]) == "apply":
        return all(isinstance(each.node, cst.Lambda) for each in call.members)
    return method in _PURE_METHODS
