"""The calls of a file that make resources or look something up, and what each is passed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import libcst as cst

from codemods.python.reading.classes import method_of, parameters_of
from codemods.python.reading.file import PythonFile, per_file
from codemods.python.reading.located import Located
from codemods.python.reading.mappings import Keywords, keywords, positional
from codemods.python.reading.scopes import Binding, dotted
from codemods.python.sdk.options import is_options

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


@dataclass(frozen=True, eq=False)
class SdkCall:
    file: PythonFile
    call: cst.Call
    cls: Located  # the expression that names its class
    signature: Signature

    @cached_property
    def type(self) -> str:
        """Such as `pulumi_aws.s3.Bucket`; for a class of the project, its bare name."""
        node = self.cls.resolved().node
        return node.name.value if isinstance(node, cst.ClassDef) else self.cls.qualified_name or ""

    @cached_property
    def local_class(self) -> Located | None:
        """The ClassDef, if the project defines the class."""
        definition = self.cls.resolved()
        return definition if isinstance(definition.node, cst.ClassDef) else None

    @cached_property
    def parameters(self) -> Keywords:
        """All that the call passes, by parameter name, whether by position or by keyword."""
        passed = keywords(Located(self.file, self.call))
        for index, arg in enumerate(positional(self.call)):
            value = Located(self.file, arg.value)
            name = None if arg.star else self._parameter_at(index, value, passed)
            if name is None:
                passed.unread.append(value)
                break
            passed.entries[name] = value
        return passed

    @property
    def name(self) -> Located | None:
        """The logical name's expression."""
        return self.parameters.entries.get(self.signature.name or "")

    @property
    def token(self) -> Located | None:
        return self.parameters.entries.get("t") if self.signature.positional[:1] == ("t",) else None

    @property
    def opts(self) -> Located | None:
        """The expression passed as options."""
        return self.parameters.entries.get(self.signature.options or "")

    @property
    def option_spreads(self) -> list[Located]:
        """The unread arguments that may bring its options."""
        return [each for each in self.parameters.unread if _may_bring_options(each, self)]

    @cached_property
    def args_object(self) -> Located | None:
        """The `*Args(...)` call, or whatever stands in its place, of a provider's resource."""
        given = self.parameters.entries.get("args")
        if self.signature is not GENERATED or given is None:
            return None
        # Some resources have a property called `args`.
        is_list = isinstance(given.resolved().node, cst.List | cst.ListComp)
        return None if is_list else given.resolved()

    @cached_property
    def arguments(self) -> Keywords:
        """The properties that take effect: the SDK drops keywords beside an Args object."""
        if self.args_object:
            is_literal = (self.args_object.callee or "").endswith("Args")
            return keywords(self.args_object) if is_literal else Keywords(unread=[self.args_object])
        own = (self.signature.name, self.signature.options, self.token and "t")
        entries = {key: value for key, value in self.parameters.entries.items() if key not in own}
        return Keywords(entries, self.parameters.unread)

    @cached_property
    def variable(self) -> Binding | None:
        """The name, or `self.x`, that the resource is assigned to."""
        statement = self.file.parent(self.call)
        if isinstance(statement, cst.Assign | cst.AnnAssign):
            first = statement.targets[0] if isinstance(statement, cst.Assign) else statement
            return self.file.scopes.made_by(statement, dotted(first.target) or "")
        return None

    def _parameter_at(self, index: int, value: Located, passed: Keywords) -> str | None:
        names = self.signature.positional
        if self.signature is not GENERATED or index != 1:
            return names[index] if index < len(names) else f"#{index}"
        if len(positional(self.call)) > 2 or "opts" in passed.entries:
            return "args"
        if is_options(value):
            return "opts"
        if (value.resolved().callee or "").endswith(("Args", "Opts")):
            return "args"
        if passed.entries or passed.unread:
            return "opts"
        words = set(re.findall(r"opts|options|args", f"{value.code} {value.annotation}".lower()))
        if "args" in words:
            return "args" if len(words) == 1 else None
        return "opts" if words else None


@per_file
def resources_in(file: PythonFile) -> dict[cst.CSTNode, SdkCall]:
    """By their call, in the order of the text."""
    found: dict[cst.CSTNode, SdkCall] = {}
    for call in file.nodes(cst.Call):
        cls = Located(file, call.func)
        if call.args and _may_be_class(cls) and (signature := signature_of(cls)):
            resource = SdkCall(file, call, cls, signature)
            # A provider's class without a name is one of its plain data types.
            if signature is not GENERATED or resource.name or resource.parameters.unread:
                found[call] = resource
    return found


def lookups_in(file: PythonFile) -> Iterator[SdkCall]:
    for call in file.nodes(cst.Call):
        name = Located(file, call).callee or ""
        if is_providers(name) and name.rpartition(".")[2].startswith("get_"):
            yield SdkCall(file, call, Located(file, call.func), LOOKUP)


def resource_of(value: Located) -> SdkCall | None:
    """The resource that an expression is, or that a variable holds."""
    value = value.resolved(despite_mutation=True)
    return resources_in(value.file).get(value.node)


def _may_be_class(callee: Located) -> bool:
    """Spares parsing the module of every function that a file imports."""
    name = dotted(callee.node) or ""
    binding = callee.file.scopes.binding(callee.node)
    if binding and not binding.imported:
        return True
    path = binding.imported if binding else name
    return (path or "").rpartition(".")[2].lstrip("_")[:1].isupper()


def _may_bring_options(spread: Located, resource: SdkCall) -> bool:
    """Whether an unread argument could bring options. `**kwargs` beside an `opts` can't."""
    binding = spread.file.scopes.binding(spread.node)
    parameters = spread.file.parent(binding.node) if binding else None
    if binding and isinstance(parameters, cst.Parameters) and parameters.star_kwarg is binding.node:
        named = {each.name.value for each in (*parameters.params, *parameters.kwonly_params)}
        is_changed = bool(spread.file.scopes.mutations(binding))
        return is_changed or resource.signature.options not in named
    return True
