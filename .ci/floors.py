"""Prints pip constraints that hold each dependency at the lowest version that we declare."""

import re
import sys
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
for requirement in project["project"]["dependencies"]:
    floor = re.match(r"([\w.-]+)>=([\w.]+)", requirement)
    if floor is None:
        sys.exit(f"pyproject.toml: write {requirement!r} as NAME>=VERSION, so that it is tested")
    print(f"{floor[1]}=={floor[2]}")
