"""Whether an autoscaler is there for every instance of a resource.

`ignore_changes` can't be conditional, so an instance without one could no longer be resized.
"""

import hcl_rewrite as hcl
from codemods.terraform.flow import references_behind, resolved
from codemods.terraform.module import Module, address

_NOTHING = ("0", "{}", "[]")
_SAME_ELEMENTS = ("toset", "tomap", "tolist", "keys", "length")
_MAX_DEPTH = 8  # locals may form a cycle


def is_repeated(block: hcl.Block) -> bool:
    return "count" in block.attributes or "for_each" in block.attributes


def is_switched_off(module: Module, block: hcl.Block) -> bool:
    conditions, collection = _repetition(module, block)
    return "false" in conditions or (collection is not None and collection.text in _NOTHING)


def covers(
    module: Module, scaler: hcl.Block, naming: list[hcl.Attribute], resource: hcl.Block, rivals: int
) -> bool:
    """`naming` is where the scaler names the resource, and `rivals` how many others it names."""
    scaler_conditions, scaler_collection = _repetition(module, scaler)
    conditions, collection = _repetition(module, resource)
    if not scaler_conditions <= conditions:
        return False
    if scaler_collection is None:
        # Of `a ? x.name : y.name`, only one is scaled, unless only one exists.
        return collection is None and (not rivals or bool(conditions))
    references = (ref for argument in naming for ref in references_behind(module, argument))
    names_each_in_turn = any(reference.root in ("each", "count") for reference in references)
    if scaler_collection.text == address(resource):
        return True
    if collection is None:
        listed = isinstance(scaler_collection, hcl.ObjectExpr | hcl.TupleExpr | hcl.Literal)
        return listed and (not rivals or names_each_in_turn)
    return _code(scaler_collection) == _code(collection) and names_each_in_turn


def _repetition(module: Module, block: hcl.Block) -> tuple[set[str], hcl.Expression | None]:
    """The conditions under which a block exists, and what it then repeats over, if anything."""
    value = resolved(module, block, "count") or resolved(module, block, "for_each")
    conditions: set[str] = set()
    for _ in range(_MAX_DEPTH):
        match value:
            case hcl.Conditional() if _is_nothing(value.if_false):
                conditions |= _terms(module, value.condition)
                value = value.if_true
            case hcl.Conditional() if _is_nothing(value.if_true):
                conditions.add(f"!{_code(module.resolve(value.condition))}")
                value = value.if_false
            case hcl.Call(name=name, arguments=(collection,)) if name in _SAME_ELEMENTS:
                value = collection
            case hcl.ForExpr(condition=None):
                value = value.collection
        value = module.resolve(value) if value else None
    return conditions - {"true"}, None if value is None or value.text == "1" else value


def _terms(module: Module, condition: hcl.Expression, depth: int = 0) -> set[str]:
    condition = module.resolve(condition)
    if isinstance(condition, hcl.Operation) and condition.operator == "&&" and depth < _MAX_DEPTH:
        return {term for side in condition.operands for term in _terms(module, side, depth + 1)}
    return {_code(condition)}


def _is_nothing(value: hcl.Expression) -> bool:
    return value.text in (*_NOTHING, "toset([])")


def _code(value: hcl.Expression) -> str:
    return " ".join(value.text.split())
