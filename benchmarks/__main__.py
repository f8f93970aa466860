"""`make bench`: stackmend beside its peers, on FOLDER or on generated repositories."""

import subprocess
import sys
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from benchmarks import repositories as generated
from benchmarks.programs import STACKMEND, installed
from benchmarks.timing import Command, Cost, in_turn

PARSE_ALL = (
    "import libcst, pathlib\n"
    "for path in pathlib.Path().rglob('*.py'): libcst.parse_module(path.read_bytes())"
)


def check(folder: Path, *arguments: str, statuses: tuple[int, ...] = (1,)) -> Command:
    return Command([*STACKMEND, "check", *arguments], folder, statuses)


def report(work: str, ours: Cost, other: Cost, name: str, goal: float | None = None) -> None:
    ratio = ours.seconds / other.seconds
    verdict = f" (goal {goal}x: {'met' if ratio <= goal else 'MISSED'})" if goal else ""
    print(
        f"{work}: {ours.seconds:.3f} s, {ours.megabytes:.0f} MB; "
        f"{ratio:.2f}x the {other.seconds:.3f} s of {name}{verdict}",
        flush=True,
    )


def against_terraform(work: str, ours: Command) -> None:
    peers = {
        "terraform": (["fmt", "-check", "-recursive"], (0, 2, 3), 0.4),
        "tflint": (["--recursive"], (0, 1, 2), None),
    }
    for name, (arguments, statuses, goal) in peers.items():
        program = installed(name)
        if program is None:
            print(f"{name} is not installed: run `make engines`")
            continue
        peer = Command([program, *arguments], ours.folder, statuses)
        cost, other = in_turn([ours, peer], rounds=7 if goal else 1)
        report(work, cost, other, " ".join([name, *arguments]), goal)


def against_libcst(work: str, ours: Command) -> None:
    cost, other = in_turn([ours, Command([sys.executable, "-c", PARSE_ALL], ours.folder)], rounds=2)
    report(work, cost, other, "libcst's parse", 0.2)


def typescript(scratch: Path) -> None:
    programs = committed(new(scratch, generated.typescript_monorepo(1_000)))
    (cost,) = in_turn([check(programs)], rounds=3)
    print(
        f"1,000 TypeScript files: {cost.seconds:.2f} s, {cost.megabytes:.0f} MB "
        f"(goal 3 s: {'met' if cost.seconds < 3 else 'MISSED'})",
        flush=True,
    )


def one_file(scratch: Path) -> None:
    """As a pre-commit hook runs it: in a repository, on a file that has just been edited."""
    hcl, python, node = (
        "tree_sitter, tree_sitter_hcl",
        "libcst",
        "tree_sitter, tree_sitter_typescript",
    )
    for files, path, edit, parser in (
        (generated.terraform_monorepo(60), "group_0/module_1/iam.tf", ("-1", "-one"), hcl),
        (generated.pulumi_monorepo(100), "program_1/part_1.py", ("86400", "60"), python),
        (generated.typescript_monorepo(100), "program_1/part1.ts", ("86400", "60"), node),
    ):
        folder = committed(new(scratch, files))
        generated.write(folder, {path: files[path].replace(*edit, 1)})
        imports = Command([sys.executable, "-c", f"import typer, {parser}"], folder)
        cost, other = in_turn([check(folder, path, statuses=(0,)), imports], rounds=21)
        report(
            f"one edited {Path(path).suffix} file", cost, other, f"importing typer, {parser}", 1.5
        )


def growth(scratch: Path) -> None:
    sizes = {
        "12,000 files": [generated.terraform_monorepo(n) for n in (1_200, 12_000)],
        "2,000 findings in a .tf file": [{"a.tf": generated.policies(n)} for n in (200, 2_000)],
        "2,000 findings in a .py file": [{"a.py": generated.grants(n)} for n in (200, 2_000)],
        "2,000 findings in a .ts file": [
            {"a.ts": generated.typescript_grants(n)} for n in (200, 2_000)
        ],
    }
    for work, (small, large) in sizes.items():
        cost, other = in_turn([check(new(scratch, large)), check(new(scratch, small))], rounds=3)
        report(work, cost, other, "a tenth of that", 11)


def renames(scratch: Path) -> None:
    for language, (path, code, old, renamed) in generated.RENAMES.items():
        folder = committed(new(scratch, {path: code(1_000), "Pulumi.yaml": "name: bench\n"}))
        generated.write(folder, {path: code(1_000).replace(old, renamed)})
        rules = ("--select", "tf-rename,pulumi-rename")
        diff = Command([*STACKMEND, "diff", *rules], folder)
        checking, patching = in_turn([check(folder, *rules), diff], rounds=3)
        print(
            f"1,000 {language} renames: check {checking.seconds:.2f} s, "
            f"diff {patching.seconds:.2f} s (goal 5 s)"
        )


def patching(scratch: Path) -> None:
    checkout = str(Path(__file__).parents[1])
    many = ["env", f"PYTHONPATH={checkout}", sys.executable, "-m", "benchmarks.many_rules"]
    diff = [*STACKMEND, "diff"]
    for work, command, text, goal in (
        ("300 rules' fixes in one module", many, generated.queues(300), Cost(3, inf)),
        ("one line of a 2.5 MB file", diff, generated.huge_file(), Cost(10, 600)),
    ):
        (cost,) = in_turn([Command(command, new(scratch, {"main.tf": text}))], rounds=3)
        limits = f"{goal.seconds} s" + (f", {goal.megabytes} MB" if goal.megabytes < inf else "")
        met = cost.seconds < goal.seconds and cost.megabytes < goal.megabytes
        print(
            f"{work}: {cost.seconds:.2f} s, {cost.megabytes:.0f} MB "
            f"(goal {limits}: {'met' if met else 'MISSED'})",
            flush=True,
        )


def new(scratch: Path, files: dict[str, str]) -> Path:
    return generated.write(Path(mkdtemp(dir=scratch)), files)


def committed(folder: Path) -> Path:
    git = ["git", "-c", "user.name=bench", "-c", "user.email=bench@example.com"]
    for arguments in (["init", "-qb", "main"], ["add", "-A"], ["commit", "-qm", "Start"]):
        subprocess.run([*git, *arguments], cwd=folder, check=True)
    return folder


def main() -> None:
    if len(sys.argv) > 1:
        ours = check(folder := Path(sys.argv[1]), statuses=(0, 1, 2))
        if any(folder.rglob("*.tf")):
            against_terraform(str(folder), ours)
        if any(folder.rglob("Pulumi.y*ml")) and any(folder.rglob("*.py")):
            against_libcst(str(folder), ours)
        elif any(folder.rglob("Pulumi.y*ml")):
            (cost,) = in_turn([ours], rounds=3)
            print(f"{folder}: {cost.seconds:.3f} s, {cost.megabytes:.0f} MB")
        return
    with TemporaryDirectory() as name:
        scratch = Path(name)
        modules = committed(new(scratch, generated.terraform_monorepo(1_200)))
        against_terraform("1,200 Terraform files", check(modules))
        patching(scratch)
        programs = committed(new(scratch, generated.pulumi_monorepo(1_000)))
        against_libcst("1,000 Python files", check(programs))
        typescript(scratch)
        one_file(scratch)
        growth(scratch)
        renames(scratch)


if __name__ == "__main__":
    main()
