import json

import pytest

import codemods
from codemods.engine.versions import in_force
from codemods.terraform.version_constraints import Constraint, admitted
from codemods.terraform.versions import versions as in_module
from tests.support.cli import findings, stackmend, write_tree
from tests.support.model import module_in

# Reported only where some deployment's newest version is 3.75 or 3.76.
BUCKET = """\
resource "aws_s3_bucket" "a" {}

resource "aws_s3_bucket_acl" "a" {
  bucket = aws_s3_bucket.a.id
}
"""
SELECT = ("--select", "tf-s3-ignore-changes")


def requires(constraint):
    entry = f'aws = {{ version = "{constraint}" }}'
    return f"terraform {{\n  required_providers {{\n    {entry}\n  }}\n}}\n"


def lock(version):
    return f'provider "registry.opentofu.org/hashicorp/aws" {{\n  version = "{version}"\n}}\n'


def calls(folder, constraint):
    return f'module "m" {{\n  source = "{folder}"\n}}\n' + (
        requires(constraint) if constraint else ""
    )


def versions(text):
    return admitted("aws", Constraint(text, "versions.tf", 1, None))


@pytest.mark.parametrize(
    ("text", "inside", "outside"),
    [
        ("~> 5.64.0", ["5.64.0", "5.64.9"], ["5.63.9", "5.65.0"]),
        ("~>5.64", ["5.64.0", "5.100.0"], ["6.0.0"]),
        ("~> 5", ["5.0.0", "5.9.0"], ["4.9.0", "6.0.0"]),
        (">= 3.75, < 4, != 3.76.0", ["3.75.0", "3.76.1"], ["3.74.9", "3.76.0", "4.0.0"]),
        ("> 4.8.0, <= 4.9", ["4.8.1", "4.9.0"], ["4.8.0", "4.9.1"]),
        ("= v5.1.0-beta1", ["5.1.0"], ["5.1.1"]),
    ],
)
def test_constraints(text, inside, outside):
    def allowed(version):
        return bool(versions(text).both(versions(version)).spans)

    assert [v for v in inside + outside if allowed(v)] == inside


def test_caveats_name_the_floor_or_the_pin():
    assert versions(">= 4.9").caveat("4.9") is None
    assert "Raise the floor to 4.9" in versions(">= 4.0").caveat("4.9")
    assert in_force("aws", versions(">= 4.0"), "5").caveat("4.9") is None
    assert '"~> 3.0" in versions.tf' in in_force("aws", versions("~> 3.0"), "5").caveat("4.9")
    assert in_force("aws", versions("~> 4.67"), "5").caveat("4.9") is None


@pytest.mark.parametrize(
    ("files", "reported"),
    [
        ({}, False),
        ({"m/v.tf": requires("~> 3.0")}, True),
        ({"m/v.tf": requires(">= 3.75")}, False),
        ({"m/v.tf": requires("3.74.1")}, False),
        ({"m/v.tf": requires(">= 3.75, != 3.76.0")}, False),
        ({"m/v.tf": 'provider "aws" {\n  version = "3.76.1"\n}\n'}, True),
        ({"m/v.tf": 'terraform {\n  required_providers {\n    aws = "~> 3.75"\n  }\n}\n'}, True),
        ({"m/v.tf": requires(">= 3"), "m/.terraform.lock.hcl": lock("3.75.2")}, True),
        ({"m/v.tf": requires(">= 5"), "m/.terraform.lock.hcl": lock("3.75.2")}, False),
        ({"m/v.tf": requires("~> 5.0"), "m/override.tf": requires("~> 3.75")}, True),
        ({"m/v.tf.json": json.dumps({"provider": [{"aws": {"version": "~> 3.75"}}]})}, True),
        ({"m/v.tf": requires(">= 3"), "main.tf": calls("./m", "< 4")}, True),
        ({"mid/a.tf": calls("../m", None), "top/a.tf": calls("../mid/", "~> 3.75")}, True),
        ({"one/a.tf": calls("../m", "~> 3.75"), "two/a.tf": calls("../m", None)}, True),
        ({"m/a.tf": calls("../n", "~> 3.75"), "n/a.tf": calls("../m", None)}, True),
        # A child's ceiling holds for its caller and its siblings; its floor alone says nothing.
        ({"m/a.tf": calls("../n", None), "n/v.tf": requires("~> 3.75")}, True),
        ({"m/a.tf": calls("../n", None), "n/v.tf": requires(">= 3.75")}, False),
        (
            {"a.tf": calls("./m", ">= 3"), "b.tf": calls("./n", None), "n/v.tf": requires("< 4")},
            True,
        ),
        (
            {
                "m/a.tf": calls("../n", None),
                "m/.terraform.lock.hcl": lock("3.75.2"),
                "n/v.tf": requires("< 6"),
            },
            True,
        ),
        # Only the root's lock counts.
        ({"m/.terraform.lock.hcl": lock("3.75.2"), "a.tf": calls("./m", "~> 5.0")}, False),
        (
            {
                "m/.terraform.lock.hcl": lock("5.1.0"),
                "a.tf": calls("./m", None),
                ".terraform.lock.hcl": lock("3.75.2"),
            },
            True,
        ),
    ],
)
def test_detection(tmp_path, files, reported):
    write_tree(tmp_path, {"m/main.tf": BUCKET, **files})
    assert bool(findings(tmp_path, *SELECT)) == reported


@pytest.mark.parametrize(("caller", "safety"), [("examples/one", "unsafe"), ("live/one", "safe")])
def test_an_example_does_not_narrow_a_library(tmp_path, caller, safety):
    bucket = 'resource "aws_s3_bucket" "a" {\n  request_payer = "Requester"\n}\n'
    files = {"m/main.tf": bucket + requires(">= 3"), f"{caller}/a.tf": calls("../../m", "~> 5.0")}
    assert [each["fix"] for each in findings(write_tree(tmp_path, files))] == [safety]


def test_terragrunt_bounds_the_engine(tmp_path):
    unit = 'include {\n  path = "../root.hcl"\n}\nterraform {\n  source = "../m"\n}\n'
    files = {
        "m/main.tf": BUCKET,
        "root.hcl": 'terraform_version_constraint = "= 0.13.7"\n',
        "prod/terragrunt.hcl": unit,
    }
    assert in_module(module_in(tmp_path, files, "m"), "terraform").within("0.13.7", "0.13.8")


def test_an_assumption_is_said_and_can_be_overridden(tmp_path):
    write_tree(tmp_path, {"main.tf": BUCKET})
    assert "the newest is assumed" in stackmend(tmp_path, "check", *SELECT).err
    assert len(findings(tmp_path, *SELECT, "--assume-version", "aws=3.75")) == 1


def test_no_fix_is_safe_below_a_caller_that_does_not_parse(tmp_path):
    bucket = 'resource "aws_s3_bucket" "b" {\n  versioning {\n    enabled = true\n  }\n}\n'
    write_tree(
        tmp_path, {"child/main.tf": bucket, "main.tf": 'module "c" { source = "./child" }\n'}
    )
    assert [each.fix for each in codemods.check(tmp_path).findings] == ["safe"]
    write_tree(tmp_path, {"main.tf": 'module "c" { source = "./child" }\nvariable {{\n'})
    (found,) = codemods.check(tmp_path).findings
    assert found.fix == "unsafe"
    assert "doesn't parse" in found.reason
