"""`stackmend verify` where the two sides want different Pulumi SDKs."""

import pytest

from tests.support import engines
from tests.support.git import Repo
from tests.support.verify import FEW_FIXES, PROJECT, program, stackmend_verify

pytestmark = pytest.mark.engines

QUEUE = 'import pulumi_aws as aws\naws.sqs.Queue("jobs")\n'
LOCK = '[[package]]\nname = "pulumi-aws"\nversion = "{}"\n'.format
BUCKETS = """
    import pulumi_aws as aws
    provider = aws.Provider("deploy", region="eu-west-1", {role})
    logs = aws.s3.Bucket{v2}(
        "logs", bucket="acme", {logging}, opts=ResourceOptions(provider=provider)
    )
    aws.s3.BucketVersioning{v2}(
        "logs",
        bucket=logs.id,
        versioning_configuration={{"status": "Enabled"}},
        opts=ResourceOptions(parent=logs),
    )
    aws.s3.Bucket("plain", versioning={{"enabled": True}})
    aws.s3.BucketV2("stays")
    aws.rds.Instance("more-secrets", instance_class="x")
    aws.glue.CatalogDatabase("reads", name=logs.bucket_domain_name)
    aws.ec2.Instance("web", instance_type="t3.micro", ami=aws.ec2.get_ami(owners=["amazon"]).id)
"""


def upgraded(folder, old, new, majors=(6, 7)):
    files = {"Pulumi.yaml": PROJECT, "__main__.py": program(old)}
    repo = Repo.create(folder, files | {"requirements.txt": f"pulumi-aws=={majors[0]}.*"})
    repo.write({"__main__.py": program(new), "requirements.txt": f"pulumi-aws=={majors[1]}.*"})
    return repo.root


def across(root, old, new):
    was, now = engines.pulumi_python(old), engines.pulumi_python(new)
    return stackmend_verify(root, "--base-python", was, "--python", now, *FEW_FIXES)


def test_other_classes_and_spellings_are_no_change(tmp_path):
    logging, role = '{"target_bucket": "b"}', '{"role_arn": "r"}'
    old = BUCKETS.format(v2="V2", logging=f"loggings=[{logging}]", role=f"assume_role={role}")
    new = BUCKETS.format(v2="", logging=f"logging={logging}", role=f"assume_roles=[{role}]")
    done = across(upgraded(tmp_path, old, new), 6, 7)
    assert "6 kept, 2 kept through an alias, 0 deleted, 0 added, 1 changed" in done.stdout
    assert "changed: pulumi:providers:aws::deploy" in done.stdout  # its inputs are JSON text
    assert "changed: SDK pulumi-aws: 6." in done.stdout
    assert "--base-python" not in done.stdout
    assert done.returncode == 0


def test_a_replacement_is_seen_through_an_upgrade(tmp_path):
    code = """
        import pulumi_aws as aws
        aws.rds.Instance("same", instance_class="x", {0}="shop")
        aws.rds.Instance("other", instance_class="x", {0}="{1}")
    """
    root = upgraded(tmp_path, code.format("name", "a"), code.format("db_name", "b"), (5, 6))
    done = across(root, 5, 6)
    assert "would be replaced: aws:rds/instance:Instance::other (forced by dbName)" in done.stdout
    assert (done.stdout.count("would be"), done.returncode) == (1, 1)


@pytest.mark.parametrize(
    ("path", "old", "new", "start"),
    [
        ("app/requirements.txt", "pulumi-aws>=6,<7", "pulumi-aws>=7,<8", "not checked"),
        ("requirements.txt", "pulumi_aws>=6", "pulumi_aws>=7", "not checked"),
        ("uv.lock", LOCK("6.83.0"), LOCK("7.1.0"), "not checked"),
        (
            "app/pyproject.toml",
            'project.dependencies = ["pulumi-aws==7.1.0"]',
            'project.dependencies = ["pulumi-aws==7.2.0"]',
            "limit",
        ),
        ("requirements.txt", "pulumi-aws", "pulumi-aws>=7,<8", "limit"),
        ("requirements.txt", "pulumi==${V}", "pulumi==${V}\nrequests", None),
        ("requirements.txt", "pulumi-gcp==8.0.0", "pulumi-gcp==9.0.0", None),
    ],
)
def test_a_changed_pin_alone_is_called_out(tmp_path, python, path, old, new, start):
    files = {"app/Pulumi.yaml": PROJECT, "app/__main__.py": QUEUE, path: old}
    Repo.create(tmp_path, files).write({path: new})
    done = stackmend_verify(tmp_path, "--python", python, *FEW_FIXES)
    assert "1 kept" in done.stdout
    said = [x.strip().partition(": the pin of")[0] for x in done.stdout.splitlines() if "pin" in x]
    assert said == ([start] if start else [])
    assert done.returncode == (2 if start == "not checked" else 0)


@pytest.mark.parametrize(("major", "side"), [(6, "new"), (7, "old")])
def test_a_crash_under_the_other_sides_sdk_is_no_failure(tmp_path, major, side):
    code = 'import pulumi_aws as aws\naws.Provider("p", {})'.format
    root = upgraded(tmp_path, code("assume_role={}"), code("assume_roles=[]"))
    done = stackmend_verify(root, "--python", engines.pulumi_python(major), *FEW_FIXES)
    assert done.stdout.startswith("NOT CHECKED")
    assert f"the {side} code did not run" in done.stdout
    assert (
        'the pin of pulumi-aws went from "==6.*" in requirements.txt to "==7.*" in requirements.txt'
        f", but both sides ran under one SDK, {major}."
    ) in done.stdout
    assert "pass --base-python" in done.stdout


def test_a_base_python_with_the_same_sdk_is_no_comparison(tmp_path):
    done = across(upgraded(tmp_path, QUEUE, QUEUE), 7, 7)
    assert ("ran under one SDK" in done.stdout, done.returncode) == (True, 2)


def test_a_missing_base_python_is_named(tmp_path, python):
    root = upgraded(tmp_path, QUEUE, QUEUE)
    done = stackmend_verify(root, "--python", python, "--base-python", "nowhere", *FEW_FIXES)
    assert "--base-python nowhere does not exist" in done.stdout
