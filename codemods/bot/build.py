"""What is being built: the target branch, the bot's branch, and the commit to compare with."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from codemods.bot.commits import own_commit
from codemods.bot.location import Location, locate
from codemods.bot.options import PrOptions
from codemods.bot.reconciler import HandsOff
from codemods.bot.remote import Branches, Remote
from codemods.errors import StackmendError
from codemods.git.base_choice import Clone, MissingBaseError
from codemods.git.ci import read_ci_run
from codemods.git.command import answer, commit_of, git

PREFIX = "stackmend/"
T = TypeVar("T")


class Build:
    def __init__(self, root: Path, options: PrOptions) -> None:
        head = commit_of(root, "HEAD") if (root / ".git").exists() else None
        if head is None:
            raise StackmendError(
                f"{root} is not a git repository with a commit; `stackmend diff` works without one"
            )
        self.root = root
        self.head = head
        self.ci_run = read_ci_run(root, head, os.environ)
        self._options = options
        self._checked_out = git(root, "branch", "--show-current")
        names = filter(None, (self._checked_out, self.ci_run.source, self.ci_run.branch))
        self._candidates = [options.target] if options.target else list(names)

    def location(self) -> Location:
        origin_url = answer(self.root, "remote", "get-url", "origin") or ""
        ssh_command = answer(self.root, "config", "core.sshCommand") or ""
        return locate(self._options, origin_url, os.environ, ssh_command)

    def target(self, branches: Branches) -> str:
        """A job may check out another branch than the one that started it, so that comes first."""
        for name in self._candidates:
            if name in branches.tips:
                return name
        if named := self._candidates:
            raise StackmendError(
                f"the forge has no branch {named[0]!r}; push it, or name the target with --target"
            )
        here = [name for name, tip in branches.tips.items() if tip == self.head]
        if branches.default in here:
            return branches.default
        if len(here) == 1:
            return here[0]
        raise StackmendError("can't tell which branch is being built; name it with --target")

    def branch(self, target: str, branches: Branches, remote: Remote) -> str:
        """The branch that holds the patch."""
        branch = self._options.branch or PREFIX + target
        tip = branches.tips[target]
        remote.obtain(tip)
        # Our push starts a build too. A default branch's tip is ours after a fast-forward merge.
        is_ours = branch == target != branches.default and own_commit(self.root, tip)
        if is_ours or target.startswith(PREFIX):
            raise HandsOff(f"Nothing to do: {target} is stackmend's own branch.")
        if branch in (target, branches.default):
            raise StackmendError(f"--branch must be a branch for stackmend alone, not {branch}")
        if answer(self.root, "check-ref-format", f"refs/heads/{branch}") is None:
            raise StackmendError(f"--branch: {branch!r} is not a valid branch name")
        return branch

    def base(self, target: str, branches: Branches, remote: Remote, remembered: str) -> str:
        """`remembered` is the base of an open pull request, which later pushes must not lose."""
        tip = branches.tips[target]
        if target == branches.default:
            is_push = self.ci_run.branch == target
            base = remembered or (self.ci_run.base_commit if is_push else "") or tip
            # After a force push it may be gone. The engine says so, and the other rules still run.
            with suppress(StackmendError):
                remote.obtain(base)
            return base
        into = self.ci_run.target if self.ci_run.source == target else branches.default
        if into not in branches.tips or not (fork := remote.merge_base(tip, branches.tips[into])):
            raise StackmendError(
                f"{target} shares no history with {into or 'a default branch'};"
                " name what is deployed with --base"
            )
        return fork

    def base_in_clone(self, ref: str | None, remote: Callable[[], Remote]) -> str | None:
        """The base as `check` finds it. The remote is asked only for what the clone lacks."""
        try:
            return self._fetching(
                lambda clone: clone.choose_base(ref, self._checked_out, os.environ).commit, remote
            )
        except StackmendError:
            return ref  # The engine names the fetch that is needed, and the other rules still run.

    def seems_off_default(self, remote: Callable[[], Remote]) -> bool:
        """Judged from the clone, where the forge is not to be asked."""
        default: str | None = self.ci_run.default_branch
        # If it can't be had, the engine names the fetch that is needed, and the other rules run.
        with suppress(StackmendError):
            default = default or self._fetching(Clone.default_branch, remote)
        if not default:
            return False
        if self._candidates:
            return self._candidates[0] != default
        return self.base_in_clone(f"{default}...", remote) != self.head

    def _fetching(self, find: Callable[[Clone], T], remote: Callable[[], Remote]) -> T:
        """One fetch may bring a branch, and only the second its history."""
        for _ in range(2):
            try:
                return find(Clone(self.root, self.head))
            except MissingBaseError as missing:
                try:
                    remote().fetch(missing.options, missing.refspecs)
                except StackmendError as error:
                    raise StackmendError(f"{missing} ({error})") from None
        return find(Clone(self.root, self.head))
