"""Makes the bot's commit without a working tree or the user's index, and knows it again."""

import os
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from codemods.bot.marker import digest
from codemods.engine.patch import FileChange
from codemods.errors import StackmendError
from codemods.git.command import files_of, git, git_bytes

_TRAILER = "Stackmend-Seal"
_IDENTITY = {"NAME": "stackmend", "EMAIL": "stackmend@noreply.invalid"}


@dataclass(frozen=True)
class PatchCommit:
    root: Path
    id: str
    parent: str

    @cached_property
    def lines(self) -> Counter[tuple[str, str]]:
        """Each added or removed line, with its file. Where in the file it is doesn't count."""
        lines: Counter[tuple[str, str]] = Counter()
        file, in_hunk = "", False
        plain = ("-c", "core.quotePath=true", "diff-tree", "-r", "-U0", "--text")
        for line in git(self.root, *plain, self.parent, self.id).split("\n"):
            if line.startswith("diff --git "):
                file, in_hunk = line, False
            elif line.startswith("@@"):
                in_hunk = True
            elif in_hunk and line.startswith(("+", "-")):
                lines[file, line] += 1
        return lines

    @property
    def digest(self) -> str:
        return digest(sorted(self.lines.items()))

    def makes_the_same_files_as(self, other: "PatchCommit") -> bool:
        """The same files, with the same contents before and after."""
        mine, theirs = (git(self.root, "diff-tree", "-r", c.parent, c.id) for c in (self, other))
        return mine == theirs


def make_commit(
    root: Path, parent: str, changes: Sequence[FileChange], message: str
) -> PatchCommit:
    identity = {
        variable: os.environ.get(variable) or value
        for role in ("AUTHOR", "COMMITTER")
        for part, value in _IDENTITY.items()
        if (variable := f"GIT_{role}_{part}")
    }
    tree = _tree_with(root, parent, changes)
    sealed = f"{message}\n\n{_TRAILER}: {digest([tree, parent, identity['GIT_COMMITTER_EMAIL']])}\n"
    command = ("commit-tree", "--no-gpg-sign", "-p", parent, tree)
    commit = git(root, *command, env=identity, input=sealed.encode())
    return PatchCommit(root, commit, parent)


def own_commit(root: Path, commit: str) -> PatchCommit | None:
    """`commit`, if we made it. Amending or rebasing it breaks the seal."""
    header, _, message = git(root, "cat-file", "commit", commit).partition("\n\n")
    fields = dict(line.partition(" ")[::2] for line in header.split("\n"))
    parent = fields.get("parent", "")
    email = fields["committer"].partition("<")[2].partition(">")[0]
    seal = f"{_TRAILER}: {digest([fields['tree'], parent, email])}"
    return PatchCommit(root, commit, parent) if seal in message.split("\n") else None


def _tree_with(root: Path, parent: str, changes: Sequence[FileChange]) -> str:
    existing = files_of(root, parent)
    entries = []
    for change in changes:
        mode, old = existing.get(change.path, ("100644", None))
        # Where git converted the file on checkout, as autocrlf does, it must convert it back.
        verbatim = old is not None and git_bytes(root, "cat-file", "blob", old) == change.before
        filters = "--no-filters" if verbatim else f"--path={change.path}"
        hash_it = ("hash-object", "--stdin", filters)
        read = None if change.before is None else git(root, *hash_it, input=change.before)
        if read != old:
            raise StackmendError(f"{change.path} is not as it was committed; commit or restore it")
        blob = git(root, *hash_it, "-w", input=change.after)
        entries.append(f"{mode} {blob}\t{change.path}\0")
    with tempfile.TemporaryDirectory(prefix="stackmend-") as folder:
        index = {"GIT_INDEX_FILE": os.path.join(folder, "index")}
        git(root, "read-tree", "--no-sparse-checkout", parent, env=index)
        listing = os.fsencode("".join(entries))
        git(root, "update-index", "-z", "--index-info", env=index, input=listing)
        # A partial clone need not download the files that we leave alone.
        return git(root, "write-tree", "--missing-ok", env=index)
