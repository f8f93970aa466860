"""Answers the questions of the recorder in Node, each with the method of its name."""

import posixpath
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from codemods.engine.project import Project
from codemods.typescript.declared_types import outputs_of, result_of
from codemods.typescript.folders import Folders
from codemods.typescript.modules import Modules
from codemods.verify.recorder.draws import Draw
from codemods.verify.recorder.ledger import NOT_OPTIONS, Ledger
from codemods.verify.recorder.stand_ins import Shape, StandIns
from codemods.verify.recorder.wire import STACK_REFERENCE

STACK_KEY = "(stack)"  # marks the outputs of a referenced stack, and holds its name
_OPTIONS = (
    *("additional_secret_outputs", "custom_timeouts", "delete_before_replace", "deleted_with"),
    *("env_var_mappings", "hide_diffs", "ignore_changes", "import_id", "plugin_download_url"),
    *("replace_on_changes", "replace_with", "replacement_trigger", "retain_on_delete"),
)
# Node's protocol classes keep neither case nor underscores.
_FIELDS = {x.replace("_", ""): x for x in (*NOT_OPTIONS, *_OPTIONS, "parent_urn", "no_parent")}


class _Declarations:
    """By token, the compiled file and the name of the class or function that uses it."""

    def __init__(self) -> None:
        self.homes: dict[str, tuple[Path, str]] = {}

    def outputs(self, type_: str) -> Mapping[str, Shape]:
        return outputs_of(*self.homes[type_]) if type_ in self.homes else {}

    def result(self, token: str) -> Mapping[str, Shape]:
        return result_of(*self.homes[token]) if token in self.homes else {}


class Answers:
    def __init__(self, job: dict[str, Any], project: Project) -> None:
        self._job = job
        self._root = Path(job["root"])
        self._project = project
        self._draw = Draw(job["draw"])
        self._declarations = _Declarations()
        self._places: dict[tuple[str, str], dict[str, Any]] = {}
        self.resources: list[dict[str, Any]] = []
        self.invented: set[str] = set()
        self.ending: dict[str, Any] | None = None
        stand_ins = StandIns(job, self._declarations, self.invented)
        self._ledger = Ledger(job, self._places, stand_ins, self.resources)

    def job(self) -> dict[str, Any]:
        return self._job

    def declare(self, token: str, file: str, name: str) -> None:
        if file.endswith(".js"):
            self._declarations.homes.setdefault(token, (Path(file), name))

    def place(self, type_: str, name: str, place: dict[str, Any]) -> None:
        self._places[type_, name] = {**place, "order": len(self._places)}

    def register(self, request: dict[str, Any]) -> dict[str, Any]:
        return self._ledger.register(_plain(request))

    def read(self, request: dict[str, Any]) -> dict[str, Any]:
        read = self._ledger.read(_plain(request))
        if request["type"] != STACK_REFERENCE:
            return read
        outputs = {**read["state"]["outputs"], STACK_KEY: read["id"]}
        return {**read, "state": {**read["state"], "outputs": outputs}}

    def invoke(self, token: str, arguments: dict[str, Any]) -> dict[str, Any]:
        return self._ledger.invoke(token, arguments)

    def invent(self, what: str) -> None:
        self.invented.add(what)

    def setting(self, key: str, kind: str) -> str:
        return self._draw.setting(key, kind)

    def stack_output(self, stack: str, name: str) -> object:
        self.invented.add(f"output {name} of stack {stack}")
        return self._draw.stack_output(stack, name)

    def map_value(self, key: str) -> str:
        self.invented.add(f"key {key} of a map")
        return self._draw.map_value(key)

    def source(self, file: str) -> str | None:
        """The TypeScript that a JavaScript file of the project is built from."""
        path = self._relative(file)
        if not path.endswith("js") or self._project.memo(Folders).is_sdk(posixpath.dirname(path)):
            return None
        source = self._project.memo(Modules).at(path)
        return self._absolute(source) if source and source.endswith(".ts") else None

    def unbuilt_source(self, specifier: str, importer: str) -> str | None:
        """Only of a package or a path. A name that tsconfig.json maps fails under Pulumi too."""
        folder = posixpath.dirname(self._relative(importer))
        above = Path(importer).parents
        name = "/".join(specifier.split("/")[: 1 + specifier.startswith("@")])
        if specifier.startswith(".") or any((x / "node_modules" / name).exists() for x in above):
            return self._absolute(self._project.memo(Modules).find(specifier, folder))
        return None

    def finish(self, ending: dict[str, Any]) -> None:
        self.ending = self.ending or ending

    def _relative(self, file: str) -> str:
        return Path(file).relative_to(self._root).as_posix()

    def _absolute(self, path: str | None) -> str | None:
        return path and str(self._root / path)


def _plain(request: dict[str, Any]) -> dict[str, Any]:
    aliases = [_respelled(alias.get("spec", alias)) for alias in request.get("aliases", ())]
    return {"name": "", **_respelled(request), "aliases": aliases}


def _respelled(fields: dict[str, Any]) -> dict[str, Any]:
    return {_FIELDS.get(name, name): value for name, value in fields.items()}
