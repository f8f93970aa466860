"""Runs a build of stackmend on cases, as folders of one repository."""

import json
import os
import re
import subprocess
from typing import NamedTuple

from codemods.gathering import grouped
from tests.support.cli import read_tree
from tests.support.git import Repo


class Patch(NamedTuple):
    findings: list[dict]
    files: dict[str, str]  # the case, with the safe fixes
    errors: list[str]

    @property
    def fixed(self):
        return [each["rule"] for each in self.findings if each["fix"] == "safe"]


def seed_in(text):
    """Every path and every address of a case has its name in it."""
    found = re.search(r"case-(\d+)", text)
    return int(found[1]) if found else None


def patches(cases, folder, command):
    repo = Repo.create(folder)
    repo.commit({f"{x.name}/{path}": text for x in cases for path, text in x.base.items()})
    repo.write({f"{x.name}/{path}": text for x in cases for path, text in x.files.items()})

    def run(*words):
        # Without this switch, a rule that fails is an error of its module, and the rest go on.
        environment = {k: v for k, v in os.environ.items() if k != "STACKMEND_DEBUG"}
        words = [*command, *words, "--base", "HEAD"]
        return subprocess.run(words, cwd=folder, env=environment, capture_output=True, text=True)

    report = json.loads(run("check", "--output-format", "json").stdout)
    findings = grouped((seed_in(each["path"]), each) for each in report["findings"])
    fixing = run("fix")
    lines = fixing.stderr.splitlines() if fixing.returncode > 1 else []
    errors = grouped((seed_in(line), line) for line in lines)
    assert errors.keys() != {None}, fixing.stderr
    return {
        x.seed: Patch(
            findings.get(x.seed, []),
            {path: data.decode() for path, data in read_tree(folder / x.name).items()},
            errors.get(x.seed, []),
        )
        for x in cases
    }
