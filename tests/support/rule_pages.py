"""The rules' pages. `python -m tests.support.rule_pages DIR` writes them."""

import sys
from pathlib import Path

from codemods.catalogue.owners import Party, owners
from codemods.catalogue.upgrades.index import all_built_in
from codemods.engine.registry import all_rules
from codemods.report.rows import json_schema, page

_HEADER = "<!-- Generated from the code by `make docs`. Do not edit. -->\n"


def pages() -> dict[str, str]:
    rules = all_rules()
    rows = "".join(
        f"| [`{rule.id}`]({rule.id}.md){' (opt-in)' * rule.opt_in}"
        f" | {rule.summary} | {rule.cure} |\n"
        for rule in rules
    )
    index = f"# Rules\n\n| rule | trap | cure |\n|---|---|---|\n{rows}"
    texts = {"README.md": index} | {f"{rule.id}.md": rule.page for rule in rules}
    changes = (page(name, row, level=2) for name, row in all_built_in().items())
    texts["upgrade-rows.md"] = "\n".join(["# Upgrade rows\n", *changes])
    texts["owned-settings.md"] = _owned_settings()
    written = {name: _HEADER + text for name, text in texts.items()}
    return written | {"rows.schema.json": json_schema()}


def _owned_settings() -> str:
    def cure(party: Party) -> str:
        cures: list[tuple[str, object]] = [
            ("merge", party.merge),
            ("a resource for each", party.move),
        ]
        cures += [("list the other", party.lists_others), ("`ignore_changes`", party.ignore)]
        return ", else ".join(name for name, given in cures if given)

    def side(parties: tuple[Party, ...]) -> str:
        named = (f"`{kind}{f'.{x.inline}' * bool(x.inline)}`" for x in parties for kind in x.types)
        return "<br>".join(named)

    rows = (
        f"| {name} | {side(row.owners)} | {side(row.adders)} | {row.severity} | "
        f"{'; '.join(dict.fromkeys(filter(None, map(cure, row.owners)))) or 'none'} |\n"
        for name, row in owners().settings.items()
    )
    return (
        "# Settings that can have two owners\n\nAn owner fights each other owner and each adder. "
        "`*` is any Google type. See [Two owners](../two-owners.md).\n\n"
        "| row | owners | adders | severity | cure in Terraform |\n|---|---|---|---|---|\n"
    ) + "".join(rows)


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    for name, text in pages().items():
        Path(sys.argv[1], name).write_text(text, encoding="utf-8")
