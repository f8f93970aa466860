"""A virtual environment is never read, though git doesn't ignore it and its name is unusual."""

import os
from pathlib import Path

import pytest

from codemods.engine.tree import WorkingTree
from codemods.git.commit_tree import CommitTree
from codemods.verify.copies import is_copied
from tests.support.cli import findings
from tests.support.git import Repo
from tests.support.samples import GRANT

PROGRAM = {"app/Pulumi.yaml": "name: app\nruntime: python\n", "app/__main__.py": GRANT}
RENAMED = {"app/__main__.py": GRANT.replace("reader", "viewer")}


def environment(folder):
    files = ["bin/tool.py", "lib/python3.11/site-packages/sdk/__init__.py", "src/sdk/__init__.py"]
    return {f"{folder}/pyvenv.cfg": "", **{f"{folder}/{name}": GRANT for name in files}}


@pytest.fixture
def read(monkeypatch):
    """Every path that is read, from the disk or from git."""
    paths = []

    def note(owner, name, path_of):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a: paths.append(path_of(*a)) or real(*a))

    note(WorkingTree, "read", lambda _, path: path)
    note(CommitTree, "read", lambda _, path: path)
    note(Path, "read_bytes", os.fspath)
    return paths


@pytest.mark.parametrize("folder", ["snake", "app/snake"])
@pytest.mark.parametrize("state", ["untracked", "committed", "edited", "deleted", "moved"])
def test_it_is_not_read(tmp_path, read, folder, state):
    files = environment(folder)
    repo = Repo.create(
        tmp_path, {**PROGRAM, "old.py": GRANT, **({} if state == "untracked" else files)}
    )
    gone = dict.fromkeys(files)
    changes = {
        "edited": dict.fromkeys(files, "import pulumi\n"),
        "deleted": gone,
        "moved": gone | environment(f"{folder}2"),
    }
    repo.write({**changes.get(state, files), **RENAMED, "old.py": None, "new.py": GRANT})
    found = findings(tmp_path, "--new-only")
    assert ("app/__main__.py", "pulumi-rename-alias") in [(f["path"], f["rule"]) for f in found]
    assert "app/__main__.py" in read
    assert [path for path in read if "snake" in path] == []
    assert state in ("deleted", "moved") or not is_copied(tmp_path, f"{folder}/bin/tool.py")


def test_a_program_in_one_is_compared_when_it_is_named(tmp_path):
    Repo.create(tmp_path, PROGRAM).write({"app/pyvenv.cfg": "", **RENAMED})
    assert len(findings(tmp_path, "app", "--select", "pulumi-rename")) == 1
