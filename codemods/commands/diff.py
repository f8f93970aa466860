from codemods.commands import terminal
from codemods.commands.options import WHOLE_CHANGE, RunFlags
from codemods.engine import run
from codemods.engine.patch import unified
from codemods.report import summary


def diff(flags: RunFlags, whole_change: bool = WHOLE_CHANGE) -> None:
    """Print the patch that fix would apply."""
    outcome = terminal.with_progress(run.plan, flags.settings(whole_change=whole_change))
    terminal.tell_all(summary.unfinished_upgrade(outcome))
    terminal.show_patch(unified(outcome.changes))
    terminal.finish(outcome, summary.of_diff(outcome))
