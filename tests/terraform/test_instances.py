"""The model finds the instances that the engines plan."""

import json

import pytest

from codemods.terraform.addresses import is_call, spell
from codemods.terraform.scope import deployed_scopes
from tests.support import engines
from tests.support.model import module_in
from tests.support.terraform import Workspace

NESTED = {
    "main.tf": """\
terraform {
  backend "local" {}
}
variable "sites" {
  type    = map(object({ copies = optional(number, 1), zones = optional(set(string), []) }))
  default = {}
}
variable "audit" { default = false }
locals {
  zoned = { for name, site in var.sites : name => site if length(site.zones) > 0 }
}
resource "terraform_data" "one" { input = "single" }
resource "terraform_data" "audit" { count = var.audit ? 1 : 0 }
resource "terraform_data" "zoned" {
  for_each = local.zoned
  input    = join("+", each.value.zones)
}
resource "terraform_data" "chained" {
  for_each = resource.terraform_data.zoned
  input    = each.key
}
resource "terraform_data" "ports" {
  for_each = { for at, port in tolist(toset([443, 80])) : at => port }
  input    = each.value
}
module "site" {
  source   = "./site"
  for_each = var.sites
  name     = each.key
  copies   = each.value.copies
}
resource "terraform_data" "from_output" {
  for_each = toset(flatten([for site in module.site : site.names]))
}
""",
    "site/main.tf.json": json.dumps(
        {
            "variable": {"name": {}, "copies": {"type": "number"}},
            "module": {
                "copy": {
                    "source": "../leaf",
                    "count": "${var.copies}",
                    "label": '${format("%s-%d", var.name, count.index)}',
                }
            },
            "output": {"names": {"value": "${module.copy[*].label}"}},
        }
    ),
    "leaf/main.tf": """\
variable "label" {}
resource "terraform_data" "leaf" { input = var.label }
resource "terraform_data" "spare" { count = 5 }
output "label" { value = upper(var.label) }
""",
    "leaf/override.tf": 'resource "terraform_data" "spare" { count = 1 }\n',
    "env/prod.tfvars": """\
audit = true
sites = { a = { copies = "2", zones = ["y", "x"] }, b = {} }
""",
}

ENABLED = {
    "main.tf": """\
variable "on" { default = true }
terraform {
  backend "local" {}
}
resource "terraform_data" "on" {
  lifecycle { enabled = var.on }
}
resource "terraform_data" "off" {
  lifecycle { enabled = !var.on }
}
resource "terraform_data" "fallback" { count = terraform_data.off == null ? 2 : 0 }
module "on" {
  source = "./child"
  lifecycle { enabled = var.on }
}
module "off" {
  source = "./child"
  lifecycle { enabled = !var.on }
}
""",
    "child/main.tf": 'resource "terraform_data" "shadowed" {}\n',
    "child/main.tofu": 'resource "terraform_data" "inside" {}\n',
}


def found(tmp_path, files, deployment):
    scopes = deployed_scopes(module_in(tmp_path / "code", files))
    [scope] = (scope for scope in scopes if scope.deployment.name == deployment)
    resources = (each for each in scope.all_instances() if not is_call(each.address))
    return {spell(each.address): each.argument("input") for each in resources}


def planned(tmp_path, files, engine, *options):
    workspace = Workspace(tmp_path / "workspace", engine=engine)
    workspace.load(files)
    changes = workspace.plan(*options)["resource_changes"]
    return {change["address"]: change["change"]["after"]["input"] for change in changes}


@pytest.mark.engines
@pytest.mark.parametrize("deployment", [".", "env/prod.tfvars"])
def test_as_terraform_plans(tmp_path, deployment):
    options = [f"-var-file={deployment}"] if deployment != "." else []
    theirs = planned(tmp_path, NESTED, engines.terraform(), *options)
    assert found(tmp_path, NESTED, deployment) == theirs
    assert len(theirs) == (15 if options else 3)


@pytest.mark.engines
def test_as_opentofu_plans(tmp_path):
    theirs = planned(tmp_path, ENABLED, engines.tofu())
    assert found(tmp_path, ENABLED, ".") == theirs
    assert len(theirs) == 4


def test_keys_that_cannot_be_read_stand_as_one(tmp_path):
    files = {
        "main.tf": """\
module "each" {
  source   = "./child"
  for_each = fileset(".", "*.json")
}
module "again" { source = "./" }
""",
        "child/main.tf": 'resource "terraform_data" "inside" { count = 2 }\n',
    }
    assert list(found(tmp_path, files, ".")) == [
        "module.each[*].terraform_data.inside[0]",
        "module.each[*].terraform_data.inside[1]",
    ]


def test_a_child_is_seen_in_each_instance_of_each_deployment(tmp_path):
    leaf = module_in(tmp_path, NESTED, "leaf")
    labels = {
        spell(scope.prefix): scope.argument(leaf.resources()[0], "input")
        for scope in deployed_scopes(leaf)
    }
    assert labels == {
        'module.site["a"].module.copy[0]': "a-0",
        'module.site["a"].module.copy[1]': "a-1",
        'module.site["b"].module.copy[0]': "b-0",
    }
