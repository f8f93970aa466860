from typing import Annotated

import typer

from codemods.commands import options, terminal
from codemods.commands.diff import preview
from codemods.engine import run
from codemods.report import summary


def fix(
    paths: options.Paths = None,
    select: options.Select = None,
    ignore: options.Ignore = None,
    unsafe_fixes: options.UnsafeFixes = None,
    exclude: options.Exclude = None,
    assume_version: options.AssumeVersion = None,
    base: options.Base = None,
    new_only: options.NewOnly = None,
    import_blocks: options.ImportBlocks = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Print the patch instead.")] = False,
) -> None:
    """Apply the fixes, then list what is left."""
    from codemods.engine.write import write

    settings = options.settings_from(locals())
    if dry_run:
        preview(settings)
        return
    with terminal.progress() as progress:
        outcome = run.plan(settings, progress)
    write(outcome)
    terminal.show_findings(outcome, "text")
    terminal.finish(outcome, summary.of_fix(outcome))
