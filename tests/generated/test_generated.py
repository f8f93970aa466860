"""The quick set of generated cases and expressions, and proof that their checks can fail."""

import pytest

from codemods.terraform import functions
from tests.generated import patching
from tests.generated.cases import SEEDS_A_PROVIDER, case
from tests.generated.checking import check, check_patches
from tests.generated.console import check_expressions
from tests.support.cli import COMMAND

pytestmark = pytest.mark.engines


@pytest.mark.parametrize("seed", range(4))
def test_the_evaluator_agrees_with_both_consoles(tmp_path, seed):
    answers, wrong = check_expressions(tmp_path, seed, 2000)
    assert wrong == []
    assert answers["read"] > 15 * answers["not read"]


def test_a_wrong_function_is_caught(tmp_path, monkeypatch):
    monkeypatch.setitem(functions._ON_TEXT, ("upper", 1), str)
    _, wrong = check_expressions(tmp_path, 0, 1000)
    assert any("upper(" in each for each in wrong)


@pytest.mark.parametrize("seeds", [range(100), range(SEEDS_A_PROVIDER, SEEDS_A_PROVIDER + 40)])
def test_safe_fixes_plan_no_harm(seeds):
    tally = check([case(seed) for seed in seeds], COMMAND)
    assert {x.case.seed: x.messages for x in [*tally.failures, *tally.invalid]} == {}
    assert tally.planned.total() > len(seeds) / 2


def test_wrong_patches_are_caught(tmp_path):
    spoilers = {
        "\n  to   = terraform_data.": "\n  to   = terraform_data.x_",
        'status = "Enabled"': 'status = "Suspended"',
    }
    cases = [case(seed) for seed in range(100)]
    patches, spoilt = patching.patches(cases, tmp_path, COMMAND), {}
    for old, new in spoilers.items():
        # Several, as a block may have no instance.
        for each in [x for x in cases if _adds(old, x, patches[x.seed])][:3]:
            patch = patches[each.seed]
            files = {name: text.replace(old, new) for name, text in patch.files.items()}
            spoilt[each.seed] = patch._replace(files=files)
    tally = check_patches([x for x in cases if x.seed in spoilt], spoilt)
    said = " ".join(message for x in tally.failures for message in x.messages)
    assert "has versioning Enabled, and its new resources say ['Suspended']" in said
    assert ": delete" in said


def _adds(code, case, patch):
    """Once, and with nothing but safe fixes."""
    before, after = ("".join(files.values()).count(code) for files in (case.files, patch.files))
    return (before, after) == (0, 1) and len(patch.fixed) == len(patch.findings)
