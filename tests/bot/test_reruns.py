"""What a later run may and may not do to the pull request."""

import json

import pytest

from tests.bot.loopback import Reply
from tests.bot.running import BRANCH, cured, grants, pr, program

BROKEN = grants("writer") + "def (:\n"


def test_errors_and_other_scopes_never_shrink_or_close_it(github):
    github.push(program("data", grants("writer")))
    pr(github)
    github.push(program("data", BROKEN))
    checkout = github.checkout()
    github.calls.clear()
    assert "had errors" in pr(github, checkout=checkout, status=2).stdout
    for scope in (["app"], ["--ignore", "pulumi"]):
        assert "other paths or rules" in pr(github, *scope, checkout=checkout).stdout
    checkout.git("sparse-checkout", "set", "app")
    assert "other paths or rules" in pr(github, checkout=checkout).stdout
    assert github.writes() == []

    github.push(program("data", cured("writer")))
    pr(github)
    assert github.patched_files() == ["app/__main__.py"]


def test_a_run_with_errors_may_add_to_it(github):
    pr(github)
    github.push(program("data", grants("writer")) | program("old", BROKEN))
    assert "old/__main__.py" in pr(github, status=2).stderr
    assert github.patched_files() == ["app/__main__.py", "data/__main__.py"]
    assert "`old/__main__.py`" in github.pulls()[0].body.partition("## Not examined")[2]


def test_an_update_cut_off_after_its_push_is_completed_by_the_next(github):
    pr(github)
    github.push(program("data", grants("writer")))
    github.interrupt("PATCH", "/pulls/1", Reply(401, {"message": "Bad credentials"}))
    pr(github, status=2)
    pushed = github.tip(BRANCH)
    assert pr(github).stdout.startswith("Updated")
    assert "`data/__main__.py`" in github.pulls()[0].body and github.tip(BRANCH) == pushed


def test_a_slow_run_leaves_the_work_of_a_newer_one(github):
    def newer_run():
        github.push(program("data", grants("writer")))
        pr(github, apart=True)

    github.interrupt("GET", "/pulls", newer_run)
    assert "a newer commit" in pr(github).stdout
    assert github.patched_files() == ["app/__main__.py", "data/__main__.py"]


def test_an_amended_commit_is_a_persons_even_with_nothing_left_to_fix(github):
    pr(github)
    github.person.git("checkout", "-q", github.tip(BRANCH))
    github.person.write({"app/__main__.py": cured("reader") + "# Checked.\n"})
    github.person.git("commit", "-qa", "--amend", "--no-edit")
    github.person.git("push", "-qf", "origin", f"HEAD:{BRANCH}")
    github.push(program("app", cured("reader")))
    github.calls.clear()
    assert "a person has committed" in pr(github).stdout
    assert github.writes() == []


def test_a_rewritten_target_gets_the_same_patch_anew(github):
    pr(github)
    github.person.git("commit", "-q", "--amend", "-m", "Reworded")
    github.person.git("push", "-qf", "origin", "HEAD:main")
    pr(github)
    assert github.person.git("rev-parse", f"{github.tip(BRANCH)}^") == github.tip("main")


def test_twins_become_one(github):
    pr(github)
    github.open(BRANCH, github.pulls()[0].body)
    pr(github)
    assert [pull.state for pull in github.pulls()] == ["open", "closed"]


@pytest.mark.parametrize(
    ("body", "status", "said"),
    [("By a person", 0, "not stackmend's"), ("<!-- stackmend:v2 {} -->", 2, "upgrade")],
)
def test_a_pull_request_that_is_not_ours_is_left_alone(github, body, status, said):
    github.open(BRANCH, body)
    github.calls.clear()
    done = pr(github, status=status)
    assert said in done.stdout + done.stderr and github.writes() == []


def test_stages_have_a_branch_each(github):
    github.push(program("data", grants("writer")))
    for stage in ("app", "data"):
        pr(github, stage, "--branch", f"migrate/{stage}")
        assert github.patched_files(f"migrate/{stage}") == [f"{stage}/__main__.py"]
    own_build = pr(github, "app", "--branch", "migrate/app", branch="migrate/app")
    assert "own branch" in own_build.stdout and len(github.pulls()) == 2


@pytest.mark.parametrize("name", ["main", "two words"])
def test_a_branch_that_cannot_be_ours_is_refused(github, name):
    assert "--branch" in pr(github, "--branch", name, status=2).stderr


def test_a_forks_branch_is_not_mistaken_for_ours(github, tmp_path):
    ends = {"head": "someone/infra", "base": github.repo}
    pull = {end: {"ref": "main", "repo": {"full_name": name}} for end, name in ends.items()}
    (tmp_path / "event").write_text(json.dumps({"pull_request": pull}))
    done = pr(github, env={"GITHUB_EVENT_PATH": str(tmp_path / "event"), "GITHUB_TOKEN": ""})
    assert "fork" in done.stdout and github.pulls() == []
