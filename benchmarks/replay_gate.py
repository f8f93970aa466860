"""Checks each of a repository's latest commits against its parent, as a gate would have.

    python -m benchmarks.replay_gate CHECKOUT [--language pulumi] [--commits 300] [--notes]

Prints every finding of the rules that compare, to be judged. It works in a temporary clone.
The languages are `terraform`, `pulumi` for Python, and `typescript`.
"""

import argparse
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import codemods
from codemods.engine.tree import BEARING, SUFFIXES
from codemods.git.command import git

RULES = {
    "terraform": ("tf-rename-moved", "tf-data-loss"),
    "pulumi": ("pulumi-rename-alias", "pulumi-data-loss"),
    "typescript": ("pulumi-rename-alias", "pulumi-data-loss"),
}
ADAPTERS = {"terraform": "terraform", "pulumi": "python", "typescript": "typescript"}
CODE = {
    "terraform": ("*.tf", "*.tfvars", "*.hcl"),
    "pulumi": ("*.py", "*Pulumi.*.yaml"),
    "typescript": (*(f"*{ending}" for ending in SUFFIXES["typescript"]), "*Pulumi.*.yaml"),
}
_CONSTANT_NOTES = ("Nothing constrains", "The Pulumi project")
_PINS = {
    "terraform": (),
    "pulumi": ("*.toml", "*.lock", "*requirements*.txt"),
    "typescript": ("yarn.lock",),
}


@contextmanager
def clone_of(checkout: str, *languages: str) -> Iterator[Path]:
    """For the files that the languages' rules read, less bulky tables. None is checked out yet."""
    with TemporaryDirectory() as folder:
        git(Path.cwd(), "clone", "-q", "--shared", "--no-checkout", checkout, folder)
        wanted = []
        for language in languages or ["terraform"]:
            wanted += [f"*{ending}" for ending in BEARING[ADAPTERS[language]] if ending != ".csv"]
            wanted += _PINS[language]
        git(Path(folder), "sparse-checkout", "set", "--no-cone", *wanted)
        yield Path(folder).resolve()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout")
    parser.add_argument("--language", choices=RULES, default="terraform")
    parser.add_argument("--commits", type=int, default=300)
    parser.add_argument("--until", default="HEAD", help="the newest commit to replay")
    parser.add_argument("--notes", action="store_true")
    options = parser.parse_args()
    totals: Counter[str] = Counter()
    seconds = []
    # A program whose code is not checked out would seem to have lost it.
    sharing = [each for each in RULES if RULES[each] == RULES[options.language]]
    with clone_of(options.checkout, *sharing) as clone:
        wanted = ("--first-parent", "--min-parents=1", f"-{options.commits}", options.until)
        for commit in git(
            clone, "rev-list", "--abbrev-commit", *wanted, "--", *CODE[options.language]
        ).split():
            git(clone, "checkout", "-q", "--force", "--detach", commit)
            start = sum(os.times()[:4])
            result = codemods.check(clone, select=RULES[options.language], base="HEAD^")
            seconds.append((sum(os.times()[:4]) - start, commit))
            totals.update(["commits", *["commits with findings"] * bool(result.findings)])
            for each in result.findings:
                totals[each.rule] += 1
                print(commit, each.rule, each.fix, f"{each.path}:{each.line}", each.message)
            for error in result.errors:
                totals["errors"] += 1
                print(commit, "error", *error)
            notes = [note for note in result.notes if not note.startswith(_CONSTANT_NOTES)]
            totals["notes"] += len(notes)
            for note in notes if options.notes else ():
                print(commit, "note", note)
    print(*(f"{name}: {count}" for name, count in totals.items()), sep="\n")
    (middle, _), (longest, slowest) = sorted(seconds)[len(seconds) // 2], max(seconds)
    print(f"seconds of CPU: {middle:.2f} at the median, {longest:.1f} for {slowest}")
    print("over 8 s:", *(f"{commit} ({took:.0f})" for took, commit in seconds if took > 8))


if __name__ == "__main__":
    main()
