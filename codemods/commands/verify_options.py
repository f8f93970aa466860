"""The options of `verify`, which `pr --verify` shares."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from codemods.verify.options import DEFAULT_TIMEOUT, Options

_PANEL = "Verification"

AllowDelete = Annotated[
    list[str] | None,
    typer.Option(
        "--allow-delete",
        metavar="PATTERN",
        help="Accept the deletion of resources with this name, URN or address; * is a wildcard.",
        rich_help_panel=_PANEL,
    ),
]
Python = Annotated[
    str | None,
    typer.Option(
        "--python",
        metavar="PATH",
        help="The interpreter for Pulumi programs; by default, their virtual environment's.",
        rich_help_panel=_PANEL,
    ),
]
Stack = Annotated[
    list[str] | None,
    typer.Option(
        "--stack",
        metavar="NAME",
        help="The Pulumi stack whose config to use; by default, each that has a file.",
        rich_help_panel=_PANEL,
    ),
]
Values = Annotated[
    Path | None,
    typer.Option(
        "--values",
        metavar="FILE",
        help="YAML with config, function results and stack outputs for Pulumi programs.",
        rich_help_panel=_PANEL,
    ),
]
Engine = Annotated[
    str | None,
    typer.Option(
        "--engine",
        metavar="PATH",
        help="terraform, tofu or the path of either; by default, the one on PATH.",
        rich_help_panel=_PANEL,
    ),
]
PluginDir = Annotated[
    list[Path] | None,
    typer.Option(
        "--plugin-dir",
        metavar="DIR",
        exists=True,
        file_okay=False,
        help="Take providers only from here, as `init -plugin-dir` does.",
        rich_help_panel=_PANEL,
    ),
]
Timeout = Annotated[
    int | None,
    typer.Option(
        "--timeout",
        metavar="SECONDS",
        min=1,
        help=f"The limit for each run of a program or engine; by default, {DEFAULT_TIMEOUT}.",
        rich_help_panel=_PANEL,
    ),
]


def options_from(arguments: Mapping[str, Any]) -> Options:
    """Options from a command's `locals()`: its parameters are named as the flags are."""
    return Options(
        allow_delete=tuple(arguments["allow_delete"] or ()),
        python=arguments["python"],
        stacks=tuple(arguments["stack"] or ()),
        values=arguments["values"],
        engine=arguments["engine"],
        plugin_dirs=tuple(arguments["plugin_dir"] or ()),
        timeout=arguments["timeout"] or DEFAULT_TIMEOUT,
    )
