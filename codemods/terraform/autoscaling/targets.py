"""Which resource an autoscaler names, by reference or by spelling out the same name."""

from collections.abc import Iterable

import hcl_rewrite as hcl
from codemods.terraform.flow import references_behind, resolved
from codemods.terraform.module import Module

SERVICE, TABLE, GROUP = "aws_ecs_service", "aws_dynamodb_table", "aws_autoscaling_group"
_UNKNOWN = "\0"  # stands on both sides of code that we can't work out
_MAX_DEPTH = 8  # locals may form a cycle


def referred(module: Module, naming: Iterable[hcl.Attribute], kind: str) -> list[hcl.Block]:
    references = (ref for argument in naming for ref in references_behind(module, argument))
    found = (module.target(reference) for reference in references if reference.root == kind)
    return list(dict.fromkeys(filter(None, found)))


def targets(module: Module, scaler: hcl.Block, naming: hcl.Attribute, kind: str) -> list[hcl.Block]:
    """The resources of one type that an autoscaler's argument names."""
    if found := referred(module, [naming], kind):
        return found
    segments = spelling(module, scaler, naming.value).split("/")
    return [
        resource
        for resource in module.resources(kind)
        if _place(resource) == _place(scaler) and _is_named(module, resource, segments)
    ]


def spelling(module: Module, owner: hcl.Body, value: hcl.Expression, depth: int = 0) -> str:
    """Text that is equal for two expressions that give the same string."""

    def inner(part: str | hcl.Expression) -> str:
        return part if isinstance(part, str) else spelling(module, owner, part, depth + 1)

    match value := module.resolve(value):
        case _ if depth > _MAX_DEPTH:
            pass
        case hcl.Literal(value=str(text)):
            return text
        case hcl.Template(parts=parts):
            return "".join(map(inner, parts))
        case hcl.Call(name="format", arguments=(hcl.Literal(value=str(pattern)), *values)):
            if pattern.count("%") == pattern.count("%s") == len(values):
                return pattern % tuple(map(inner, values))
        case hcl.Traversal(root="aws_ecs_cluster"):  # its id, ARN and name all stand for it
            if (cluster := module.target(value)) and (name := cluster.value("name")):
                return spelling(module, cluster, name, depth + 1)
    code = value.text
    if any(reference.root == "each" for reference in hcl.references(value)):
        code += f" of {collection.text}" if (collection := owner.value("for_each")) else ""
    return _UNKNOWN + code.replace("/", " ") + _UNKNOWN


def _is_named(module: Module, resource: hcl.Block, segments: list[str]) -> bool:
    value = resolved(module, resource, "name")
    name = spelling(module, resource, value) if value else None
    match resource.labels[0], segments:
        case "aws_ecs_service", ["service", cluster, service]:
            return service == name and _may_be_in(module, resource, cluster)
        case "aws_dynamodb_table", ["table", table, *_]:
            return table == name
        case "aws_autoscaling_group", _:
            return "/".join(segments) == name
    return False


def _may_be_in(module: Module, service: hcl.Block, cluster: str) -> bool:
    value = resolved(module, service, "cluster")
    own = spelling(module, service, value).rpartition("/")[2] if value else "default"
    # One cluster often arrives as two inputs, its ARN and its name.
    return own == cluster or any(_is_one_unknown(text) for text in (own, cluster))


def _is_one_unknown(text: str) -> bool:
    return text.count(_UNKNOWN) == 2 and text[0] == text[-1] == _UNKNOWN


def _place(block: hcl.Body) -> list[str | None]:
    """A name is unique only within an account and a region."""
    return [value.text if value else None for value in map(block.value, ("provider", "region"))]
