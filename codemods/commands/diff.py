from codemods.commands import options, terminal
from codemods.engine import run
from codemods.engine.patch import unified
from codemods.engine.settings import Settings
from codemods.report import summary


def diff(
    paths: options.Paths = None,
    select: options.Select = None,
    ignore: options.Ignore = None,
    unsafe_fixes: options.UnsafeFixes = None,
    exclude: options.Exclude = None,
    assume_version: options.AssumeVersion = None,
    base: options.Base = None,
    new_only: options.NewOnly = None,
    import_blocks: options.ImportBlocks = None,
) -> None:
    """Print the patch that fix would apply."""
    preview(options.settings_from(locals()))


def preview(settings: Settings) -> None:
    with terminal.progress() as progress:
        outcome = run.plan(settings, progress)
    terminal.show_patch(unified(outcome.changes))
    terminal.finish(outcome, summary.of_diff(outcome))
