"""The old or the new code of a deployment, in a copy of its own, and the engine that runs there."""

import json
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.errors import FileError
from codemods.terraform.module import Module
from codemods.verify import process
from codemods.verify.copies import Copies
from codemods.verify.offline import isolation, pruning
from codemods.verify.offline.code import Code, module_in
from codemods.verify.offline.install import Installer, NotInstalled, Providers
from codemods.verify.offline.relay.answers import Answers, Stage
from codemods.verify.offline.relay.server import Relay
from codemods.verify.offline.target import Target


class Bench(NamedTuple):
    """What the two sides of a deployment share."""

    copies: Copies
    engine: str
    timeout: float
    installer: Installer
    relay: Relay
    stop: Event

    @property
    def home(self) -> Path:
        return self.copies.scratch / "home"


class Side:
    def __init__(self, bench: Bench, copy: Path, target: Target) -> None:
        self.bench = bench
        self.copy = copy
        self.target = target
        self.root = copy / target.folder
        self.code: Code | None = None
        self.providers: Providers = {}
        self.install_error = ""

    def install(self, upgrade: bool, pins: Mapping[str, str], like: "Side | None" = None) -> None:
        """With the modules that `like` has got, where it asks for the same ones."""
        if like and (modules := like.root / ".terraform/modules").is_dir():
            shutil.copytree(modules, self.root / ".terraform/modules", symlinks=True)
        for name, text in self.target.generated.items():
            self.write(self.root / name, text)
        installer = self.bench.installer
        try:
            with suppress(FileError):  # the engine says better what is wrong with the file
                pruning.prune(self.copy, self.target.folder, pruning.keeps_state)
                if expected := _expected_providers(module_in(self.root)):
                    self.write(self.root / "stackmend_providers.tf.json", json.dumps(expected))
            installer.get_modules(self._run)
            code = Code.read(self.copy, self.target.folder)
            asked = like.code.versions if like and like.code else code.versions
            if any(asked.get(call, version) != version for call, version in code.versions.items()):
                # What is there may still fit a range that has grown.
                installer.get_modules(self._run, "-update")
                code = Code.read(self.copy, self.target.folder)
            engine = self.bench.engine
            self.providers = installer.providers(self._run, self.copy, code, engine, upgrade, pins)
            self.code = code
        except (NotInstalled, FileError) as error:
            self.install_error = str(error)

    def write(self, file: Path, text: str) -> None:
        pruning.replace(self.copy, file, text)

    def prune(self, unwanted: pruning.Unwanted) -> None:
        assert self.code
        for folder in {code.module.folder for code in self.code.installed()}:
            pruning.prune(self.copy, folder, unwanted)

    def run(
        self, answers: Answers, stage: Stage, *arguments: str, workspace: str = "default"
    ) -> process.Finished:
        """With none of the user's environment, and no provider but the relay."""
        bench = self.bench
        with bench.copies.mounted(self.copy) as mount:
            root = mount / self.target.folder
            binaries = {name: release.binary for name, release in self.providers.items()}
            with bench.relay.serving(binaries, answers.at(stage, root), root, self) as relayed:
                environment = (
                    isolation.environment(bench.home) | relayed | {"TF_WORKSPACE": workspace}
                )
                command = [*isolation.without_network(), bench.engine, arguments[0], "-no-color"]
                return process.run(
                    [*command, *arguments[1:]], root, environment, bench.timeout, bench.stop
                )

    def _run(self, arguments: Sequence[str], environment: Mapping[str, str]) -> process.Finished:
        with self.bench.copies.mounted(self.copy) as mount:
            command = [self.bench.engine, *arguments, "-no-color"]
            return process.run(
                command,
                mount / self.target.folder,
                environment,
                self.bench.timeout,
                self.bench.stop,
            )


def _expected_providers(module: Module) -> dict[str, dict[str, list[dict[str, str]]]]:
    """An empty configuration for each of `configuration_aliases` that has none."""
    providers: dict[str, list[dict[str, str]]] = {}
    lists = (r for b in module.blocks("terraform") for r in b.blocks("required_providers"))
    for name, requirement in (item for each in lists for item in each.attributes.items()):
        given = [block.value("alias") for block in module.blocks("provider", name)]
        configured = {alias.string for alias in given if alias}
        for part in requirement.value.walk():
            if isinstance(part, hcl.Traversal) and part.names[-1] not in configured:
                providers.setdefault(name, []).append({"alias": part.names[-1]})
    return {"provider": providers} if providers else {}
