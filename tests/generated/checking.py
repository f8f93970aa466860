"""The whole check: generate, patch, deploy, plan and judge."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from codemods.gathering import grouped
from tests.generated import judging, patching, planning
from tests.generated.cases import Case
from tests.support.cli import write_tree
from tests.support.terraform import BOTH_ENGINES


class Failure(NamedTuple):
    case: Case
    files: dict[str, str]
    messages: list[str]

    def kept_in(self, folder):
        """Writes the case as deployed, as stackmend saw it and as patched. Says what failed."""
        case = self.case
        for name, files in {"base": case.base, "before": case.files, "after": self.files}.items():
            write_tree(folder / case.name / name, files | case.unseen)
        messages = (f"  {message}" for message in dict.fromkeys(self.messages))
        return "\n".join([f"seed {case.seed}, left in {folder / case.name}", *messages])


@dataclass
class Tally:
    cases: int = 0
    patched: int = 0
    findings: Counter = field(default_factory=Counter)  # by rule and safety
    planned: Counter = field(default_factory=Counter)  # safe fixes, by rule
    plans: Counter = field(default_factory=Counter)  # by engine; a case is planned on two states
    failures: list[Failure] = field(default_factory=list)  # stackmend's
    invalid: list[Failure] = field(default_factory=list)  # these fail without their patch too

    def __add__(self, other):
        return Tally(*(own + getattr(other, name) for name, own in vars(self).items()))

    def __str__(self):
        lines = [f"{self.cases} cases, {self.patched} with a patch"]
        lines.append(f"{'rule':30} {'safe':>6} {'unsafe':>6} {'none':>6}  safe and planned")
        for rule in sorted({rule for rule, _ in self.findings}):
            counts = " ".join(f"{self.findings[rule, x]:6}" for x in ("safe", "unsafe", "none"))
            lines.append(f"{rule:30} {counts}  {self.planned[rule]:16}")
        lines += [f"{count} plans by {engine}" for engine, count in self.plans.items()]
        lines.append(f"{len(self.invalid)} invalid cases, {len(self.failures)} failures")
        return "\n".join(lines)


def check(cases, command):
    """`command` starts a build of stackmend."""
    with TemporaryDirectory() as folder:
        patches = patching.patches(cases, Path(folder), command)
    return check_patches(cases, patches)


def check_patches(cases, patches):
    tally = Tally(len(cases))
    for case in cases:
        patch = patches[case.seed]
        tally.findings.update((each["rule"], each["fix"]) for each in patch.findings)
        if patch.errors:
            tally.failures.append(Failure(case, patch.files, patch.errors))
    patched = [x for x in cases if patches[x.seed].files != x.files]
    tally.patched += len(patched)
    for aws, alike in grouped((x.aws, x) for x in patched).items():
        with TemporaryDirectory() as folder, planning.stack(Path(folder), aws) as stack:
            _check_in(stack, alike, patches, tally)
    return tally


def _check_in(stack, cases, patches, tally):
    invalid = stack.deploy(cases)
    deployed = [x for x in cases if x.seed not in invalid]
    failed = {}
    for engine in BOTH_ENGINES:
        readable = [x for x in deployed if engine == "OpenTofu" or not x.is_tofu]
        plans = stack.plans(engine, readable, {x.seed: patches[x.seed].files for x in readable})
        tally.plans[engine] += len(planning.STATES) * len(plans)
        faults = {x.seed: judging.faults(x, patches[x.seed], plans[x.seed]) for x in readable}
        suspects = [x for x in readable if faults[x.seed]]
        controls = stack.plans(engine, suspects, {x.seed: x.base for x in suspects})
        for case in suspects:
            excuses = judging.unsettled(controls[case.seed])
            blamed = invalid if excuses else failed
            blamed.setdefault(case.seed, []).extend(
                f"{engine}: {message}" for message in excuses or faults[case.seed]
            )
    for case in cases:
        patch = patches[case.seed]
        if case.seed in failed:
            tally.failures.append(Failure(case, patch.files, failed[case.seed]))
        if case.seed in invalid:
            tally.invalid.append(Failure(case, case.files, invalid[case.seed]))
        else:
            tally.planned.update(patch.fixed)
