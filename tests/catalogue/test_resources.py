"""The rows for resource types, held against the real AWS provider and the real Pulumi SDKs."""

import json
import subprocess
from functools import cache

import pytest

from codemods import catalogue
from codemods.catalogue.holders import holders
from codemods.catalogue.s3.settings import BY_ARGUMENT, SETTINGS
from codemods.catalogue.shapes import plural
from codemods.pulumi import holders as pulumi_holders
from tests.support import engines

TYPES = catalogue.types(lambda row: True)
AWS_TYPES = [name for name in TYPES if name.startswith("aws_")]
CLASSES = [each for name in TYPES for each in catalogue.pulumi_types(name)]

# A class shows its token and its aliases only in its source, or when it is registered.
DESCRIBE_SDK = """
import ast, importlib.util, json, pathlib, sys

def described(path):
    package, module, name = path.split(".")
    if not (spec := importlib.util.find_spec(package)):
        return None
    for file in (pathlib.Path(spec.origin).parent / module).glob("*.py"):
        if file.stem.replace("_", "") == name.lower():
            body = ast.parse(file.read_text()).body
            [found] = (x for x in body if getattr(x, "name", "") == name)
            methods = {x.name: x for x in found.body if isinstance(x, ast.FunctionDef)}
            init = list(ast.walk(methods["_internal_init"]))
            tokens = [x.args[0].value for x in init if calls(x, "__init__") and len(x.args) == 4]
            aliases = [x.keywords[0].value.value for x in init if calls(x, "Alias")]
            return {"token": tokens[0], "aliases": aliases, "properties": list(methods)}

def calls(node, name):
    return isinstance(node, ast.Call) and getattr(node.func, "attr", "") == name

print(json.dumps({path: described(path) for path in sys.argv[1:]}))
"""


@cache
def sdk(major):
    command = [engines.pulumi_python(major), "-c", DESCRIBE_SDK, *(each.path for each in CLASSES)]
    return json.loads(subprocess.check_output(command))


def mentioned(name):
    """The arguments and attributes of a type that its row names."""
    row = catalogue.resource(name)
    found = [*row.named_by, *row.fixed, *row.in_place, row.log_argument]
    found += [*row.pulumi_names, *row.v2_names, *row.bounds]
    if scaled := row.autoscaled:
        found += [*scaled.dimensions.values(), *scaled.tags.values(), *scaled.unless]
        found += [*scaled.blocks, *scaled.defaults]
    if scaler := row.scales:
        cases = (*scaler.idle, *scaler.needs_alarm)
        found += [scaler.naming, *(path for case in cases for path in case)]
    if target := row.scaling_target:
        found += [target.naming, target.dimension]
    scalers = filter(None, (catalogue.resource(each).scales for each in TYPES))
    found += [path for x in scalers if x.target == name for case in x.paused for path in case]
    if name == "aws_s3_bucket":
        found += BY_ARGUMENT
    return set(filter(None, found))


def paths(block):
    yield from block.get("attributes", ())
    for name, inner in block.get("block_types", {}).items():
        yield name
        yield from (f"{name}.{path}" for path in paths(inner["block"]))


def spellings(name):
    return {name, plural(name), f"{name.removesuffix('y')}ies"}


def test_the_map_goes_both_ways():
    plain, v2 = catalogue.pulumi_types("aws_s3_bucket_acl")
    assert (plain.path, plain.since) == ("pulumi_aws.s3.BucketAcl", "7")
    assert catalogue.pulumi_type("aws:s3/bucketAclV2:BucketAclV2") == v2
    assert catalogue.pulumi_type("pulumi_gcp.organizations.Project").terraform == "google_project"
    assert all(catalogue.pulumi_type(each.path) == each for each in CLASSES)


def test_a_type_with_no_row_is_not_guessed_at():
    assert catalogue.pulumi_types("aws_no_such_thing") == ()
    assert catalogue.pulumi_types("cloudflare_record") == ()
    assert catalogue.pulumi_type("pulumi_aws.nosuch.Thing") is None
    assert catalogue.resource("aws_no_such_thing").named_by == ()


def test_every_type_that_a_row_names_is_in_the_map():
    rows = [catalogue.resource(name) for name in TYPES]
    named = {name for name in TYPES if name.startswith(("aws_", "google_"))}
    named |= {name for setting in SETTINGS for name in (setting.resource, *setting.waits_for)}
    named |= {row.scales.target for row in rows if row.scales}
    named |= {name for row in rows if row.held_by for name in row.held_by.types} - {"aws_"}
    assert [name for name in named if not catalogue.pulumi_types(name)] == []
    assert {need for row in rows for need in row.needs} <= set(BY_ARGUMENT)


@pytest.mark.engines
def test_the_provider_has_what_the_rows_name(aws_schema):
    for name in AWS_TYPES:
        assert mentioned(name) <= set(paths(aws_schema["resource_schemas"][name]["block"])), name
    pure = {name for name in catalogue.general().pure_data_sources if name.startswith("aws_")}
    assert pure <= set(aws_schema["data_source_schemas"])


@pytest.mark.engines
def test_a_class_has_the_arguments_of_its_terraform_type(aws_schema):
    wrong = {}
    for each in (each for each in CLASSES if each.package == "aws"):
        block = aws_schema["resource_schemas"][each.terraform]["block"]
        names = {path for path in paths(block) if "." not in path} - {"id", "timeouts"}
        properties = sdk(7)[each.path]["properties"]
        missing = {name for name in names if spellings(name).isdisjoint(properties)}
        if len(missing) > len(names) / 5:  # Pulumi renames a few
            wrong[each.name] = missing
    assert wrong == {}


@pytest.mark.engines
@pytest.mark.parametrize("major", [5, 6, 7])
def test_the_sdk_has_each_class_from_the_version_given(major):
    installed = [
        each for each in CLASSES if major >= {"aws": 5, "gcp": 5, "azure": 7}[each.package]
    ]
    real = {path: found["token"] for path, found in sdk(major).items() if found}
    assert real == {each.path: each.token for each in installed if int(each.since) <= major}


@pytest.mark.engines
@pytest.mark.parametrize("major", [5, 6, 7])
def test_the_sdks_own_aliases_go_the_way_given(major):
    real, given = set(), set()
    for each in (each for each in CLASSES if sdk(major)[each.path]):
        others = filter(None, map(catalogue.pulumi_type, sdk(major)[each.path]["aliases"]))
        real |= {(each.name, other.name) for other in others if other != each}
        if each.takes_over:
            other, since, until = each.takes_over
            if int(since) <= major < int(until or major + 1):
                given.add((each.name, other))
    assert real == given


@pytest.mark.engines
def test_the_newest_sdk_has_the_arguments_under_the_names_given():
    missing = [
        (each.name, name)
        for each in CLASSES
        for name in {path.partition(".")[0] for path in mentioned(each.terraform)}
        if each.names.get(name, name) not in sdk(7)[each.path]["properties"]
    ]
    assert missing == []


@pytest.mark.engines
def test_what_holds_data_has_a_class_with_the_arguments_that_replace_it():
    known = tuple(f"{prefix}_" for prefix in catalogue.general().pulumi_packages)
    rows = {name: row for name, row in holders().types.items() if name.startswith(known)}
    missing = []
    for name, row in rows.items():
        path = catalogue.pulumi_types(name)[0].path
        for argument in {x.partition(".")[0] for x in (*row.arguments, *row.only_if)}:
            if pulumi_holders.spellings(path, argument).isdisjoint(sdk(7)[path]["properties"]):
                missing.append(f"{name}.{argument}")
    assert sorted(missing) == []
