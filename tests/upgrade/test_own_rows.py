"""Users' own rows, through --catalogue and the command that runs their examples."""

import json

import pytest

from tests.support.cli import CHECKOUT, findings, stackmend, write_tree
from tests.test_docs import fenced

GUIDE = fenced((CHECKOUT / "docs" / "own-rows.md").read_text("utf-8"), "yaml")[0]
RECORD = """\
record-value:
  type: cloudflare_record
  argument: value
  removed: "5"
  needs: "4.39"
  cure: {is: rename, to: content}
  advice: Use `content`.
  source: The provider's changelog
  example:
    before: |
      resource "cloudflare_record" "www" {
        value = "192.0.2.1"
      }
    after: |
      resource "cloudflare_record" "www" {
        content = "192.0.2.1"
      }
  pulumi:
    type: Record
    removed: "6"
    example:
      before: cloudflare.Record("www", value="192.0.2.1")
      after: cloudflare.Record("www", content="192.0.2.1")
"""


def using_cloudflare(constraint):
    entry = f'cloudflare = {{ source = "cloudflare/cloudflare", version = "{constraint}" }}'
    record = 'resource "cloudflare_record" "www" {\n  value = "a"\n}\n'
    return f"terraform {{\n  required_providers {{\n    {entry}\n  }}\n}}\n{record}"


def test_the_examples_run(tmp_path):
    write_tree(tmp_path, {"rows/guide.yaml": GUIDE, "rows/more/record.yml": RECORD})
    result = stackmend(tmp_path, "catalogue", "rows")
    assert (result.status, result.out.splitlines()) == (
        0,
        ["network-cidr: ok", "record-value: ok", "record-value (Pulumi): ok"],
    )


def test_a_wrong_example_fails_with_the_difference(tmp_path):
    write_tree(tmp_path, {"rows.yaml": RECORD.replace("to: content", "to: data")})
    result = stackmend(tmp_path, "catalogue", "rows.yaml")
    assert result.status == 1
    assert '+  data = "192.0.2.1"' in result.out


def test_a_module_s_inputs_and_outputs_are_renamed_at_every_call(tmp_path):
    call = 'module "net" {{\n  source = "{}"\n  cidr   = "a"\n}}\n'
    call += "locals {{\n  a = module.net.subnets\n}}\n"
    files = {
        "stackmend.toml": 'catalogue = ["rows.yaml"]\n',
        "rows.yaml": GUIDE,
        "modules/network/main.tf": 'variable "cidr_block" {}\n',
        "modules/app/main.tf": call.format("../network"),
        "prod/main.tf": call.format("git::https://example.com/infra//modules/network?ref=v2.0.0"),
        "other/main.tf": call.format("../modules/storage"),
    }
    assert stackmend(write_tree(tmp_path, files), "fix").status == 0
    renamed = {x: "subnet_ids" in (tmp_path / x).read_text() for x in files if "main" in x}
    assert [name for name, is_so in renamed.items() if is_so] == [
        "modules/app/main.tf",
        "prod/main.tf",
    ]
    assert "cidr_block" in (tmp_path / "prod/main.tf").read_text()


def test_a_terragrunt_unit_s_inputs_are_renamed_too(tmp_path):
    unit = 'terraform {\n  source = "../modules/network"\n}\n\ninputs = {\n  cidr = "a"\n}\n'
    files = {"rows.yaml": GUIDE, "prod/terragrunt.hcl": unit}
    files["modules/network/main.tf"] = 'variable "cidr_block" {}\n'
    files["app/terragrunt.hcl"] = reader = (
        'dependency "net" {\n  config_path  = "../prod"\n  mock_outputs = { subnets = [] }\n}\n'
        "inputs = { cidr = dependency.net.outputs.subnets[0] }\n"
    )
    assert stackmend(write_tree(tmp_path, files), "fix", "--catalogue", "rows.yaml").status == 0
    assert (tmp_path / "app/terragrunt.hcl").read_text() == reader.replace("subnets", "subnet_ids")
    assert (tmp_path / "prod/terragrunt.hcl").read_text() == unit.replace("cidr", "cidr_block")


UNIT = 'terraform {\n  source = "../modules/network"\n}\n'
IN_A_LOCAL = UNIT + 'locals {\n  all = { cidr = "a" }\n}\ninputs = merge(local.all, {})\n'


@pytest.mark.parametrize(
    ("files", "fix"),
    [
        ({"prod/terragrunt.hcl": IN_A_LOCAL}, "safe"),
        ({"prod/terragrunt.hcl": IN_A_LOCAL.replace("{})", "{ a = local.all.cidr })")}, "none"),
        ({"prod/terraform.tfvars": 'cidr = "a"\n'}, "safe"),
        ({"prod/terraform.tfvars.json": '{"cidr": "a"}'}, "none"),
        (
            {
                "prod/terragrunt.hcl": UNIT
                + 'inputs = read_terragrunt_config("../a.hcl").locals\n',
                "a.hcl": 'locals {\n  cidr = "a"\n}\n',
            },
            "none",
        ),
        (
            {
                "app/terragrunt.hcl": 'dependency "a" {\n'
                '  config_path = "${get_terragrunt_dir()}/../prod"\n}\n'
                "inputs = { a = dependency.a.outputs.subnets }\n"
            },
            "safe",
        ),
    ],
)
def test_a_unit_s_other_ways_to_name_them_are_found(tmp_path, files, fix):
    module = {"modules/network/main.tf": 'variable "cidr_block" {}\n'}
    write_tree(tmp_path, {"rows.yaml": GUIDE, "prod/terragrunt.hcl": UNIT} | module | files)
    assert [each["fix"] for each in findings(tmp_path, "--catalogue", "rows.yaml")] == [fix]
    told = stackmend(tmp_path, "fix", "--catalogue", "rows.yaml").err
    assert ("Left:" in told) == (fix == "none")


@pytest.mark.parametrize(("version", "fixes"), [("1.9.0", []), ("2.1.0", ["safe"])])
def test_a_unit_s_registry_module_goes_by_its_address_and_version(tmp_path, version, fixes):
    row = GUIDE.replace('"*modules/network"', 'acme/vpc/aws\n  removed: "2"')
    unit = IN_A_LOCAL.replace("../modules/network", f"tfr:///acme/vpc/aws?version={version}")
    write_tree(tmp_path, {"rows.yaml": row, "prod/terragrunt.hcl": unit})
    assert [each["fix"] for each in findings(tmp_path, "--catalogue", "rows.yaml")] == fixes


def test_two_arguments_are_not_given_one_name(tmp_path):
    row = RECORD.replace("argument: value", "argument: [value, other]")
    code = using_cloudflare("~> 5.0").replace('value = "a"', 'value = "a"\n  other = "b"')
    write_tree(tmp_path, {"rows.yaml": row, "main.tf": code})
    assert [each["fix"] for each in findings(tmp_path, "--catalogue", "rows.yaml")] == ["none"]


def test_an_example_that_another_row_changes_names_that_row(tmp_path):
    other = RECORD.replace("record-value", "record-data").replace("content", "data")
    other = other.replace("value", "content")
    result = stackmend(
        write_tree(tmp_path, {"rows.yaml": RECORD + other}), "catalogue", "rows.yaml"
    )
    assert "must also have the cure of record-data" in result.out


def test_a_row_of_your_own_is_explained(tmp_path):
    write_tree(tmp_path, {"rows.yaml": RECORD})
    result = stackmend(tmp_path, "explain", "record-value", "--catalogue", "rows.yaml")
    assert '+  content = "192.0.2.1"' in result.out


@pytest.mark.parametrize(("constraint", "fixes"), [("~> 4.0", []), ("~> 5.0", ["safe"])])
def test_another_provider_s_versions_count(tmp_path, constraint, fixes):
    write_tree(tmp_path, {"rows.yaml": RECORD, "main.tf": using_cloudflare(constraint)})
    found = findings(tmp_path, "--catalogue", "rows.yaml")
    assert [(each["change"], each["fix"]) for each in found] == [("record-value", x) for x in fixes]


def test_another_provider_can_be_upgraded(tmp_path):
    write_tree(tmp_path, {"rows.yaml": RECORD, "main.tf": using_cloudflare("~> 4.0")})
    assert (
        stackmend(tmp_path, "fix", "--catalogue", "rows.yaml", "--upgrade", "cloudflare=5").status
        == 0
    )
    assert (tmp_path / "main.tf").read_text() == using_cloudflare("~> 5.0").replace(
        "value", "content"
    )
    typo = stackmend(tmp_path, "check", "--catalogue", "rows.yaml", "--upgrade", "cloudflair=5")
    assert (typo.status, "no row is about 'cloudflair'" in typo.err) == (2, True)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("is: rename", "is: python", 6, "Invalid value 'python'"),
        ("to: content", 'to: "a = 1\\nb"', 6, "matching regex"),
        ('removed: "5"', "removed: 5.10", 4, "A version is in quotes"),
        ("  pulumi:", "---\n  pulumi:", 18, "expected a single document"),
        ("  needs", "  neds", 5, "unknown field `neds`"),
        ("  argument: value\n", "", 2, "`rename` needs an `argument`"),
        ("to: content}", "to: content", 7, "expected ',' or '}'"),
        ("advice: Use `content`.", "advice: !!python/name:os.system", 7, "constructor"),
    ],
)
def test_a_bad_row_gets_its_file_line_and_cause(tmp_path, old, new, line, cause):
    write_tree(
        tmp_path, {"rows.yaml": RECORD.replace(old, new, 1), "main.tf": using_cloudflare("5.0")}
    )
    for command in (["catalogue", "rows.yaml"], ["fix", "--catalogue", "rows.yaml"]):
        result = stackmend(tmp_path, *command)
        assert result.status == 2
        assert f"error: rows.yaml:{line}: " in result.err
        assert cause in result.err


def test_a_row_s_text_stays_text(tmp_path):
    row = RECORD.replace("{is: rename, to: content}", '{is: map, values: {a: "${file(\\"x\\")}"}}')
    write_tree(tmp_path, {"rows.yaml": row, "main.tf": using_cloudflare("~> 5.0")})
    assert stackmend(tmp_path, "fix", "--catalogue", "rows.yaml").status == 0
    assert 'value = "$${file(\\"x\\")}"' in (tmp_path / "main.tf").read_text()


def test_the_rows_and_their_schema_are_shown(tmp_path):
    assert "eip-vpc" in stackmend(tmp_path, "catalogue").out
    assert '+  domain = "vpc"' in stackmend(tmp_path, "explain", "eip-vpc").out
    assert "refused in 6" in stackmend(tmp_path, "explain", "aws_opsworks_stack").out
    schema = json.loads(stackmend(tmp_path, "catalogue", "--schema").out)
    assert schema["$defs"]["Change"]["required"] == ["advice", "source", "example"]
