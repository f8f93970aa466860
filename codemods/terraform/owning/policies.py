"""Joins the statements of two IAM policies."""

import hcl_rewrite as hcl
from codemods.engine.findings import Declined, Edit, Fix
from codemods.terraform import values
from codemods.terraform.extraction.code import operand
from codemods.terraform.findings import place
from codemods.terraform.instances import repetition
from codemods.terraform.module import Module, blocks_around, items_setting
from codemods.terraform.names import Names
from codemods.terraform.origins import bare
from codemods.terraform.owning.documents import UNREAD, decoded
from codemods.terraform.scope import open_scope
from codemods.terraform.versions import versions

_DOCUMENT = "aws_iam_policy_document"
_SOURCES = "source_policy_documents"
_SOURCES_SINCE = "3.40"
_VERSION = "2012-10-17"


def join_statements(module: Module, kept: hcl.Attribute, added: hcl.Attribute) -> Fix:
    """Raises Declined."""
    ours, theirs = (_sids(module, each) for each in (kept, added))
    if twice := next((sid for sid in ours if sid and sid in theirs), None):
        raise Declined(f"Both have a statement with the Sid {hcl.quote(twice)}. Rename one.")
    lists = [_statements(each.value) for each in (kept, added)]
    if lists[0] and lists[1]:
        codes = [item.text for item in lists[1].items]
        return Fix.of(hcl.extend_list(lists[0], *codes))
    holder, codes = blocks_around(kept)[0], [kept.value.text, added.value.text]
    are_documents = all(_document(module, each) for each in (kept, added))
    has_sources = versions(module, "aws").within(_SOURCES_SINCE)
    if are_documents and has_sources and not repetition(module, holder):
        name = Names(module).fresh(f"data.{_DOCUMENT}", f"{holder.labels[1]}_merged")
        sources = hcl.NewAttribute(_SOURCES, hcl.list_of(codes, one_per_line=True))
        edits = hcl.add_before(holder, hcl.NewBlock("data", (_DOCUMENT, name), [sources]))
        edits += hcl.replace(kept.value, f"data.{_DOCUMENT}.{name}.json")
        return Fix.of(edits)._replace(claims=frozenset({f"{_DOCUMENT}.{name}"}))
    parts = [
        listed.text if listed else f"jsondecode({_argument(code)}).Statement"
        for listed, code in zip(lists, codes, strict=True)
    ]
    statements = f"flatten({hcl.list_of(parts, one_per_line=True)})"
    if lists[0]:
        return Fix.of(hcl.replace(lists[0], statements))
    policy = hcl.object_of([("Version", hcl.quote(_VERSION)), ("Statement", statements)])
    return Fix.of(hcl.replace(kept.value, f"jsonencode({policy})"))


def add_bindings(module: Module, policy: hcl.Attribute, new: list[hcl.NewBlock]) -> list[Edit]:
    """To the `google_iam_policy` that only this argument reads. Raises Declined."""
    code = policy.value.unwrapped
    document = module.target(code) if isinstance(code, hcl.Traversal) else None
    if not document or document.labels[0] != "google_iam_policy" or repetition(module, document):
        raise Declined("Put the other grants in its policy, and forget them with `removed` blocks.")
    if len(module.references_to("data", *document.labels)) > 1:
        raise Declined(f"Other code reads the policy at {place(document)}. Give this one its own.")
    return hcl.add(document, *new)


def _argument(code: str) -> str:
    return operand(code)[1:-1] if code.startswith("<<") else code


def _statements(code: hcl.Expression) -> hcl.TupleExpr | None:
    match code.unwrapped:
        case hcl.Call(name="jsonencode", arguments=(hcl.ObjectExpr() as policy,)):
            found = policy.get("Statement")
            return found if isinstance(found, hcl.TupleExpr) else None
    return None


def _document(module: Module, argument: hcl.Attribute) -> hcl.Block | None:
    handle = values.picked_from(bare(open_scope(module).value(argument)))[0]
    block = handle.block if isinstance(handle, values.Handle) else None
    return block if block and block.labels[0] == _DOCUMENT else None


def _sids(module: Module, argument: hcl.Attribute) -> list[str]:
    """AWS refuses a policy that has one twice."""
    found = _given_sids(module, argument)
    sids = [values.text_or_none(each or "") for each in found or ()]
    if found is None or None in sids or any(UNREAD in (sid or "") for sid in sids):
        raise Declined(
            f"The statements at {place(argument)} can't be read. Join the two by hand, and forget "
            "the other resource with a `removed` block, as deleting it would delete the policy."
        )
    return [sid or "" for sid in sids]


def _given_sids(module: Module, argument: hcl.Attribute) -> list[values.Value] | None:
    if document := _document(module, argument):
        return _of_document(module, document)
    policy = decoded(open_scope(module).value(argument))
    listed = policy.get("Statement") if isinstance(policy, dict) else None
    statements = listed if isinstance(listed, list) else [listed]
    if all(isinstance(each, dict) for each in statements):
        return [each.get("Sid") for each in statements if isinstance(each, dict)]
    return None


def _of_document(module: Module, document: hcl.Block) -> list[values.Value] | None:
    found: list[values.Value] = []
    for name, argument in document.attributes.items():
        if name.startswith(("source_", "override_")):
            parts = argument.value.children if isinstance(argument.value, hcl.TupleExpr) else [None]
            inner = [module.target(x) if isinstance(x, hcl.Traversal) else None for x in parts]
            for each in inner:
                is_document = each and each is not document and each.labels[0] == _DOCUMENT
                if not each or not is_document or (sids := _of_document(module, each)) is None:
                    return None
                found += sids
    for statement in items_setting(document, "statement"):
        if isinstance(statement, hcl.Block):
            found.append(
                open_scope(module).argument(statement.block("content") or statement, "sid")
            )
    return found
