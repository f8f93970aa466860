"""Code to insert. It needs no indentation or alignment: `apply` lays it out."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hcl_rewrite.expressions import Expression, Template
from hcl_rewrite.strings import is_identifier, quote


class NewAttribute(NamedTuple):
    """`value` is the text of an expression; comments include their `#`."""

    name: str
    value: str
    comments: Sequence[str] = ()
    beside: str | None = None

    def __str__(self) -> str:
        code = f"{self.name} = {self.value}"
        # Nothing may follow the marker that closes a heredoc.
        if self.beside and "<<" in self.value and "\n" in self.value:
            return "\n".join([*self.comments, self.beside, code])
        return "\n".join([*self.comments, f"{code} {self.beside}" if self.beside else code])


class NewBlock(NamedTuple):
    """Nested blocks get a blank line around them. A string item is code; "" is a blank line."""

    type: str
    labels: Sequence[str] = ()
    items: Sequence["NewItem"] = ()
    comments: Sequence[str] = ()
    beside: str | None = None  # goes after `{`

    def __str__(self) -> str:
        header = " ".join([self.type, *map(quote, self.labels), "{"])
        if not self.items and not self.beside:
            return "\n".join([*self.comments, header + "}"])
        opening = f"{header} {self.beside}" if self.beside else header
        return "\n".join([*self.comments, opening, *lines_of(self.items), "}"])


NewItem = NewAttribute | NewBlock | str


def lines_of(items: Iterable[NewItem]) -> list[str]:
    lines: list[str] = []
    for item in items:
        for line in ["", str(item), ""] if isinstance(item, NewBlock) else [str(item)]:
            if line or (lines and lines[-1]):
                lines.append(line)
    return lines[:-1] if lines and not lines[-1] else lines


def list_of(values: Iterable[str], one_per_line: bool = False) -> str:
    if one_per_line:
        return "[\n" + "".join(f"{value},\n" for value in values) + "]"
    return f"[{', '.join(values)}]"


def object_of(items: Iterable[tuple[str, str]]) -> str:
    """An object with one key on each line."""
    return "{\n" + "".join(f"{key_of(key)} = {value}\n" for key, value in items) + "}"


def key_of(key: str) -> str:
    return key if is_identifier(key) and key != "for" else quote(key)


def keyword(word: str, code: str) -> str:
    """`in` or `if` before some code. `terraform fmt` takes it for a call before a parenthesis."""
    return f"{word}{code}" if code.startswith("(") else f"{word} {code}"


def ends_with_heredoc(expression: Expression) -> bool:
    """If so, whatever follows it must start on a new line."""
    return any(
        isinstance(part, Template) and part.heredoc and part.end == expression.end
        for part in expression.walk()
    )
