"""Replays the commits of a Pulumi repository that add aliases, with those taken out.

    python -m benchmarks.replay_aliases CHECKOUT [COMMIT...] [--language typescript]

Prints each alias that was not written back, and each of ours that the authors didn't write. An
alias is judged by what it does: which old resource it gives to which new one, in which stack.
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sized
from itertools import product
from pathlib import Path
from typing import NamedTuple

from benchmarks.alias_removal import python, typescript
from benchmarks.comparing import program_in, with_base
from benchmarks.replay_gate import ADAPTERS, CODE, clone_of
from codemods.engine.run import plan
from codemods.engine.settings import Settings
from codemods.engine.source import Source
from codemods.engine.tree import SUFFIXES, upward
from codemods.git.command import answer, git
from codemods.pulumi.aliases import declared_aliases

Place = tuple[str, int]  # of an alias
_WORDS = {"pulumi": "Alias(", "typescript": "aliases"}
_REMOVERS = {"pulumi": python.without_new_aliases, "typescript": typescript.without_new_aliases}


class Link(NamedTuple):
    where: tuple[str, str | None]  # a program and a stack
    old: str
    new: str


def edited_code(clone: Path, language: str) -> list[str]:
    edited = git(clone, "diff", "--name-only", "HEAD^", "HEAD", "--", *CODE[language]).splitlines()
    return [path for path in edited if path.endswith(SUFFIXES[ADAPTERS[language]])]


def settings_for(clone: Path, language: str) -> Settings:
    """For the programs that the commit edits, and in TypeScript the packages; else for all."""
    folders = {folder for path in edited_code(clone, language) for folder in upward(path)}
    mark = "Pulumi.yaml" if language == "pulumi" else "package.json"
    programs = tuple(sorted(x for x in folders if (clone / x / mark).exists())) or ("",)
    rules = ("pulumi-rename-alias",)
    return Settings(clone, paths=programs, select=rules, unsafe_fixes=True, base="HEAD^")


def links(clone: Path, language: str) -> dict[Link, set[Place]]:
    """What the aliases in the working tree do."""
    project = with_base(settings_for(clone, language))
    found: dict[Link, set[Place]] = defaultdict(set)
    for folder in sorted(project.checked):
        program = program_in(project, folder, language)
        is_seen_through_programs = program.is_library and program.has_programs
        for succession in () if is_seen_through_programs else program.successions():
            where = folder, succession.inventories[1].stack.name
            for new in succession.after.values():
                for alias in declared_aliases(new)[0]:
                    hits = {*succession.found_by(new, [alias])} - {*succession.found_by(new, [])}
                    for old, source in product(hits, filter(None, [alias.source])):
                        link = Link(where, f"{old.above} {old.label}", f"{new.above} {new.label}")
                        found[link].add((source.path, source.line))
    return found


def take_out_new_aliases(clone: Path, language: str) -> Iterator[Place]:
    renamed = ("--name-status", "-M", "--diff-filter=R")
    moves = git(clone, "diff", *renamed, "HEAD^", "HEAD", "--", *CODE[language])
    old_paths = {new: old for _, old, new in (line.split("\t") for line in moves.splitlines())}
    for path in edited_code(clone, language):
        if (file := clone / path).exists() and _WORDS[language].encode() in file.read_bytes():
            earlier = Source(
                path, answer(clone, "show", f"HEAD^:{old_paths.get(path, path)}") or ""
            )
            text, lines = _REMOVERS[language](earlier, Source(path, file.read_text()))
            file.write_text(text)
            yield from ((path, line) for line in lines)


def replay(clone: Path, commit: str, language: str) -> Counter[str]:
    git(clone, "checkout", "-q", "--force", "--detach", commit)
    theirs = links(clone, language)
    written = set(take_out_new_aliases(clone, language))
    anyway = links(clone, language) if theirs else {}
    outcome = plan(settings_for(clone, language))
    for change in outcome.changes:
        (clone / change.path).write_bytes(change.after)
    ours = links(clone, language).keys() - anyway.keys()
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


def alias_commits(clone: Path, language: str) -> Iterator[str]:
    wanted = ("--no-merges", "--min-parents=1", "--format=%h", "-G" + re.escape(_WORDS[language]))
    for commit in git(clone, "log", *wanted, "--", *CODE[language]).split():
        git(clone, "checkout", "-q", "--force", "--detach", commit)
        if list(take_out_new_aliases(clone, language)):
            yield commit


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout")
    parser.add_argument("commits", nargs="*")
    parser.add_argument("--language", choices=_REMOVERS, default="pulumi")
    options = parser.parse_args()
    totals: Counter[str] = Counter()
    with clone_of(options.checkout, options.language) as clone:
        for commit in options.commits or list(alias_commits(clone, options.language)):
            totals.update(replay(clone, commit, options.language))
            print(commit, "replayed", flush=True)
    print(*(f"{name}: {count}" for name, count in totals.items()), sep="\n")


if __name__ == "__main__":
    main()
