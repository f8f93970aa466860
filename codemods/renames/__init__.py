"""Pairs the resources that vanished with those that appeared, whatever the language.

A language describes both versions of its code as `Resource`s, calls `match`, and writes a cure
for each `Rename`.
"""

from codemods.renames.matcher import match
from codemods.renames.model import Code, Matches, Problem, Ref, Rename, Resource, Unpaired, Value
from codemods.renames.values import joined

__all__ = [
    "Code",
    "Matches",
    "Problem",
    "Ref",
    "Rename",
    "Resource",
    "Unpaired",
    "Value",
    "joined",
    "match",
]
