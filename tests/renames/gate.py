"""Holds what the Pulumi gate says of a change, and writes for it, against a table's row."""

import re
import textwrap

import codemods
from tests.renames.generated_refactors import RULES
from tests.support.cli import read_tree
from tests.support.git import Repo

_LINE_BREAKS = {"( ": "(", ", )": ")", " )": ")", "[ ": "[", ", ]": "]", " ]": "]", ", }": " }"}


def one_side(marked, side):
    """Of text in which «old¦new» marks an edit: 1 is the old side, and 2 the new."""
    text = textwrap.dedent(marked).lstrip("\n")
    return re.sub(r"«(.*?)¦(.*?)»", rf"\{side}", text, flags=re.S)


def changed(folder, change):
    old, new = map(change.version, (1, 2))
    repo = Repo.create(folder, old)
    repo.write(dict.fromkeys(old))
    repo.write(new)
    return repo.root


def notes_of(result):
    return [note for note in result.notes if not note.startswith("Nothing constrains")]


def on_one_line(root):
    code = " ".join(b" ".join(read_tree(root).values()).decode().split())
    for broken, joined in _LINE_BREAKS.items():
        code = code.replace(broken, joined)
    return code


def assert_said_and_written(change, folder):
    root = changed(folder, change)
    result = codemods.check(root, select=RULES)
    words = ["loss" if each.rule.endswith("loss") else each.fix for each in result.findings]
    said = words + ["note"] * len(notes_of(result))
    assert (said, result.errors) == (change.says.split(), []), (said, result)
    in_full = codemods.check(root, select=RULES, shortcuts=False)
    assert (in_full.findings, notes_of(in_full)) == (result.findings, notes_of(result)), in_full
    left = codemods.fix(root, select=RULES, unsafe_fixes=True)
    incurable = words.count("loss") + words.count("none")
    assert (len(left.findings), left.errors) == (incurable, []), (left, on_one_line(root))
    texts = [*(f"{x.message} {x.reason}" for x in result.findings), *result.notes]
    texts.append(on_one_line(root))
    absent = [each for each in change.shows if not any(each in text for text in texts)]
    assert not absent, (absent, texts)


def assert_offered_comments_clear(change, folder, mark):
    """`mark` starts a comment in the program's language."""
    root = changed(folder, change)
    found = codemods.check(root, select=RULES).findings
    offered = [each for each in found if f"`{mark} stackmend" in (each.reason or "")]
    for each in offered:
        comment = mark + each.reason.partition(f"`{mark}")[2].partition("`")[0]
        file = root / each.path
        file.write_text(f"{comment}\n{file.read_text()}")
    left = {each.message for each in codemods.check(root, select=RULES).findings}
    assert not left & {each.message for each in offered}, left
    return offered
