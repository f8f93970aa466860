"""JavaScript's own functions on plain text and numbers. Each may raise for what it can't tell."""

import math
import re
from collections.abc import Callable
from typing import Any

ERRORS = (TypeError, ValueError, IndexError, OverflowError, re.error)
MAX_TEXT = 10_000
_UNLIKE = ("[[", "[]", "[^]", "--", "&&", "||")
_MAY_NOT_END = (")+", ")*", "){")

Pattern = tuple[re.Pattern[str], bool]  # with whether it is global


def pattern(source: str, flags: str) -> Pattern:
    """Of a regular expression that means the same to Python."""
    if set(flags) - {"g", "i"} or any(each in source for each in (*_UNLIKE, *_MAY_NOT_END)):
        raise ValueError(source)
    return re.compile(source, re.ASCII | (re.IGNORECASE if "i" in flags else 0)), "g" in flags


def _replace(text: str, old: str | Pattern, new: str, is_all: bool = False) -> str:
    if "$" in new:
        raise ValueError(new)
    if isinstance(old, str):
        return text.replace(old, new, -1 if is_all else 1)
    return old[0].sub(lambda _: new, text, count=0 if old[1] else 1)


def _split(text: str, mark: str | Pattern, most: int | None = None) -> list[str]:
    if isinstance(mark, str):
        return (text.split(mark) if mark else list(text))[:most]
    if mark[0].groups or mark[0].match(""):
        raise ValueError(mark)
    return mark[0].split(text)[:most]


def _substring(text: str, start: int, end: int | None = None) -> str:
    low, high = sorted(max(each, 0) for each in (start, len(text) if end is None else end))
    return text[low:high]


def _digits(number: object) -> str:
    if not str(number).replace(".", "").removeprefix("-").isdecimal():
        raise ValueError(number)
    return str(number)


def counts_alike(text: str) -> bool:
    """JavaScript counts a character beyond the first plane as two."""
    return max(text, default="") <= "\uffff"


def _padding(text: str, width: int, fill: str = " ") -> str:
    missing = max(min(width, MAX_TEXT + 1) - len(text), 0)
    return (fill * missing)[:missing]


TEXT_METHODS: dict[str, Callable[..., Any]] = {
    "toLowerCase": str.lower,
    "toUpperCase": str.upper,
    "trim": lambda text: text.strip(),
    "startsWith": lambda text, start: text.startswith(start),
    "endsWith": lambda text, end: text.endswith(end),
    "includes": lambda text, part: part in text,
    "indexOf": lambda text, part: text.find(part),
    "charAt": lambda text, at: text[at : at + 1] if at >= 0 else "",
    "slice": lambda text, start=0, end=None: text[start:end],
    "substring": _substring,
    "substr": lambda text, start, length=MAX_TEXT: text[start:][: max(length, 0)],
    "replace": _replace,
    "replaceAll": lambda text, old, new: _replace(text, old, new, is_all=True),
    "split": _split,
    "padStart": lambda text, *given: _padding(text, *given) + text,
    "padEnd": lambda text, *given: text + _padding(text, *given),
}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "Number": lambda text: float(_digits(text)),
    "parseFloat": lambda text: float(_digits(text)),
    "parseInt": lambda text, base=10: int(_digits(text), base),
    "Math.min": lambda *numbers: min(map(float, numbers)),
    "Math.max": lambda *numbers: max(map(float, numbers)),
    "Math.floor": math.floor,
    "Math.ceil": math.ceil,
}
