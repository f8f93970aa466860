"""Samples of version 1. Never change them: users have files and scripts like these.

The bot's branch, commit and marker are in bot/test_marker.py.
"""

import json

import pytest

import codemods
import hcl_rewrite
from codemods.engine.settings import load_settings
from codemods.verify.values import Values
from tests.support.cli import findings, stackmend, write_tree
from tests.support.samples import GRANT, POLICY

CODEMODS = """
    Error Finding Options Result StackmendError __version__ check diff fix
"""
HCL_REWRITE = """
    Access Attribute Block Body Call Conditional Directive Document Edit Expression ForExpr
    Item Literal NewAttribute NewBlock NewItem Node ObjectExpr Operation Parens ParseError
    Step Template Traversal TupleExpr add add_after add_before apply extend_list
    is_identifier iterator_name list_of move object_of open_up parse quote references remove
    replace set_attribute set_key
"""
RUN_FLAGS = """
    --select --ignore --unsafe-fixes --no-unsafe-fixes --exclude --assume-version --base
    --new-only --no-new-only --import-blocks --no-import-blocks
"""
VERIFY_FLAGS = "--allow-delete --python --stack --values --engine --plugin-dir --timeout"
OWN_FLAGS = {
    "check": "--output-format",
    "diff": "",
    "fix": "--dry-run",
    "verify": f"--plan {VERIFY_FLAGS}",
    "pr": "--dry-run --target --branch --label --draft --forge --api-url --repo --verify "
    + VERIFY_FLAGS,
}
CONFIG = """\
select = ["tf", "pulumi-iam-delete-before-replace"]
ignore = ["tf-s3-split"]
unsafe-fixes = true
exclude = ["examples"]
base = "main"
new-only = true
import-blocks = true
output-format = "sarif"
assume-version = { terraform = "1.5", aws = "5.100.0", pulumi-aws = "7", pulumi-gcp = "9" }
"""
VALUES = """\
config: {teams: [red, blue]}
env: {STAGE: prod}
functions: {"aws:index/getRegion:getRegion": {name: eu-west-1}}
stacks: {acme/network/prod: {vpc_id: vpc-0a1b}}
resources: {certificate: {status: ISSUED}}
"""


def test_the_names_of_the_api():
    for package, names in ((codemods, CODEMODS), (hcl_rewrite, HCL_REWRITE)):
        assert set(names.split()) <= set(package.__all__) & set(vars(package))
    keywords = "select ignore unsafe_fixes exclude assume_version base new_only import_blocks"
    assert set(keywords.split()) <= codemods.Options.__optional_keys__
    assert codemods.Result._fields[:5] == ("root", "findings", "errors", "notes", "patch")
    assert codemods.Error._fields[:3] == ("path", "line", "message")
    fields = "rule path line column address message fix reason"
    assert list(codemods.Finding._fields[:8]) == fields.split()


@pytest.mark.parametrize("command", OWN_FLAGS)
def test_flags(tmp_path, command, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    offered = stackmend(tmp_path, command, "--help").out.split()
    assert set(f"{RUN_FLAGS} {OWN_FLAGS[command]}".split()) <= set(offered)


@pytest.mark.parametrize(
    ("name", "head"), [("stackmend.toml", ""), ("pyproject.toml", "[tool.stackmend]\n")]
)
def test_the_config_file(tmp_path, name, head):
    settings = load_settings([write_tree(tmp_path, {name: head + CONFIG})])
    assert settings.select == ("tf", "pulumi-iam-delete-before-replace")
    assert (settings.ignore, settings.exclude) == (("tf-s3-split",), ("examples",))
    assert (settings.base, settings.output_format) == ("main", "sarif")
    assert settings.unsafe_fixes and settings.new_only and settings.import_blocks
    assert list(settings.assume_version.values()) == ["1.5", "5.100.0", "7", "9"]


def test_ignore_comments(tmp_path):
    comment = "# stackmend: ignore[tf-data-source-locals, pulumi-iam-delete-before-replace] why\n"
    assert len(findings(write_tree(tmp_path, {"a.tf": POLICY, "a.py": GRANT}))) == 2
    silenced = {
        "a.tf": POLICY.replace("\ndata ", f"\n{comment}data "),
        "a.py": GRANT.replace("\ngcp.", f"\n{comment}gcp."),
    }
    assert findings(write_tree(tmp_path, silenced)) == []


def test_the_values_file(tmp_path):
    assert Values.read(write_tree(tmp_path, {"v.yaml": VALUES}) / "v.yaml") == Values(
        config={"teams": ["red", "blue"]},
        env={"STAGE": "prod"},
        functions={"aws:index/getRegion:getRegion": {"name": "eu-west-1"}},
        stacks={"acme/network/prod": {"vpc_id": "vpc-0a1b"}},
        resources={"certificate": {"status": "ISSUED"}},
    )


def test_json_output(tmp_path):
    write_tree(tmp_path, {"app/iam.tf": POLICY, "old/main.tf": "locals {\n"})
    report = json.loads(stackmend(tmp_path, "check", "--output-format", "json").out)
    (finding,), (error,) = report["findings"], report["errors"]
    assert report["version"] == 1 and finding["message"] and error["message"]
    assert error.items() >= {"path": "old/main.tf", "line": 1}.items()
    released = {"rule": "tf-data-source-locals", "path": "app/iam.tf", "line": 3, "column": 1}
    released |= {"address": "data.aws_iam_policy_document.read", "fix": "safe", "reason": None}
    assert finding.items() >= released.items()
