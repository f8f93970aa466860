"""The calls of a file that make resources or look something up, and what each is passed."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

import libcst as cst

from codemods.pulumi.adapter.files import per_file
from codemods.python.reading import declarations
from codemods.python.reading.file import PythonFile
from codemods.python.reading.located import Definition, Located, per_node
from codemods.python.reading.mappings import (
    Keywords,
    assignment_target,
    is_starred,
    keywords,
    positional,
)
from codemods.python.reading.native import is_providers, is_resource_class
from codemods.python.reading.usage import definition_run_by
from codemods.python.sdk.options import is_options


@dataclass(frozen=True)
class CallSignature:
    positional: tuple[str, ...]
    name: str | None = "name"
    options: str | None = "opts"


GENERATED = CallSignature(("resource_name", "args", "opts"), name="resource_name")
"""A provider's own class. Its options also come second, where no Args object does."""
LOOKUP = CallSignature((), name=None)

_CORE = {
    "pulumi.ComponentResource": CallSignature(("t", "name", "props", "opts")),
    "pulumi.CustomResource": CallSignature(("t", "name", "props", "opts")),
    "pulumi.ProviderResource": CallSignature(("pkg", "name", "props", "opts")),
    "pulumi.StackReference": CallSignature(("name", "stack_name", "opts")),
    "pulumi.dynamic.Resource": CallSignature(("provider", "name", "props", "opts")),
}


@per_node
def signature_of(cls: Located) -> CallSignature | None:
    """The signature of the class that an expression names, or None if it is no resource."""
    inherited = _library_signature(sdk_base(cls).qualified_name)
    constructor = declarations.method_of(
        [x for x in declarations.ancestry(cls) if sdk_base(x) is not x], "__init__"
    )
    return declared_by(constructor) if constructor else inherited


def sdk_base(cls: Located) -> Located:
    """The library's resource class that one of the project is built on; else the class itself."""
    bases = (base for each in declarations.ancestry(cls) for base in each.members)
    return next((base for base in bases if _library_signature(base.qualified_name)), cls)


def call_of(call: Located, function: Located) -> "SdkCall":
    """For a call of one of the project's functions or classes, which may take options too."""
    if resource := resources_in(call.file).get(call.node):
        return resource
    return SdkCall(
        Located(call.file, call.node), definition_run_by(function), declared_by(function)
    )


def making_of(call: Located) -> "SdkCall":
    """For a call of a config class."""
    cls = call.at(getattr(call.node, "func", call.node)).resolved()
    fields = declarations.fields_of(declarations.ancestry(cls))
    return SdkCall(Located(call.file, call.node), cls, CallSignature(tuple(fields), None, None))


def _library_signature(name: str) -> CallSignature | None:
    return _CORE.get(name) or (
        GENERATED if is_providers(name) and is_resource_class(name) else None
    )


def declared_by(function: Located) -> CallSignature:
    assert isinstance(function.node, cst.FunctionDef)
    in_order, declared = declarations.parameters_of(function)
    is_bound = isinstance(
        function.scope.node, cst.ClassDef
    ) and "staticmethod" not in declarations.decorators_of(function)
    names = list(declared)[is_bound:]
    notes = {name: declared[name].annotation for name in names}
    annotated = [x for x in names if (n := notes[x]) and "ResourceOptions" in function.at(n).code]
    is_constructor = declarations.name_of(function) == "__init__"
    calls = declarations.super_calls(function) if is_constructor else function.within(cst.Call)
    passed_on = [each.dotted for call in calls for each in call.members]
    candidates = [name for name in (*annotated, "opts", "options") if name in names]
    options = next(iter(sorted(candidates, key=lambda name: name not in passed_on)), None)
    rest = function.node.params.star_kwarg
    if options is None and rest and rest.name.value in passed_on:
        options = "opts"
    name = next((name for name in ("resource_name", "name", *names) if name in names), None)
    return CallSignature(tuple(in_order[is_bound:]), name, options)


@dataclass(frozen=True, eq=False)
class SdkCall:
    call: Located
    cls: Located  # the expression that names its class, or the ClassDef if the project has it
    signature: CallSignature

    @property
    def type(self) -> str:
        """Such as `pulumi_aws.s3.Bucket`; for a class of the project, its bare name."""
        return declarations.name_of(self.cls) or self.cls.qualified_name

    @property
    def is_own_class(self) -> bool:
        return isinstance(self.cls.node, cst.ClassDef)

    @cached_property
    def parameters(self) -> Keywords[Located]:
        """All that the call passes, by parameter name, whether by position or by keyword."""
        passed = keywords(self.call)
        for index, value in enumerate(positional(self.call)):
            name = None if is_starred(value) else self._parameter_at(index, value, passed)
            if name is None:
                passed.unread.append(value)
                break
            passed.entries[name] = value
        return passed

    @property
    def name(self) -> Located | None:
        return self.parameters.entries.get(self.signature.name or "")

    @property
    def token(self) -> Located | None:
        return self.parameters.entries.get("t") if self.signature.positional[:1] == ("t",) else None

    @property
    def opts(self) -> Located | None:
        return self.parameters.entries.get(self.signature.options or "")

    @property
    def unread_options(self) -> list[Located]:
        """The unread arguments that may bring its options."""
        return list(filter(self._may_bring_options, self.parameters.unread))

    @cached_property
    def arguments(self) -> Keywords[Located]:
        """The properties that take effect: the SDK drops keywords beside an Args object."""
        given = self.parameters.entries.get("args") if self.signature is GENERATED else None
        # Some resources have a property called `args`.
        if given and not isinstance((args := given.resolved()).node, cst.List | cst.ListComp):
            return keywords(args) if args.callee.endswith("Args") else Keywords(unread=[args])
        own = (self.signature.name, self.signature.options, self.token and "t")
        entries = {key: value for key, value in self.parameters.entries.items() if key not in own}
        return Keywords(entries, self.parameters.unread)

    @cached_property
    def variable(self) -> Definition | None:
        """The name, or `self.x`, that the resource is assigned to."""
        target = assignment_target(self.call.parent)
        return self.call.parent.binds(target.dotted) if target else None

    def _parameter_at(self, index: int, value: Located, passed: Keywords[Located]) -> str | None:
        names = self.signature.positional
        if self.signature is not GENERATED or index != 1:
            return names[index] if index < len(names) else f"#{index}"
        if len(positional(self.call)) > 2 or "opts" in passed.entries:
            return "args"
        if is_options(value):
            return "opts"
        if value.resolved().callee.endswith(("Args", "Opts")):
            return "args"
        if passed.entries or passed.unread:
            return "opts"
        words = set(re.findall(r"opts|options|args", f"{value.code} {value.annotation}".lower()))
        if "args" in words:
            return "args" if len(words) == 1 else None
        return "opts" if words else None

    def _may_bring_options(self, mapping: Located) -> bool:
        """A function's `**kwargs` can't, beside its own `opts`."""
        rest = mapping.nearest_definition
        if rest is None or getattr(rest.node, "star", "") != "**" or rest.mutations:
            return True
        return self.signature.options not in declarations.parameters_of(rest.place.parent.parent)[1]


@per_file
def resources_in(file: PythonFile) -> dict[cst.CSTNode, SdkCall]:
    """By their call, in the order of the text."""
    found = (_resource_made_by(Located(file, call)) for call in file.nodes(cst.Call))
    return {each.call.node: each for each in found if each}


def calls_of(file: PythonFile, paths: Collection[str]) -> Iterator[SdkCall]:
    """Of some of a library's classes and functions. No other call's module is read for it."""
    words = {path.rpartition(".")[2] + end for path in paths for end in ("", "_output")}
    bases = (base for node in file.nodes(cst.ClassDef) for base in Located(file, node).members)
    has_heirs = any(base.qualified_name in paths for base in bases)
    for call in (Located(file, node) for node in file.nodes(cst.Call)):
        callee = call.at(getattr(call.node, "func", call.node))
        definition = callee.nearest_definition
        given = definition and (
            definition.imported or (definition.value and definition.value.dotted)
        )
        is_named = (given or callee.dotted).rpartition(".")[2] in words
        found = _lookup_made_by(callee) or _resource_made_by(call) if is_named else None
        if found := found or (_inherited_by(call) if has_heirs else None):
            yield found


def _inherited_by(call: Located) -> SdkCall | None:
    """A subclass's call of the library's constructor, or a call of one that has none of its own."""
    if resource := _resource_made_by(call):
        own = [x for x in declarations.ancestry(resource.cls) if sdk_base(x) is not x]
        return None if declarations.method_of(own, "__init__") else registration_by(call)
    cls = call.enclosing(cst.ClassDef) if call.code.startswith("super(") else None
    is_direct = cls is not None and any(base == sdk_base(cls) for base in cls.members)
    return registration_by(call) if is_direct else None


@per_node
def _resource_made_by(call: Located) -> SdkCall | None:
    assert isinstance(call.node, cst.Call)
    cls = call.at(call.node.func)
    if not (call.node.args and _may_be_class(cls) and (signature := signature_of(cls))):
        return None
    resource = SdkCall(cls.parent, cls.resolved(), signature)
    # A provider's class without a name is one of its plain data types.
    is_data = signature is GENERATED and not (resource.name or resource.parameters.unread)
    return None if is_data else resource


def registration_by(call: Located) -> SdkCall | None:
    """A call with no constructor of the project behind it, as a call of the SDK's own class."""
    if resource := resources_in(call.file).get(call.node):
        base = sdk_base(resource.cls)
    elif call.method[1] == "__init__" and (cls := call.enclosing(cst.ClassDef)):
        base = sdk_base(cls)
    else:
        return None
    signature = _library_signature(base.qualified_name)
    return SdkCall(call, base, signature) if signature else None


def lookups_in(file: PythonFile) -> Iterator[SdkCall]:
    return filter(None, (_lookup_made_by(Located(file, x.func)) for x in file.nodes(cst.Call)))


def _lookup_made_by(function: Located) -> SdkCall | None:
    name = function.qualified_name
    is_lookup = is_providers(name) and name.rpartition(".")[2].startswith("get_")
    return SdkCall(function.parent, function, LOOKUP) if is_lookup else None


def resource_of(value: Located) -> SdkCall | None:
    """The resource that an expression is, or that a variable holds."""
    value = value.resolved(despite_mutation=True)
    return resources_in(value.file).get(value.node)


def _may_be_class(callee: Located) -> bool:
    """Spares parsing the module of every function that a file imports."""
    definition = callee.nearest_definition
    path = definition.imported if definition else callee.dotted
    return bool(definition and not path) or path.rpartition(".")[2].lstrip("_")[:1].isupper()
