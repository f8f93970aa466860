from typing import Annotated

import typer

from codemods.commands import terminal
from codemods.commands.options import RunFlags


def check(
    flags: RunFlags,
    output_format: Annotated[
        str | None,
        typer.Option(metavar="FORMAT", help="text, json, sarif, github or gitlab."),
    ] = None,
) -> None:
    """List the findings. Exits 1 if there are any."""
    terminal.list_findings(flags.settings(output_format=output_format))
