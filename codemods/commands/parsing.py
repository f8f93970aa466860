"""From the command line to a command."""

from importlib import import_module
from typing import Annotated

import typer

from codemods.commands import terminal
from codemods.version import __version__

COMMANDS = ("check", "diff", "fix", "pr", "verify", "rules", "explain")


def dispatch(arguments: list[str]) -> None:
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback()(_stackmend)
    # Only the command that was asked for is imported.
    for name in [name for name in COMMANDS if [name] == arguments[:1]] or COMMANDS:
        app.command(name)(getattr(import_module(f"codemods.commands.{name}"), name))
    app(arguments, prog_name="stackmend")


def _print_version(asked: bool) -> None:
    if asked:
        terminal.show(f"stackmend {__version__}\n")
        raise typer.Exit


def _stackmend(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    """Find traps in Terraform and Pulumi code, and write the cure as a small patch."""
