"""The ways in which people write what a row is about, each with its result."""

import pytest

import codemods
from tests.support.cli import write_tree

STARTS = {"aws": 3, "google": 4, "helm": 2, "pulumi-aws": 5, "pulumi-gcp": 7}
TARGETS = {"aws": 6, "google": 7, "helm": 3, "pulumi-aws": 7, "pulumi-gcp": 9}
NULLABLE = 'variable "x" {\n  default = null\n}\n'
EMPTY = 'variable "x" {\n  default = ""\n}\n'
LOG_GROUP = 'data "aws_cloudwatch_log_group" "a" {}\n'
RELEASE = 'resource "helm_release" "a" {\n  name = "a"\n}\n'
TEMPLATES = 'data "template_file" "t" {\n  count = 2\n  template = file("t.sh")\n%s}\n'


def upgraded(folder, name, code, unsafe=False, others=None):
    """The code after the fixes, with spaces evened out, and the outcome."""
    path, files = "main.tf", {}
    if name.startswith("pulumi-"):
        path, files = "__main__.py", {"Pulumi.yaml": "name: a\nruntime: python\n"}
        code = f"import pulumi\nimport {name.replace('-', '_')} as {name[7:]}\n{code}"
    write_tree(folder, {path: code, **files, **(others or {})})
    outcome = codemods.fix(
        folder,
        upgrade={name: str(TARGETS[name])},
        assume_version={name: f"{STARTS[name]}.99"},
        unsafe_fixes=unsafe,
    )
    assert not outcome.errors
    return " ".join((folder / path).read_text().split()), outcome


def left(outcome):
    return [(each.change, each.fix) for each in outcome.findings]


def output(value):
    return f'output "o" {{\n  value = {value}\n}}\n'


def resource(kind, *lines):
    return f'resource "{kind}" "a" {{\n' + "".join(f"  {line}\n" for line in lines) + "}\n"


def rules(*conditions):
    blocks = (f"lifecycle_rule {{\ncondition {{\n{each}\n}}\n}}" for each in conditions)
    return resource("google_storage_bucket", *blocks)


CURED = [
    (
        "aws",
        NULLABLE
        + resource("aws_redshift_cluster", "encrypted = var.x", "publicly_accessible = null"),
        "encrypted = coalesce(var.x, false) publicly_accessible = true }",
    ),
    (
        "aws",
        resource("aws_batch_job_queue", "compute_environments = toset(local.arns)"),
        "for_each = tolist(toset(local.arns))",
    ),
    (
        "aws",
        'variable "x" {\n  default = ""\n}\n'
        + resource("aws_db_instance", "replicate_source_db = var.x", 'name = "a"'),
        'db_name = "a"',
    ),
    (
        "aws",
        TEMPLATES % "" + output("[for x in data.template_file.t : x.rendered]"),
        "[for x in local.t : x]",
    ),
    (
        "google",
        rules("age = 0", "age = 30"),
        "age = 0 send_age_if_zero = true } } lifecycle_rule { condition { age = 30 }",
    ),
    (
        "google",
        rules("no_age = true\nnum_newer_versions = 1", "age = 30"),
        "condition { num_newer_versions = 1 } } lifecycle_rule { condition { age = 30 }",
    ),
    (
        "helm",
        RELEASE + output("one(helm_release.a.metadata).name"),
        "= helm_release.a.metadata.name",
    ),
    (
        "helm",
        RELEASE + output("element(helm_release.a.metadata, 0)"),
        "= helm_release.a.metadata }",
    ),
    ("helm", RELEASE + output("helm_release.a.metadata[0]"), "= helm_release.a.metadata }"),
    (
        "helm",
        RELEASE + output("try(helm_release.a.metadata, null)"),
        "try([helm_release.a.metadata], null)",
    ),
    (
        "pulumi-aws",
        "def make(on: bool | None = None):\n"
        '    aws.redshift.Cluster("a", encrypted=on, publicly_accessible=None)\n',
        "encrypted=on if on is not None else False, publicly_accessible=True",
    ),
    (
        "pulumi-aws",
        "class Address(aws.ec2.Eip):\n"
        "    def __init__(self, name):\n"
        "        super().__init__(name, vpc=True)\n",
        'super().__init__(name, domain="vpc")',
    ),
    (
        "pulumi-aws",
        'class Address(aws.ec2.Eip):\n    pass\nAddress("a", vpc=True)\n',
        'Address("a", domain="vpc")',
    ),
    (
        "pulumi-aws",
        'from pulumi_aws.ec2 import Eip as Address\nAddress("a", vpc=True)\n',
        'Address("a", domain="vpc")',
    ),
    (
        "aws",
        LOG_GROUP + output('["${data.aws_cloudwatch_log_group.a.arn}/x", "a"]'),
        '"${data.aws_cloudwatch_log_group.a.arn}:*/x"',
    ),
    (
        "aws",
        LOG_GROUP + output('trimsuffix(data.aws_cloudwatch_log_group.a.arn, ":*")'),
        '= trimsuffix(data.aws_cloudwatch_log_group.a.arn, ":*")',
    ),
    (
        "aws",
        'data "aws_vpcs" "a" {\n  count = 2\n}\n'
        + output("[length(data.aws_vpcs.a[0].ids), data.aws_vpcs.a[*].ids]"),
        "[length(data.aws_vpcs.a[0].ids), [for item in data.aws_vpcs.a[*] : toset(item.ids)]]",
    ),
    (
        "aws",
        EMPTY + resource("aws_instance", 'private_ip = var.x != "" ? var.x : null'),
        'private_ip = var.x != "" ? var.x : null',
    ),
    (
        "aws",
        EMPTY + resource("aws_instance", 'private_ip = var.x == "" ? null : var.x'),
        'private_ip = var.x == "" ? null : var.x',
    ),
    (
        "aws",
        EMPTY + resource("aws_instance", "private_ip = var.x"),
        'private_ip = var.x == "" ? null : var.x',
    ),
    (
        "aws",
        EMPTY
        + 'locals {\n  ip = length(var.x) > 0 ? var.x : null\n}\nvariable "on" {}\n'
        + resource("aws_instance", "private_ip = var.on ? local.ip : var.x"),
        'private_ip = var.on ? local.ip : (var.x == "" ? null : var.x)',
    ),
    (
        "aws",
        resource("aws_route_table", "route {", 'ipv6_cidr_block = ""', "}"),
        "ipv6_cidr_block = null",
    ),
    (
        "google",
        resource(
            "google_artifact_registry_repository",
            "remote_repository_config {\ndocker_repository {\ncustom_repository {}\n}\n}",
        ),
        "docker_repository { custom_repository {} }",
    ),
    (
        "pulumi-aws",
        'aws.s3.BucketV2("a", opts=pulumi.ResourceOptions(aliases=[pulumi.Alias(name="b")]))\n',
        'pulumi.Alias(name="b", type_="aws:s3/bucketV2:BucketV2")',
    ),
    (
        "pulumi-aws",
        'filters = [aws.GetAmiFilterArgs(name="a", values=["b"])]\n',
        "aws.ec2.GetAmiFilterArgs(",
    ),
    ("pulumi-aws", 'aws.iam.Role("a", assume_role_policy="{}")\n', 'assume_role_policy="{}"'),
    ("pulumi-aws", 'aws.iam.Policy("a", policy={"Statement": []})\n', '{"Statement": []}'),
    ("pulumi-aws", 'aws.rds.Cluster("a", **load())\n', "**load()"),
    ("pulumi-aws", 'net = aws.ec2\nnet.Eip("a", vpc=True)\n', 'net.Eip("a", domain="vpc")'),
]


@pytest.mark.parametrize(("name", "code", "expected"), CURED, ids=[x[2] for x in CURED])
def test_it_is_cured_safely(name, code, expected, tmp_path):
    text, outcome = upgraded(tmp_path, name, code)
    assert expected in text
    assert left(outcome) == []


HELD_BACK = [
    (
        "aws",
        resource("aws_db_instance", 'replicate_source_db = "b"', 'name = "a"'),
        ("db-replica-settings", "unsafe"),
    ),
    (
        "aws",
        resource("random_password")
        + TEMPLATES % "vars = { a = random_password.a.result }\n"
        + output("data.template_file.t[0].rendered"),
        ("template-file", "unsafe"),
    ),
    (
        "google",
        resource(
            "google_sql_database_instance",
            "settings {",
            "ip_configuration {",
            "require_ssl = false",
            "}",
            "}",
        ),
        ("sql-require-ssl", "unsafe"),
    ),
    (
        "google",
        resource("google_cloud_run_v2_service")
        + output("google_cloud_run_v2_service.a.template[0].containers[0].env[0].name"),
        ("google_cloud_run_v2_service.template.containers.env", "unsafe"),
    ),
    (
        "pulumi-aws",
        "class Logs(aws.s3.Bucket):\n"
        "    def __init__(self, name):\n"
        '        super().__init__(name, versioning={"enabled": True})\n',
        ("bucket-inline-arguments", "none"),
    ),
    (
        "pulumi-aws",
        'was = pulumi.Alias(name="b")\n'
        'aws.s3.BucketV2("a", opts=pulumi.ResourceOptions(aliases=[was]))\n',
        ("bucket-v2", "unsafe"),
    ),
    (
        "pulumi-aws",
        'aws.lambda_.EventSourceMapping("a", queues=["q"])\n',
        ("lambda_.EventSourceMapping.queues", "none"),
    ),
    ("pulumi-gcp", 'gcp.cloudrunv2.Job("a")\n', ("cloudrunv2.Job.location", "none")),
]


@pytest.mark.parametrize(("name", "code", "expected"), HELD_BACK, ids=[x[2][0] for x in HELD_BACK])
def test_it_is_reported(name, code, expected, tmp_path):
    assert expected in left(upgraded(tmp_path, name, code)[1])


def test_the_users_of_a_subclass_are_pointed_at(tmp_path):
    code = "class Db(aws.rds.Instance):\n    def __init__(self, n):\n        super().__init__(n)\n"
    _, outcome = upgraded(tmp_path, "pulumi-aws", code + 'pulumi.export("a", Db("a").id)\n')
    assert any("extends pulumi_aws.rds.Instance" in x and "`id`" in x for x in outcome.notes)


def test_a_template_s_inputs_are_not_hoisted_on_its_way_to_a_local(tmp_path):
    code = resource("aws_sqs_queue") + TEMPLATES % "vars = { a = aws_sqs_queue.a.arn }\n"
    text, _ = upgraded(tmp_path, "aws", code, others={"t.sh": "${a}\n"})
    assert 'templatefile("t.sh", { a = aws_sqs_queue.a.arn })' in text


def test_a_unit_with_a_remote_module_is_pointed_at(tmp_path):
    unit = 'terraform {\n  source = "git::https://example.com/db.git?ref=v1"\n}\n'
    write_tree(tmp_path, {"db/terragrunt.hcl": unit})
    notes = codemods.check(tmp_path, upgrade={"aws": "6"}).notes
    assert any("remote modules" in note and "example.com/db.git" in note for note in notes)


def test_a_file_of_constraints_is_raised(tmp_path):
    files = {"requirements.txt": "pulumi-aws\n", "constraints.txt": "pulumi-aws==5.19.0\n"}
    upgraded(tmp_path, "pulumi-aws", 'aws.sqs.Queue("a")\n', others=files)
    assert (tmp_path / "constraints.txt").read_text().startswith("pulumi-aws==7.")


def test_a_note_on_a_stack_s_setting_is_no_finding(tmp_path):
    files = {"Pulumi.dev.yaml": "config:\n  aws:defaultTags:\n    tags: {a: b}\n"}
    _, outcome = upgraded(tmp_path, "pulumi-aws", 'aws.sqs.Queue("a")\n', others=files)
    assert left(outcome) == []
    assert any("aws:defaultTags" in note for note in outcome.notes)


@pytest.mark.parametrize("home", ["app/common.py", "shared/common.py"])
@pytest.mark.parametrize(
    ("common", "use"),
    [
        ("from pulumi_aws.ec2 import Eip", 'Eip("a", vpc=True)'),
        ("Eip = aws.ec2.Eip", 'Eip("a", vpc=True)'),
        ('Eip = {"vpc": True}', 'aws.ec2.Eip("a", **Eip)'),
    ],
)
def test_what_comes_from_another_file_is_found(home, common, use, tmp_path):
    module = home.removeprefix("app/").removesuffix(".py").replace("/", ".")
    files = {
        "shared/__init__.py": "",
        home: f"import pulumi_aws as aws\n{common}\n",
        "app/Pulumi.yaml": "name: a\nruntime: python\n",
        "app/__main__.py": f"import pulumi_aws as aws\nfrom {module} import Eip\n{use}\n",
    }
    found = codemods.check(write_tree(tmp_path, files)).findings
    assert [each.change for each in found] == ["eip-vpc"]


def test_a_read_in_a_caller_is_found_without_upgrade(tmp_path):
    child = 'data "aws_region" "a" {}\n' + output("data.aws_region.a")
    root = 'module "m" {\n  source = "./m"\n}\n' + output("module.m.o.name")
    write_tree(tmp_path, {"main.tf": root, "m/main.tf": child})
    assert [each.change for each in codemods.check(tmp_path).findings] == ["region-name"]
