"""The calls of a file that make resources or look something up, and what each is passed."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from codemods.pulumi.adapter.files import per_file
from codemods.pulumi.spelling import snake
from codemods.typescript.reading import declarations
from codemods.typescript.reading.annotations import expanded
from codemods.typescript.reading.declarations import Parameter, ancestry, base_of, method_of
from codemods.typescript.reading.file import TypeScriptFile
from codemods.typescript.reading.located import Definition, Located, per_node
from codemods.typescript.reading.mappings import Keywords, is_spread, keywords
from codemods.typescript.reading.names import is_look_up, is_providers
from codemods.typescript.reading.scopes import class_around
from codemods.typescript.reading.syntax import CALLS, CLASSES, Node
from codemods.typescript.reading.usage import definition_run_by


@dataclass(frozen=True)
class CallSignature:
    positional: tuple[str, ...]
    name: str | None = "name"
    options: str | None = "opts"


GENERATED = CallSignature(("name", "args", "opts"))
"""A provider's own class."""
LOOKUP = CallSignature(("args", "opts"), name=None)

_CORE = {
    "pulumi.ComponentResource": CallSignature(("t", "name", "args", "opts")),
    "pulumi.CustomResource": CallSignature(("t", "name", "args", "opts")),
    "pulumi.ProviderResource": CallSignature(("pkg", "name", "args", "opts")),
    "pulumi.StackReference": CallSignature(("name", "args", "opts")),
    "pulumi.dynamic.Resource": CallSignature(("provider", "name", "args", "opts")),
}
_OPTIONS = ("opts", "options", "resourceOptions", "resourceOpts")


@per_node
def signature_of(cls: Located) -> CallSignature | None:
    """The signature of the class that an expression names, or None if it is no resource."""
    inherited = _library_signature(sdk_base(cls).qualified_name)
    constructor = method_of(ancestry(cls), "constructor") if inherited else None
    return declared_by(constructor) if constructor else inherited


def sdk_base(cls: Located) -> Located:
    """The library's resource class that one of the project is built on; else the class itself."""
    bases = filter(None, map(base_of, ancestry(cls)))
    return next((base for base in bases if _library_signature(base.qualified_name)), cls)


def call_of(call: Located, function: Located) -> "SdkCall":
    """For a call of one of the project's functions or classes, which may take options too."""
    if resource := resources_in(call.file).get(call.node):
        return resource
    function = Located(function.file, function.node)
    return SdkCall(
        Located(call.file, call.node), definition_run_by(function), declared_by(function)
    )


def _library_signature(name: str) -> CallSignature | None:
    *modules, last = name.split(".")
    # `aws.sdk` is the cloud's own client.
    is_class = last[:1].isupper() and "sdk" not in modules and is_providers(name)
    return _CORE.get(name) or (GENERATED if is_class else None)


@per_node
def declared_by(function: Located) -> CallSignature:
    declared = [each for each in declarations.parameters_of(function) if not each.is_rest]
    names = tuple(each.name for each in declared)
    options = next((each.name for each in declared if _is_typed_as_options(each)), None)
    untyped = [x.name for x in declared if x.annotation is None or x.annotation.code == "any"]
    handed = (call.members[3:4] for call in declarations.super_calls(function))
    likely = [x.dotted for given in handed for x in given if x.dotted in names]
    likely += [name for name in _OPTIONS if name in untyped]
    options = options or next(iter(likely), None)
    name = next((x for x in ("name", *names) if x in names and x != options), None)
    return CallSignature(names, name, options)


def _is_typed_as_options(parameter: Parameter) -> bool:
    """By the SDK's type, or by one of the project that is built on it."""
    for type_ in expanded(parameter.annotation).options if parameter.annotation else ():
        is_declared = type_.kind == "interface_declaration"
        heads = [x for x in type_.children if x.kind == "extends_type_clause"]
        for head in heads if is_declared else [type_] * (type_.kind != "object_type"):
            if "ResourceOptions" in head.code:
                return True
    return False


@dataclass(frozen=True, eq=False)
class SdkCall:
    call: Located
    cls: Located  # the expression that names its class, or the class if the project has it
    signature: CallSignature

    @property
    def type(self) -> str:
        """Such as `pulumi_aws.s3.Bucket`; for a class of the project, its bare name."""
        return declarations.name_of(self.cls) or self.cls.qualified_name

    @property
    def is_own_class(self) -> bool:
        return self.cls.kind in CLASSES

    @cached_property
    def parameters(self) -> Keywords[Located]:
        """All that the call passes, by parameter name. A spread, and all after it, is unread."""
        passed, names, given = Keywords[Located](), self.signature.positional, self.call.members
        for index, value in enumerate(given):
            if is_spread(value):
                passed.unread += [value.children[0], *given[index + 1 :]]
                break
            passed.entries[names[index] if index < len(names) else f"#{index}"] = value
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
        return [] if self.opts else self.parameters.unread

    @cached_property
    def args(self) -> Located | None:
        """What stands in the place of the object with its properties."""
        others = self._others
        only = next(iter(others.values())) if len(others) == 1 else None
        is_object = only and (only.resolved().kind == "object" or "#" in next(iter(others)))
        return others.get("args") or others.get("props") or (only if is_object else None)

    @cached_property
    def arguments(self) -> Keywords[Located]:
        """By their names in the model. One that is `undefined` is none."""
        given = Keywords[Located]()
        if self.args and not self.args.is_null:
            held = self.args.resolved()
            given = keywords(held) if held.kind == "object" else Keywords(unread=[self.args])
        entries = (self.beside_args | given.entries).items()
        return Keywords(
            {snake(key): value for key, value in entries if not value.is_null},
            [*given.unread, *([] if self.args else self.parameters.unread)],
            set(map(snake, given.overridable)),
        )

    @property
    def beside_args(self) -> dict[str, Located]:
        """What a class of the project takes in parameters of its own."""
        return {name: value for name, value in self._others.items() if value is not self.args}

    @cached_property
    def variable(self) -> Definition | None:
        """The name, or `this.x`, that the resource is assigned to."""
        whole = self.call.outer
        return next((x for x in whole.parent.binds if x.value and x.value.node is whole.node), None)

    @property
    def _others(self) -> dict[str, Located]:
        own = (self.signature.name, self.signature.options, self.token and "t")
        return {key: value for key, value in self.parameters.entries.items() if key not in own}


@per_file
def resources_in(file: TypeScriptFile) -> dict[Node, SdkCall]:
    """By their call, in the order of the text."""
    found = (_resource_made_by(Located(file, call)) for call in file.nodes("new_expression"))
    return {each.call.node: each for each in found if each}


def calls_of(file: TypeScriptFile, paths: Collection[str]) -> Iterator[SdkCall]:
    """Of some of a library's classes and functions, and of the classes that are built on them."""
    for call in (Located(file, node) for node in file.nodes(*CALLS)):
        found = resources_in(file).get(call.node) or _lookup_made_by(call)
        if found is None or found.is_own_class:
            found = _inherited_by(call)
        if found and (found.type in paths or found.type.removesuffix("_output") in paths):
            yield found


def _inherited_by(call: Located) -> SdkCall | None:
    """A subclass's call of the library's constructor, or a call of one that has none of its own."""
    if resource := resources_in(call.file).get(call.node):
        classes = ancestry(resource.cls)
    else:
        cls = class_around(call.node) if declarations.is_super_call(call) else None
        classes = ancestry(call.at(cls))[1:] if cls else []
    return None if method_of(classes, "constructor") else registration_by(call)


def _resource_made_by(call: Located) -> SdkCall | None:
    cls, given = call.called, call.members
    if cls is None or (signature := signature_of(cls)) is None:
        return None
    resource = SdkCall(call, cls.resolved() if ancestry(cls) else cls, signature)
    # A provider's class without a name is one of its helpers, such as a builder.
    is_named = given and given[0].resolved().kind not in ("object", "array")
    return resource if is_named or resource.is_own_class else None


def registration_by(call: Located) -> SdkCall | None:
    """A call with no constructor of the project behind it, as a call of the SDK's own class."""
    if resource := resources_in(call.file).get(call.node):
        base = sdk_base(resource.cls)
    elif declarations.is_super_call(call) and (cls := class_around(call.node)):
        base = sdk_base(Located(call.file, cls))
    else:
        return None
    signature = _library_signature(base.qualified_name)
    return SdkCall(Located(call.file, call.node), base, signature) if signature else None


def lookups_in(file: TypeScriptFile) -> Iterator[SdkCall]:
    return filter(None, (_lookup_made_by(Located(file, x)) for x in file.nodes("call_expression")))


def _lookup_made_by(call: Located) -> SdkCall | None:
    return SdkCall(call, call.called, LOOKUP) if call.called and is_look_up(call.callee) else None


def resource_of(value: Located) -> SdkCall | None:
    """The resource that an expression is, or that a variable holds."""
    value = value.resolved(despite_mutation=True)
    return resources_in(value.file).get(value.node)
