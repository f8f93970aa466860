"""The arguments and options that commands share. None leaves the config file's value."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from codemods.engine.settings import Settings, load_settings

Paths = Annotated[
    list[Path] | None,
    typer.Argument(metavar="[PATH]...", help="Files or folders; by default, the current folder."),
]
Select = Annotated[
    list[str] | None,
    typer.Option("--select", metavar="RULES", help="Only these rule ids or prefixes."),
]
Ignore = Annotated[
    list[str] | None,
    typer.Option("--ignore", metavar="RULES", help="Not these rule ids or prefixes."),
]
UnsafeFixes = Annotated[
    bool | None,
    typer.Option("--unsafe-fixes/--no-unsafe-fixes", help="Also apply fixes marked unsafe."),
]
Exclude = Annotated[
    list[str] | None,
    typer.Option("--exclude", metavar="GLOB", help="Skip these paths, on top of .gitignore."),
]
AssumeVersion = Annotated[
    list[str] | None,
    typer.Option(
        "--assume-version",
        metavar="NAME=V",
        help="Override the detected version of terraform, aws, pulumi-aws or pulumi-gcp.",
    ),
]
Base = Annotated[
    str | None,
    typer.Option(
        "--base",
        metavar="REF",
        help="The commit that is deployed; by default, the merge base with the default branch.",
    ),
]
NewOnly = Annotated[
    bool | None,
    typer.Option("--new-only/--no-new-only", help="Only findings that the base didn't have."),
]
ImportBlocks = Annotated[
    bool | None,
    typer.Option(
        "--import-blocks/--no-import-blocks",
        help="Import the resources that tf-s3-split adds to a root module.",
    ),
]


def settings_from(arguments: Mapping[str, Any]) -> Settings:
    """Settings from a command's `locals()`: its parameters are named as the settings are."""
    names = arguments.keys() & set(Settings._fields)
    return load_settings(**{name: arguments[name] for name in names})
