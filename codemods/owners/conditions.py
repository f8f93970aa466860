"""When a resource exists, as a formula over what the code doesn't show."""

from collections.abc import Hashable, Iterator
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

_MAX_FACTS = 14  # each one more doubles the work


class Is(NamedTuple):
    """Something has a value. It can't have another as well."""

    subject: Hashable
    value: str | None = "true"


class Not(NamedTuple):
    test: "Test"


class All(NamedTuple):
    tests: frozenset["Test"]


Test: TypeAlias = Is | Not | All

ALWAYS: Test = All(frozenset())
NEVER: Test = Not(ALWAYS)


class Together(Enum):
    NEVER = auto()
    MAYBE = auto()  # it takes two choices that are made apart
    SURELY = auto()  # one of them never exists without the other


def negate(test: Test) -> Test:
    return test.test if isinstance(test, Not) else Not(test)


def both(*tests: Test) -> Test:
    parts = frozenset(
        x for each in tests for x in (each.tests if isinstance(each, All) else [each])
    )
    return NEVER if NEVER in parts else next(iter(parts)) if len(parts) == 1 else All(parts)


def either(*tests: Test) -> Test:
    return negate(both(*map(negate, tests)))


def together(one: Test, other: Test) -> Together:
    if len(set(_facts(joint := both(one, other)))) > _MAX_FACTS:
        return Together.SURELY if one == other or ALWAYS in (one, other) else Together.MAYBE
    if not _can_hold(joint):
        return Together.NEVER
    is_free = _can_hold(both(one, negate(other))) and _can_hold(both(negate(one), other))
    return Together.MAYBE if is_free else Together.SURELY


def _can_hold(test: Test) -> bool:
    if (fact := next(_facts(test), None)) is None:
        return test == ALWAYS
    return any(_can_hold(_given(test, fact, holds)) for holds in (True, False))


def _given(test: Test, fact: Is, holds: bool) -> Test:
    if isinstance(test, Not):
        return negate(_given(test.test, fact, holds))
    if isinstance(test, All):
        return both(*(_given(each, fact, holds) for each in test.tests))
    if test == fact:
        return ALWAYS if holds else NEVER
    return NEVER if holds and test.subject == fact.subject else test


def _facts(test: Test) -> Iterator[Is]:
    if isinstance(test, Is):
        yield test
    else:
        for each in [test.test] if isinstance(test, Not) else test.tests:
            yield from _facts(each)
