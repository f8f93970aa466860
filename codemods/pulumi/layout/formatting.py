"""Lays out a statement, or an item of a call or collection, as `ruff format` would."""

from functools import lru_cache

import libcst as cst

from codemods.pulumi.layout.expressions import Expressions, Operation, bracketed
from codemods.pulumi.layout.printer import (
    HARD,
    SPACE,
    Doc,
    EndOfLine,
    IfBroken,
    Indent,
    joined,
    render,
)
from codemods.pulumi.layout.style import Style
from codemods.pulumi.python.syntax import Syntax

Formattable = cst.Expr | cst.Assign | cst.AnnAssign | cst.AugAssign | cst.Return


@lru_cache(maxsize=1024)  # Each pass works out again the fixes that are still waiting.
def format_statement(code: str, style: Style, indentation: str, comment: str = "") -> str:
    """One simple statement that starts at `indentation`. `comment` only takes up room."""
    if _needs_no_layout(code, style, f"{indentation}{code}  {comment}"):
        return code
    syntax = _parsed(f"{code}\n")
    line = syntax.module.body[0]
    assert isinstance(line, cst.SimpleStatementLine)
    statement = line.body[0]
    if not isinstance(statement, Formattable) or statement.value is None:
        return code
    value = statement.value
    head = syntax.text[: syntax.start(value)]
    expressions = Expressions(syntax, style)

    def printed(doc: Doc) -> str:
        return _render([head, doc], style, indentation, indentation, "", comment)

    if isinstance(value, cst.Tuple) and not value.lpar and not syntax.comments(0, len(code)):
        elements = joined([",", SPACE], [expressions.doc(each) for each in value.elements])
        comma: Doc = "," if len(value.elements) == 1 else IfBroken(",")
        return printed(bracketed(IfBroken("("), [elements, comma], IfBroken(")")))
    if isinstance(statement, cst.Expr) or (syntax.comments(0, syntax.end(value)) and value.lpar):
        return printed(expressions.doc(value))
    if isinstance(value, Operation | cst.IfExp | cst.Comparison | cst.ConcatenatedString):
        bare = expressions.doc(value, parentheses=False)
        return printed(bracketed(IfBroken("("), bare, IfBroken(")")))
    if not isinstance(value, cst.Call):
        return printed(expressions.doc(value))
    bare = expressions.doc(value, parentheses=False)
    plain = printed(bare)
    if style.fits(indentation + plain.partition("\n")[0]):
        return plain
    wrapped = printed(["(", Indent([HARD, bare]), HARD, ")"])
    return wrapped if style.fits(indentation + wrapped) else plain


def format_header(keywords: str, code: str, style: Style, indentation: str) -> str:
    """The first line of an `if` or a `for`, whose expression is `code`."""
    syntax = _parsed(f"({code}\n)\n")
    value = syntax.nodes(cst.Expr)[0].value
    doc = Expressions(syntax, style).doc(value, parentheses=False)
    if not isinstance(value, cst.Call | cst.List | cst.Tuple | cst.Subscript):
        doc = bracketed(IfBroken("("), doc, IfBroken(")"))
    return render([f"{keywords} ", doc, ":"], style, indentation, indentation)


def format_item(
    code: str,
    style: Style,
    before: str,
    after: str = "",
    comment: str = "",
    *,
    in_dict: bool = False,
) -> str:
    """An argument, element or dict entry, between `before` and `after` on its line."""
    if _needs_no_layout(code, style, f"{before}{code}{after}  {comment}"):
        return code
    syntax = _parsed(f"{{{code}\n}}\n" if in_dict else f"f({code}\n)\n")
    item = syntax.nodes(cst.Dict)[0].elements[0] if in_dict else syntax.nodes(cst.Call)[0].args[0]
    indentation = before[: len(before) - len(before.lstrip())]
    doc = Expressions(syntax, style).doc(item)
    return _render(doc, style, indentation, before, after, comment)


def _needs_no_layout(code: str, style: Style, line: str) -> bool:
    """Spares parsing a short line that has no trailing comma to break it."""
    packed = code.replace(" ", "")
    return not any(mark in packed for mark in ("\n", ",)", ",]", ",}")) and style.fits(
        line.rstrip()
    )


def _render(doc: Doc, style: Style, indentation: str, before: str, after: str, comment: str) -> str:
    text = render([doc, after, EndOfLine(comment) if comment else ""], style, indentation, before)
    return text.removesuffix(after + (f"  {comment}" if comment else ""))


def _parsed(text: str) -> Syntax:
    return Syntax(text, cst.parse_module(text))
