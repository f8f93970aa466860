"""The promises that can be read off the files that a patch changed."""

import codecs
import io
import stat
import tokenize
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

import hcl_rewrite
from benchmarks.ecosystem.formatters import CODE, Verdict, verdicts
from benchmarks.ecosystem.results import Breach, Promise
from benchmarks.ecosystem.scratch import Change
from benchmarks.programs import installed


def comments(files: Mapping[str, bytes]) -> Counter[str]:
    found: Counter[str] = Counter()
    for name, data in files.items():
        if name.endswith(".py"):
            tokens = tokenize.tokenize(io.BytesIO(data).readline)
            found.update(token.string.strip() for token in tokens if token.type == tokenize.COMMENT)
        elif name.endswith(CODE):
            found.update(c.text.strip() for c in hcl_rewrite.parse(data.decode()).comments)
    return found


def breaches(root: Path, changes: Mapping[str, Change]) -> Iterator[Breach]:
    before, after = {}, {}
    for path, (old, new) in changes.items():
        if old and not new:
            yield Breach(Promise.FORM, path, "deleted")
        elif old and new and old.mode != new.mode:
            modes = f"was {stat.filemode(old.mode)}, is {stat.filemode(new.mode)}"
            yield Breach(Promise.FORM, path, modes)
        elif new and stat.S_ISLNK(new.mode):
            yield Breach(Promise.FORM, path, "a link was written")
        elif new and stat.S_ISREG(new.mode):
            if old and old.data:
                yield from _changes_of_form(path, old.data, new.data)
            if path.endswith(CODE):
                before[path], after[path] = old.data if old else b"", new.data
    files = [(root / path, side[path]) for side in (before, after) for path in after]
    judged = verdicts(files, installed("terraform"))
    for path, was, now in zip(list(after), judged, judged[len(after) :], strict=False):
        if now < was:
            yield Breach(Promise.PARSES if now is Verdict.BROKEN else Promise.FORMATTED, path)
        if Verdict.BROKEN in (was, now):
            del before[path], after[path]
    # A comment may move to another file with its code.
    lost = comments(before) - comments(after)
    for path in before if lost else ():
        for text in lost & (comments({path: before[path]}) - comments({path: after[path]})):
            yield Breach(Promise.COMMENTS, path, text)


def _changes_of_form(path: str, old: bytes, new: bytes) -> Iterator[Breach]:
    was, now = _form(old), _form(new)
    return (Breach(Promise.FORM, path, trait) for trait in was if was[trait] != now[trait])


def _form(data: bytes) -> dict[str, object]:
    ends = {line[len(line.rstrip(b"\r\n")) :] for line in data.splitlines(keepends=True)}
    return {
        "line ends": ends - {b""} or {b"\n"},
        "final newline": b"" not in ends,
        "BOM": data.startswith(codecs.BOM_UTF8),
        "encoding": data.decode(errors="replace").encode() == data,
    }
