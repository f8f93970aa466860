"""The docs can't go stale: pages come from the rules, and examples from the golden cases."""

import re
import subprocess
import sys

import pytest

import codemods
import hcl_rewrite
from codemods.engine.registry import all_rules
from tests.support.cli import CHECKOUT, read_tree
from tests.support.golden import GOLDEN, Case, cases
from tests.support.rule_pages import pages

DOCS = CHECKOUT / "docs"


def fenced(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.S | re.M)


def shows(diff, case):
    """Whether both sides of each hunk stand, line for line, in the case's files."""

    def side(hunk, dropped):
        return "".join(x[1:] + "\n" for x in hunk.splitlines() if not x.startswith(dropped))

    def stands(text, *stages):
        return any(text.encode() in data for stage in stages for data in case.files(stage).values())

    return all(
        stands(side(hunk, "+"), "before", "base")
        and stands(side(hunk, "-"), "after", "after-unsafe")
        for hunk in re.split(r"^(?:@@|--- |\+\+\+ | *\.\.\.$).*\n", diff, flags=re.M)
    )


@pytest.mark.parametrize("rule", all_rules(), ids=lambda rule: rule.id)
def test_a_rule_has_a_page_with_a_real_example(rule):
    for heading in ("What it does", "Why", "Example", "Fix safety"):
        assert f"\n## {heading}\n" in rule.page
    assert shows(fenced(rule.page, "diff")[0], Case(GOLDEN / rule.id / "example"))


def test_the_pages_are_up_to_date():
    written = {name: data.decode() for name, data in read_tree(DOCS / "rules").items()}
    assert written == pages(), "run `make docs`"


@pytest.mark.parametrize("page", ["README.md", "docs/typescript.md"])
def test_the_patches_on_a_page_are_real(page):
    diffs = fenced((CHECKOUT / page).read_text("utf-8"), "diff")
    assert diffs
    assert all(any(shows(diff, case) for case in cases()) for diff in diffs)


def anchors(page):
    prose = re.sub(r"^ *```.*?^ *```", "", page.read_text("utf-8"), flags=re.S | re.M)
    headings = re.findall(r"^#+ (.*)", prose, re.M)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_links_lead_somewhere():
    for page in [CHECKOUT / "README.md", *DOCS.rglob("*.md")]:
        for link in re.findall(r"\]\((?!https?:)([^)\s]+)", page.read_text("utf-8")):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name} links to {link}"
            assert not anchor or anchor in anchors(target), f"{page.name} links to {link}"


def test_the_python_api_is_documented_and_its_examples_run():
    page = (DOCS / "python-api.md").read_text("utf-8")
    names = [*codemods.__all__, *hcl_rewrite.__all__]
    assert [name for name in names if not re.search(rf"`{name}\b", page)] == []
    printed = [
        subprocess.check_output([sys.executable, "-c", example], cwd=CHECKOUT, text=True)
        for example in fenced(page, "python")
    ]
    assert printed == fenced(page, "text")
