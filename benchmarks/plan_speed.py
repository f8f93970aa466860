"""Times the whole of `verify` against one plain plan, on a deployment of 50 resources.

    python -m benchmarks.plan_speed ENGINE PLUGINS [--aws 5.100.0] [--rounds 3]

The plain plan is the quickest there is: initialised, with no state to refresh and no cloud to ask.
"""

import argparse
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.plan_commands import Commands, commit_all, run
from benchmarks.repositories import write
from benchmarks.timing import Command, in_turn

RESOURCES = 50
SERVICES = ("orders", "billing", "search")

_SETTINGS = """\
terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "@"
    }
  }
}

provider "aws" {
  region = "us-east-1"
  default_tags {
    tags = { Project = var.project }
  }
}

variable "project" {
  default = "shop"
}

data "aws_partition" "current" {}
"""
_NO_CLOUD = """\
provider "aws" {
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}
"""
_NETWORK = """\
locals {
  zones = ["us-east-1a", "us-east-1b"]
}

resource "aws_vpc" "main" {
  cidr_block           = "10.0.0.0/16"
  enable_dns_hostnames = true
}

resource "aws_internet_gateway" "main" {
  vpc_id = aws_vpc.main.id
}

resource "aws_eip" "nat" {
  domain = "vpc"
}

resource "aws_nat_gateway" "main" {
  allocation_id = aws_eip.nat.id
  subnet_id     = aws_subnet.public[0].id
}

resource "aws_ecs_cluster" "main" {
  name = var.project
}

data "aws_iam_policy_document" "trust" {
  statement {
    actions = ["sts:AssumeRole"]
    principals {
      type        = "Service"
      identifiers = ["ecs-tasks.${data.aws_partition.current.dns_suffix}"]
    }
  }
}
"""
_TIER = """\
resource "aws_subnet" "{tier}" {{
  count             = length(local.zones)
  vpc_id            = aws_vpc.main.id
  availability_zone = local.zones[count.index]
  cidr_block        = cidrsubnet(aws_vpc.main.cidr_block, 8, {first} + count.index)
}}

resource "aws_route_table" "{tier}" {{
  vpc_id = aws_vpc.main.id
}}

resource "aws_route" "{tier}" {{
  route_table_id         = aws_route_table.{tier}.id
  destination_cidr_block = "0.0.0.0/0"
  {way_out}
}}

resource "aws_route_table_association" "{tier}" {{
  count          = length(local.zones)
  subnet_id      = aws_subnet.{tier}[count.index].id
  route_table_id = aws_route_table.{tier}.id
}}
"""
_SERVICE = """\
resource "aws_s3_bucket" "@" {
  bucket = "${var.project}-@"
}

resource "aws_s3_bucket_versioning" "@" {
  bucket = aws_s3_bucket.@.id
  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_bucket_public_access_block" "@" {
  bucket              = aws_s3_bucket.@.id
  block_public_acls   = true
  block_public_policy = true
}

resource "aws_sqs_queue" "@" {
  name = "${var.project}-@"
}

resource "aws_cloudwatch_log_group" "@" {
  name              = "/${var.project}/@"
  retention_in_days = 30
}

resource "aws_iam_role" "@" {
  name               = "${var.project}-@"
  assume_role_policy = data.aws_iam_policy_document.trust.json
}

data "aws_iam_policy_document" "@" {
  statement {
    actions   = ["s3:GetObject", "sqs:ReceiveMessage", "logs:PutLogEvents"]
    resources = ["${aws_s3_bucket.@.arn}/*", aws_sqs_queue.@.arn, aws_cloudwatch_log_group.@.arn]
  }
}

resource "aws_iam_role_policy" "@" {
  role   = aws_iam_role.@.id
  policy = data.aws_iam_policy_document.@.json
}

resource "aws_security_group" "@" {
  name        = "${var.project}-@"
  description = "Tasks of @"
  vpc_id      = aws_vpc.main.id
}

resource "aws_vpc_security_group_ingress_rule" "@" {
  security_group_id = aws_security_group.@.id
  ip_protocol       = "tcp"
  from_port         = 8080
  to_port           = 8080
  cidr_ipv4         = aws_vpc.main.cidr_block
}

resource "aws_ecs_task_definition" "@" {
  family        = "${var.project}-@"
  network_mode  = "awsvpc"
  task_role_arn = aws_iam_role.@.arn
  container_definitions = jsonencode([{
    name        = "@"
    image       = "@:1"
    memory      = 512
    environment = [{ name = "QUEUE", value = aws_sqs_queue.@.url }]
  }])
}

resource "aws_ecs_service" "@" {
  name            = "@"
  cluster         = aws_ecs_cluster.main.id
  task_definition = aws_ecs_task_definition.@.arn
  desired_count   = 2
  network_configuration {
    subnets         = aws_subnet.private[*].id
    security_groups = [aws_security_group.@.id]
  }
}
"""


def deployment(aws: str) -> dict[str, str]:
    public = "gateway_id             = aws_internet_gateway.main.id"
    private = "nat_gateway_id         = aws_nat_gateway.main.id"
    return {
        "settings.tf": _SETTINGS.replace("@", aws),
        "network.tf": _NETWORK,
        "public.tf": _TIER.format(tier="public", first=0, way_out=public),
        "private.tf": _TIER.format(tier="private", first=10, way_out=private),
        **{f"{name}.tf": _SERVICE.replace("@", name) for name in SERVICES},
    }


def expect(pattern: str, command: list[str], folder: Path) -> str:
    """A run that gave up early would be quick, so each must first show that it does the work."""
    done = run(command, folder)
    if found := re.search(pattern, done.stdout):
        return found[0]
    raise SystemExit(f"Expected `{pattern}`, but got:\n{done.stdout}{done.stderr}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="terraform, tofu, or the absolute path of either")
    parser.add_argument("plugins", type=Path)
    parser.add_argument("--aws", default=">= 5.0", help="the provider's version, or a constraint")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    old = deployment(options.aws)
    new = {name: text.replace("Tasks of orders", "Order workers") for name, text in old.items()}
    with TemporaryDirectory() as scratch:
        commands = Commands(options.engine, options.plugins.resolve(), Path(scratch))
        plain = write(Path(scratch, "plain"), new | {"no_cloud_override.tf": _NO_CLOUD})
        repository = write(Path(scratch, "repository"), old)
        commit_all(repository)
        write(repository, new)

        print(expect(r"hashicorp/aws v[\d.]+\d", commands.init(), plain))
        print(expect(f"Plan: {RESOURCES} to add", commands.plan(), plain), flush=True)
        replaced = r"would be replaced: aws_security_group\.orders.*"
        print(expect(replaced, commands.verify(), repository), flush=True)
        timed = [Command(commands.plan(), plain), Command(commands.verify(), repository, (1,))]
        plan, verify = in_turn(timed, options.rounds)
    print(f"plan: {plan.seconds:.1f} s\nverify: {verify.seconds:.1f} s")
    print(f"ratio: {verify.seconds / plan.seconds:.2f}, of the medians of {options.rounds} runs")


if __name__ == "__main__":
    main()
