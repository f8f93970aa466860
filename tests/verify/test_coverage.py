"""`verify --plan` holds on whole plans only. The real engines make them."""

import json

import pytest

from tests.support import engines
from tests.support.cli import write_tree
from tests.support.terraform import TerraformError, Workspace
from tests.support.verify import stackmend_verify

KEPT = """\
variable "none" { default = [] }
variable "fail" { default = false }
resource "terraform_data" "keep" {
  lifecycle {
    precondition {
      condition     = !var.fail
      error_message = "Asked to fail."
    }
  }
}
resource "terraform_data" "zero" { count = 0 }
resource "terraform_data" "empty" { for_each = toset(var.none) }
data "terraform_remote_state" "other" {
  backend = "local"
  config  = { path = "other.json" }
}
module "unused" {
  source = "./child"
  count  = length(var.none)
}
"""
CALL = 'module "{}" {{\n  source = "./child"\n  for_each = {{ "a].\\"b" = 1 }}\n}}\n'
OLD = """\
resource "terraform_data" "old" { count = 2 }
resource "terraform_data" "forgotten" {}
data "terraform_remote_state" "dropped" {
  backend = "local"
  config  = { path = "other.json" }
}
"""
DEPLOYED = KEPT + OLD + CALL.format("before")
REFACTORED = f"""{KEPT}{CALL.format("after")}
resource "terraform_data" "new" {{ count = 2 }}
moved {{
  from = terraform_data.old
  to   = terraform_data.new
}}
moved {{
  from = module.before
  to   = module.after
}}
removed {{
  from = terraform_data.forgotten
  lifecycle {{ destroy = false }}
}}
output "nothing" {{ value = null }}
"""
BESIDE = {
    "child/main.tf": 'resource "terraform_data" "inner" {}\n',
    "other.json": '{"version": 4, "outputs": {}}',
}
ADDED = 'resource "terraform_data" "added" {}\n'


@pytest.fixture(scope="module", params=[engines.terraform, engines.tofu], ids=["terraform", "tofu"])
def deployed(request, tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("deployed"), engine=request.param())
    load(workspace, DEPLOYED)
    workspace.apply()
    return workspace


def load(workspace, code):
    write_tree(workspace.config, BESIDE | {"main.tf": code})
    workspace.run("init")


def read(folder, plan, *arguments):
    (folder / "plan.json").write_text(json.dumps(plan))
    return stackmend_verify(folder, "--plan", "plan.json", *arguments)


def verify(workspace, code, *options, arguments=()):
    load(workspace, code)
    return read(workspace.folder, workspace.plan(*options), *arguments)


def assert_partial(done):
    assert done.stdout.startswith("NOT CHECKED") and "the plan is partial" in done.stdout
    assert done.returncode == 2


@pytest.mark.engines
@pytest.mark.parametrize("code", [DEPLOYED, REFACTORED], ids=["same", "refactored"])
def test_a_whole_plan_holds(deployed, code):
    assert verify(deployed, code).stdout.startswith("HELD")


@pytest.mark.engines
def test_a_whole_destroy_plan_holds_if_it_is_allowed(deployed):
    done = verify(deployed, DEPLOYED + ADDED, "-destroy", arguments=["--allow-delete", "*"])
    assert done.stdout.startswith("HELD")


@pytest.mark.engines
@pytest.mark.parametrize("option", ["-target=terraform_data.keep", "-refresh-only"])
def test_a_plan_that_hides_a_deletion(deployed, option):
    assert_partial(verify(deployed, KEPT, option))


@pytest.mark.engines
def test_a_plan_that_ended_in_an_error(deployed):
    load(deployed, DEPLOYED)
    with pytest.raises(TerraformError, match="Asked to fail"):
        deployed.plan("-var=fail=true")
    plan = json.loads(deployed.run("show", "-json", deployed.folder / "plan"))
    assert_partial(read(deployed.folder, plan))


@pytest.mark.engines
@pytest.mark.parametrize("engine", [engines.terraform, engines.tofu])
def test_a_new_workspace(tmp_path, engine):
    workspace = Workspace(tmp_path, engine=engine())
    assert verify(workspace, DEPLOYED).stdout.startswith("HELD")
    for option in ("-target=terraform_data.keep", "-refresh-only"):
        assert_partial(verify(workspace, DEPLOYED, option))


@pytest.mark.engines
def test_opentofus_exclude_and_enabled(tmp_path):
    workspace = Workspace(tmp_path, engine=engines.tofu())
    load(workspace, DEPLOYED)
    workspace.apply()
    assert_partial(verify(workspace, KEPT + OLD, "-exclude=module.before"))
    assert_partial(verify(workspace, DEPLOYED + ADDED, "-exclude=terraform_data.added"))
    off = "lifecycle { enabled = var.fail }"
    disabled = f'resource "terraform_data" "off" {{\n{off}\n}}\n'
    write_tree(workspace.config, {"inner/main.tf": disabled.replace("var.fail", "false")})
    calls = (
        f'module "off" {{\nsource = "./child"\n{off}\n}}\nmodule "on" {{ source = "./inner" }}\n'
    )
    code = DEPLOYED + disabled + calls
    assert verify(workspace, code, arguments=["config"]).stdout.startswith("HELD")
    assert "if `enabled` turns it off" in verify(workspace, code).stdout


def test_deferred_changes(tmp_path):
    """Written out, as only Terraform's experimental builds defer a change."""
    plan = {"format_version": "1.2", "planned_values": {}}
    assert read(tmp_path, plan).returncode == 0
    assert_partial(read(tmp_path, plan | {"deferred_changes": [{"reason": "absent_prereq"}]}))
