"""Text to a libcst tree, or an error that names file, line and cause."""

import sys
from functools import lru_cache

import libcst as cst

from codemods.engine.source import Source
from codemods.errors import FileError
from codemods.python.reading.limits import MAX_CHAIN, refuse_past_limits
from codemods.python.reading.native import native_error

_FRAMES_PER_LEVEL = 10


@lru_cache(maxsize=128)  # A program is loaded again after each pass of fixes.
def parse(source: Source) -> cst.Module:
    refuse_past_limits(source)
    sys.setrecursionlimit(max(sys.getrecursionlimit(), MAX_CHAIN * _FRAMES_PER_LEVEL))
    try:
        return cst.parse_module(source.text)
    except cst.ParserSyntaxError as error:
        raise _explained(source, error.raw_line, error.message) from None
    except (cst.CSTValidationError, cst.CSTLogicError, SyntaxError) as error:
        raise _explained(source, 1, str(error)) from None


def _explained(source: Source, line: int, message: str) -> FileError:
    """libcst has no line for a bad token and lists every token it expected; Python is clearer."""
    cause = message.splitlines()[0] if not message.startswith("parser error") else "invalid syntax"
    error = native_error(source.text)
    if isinstance(error, SyntaxError):
        # Far above libcst's line, Python may have tripped on syntax newer than itself.
        may_be_newer = error.msg.startswith(("invalid syntax", "f-string", "expected '('"))
        if error.lineno and not (may_be_newer and error.lineno < line - 2):
            line, cause = error.lineno, error.msg
    elif isinstance(error, ValueError):
        line, cause = source.text.count("\n", 0, source.text.find("\0")) + 1, str(error)
    return FileError(source.path, min(line, source.text.count("\n")), f"syntax error: {cause}")
