"""Each AWS row of holders.yaml, planned by the real provider against a state with another value."""

import json
from collections import defaultdict

import pytest

from codemods.catalogue.holders import holders
from codemods.catalogue.states import states
from tests.support.terraform import Workspace, moto

ROWS = {name: row for name, row in holders().types.items() if name.startswith("aws_")}
PROVIDER = 'provider["registry.terraform.io/hashicorp/aws"]'
KEY = "arn:aws:kms:us-east-1:123456789012:key/1234abcd-12ab-34cd-56ef-1234567890ab"
# What the provider accepts, where "acmenew", 1, true or an ARN won't do.
VALUES = {
    "availability_zone": "us-east-1a",
    "customer_master_key_spec": "RSA_2048",
    "deployment_mode": "CLUSTER_MULTI_AZ",
    "deployment_type": "SINGLE_AZ_1",
    "edition": "Standard",
    "email": "ops@example.com",
    "encryption_key": KEY,
    "encryption_type": "KMS",
    "engine_mode": "serverless",
    "engine_type": "ActiveMQ",
    "ip_family": "ipv6",
    "key_algorithm": "RSA_2048",
    "key_usage": "SIGN_VERIFY",
    "log_group_class": "INFREQUENT_ACCESS",
    "performance_mode": "maxIO",
    "port": 4000,
    "projection_type": "ALL",
    "service_ipv4_cidr": "10.100.0.0/16",
    "signing_algorithm": "SHA256WITHRSA",
    "standby_replicas": "DISABLED",
    "username_attributes": ["email"],
    "alias_attributes": ["email"],
    "throughput_capacity": 128,
    "bootstrap_self_managed_addons": False,
    "tls_enabled": False,
}
# Likewise for one type, with whatever else it needs.
OWN_VALUES = {
    "aws_acmpca_certificate_authority": {"type": "ROOT"},
    "aws_cloudhsm_v2_cluster": {"hsm_type": "hsm2m.medium"},
    "aws_directory_service_directory": {"name": "corp.example.com"},
    "aws_elasticache_replication_group": {"at_rest_encryption_enabled": "true"},
    "aws_elasticache_cluster": {"engine": "redis"},
    "aws_fsx_lustre_file_system": {"deployment_type": "SCRATCH_2"},
    "aws_fsx_ontap_file_system": {"storage_capacity": 1024},
    "aws_fsx_ontap_volume": {"storage_virtual_machine_id": "svm-0123456789abcdef0"},
    "aws_kinesis_firehose_delivery_stream": {"destination": "extended_s3"},
    "aws_opensearchserverless_collection": {"type": "SEARCH"},
    "aws_rds_cluster": {"engine": "aurora-mysql"},
    "aws_rds_global_cluster": {"engine": "aurora-mysql"},
    "aws_s3_directory_bucket": {"bucket": "acme--use1-az4--x-s3"},
    "aws_ssm_parameter": {"type": "SecureString"},
}
NEEDED = {
    "aws_dynamodb_table": {"hash_key": "acmenew", "attribute": [{"name": "acmenew", "type": "S"}]},
    "aws_ebs_volume": {"size": 4, "type": "io1", "iops": 100},
    "aws_elasticache_cluster": {"engine": "redis"},
    "aws_fsx_ontap_file_system": {"throughput_capacity": 128},
    "aws_fsx_ontap_volume": {"size_in_megabytes": 1024},
    "aws_kinesis_firehose_delivery_stream": {
        "extended_s3_configuration": [{"bucket_arn": KEY, "role_arn": KEY}]
    },
    "aws_instance": {"ami": "ami-1", "instance_type": "t3.micro"},
    "aws_kinesis_stream": {"shard_count": 1},
    "aws_s3_directory_bucket": {"location": [{"name": "use1-az4"}]},
    "aws_ssm_parameter": {"value": "x"},
}
# The value in the state, where not any will do.
EARLIER = {
    "aws_elasticache_cluster.engine": "memcached",
    "aws_elasticache_replication_group.at_rest_encryption_enabled": "false",
    "aws_opensearchserverless_collection.standby_replicas": "ENABLED",
}


class Example:
    """The least that a type needs, with one argument that differs from the state."""

    def __init__(self, kind, schema, argument):
        self.kind, self.schema, self.argument = kind, schema, argument
        self.name = argument.replace(".", "__")
        self.config = self._body(schema["block"], argument.split("."))
        for name, value in NEEDED.get(kind, {}).items():
            self.config.setdefault(name, value)
        self.state = json.loads(json.dumps(self.config)) | {"id": "acmeold", "region": "us-east-1"}
        holder, name = self.holder(self.state)
        holder[name] = EARLIER.get(f"{kind}.{argument}", other_than(holder[name]))

    def holder(self, body):
        *blocks, name = self.argument.split(".")
        for block in blocks:
            body = body[block][0]
        return body, name

    def _body(self, block, path):
        body = {
            name: self._value(name, attribute["type"])
            for name, attribute in block.get("attributes", {}).items()
            if attribute.get("required") or name in path[:1]
        }
        for name, inner in block.get("block_types", {}).items():
            if inner.get("min_items") or name in path[:1]:
                body[name] = [self._body(inner["block"], path[1:] if name in path[:1] else [])]
        return body

    def _value(self, name, kind):
        if name == self.argument.rpartition(".")[2] and self.argument in ROWS[self.kind].only_down:
            return False
        if (given := (VALUES | OWN_VALUES.get(self.kind, {})).get(name)) is not None:
            return given
        if isinstance(kind, list):
            return [self._value(name, kind[1])]
        if kind == "string":
            return KEY if "arn" in name or "kms_key" in name else "acmenew"
        return {"number": 1, "bool": True}[kind]


def other_than(value):
    if isinstance(value, list):
        return [] if isinstance(value[0], dict) else [other_than(value[0])]
    if isinstance(value, bool):
        return not value
    return value + 1 if isinstance(value, int) else f"{value[:-1]}9"


@pytest.fixture(scope="module")
def emulator():
    """The provider looks a table up while it plans."""
    with moto() as url:
        yield url


def replaced(workspace, examples):
    """For each example, the arguments that the plan blames for a replacement."""
    config, state = defaultdict(dict), []
    for each in examples:
        config[each.kind][each.name] = each.config
        instance = {"schema_version": each.schema["version"], "attributes": each.state}
        about = {"mode": "managed", "type": each.kind, "name": each.name, "provider": PROVIDER}
        state.append(about | {"instances": [instance]})
    workspace.load(
        {"main.tf": 'provider "aws" {}\n', "a.tf.json": json.dumps({"resource": config})}
    )
    saved = {"version": 4, "serial": 1, "lineage": "made-up", "resources": state}
    (workspace.config / "terraform.tfstate").write_text(json.dumps(saved))
    return {
        (change["type"], change["name"]): {
            ".".join(step for step in path if isinstance(step, str))
            for path in change["change"].get("replace_paths", ())
        }
        for change in workspace.plan("-refresh=false")["resource_changes"]
    }


def is_blamed(example, plan):
    paths = plan[example.kind, example.name]
    return any(f"{example.argument}.".startswith(f"{path}.") for path in paths)


def examples_of(schema, wanted):
    schemas = schema["resource_schemas"]
    return [Example(k, schemas[k], name) for k, row in ROWS.items() for name in wanted(row)]


@pytest.mark.engines
def test_another_value_replaces_it(aws_schema, emulator, tmp_path):
    examples = examples_of(aws_schema, lambda row: row.arguments)
    plan = replaced(Workspace(tmp_path, emulator, aws="6.46.0"), examples)
    in_place = {(each.kind, each.argument) for each in examples if not is_blamed(each, plan)}
    assert in_place ^ {(kind, name) for kind, row in ROWS.items() for name in row.until} == set()


@pytest.mark.engines
def test_it_did_before_the_version_given(aws_schema, emulator, tmp_path):
    examples = examples_of(aws_schema, lambda row: row.until)
    for each in examples:
        each.schema = each.schema | {"version": 0}
        del each.state["region"]
    plan = replaced(Workspace(tmp_path, emulator, aws="4.67.0"), examples)
    assert examples and all(is_blamed(each, plan) for each in examples)


@pytest.mark.engines
def test_leaving_an_argument_out_does_what_its_row_says(aws_schema, emulator, tmp_path):
    kept = examples_of(aws_schema, lambda row: row.created_with)
    reset = examples_of(aws_schema, lambda row: row.defaults)
    unchanged = examples_of(aws_schema, lambda row: row.defaults)
    for each in (*kept, *reset, *unchanged):
        holder, name = each.holder(each.state)
        holder[name] = each.holder(each.config)[0][name]
        outermost = each.argument.partition(".")[0]
        each.config.pop(outermost)
        if each in unchanged:
            each.name += "_as_by_default"
            default = ROWS[each.kind].defaults[each.argument]
            is_plain = "." not in each.argument and not isinstance(holder[name], list)
            each.state[outermost] = default if is_plain else []
    plan = replaced(Workspace(tmp_path, emulator, aws="6.46.0"), [*kept, *reset, *unchanged])
    assert [(x.kind, x.name) for x in (*kept, *unchanged) if is_blamed(x, plan)] == []
    assert [(x.kind, x.name) for x in reset if not is_blamed(x, plan)] == []


@pytest.mark.engines
def test_another_region_replaces_it_and_a_tag_does_not(aws_schema, emulator, tmp_path):
    moved, tagged = (
        Example("aws_glacier_vault", aws_schema["resource_schemas"]["aws_glacier_vault"], "name")
        for _ in "ab"
    )
    moved.state |= {"name": "acmenew", "region": "eu-west-1"}
    moved.config["region"] = "us-east-1"
    tagged.name, tagged.state["name"], tagged.config["tags"] = "tagged", "acmenew", {"a": "b"}
    plan = replaced(Workspace(tmp_path, emulator, aws="6.46.0"), [moved, tagged])
    assert list(plan.values()) == [{holders().placed_by["aws"]}, set()]


@pytest.mark.engines
def test_the_provider_has_the_types_and_arguments_that_states_yaml_names(aws_schema):
    schemas = aws_schema["resource_schemas"]
    assert {x for types in states().same_objects for x in types if x.startswith("aws_")} <= {
        *schemas
    }
    for kind, template in states().import_ids.items():
        if kind.startswith("aws_"):
            assert template.strip("{}") in schemas[kind]["block"]["attributes"]


def test_every_other_row_has_a_source_and_names_only_its_own_arguments():
    for kind, row in holders().types.items():
        assert row.source or kind in ROWS or not row.arguments, kind
        assert {*row.formerly, *row.any_spelling, *row.until} <= {*row.arguments}, kind
        assert len(set(row.arguments)) == len(row.arguments), kind


@pytest.mark.parametrize(
    ("source", "holds"),
    [
        ("terraform-aws-modules/s3-bucket/aws", "bucket"),
        ("registry.example.com/terraform-aws-modules/rds/aws", "database"),
        ("git::https://github.com/terraform-aws-modules/terraform-aws-sqs.git", "queue"),
        ("git@github.com:terraform-aws-modules/terraform-aws-eks.git", "cluster"),
        ("terraform-aws-modules/s3-bucket/aws//modules/notification", None),
        ("terraform-aws-modules/vpc/aws", None),
        ("cloudposse/rds-cluster/aws", "call"),
        ("app.example.com/acme/postgres/azurerm", "call"),
        ("git::ssh://git@example.com/acme/modules.git//aws/S3", "call"),
        ("github.com/acme/terraform-aws-dynamodb", "call"),
        ("github.com/acme/terraform-aws-dynamodb-alarms", None),
        ("s3::https://example.com/network.zip", None),
    ],
)
def test_a_remote_module_is_known_by_its_source(source, holds):
    row = holders().module(source)
    assert (row and row.holds) == holds
