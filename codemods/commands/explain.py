from typing import Annotated

import typer

from codemods.commands import terminal
from codemods.engine.registry import load_rule


def explain(rule: Annotated[str, typer.Argument(metavar="RULE", help="A rule's id.")]) -> None:
    """Show one rule's page."""
    terminal.show_markdown(load_rule(rule).page)
