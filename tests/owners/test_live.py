"""Each AWS row on moto: a second plan is dirty, and after the patch both sides stay live."""

import json
import subprocess
from pathlib import Path

import pytest

from codemods.catalogue.owners import owners
from tests.support import engines
from tests.support.cli import findings, stackmend, write_tree
from tests.support.golden import GOLDEN
from tests.support.terraform import FAKE_ACCOUNT, Workspace, moto

pytestmark = pytest.mark.engines

RULE = ("--select", "tf-two-owners")
WIDE = "-parallelism=60"  # most of an apply is the provider's waiting
ROWS = Path(__file__).with_name("rows.tf")
CASES = ["attachments", "role-policies", "security-groups", "routes-and-acls", "merged"]
NOT_ON_MOTO = {
    *("cache-users", "domain-policy", "endpoint-service-principals", "permission-set-policy"),
    *("kafka-secrets", "permission-set-managed-policies"),
    *("load-balancer-instances", "route-propagation", "table-replicas", "zone-vpcs"),
}
# For each row with a fix: a resource whose refreshed state shows the setting, and what both set.
LIVE = {
    "role-managed-policies": ("aws_iam_role.app", "managed_policy_arns", "/base", "/extra"),
    "role-inline-policies": ("aws_iam_role.app", "inline_policy", "boot", "queue", "later"),
    "policy-attachments": ("aws_iam_role.audit", "managed_policy_arns", "/shared", "/team-red"),
    "security-group-ingress": ("aws_security_group.api", "ingress", "443", ": 80", ": 81", "9100"),
    "security-group-egress": ("aws_security_group.api", "egress", "::/0", "587"),
    "routes": ("aws_route_table.public[1]", "route", "0.0.0.0/0", "172.16.0.0/12"),
    "network-acl-ingress": ("aws_network_acl.main", "ingress", "443", "192.0.2.0/24"),
    "network-acl-egress": ("aws_network_acl.main", "egress", "0.0.0.0/0", "192.0.2.0/24"),
    "bucket-policy": ("aws_s3_bucket.uploads", "policy", "Read", "Write"),
    "bucket-lifecycle": ("aws_s3_bucket.uploads", "lifecycle_rule", "old/", "scratch/"),
    "bucket-cors": ("aws_s3_bucket.uploads", "cors_rule", "GET", "PUT"),
    "bucket-notification": ("aws_s3_bucket_notification.images", None, ".png", ".mp4"),
    "queue-policy": ("aws_sqs_queue.images", "policy", "s3.amazonaws", "events.amazonaws"),
    "topic-policy": ("aws_sns_topic.videos", "policy", "s3.amazonaws", "events.amazonaws"),
}
LIVE_IN_ROWS = {
    "user-managed-policies": ("policy_arns", "/One", "/Two"),
    "group-managed-policies": ("policy_arns", "/One", "/Two"),
    "user-inline-policies": ("policy_names", "One", "Two"),
    "group-inline-policies": ("policy_names", "terraform-"),
    "prefix-list-entries": ("entry", "10.1.0.0/16", "10.2.0.0/16"),
    "autoscaling-tags": ("tag", "One", "Two"),
    "cluster-roles": ("iam_roles", "role-0", "role-1"),
    "instance-volumes": ("ebs_block_device", "/dev/sdf", "/dev/sdg"),
    "web-acl-rules": ("rule", "common"),
    "network-acl-subnets": ("subnet_ids", 2),
    "endpoint-route-tables": ("route_table_ids", 2),
    "endpoint-subnets": ("subnet_ids", 2),
    "endpoint-security-groups": ("security_group_ids", 2),
    "interface-security-groups": ("security_groups", 2),
    **dict.fromkeys(
        (
            "endpoint-policy",
            "key-policy",
            "secret-policy",
            "repository-policy",
            "file-system-policy",
        ),
        ("policy", "One", "Two"),
    ),
}
ON_PROVIDER_4 = {"autoscaling-target-groups", "autoscaling-load-balancers"}
# The provider can't read moto's classic load balancers, but can attach one.
MAKE_BALANCER = """
import boto3
listener = {"Protocol": "http", "LoadBalancerPort": 80, "InstancePort": 80}
boto3.client("elb").create_load_balancer(LoadBalancerName="classic", Listeners=[listener])
"""


def case_text(name):
    return (GOLDEN / "tf-two-owners" / name / "before" / "main.tf").read_text()


class Trial:
    """Applies the files, then their patch."""

    def __init__(self, folder, url, files, aws):
        self.workspace = workspace = Workspace(folder, url, aws=aws)
        workspace.asks_for_account = True
        project = write_tree(folder / "project", files)
        self.found = findings(project, *RULE, f"--assume-version=aws={aws}")
        workspace.load(project)
        # Created side by side, an exclusive list may delete a policy that is still being read back.
        if first := [f"-target={x['address']}" for x in self.found if "exclusive" in x["address"]]:
            workspace.apply(*first)
        workspace.apply(WIDE)
        self.dirty = workspace.changes(WIDE)
        stackmend(project, "fix", *RULE, "--unsafe-fixes", f"--assume-version=aws={aws}")
        workspace.load(project)
        self.first = workspace.changes(WIDE)
        workspace.apply(WIDE)
        workspace.apply("-refresh-only", WIDE)
        self.left, self.state = workspace.changes(WIDE), workspace.state()


def block(address):
    return address.partition("[")[0]


def row(address):
    return block(address).partition(".")[2].removesuffix("_2")


@pytest.fixture(scope="module")
def trial(tmp_path_factory):
    files = {f"{name}.tf": case_text(name) for name in CASES} | {"rows.tf": ROWS.read_text()}
    with moto() as url:
        return Trial(tmp_path_factory.mktemp("owners"), url, files, "6.46.0")


def test_each_row_fights_and_each_cure_ends_that(trial):
    """One test, so that one process pays for the applies."""
    rows = {
        name for name, each in owners().settings.items() if each.of.startswith("aws") or not each.of
    }
    in_rows = rows - LIVE.keys() - NOT_ON_MOTO - ON_PROVIDER_4
    assert in_rows <= {row(each["address"]) for each in trial.found}
    assert in_rows <= set(map(row, trial.dirty))
    reported = " ".join(each["message"] for each in trial.found)
    assert [x for x in trial.dirty if block(x) not in reported] == []
    dirty = set(map(block, trial.dirty))
    assert [x for x in trial.found if not any(name in x["message"] for name in dirty)] == []

    unfixed = {row(each["address"]) for each in trial.found if each["fix"] == "none"}
    assert in_rows - unfixed == LIVE_IN_ROWS.keys()
    cured = {
        address: action for address, action in trial.first.items() if row(address) not in unfixed
    }
    assert {"delete", "replace"}.isdisjoint(cured.values())
    assert [address for address in trial.left if row(address) not in unfixed] == []
    for address, attribute, *wanted in LIVE.values():
        live = trial.state[address]
        assert all(x in json.dumps(live[attribute] if attribute else live) for x in wanted), address
    for name, (attribute, *wanted) in LIVE_IN_ROWS.items():
        values = [
            x[attribute] for at, x in trial.state.items() if row(at) == name and attribute in x
        ]
        held = (
            [len(live) == x if x == 2 else x in json.dumps(live) for x in wanted] for live in values
        )
        assert any(map(all, held)), name


def test_a_group_on_provider_4_keeps_what_is_attached(tmp_path):
    with moto() as url:
        env = {**FAKE_ACCOUNT, "AWS_ENDPOINT_URL": url}
        subprocess.run([engines.boto3_python(), "-c", MAKE_BALANCER], env=env, check=True)
        trial = Trial(tmp_path, url, {"main.tf": case_text("autoscaling")}, "4.67.0")
    assert trial.dirty == {"aws_autoscaling_group.web": "update"}
    assert trial.first == trial.left == {}
    group = trial.state["aws_autoscaling_group.web"]
    assert (len(group["target_group_arns"]), group["load_balancers"]) == (1, ["classic"])


def test_the_google_patch_is_valid(tmp_path):
    workspace = Workspace(tmp_path, aws=None)
    workspace.load(GOLDEN / "tf-two-owners" / "google" / "after", others=["google-6.49.2"])
    assert workspace.validate() == []
