"""Sets of versions, and the questions that rules ask of them."""

import re
import sys
from typing import NamedTuple

Version = tuple[int, int, int]
Span = tuple[Version, Version]  # from the first, up to but not including the second

OLDEST: Version = (0, 0, 0)
NEWEST: Version = (sys.maxsize, 0, 0)
END: Version = (sys.maxsize, 0, 1)

TITLES = {
    "terraform": "Terraform",
    "aws": "the AWS provider",
    "google": "the Google provider",
    "helm": "the Helm provider",
    "pulumi-aws": "pulumi-aws",
    "pulumi-gcp": "pulumi-gcp",
}
UPGRADABLE = tuple(name for name in TITLES if name != "terraform")


def title(name: str) -> str:
    """Users' own rows may be about any provider or SDK."""
    if name == "module":
        return "the module"
    return TITLES.get(name) or (name if name.startswith("pulumi") else f"the {name} provider")


def segments(text: str) -> list[int]:
    """The numbers of a version, less any pre-release tag. Raises ValueError."""
    match = re.fullmatch(r"v?(\d+(?:\.\d+)*)(?:[-+.]?[A-Za-z][\w.+-]*|[-+][\w.+-]+)?", text.strip())
    if not match:
        raise ValueError(f"{text.strip()!r} is not a version")
    return [int(part) for part in match[1].split(".")]


def version(text: str) -> Version:
    return _padded(segments(text))


def spans_of(operator: str, text: str) -> tuple[Span, ...]:
    """What one comparison admits, in Terraform's or pip's spelling. Raises ValueError."""
    parts = segments(text.removesuffix(".*"))
    low = _padded(parts)
    past = _next(parts if text.endswith(".*") else list(low))
    match operator:
        case "" | "=" | "==" | "===":
            return ((low, past),)
        case "!=":
            return ((OLDEST, low), (past, END))
        case ">=":
            return ((low, END),)
        case ">":
            return ((past, END),)
        case "<=":
            return ((OLDEST, past),)
        case "<":
            return ((OLDEST, low),)
        case "~>" | "~=":
            return ((low, _next(parts[:-1] or parts)),)
    raise ValueError(f"{operator!r} is not a version operator")


class Versions(NamedTuple):
    """The versions of one dependency that may be in force."""

    name: str
    spans: tuple[Span, ...]
    origin: str  # for messages, such as '"~> 5.0" in app/versions.tf'
    unconstrained: bool = False  # nothing is declared, so the newest is assumed
    overridden: "Versions | None" = None  # the pin that --assume-version contradicts

    @staticmethod
    def exactly(name: str, text: str, origin: str) -> "Versions":
        return Versions(name, spans_of("=", text), origin)

    @staticmethod
    def newest(name: str, origin: str) -> "Versions":
        return Versions(name, ((NEWEST, END),), origin)

    def both(self, other: "Versions") -> "Versions":
        """The versions that satisfy this and the other; `spans` is empty if none does."""
        spans = [(max(a, c), min(b, d)) for a, b in self.spans for c, d in other.spans]
        kept = tuple(span for span in spans if span[0] < span[1])
        if kept in (self.spans, other.spans):
            return self if kept == self.spans else other
        return Versions(self.name, kept, self._origin_with(other))

    def either(self, other: "Versions") -> "Versions":
        if set(other.spans) <= set(self.spans):
            return self
        spans = tuple(sorted({*self.spans, *other.spans}))
        return Versions(self.name, spans, self._origin_with(other))

    def newest_in(self, low: str, high: str | None = None) -> bool:
        """Whether the newest version of some deployment is at least `low` and below `high`."""
        start, end = _bounds(low, high)
        return any(start < past <= end for _, past in self._ranges())

    def likely_in(self, low: str, high: str) -> bool:
        """Whether a pin, a floor or a ceiling lies there, which shows that it is in use."""
        start, end = _bounds(low, high)
        is_floor = any(start <= first < end for first, _ in self._ranges())
        pinned = self.overridden is not None and self.overridden.likely_in(low, high)
        return is_floor or pinned or self.newest_in(low, high)

    def ceiling(self) -> "Versions | None":
        """Its newest version alone. None if it has no end."""
        major, minor, patch = past = max(past for _, past in self.spans)
        if past == END:
            return None
        last = (major, minor, patch - 1) if patch else (major, minor - 1, sys.maxsize)
        return self._replace(
            spans=((last if minor or patch else (major - 1, sys.maxsize, 0), past),)
        )

    def within(self, low: str, high: str | None = None) -> bool:
        start, end = _bounds(low, high)
        return all(start <= first and past <= end for first, past in self.spans)

    def admits(self, low: str, high: str | None = None) -> bool:
        start, end = _bounds(low, high)
        return any(first < end and start < past for first, past in self.spans)

    def caveat(self, low: str, high: str | None = None) -> str | None:
        """Why a fix that needs a version from `low` to below `high` is unsafe, if it is."""
        wanted = f"{low} or later" + (f", below {high}" if high else "")
        needs = f"The fix needs {title(self.name)} {wanted}"
        if not self.within(low, high):
            return (
                f"{needs}, but {self.origin} admits others. Raise the floor to {low}, "
                f"or pass --assume-version {self.name}=VERSION."
            )
        if self.overridden and not self.overridden.within(low, high):
            other = self.overridden.origin
            return f"{needs}, and {self.origin} contradicts {other}. Upgrade first."
        return None

    def _ranges(self) -> list[Span]:
        """The spans, joined again where `!=` took one release out."""
        ranges: list[Span] = []
        for first, past in self.spans:
            is_hole = ranges and first == _next(list(ranges[-1][1]))
            ranges.append((ranges.pop()[0] if is_hole else first, past))
        return ranges

    def _origin_with(self, other: "Versions") -> str:
        return self.origin if self.origin == other.origin else f"{self.origin} with {other.origin}"


def in_force(name: str, declared: Versions | None, assumed: str | None) -> Versions:
    if assumed is None:
        return declared or Versions.newest(name, "no constraint")._replace(unconstrained=True)
    # "5" stands for any 5.x when looking for a contradiction.
    meant = Versions(name, spans_of("=", ".".join(map(str, segments(assumed))) + ".*"), "")
    pin = declared if declared and not declared.both(meant).spans else None
    chosen = Versions.exactly(name, assumed, f"--assume-version {name}={assumed}")
    return chosen._replace(overridden=pin)


def upgraded(name: str, target: str, declared: Versions | None, held: Versions | None) -> Versions:
    """What is in force after --upgrade. `held` is what the run can't raise."""
    parts = ".".join(map(str, segments(target)))
    meant = Versions(name, spans_of("=", f"{parts}.*"), f"--upgrade {name}={target}")
    newest = meant if len(segments(target)) > 2 else meant.ceiling() or meant
    is_past = declared and all(first >= newest.spans[0][1] for first, _ in declared.spans)
    if declared and is_past:
        return declared
    return held.either(newest)._replace(origin=held.origin) if held else newest


def _bounds(low: str, high: str | None) -> Span:
    return version(low), version(high) if high else END


def _padded(parts: list[int]) -> Version:
    major, minor, patch, *_ = (*parts, 0, 0)
    return major, minor, patch


def _next(parts: list[int]) -> Version:
    *kept, last = parts[:3]
    return _padded([*kept, last + 1])
