"""The rules as a table and as pages. `python -m codemods.report.rule_pages DIR` writes them."""

import sys
from pathlib import Path

from codemods.engine.registry import Rule, all_rules

_HEADER = "<!-- Generated from the rule's own file by `make docs`. Do not edit. -->\n"


def text_table(rules: list[Rule]) -> str:
    width = max(len(rule.id) for rule in rules)
    return "".join(
        f"{rule.id:{width}}  {rule.summary}{_opt_in(rule)}\n{'':{width}}  cure: {rule.cure}\n"
        for rule in rules
    )


def pages() -> dict[str, str]:
    rules = all_rules()
    rows = "".join(
        f"| [`{rule.id}`]({rule.id}.md){_opt_in(rule)} | {rule.summary} | {rule.cure} |\n"
        for rule in rules
    )
    index = f"# Rules\n\n| rule | trap | cure |\n|---|---|---|\n{rows}"
    texts = {"README.md": index} | {f"{rule.id}.md": rule.page for rule in rules}
    return {name: _HEADER + text for name, text in texts.items()}


def _opt_in(rule: Rule) -> str:
    return " (opt-in)" if rule.opt_in else ""


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    for name, page in pages().items():
        Path(sys.argv[1], name).write_text(page, encoding="utf-8")
