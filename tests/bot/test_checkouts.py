"""The checkouts that `pr` meets, and what it leaves of them."""

import base64
import json
import shutil

from tests.bot.running import BARE, BRANCH, cured, grants, pr, program, stackmend
from tests.support.git import Repo


def snapshot(repo):
    """All but git's objects."""
    files = (path for path in repo.root.rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in files if ".git/objects" not in str(path)}


def test_only_the_patch_is_committed_and_the_checkout_stays_as_it_was(github):
    mine = github.checkout()
    mine.git("switch", "-qc", "main")
    mine.commit({"unpushed": "x\n"})
    mine.write({"staged": "x\n"})
    mine.git("add", "staged")
    mine.write(program("app", grants("reader") + "# Unsaved.\n") | program("new", grants("a")))
    before = snapshot(mine)

    assert "working tree differs" in pr(github, checkout=mine).stderr
    assert snapshot(mine) == before
    assert github.person.git("rev-parse", f"{github.tip(BRANCH)}^") == github.tip("main")
    assert github.patched_files() == ["app/__main__.py"]
    assert github.bare.git("show", f"{BRANCH}:app/__main__.py") == cured("reader").strip()
    assert "not committed" in pr(github, "new", checkout=mine, status=2).stderr


def test_what_git_does_not_show_is_not_committed_either(github):
    mine = github.checkout()
    mine.write({".git/info/exclude": "private*\n"} | program("private [1]", grants("mine")))
    pr(github, checkout=mine)
    assert github.patched_files() == ["app/__main__.py"]

    mine.git("update-index", "--assume-unchanged", "app/__main__.py")
    mine.write({"app/__main__.py": grants("reader") + "PASSWORD = 'x'\n"})
    assert "not as it was committed" in pr(github, checkout=mine, status=2).stderr


def test_an_ignored_lock_file_counts_in_a_dirty_checkout_too(tmp_path):
    code = grants("reader").replace("storage.Bucket", "projects.")
    repo = Repo.create(tmp_path, program("app", code) | {".gitignore": "uv.lock\n"})
    repo.write({"untracked": "x\n"})
    assert stackmend(repo.root, "pr", "--dry-run").stdout.startswith("Fix")
    repo.write({"uv.lock": '[[package]]\nname = "pulumi-gcp"\nversion = "9.0.0"\n'})
    assert stackmend(repo.root, "pr", "--dry-run").stdout == "Nothing to fix.\n"
    assert (repo.root / "uv.lock").exists()


def test_files_keep_their_mode_and_line_ends(github):
    windows = grants("a").replace("\n", "\r\n")
    (github.person.root / "app/__main__.py").chmod(0o755)
    github.push(program("crlf é", windows))
    mine = github.checkout()
    mine.git("config", "core.autocrlf", "true")
    mine.write({"app/__main__.py": None})
    mine.git("checkout", "app")
    assert b"\r\n" in (mine.root / "app/__main__.py").read_bytes()

    pr(github, checkout=mine)
    github.person.git("checkout", "-q", github.tip(BRANCH))
    script, crlf = (github.person.root / name / "__main__.py" for name in ("app", "crlf é"))
    assert script.read_bytes() == cured("reader").encode() and script.stat().st_mode & 0o100
    assert crlf.read_bytes() == cured("a").replace("\n", "\r\n").encode()


def test_a_feature_branch_gets_only_what_it_added(github, tmp_path):
    github.push(program("data", grants("writer")), "feature/x")
    head = github.push({"README": "Later\n"}, "feature/x")
    github.push(program("later", grants("on-main")))
    # A pull request is built at its merge with the target, which is on no branch.
    github.person.git("merge", "-q", "--no-edit", head)
    github.person.git("push", "-q", "origin", "HEAD:refs/pull/9/merge")
    event = {"pull_request": {"head": {"ref": "feature/x", "sha": head}, "base": {"ref": "main"}}}
    (tmp_path / "event").write_text(json.dumps(event))
    ci = {"GITHUB_REF": "refs/pull/9/merge", "GITHUB_EVENT_PATH": str(tmp_path / "event")}

    pr(github, checkout=github.checkout("refs/pull/9/merge"), env=ci)
    [pull] = github.pulls()
    assert (pull.branch, pull.target) == ("stackmend/feature/x", "feature/x")
    assert github.patched_files(pull.branch) == ["data/__main__.py"]
    assert github.person.git("rev-parse", f"{github.tip(pull.branch)}^") == head
    assert pr(github, branch="feature/x").stdout.startswith("Up to date")

    shown = pr(github, "--dry-run", branch="feature/x").stdout
    assert "+++ b/data/__main__.py" in shown and "app/__main__.py" not in shown
    assert "own branch" in pr(github, branch=pull.branch).stdout


def test_the_token_reaches_no_argument_file_or_hook(github, tmp_path):
    mine = github.checkout()
    # As GitHub's checkout step leaves it. The forge refuses two such headers.
    mine.git("config", f"http.{github.url}/.extraheader", "AUTHORIZATION: basic b2xkOm9sZA==")
    log = tmp_path / "log"
    spy, hook = tmp_path / "bin/git", mine.root / ".git/hooks/pre-push"
    spy.parent.mkdir()
    spy.write_text(f'#!/bin/sh\necho "$@" >> {log}\nexec {shutil.which("git")} "$@"\n')
    hook.write_text(f"#!/bin/sh\nenv >> {log}\n")
    for script in (spy, hook):
        script.chmod(0o755)

    pr(github, checkout=mine, env={"PATH": f"{spy.parent}:{BARE['PATH']}"}, apart=True)
    assert len(github.pulls()) == 1 and "push" in log.read_text()
    written = log.read_bytes() + b"".join(snapshot(mine).values())
    assert github.token.encode() not in written
    assert base64.b64encode(f"x-access-token:{github.token}".encode()) not in written


def test_a_dry_run_needs_no_token_or_remote(tmp_path):
    repo = Repo.create(tmp_path, program("app", grants("reader")))
    before = snapshot(repo)
    shown = stackmend(repo.root, "pr", "--dry-run").stdout
    assert shown.startswith("Fix: Replacing a GCP IAM member") and "**What to expect:**" in shown
    assert shown.endswith(stackmend(repo.root, "diff").stdout)
    assert snapshot(repo) == before


def test_a_dry_run_that_cannot_fetch_the_base_still_shows_the_rest(github):
    github.push({"main.tf": 'resource "aws_sqs_queue" "jobs" {}\n'})
    done = pr(github, "--dry-run", env={"GITHUB_TOKEN": ""}, status=2)
    assert "+++ b/app/__main__.py" in done.stdout and "git fetch" in done.stderr


def test_outside_git_it_says_so(tmp_path):
    assert "not a git repository" in stackmend(tmp_path, "pr", status=2).stderr
