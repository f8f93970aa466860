"""From the command line to a command."""

from collections.abc import Callable
from functools import wraps
from importlib import import_module
from inspect import Signature, signature
from itertools import takewhile
from typing import Any

import typer

from codemods.commands import terminal
from codemods.errors import StackmendError
from codemods.report import log
from codemods.version import __version__

COMMANDS = ("check", "diff", "fix", "pr", "verify", "rules", "explain", "catalogue")


def dispatch(arguments: list[str]) -> None:
    # A hook passes file names, and typer would repeat one that looks like an option as it is.
    for word in takewhile("--".__ne__, arguments):
        if (name := word.partition("=")[0]).startswith("-") and log.inline(name) != name:
            raise StackmendError(f"no such option: {name}")
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback()(_stackmend)
    # Only the command that was asked for is imported.
    for name in [name for name in COMMANDS if [name] == arguments[:1]] or COMMANDS:
        app.command(name)(_ungrouped(getattr(import_module(f"codemods.commands.{name}"), name)))
    app(arguments, prog_name="stackmend")


def _ungrouped(command: Callable[..., None]) -> Callable[..., None]:
    """The command as typer takes it: each group of options gives way to its fields."""
    own = signature(command).parameters
    groups = {name: p.annotation for name, p in own.items() if hasattr(p.annotation, "_fields")}
    fields = {name: signature(group).parameters for name, group in groups.items()}

    @wraps(command)
    def run(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(**{field: given.pop(field) for field in fields[name]})
        command(**given)

    flat = [each for name in own for each in fields.get(name, {name: own[name]}).values()]
    vars(run)["__signature__"] = Signature([each.replace(kind=each.KEYWORD_ONLY) for each in flat])
    run.__annotations__ = {each.name: each.annotation for each in flat}
    return run


def _print_version(asked: bool) -> None:
    if asked:
        terminal.show(f"stackmend {__version__}\n")
        raise typer.Exit


def _stackmend(
    version: bool = typer.Option(
        False, "--version", callback=_print_version, is_eager=True, help="Print the version."
    ),
) -> None:
    """Find traps in Terraform and Pulumi code, and write the cure as a small patch."""
