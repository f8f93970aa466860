"""S3 buckets, their inline settings and their standalone resources."""

from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.terraform.module import Module, address

BUCKET = "aws_s3_bucket"


class Attached(NamedTuple):
    resource: hcl.Block
    certain: bool  # False where it may be about another bucket in some cases


def inline(bucket: hcl.Block, argument: str) -> list[hcl.Attribute | hcl.Block]:
    """The attribute, blocks and dynamic blocks that make one setting."""
    return [
        item
        for item in bucket.items
        if (item.name if isinstance(item, hcl.Attribute) else _generated(item)) == argument
    ]


def standalone(module: Module) -> dict[hcl.Block, list[Attached]]:
    """For each bucket, the `aws_s3_bucket_*` resources that name it, by reference or by name."""
    buckets: dict[hcl.Block, list[Attached]] = {bucket: [] for bucket in module.resources(BUCKET)}
    by_name: dict[str, list[hcl.Block]] = {}
    for bucket in buckets:
        if (name := bucket.value("bucket")) and (key := _name_key(module, bucket, name)):
            by_name.setdefault(key, []).append(bucket)
    for resource in module.resources_starting(f"{BUCKET}_") if buckets else ():
        value = resource.value("bucket")
        if value is None:
            continue
        named = by_name.get(_name_key(module, resource, value) or "", [])
        found = named or list(dict.fromkeys(_referred_to(module, resource, value)))
        exact = bool(named) or _is_plain(module, value)
        for bucket in (bucket for bucket in found if bucket in buckets):
            buckets[bucket].append(Attached(resource, exact and len(found) == 1))
    return buckets


def hidden_standalone(module: Module, bucket: hcl.Block, resource_type: str) -> str | None:
    """Why we can't tell whether the bucket has such a resource: JSON or an override has one."""
    hidden = [name for name in module.declared_aside if name.startswith(f"{resource_type}.")]
    return module.obstacle(address(bucket), *hidden)


def _generated(block: hcl.Block) -> str:
    return block.labels[0] if block.type == "dynamic" and block.labels else block.type


def _name_key(module: Module, block: hcl.Block, value: hcl.Expression) -> str | None:
    """Equal for two expressions that give the same name."""
    value = module.resolve(value)
    if isinstance(value, hcl.Literal) and value.value is None:
        return None
    roots = {reference.root for reference in hcl.references(value)}
    scope = block.value("for_each") if "each" in roots else None
    return f"{value.string or value.text} {module.resolve(scope).text if scope else ''}"


def _referred_to(module: Module, resource: hcl.Block, value: hcl.Expression) -> list[hcl.Block]:
    if isinstance(module.resolve(value), hcl.Template):
        return []  # a name made from a bucket's is another bucket's
    references = list(module.references_through_locals(value))
    found = _buckets_among(module, references)
    if not found and (each := resource.value("for_each")):
        uses_each = any(reference.root == "each" for reference in references)
        return _buckets_among(module, list(module.references_through_locals(each))) * uses_each
    return found


def _buckets_among(module: Module, references: list[hcl.Traversal]) -> list[hcl.Block]:
    targets = (module.target(reference) for reference in references if reference.root == BUCKET)
    return [target for target in targets if target]


def _is_plain(module: Module, value: hcl.Expression) -> bool:
    """Whether the value is a bucket's name and nothing else: no choice, no added text."""
    match module.resolve(value):
        case hcl.Traversal():
            return True
        case hcl.Call(name="one" | "element", arguments=(first, *_)):
            return _is_plain(module, first)
        case hcl.Call(name="join", arguments=(_, items)):
            return _is_plain(module, items)
        case hcl.Call(name="try" | "concat" | "coalesce", arguments=(first, *rest)):
            return _is_plain(module, first) and all(x.text in ('""', '[""]', "null") for x in rest)
        case hcl.Access(target=target):
            return _is_plain(module, target)
    return False
