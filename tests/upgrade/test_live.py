"""Apply with provider 4, upgrade, apply with 6: nothing is deleted, and nothing live changes."""

import shutil

import pytest

from codemods.catalogue.upgrades.index import all_built_in
from tests.support.cli import stackmend, write_tree
from tests.support.terraform import Workspace, moto

pytestmark = pytest.mark.engines

# The rows that move state or change a value, and whose example moto can run.
ROWS = """
autoscaling-group-tags batch-environment-name bucket-object db-instance-id
db-instance-name dynamodb-index-keys ecs-capacity-providers eip-vpc event-rule-enabled
firehose-buffers firehose-s3-configuration flow-log-group instance-primary-interface
launch-template-flags policy-document-json role-inline-policy role-managed-policies vpc-classic-link
""".split()  # noqa: SIM905
TRUST = """jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { AWS = "*" } }]
  })"""
OTHERS = {
    "attachment": """\
resource "aws_vpc" "main" {
  cidr_block = "10.9.0.0/16"
}
resource "aws_subnet" "each" {
  count      = 3
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.9.${count.index}.0/24"
}
data "aws_subnet_ids" "all" {
  vpc_id     = aws_vpc.main.id
  depends_on = [aws_subnet.each]
}
resource "aws_ssm_parameter" "subnets" {
  name  = "subnets"
  type  = "String"
  value = join(",", data.aws_subnet_ids.all.ids)
}
resource "aws_lb_target_group" "web" {
  port     = 80
  protocol = "HTTP"
  vpc_id   = aws_vpc.main.id
}
resource "aws_launch_template" "web" {
  image_id      = "ami-12c6146b"
  instance_type = "t3.micro"
}
resource "aws_autoscaling_group" "web" {
  availability_zones = ["us-east-1a"]
  max_size           = 0
  min_size           = 0
  tags               = [for k in ["a", "b"] : { key = k, value = k, propagate_at_launch = "true" }]
  launch_template {
    id = aws_launch_template.web.id
  }
  lifecycle {
    ignore_changes = [target_group_arns]
  }
}
resource "aws_autoscaling_attachment" "web" {
  autoscaling_group_name = aws_autoscaling_group.web.name
  alb_target_group_arn   = aws_lb_target_group.web.arn
}
""",
    "roles": f"""\
locals {{
  policy = {{ for verb in ["GetObject", "PutObject"] : "s3-${{verb}}" => jsonencode({{
    Version   = "2012-10-17"
    Statement = [{{ Effect = "Allow", Action = "s3:${{verb}}", Resource = "*" }}]
  }}) }}
}}
resource "aws_iam_role" "looped" {{
  assume_role_policy = {TRUST}
  dynamic "inline_policy" {{
    for_each = local.policy
    content {{
      name   = inline_policy.key
      policy = inline_policy.value
    }}
  }}
}}
resource "aws_iam_role" "each" {{
  for_each           = {{ on = true, off = false }}
  assume_role_policy = {TRUST}
  dynamic "inline_policy" {{
    for_each = each.value ? [1] : []
    content {{
      name   = "read-${{each.key}}"
      policy = local.policy["s3-GetObject"]
    }}
  }}
}}
""",
}
ROOT = """\
terraform {
  required_version = ">= 1.7"
  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 4.0" }
  }
}
resource "aws_api_gateway_rest_api" "shop" {
  name = "shop"
}
resource "aws_api_gateway_method" "get" {
  rest_api_id   = aws_api_gateway_rest_api.shop.id
  resource_id   = aws_api_gateway_rest_api.shop.root_resource_id
  http_method   = "GET"
  authorization = "NONE"
}
resource "aws_api_gateway_integration" "get" {
  rest_api_id = aws_api_gateway_rest_api.shop.id
  resource_id = aws_api_gateway_method.get.resource_id
  http_method = aws_api_gateway_method.get.http_method
  type        = "MOCK"
}
resource "aws_api_gateway_deployment" "shop" {
  rest_api_id = aws_api_gateway_integration.get.rest_api_id
  stage_name  = "prod"
}
"""


def test_an_upgrade_from_4_to_6_leaves_the_account_as_it_was(tmp_path):
    modules = {name: all_built_in()[name].example.before for name in ROWS} | OTHERS
    calls = "".join(f'module "{name}" {{ source = "./{name}" }}\n' for name in modules)
    files = {"main.tf": ROOT + calls, **{f"{name}/main.tf": x for name, x in modules.items()}}
    project = write_tree(tmp_path / "project", files)
    with moto() as url:
        old, new = (Workspace(tmp_path / name, url, aws="4.67.0") for name in ("old", "new"))
        old.asks_for_account = new.asks_for_account = True
        old.load(project)
        old.apply("-parallelism=50")
        drift = old.changes()

        result = stackmend(project, "fix", "--upgrade", "aws=6", "--unsafe-fixes")
        assert (result.status, result.out) == (0, "")
        shutil.copy(old.config / "terraform.tfstate", new.config)
        new.load(project, aws="6.46.0")
        assert new.validate() == []
        planned = new.changes()
        assert {x: y for x, y in planned.items() if y in ("delete", "replace")} == {}
        assert planned["aws_api_gateway_stage.shop"] in ("import", "update")
        new.apply("-parallelism=50")

        # The old code, with its old state, reads every object again and finds nothing to change.
        assert old.changes() == drift


FROM_3 = """\
terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 3.74" }
  }
}
resource "aws_cloudwatch_log_group" "app" {
  name = "app"
}
data "aws_cloudwatch_log_group" "app" {
  name = aws_cloudwatch_log_group.app.id
}
resource "aws_ssm_parameter" "streams" {
  name  = "streams"
  type  = "String"
  value = data.aws_cloudwatch_log_group.app.arn
}
data "aws_vpcs" "all" {}
resource "aws_route_table" "each" {
  for_each = data.aws_vpcs.all.ids
  vpc_id   = each.value
}
resource "aws_network_acl" "open" {
  vpc_id = one(data.aws_vpcs.all.ids)
  egress {
    protocol        = "-1"
    rule_no         = 100
    action          = "allow"
    from_port       = 0
    to_port         = 0
    cidr_block      = "0.0.0.0/0"
    ipv6_cidr_block = ""
  }
}
resource "aws_cloudwatch_event_rule" "nightly" {
  schedule_expression = "rate(1 day)"
}
resource "aws_cloudwatch_event_target" "nightly" {
  rule = aws_cloudwatch_event_rule.nightly.name
  arn  = "arn:aws:ecs:us-east-1:123456789012:cluster/jobs"
  ecs_target {
    task_definition_arn = "arn:aws:ecs:us-east-1:123456789012:task-definition/report:1"
  }
}
"""


def test_an_upgrade_from_3_to_6_keeps_what_version_4_changed(tmp_path):
    project = write_tree(tmp_path / "project", {"main.tf": FROM_3})
    with moto() as url:
        old, new = (Workspace(tmp_path / name, url, aws="3.74.1") for name in ("old", "new"))
        old.load(project)
        old.apply()
        assert stackmend(project, "fix", "--upgrade", "aws=6").status == 0
        shutil.copy(old.config / "terraform.tfstate", new.config)
        new.load(project, aws="6.46.0")
        assert new.validate() == []
        assert new.changes() == {}
