"""The resources that AWS won't delete while they are in use, and who uses them."""

from collections.abc import Iterator
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.terraform.flow import path_of, references_behind
from codemods.terraform.module import Module, address
from codemods.terraform.replacement.dependencies import known_callers

Path = tuple[str, ...]


class Use(NamedTuple):
    users: tuple[str, ...]  # how their types start
    arguments: tuple[str, ...]  # a part of the name of the argument that holds on to it


_CERTIFICATE = Use(("aws_",), ("certificate",))
# ECS accepts only a target group that a listener has, so a service shows that there is one.
_TARGET_GROUP = Use(("aws_lb_listener", "aws_alb_listener", "aws_ecs_service"), ("arn",))
_DEPLOYMENT = Use(
    (
        "aws_api_gateway_stage",
        "aws_api_gateway_base_path_mapping",
        "aws_api_gateway_usage_plan",
        "aws_apigatewayv2_stage",
    ),
    ("deployment_id", "stage"),
)
USES = {
    "aws_acm_certificate": _CERTIFICATE,
    "aws_iam_server_certificate": _CERTIFICATE,
    "aws_launch_configuration": Use(("aws_autoscaling_group",), ("launch_configuration",)),
    "aws_lb_target_group": _TARGET_GROUP,
    "aws_alb_target_group": _TARGET_GROUP,
    "aws_api_gateway_deployment": _DEPLOYMENT,
    "aws_apigatewayv2_deployment": _DEPLOYMENT,
}
_VALIDATION = "aws_acm_certificate_validation"
# These are replaced along with the certificate, so they let go of it in time.
_LET_GO = (_VALIDATION, "aws_lb_listener_certificate", "aws_alb_listener_certificate")
# What these inputs of a remote module are for is clear without its code.
_MODULE_INPUTS = ("certificate_arn", "certificate_id", "target_group_arn")


def user_of(module: Module, resource: hcl.Block) -> str | None:
    """The address of something that holds on to the resource, here or in a module nearby."""
    use = USES[resource.labels[0]]
    pending: list[tuple[Module, Path]] = [(module, resource.labels)]
    seen = set()
    for here, source in pending:
        if (here.folder, source) not in seen:
            seen.add((here.folder, source))
            if user := next(_users(here, source, use), None):
                elsewhere = here.folder != module.folder
                return address(user) + (f" in {user.document.path}" if elsewhere else "")
            pending += _handed_on(here, source)
    return None


def _users(module: Module, source: Path, use: Use) -> Iterator[hcl.Block]:
    for user in module.resources():
        if user.labels[0].startswith(use.users) and user.labels[0] not in _LET_GO:
            for argument in (item for item in user.walk() if isinstance(item, hcl.Attribute)):
                named = any(part in argument.name for part in use.arguments)
                if named and _carries(module, argument, source):
                    yield user
    for call in module.blocks("module"):
        for argument in call.attributes.values() if module.child(call) is None else ():
            keys = (part.string or "" for part in module.resolve(argument.value).walk())
            named = any(name.endswith(_MODULE_INPUTS) for name in (argument.name, *keys))
            if named and _carries(module, argument, source):
                yield call


def _handed_on(module: Module, source: Path) -> Iterator[tuple[Module, Path]]:
    """The other names that the value goes by: a validation's, a child's input, an output."""
    for validation in module.resources(_VALIDATION):
        if _carries(module, validation.attributes.get("certificate_arn"), source):
            yield module, validation.labels
    for call in module.blocks("module"):
        if child := module.child(call):
            inputs = (name for name, a in call.attributes.items() if _carries(module, a, source))
            yield from ((child, ("var", name)) for name in inputs)
    for output in module.blocks("output"):
        if _carries(module, output.attributes.get("value"), source):
            for parent, call in known_callers(module):
                yield parent, ("module", *call.labels, *output.labels)


def _carries(module: Module, attribute: hcl.Attribute | None, source: Path) -> bool:
    references = references_behind(module, attribute) if attribute else ()
    return any(path_of(reference)[: len(source)] == source for reference in references)
