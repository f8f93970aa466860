"""Golden programs under the real Pulumi SDK, before their patch and after it."""

from functools import cache

import pytest

from codemods.verify.comparison import compare
from codemods.verify.recording import record
from tests.support import engines
from tests.support.cli import write_tree
from tests.support.golden import GOLDEN, Case
from tests.support.recordings import assert_values_stay_beside_their_buckets
from tests.support.sdk import shape_faults

pytestmark = pytest.mark.engines

SPLITS = [
    *[("all-settings-v6", 6), ("all-settings-v7", 7), ("spellings-v5", 5)],
    *[(name, 7) for name in ("options", "ordering", "sites", "values", "website", "directives")],
]


@pytest.fixture(scope="module")
def compared(tmp_path_factory):
    @cache
    def run(case, major):
        def recorded(stage):
            folder = write_tree(tmp_path_factory.mktemp(stage), Case(GOLDEN / case).files(stage))
            return record(folder, engines.pulumi_python(major))

        result = compare(recorded("before"), recorded("after-unsafe"))
        assert not (result.deleted or result.aliased or result.clashes)
        return result

    return run


@pytest.mark.parametrize(
    ("case", "major", "option"),
    [
        ("pulumi-iam-delete-before-replace/options", 6, "delete_before_replace"),
        ("pulumi-iam-delete-before-replace/spellings", 6, "delete_before_replace"),
        ("pulumi-s3-ignore-changes/legacy", 6, "ignore_changes"),
    ],
)
def test_only_the_intended_option_differs(compared, case, major, option):
    result = compared(case, major)
    assert not result.added and not any(pair.inputs for pair in result.changed)
    assert {change.path for pair in result.changed for change in pair.options} == {option}


@pytest.mark.parametrize(("name", "major"), SPLITS)
def test_a_split_registers_the_same_values_beside_the_same_bucket(compared, name, major):
    assert_values_stay_beside_their_buckets(compared(f"pulumi-s3-split/{name}", major))


@pytest.mark.parametrize(("name", "major"), SPLITS)
def test_each_emitted_key_exists_in_the_sdk(compared, name, major):
    added = compared(f"pulumi-s3-split/{name}", major).added
    assert shape_faults([(each.type, each.inputs) for each in added], major) == []


def test_the_shape_check_sees_a_wrong_key():
    wrong = {"bucket": "b", "rules": [{"id": "r", "expiration": {"day": 1}}]}
    assert shape_faults([("aws:s3/x:BucketLifecycleConfiguration", wrong)], 7) == [
        "BucketLifecycleConfiguration.rules.status is missing",
        "BucketLifecycleConfiguration.rules.expiration.day is unknown",
    ]


def test_a_default_gets_no_resource_and_no_empty_block(compared):
    added = compared("pulumi-s3-split/defaults", 7).added
    rules = {each.name: each.inputs["rules"][0] for each in added}
    assert {name: rule.get("expiration") for name, rule in rules.items()} == {
        "kept-lifecycle": None,
        "brief-lifecycle": {"days": 7},
        "reports-lifecycle": {"days": 30},
    }
    assert not any("noncurrentVersionExpiration" in rule for rule in rules.values())
