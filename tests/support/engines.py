"""Finds what `make engines` installed. A test that asks for something absent skips; in CI it fails.

Call these inside a test or a fixture, and mark the test `engines`.
"""

import os
from pathlib import Path

import pytest

from tests.support.install_engines import PROGRAMS, ROOT, add_provider, is_installed

NEWEST_TERRAFORM = "1.15.5"


def _folder(name):
    if not is_installed(name):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"{name} is not installed in {ROOT}: run `make engines`")
    return ROOT.absolute() / name


def terraform(version=NEWEST_TERRAFORM) -> Path:
    return _folder(f"terraform-{version}") / "bin" / "terraform"


def tofu() -> Path:
    return _folder("opentofu") / "bin" / "tofu"


def terragrunt() -> Path:
    return _folder("terragrunt") / "bin" / "terragrunt"


def gitea() -> Path:
    return _folder("gitea") / "bin" / "gitea"


def actionlint() -> Path:
    return _folder("actionlint") / "bin" / "actionlint"


def tflint() -> Path:
    return _folder("tflint") / "bin" / "tflint"


def moto_server() -> Path:
    return _folder("tools") / "bin" / "moto_server"


def pre_commit() -> Path:
    return _folder("tools") / "bin" / "pre-commit"


def boto3_python() -> Path:
    """An interpreter that can import boto3."""
    return _folder("tools") / "bin" / "python"


def pulumi_python(aws_major=7) -> Path:
    """An interpreter with the Pulumi SDK and pulumi-aws 5, 6 or 7; pulumi-gcp is 6, 7 or 10."""
    return _folder(f"pulumi-aws-{aws_major}") / "bin" / "python"


def node() -> Path:
    return _folder("nodejs") / "bin" / "node"


def node_modules(aws_major=7) -> Path:
    """With the Pulumi SDK and @pulumi/aws 5, 6 or 7. That of 7 has gcp, random and typescript."""
    return _folder(f"node-aws-{aws_major}") / "node_modules"


def esm_node_modules() -> Path:
    """The Pulumi SDK with ts-node, through which it runs TypeScript as ES modules."""
    return _folder("node-esm") / "node_modules"


def plugin_dir(folder: Path, aws: str | None, *others: str) -> Path:
    """Fills `folder` for `init -plugin-dir`: with AWS, random, and others like `helm-3.1.2`."""
    for engine in (*[f"aws-{aws}"] * bool(aws), "random", *others):
        version = PROGRAMS[engine].partition("=")[2]
        add_provider(folder, engine.partition("-")[0], version, _folder(engine))
    return folder
