"""What a cure must not do to the code around it."""

import pytest

from codemods.verify.comparison import compare
from codemods.verify.recording import record
from tests.owners.test_pulumi_links import HEAD, PROJECT
from tests.owners.test_terraform_links import (
    EXCLUSIVE,
    ROOT,
    attached,
    attachment,
    call,
    checked,
    grant,
    output,
    resource,
    variables,
)
from tests.support import engines
from tests.support.cli import findings, stackmend, write_tree

MANAGED = '"arn:aws:iam::aws:policy/ReadOnlyAccess"'
BINDING = grant("binding", "a", '"user:a"')
ROLE = resource("aws_iam_role.r", 'name = "b"; managed_policy_arns = ["one"]') + attached('"two"')
INLINE = resource("aws_iam_role.r", 'name = "b"; inline_policy {; name = "a"; policy = "x"; }')


def patched(folder, files, path="main.tf"):
    write_tree(folder, {"main.tf": files} if isinstance(files, str) else files)
    result = stackmend(folder, "fix", "--select=tf-two-owners")
    assert result.status == 0, result.err
    return " ".join((folder / path).read_text().split())


def test_an_exclusive_list_names_the_attachment_that_stays(tmp_path):
    code = attachment(MANAGED) + resource(EXCLUSIVE, 'role_name = "a"; policy_arns = []')
    assert "[aws_iam_role_policy_attachment.x.policy_arn]" in patched(tmp_path, code)


def test_an_attachment_that_is_there_is_not_made_twice(tmp_path):
    after = patched(tmp_path, attachment(MANAGED) + attached(MANAGED, '"a"'))
    assert after.count("resource ") == 1 and "from = aws_iam_policy_attachment.x" in after


@pytest.mark.parametrize(
    "code",
    [
        BINDING + grant("member", "b", '"user:b"', more="lifecycle {; prevent_destroy = true; }"),
        grant("binding", "a", "google_service_account.s.member")
        + grant("member", "b", '"user:b"')
        + resource("google_service_account.s", "depends_on = [google_project_iam_member.b]"),
    ],
    ids=["a guard", "a cycle"],
)
def test_a_member_that_cannot_be_taken_over_stays(code, tmp_path):
    after = patched(tmp_path, code)
    assert '"google_project_iam_member" "b"' in after
    assert "from = google_project_iam_binding.a" in after


def test_what_needs_a_role_in_another_module_waits_for_its_policies(tmp_path):
    cluster = resource("aws_eks_cluster.c", "role_arn = module.m.arn")
    files = {
        "main.tf": ROOT + call("m", "./m") + cluster,
        "m/main.tf": ROLE + output("arn", "aws_iam_role.r.arn"),
    }
    assert "depends_on = [aws_iam_role_policy_attachment.r_one]" in patched(
        tmp_path, files, "m/main.tf"
    )


def test_an_exclusive_list_waits_for_the_policy_that_it_names(tmp_path):
    other = resource("aws_iam_role_policy.o", 'role = "b"; name = "o"')
    listing = 'role_name = aws_iam_role.r.name; policy_names = ["a", "o"]'
    code = INLINE + other + resource("aws_iam_role_policies_exclusive.e", listing)
    assert "depends_on = [aws_iam_role_policy.r_a]" in patched(tmp_path, code)


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        (
            INLINE + resource("aws_iam_role_policy.o", 'role = "b"; name = "a"; policy = "y"'),
            "Keep one",
        ),
        (
            attachment(MANAGED, more="lifecycle {; postcondition {; condition = self.id; }; }"),
            "lifecycle",
        ),
        (resource(EXCLUSIVE, 'role_name = "b"') + attached('"two"'), "no `policy_arns`"),
        (
            resource("aws_vpc_endpoint_policy.a", 'vpc_endpoint_id = "e"')
            + resource("aws_vpc_endpoint_policy.b", 'vpc_endpoint_id = "e"; policy = "{}"'),
            "no `policy`",
        ),
        (
            resource("aws_network_acl.a", "ingress {; rule_no = 1; }")
            + resource("aws_network_acl_rule.b", "network_acl_id = aws_network_acl.a.id"),
            "no `protocol`",
        ),
        (
            variables("a")
            + 'data "google_iam_policy" "p" {}\n'
            + resource(
                "google_project_iam_policy.p",
                "for_each = var.a; project = each.key; "
                "policy_data = data.google_iam_policy.p.policy_data",
            )
            + grant("member", "b", "each.value", project="each.key", more="for_each = var.a"),
            "repeats",
        ),
    ],
)
def test_a_cure_that_would_be_wrong_is_declined(code, reason, tmp_path):
    (found,), _ = checked(tmp_path, code)
    assert found["fix"] == "none" and reason in found["reason"]


ACCOUNTS = "".join(
    f'{x} = gcp.serviceaccount.Account("{x}", account_id="{x}")\n'
    f'gcp.projects.IAMBinding("{x}-sql", project="p", role="r", members=[{x}.member])\n'
    for x in ("api", "job")
)
PROGRAMS = {
    "a later variable": (ACCOUNTS, 2),
    "a policy that may be None": (
        'text = pulumi.Config().get("x")\n'
        'r = aws.iam.Role("r", assume_role_policy="{}", '
        'inline_policies=[{"name": "a", "policy": text}])\n'
        'aws.iam.RolePolicy("b", role=r.id, policy="{}")\n',
        0,
    ),
    "a list in a variable": (
        'ARNS = ["arn:aws:iam::aws:policy/A", "arn:aws:iam::aws:policy/B"]\n'
        'r = aws.iam.Role("r", assume_role_policy="{}", managed_policy_arns=ARNS)\n'
        'aws.iam.RolePolicyAttachment("c", role=r.id, policy_arn="c")\n',
        2,
    ),
    "rules that are appended": (
        "rules = []\n"
        'for cidr in ["10.0.0.0/8", "11.0.0.0/8"]:\n'
        '    rules.append(dict(protocol="tcp", from_port=1, to_port=1, cidr_blocks=[cidr]))\n'
        'g = aws.ec2.SecurityGroup("g", ingress=rules)\n'
        'aws.vpc.SecurityGroupIngressRule("x", security_group_id=g.id, ip_protocol="-1")\n',
        2,
    ),
}


@pytest.mark.engines
@pytest.mark.parametrize("name", PROGRAMS)
def test_a_patched_program_still_runs(name, tmp_path):
    code, added = PROGRAMS[name]
    write_tree(tmp_path, {"Pulumi.yaml": PROJECT, "__main__.py": HEAD + code})
    before = record(tmp_path, engines.pulumi_python())
    stackmend(tmp_path, "fix", "--select=pulumi-two-owners", "--unsafe-fixes")
    assert findings(tmp_path, "--select=pulumi-two-owners") == []
    result = compare(before, record(tmp_path, engines.pulumi_python()))
    assert (len(result.added), result.deleted, result.clashes) == (added, (), ())


def test_a_function_is_fixed_for_all_its_callers_or_not_at_all(tmp_path):
    code = (
        "def role(name, arns):\n"
        '    return aws.iam.Role(name, assume_role_policy="{}", managed_policy_arns=arns)\n'
        'aws.iam.RolePolicyAttachment("c", role=role("a", ["one"]).id, policy_arn="two")\n'
        'role("b", [aws.iam.Policy("p", policy="{}").arn])\n'
    )
    write_tree(tmp_path, {"Pulumi.yaml": PROJECT, "__main__.py": HEAD + code})
    (found,) = findings(tmp_path, "--select=pulumi-two-owners")
    assert found["fix"] == "none" and "may hold Outputs" in found["reason"]
