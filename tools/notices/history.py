"""From the schemas of a provider's releases to what each one removed or deprecated."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

Path = tuple[str, ...]  # a type, then the way to one of its fields
Notice = dict[str, Any]  # as in `codemods.catalogue.upgrades.notices`

_MANY_PLACES = 4  # from here on, a field of a recursive schema is listed once, under `**`


class Field(NamedTuple):
    """A type, an argument or an attribute."""

    form: str = ""  # `block`, `attribute` or `either`; in an SDK, `list`, `object` or `value`
    is_settable: bool = True
    is_required: bool = False
    deprecation: str | None = None
    holder: str = ""  # in an SDK, the class for its value
    collection: str = ""  # in a provider, `list` or `set`


class Release(NamedTuple):
    version: str
    fields: dict[Path, Field]


def notices(releases: Sequence[Release]) -> dict[str, dict[str, Notice]]:
    """By type, then by path; the type's own is under the empty path."""
    found: dict[Path, Notice] = {}
    for path in sorted({path for release in releases for path in release.fields}):
        notice = _notice(path, releases)
        outer = (found.get(path[:end], {}) for end in range(1, len(path)))
        if notice and not any(_covers(each, notice) for each in outer):
            found[path] = notice
    found |= dict(_renamed_holders(releases))
    by_type: dict[str, dict[str, Notice]] = defaultdict(dict)
    for path, notice in sorted(_folded(found, releases[-1]).items()):
        by_type[path[0]][".".join(path[1:])] = notice
    return by_type


def _notice(path: Path, releases: Sequence[Release]) -> Notice:
    fields = [release.fields.get(path) for release in releases]
    last = max(at for at, field in enumerate(fields) if field)
    notice: Notice = {}
    if deprecation := (fields[last] or Field()).deprecation:
        since = _start_of_run([bool(x and x.deprecation) for x in fields[: last + 1]])
        notice["deprecated"] = releases[since].version.removesuffix(".0").removesuffix(".0")
        if use := _successors(deprecation, path, releases[min(last + 1, len(releases) - 1)]):
            notice["use"] = use
    if refusal := _refusal(path, releases, last):
        kind, at = refusal
        notice |= {"removed": _first_affected(releases, at)} | ({"is": kind} if kind else {})
    return notice


def _refusal(path: Path, releases: Sequence[Release], last: int) -> tuple[str, int] | None:
    """What the newest release has against code for an older one, and the release it began with."""
    if last < len(releases) - 1:
        return "", last + 1
    fields, now = [release.fields.get(path) for release in releases], releases[-1].fields[path]
    if not now.is_settable:
        since = _start_of_run([not (x and x.is_settable) for x in fields])
        return ("read-only", since) if since else _unordered(fields)
    since = _start_of_run([not (x and x.is_settable and x.form != now.form) for x in fields])
    if since and now.form not in ("", "either") and (fields[since - 1] or now).form:
        return now.form, since
    since = _start_of_run([bool(x and x.is_required) for x in fields])
    if now.is_required and since and path[:-1] in releases[since - 1].fields:
        # A member of an object's type doesn't show whether it was required.
        return ("required", since) if (fields[since - 1] or now).form else None
    return _unordered(fields)


def _unordered(fields: list[Field | None]) -> tuple[str, int] | None:
    kinds = [field and field.collection for field in fields]
    since = _start_of_run([kind == "set" for kind in kinds])
    return ("set", since) if 0 < since < len(kinds) and kinds[since - 1] == "list" else None


def _start_of_run(holds: list[bool]) -> int:
    """The first index from which it holds to the end."""
    return next((at + 1 for at in reversed(range(len(holds))) if not holds[at]), 0)


def _first_affected(releases: Sequence[Release], at: int) -> str:
    """A break between two majors came with the second, whichever of its releases was read."""
    before, after = (releases[x].version.partition(".")[0] for x in (at - 1, at))
    return after if before != after else releases[at].version.removesuffix(".0")


def _successors(message: str, path: Path, release: Release) -> list[str]:
    """The names in the provider's advice that the release has, and does not deprecate."""
    found = []
    for word in dict.fromkeys(re.findall(r"\w[\w.]*\w", message)):
        is_marked = "_" in word or "." in word or re.search(rf"[`'\"]{word}|[Uu]se {word}", message)
        candidates = [(*path[:-1], word), (path[0], word), (word,), (f"data.{word}",)]
        fields = (release.fields.get(each) for each in candidates if word != path[-1])
        if is_marked and word != path[0] and any(x and not x.deprecation for x in fields):
            found.append(word)
    return found


def _covers(outer: Notice, inner: Notice) -> bool:
    """Whether the notice of a block leaves nothing to say of a field in it."""
    is_gone = "removed" in outer and outer.get("is") in (None, "read-only", "attribute")
    return is_gone or ("deprecated" in outer and "removed" not in inner)


def _renamed_holders(releases: Sequence[Release]) -> Iterator[tuple[Path, Notice]]:
    """An SDK's classes for nested values that go by another name in the next release."""
    for at in range(1, len(releases)):
        old, new = releases[at - 1].fields, releases[at].fields
        kept = {field.holder for release in releases[at:] for field in release.fields.values()}
        successors = defaultdict(set)
        for path, field in old.items():
            if field.holder and field.holder not in kept and path in new and new[path].holder:
                successors[field.holder].add(new[path].holder)
        for name, names in successors.items():
            yield (name,), {"removed": _first_affected(releases, at), "use": sorted(names)[:2]}


def _folded(found: dict[Path, Notice], newest: Release) -> dict[Path, Notice]:
    def tail(path: Path) -> Path:
        return path[0], "**", *path[-2:]

    places = Counter(tail(path) for path in found if len(path) > 2)
    living = {tail(path) for path in newest.fields if len(path) > 2 and path not in found}
    return {
        tail(path) if places[tail(path)] >= _MANY_PLACES and tail(path) not in living else path: x
        for path, x in found.items()
    }
