"""From the engine's outcome to an offer: a commit, its words and its marker."""

from collections.abc import Callable
from functools import cache

from codemods.bot.checkout import sparse_patterns
from codemods.bot.commits import make_commit
from codemods.bot.marker import Marker, digest
from codemods.bot.steward import Offer
from codemods.engine.outcome import Outcome
from codemods.engine.registry import load_rule
from codemods.engine.settings import Settings
from codemods.report import markdown

_SCOPE = ("paths", "select", "ignore", "exclude", "unsafe_fixes", "new_only")


def make_offer(
    outcome: Outcome, parent: str, describe: Callable[[], str], scope: str, base: str
) -> Offer:
    """`base` is remembered if the patch rests on it."""
    commit = None
    if outcome.changes:
        commit = make_commit(outcome.root, parent, outcome.changes, _commit_message(outcome))
    has_renames = any(load_rule(finding.rule).needs_base for finding in outcome.fixed)
    rests_on_base = has_renames or outcome.settings.new_only
    marker = Marker(commit.digest if commit else "", scope, base if rests_on_base else "")
    title = markdown.title(outcome)
    return Offer(parent, commit, title, cache(describe), marker, bool(outcome.errors))


def scope_digest(settings: Settings) -> str:
    """Of the choices that were made, so that a new rule or setting leaves it as it was."""
    choices = {name: getattr(settings, name) for name in _SCOPE}
    # Which commit is named may differ on each run. A sparse checkout hides paths.
    choices |= {"base": bool(settings.base), "sparse": sparse_patterns(settings.root)}
    return digest({name: v if v is True else sorted(set(v)) for name, v in choices.items() if v})


def _commit_message(outcome: Outcome) -> str:
    """Holds no name from the repository: forges act on mentions and keywords in messages."""
    rules = [load_rule(rule_id) for rule_id in sorted({f.rule for f in outcome.fixed})]
    traps = (f"- {rule.summary} ({rule.id})" for rule in rules)
    return "\n".join([markdown.subject(outcome), "", *traps])
