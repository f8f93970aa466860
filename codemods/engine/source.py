"""A file as rules see it, and the way back to the form that it was saved in."""

import io
from typing import NamedTuple

from codemods.engine.line_diff import LineDiff
from codemods.errors import FileError

BOM = "\ufeff"


class Source(NamedTuple):
    """`text` has LF line ends, a final newline and no BOM, however the file was saved."""

    path: str
    text: str
    raw: bytes | None = None  # kept only where it differs from `text` in UTF-8

    @property
    def data(self) -> bytes:
        return self.text.encode() if self.raw is None else self.raw

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of a character offset, both from 1."""
        return self.text.count("\n", 0, offset) + 1, offset - self.text.rfind("\n", 0, offset)


def decode(path: str, data: bytes) -> Source:
    try:
        saved = data.decode(_encoding(path, data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        cause = f"byte 0x{data[error.start]:02x} is not valid {error.encoding}"
        raise FileError(path, line, f"{cause}; save the file as UTF-8") from None
    text = saved.removeprefix(BOM).replace("\r\n" if "\n" in saved else "\r", "\n")
    if text and not text.endswith("\n"):
        text += "\n"
    plain = text == saved and (data.isascii() or text.encode() == data)
    return Source(path, text, None if plain else data)


def encode(original: Source, text: str) -> bytes:
    """New text in the original's encoding, BOM, line ends and last byte."""
    encoding = _encoding(original.path, original.data)
    saved = original.data.decode(encoding)
    if "\r\n" in saved:
        text = _with_line_ends(saved.removeprefix(BOM), text)
    elif "\r" in saved and "\n" not in saved:
        text = text.replace("\n", "\r")
    if saved.removeprefix(BOM) and not saved.endswith(("\n", "\r")):
        text = text.removesuffix("\n").removesuffix("\r")
    try:
        return ((BOM if saved.startswith(BOM) else "") + text).encode(encoding)
    except UnicodeEncodeError as error:
        line = text.count("\n", 0, error.start) + 1
        raise FileError(original.path, line, f"the fix can't be written in {encoding}") from None


def split_lines(text: str) -> list[str]:
    """Lines with their ends. Unlike `str.splitlines`, only LF ends one, as in git and HCL."""
    return io.StringIO(text, newline="\n").readlines()


def _encoding(path: str, data: bytes) -> str:
    if not path.endswith(".py") or b"coding" not in data[:1024]:
        return "utf-8"
    import tokenize

    try:
        return tokenize.detect_encoding(io.BytesIO(data).readline)[0].removesuffix("-sig")
    except SyntaxError as error:
        raise FileError(path, 1, error.msg) from None


def _with_line_ends(saved: str, text: str) -> str:
    """Lines that stay keep their own end; new lines take the file's usual one."""
    usual = "\r\n" if 2 * saved.count("\r\n") >= saved.count("\n") else "\n"
    old, new = split_lines(saved), split_lines(text)
    lines = [line.replace("\n", usual) for line in new]
    diff = LineDiff([line.replace("\r\n", "\n") for line in old], new)
    for old_at, new_at, size in diff.get_matching_blocks():
        lines[new_at : new_at + size] = old[old_at : old_at + size]
    return "".join(lines)
