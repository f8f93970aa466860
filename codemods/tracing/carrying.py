"""What carries a resource from its call to its uses. An adapter says what each construct does."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

L = TypeVar("L", bound=Hashable)  # a piece of code
C = TypeVar("C")  # a call that makes a resource

Subscript = str | int | None
"""A dictionary's key, a field's name or a position. None may be any."""

_MAX_KEYS = 8
_MAX_CALLS = 4
_MAX_WAYS = 24  # to one piece of code; recursion can nest a value in ever new ways
_MAX_CALLERS = 8  # that are told apart there


@dataclass(frozen=True)
class Carrier(Generic[L]):
    value: L  # the expression that holds the resource, or something made from it
    via: L | None = None  # the read of the resource's own variable that it came from
    keys: tuple[Subscript, ...] | None = ()
    """The way to it through the collections that the value is; None if that was lost."""
    is_whole: bool = True  # whether it still is the resource, rather than an output of it
    caller: Carrier[L] | None = None
    """The call that brought it into this function, and alone gets it back."""
    stand_in: str = ""
    """If it is another resource by now, the argument that repeats this one's id, as `id` does."""

    @property
    def calls(self) -> tuple[L, ...]:
        """Those that it came in by, nearest first."""
        return (self.caller.value, *self.caller.calls) if self.caller else ()

    @property
    def anywhere(self) -> Carrier[L]:
        """Somewhere in the value."""
        return replace(self, keys=None)

    def inside(self, *keys: Subscript) -> Carrier[L]:
        is_lost = self.keys is None or len(self.keys) + len(keys) > _MAX_KEYS
        return replace(self, keys=None if is_lost else (*keys, *(self.keys or ())))

    def under(self, key: Subscript) -> Carrier[L] | None:
        """As an item of the value, unless that is another item."""
        if not self.keys:
            return self
        is_other = None not in (key, self.keys[0]) and key != self.keys[0]
        return None if is_other else replace(self, keys=self.keys[1:])

    def entering(self, call: L) -> Carrier[L]:
        """In the function that the call runs."""
        is_recursive = call in self.calls or len(self.calls) == _MAX_CALLS
        return replace(self, caller=None if is_recursive else replace(self, value=call))


class Trail(ABC, Generic[L, C]):
    """`stands_in(user, argument)` says which users have that argument as their own id."""

    def __init__(self, start: L, stands_in: Callable[[C, str], bool]) -> None:
        self.reads: list[tuple[str, Carrier[L]]] = []  # each `resource.output`
        self.users: list[tuple[C, str, Carrier[L]]] = []
        """Each resource that is given it, with the argument's name."""
        self._stands_in = stands_in
        self._pending = [Carrier(start)]
        seen: dict[L, dict[tuple[L, ...], set[Hashable]]] = defaultdict(dict)
        while self._pending:
            use = self._pending.pop()
            if len(by_calls := seen[use.value]) >= _MAX_CALLERS and use.calls not in by_calls:
                use = replace(use, caller=None)
            if len(ways := by_calls.setdefault(use.calls, set())) >= _MAX_WAYS:
                use = use.anywhere
            if (way := (use.keys, use.is_whole, use.stand_in)) not in ways:
                ways.add(way)
                self._step(use)

    @abstractmethod
    def _step(self, use: Carrier[L]) -> None:
        """Go wherever the code around the value takes it."""

    @abstractmethod
    def _runs(self, call: L, function: L) -> bool: ...

    @abstractmethod
    def _return_to_all(self, function: L, use: Carrier[L]) -> None: ...

    def _go(self, use: Carrier[L] | None, value: L) -> None:
        if use:
            self._pending.append(replace(use, value=value))

    def _output(self, name: str, use: Carrier[L]) -> Carrier[L] | None:
        """As that attribute of the value, which is no collection."""
        if use.stand_in and name not in ("id", use.stand_in):
            return None
        self.reads += [(name, use)] if use.is_whole and not use.stand_in else []
        return replace(use, is_whole=False, stand_in="")

    def _taken_by(self, user: C, call: L, argument: str, use: Carrier[L]) -> None:
        self.users.append((user, argument, use))
        if self._stands_in(user, argument):
            self._go(replace(use, keys=(), stand_in=argument), call)

    def _return(self, function: L, use: Carrier[L]) -> None:
        if use.caller and self._runs(use.caller.value, function):
            self._go(replace(use, caller=use.caller.caller), use.caller.value)
        else:
            self._return_to_all(function, replace(use, caller=None))
