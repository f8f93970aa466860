"""The versions that one of npm's ranges admits."""

import re
from collections.abc import Callable, Iterator
from functools import reduce

from codemods.engine.pins import Goal, raised
from codemods.engine.versions import END, OLDEST, Versions, segments, spans_of, version

_COMPARISON = re.compile(r"(\^|~>?|[<>]=?|=?)\s*([^\s<>=^~]+)")
_HYPHEN = re.compile(r"(\S+)\s+-\s+(\S+)")
_WILD = re.compile(r"(?:^v?|\.)[xX*].*")


def is_range(text: str) -> bool:
    """As opposed to a tag, a path, an address, or `*`, which say nothing of the version."""
    starts = (option.lstrip("<>=^~v \t")[:1] for option in text.split("||"))
    return all(map(str.isdigit, starts)) and not any(mark in text for mark in ":/")


def admitted(name: str, text: str, origin: str) -> Versions:
    """Raises ValueError."""
    options = (_all_of(name, option, origin) for option in text.split("||"))
    versions = reduce(Versions.either, options)
    if not versions.spans:
        raise ValueError(f'no version satisfies "{text}"')
    return versions


def _all_of(name: str, text: str, origin: str) -> Versions:
    versions = Versions(name, ((OLDEST, END),), origin)
    for operator, number in _COMPARISON.findall(_HYPHEN.sub(r">=\1 <=\2", text)):
        for comparison in _plain(operator, _WILD.sub("", number)):
            versions = versions.both(Versions(name, spans_of(*comparison), origin))
    return versions


def _plain(operator: str, number: str) -> Iterator[tuple[str, str]]:
    """As pip would write it."""
    if not number:
        return
    parts = segments(number)
    if operator[:1] not in ("^", "~"):
        yield operator, _starting_with(parts)
        return
    first = next((at for at, part in enumerate(parts) if part), len(parts) - 1)
    yield ">=", number
    yield "==", _starting_with(parts[: first + 1 if operator == "^" else 2])


def _starting_with(parts: list[int]) -> str:
    return ".".join(map(str, parts)) + ".*"


def raised_range(text: str, admits: Callable[[str], Versions], goal: Goal) -> str:
    """`engine.pins.raised`, in npm's syntax."""
    options = [each.strip() for each in text.split("||")]
    if len(options) == 1:
        return _raised_option(text, admits, goal)
    bar = " || " if " ||" in text else "||"
    kept = [each for each in options if admits(each).admits(goal.floor)]
    if not any(admits(each).admits(goal.release) for each in kept):
        alone = goal._replace(floor=max(goal.floor, str(goal.major), key=version))
        kept.append(_raised_option(options[-1], admits, alone))
    for at, each in enumerate(kept):
        if not admits(each).within(goal.floor):
            own = Goal(goal.floor, goal.floor) if not admits(each).admits(goal.release) else goal
            kept[at] = _raised_option(each, admits, own)
    return text if kept == options else bar.join(kept)


def _raised_option(text: str, admits: Callable[[str], Versions], goal: Goal) -> str:
    """By way of pip's syntax, which has commas between comparisons and `6.*` for `6` or `6.x`."""
    clauses = []
    for operator, number in _COMPARISON.findall(_HYPHEN.sub(r">=\1 <=\2", text)):
        known = _WILD.sub("", number).removeprefix("v")
        is_partial = operator in ("", "=") and len(segments(known)) < 3
        clauses.append(operator.replace("~>", "~") + known + ".*" * is_partial)
    before = ",".join(clauses)
    after = raised(before, lambda each: admits(each.replace(",", " ")), goal)
    if after == before:
        return text
    if not after.endswith(".*"):
        return after.replace(",", " ")
    if "," in after:  # `7.x` alone would admit versions that are too old
        return f"^{goal.release}"
    wild = _WILD.search(text)
    return after.removesuffix(".*") + (wild[0] if wild else "")
