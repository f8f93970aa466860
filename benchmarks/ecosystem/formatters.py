"""What the real formatters and parsers make of a file."""

import os
import subprocess
import warnings
from collections.abc import Sequence
from enum import IntEnum
from pathlib import Path
from tempfile import TemporaryDirectory

from ruff.__main__ import find_ruff_bin  # type: ignore[import-untyped]

HCL = (".tf", ".tofu")
CODE = (*HCL, ".py")


class Verdict(IntEnum):
    BROKEN = 0
    PARSES = 1
    FORMATTED = 2


def verdicts(files: Sequence[tuple[Path, bytes]], terraform: str | Path | None) -> list[Verdict]:
    """A path gives the language and ruff's settings, and needn't exist."""
    hcl = iter(_of_hcl([data for path, data in files if path.suffix in HCL], terraform))
    return [next(hcl) if path.suffix in HCL else _of_python(path, data) for path, data in files]


def _of_hcl(texts: Sequence[bytes], terraform: str | Path | None) -> list[Verdict]:
    if not texts:
        return []
    if terraform is None:
        raise SystemExit("Terraform is not installed: run `make engines ONLY=terraform-1.15.5`")
    names = [f"file-{number}.tf" for number in range(len(texts))]
    with TemporaryDirectory() as folder:
        for name, data in zip(names, texts, strict=True):
            Path(folder, name).write_bytes(data)
        done = subprocess.run(
            [terraform, "fmt", "-check", "-no-color"],
            cwd=folder,
            env={"CHECKPOINT_DISABLE": "1", "PATH": os.environ["PATH"]},
            capture_output=True,
            text=True,
            errors="replace",
        )
    found = dict.fromkeys(done.stdout.split(), Verdict.PARSES)
    found |= {name: Verdict.BROKEN for name in names if name in done.stderr}
    if done.returncode and found.keys().isdisjoint(names):
        raise SystemExit(f"{terraform} fmt failed: {done.stderr}")
    return [found.get(name, Verdict.FORMATTED) for name in names]


def _of_python(path: Path, data: bytes) -> Verdict:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(data, path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        return Verdict.BROKEN
    flags = ["--check", "--no-cache", "--no-force-exclude", f"--stdin-filename={path}"]
    ruff = [find_ruff_bin(), "format", *flags, "-"]
    done = subprocess.run(ruff, input=data, capture_output=True)
    return Verdict.PARSES if done.returncode else Verdict.FORMATTED
