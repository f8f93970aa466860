"""Every golden case under all rules at once, and with the shortcuts for speed on and off."""

import subprocess
import sys

import pytest

import hcl_rewrite.layout
import hcl_rewrite.syntax
from codemods.api import result_of
from codemods.engine import fixing, inspection, run, visits
from codemods.engine.registry import rule_ids
from codemods.terraform import language
from tests.support.cli import read_tree, stackmend, write_tree
from tests.support.golden import cases, comments, no_longer_formatted

ALL = ("--select", ",".join(rule_ids()))
ASSUMED = "so the newest is assumed"


@pytest.fixture(scope="module")
def fixed(tmp_path_factory):
    """Each case's project after a fix with all rules, and the files that it then has."""
    projects = {}

    def fix(case, *flags):
        if (case, flags) not in projects:
            project = case.lay_out(tmp_path_factory.mktemp("all"))
            result = stackmend(project, "fix", *case.arguments, *ALL, *flags)
            assert result.status == 0, result.err
            projects[case, flags] = project, read_tree(project)
        return projects[case, flags]

    return fix


@pytest.mark.parametrize("flags", [(), ("--unsafe-fixes",)], ids=["safe", "unsafe"])
@pytest.mark.parametrize("case", cases(), ids=str)
def test_all_rules_settle_as_they_would_in_turn(case, flags, fixed, tmp_path, monkeypatch):
    project, after = fixed(case, *flags)
    arguments = (*case.arguments, *ALL, *flags)
    again = stackmend(project, "diff", *arguments)
    assert (again.status, again.data) == (0, b"")
    assert not comments(case.files("before")) - comments(after)

    together = fixing.compatible

    def of_first_rule(ready, footprint):
        return together([each for each in ready if each.rule == ready[0].rule], footprint)

    monkeypatch.setattr(fixing, "compatible", of_first_rule)
    if patch := stackmend(case.lay_out(tmp_path), "diff", *arguments).data:
        subprocess.run(["git", "apply"], input=patch, cwd=tmp_path, check=True)
    assert read_tree(tmp_path) == after


@pytest.mark.parametrize("suffix", [pytest.param(".tf", marks=pytest.mark.engines), ".py"])
def test_all_rules_keep_files_formatted(suffix, fixed, tmp_path):
    trees = {(case, "after"): fixed(case, "--unsafe-fixes")[1] for case in cases()}
    assert not no_longer_formatted(suffix, trees, tmp_path)


@pytest.mark.parametrize("case", cases(), ids=str)
def test_shortcuts_change_no_result(case, tmp_path, monkeypatch):
    """On: as in the largest run, and for the largest file. Off: every step on everything."""
    project = case.lay_out(tmp_path)
    write_tree(project, {"second/unit.tf": "locals {}\n"})
    asked = []
    monkeypatch.setattr(run, "plan", lambda settings, _: asked.append(settings) or sys.exit())
    stackmend(project, "diff", *case.arguments, *ALL, "--unsafe-fixes")
    monkeypatch.undo()

    def results(shortcuts):
        settings = asked[0]._replace(shortcuts=shortcuts)
        found = [result_of(command(settings)) for command in (run.check, run.plan)]
        # A rule that runs though none of its needles occurs may ask for a version all the same.
        return [each._replace(notes=[n for n in each.notes if ASSUMED not in n]) for each in found]

    with monkeypatch.context() as quick:
        quick.setattr(inspection, "SMALL_RUN", 0)
        quick.setattr(visits, "FILES_PER_WORKER", 1)
        quick.setattr(visits, "usable_cores", lambda: 2)
        quick.setattr(hcl_rewrite.syntax, "LARGE_BYTES", 0)
        with_shortcuts = results(True)
    # These three lie below the project, so its switch doesn't reach them.
    monkeypatch.setattr(hcl_rewrite.syntax, "_large_trees", {})
    monkeypatch.setattr(hcl_rewrite.layout, "_cuts", lambda document: [0, document.end])
    monkeypatch.setattr(language, "_changed_part", lambda old, new: new.content)
    assert results(False) == with_shortcuts
