"""Where the compiler infers a type that an upgrade of the SDK no longer fits."""

from codemods.pulumi.expressions import May
from codemods.typescript.reading import usage
from codemods.typescript.reading.annotations import (
    declared_type,
    expanded,
    type_arguments,
    type_name,
)
from codemods.typescript.reading.declarations import results_of
from codemods.typescript.reading.located import Definition, Located
from codemods.typescript.reading.syntax import ACCESSES, FUNCTIONS
from codemods.typescript.sdk.inference import may_be

_MAX_DEPTH = 8
_LIFTED = ("pulumi.Input", "pulumi.Output", "Promise")
_LIFTERS = ("pulumi.output", "pulumi.secret", "Promise.resolve")
_COMPARING = ("===", "!==", "==", "!=")
_TAKING_AN_ITEM = ("includes", "indexOf", "lastIndexOf", "concat")
_HOLDERS = ("array", "object", "pair", "spread_element", "ternary_expression")


def may_be_flag_or_number(value: Located, depth: int = _MAX_DEPTH) -> bool:
    """Whether the code shows that it may be one, or an Output of one."""
    held = value.resolved()
    if held.is_null or not depth:
        return False
    if not may_be(value) & (May.TEXT | May.OUTPUT):
        return True
    if held.kind == "ternary_expression" or held.operator in ("??", "||"):
        parts = held.sides
    elif declared := declared_type(value):
        lifted = (
            x
            for each in declared.options
            if type_name(each) in _LIFTED
            for x in type_arguments(each)
        )
        types = [*declared.options, *(x for each in lifted for x in expanded(each).options)]
        return any(each.code in ("boolean", "number") for each in types)
    elif held.method[1] in ("apply", "then"):
        callbacks = (each.resolved() for each in held.members[:1])
        parts = [x for each in callbacks if each.kind in FUNCTIONS for x in results_of(each)]
    else:
        parts = held.members if held.callee in _LIFTERS else []
    is_setting = held.method[1].endswith(("SecretBoolean", "SecretNumber"))
    return is_setting or any(may_be_flag_or_number(each, depth - 1) for each in parts)


def narrowed_by(name: Located) -> str | None:
    """The variable that takes its type from a constant, or an enum's member, and meets others."""
    around = name.outer.parent
    is_enum = around.kind in ACCESSES and name.outer.node.field == "object"
    return _narrowed(around if is_enum else name, _MAX_DEPTH) if name.file.is_typed else None


def _narrowed(value: Located, depth: int) -> str | None:
    if value.parent.kind == "as_expression" or not depth:
        return None
    around = value.outer.parent
    if around.kind in _HOLDERS or around.operator in ("??", "||"):
        return _narrowed(around, depth)
    for each in (x for x in around.binds if not x.annotation):
        if around.kind == "assignment_expression":
            continue  # the variable has its type already
        if _meets_others(each):
            return each.name
        readers = (_narrowed(_whole(x), depth - 1) for x in usage.references_to(each))
        if found := next(filter(None, readers), None):
            return found
    return None


def _whole(read: Located) -> Located:
    """With the keys that are read of it."""
    while read.outer.parent.kind in ACCESSES and read.outer.node.field == "object":
        read = read.outer.parent
    return read


def _meets_others(variable: Definition) -> bool:
    if variable.is_parameter or variable.mutations:
        return True
    if len(variable.place.lookup(variable.name)) > 1:
        return True
    return any(
        read.outer.parent.operator in _COMPARING
        or read.outer.parent.kind == "switch_statement"
        or (read.access or (read, ""))[1] in _TAKING_AN_ITEM
        for read in map(_whole, usage.references_to(variable))
    )
