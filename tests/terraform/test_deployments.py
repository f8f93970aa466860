"""Which sets of inputs a module is deployed with."""

import json
import os
import subprocess

import pytest

from codemods.terraform.deployments import deployments, is_library
from codemods.terraform.scope import deployed_scopes
from codemods.terraform.values import is_known
from codemods.terraform.versions import versions
from tests.support import engines
from tests.support.model import expression, module_in, plain
from tests.support.terraform import scrubbed_environment

BACKEND = 'terraform {\n  backend "s3" {}\n}\n'
SIZED = 'variable "size" {\n  type = number\n  default = 1\n}\n'
NEEDY = 'variable "name" {}\n'
UNREADABLE = "?"


def values(module, code):
    found = {x.deployment.name: x.evaluate(expression(code)) for x in deployed_scopes(module)}
    return {name: plain(x) if is_known(x) else UNREADABLE for name, x in found.items()}


def test_the_defaults_and_each_file_that_fits(tmp_path):
    files = {
        "app/main.tf": BACKEND + SIZED + 'variable "zone" { default = "a" }\n',
        "app/terraform.tfvars": 'size = 2\nzone = "b"\n',
        "app/x.auto.tfvars.json": '{"size": 3}',
        "app/env/prod.tfvars": "size = 9\n",
        "app/env/backend.tfvars": 'bucket = "state"\nkey = "app"\n',
        "app/env/secret.tfvars": "\x00 encrypted {",
        "envs/test.tfvars.json": '{"zone": "${c}"}',
        "envs/other.tfvars": "colour = 1\n",
    }
    assert values(module_in(tmp_path, files, "app"), "[var.size, var.zone]") == {
        "app": [3, "b"],
        "app/env/prod.tfvars": [9, "b"],
        "app/env/secret.tfvars": UNREADABLE,
        "envs/test.tfvars.json": [3, "${c}"],
    }


def test_defaults_that_lack_an_input_are_no_deployment(tmp_path):
    files = {"main.tf": BACKEND + 'variable "size" {}\n', "prod.tfvars": "size = 9\n"}
    assert values(module_in(tmp_path, files), "var.size") == {"prod.tfvars": 9}


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        ({}, True),
        ({"m/examples/a/main.tf": BACKEND + 'module "m" { source = "../.." }\n'}, True),
        ({"wrapper/main.tf": SIZED + 'module "m" { source = "../m" }\n'}, True),
        ({"live/main.tf": BACKEND + 'module "m" { source = "../m" }\n'}, False),
        ({"live/terragrunt.hcl": 'terraform { source = "..//m" }\n'}, False),
        ({"m/provider.tf": 'provider "aws" { region = "eu-west-1" }\n'}, False),
        ({"m/provider.tf": NEEDY + 'provider "aws" {\n alias = "b"\n region = "x"\n}\n'}, True),
        ({"m/needy.tf": NEEDY, "m/.terraform.lock.hcl": ""}, True),
        ({"m/.terraform.lock.hcl": ""}, False),
        ({"m/tests/big.tfvars": "size = 9\n"}, True),
        ({"m/env/big.tfvars": "size = 9\n"}, False),
    ],
)
def test_a_library_is_what_nobody_here_deploys(tmp_path, others, expected):
    assert is_library(module_in(tmp_path, {"m/main.tf": SIZED, **others}, "m")) is expected


LIVE = {
    "modules/app/main.tf": """\
variable "name" {}
variable "size" { type = number }
variable "tags" {
  type    = map(string)
  default = {}
}
output "all" { value = [var.name, var.size, var.tags] }
""",
    "live/root.hcl": """\
locals {
  env = read_terragrunt_config(find_in_parent_folders("env.hcl")).locals
}
inputs = {
  name = replace(path_relative_to_include(), "/", "-")
  size = local.env.size
  tags = { owner = yamldecode(file("${get_parent_terragrunt_dir()}/team.yaml")).owner }
}
""",
    "live/team.yaml": "owner: ops\n",
    "live/prod/env.hcl": "locals { size = 5 }\n",
    "live/prod/plain/terragrunt.hcl": """\
include { path = find_in_parent_folders("root.hcl") }
terraform { source = "../../../modules//app" }
inputs = { tags = { tier = "web" } }
""",
    "live/prod/deep/terragrunt.hcl": """\
include "root" {
  path           = find_in_parent_folders("root.hcl")
  merge_strategy = "deep"
  expose         = true
}
terraform { source = "${get_terragrunt_dir()}/../../../modules/app" }
inputs = { size = include.root.locals.env.size + 1, tags = { tier = "web" } }
""",
    "live/prod/beside/terragrunt.hcl": """\
include "root" { path = find_in_parent_folders("root.hcl") }
terraform { source = "${dirname(find_in_parent_folders("root.hcl"))}/../modules//app" }
inputs = { size = 7 }
""",
    "live/prod/beside/terraform.tfvars": "size = 8\n",
    "live/prod/files/terragrunt.hcl": """\
include "shared" { path = "../../shared.hcl" }
terraform { source = "../../../modules//app" }
generate "size" {
  path      = "b.auto.tfvars"
  if_exists = "overwrite"
  contents  = "size = 3"
}
generate "kept" {
  path      = "c.auto.tfvars"
  if_exists = "skip"
  contents  = "size = 4"
}
""",
    "live/shared.hcl": """\
inputs = {
  name = read_terragrunt_config("own.hcl").locals.number
  tags = { word = file("word.txt") }
}
""",
    "live/own.hcl": "locals { number = 1 }\n",
    "live/word.txt": "no final newline",
    "live/prod/files/own.hcl": "locals { number = 2 }\n",
    "live/prod/files/a.auto.tfvars": "size = 2\n",
    "live/prod/files/c.auto.tfvars": "# nothing\n",
}


@pytest.mark.engines
def test_units_get_what_terragrunt_gives_them(tmp_path):
    module = module_in(tmp_path / "code", LIVE, "modules/app")
    ours, theirs = values(module, "[var.name, var.size, var.tags]"), {}
    for unit in (path for path in LIVE if path.endswith("terragrunt.hcl")):
        for command in (["apply", "-auto-approve"], ["output", "-json", "all"]):
            printed = subprocess.run(
                [engines.terragrunt(), *command],
                cwd=tmp_path / "code" / os.path.dirname(unit),
                env=scrubbed_environment(tmp_path, "http://127.0.0.1:0")
                | {"TG_TF_PATH": str(engines.terraform())},
                capture_output=True,
                check=True,
            ).stdout
        theirs[unit] = json.loads(printed)
    assert ours == theirs


@pytest.mark.parametrize(
    ("unit", "size"),
    [
        ("", 1),
        ("inputs = { size = dependency.db.outputs.size }", UNREADABLE),
        ('inputs = { size = get_env("SIZE", 2) }', UNREADABLE),
        ('inputs = merge(jsondecode(run_cmd("x")), { size = 2 })', 2),
        ('inputs = merge({ size = 2 }, jsondecode(run_cmd("x")))', UNREADABLE),
        ('include { path = get_env("ROOT") }', UNREADABLE),
        ('include { path = find_in_parent_folders("above-the-repository.hcl") }', UNREADABLE),
        ('include { path = get_env("ROOT") }\ninputs = { size = 2 }', 2),
        ('terraform {\nextra_arguments "x" { arguments = ["-var-file=a"] }\n}', UNREADABLE),
        ("locals { a = local.a }\ninputs = { size = local.a }", UNREADABLE),
        ('inputs = read_terragrunt_config("terragrunt.hcl").inputs', UNREADABLE),
        ('inputs = { size = try(file("../../outside"), 2) }', UNREADABLE),
        ('inputs = yamldecode("size: 10")', 10),
        ('inputs = yamldecode("size: 010")', UNREADABLE),
        ('inputs = yamldecode("size: 1:30")', UNREADABLE),
        ("inputs = { size = [2] }", UNREADABLE),
        ('generate = { a = { path = "a.auto.tfvars", contents = get_env("A") } }', UNREADABLE),
        ('generate = { a = { path = "override.tf", contents = "variable size {}" } }', UNREADABLE),
    ],
)
def test_what_needs_running_is_not_guessed(tmp_path, unit, size):
    module = module_in(tmp_path, {"app/main.tf": SIZED, "app/terragrunt.hcl": unit + "\n"}, "app")
    assert values(module, "var.size") == {"app/terragrunt.hcl": size}


def test_a_file_that_units_include_is_no_unit(tmp_path):
    files = {
        "app/main.tf": SIZED,
        "live/terragrunt.hcl": 'terraform { source = "${get_repo_root()}/app?ref=v1" }\n',
        "live/a/terragrunt.hcl": "include { path = find_in_parent_folders() }\n",
    }
    assert values(module_in(tmp_path, files, "app"), "var.size") == {"live/a/terragrunt.hcl": 1}


def test_a_remote_source_is_not_the_code_beside_it(tmp_path):
    unit = 'terraform { source = "git::https://example.com/modules.git//app?ref=v1" }\n'
    files = {"app/main.tf": SIZED, "live/terragrunt.hcl": unit}
    assert deployments(module_in(tmp_path, files, "app")) == []


GENERATE = """\
generate "versions" {
  path     = "versions_override.tf"
  contents = <<EOF
provider "aws" { region = "${get_env("REGION")}" }
terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 3.75" }
  }
}
EOF
}
"""
LOCK = 'provider "registry.terraform.io/hashicorp/aws" { version = "3.76.1" }\n'


@pytest.mark.parametrize(
    ("generate", "lock", "expected"), [("", "", False), (GENERATE, "", True), ("", LOCK, True)]
)
def test_a_unit_gives_versions(tmp_path, generate, lock, expected):
    files = {
        "app/main.tf": 'terraform {\n  required_providers { aws = ">= 3.0" }\n}\n',
        "live/terragrunt.hcl": 'terraform { source = "../app" }\n' + generate,
        "live/.terraform.lock.hcl": lock,
    }
    assert versions(module_in(tmp_path, files, "app"), "aws").within("3.75", "4") is expected


@pytest.mark.parametrize(("if_exists", "expected"), [("overwrite", True), ("skip", False)])
def test_only_overwriting_replaces_a_module_s_own_file(tmp_path, if_exists, expected):
    settings = f'"versions.tf"\n  if_exists = "{if_exists}"'
    files = {
        "app/versions.tf": 'terraform {\n  required_providers { aws = "3.74.0" }\n}\n',
        "live/terragrunt.hcl": 'terraform { source = "../app" }\n'
        + GENERATE.replace('"versions_override.tf"', settings),
    }
    assert versions(module_in(tmp_path, files, "app"), "aws").within("3.75", "4") is expected
