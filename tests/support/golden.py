"""The cases in golden/RULE/CASE/.

before/ is the input, over base/ as the last commit if there is one; `args` holds extra flags.
findings.json, after/ and after-unsafe/ are the expectations. A folder that would be the same
as the one before it is left out.
"""

import io
import shlex
import tokenize
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import hcl_rewrite
from tests.support.cli import CHECKOUT, read_tree, write_tree
from tests.support.git import Repo

CODE = (".tf", ".tofu", ".py")
GOLDEN = CHECKOUT / "golden"


class Case(NamedTuple):
    folder: Path

    def __str__(self):
        return f"{self.rule}/{self.folder.name}"

    @property
    def rule(self):
        return self.folder.parent.name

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
    found = Counter()
    for name, data in files.items():
        if name.endswith(".py"):
            tokens = tokenize.tokenize(io.BytesIO(data).readline)
            found.update(token.string.strip() for token in tokens if token.type == tokenize.COMMENT)
        elif name.endswith(CODE):
            found.update(c.text.strip() for c in hcl_rewrite.parse(data.decode()).comments)
    return found
