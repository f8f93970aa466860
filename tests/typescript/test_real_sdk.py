"""Every TypeScript twin under the real compiler and Node SDK, before its patch and after it.

A recording takes two seconds, so each stage gets one, and each twin one test.
"""

import json
import posixpath

import pytest

from codemods.verify.comparison import compare
from codemods.verify.forcing_inputs import forcing_inputs
from codemods.verify.values import Values
from tests.support import engines, node
from tests.support.cli import write_tree
from tests.support.golden import cases
from tests.support.recordings import assert_values_stay_beside_their_buckets

pytestmark = pytest.mark.engines

STAGES = ("base", "before", "after", "after-unsafe")
# Code that its pinned SDK no longer takes, and the major for which it was written.
WRITTEN_FOR = {"pulumi-upgrade/example-ts": 6, "pulumi-upgrade/spellings-ts": 5}
# Half of its upgrade is left to its author, so no SDK runs it.
HALF_DONE = "pulumi-upgrade/held-back-ts"
# What a change still deletes or replaces after every fix: as it means to, or as no fix can help.
STILL_LOST = {
    "pulumi-data-loss/example-ts": {"ledger"},
    "pulumi-data-loss/stacks-ts": {"spare", "orders-dev"},
    "pulumi-rename-alias/no-fix-ts": {"images-config-suffix", "one", "two", "blue", "green"},
    "pulumi-rename-alias/other-callers-ts": {"audit", "audit-logs"},
    "pulumi-rename-alias/parents-ts": {"reports", "mail"},
    "pulumi-rename-alias/quiet-ts": {"read"},
}


def twins(*rules):
    found = (case for rule in rules for case in cases(f"pulumi-{rule}") if case.is_twin)
    return pytest.mark.parametrize("case", [x for x in found if str(x) != HALF_DONE], ids=str)


def lost(before, after, result):
    """The names of those that are deleted or replaced."""
    pairs = (*result.kept, *result.aliased)
    forced = (x.before for x in pairs if any(y.forces for y in forcing_inputs(x, before, after)))
    return {each.name for each in (*result.deleted, *forced)}


def major_of(case, stage):
    """Of @pulumi/aws: the one that is assumed, else the first that is admitted."""
    if stage == "before" and str(case) in WRITTEN_FOR:
        return WRITTEN_FOR[str(case)]
    if "--assume-version" in case.arguments:
        return int(case.arguments[-1][-1])
    packages = (json.loads(x) for name, x in case.files(stage).items() if "package.json" in name)
    pins = (package.get("dependencies", {}).get("@pulumi/aws") for package in packages)
    return int(next(filter(None, pins), "7").lstrip("^~>=")[0])


@pytest.fixture
def recorded(tmp_path, tmp_path_factory):
    # Older SDKs bring a compiler that predates `satisfies`; a project would install a newer one.
    variables = {
        "NODE_PATH": engines.node_modules(),
        "TS_NODE_COMPILER": engines.node_modules() / "typescript",
        "NODE_COMPILE_CACHE": tmp_path_factory.getbasetemp() / "compiled",
    }
    values = Values(env={name: str(path) for name, path in variables.items()})

    def run(case, stage, program=""):
        root = write_tree(tmp_path / stage, case.files(stage))
        recording = node.recorded(root / program, major_of(case, stage), root=root, values=values)
        for resource in recording.resources:  # each SDK gives its own
            resource.options.pop("version", None)
        return recording

    return run


@pytest.fixture
def patched(recorded):
    """What all of a case's fixes do, which is never to delete or replace."""

    def run(case):
        before, after = recorded(case, "before"), recorded(case, "after-unsafe")
        result = compare(before, after)
        assert before.resources and (lost(before, after, result), result.clashes) == (set(), ())
        return result

    return run


@pytest.mark.parametrize("major", [5, 6, 7])
def test_every_stage_passes_the_compiler(major, tmp_path):
    folders = [
        write_tree(tmp_path / str(case) / stage, case.files(stage))
        for case in cases("pulumi-*")
        for stage in STAGES
        if case.is_twin and (case.folder / stage).exists() and major_of(case, stage) == major
    ]
    code = 'import * as aws from "@pulumi/aws";\nnew aws.sqs.Queue("q", { nam: "q" });\n'
    wrong = write_tree(tmp_path / "wrong", {"index.ts": code})
    errors = node.type_errors([*folders, wrong], major)
    assert "'nam' does not exist" in errors.pop(wrong)[0]
    assert folders and [f"{x}/{error}" for x, said in errors.items() for error in said] == []


@twins("iam-delete-before-replace", "s3-ignore-changes")
def test_only_the_intended_option_differs(case, patched):
    result = patched(case)
    option = "delete_before_replace" if "iam" in case.rule else "ignore_changes"
    assert not (result.added or result.aliased or any(pair.inputs for pair in result.changed))
    assert {change.path for pair in result.changed for change in pair.options} == {option}


@twins("s3-split")
def test_a_split_registers_the_same_values_beside_the_same_bucket(case, patched):
    result = patched(case)
    assert result.added and not result.aliased
    assert_values_stay_beside_their_buckets(result)


@twins("two-owners", "upgrade")
def test_a_patched_program_loses_no_resource(case, patched):
    result = patched(case)
    is_patched = case.files("before") != case.files("after-unsafe")
    assert bool(result.changed or result.aliased) == is_patched


@twins("rename-alias", "data-loss")
def test_each_old_urn_is_a_new_one_or_an_alias(case, recorded):
    programs = [posixpath.dirname(x) for x in case.files("base") if x.endswith("Pulumi.yaml")]
    names, aliased = set(), []
    for program in programs:
        base, after = recorded(case, "base", program), recorded(case, "after-unsafe", program)
        result = compare(base, after)
        assert result.clashes == compare(base, base).clashes
        names |= lost(base, after, result)
        aliased += result.aliased
    assert names == STILL_LOST.get(str(case), set())
    assert bool(aliased) == (case.rule == "pulumi-rename-alias")
