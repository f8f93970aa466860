"""A Pulumi project's settings and its stacks' config, read from their YAML files."""

from pathlib import Path
from typing import Any, NamedTuple

from codemods.engine.tree import PROJECT_FILES
from codemods.gathering import table
from codemods.pulumi.stacks import as_text, is_secret, layered_config, stack_files
from codemods.verify.process import CannotCheck
from codemods.verify.recorder.draws import FIRST, Draw
from codemods.verify.recorder.wire import digest
from codemods.verify.values import read_mapping

DEFAULT_STACK = "dev"


class StackConfig(NamedTuple):
    values: dict[str, str]
    secret_keys: list[str]
    environments: bool  # whether it imports Pulumi ESC environments, which can't be read offline


class PulumiProject(NamedTuple):
    folder: Path
    settings: dict[str, Any]

    @classmethod
    def read(cls, folder: Path) -> "PulumiProject":
        name = next((name for name in PROJECT_FILES if (folder / name).exists()), PROJECT_FILES[0])
        settings = read_mapping(folder / name, name)
        if not settings.get("name"):
            raise CannotCheck(f"{name}:1: the project has no name")
        return cls(folder, settings)

    @classmethod
    def exists(cls, folder: Path) -> bool:
        return any((folder / name).exists() for name in PROJECT_FILES)

    @property
    def name(self) -> str:
        return str(self.settings["name"])

    @property
    def runtime(self) -> str:
        runtime = self.settings.get("runtime")
        return str(runtime.get("name") if isinstance(runtime, dict) else runtime)

    def runtime_option(self, name: str) -> str:
        return as_text(table(self.settings, "runtime", "options").get(name))

    @property
    def entry(self) -> Path:
        return (self.folder / as_text(self.settings.get("main"))).resolve()

    @property
    def stack_folder(self) -> Path:
        return self.folder / as_text(self.settings.get("stackConfigDir"))

    def stack_files(self) -> dict[str, Path]:
        found = stack_files(file.name for file in self.stack_folder.glob("Pulumi.*"))
        return {name: self.stack_folder / file for name, file in found.items()}

    def config(self, stack: str, supplied: dict[str, Any], draw: Draw = FIRST) -> StackConfig:
        """The project's defaults, under the stack's file, under what the user supplied."""
        file = self.stack_files().get(stack)
        content = read_mapping(file, file.name) if file else {}
        values = layered_config(self.settings, table(content, "config"), supplied)
        revealed = {key: _with_placeholders(value, draw) for key, value in values.items()}
        return StackConfig(
            values={key: as_text(value) for key, value in revealed.items()},
            secret_keys=[key for key, value in values.items() if value != revealed[key]],
            environments=bool(content.get("environment")),
        )


def _with_placeholders(value: Any, draw: Draw) -> Any:
    if isinstance(value, list):
        return [_with_placeholders(item, draw) for item in value]
    if not isinstance(value, dict):
        return value
    if is_secret(value):
        return draw.text("", f"secret-{digest(str(value['secure']))}")
    return {key: _with_placeholders(item, draw) for key, item in value.items()}
