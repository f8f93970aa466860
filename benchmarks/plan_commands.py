"""What the benchmarks of the offline plan run, with no real keys and no route but loopback."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from codemods.git.command import git

_CLI = Path(__file__).parents[1] / "cli.py"
_CLOSED_PORT = "http://127.0.0.1:0"
# Selecting a Pulumi rule leaves out every Terraform fix, so the edit is all that differs.
_NO_FIXES = ("--select", "pulumi-iam-delete-before-replace")


class Commands(NamedTuple):
    engine: str
    plugins: Path
    home: Path

    @property
    def cli_config(self) -> Path:
        """Where both engines read their settings."""
        return self.home / "cli.tfrc"

    def verify(self, *paths: str) -> list[str]:
        chosen = ("--engine", self.engine, "--plugin-dir", str(self.plugins), "--base", "HEAD")
        return self._confined(sys.executable, str(_CLI), "verify", *chosen, *_NO_FIXES, *paths)

    def init(self) -> list[str]:
        return self._confined(self.engine, "init", "-no-color", f"-plugin-dir={self.plugins}")

    def plan(self) -> list[str]:
        return self._confined(self.engine, "plan", "-no-color")

    def _confined(self, *command: str) -> list[str]:
        self.cli_config.touch()
        variables = {
            "PATH": os.environ["PATH"],
            "HOME": self.home,
            "TF_CLI_CONFIG_FILE": self.cli_config,
            "TF_INPUT": "0",
            "CHECKPOINT_DISABLE": "1",
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_ACCESS_KEY_ID": "testing",
            "AWS_SECRET_ACCESS_KEY": "testing",
            **dict.fromkeys(("AWS_ENDPOINT_URL", "HTTP_PROXY", "HTTPS_PROXY"), _CLOSED_PORT),
        }
        return ["env", "-i", *(f"{name}={value}" for name, value in variables.items()), *command]


def run(command: Sequence[str], folder: Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def commit_all(folder: Path) -> None:
    """Makes a repository of the folder, whose one commit is the base."""
    isolated = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    author = ("-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com")
    for arguments in (("init", "-q"), ("add", "-Af"), (*author, "commit", "-qm", "Base")):
        git(folder, *arguments, env=isolated)
