"""Which classes are resources, and where their constructors take the name and the options."""

from collections.abc import Iterator
from dataclasses import dataclass

import libcst as cst

from codemods.python.reading.bindings import dotted
from codemods.python.reading.values import Value

_NOT_PROVIDERS = ("pulumi_policy.", "pulumi_esc_sdk.")
_NOT_RESOURCES = ("Args", "ArgsDict", "Opts", "Options", "Result", "Error")
_MAX_BASES = 10


@dataclass(frozen=True)
class Signature:
    positional: tuple[str, ...]
    name: str | None = "name"
    options: str | None = "opts"


GENERATED = Signature(("resource_name", "args", "opts"), name="resource_name")
"""A provider's own class. Its options also come second, where no Args object does."""

_CORE = {
    "pulumi.ComponentResource": Signature(("t", "name", "props", "opts")),
    "pulumi.CustomResource": Signature(("t", "name", "props", "opts")),
    "pulumi.ProviderResource": Signature(("pkg", "name", "props", "opts")),
    "pulumi.StackReference": Signature(("name", "stack_name", "opts")),
    "pulumi.dynamic.Resource": Signature(("provider", "name", "props", "opts")),
}


def signature_of(cls: Value) -> Signature | None:
    """The signature of the class that an expression names, or None if it is no resource."""
    *local, root = lineage(cls)
    inherited = _library_signature(root.qualified_name or "")
    if inherited is None:
        return None
    constructor = next(filter(None, map(constructor_of, local)), None)
    return _declared(constructor) if constructor else inherited


def lineage(cls: Value, depth: int = _MAX_BASES) -> list[Value]:
    """The project's classes from this one up to a library's resource class, which comes last."""
    definition = cls.resolved()
    if isinstance(definition.node, cst.ClassDef) and depth:
        for base in definition.node.bases:
            above = lineage(definition.at(base.value), depth - 1)
            if _library_signature(above[-1].qualified_name or ""):
                return [definition, *above]
    return [cls]


def constructor_of(cls: Value) -> Value | None:
    methods = cls.file.scopes.in_scope(cls.node, "__init__")
    is_method = methods and isinstance(methods[-1].node, cst.FunctionDef)
    return cls.at(methods[-1].node) if is_method else None


def super_calls(constructor: Value) -> Iterator[cst.Call]:
    for call in constructor.file.within(constructor.node, cst.Call):
        match call.func:
            case cst.Attribute(cst.Call(func=cst.Name("super")), cst.Name("__init__")):
                yield call


def _library_signature(name: str) -> Signature | None:
    if name in _CORE:
        return _CORE[name]
    *modules, last = name.split(".")
    is_class = last[:1].isupper() and not last.endswith(_NOT_RESOURCES)
    is_provider = name.startswith(("pulumi_", "pulumiverse_"))
    is_nested = any(module[:1].isupper() or module == "outputs" for module in modules)
    if is_class and is_provider and not is_nested and not name.startswith(_NOT_PROVIDERS):
        return GENERATED
    return None


def _declared(constructor: Value) -> Signature:
    function = constructor.node
    assert isinstance(function, cst.FunctionDef)
    positional = [*function.params.posonly_params, *function.params.params][1:]
    parameters = [*positional, *function.params.kwonly_params]
    names = [parameter.name.value for parameter in parameters]
    annotated = [
        parameter.name.value
        for parameter in parameters
        if parameter.annotation and "ResourceOptions" in constructor.file.code(parameter.annotation)
    ]
    passed_up = [dotted(arg.value) for call in super_calls(constructor) for arg in call.args]
    candidates = [name for name in (*annotated, "opts", "options") if name in names]
    options = next(iter(sorted(candidates, key=lambda name: name not in passed_up)), None)
    rest = function.params.star_kwarg
    if options is None and rest and rest.name.value in passed_up:
        options = "opts"
    name = next((name for name in ("resource_name", "name", *names) if name in names), None)
    return Signature(tuple(names[: len(positional)]), name, options)
