"""What a Pulumi rule is given."""

from collections.abc import Iterator
from typing import Protocol

from codemods.engine.findings import Note
from codemods.engine.language import Unit
from codemods.engine.project import Project
from codemods.engine.versions import Versions
from codemods.pulumi.editing import Editor
from codemods.pulumi.expressions import Expression
from codemods.pulumi.instances import Instance, Inventory
from codemods.pulumi.resources import Lookup, Resource


class Program(Unit, Protocol):
    """A program, or a package or folder of code outside any. Files are parsed on demand."""

    project: Project
    is_library: bool

    def versions(self, name: str) -> Versions:
        """Of `pulumi-aws` or `pulumi-gcp`."""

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

    def inventories(self) -> tuple[Inventory, Inventory] | Note | None:
        """At the base and now, as far as a change may have touched a URN; None if none can."""

    def is_checked_elsewhere(self, path: str) -> bool:
        """Whether the file is in a shared package that this run checks by itself."""

    def editor(self) -> Editor: ...
