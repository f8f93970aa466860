"""Values gathered by their keys, or by following links. Both keep the order that they meet."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

K = TypeVar("K")
T = TypeVar("T")


def grouped(pairs: Iterable[tuple[K, T]]) -> dict[K, list[T]]:
    groups: dict[K, list[T]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups


def reachable(start: Iterable[T], step: Callable[[T], Iterable[T | None]]) -> list[T]:
    """The start, then all that any number of steps lead to, each once and the nearest first."""
    found = list(seen := dict.fromkeys(start))
    for each in found:
        fresh = {other: None for other in step(each) if other is not None and other not in seen}
        found += fresh
        seen |= fresh
    return found


def table(data: Any, *keys: str) -> dict[str, Any]:
    """The nested table, or an empty one where there is none."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}
