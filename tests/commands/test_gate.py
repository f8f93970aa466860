"""What makes `check` fail, what it may be told, and which part of a change it sees."""

import json
import pickle

import pytest

import codemods
from tests.renames.refactors import block, call, variable
from tests.support.cli import findings, stackmend
from tests.support.git import Repo
from tests.support.samples import POLICY

LOSS = ("--select", "tf-data-loss,tf-rename-moved")
STORE = variable("names", "type = any") + block(
    'resource "aws_sqs_queue" "q"', "for_each = var.names", "name = each.value"
)


def queue(name="jobs", label="q"):
    return block(f'resource "aws_sqs_queue" "{label}"', f'name = "{name}"')


def addresses(root, *arguments):
    return [each["address"] for each in findings(root, *arguments)]


@pytest.fixture
def repo(tmp_path):
    """With an old warning, and a new error after it."""
    repo = Repo.create(tmp_path, {"a/iam.tf": POLICY, "z/main.tf": queue()})
    repo.write({"z/main.tf": queue("work")})
    return repo


def test_fail_on(repo):
    def statuses(*arguments):
        return [stackmend(repo.root, "check", path, *arguments).status for path in "az"]

    assert statuses() == statuses("--fail-on", "warning") == [1, 1]
    assert statuses("--fail-on", "error") == [0, 1]
    assert statuses("--fail-on", "fatal") == [2, 2]
    assert [codemods.check(repo.root / x, fail_on="error").exit_status for x in "az"] == [0, 1]
    assert "--fail-on" not in stackmend(repo.root, "check", "--fail-on", "error").err
    repo.write({"stackmend.toml": 'fail-on = "error"\n'})
    assert statuses() == [0, 1] and statuses("--fail-on", "warning") == [1, 1]


def test_every_format_has_the_severity(repo):
    text, as_json, sarif, github, gitlab = (
        stackmend(repo.root, "check", "--output-format", name).out
        for name in ("text", "json", "sarif", "github", "gitlab")
    )
    assert text.startswith("z/main.tf:2:3: ") and text.index("  error: ") < text.index(
        "  warning: "
    )
    assert [x["severity"] for x in json.loads(as_json)["findings"]] == ["warning", "error"]
    assert [x["level"] for x in json.loads(sarif)["runs"][0]["results"]] == ["warning", "error"]
    assert [line.split()[0] for line in github.splitlines()] == ["::error", "::warning"]
    assert [x["severity"] for x in json.loads(gitlab)] == ["major", "critical"]


def test_a_finding_is_still_a_tuple_of_eight(repo):
    [found] = codemods.check(repo.root / "z").findings
    copies = [
        found._replace(line=9),
        codemods.Finding(**found._asdict()),
        pickle.loads(pickle.dumps(found)),
    ]
    assert len(found) == 8 and [each.severity for each in copies] == ["error"] * 3


@pytest.mark.parametrize(
    ("pattern", "left"),
    [
        ('module.a.aws_sqs_queue.q["x"]', ['module.a.aws_sqs_queue.q["y,z"]']),
        ('module.a.aws_sqs_queue.q["y,z"]', ['module.a.aws_sqs_queue.q["x"]']),
        ("module.a.aws_sqs_queue.q", []),
        ("module.a", []),
        ("*.q", []),
        ("aws_sqs_queue.q", ["module.a.aws_sqs_queue.q"]),
        ("module.ab", ["module.a.aws_sqs_queue.q"]),
    ],
)
def test_three_ways_to_allow_a_loss(tmp_path, pattern, left):
    caller = call("a", "store", 'names = toset(["x", "y,z", "kept"])')
    repo = Repo.create(tmp_path, {"main.tf": caller, "store/main.tf": STORE})
    repo.write({"main.tf": caller.replace('"x", "y,z", ', "")})
    assert addresses(tmp_path, "--allow-delete", pattern) == left
    assert [x.address for x in codemods.check(tmp_path, allow_delete=[pattern]).findings] == left
    repo.write({"stackmend.toml": f"allow-delete = ['{pattern}']\n"})
    assert addresses(tmp_path) == left
    repo.write(
        {"stackmend.toml": None, "why.tf": f"# stackmend: allow-delete[other, {pattern}] old\n"}
    )
    assert addresses(tmp_path) == left


def test_a_comment_counts_only_where_it_is(tmp_path):
    inputs = {f"{name}.tfvars": 'names = { a = "a" }\n' for name in ("dev", "prod")}
    repo = Repo.create(tmp_path, {"main.tf": STORE, "other/main.tf": queue(), **inputs})
    comment = "# stackmend: allow-delete[aws_sqs_queue.q] unused\n"
    repo.write({"dev.tfvars": f"{comment}names = {{}}\n", "prod.tfvars": "names = {}\n"})
    repo.write({"other/main.tf": comment})
    [found] = findings(tmp_path)
    assert " in prod.tfvars: " in found["message"]


def test_an_allowed_rename_gets_no_moved_block(tmp_path):
    Repo.create(tmp_path, {"main.tf": queue()}).write({"main.tf": queue(label="r")})
    assert addresses(tmp_path) == ["aws_sqs_queue.r"]
    assert addresses(tmp_path, "--ignore", "tf-rename-moved") == ["aws_sqs_queue.q"]
    assert stackmend(tmp_path, "diff", "--allow-delete", "aws_sqs_queue.q").out == ""
    assert addresses(tmp_path, "--allow-delete", "aws_sqs_queue.q") == []


def test_one_cause_is_told_once(tmp_path):
    def code(prefix):
        queues = (queue(f"${{local.prefix}}-{n}", f"q{n}") for n in range(20))
        return {"main.tf": "".join(queues), "locals.tf": f'locals {{\n  prefix = "{prefix}"\n}}\n'}

    Repo.create(tmp_path, code("a")).write(code("b"))
    text = stackmend(tmp_path, "check").out
    assert text.count("Deploying replaces") == 1 and "The same goes for 19 more" in text
    assert all(f"aws_sqs_queue.q{n}" in text for n in range(20)) and len(findings(tmp_path)) == 20


@pytest.mark.parametrize("path", ["app", "app/main.tf", "store", "store/main.tf"])
@pytest.mark.parametrize("edit", [("each.value", '"new"'), ('"q"', '"r"')])
def test_a_path_at_either_end_sees_the_harm(tmp_path, path, edit):
    files = {"app/main.tf": call("a", "../store", 'names = { a = "a" }'), "store/main.tf": STORE}
    repo = Repo.create(tmp_path, files | {"other/main.tf": queue()})
    repo.write({"store/main.tf": STORE.replace(*edit), "other/main.tf": queue("work")})
    assert [each["path"] for each in findings(tmp_path, path)] == ["store/main.tf"]


def test_a_file_of_inputs_is_a_path_like_any_other(tmp_path):
    unit = 'terraform {\n  source = "../../app"\n}\ninputs = { names = { a = "a" } }\n'
    files = {
        "app/main.tf": STORE,
        "app/x.tfvars": 'names = { b = "b" }',
        "live/p/terragrunt.hcl": unit,
    }
    repo = Repo.create(tmp_path, files)
    repo.write({"live/p/terragrunt.hcl": unit.replace('"a"', '"c"'), "app/x.tfvars": "names = {}"})
    assert addresses(tmp_path, "live") == ['aws_sqs_queue.q["a"]']
    assert addresses(tmp_path, "app/x.tfvars") == ["aws_sqs_queue.q"]


def test_a_data_file_is_named_as_the_cause(tmp_path):
    code = queue('${jsondecode(file("names.json")).jobs}')
    repo = Repo.create(tmp_path, {"main.tf": code, "names.json": '{"jobs": "a"}'})
    repo.write({"names.json": '\ufeff{"jobs": "b"}\r\n'})
    [found] = findings(tmp_path, "--whole-change")
    assert found["message"].endswith('name goes from "a" to "b" (names.json)')


def test_the_whole_change_is_all_that_is_new_and_nothing_old(repo):
    bucket = block('resource "aws_s3_bucket" "b"', 'policy = "{}"')
    pin = 'provider "aws" {\n  version = "3.70.0"\n}\n'
    repo.commit({"b/policy.tf": bucket, "b/more.tf": pin})
    assert addresses(repo.root, "--whole-change") == []
    repo.write(
        {"b/more.tf": pin.replace("3.", "5."), "z/main.tf": "", "a/more.tf": "# A comment.\n"}
    )
    new = ["b/policy.tf", "z/main.tf"]
    assert [x["path"] for x in findings(repo.root, "--whole-change")] == new
    assert [x["path"] for x in findings(repo.root, "--whole-change", "a/iam.tf")] == [
        "a/iam.tf",
        *new,
    ]


def test_a_tracked_file_under_an_ignore_pattern(tmp_path):
    files = {
        "app/main.tf": STORE,
        "app/prod.tfvars": 'names = { a = "a" }',
        "build/main.tf": queue(),
    }
    repo = Repo.create(tmp_path, files)
    repo.commit({".gitignore": "*.tfvars\nbuild/\n"})
    repo.write({"app/prod.tfvars": "names = {}", "build/main.tf": "", "build/x/iam.tf": POLICY})
    assert [each["path"] for each in findings(tmp_path)] == ["app/main.tf", "build/main.tf"]


def test_an_ignored_file_is_the_same_at_the_base(tmp_path):
    code = variable("name", 'default = "a"') + queue("${var.name}")
    repo = Repo.create(tmp_path, {"main.tf": code, ".gitignore": "*.tfvars\n"})
    repo.write({"terraform.tfvars": 'name = "mine"', "main.tf": f"# A comment.\n{code}"})
    assert findings(tmp_path) == []


@pytest.mark.parametrize("how", ["--no-ff", "--squash"])
@pytest.mark.parametrize("pulling", [False, True])
def test_a_merge_in_progress_brings_in_what_is_deployed(tmp_path, pulling, how):
    origin = Repo.create(tmp_path / "origin", {"theirs.tf": queue(), "ours.tf": queue("b", "b")})
    mine = origin.clone(tmp_path / "mine")
    if not pulling:
        mine.git("switch", "-qc", "topic")
    mine.commit({"ours.tf": ""})
    origin.commit({"theirs.tf": ""})
    mine.git("fetch", "-q")
    mine.git("merge", "-q", "--no-commit", how, "origin/main")
    assert addresses(mine.root) == ["aws_sqs_queue.b"]


@pytest.mark.parametrize("of_merge_request", [False, True])
def test_a_gitlab_child_pipeline(repo, monkeypatch, of_merge_request):
    before, head = repo.git("rev-parse", "HEAD"), repo.commit()
    own = (
        {"CI_MERGE_REQUEST_TARGET_BRANCH_NAME": "main", "CI_MERGE_REQUEST_DIFF_BASE_SHA": before}
        if of_merge_request
        else {"CI_COMMIT_BRANCH": "main", "CI_COMMIT_BEFORE_SHA": before}
    )
    shared = {"GITLAB_CI": "true", "CI_DEFAULT_BRANCH": "main", "CI_COMMIT_SHA": head}
    for name, value in (shared | own | {"CI_PIPELINE_SOURCE": "parent_pipeline"}).items():
        monkeypatch.setenv(name, value)
    assert addresses(repo.root, *LOSS) == ["aws_sqs_queue.q"]


def test_the_bot_leads_with_the_errors_that_it_leaves(repo):
    repo.commit()
    described = stackmend(repo.root, "pr", "--dry-run", "--base", "HEAD^").out.split("\n\n")
    assert described[1] == "## Errors that this patch does not fix"
    said = stackmend(repo.root, "pr", "z", "--dry-run", "--base", "HEAD^").out.splitlines()
    assert said[0] == "stackmend could not fix 1 error:" and "tf-data-loss" in said[1]
