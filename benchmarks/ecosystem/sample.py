"""Prints safe patches of a saved run to read, spread over its rules and repositories."""

import argparse
import random
from collections.abc import Iterable
from itertools import chain, zip_longest
from typing import TypeVar

from benchmarks.ecosystem.results import Patch, Run, load
from codemods.gathering import grouped

T = TypeVar("T")


def sample(run: Run, count: int, seed: int) -> list[tuple[str, Patch]]:
    """The rules take turns, and within a rule the repositories do."""
    # Several commits of a repository often get the very same patch.
    distinct = {
        _changed_lines(patch): (name, patch)
        for name, result in run.items()
        for patch in result.patches
        if patch.safety == "safe"
    }
    pool = list(distinct.values())
    random.Random(seed).shuffle(pool)
    by_rule = grouped((patch.rule, (name.partition("@")[0], (name, patch))) for name, patch in pool)
    chosen = _in_turn(_in_turn(grouped(each).values()) for each in by_rule.values())[:count]
    return sorted(chosen, key=lambda each: (each[1].rule, each[0], each[1].path))


def _changed_lines(patch: Patch) -> tuple[bytes, ...]:
    hunks = patch.diff.partition(b"\n@@")[2]
    return tuple(line for line in hunks.splitlines() if line.startswith((b"+", b"-")))


def _in_turn(groups: Iterable[Iterable[T]]) -> list[T]:
    return [each for each in chain.from_iterable(zip_longest(*groups)) if each is not None]


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.ecosystem.sample", description=__doc__)
    parser.add_argument("saved", metavar="DIR", help="what --save wrote")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chosen = sample(load(options.saved), options.count, options.seed)
    for number, (name, patch) in enumerate(chosen, 1):
        print(f"# {number}. {patch.rule} in {name}", patch.diff.decode(errors="replace"), sep="\n")


if __name__ == "__main__":
    main()
