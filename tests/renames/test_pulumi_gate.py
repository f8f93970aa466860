"""Both Pulumi rules that compare with the base, on everyday changes."""

import pytest

import codemods
from codemods.python.screening import flow
from tests.renames.gate import assert_offered_comments_clear, assert_said_and_written, changed
from tests.renames.generated_refactors import RULES, faults
from tests.renames.pulumi_changes import CHANGES
from tests.support.cli import findings


def _shares_code(change):
    return any(path.endswith("__init__.py") for path in change.version(2))


@pytest.mark.parametrize("name", CHANGES)
def test_what_is_said_and_written(name, tmp_path):
    assert_said_and_written(CHANGES[name], tmp_path)


@pytest.mark.parametrize(
    "name", [x for x, y in CHANGES.items() if {"none", "loss"} & {*y.says.split()}]
)
def test_the_comment_that_a_finding_offers_clears_it(name, tmp_path):
    assert_offered_comments_clear(CHANGES[name], tmp_path, "#")


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("a switch in a stack's file", "Pulumi.qa.yaml"),
        ("a shared switch's default", "lib/parts.py"),
    ],
)
def test_checking_the_edited_file_alone_finds_what_it_does_elsewhere(name, path, tmp_path):
    assert [each["rule"] for each in findings(changed(tmp_path, CHANGES[name]), path)] == [
        "pulumi-data-loss"
    ]


@pytest.mark.parametrize("name", [name for name, each in CHANGES.items() if _shares_code(each)])
def test_an_edit_that_spreads_too_far_to_screen_is_compared_in_full(name, tmp_path, monkeypatch):
    root = changed(tmp_path, CHANGES[name])
    screened = codemods.check(root, select=RULES).findings
    monkeypatch.setattr(flow, "MAX_STEPS", 0)
    assert codemods.check(root, select=RULES).findings == screened


def test_without_the_rename_rule_a_rename_is_a_loss(tmp_path):
    root = changed(tmp_path, CHANGES["a case of a match"])
    [found] = codemods.check(root, select=RULES[1:]).findings
    assert "deletes the queue aws.sqs.Queue(a) in the stack qa" in found.message
    assert codemods.check(root, select=RULES, allow_delete=["a"]).findings == []


@pytest.mark.engines
@pytest.mark.parametrize("seed", [0, 1])
def test_generated_refactors_under_the_real_sdk(seed, tmp_path):
    assert faults(seed, tmp_path) == {}
