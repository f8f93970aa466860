"""Edits are values, so that many can be worked out on one parse and applied together."""

from collections.abc import Iterable
from typing import NamedTuple


class Edit(NamedTuple):
    """Replace the characters `start:end` of the file at `path` with `text`."""

    path: str
    start: int
    end: int
    text: str


def in_order(edits: Iterable[Edit]) -> list[Edit]:
    """Drop repeats and sort. Insertions at one offset keep the order they were given in."""
    ordered = sorted(dict.fromkeys(edits), key=lambda edit: (edit.start, edit.end))
    position = 0
    for edit in ordered:
        if edit.start < position:
            raise ValueError(f"edits overlap at offset {edit.start} of {edit.path}")
        position = edit.end
    return ordered


def splice(text: str, edits: Iterable[Edit]) -> str:
    """Apply edits exactly as they are, with no layout."""
    pieces = []
    position = 0
    for edit in in_order(edits):
        pieces += [text[position : edit.start], edit.text]
        position = edit.end
    return "".join([*pieces, text[position:]])
