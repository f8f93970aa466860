"""Replays the commits of a Pulumi repository that add aliases, with those taken out.

    python -m benchmarks.replay_aliases CHECKOUT [COMMIT...]

Prints each alias that was not written back, and each of ours that the authors didn't write. An
alias is judged by what it does: which old resource it gives to which new one, in which stack.
"""

import ast
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sized
from itertools import product
from pathlib import Path
from typing import NamedTuple

from benchmarks.replay_gate import clone_of
from codemods.engine.run import check, plan
from codemods.engine.settings import Settings
from codemods.engine.tree import upward
from codemods.git.command import answer, git
from codemods.pulumi.aliases import declared_aliases
from codemods.python.program import PythonProgram

Place = tuple[str, int]  # of an alias


class Link(NamedTuple):
    where: tuple[str, str | None]  # a program and a stack
    old: str
    new: str


def settings_for(clone: Path) -> Settings:
    """For the programs that the commit edits; if it edits none, for all."""
    edited = git(clone, "diff", "--name-only", "HEAD^", "HEAD", "--", "*.py").splitlines()
    folders = {folder for path in edited for folder in upward(path)}
    programs = tuple(sorted(x for x in folders if (clone / x / "Pulumi.yaml").exists())) or ("",)
    rules = ("pulumi-rename-alias",)
    return Settings(clone, paths=programs, select=rules, unsafe_fixes=True, base="HEAD^")


def links(clone: Path) -> dict[Link, set[Place]]:
    """What the aliases in the working tree do."""
    # Another rule, so that the programs are compared only once, below.
    project = check(settings_for(clone)._replace(select=("pulumi-iam",), new_only=True)).project
    found: dict[Link, set[Place]] = defaultdict(set)
    for folder in sorted(project.checked):
        program = PythonProgram(project, folder)
        for succession in () if program.is_library else program.successions():
            where = folder, succession.inventories[1].stack.name
            for new in succession.after.values():
                for alias in declared_aliases(new)[0]:
                    hits = {*succession.found_by(new, [alias])} - {*succession.found_by(new, [])}
                    for old, source in product(hits, filter(None, [alias.source])):
                        link = Link(where, f"{old.above} {old.label}", f"{new.above} {new.label}")
                        found[link].add((source.path, source.line))
    return found


def aliases_in(tree: ast.AST) -> list[ast.Call]:
    calls = (each for each in ast.walk(tree) if isinstance(each, ast.Call))
    return [each for each in calls if ast.unparse(each.func) in ("Alias", "pulumi.Alias")]


def take_out_new_aliases(clone: Path) -> Iterator[Place]:
    """The `aliases` argument goes too, and the options, where nothing else is in them."""
    for path in git(clone, "diff", "--name-only", "HEAD^", "HEAD", "--", "*.py").splitlines():
        text = (clone / path).read_text() if (clone / path).exists() else ""
        if "Alias(" not in text:
            continue
        earlier = Counter(
            map(ast.dump, aliases_in(ast.parse(answer(clone, "show", f"HEAD^:{path}") or "")))
        )
        tree, doomed = ast.parse(text), set[ast.AST]()
        for alias in aliases_in(tree):
            earlier[ast.dump(alias)] -= 1
            if earlier[ast.dump(alias)] < 0:
                doomed.add(alias)
                yield path, alias.lineno
        (clone / path).write_bytes(_without(text.encode(), _widened(tree, doomed)))


def _widened(tree: ast.AST, doomed: set[ast.AST]) -> list[ast.expr | ast.keyword]:
    found = []
    for node in reversed(list(ast.walk(tree))):
        parts = [x for x in ast.iter_child_nodes(node) if isinstance(x, ast.expr | ast.keyword)]
        is_options = isinstance(node, ast.Call) and ast.unparse(node.func).endswith(
            "ResourceOptions"
        )
        parts = parts[is_options:]
        is_holder = is_options or isinstance(node, ast.List | ast.keyword)
        if is_holder and parts and doomed.issuperset(parts):
            doomed.add(node)
        else:
            found += [(node, each) for each in parts if each in doomed]
    for outer, each in found:
        each.is_listed = isinstance(outer, ast.List | ast.Call)  # type: ignore[union-attr]
    return [each for _, each in found]


def _without(code: bytes, nodes: list[ast.expr | ast.keyword]) -> bytes:
    starts = [0, *(n + 1 for n, byte in enumerate(code) if byte == ord("\n"))]
    for node in sorted(nodes, key=lambda each: (-each.lineno, -each.col_offset)):
        start = starts[node.lineno - 1] + node.col_offset
        end = starts[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0)
        if isinstance(node, ast.keyword) or (not isinstance(node, ast.List) and node.is_listed):  # type: ignore[attr-defined]
            code = code[:start] + code[end:].removeprefix(b",")
        else:
            code = code[:start] + (b"[]" if isinstance(node, ast.List) else b"None") + code[end:]
    return code


def replay(clone: Path, commit: str) -> Counter[str]:
    git(clone, "checkout", "-q", "--force", "--detach", commit)
    theirs = links(clone)
    written = set(take_out_new_aliases(clone))
    anyway = links(clone) if theirs else {}
    outcome = plan(settings_for(clone))
    for change in outcome.changes:
        (clone / change.path).write_bytes(change.after)
    ours = links(clone).keys() - anyway.keys()
    naming = {
        place for link, places in theirs.items() if link not in anyway for place in places
    } & written
    missed = {
        place for link in theirs.keys() - ours - anyway.keys() for place in theirs[link]
    } & written
    others = ours - theirs.keys()
    against = {
        x
        for x in others
        for y in theirs
        if x.where == y.where and (x.old == y.old or x.new == y.new)
    }
    for label, places in (("missed", missed), ("names nothing", written - naming)):
        print(
            *(f"{commit} {label} {path}:{line}\n" for path, line in sorted(places)), sep="", end=""
        )
    for link in sorted(others, key=str):
        print(commit, "CONTRADICTS" if link in against else "ours alone", *link)
    for each in outcome.findings:
        print(commit, "left", f"{each.path}:{each.line}", each.message, each.fix.reason)
    for error in outcome.errors:
        print(commit, "error", error)
    counts: dict[str, Sized] = {
        "aliases": written,
        "naming an old resource": naming,
        "written back": naming - missed,
    }
    counts |= {"contradicted": {(x.where[0], x.old) for x in against}}
    fixes = Counter(f"fix: {each.fix.safety}" for each in (*outcome.fixed, *outcome.findings))
    return Counter({"commits": 1, **{name: len(each) for name, each in counts.items()}, **fixes})


def alias_commits(clone: Path) -> Iterator[str]:
    for commit in git(
        clone, "log", "--no-merges", "--format=%h", r"-G\bAlias\(", "--", "*.py"
    ).split():
        added = git(clone, "show", "--format=", commit, "--", "*.py").splitlines()
        if any(x.startswith("+") and "Alias(" in x and "kms.Alias(" not in x for x in added):
            yield commit


def main(checkout: str, *commits: str) -> None:
    totals: Counter[str] = Counter()
    with clone_of(checkout, "pulumi") as clone:
        for commit in commits or list(alias_commits(clone)):
            totals.update(replay(clone, commit))
            print(commit, "replayed", flush=True)
    print(*(f"{name}: {count}" for name, count in totals.items()), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
