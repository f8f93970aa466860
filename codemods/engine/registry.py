"""The rules. `rules/TRAP/tf_NAME.py` is the rule `tf-NAME`, and likewise for `pulumi`."""

from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from codemods.engine.findings import Finding, Note, Severity
from codemods.errors import StackmendError

PREFIXES = {"python": "pulumi", "typescript": "pulumi", "terraform": "tf"}  # of a language's rules


class Rule(NamedTuple):
    id: str
    summary: str
    page: str
    cure: str
    next_plan: str
    severity: Severity
    needles: tuple[str, ...]
    opt_in: bool
    needs_base: bool
    check: Callable[[Any], Iterator[Finding | Note]]
    fixes_last: bool = False  # another rule's fix may leave it nothing to cure


@cache
def _modules() -> dict[str, str]:
    """The module of each rule, by its id. None is imported."""
    rules = Path(__file__).parents[1] / "rules"
    files = (file for prefix in {*PREFIXES.values()} for file in rules.glob(f"*/{prefix}_*.py"))
    found = {f.stem.replace("_", "-"): f"codemods.rules.{f.parent.name}.{f.stem}" for f in files}
    return dict(sorted(found.items()))


def rule_ids() -> tuple[str, ...]:
    return tuple(_modules())


@cache
def load_rule(rule_id: str) -> Rule:
    if rule_id not in rule_ids():
        raise _unknown(rule_id)
    module = import_module(_modules()[rule_id])
    summary, _, body = (module.__doc__ or "").strip().partition("\n")
    return Rule(
        id=rule_id,
        summary=summary.removesuffix("."),
        page=f"# {rule_id}\n\n{summary}\n{body}\n",
        cure=module.CURE,
        next_plan=module.NEXT_PLAN,
        severity=module.SEVERITY,
        needles=module.NEEDLES,
        opt_in=getattr(module, "OPT_IN", False),
        needs_base=getattr(module, "NEEDS_BASE", False),
        check=module.check,
        fixes_last=getattr(module, "FIXES_LAST", False),
    )


def all_rules() -> list[Rule]:
    return [load_rule(rule_id) for rule_id in rule_ids()]


def selected_rules(
    select: tuple[str, ...], ignore: tuple[str, ...], language: str | None = None
) -> list[Rule]:
    """The rules to run, in the order to fix in: renames first, while the code is as written."""
    rules = [
        load_rule(rule_id)
        for rule_id in rule_ids()
        if (language is None or rule_id.startswith(PREFIXES[language]))
        and rule_id.startswith(select or "")
        and not rule_id.startswith(ignore)
    ]
    enabled = [rule for rule in rules if not rule.opt_in or rule.id in select]
    return sorted(enabled, key=lambda rule: (not rule.needs_base, rule.fixes_last))


def check_selectors(selectors: Iterable[str]) -> None:
    for selector in selectors:
        if not selector or not any(rule_id.startswith(selector) for rule_id in rule_ids()):
            raise _unknown(selector)


def _unknown(selector: str) -> StackmendError:
    close = [rule_id for rule_id in rule_ids() if selector and selector in rule_id]
    close = close or get_close_matches(selector, rule_ids(), n=1, cutoff=0.4)
    hint = f"Did you mean {' or '.join(close)}? " if close else ""
    return StackmendError(f"no rule matches {selector!r}. {hint}`stackmend rules` lists them.")
