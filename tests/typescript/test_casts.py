"""A cast to a type with several dots in its name, which the grammar cuts short."""

import pytest

from codemods.engine.source import Source
from codemods.typescript.reading.syntax import Syntax


@pytest.mark.parametrize("word", ["as", "satisfies"])
@pytest.mark.parametrize(
    "written",
    [
        "a.b.C",
        "a.b.c.d.E",
        "a.b.C | undefined",
        "A & a.b.C",
        "a.b.C<d.e.F>",
        'a.b.C["k"]',
        "a.b.C[]",
    ],
)
def test_the_cast_has_its_whole_type(word, written):
    file = Syntax(Source("index.ts", f'f("é", {{ a: 1 }} {word} {written}, (x as a.B).c);\n'))
    _, cast, read = file.nodes("arguments")[0].children
    value, type_ = cast.children
    assert (value.kind, file.text[type_.start : type_.end]) == ("object", written)
    assert read.kind == "member_expression"
    leaves = [each for each in type_.walk() if each.kind.endswith("identifier") and each.text]
    assert all(x.text.isidentifier() and x.text == file.text[x.start : x.end] for x in leaves)
