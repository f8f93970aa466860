"""The calls of a file that make resources or look something up, and what each is passed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import libcst as cst

from codemods.python.reading.bindings import Binding, dotted
from codemods.python.reading.file import PythonFile, per_file
from codemods.python.reading.located import Located
from codemods.python.reading.mappings import Keywords, keywords, positional
from codemods.python.sdk.options import is_options
from codemods.python.sdk.signatures import (
    GENERATED,
    LOOKUP,
    Signature,
    is_providers,
    signature_of,
)


@dataclass(frozen=True, eq=False)
class SdkCall:
    file: PythonFile
    call: cst.Call
    cls: Located
    """The expression that names its class."""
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
