"""Replays commits of a Terraform repository with their authors' `moved` blocks taken out.

    python -m benchmarks.replay_renames CHECKOUT COMMIT...

Prints each finding of tf-rename-moved and how it compares with what the authors wrote. It works
in a temporary clone.
"""

import posixpath
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import hcl_rewrite as hcl
from benchmarks.replay_gate import clone_of
from codemods.engine.run import plan
from codemods.engine.settings import Settings
from codemods.git.command import GitError, git


class Move(NamedTuple):
    folder: str
    source: str
    target: str


def moves_in(path: str, text: str) -> Iterator[tuple[Move, hcl.Block]]:
    for block in hcl.parse(text, path).blocks("moved") if "moved" in text else ():
        source, target = (block.attributes[end].value.text for end in ("from", "to"))
        yield Move(posixpath.dirname(path), source, target), block


def take_out_new_moves(clone: Path) -> set[Move]:
    """Remove the `moved` blocks that the commit added, and return them."""
    listing = git(clone, "diff-tree", "-r", "-z", "--name-only", "HEAD^", "HEAD", "--", "*.tf")
    paths = [path for path in listing.split("\0") if path and not (clone / path).is_symlink()]
    earlier = set()
    for path in paths:
        try:
            earlier |= {move for move, _ in moves_in(path, git(clone, "show", f"HEAD^:{path}"))}
        except GitError:
            continue  # a new file
    taken = set()
    for path in filter(lambda path: (clone / path).exists(), paths):
        text = (clone / path).read_text()
        added = [(move, block) for move, block in moves_in(path, text) if move not in earlier]
        if added:
            taken |= {move for move, _ in added}
            edits = [edit for _, block in added for edit in hcl.remove(block)]
            (clone / path).write_text(hcl.apply(added[0][1].document, edits))
    return taken


def replay(clone: Path, commit: str) -> Counter[str]:
    git(clone, "checkout", "-q", "--force", "--detach", commit)
    written = take_out_new_moves(clone)
    # Blocks that are kept in a folder of their own, for users to copy, belong to no module.
    loaded = {move for move in written if posixpath.basename(move.folder) != "moved"}
    aside = {m._replace(folder=posixpath.dirname(m.folder)) for m in written - loaded}
    settings = Settings(clone, select=("tf-rename-moved",), unsafe_fixes=True, base="HEAD^")
    outcome = plan(settings)
    ours = {
        move
        for change in outcome.changes
        for move in {move for move, _ in moves_in(change.path, change.after.decode())}
        - {move for move, _ in moves_in(change.path, (change.before or b"").decode())}
    }
    against = {
        move
        for move in ours - loaded - aside
        for other in loaded | aside
        if move.folder == other.folder
        and (move.source == other.source or move.target == other.target)
    }
    for finding in (*outcome.fixed, *outcome.findings):
        print(commit, finding.fix.safety, f"{finding.path}:{finding.line}", finding.message)
    for label, moves in (("missed", loaded - ours), ("CONTRADICTS", against)):
        for move in sorted(moves):
            print(commit, label, *move)
    for error in outcome.errors:
        print(commit, "error", error)
    return Counter(
        {
            "commits": 1,
            "commits with findings": bool(outcome.fixed or outcome.findings),
            "authors' blocks": len(loaded),
            "recovered": len(loaded & ours),
            "blocks kept aside": len(aside),
            "recovered of those": len(aside & ours),
            "contradicted": len(against),
            "not written by the authors": len(ours - loaded - aside - against),
            **Counter(f"fix: {f.fix.safety}" for f in (*outcome.fixed, *outcome.findings)),
        }
    )


def main(checkout: str, *commits: str) -> None:
    totals: Counter[str] = Counter()
    with clone_of(checkout) as clone:
        for commit in commits:
            totals.update(replay(clone, commit))
    for name, count in totals.items():
        print(f"{name}: {count:d}")


if __name__ == "__main__":
    main(*sys.argv[1:])
