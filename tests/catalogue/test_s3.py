"""The mapping, held against the provider's schema and the Pulumi SDK's types."""

import json
import subprocess

import pytest

from codemods import catalogue
from codemods.catalogue import conversions
from codemods.catalogue.s3 import caveats
from codemods.catalogue.s3.settings import SETTINGS
from codemods.catalogue.s3.shapes import SHAPES
from codemods.catalogue.shapes import Convert, Each, Field, Group, Inside, Kind, plural, sources
from tests.support import engines

DESCRIBE_SDK = """
import inspect, json, sys, typing
import pulumi, pulumi_aws

def keys(args):
    hints = typing.get_type_hints(args.__init__, localns=vars(pulumi.output))
    return {name: nested(hint) for name, hint in hints.items()}

def nested(hint):
    if inspect.isclass(hint) and hint.__name__.endswith("Args"):
        return keys(hint)
    return next(filter(None, map(nested, typing.get_args(hint))), None)

def described(name):
    module, name = name.split(".")
    args = getattr(getattr(pulumi_aws, module), name + "Args")
    return keys(getattr(pulumi_aws.s3, name + "InitArgs", args))

print(json.dumps({name: described(name) for name in sys.argv[1:]}))
"""


def written(body):
    """The nodes that write into the block that holds `body`."""
    for node in body:
        if isinstance(node, Inside):
            yield from written(node.body)
        elif isinstance(node, Field | Group | Each):
            yield node


def assert_writes_fit(body, schema, given=()):
    attributes, blocks = schema.get("attributes", {}), schema.get("block_types", {})
    nodes = list(written(body))
    required = {name for name, each in attributes.items() if each.get("required")}
    required |= {name for name, each in blocks.items() if each.get("min_items")}
    assert required <= {node.name for node in nodes} | set(given)
    for node in nodes:
        if isinstance(node, Field):
            assert node.name in attributes
        else:
            assert_writes_fit(node.body, blocks[node.name]["block"])


def assert_reads_all(body, schema):
    for node in body:
        if isinstance(node, Group):
            assert_reads_all(node.body, schema)
        elif isinstance(node, Each | Inside):
            inline = schema["block_types"][node.source]
            assert (inline.get("max_items") != 1) == getattr(node, "source_many", False)
            fields = {
                *inline["block"].get("attributes", ()),
                *inline["block"].get("block_types", ()),
            }
            elsewhere = SHAPES[node.source].read_elsewhere if node.source in SHAPES else ()
            assert fields == {*sources(node.body), *elsewhere}
            assert_reads_all(node.body, inline["block"])


def assert_keys_exist(body, keys):
    for node in written(body):
        if isinstance(node, Each):
            name = plural(node.name) if node.many else node.name
        else:
            name = node.pulumi_name or node.name
        assert name in keys
        if not isinstance(node, Field):
            assert_keys_exist(node.body, keys[name])


@pytest.mark.engines
def test_the_mapping_covers_the_providers_schema(aws_schema):
    resources = {name: each["block"] for name, each in aws_schema["resource_schemas"].items()}
    for setting in SETTINGS:
        body = SHAPES[setting.argument].body
        assert_writes_fit(body, resources[setting.resource], given=["bucket"])
        assert_reads_all(body, resources["aws_s3_bucket"])


@pytest.mark.engines
def test_the_mapping_writes_only_keys_of_the_pulumi_sdk():
    names = [catalogue.pulumi_types(setting.resource)[0].name for setting in SETTINGS]
    command = [engines.pulumi_python(7), "-c", DESCRIBE_SDK, *names]
    sdk = json.loads(subprocess.check_output(command))
    for setting in SETTINGS:
        assert_keys_exist(
            SHAPES[setting.argument].body, sdk[catalogue.pulumi_types(setting.resource)[0].name]
        )


@pytest.mark.parametrize(
    ("value", "how", "expected"),
    [
        (True, Convert.ENABLED_OR_DISABLED, "Enabled"),
        ("false", Convert.ENABLED_OR_DISABLED, "Disabled"),
        ("2030-01-31", Convert.MIDNIGHT, "2030-01-31T00:00:00Z"),
        ("https://example.com/a?b", Convert.URL_HOST, "example.com/a?b"),
        ("https://example.com", Convert.URL_PROTOCOL, "https"),
        ("example.com", Convert.URL_HOST, "example.com"),
        ("example.com", Convert.URL_PROTOCOL, None),
    ],
)
def test_literals_convert(value, how, expected):
    assert conversions.convert(value, how) == expected


def test_zero_values_count_as_unset():
    assert not any(conversions.counts(None, kind) for kind in Kind)
    assert not conversions.counts("0", Kind.NUMBER)
    assert not conversions.counts("", Kind.TEXT)
    assert conversions.counts(False, Kind.VALUE)


def test_a_rule_id_avoids_those_in_use():
    assert conversions.rule_id(1, {"rule-1", "rule-2"}) == "rule-3"


def test_only_glacier_transitions_depend_on_the_age_of_the_rules():
    assert caveats.transition_caveat(["STANDARD_IA", "GLACIER_IR"]) is None
    assert caveats.transition_caveat(["STANDARD_IA", "GLACIER"]) == caveats.SMALL_OBJECTS
    assert caveats.transition_caveat([None]) == caveats.SMALL_OBJECTS
