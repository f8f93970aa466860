"""Checks generated cases, or expressions, with real Terraform and OpenTofu."""

import argparse
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from codemods.gathering import grouped
from tests.generated.cases import SEEDS_A_PROVIDER, case
from tests.generated.checking import Tally, check
from tests.generated.console import check_expressions
from tests.support.cli import COMMAND


def run_cases(options):
    command = [sys.executable, str(options.build.absolute())] if options.build else COMMAND
    seeds = range(options.seed, options.seed + options.cases)
    batches = grouped((seed // SEEDS_A_PROVIDER, case(seed)) for seed in seeds).values()
    keep, total = options.keep, Tally()
    with ThreadPoolExecutor(options.jobs) as pool:
        for tally in pool.map(lambda batch: check(batch, command), batches):
            for kind, failures in (("INVALID", tally.invalid), ("FAILURE", tally.failures)):
                for failure in failures:
                    keep = keep or Path(mkdtemp(prefix="stackmend-generated-"))
                    print(kind, failure.kept_in(keep), end="\n\n")
            total += tally
            print(f"{total.cases} of {len(seeds)} cases", flush=True)
    print(total)
    return bool(total.failures)


def run_expressions(options):
    with TemporaryDirectory() as folder:
        answers, wrong = check_expressions(Path(folder), options.seed, options.expressions)
    counts = ", ".join(f"{count} {answer}" for answer, count in answers.most_common())
    print(*wrong, f"{answers.total()} expressions: {counts}", f"{len(wrong)} failures", sep="\n")
    return bool(wrong)


parser = argparse.ArgumentParser(prog="python -m tests.generated", description=__doc__)
what = parser.add_mutually_exclusive_group(required=True)
what.add_argument("--cases", type=int, metavar="N", help="plan the safe fixes of N cases")
what.add_argument("--expressions", type=int, metavar="N", help="compare N with the consoles")
parser.add_argument("--seed", type=int, default=0, help="the first case's; the rest count up")
parser.add_argument("--jobs", type=int, default=2, help="workspaces at a time (default: 2)")
parser.add_argument("--keep", type=Path, metavar="FOLDER", help="where failed cases are left")
parser.add_argument("--build", type=Path, metavar="CLI_PY", help="another checkout's cli.py")
options = parser.parse_args()
sys.exit(run_expressions(options) if options.expressions else run_cases(options))
