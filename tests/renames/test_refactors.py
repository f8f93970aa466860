"""The gate on each everyday refactor, and real Terraform's plan for it."""

import pytest

import codemods
from tests.renames.refactors import REFACTORS, call
from tests.support.cli import read_tree
from tests.support.git import Repo
from tests.support.terraform import Workspace, moto

RULES = ["tf-rename-moved", "tf-data-loss"]


def named(files, name):
    return {path: text.replace("@", name) for path, text in files.items()}


def edited(folder, name):
    refactor = REFACTORS[name]
    repo = Repo.create(folder, named(refactor.base, name))
    repo.write(dict.fromkeys(refactor.base))
    repo.write(named(refactor.files, name))
    return repo.root


@pytest.mark.parametrize("shortcuts", [True, False])
@pytest.mark.parametrize("name", REFACTORS)
def test_the_findings(name, shortcuts, tmp_path):
    result = codemods.check(edited(tmp_path, name), select=RULES, shortcuts=shortcuts)
    found = [f"{each.rule[3:]} {each.address} {each.fix}" for each in result.findings]
    assert (sorted(found), result.errors) == (REFACTORS[name].findings, [])
    assert [note for note in result.notes if not note.startswith("Nothing constrains")] == []
    assert all((tmp_path / each.path).exists() for each in result.findings)
    assert bool(found) == bool(REFACTORS[name].lost)


def side_by_side(files_of):
    files = {f"{name}/{path}": text for name in REFACTORS for path, text in files_of(name).items()}
    return files | {"main.tf": 'provider "aws" {}\n' + "".join(call(x, x) for x in REFACTORS)}


def lost(workspace):
    found = {name: set() for name in REFACTORS}
    for address, action in workspace.changes("-refresh=false").items():
        if action in ("delete", "replace"):
            _, name, inside = address.split(".", 2)
            found[name].add(inside)
    return found


@pytest.mark.engines
def test_the_plan_agrees_and_loses_nothing_that_was_fixed(tmp_path):
    def fixed(name):
        root = edited(tmp_path / name, name)
        left[name] = codemods.fix(root, select=RULES).findings
        return {path: data.decode() for path, data in read_tree(root).items()}

    left = {}
    with moto() as url:
        workspace = Workspace(tmp_path / "workspace", url)
        workspace.load(side_by_side(lambda name: named(REFACTORS[name].base, name)))
        workspace.apply("-parallelism=40")
        workspace.load(side_by_side(lambda name: named(REFACTORS[name].files, name)))
        assert lost(workspace) == {name: refactor.lost for name, refactor in REFACTORS.items()}
        workspace.load(side_by_side(fixed))
        still = {name for name, addresses in lost(workspace).items() if addresses}
    assert still == {name for name, findings in left.items() if findings}
    assert still == {x for x, y in REFACTORS.items() if any("none" in f for f in y.findings)}
