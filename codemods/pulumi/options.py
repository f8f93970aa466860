"""A resource's own options. `Instance.option` adds what it inherits."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar, cast

E = TypeVar("E")
F = TypeVar("F")


@dataclass
class OwnOptions(Generic[E]):
    given: dict[str, list[E]] = field(default_factory=dict)
    """Each option's values, nulls left out, in the order of merging: the last scalar wins."""
    unread: list[E] = field(default_factory=list)
    """Parts, such as a parameter with no known caller, that may set any option."""
    is_conditional: bool = False
    """Whether what is given depends on a branch, a function's result or a later assignment."""
    unsure: set[str] = field(default_factory=set)
    """The options whose last value may not be the one in force."""
    through: set[Hashable] = field(default_factory=set)
    """The parameters that hand on whatever options they are given."""
    inlets: list[tuple[Hashable, str]] = field(default_factory=list)
    """The runs and objects whose parameter or field, by that name, is taken for the aliases."""
    has_default: bool = False  # whether some of them hold only as long as a caller passes none

    @property
    def is_certain(self) -> bool:
        return not self.unread and not self.is_conditional

    def get(self, name: str) -> E | None:
        """The value of a scalar option, as far as the code shows."""
        return self.given[name][-1] if name in self.given else None

    def mapped(self, convert: Callable[[E], F]) -> OwnOptions[F]:
        given = {name: list(map(convert, values)) for name, values in self.given.items()}
        unread = list(map(convert, self.unread))
        return replace(cast("OwnOptions[F]", self), given=given, unread=unread)
