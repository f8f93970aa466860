"""The resources that AWS won't delete while they are in use, and what holds on to each."""

from typing import NamedTuple


class Holders(NamedTuple):
    types: tuple[str, ...]  # how their types start
    arguments: tuple[str, ...]  # a part of the name of the argument that holds on to it


_CERTIFICATE = Holders(("aws_",), ("certificate",))
# ECS accepts only a target group that a listener has, so a service shows that there is one.
_TARGET_GROUP = Holders(("aws_lb_listener", "aws_alb_listener", "aws_ecs_service"), ("arn",))
_DEPLOYMENT = Holders(
    (
        "aws_api_gateway_stage",
        "aws_api_gateway_base_path_mapping",
        "aws_api_gateway_usage_plan",
        "aws_apigatewayv2_stage",
    ),
    ("deployment_id", "stage"),
)
HOLDERS = {
    "aws_acm_certificate": _CERTIFICATE,
    "aws_iam_server_certificate": _CERTIFICATE,
    "aws_launch_configuration": Holders(("aws_autoscaling_group",), ("launch_configuration",)),
    "aws_lb_target_group": _TARGET_GROUP,
    "aws_alb_target_group": _TARGET_GROUP,
    "aws_api_gateway_deployment": _DEPLOYMENT,
    "aws_apigatewayv2_deployment": _DEPLOYMENT,
}
