from typing import Annotated

import typer

from codemods.commands import terminal
from codemods.engine.registry import load_rule, rule_ids


def explain(
    rule: Annotated[str, typer.Argument(metavar="RULE", help="A rule's id, or an upgrade row's.")],
) -> None:
    """Show the page of one rule, or of one upgrade row."""
    from codemods.catalogue.upgrades.index import built_in_row
    from codemods.report.rows import page

    row = None if rule in rule_ids() else built_in_row(rule)
    terminal.show_markdown(page(rule, row) if row else load_rule(rule).page)
