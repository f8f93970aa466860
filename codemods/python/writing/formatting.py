"""Applies edits, and has ruff lay out what they changed and nothing else.

`ruff format --range` takes one range a call, and widens it to whole statements. So a file that
ruff would leave as it is goes to it whole, and of any other, all the changed pieces go together.
"""

import posixpath
import subprocess
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import libcst as cst
from ruff.__main__ import find_ruff_bin  # type: ignore[import-untyped]

from codemods.engine.findings import Edit, splice
from codemods.engine.project import Project
from codemods.engine.tree import upward
from codemods.errors import FileError
from codemods.gathering import grouped, table
from codemods.pulumi.layout.lines import spliced
from codemods.python.folders import Folders
from codemods.python.reading.file import PythonFile
from codemods.python.reading.located import Located
from codemods.python.writing.items import Brackets, is_bracketed
from codemods.python.writing.style import style_of
from hcl_rewrite.edits import in_order

_FLAGS = ("format", "--no-cache", "--no-force-exclude", "--config", "format.line-ending='lf'")
_HIDDEN_COLON = "\U0010fffd"
_SEPARATOR = "__stackmend_piece__\n"
_BRACKETS: dict[type, str] = {cst.Arg: "()", cst.Element: "()", cst.DictElement: "{}"}
_OPENERS = {"()": "_(", "{}": "{"}


def formatted(file: PythonFile, text: str, *overrides: str) -> str | None:
    """None if ruff fails, which leaves a patch right but not laid out."""
    project = file.program.project
    config, is_ruffs = _nearest_config(file.program.folders, file.path)
    # Settings that are black's, or that this ruff refuses, still give their main points.
    attempts = [[], _main_points(config)] if is_ruffs else [_main_points(config)]
    common = [*_FLAGS, *(f"--config={each}" for each in overrides)]
    common += [f"--stdin-filename={project.settings.root / file.path}", "-"]
    # `# fmt: off` is for the author's lines, which stay anyway; it would leave ours as one heap.
    for mark in ("# fmt", "#fmt", "# yapf"):
        text = text.replace(f"{mark}:", mark + _HIDDEN_COLON)
    for flags in attempts:
        with suppress(OSError, subprocess.CalledProcessError):
            command = [find_ruff_bin(), *common, *flags]
            data = subprocess.check_output(command, input=text.encode(), stderr=subprocess.DEVNULL)
            return data.decode().replace(_HIDDEN_COLON, ":")
    return None


def _nearest_config(folders: Folders, path: str) -> tuple[dict[str, Any], bool]:
    with suppress(FileError):  # Broken settings are as good as none.
        for folder in upward(posixpath.dirname(path)):
            for name in (".ruff.toml", "ruff.toml"):
                if folders.has(folder, name):
                    return folders.toml(posixpath.join(folder, name)), True
            tools = table(folders.toml(posixpath.join(folder, "pyproject.toml")), "tool")
            for tool in ("ruff", "black"):
                if tool in tools:
                    return table(tools, tool), tool == "ruff"
    return {}, False


def _main_points(config: dict[str, Any]) -> list[str]:
    given = {key.replace("_", "-"): v for key, v in (config | table(config, "format")).items()}
    flags = ["--isolated"]
    if (length := str(given.get("line-length"))).isdecimal() and 0 < int(length) <= 320:
        flags.append(f"--config=line-length={int(length)}")
    if given.get("skip-magic-trailing-comma"):
        flags.append("--config=format.skip-magic-trailing-comma=true")
    if given.get("skip-string-normalization"):
        flags.append("--config=format.quote-style='preserve'")
    return flags


class _Stretch(NamedTuple):
    """Lines that can be laid out alone: statements, or an item between `brackets`."""

    start: int
    end: int
    brackets: str = ""


def laid_out(file: PythonFile, edits: Sequence[Edit]) -> str:
    """The file's new text."""
    ruffs_own = file.program.project.memo(_ruffs_own)
    if ruffs_own.get(file.path) == file.text or formatted(file, file.text) == file.text:
        text = splice(file.text, edits)
        ruffs_own[file.path] = formatted(file, text) or text
        return ruffs_own[file.path]
    left = dict.fromkeys(in_order(_narrowed(file, edit) for edit in edits))
    pieces = grouped((piece, edit) for edit in left for piece in _pieces_around(file, edit))
    texts = {p: (file.text[p.start : p.end], spliced(file.text, *p[:2], pieces[p])) for p in pieces}
    results = _each_formatted(file, {(text, p.brackets) for p in texts for text in texts[p]})
    taken = []
    for piece, (old, new) in texts.items():
        was, now = results.get((old, piece.brackets)), results.get((new, piece.brackets)) or new
        is_ruffs = was == old if old else not piece.brackets
        must_wrap = old.count("\n") <= 1 and now.count("\n") > new.count("\n")
        if (is_ruffs or must_wrap) and all(edit in left for edit in pieces[piece]):
            taken.append(file.edit(piece.start, piece.end, now))
            for edit in pieces[piece]:
                del left[edit]
    return splice(file.text, [*taken, *left])


def _ruffs_own(project: Project) -> dict[str, str]:
    """What ruff last made of each file, which the next pass of fixes needn't ask about."""
    return {}


def _narrowed(file: PythonFile, edit: Edit) -> Edit:
    """Without the neighbouring text that an insertion took in."""
    kept, text = file.text[edit.start : edit.end], edit.text
    if file.line_start(edit.start) == edit.start and text.endswith(f"\n{kept}"):
        return edit._replace(end=edit.start, text=text.removesuffix(kept))
    return edit._replace(start=edit.end, text=text[1:]) if kept == text[:1] == "\n" else edit


def _pieces_around(file: PythonFile, edit: Edit) -> Iterator[_Stretch]:
    """The outermost first."""
    lines = file.nodes(cst.SimpleStatementLine)
    index = bisect_right(lines, edit.start, key=file.start) - 1
    line = Located(file, lines[index] if index >= 0 else file.module)
    is_lines = edit.text.endswith("\n") and edit.start == file.line_start(edit.start)
    is_inside = (
        index >= 0 and edit.end <= line.line_end and not (is_lines and edit.start == line.start)
    )
    if is_inside and len(lines[index].body) == 1:
        items = sorted(line.within(*_BRACKETS), key=lambda item: item.start)
        for each in (line, *(item for item in items if item.start <= edit.start)):
            end = line.line_end + 1 if each is line else _end_if_alone(each)
            if edit.end <= min(end, each.line_end):
                yield _Stretch(each.line_start, end, _BRACKETS.get(type(each.node), ""))
    if is_lines:
        yield _Stretch(edit.start, edit.end, "()" * is_inside)


def _end_if_alone(item: Located) -> int:
    """Of its lines, or of the item where no comma follows it. -1 if it shares its lines."""
    around = Brackets(item.parent) if is_bracketed(item.parent) else None
    if around and around.has_own_lines(at := around.index(item)):
        return item.line_end + 1 if around.comma_end(at) else item.end
    return -1


def _each_formatted(
    file: PythonFile, pieces: set[tuple[str, str]]
) -> dict[tuple[str, str], str | None]:
    """Lines and their brackets, in one call. What can't be laid out has no result."""
    indent = style_of(file).indent
    settings = ["format.quote-style='preserve'", "format.indent-style='tab'"]
    if indent != "\t":
        settings[1:] = ["format.indent-style='space'", f"indent-width={len(indent)}"]
    framed = {piece: _Framed.of(*piece, indent) for piece in pieces if piece[0].strip()}
    whole = formatted(file, "".join(each.text + _SEPARATOR for each in framed.values()), *settings)
    outputs = zip(framed, whole.split(_SEPARATOR) if whole else (), strict=False)
    return {piece: framed[piece].taken_from(output, indent) for piece, output in outputs}


class _Framed(NamedTuple):
    """Lines, among enough made-up code to be valid at their indentation."""

    head: list[str]
    lines: str
    tail: list[str]
    margin: str
    depth: int
    comma: str = ""  # that a last item lacks

    @staticmethod
    def of(lines: str, brackets: str, indent: str) -> "_Framed":
        margin = lines.lstrip("\n").removesuffix(lines.lstrip())
        depth = -(-len(margin) // len(indent))
        margins = [margin[: level * len(indent)] for level in range(depth)]
        if not brackets:
            head = [*(f"{each}if _:" for each in margins), f"{margin}pass"]
            return _Framed(head, lines, [], margin, depth)
        # A comment and a second item keep the brackets open, whatever the settings.
        *outer, last = margins or [""]
        head = [*(f"{each}if _:" for each in outer), f"{last}_ = {_OPENERS[brackets]}", "#"]
        comma = "" if lines.endswith((",", "\n")) else ","
        return _Framed(head, lines, ["**_,", brackets[1]], margin, max(depth, 1), comma)

    @property
    def text(self) -> str:
        return "\n".join((*self.head, self.lines.strip("\n") + self.comma, *self.tail, ""))

    def taken_from(self, output: str, indent: str) -> str | None:
        rows = output.strip("\n").split("\n")[len(self.head) : -len(self.tail) or None]
        if self.margin != (ours := indent * self.depth):
            if any(mark in self.lines for mark in ('"""', "'''", "\\\n")):
                return None  # Lines inside a string must not move.
            rows = [row and self.margin + row.removeprefix(ours) for row in rows]
        laid = "\n".join(rows).strip("\n").removesuffix(self.comma)
        return self.lines.replace(self.lines.strip("\n"), laid)
