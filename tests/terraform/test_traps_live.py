"""Each trap shows in a real plan before its golden patch, and not after it."""

import subprocess
from types import SimpleNamespace

import pytest

import hcl_rewrite as hcl
from tests.support import engines
from tests.support.golden import GOLDEN, Case
from tests.support.terraform import FAKE_ACCOUNT, Workspace, moto

pytestmark = pytest.mark.engines

CASES = {
    "policy": "tf-data-source-locals/example",
    "service": "tf-autoscaled-ignore-changes/example",
    "others": "tf-autoscaled-ignore-changes/table-and-group",
    "balanced": "tf-create-before-destroy/target-group",
}
ROOT = """
module "policy" { source = "./policy" }
module "service" { source = "./service" }
module "others" { source = "./others" }
module "balanced" {
  source            = "./balanced"
  load_balancer_arn = var.load_balancer_arn
}
variable "load_balancer_arn" {}
"""
# The provider waits a minute for a load balancer of its own.
MAKE_BALANCER = """
subnets = [each["SubnetId"] for each in client("ec2").describe_subnets()["Subnets"][:2]]
made = client("elbv2").create_load_balancer(Name="web", Subnets=subnets)
print(made["LoadBalancers"][0]["LoadBalancerArn"])
"""
AUTOSCALE = """
client("ecs").update_service(cluster="main", service="web", desiredCount=9)
client("autoscaling").set_desired_capacity(AutoScalingGroupName="workers", DesiredCapacity=1)
capacity = {"ReadCapacityUnits": 50, "WriteCapacityUnits": 5}
client("dynamodb").update_table(TableName="orders", ProvisionedThroughput=capacity)
"""
# The emulator's answer for a service without a network crashes the provider.
NETWORK = """
data "aws_subnets" "all" {}
resource "aws_security_group" "web" {}
resource "aws_ecs_service" "web" {
  network_configuration {
    subnets         = [data.aws_subnets.all.ids[0]]
    security_groups = [aws_security_group.web.id]
  }
"""
EDITS = {
    'bucket = "acme-reports"': 'bucket = "acme-reports"\n  tags = { team = "data" }',
    "default = 8080": "default = 9090",
}
SCALED = [  # what the code says, and what the autoscaler set
    ("module.service.aws_ecs_service.web", "desired_count", 2, 9),
    ("module.others.aws_autoscaling_group.workers", "desired_capacity", 0, 1),
    ("module.others.aws_dynamodb_table.orders", "read_capacity", 5, 50),
]
AUTOSCALERS = (
    "aws_appautoscaling_target",
    "aws_appautoscaling_policy",
    "aws_cloudwatch_metric_alarm",
)
TARGET_GROUP = "module.balanced.aws_lb_target_group.app"


def code(stage, edits=None):
    files = {"main.tf": ROOT}
    for module, case in CASES.items():
        for name, data in Case(GOLDEN / case).files(stage).items():
            text = without_autoscalers(data.decode())
            text = text.replace('resource "aws_ecs_service" "web" {', NETWORK)
            for old, new in (edits or {}).items():
                text = text.replace(old, new)
            files[f"{module}/{name}"] = text
    return files


def without_autoscalers(text):
    """The emulator can't list a target's tags, and `AUTOSCALE` does the autoscalers' work."""
    document = hcl.parse(text)
    blocks = [block for kind in AUTOSCALERS for block in document.blocks("resource", kind)]
    return hcl.apply(document, [edit for block in blocks for edit in hcl.remove(block)])


def behind_terraforms_back(url, script):
    command = [engines.boto3_python(), "-c", f"from boto3 import client\n{script}"]
    environment = {**FAKE_ACCOUNT, "AWS_ENDPOINT_URL": url}
    return subprocess.check_output(command, env=environment, text=True).strip()


@pytest.fixture(scope="module")
def plans(tmp_path_factory):
    """The old code is deployed and autoscaled. Then a tag and a port are edited."""
    with moto() as url:
        workspace = Workspace(tmp_path_factory.mktemp("traps"), url)
        balancer = f"-var=load_balancer_arn={behind_terraforms_back(url, MAKE_BALANCER)}"
        workspace.load(code("before"))
        workspace.apply(balancer)
        behind_terraforms_back(url, AUTOSCALE)
        planned = {}
        for stage in ("before", "after"):
            workspace.load(code(stage, EDITS))
            changes = workspace.plan(balancer)["resource_changes"]
            planned[stage] = {each["address"]: each["change"] for each in changes}
        return SimpleNamespace(**planned, applied=workspace.apply(balancer))


def test_a_tag_on_the_bucket_no_longer_changes_the_policy(plans):
    policy = "module.policy.aws_iam_policy.read_reports"
    assert plans.before[policy]["actions"] == ["update"]
    assert plans.after[policy]["actions"] == ["no-op"]
    assert plans.after["module.policy.aws_s3_bucket.reports"]["actions"] == ["update"]


@pytest.mark.parametrize(("address", "attribute", "written", "live"), SCALED)
def test_what_an_autoscaler_set_is_no_longer_reset(plans, address, attribute, written, live):
    assert plans.before[address]["after"][attribute] == written
    assert plans.after[address]["after"][attribute] == live


def test_a_target_group_in_use_is_created_before_it_is_destroyed(plans):
    assert plans.before[TARGET_GROUP]["actions"] == ["delete", "create"]
    assert plans.after[TARGET_GROUP]["actions"] == ["create", "delete"]
    assert "aws_lb_target_group.app: Destruction complete" in plans.applied
