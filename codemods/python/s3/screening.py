"""Spares libcst the files whose buckets can't matter: Python's own parser is ten times as fast."""

from codemods.python.program import Program
from codemods.python.reading.limits import is_too_large
from codemods.python.reading.native import may_pass
from codemods.python.s3 import BUCKET_NEEDLES
from codemods.python.s3.classes import KEYWORDS

_CLASSES = ("Bucket", "BucketV2")
_HINTS = (*KEYWORDS, "**", "Args", "args")


def paths_with_inline_settings(program: Program) -> list[str]:
    sources = ((path, program.sources[path]) for path in program.paths_with(BUCKET_NEEDLES))
    return [
        path
        for path, source in sources
        if any(hint in source.text for hint in _HINTS)
        and (is_too_large(source) or may_pass(source.text, _CLASSES, tuple(KEYWORDS)))
    ]
