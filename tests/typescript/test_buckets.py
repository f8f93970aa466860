"""The S3 split on each form of a value and of a statement, under the compiler and the real SDK."""

import json
from textwrap import dedent

import pytest

from tests.support.cli import findings, stackmend, write_tree
from tests.support.node import recorded, type_errors
from tests.typescript.buckets import FORMS, HEAD

SELECT = ("--select", "pulumi-s3-split")


def program(folder):
    files = {
        f"{name}.ts": f"{HEAD}\n{dedent(code).strip().replace('NAME', name)}\n"
        for name, (code, _, _) in FORMS.items()
    }
    files["index.ts"] = "".join(f'import "./{name}";\n' for name in FORMS)
    files["package.json"] = json.dumps({"dependencies": {"@pulumi/aws": "^7.25.0"}})
    return write_tree(folder, files | {"Pulumi.yaml": "name: forms\nruntime: nodejs\n"})


@pytest.fixture(scope="module")
def before(tmp_path_factory):
    return program(tmp_path_factory.mktemp("before"))


@pytest.fixture(scope="module")
def after(tmp_path_factory):
    folder = program(tmp_path_factory.mktemp("after"))
    assert stackmend(folder, "fix", "--unsafe-fixes", *SELECT).status == 0
    return folder


@pytest.fixture(scope="module")
def found(before):
    return findings(before, *SELECT)


@pytest.mark.parametrize("name", FORMS)
def test_the_verdict_and_the_patch(name, found, before, after):
    _, verdicts, part = FORMS[name]
    assert [each["fix"] for each in found if each["path"] == f"{name}.ts"] == verdicts.split()
    old, new = ((each / f"{name}.ts").read_text("utf-8") for each in (before, after))
    assert part in " ".join(new.split()) if part else new == old


@pytest.mark.engines
def test_the_compiler_takes_both_sides(before, after):
    assert type_errors([before, after]) == {before: [], after: []}


@pytest.mark.engines
def test_the_same_buckets_get_children_for_what_they_lose(before, after):
    old, new = ({each.urn: each for each in recorded(x).resources} for x in (before, after))
    parents = {each.parent for urn, each in new.items() if urn not in old}
    lighter = {urn: each.inputs.keys() - new[urn].inputs.keys() for urn, each in old.items()}
    assert all(
        each.inputs.items() <= old[urn].inputs.items() for urn, each in new.items() if urn in old
    )
    assert parents <= {urn for urn, lost in lighter.items() if lost}
    # These say what no resource says: `private`, and an empty list.
    bare = {old[urn].name for urn, lost in lighter.items() if lost and urn not in parents}
    assert bare == {"enum-acl", "list-of-the-caller", "input-of-the-caller"}
