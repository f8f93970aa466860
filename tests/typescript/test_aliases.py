"""`pulumi-rename-alias` on TypeScript, as people write it."""

import pytest

from tests.renames.gate import assert_said_and_written
from tests.support.cli import findings
from tests.support.git import Repo
from tests.support.golden import GOLDEN, Case
from tests.typescript.changes import Change, named
from tests.typescript.renames import RENAMES

RULE = ("--select", "pulumi-rename-alias")


@pytest.mark.parametrize("name", RENAMES)
def test_verdict_and_alias(name, tmp_path):
    assert_said_and_written(RENAMES[name], tmp_path)


def test_a_resource_is_followed_to_another_file_and_a_program_to_another_folder(tmp_path):
    old, new = map(Change(named("", '"«a¦b»"'), "").version, (1, 2))
    repo = Repo.create(tmp_path, {f"a/{path}": text for path, text in old.items()})
    repo.git("mv", "a", "b")
    repo.write({"b/index.ts": 'import "./queues";\n', "b/queues.ts": new["index.ts"]})
    assert [(f["path"], f["fix"]) for f in findings(tmp_path, *RULE)] == [("b/queues.ts", "safe")]


def test_a_change_in_a_workspace_is_found_from_the_program_alone(tmp_path):
    project = Case(GOLDEN / RULE[1] / "shared-package-ts").lay_out(tmp_path)
    found = findings(project, "blog", *RULE)
    assert [(f["path"], f["fix"]) for f in found] == [("blog/index.ts", "safe")]
