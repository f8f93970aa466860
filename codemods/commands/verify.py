from pathlib import Path

import typer

from codemods.commands import terminal
from codemods.commands.options import RunFlags, VerifyFlags, option
from codemods.engine import run


def verify(
    flags: RunFlags,
    plan: Path | None = option("FILE", "Only read this output of `terraform show -json PLANFILE`."),
    *,
    verify_flags: VerifyFlags,
) -> None:
    """Check the result with the real engine or SDK. This runs your code."""
    from codemods.report.verification import render, summary
    from codemods.verify import plan as plans
    from codemods.verify import run as engines

    settings = flags.settings()
    chosen = verify_flags.options(settings)
    if plan:
        folders = [settings.root / path for path in settings.paths]
        verification = plans.verify_plan(plan, chosen, folders)
        terminal.show("".join(map(render, verification.checks)))
        raise typer.Exit(verification.exit_status)
    outcome = terminal.with_progress(run.plan, settings)
    verification = engines.verify(outcome, chosen, lambda check: terminal.show(render(check)))
    terminal.finish(outcome, summary(verification, outcome), verification.exit_status)
