"""A pull request's title and description, for a reviewer who has never heard of us."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from codemods.engine.findings import PIN_ENDING, Finding, errors_first
from codemods.engine.outcome import Outcome, counted
from codemods.engine.registry import Rule, load_rule
from codemods.engine.versions import title as title_of
from codemods.errors import StackmendError
from codemods.gathering import grouped
from codemods.report.annotations import trap
from codemods.report.dialects import comments_for, cure_for, why
from codemods.report.escaping import code, prose

_LIST_LENGTHS = (200, 100, 50, 20, 10, 5, 2, 1, 0)
_NAMES_IN_A_LINE = 10
_LONGEST_SENTENCE = 1500
_ERRORS_LEFT = (
    "## Errors that this patch does not fix\n\n**Even with it, deploying may destroy, revoke or"
    " fail.** It leaves {} for a person."
)
_UPGRADE_UNFINISHED = (
    "## This upgrade is not finished\n\n**The patch raises a version, and the code does not work"
    " with it yet.** It leaves {} for a person."
)
_WARNINGS_LEFT = "## Left for a person\n\nThe patch leaves {} alone."


class Section(NamedTuple):
    """Markdown. To fit a limit, only its list is cut short."""

    before: str
    items: Sequence[str] = ()
    after: str = ""

    def text(self, most: int) -> str:
        shown = list(self.items[:most])
        if len(self.items) > most:
            shown.append(f"{len(self.items) - most} more, not listed here")
        listing = "\n".join(f"- {item}" for item in shown)
        return "\n\n".join(filter(None, [self.before, listing, self.after]))


def title(outcome: Outcome) -> str:
    rules = {finding.rule for finding in outcome.fixed}
    if len(rules) == 1 and not outcome.raises_pins:
        return f"Fix: {load_rule(rules.pop()).summary}"
    return subject(outcome)


def subject(outcome: Outcome) -> str:
    """Short enough for a commit."""
    if outcome.raises_pins:
        raised = {finding.change.removesuffix(PIN_ENDING) for finding in outcome.fixed}
        targets = sorted(pair for pair in outcome.settings.upgrade.items() if pair[0] in raised)
        return f"Upgrade {', '.join(f'{name} to {version}' for name, version in targets)}"
    return f"Fix {counted(len(outcome.fixed), 'trap')} in infrastructure code"


def description(outcome: Outcome, limit: int, checks: Sequence[Section] = ()) -> str:
    """At most `limit` bytes."""
    errors = [finding for finding in outcome.findings if finding.severity == "error"]
    warnings = [finding for finding in outcome.findings if finding.severity != "error"]
    sections = [
        *_left(outcome, outcome.upgrade_errors, _UPGRADE_UNFINISHED, "error"),
        *_left(outcome, outcome.other_errors, _ERRORS_LEFT, "error"),
        Section("## The patch" if errors else ""),
        _introduction(outcome),
        _assumptions(outcome),
        Section("## To do by hand" * bool(outcome.steps), [*map(sentence, outcome.steps)]),
        *(s for rule, fixed in _by_rule(outcome.fixed) for s in _fixed(rule, fixed)),
        *checks,
        *_left(outcome, warnings, _WARNINGS_LEFT, "warning"),
        *_unread(outcome.errors),
        _footer(outcome),
    ]
    texts = ("\n\n".join(filter(None, (s.text(most) for s in sections))) for most in _LIST_LENGTHS)
    return next(text for text in texts if len(text.encode()) <= limit)


def sentence(text: str) -> str:
    return prose(text if len(text) <= _LONGEST_SENTENCE else f"{text[:_LONGEST_SENTENCE]} ...")


def _introduction(outcome: Outcome) -> Section:
    unsafe = sum(finding.fix.safety == "unsafe" for finding in outcome.fixed)
    safe = "deploying it should delete nothing, replace nothing and change no live setting"
    if unsafe:
        promise = f"**{counted(unsafe, 'fix is', 'fixes are')} unsafe**, for the reasons below."
        promise += f" For the rest, {safe}." if unsafe < len(outcome.fixed) else ""
    else:
        promise = f"Each fix is safe: {safe}."
    rules = _by_rule(outcome.fixed)
    contents = [f"- {rule.summary}: {counted(len(fixed), 'finding')}" for rule, fixed in rules]
    return Section(
        "stackmend looks for known traps in Terraform and Pulumi code: things that are valid, but"
        f" go wrong when deployed. This patch fixes {counted(len(outcome.fixed), 'finding')} in"
        f" {counted(len(outcome.changes), 'file')}. {promise} stackmend has not seen your state,"
        " so compare the plan or preview with what is said below.",
        after="\n".join(contents) if len(rules) > 1 else "",
    )


def _assumptions(outcome: Outcome) -> Section:
    """A fix is safe only on the versions that it was worked out for."""
    given = sorted(outcome.settings.assume_version.items())
    assumed = [f"{title_of(name)} {code(version)}" for name, version in given]
    assumed += [
        f"the newest version of {title_of(name)} where nothing constrains it"
        for name in sorted(dict(outcome.project.unconstrained))
    ]
    return Section(f"The patch assumes {', and '.join(assumed)}." if assumed else "")


def _fixed(rule: Rule, findings: list[Finding]) -> list[Section]:
    first, expectation = findings[0], f"**What to expect:** {rule.next_plan}"
    account = [
        f"## {rule.summary}",
        f"**The trap**, as found at {code(first.address)}: {sentence(trap(first))}",
        why(rule),
        f"**The cure** ({code(rule.id)}): {cure_for(rule, findings)}.",
    ]
    sections = [Section("\n\n".join(account), _files(findings), expectation)]
    if first.change:
        by_row = grouped((finding.change, finding) for finding in findings)
        sections = [Section(f"## {rule.summary} ({code(rule.id)})\n\n{expectation}")]
        sections += (
            Section(f"### {code(name)}\n\n{sentence(trap(fixed[0]))}", _files(fixed))
            for name, fixed in by_row.items()
        )
    if unsafe := [finding for finding in findings if finding.fix.safety == "unsafe"]:
        heading = "**Unsafe. Check these before you merge:**"
        sections.append(Section(heading, _with_reasons(unsafe, lambda f: code(f.address))))
    return sections


def _files(findings: list[Finding]) -> list[str]:
    # A cure may be written in another file than the one with the trap.
    by_file = grouped((edit.path, finding) for finding in findings for edit in finding.fix.edits)
    return [f"{code(p)}: {_some(code(f.address) for f in by_file[p])}" for p in sorted(by_file)]


def _left(outcome: Outcome, findings: list[Finding], opening: str, noun: str) -> list[Section]:
    if not findings:
        return []
    flags = "".join(f" --upgrade {x}={y}" for x, y in sorted(outcome.settings.upgrade.items()))
    check, diff = code(f"stackmend check{flags}"), code(f"stackmend diff --unsafe-fixes{flags}")
    heading = (
        f"{opening.format(counted(len(findings), noun))} {check} lists them in full, and"
        f" {diff} shows the fixes that need a person's judgement."
    )
    return [Section(heading)] + [
        Section(f"**{rule.summary}** ({code(rule.id)})", _with_reasons(left, _placed))
        for rule, left in _by_rule(findings)
    ]


def _unread(errors: list[StackmendError]) -> list[Section]:
    heading = "## Not examined\n\nErrors kept stackmend from some of the code, so more may be due."
    items = [f"{code(e.path) if e.path else 'Error'}: {sentence(e.message)}" for e in errors]
    return [Section(heading, items)] if errors else []


def _with_reasons(findings: list[Finding], name: Callable[[Finding], str]) -> list[str]:
    """Each reason once."""
    by_reason = grouped((_reason(finding), name(finding)) for finding in findings)
    return [f"{_some(names)}: {sentence(text)}" for text, names in by_reason.items()]


def _reason(finding: Finding) -> str:
    verdict = "Its fix is unsafe:" if finding.fix.safety == "unsafe" else "It has no fix:"
    return f"{trap(finding)} {verdict} {finding.fix.reason}"


def _placed(finding: Finding) -> str:
    # No line number: an edit above it would rewrite the description.
    return f"{code(finding.address)} in {code(finding.path)}"


def _some(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))
    more = len(distinct) - _NAMES_IN_A_LINE
    return ", ".join(distinct[:_NAMES_IN_A_LINE]) + (f" and {more} more" if more > 0 else "")


def _by_rule(findings: list[Finding]) -> list[tuple[Rule, list[Finding]]]:
    in_order = errors_first(sorted(findings, key=lambda finding: finding.rule))
    rule_ids = dict.fromkeys(finding.rule for finding in in_order)
    return [(load_rule(i), [f for f in findings if f.rule == i]) for i in rule_ids]


def _footer(outcome: Outcome) -> Section:
    comments = comments_for([*outcome.fixed, *outcome.findings], "ignore[RULE] why")
    return Section(
        "---\n\nstackmend keeps this pull request current, and closes it when nothing is left to"
        " fix. Commit to its branch, and stackmend leaves it to you. Close it, and the same patch"
        " is not offered again. `stackmend explain RULE` says more about a rule, and a comment"
        f" {' or '.join(map(code, comments))} above a resource exempts it."
    )
