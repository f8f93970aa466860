"""Both Pulumi rules that compare with the base, on everyday changes."""

import pytest

import codemods
from tests.renames.generated_refactors import RULES, faults
from tests.renames.pulumi_changes import CHANGES
from tests.support.cli import findings, read_tree
from tests.support.git import Repo


def changed(folder, name):
    old, new = map(CHANGES[name].version, (1, 2))
    repo = Repo.create(folder, old)
    repo.write(dict.fromkeys(old))
    repo.write(new)
    return repo.root


def notes_of(result):
    return [note for note in result.notes if not note.startswith("Nothing constrains")]


@pytest.mark.parametrize("name", CHANGES)
def test_what_is_said_and_written(name, tmp_path):
    root, change = changed(tmp_path, name), CHANGES[name]
    result = codemods.check(root, select=RULES)
    words = ["loss" if each.rule.endswith("loss") else each.fix for each in result.findings]
    assert (words + ["note"] * len(notes_of(result)), result.errors) == (change.says.split(), []), (
        result
    )
    in_full = codemods.check(root, select=RULES, shortcuts=False)
    assert (in_full.findings, notes_of(in_full)) == (result.findings, notes_of(result))
    left = codemods.fix(root, select=RULES, unsafe_fixes=True)
    assert (len(left.findings), left.errors) == (words.count("loss") + words.count("none"), [])
    texts = [f"{x.message} {x.reason}" for x in result.findings] + result.notes
    code = " ".join(b" ".join(read_tree(root).values()).decode().split())
    code = (
        code.replace("( ", "(")
        .replace(", )", ")")
        .replace(" )", ")")
        .replace("[ ", "[")
        .replace(", ]", "]")
        .replace(" ]", "]")
    )
    assert [each for each in change.shows if not any(each in x for x in (*texts, code))] == [], (
        texts,
        code,
    )


@pytest.mark.parametrize(
    "name", [x for x, y in CHANGES.items() if {"none", "loss"} & {*y.says.split()}]
)
def test_the_comment_that_a_finding_offers_clears_it(name, tmp_path):
    root = changed(tmp_path, name)
    offered = [x for x in codemods.check(root, select=RULES).findings if "`# stackmend" in x.reason]
    for each in offered:
        comment = "#" + each.reason.partition("`#")[2].partition("`")[0]
        file = root / each.path
        file.write_text(f"{comment}\n{file.read_text()}")
    assert not {x.message for x in offered} & {
        x.message for x in codemods.check(root, select=RULES).findings
    }


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("a switch in a stack's file", "Pulumi.qa.yaml"),
        ("a shared switch's default", "lib/parts.py"),
    ],
)
def test_checking_the_edited_file_alone_finds_what_it_does_elsewhere(name, path, tmp_path):
    assert [each["rule"] for each in findings(changed(tmp_path, name), path)] == [
        "pulumi-data-loss"
    ]


def test_without_the_rename_rule_a_rename_is_a_loss(tmp_path):
    root = changed(tmp_path, "a case of a match")
    [found] = codemods.check(root, select=RULES[1:]).findings
    assert "deletes the queue aws.sqs.Queue(a) in the stack qa" in found.message
    assert codemods.check(root, select=RULES, allow_delete=["a"]).findings == []


@pytest.mark.engines
@pytest.mark.parametrize("seed", [0, 1])
def test_generated_refactors_under_the_real_sdk(seed, tmp_path):
    assert faults(seed, tmp_path) == {}
