"""Samples of version 1. Never change them: users have files and scripts like these."""

import json

import pytest

import codemods
import hcl_rewrite
from codemods.bot.commits import own_commit
from codemods.engine.settings import load_settings
from codemods.git.command import git
from codemods.verify.values import Values
from tests.bot.fake_forges import FakeGitHub
from tests.bot.loopback import serving
from tests.bot.running import grants, pr, program
from tests.support.cli import findings, stackmend, write_tree
from tests.support.git import Repo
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
MARKER = '<!-- stackmend:v1 {"patch": "364c8f5ee3bfae87babb", "scope": "59c590284ea3c1445d41"} -->'
BOT_COMMIT = b"""\
tree efdd11b248faf6eeed9a3d8065d04a278535afc1
parent 0ed92975d15eeb88fcc169349eba021ffa2bba41
author stackmend <stackmend@noreply.invalid> 1798303687 +0000
committer stackmend <stackmend@noreply.invalid> 1798303687 +0000

Fix 1 trap in infrastructure code

Stackmend-Seal: 2a567d417f02b8c290b6
"""
FINGERPRINT = "9f0f022106987936910ccc461b7c537c"


def test_the_names_of_the_api():
    for package, names in ((codemods, CODEMODS), (hcl_rewrite, HCL_REWRITE)):
        assert set(names.split()) <= set(package.__all__) & set(vars(package))
    keywords = "select ignore unsafe_fixes exclude assume_version base new_only import_blocks"
    assert set(keywords.split()) <= codemods.Options.__optional_keys__
    assert codemods.Result._fields[:5] == ("root", "findings", "errors", "notes", "patch")
    assert codemods.Error._fields[:3] == ("path", "line", "message")
    fields = "rule path line column address message fix reason"
    assert list(codemods.Finding._fields[:8]) == fields.split()


def test_the_members_of_a_parsed_file():
    document = hcl_rewrite.parse('# above\nb "l" {\n  a = x.y[0] # beside\n}\n', path="a.tf")
    block = document.block("b", "l")
    node = "document start end text line column end_line contains text_with"
    body = "items attributes value blocks block walk"
    item = "parent comments_above comment_beside with_comments"
    for part, members in (
        (document, f"{body} content path comments comments_in line_at line_start starts_line"),
        (block, f"{body} {item} type labels body_start"),
        (block.attributes["a"], f"{item} name value"),
        (block.value("a"), "children walk unwrapped string root steps names prefix"),
    ):
        assert [name for name in f"{node} {members}".split() if not hasattr(part, name)] == []


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("check clean", 0),
        ("check app", 1),
        ("check", 2),
        ("check --select nothing", 2),
        ("diff app", 0),
        ("fix app", 0),
        ("fix", 2),
        ("verify clean", 0),
        ("rules", 0),
        ("explain tf-s3-split", 0),
        ("explain nothing", 2),
    ],
)
def test_exit_statuses(tmp_path, arguments, status):
    write_tree(tmp_path, {"app/a.tf": POLICY, "clean/a.tf": "locals {}\n", "old/a.tf": "locals {"})
    assert stackmend(tmp_path, *arguments.split()).status == status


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


def test_what_allows_a_loss_and_sets_the_gate(tmp_path):
    buckets = "".join(f'resource "aws_s3_bucket" "{name}" {{}}\n' for name in "abc")
    repo = Repo.create(tmp_path, {"main.tf": buckets})
    config = 'allow-delete = ["aws_s3_bucket.a"]\nfail-on = "error"\n'
    comment = "# stackmend: allow-delete[aws_s3_bucket.b] why\n"
    repo.write({"stackmend.toml": config, "main.tf": comment})
    assert [(x["address"], x["severity"]) for x in findings(tmp_path)] == [
        ("aws_s3_bucket.c", "error")
    ]
    assert load_settings([tmp_path]).fail_on == "error"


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


def test_the_other_formats(tmp_path):
    write_tree(tmp_path, {"app/iam.tf": POLICY})
    text, github, gitlab, sarif = (
        stackmend(tmp_path, "check", "--output-format", name).out
        for name in ("text", "github", "gitlab", "sarif")
    )
    rule, address = "tf-data-source-locals", "data.aws_iam_policy_document.read"
    assert text.startswith(f"app/iam.tf:3:1: {rule} {address}\n")
    assert f" file=app/iam.tf,line=3,endLine=5,title={rule}::{address}: " in github
    (issue,) = json.loads(gitlab)
    assert (issue["check_name"], issue["fingerprint"]) == (rule, FINGERPRINT)
    assert issue["location"] == {"path": "app/iam.tf", "lines": {"begin": 3}}
    (result,) = json.loads(sarif)["runs"][0]["results"]
    assert result["ruleId"] == rule
    assert result["partialFingerprints"].items() >= {"stackmend/v1": FINGERPRINT}.items()
    assert result["properties"].items() >= {"address": address, "fix": "safe"}.items()


def test_the_bots_commit(tmp_path):
    root = Repo.create(tmp_path).root
    commit = git(root, "hash-object", "-t", "commit", "-w", "--stdin", input=BOT_COMMIT)
    assert own_commit(root, commit)


def test_the_bots_branch_and_marker(tmp_path):
    with serving(None) as server:
        github = FakeGitHub(server, tmp_path)
        github.push(program("app", grants("reader")))
        pull = github.open("stackmend/main", f"An older description.\n\n{MARKER}")
        assert pr(github).stdout.startswith("Updated")
        assert github.pulls() == [pull] and pull.body.endswith(MARKER)
        github.close(pull.number)
        assert pr(github).stdout.startswith("Not offered again")
