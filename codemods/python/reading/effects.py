"""Whether an expression may be run twice, or at another place."""

import libcst as cst

from codemods.python.reading.located import Located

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


def is_args_call(value: Located) -> bool:
    """Whether it builds one of a provider's `*Args` objects."""
    callee = value.callee or ""
    return callee.startswith("pulumi_") and callee.endswith(("Args", "ArgsDict"))


def effects(value: Located) -> list[cst.CSTNode]:
    """The parts of an expression that may do more than give the same value each time."""
    file, node = value.file, value.node
    found: list[cst.CSTNode] = [
        each for kind in (cst.NamedExpr, cst.Await, cst.Yield) for each in file.within(node, kind)
    ]
    return found + [call for call in file.within(node, cst.Call) if not _is_pure(value.at(call))]


def names_read(value: Located) -> set[str]:
    """The variables and `self.x` that an expression takes from the code around it."""
    file, node = value.file, value.node
    reads = (*file.scopes.references(node), *file.within(node, cst.Attribute))
    return {file.code(each) for each in reads if not _is_bound_in(value, each)}


def means_the_same(value: Located, at: Located) -> bool:
    """Whether each name that the expression reads is the same variable at another place."""
    file = value.file
    for name in file.scopes.references(value.node):
        if _is_bound_in(value, name):
            continue
        bindings = file.scopes.lookup(name.value, name)
        call = file.enclosing(name, cst.Call)
        if call and file.contains(call.func, name) and is_args_call(value.at(call)):
            continue
        if bindings != at.file.scopes.lookup(name.value, at.node):
            return False
        if any(file.scopes.mutations(each) for each in bindings if name.value != "self"):
            return False
    attributes = (file.code(each) for each in file.within(value.node, cst.Attribute))
    if any(len(file.scopes.lookup(code, value.node)) > 1 for code in attributes):
        return file is at.file and file.contains(at.node, value.node)
    return file is at.file or not file.within(value.node, cst.FormattedString)


def is_portable(value: Located, at: Located) -> bool:
    """Whether a copy of the expression at another place gives the same value."""
    return not effects(value) and means_the_same(value, at)


def _is_bound_in(value: Located, read: cst.CSTNode) -> bool:
    bindings = value.file.scopes.lookup(value.file.code(read), read)
    return bool(bindings) and all(value.file.contains(value.node, each.node) for each in bindings)


def _is_pure(call: Located) -> bool:
    assert isinstance(call.node, cst.Call)
    callee, function = call.callee, call.node.func
    if callee in _PURE_FUNCTIONS or (callee or "").startswith(_PURE_PREFIXES) or is_args_call(call):
        return True
    if not isinstance(function, cst.Attribute) or callee:
        return False
    if function.attr.value == "apply":
        return all(isinstance(arg.value, cst.Lambda) for arg in call.node.args)
    return function.attr.value in _PURE_METHODS
