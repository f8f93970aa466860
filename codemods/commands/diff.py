from codemods.commands import terminal
from codemods.commands.options import RunFlags
from codemods.engine import run
from codemods.engine.patch import unified
from codemods.report import summary


def diff(flags: RunFlags) -> None:
    """Print the patch that fix would apply."""
    with terminal.progress() as progress:
        outcome = run.plan(flags.settings(), progress)
    terminal.show_patch(unified(outcome.changes))
    terminal.finish(outcome, summary.of_diff(outcome))
