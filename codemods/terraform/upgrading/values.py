"""A row's conversion of a value, as code."""

import hcl_rewrite as hcl
from codemods.catalogue.shapes import Kind
from codemods.catalogue.upgrades.cures import Constants, Conversion, Reference
from codemods.engine.findings import Declined
from codemods.terraform.extraction import presence
from codemods.terraform.extraction.code import bare, branch, literal, operand, read, steppable
from codemods.terraform.extraction.conditions import ALWAYS, Condition, choose, holds
from codemods.terraform.extraction.presence import Term
from codemods.terraform.origins import outcomes, strings
from codemods.terraform.values import input_read, text_or_none
from hcl_rewrite.new_code import ends_with_heredoc

NULL = "null"


def converted(term: Term, how: Conversion, is_there: bool = False) -> str:
    """`is_there` says that the code runs only where the value is set."""
    expression = term.expression.unwrapped
    if not how.converts or expression.text == NULL:
        return term.expression.text
    if isinstance(expression, hcl.Conditional) and not how.is_flag:
        then, otherwise = (branch(converted(term.at(x), how)) for x in expression.children[1:])
        return f"{expression.condition.text} ? {then} : {otherwise}"
    if how.reference:
        return _redirected(term, how.reference)
    if how.values:
        return _mapped(term, how, is_there)
    code = bare(term.expression)
    if how.suffix:
        is_plain = isinstance(expression, hcl.Literal) and (text := _text(expression))
        code = (
            hcl.quote(f"{text}{how.suffix}")
            if is_plain
            else f'"${{{code}}}' + hcl.quote(how.suffix)[1:]
        )
    elif how.form == "item":
        items = expression.items if isinstance(expression, hcl.TupleExpr) else ()
        code = items[0].text if len(items) == 1 else f"tolist({code})[0]"
    else:
        code = f"compact({list_of(code)})" if presence.may_be_empty(term) else list_of(code)
    return code if is_there else _unless_null(term, code)


def list_of(code: str) -> str:
    return f"[\n{code}\n]" if "\n" in code and ends_with_heredoc(read(code)) else f"[{code}]"


def may_be_null(term: Term) -> bool:
    """The code shows a null, or this is a field of an input, which callers fill with those."""
    fields = (found[1] for found in map(input_read, outcomes(term.value)) if found)
    return presence.shows_null(term) or any(fields)


def is_given(term: Term, kind: Kind) -> Condition:
    """When a value counts as set."""
    may_be_unset = may_be_null(term) or (kind is Kind.TEXT and presence.may_be_empty(term))
    return presence.is_set(term, kind) if may_be_unset or kind is Kind.FLAG else ALWAYS


def either(first: Term, second: str) -> str:
    """The first where it is set."""
    if not may_be_null(first) or second == NULL:
        return first.expression.text
    code = bare(first.expression)
    return (
        second if code == NULL else f"{operand(code)} != null ? {branch(code)} : {branch(second)}"
    )


def constants(given: Constants) -> list[hcl.NewItem]:
    return [
        hcl.NewBlock(name, (), constants(value))
        if isinstance(value, dict)
        else hcl.NewAttribute(name, literal(value))
        for name, value in given.items()
    ]


def _unless_null(term: Term, code: str) -> str:
    if not may_be_null(term):
        return code
    return f"{operand(bare(term.expression))} == null ? null : {branch(code)}"


def _text(expression: hcl.Expression) -> str | None:
    return text_or_none(expression.value) if isinstance(expression, hcl.Literal) else None


def _mapped(term: Term, how: Conversion, is_there: bool) -> str:
    expression, values = term.expression.unwrapped, how.values
    if (text := _text(expression)) is not None:
        text = {"1": "true", "0": "false"}.get(text, text) if how.is_flag else text
        return literal(values[text]) if text in values else term.expression.text
    code = bare(term.expression)
    if how.is_flag:
        on, off = literal(values["true"]), literal(values["false"])
        if off == NULL and may_be_null(term):
            return f"coalesce({code}, false) ? {on} : {off}"
        chosen = choose(holds(term.expression), on, off)
        return chosen if is_there else _unless_null(term, chosen)
    possible = strings(term.value)
    result = term.expression.text
    for old, new in values.items():
        if old in possible or None in possible:
            result = f"{operand(code)} == {hcl.quote(old)} ? {literal(new)} : {branch(result)}"
    return result


def _redirected(term: Term, reference: Reference) -> str:
    code = term.module.resolve(term.expression)
    match code:
        case hcl.Call(name="element" | "join" | "one" | "try" | "concat", arguments=arguments):
            inner = [x for x in arguments if any(hcl.references(x))][:1]
            edits = (e for x in inner for e in hcl.replace(x, _redirected(term.at(x), reference)))
            if inner:
                return code.text_with(edits)
        case hcl.Traversal(root=reference.type, steps=(*_, last)) if last.name in reference.reads:
            return code.text_with(
                [hcl.Edit(code.document.path, last.start, last.end, f".{reference.to}")]
            )
    raise Declined(
        f"`{steppable(bare(term.expression))}` is not read from an `{reference.type}` here, so the "
        f"code doesn't show its `{reference.to}`."
    )
