"""Small programs that need the core Pulumi SDK alone, and `stackmend verify` as a user runs it."""

import os
import textwrap
from subprocess import CompletedProcess
from unittest.mock import patch

from tests.support.cli import stackmend
from tests.support.git import Repo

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


def changed(folder, old, new):
    """A repository with the old files committed, and the new ones written over them."""
    repo = Repo.create(folder, old)
    repo.write(new)
    return repo


def stackmend_in(environment, folder, *arguments):
    """In this process, which spares each run its imports, but with no other variables."""
    with patch.dict(os.environ, environment, clear=True):
        result = stackmend(folder, *arguments)
    return CompletedProcess(arguments, result.status, result.out, result.err)


def stackmend_verify(folder, *arguments, **variables):
    """CI's own variables are left out, as they would choose the base."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), **variables}
    return stackmend_in(environment, folder, "verify", *arguments)
