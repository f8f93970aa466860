import json

import pytest

from codemods.errors import StackmendError
from codemods.git.base import find_base
from codemods.git.base_choice import MissingBaseError
from codemods.git.command import GitError, git
from tests.support.git import Repo


@pytest.fixture
def origin(tmp_path):
    """`feature` forked from `main`, and both went on."""
    repo = Repo.create(tmp_path / "origin", {"a.tf": "a\n", "app/b.tf": "b\n"})
    repo.fork = repo.commit({"a.tf": "a2\n"})
    repo.git("checkout", "-q", "-b", "feature")
    repo.commit({"app/b.tf": "b2\n"})
    repo.feature = repo.commit({"app/b.tf": "b3\n"})
    repo.git("checkout", "-q", "main")
    repo.main = repo.commit({"later.tf": "later\n"})
    return repo


def actions(repo, event, **variables):
    path = repo.root.parent / "event.json"
    path.write_text(json.dumps({"repository": {"default_branch": "main"}, **event}))
    return {"GITHUB_WORKSPACE": str(repo.root), "GITHUB_EVENT_PATH": str(path), **variables}


def after_the_fetch_it_names(repo, ref, environ):
    with pytest.raises(MissingBaseError, match="run `git fetch") as caught:
        find_base(repo.root, ref, environ)
    repo.git("fetch", *caught.value.options, caught.value.remote, *caught.value.refspecs)
    return find_base(repo.root, ref, environ)


def test_no_base_outside_git_or_before_the_first_commit(tmp_path):
    assert find_base(tmp_path, None, {}) is None
    assert find_base(Repo.create(tmp_path).root, None, {}) is None


def test_every_kind_of_uncommitted_work_counts_and_the_index_is_not_written(tmp_path):
    names = ["staged", "un staged é", "deleted", "moved", "touched"]
    repo = Repo.create(tmp_path, {name: name for name in names} | {".gitignore": "ignored\n"})
    repo.write({"staged": "x"})
    repo.git("add", "staged")
    repo.git("mv", "moved", "here")
    repo.write(
        {"un staged é": "x", "deleted": None, "new/file": "x", "ignored": "x", "touched": "touched"}
    )
    index = (tmp_path / ".git/index").read_bytes()
    base = find_base(tmp_path, None, {})
    assert base.label == "HEAD"
    assert base.changed == {"staged", "un staged é", "deleted", "moved", "here", "new/file"}
    assert base.renamed == {"here": "moved"}
    base.tree.close()
    assert (tmp_path / ".git/index").read_bytes() == index


def test_a_branch_a_detached_head_and_a_worktree_use_the_merge_base(origin, tmp_path):
    clone = origin.clone(tmp_path / "clone")
    clone.git("worktree", "add", "-q", tmp_path / "tree", "feature")
    clone.git("checkout", "-q", "--detach", "origin/feature")
    for root in (clone.root, tmp_path / "tree"):
        base = find_base(root, None, {})
        assert (base.commit, base.changed) == (origin.fork, {"app/b.tf"})


def test_the_remote_names_the_default_branch(origin, tmp_path):
    origin.git("checkout", "-q", "feature")
    clone = origin.clone(tmp_path / "clone")
    assert find_base(clone.root, None, {}).commit == origin.feature


def test_a_named_base_is_taken_as_it_is_unless_it_ends_in_dots(origin):
    origin.git("checkout", "-q", "feature")
    assert find_base(origin.root, "main", {}).commit == origin.main
    assert find_base(origin.root, "main...", {}).commit == origin.fork
    with pytest.raises(StackmendError, match="can't find the base '--help'"):
        find_base(origin.root, "--help", {})


@pytest.mark.parametrize("ref", [None, "HEAD~2", "main..."])
def test_a_shallow_clone_names_a_fetch_that_works(origin, tmp_path, ref):
    clone = origin.clone(tmp_path / "clone", "--depth=1", "-b", "feature")
    assert after_the_fetch_it_names(clone, ref, {}).commit == origin.fork


def test_a_pull_request_checked_out_at_its_head(origin, tmp_path):
    clone = origin.clone(tmp_path / "clone", "--depth=1", "-b", "feature")
    environ = actions(clone, {}, GITHUB_BASE_REF="main")
    assert after_the_fetch_it_names(clone, None, environ).commit == origin.fork


def test_a_pull_request_checked_out_as_a_merge(origin, tmp_path):
    origin.git("checkout", "-q", "-b", "merge")
    origin.git("merge", "-q", "--no-edit", "feature")
    clone = origin.clone(tmp_path / "clone", "--depth=1", "-b", "merge")
    event = {"pull_request": {"base": {"ref": "main"}, "head": {"sha": origin.feature}}}
    base = after_the_fetch_it_names(clone, None, actions(clone, event))
    assert (base.commit, base.changed) == (origin.main, {"app/b.tf"})


def test_a_push_to_the_default_branch_uses_the_commit_before(origin, tmp_path):
    clone = origin.clone(tmp_path / "clone", "--depth=1")
    environ = actions(clone, {"ref": "refs/heads/main", "before": origin.fork})
    assert after_the_fetch_it_names(clone, None, environ).commit == origin.fork
    first_push = actions(clone, {"ref": "refs/heads/main", "before": "0" * 40})
    assert find_base(clone.root, None, first_push).commit == origin.main


def test_gitlab(origin):
    job = {"GITLAB_CI": "true", "CI_PROJECT_DIR": str(origin.root), "CI_DEFAULT_BRANCH": "main"}
    push = job | {"CI_COMMIT_BRANCH": "main", "CI_COMMIT_BEFORE_SHA": origin.fork}
    assert find_base(origin.root, None, push).commit == origin.fork
    scheduled = push | {"CI_PIPELINE_SOURCE": "schedule"}
    assert find_base(origin.root, None, scheduled).commit == origin.main
    child = push | {"CI_PIPELINE_SOURCE": "parent_pipeline"}
    assert find_base(origin.root, None, child).commit == origin.fork
    of_schedule = child | {"CI_COMMIT_BEFORE_SHA": "0" * 40}
    assert find_base(origin.root, None, of_schedule).commit == origin.main
    request = job | {
        "CI_MERGE_REQUEST_TARGET_BRANCH_NAME": "release",
        "CI_MERGE_REQUEST_DIFF_BASE_SHA": origin.fork,
    }
    assert find_base(origin.root, None, request).commit == origin.fork


def test_variables_about_another_checkout_do_not_count(origin, tmp_path):
    environ = {"GITHUB_WORKSPACE": str(tmp_path), "GITHUB_SHA": "f" * 40, "GITHUB_BASE_REF": "x"}
    assert find_base(origin.root, None, environ).commit == origin.main


def test_the_tree_is_the_commit_with_its_symlinks(tmp_path):
    repo = Repo.create(tmp_path, {"top.tf": "top", "mod/a.tf": "old\n", "mod/sub/b.tf": "b"})
    (tmp_path / "link").symlink_to("mod")
    (tmp_path / "mod/up.tf").symlink_to("../top.tf")
    (tmp_path / "loop").symlink_to("loop")
    repo.commit()
    repo.write({"mod/a.tf": "new\n", "mod/added.tf": ""})
    tree = find_base(tmp_path, None, {}).tree
    assert tree.files("link") == ["link/a.tf", "link/up.tf"]
    assert "top.tf" in tree.files("")
    assert tree.resolve("link/up.tf") == "top.tf"
    assert [tree.read(p) for p in ("link/a.tf", "mod/up.tf", "mod/added.tf")] == [
        b"old\n",
        b"top",
        None,
    ]
    assert tree.resolve("loop") == "loop"
    tree.close()


def test_an_untracked_and_edited_file_is_still_a_rename(tmp_path):
    repo = Repo.create(tmp_path, {"old/a.py": "1\n2\n3\n", "old/b.py": "7\n8\n9\n"})
    repo.write({"old/a.py": None, "old/b.py": None, "new/c.py": "1\n2\n4\n", "new/b.py": "x\n"})
    base = find_base(tmp_path, None, {})
    assert base.renamed == {"new/c.py": "old/a.py"}
    base.tree.close()


def test_a_hooks_variables_do_not_redirect_git(origin, monkeypatch):
    monkeypatch.setenv("GIT_DIR", "/nonexistent")
    assert git(origin.root, "rev-parse", "HEAD") == origin.main
    with pytest.raises(GitError, match="git show failed: fatal"):
        git(origin.root, "show", "nothing")
