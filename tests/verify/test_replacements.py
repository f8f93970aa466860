"""`stackmend verify` on changed inputs that replace a Pulumi resource, and on made-up values."""

import textwrap

import pytest

from tests.support import engines
from tests.support.git import Repo
from tests.support.verify import FEW_FIXES, PROJECT, program, stackmend_verify

pytestmark = pytest.mark.engines

START = """
import pulumi_aws as aws, pulumi_gcp as gcp
config = pulumi.Config()

def pick(old, new):
    return SIDE

def renamed_key():
    options = ResourceOptions(aliases=pick([], [Alias(name="was")]))
    return aws.kms.Key(pick("was", "now"), opts=options)

def db(name, **inputs):
    return aws.rds.Instance(name, instance_class="db.t3.micro", **inputs)
"""


def verified(folder, code, *flags, sdk=7, stacks=("", "")):
    """`pick(old, new)` in the code is the edit."""
    old, new = (
        {
            "Pulumi.yaml": PROJECT,
            "Pulumi.dev.yaml": f"config: {{'aws:region': eu-west-1, {stack}}}",
            "__main__.py": program(START.replace("SIDE", side) + textwrap.dedent(code)),
        }
        for side, stack in zip(("old", "new"), stacks, strict=True)
    )
    Repo.create(folder, old).write(new)
    return stackmend_verify(folder, "--python", engines.pulumi_python(sdk), *FEW_FIXES, *flags)


def replaced(done):
    """By name, the inputs that force it."""
    lines = (x for x in done.stdout.splitlines() if x.startswith("  would be replaced: "))
    return dict(x.rpartition("::")[2].removesuffix(")").split(" (forced by ") for x in lines)


def doubted(done):
    lines = (x for x in done.stdout.splitlines() if x.startswith("  not checked: "))
    return {x.split("::")[1].split()[0] for x in lines}


def test_what_forces_a_replacement_fails(tmp_path):
    done = verified(
        tmp_path,
        """
        import pulumi_random as random
        aws.s3.Bucket("renamed", bucket=pick("a", "b"), opts=ResourceOptions(protect=True))
        aws.s3.Bucket("named", bucket=pick(None, "acme"))
        aws.s3.Bucket("moved", region=pick(None, "us-west-2"))
        aws.s3.Bucket("affixed", bucket=config.require("env") + pick("-logs", "-log"))
        aws.s3.Bucket("prefixed", bucket=pick("", config.require("env") + "-") + "logs")
        aws.ec2.Vpc("fixed", cidr_block=pick("10.0.0.0/16", "10.1.0.0/16"))
        kms = [{"encryption_type": "KMS"}]
        aws.ecr.Repository("nested", encryption_configurations=pick(None, kms))
        db("restored", snapshot_identifier=pick(None, "restored-2024010"))
        gcp.compute.Disk("shrunk", size=pick(20, 10))
        db("secret", username=pulumi.Output.secret(pick("hunter2", "hunter3")))
        one, two = aws.kms.Key("one"), aws.kms.Key("two")
        db("rekeyed", kms_key_id=pick(one, two).arn)
        db("keyed", kms_key_id=pick(None, one.arn), storage_encrypted=pick(None, True))
        thing("asked", {"tags": {"a.b": pick(1, 2)}}, replace_on_changes=['tags["a.b"]'])
        suffix = random.RandomId("suffix", byte_length=pick(4, 8))
        aws.s3.Bucket("suffixed", bucket=pulumi.Output.concat("logs-", suffix.hex))
        """,
    )
    assert replaced(done) == {
        **dict.fromkeys(("renamed", "named", "affixed", "prefixed", "suffixed"), "bucket"),
        "moved": "region",
        "fixed": "cidrBlock",
        "nested": "encryptionConfigurations.encryptionType",
        "shrunk": "size",
        "restored": "snapshotIdentifier",
        "secret": "username",
        "rekeyed": "kmsKeyId",
        "keyed": "kmsKeyId, storageEncrypted",
        "asked": "tags.a.b",
        "suffix": "byteLength",
    }
    assert (
        "  would be replaced: aws:s3/bucket:Bucket::renamed (forced by bucket)\n"
        "    it is protected, so the update would stop here\n"
    ) in done.stdout
    assert "hunter" not in done.stdout
    assert done.returncode == 1


def test_what_forces_none_holds(tmp_path):
    done = verified(
        tmp_path,
        """
        aws.s3.Bucket("tagged", tags={"team": pick("a", "b")})
        aws.s3.Bucket("pinned", bucket=pick(None, "pinned-1a2b3c4"))
        aws.s3.Bucket("placed", region=pick(None, "eu-west-1"))
        aws.sqs.Queue("default", fifo_queue=pick(None, False))
        gcp.compute.Disk("grown", size=pick(10, 20))
        gcp.storage.Bucket("spelled", location=pick("eu", "EU"))
        settings = {"tier": "t", "disk_size": pick(20, 10)}
        gcp.sql.DatabaseInstance("resizing", database_version="MYSQL_8_0", settings=settings)
        groups = pick(["a", "b"], ["b", "a"])
        aws.fsx.LustreFileSystem("ordered", subnet_ids="s", security_group_ids=groups)
        db("in-place", identifier=pick("a", "b"))
        db("hidden", username=pick("hunter2", pulumi.Output.secret("hunter2")))
        db("ignored", db_name=pick("a", "b"), opts=ResourceOptions(ignore_changes=["db_name"]))
        inputs = {"a": [{"b": pick(1, 2)}]}
        thing("both", inputs, replace_on_changes=["*"], ignore_changes=["a[*].b"])
        key = renamed_key()
        db("aliased", kms_key_id=key.arn)
        """,
    )
    assert (done.stdout.partition(":")[0], done.returncode) == ("HELD", 0), done.stdout
    assert "hunter" not in done.stdout


def test_an_older_provider_replaces_what_a_newer_one_updates(tmp_path):
    done = verified(tmp_path, 'db("main", identifier=pick("a", "b"))', sdk=5)
    assert replaced(done) == {"main": "identifier"}


def test_a_made_up_value_is_never_a_failure(tmp_path):
    done = verified(
        tmp_path,
        """
        aws.s3.Bucket("config", bucket=pick("acme", config.require("bucket")))
        aws.s3.Bucket("keys", bucket=config.require(pick("name", "name-new")))
        aws.s3.Bucket("auto", bucket=pick(None, config.require("bucket")))
        aws.s3.Bucket("dropped", bucket=pick("acme", None))
        aws.s3.Bucket("dated", bucket=pick(None, "dated-20240101"))
        account, zones = aws.get_caller_identity().account_id, aws.get_availability_zones().names
        aws.s3.Bucket("account", bucket="a-" + pick("111122223333", account))
        aws.ebs.Volume("zone", availability_zone=pick("eu-west-1b", zones[0]))
        cidr = pulumi.StackReference("net").get_output("cidr")
        aws.ec2.Vpc("stack", cidr_block=pick("10.9.0.0/16", cidr))
        gcp.compute.Disk("number", size=pick(20, config.require_int("disk")))
        db("flag", storage_encrypted=pick(False, config.require_bool("encrypted")))
        db("secret", username=config.require_secret("user"))
        key = renamed_key()
        db("output", kms_key_id=pick("arn:aws:kms:eu-west-1:1:key/k", key.arn))
        db("shouted", username=key.id.apply(str.upper))
        thing(pick("prod", config.require("env")) + "-named")
        for index in range(pick(3, config.require_int("nodes"))):
            group(f"node-{index}")
        """,
        stacks=("'shop:user': {secure: AAA}", "'shop:user': {secure: BBB}"),
    )
    assert doubted(done) == {
        *("config", "keys", "auto", "dropped", "account", "zone", "stack", "number", "flag"),
        *("dated", "secret", "output", "shouted", "prod-named", "node-1", "node-2"),
    }
    assert (done.stdout.partition(":")[0], done.returncode) == ("NOT CHECKED", 2), done.stdout


@pytest.mark.parametrize(
    ("fussy", "status"),
    [
        ("a, b, c = aws.get_availability_zones().names", 1),
        ('{"us-east-1": 1}[config.require("region")]', 2),
    ],
)
def test_a_program_that_takes_no_other_made_up_value(tmp_path, fussy, status):
    done = verified(tmp_path, f'{fussy}\naws.s3.Bucket("logs", bucket=pick("a", "b"))')
    assert done.returncode == status


def test_a_deletion_beside_made_up_values_still_fails(tmp_path):
    code = """
        env = config.require("env")
        thing(env + pick("-logs", "-data"))
        thing(pick("cache", env + "-queue"))
    """
    done = verified(tmp_path, code)
    assert (done.stdout.count("would be deleted"), done.returncode) == (2, 1)


@pytest.mark.parametrize(("name", "status"), [("acme", 0), ("other", 1)])
def test_supplied_values_settle_it(tmp_path, name, status):
    values = tmp_path / "values.yaml"
    values.write_text(f"{{config: {{bucket: {name}}}, resources: {{source: {{id: abc}}}}}}")
    code = """
        aws.s3.Bucket("logs", bucket=pick("acme", config.require("bucket")))
        db("main", username=pick("abc", thing("source").id))
    """
    assert verified(tmp_path / "repo", code, "--values", values).returncode == status


def test_a_replacement_can_be_allowed_but_not_what_it_spreads_to(tmp_path):
    code = """
        # stackmend: allow-delete[key] rotated
        key = aws.kms.Key("key", multi_region=pick(False, True))
        db("main", kms_key_id=key.arn)
    """
    done = verified(tmp_path / "comment", code)
    assert "replaced, as allowed: aws:kms/key:Key::key" in done.stdout
    assert (replaced(done), done.returncode) == ({"main": "kmsKeyId"}, 1)
    assert verified(tmp_path / "flag", code, "--allow-delete", "main").returncode == 0
