"""Whether a difference lasts when both sides are recorded again, with other made-up values."""

import re
from collections.abc import Callable
from contextlib import suppress
from difflib import SequenceMatcher
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from codemods.gathering import grouped
from codemods.verify.comparison import Continuity, Pair, compare
from codemods.verify.forcing_inputs import Input, forcing_inputs
from codemods.verify.process import CannotCheck
from codemods.verify.recorder.draws import SECOND, Draw
from codemods.verify.recorder.wire import MARK, Urn
from codemods.verify.recording import Recording, Registration

# Records both sides, given the old URN of each resource that has a new one. Raises CannotCheck.
RecordAgain = Callable[[Draw, dict[str, str]], tuple[Recording, Recording]]


class _Again(NamedTuple):
    before: Recording
    after: Recording
    comparison: Continuity
    olds: dict[str, Registration]  # by their URNs in the first draw
    news: dict[str, Registration]


class SecondDraw:
    """Nothing is run until there is a loss to ask about."""

    def __init__(
        self, before: Recording, after: Recording, comparison: Continuity, record: RecordAgain
    ) -> None:
        self._before, self._after, self._comparison = before, after, comparison
        self._record = record
        self._has_stand_ins = bool(before.stand_ins or after.stand_ins)

    @cached_property
    def _again(self) -> _Again | None:
        """None if the program takes no other values."""
        old_urns = {each.after.urn: each.before.urn for each in self._comparison.aliased}
        for draw in SECOND:
            with suppress(CannotCheck):
                old, new = self._record(draw, old_urns)
                twins = _twins(self._before, old), _twins(self._after, new)
                return _Again(old, new, compare(old, new), *twins)
        return None

    def confirms_replacement(self, pair: Pair, first: Input) -> bool:
        again = self._again
        twin = again and again.news.get(pair.after.urn)
        pairs = (*again.comparison.kept, *again.comparison.aliased) if again else ()
        other = next((each for each in pairs if each.after is twin), None)
        if again is None or other is None:
            # The second draw didn't run, or it has no such resource.
            is_plain = not MARK.search(first.was + first.now)
            return is_plain and not self._has_stand_ins
        for second in forcing_inputs(other, again.before, again.after):
            if second.name == first.name and second.forces:
                if first.was_auto_named:  # a value that isn't known may be the name that it got
                    return first.now == second.now
                return _differ_anyway((first.was, first.now), (second.was, second.now))
        return False

    def confirms_deletion(self, resource: Registration) -> bool:
        rivals = [x for x in self._comparison.added if _types(x) == _types(resource)]
        has_marks = any(MARK.search(each.name) for each in (resource, *rivals))
        if not (self._has_stand_ins or has_marks):
            return True
        if (again := self._again) is None:
            return set(self._after.stand_ins) <= set(self._before.stand_ins)
        twin = again.olds.get(resource.urn)
        if twin and twin not in again.comparison.deleted:
            return False
        more = _growth(resource, self._after, again.after)
        if more > max(_growth(resource, self._before, again.before), 0):
            return False  # how many of its kind there are now depends on one
        old = resource.name, (twin or resource).name
        return not any(_may_be_one(old, (x.name, again.news.get(x.urn, x).name)) for x in rivals)


def _types(resource: Registration) -> str:
    return Urn.parse(resource.urn).types


def _growth(resource: Registration, first: Recording, second: Recording) -> int:
    counts = [sum(_types(x) == _types(resource) for x in r.resources) for r in (first, second)]
    return counts[1] - counts[0]


def _twins(first: Recording, second: Recording) -> dict[str, Registration]:
    """Those whose names differ are matched by the line that made them, and in what order."""
    urns = {each.urn for each in first.resources}
    twins = {each.urn: each for each in second.resources if each.urn in urns}
    ones, others = (
        grouped(
            ((_types(each), each.place), each)
            for each in sorted(recording.resources, key=lambda each: each.order)
            if each.urn not in twins
        )
        for recording in (first, second)
    )
    pairs = (x for key in ones for x in zip(ones[key], others.get(key, ()), strict=False))
    return twins | {one.urn: other for one, other in pairs}


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+|.", text, re.DOTALL)


def _edits(was: str, now: str) -> list[tuple[list[str], list[str]]]:
    old, new = _words(was), _words(now)
    steps = SequenceMatcher(None, old, new).get_opcodes()
    return [(old[a:b], new[c:d]) for verb, a, b, c, d in steps if verb != "equal"]


def _differ_anyway(first: tuple[str, str], second: tuple[str, str]) -> bool:
    """Each is the old and the new text of a draw. The edit is the same, or only adds or removes."""
    if first == second:
        return True
    one, other = _edits(*first), _edits(*second)
    return one == other or not all(map(any, zip(*one, *other, strict=True)))


def _may_be_one(old: tuple[str, str], new: tuple[str, str]) -> bool:
    """Each is a name in both draws. What is made up lies between the words that they share."""
    if (old[0] == old[1] and new[0] == new[1]) or _differ_anyway(*zip(old, new, strict=True)):
        return False
    for way in (1, -1):
        columns = zip(*(_words(name)[::way] for name in (*old, *new)), strict=False)
        if any(x[0] != x[2] for x in takewhile(lambda x: x[0] == x[1] and x[2] == x[3], columns)):
            return False
    return True
