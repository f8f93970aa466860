"""The command line."""

import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from codemods.commands import terminal
from codemods.engine.errors import StackmendError
from codemods.version import __version__

COMMANDS = ("check", "diff", "fix", "pr", "verify", "rules", "explain")


def main() -> None:
    # Only the command that was asked for is imported: a pre-commit hook pays for each import.
    asked = [name for name in COMMANDS if [name] == sys.argv[1:2]]
    try:
        build_app(*(asked or COMMANDS))(prog_name="stackmend")
    except (StackmendError, OSError) as error:
        terminal.tell(f"error: {error}")
        sys.exit(2)


def build_app(*commands: str) -> typer.Typer:
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback()(_stackmend)
    for name in commands:
        if os.path.exists(os.path.join(os.path.dirname(__file__), f"{name}.py")):
            app.command(name)(getattr(import_module(f"codemods.commands.{name}"), name))
    return app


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
