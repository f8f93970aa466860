"""Rewrites a version constraint for --upgrade, in its author's style. Any language spells it."""

from collections.abc import Callable
from typing import NamedTuple

from codemods.engine.versions import Versions, segments, version

_EXACT = ("", "=", "==", "===")
_COMPATIBLE = ("~>", "~=", "^", "~")
_FLOORS = (">=", ">")


class Goal(NamedTuple):
    release: str  # the one to move to, for a constraint that names a single one
    floor: str  # the least that the constraint may admit afterwards
    is_capped: bool = False  # a later major exists, which `init` would take if it could
    is_shared: bool = False  # with a configuration that stays on its version

    @property
    def major(self) -> int:
        return segments(self.release)[0]


def raised(text: str, admitted: Callable[[str], Versions], goal: Goal) -> str:
    """The same text if it already admits the release, and nothing below the floor."""
    clauses = [_Clause(each) for each in text.split(",")]
    gap = " " * (" " in clauses[0].text.strip())
    comma = ", " if gap or ", " in text else ","
    if admitted(text).within(str(goal.major + 1)):
        return text
    new = [x for each in clauses for x in _raised(each, admitted(each.text), goal, gap)]
    if not new or not admitted(",".join(new)).within(goal.floor):
        new.insert(0, f">={gap}{_spelled(goal.floor, 2)}")
    if goal.is_capped and admitted(",".join(new)).admits(str(goal.major + 1)):
        new.append(f"<{gap}{goal.major + 1}.0")
    return text if new == [each.text.strip() for each in clauses] else comma.join(new)


class _Clause(NamedTuple):
    text: str

    @property
    def number(self) -> str:
        return self.text.strip("<>=!~^ \t")

    @property
    def operator(self) -> str:
        return self.text.replace(self.number, "").strip()

    @property
    def digits(self) -> int:
        return len(segments(self.number.removesuffix(".*")))

    def about(self, number: str) -> str:
        return self.text.replace(self.number, number).strip()


def _raised(clause: _Clause, admitted: Versions, goal: Goal, gap: str) -> list[str]:
    operator, digits, beyond = clause.operator, clause.digits, str(goal.major + 1)
    reaches, is_high = admitted.admits(goal.release), admitted.within(goal.floor)
    if operator == "!=":
        is_moot = version(clause.number.removesuffix(".*")) < version(goal.floor)
        return [] if is_moot else [clause.text.strip()]
    if reaches and (is_high or operator in ("<", "<=")):
        return [clause.text.strip()]
    if operator in _FLOORS:
        return [clause.about(_spelled(goal.floor, digits)).replace(operator, ">=")]
    if operator in ("<", "<="):
        return [clause.about(_spelled(beyond, digits) if operator == "<" else goal.release)]
    # A library goes on serving the versions that it did, unless it names just one.
    if segments(goal.floor)[0] < goal.major and (goal.is_shared or operator not in _EXACT):
        own = clause.number.removesuffix(".*")
        return [f">={gap}{_spelled(max(own, goal.floor, key=version), 2)}", f"<{gap}{beyond}.0"]
    if clause.number.endswith(".*"):
        return [clause.about(".".join(goal.release.split(".")[:digits]) + ".*")]
    holds_minor = operator in _EXACT or (operator != "^" and digits > 2 - (operator == "~"))
    assert operator in (*_EXACT, *_COMPATIBLE), f"{operator} is not a version operator"
    if holds_minor:
        return [clause.about(goal.release)]
    return [clause.about(_spelled(goal.floor, digits, most=3 if operator == "^" else 2))]


def _spelled(number: str, digits: int, most: int = 3) -> str:
    """With so many digits, or as many more as it needs."""
    parts = list(version(number))[:most]
    while len(parts) > digits and parts[-1] == 0:
        parts.pop()
    return ".".join(map(str, parts))
