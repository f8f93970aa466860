"""Comments that tell a linter, the compiler or a scanner about one line, and must stay with it."""

import re

from codemods.catalogue.scanners import checks_ignored
from codemods.typescript.reading.syntax import Syntax

_DIRECTIVE = re.compile(
    r"(?://|/\*)\s*(?:@ts-(?:ignore|expect-error)|(?:es|ox)lint-disable-(?:next-)?line"
    r"|tslint:disable-(?:next-)?line|(?:prettier|biome|deno-lint|dprint)-ignore"
    r"|(?:istanbul|c8|v8) ignore|nosemgrep|nosonar|gitleaks:|pragma:|stackmend:)",
    re.IGNORECASE,
)


def is_directive(comment: str) -> bool:
    return is_about_line(comment) or bool(checks_ignored(comment))


def is_about_line(comment: str) -> bool:
    """Whether it would fall on other code if its line went."""
    return bool(_DIRECTIVE.search(comment))


def directives_on(file: Syntax, offset: int) -> list[str]:
    """Those that speak of this line. Code that left the line would be out of their reach."""
    start = file.line_start(offset)
    above = file.comments(file.line_start(start - 1), start) if start else []
    comments = [x for x in above if file.starts_line(x[0]) and "stackmend:" not in x[1]]
    comments += file.comments(start, file.line_end(offset))
    return [text for _, text in comments if is_about_line(text)]
