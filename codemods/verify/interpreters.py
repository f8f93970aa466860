"""Chooses what runs each side of a Pulumi program."""

import os
import shutil
from pathlib import Path

from codemods.engine.tree import upward
from codemods.verify.nodejs.packages import Node, core_sdk, find_node
from codemods.verify.options import VerifyOptions
from codemods.verify.process import CannotCheck
from codemods.verify.stacks import PulumiProject

Interpreter = Path | Node
# For each runtime that can be recorded, the flags that choose the old side's SDK and the new one's.
FLAGS = {
    "python": ("--base-python", "--python"),
    "nodejs": ("--base-node-modules", "--node-modules"),
}
_USUAL_ENVIRONMENTS = (".venv", "venv", "env")


def find_interpreter(
    options: VerifyOptions, root: Path, program: str, project: PulumiProject, is_old: bool
) -> Interpreter:
    """`root` is the real project, and `program` the folder in it that has things installed."""
    if project.runtime == "nodejs":
        chosen = options.base_node_modules if is_old else None
        node = find_node(chosen or options.node_modules, root, program)
        if not is_old:  # fails once, and not for each stack
            core_sdk(node.installed / node.program / os.path.relpath(project.entry, project.folder))
        return node
    if project.runtime != "python":
        raise CannotCheck(
            f"only Python, TypeScript and JavaScript can be recorded, and this is {project.runtime}"
        )
    place = root, program, project.runtime_option("virtualenv")
    if is_old and options.base_python:
        return _find_python(options.base_python, *place, "--base-python")
    return _find_python(options.python, *place, "--python")


def both_sdks(runtime: str) -> str:
    return "pass {} with the old and {} with the new".format(*FLAGS[runtime])


def _find_python(chosen: str | None, root: Path, program: str, virtualenv: str, flag: str) -> Path:
    if chosen:
        candidates = [Path(chosen) / "bin" / "python", Path(shutil.which(chosen) or chosen)]
    else:
        environments = [root / program / virtualenv] if virtualenv else []
        environments += [root / up / name for up in upward(program) for name in _USUAL_ENVIRONMENTS]
        environments += [Path(active) for active in [os.environ.get("VIRTUAL_ENV")] if active]
        candidates = [environment / "bin" / "python" for environment in environments]
    for candidate in candidates:
        if candidate.is_file():
            # Not resolved: a virtual environment is known by the path of its link.
            return candidate.absolute()
    if chosen:
        raise CannotCheck(f"{flag} {chosen} does not exist")
    raise CannotCheck("found no virtual environment; run `pulumi install`, or pass --python")
