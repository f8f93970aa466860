"""Git's side of the forge: its branches, fetching and pushing. No ref of the user's is moved."""

import base64
import os
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from codemods.errors import StackmendError
from codemods.git.command import GitError, answer, commit_of, git, is_shallow

_TIMEOUT = 600
_PAUSES = (1, 4)
_DEPTHS = ("--deepen=50", "--deepen=1000", "--unshallow")
_PASSING_FAULT = re.compile(r"(error:|HTTP) (429|50[0234])|Connection reset|early EOF")
_REFUSAL = re.compile(
    r"error: 40[13]|could not read Username|Authentication failed|not found|permission", re.I
)
_CONFIG = (
    # Neither a hook nor housekeeping in the background may inherit the token.
    ("core.hooksPath", os.devnull),
    ("core.fsmonitor", "false"),
    ("maintenance.auto", "false"),
    ("gc.auto", "0"),
    ("http.lowSpeedLimit", "1"),
    ("http.lowSpeedTime", "120"),
)


@dataclass(frozen=True)
class Login:
    user: str
    token: str = field(repr=False)
    remedy: str  # for when it is refused


class Branches(NamedTuple):
    default: str
    tips: dict[str, str]


class BranchMovedError(StackmendError):
    """Someone else pushed to the branch after we looked at it."""


class Remote(NamedTuple):
    root: Path
    url: str
    login: Login | None = None

    def branches(self) -> Branches:
        default, tips = "", {}
        for line in self._git("ls-remote", "--symref", "--", self.url, "HEAD", "refs/heads/*"):
            value, _, ref = line.partition("\t")
            if ref == "HEAD" and value.startswith("ref: "):
                default = value.removeprefix("ref: refs/heads/")
            elif ref.startswith("refs/heads/"):
                tips[ref.removeprefix("refs/heads/")] = value
        return Branches(default, tips)

    def fetch(self, options: tuple[str, ...], refspecs: tuple[str, ...]) -> None:
        quiet = ("--quiet", "--no-tags", "--no-prune", "--no-write-fetch-head")
        self._git("fetch", *quiet, "--recurse-submodules=no", *options, "--", self.url, *refspecs)

    def obtain(self, commit: str) -> None:
        """Has `commit` in the clone afterwards, though in a shallow one not its history."""
        if commit_of(self.root, commit) is None:
            self.fetch(("--depth=1",) if is_shallow(self.root) else (), (commit,))

    def merge_base(self, one: str, other: str) -> str | None:
        """Fetches as much history as it takes to be sure."""
        if one == other:
            return one
        self.obtain(one)
        self.obtain(other)
        for depth in _DEPTHS:
            found = answer(self.root, "merge-base", one, other)
            if not is_shallow(self.root):
                return found
            # Where history is cut off short of it, a nearer one may hide behind the cut.
            if found in (one, other) or (
                found and not git(self.root, "rev-list", "--max-parents=0", one, other, f"^{found}")
            ):
                return found
            self.fetch((depth,), (one, other))
        return answer(self.root, "merge-base", one, other)

    def push(self, branch: str, commit: str | None, expected: str | None) -> None:
        """Moves `branch` to `commit`, if it is still at `expected`. None is "no such branch"."""
        ref = f"refs/heads/{branch}"
        plain = ("--quiet", "--no-follow-tags", "--no-signed", "--recurse-submodules=no")
        lease = f"--force-with-lease={ref}:{expected or ''}"
        try:
            self._git("push", *plain, lease, "--", self.url, f"{commit or ''}:{ref}")
        except StackmendError:
            now = self.branches().tips.get(branch)
            if now == expected:
                raise
            if now != commit:
                raise BranchMovedError(f"{branch} keeps changing; run again") from None

    def _git(self, *args: str) -> list[str]:
        pauses = iter(_PAUSES)
        while True:
            try:
                return git(self.root, *args, env=self._environment(), timeout=_TIMEOUT).split("\n")
            except GitError as error:
                pause = next(pauses, None)
                if pause is None or not _PASSING_FAULT.search(error.stderr):
                    raise StackmendError(self._explain(error)) from None
                time.sleep(pause)

    def _explain(self, error: GitError) -> str:
        if self.login is None:
            return error.message
        message = error.message.replace(self.login.token, "***")
        message = message.replace(_basic(self.login), "***")
        message = message.removesuffix(".")
        if "could not read Username" in message:  # Git's way to say 401.
            message = f"{self.url} did not accept the token"
        if re.search(r"error: 30\d", error.stderr):
            return f"{message}. The token follows no redirect: check --api-url and --repo."
        return f"{message}. {self.login.remedy}" if _REFUSAL.search(error.stderr) else message

    def _environment(self) -> Mapping[str, str]:
        """Settings for one git process. They reach neither its arguments nor any file."""
        config = list(_CONFIG)
        environment = {"LC_ALL": "C"}
        if self.login and self.url.startswith(("http://", "https://")):
            # Bound to the address, so that no `insteadOf` rule carries the token elsewhere. An
            # empty value drops what the checkout step left, which may be a weaker token.
            config += [
                (f"http.{self.url}.extraHeader", ""),
                (f"http.{self.url}.extraHeader", f"Authorization: Basic {_basic(self.login)}"),
                (f"http.{self.url}.followRedirects", "false"),
                ("credential.helper", ""),
            ]
            environment |= {"GIT_ASKPASS": "", "GIT_TRACE_REDACT": "1"}
        first = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
        for index, (key, value) in enumerate(config, first):
            environment |= {f"GIT_CONFIG_KEY_{index}": key, f"GIT_CONFIG_VALUE_{index}": value}
        return environment | {"GIT_CONFIG_COUNT": str(first + len(config))}


def _basic(login: Login) -> str:
    return base64.b64encode(f"{login.user}:{login.token}".encode()).decode()
