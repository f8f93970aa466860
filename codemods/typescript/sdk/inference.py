"""What an expression may hold at run time, as far as the code shows.

`May.EMPTY` also stands for an array or object with nothing in it, though those are truthy.
"""

from collections.abc import Iterable
from functools import reduce
from operator import or_

from codemods import catalogue
from codemods.pulumi.expressions import FALSY, FILLED, UNREAD, May
from codemods.pulumi.spelling import snake
from codemods.typescript.reading import usage
from codemods.typescript.reading.annotations import (
    Typed,
    declared_type,
    default_of,
    expanded,
    items_source,
    type_arguments,
    type_name,
)
from codemods.typescript.reading.declarations import results_of
from codemods.typescript.reading.literals import number_in, string_in
from codemods.typescript.reading.located import Definition, Located
from codemods.typescript.reading.mappings import is_spread, keywords, value_of
from codemods.typescript.reading.names import is_look_up, is_providers
from codemods.typescript.reading.narrowing import is_tested_for_none, leaves
from codemods.typescript.reading.syntax import CLASSES, FUNCTIONS

ANYTHING = FALSY | May.OUTPUT

_MAX_DEPTH = 8
_STRING = May.TEXT | May.EMPTY
_PRIMITIVES = {"string": _STRING, "number": May.EMPTY, "boolean": May.EMPTY, "object": May.EMPTY}
_PLAIN_KINDS = ("array_type", "tuple_type", "object_type", "interface_declaration")
_TYPES = {
    **dict.fromkeys(("pulumi.Output", "pulumi.OutputInstance", "Promise"), May.OUTPUT),
    **dict.fromkeys(("Array", "ReadonlyArray", "Record"), May.EMPTY),
}
_FUNCTIONS = {
    "JSON.parse": FALSY,
    "JSON.stringify": May.TEXT,
    "String": _STRING,
    "pulumi.merge_options": FILLED,
    **dict.fromkeys(
        ("pulumi.get_project", "pulumi.get_stack", "pulumi.get_organization"), May.TEXT
    ),
    **dict.fromkeys(("module:fs.readFileSync", "module:path.join"), _STRING),
    **dict.fromkeys(("Boolean", "Number", "parseInt", "parseFloat"), May.EMPTY),
    **dict.fromkeys(("Math.max", "Math.min", "Array.from", "Object.fromEntries"), May.EMPTY),
    **{
        f"pulumi.{name}": May.OUTPUT
        for name in ("all", "concat", "interpolate", "json_stringify", "output", "secret")
    },
}
_VIEWS = ("Object.entries", "Object.keys", "Object.values")
_METHODS = {
    **dict.fromkeys(("apply", "getOutput", "requireOutput", "then"), May.OUTPUT),
    **dict.fromkeys(("includes", "startsWith", "endsWith", "some", "every", "test"), May.EMPTY),
    **dict.fromkeys(("filter", "flatMap", "has"), May.EMPTY),
    **dict.fromkeys(("join", "toString"), _STRING),
}


def literal(value: Located) -> object:
    """The string, number, boolean or null that the expression spells, else UNREAD."""
    value = value.bare
    if value.access:
        enum, _, member = value.qualified_name.rpartition(".")
        is_text = enum in catalogue.general().pulumi_text_enums
        return snake(member).replace("_", "-") if is_text else UNREAD
    if value.is_null:
        return None
    if value.kind in ("true", "false"):
        return value.kind == "true"
    if value.operator == "-" and value.kind == "unary_expression":
        return UNREAD if (number := number_in(value["argument"].node)) is None else -number
    found = number_in(value.node) if value.kind == "number" else string_in(value.node)
    return UNREAD if found is None else found


def may_be(value: Located, depth: int = _MAX_DEPTH) -> May:
    found = _unnarrowed(Located(value.file, value.node), depth)
    return found & ~May.NONE if May.NONE in found and is_tested_for_none(value) else found


def may_equal(value: Located, text: object, depth: int = _MAX_DEPTH) -> bool:
    """False where its type is a few literals, and the compiler refuses a comparison with others."""
    if typed := declared_type(value):
        spelled = (x.children[0] if x.kind == "literal_type" else x for x in typed.options)
        return typed.is_sdks or any(literal(each) in (text, UNREAD) for each in spelled)
    held = value.resolved()
    if depth and held.kind == "ternary_expression":
        return any(may_equal(side, text, depth - 1) for side in held.sides)
    return literal(held) in (text, UNREAD)


def _unnarrowed(value: Located, depth: int) -> May:
    if (known := literal(value)) is not UNREAD:
        falsy = May.NONE if known is None else FILLED if known else May.EMPTY
        return falsy | (May.TEXT if isinstance(known, str) else FILLED)
    if not depth:
        return ANYTHING
    found = _computed(value.bare, depth - 1)
    declared = _declared(declared_type(value)) if ANYTHING in found else None
    return found if declared is None else declared


def _computed(value: Located, depth: int) -> May:
    match value.kind:
        case "template_string":
            has_text = any(x.kind != "template_substitution" for x in value.children)
            return May.TEXT if has_text else _STRING
        case "array" | "object":
            return May.EMPTY if all(map(is_spread, value.members)) else FILLED
        case "unary_expression" | "update_expression":
            return May.EMPTY
        case "ternary_expression":
            return _any_of(value.sides, depth)
        case "binary_expression":
            return _operation(value, depth)
        case "await_expression":
            found = may_be(value.children[0], depth)
            return ANYTHING if May.OUTPUT in found else found
        case "new_expression":
            return May.OUTPUT if value.callee == "Promise" else FILLED
        case "call_expression":
            return _result(value, depth)
        case "subscript_expression" if not value.access:
            return _inside(value["object"], depth) | May.NONE
    return FILLED if value.kind in (*FUNCTIONS, *CLASSES) else _variable(value, depth)


def _either(options: Iterable[May]) -> May:
    return reduce(or_, options, FILLED)


def _any_of(values: Iterable[Located], depth: int) -> May:
    return _either(may_be(each, depth) for each in values)


def _operation(value: Located, depth: int) -> May:
    if value.operator not in ("??", "||", "&&", "+"):
        return May.EMPTY
    left, right = (may_be(side, depth) for side in value.sides)
    if value.operator == "+":
        is_text = May.TEXT in (left, right)
        return May.TEXT if is_text else (left | right) & May.TEXT | May.EMPTY
    if value.operator == "&&":
        return left & FALSY | right
    is_scalar = May.TEXT in left | right or literal(value["right"].resolved()) not in (None, UNREAD)
    return left & ~(FALSY if value.operator == "||" and is_scalar else May.NONE) | right


def _variable(value: Located, depth: int) -> May:
    one = value.definition or usage.member(value)
    if definitions := [one] if one and not value.definitions else value.definitions:
        blanks = [each for each in definitions if each.is_blank]
        given = [each for each in definitions if not each.is_blank]
        found = _either(_bound(each, value, depth) for each in given) if given else ANYTHING
        return found | (May.NONE if any(_may_stay_blank(x, value) for x in blanks) else FILLED)
    if not (found_access := value.access):
        return ANYTHING
    owner, name = found_access
    if owner.qualified_name == "process.env":
        return _STRING | May.NONE
    if name == "length":
        return May.EMPTY
    held = owner.resolved()
    if held.kind == "object" and name in (entries := keywords(held)).entries:
        return ANYTHING if name in entries.overridable else may_be(entries.entries[name], depth)
    if _lifts(owner, depth):
        return May.OUTPUT | may_be(owner, depth) & May.NONE
    return ANYTHING if held.callee != "JSON.parse" and not _is_config(held.method[0]) else FALSY


def _may_stay_blank(definition: Definition, read: Located) -> bool:
    """The compiler sees to it that a variable whose type lacks `undefined` gets a value."""
    typed = declared_type(read) if definition.annotation else None
    return typed is None or typed.is_optional


def _lifts(owner: Located, depth: int) -> bool:
    """Whether each of its properties is an Output, as of a resource or of another Output."""
    held, typed = owner.resolved(despite_mutation=True), declared_type(owner)
    if held.called and is_providers(held.callee):
        return held.kind == "new_expression" or held.callee.endswith(("_output", ".get"))
    if typed and typed.options:
        return all(_is_resource_class(type_name(each)) for each in typed.options)
    return may_be(owner, depth) == May.OUTPUT


def _is_resource_class(path: str) -> bool:
    is_data = ".types." in path or path.endswith(("Args", "Result", "State"))
    return is_providers(path) and not is_data


def _bound(definition: Definition, read: Located, depth: int) -> May:
    if definition.value:
        may_shrink = any(not x.dotted.endswith(".push") for x in definition.mutations)
        return may_be(definition.value, depth) | (May.EMPTY if may_shrink else FILLED)
    if (declared := _declared(declared_type(read))) is not None:
        return declared
    default, keys, source = default_of(definition), definition.binding.keys, definition.source
    if listed := items_source(definition):
        found = _inside(listed, depth)
    elif source and keys and len(keys) == 1 and _lifts(source, depth):
        found = May.OUTPUT
    elif default and definition.is_parameter and _has_type_of_default(definition, default):
        found = may_be(default, depth) | May.EMPTY
    else:
        given = usage.arguments_for(definition) if definition.is_parameter else None
        # A later caller may well turn the setting off, or leave it out.
        found = _any_of(given, depth) | May.EMPTY if given else ANYTHING
        found |= FILLED if definition.annotation and "?" not in definition.node.tokens else May.NONE
    return found & ~May.NONE | may_be(default, depth) if default else found


def _has_type_of_default(parameter: Definition, default: Located) -> bool:
    is_inferred = parameter.file.is_typed and not parameter.annotation
    return is_inferred and literal(default.resolved()) not in (None, UNREAD)


def _declared(typed: Typed | None) -> May | None:
    found = list(map(_of_type, typed.options if typed else ()))
    known = [each for each in found if each is not None]
    if not typed or not known or len(known) < len(found):
        return None
    return _either(known) | (May.NONE if typed.is_optional else FILLED)


def _of_type(type_: Located) -> May | None:
    if type_.kind == "literal_type":
        return may_be(type_.children[0])
    if type_.kind in _PLAIN_KINDS:
        return May.EMPTY
    if type_.kind == "predefined_type":
        return _PRIMITIVES.get(type_.code)
    name = type_name(type_)
    if name == "pulumi.Input":
        inner = (x for each in type_arguments(type_) for x in expanded(each).options)
        return May.OUTPUT | (May.EMPTY if any(x.kind == "array_type" for x in inner) else FILLED)
    is_object = is_providers(name) or (name.startswith("pulumi.") and name not in _TYPES)
    return FILLED if is_object or type_.kind in CLASSES else _TYPES.get(name)


def _result(call: Located, depth: int) -> May:
    callee, given, (owner, method) = call.callee, call.members, call.method
    if callee in _FUNCTIONS:
        return _FUNCTIONS[callee]
    if callee in _VIEWS and given:
        return may_be(given[0], depth) & May.EMPTY
    if is_look_up(callee):
        return May.OUTPUT
    if function := usage.function_called(call):
        if "async" in function.node.tokens:
            return May.OUTPUT
        body = function["body"]
        falls_off = body.kind == "statement_block" and not leaves(body)
        is_bare = any(not each.children for each in body.within("return_statement"))
        return _any_of(results_of(function), depth) | (May.NONE if falls_off or is_bare else FILLED)
    if not method:
        return ANYTHING
    if _is_config(owner):
        return _setting(method)
    whole = may_be(owner, depth)
    skipped = whole & May.NONE if call.within("optional_chain") else FILLED
    if method == "map":
        return (whole & May.EMPTY if May.OUTPUT not in whole else May.EMPTY) | skipped
    if method in _METHODS:
        return _METHODS[method] | skipped
    return _STRING | skipped if whole & ~FALSY == May.TEXT else ANYTHING


def _setting(method: str) -> May:
    """What a method of `pulumi.Config` gives."""
    absent = May.NONE if method.startswith("get") else FILLED
    if "Secret" in method:
        return May.OUTPUT | absent
    return {"get": _STRING, "require": May.TEXT}.get(method, May.EMPTY) | absent


def _is_config(value: Located) -> bool:
    typed = declared_type(value)
    is_declared = typed is not None and list(map(type_name, typed.options)) == ["pulumi.Config"]
    return is_declared or value.resolved().callee == "pulumi.Config"


def _inside(collection: Located, depth: int) -> May:
    """What an item of a collection may be, at any depth."""
    collection = collection.resolved()
    if depth <= 0:
        return ANYTHING
    if collection.kind in ("array", "object") or collection.callee in _VIEWS:
        members = collection.members
        parts = [x.children[0] if is_spread(x) else value_of(x) for x in members]
    elif collection.operator in ("??", "||") or collection.kind == "ternary_expression":
        parts = collection.sides
    elif collection.method[1] == "filter":
        parts = [collection.method[0]]
    elif collection.method[1] and _is_config(collection.method[0]):
        return may_be(collection, depth - 1) & May.OUTPUT | FALSY
    else:
        found = may_be(collection, depth - 1)
        is_scalar = literal(collection) is not UNREAD or May.TEXT in found or found == May.OUTPUT
        return found & (May.OUTPUT | May.NONE) | May.EMPTY if is_scalar else ANYTHING
    options = [_inside(part, depth - 1) for part in parts]
    return _either(options) | May.EMPTY | (May.NONE if _are_uneven(parts) else FILLED)


def _are_uneven(parts: list[Located]) -> bool:
    """Whether one object among them lacks a key of another."""
    objects = (each.resolved() for each in parts if each.resolved().kind == "object")
    return len({frozenset(keywords(each).entries) for each in objects}) > 1
