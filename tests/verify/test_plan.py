"""`stackmend verify --plan`, on plans that real Terraform makes during the test."""

import json
import re
import textwrap

import pytest

from tests.support import engines
from tests.support.terraform import Workspace
from tests.support.verify import stackmend_verify

pytestmark = pytest.mark.engines

CHILD = 'resource "random_id" "inner" {\n  byte_length = 9\n}\n'
DEPLOYED = """\
resource "random_id" "old" { byte_length = 4 }
resource "terraform_data" "user" { input = random_id.old.hex }
resource "random_id" "listed" {
  count       = 2
  byte_length = 5
  prefix      = ["a", "b"][count.index]
}
resource "random_id" "inner" { byte_length = 9 }
"""
RENAMED = """\
resource "random_id" "new" { byte_length = 4 }
resource "terraform_data" "reader" { input = random_id.new.hex }
resource "random_id" "listed" {
  for_each    = toset(["a", "b"])
  byte_length = 5
  prefix      = each.key
}
module "child" { source = "./child" }
"""


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    return deploy(tmp_path_factory.mktemp("terraform"), engines.terraform())


def deploy(folder, engine):
    deployed = Workspace(folder, engine=engine)
    load(deployed, DEPLOYED)
    deployed.apply()
    return deployed


def load(workspace, code):
    """Without the workspace's AWS provider, which these plans don't need."""
    (workspace.config / "child").mkdir(exist_ok=True)
    (workspace.config / "child/main.tf").write_text(CHILD)
    (workspace.config / "main.tf").write_text(code)
    plugins = engines.plugin_dir(workspace.folder / "plugins", workspace.aws)
    workspace.run("init", f"-plugin-dir={plugins}")


def verify(workspace, code, *arguments, plan=()):
    load(workspace, code)
    (workspace.folder / "plan.json").write_text(json.dumps(workspace.plan(*plan)))
    return stackmend_verify(workspace.folder, "--plan", "plan.json", *arguments)


@pytest.mark.parametrize("engine", [engines.terraform, engines.tofu])
def test_the_suggested_moved_blocks_cure_the_plan(tmp_path, engine):
    workspace = deploy(tmp_path, engine())
    failed = verify(workspace, RENAMED)
    assert "would be deleted: random_id.old" in failed.stdout
    assert 'from = random_id.listed[1]\n      to   = random_id.listed["b"]' in failed.stdout
    assert failed.returncode == 1
    blocks = re.findall(r"^ +moved \{.*?\}\n", failed.stdout, re.DOTALL | re.MULTILINE)
    cured = verify(workspace, RENAMED + textwrap.dedent("".join(blocks)))
    assert cured.stdout == "HELD: plan plan.json\n  read the plan: 5 to move\n\n"
    assert cured.returncode == 0


def test_a_replacement_fails_unless_it_is_allowed(workspace):
    code = DEPLOYED.replace("byte_length = 5", "byte_length = 6")
    done = verify(workspace, code, "--allow-delete", "random_id.listed[0]")
    assert "replaced, as allowed: random_id.listed[0]" in done.stdout
    assert "would be replaced: random_id.listed[1] (forced by byte_length)" in done.stdout
    assert done.returncode == 1
    assert verify(workspace, code, "--allow-delete", "random_id.listed*").returncode == 0
    commented = verify(
        workspace, f"# stackmend: allow-delete[random_id.listed] longer\n{code}", "config"
    )
    assert commented.stdout.count("replaced, as allowed") == 2


def test_no_block_is_offered_for_other_values_or_a_tie(workspace):
    edited = DEPLOYED.replace('"inner" { byte_length = 9', '"x" { byte_length = 8')
    other = verify(workspace, edited)
    assert "would be deleted: random_id.inner" in other.stdout
    assert "moved" not in other.stdout
    twins = DEPLOYED.replace('"inner"', '"x"') + 'resource "random_id" "y" { byte_length = 9 }\n'
    tie = verify(workspace, twins)
    assert "no single match" in tie.stdout
    assert "moved {" not in tie.stdout


def test_a_targeted_plan_is_no_pass(workspace):
    done = verify(workspace, DEPLOYED, plan=["-target=random_id.old"])
    assert "the plan is partial" in done.stdout
    assert done.returncode == 2


def test_other_files_are_refused(workspace):
    verify(workspace, DEPLOYED)
    (workspace.folder / "state.json").write_text(workspace.run("show", "-json"))
    (workspace.folder / "log.json").write_text(workspace.run("plan", "-json"))
    for name in ("state.json", "log.json", "plan"):
        done = stackmend_verify(workspace.folder, "--plan", name)
        assert f"error: {name}" in done.stderr
        assert "terraform show -json PLANFILE" in done.stderr
        assert (done.stdout, done.returncode) == ("", 2)
