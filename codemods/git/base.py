"""The commit that is taken to be deployed, and how the working tree differs from it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import filterfalse
from pathlib import Path

from codemods.git.base_choice import ChosenBase, Clone
from codemods.git.command import commit_of, git
from codemods.git.commit_tree import CommitTree


class BaseCommit:
    """`changed` holds the paths that differ in the working tree, deleted ones included.

    Those of virtual environments are left out, unless one of the paths `asked_for` leads there.
    """

    def __init__(
        self, root: Path, choice: ChosenBase, differing: frozenset[str], asked_for: Sequence[str]
    ) -> None:
        self._root = root
        self.commit, self.label = choice
        self.tree = CommitTree(root, self.commit, differing, asked_for)
        self.changed = frozenset(filterfalse(self.tree.in_environment, differing))

    @cached_property
    def renamed(self) -> dict[str, str]:
        """The old path of each renamed file, by its new path."""
        from codemods.git.renamed_files import kind_of, pair_files

        old = self.changed.intersection(self.tree.entries)
        gone = [path for path in old if not (self._root / path).exists()]
        kinds = set(map(kind_of, gone))
        added = {}
        for path in self.changed - old:
            if kind_of(path) in kinds:
                with suppress(OSError):
                    added[path] = (self._root / path).read_bytes()
        if not added:
            return {}
        return pair_files({path: self.tree.read(path) or b"" for path in gone}, added)


def find_base(
    root: Path, ref: str | None, environ: Mapping[str, str], asked_for: Sequence[str] = ()
) -> BaseCommit | None:
    """The base of the repository whose top is `root`; None outside git or before a first commit.

    Raises `MissingBaseError`, which holds the fetch to run, if this clone lacks it.
    """
    if not (root / ".git").exists():
        return None
    head, branch, changed = _status(root)
    if head == "(initial)":
        return None
    choice = Clone(root, head, _being_merged(root, environ)).choose_base(ref, branch, environ)
    if choice.commit != head:
        committed = git(root, "diff-tree", "-r", "-z", "--name-only", choice.commit, head)
        changed |= frozenset(committed.split("\0")[:-1])
    return BaseCommit(root, choice, changed, asked_for)


def _being_merged(root: Path, environ: Mapping[str, str]) -> list[str]:
    """Before git has written MERGE_HEAD, it tells its hooks in their environment."""
    folder = root / ".git"
    if folder.is_file():
        folder = Path(git(root, "rev-parse", "--absolute-git-dir"))
    with suppress(FileNotFoundError):
        return (folder / "MERGE_HEAD").read_text().split()
    with suppress(FileNotFoundError):
        # Of a squash, only its message is kept: it lists the commits, the newest first.
        words = (
            (folder / "SQUASH_MSG").read_text(errors="replace").partition("\ncommit ")[2].split()
        )
        return [commit for name in words[:1] if (commit := commit_of(root, name))]
    named = (name.removeprefix("GITHEAD_") for name in environ if name.startswith("GITHEAD_"))
    return [commit for name in named if (commit := commit_of(root, name))]


_STATUS_OPTIONS = (
    "--porcelain=v2",
    "-z",
    "--branch",
    "--no-ahead-behind",
    "--no-renames",
    "--untracked-files=all",
    "--ignore-submodules=all",
)
# Of a changed, an unmerged and an untracked entry.
_FIELDS_BEFORE_PATH = {"1": 8, "u": 10, "?": 1}


def _status(root: Path) -> tuple[str, str, frozenset[str]]:
    """HEAD, its branch and the uncommitted paths. Unlike `git diff`, it leaves the index alone."""
    headers = {}
    paths = set()
    for record in git(root, "status", *_STATUS_OPTIONS).split("\0")[:-1]:
        if record[0] == "#":
            _, key, value = record.split(" ", 2)
            headers[key] = value
        else:
            paths.add(record.split(" ", _FIELDS_BEFORE_PATH[record[0]])[-1])
    return headers["branch.oid"], headers["branch.head"], frozenset(paths)
