"""Real Terraform plans a destroy before the patch, and only moves after it."""

import shutil
from pathlib import Path

import pytest

from codemods.engine.run import plan
from codemods.engine.settings import Settings
from tests.support import engines
from tests.support.git import Repo
from tests.support.terraform import Workspace

pytestmark = pytest.mark.engines

GOLDEN = Path(__file__).parents[2] / "golden" / "tf-rename-moved"
CASES = ("chains", "child-modules", "count", "for-each")
# Its old self is left to a `removed` block, so it is rightly new.
ADOPTED = {
    "module.chains.module.forgotten.terraform_data.this": "remove",
    "module.chains.module.adopted.terraform_data.this": "create",
}


def lay_out(repo, side):
    """The cases as the children of one root, so that one plan covers them all."""
    for case in CASES:
        shutil.rmtree(repo.root / case, ignore_errors=True)
        shutil.copytree(GOLDEN / case / side, repo.root / case)
    calls = (f'module "{case}" {{\n  source = "./{case}"\n}}\n' for case in CASES)
    repo.write({"main.tf": "\n".join(calls)})


def files(repo):
    return {str(p.relative_to(repo.root)): p.read_text() for p in repo.root.rglob("*.tf")}


def test_the_patch_turns_each_destroy_into_a_move(tmp_path):
    repo = Repo.create(tmp_path / "repo")
    workspace = Workspace(tmp_path / "workspace", engine=engines.terraform())
    lay_out(repo, "base")
    repo.commit()
    workspace.load(files(repo))
    workspace.apply()
    deployed = {resource["id"] for resource in workspace.state().values()}

    lay_out(repo, "before")
    outcome = plan(Settings(repo.root, select=("tf-rename-moved",), unsafe_fixes=True))
    assert not outcome.findings and not outcome.errors

    # Going back to an earlier name makes Terraform refuse to plan, so that case is left out here.
    unpatched = {path: text for path, text in files(repo).items() if path != "chains/moved.tf"}
    workspace.load(unpatched)
    destroyed = [address for address, action in workspace.changes().items() if action == "delete"]
    assert len(destroyed) >= len(outcome.fixed) > 20
    assert "module.count.terraform_data.chained" in destroyed
    assert "module.count.terraform_data.implied" not in destroyed

    repo.write({change.path: change.after for change in outcome.changes})
    workspace.load(files(repo))
    assert {a: action for a, action in workspace.changes().items() if action != "move"} == ADOPTED
    workspace.apply()
    assert len(deployed - {resource["id"] for resource in workspace.state().values()}) == 1
