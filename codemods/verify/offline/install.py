"""Gets modules and providers. These are the only commands that have the user's environment."""

import json
import os
import shutil
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from codemods.terraform.deployments import LOCK_FILE
from codemods.terraform.providers import provider_name
from codemods.verify.offline import pruning
from codemods.verify.offline.code import Code
from codemods.verify.process import Finished

_PATH_VARIABLES = ("TF_CLI_CONFIG_FILE", "TF_PLUGIN_CACHE_DIR")
_WITHHELD = (
    *("STACKMEND_TOKEN", "TF_DATA_DIR", "TF_WORKSPACE", "TF_ENCRYPTION", "TF_REATTACH_PROVIDERS"),
)
_PIN = "stackmend_pin"

Run = Callable[[Sequence[str], Mapping[str, str]], Finished]


class Release(NamedTuple):
    version: str
    binary: Path


Providers = dict[str, Release]  # by full address


class NotInstalled(Exception):
    """The message is the engine's."""


class Installer:
    """Modules that ask for the same providers share one `init`, and all share one download."""

    def __init__(self, store: Path, plugin_dirs: Sequence[Path]) -> None:
        self._store = store
        self._options = [f"-plugin-dir={path.absolute()}" for path in plugin_dirs]
        self._turn = Lock()  # a plugin cache takes one writer at a time
        self._installed: dict[object, Providers] = {}
        self._environment = _environment(None if plugin_dirs else store / "cache")

    def get_modules(self, run: Run, *options: str) -> None:
        _require(run(["get", *options], self._environment))

    def providers(
        self, run: Run, copy: Path, code: Code, engine: str, upgrade: bool, pins: Mapping[str, str]
    ) -> Providers:
        """`pins` are further constraints, which are dropped if they can't be met."""
        root = copy / code.module.folder
        used = {provider_name(block).partition(".")[0] for block in code.typed_blocks}
        pins = {name: pin for name, pin in pins.items() if name in used}
        lock = root / LOCK_FILE
        key = (
            engine,
            upgrade,
            *pins.items(),
            lock.is_file() and lock.read_bytes(),
            _needs(code).union(used),
        )
        init = ["init", "-backend=false", "-input=false", *self._options, *["-upgrade"] * upgrade]
        with self._turn:
            if key not in self._installed:
                if not (pins and self._init_pinned(run, init, copy, root, pins)):
                    _require(run(init, self._environment))
                self._installed[key] = self._keep(root / ".terraform/providers")
        # The engine is given running providers, and has none to check against a lock.
        lock.unlink(missing_ok=True)
        return self._installed[key]

    def _init_pinned(
        self, run: Run, init: list[str], copy: Path, root: Path, pins: Mapping[str, str]
    ) -> bool:
        """In a module of their own, as the root can have only one list of providers."""
        required = {name: {"source": f"hashicorp/{name}", "version": x} for name, x in pins.items()}
        call, pinning = root / f"{_PIN}.tf.json", root / _PIN / "main.tf.json"
        pruning.replace(copy, pinning, json.dumps({"terraform": {"required_providers": required}}))
        pruning.replace(copy, call, json.dumps({"module": {_PIN: {"source": f"./{_PIN}"}}}))
        try:
            return not run(init, self._environment).returncode
        finally:
            call.unlink()
            shutil.rmtree(pinning.parent)

    def _keep(self, installed: Path) -> Providers:
        if not installed.is_dir():
            return {}
        kept = installed.rename(Path(tempfile.mkdtemp(dir=self._store)) / "providers")
        found = {}
        for package in filter(Path.is_dir, kept.glob("*/*/*/*/*")):
            *address, version, _ = package.parts[-5:]
            binary = min(package.resolve().glob(f"terraform-provider-{address[-1]}*"))
            found["/".join(address)] = Release(version, binary)
        return found


def _needs(code: Code) -> frozenset[object]:
    """What the code says of its providers."""
    needs: set[object] = set()
    for each in code.installed():
        lists = (x for top in each.blocks("terraform") for x in top.blocks("required_providers"))
        needs |= {x.text for listed in lists for x in listed.attributes.values()}
        for block in each.blocks("provider"):
            version = block.value("version")
            needs.add((block.labels, version and version.text))
    return frozenset(needs)


def _environment(cache: Path | None) -> dict[str, str]:
    """The user's own, for mirrors and private modules, but not their working directory."""
    environment = {name: value for name, value in os.environ.items() if name not in _WITHHELD}
    for name in _PATH_VARIABLES:
        if environment.get(name):
            environment[name] = os.path.abspath(environment[name])
    if cache and not environment.get("TF_PLUGIN_CACHE_DIR") and not _configures_a_cache():
        cache.mkdir()
        environment["TF_PLUGIN_CACHE_DIR"] = str(cache)
    return environment | {
        "TF_IN_AUTOMATION": "1",
        "CHECKPOINT_DISABLE": "1",
        # Or a module with no lock file downloads again. The lock that is written is thrown away.
        "TF_PLUGIN_CACHE_MAY_BREAK_DEPENDENCY_LOCK_FILE": "1",
    }


def _configures_a_cache() -> bool:
    usual = [os.path.expanduser(f"~/{name}") for name in (".terraformrc", ".tofurc")]
    files = map(Path, [chosen] if (chosen := os.environ.get("TF_CLI_CONFIG_FILE")) else usual)
    return any(file.is_file() and b"plugin_cache_dir" in file.read_bytes() for file in files)


def _require(finished: Finished) -> None:
    if finished.returncode:
        raise NotInstalled(gist(finished))


def gist(finished: Finished) -> str:
    output = finished.stderr or finished.stdout
    errors = output.split("Error: ")[1:] or [output]
    # They come in any order, and one may only announce the others.
    texts = (" ".join(error.replace("\n\n", ": ", 1).split()) for error in errors)
    text = min(texts, key=lambda text: ("encountered problems" in text, text))
    return text[:500] or f"exit status {finished.returncode}"
