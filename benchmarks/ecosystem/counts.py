"""A run's findings by rule and safety, with the commonest reasons, as Markdown."""

import re
from collections import Counter
from collections.abc import Iterator

from benchmarks.ecosystem.results import SAFETIES, Finding, Run
from codemods.gathering import grouped

_Case = tuple[str, Finding]  # with its checkout's name

# Quoted text, and words with the digits or punctuation of a name, path, address or version.
_PARTICULAR = re.compile(r'`[^`]*`|"[^"]*"|[^\s(]*(?:\d|\w[_./\[][\w"*])(?:\S*[^\s.,;:)])?')
_SEVERAL = re.compile(r"…(?:(?:,| and| or) …)+(?: and … more)?")


def in_general(reason: str) -> str:
    """The reason without what is particular to one finding."""
    return _SEVERAL.sub("…", _PARTICULAR.sub("…", reason))


def tallies(run: Run) -> dict[str, Counter[str]]:
    found = grouped((f.rule, str(f.fix)) for result in run.values() for f in result.findings)
    return {rule: Counter(found[rule]) for rule in sorted(found)}


def safe_share(tally: Counter[str]) -> str:
    return f"{tally['safe'] / tally.total():.0%}" if tally.total() else "-"


def table(run: Run) -> Iterator[str]:
    yield "| rule | checkouts | findings | safe | unsafe | no fix | safe share |"
    yield "|---|---|---|---|---|---|---|"
    for rule, tally in tallies(run).items():
        checkouts = sum(any(f.rule == rule for f in result.findings) for result in run.values())
        cells = [rule, checkouts, tally.total(), *(tally[s] for s in SAFETIES), safe_share(tally)]
        yield f"| {' | '.join(map(str, cells))} |"


def reasons(run: Run) -> Iterator[str]:
    declined = grouped(
        (finding.rule, (name, finding))
        for name, result in run.items()
        for finding in result.findings
        if finding.reason
    )
    for rule in sorted(declined):
        yield f"- {rule}"
        for cases, cause in sorted(_causes(declined[rule]).items(), key=lambda each: -len(each[0])):
            tally = Counter(str(finding.fix) for _, finding in cases)
            numbers = ", ".join(f"{tally[s]} {s}" for s in SAFETIES if tally[s])
            name, example = cases[0]
            yield f"  - {numbers}: {' '.join(cause)} ({name}/{example.path}:{example.line})"


def _causes(cases: list[_Case]) -> dict[tuple[_Case, ...], list[str]]:
    """A reason may give several causes. Sentences that always come together are one."""
    by_sentence = grouped(
        (sentence, case)
        for case in cases
        for sentence in dict.fromkeys(re.split(r"(?<=\.) ", in_general(case[1].reason or "")))
    )
    return grouped((tuple(found), sentence) for sentence, found in by_sentence.items())


def errors(run: Run) -> Iterator[str]:
    for name, result in run.items():
        for error in result.errors:
            place = ":".join(str(part) for part in (error.path or ".", error.line) if part)
            yield f"- {name}/{place}: {error.message}"


def breaches(run: Run) -> Iterator[str]:
    for name, result in run.items():
        for breach in result.breaches:
            flag = " (--unsafe-fixes)" * breach.unsafe_fixes
            detail = f": {' '.join(breach.detail.split())}" if breach.detail else ""
            yield f"- {name}/{breach.path}{flag} breaks “{breach.promise}”{detail}"
