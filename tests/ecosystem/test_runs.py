"""The ecosystem check as it is run: its counts, saved runs, differences and samples."""

import shlex
import sys
from collections import Counter
from pathlib import Path

import pytest

from benchmarks.ecosystem import counts, differences
from benchmarks.ecosystem.__main__ import main
from benchmarks.ecosystem.results import Finding, Patch, Result, load
from benchmarks.ecosystem.sample import sample
from tests.support import engines
from tests.support.cli import read_tree, write_tree
from tests.support.git import Repo
from tests.support.golden import GOLDEN, Case

QUEUE = 'resource "aws_sqs_queue" "{}" {{\n  name = "jobs"\n}}\n'


def faulty(fault):
    return shlex.join([sys.executable, str(Path(__file__).with_name("faulty_build.py")), fault])


def finding(address, fix, reason=None):
    return Finding("rule", "main.tf", 1, address, "A trap.", fix, reason)


@pytest.mark.engines
def test_this_build_keeps_its_promises_and_is_compared_with_each_parent(tmp_path, capsys):
    engines.terraform()
    folder, saved = tmp_path / "checkouts", tmp_path / "saved"
    policy = Case(GOLDEN / "tf-data-source-locals" / "example").files("before")
    renamed = Repo.create(folder / "renamed", {**policy, "queue.tf": QUEUE.format("old")})
    renamed.commit({"queue.tf": QUEUE.format("new")})
    Repo.create(folder / "first-commit", {"main.tf": "resource {{\n"})
    Case(GOLDEN / "pulumi-iam-delete-before-replace" / "example").lay_out(folder / "no-git")
    before = read_tree(folder)

    assert main([str(folder), "--base", "HEAD^", "--save", str(saved)]) == 0

    report = capsys.readouterr().out
    assert "| tf-rename-moved | 1 | 1 | 1 | 0 | 0 | 100% |" in report
    assert "- first-commit/main.tf:1: " in report
    patches = read_tree(saved / "patches")
    assert list(patches) == [
        "pulumi-iam-delete-before-replace/safe/no-git.patch",
        "tf-data-source-locals/safe/renamed.patch",
        "tf-rename-moved/safe/renamed.patch",
    ]
    assert [b"+moved {" in patch for patch in patches.values()] == [False, False, True]
    assert read_tree(folder) == before


def test_a_broken_promise_fails_the_run_and_names_checkout_and_file(tmp_path, capsys):
    folder = write_tree(tmp_path / "checkouts", {"app/main.py": 'a = "old_safe"\n'})
    saved = str(tmp_path / "saved")
    assert main([str(folder), "--build", faulty("none"), "--save", saved]) == 0
    assert list(load(saved)) == ["app"]
    capsys.readouterr()
    reports = []
    for other in (saved, faulty("none")):
        assert main([str(folder), "--build", faulty("layout"), "--against", other]) == 1
        reports.append(capsys.readouterr().out)
    assert reports[0] == reports[1]
    assert "- app/main.py breaks “a formatted file stays formatted”" in reports[0]
    assert "- safe-rule, safe, changed: 1\n  - app/main.py\n" in reports[0]
    assert main([saved]) == 0
    assert "| safe-rule | 1 | 1 | 1 | 0 | 0 | 100% |" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--only", "other*"], "holds no checkout"),
        (["--against", "no-such-build"], "neither a command nor a saved run"),
        (["--save", "app/results"], "must be outside"),
    ],
)
def test_a_run_that_would_mislead_is_refused(arguments, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(write_tree(tmp_path, {"app/main.py": ""}))
    with pytest.raises(SystemExit) as stop:
        main([".", *arguments])
    assert message in f"{stop.value.code} {capsys.readouterr().err}"


def test_reasons_are_grouped_without_names_and_ranked_by_cause():
    floor = 'It needs {}, but "{}" in {} admits others. Raise the floor.'
    findings = [
        finding("a", "none", "It reaches aws_iam_role.a and module.b[0].c."),
        finding("b", "unsafe", floor.format("3.75", "~> 3.0", "app/versions.tf")),
        finding("c", "unsafe", floor.format("1.1", ">= 1", "main.tf") + " It reads `arn`."),
        finding("d", "none", floor.format("4", "3", "a.tf") + " It reaches aws_lb.web."),
        finding("e", "safe"),
    ]
    assert list(counts.reasons({"app": Result(findings, [])})) == [
        "- rule",
        "  - 2 unsafe, 1 none: It needs …, but … in … admits others. Raise the floor. "
        "(app/main.tf:1)",
        "  - 2 none: It reaches …. (app/main.tf:1)",
        "  - 1 unsafe: It reads …. (app/main.tf:1)",
    ]


def test_findings_that_were_added_went_or_changed_in_safety():
    old = [finding("same", "safe"), finding("twice", "safe"), finding("twice", "safe")]
    new = [finding("same", "safe"), finding("twice", "unsafe", "Why."), finding("new", "none")]
    runs = differences.in_common(
        {"app": Result(old, []), "moved-on": Result(old, [], commit="a")},
        {"app": Result(new, []), "moved-on": Result([], [], commit="b")},
    )
    assert list(differences.findings(*runs)) == [
        "- rule, added → none: 1",
        "  - app/main.tf:1 new",
        "- rule, safe → gone: 1",
        "  - app/main.tf:1 twice",
        "- rule, safe → unsafe: 1",
        "  - app/main.tf:1 twice: Why.",
    ]
    assert list(differences.table(*runs))[-1] == "| rule | 3 → 1 | 0 → 1 | 0 → 1 | 100% → 33% |"


def test_a_sample_has_safe_patches_of_every_rule_and_repository_and_none_twice():
    def patches(rule, safety, numbers):
        return [Patch(rule, safety, f"{n}.tf", f"\n@@\n+{rule}{n}\n".encode()) for n in numbers]

    run = {
        "big": Result([], [], patches=patches("common", "safe", range(50))),
        "big@old": Result([], [], patches=patches("common", "safe", range(50))),
        "small": Result([], [], patches=patches("common", "safe", [50])),
        "rare": Result([], [], patches=patches("rare", "safe", [0]) + patches("x", "unsafe", [0])),
    }
    chosen = sample(run, 3, seed=1)
    assert Counter(name.partition("@")[0] for name, _ in chosen) == {
        "big": 1,
        "small": 1,
        "rare": 1,
    }
    assert chosen == sample(run, 3, seed=1)
    assert len(sample(run, 1000, seed=1)) == 52
