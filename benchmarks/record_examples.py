"""Counts the AWS and GCP Python programs of pulumi/examples that `verify` can record.

    unshare -n python -m benchmarks.record_examples CHECKOUT PYTHON

PYTHON has the SDKs that the programs import. This runs other people's code: cut off the network.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from codemods.verify.comparison import compare
from codemods.verify.process import CannotCheck
from codemods.verify.recording import Recording, record
from codemods.verify.stacks import DEFAULT_STACK, PulumiProject

CLOUDS = ("pulumi_aws", "pulumi_gcp")
# These build images, run commands or bring a provider of their own.
MORE_THAN_DECLARING = ("pulumi_docker", "pulumi_command", "pulumi.dynamic", "subprocess")


def mentions(folder: Path, words: tuple[str, ...]) -> bool:
    texts = [file.read_text(errors="replace") for file in folder.rglob("*.py")]
    return any(word in text for word in words for text in texts)


def record_twice(project: PulumiProject, python: Path) -> tuple[Recording, bool]:
    """The recording, and whether a second one shows no difference."""
    stack = next(iter(project.stack_files()), DEFAULT_STACK)
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(project.folder, Path(scratch, project.folder.name)))
        first, second = (record(copy, python, stack=stack) for _ in range(2))
    again = compare(first, second)
    return first, not (again.deleted or again.added or again.changed or again.clashes)


def main(checkout: Path, python: Path) -> None:
    folders = sorted(file.parent for file in checkout.rglob("Pulumi.yaml"))
    projects = [PulumiProject.read(folder) for folder in folders if mentions(folder, CLOUDS)]
    projects = [project for project in projects if project.runtime == "python"]
    tried = recorded = steady = resources = 0
    for project in projects:
        name = project.folder.relative_to(checkout)
        if mentions(project.folder, MORE_THAN_DECLARING):
            print(f"{name}: left out")
            continue
        tried += 1
        try:
            recording, same = record_twice(project, python)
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
