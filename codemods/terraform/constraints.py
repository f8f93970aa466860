"""What a variable's type makes of the value that it is given."""

from collections.abc import Callable

import hcl_rewrite as hcl
from codemods.terraform import functions
from codemods.terraform.unification import UNTYPED, hides_type, set_of, uniform
from codemods.terraform.values import Set, Unknown, Unreadable, Value, elements, entries

PRIMITIVES: dict[str, Value] = {"string": "", "number": 0, "bool": False}

Evaluate = Callable[[hcl.Expression], Value]


def converted(value: Value, constraint: hcl.Expression | None, evaluate: Evaluate) -> Value:
    """As a variable of this type holds it. `evaluate` is for the defaults of its attributes."""
    try:
        return _converted(value, constraint.unwrapped, evaluate) if constraint else value
    except Unreadable:
        return Unknown("converted", value)


def sample(constraint: hcl.Expression, anything: Value = None) -> Value:
    """Some value of a type, with `anything` where it says `any`."""
    match constraint:
        case hcl.Call(name="optional", arguments=(inner, *_)):
            return sample(inner, anything)
        case hcl.Call(name="object", arguments=(hcl.ObjectExpr(items=fields),)):
            return {name.string or "": sample(kind, anything) for name, kind in fields}
        case hcl.Call(name="tuple", arguments=(hcl.TupleExpr(items=parts),)):
            return [sample(part, anything) for part in parts]
        case hcl.Call(name="set", arguments=(inner,)):
            return Set((), sample(inner, anything))
        case hcl.Call(name="list" | "map" as kind, arguments=(inner,)):
            return uniform({} if kind == "map" else [], [sample(inner, anything)])
    return PRIMITIVES.get(constraint.text, anything)


def _converted(value: Value, constraint: hcl.Expression, evaluate: Evaluate) -> Value:
    def inside(item: Value, kind: hcl.Expression) -> Value:
        return converted(item, kind, evaluate)

    match constraint, value:
        case hcl.Call(name="optional", arguments=(inner, *default)), _:
            return inside(evaluate(default[0]) if value is None and default else value, inner)
        case _, None | Unknown():
            return value
        case hcl.Traversal(root="string" | "number" | "bool" | "list" | "map" as kind), _:
            return functions.call(f"to{kind}", [value])
        case hcl.Call(name="list" | "set" as kind, arguments=(inner,)), list() | Set():
            given = elements(value) if kind == "set" else [item for _, item in entries(value)]
            items = [inside(item, inner) for item in given]
            return (set_of if kind == "set" else uniform)(items, _types(items, inner))
        case hcl.Call(name="map", arguments=(inner,)), dict():
            mapping = {key: inside(item, inner) for key, item in value.items()}
            return uniform(mapping, _types(elements(mapping), inner))
        case hcl.Call(name="object", arguments=(hcl.ObjectExpr(items=fields),)), dict():
            kinds = {name.string or "": kind for name, kind in fields}
            return {name: inside(value.get(name), kind) for name, kind in kinds.items()}
        case hcl.Call(name="tuple", arguments=(hcl.TupleExpr(items=parts),)), list():
            return list(map(inside, value, parts))
    return value


def _types(items: list[Value], constraint: hcl.Expression) -> list[Value]:
    """Where it says `any`, the elements settle the type among themselves."""
    return [sample(constraint, UNTYPED), *(items if hides_type(sample(constraint)) else [])]
