"""Golden inputs, rewritten so that they mean the same, give the same findings and sound patches."""

import subprocess
from collections import Counter

import pytest

from tests.support import rewrites
from tests.support.cli import findings, read_tree, stackmend
from tests.support.golden import cases, comments


def verdicts(project, case):
    return Counter((f["path"], f["fix"]) for f in findings(project, *case.arguments))


@pytest.mark.parametrize("kind", ["layout", "comments", "order", "names"])
@pytest.mark.parametrize("case", cases(), ids=str)
def test_meaning_decides(case, kind, tmp_path):
    def rewrite(files):
        return rewrites.rewritten(files, kind, seed=str(case))

    fixed, patched = (case.lay_out(tmp_path / name, rewrite) for name in ("fixed", "patched"))
    before = read_tree(fixed)
    assert verdicts(fixed, case) == verdicts(case.lay_out(tmp_path / "plain"), case)

    flags = [*case.arguments, "--unsafe-fixes"]
    result = stackmend(fixed, "fix", *flags)
    assert result.status == 0, result.err
    if patch := stackmend(patched, "diff", *flags).data:
        subprocess.run(["git", "apply"], input=patch, cwd=patched, check=True, capture_output=True)
    assert read_tree(patched) == read_tree(fixed)
    assert stackmend(fixed, "diff", *flags).data == b""
    assert not comments(before) - comments(read_tree(fixed))
