"""The options that commands share, in groups. A command takes a group as one parameter."""

from pathlib import Path
from typing import Any, NamedTuple

from typer import Argument, Option

from codemods.commands import terminal
from codemods.engine.settings import Settings, load_settings
from codemods.verify.options import DEFAULT_TIMEOUT, VerifyOptions


def option(metavar: str | None, help: str, *names: str, **more: Any) -> Any:
    """One that is None unless it is given."""
    return Option(None, *names, metavar=metavar, help=help, **more)


def switch(name: str, help: str) -> Any:
    return Option(False, name, help=help)


def _of_verify(metavar: str, help: str, *names: str, **more: Any) -> Any:
    return option(metavar, help, *names, rich_help_panel="Verification", **more)


WHOLE_CHANGE = switch(
    "--whole-change", "Also whatever is new since the base outside PATH, which then has no default."
)


class RunFlags(NamedTuple):
    """Named as the settings are. None leaves the config file's value."""

    paths: list[Path] | None = Argument(
        None, metavar="[PATH]...", help="Files or folders; by default, the current folder."
    )
    select: list[str] | None = option("RULES", "Only these rule ids or prefixes.")
    ignore: list[str] | None = option("RULES", "Not these rule ids or prefixes.")
    unsafe_fixes: bool | None = option(None, "Also apply fixes marked unsafe.")
    exclude: list[str] | None = option("GLOB", "Skip these paths, on top of .gitignore.")
    assume_version: list[str] | None = option(
        "NAME=V", "Override the detected version of terraform, or of what --upgrade takes."
    )
    upgrade: list[str] | None = option(
        "NAME=V", "Move to this version of aws, google, helm, pulumi-aws or pulumi-gcp."
    )
    catalogue: list[Path] | None = option("PATH", "A file or folder of your own upgrade rows.")
    base: str | None = option(
        "REF", "The commit that is deployed; by default, the merge base with the default branch."
    )
    new_only: bool | None = option(None, "Only findings that the base didn't have.")
    import_blocks: bool | None = option(
        None, "Import the resources that tf-s3-split adds to a root module."
    )
    allow_delete: list[str] | None = option(
        "PATTERN", "Accept the loss of what has this address, name or URN; * is a wildcard."
    )

    def settings(self, **more: Any) -> Settings:
        return load_settings(**self._asdict(), **more)


class VerifyFlags(NamedTuple):
    """Of `verify` and `pr --verify`."""

    python: str | None = _of_verify(
        "PATH", "The interpreter for Python programs; by default, their virtual environment's."
    )
    base_python: str | None = _of_verify(
        "PATH", "The interpreter for the old side, to compare an SDK upgrade; by default, the same."
    )
    node_modules: Path | None = _of_verify(
        "DIR",
        "The packages for Node programs, or a checkout that has them; by default, their own.",
        exists=True,
        file_okay=False,
    )
    base_node_modules: Path | None = _of_verify(
        "DIR",
        "The packages for the old side, to compare an SDK upgrade; by default, the same.",
        exists=True,
        file_okay=False,
    )
    stacks: list[str] | None = _of_verify(
        "NAME", "The Pulumi stack whose config to use; by default, each that has a file.", "--stack"
    )
    values: Path | None = _of_verify(
        "FILE", "YAML with real values for what would otherwise be made up."
    )
    engine: str | None = _of_verify(
        "PATH", "terraform, tofu or the path of either; by default, the one on PATH."
    )
    plugin_dirs: list[Path] | None = _of_verify(
        "DIR",
        "Take providers only from here, as `init -plugin-dir` does.",
        "--plugin-dir",
        exists=True,
        file_okay=False,
    )
    timeout: int | None = _of_verify(
        "SECONDS",
        f"The limit for each run of a program or engine; by default, {DEFAULT_TIMEOUT}.",
        min=1,
    )

    def options(self, settings: Settings) -> VerifyOptions:
        given = {name: value for name, value in self._asdict().items() if value}
        return VerifyOptions(settings.allow_delete, progress=terminal.tell, **given)
