"""What decides whether a piece of code runs: the loops and tests around it, and earlier jumps."""

from typing import NamedTuple

from codemods.gathering import grouped
from codemods.pulumi.adapter.files import per_file
from codemods.tracing.grammar import Gate
from codemods.typescript.reading.declarations import class_with
from codemods.typescript.reading.file import TypeScriptFile
from codemods.typescript.reading.located import L, Located, per_node
from codemods.typescript.reading.syntax import FUNCTIONS, LOOPS, Node

FOR_EACH_ITEM = ("map", "flatMap", "forEach", "filter", "find", "some", "every", "reduce")
ONCE_KNOWN = ("apply", "then")
CASES = ("switch_case", "switch_default")


class Counter(NamedTuple):
    """Of `for (let i = start; test; step)`."""

    word: Node
    start: Node
    test: Node
    step: Node


def callback_of(call: L) -> L | None:
    """The argument that `map`, `apply` or the like runs."""
    if call.kind != "call_expression":
        return None
    position = 0 if call.method[1] in (*FOR_EACH_ITEM, *ONCE_KNOWN) else None
    position = 1 if call.method[1] == "from" and call.callee == "Array.from" else position
    given = call.members if position is not None else []
    return given[position].bare if position is not None and given[position:] else None


@per_node
def is_callback(function: Located) -> bool:
    """Whether it is written out in such a call. It then counts as a loop of the code around it."""
    if function.kind not in FUNCTIONS:
        return False
    given = callback_of(function.outer.parent.parent)
    return given is not None and given.node is function.node


@per_node
def function_around(code: Located) -> Located:
    """Or the file; or, for the value of a field, the body of its class."""
    if code.node.parent is None:
        return code
    if code.kind in FUNCTIONS and (cls := class_with(code)):
        return function_around(cls)
    parent = code.parent
    is_one = parent.kind == "class_body" or (parent.kind in FUNCTIONS and not is_callback(parent))
    return parent if is_one else function_around(parent)


@per_node
def gates_of(code: Located) -> list[Gate]:
    """Within its function, outermost first."""
    parent = code.parent
    if code.node.parent is None or parent.node is function_around(code).node:
        return []
    gate = _gate_to(code.node, parent)
    return [*gates_of(parent), gate] if gate else gates_of(parent)


def _gate_to(child: Node, parent: Located) -> Gate | None:
    node, kind, side = parent.node, parent.kind, child.field
    if kind in ("if_statement", "ternary_expression") and side in ("consequence", "alternative"):
        return Gate(node.children[0].bare, node.children[0].bare, side == "consequence")
    if side == "right" and parent.operator.removesuffix("=") in ("&&", "||", "??"):
        # `??` doesn't ask whether its left side is true, so its right side marks the gate.
        test = child if parent.operator.startswith("??") else node.children[0]
        return Gate(test, node.children[0], parent.operator.startswith("&&"))
    if kind == "for_in_statement" and side in ("left", "body"):
        return Gate(node, parent["right"].node, is_loop=True)
    if kind in LOOPS and side == "body":
        return Gate(node, node.get("condition"), is_loop=True)
    if kind in CASES and side == "body":
        return Gate(node, parent.parent.parent["value"].node.bare)
    if kind == "catch_clause":
        return Gate(node, node)
    if kind in FUNCTIONS and is_callback(parent):
        return Gate(node, collection_of(parent.outer.parent.parent).node, is_loop=True)
    return None


def collection_of(call: L) -> L:
    """What a call with a callback goes through, or waits for."""
    owner, method = call.method
    return call.members[0] if method == "from" else owner


@per_node
def counter_of(loop: Located) -> Counter | None:
    """If nothing but its last clause changes its one variable."""
    first, test, step = (loop.get(each) for each in ("initializer", "condition", "increment"))
    declared = first.children if first and loop.kind == "for_statement" else []
    if not (test and step and len(declared) == 1 and (bound := declared[0].binds)):
        return None
    start, places = bound[0].value, [each.node for each in test.lookup(bound[0].name)]
    is_counted = places == [declared[0].node, step.node]
    return (
        Counter(bound[0].binding.word, start.node, test.node, step.node)
        if (start and is_counted)
        else None
    )


@per_node
def jumps_before(code: Located) -> list[Located]:
    """Each `return`, `continue` or `break` that would skip it."""
    jumps, function = _jumps(code.file), function_around(code).node
    regions = [function]
    for gate in gates_of(code):
        regions += [gate.node] if gate.is_loop else []
        regions += [gate.node.parent.parent] if gate.node.kind in CASES else []
    found = (code.at(jump) for region in regions for jump in jumps.get(region, ()))
    return [each for each in found if each.end <= code.start and _is_plain(each, code)]


def may_be_cut_off(code: Located, later: Located) -> bool:
    """Whether an exception before the code may lead to the later one."""
    attempt = code.enclosing("try_statement")
    if attempt is None or not attempt.get("handler") or not code.function.holds(attempt):
        return False
    return attempt["body"].holds(code) and not attempt["body"].holds(later)


def exits_of(loop: Located) -> list[Located]:
    """Each `break` or `return` in a statement that ends all its turns."""
    jumps = _jumps(loop.file)
    found = map(loop.at, (*jumps.get(loop.node, ()), *jumps.get(loop.function.node, ())))
    return [each for each in found if loop.holds(each) and each.kind != "continue_statement"]


def _is_plain(jump: Located, code: Located) -> bool:
    if may_be_cut_off(jump, code):
        return False
    # The gate of a later case knows that an earlier one is left.
    return (
        jump.parent.kind not in CASES
        or not jump.parent.parent.holds(code)
        or (jump.parent.holds(code))
    )


@per_file
def _jumps(file: TypeScriptFile) -> dict[Node, list[Node]]:
    """By the function, loop or `switch` that each one leaves."""
    leaving = []
    for node in file.nodes("return_statement", "continue_statement", "break_statement"):
        jump = Located(file, node)
        if node.kind == "return_statement":
            left: Located | None = jump.function
        elif label := jump.get("label"):
            named = (x for x in jump.ancestors if x.kind == "labeled_statement")
            left = next((x["body"] for x in named if x["label"].code == label.code), None)
        else:
            left = jump.enclosing(*LOOPS, *["switch_statement"] * (node.kind == "break_statement"))
        leaving += [(left.node, node)] if left else []
    return grouped(leaving)
