"""Chooses the commit to compare with: the one asked for, CI's, or where the branch forked."""

import shlex
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from codemods.errors import StackmendError
from codemods.git.ci import CiRun, read_ci_run
from codemods.git.command import answer, commit_of, git, is_shallow

_USUAL_DEFAULT_BRANCHES = ("main", "master", "trunk", "develop")


class MissingBaseError(StackmendError):
    """The clone lacks the base. `git fetch *options remote *refspecs` should bring it."""

    def __init__(
        self, problem: str, options: Sequence[str], remote: str, refspecs: Sequence[str]
    ) -> None:
        command = shlex.join(["git", "fetch", *options, remote, *refspecs])
        super().__init__(f"{problem}; run `{command}`, or name what is deployed with --base")
        self.options = tuple(options)
        self.remote = remote
        self.refspecs = tuple(refspecs)


class ChosenBase(NamedTuple):
    commit: str
    label: str


class Clone:
    def __init__(self, root: Path, head: str, merging: Sequence[str] = ()) -> None:
        """`merging` has the other commits whose work is in the working tree."""
        self.root = root
        self.head = head
        self._merging = merging

    def choose_base(self, ref: str | None, branch: str, environ: Mapping[str, str]) -> ChosenBase:
        """`branch` is the one that is checked out, if any."""
        if ref:
            return self._named(ref)
        ci_run = read_ci_run(self.root, self.head, environ)
        if ci_run.base_commit:
            label = ci_run.target or "the commit before the push"
            return self.exactly(ci_run.base_commit, label)
        if ci_run.target:
            return self._pull_request_target(ci_run)
        default = ci_run.default_branch or self.default_branch()
        if default is None or default == (ci_run.branch or branch):
            # What a pull brings in has been deployed.
            pulled = self._merging and default and self.tips(default)[:1]
            if pulled and pulled[0] in self._merging:
                return ChosenBase(pulled[0], f"{self.remote}/{default}")
            return ChosenBase(self.head, "HEAD")
        return self.fork_point(default, self.tips(default))

    def _named(self, ref: str) -> ChosenBase:
        """`REF...` is git's own spelling of the merge base with HEAD."""
        is_range = ref.endswith(("...", "...HEAD"))
        name, forked, _ = ref.partition("...") if is_range else (ref, "", "")
        commit = commit_of(self.root, name) or commit_of(self.root, f"{self.remote}/{name}")
        if commit is None:
            raise self.missing(f"can't find the base {name!r}", "*", "--tags")
        if forked:
            return self.fork_point(name.removeprefix(f"{self.remote}/"), [commit])
        return ChosenBase(commit, ref)

    def _pull_request_target(self, ci_run: CiRun) -> ChosenBase:
        # GitHub checks out a merge into the target. Even a shallow clone records its parents.
        header = git(self.root, "cat-file", "commit", self.head).partition("\n\n")[0]
        parents = [line.split()[1] for line in header.splitlines() if line.startswith("parent ")]
        if parents[1:] == [ci_run.pull_request_head]:
            return self.exactly(parents[0], ci_run.target)
        # A local branch of the target's name may be a fork's, so it is the last resort.
        tips = self.tips(ci_run.target)[:1]
        if not tips and ci_run.target_commit and commit_of(self.root, ci_run.target_commit):
            tips = [ci_run.target_commit]
        return self.fork_point(ci_run.target, tips)

    @cached_property
    def refs(self) -> dict[str, tuple[str, str]]:
        """For each branch, local or remote: its commit, and the ref it stands for, if any."""
        fields = "--format=%(refname) %(objectname) %(symref)"
        listing = git(self.root, "for-each-ref", fields, "refs/heads", "refs/remotes")
        rows = (line.split(" ") for line in listing.split("\n") if line)
        return {name: (commit, target) for name, commit, target in rows}

    @cached_property
    def remotes(self) -> list[str]:
        return [name.split("/")[2] for name in self.refs if name.startswith("refs/remotes/")]

    @cached_property
    def remote(self) -> str:
        return "origin" if "origin" in self.remotes or not self.remotes else self.remotes[0]

    def tips(self, branch: str) -> list[str]:
        """The commits of the remote's branch and of the local one, as far as they exist."""
        names = (f"refs/remotes/{self.remote}/{branch}", f"refs/heads/{branch}")
        return [self.refs[name][0] for name in names if name in self.refs]

    def default_branch(self) -> str | None:
        """None for a repository that stands alone and has no branch of a usual name."""
        prefix = f"refs/remotes/{self.remote}/"
        if target := self.refs.get(f"{prefix}HEAD", ("", ""))[1]:
            return target.removeprefix(prefix)
        for name in _USUAL_DEFAULT_BRANCHES:
            if self.tips(name):
                return name
        if self.remotes or is_shallow(self.root):
            set_head = f"git remote set-head {self.remote} BRANCH"
            raise self.missing(f"can't find the default branch (`{set_head}` names it)", "*")
        return None

    def exactly(self, commit: str, label: str) -> ChosenBase:
        if commit_of(self.root, commit) is None:
            depth = ["--depth=1"] if is_shallow(self.root) else []
            problem = f"this clone lacks the base, {label} ({commit[:10]})"
            raise MissingBaseError(problem, depth, self.remote, [commit])
        return ChosenBase(commit, label)

    def fork_point(self, branch: str, tips: Sequence[str]) -> ChosenBase:
        """The newest commit that HEAD shares with any of `tips`."""
        label = f"the merge base with {branch}"
        if self.head in tips and not self._merging:
            return ChosenBase(self.head, label)
        if not tips:
            raise self.missing(f"this clone lacks the base branch, {branch}", branch)
        found = (answer(self.root, "merge-base", x, *tips) for x in (*self._merging, self.head))
        if commits := list(filter(None, found)):
            if len(commits) > 1:
                commits = git(self.root, "merge-base", "--independent", *commits).split()
            return ChosenBase(commits[0], label)
        raise self.missing(f"this clone lacks {label}", branch)

    def missing(self, problem: str, branch: str, *options: str) -> MissingBaseError:
        depth = ["--unshallow"] if is_shallow(self.root) else []
        refspec = f"+refs/heads/{branch}:refs/remotes/{self.remote}/{branch}"
        return MissingBaseError(problem, [*depth, *options], self.remote, [refspec])
