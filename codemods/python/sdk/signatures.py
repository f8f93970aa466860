"""Which classes are resources, and where their constructors take the name and the options."""

from collections.abc import Iterator
from dataclasses import dataclass

import libcst as cst

from codemods.python.reading.bindings import dotted
from codemods.python.reading.classes import method_of, parameters_of
from codemods.python.reading.located import Located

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
LOOKUP = Signature((), name=None)

_CORE = {
    "pulumi.ComponentResource": Signature(("t", "name", "props", "opts")),
    "pulumi.CustomResource": Signature(("t", "name", "props", "opts")),
    "pulumi.ProviderResource": Signature(("pkg", "name", "props", "opts")),
    "pulumi.StackReference": Signature(("name", "stack_name", "opts")),
    "pulumi.dynamic.Resource": Signature(("provider", "name", "props", "opts")),
}


def signature_of(cls: Located) -> Signature | None:
    """The signature of the class that an expression names, or None if it is no resource."""
    *local, root = resource_bases(cls)
    inherited = _library_signature(root.qualified_name or "")
    if inherited is None:
        return None
    constructor = method_of(local, "__init__")
    return _declared(constructor) if constructor else inherited


def resource_bases(cls: Located, depth: int = _MAX_BASES) -> list[Located]:
    """The project's classes from this one up to a library's resource class, which comes last."""
    definition = cls.resolved()
    if isinstance(definition.node, cst.ClassDef) and depth:
        for base in definition.node.bases:
            above = resource_bases(definition.at(base.value), depth - 1)
            if _library_signature(above[-1].qualified_name or ""):
                return [definition, *above]
    return [cls]


def super_calls(constructor: Located) -> Iterator[cst.Call]:
    for call in constructor.file.within(constructor.node, cst.Call):
        match call.func:
            case cst.Attribute(cst.Call(func=cst.Name("super")), cst.Name("__init__")):
                yield call


def is_providers(name: str) -> bool:
    return name.startswith(("pulumi_", "pulumiverse_")) and not name.startswith(_NOT_PROVIDERS)


def _library_signature(name: str) -> Signature | None:
    if name in _CORE:
        return _CORE[name]
    *modules, last = name.split(".")
    is_class = last[:1].isupper() and not last.endswith(_NOT_RESOURCES)
    is_nested = any(module[:1].isupper() or module == "outputs" for module in modules)
    return GENERATED if is_class and is_providers(name) and not is_nested else None


def _declared(constructor: Located) -> Signature:
    function = constructor.node
    assert isinstance(function, cst.FunctionDef)
    positional, parameters = (each[1:] for each in parameters_of(constructor))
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
