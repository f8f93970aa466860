"""Compares two values whose references are already spelled alike."""

import re
from collections import Counter
from functools import lru_cache
from itertools import zip_longest

from codemods.renames.model import Code, Form, Ref, joined

# Between a reference's family and its key, once `Pairing` has respelled it.
FAMILY_END = "\0"

_WORD = re.compile(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+|[^\W\d_]+")


@lru_cache(maxsize=8192)
def words(text: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in _WORD.findall(text))


def overlap(a: frozenset[str], b: frozenset[str]) -> float:
    return 2 * len(a & b) / (len(a) + len(b)) if a and b else 0


def by_default(value: Form) -> Form:
    """The value in a deployment that overrides no default."""
    parts = (p.default if isinstance(p, Ref) and p.default is not None else p for p in value)
    return joined(*parts)


def likeness(a: Form, b: Form) -> float:
    """From 0 to 1, which is for equal values."""
    if a == b:
        return 1
    a, b = by_default(a), by_default(b)
    return 0.95 if a == b else 0.6 * overlap(_vocabulary(a), _vocabulary(b))


def surely_differ(a: Form, b: Form) -> bool:
    """Whether the code shows two values, and not perhaps one value written in two ways."""
    if by_default(a) == by_default(b):
        return False
    if len(a) == len(b) and all(x == y or _rivals(x, y) for x, y in zip(a, b, strict=True)):
        return True
    if _code(a) == _code(b):
        return True
    a, b = spelled_out(a), spelled_out(b)
    return _start_apart(a, b) or _start_apart(a[::-1], b[::-1])


def names_differ(a: Form, b: Form) -> bool:
    """Whether no values of the pieces that can't be read make two texts equal."""
    a, b = spelled_out(a), spelled_out(b)
    if a == b:
        return False
    if _start_apart(a, b) or _start_apart(a[::-1], b[::-1]):
        return True
    for one, other in ((a, b), (b, a)):
        unread, letters = Counter(_code(one)), Counter(x for x in one if isinstance(x, str))
        # What only the other has can add letters, and never take any away.
        if (
            unread <= Counter(_code(other))
            and not Counter(other) - Counter(_code(other)) <= letters
        ):
            return True
    return False


def _rivals(a: str | Code | Ref, b: str | Code | Ref) -> bool:
    """Two texts, or two resources of one family."""
    if isinstance(a, Ref) and isinstance(b, Ref):
        same_family = a.key.partition(FAMILY_END)[0] == b.key.partition(FAMILY_END)[0]
        return same_family and a.key != b.key
    return isinstance(a, str) and isinstance(b, str)


def _code(value: Form) -> Form:
    return tuple(part for part in value if not isinstance(part, str))


def spelled_out(value: Form) -> Form:
    return tuple(item for part in value for item in (part if isinstance(part, str) else [part]))


def _start_apart(a: Form, b: Form) -> bool:
    """Whether they first differ in literal text, or one goes on with text where the other ends."""
    pairs = zip_longest(a, b, fillvalue="")
    return next((isinstance(x, str) and isinstance(y, str) for x, y in pairs if x != y), False)


@lru_cache(maxsize=8192)
def _vocabulary(value: Form) -> frozenset[str]:
    found: set[str] = set()
    for part in value:
        if isinstance(part, Ref):
            found.update((part.key, *words(part.attribute)))
        else:
            found.update(words(part if isinstance(part, str) else part.text))
    return frozenset(found)
