"""Each Pulumi golden case has a TypeScript twin with the same verdicts.

The twin's file `differs` has a line for each exception: `- safe: why` for a finding that only
the Python case has, and `+ unsafe: why` for one that only the twin has.
"""

import json
from collections import Counter

import pytest

from tests.support.golden import cases

ORIGINALS = [case for case in cases("pulumi-*") if not case.is_twin]


def verdicts(case):
    found = json.loads((case.folder / "findings.json").read_text("utf-8"))
    return Counter((each["rule"], each["severity"], each["fix"]) for each in found)


def exceptions(twin):
    found = {"-": Counter(), "+": Counter()}
    listed = twin.folder / "differs"
    for line in listed.read_text("utf-8").splitlines() if listed.exists() else []:
        head, _, why = line.partition(":")
        assert why.strip(), f"{listed}: `{line}` gives no reason"
        sign, fix = head.split()
        found[sign][fix] += 1
    return found["-"], found["+"]


def fixes(found):
    return Counter(fix for _, _, fix in found.elements())


@pytest.mark.parametrize("case", ORIGINALS, ids=str)
def test_the_twin_has_the_same_verdicts(case):
    python, twin = verdicts(case), verdicts(case.twin)
    only_python, only_twin = exceptions(case.twin)
    assert fixes(python) + only_twin == fixes(twin) + only_python
    assert fixes(python - twin) <= only_python
    assert fixes(twin - python) <= only_twin
