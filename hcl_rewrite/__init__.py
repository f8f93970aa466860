"""Parse, query and edit HCL without losing a byte.

Editing functions return edits and change nothing; `apply` turns them into new text.
"""

from hcl_rewrite.editing import (
    add,
    add_after,
    add_before,
    extend_list,
    move,
    open_up,
    remove,
    replace,
    set_attribute,
    set_key,
)
from hcl_rewrite.edits import Edit
from hcl_rewrite.expressions import (
    Access,
    Call,
    Conditional,
    Directive,
    Expression,
    ForExpr,
    Literal,
    ObjectExpr,
    Operation,
    Parens,
    Step,
    Template,
    Traversal,
    TupleExpr,
)
from hcl_rewrite.layout import apply
from hcl_rewrite.new_code import NewAttribute, NewBlock, NewItem, list_of, object_of
from hcl_rewrite.nodes import Node
from hcl_rewrite.references import iterator_name, references
from hcl_rewrite.strings import is_identifier, quote
from hcl_rewrite.structure import Attribute, Block, Body, Document, Item, parse
from hcl_rewrite.syntax import ParseError

__all__ = [
    "Access",
    "Attribute",
    "Block",
    "Body",
    "Call",
    "Conditional",
    "Directive",
    "Document",
    "Edit",
    "Expression",
    "ForExpr",
    "Item",
    "Literal",
    "NewAttribute",
    "NewBlock",
    "NewItem",
    "Node",
    "ObjectExpr",
    "Operation",
    "Parens",
    "ParseError",
    "Step",
    "Template",
    "Traversal",
    "TupleExpr",
    "add",
    "add_after",
    "add_before",
    "apply",
    "extend_list",
    "is_identifier",
    "iterator_name",
    "list_of",
    "move",
    "object_of",
    "open_up",
    "parse",
    "quote",
    "references",
    "remove",
    "replace",
    "set_attribute",
    "set_key",
]
