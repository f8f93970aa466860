"""The options that commands share, in groups. A command takes a group as one parameter."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from codemods.engine.settings import Settings, load_settings
from codemods.verify.options import DEFAULT_TIMEOUT, VerifyOptions

Words = list[str] | None
_verification = partial(Option, rich_help_panel="Verification")


@dataclass
class RunFlags:
    """Named as the settings are. None leaves the config file's value."""

    paths: Annotated[
        list[Path] | None,
        Argument(metavar="[PATH]...", help="Files or folders; by default, the current folder."),
    ] = None
    select: Annotated[Words, Option(metavar="RULES", help="Only these rule ids or prefixes.")] = (
        None
    )
    ignore: Annotated[Words, Option(metavar="RULES", help="Not these rule ids or prefixes.")] = None
    unsafe_fixes: Annotated[bool | None, Option(help="Also apply fixes marked unsafe.")] = None
    exclude: Annotated[
        Words, Option(metavar="GLOB", help="Skip these paths, on top of .gitignore.")
    ] = None
    assume_version: Annotated[
        Words,
        Option(
            metavar="NAME=V",
            help="Override the detected version of terraform, aws, pulumi-aws or pulumi-gcp.",
        ),
    ] = None
    base: Annotated[
        str | None,
        Option(
            metavar="REF",
            help="The commit that is deployed; by default, the merge base with the default branch.",
        ),
    ] = None
    new_only: Annotated[bool | None, Option(help="Only findings that the base didn't have.")] = None
    import_blocks: Annotated[
        bool | None, Option(help="Import the resources that tf-s3-split adds to a root module.")
    ] = None

    def settings(self, **more: Any) -> Settings:
        return load_settings(**vars(self), **more)


@dataclass
class VerifyFlags:
    """Of `verify` and `pr --verify`."""

    allow_delete: Annotated[
        Words,
        _verification(
            metavar="PATTERN",
            help="Accept the deletion of resources with this name, URN or address;"
            " * is a wildcard.",
        ),
    ] = None
    python: Annotated[
        str | None,
        _verification(
            metavar="PATH",
            help="The interpreter for Pulumi programs; by default, their virtual environment's.",
        ),
    ] = None
    stacks: Annotated[
        Words,
        _verification(
            "--stack",
            metavar="NAME",
            help="The Pulumi stack whose config to use; by default, each that has a file.",
        ),
    ] = None
    values: Annotated[
        Path | None,
        _verification(
            metavar="FILE",
            help="YAML with config, function results and stack outputs for Pulumi programs.",
        ),
    ] = None
    engine: Annotated[
        str | None,
        _verification(
            metavar="PATH",
            help="terraform, tofu or the path of either; by default, the one on PATH.",
        ),
    ] = None
    plugin_dirs: Annotated[
        list[Path] | None,
        _verification(
            "--plugin-dir",
            metavar="DIR",
            exists=True,
            file_okay=False,
            help="Take providers only from here, as `init -plugin-dir` does.",
        ),
    ] = None
    timeout: Annotated[
        int | None,
        _verification(
            metavar="SECONDS",
            min=1,
            help=f"The limit for each run of a program or engine; by default, {DEFAULT_TIMEOUT}.",
        ),
    ] = None

    def options(self) -> VerifyOptions:
        return VerifyOptions(**{name: value for name, value in vars(self).items() if value})
