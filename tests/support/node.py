"""TypeScript programs under the real compiler and the real Node SDK."""

import json
import subprocess
import textwrap
from pathlib import Path

from codemods.verify.nodejs.packages import Node
from codemods.verify.recording import record
from tests.support import engines

PROJECT = "name: shop\nruntime: nodejs\n"
PRELUDE = """\
import * as pulumi from "@pulumi/pulumi";

class Thing extends pulumi.CustomResource {
  constructor(name: string, inputs: pulumi.Inputs = {}, opts: pulumi.CustomResourceOptions = {}) {
    super("test:index:Thing", name, inputs, opts);
  }
}
class Group extends pulumi.ComponentResource { constructor(name: string, opts = {}) {
  super("test:index:Group", name, {}, opts); } }
"""


def program(code):
    """It needs the core SDK alone, and its own code starts on line 10."""
    return PRELUDE + textwrap.dedent(code).lstrip("\n")


def recorded(folder, major=7, **options):
    node = Node(engines.node(), engines.node_modules(major).parent)
    return record(folder, node, checks_types=False, **options)


def type_errors(projects, major=7):
    """By project, what `tsc --strict` says of its files. One run, as it reads a whole SDK."""
    job = {"projects": [str(x) for x in projects], "modules": str(engines.node_modules(major))}
    compiler = engines.node_modules() / "typescript"
    command = [engines.node(), Path(__file__).with_name("type_errors.cjs"), compiler]
    found = json.loads(subprocess.check_output(command, input=json.dumps(job), text=True))
    return dict(zip(projects, found, strict=True))
