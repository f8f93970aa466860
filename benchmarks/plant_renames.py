"""Renames the resources and calls of a repository, one at a time, and counts what `fix` cures.

    python -m benchmarks.plant_renames CHECKOUT [--language typescript] [--renames 200] [--seed 0]

It works in a temporary clone. The languages are as for `replay_gate`.
"""

import argparse
import random
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from benchmarks.planting import Candidate, python, terraform, typescript
from benchmarks.replay_gate import clone_of
from codemods.git.command import git

_CANDIDATES: dict[str, Callable[[Path], Sequence[Candidate]]] = {
    "terraform": terraform.candidates,
    "pulumi": python.candidates,
    "typescript": typescript.candidates,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout")
    parser.add_argument("--language", choices=_CANDIDATES, default="terraform")
    parser.add_argument("--renames", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--all", action="store_true", help="list the cured ones too")
    options = parser.parse_args()
    totals: Counter[str] = Counter()
    with clone_of(options.checkout, options.language) as clone:
        git(clone, "checkout", "-q", "--detach", "HEAD")
        found = _CANDIDATES[options.language](clone)
        chosen = random.Random(options.seed).sample(found, min(options.renames, len(found)))
        for each in chosen:
            each.plant()
            result, reason = each.verdict()
            git(clone, "checkout", "-q", "--", ".")
            totals[result] += 1
            if result != "cured" or options.all:
                print(result, each, reason, flush=True)
    print(*(f"{name}: {count}" for name, count in totals.most_common()), sep="\n")


if __name__ == "__main__":
    main()
