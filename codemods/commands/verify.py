from pathlib import Path
from typing import Annotated

import typer

from codemods.commands import options, terminal, verify_options
from codemods.engine import run

Plan = Annotated[
    Path | None,
    typer.Option(
        "--plan", metavar="FILE", help="Only read this output of `terraform show -json PLANFILE`."
    ),
]


def verify(
    paths: options.Paths = None,
    select: options.Select = None,
    ignore: options.Ignore = None,
    unsafe_fixes: options.UnsafeFixes = None,
    exclude: options.Exclude = None,
    assume_version: options.AssumeVersion = None,
    base: options.Base = None,
    new_only: options.NewOnly = None,
    import_blocks: options.ImportBlocks = None,
    plan: Plan = None,
    allow_delete: verify_options.AllowDelete = None,
    python: verify_options.Python = None,
    stack: verify_options.Stack = None,
    values: verify_options.Values = None,
    engine: verify_options.Engine = None,
    plugin_dir: verify_options.PluginDir = None,
    timeout: verify_options.Timeout = None,
) -> None:
    """Check the result with the real engine or SDK. This runs your code."""
    settings, chosen = options.settings_from(locals()), verify_options.options_from(locals())
    from codemods.verify import plan as plans
    from codemods.verify import run as engines
    from codemods.verify import text

    if plan:
        verification = plans.verify_plan(plan, chosen)
        terminal.show("".join(map(text.render, verification.checks)))
        raise typer.Exit(verification.exit_status)
    with terminal.progress() as progress:
        outcome = run.plan(settings, progress)
    verification = engines.verify(
        settings, outcome, chosen, on_check=lambda check: terminal.show(text.render(check))
    )
    terminal.tell_problems(outcome)
    terminal.tell(text.summary(verification, outcome))
    raise typer.Exit(2 if outcome.errors else verification.exit_status)
