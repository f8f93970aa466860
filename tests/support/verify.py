"""Small programs that need the core Pulumi SDK alone, and `stackmend verify` as a user runs it."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

CLI = Path(__file__).parents[2] / "cli.py"
PROJECT = "name: shop\nruntime: python\n"
PRELUDE = """\
import pulumi
from pulumi import Alias, ResourceOptions

def thing(name, inputs=None, **options):
    return pulumi.CustomResource("test:index:Thing", name, inputs, ResourceOptions(**options))

def group(name, type_="test:index:Group", **options):
    return pulumi.ComponentResource(type_, name, None, ResourceOptions(**options))

"""
# Leaves the rename rules out, which would cure what the tests break on purpose.
FEW_FIXES = ("--select", "pulumi-iam-delete-before-replace")


def program(code):
    """Its own code starts on line 10."""
    return PRELUDE + textwrap.dedent(code).lstrip("\n")


def stackmend_verify(folder, *arguments, **variables):
    """CI's own variables are left out, as they would choose the base."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), **variables}
    return subprocess.run(
        [sys.executable, CLI, "verify", *map(str, arguments)],
        cwd=folder,
        env=environment,
        capture_output=True,
        text=True,
    )
