"""Runs a job under the recorder in Node, and gives the result that the one in Python would."""

import json
import os
import shlex
import socket
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from codemods.engine.project import Project
from codemods.engine.settings import Settings
from codemods.engine.tree import WorkingTree
from codemods.errors import StackmendError
from codemods.typescript.folders import Folders
from codemods.typescript.manifests import Manifests
from codemods.verify import process
from codemods.verify.nodejs.answers import STACK_KEY, Answers
from codemods.verify.nodejs.errors import describe
from codemods.verify.nodejs.packages import Node, core_sdk, lent
from codemods.verify.process import CannotCheck
from codemods.verify.stacks import PulumiProject

_RECORDER = Path(__file__).with_name("recorder") / "main.cjs"
# The SDK wants addresses. The recorder replaces the clients, so nothing connects to them.
_NO_ADDRESS = "127.0.0.1:0"


def run(
    job: dict[str, Any],
    program: PulumiProject,
    node: Node,
    environment: Mapping[str, str],
    timeout: float,
) -> dict[str, Any]:
    root, folder = Path(job["root"]), Path(job["working_folder"])
    if not folder.is_relative_to(root):
        raise CannotCheck(f"`main` in Pulumi.yaml leads out of the project, to {folder}")
    project = Project(WorkingTree(root), Settings(root))
    is_module = _is_module(project, root, folder)
    source = None if is_module else _entry_source(project, root, program)
    if not folder.is_dir():  # it would be built
        folder = program.folder
    with lent(node, root, _inside(root, program.folder), project):
        job = job | {
            "working_folder": str(folder),
            "sdk": str(core_sdk(folder)),
            "arguments": _arguments(job, folder, source or program.entry),
            "is_module": is_module,
            "stack_key": STACK_KEY,
        }
        variables = _variables(job, program, must_compile=source is not None) | dict(environment)
        variables["PATH"] = os.pathsep.join([str(node.executable.parent), variables["PATH"]])
        try:
            command = [str(node.executable), *shlex.split(program.runtime_option("nodeargs"))]
        except ValueError as error:
            raise CannotCheck(f"`nodeargs` in Pulumi.yaml: {error}") from error
        answers = Answers(job, project)
        finished = _converse(command, folder, variables, timeout, answers)
        return _result(job, answers, finished)


def _inside(root: Path, path: Path) -> str:
    return "/".join(path.relative_to(root).parts)


def _is_module(project: Project, root: Path, folder: Path) -> bool:
    manifests = project.memo(Manifests)
    home = manifests.package_around(_inside(root, folder))
    return home is not None and manifests.package(home).get("type") == "module"


def _entry_source(project: Project, root: Path, program: PulumiProject) -> Path | None:
    """No build is run, so a program that Pulumi runs compiled is run from its TypeScript."""
    entry = project.memo(Folders).entry(_inside(root, program.folder))
    return root / entry if entry and entry.endswith(".ts") else None


def _arguments(job: dict[str, Any], folder: Path, entry: Path) -> list[str]:
    addresses = [f"--monitor={_NO_ADDRESS}", f"--engine={_NO_ADDRESS}"]
    names = [f"--{name}={job[name]}" for name in ("organization", "project", "stack")]
    start = "." if entry == folder else str(entry)
    return [*addresses, *names, f"--root-directory={job['folder']}", start]


def _variables(job: dict[str, Any], program: PulumiProject, must_compile: bool) -> dict[str, str]:
    compiles = must_compile or program.runtime_option("typescript") != "false"
    variables = {
        "PATH": os.defpath,
        "PULUMI_CONFIG": json.dumps(job["config"]),
        "PULUMI_CONFIG_SECRET_KEYS": json.dumps(job["secret_keys"]),
        "PULUMI_NODEJS_TYPESCRIPT": json.dumps(compiles),
    }
    if not job["checks_types"]:
        variables["PULUMI_NODEJS_TRANSPILE_ONLY"] = variables["TS_NODE_TRANSPILE_ONLY"] = "true"
        # For ES modules, ts-node then objects to its own default for `moduleResolution`.
        variables["TS_NODE_IGNORE_DIAGNOSTICS"] = "5109"
    if tsconfig := program.runtime_option("tsconfig"):
        variables["PULUMI_NODEJS_TSCONFIG_PATH"] = tsconfig
    return variables


def _converse(
    node: list[str], folder: Path, variables: Mapping[str, str], timeout: float, answers: Answers
) -> process.Finished:
    ours, theirs = socket.socketpair()
    with ours, theirs, ThreadPoolExecutor(1) as pool:
        serving = pool.submit(_serve, ours, answers)
        command = [*node, str(_RECORDER), str(theirs.fileno())]
        try:
            return process.run(command, folder, variables, timeout, shared_files=[theirs.fileno()])
        finally:
            with suppress(OSError):
                theirs.shutdown(socket.SHUT_RDWR)
            serving.result()


def _serve(channel: socket.socket, answers: Answers) -> None:
    try:
        with suppress(ConnectionError), channel.makefile("rb") as lines:
            for line in lines:
                if line.endswith(b"\n"):
                    question, *values = json.loads(line)
                    answer = getattr(answers, question)(*values)
                    channel.sendall(json.dumps(answer, default=str).encode() + b"\n")
    except (OSError, StackmendError) as error:
        raise CannotCheck(str(error)) from error
    finally:
        with suppress(OSError):
            channel.shutdown(socket.SHUT_RDWR)


def _result(job: dict[str, Any], answers: Answers, finished: process.Finished) -> dict[str, Any]:
    root, ending = Path(job["root"]), answers.ending
    said = [x.strip() for x in finished.stderr.replace(f"{root}/", "").splitlines() if x.strip()]
    first_words = next((x for x in said if "Error" in x), " ".join(said[:3]))
    if ending is None:
        raise CannotCheck(f"node ended early, with status {finished.returncode}. {first_words}")
    error = ending["error"] and describe(ending["error"], root, Path(job["working_folder"]))
    if not error and finished.returncode:
        message = f"it ended with status {finished.returncode}. {first_words}"
        error = {"message": message.strip(), "lacks_input": False}
    if not error and ending["leaked"]:
        # It is the same on both sides, so it would hide a change.
        raise CannotCheck(f"{ending['leaked'][0]} was loaded from the checkout, not from the copy")
    files = sorted(_inside(root, Path(x)) for x in ending["files"] if os.path.isfile(x))
    return {
        "resources": answers.resources,
        "stand_ins": sorted(answers.invented),
        "error": error,
        "files": files,
        "sdks": _versions(ending["packages"], job["sdk"]),
        "runtime": "nodejs",
    }


def _versions(packages: list[str], core: str) -> dict[str, str]:
    """Of several copies of one, the outermost is the program's own."""
    found = {}
    for folder in [*sorted(filter(None, packages), key=lambda x: (-len(x), x)), core]:
        with suppress(OSError, ValueError, KeyError):
            package = json.loads(Path(folder, "package.json").read_bytes())
            found[package["name"]] = package["version"].removeprefix("v")
    return found
