"""Finds the interpreter that has a Pulumi program's packages."""

import os
import shutil
from pathlib import Path

from codemods.verify.process import CannotCheck

_USUAL_NAMES = (".venv", "venv", "env")


def find_python(chosen: str | None, folder: Path, root: Path, virtualenv: str) -> Path:
    """`folder` is the program's, in the real project; `virtualenv` is from its Pulumi.yaml."""
    if chosen:
        candidates = [Path(chosen) / "bin" / "python", Path(shutil.which(chosen) or chosen)]
    else:
        above = [each for each in (folder, *folder.parents) if each.is_relative_to(root)]
        environments = [folder / virtualenv] if virtualenv else []
        environments += [each / name for each in above for name in _USUAL_NAMES]
        environments += [Path(active) for active in [os.environ.get("VIRTUAL_ENV")] if active]
        candidates = [environment / "bin" / "python" for environment in environments]
    for candidate in candidates:
        if candidate.is_file():
            # Not resolved: a virtual environment is known by the path of its link.
            return candidate.absolute()
    if chosen:
        raise CannotCheck(f"--python {chosen} does not exist")
    raise CannotCheck("found no virtual environment; run `pulumi install`, or pass --python")
