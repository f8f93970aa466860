"""The cases in golden/RULE/CASE/.

before/ is the input, over base/ as the last commit if there is one; `args` holds extra flags.
findings.json, after/ and after-unsafe/ are the expectations. A folder that would be the same
as the one before it is left out. CASE-ts/ is the TypeScript twin of a Pulumi case.
"""

import shlex
from pathlib import Path
from typing import NamedTuple

from benchmarks.ecosystem import formatters, promises
from benchmarks.ecosystem.formatters import Verdict, verdicts
from tests.support import engines
from tests.support.cli import CHECKOUT, read_tree, write_tree
from tests.support.git import Repo
from tests.support.scripts import SCRIPTS, comments_in

CODE = (*formatters.CODE, *SCRIPTS)
TWIN = "-ts"
GOLDEN = CHECKOUT / "golden"


class Case(NamedTuple):
    folder: Path

    def __str__(self):
        return f"{self.rule}/{self.folder.name}"

    @property
    def rule(self):
        return self.folder.parent.name

    @property
    def is_twin(self):
        return self.folder.name.endswith(TWIN)

    @property
    def twin(self):
        return Case(self.folder.with_name(self.folder.name + TWIN))

    @property
    def arguments(self):
        extra = self.folder / "args"
        return ["--select", self.rule, *(shlex.split(extra.read_text()) if extra.exists() else [])]

    def files(self, stage):
        stages = ["after-unsafe", "after", "before"]
        candidates = stages[stages.index(stage) :] if stage in stages else [stage]
        return next(filter(None, (read_tree(self.folder / name) for name in candidates)), {})

    def lay_out(self, folder, rewrite=lambda files: files):
        """A project in `folder` that holds the input."""
        before, base = rewrite(self.files("before")), rewrite(self.files("base"))
        if base:
            Repo.create(folder, base).write(dict.fromkeys(base))
        return write_tree(folder, before)


def cases(rule="*"):
    return [Case(before.parent) for before in sorted(GOLDEN.glob(f"{rule}/*/before"))]


def comments(files):
    scripts = {name: data for name, data in files.items() if name.endswith(SCRIPTS)}
    others = {name: data for name, data in files.items() if name not in scripts}
    return sum(map(comments_in, scripts.values()), promises.comments(others))


def no_longer_formatted(suffix, trees, folder):
    """The files of `trees[case, stage]` that their formatter would change, but not their input."""
    inputs = {(case, "before"): case.files("before") for case, _ in trees}
    files = {
        (str(case), stage, name): data
        for (case, stage), tree in (trees | inputs).items()
        for name, data in tree.items()
    }
    write_tree(folder, {"/".join(key): data for key, data in files.items()})
    keys = [key for key in files if key[2].endswith(suffix)]
    terraform = None if suffix == ".py" else engines.terraform()
    judged = verdicts([(folder.joinpath(*key), files[key]) for key in keys], terraform)
    changed = {key for key, found in zip(keys, judged, strict=True) if found < Verdict.FORMATTED}
    assert changed, "some inputs are badly formatted on purpose, so the formatter didn't run"
    return {key for key in changed if (key[0], "before", key[2]) not in changed}
