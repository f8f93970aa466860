from pathlib import Path
from typing import Annotated

import typer

from codemods.commands import terminal
from codemods.engine.registry import load_rule, rule_ids


def explain(
    rule: Annotated[str, typer.Argument(metavar="RULE", help="A rule's id, or an upgrade row's.")],
    catalogue: Annotated[
        list[Path] | None, typer.Option(metavar="PATH", exists=True, help="Your own rows.")
    ] = None,
) -> None:
    """Show the page of one rule, or of one upgrade row."""
    from codemods.catalogue.upgrades.index import built_in_row, users_rows
    from codemods.report.rows import page

    own = users_rows(catalogue or ())
    row = None if rule in rule_ids() else own.get(rule) or built_in_row(rule)
    terminal.show_markdown(page(rule, row) if row else load_rule(rule).page)
