import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from codemods.engine import run
from codemods.engine.findings import Edit, Finding, Fix
from codemods.engine.registry import all_rules
from codemods.engine.settings import Settings
from codemods.report import markdown
from codemods.report.escaping import code, prose

MARKUP = [
    *"`*_~[]()<>!#@&\\|$:/.'\"-+= \n\r\t",
    *("@team", "#12", "GH-12", "deadbeef", "www.example.com", "http://a.b", "<!--", "a", "1."),
]
hostile = st.lists(st.sampled_from(MARKUP), min_size=1, max_size=12).map("".join)
thorough = settings(max_examples=400)


def parsed(text):
    """The spans of what must be one list item of one paragraph."""
    tokens = MarkdownIt("commonmark").enable("strikethrough").parse(f"- Name: {text}")
    assert len(tokens) == 7
    return tokens[3].children


@thorough
@given(hostile)
def test_a_name_is_one_code_span(name):
    _, span = parsed(code(name))
    assert span.type == "code_inline"
    assert span.content == name.replace("\n", r"\n").replace("\r", r"\r").replace("\t", r"\t")


@thorough
@given(hostile)
def test_a_sentence_leaves_nothing_for_a_forge_to_act_on(text):
    spans = parsed(prose(text))
    assert {span.type for span in spans} <= {"text", "code_inline"}
    bare = " ".join(span.content for span in spans if span.type == "text")
    assert not re.search(r"[@#$!&<~/]|:\w|\w\.[a-z]|\bGH-\d|\bdeadbeef\b", bare)


def test_an_ordinary_sentence_stays_readable():
    plain = (
        'S3 doesn\'t allow it (on 3.75, or 4.x): raise `version = "~> 4.9"`, in a side-by-side way.'
    )
    assert prose(plain) == plain
    assert prose("Set aws_s3_bucket.logs's acl.") == "Set `aws_s3_bucket.logs`'s acl."
    assert prose("Site(web) became Site(shop): look") == "`Site(web)` became `Site(shop)`: look"


def finding(rule, number, fix):
    path = f"modules/ü-{number}/main.tf"
    edits = (Edit(path, 0, 0, "x"),)
    return Finding(path, 1, 1, f"x.n{number}", "Trap", fix._replace(edits=edits), rule=rule.id)


@pytest.fixture
def outcome(tmp_path):
    return run.plan(Settings(tmp_path))


@pytest.mark.parametrize("rule", all_rules(), ids=lambda rule: rule.id)
def test_a_reviewer_learns_the_trap_the_files_the_plan_and_what_is_left(outcome, rule):
    outcome.fixed = [finding(rule, 1, Fix("safe")), finding(rule, 2, Fix("unsafe", (), "Risky."))]
    outcome.findings = [finding(rule, 3, Fix.declined("Ask @team."))]
    text = markdown.description(outcome, 65_000)
    expected = [
        "**1 fix is unsafe**",
        f"## {rule.summary}",
        "- `modules/ü-1/main.tf`: `x.n1`",
        rule.next_plan,
        "- `x.n2`: Trap. Its fix is unsafe: Risky.",
        "## Left for a person",
        "- `x.n3` in `modules/ü-3/main.tf`: Trap. It has no fix: Ask `@team`.",
    ]
    places = [text.index(part) for part in expected]
    assert places == sorted(places)
    why = text.partition("as found at `x.n1`: Trap.\n\n")[2].partition("\n")[0]
    assert why.endswith("."), "the first paragraph under `## Why` must stand alone"
    assert len(markdown.title(outcome)) < 200


def test_a_reviewer_learns_which_versions_were_assumed(tmp_path):
    outcome = run.plan(Settings(tmp_path, assume_version={"aws": "5.1"}))
    outcome.project.unconstrained.add(("terraform", "app"))
    assert (
        "assumes the AWS provider `5.1`, and the newest version of Terraform where nothing"
        in markdown.description(outcome, 65_000)
    )


def test_a_huge_patch_fits_and_keeps_every_rule(outcome):
    for rule in all_rules():
        outcome.fixed += [finding(rule, n, Fix("safe")) for n in range(500)]
        outcome.findings += [finding(rule, n, Fix.declined(f"{n} " * 200)) for n in range(100)]
    text = markdown.description(outcome, 65_000)
    assert 10_000 < len(text.encode()) <= 65_000 and "more, not listed here" in text
    assert all(rule.next_plan in text for rule in all_rules())
    assert text.partition("##")[0].count(": 500 findings") == len(all_rules())
