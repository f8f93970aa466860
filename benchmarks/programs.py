"""The programs that the benchmarks run."""

import shutil
import sys
from pathlib import Path

from tests.support.install_engines import ROOT as ENGINES

STACKMEND = [sys.executable, str(Path(__file__).parents[1] / "cli.py")]


def installed(name: str) -> str | Path | None:
    """The program on PATH, or else from `make engines`."""
    return shutil.which(name) or min(ENGINES.absolute().glob(f"{name}*/bin/{name}"), default=None)
