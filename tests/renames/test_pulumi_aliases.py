"""`pulumi-rename-alias` on small edits, and its golden cases under the real SDK."""

import pytest

from codemods.api import result_of
from codemods.engine import run
from codemods.engine.settings import load_settings
from codemods.verify.comparison import compare
from codemods.verify.recording import record
from codemods.verify.values import Values
from tests.renames.scenarios import SCENARIOS, versions
from tests.support import engines
from tests.support.cli import findings, stackmend, write_tree
from tests.support.git import Repo
from tests.support.golden import GOLDEN, Case

RULE = ("--select", "pulumi-rename-alias")
QUEUE = 'import pulumi_aws as aws\n\naws.sqs.Queue("{}", name="jobs")\n'
PROJECT = "name: shop\nruntime: python\n"


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_verdict_and_alias(scenario, tmp_path):
    code, verdicts, alias = SCENARIOS[scenario]
    old, new = versions(code)
    Repo.create(tmp_path, old).write(new)
    assert [finding["fix"] for finding in findings(tmp_path, *RULE)] == verdicts.split()
    assert stackmend(tmp_path, "fix", "--unsafe-fixes", *RULE).status == 0
    patched = (tmp_path / "__main__.py").read_text()
    assert alias in patched if alias else patched == new["__main__.py"]
    assert {finding["fix"] for finding in findings(tmp_path, *RULE)} <= {"none"}


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_shortcuts_change_no_verdict(scenario, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    old, new = versions(SCENARIOS[scenario][0])
    Repo.create(tmp_path, old).write(new)
    settings = load_settings([tmp_path], select=RULE[1:])
    on, off = (run.check(settings._replace(shortcuts=each)) for each in (True, False))
    assert result_of(on).findings == result_of(off).findings


def test_a_resource_is_followed_to_another_file_and_a_program_to_another_folder(tmp_path):
    repo = Repo.create(tmp_path, {"a/Pulumi.yaml": PROJECT, "a/__main__.py": QUEUE.format("old")})
    repo.git("mv", "a", "b")
    repo.write({"b/__main__.py": "import queues\n", "b/queues.py": QUEUE.format("new")})
    assert [(f["path"], f["fix"]) for f in findings(tmp_path, *RULE)] == [("b/queues.py", "safe")]


def test_two_loops_that_cannot_be_read_are_not_taken_for_each_other(tmp_path):
    code = """
    def make(name, near, far):
        for zone in near:
            aws.sqs.Queue(f"«¦new-»{name}-near-{zone}", name=f"near-{zone}")
        for zone in far:
            aws.sqs.Queue(f"«¦new-»{name}-far-{zone}", name=f"far-{zone}")
    config = pulumi.Config()
    make(config.require("name"), config.require_object("near"), config.require_object("far"))
    """
    old, new = versions(code)
    Repo.create(tmp_path, old).write(new)
    assert [finding["fix"] for finding in findings(tmp_path)] == ["safe", "safe"]


def test_a_programs_own_tests_deploy_nothing(tmp_path):
    repo = Repo.create(tmp_path, {"Pulumi.yaml": PROJECT, "tests/test_a.py": QUEUE.format("old")})
    repo.write({"tests/test_a.py": QUEUE.format("new")})
    assert findings(tmp_path, *RULE) == []


def test_a_change_in_a_shared_package_is_found_from_the_program_alone(tmp_path):
    project = Case(GOLDEN / RULE[1] / "shared-package").lay_out(tmp_path)
    assert [(f["path"], f["fix"]) for f in findings(project, "blog", *RULE)] == [
        ("blog/__main__.py", "safe")
    ]


@pytest.mark.engines
@pytest.mark.parametrize(
    ("name", "program", "still_lost"),
    [
        ("example", "", []),
        ("names", "", []),
        ("components", "", []),
        ("into-a-shared-component", "", []),
        ("parents", "", ["reports", "mail"]),  # a cluster that was removed, and the component
        ("shared-package", "shop", ["events-web"]),
    ],
)
def test_each_old_urn_is_a_new_one_or_an_alias(name, program, still_lost, tmp_path):
    def recorded(stage):
        root = write_tree(tmp_path / stage, Case(GOLDEN / RULE[1] / name).files(stage))
        values = Values(env={"PYTHONPATH": str(root / "lib")})
        return record(root / program, engines.pulumi_python(), root=root, values=values)

    base = recorded("base")
    patched = compare(base, recorded("after"))
    assert [resource.name for resource in patched.deleted] == still_lost
    assert patched.aliased and not patched.clashes and not patched.changed
    assert len(compare(base, recorded("before")).deleted) == len(patched.aliased) + len(still_lost)
