"""What an expression may hold at run time, as far as the code shows."""

import ast
import re
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_

import libcst as cst

from codemods import catalogue
from codemods.pulumi.expressions import FALSY, FILLED, UNREAD, May
from codemods.python.reading import usage
from codemods.python.reading.declarations import results_of
from codemods.python.reading.effects import is_args_call
from codemods.python.reading.located import Definition, Located
from codemods.python.reading.mappings import is_starred
from codemods.python.reading.narrowing import is_tested_for_none
from codemods.python.reading.scopes import COMPREHENSIONS
from codemods.python.sdk.calls import resource_of

ANYTHING = FALSY | May.OUTPUT

_MAX_DEPTH = 7
_SCALAR_TYPES = frozenset({"bool", "int", "float", "str"})
_OPTIONAL_TYPES = frozenset({"Optional", "None"})
_TYPING = frozenset({"Union", "typing", "t"})
_PLAIN_TYPES = frozenset(
    {
        *(*_SCALAR_TYPES, *_OPTIONAL_TYPES, *_TYPING, "list", "dict", "tuple", "set"),
        *("List", "Dict", "Tuple", "Set", "Sequence", "Mapping"),
    }
)
_FUNCTIONS = {
    "json.dumps": May.TEXT,
    "json.loads": FALSY,
    "os.environ.get": May.TEXT | FALSY,
    "os.getenv": May.TEXT | FALSY,
    "pulumi.ResourceOptions": FILLED,
    "pulumi.ResourceOptions.merge": FILLED,
    "pulumi.get_project": May.TEXT,
    "pulumi.get_stack": May.TEXT,
    "builtins.str": May.TEXT | May.EMPTY,
    **{f"builtins.{name}": May.EMPTY for name in ("all", "any", "bool", "int", "len", "range")},
    **{f"builtins.{name}": May.EMPTY for name in ("dict", "max", "min")},
}
_ITERATORS = ("builtins.enumerate", "builtins.list", "builtins.sorted")
_VIEWS = frozenset(
    f"builtins.{name}" for name in ("dict", "enumerate", "list", "max", "min", "sorted", "zip")
)


def literal(value: Located) -> object:
    """The string, number, boolean or None that the expression spells, else UNREAD."""
    enum, _, member = value.qualified_name.rpartition(".")
    if enum in catalogue.general().pulumi_text_enums:
        return member.lower().replace("_", "-")
    if isinstance(value.node, cst.SimpleString | cst.ConcatenatedString):
        return UNREAD if (text := value.string) is None else text
    if isinstance(value.node, cst.BaseNumber) or value.code in ("True", "False", "None"):
        return ast.literal_eval(value.code)
    return UNREAD


def may_be(value: Located, depth: int = _MAX_DEPTH) -> May:
    if (known := literal(value)) is not UNREAD:
        falsy = May.NONE if known is None else FILLED if known else May.EMPTY
        return falsy | (May.TEXT if isinstance(known, str) else FILLED)
    if not depth:
        return ANYTHING
    match node := value.node:
        case cst.FormattedString() | cst.ConcatenatedString():
            return May.TEXT
        case cst.Comparison() | cst.UnaryOperation():
            return May.EMPTY
        case cst.List() | cst.Tuple() | cst.Set() | cst.Dict():
            is_filled = not all(map(is_starred, value.members))
            return FILLED if is_filled else May.EMPTY
        case _ if isinstance(node, COMPREHENSIONS):
            return May.EMPTY
        case cst.BooleanOperation(operator=cst.Or()):
            left, right = (may_be(side, depth - 1) for side in value.sides)
            return (left & ~FALSY) | right
        case cst.IfExp(body=body) if is_tested_for_none(value.at(body)):
            given, otherwise = (may_be(value.at(x), depth - 1) for x in (body, node.orelse))
            return (given & ~May.NONE) | otherwise
        case cst.BooleanOperation() | cst.IfExp():
            return _any_of(value.sides, depth - 1)
        case cst.BinaryOperation():
            both = _any_of(value.sides, depth - 1) & ~May.NONE
            is_kept = May.TEXT in both or isinstance(node.operator, cst.Multiply)
            return both if is_kept else both | May.EMPTY
        case cst.Subscript():
            return _inside(value.at(node.value), depth - 1)
        case cst.Call():
            return _result(value, depth - 1)
        case cst.Name() | cst.Attribute():
            return _variable(value, depth - 1)
    return ANYTHING


def _either(options: Iterable[May]) -> May:
    return reduce(or_, options, FILLED)


def _any_of(values: Iterable[Located], depth: int) -> May:
    return _either(may_be(each, depth) for each in values)


def _variable(value: Located, depth: int) -> May:
    if declared := _declared(usage.field_annotation(value)):
        return declared
    one = value.definition or usage.member(value)
    if definitions := [one] if one else value.definitions:
        return _either(_bound(each, depth) for each in definitions)
    if isinstance(value.node, cst.Attribute):
        owner = value.at(value.node.value).resolved(despite_mutation=True)
        resource = resource_of(owner)
        if not resource.is_own_class if resource else owner.callee.startswith("pulumi_"):
            return May.OUTPUT
    return ANYTHING


def _bound(definition: Definition, depth: int) -> May:
    node, place = definition.node, definition.place
    declared = definition.annotation and _declared(definition.annotation.code)
    if definition.value:
        found = may_be(definition.value, depth) | (May.EMPTY if definition.mutations else FILLED)
        return declared if declared and found == ANYTHING else found
    if isinstance(node, cst.For | cst.CompFor):
        return _inside(place.at(node.iter), depth)
    if declared:
        default = getattr(node, "default", None)
        return declared | (may_be(place.at(default), depth) & May.NONE) if default else declared
    given = usage.arguments_for(definition)
    # A later caller may well turn the setting off.
    return _any_of(given, depth) | May.EMPTY if given else ANYTHING


def _declared(annotation: str) -> May | None:
    words = set(re.findall(r"\w+", annotation))
    if not words or not words <= _PLAIN_TYPES:
        return None
    is_text = words - _OPTIONAL_TYPES - _TYPING == {"str"}
    return (FALSY if words & _OPTIONAL_TYPES else May.EMPTY) | (May.TEXT if is_text else FILLED)


def _result(call: Located, depth: int) -> May:
    callee, given, (owner, method) = call.callee, call.members, call.method
    if callee == "builtins.dict" and any(getattr(x.parent.node, "keyword", None) for x in given):
        return FILLED
    if callee in _ITERATORS and given:
        return may_be(given[0], depth) & May.EMPTY
    if callee in _FUNCTIONS:
        return _FUNCTIONS[callee]
    if is_args_call(call):
        return FILLED
    if callee.startswith("pulumi.Output."):
        return May.OUTPUT
    if function := usage.function_called(call):
        assert isinstance(function.node, cst.FunctionDef)
        last = getattr(function.node.body.body[-1], "body", None)
        ends_in_return = isinstance(last, Sequence) and isinstance(last[-1], cst.Return)
        return _any_of(results_of(function), depth) | (FILLED if ends_in_return else May.NONE)
    if not method:
        return ANYTHING
    if method in ("apply", "require_output", "get_output"):
        return May.OUTPUT
    defaults = _any_of(given[1:], depth)
    if _is_config(owner):
        is_text = method in ("get", "require")
        is_filled = method == "require" or (is_text and len(given) > 1)
        found = (May.TEXT if is_text else FILLED) | (FILLED if is_filled else May.EMPTY)
        found |= May.NONE if method.startswith("get") and len(given) < 2 else FILLED
        return May.OUTPUT if "secret" in method else found | defaults
    if method in ("items", "keys", "values"):
        return may_be(owner, depth) & May.EMPTY
    if method == "get":
        return _inside(owner, depth) | defaults | (FILLED if len(given) > 1 else May.NONE)
    return May.TEXT | May.EMPTY if may_be(owner, depth) & ~FALSY == May.TEXT else ANYTHING


def _is_config(value: Located) -> bool:
    declared = value.annotation.rpartition(".")[2] == "Config" and "pulumi" in value.annotation
    return declared or value.resolved().callee == "pulumi.Config"


def _inside(collection: Located, depth: int) -> May:
    """What an item of a collection may be, at any depth."""
    collection = collection.resolved()
    node = collection.node
    if not depth:
        return ANYTHING
    if isinstance(node, cst.List | cst.Tuple | cst.Set | cst.Dict) or collection.callee in _VIEWS:
        parts = collection.members
    elif collection.method[1] in ("items", "values"):
        parts = [collection.method[0]]
    elif isinstance(node, COMPREHENSIONS):
        parts = [collection.at(node.value if isinstance(node, cst.DictComp) else node.elt)]
    else:
        # An annotation such as `dict` says nothing of what is in it.
        note = collection.annotation
        is_vague = note not in ("", "bool", "int", "str") and "[" not in note
        found = ANYTHING if is_vague else may_be(collection, depth - 1)
        return found & (May.OUTPUT | May.NONE) | May.EMPTY
    return _either(_inside(part, depth - 1) for part in parts) | May.EMPTY
