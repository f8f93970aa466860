"""What a program registers when it runs: each call in each of its runs, with its URN."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import cached_property
from typing import NamedTuple, Protocol

from codemods import catalogue
from codemods.gathering import reachable
from codemods.pulumi.dialect import Dialect
from codemods.pulumi.expressions import UNREAD, Edited, Expression, Unread
from codemods.pulumi.new_code import NewCode
from codemods.pulumi.options import OwnOptions
from codemods.pulumi.resources import Resource
from codemods.pulumi.stacks import Stack
from codemods.renames.model import Code, Form, Ref

UNKNOWN = ("?",)
"""The types above a resource whose parent the code doesn't show."""
BY_ITEM, BY_CALLER = "\0item ", "\0caller "
"""These mark the `Code` in a name that depends on a loop's unknown item or an unknown caller."""

UNPACKED = "unpacked_"
REWRITERS = ("transformations", "transforms")
_INHERITED = ("protect", "retain_on_delete", "deleted_with", *REWRITERS)


class Urn(NamedTuple):
    types: tuple[str, ...]
    """Of its ancestors, then its own. A parent's name is no part of a URN."""
    name: Form


class Root(NamedTuple):
    """Code that nothing here calls or imports."""

    path: str
    function: str = ""  # a method after its class and a dot

    @property
    def definition(self) -> Root:
        """At the top of the file."""
        return Root(self.path, self.function.partition(".")[0])


class Entrance(NamedTuple):
    """A call on the way to a resource, at which options may be given for it."""

    site: Resource
    parameter: Hashable = None  # as `OwnOptions.through` has it; None where the SDK gets them
    argument: str | None = None  # if it takes a list of aliases there, and not options


class Respelled(NamedTuple):
    code: NewCode
    is_one_callers: bool  # whether it had to take in what a caller or a stack gave
    is_verbatim: bool  # whether all of it is in the old code's own words


class Inventory(Protocol):
    """All that one version of a program registers in a stack, found by following its calls."""

    dialect: Dialect
    stack: Stack
    instances: list[Instance]
    exports: list[tuple[Expression, Expression]]
    unfollowed: list[Expression]  # calls that may make resources, as by a lambda or `map`
    called: list[str]  # the public functions and classes that were read only as they are called

    @property
    def paths(self) -> set[str]: ...  # of the files that were read for it
    @property
    def limits(self) -> list[str]: ...  # where resources may have been missed, and why

    def target(self, reference: Ref) -> Instance | None:
        """What a part of an `Expression.value` refers to."""

    def respelled(
        self, old: Expression, site: Resource, prefixes: tuple[Form, Form] | None
    ) -> Respelled:
        """Code that gives an older version's text at a call in this one. Raises Declined.

        If the text starts with the first of the `prefixes`, the second will do in its place.
        """

    def evaluated(self, code: NewCode, site: Resource) -> Form | None:
        """What respelled code gives at a call in this run. None if it may fail."""

    def key(self, selector: NewCode, site: Resource) -> str | None:
        """What a selector gives there, if that is text."""

    def selectors(self, site: Resource) -> Iterator[NewCode]:
        """Expressions that may tell the runs of a call apart, the plainest first."""

    def switch(self, old: Expression) -> tuple[Expression, Edited | None] | None:
        """An older version's call, if it is still there; and the edit that keeps it from a run."""

    def variable_holding(self, instance: Instance, site: Resource) -> NewCode | None: ...

    def reuse(self, site: Resource) -> tuple[str, str] | None:
        """The name of a function or class on the way to the site, and how others may use it."""


class Instance(ABC):
    """A resource or a component. An adapter sets what is declared here; the rest follows."""

    inventory: Inventory
    origin: Expression  # the call, or the class of a component that nothing here calls
    call: Resource | None
    registration: Resource | None  # where a class of the project hands it to the SDK
    sdk_type: str  # its class, or the one that its class is built on
    own_class: str | None
    depth: int  # how many calls lead to it
    root: Root | None = None  # if only such code makes it

    def __init__(self) -> None:
        self.holds: set[str] = set()  # the types that it makes, at any depth

    @property
    @abstractmethod
    def creator(self) -> Instance | None:
        """The component whose code makes it, whether or not that is its parent."""

    @property
    @abstractmethod
    def run(self) -> list[str | None]:
        """The loop items and arguments of the run that makes it, as far as they are text."""

    @property
    @abstractmethod
    def entrances(self) -> list[Entrance]:
        """Its own calls, then those that lead to them."""

    @property
    @abstractmethod
    def inlets(self) -> list[Entrance]:
        """The parameters and config fields that give it its aliases, the nearest first."""

    @property
    @abstractmethod
    def conditions(self) -> dict[tuple[Form, bool], Expression]:
        """The tests and loops that decide whether it exists, and whose outcome isn't shown."""

    @property
    def alias_dropper(self) -> Expression | None:
        """Options that a transformation puts in the place of its own, without their aliases."""
        return None

    @property
    def sites(self) -> list[Resource]:
        """The calls that take its name and options."""
        return [site for site in (self.call, self.registration) if site]

    @property
    def package(self) -> str:
        return self.sdk_type.partition(".")[0]

    @property
    def is_component(self) -> bool:
        return self.sdk_type == "pulumi.ComponentResource"

    @property
    def is_packaged(self) -> bool:
        """Whether it is a component whose children a plugin makes."""
        return self.package.removeprefix("pulumi_") in catalogue.general().pulumi_component_packages

    @property
    def is_composite(self) -> bool:
        return self.is_component or self.is_packaged

    @property
    def is_provider(self) -> bool:
        return self.sdk_type in (f"{self.package}.Provider", "pulumi.ProviderResource")

    @property
    def is_read_only(self) -> bool:
        return self.sdk_type == "pulumi.StackReference" or "id" in self.options.given

    @cached_property
    def type(self) -> str:
        """The token where the program gives one, else the path of the provider's class."""
        if token := self.sites[-1].token:
            return "".join(part if isinstance(part, str) else "?" for part in token.as_name)
        if template := catalogue.general().pulumi_types_by_argument.get(self.sdk_type):
            texts = {name: given.text or "?" for name, given in self.arguments.items()}
            return template.format_map(defaultdict(lambda: "?", texts))
        return self.sdk_type

    @cached_property
    def arguments(self) -> dict[str, Expression]:
        """What can't be taken apart stands under `unpacked_0` and so on."""
        if self.call is None:
            return {}
        # A class that is built on a provider's gives that its arguments itself.
        call = self.call if self.is_component else self.sites[-1]
        given = dict(call.arguments)
        for index, unpacked in enumerate(call.unread_arguments):
            fields = unpacked.fields
            given |= {f"{UNPACKED}{index}": unpacked} if fields is None else fields
        if "args" in given and (fields := given["args"].fields) is not None:
            del given["args"]
            given |= fields
        given.pop("opts", None)
        return given

    def is_given(self, entrance: Entrance) -> bool:
        """Whether aliases that are passed there get to it."""
        if entrance.site is self.call and self.passes_on_everything:
            return True
        return entrance.site is self.registration or entrance.parameter in self.options.through

    @cached_property
    def name_argument(self) -> Expression | None:
        return next(filter(None, (site.name for site in reversed(self.sites))), None)

    @cached_property
    def name(self) -> Form:
        return self.name_argument.as_name if self.name_argument else (Code("?"),)

    @property
    def class_name(self) -> str:
        return self.own_class or self.sdk_type.removeprefix("pulumi_")

    @property
    def shown_name(self) -> str:
        return (self.name_argument and self.name_argument.sketch) or "..."

    @cached_property
    def label(self) -> str:
        return f"{self.class_name}({self.shown_name})"

    @property
    def creators(self) -> list[Instance]:
        """Nearest first."""
        return reachable([self], lambda each: [each.creator])[1:]

    @property
    def passes_on_everything(self) -> bool:
        """As with `super().__init__(name, **kwargs)`, or a class with no constructor."""
        inner = self.sites[-1]
        return inner is self.call or (not inner.options_argument and bool(inner.options.unread))

    @cached_property
    def options(self) -> OwnOptions[Expression]:
        """Its own, as the SDK gets them."""
        return self.sites[0 if self.passes_on_everything else -1].options

    def option(self, name: str) -> Expression | Unread | None:
        """The value in force, its own or a parent's. None if there surely is none."""
        for each in self.with_ancestors() if name in _INHERITED else [self]:
            if each is UNREAD or name in each.options.unsure:
                return UNREAD
            if name in each.options.given or each.options.unread:
                return each.options.get(name) or UNREAD
        return None

    def is_on(self, option: str) -> bool | None:
        """False unless it or an ancestor gives the option; None where the value can't be read."""
        known = [each for each in self.with_ancestors() if each is not UNREAD]
        giver = next((each for each in known if option in each.options.given), None)
        if giver is None:
            return False
        truths = {
            each.truth
            for each in giver.options.given[option][0 if option in giver.options.unsure else -1 :]
        }
        return truths.pop() if len(truths) == 1 else None

    def with_ancestors(self) -> Iterator[Instance | Unread]:
        """Nearest first, up to one that the code doesn't show."""
        each: Instance | None = self
        for _ in self.urn.types:
            yield each or UNREAD
            each = each and each.parent

    @cached_property
    def parent(self) -> Instance | None:
        parent = self.options.get("parent")
        return self.behind(parent) if parent else None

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

    def behind(self, expression: Expression) -> Instance | None:
        """The resource that an expression is; of a collection's, which are alike, the first."""
        references = (part for part in expression.value if isinstance(part, Ref))
        found = list(filter(None, map(self.inventory.target, references)))
        return found[0] if len({each.origin.position for each in found}) == 1 else None


def varying(name: Form, marks: tuple[str, ...] = (BY_ITEM, BY_CALLER)) -> list[Code]:
    return [p for p in name if isinstance(p, Code) and any(mark in p.text for mark in marks)]


def unknowns(old: Instance, new: Instance) -> tuple[list[Code], list[Code]]:
    """What varies in each name. Where no caller is known on either side, they are the same ones."""
    marks = (BY_ITEM,) if old.root and new.root else (BY_ITEM, BY_CALLER)
    return varying(old.name, marks), varying(new.name, marks)
