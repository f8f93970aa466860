"""Which fixes can be applied in one pass. The others are worked out again after it."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby

from codemods.engine.findings import Edit, Finding, Fix
from codemods.engine.language import CHANGES, WHOLE_UNIT, Footprint


def compatible(findings: list[Finding], footprint: Callable[[Fix], Footprint]) -> Iterator[Finding]:
    """In the order given, which is by rule.

    A rule answers for its own fixes, with claims. It knows nothing of another rule's, so those
    must also keep off its footprint.
    """
    taken = _Taken()
    held: dict[str, set[str]] = defaultdict(set)
    is_one_rule = findings[0].rule == findings[-1].rule
    for _, of_one_rule in groupby(findings, lambda finding: finding.rule):
        own: Footprint = set()
        for finding in of_one_rule:
            uses = set() if is_one_rule else {("", "reads"), *footprint(finding.fix)}
            if any(other != how or how == CHANGES for at, how in uses for other in held[at]):
                own |= uses & {WHOLE_UNIT}  # no later rule may get ahead of that
                continue
            own |= uses  # even if it has to wait for its own rule, so that it keeps its turn
            if taken.admit(finding.fix):
                yield finding
        for at, how in own:
            held[at].add(how)


class _Taken:
    def __init__(self) -> None:
        self._in_order: list[Edit] = []
        self._edits: set[Edit] = set()
        self._claims: set[str] = set()

    def admit(self, fix: Fix) -> bool:
        fresh = set(fix.edits) - self._edits
        if not self._claims.isdisjoint(fix.claims) or any(map(self._overlaps, fresh)):
            return False
        self._claims |= fix.claims
        self._edits |= fresh
        for edit in fresh:
            insort(self._in_order, edit)
        return True

    def _overlaps(self, edit: Edit) -> bool:
        at = bisect_left(self._in_order, edit)
        return any(
            other.path == edit.path and other.start < edit.end and edit.start < other.end
            for other in self._in_order[max(at - 1, 0) : at + 1]
        )
