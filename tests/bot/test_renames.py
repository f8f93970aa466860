"""Renames are found against a base, which a shallow checkout lacks."""

import json

from tests.bot.running import BRANCH, pr

QUEUE = 'resource "aws_sqs_queue" "{}" {{\n  name = "jobs"\n}}\n'
FLOOR = 'terraform {\n  required_version = ">= 1.5"\n}\n\n'
MOVED = "from = aws_sqs_queue.old"


def module(name):
    return {"queue/main.tf": FLOOR + QUEUE.format(name)}


def patch(hosted, branch):
    return hosted.person.git("show", hosted.tip(branch))


def test_a_rename_on_a_branch_gets_its_cure_before_it_is_merged(github):
    github.push(module("old"))
    github.push(module("new"), "rename")
    for _ in range(55):  # More than the first fetch brings.
        github.person.git("commit", "-q", "--allow-empty", "-m", "Later")
    github.person.git("push", "-q", "origin", "HEAD:rename")
    pr(github, branch="rename")
    assert MOVED in patch(github, "stackmend/rename")
    assert "app/__main__.py" not in github.patched_files("stackmend/rename")


def test_a_rename_pushed_to_the_default_branch_outlasts_later_runs(github, tmp_path):
    before = github.push(module("old"))
    github.push(module("new"))
    (tmp_path / "event").write_text(
        json.dumps({"before": before, "repository": {"default_branch": "main"}})
    )
    pr(github, "queue", env={"GITHUB_EVENT_PATH": str(tmp_path / "event")})
    assert MOVED in patch(github, BRANCH)

    github.push({"README": "Later\n"})
    assert pr(github, "queue").stdout.startswith("Up to date")
    github.merge(1)
    assert pr(github, "queue").stdout == "Nothing to fix.\n"


def test_a_named_base_is_fetched_and_a_missing_one_stops_only_the_renames(github):
    github.push(module("old"))
    github.person.git("push", "-q", "origin", "HEAD:refs/tags/deployed")
    github.push(module("new"))
    assert "can't find the base" in pr(github, "--base", "typo", status=2).stderr
    assert github.patched_files() == ["app/__main__.py"]
    pr(github, "--base", "deployed")
    assert MOVED in patch(github, BRANCH)
