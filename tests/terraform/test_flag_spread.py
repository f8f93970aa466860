"""The model says that `create_before_destroy` reaches what the real engines record that it does."""

import json

import pytest

from codemods.terraform.lifecycle import CREATE_FIRST, flag_of
from codemods.terraform.upstream import Place, dependencies
from tests.support import engines
from tests.support.model import module_in
from tests.support.terraform import Workspace

pytestmark = pytest.mark.engines

NEAR = 'resource "terraform_data" "near" {}\nresource "terraform_data" "apart" {}\n'
CHILD = """
variable "read" { default = null }
variable "unread" { default = null }
resource "terraform_data" "shown" { input = var.read }
resource "terraform_data" "other" { input = var.unread }
resource "terraform_data" "hidden" {}
resource "terraform_data" "awaited" {}
output "shown" { value = terraform_data.shown.id }
output "other" { value = terraform_data.other.id }
output "waiting" {
  value      = 1
  depends_on = [terraform_data.awaited]
}
"""
CALL = """
module "child" {{
  source = "./child"
  read   = terraform_data.near.id
  unread = terraform_data.apart.id
  {}
}}
"""
COUNTED, KEYED = CALL.format("count = 1"), CALL.format('for_each = toset(["a"])')
CHECK = 'condition = terraform_data.near.id != {}\nerror_message = "No."\n'
# The flagged resource's own code, that in its lifecycle block, and the code beside it.
CASES = {
    "argument": ("input = terraform_data.near.id", "", ""),
    "prefix": ("input = resource.terraform_data.near.id", "", ""),
    "untaken": ('input = true ? "" : terraform_data.near.id', "", ""),
    "local": ("input = local.a", "", "locals {\na = local.b\nb = terraform_data.near.id\n}"),
    "depends_on": ("depends_on = [terraform_data.near]", "", ""),
    "count": ("count = length([terraform_data.near])", "", ""),
    "trigger": ("", "replace_triggered_by = [terraform_data.near]", ""),
    "precondition": ("", f"precondition {{\n{CHECK.format(0)}}}", ""),
    "postcondition": ("", f"postcondition {{\n{CHECK.format('self.id')}}}", ""),
    "through_no_instances": (
        "input = terraform_data.none",
        "",
        'resource "terraform_data" "none" {\ncount = 0\ninput = terraform_data.near.id\n}',
    ),
    "validation": (
        "input = var.a",
        "",
        f'variable "a" {{\ndefault = 1\nvalidation {{\n{CHECK.format("var.a")}}}\n}}',
    ),
    "output": ("input = module.child.shown", "", CALL.format("")),
    "quoted_output": ('input = module.child["shown"]', "", CALL.format("")),
    "waiting_output": ("input = module.child.waiting", "", CALL.format("")),
    "whole_call": ("input = module.child", "", CALL.format("")),
    "awaited_call": ("depends_on = [module.child]", "", CALL.format("")),
    "awaited_output": ("depends_on = [module.child.shown]", "", CALL.format("")),
    "waiting_call": (
        "input = module.child.shown",
        "",
        CALL.format("depends_on = [terraform_data.apart]"),
    ),
    "index": ("input = module.child[0].shown", "", COUNTED),
    "old_index": ("input = module.child.0.shown", "", COUNTED),
    "key": ('input = module.child["a"].shown', "", KEYED),
    "computed_index": ("count = 1\ninput = module.child[count.index].shown", "", COUNTED),
    "computed_key": ('input = module.child[lower("A")].shown', "", KEYED),
    "old_splat": ("input = module.child.*.shown", "", COUNTED),
    "quoted_then_name": ('input = try(module.child["shown"].other, 1)', "", CALL.format("")),
    "splat": ("input = module.child[*].shown", "", COUNTED),
}
WITHOUT_INSTANCES = {("through_no_instances", "terraform_data.none")}


def files():
    found = {"main.tf": "".join(f'module "{x}" {{ source = "./{x}" }}\n' for x in CASES)}
    for name, (own, lifecycle, beside) in CASES.items():
        flagged = f"{own}\nlifecycle {{\n{CREATE_FIRST} = true\n{lifecycle}\n}}"
        found[f"{name}/main.tf"] = (
            f'{NEAR}{beside}\nresource "terraform_data" "flagged" {{\n{flagged}\n}}\n'
        )
        found[f"{name}/child/main.tf"] = CHILD
    return found


def inheriting(workspace):
    """The folder and address of each resource that has the flag in the state, but not in code."""
    state = json.loads((workspace.config / "terraform.tfstate").read_text())
    for resource in state["resources"]:
        calls = [part.partition("[")[0] for part in resource["module"].split(".")[1::2]]
        if resource["name"] != "flagged" and resource["instances"][0].get(CREATE_FIRST):
            yield "/".join(calls), f"terraform_data.{resource['name']}"


@pytest.mark.parametrize("engine", [engines.terraform, engines.tofu])
def test_the_flag_reaches_what_the_engine_says(tmp_path, engine):
    workspace = Workspace(tmp_path, engine=engine())
    root = module_in(workspace.config, files())
    workspace.run("init")
    workspace.apply()
    flagged = [
        (place, resource)
        for place in Place(root).and_below()
        for resource in place.module.resources()
        if flag_of(resource, CREATE_FIRST)
    ]
    ours = {(each.module.folder, each.address) for each in dependencies(*flagged) if each.resource}
    assert ours - WITHOUT_INSTANCES == set(inheriting(workspace))
