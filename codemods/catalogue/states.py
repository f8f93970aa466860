"""Where a state is kept, and how a live object gets into one. states.yaml explains each field."""

from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from codemods.catalogue.loading import Row, load
from codemods.catalogue.schema import Strings


class States(Row, frozen=True):
    located_by: dict[str, Strings]
    same_objects: tuple[Strings, ...]
    overwriting: Strings
    hashed_by: dict[str, Strings]
    import_ids: dict[str, str]

    def family(self, kind: str) -> str:
        """One name for all the types that manage the same kind of live object."""
        return next((types[0] for types in self.same_objects if kind in types), kind)

    def overwrites(self, kind: str) -> bool:
        return any(fnmatchcase(kind, glob) for glob in self.overwriting)


@cache
def states() -> States:
    return load(Path(__file__).with_suffix(".yaml"), States)
