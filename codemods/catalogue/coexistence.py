"""Which types can exist beside their replacements. coexistence.yaml explains each field."""

from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from codemods.catalogue.loading import Row, load
from codemods.catalogue.schema import Strings


class Prefix(Row, frozen=True):
    limit: int
    caution: str | None = None  # about the one replacement that changing to a prefix causes


class Coexistence(Row, frozen=True):
    always: Strings
    unique_by: dict[str, Strings]
    never: Strings
    prefixes: dict[str, Prefix]
    harmless_inputs: Strings
    plain_arguments: Strings

    def coexists(self, kind: str) -> bool | None:
        """Provided that it sets none of its `unique_by`. None if that is not known."""
        if kind in self.unique_by or any(fnmatchcase(kind, glob) for glob in self.always):
            return True
        return False if any(fnmatchcase(kind, glob) for glob in self.never) else None


@cache
def coexistence() -> Coexistence:
    return load(Path(__file__).with_suffix(".yaml"), Coexistence)
