"""Which lines two versions of a file share."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from difflib import Match, SequenceMatcher


class LineDiff(SequenceMatcher[str]):
    """difflib alone is quadratic or worse on a long file with many changes.

    So it only searches the gaps between lines that occur once in each version.
    """

    def __init__(self, old: Sequence[str], new: Sequence[str]) -> None:
        super().__init__(None, old, new)
        self._sides = old, new

    def get_matching_blocks(self) -> list[Match]:
        old, new = self._sides
        runs: list[Match] = []
        old_at = new_at = 0
        for old_end, new_end in [*_landmarks(old, new), (len(old), len(new))]:
            old_gap, new_gap = old[old_at:old_end], new[new_at:new_end]
            if old_gap == new_gap:
                _extend(runs, old_at, new_at, len(old_gap))
            else:
                for a, b, size in SequenceMatcher(None, old_gap, new_gap).get_matching_blocks():
                    _extend(runs, old_at + a, new_at + b, size)
            _extend(runs, old_end, new_end, int(old_end < len(old)))
            old_at, new_at = old_end + 1, new_end + 1
        return [*runs, Match(len(old), len(new), 0)]


def _extend(runs: list[Match], old_at: int, new_at: int, size: int) -> None:
    if runs and (last := runs[-1]).a + last.size == old_at and last.b + last.size == new_at:
        runs[-1] = last._replace(size=last.size + size)
    elif size:
        runs.append(Match(old_at, new_at, size))


def _landmarks(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """The longest series of unique lines that both versions have in the same order."""
    in_old, in_new = Counter(old), Counter(new)
    places = {line: at for at, line in enumerate(new) if in_old[line] == in_new[line] == 1}
    ends: list[int] = []
    previous: dict[int, int | None] = {}
    old_place = {}
    for old_at, line in enumerate(old):
        if (new_at := places.get(line)) is not None:
            length = bisect_left(ends, new_at)
            previous[new_at] = ends[length - 1] if length else None
            old_place[new_at] = old_at
            ends[length : length + 1] = [new_at]
    series = []
    link = ends[-1] if ends else None
    while link is not None:
        series.append((old_place[link], link))
        link = previous[link]
    return series[::-1]
