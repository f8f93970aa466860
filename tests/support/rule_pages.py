"""The rules' pages. `python -m tests.support.rule_pages DIR` writes them."""

import sys
from pathlib import Path

from codemods.engine.registry import all_rules

_HEADER = "<!-- Generated from the rule's own file by `make docs`. Do not edit. -->\n"


def pages() -> dict[str, str]:
    rules = all_rules()
    rows = "".join(
        f"| [`{rule.id}`]({rule.id}.md){' (opt-in)' * rule.opt_in}"
        f" | {rule.summary} | {rule.cure} |\n"
        for rule in rules
    )
    index = f"# Rules\n\n| rule | trap | cure |\n|---|---|---|\n{rows}"
    texts = {"README.md": index} | {f"{rule.id}.md": rule.page for rule in rules}
    return {name: _HEADER + text for name, text in texts.items()}


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    for name, page in pages().items():
        Path(sys.argv[1], name).write_text(page, encoding="utf-8")
