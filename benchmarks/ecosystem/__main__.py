"""`make ecosystem`: holds a build to every promise of a patch, on a folder of checkouts."""

import argparse
import os
import shlex
import shutil
import sys
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatch
from pathlib import Path

from benchmarks.ecosystem import counts, differences, results
from benchmarks.ecosystem.results import Result, Run
from benchmarks.ecosystem.trial import Build, trial
from benchmarks.programs import STACKMEND
from codemods.errors import StackmendError


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks.ecosystem", description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, metavar="FOLDER", help="holds the checkouts; or a saved run")
    add("--build", default=shlex.join(STACKMEND), metavar="COMMAND", help="default: this one")
    add("--against", metavar="COMMAND|DIR", help="another build, or a saved run, to compare with")
    add("--save", type=Path, metavar="DIR", help="keep the results, and the patches by rule")
    add("--base", default="HEAD", metavar="REF", help="HEAD^ compares each with its parent commit")
    add("--select", default="", metavar="RULES", help="passed on to the builds")
    add("--only", default="*", metavar="GLOB", help="the checkouts with such a name")
    add("--jobs", type=int, default=os.cpu_count(), metavar="N", help="checkouts at a time")
    options = parser.parse_args(arguments)
    if options.jobs < 1:
        parser.error("--jobs must be 1 or more")
    if not options.folder.is_dir():
        parser.error(f"{options.folder} is not a folder")
    if options.save and options.save.resolve().is_relative_to(options.folder.resolve()):
        parser.error("--save must be outside FOLDER")
    return options


def build_of(command: str, options: argparse.Namespace) -> Build:
    # It runs in other folders. A virtual environment's python must stay the link that it is.
    words = [
        os.path.abspath(word) if os.path.isfile(word) else word
        for word in map(os.path.expanduser, shlex.split(command))
    ]
    if not words or not shutil.which(words[0]):
        raise SystemExit(f"{command!r} is neither a command nor a saved run")
    return Build(words, options.base, options.select)


def run_of(source: Build | Path, options: argparse.Namespace) -> Run:
    if isinstance(source, Path):
        return {name: r for name, r in results.load(source).items() if fnmatch(name, options.only)}
    checkouts = [
        path.absolute()
        for path in sorted(options.folder.iterdir())
        if path.is_dir() and fnmatch(path.name, options.only) and not path.name.startswith(".")
    ]

    def tried(checkout: Path) -> tuple[str, Result]:
        try:
            result = trial(source, checkout)
        except (OSError, StackmendError) as error:
            raise SystemExit(f"can't work on a copy of {checkout}: {error}") from None
        tally = f"{len(result.findings)} findings, {len(result.breaches)} broken promises"
        print(f"{checkout.name}: {tally}", file=sys.stderr)
        return checkout.name, result

    with ThreadPoolExecutor(options.jobs) as pool:
        return dict(pool.map(tried, checkouts))


def section(title: str, lines: Iterable[str]) -> None:
    print(f"## {title}", "\n".join(lines) or "None.", sep="\n\n", end="\n\n")


def compare(old: Run, new: Run) -> None:
    before, after = differences.in_common(old, new)
    section(f"From the other build, on {len(after)} checkouts", differences.table(before, after))
    section("Findings that differ", differences.findings(before, after))
    section("Patches that differ", differences.patches(before, after))
    section("Promises that the other build broke", counts.breaches(before))


def main(arguments: Sequence[str] | None = None) -> int:
    options = parse(arguments)
    ours = options.folder if results.is_saved(options.folder) else build_of(options.build, options)
    other = options.against
    if other:
        other = Path(other) if results.is_saved(other) else build_of(other, options)
    run = run_of(ours, options)
    if not run:
        raise SystemExit(f"{options.folder} holds no checkout that matches {options.only}")
    baseline = run_of(other, options) if other else None  # before --save can replace it
    if options.save:
        results.save(run, options.save)
    section(f"Findings in {len(run)} checkouts", counts.table(run))
    section("Reasons for an unsafe fix or none", counts.reasons(run))
    section("Files refused", counts.errors(run))
    if baseline is not None:
        compare(baseline, run)
    section("Broken promises", counts.breaches(run))
    return int(any(result.breaches for result in run.values()))


if __name__ == "__main__":
    sys.exit(main())
