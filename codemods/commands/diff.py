from codemods.commands import terminal
from codemods.commands.options import RunFlags
from codemods.engine import run
from codemods.engine.patch import unified
from codemods.report import summary


def diff(flags: RunFlags) -> None:
    """Print the patch that fix would apply."""
    outcome = terminal.with_progress(run.plan, flags.settings())
    terminal.show_patch(unified(outcome.changes))
    terminal.finish(outcome, summary.of_diff(outcome))
