"""A change to TypeScript projects, in which «old¦new» marks an edit, and what the gate says of it.

`says` has a word for each finding (`safe`, `unsafe`, `none` or `loss`) and `note` for each note.
`shows` are pieces of the messages, or of the code after all fixes.
"""

import json
import textwrap
from typing import NamedTuple

from tests.renames.gate import one_side

PROJECT = "name: shop\nruntime: nodejs\n"
SDKS = {"@pulumi/aws": "^7.0.0", "@pulumi/gcp": "^10.0.0", "@pulumi/pulumi": "^3.0.0"}


def package(name="shop", needs=None, **fields):
    return json.dumps({"name": name, **fields, "dependencies": SDKS | (needs or {})})


def _imports_for(code):
    """Code that names no SDK's package gets the usual import of each that it uses."""
    used = [] if "@pulumi/" in code else [x for x in ("aws", "gcp", "pulumi") if f"{x}." in code]
    return "".join(f'import * as {each} from "@pulumi/{each}";\n' for each in used)


class Change(NamedTuple):
    files: str | dict[str, str]
    says: str
    shows: tuple[str, ...] = ()

    def version(self, side):
        """A file that comes out empty is not there. With no `Pulumi.yaml`, the root gets one."""
        given = {"index.ts": self.files} if isinstance(self.files, str) else self.files
        files = {"package.json": package()}
        if not any(path.endswith("Pulumi.yaml") for path in given):
            files["Pulumi.yaml"] = PROJECT
        for path, marked in given.items():
            text = one_side(marked, side)
            files[path] = _imports_for(marked) * (path.endswith(".ts") and bool(text)) + text
        return {path: text for path, text in files.items() if text}


def stacks(code, **configs):
    files = {f"Pulumi.{name}.yaml": f"config: {{{config}}}\n" for name, config in configs.items()}
    return {"index.ts": code, **files}


def pinned(code, version):
    return {"index.ts": code, "package.json": package(needs={"@pulumi/aws": version})}


def shared(library, **programs):
    """Each program sees the library as `lib`."""
    files = {"lib/index.ts": library}
    for name, code in programs.items():
        files[f"{name}/index.ts"] = f'import * as lib from "../lib";\n{code}\n'
        files[f"{name}/Pulumi.yaml"] = PROJECT.replace("shop", name)
    return files


def store(children, options="{ parent: this }", members=""):
    return f"""
export class Store extends pulumi.ComponentResource {{
  constructor(name: string, args: {{ live: string }}, opts?: pulumi.ComponentResourceOptions) {{
    super("x:y:Store", name, {{}}, opts);
    const child = {options};
{textwrap.indent(children, " " * 4)}
  }}
{textwrap.indent(members, " " * 2)}
}}
"""


def named(code, name):
    """A queue, whose arguments say which live one it is, after some code."""
    return f'{textwrap.dedent(code)}\nnew aws.sqs.Queue({name}, {{ name: "q" }});\n'


def renamed(code, options):
    """That queue with these options, going from `a` to `b`."""
    return f'{textwrap.dedent(code)}\nnew aws.sqs.Queue("«a¦b»", {{ name: "q" }}, {options});\n'


CONFIG = "const config = new pulumi.Config();\n"
TOPIC = 'const topic = new aws.sns.Topic("t");\n'
BUCKET = "new aws.s3.Bucket(`${name}-bucket`, { bucket: args.live }, child);"
HANDED_ON = "{ ...opts, parent: this }"
WAS_A = ('{ name: "a" }',)
ROOT = "parent: pulumi.rootStackResource"
