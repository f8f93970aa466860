"""Which Pulumi resources are taken to fight, with the shortcuts for speed and without."""

from textwrap import dedent

import pytest

from codemods.catalogue.owners import owners
from codemods.pulumi.owning import survey
from tests.support.cli import findings, stackmend, write_tree

HEAD = "import pulumi\nimport pulumi_aws as aws\nimport pulumi_gcp as gcp\n"
PROJECT = "name: shop\nruntime: python\n"
RULE = '{"from_port": 1, "to_port": 1, "protocol": "tcp", "self": True}'
GROUP = f'group = aws.ec2.SecurityGroup("g", ingress=[{RULE}])\n'
BUCKET = 'bucket = aws.s3.Bucket("b", bucket="logs")\n'
COMPONENT = dedent(
    """
    class Store(pulumi.ComponentResource):
        def __init__(self, name, policy=None):
            super().__init__("shop:index:Store", name)
            self.bucket = aws.s3.Bucket(name)
            if policy:
                aws.s3.BucketPolicy(name, bucket=self.bucket.id, policy=policy)
    """
)


def policy(name, bucket="bucket.id"):
    return f'aws.s3.BucketPolicy("{name}", bucket={bucket}, policy="{name}")\n'


def rule(kind="ingress"):
    return f'aws.ec2.SecurityGroupRule("r", security_group_id=group.id, type="{kind}")\n'


def with_library(code):
    return {
        "app/__main__.py": f"from shared.store import Store\n{code}",
        "shared/store.py": COMPONENT,
        "shared/__init__.py": "",
    }


SWITCHED = BUCKET + "".join(f'if pulumi.Config().get_bool("{x}"):\n    {policy(x)}' for x in "ab")
FIGHTS = {
    "the configured project": 'gcp.projects.IAMBinding("b", project=gcp.config.project, role="r", '
    'members=[])\ngcp.projects.IAMMember("m", project=pulumi.Config("gcp").require("project"), '
    'role="r", member="m")\n',
    "a rule": GROUP + rule(),
    "an empty list": 'group = aws.ec2.SecurityGroup("g", ingress=[])\n' + rule(),
    "a literal name": BUCKET + policy("a") + policy("b", '"logs"'),
    "a name that is read": BUCKET + policy("a") + policy("b", 'aws.s3.Bucket.get("x", "logs").id'),
    "a function called twice": BUCKET
    + 'def add(x):\n    aws.s3.BucketPolicy(x, bucket=bucket.id, policy=x)\nadd("a")\nadd("b")\n',
    "a loop that can't be read": BUCKET + 'for x in pulumi.Config().require_object("x"):\n'
    "    aws.s3.BucketPolicy(x, bucket=bucket.id, policy=x)\n",
    "another name for the class": BUCKET
    + "from pulumi_aws.s3 import BucketPolicy as P\n"
    + policy("a")
    + 'P("b", bucket=bucket.id, policy="b")\n',
    "a component": COMPONENT + 'bucket = Store("s", "x").bucket\n' + policy("a"),
    "a shared component": with_library('bucket = Store("s", "x").bucket\n' + policy("a")),
    "a look-up from AWS": 'arn = aws.iam.get_policy(name="ReadOnlyAccess").arn\n'
    'aws.iam.PolicyAttachment("a", roles=["r"], policy_arn=arn)\n',
    "a policy and a member": 'gcp.pubsub.TopicIAMPolicy("p", topic="t", policy_data="{}")\n'
    'gcp.pubsub.TopicIAMMember("m", topic="t", role="r", member="m")\n',
    "one stack": {
        "app/__main__.py": SWITCHED,
        "app/Pulumi.prod.yaml": "config: {a: true, b: true}\n",
    },
    "another program": {
        "app/__main__.py": 'p = aws.iam.Policy("p", name="logs")\n'
        'aws.iam.PolicyAttachment("a", roles=["r"], policy_arn=p.arn)\n',
        "other/__main__.py": 'aws.iam.RolePolicyAttachment("b", role="s", '
        'policy_arn=aws.iam.get_policy(name="logs").arn)\n',
        "other/Pulumi.yaml": PROJECT,
    },
}
PEACE = {
    "a constant for the same policy": 'r = aws.iam.Role("r", '
    "managed_policy_arns=[aws.iam.ManagedPolicy.AMAZON_S3_FULL_ACCESS])\n"
    'aws.iam.RolePolicyAttachment("a", role=r.id, '
    'policy_arn="arn:aws:iam::aws:policy/AmazonS3FullAccess")\n',
    "the other direction": GROUP + rule("egress"),
    "ignored": GROUP.replace(
        "])\n", '], opts=pulumi.ResourceOptions(ignore_changes=["ingress"]))\n'
    )
    + rule(),
    "no inline policies": 'r = aws.iam.Role("r", inline_policies=[])\n'
    'aws.iam.RolePolicy("p", role=r.id)\n',
    "either branch": BUCKET
    + f'if pulumi.Config().get("x"):\n    {policy("a")}else:\n    {policy("b")}',
    "a bucket for each": 'for x in pulumi.Config().require_object("x"):\n'
    "    b = aws.s3.Bucket(x)\n"
    "    aws.s3.BucketPolicy(x, bucket=b.id, policy=x)\n",
    "a component with none": with_library(
        'Store("t", "x")\nbucket = Store("s").bucket\n' + policy("a")
    ),
    "no stack has both": {
        "app/__main__.py": SWITCHED,
        "app/Pulumi.prod.yaml": "config: {a: true}\n",
    },
    "the newest SDK's group": 'g = aws.autoscaling.Group("g")\n'
    'aws.autoscaling.Attachment("a", autoscaling_group_name=g.id, lb_target_group_arn="t")\n',
    "a listed member": 'gcp.projects.IAMBinding("b", project="p", role="r", members=["m"])\n'
    'gcp.projects.IAMMember("m", project="p", role="r", member="m")\n',
}


@pytest.fixture(params=["screened", "unscreened"])
def found(request, tmp_path, monkeypatch):
    if request.param == "unscreened":
        monkeypatch.setattr(survey, "contested", lambda program: set(owners().settings))

    def check(files):
        files = {"app/__main__.py": files} if isinstance(files, str) else files
        code = {name: HEAD * name.endswith(".py") + text for name, text in files.items()}
        write_tree(tmp_path, {"app/Pulumi.yaml": PROJECT, **code})
        return findings(tmp_path, "--select=pulumi-two-owners")

    return check


@pytest.mark.parametrize("name", FIGHTS)
def test_a_fight_is_one_finding_that_its_fix_ends(name, found, tmp_path):
    (finding,) = found(FIGHTS[name])
    assert finding["path"] == "app/__main__.py"
    assert stackmend(tmp_path, "fix", "--select=pulumi-two-owners", "--unsafe-fixes").status == 0
    assert len(found({})) == (finding["fix"] == "none")


@pytest.mark.parametrize("name", PEACE)
def test_what_owns_different_things_is_left_alone(name, found):
    assert found(PEACE[name]) == []
