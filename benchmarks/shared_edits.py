"""Times `check` after edits to the code that the programs of mitodl/ol-infrastructure share.

    python -m benchmarks.shared_edits CHECKOUT

Each edit is made alone, in a temporary clone. The time is the CPU of the whole command, with all
its workers and all rules.
"""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from benchmarks.replay_gate import clone_of
from benchmarks.timing import ENVIRONMENT
from codemods.git.command import git

AT = "2bf5bca37"
COMMIT = "88680c4fd"  # edits a component that many programs call
CLI = Path(__file__).parent.parent / "cli.py"


class Edit(NamedTuple):
    title: str
    path: str  # below src/ol_infrastructure
    old: str
    new: str


EDITS = (
    Edit("a helper, respelled", "lib/pulumi_helper.py", '.split(".")[-1]', '.rsplit(".", 1)[-1]'),
    Edit("a field of its result", "lib/pulumi_helper.py", "{project}.{stack}", "{project}-{stack}"),
    Edit("a tag", "lib/ol_types.py", '"pulumi_managed": "true"', '"pulumi_managed": "yes"'),
    Edit(
        "a new field", "lib/ol_types.py", "    region: str =", "    x: int = 3\n    region: str ="
    ),
    Edit("a size", "lib/stack_defaults.py", "DBInstanceTypes.medium", "DBInstanceTypes.small"),
    Edit(
        "a default", "components/services/vault.py", "after: str | None = None", 'after: str = "1"'
    ),
    Edit("the policy version", "lib/aws/iam_helper.py", '= "2012-10-17"', '= "2012-10-18"'),
    Edit("the region", "lib/ol_types.py", 'region: str = "us-east-1"', 'region: str = "us-east-2"'),
)


def timed(title: str, clone: Path, base: str) -> None:
    start = sum(os.times()[2:4])
    command = (sys.executable, str(CLI), "check", "--base", base)
    done = subprocess.run(command, cwd=clone, env=ENVIRONMENT, capture_output=True, check=False)
    if done.returncode > 1:
        raise SystemExit(done.stderr.decode())
    print(f"{title}: {sum(os.times()[2:4]) - start:.1f} s", flush=True)


def main(checkout: str) -> None:
    with clone_of(checkout, "pulumi") as clone:
        git(clone, "checkout", "-q", "--force", "--detach", COMMIT)
        timed(COMMIT, clone, "HEAD^")
        for edit in EDITS:
            git(clone, "checkout", "-q", "--force", "--detach", AT)
            file = clone / "src/ol_infrastructure" / edit.path
            before, found, after = file.read_text().partition(edit.old)
            if not found:
                raise SystemExit(f"{edit.path} has no `{edit.old}`")
            file.write_text(before + edit.new + after)
            timed(edit.title, clone, "HEAD")


if __name__ == "__main__":
    main(*sys.argv[1:])
