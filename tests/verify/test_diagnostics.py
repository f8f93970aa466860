"""Which errors are new does not depend on the order that the engine gives them in."""

from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from codemods.verify.diagnostics import Diagnostic, new_errors


def error(block, code, line=1, detail="It is not declared."):
    return Diagnostic(True, "Reference to an undeclared name", detail, f"a.tf:{line}", block, code)


ERRORS = st.lists(st.builds(error, *map(st.sampled_from, ("abc", "xyz", (1, 2)))), max_size=7)


@given(ERRORS, ERRORS, st.randoms())
def test_any_order_gives_the_same_errors(before, after, random):
    def shuffled(errors):
        return random.sample(errors, len(errors))

    assert new_errors(shuffled(before), shuffled(after)) == new_errors(before, after)
    assert new_errors(before, shuffled(before)) == []
    assert len(new_errors(before, after)) >= len(after) - len(before)


@pytest.mark.parametrize("before", list(permutations([error("a", "x"), error("a", "y")])))
def test_an_edited_line_and_a_renamed_block_each_find_their_excuse(before):
    assert new_errors(list(before), [error("a", "z"), error("b", "x")]) == []


def test_of_two_alike_the_one_at_a_new_place_is_new():
    old, new = error("a", "x", line=5), error("a", "x", line=2)
    assert new_errors([old], [old, new]) == [new]


def test_another_suggestion_is_the_same_error():
    old, new = (error("a", "x", detail=f'Not declared. Did you mean "{name}"?') for name in "mn")
    assert new_errors([old], [new]) == []
