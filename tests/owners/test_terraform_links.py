"""Which Terraform resources are taken to fight, and which to be about different things."""

import json

import pytest

from tests.support.cli import stackmend, write_tree
from tests.support.git import Repo

ROOT = 'provider "aws" {\n  region = "eu-west-1"\n}\n'
RULE = '{\n from_port = 1\n to_port = 1\n protocol = "tcp"\n cidr_blocks = ["10.0.0.0/8"]\n}'


def resource(address, body=""):
    kind, name = address.split(".")
    return f'resource "{kind}" "{name}" {{\n' + body.replace("; ", "\n") + "\n}\n"


def variables(*names, body=""):
    return "".join(f'variable "{name}" {{\n{body}\n}}\n' for name in names)


def call(name, source, body=""):
    return f'module "{name}" {{\nsource = "{source}"\n' + body.replace("; ", "\n") + "\n}\n"


def output(name, value):
    return f'output "{name}" {{\nvalue = {value}\n}}\n'


def policy(name, bucket, more=""):
    return resource(f"aws_s3_bucket_policy.{name}", f'bucket = {bucket}; policy = "{name}"; {more}')


def rule(group, kind="ingress", more=""):
    return resource(
        "aws_security_group_rule.r", f'security_group_id = {group}; type = "{kind}"; {more}'
    )


def grant(kind, name, who, role='"roles/viewer"', project='"shop"', more=""):
    listed = f"members = [{who}]" if kind == "binding" else f"member = {who}"
    return resource(
        f"google_project_iam_{kind}.{name}", f"project = {project}; role = {role}; {listed}; {more}"
    )


def attachment(arn, roles='["a"]', more=""):
    return resource(
        "aws_iam_policy_attachment.x", f'name = "x"; roles = {roles}; policy_arn = {arn}; {more}'
    )


def attached(arn, role='"b"'):
    return resource("aws_iam_role_policy_attachment.y", f"role = {role}; policy_arn = {arn}")


def pinned(version):
    return f'terraform {{\nrequired_providers {{\naws = {{ version = "{version}" }}\n}}\n}}\n'


GROUP = resource("aws_security_group.g", f"ingress {RULE}")
GROUP_ID = "aws_security_group.g.id"
BUCKET = resource("aws_s3_bucket.b", 'bucket = "logs"')
POLICY = resource("aws_iam_policy.p", 'name = "logs"')
LOOKUP = 'data "aws_iam_policy" "p" {\nname = "logs"\n}\n'
SCALED = resource("aws_autoscaling_group.g") + resource(
    "aws_autoscaling_attachment.a",
    'autoscaling_group_name = aws_autoscaling_group.g.id; lb_target_group_arn = "t"',
)
DYNAMIC = resource(
    "aws_security_group.g", f'dynamic "ingress" {{; for_each = var.a; content {RULE}; }}'
)
CHILD_POLICY = variables("bucket", "text") + resource(
    "aws_s3_bucket_policy.p", "bucket = var.bucket; policy = var.text"
)
PERIMETER = "google_access_context_manager_service_perimeter"
EXCLUSIVE = "aws_iam_role_policy_attachments_exclusive.e"

KEYS = "".join(
    f'data "google_kms_crypto_key" "{x}" {{\nname = "main"\nkey_ring = "{x}"\n}}\n'
    + resource(
        f"google_kms_crypto_key_iam_binding.{x}",
        f'crypto_key_id = data.google_kms_crypto_key.{x}.id; role = "r"; members = ["{x}"]',
    )
    for x in "ab"
)
TOPIC = resource(
    "google_pubsub_topic_iam_binding.a", 'topic = "t"; role = "r"; members = []; project = "shop"'
)
WHOLE = resource(
    "google_project_iam_policy.p",
    'project = "shop"; policy_data = jsonencode({ bindings = '
    '[{ role = "roles/viewer", members = ["user:a", "user:b"] }] })',
)


def publisher(topic, more=""):
    body = f'topic = "{topic}"; role = "r"; member = "m"; {more}'
    return resource("google_pubsub_topic_iam_member.b", body)


FIGHTS = {
    "a topic's path": TOPIC + publisher("projects/shop/topics/t"),
    "a member in another role": WHOLE + grant("member", "b", '"user:b"', '"roles/editor"'),
    "a binding with fewer": WHOLE + grant("binding", "b", '"user:b"'),
    "the main route table": resource("aws_vpc.v")
    + resource(
        "aws_default_route_table.t",
        "default_route_table_id = aws_vpc.v.default_route_table_id; route = []",
    )
    + resource("aws_route.r", "route_table_id = aws_vpc.v.main_route_table_id"),
    "a group with no tags": resource("aws_autoscaling_group.g")
    + resource(
        "aws_autoscaling_group_tag.t", "autoscaling_group_name = aws_autoscaling_group.g.id"
    ),
    "a perimeter": resource(f"{PERIMETER}.p")
    + resource(f"{PERIMETER}_resource.r", f"perimeter_name = {PERIMETER}.p.name"),
    "a local": GROUP + f"locals {{\nid = {GROUP_ID}\n}}\n" + rule("local.id"),
    "an empty list": resource("aws_security_group.g", "ingress = []") + rule(GROUP_ID),
    "a switch on one side": variables("a") + GROUP + rule(GROUP_ID, more="count = var.a ? 1 : 0"),
    "a library's dynamic block": variables("a") + DYNAMIC + rule(GROUP_ID),
    "a switched group": variables("a")
    + resource("aws_security_group.g", f"count = var.a ? 1 : 0; ingress {RULE}")
    + rule('join("", aws_security_group.g[*].id)', more="count = var.a ? 1 : 0"),
    "a group for each": variables("a")
    + resource("aws_security_group.g", f"for_each = var.a; ingress {RULE}")
    + rule("each.value.id", more="for_each = aws_security_group.g"),
    "a literal name": BUCKET + policy("a", "aws_s3_bucket.b.id") + policy("b", '"logs"'),
    "one variable": variables("a") + policy("a", "var.a") + policy("b", "var.a"),
    "a stand-in": BUCKET
    + resource("aws_s3_bucket_public_access_block.b", "bucket = aws_s3_bucket.b.id")
    + policy("a", "aws_s3_bucket.b.bucket")
    + policy("b", "aws_s3_bucket_public_access_block.b.id"),
    "its own instances": variables("a")
    + resource("aws_s3_bucket_policy.a", 'for_each = var.a; bucket = "logs"; policy = each.value'),
    "both on by default": variables("a", "b", body="default = true")
    + policy("a", '"logs"', "count = var.a ? 1 : 0")
    + policy("b", '"logs"', "count = var.b ? 1 : 0"),
    "a look-up": POLICY
    + LOOKUP
    + attachment("aws_iam_policy.p.arn")
    + attached("data.aws_iam_policy.p.arn"),
    "a policy of AWS's": attachment('"arn:aws:iam::aws:policy/ReadOnlyAccess"'),
    "with its partition": variables("a")
    + attachment('"arn:${var.a}:iam::aws:policy/job-function/Billing"'),
    "looked up from AWS": LOOKUP.replace("logs", "AmazonS3FullAccess")
    + attachment("data.aws_iam_policy.p.arn"),
    "a role's list": POLICY
    + attachment("aws_iam_policy.p.arn")
    + resource("aws_iam_role.r", "managed_policy_arns = [aws_iam_policy.p.arn]"),
    "provider 4": pinned("~> 4.0") + SCALED,
    "two bindings": grant("binding", "a", '"user:a"') + grant("binding", "b", '"user:b"'),
    "a project's path": grant("binding", "a", '"user:a"')
    + grant("member", "b", '"user:b"', project='"projects/shop"'),
    "a module's output": {
        "main.tf": ROOT + call("m", "./m") + rule("module.m.id"),
        "m/main.tf": GROUP + output("id", GROUP_ID),
    },
    "a module's input": {
        "main.tf": ROOT + GROUP + call("m", "./m", f"id = {GROUP_ID}"),
        "m/main.tf": variables("id") + rule("var.id"),
    },
    "a module called twice": {
        "main.tf": ROOT
        + BUCKET
        + "".join(call(x, "./m", f'bucket = aws_s3_bucket.b.id; text = "{x}"') for x in "ab"),
        "m/main.tf": CHILD_POLICY,
    },
    "one deployment": {
        "main.tf": ROOT + variables("a", "b") + policy("a", "var.a") + policy("b", "var.b"),
        "dev.tfvars": 'a = "one"\nb = "one"\n',
        "prod.tfvars": 'a = "one"\nb = "two"\n',
    },
    "another root's look-up": {
        "a/main.tf": ROOT + POLICY + attachment("aws_iam_policy.p.arn"),
        "b/main.tf": ROOT + LOOKUP + attached("data.aws_iam_policy.p.arn"),
    },
    "another root's ARN": {
        "a/main.tf": ROOT + POLICY + attachment("aws_iam_policy.p.arn"),
        "b/main.tf": ROOT + attached('"arn:aws:iam::123456789012:policy/team/logs"'),
    },
    "another root's member": {
        "a/main.tf": grant("binding", "a", '"user:a"'),
        "b/main.tf": grant("member", "b", '"user:b"'),
    },
    "JSON": {
        "main.tf": GROUP,
        "more.tf.json": json.dumps(
            {
                "resource": {
                    "aws_security_group_rule": {
                        "r": {"type": "ingress", "security_group_id": f"${{{GROUP_ID}}}"}
                    }
                }
            }
        ),
    },
}
PEACE = {
    "two key rings": KEYS,
    "another project's topic": TOPIC + publisher("projects/other/topics/t"),
    "a policy that has the member": WHOLE + grant("member", "b", '"user:b"'),
    "two spellings of a member": resource("google_service_account.s")
    + grant("binding", "a", "google_service_account.s.member")
    + grant("member", "b", '"serviceAccount:${google_service_account.s.email}"'),
    "the other direction": GROUP + rule(GROUP_ID, "egress"),
    "only its source": GROUP + rule('"sg-1"', more=f"source_security_group_id = {GROUP_ID}"),
    "nothing inline": resource("aws_security_group.g") + rule(GROUP_ID),
    "null": resource("aws_security_group.g", "ingress = null") + rule(GROUP_ID),
    "ignored": resource(
        "aws_security_group.g", f"ingress {RULE}; lifecycle {{; ignore_changes = [ingress]; }}"
    )
    + rule(GROUP_ID),
    "another instance": resource(
        "aws_security_group.g",
        "for_each = { a = [1], b = [] }; "
        f'dynamic "ingress" {{; for_each = each.value; content {RULE}; }}',
    )
    + rule('aws_security_group.g["b"].id'),
    "no blocks here": ROOT + variables("a", body="default = []") + DYNAMIC + rule(GROUP_ID),
    "one or the other": variables("a")
    + DYNAMIC
    + rule(GROUP_ID, more="count = length(var.a) == 0 ? 1 : 0"),
    "opposite switches": variables("a")
    + policy("a", '"logs"', "count = var.a ? 1 : 0")
    + policy("b", '"logs"', "count = !var.a ? 1 : 0"),
    "two modes": variables("a")
    + policy("a", '"logs"', 'count = var.a == "x" ? 1 : 0')
    + policy("b", '"logs"', 'count = contains(["y", "z"], var.a) ? 1 : 0'),
    "a bucket for each": variables("a")
    + resource(
        "aws_s3_bucket_policy.a",
        "for_each = var.a; bucket = try(each.value.b, var.a.b); policy = each.key",
    ),
    "the same text": policy("a", '"logs"') + policy("a", '"logs"').replace('"a" {', '"b" {'),
    "two variables": variables("a", "b") + policy("a", "var.a") + policy("b", "var.b"),
    "its only attachment": POLICY + attachment("aws_iam_policy.p.arn"),
    "listed in both": POLICY
    + attachment("aws_iam_policy.p.arn")
    + attached("aws_iam_policy.p.arn", '"a"'),
    "a namesake of AWS's": POLICY
    + attachment("aws_iam_policy.p.arn")
    + attached('"arn:aws:iam::aws:policy/logs"'),
    "an exclusive list of them": variables("a")
    + attached("each.value").replace("{\n", "{\nfor_each = toset(var.a)\n")
    + resource(EXCLUSIVE, 'role_name = "b"; policy_arns = var.a'),
    "an exclusive loop over them": variables("a")
    + attached("each.value.arn").replace("{\n", "{\nfor_each = var.a\n")
    + resource(
        EXCLUSIVE,
        'role_name = "b"; policy_arns = [for x in aws_iam_role_policy_attachment.y : x.policy_arn]',
    ),
    "two accounts": "".join(
        f'provider "aws" {{\nalias = "{x}"\nprofile = "{x}"\n}}\n'
        + resource(
            f"aws_iam_role_policy.{x}",
            f'provider = aws.{x}; role = "r"; name = "n"; policy = "{x}"',
        )
        for x in "ab"
    ),
    "provider 5": pinned("~> 5.1") + SCALED,
    "another role": grant("binding", "a", '"user:a"')
    + grant("member", "b", '"user:b"', '"roles/editor"'),
    "another project": grant("binding", "a", '"user:a"')
    + grant("member", "b", '"user:b"', project='"other"'),
    "another condition": grant("binding", "a", '"user:a"')
    + grant("member", "b", '"user:b"', more='condition {; title = "t"; expression = "e"; }'),
    "two members": grant("member", "a", '"user:a"') + grant("member", "b", '"user:b"'),
    "a role for each": variables("a")
    + grant("binding", "a", "each.value", "each.key", more="for_each = var.a"),
    "a module with its own bucket": {
        "main.tf": ROOT + "".join(call(x, "./m", f'bucket = "{x}"; text = "{x}"') for x in "ab"),
        "m/main.tf": CHILD_POLICY,
    },
    "a copy for each account": {
        f"{x}/main.tf": ROOT + POLICY + attachment("aws_iam_policy.p.arn", f'["{x}"]') for x in "ab"
    },
    "a copy that spells its own name": {
        "a/main.tf": ROOT + POLICY + attachment("aws_iam_policy.p.arn"),
        "b/main.tf": ROOT + POLICY + LOOKUP + attached("data.aws_iam_policy.p.arn"),
    },
    "two examples": {
        "examples/a/main.tf": grant("binding", "a", '"user:a"'),
        "examples/b/main.tf": grant("member", "b", '"user:b"'),
    },
    "a folder of snippets": {f"{x}.tf": grant("binding", "a", f'"user:{x}"') for x in "ab"},
}


def checked(folder, files, *paths):
    write_tree(folder, {"main.tf": files} if isinstance(files, str) else files)
    result = stackmend(folder, "check", "--select=tf-two-owners", "--output-format=json", *paths)
    assert result.status != 2, result.err
    return json.loads(result.out)["findings"], result.err


@pytest.mark.parametrize("name", FIGHTS)
def test_a_fight_is_one_finding_that_its_fix_ends(name, tmp_path):
    (found,), _ = checked(tmp_path, FIGHTS[name])
    assert stackmend(tmp_path, "fix", "--select=tf-two-owners", "--unsafe-fixes").status == 0
    assert len(checked(tmp_path, {})[0]) == (found["fix"] == "none")


@pytest.mark.parametrize("name", PEACE)
def test_what_owns_different_things_is_left_alone(name, tmp_path):
    found, notes = checked(tmp_path, PEACE[name])
    assert found == [] and "may undo" not in notes


def test_a_project_that_only_one_side_gives_gets_a_note(tmp_path):
    found, notes = checked(tmp_path, TOPIC + publisher("t"))
    assert found == [] and "may undo google_pubsub_topic_iam_member.b" in notes


def test_two_switches_that_nothing_turns_on_together_get_a_note(tmp_path):
    code = variables("a", "b") + "".join(
        policy(x, '"logs"', f"count = var.{x} ? 1 : 0") for x in "ab"
    )
    found, notes = checked(tmp_path, code)
    assert found == [] and "aws_s3_bucket_policy.a[0] (main.tf:7)" in notes


@pytest.mark.parametrize(
    ("name", "path"), [("a module's output", "main.tf"), ("another root's member", "b/main.tf")]
)
def test_to_check_only_the_rival_is_to_be_told(name, path, tmp_path):
    Repo.create(tmp_path, FIGHTS[name])
    (found,), _ = checked(tmp_path, FIGHTS[name], path)
    assert (found["path"], found["severity"], found["fix"]) == (path, "error", "none")


def test_a_child_module_gets_the_commands_to_import(tmp_path):
    (found,), _ = checked(tmp_path, FIGHTS["a module's output"])
    assert (
        "terraform import aws_security_group_rule.g_ingress_1 ID_ingress_tcp_1_1_10.0.0.0/8"
        in found["reason"]
    )
    assert "aws ec2 describe-security-groups" in found["reason"]


@pytest.mark.parametrize(
    ("more", "reason"),
    [
        ('terraform {\nrequired_version = "~> 1.5.0"\n}\n', "needs Terraform 1.7"),
        (output("id", "aws_iam_policy_attachment.x.id"), "uses aws_iam_policy_attachment.x"),
    ],
)
def test_what_cannot_be_forgotten_is_not_deleted(more, reason, tmp_path):
    (found,), _ = checked(tmp_path, FIGHTS["a policy of AWS's"] + more)
    assert found["fix"] == "none" and reason in found["reason"]


@pytest.mark.parametrize(
    ("statements", "reason"),
    [(['[{ Sid = "A" }]'] * 2, 'the Sid "A"'), (['[{ Sid = "A" }]', "var.a"], "can't be read")],
)
def test_policies_are_merged_only_where_aws_takes_the_result(statements, reason, tmp_path):
    bodies = (
        f'bucket = "logs"; policy = jsonencode({{ Id = {n}, Statement = {x} }})'
        for n, x in enumerate(statements)
    )
    code = "".join(resource(f"aws_s3_bucket_policy.p{n}", body) for n, body in enumerate(bodies))
    (found,), _ = checked(tmp_path, variables("a") + code)
    assert found["fix"] == "none" and reason in found["reason"]
