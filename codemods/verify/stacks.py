"""A Pulumi project's settings and its stacks' config, read from their YAML files."""

from pathlib import Path
from typing import Any, NamedTuple

from codemods.python.folders import PROJECT_FILES, table
from codemods.verify.process import CannotCheck
from codemods.verify.recorder.wire import digest
from codemods.verify.values import as_text, read_mapping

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

    @property
    def virtualenv(self) -> str:
        return as_text(table(self.settings, "runtime", "options").get("virtualenv"))

    @property
    def entry(self) -> Path:
        return (self.folder / as_text(self.settings.get("main"))).resolve()

    @property
    def stack_folder(self) -> Path:
        return self.folder / as_text(self.settings.get("stackConfigDir"))

    def stack_files(self) -> dict[str, Path]:
        folder = self.stack_folder
        files = sorted([*folder.glob("Pulumi.*.yml"), *folder.glob("Pulumi.*.yaml")])
        stacks = {file.stem.removeprefix("Pulumi."): file for file in files}
        return {name: file for name, file in stacks.items() if not name.endswith(".deploy")}

    def config(self, stack: str, supplied: dict[str, Any]) -> StackConfig:
        """The project's defaults, under the stack's file, under what the user supplied."""
        file = self.stack_files().get(stack)
        content = read_mapping(file, file.name) if file else {}
        layers = (self._defaults(), table(content, "config"), supplied)
        values = {self._full_key(str(k)): value for layer in layers for k, value in layer.items()}
        revealed = {key: _with_placeholders(value) for key, value in values.items()}
        return StackConfig(
            values={key: as_text(value) for key, value in revealed.items()},
            secret_keys=[key for key, value in values.items() if value != revealed[key]],
            environments=bool(content.get("environment")),
        )

    def _defaults(self) -> dict[str, Any]:
        defaults = {
            key: entry.get("value", entry.get("default")) if isinstance(entry, dict) else entry
            for key, entry in table(self.settings, "config").items()
        }
        return {key: value for key, value in defaults.items() if value is not None}

    def _full_key(self, key: str) -> str:
        return key.replace(":config:", ":") if ":" in key else f"{self.name}:{key}"


def _with_placeholders(value: Any) -> Any:
    if isinstance(value, list):
        return [_with_placeholders(item) for item in value]
    if not isinstance(value, dict):
        return value
    if list(value) == ["secure"]:
        return f"secret-{digest(str(value['secure']))}"
    return {key: _with_placeholders(item) for key, item in value.items()}
