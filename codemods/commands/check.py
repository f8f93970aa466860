from typing import Annotated

import typer

from codemods.commands import options, terminal


def check(
    paths: options.Paths = None,
    select: options.Select = None,
    ignore: options.Ignore = None,
    unsafe_fixes: options.UnsafeFixes = None,
    exclude: options.Exclude = None,
    assume_version: options.AssumeVersion = None,
    base: options.Base = None,
    new_only: options.NewOnly = None,
    import_blocks: options.ImportBlocks = None,
    output_format: Annotated[
        str | None,
        typer.Option(metavar="FORMAT", help="text, json, sarif, github or gitlab."),
    ] = None,
) -> None:
    """List the findings. Exits 1 if there are any."""
    terminal.list_findings(options.settings_from(locals()))
