"""What a Pulumi rule is given."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from codemods.engine.findings import Note
from codemods.engine.language import Unit
from codemods.engine.project import Project
from codemods.engine.versions import Versions
from codemods.pulumi.base.succession import Succession
from codemods.pulumi.dialect import Dialect
from codemods.pulumi.editing import Editor
from codemods.pulumi.expressions import Expression
from codemods.pulumi.instances import Instance, Inventory
from codemods.pulumi.pins import Pin
from codemods.pulumi.resources import Lookup, Resource
from codemods.pulumi.stacks import Stack, Stacks

Narrow = Callable[[set[str]], set[str]]  # of the classes that code spells, those worth reading


def classes_among(words: Iterable[str], classes: frozenset[str]) -> set[str]:
    """A Google grant's class starts with that of its object."""
    endings = tuple(each for each in classes if each.lower().startswith("iam"))
    return {word for word in words if word in classes or word.endswith(endings)}


class Sighting(NamedTuple):
    """A place that may make a resource, as far as shows without following the code."""

    type: str  # only the class's own name, where its package doesn't show
    call: Hashable = None
    # Its arguments, if all show. One that is read from a resource of the same turn has that
    # resource's class and call.
    arguments: Mapping[str, tuple[str, Hashable] | None] | None = None
    may_repeat: bool = True
    branches: frozenset[tuple[Hashable, bool]] = frozenset()  # the side of each `if` that it is on


class Program(Unit, Protocol):
    """A program, or a package or folder of code outside any. Files are parsed on demand."""

    project: Project
    folder: str
    is_library: bool
    notes: list[Note]  # on what could not be compared with the base

    @property
    def dialect(self) -> Dialect: ...
    @property
    def is_gone(self) -> bool: ...  # with its project's file, so that it is not deployed again
    @property
    def stacks(self) -> Stacks: ...
    @property
    def old_stacks(self) -> Stacks | None: ...
    @property
    def has_programs(self) -> bool: ...  # whether this library's users are the project's programs

    def versions(self, name: str) -> Versions:
        """Of `pulumi-aws` or `pulumi-gcp`."""

    def versions_before(self, name: str) -> Versions:
        """Where --upgrade starts from."""

    def pins(self, name: str) -> list[Pin]:
        """A library has none where a program takes the same ones."""

    @property
    def install_command(self) -> str: ...  # what brings its packages in line with its pins
    @property
    def text(self) -> str: ...  # of all its files

    def may_name(self, paths: Sequence[str]) -> list[str]:
        """Those of an SDK's classes and functions that it may use. This only spares parsing."""

    def may_spell(self, word: str) -> bool:
        """In its own code, or in shared code."""

    def may_read(self, output: str) -> bool:
        """Whether any code that can get hold of its resources may. This only spares parsing."""

    def sdk_calls(self, wanted: Mapping[str, tuple[str, ...] | None]) -> Iterator[Lookup]:
        """The resources and look-ups of these classes and functions.

        Where arguments are listed, a call that is given none of them may be left out.
        """

    def sdk_names(self, words: tuple[str, ...]) -> Iterator[Expression]:
        """Each mention of something in a library whose own name starts with one of the words."""

    def resources(self, needles: tuple[str, ...]) -> Iterator[Resource]:
        """All resources of the files in which any of the strings occurs."""

    def resources_given(
        self, types: tuple[str, ...], arguments: tuple[str, ...]
    ) -> Iterator[Resource]:
        """At least those of the types that may be given one of the arguments. Parses less."""

    def lookups(self, needles: tuple[str, ...]) -> Iterator[Lookup]: ...

    def untraced_reads(self, outputs: tuple[str, ...]) -> Iterator[Expression]:
        """Each `thing.output`, where the code nearby doesn't show what `thing` is."""

    def instance(self, resource: Resource) -> Instance | None:
        """One that stands for all runs of the call."""

    def sightings(self, classes: frozenset[str], narrow: Narrow) -> list[Sighting]:
        """Of the classes whose names end so, in its own code and in shared code that it may run."""

    def inventory(self, stack: Stack, classes: frozenset[str]) -> Inventory:
        """What a run registers. Of a library, at least what makes one of the classes."""

    @property
    def neighbours(self) -> Sequence[Program]: ...  # the other programs, as they were saved

    def successions(self) -> Sequence[Succession]:
        """One for each stack in which the change may lose something."""

    def arrivals_elsewhere(self, old: Instance) -> Iterator[tuple[Program, Succession]]:
        """The other changed programs that may have gained one of its class."""

    def is_checked_elsewhere(self, site: Resource) -> bool:
        """Whether this run gives a shared package its own finding for a rename at the call."""

    def editor(self) -> Editor: ...
