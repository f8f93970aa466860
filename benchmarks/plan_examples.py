"""Counts the examples of terraform-aws-modules that `verify` plans with no values supplied.

    python -m benchmarks.plan_examples CHECKOUTS ENGINE PLUGINS vpc rds eks/karpenter ...

CHECKOUTS holds clones with their tags, named like `terraform-aws-vpc`: those to measure and those
that the examples call. The edit is a comment, so each plan should be empty.
"""

import argparse
import re
import shutil
import time
from collections import Counter
from enum import Enum
from pathlib import Path
from tempfile import TemporaryDirectory

import hcl_rewrite as hcl
from benchmarks.module_registry import checkout_of, registry
from benchmarks.plan_commands import Commands, commit_all, run

# How `init` says that a provider or a module can't be had.
_UNAVAILABLE = re.compile(
    r"Error: (?:Failed to query available provider packages|Module not found"
    r"|Unresolvable module version constraint|Failed to download module).*"
)
_REASON_LENGTH = 400


class Outcome(Enum):
    EMPTY = "empty plan"
    NOT_EMPTY = "PLANNED, BUT NOT EMPTY"
    NOT_PLANNED = "NOT PLANNED"
    LEFT_OUT = "left out"


def examples_of(checkout: Path) -> list[str]:
    """The modules under examples/ that none of the others calls."""
    files = list((checkout / "examples").rglob("*.tf"))
    called = {
        (file.parent / str(source.value)).resolve()
        for file in files
        for call in hcl.parse(file.read_text("utf-8")).blocks("module")
        if isinstance(source := call.value("source"), hcl.Literal)
    }
    roots = {file.parent for file in files} - called
    return sorted(root.relative_to(checkout).as_posix() for root in roots)


def add_comment(module: Path) -> None:
    """To its first file. A repository of submodules has none at its root."""
    for file in sorted(module.glob("*.tf"))[:1]:
        file.write_bytes(b"# A comment.\n" + file.read_bytes())


def measure(checkout: Path, example: str, commands: Commands) -> tuple[Outcome, str]:
    with TemporaryDirectory() as scratch:
        copy = Path(scratch, checkout.name)
        shutil.copytree(checkout, copy, symlinks=True, ignore=shutil.ignore_patterns(".git"))
        commit_all(copy)
        add_comment(copy)
        add_comment(copy / example)
        done = run(commands.verify(example), copy)
        heading = rf"(?m)^([A-Z ]+): module {re.escape(example)}\n((?: .*\n)*)"
        paragraph = re.search(heading, done.stdout)
        verdict, said = paragraph.groups() if paragraph else ("", done.stdout + done.stderr)
        if "expected plan: no changes" in said and verdict == "HELD":
            return Outcome.EMPTY, ""
        if "expected plan:" in said:
            return Outcome.NOT_EMPTY, _from("expected plan:", said)
        # The engine alone decides what is left out, so that no fault of `verify` can pass for it.
        errors = " ".join(run(commands.init(), copy / example).stderr.split())
        if unavailable := _UNAVAILABLE.search(errors):
            return Outcome.LEFT_OUT, unavailable[0]
        return Outcome.NOT_PLANNED, _from("not checked:", said)


def _from(words: str, text: str) -> str:
    """On one line, and all of it where the words are absent."""
    return " ".join(text[max(text.find(words), 0) :].split())


def totals(tally: Counter[Outcome]) -> str:
    tried = tally.total() - tally[Outcome.LEFT_OUT]
    planned = tried - tally[Outcome.NOT_PLANNED]
    return (
        f"{tally.total()} examples, {tally[Outcome.LEFT_OUT]} left out, {tried} tried\n"
        f"{planned} planned with no values ({planned / max(tried, 1):.0%}), "
        f"{tally[Outcome.NOT_PLANNED]} not planned\n"
        f"{tally[Outcome.EMPTY]} of those planned gave an empty plan"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", type=Path)
    parser.add_argument("engine", help="terraform, tofu, or the absolute path of either")
    parser.add_argument("plugins", type=Path)
    parser.add_argument("names", nargs="+", help="a repository (vpc) or an example (vpc/simple)")
    options = parser.parse_args()
    checkouts = options.checkouts.resolve()
    chosen: list[tuple[Path, str]] = []
    for name in options.names:
        repository, _, only = name.partition("/")
        checkout = checkout_of(checkouts, repository)
        examples = [one for one in examples_of(checkout) if not only or one == f"examples/{only}"]
        if not examples:
            parser.error(f"{name} names no example in {checkout}")
        chosen += [(checkout, example) for example in examples]

    tally: Counter[Outcome] = Counter()
    with TemporaryDirectory() as home:
        commands = Commands(options.engine, options.plugins.resolve(), Path(home))
        with registry(checkouts, commands.cli_config):
            for checkout, example in chosen:
                start = time.perf_counter()
                outcome, reason = measure(checkout, example, commands)
                tally[outcome] += 1
                result = f"{outcome.value} ({time.perf_counter() - start:.0f} s)"
                print(f"{checkout.name}/{example}: {result}", reason[:_REASON_LENGTH], flush=True)
    print(totals(tally))


if __name__ == "__main__":
    main()
