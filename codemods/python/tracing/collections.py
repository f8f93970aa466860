"""The items of a list, the entries of a dictionary and the keywords of a call, in one run."""

import libcst as cst

from codemods.python.reading.mappings import is_dictionary, positional
from codemods.python.tracing.frames import Traced, Tracing

Item = Traced | list["Item"]
"""A list is a tuple that the code doesn't spell out, such as a pair from `enumerate`."""

_MAX_RANGE = 2000


def items(tracer: Tracing, collection: Traced) -> list[Item] | None:
    """What a loop over it gets, or None if the code doesn't show all of it."""
    collection = tracer.resolve(collection)
    match node := collection.node:
        case cst.List() | cst.Tuple() | cst.Set():
            found: list[Item] = []
            for element in node.elements:
                inner = collection.at(element.value)
                more = items(tracer, inner) if isinstance(element, cst.StarredElement) else [inner]
                if more is None:
                    return None
                found += more
            return found
        case cst.ListComp() | cst.GeneratorExp() if runs := _runs(tracer, collection, node.elt):
            return list(runs)
        case cst.BinaryOperation(operator=cst.Add()):
            left, right = (items(tracer, collection.at(x)) for x in (node.left, node.right))
            return None if left is None or right is None else [*left, *right]
        case cst.Call(cst.Attribute(owner, cst.Name("items" | "keys" | "values" as view)), []):
            return _view(tracer, collection.at(owner), view)
        case cst.Call() if not is_dictionary(collection.value):
            return _built(tracer, collection, node)
    return _view(tracer, collection, "keys")


def entries(tracer: Tracing, dictionary: Traced) -> dict[str, Traced] | None:
    """By key, or None if the code doesn't show all of them."""
    dictionary = tracer.resolve(dictionary)
    node = dictionary.node
    if isinstance(node, cst.DictComp):
        runs = _runs(tracer, dictionary, node.value) or []
        keys = [tracer.text(run.at(node.key)) for run in runs]
        return dict(zip(map(str, keys), runs, strict=True)) if keys and None not in keys else None
    if not is_dictionary(dictionary.value) or (isinstance(node, cst.Call) and positional(node)):
        return None
    found, is_complete = named_arguments(tracer, dictionary)
    return found if is_complete else None


def named_arguments(tracer: Tracing, holder: Traced) -> tuple[dict[str, Traced], bool]:
    """A call's keywords or a dictionary's entries, and whether those are all."""
    node = holder.node
    assert isinstance(node, cst.Call | cst.Dict)
    found: dict[str, Traced] = {}
    is_complete = True
    for item in node.args if isinstance(node, cst.Call) else node.elements:
        inner = holder.at(item.value)
        more: dict[str, Traced] | None = {}
        if isinstance(item, cst.DictElement):
            key = tracer.text(holder.at(item.key))
            more = None if key is None else {key: inner}
        elif not isinstance(item, cst.Arg) or item.star == "**":
            more = entries(tracer, inner)
        elif item.keyword:
            more = {item.keyword.value: inner}
        is_complete &= more is not None
        found |= more or {}
    return found, is_complete


def unpacked(tracer: Tracing, target: cst.CSTNode, item: Item) -> dict[str, Traced]:
    """What an assignment of the item to the target gives each name."""
    if isinstance(target, cst.Name):
        return {target.value: item} if isinstance(item, Traced) else {}
    parts = items(tracer, item) if isinstance(item, Traced) else item
    elements = getattr(target, "elements", ())
    if parts is None or len(parts) != len(elements):
        return {}
    return {
        name: value
        for element, part in zip(elements, parts, strict=True)
        if isinstance(element, cst.Element)
        for name, value in unpacked(tracer, element.value, part).items()
    }


def _runs(tracer: Tracing, comprehension: Traced, result: cst.CSTNode) -> list[Traced] | None:
    """The result for each item, unless a filter or an unknown item hides some."""
    file = comprehension.value.file
    runs = tracer.runs_of(comprehension.value.at(result), comprehension.frame)
    is_known = not any(run.frame.is_unknown for run in runs)
    return runs if is_known and not file.within(comprehension.node, cst.CompIf) else None


def _view(tracer: Tracing, dictionary: Traced, view: str) -> list[Item] | None:
    found = entries(tracer, dictionary)
    if found is None:
        return None
    pairs = [(value.at(cst.SimpleString(repr(key))), value) for key, value in found.items()]
    return [list(pair) if view == "items" else pair[view == "values"] for pair in pairs]


def _built(tracer: Tracing, call: Traced, node: cst.Call) -> list[Item] | None:
    given = [call.at(arg.value) for arg in node.args]
    builtin = (call.value.callee or "").removeprefix("builtins.")
    if not given or any(arg.star for arg in node.args):
        return None
    if builtin == "range":
        limits = [number for each in given if (number := tracer.integer(each)) is not None]
        is_known = len(limits) == len(given) <= 2 and 0 <= min(limits) <= max(limits) <= _MAX_RANGE
        return [_number(call, n) for n in range(*limits)] if is_known else None
    if builtin in ("list", "tuple"):
        return items(tracer, given[0])
    if builtin == "enumerate":
        start = tracer.integer(given[1]) if len(given) > 1 else 0
        counted = items(tracer, given[0])
        if start is not None and counted is not None:
            return [[_number(call, n), item] for n, item in enumerate(counted, start)]
    if builtin == "zip":
        columns = [items(tracer, call.at(arg.value)) for arg in positional(node)]
        if None not in columns:
            return [list(row) for row in zip(*(each or [] for each in columns), strict=False)]
    return None


def _number(near: Traced, number: int) -> Traced:
    return near.at(cst.Integer(str(number)))
