from pathlib import Path

import typer

from codemods.commands import terminal
from codemods.commands.options import switch
from codemods.engine.outcome import counted

_PATHS = typer.Argument(None, metavar="[PATH]...", exists=True, help="Your own rows.")


def catalogue(
    paths: list[Path] | None = _PATHS,
    schema: bool = switch("--schema", "Print the JSON schema of a file of rows."),
) -> None:
    """List the upgrade rows, or run the examples of your own. Exits 1 if one fails."""
    from codemods.catalogue.upgrades.index import all_built_in, users_rows
    from codemods.report import rows
    from codemods.verify.examples import trials

    if schema or not paths:
        terminal.show(rows.json_schema() if schema else rows.table(all_built_in()))
        return
    own = tuple(path.resolve() for path in paths)
    results = [(trial, trial.faults()) for trial in trials(users_rows(paths), own)]
    for trial, faults in results:
        name = trial.name + " (Pulumi)" * trial.is_pulumi
        lines = [f"{name}: {fault}" for fault in faults] or [f"{name}: ok"]
        terminal.show_lines(line for text in lines for line in text.splitlines())
    failed = sum(bool(faults) for _, faults in results)
    terminal.tell(f"Ran {counted(len(results), 'example')}; {failed} failed.")
    raise typer.Exit(int(bool(failed)))
