"""Runs a Pulumi program under the recorder, in a child process, and reads what it registered."""

import json
import os
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct, convert

from codemods.pulumi.stacks import as_text
from codemods.verify import process
from codemods.verify.nodejs import running
from codemods.verify.nodejs.packages import Node
from codemods.verify.options import DEFAULT_TIMEOUT
from codemods.verify.process import INHERITED, CannotCheck
from codemods.verify.recorder.draws import FIRST, Draw
from codemods.verify.recorder.wire import Urn
from codemods.verify.stacks import DEFAULT_STACK, PulumiProject
from codemods.verify.values import Values

INHERITED_BY_NODE = ("PULUMI_NODEJS_TRANSPILE_ONLY",)
FIXED = {
    "AWS_EC2_METADATA_DISABLED": "true",
    "NO_GCE_CHECK": "true",
    # Leaves managed identity out of Azure's default credential.
    "AZURE_TOKEN_CREDENTIALS": "dev",
    # Programs tag resources with it.
    "USER": "stackmend",
    # Both sides must walk a set in the same order.
    "PYTHONHASHSEED": "0",
}
_RECORDER = "_stackmend_recorder"


class Alias(Struct, frozen=True):
    """An alias as the SDK sends it: a URN, or the parts that differ from its resource's."""

    urn: str = ""
    name: str = ""
    type: str = ""
    stack: str = ""
    project: str = ""
    parent_urn: str = ""
    no_parent: bool = False


class Registration(Struct, frozen=True):
    urn: str
    parent: str
    kind: Literal["custom", "component", "packaged", "read"]
    """A packaged component is built by a plugin, so its children are not recorded."""
    inputs: dict[str, Any]  # with the provider's own (camelCase) keys
    options: dict[str, Any]  # those that are set, but for parent and aliases, in snake case
    aliases: tuple[Alias, ...] = ()
    dependencies: tuple[str, ...] = ()
    place: str = ""  # the `path:line` that declares it
    variables: dict[str, str] = {}  # there, each expression whose text is a part of its name
    order: int = 0  # in which the program constructed it

    @property
    def type(self) -> str:
        return Urn.parse(self.urn).type

    @property
    def name(self) -> str:
        return Urn.parse(self.urn).name


class Recording(Struct, frozen=True):
    resources: tuple[Registration, ...]
    """A parent comes before its children. The stack itself is left out."""
    stand_ins: tuple[str, ...] = ()
    """The config, function results and stack outputs that were made up."""
    config: dict[str, str] = {}
    files: tuple[str, ...] = ()  # the project's files that ran
    sdks: dict[str, str] = {}  # the version of each that it imported
    runtime: str = "python"


class ProgramError(CannotCheck):
    """The program raised an error."""

    def __init__(
        self,
        message: str,
        lacks_input: bool,
        stand_ins: list[str],
        sdks: dict[str, str],
        is_of_types: bool = False,
    ) -> None:
        super().__init__(message)
        # A package, a variable or config that a real deployment may well have.
        self.lacks_input = lacks_input
        self.stand_ins = stand_ins
        self.sdks = sdks
        self.is_of_types = is_of_types  # the compiler refused it


def record(
    folder: Path,
    interpreter: Path | Node,
    *,
    stack: str = DEFAULT_STACK,
    values: Values | None = None,
    root: Path | None = None,
    original: Path | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    draw: Draw = FIRST,
    old_urns: Mapping[str, str] | None = None,
    checks_types: bool = True,
) -> Recording:
    """Records the program whose Pulumi.yaml is in `folder`.

    `root` is the project that holds it. Where that is a copy of `original`, modules that the
    interpreter would import from the original come from the copy.

    A resource whose URN is in `old_urns` gets the outputs that it had under its old one.
    """
    values = values or Values()
    root = (root or folder).resolve()
    project = PulumiProject.read(folder.resolve())
    *owner, name = stack.split("/")
    config = project.config(name, values.config, draw)
    job = {
        "root": str(root),
        "original": str((original or root).resolve()),
        "folder": str(project.folder),
        "entry": str(project.entry),
        "working_folder": str(project.entry if project.entry.is_dir() else project.entry.parent),
        "organization": owner[0] if owner else "organization",
        "project": project.name,
        "stack": name,
        "config": config.values,
        "secret_keys": config.secret_keys,
        "functions": values.functions,
        "stacks": values.stacks,
        "resources": values.resources,
        "draw": draw.turn,
        "old_urns": old_urns or {},
        "checks_types": checks_types,
    }
    with tempfile.TemporaryDirectory(prefix="stackmend-") as scratch:
        environment = _environment(Path(scratch), values.env, isinstance(interpreter, Node))
        if isinstance(interpreter, Node):
            result = running.run(job, project, interpreter, environment, timeout)
        else:
            result = _run(job, interpreter, Path(scratch), environment, timeout)
    if error := result["error"]:
        raise ProgramError(**error, stand_ins=result["stand_ins"], sdks=result["sdks"])
    return convert(result | {"config": config.values}, Recording)


def _run(
    job: dict[str, Any], python: Path, scratch: Path, environment: Mapping[str, str], timeout: float
) -> Any:
    # A copy, so that none of the packages installed beside ours can be imported.
    shutil.copytree(Path(__file__).with_name("recorder"), scratch / _RECORDER)
    (scratch / "job.json").write_text(json.dumps(job), encoding="utf-8")
    command = [str(python.absolute()), "-m", _RECORDER, str(scratch / "job.json")]
    finished = process.run(command, scratch, environment, timeout)
    if not (scratch / "result.json").exists():
        last_words = finished.stderr.strip().rpartition("\n")[2]
        raise CannotCheck(f"{python} ended early, with status {finished.returncode}. {last_words}")
    return json.loads((scratch / "result.json").read_bytes())


def _environment(scratch: Path, extra: Mapping[str, Any], is_node: bool) -> dict[str, str]:
    inherited = (*INHERITED, *INHERITED_BY_NODE * is_node)
    environment = {name: os.environ[name] for name in inherited if name in os.environ}
    if search_path := os.environ.get("PYTHONPATH"):
        folders = map(os.path.abspath, search_path.split(os.pathsep))
        environment["PYTHONPATH"] = os.pathsep.join(folders)
    for name in ("HOME", "TMPDIR"):
        environment[name] = tempfile.mkdtemp(dir=scratch)
    return environment | FIXED | {str(name): as_text(value) for name, value in extra.items()}
