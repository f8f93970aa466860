"""One registration of a resource or a component: a call, in one of its runs."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import libcst as cst

from codemods.python.reading.bindings import dotted
from codemods.python.sdk.calls import Resource, resources_in
from codemods.python.sdk.signatures import lineage, signature_of, super_calls
from codemods.python.tracing.frames import Bound, Frame
from codemods.python.tracing.normal_form import BY_CALLER, BY_ITEM, varying
from codemods.python.tracing.options import TracedOptions, trace_options
from codemods.renames import Code, Ref, Value

if TYPE_CHECKING:
    from codemods.python.aliases.inventory import Inventory

UNKNOWN = ("?",)
"""The types above a resource whose parent the code doesn't show."""
_PACKAGED = ("pulumi_awsx.", "pulumi_eks.", "pulumi_aws_apigateway.")


class Urn(NamedTuple):
    types: tuple[str, ...]
    """Of its ancestors, then its own. A parent's name is no part of a URN."""
    name: Value


class Site(NamedTuple):
    """A call that takes a name and options, in one of its runs."""

    resource: Resource
    frame: Frame

    def parameter(self, name: str | None) -> Bound | None:
        value = self.resource.parameters.entries.get(name or "")
        return Bound(value, self.frame) if value else None


class Instance:
    def __init__(self, inventory: Inventory, bound: Bound) -> None:
        self.inventory = inventory
        self.bound = bound
        """The call, or the class of a component that nothing here calls."""
        resource = resources_in(bound.value.file).get(bound.node)
        self.call = Site(resource, bound.frame) if resource else None
        self.local_class = resource.local_class if resource else bound.value

    @cached_property
    def constructor(self) -> Bound | None:
        runs = self.inventory.tracer.runs
        if self.call:
            return runs.enter(self.bound) if self.local_class else None
        return next((run for run in runs.methods[self.bound] if _is_constructor(run)), None)

    @cached_property
    def registration(self) -> Site | None:
        """The `super().__init__(...)` that hands an instance of a local class to the SDK."""
        run, found = self.constructor, None
        while run:
            calls = [run.value.at(call) for call in super_calls(run.value)]
            runs = [
                each for call in calls for each in self.inventory.tracer.runs.of(call, run.frame)
            ]
            found = runs[0] if len(runs) == 1 else None
            run = found and self.inventory.tracer.runs.enter(found)
        if not found or not self.local_class or not isinstance(found.node, cst.Call):
            return None
        root = lineage(self.local_class)[-1]
        signature = signature_of(root)
        if signature is None:
            return None
        return Site(Resource(found.value.file, found.node, root, signature), found.frame)

    @property
    def sites(self) -> list[Site]:
        """Where an alias for it could go."""
        return [site for site in (self.call, self.registration) if site]

    @cached_property
    def library_type(self) -> str:
        root = lineage(self.local_class)[-1] if self.local_class else None
        return (root.qualified_name or "") if root else self.sites[0].resource.type

    @property
    def is_component(self) -> bool:
        return self.library_type == "pulumi.ComponentResource"

    @property
    def is_packaged(self) -> bool:
        """Whether it is a component whose children a plugin makes."""
        return self.library_type.startswith(_PACKAGED)

    @property
    def is_composite(self) -> bool:
        return self.is_component or self.is_packaged

    @cached_property
    def type_argument(self) -> Bound | None:
        return self.sites[-1].parameter("t") if self.library_type.startswith("pulumi.") else None

    @cached_property
    def type(self) -> str:
        """The token where the program gives one, else the path of the provider's class."""
        if self.type_argument is None:
            is_s3 = self.library_type.startswith("pulumi_aws.s3.")
            return self.library_type.removesuffix("V2" * is_s3)  # the provider aliases those
        name = self.inventory.meanings.as_name(self.type_argument)
        return "".join(part if isinstance(part, str) else "?" for part in name)

    @cached_property
    def name_argument(self) -> Bound | None:
        names = (site.parameter(site.resource.signature.name) for site in reversed(self.sites))
        return next(filter(None, names), None)

    @cached_property
    def name(self) -> Value:
        argument = self.name_argument
        return self.inventory.meanings.as_name(argument) if argument else (Code("?"),)

    @cached_property
    def options(self) -> TracedOptions:
        inner = self.sites[-1]
        opts = inner.parameter(inner.resource.signature.options)
        if opts is None and self.passes_on_everything and self.call:
            opts = self.call.parameter(self.call.resource.signature.options)
        return trace_options(self.inventory.tracer, opts)

    @property
    def passes_on_everything(self) -> bool:
        """As with `super().__init__(name, **kwargs)`, or a class with no constructor."""
        inner = self.sites[-1]
        return inner is self.call or (
            not inner.resource.opts and bool(inner.resource.options.unread)
        )

    @cached_property
    def parent(self) -> Instance | None:
        parent = self.options.get("parent")
        return self.inventory.instance_behind(parent) if parent else None

    @cached_property
    def above(self) -> tuple[str, ...]:
        """The types of its ancestors."""
        self.__dict__["above"] = UNKNOWN  # for a resource that seems to be its own ancestor
        if self.parent:
            return self.parent.urn.types
        return UNKNOWN if self.options.get("parent") else ()

    @property
    def urn(self) -> Urn:
        return Urn((*self.above, self.type), self.name)

    @cached_property
    def creator(self) -> Instance | None:
        """The component whose code makes it, whether or not that is its parent."""
        owners = (frame.owner for frame in self.bound.frame.stack() if frame.owner)
        return next(filter(None, map(self.inventory.instance, owners)), None)

    @cached_property
    def run(self) -> list[str | None]:
        """The loop items and arguments of the run that makes it, as far as they are text."""
        values = (each for frame in self.bound.frame.outward() for each in frame.values.values())
        return list(map(self.inventory.tracer.text, values))

    @property
    def is_read_only(self) -> bool:
        return self.library_type == "pulumi.StackReference" or "id" in self.options.given

    @cached_property
    def class_name(self) -> str:
        own = dotted(getattr(self.local_class and self.local_class.node, "name", None))
        return own or self.library_type.removeprefix("pulumi_")

    @cached_property
    def label(self) -> str:
        pieces = self.inventory.tracer.pieces(self.name_argument) if self.name_argument else []
        name = "".join(p if isinstance(p, str) else f"{{{_shown(p)}}}" for p in pieces)
        return f"{self.class_name}({name or '...'})"


def unknowns(old: Instance, new: Instance) -> tuple[list[Code], list[Code]]:
    """What varies in each name. Where no caller is known on either side, they are the same ones."""
    are_uncalled = old in old.inventory.roots and new in new.inventory.roots
    marks = (BY_ITEM,) if are_uncalled else (BY_ITEM, BY_CALLER)
    return varying(old.name, marks), varying(new.name, marks)


def references(value: Value) -> list[int]:
    return [int(part.key) for part in value if isinstance(part, Ref)]


def _shown(piece: Bound) -> str:
    return piece.value.excerpt.strip("{}") if piece.value.file.parent(piece.node) else "..."


def _is_constructor(run: Bound) -> bool:
    return dotted(getattr(run.node, "name", None)) == "__init__"
