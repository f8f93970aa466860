"""The text of a template file, as an expression and as the code that it would come to."""

from collections.abc import Iterator

import hcl_rewrite as hcl

_OPENING = "value = <<STACKMEND\n"


def as_expression(template: str) -> hcl.Expression:
    """Raises ParseError."""
    return hcl.parse(f"{_OPENING}{template}\nSTACKMEND\n").attributes["value"].value


def masked(template: str) -> str:
    """As long, with blanks for each tag, or a name for one that stands for a value.

    What a directive holds is there once, whatever its condition. Raises ParseError.
    """
    text = _OPENING + template
    for start, end in _tags(as_expression(template)):
        before = text[text.rfind("\n", 0, start) + 1 : start]
        filler = "_" if text[start] == "$" and before.strip() else " "
        first, *others = text[start:end].split("\n")
        lines = [filler * len(first), *(" " * len(line) for line in others)]
        text = text[:start] + "\n".join(lines) + text[end:]
    while (start := text.find("%{")) >= 0:  # `else`, `endif` and `endfor` are left
        end = max(text.find("}", start) + 1, start + 2)
        text = text[:start] + " " * (end - start) + text[end:]
    return text.removeprefix(_OPENING)


def _tags(code: hcl.Expression) -> Iterator[tuple[int, int]]:
    content = code.document.content
    for part in (*getattr(code, "parts", ()), *getattr(code, "otherwise", ())):
        if isinstance(part, hcl.Directive):
            yield content.index("%{", part.start), content.index("}", part.subject.end) + 1
            yield from _tags(part)
        elif isinstance(part, hcl.Expression):
            yield content.rindex("${", 0, part.start), content.index("}", part.end) + 1
