"""Random edits on random documents, judged by another parser and by terraform fmt."""

import random
import subprocess
from unittest.mock import patch

import hcl2
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hcl_rewrite as hcl
from hcl_rewrite import layout, syntax
from hcl_rewrite.lines import lines_in
from tests.support import engines
from tests.support.cli import read_tree, write_tree

VALUES = [
    "1",
    '"a = b # c"',
    '"é${var.x}/"',
    "[1, 2]",
    "[\n1,\n2, # two\n]",
    "{\nk = 1\nlonger = [\n2,\n]\n}",
    "f(\nx.y,\n)",
    "merge({\na = 1\n}, {\nbb = 2\n})",
    "<<EOT\n  raw = {\n\nEOT",
    "a ? b : c",
]


def random_body(rng, names, depth):
    lines = []
    for _ in range(rng.randint(0 if depth else 1, 5)):
        name = "n" * rng.randint(1, 9) + str(next(names))
        lines += [""] * (rng.random() < 0.3) + [f"# above {name}"] * (rng.random() < 0.2)
        if depth == 0 or (depth < 3 and rng.random() < 0.3):
            short = rng.random() < 0.2
            inside = " z = 1 " if short else f"\n{random_body(rng, names, depth + 1)}"
            lines.append(f"{name} {{{inside}}}")
        else:
            value = rng.choice(VALUES)
            beside = f" # beside {name}" * (rng.random() < 0.3 and "<<" not in value)
            lines.append(f"{name} = {value}{beside}")
    return "".join(f"{line}\n" for line in lines)


def random_document(seed):
    return random_body(random.Random(seed), iter(range(10**6)), 0)


def meaning(body):
    return {
        item.name if isinstance(item, hcl.Attribute) else item.type: (
            "".join(item.value.text.split()) if isinstance(item, hcl.Attribute) else meaning(item)
        )
        for item in body.items
    }


def random_edit(rng, document):
    """Edits, and the same change made to a plain model of the document."""
    model = place = meaning(document)
    block = document
    while block.blocks() and (block is document or rng.random() < 0.4):
        block = rng.choice(block.blocks())
        place = place[block.type]
    value = rng.choice(VALUES)
    choice = rng.randrange(4) if block.items else rng.randrange(2)
    if choice == 0:
        place["added"] = "".join(value.split())
        return hcl.set_attribute(block, "added", value), model
    if choice == 1:
        place["new"] = {"v": "".join(value.split())}
        return hcl.add(block, hcl.NewBlock("new", (), [hcl.NewAttribute("v", value)])), model
    item = rng.choice(block.items)
    name = item.name if isinstance(item, hcl.Attribute) else item.type
    moved = place.pop(name)
    if choice == 2:
        return hcl.remove(item), model
    model[name] = moved
    return hcl.move(item, document), model


@given(st.integers(), st.sampled_from(["\n", "\r\n"]))
def test_an_edit_changes_what_it_says_and_nothing_else(seed, newline):
    document = hcl.parse(random_document(seed).replace("\n", newline))
    edits, expected = random_edit(random.Random(seed), document)
    text = hcl.apply(document, edits)
    assert meaning(hcl.parse(text)) == expected
    assert text.count("\n") == text.count(newline)
    assert set(hcl2.loads(text.replace("\r", ""))) - {"__comments__", "__inline_comments__"} == set(
        expected
    )
    untouched = [
        b for b in document.blocks() if not any(b.start <= e.start <= b.end for e in edits)
    ]
    assert all(block.with_comments.text in text for block in untouched)


@given(st.integers(), st.sampled_from(["\n", "\r\n"]))
def test_working_on_what_changed_gives_what_working_on_all_gives(seed, newline):
    rng, names = random.Random(seed), iter(range(10**6))
    text = "".join(random_body(rng, names, 0) for _ in range(4)).replace("\n", newline)
    with patch.object(syntax, "LARGE_BYTES", 0):
        document = hcl.parse(text, "large.tf")
        edits, _ = random_edit(rng, document)
        edited = hcl.parse(hcl.apply(document, edits), "large.tf")
    with patch.object(layout, "_cuts", lambda document: [0, document.end]):
        afresh = hcl.parse(hcl.apply(document, edits), "small.tf")
    assert edited.content == afresh.content
    assert list(lines_in(edited)) == list(lines_in(afresh))
    assert str(edited._syntax) == str(afresh._syntax)


@given(st.text(st.characters(codec="utf-8") | st.sampled_from('${}%"\\\n')))
def test_quoted_text_stays_text(text):
    value = hcl.parse(f"x = {hcl.quote(text)}\n").value("x")
    assert (value.string, list(hcl.references(value))) == (text, [])


@pytest.mark.engines
def test_formatted_documents_stay_formatted(tmp_path):
    def formatted(files):
        command = [engines.terraform(), "fmt", write_tree(tmp_path, files)]
        subprocess.run(command, check=True, capture_output=True, env={"CHECKPOINT_DISABLE": "1"})
        return {name: data.decode() for name, data in read_tree(tmp_path).items()}

    edited = {}
    for name, text in formatted({f"{n}.tf": random_document(n) for n in range(400)}).items():
        document = hcl.parse(text)
        edited[name] = hcl.apply(document, random_edit(random.Random(name), document)[0])
    assert formatted(edited) == edited
