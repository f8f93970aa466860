from typing import Annotated

import typer

from codemods.commands import terminal
from codemods.commands.diff import diff
from codemods.commands.options import RunFlags
from codemods.engine import run
from codemods.report import summary


def fix(
    flags: RunFlags,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Print the patch instead.")] = False,
) -> None:
    """Apply the fixes, then list what is left."""
    from codemods.engine.write import write

    if dry_run:
        diff(flags)
        return
    with terminal.progress() as progress:
        outcome = run.plan(flags.settings(), progress)
    write(outcome)
    terminal.show_findings(outcome, "text")
    terminal.finish(outcome, summary.of_fix(outcome))
