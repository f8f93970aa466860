"""What a CI system says about the change that it is building."""

import json
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from codemods.errors import StackmendError


class CiRun(NamedTuple):
    """Each field is empty where CI doesn't say."""

    default_branch: str = ""
    branch: str = ""  # being built, unless this is a pull request
    target: str = ""  # of the pull request
    target_commit: str = ""  # on the target, perhaps past the point where the change forked
    pull_request_head: str = ""
    base_commit: str = ""  # the very commit to compare with
    source: str = ""  # the pull request's own branch
    from_fork: bool = False


def read_ci_run(root: Path, head: str, environ: Mapping[str, str]) -> CiRun:
    """The run that is building the checkout at `root`, whose HEAD is the commit `head`.

    A job may clone or create other repositories, and its variables say nothing about those.
    """
    if environ.get("GITLAB_CI") or environ.get("CI_MERGE_REQUEST_TARGET_BRANCH_NAME"):
        ci_run = _gitlab(environ)
        workspace, built = environ.get("CI_PROJECT_DIR"), environ.get("CI_COMMIT_SHA")
    else:
        ci_run = _actions(environ)
        workspace, built = environ.get("GITHUB_WORKSPACE"), environ.get("GITHUB_SHA")
    if head in (built, ci_run.pull_request_head):
        return ci_run
    ours = Path(workspace).resolve() == root.resolve() if workspace else not built
    return ci_run if ours else CiRun()


def _gitlab(environ: Mapping[str, str]) -> CiRun:
    default = environ.get("CI_DEFAULT_BRANCH", "")
    if target := environ.get("CI_MERGE_REQUEST_TARGET_BRANCH_NAME"):
        # The first is set only where HEAD is the result of the merge.
        merged_into = environ.get("CI_MERGE_REQUEST_TARGET_BRANCH_SHA")
        forked_at = environ.get("CI_MERGE_REQUEST_DIFF_BASE_SHA", "")
        project = environ.get("CI_MERGE_REQUEST_PROJECT_ID")
        return CiRun(
            default,
            target=target,
            base_commit=merged_into or forked_at,
            source=environ.get("CI_MERGE_REQUEST_SOURCE_BRANCH_NAME", ""),
            from_fork=environ.get("CI_MERGE_REQUEST_SOURCE_PROJECT_ID", project) != project,
        )
    branch = environ.get("CI_COMMIT_BRANCH", "")
    # A child pipeline hides what started its parent, but inherits the commit, or else its zeros.
    may_be_push = environ.get("CI_PIPELINE_SOURCE", "push") in ("push", "parent_pipeline")
    pushed = branch and branch == default and may_be_push
    before = _commit(environ.get("CI_COMMIT_BEFORE_SHA", "")) if pushed else ""
    return CiRun(default, branch, base_commit=before)


def _actions(environ: Mapping[str, str]) -> CiRun:
    """GitHub Actions, whose variables Gitea and Forgejo set too."""
    event = _event(environ.get("GITHUB_EVENT_PATH"))
    default = _field(event, "repository", "default_branch")
    of_pull = partial(_field, event, "pull_request")
    if target := environ.get("GITHUB_BASE_REF") or of_pull("base", "ref"):
        return CiRun(
            default,
            target=target,
            target_commit=_commit(of_pull("base", "sha")),
            pull_request_head=of_pull("head", "sha"),
            source=environ.get("GITHUB_HEAD_REF") or of_pull("head", "ref"),
            from_fork=of_pull("head", "repo", "full_name") != of_pull("base", "repo", "full_name"),
        )
    if queued_on := _commit(_field(event, "merge_group", "base_sha")):
        target = _field(event, "merge_group", "base_ref").removeprefix("refs/heads/")
        return CiRun(default, target=target, base_commit=queued_on)
    ref = environ.get("GITHUB_REF") or _field(event, "ref")
    branch = ref.removeprefix("refs/heads/") if ref.startswith("refs/heads/") else ""
    before = _commit(_field(event, "before")) if branch and branch == default else ""
    return CiRun(default, branch, base_commit=before)


def _event(path: str | None) -> Any:
    if not path:
        return None
    try:
        return json.loads(Path(path).read_bytes())
    except FileNotFoundError:
        return None  # A container may be given the variables without the file.
    except (OSError, ValueError) as error:
        raise StackmendError(f"can't read the CI event in {path}: {error}; pass --base") from error


def _field(value: Any, *keys: str) -> str:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, str) else ""


def _commit(sha: str) -> str:
    """Forges write zeros for "no commit", as on a branch's first push."""
    return sha if sha.isalnum() and sha.strip("0") else ""
