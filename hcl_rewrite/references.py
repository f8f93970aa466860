"""The names that code refers to."""

from collections.abc import Iterator

from hcl_rewrite.expressions import Directive, Expression, ForExpr, Traversal
from hcl_rewrite.structure import Attribute, Block, Body


def references(node: Body | Attribute | Expression) -> Iterator[Traversal]:
    """Each reference in order, but for loop variables and iterators that `node` itself binds."""
    return _free(node, frozenset())


def iterator_name(dynamic: Block) -> str:
    """The name under which a `dynamic` block's content sees the current element."""
    iterator = dynamic.value("iterator")
    return (iterator.string or iterator.text) if iterator else dynamic.labels[0]


def _free(node: Body | Attribute | Expression, bound: frozenset[str]) -> Iterator[Traversal]:
    if isinstance(node, Expression):
        yield from _free_in_expression(node, bound)
    elif isinstance(node, Attribute):
        yield from _free_in_expression(node.value, bound)
    elif isinstance(node, Block) and node.type == "dynamic" and node.labels:
        for item in node.items:
            name = item.name if isinstance(item, Attribute) else None
            if name != "iterator":
                hidden = bound if name == "for_each" else bound | {iterator_name(node)}
                yield from _free(item, hidden)
    else:
        for item in node.items:
            yield from _free(item, bound)


def _free_in_expression(root: Expression, outer: frozenset[str]) -> Iterator[Traversal]:
    pending = [(root, outer)]
    while pending:
        expression, bound = pending.pop()
        if isinstance(expression, Traversal) and expression.root not in bound:
            yield expression
        scoped = [(child, bound) for child in expression.children]
        if isinstance(expression, ForExpr | Directive):  # the collection comes first
            scoped[1:] = [(child, bound.union(expression.variables)) for child, _ in scoped[1:]]
        pending += reversed(scoped)
