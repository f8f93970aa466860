"""What an expression may hold at run time, as far as the code shows."""

import ast
import re
from collections.abc import Iterable
from functools import reduce
from operator import or_

import libcst as cst

from codemods.pulumi.expressions import FALSY, FILLED, UNREAD, May
from codemods.python.reading import usage
from codemods.python.reading.effects import is_args_call
from codemods.python.reading.file import PythonFile
from codemods.python.reading.located import Located
from codemods.python.reading.scopes import COMPREHENSIONS, Binding
from codemods.python.sdk.calls import resources_in

_MAX_DEPTH = 7


ANYTHING = FALSY | May.OUTPUT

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
    name = value.qualified_name or ""
    if name.startswith("pulumi_aws.s3.CannedAcl."):
        return name.rpartition(".")[2].lower().replace("_", "-")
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

    def of(*nodes: cst.CSTNode) -> May:
        return _either(may_be(value.at(node), depth - 1) for node in nodes)

    match node := value.node:
        case cst.FormattedString() | cst.ConcatenatedString():
            return May.TEXT
        case cst.Comparison() | cst.UnaryOperation():
            return May.EMPTY
        case cst.List() | cst.Tuple() | cst.Set() | cst.Dict():
            is_filled = any(isinstance(e, cst.Element | cst.DictElement) for e in node.elements)
            return FILLED if is_filled else May.EMPTY
        case _ if isinstance(node, COMPREHENSIONS):
            return May.EMPTY
        case cst.IfExp():
            return of(node.body, node.orelse)
        case cst.BooleanOperation(operator=cst.Or()):
            return (of(node.left) & ~FALSY) | of(node.right)
        case cst.BooleanOperation():
            return of(node.left, node.right)
        case cst.BinaryOperation():
            both = of(node.left, node.right) & ~May.NONE
            return (
                both
                if May.TEXT in both or isinstance(node.operator, cst.Multiply)
                else both | May.EMPTY
            )
        case cst.Subscript():
            return _inside(value.at(node.value), depth - 1)
        case cst.Call():
            return _result(value, node, depth - 1)
        case cst.Name() | cst.Attribute():
            return _variable(value, depth - 1)
    return ANYTHING


def _either(options: Iterable[May]) -> May:
    return reduce(or_, options, FILLED)


def _variable(value: Located, depth: int) -> May:
    file, node = value.file, value.node
    if declared := _declared(usage.field_annotation(value)):
        return declared
    if definition := value.definition or usage.member(value):
        return _bound(*definition, depth)
    if bindings := file.scopes.lookup(value.code, node):
        return _either(_bound(file, binding, depth) for binding in bindings)
    if isinstance(node, cst.Attribute):
        owner = value.at(node.value).resolved(despite_mutation=True)
        if owner.node in resources_in(owner.file) or (owner.callee or "").startswith("pulumi_"):
            is_component = getattr(resources_in(owner.file).get(owner.node), "local_class", None)
            return ANYTHING if is_component else May.OUTPUT
    return ANYTHING


def _bound(file: PythonFile, binding: Binding, depth: int) -> May:
    node = binding.node
    annotation = getattr(node, "annotation", None)
    declared = _declared(file.code(annotation.annotation)) if annotation else None
    if binding.value:
        found = may_be(Located(file, binding.value), depth)
        found |= May.EMPTY if file.scopes.mutations(binding) else FILLED
        return declared if declared and found == ANYTHING else found
    if isinstance(node, cst.For | cst.CompFor):
        return _inside(Located(file, node.iter), depth)
    default = (
        may_be(Located(file, node.default), depth)
        if isinstance(node, cst.Param) and node.default
        else FILLED
    )
    if declared:
        return declared | (default & May.NONE)
    given = usage.arguments_for(Located(file, node))
    # A later caller may well turn the setting off.
    return _either(may_be(each, depth) for each in given) | May.EMPTY if given else ANYTHING


def _declared(annotation: str) -> May | None:
    words = set(re.findall(r"\w+", annotation))
    if not words or not words <= _PLAIN_TYPES:
        return None
    is_text = words - _OPTIONAL_TYPES - _TYPING == {"str"}
    return (FALSY if words & _OPTIONAL_TYPES else May.EMPTY) | (May.TEXT if is_text else FILLED)


def _result(call: Located, node: cst.Call, depth: int) -> May:
    callee = call.callee or ""
    if callee == "builtins.dict" and any(arg.keyword for arg in node.args):
        return FILLED
    if callee in _ITERATORS and node.args:
        return may_be(call.at(node.args[0].value), depth) & May.EMPTY
    if callee in _FUNCTIONS:
        return _FUNCTIONS[callee]
    if is_args_call(call):
        return FILLED
    if callee.startswith("pulumi.Output."):
        return May.OUTPUT
    if function := usage.function_called(call):
        assert isinstance(function.node, cst.FunctionDef)
        last = function.node.body.body[-1]
        ends_in_return = isinstance(last, cst.SimpleStatementLine) and isinstance(
            last.body[-1], cst.Return
        )
        found = _either(may_be(each, depth) for each in usage.results_of(function))
        return found if ends_in_return else found | May.NONE
    if not isinstance(node.func, cst.Attribute):
        return ANYTHING
    owner, method = call.at(node.func.value), node.func.attr.value
    if method in ("apply", "require_output", "get_output"):
        return May.OUTPUT
    defaults = _either(may_be(call.at(arg.value), depth) for arg in node.args[1:])
    if _is_config(owner):
        is_text = method in ("get", "require")
        is_filled = method == "require" or (is_text and len(node.args) > 1)
        found = (May.TEXT if is_text else FILLED) | (FILLED if is_filled else May.EMPTY)
        found |= May.NONE if method.startswith("get") and len(node.args) < 2 else FILLED
        return May.OUTPUT if "secret" in method else found | defaults
    if method in ("items", "keys", "values"):
        return may_be(owner, depth) & May.EMPTY
    if method == "get":
        return _inside(owner, depth) | defaults | (FILLED if len(node.args) > 1 else May.NONE)
    return May.TEXT | May.EMPTY if _is_text(owner, depth) else ANYTHING


def _is_text(value: Located, depth: int) -> bool:
    return may_be(value, depth) & ~FALSY == May.TEXT


def _is_config(value: Located) -> bool:
    declared = value.annotation.rpartition(".")[2] == "Config" and "pulumi" in value.annotation
    return declared or value.resolved().callee == "pulumi.Config"


def _inside(collection: Located, depth: int) -> May:
    """What an item of a collection may be, at any depth."""
    collection = collection.resolved()
    node = collection.node
    if not depth:
        return ANYTHING
    parts: list[cst.CSTNode]
    match node:
        case cst.List() | cst.Tuple() | cst.Set() | cst.Dict():
            parts = [element.value for element in node.elements]
        case cst.Call() if collection.callee in _VIEWS:
            parts = [arg.value for arg in node.args]
        case cst.Call(func=cst.Attribute(owner, cst.Name("items" | "values"))):
            parts = [owner]
        case _ if isinstance(node, COMPREHENSIONS):
            parts = [node.value if isinstance(node, cst.DictComp) else node.elt]
        case _:
            # An annotation such as `dict` says nothing of what is in it.
            is_vague = collection.annotation and "[" not in collection.annotation
            is_vague = is_vague and collection.annotation not in ("bool", "int", "str")
            found = ANYTHING if is_vague else may_be(collection, depth - 1)
            return found & (May.OUTPUT | May.NONE) | May.EMPTY
    return _either(_inside(collection.at(part), depth - 1) for part in parts) | May.EMPTY
