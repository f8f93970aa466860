"""What `pulumi.program.Program` does alike in every language. This loads no parser."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Protocol, Self

from codemods.engine.project import Project
from codemods.pulumi.adapter.revision import BaseRevision

if TYPE_CHECKING:
    from codemods.pulumi.base.succession import Succession
    from codemods.pulumi.expressions import Expression
    from codemods.pulumi.instances import Instance, Inventory
    from codemods.pulumi.resources import Lookup, Resource
    from codemods.pulumi.stacks import Stack
    from codemods.tracing.risk import BaseRisk


class AnyRun(Protocol):
    """Reads each call that is asked for as it is in any run."""

    def calls_in(self, paths: Iterable[str], *, lookups: bool = False) -> Iterator[Resource]: ...
    def calls_of(self, paths: Iterable[str], types: Collection[str]) -> Iterator[Resource]: ...
    def sdk_names(self, words: tuple[str, ...]) -> Iterator[Expression]: ...
    def untraced_reads(self, outputs: tuple[str, ...]) -> Iterator[Expression]: ...
    def instance_of(self, resource: Resource) -> Instance | None: ...


class BaseProgram(BaseRevision):
    def __init__(self, project: Project, folder: str) -> None:
        super().__init__(project, folder)
        self._successions: Sequence[Succession] | None = None

    @property
    @abstractmethod
    def _any_run(self) -> AnyRun: ...

    @property
    @abstractmethod
    def _risk(self) -> BaseRisk: ...

    def resources(self, needles: tuple[str, ...]) -> Iterator[Resource]:
        if paths := list(self.paths_with(needles)):
            yield from self._any_run.calls_in(paths)

    def lookups(self, needles: tuple[str, ...]) -> Iterator[Lookup]:
        if paths := list(self.paths_with(needles)):
            yield from self._any_run.calls_in(paths, lookups=True)

    def sdk_names(self, words: tuple[str, ...]) -> Iterator[Expression]:
        return self._any_run.sdk_names(words) if self.mentions(words) else iter(())

    def untraced_reads(self, outputs: tuple[str, ...]) -> Iterator[Expression]:
        return self._any_run.untraced_reads(outputs)

    def instance(self, resource: Resource) -> Instance | None:
        return self._any_run.instance_of(resource)

    def inventory(self, stack: Stack, classes: frozenset[str]) -> Inventory:
        if (key := (stack.name, classes)) not in self.inventories:
            makers = set(self.paths_with(tuple(classes)))
            self.inventories[key] = self.traced(stack, makers, None, None)
        return self.inventories[key]

    @property
    def neighbours(self) -> list[Self]:
        programs: list[Self] = self.project.memo(self._all_as_saved)
        return [each for each in programs if each.folder != self.folder]

    def successions(self) -> Sequence[Succession]:
        if self._successions is None:
            self._successions = self._risk.successions(self)
        return self._successions

    def arrivals_elsewhere(self, old: Instance) -> Iterator[tuple[Self, Succession]]:
        code = filter(self.folders.is_code, self.project.changed)
        changed = (path for path in code if not self.is_shared(path))
        names = [x.class_name for x in (old, *old.creators)] + [x.site.type for x in old.entrances]
        for folder in sorted(set(map(self.folders.unit_of, changed)) - {self.folder}):
            other = type(self)(self.project, folder)
            if other.mentions(tuple(name.rpartition(".")[2] for name in names)):
                kept = other._as_neighbour()
                yield from ((kept, each) for each in kept.successions())

    def is_checked_elsewhere(self, site: Resource) -> bool:
        found = () if self.is_library else self._risk.renames_in(site.call.path)
        moves = (move for each in found for move in each.moves.values())
        news = (move.new for move in moves if move.old.root == move.new.root)
        places = ((x.site.call.path, x.site.call.code) for new in news for x in new.entrances)
        return (site.call.path, site.call.code) in places

    def _as_neighbour(self) -> Self:
        """Compared in full. Any program may ask for it, so it is kept until its code changes."""
        from codemods.tracing.comparing import compared, pairs_for

        patches = {
            path: source.text
            for path, source in self.project.patched.items()
            if self.is_shared(path) or self.folders.unit_of(path) == self.folder
        }
        kept = self.project.memo(_neighbours)
        if self.folder not in kept or kept[self.folder][0] != patches:
            self._successions = compared(self, pairs_for(self), self.project.changed)
            kept[self.folder] = patches, self
        found: Self = kept[self.folder][1]
        return found

    @classmethod
    def _all_as_saved(cls, project: Project) -> list[Self]:
        folders, saved = project.memo(cls.LAYOUT), project.unpatched()
        return [cls(saved, unit) for unit in filter(folders.files_of, folders.programs())]


def _neighbours(project: Project) -> dict[str, tuple[dict[str, str], Any]]:
    return {}
