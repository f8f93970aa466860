"""Counts the AWS and GCP programs of pulumi/examples that `verify` can record, in one language.

    unshare -n python -m benchmarks.record_examples CHECKOUT PYTHON
    unshare -n python -m benchmarks.record_examples CHECKOUT NODE_MODULES

Either has the SDKs that the programs import. This runs other people's code: cut off the network.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from codemods.verify.comparison import compare
from codemods.verify.interpreters import Interpreter
from codemods.verify.nodejs.packages import MODULES, find_node
from codemods.verify.process import CannotCheck
from codemods.verify.recording import Recording, record
from codemods.verify.stacks import DEFAULT_STACK, PulumiProject

CLOUDS = ("pulumi_aws", "pulumi_gcp", "@pulumi/aws", "@pulumi/gcp")
# These build images, run commands or bring a provider of their own.
MORE_THAN_DECLARING = (
    *("pulumi_docker", "pulumi_command", "pulumi.dynamic", "subprocess"),
    *("@pulumi/docker", "@pulumi/command", "child_process"),
)
CODE = {"python": (".py",), "nodejs": (".ts", ".js")}


def mentions(folder: Path, runtime: str, words: tuple[str, ...]) -> bool:
    files = (file for file in folder.rglob("*") if file.suffix in CODE[runtime] and file.is_file())
    texts = [file.read_text(errors="replace") for file in files]
    return any(word in text for word in words for text in texts)


def record_twice(project: PulumiProject, interpreter: Interpreter) -> tuple[Recording, bool]:
    """The recording, and whether a second one shows no difference."""
    stack = next(iter(project.stack_files()), DEFAULT_STACK)
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(project.folder, Path(scratch, project.folder.name)))
        first, second = (
            record(copy, interpreter, stack=stack, checks_types=False) for _ in range(2)
        )
    again = compare(first, second)
    return first, not (again.deleted or again.added or again.changed or again.clashes)


def main(checkout: Path, sdks: Path) -> None:
    runtime = "nodejs" if sdks.name == MODULES else "python"
    interpreter = find_node(sdks, checkout, "") if runtime == "nodejs" else sdks
    folders = sorted(file.parent for file in checkout.rglob("Pulumi.yaml"))
    projects = [
        PulumiProject.read(folder) for folder in folders if mentions(folder, runtime, CLOUDS)
    ]
    projects = [project for project in projects if project.runtime == runtime]
    tried = recorded = steady = resources = 0
    for project in projects:
        name = project.folder.relative_to(checkout)
        if mentions(project.folder, runtime, MORE_THAN_DECLARING):
            print(f"{name}: left out")
            continue
        tried += 1
        try:
            recording, same = record_twice(project, interpreter)
        except CannotCheck as error:
            print(f"{name}: FAILED: {error}", flush=True)
            continue
        recorded += 1
        steady += same
        resources += len(recording.resources)
        print(f"{name}: {len(recording.resources)}{'' if same else ', UNSTEADY'}", flush=True)
    print(f"{len(projects)} programs, {tried} tried, {recorded} recorded, {resources} resources")
    print(f"{steady} gave the same recording twice")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:3]))
