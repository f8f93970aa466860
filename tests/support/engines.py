"""Finds what `make engines` installed. A test that asks for something absent skips; in CI it fails.

Call these inside a test or a fixture, and mark the test `engines`.
"""

import os
import platform
import shlex
import sys
from pathlib import Path

import pytest

from tests.support.install_engines import PROGRAMS, ROOT, is_installed

NEWEST_TERRAFORM = "1.15.5"
# Terraform and OpenTofu give `hashicorp/aws` different full addresses.
PROVIDER_NAMESPACES = ("registry.terraform.io/hashicorp", "registry.opentofu.org/hashicorp")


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
    """An interpreter with the Pulumi SDK and pulumi-aws 5, 6 or 7; 6 and 7 have pulumi-gcp too."""
    return _folder(f"pulumi-aws-{aws_major}") / "bin" / "python"


def plugin_dir(folder: Path, aws: str) -> Path:
    """Fills `folder` for `init -plugin-dir`, with one AWS provider and the random provider."""
    _add_provider(folder, "aws", f"aws-{aws}")
    _add_provider(folder, "random", "random")
    return folder


def _add_provider(mirror, provider, engine):
    version = PROGRAMS[engine].partition("=")[2]
    found = _folder(engine).rglob(f"terraform-provider-{provider}*")
    binary = next(path for path in found if path.is_file() and os.access(path, os.X_OK))
    processor = "amd64" if platform.machine() == "x86_64" else "arm64"
    for namespace in PROVIDER_NAMESPACES:
        package = mirror / namespace / provider / version / f"{sys.platform}_{processor}"
        package.mkdir(parents=True, exist_ok=True)
        # Every command checksums its providers: a launcher spares it reading up to a gigabyte.
        launcher = package / f"terraform-provider-{provider}_v{version}"
        launcher.write_text(f'#!/bin/sh\nexec {shlex.quote(str(binary))} "$@"\n')
        launcher.chmod(0o755)
