"""From the engine's outcome to an offer: a commit, its words and its marker."""

from functools import cache

from codemods.bot.checkout import sparse_patterns
from codemods.bot.commits import make_commit
from codemods.bot.marker import Marker, digest
from codemods.engine.outcome import Outcome
from codemods.engine.registry import load_rule
from codemods.engine.settings import Settings
from codemods.report import markdown
from codemods.report.verification import render, sections
from codemods.verify import run
from codemods.verify.options import VerifyOptions

_SCOPE = ("paths", "select", "ignore", "exclude", "unsafe_fixes", "new_only")
# GitHub's limit of 65,536 is the lowest. The rest is room for the marker and a closing note.
DESCRIPTION_BYTES = 65_000


class FailedVerification(Exception):
    """The patch must not be offered. The message is the checks that failed."""


class Offer:
    """`parent` is the commit that was examined. `base` is remembered if the patch rests on it."""

    def __init__(
        self, outcome: Outcome, parent: str, verify: VerifyOptions | None, scope: str, base: str
    ) -> None:
        self.parent = parent
        self.title = markdown.title(outcome)
        self.has_errors = bool(outcome.errors)
        # It may be costly, and raises if the patch must not be offered.
        self.describe = cache(lambda: describe(outcome, verify))
        self.commit = None
        if outcome.changes:
            self.commit = make_commit(outcome.root, parent, outcome.changes, _message(outcome))
        has_renames = any(load_rule(finding.rule).needs_base for finding in outcome.fixed)
        base = base if has_renames or outcome.settings.new_only else ""
        self.marker = Marker(self.commit.digest if self.commit else "", scope, base)


def describe(outcome: Outcome, verify: VerifyOptions | None) -> str:
    """With the evidence, if `--verify` asks for it."""
    if verify is None:
        return markdown.description(outcome, DESCRIPTION_BYTES)
    verification = run.verify(outcome, verify)
    if verification.failed:
        failures = "".join(render(check) for check in verification.checks if check.failures)
        raise FailedVerification(f"{failures}Verification failed, so the patch is not offered.")
    if verification.incomplete:
        outcome.notes.append("Not all could be verified; the description says what and why.")
    return markdown.description(outcome, DESCRIPTION_BYTES, sections(verification))


def scope_digest(settings: Settings) -> str:
    """Of the choices that were made, so that a new rule or setting leaves it as it was."""
    choices = {name: getattr(settings, name) for name in _SCOPE}
    # Which commit is named may differ on each run. A sparse checkout hides paths.
    choices |= {"base": bool(settings.base), "sparse": sparse_patterns(settings.root)}
    choices["upgrade"] = ["=".join(pair) for pair in settings.upgrade.items()]
    choices["catalogue"] = [path.name for path in settings.catalogue]
    return digest({name: v if v is True else sorted(set(v)) for name, v in choices.items() if v})


def _message(outcome: Outcome) -> str:
    """Holds no name from the repository: forges act on mentions and keywords in messages."""
    rules = [load_rule(rule_id) for rule_id in sorted({f.rule for f in outcome.fixed})]
    traps = (f"- {rule.summary} ({rule.id})" for rule in rules)
    return "\n".join([markdown.subject(outcome), "", *traps])
