"""Works out expressions as far as the code allows, so that two spellings of a value are equal."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.renames import Code, Value, joined
from codemods.terraform.moves import terms
from codemods.terraform.moves.functions import call
from codemods.terraform.moves.terms import FALSE, TRUE, Term, flat, unknown

Bindings = Mapping[str, Term]  # `each`, `count`, and the variables of `for` and `dynamic`

# What a name that isn't bound refers to, given the keys of its steps (None for a splat).
Lookup = Callable[[str, list[tuple[hcl.Step, Term]]], Term]


class Context(NamedTuple):
    lookup: Lookup
    # Keep what an unknown condition may drop from a collection, to learn all possible keys.
    switches_on: bool


def evaluate(expression: hcl.Expression, context: Context, bound: Bindings) -> Term:
    def inner(child: hcl.Expression) -> Term:
        return evaluate(child, context, bound)

    def keyed(steps: Iterable[hcl.Step]) -> list[tuple[hcl.Step, Term]]:
        return [(step, inner(step.key) if step.key else None) for step in steps]

    match expression.unwrapped:
        case hcl.Literal(value=value):
            return None if value is None else terms.literal(value)
        case hcl.Template(parts=parts):
            return _template(parts, context, bound)
        case hcl.Traversal(root=root, steps=steps):
            if root in bound:
                return walk(bound[root], keyed(steps))
            return context.lookup(root, keyed(steps))
        case hcl.Access(target=target, steps=steps):
            return walk(inner(target), keyed(steps))
        case hcl.TupleExpr(items=items):
            return [inner(item) for item in items]
        case hcl.ObjectExpr(items=pairs):
            return _mapping([(inner(key), inner(value)) for key, value in pairs])
        case hcl.Call(name=name, arguments=arguments, expands=expands):
            operands = [inner(argument) for argument in arguments]
            if expands and isinstance(last := operands[-1], list):
                return call(name, operands[:-1] + last)
            return unknown(f"{name}...", *operands) if expands else call(name, operands)
        case hcl.Operation(operator=operator, operands=sides):
            return call(operator, [inner(side) for side in sides])
        case hcl.Conditional(condition=condition, if_true=if_true, if_false=if_false):
            if (holds := inner(condition)) in (TRUE, FALSE):
                return inner(if_true if holds == TRUE else if_false)
            branches = [inner(if_true), inner(if_false)]
            filled = [branch for branch in branches if branch not in ([], {})]
            if context.switches_on and len(filled) == 1:
                return filled[0]
            return unknown("if", holds, *branches)
        case hcl.ForExpr() as loop:
            return _loop(loop, context, bound)
        case hcl.Directive(variables=names, subject=subject, parts=parts, otherwise=otherwise):
            inside = {**bound, **_placeholders(names, bound)}
            texts = (_template(branch, context, inside) for branch in (parts, otherwise))
            return unknown("directive", inner(subject), *texts)
    raise AssertionError(expression)


def walk(term: Term, steps: Iterable[tuple[hcl.Step, Term]]) -> Term:
    for step, key in steps:
        if step.name is not None:
            term = terms.attribute(term, step.name)
        else:
            term = (*flat(term), Code("[*]")) if step.is_splat else terms.index(term, key)
    return term


def _template(parts: Iterable[str | hcl.Expression], context: Context, bound: Bindings) -> Value:
    values = ((p,) if isinstance(p, str) else flat(evaluate(p, context, bound)) for p in parts)
    return joined(*(piece for value in values for piece in value))


def _mapping(pairs: list[tuple[Term, Term]]) -> Term:
    named = {name: value for key, value in pairs if (name := terms.text_of(key)) is not None}
    if all(terms.text_of(key) is not None for key, _ in pairs):
        return named
    return unknown("map", *(part for pair in pairs for part in pair))


def _loop(loop: hcl.ForExpr, context: Context, bound: Bindings) -> Term:
    def turn(variables: Bindings) -> tuple[Term, Term, Term]:
        inside = {**bound, **variables}
        condition = evaluate(loop.condition, context, inside) if loop.condition else TRUE
        key = evaluate(loop.key, context, inside) if loop.key else None
        return condition, key, evaluate(loop.value, context, inside)

    collection = evaluate(loop.collection, context, bound)
    entries = terms.entries(collection)
    if entries is not None and not loop.groups:
        names = loop.variables[::-1]
        turns = [turn(dict(zip(names, entry[::-1], strict=False))) for entry in entries]
        if context.switches_on or all(condition in (TRUE, FALSE) for condition, _, _ in turns):
            kept = [(key, value) for condition, key, value in turns if condition != FALSE]
            return _mapping(kept) if loop.key else [value for _, value in kept]
    return unknown("for", collection, *turn(_placeholders(loop.variables, bound)))


def _placeholders(names: tuple[str, ...], bound: Bindings) -> Bindings:
    """Named by position, so that renaming a loop's variable changes nothing."""
    roles = zip(names[::-1], ("value", "key"), strict=False)
    return {name: (Code(f"{role}{len(bound)}"),) for name, role in roles}
