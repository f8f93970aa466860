"""From the engine's outcome to an offer: a commit, its words and its marker."""

from collections.abc import Callable
from functools import cache

from codemods.bot.commits import make_commit
from codemods.bot.marker import Marker, digest
from codemods.bot.steward import Offer
from codemods.engine.outcome import Outcome
from codemods.engine.registry import load_rule
from codemods.engine.settings import Settings
from codemods.report import markdown

_SCOPE = ("paths", "select", "ignore", "exclude", "unsafe_fixes", "new_only")


def make_offer(
    settings: Settings,
    outcome: Outcome,
    parent: str,
    describe: Callable[[], str],
    remember_base: bool,
) -> Offer:
    commit = None
    if outcome.changes:
        commit = make_commit(outcome.root, parent, outcome.changes, _commit_message(outcome))
    rests_on_base = settings.new_only or any(load_rule(f.rule).needs_base for f in outcome.fixed)
    marker = Marker(
        patch=commit.digest if commit else "",
        scope=scope_digest(settings),
        base=(settings.base or "") if remember_base and rests_on_base else "",
    )
    title = markdown.title(outcome)
    return Offer(parent, commit, title, cache(describe), marker, bool(outcome.errors))


def scope_digest(settings: Settings) -> str:
    """Of the choices that were made, so that a new rule or setting leaves it as it was."""
    chosen = {name: value for name in _SCOPE if (value := getattr(settings, name))}
    return digest({name: v if v is True else sorted(set(v)) for name, v in chosen.items()})


def _commit_message(outcome: Outcome) -> str:
    """Holds no name from the repository: forges act on mentions and keywords in messages."""
    rules = [load_rule(rule_id) for rule_id in sorted({f.rule for f in outcome.fixed})]
    traps = (f"- {rule.summary} ({rule.id})" for rule in rules)
    return "\n".join([markdown.subject(outcome), "", *traps])
