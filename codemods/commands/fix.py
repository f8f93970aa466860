from codemods.commands import terminal
from codemods.commands.diff import diff
from codemods.commands.options import WHOLE_CHANGE, RunFlags, switch
from codemods.engine import write
from codemods.report import summary


def fix(
    flags: RunFlags,
    dry_run: bool = switch("--dry-run", "Print the patch instead."),
    whole_change: bool = WHOLE_CHANGE,
) -> None:
    """Apply the fixes, then list what is left."""
    if dry_run:
        diff(flags, whole_change)
        return
    outcome = terminal.with_progress(write.fix, flags.settings(whole_change=whole_change))
    terminal.tell_all(summary.unfinished_upgrade(outcome))
    terminal.show_findings(outcome, "text")
    terminal.finish(outcome, summary.of_fix(outcome))
