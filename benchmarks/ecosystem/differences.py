"""What differs between two builds' runs, as Markdown."""

from collections import Counter
from collections.abc import Iterator

from benchmarks.ecosystem.counts import safe_share, tallies
from benchmarks.ecosystem.results import SAFETIES, Finding, Result, Run
from codemods.gathering import grouped


def in_common(old: Run, new: Run) -> tuple[Run, Run]:
    """The checkouts that both runs saw at the same commit."""
    names = [name for name in new if name in old and old[name].commit == new[name].commit]
    return {name: old[name] for name in names}, {name: new[name] for name in names}


def table(old: Run, new: Run) -> Iterator[str]:
    yield "| rule | safe | unsafe | no fix | safe share |"
    yield "|---|---|---|---|---|"
    before, after = tallies(old), tallies(new)
    for rule in sorted(before | after):
        was, now = before.get(rule, Counter()), after.get(rule, Counter())
        pairs = [*((was[s], now[s]) for s in SAFETIES), (safe_share(was), safe_share(now))]
        cells = [str(a) if a == b else f"{a} → {b}" for a, b in pairs]
        yield f"| {' | '.join([rule, *cells])} |"


def findings(old: Run, new: Run) -> Iterator[str]:
    changes = []
    for name in new:
        before, after = _by_identity(old[name]), _by_identity(new[name])
        for key, finding in (before | after).items():
            was = before[key].fix if key in before else "added"
            now = after[key].fix if key in after else "gone"
            if was != now:
                reason = f": {finding.reason}" if finding.reason and key in after else ""
                place = f"{name}/{finding.path}:{finding.line} {finding.address}"
                changes.append((f"{finding.rule}, {was} → {now}", place + reason))
    return _listed(changes)


def patches(old: Run, new: Run) -> Iterator[str]:
    changes = []
    for name in new:
        before, after = (
            {(patch.rule, patch.safety, patch.path): patch.diff for patch in run[name].patches}
            for run in (old, new)
        )
        for key in before | after:
            if before.get(key) != after.get(key):
                rule, safety, path = key
                how = "added" if key not in before else "changed" if key in after else "gone"
                changes.append((f"{rule}, {safety}, {how}", f"{name}/{path}"))
    return _listed(changes)


def _by_identity(result: Result) -> dict[tuple[str, str, str, int], Finding]:
    """Not by line or message, which a build may choose otherwise for the same trap."""
    alike = grouped(((f.rule, f.path, f.address), f) for f in result.findings)
    return {(*key, number): f for key in alike for number, f in enumerate(alike[key])}


def _listed(changes: list[tuple[str, str]]) -> Iterator[str]:
    for kind, places in sorted(grouped(changes).items()):
        yield f"- {kind}: {len(places)}"
        yield from (f"  - {place}" for place in places)
