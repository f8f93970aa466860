"""Nothing that a TypeScript user is told has Python's words in it."""

import json
import re

import pytest

from codemods.engine import run
from codemods.engine.settings import Settings
from codemods.report import markdown
from tests.support.cli import stackmend
from tests.support.golden import cases

TWINS = [case for case in cases("pulumi-*") if case.is_twin]
PYTHONS = re.compile(
    r"\b(?:True|False|None|Python|pip|kwargs|dictionary|keyword|ResourceOptions\(|json\.dumps)\b"
    r"|# stackmend:|`\*\*|`\w+=|\b[a-z][a-z\d]*(?:_[a-z\d]*)+\b"
)


def foreign_words(text, case):
    """But for those that it quotes from the case's own files."""
    own = b"".join((*case.files("before").values(), *case.files("base").values()))
    return sorted({word for word in PYTHONS.findall(text) if word.encode() not in own})


@pytest.mark.parametrize("case", TWINS, ids=str)
def test_findings_and_notes(case, tmp_path):
    result = stackmend(case.lay_out(tmp_path), "check", *case.arguments)
    assert foreign_words(result.out + result.err, case) == []


@pytest.mark.parametrize("case", [x for x in TWINS if x.folder.name == "example-ts"], ids=str)
def test_sarif_and_pull_requests(case, tmp_path):
    project = case.lay_out(tmp_path)
    sarif = stackmend(project, "check", *case.arguments, "--output-format", "sarif").out
    assert json.loads(sarif)["runs"][0]["results"]
    base = "HEAD" if case.files("base") else None
    outcome = run.plan(Settings(project, select=(case.rule,), base=base))
    text = markdown.description(outcome, 65_000)
    assert "`// stackmend: ignore[RULE] why`" in text
    assert foreign_words(sarif + text, case) == []
