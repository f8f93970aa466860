"""When an instance exists or an argument is set, where that hangs on what isn't known."""

from collections.abc import Iterator
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.owners.conditions import ALWAYS, NEVER, Is, Test, both, either, negate
from codemods.terraform import values
from codemods.terraform.addresses import Every, Key
from codemods.terraform.evaluator import Bindings
from codemods.terraform.instances import extent, instances, repetition
from codemods.terraform.origins import bare
from codemods.terraform.scope import Placed, Scope
from codemods.terraform.values import Unknown, Value, form_of, text_or_none


class Possible(NamedTuple):
    key: Key
    bound: Bindings
    exists: Test
    repeats: bool = False


def possible_instances(scope: Scope, block: hcl.Block) -> Iterator[Possible]:
    """A switch that can't be read leaves its instances their keys."""
    known, exists = scope.instances(block), ALWAYS
    if known is None and (found := repetition(scope.module, block)):
        conditions, over = scope.extent(block)
        exists = both(*map(holds, conditions))
        known = instances(found.by, 1 if over is None else over) if found.by != "enabled" else None
        if known is None and over is None:
            known = {None: {}}
        elif known is None:
            repeats = isinstance(over, Unknown) or len(values.elements(over)) > 1
            yield Possible(
                Every.KEY, scope.any_instance(block), both(exists, filled(over)), repeats
            )
    yield from (Possible(key, bound, exists) for key, bound in (known or {}).items())


def holds(condition: Value) -> Test:
    if not isinstance(condition := bare(condition), Unknown):
        return ALWAYS if values.truth(condition) else NEVER
    match condition.operation, tuple(map(bare, condition.operands)):
        case "!", (inner,):
            return negate(holds(inner))
        case "&&", sides:
            return both(*map(holds, sides))
        case "||", sides:
            return either(*map(holds, sides))
        case "if", (test, then, otherwise):
            return _chosen(test, holds(then), holds(otherwise))
        case "==", (one, other):
            return equals(one, other)
        case "!=", (one, other):
            return negate(equals(one, other))
        case (">", (size, 0)) | (">=", (size, 1)) | ("<", (0, size)):
            return filled(size)
        case ("<=", (size, 0)) | ("<", (size, 1)):
            return negate(filled(size))
        case (("<=" | ">=") as operator, sides):
            return negate(holds(Unknown(">" if operator == "<=" else "<", *sides)))
        case "contains", (list() as listed, item):
            return either(*(equals(item, each) for each in listed))
    return Is(form_of(condition))


def equals(one: Value, other: Value) -> Test:
    one, other = sorted(map(bare, (one, other)), key=lambda x: not isinstance(x, Unknown))
    if not isinstance(one, Unknown):
        return ALWAYS if form_of(one) == form_of(other) else NEVER
    if isinstance(other, Unknown):
        return Is(frozenset({form_of(one), form_of(other)}))
    if (truth := values.truth(other)) is not None:
        return holds(one) if truth else negate(holds(one))
    if one.operation == "if":
        test, then, otherwise = one.operands
        return _chosen(test, equals(then, other), equals(otherwise, other))
    if text_or_none(other) in ("", "0") or values.is_empty(other):
        return negate(filled(one))
    return Is(form_of(one), None if other is None else text_or_none(other) or str(form_of(other)))


def filled(collection: Value) -> Test:
    """Or, of a number, that it isn't zero."""
    if isinstance(collection := bare(collection), Unknown) and collection.operation == "toset":
        return filled(collection.operands[0])
    found = extent("for_each", collection)
    if isinstance(over := found.over, Placed) and over.block and over.block.type == "resource":
        any_exists = either(*(each.exists for each in possible_instances(over.scope, over.block)))
        return both(*map(holds, found.conditions), any_exists)
    is_open = isinstance(found.over, Unknown)
    rest = negate(Is(form_of(found.over), "")) if is_open else NEVER if found.is_nothing else ALWAYS
    return NEVER if collection is None else both(*map(holds, found.conditions), rest)


def is_given(value: Value) -> Test:
    """It is neither null nor empty text, which the provider takes for the same."""
    if not isinstance(value := bare(value), Unknown):
        return NEVER if value in (None, "") else ALWAYS
    if value.operation == "if":
        test, then, otherwise = value.operands
        return _chosen(test, is_given(then), is_given(otherwise))
    may_be_unset = value.operation in ("try", "lookup") and value.operands[-1] in (None, "")
    if read := values.input_read(value):
        default = read[0].variable.value("default")
        may_be_unset = bool(read[1]) or (default is not None and default.text in ("null", '""'))
    if value is values.FAILED:
        return NEVER
    return both(negate(equals(value, None)), filled(value)) if may_be_unset else ALWAYS


def _chosen(condition: Value, then: Test, otherwise: Test) -> Test:
    test = holds(condition)
    return then if then == otherwise else either(both(test, then), both(negate(test), otherwise))
