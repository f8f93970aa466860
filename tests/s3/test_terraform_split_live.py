"""The split, deployed with real Terraform and the real provider against an emulator.

The code is that of the golden cases, which `test_golden.py` holds to what `fix` writes.
"""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

import hcl_rewrite as hcl
from codemods.catalogue.s3.settings import SETTINGS
from tests.s3.emulator import s3_emulator
from tests.s3.live import SUBRESOURCES, live_settings
from tests.support.terraform import Workspace

pytestmark = pytest.mark.engines

GOLDEN = Path(__file__).parents[2] / "golden" / "tf-s3-split"
CASES = ["literals", "dynamic", "order"]  # between them, every setting
# On 5 and 6 a tagged lifecycle rule never settles against the emulator.
PROVIDERS = {
    "4.67.0": [*CASES, "tagged", "replication"],
    "5.100.0": [*CASES, "instances", "example"],
    "6.46.0": [*CASES, "unset"],
}
ONLY_VALIDATED = ["across-modules", "comments", "known-at-plan", "stays-inline", "tagged", "waits"]
AT_ONCE = "-parallelism=50"  # each lifecycle configuration sleeps for a minute
every_provider = pytest.mark.parametrize("version", PROVIDERS)


def code(case, patched):
    stages = ["after-unsafe", "after"] if patched else ["before"]
    folder = next(GOLDEN / case / stage for stage in stages if (GOLDEN / case / stage).exists())
    paths = (path for path in folder.rglob("*.tf") if path.name != "versions.tf")
    return {path.relative_to(folder).as_posix(): untagged(path.read_text()) for path in paths}


def untagged(text):
    """The emulator drops the tags that provider 6 sends along with a new bucket."""
    document = hcl.parse(text)
    tags = (
        bucket.attributes.get("tags") for bucket in document.blocks("resource", "aws_s3_bucket")
    )
    return hcl.apply(document, [edit for each in tags if each for edit in hcl.remove(each)])


def as_modules(cases, patched):
    files = {f"{c}/{name}": text for c in cases for name, text in code(c, patched).items()}
    calls = "".join(f'module "{case}" {{ source = "./{case}" }}\n' for case in cases)
    outputs = ", ".join(f"module.{case}" for case in cases)
    return {**files, "cases.tf": f'{calls}output "all" {{ value = [{outputs}] }}\n'}


def outputs(workspace):
    return json.loads(workspace.run("output", "-json", "all"))


def migrate(folder, version):
    with s3_emulator() as url:
        workspace = Workspace(folder, url, aws=version)
        workspace.load(as_modules(PROVIDERS[version], patched=False))
        workspace.apply(AT_ONCE)
        before = live_settings(url), outputs(workspace)
        workspace.load(as_modules(PROVIDERS[version], patched=True))
        planned = workspace.changes("-out=planned")
        workspace.run("apply", AT_ONCE, "planned")
        after = live_settings(url), outputs(workspace)
        return SimpleNamespace(
            before=before, planned=planned, after=after, next=workspace.changes()
        )


def create(folder, version):
    with s3_emulator() as url:
        workspace = Workspace(folder, url, aws=version)
        workspace.load(as_modules(PROVIDERS[version], patched=True))
        workspace.apply(AT_ONCE)
        return live_settings(url), outputs(workspace)


def adopt(folder, version):
    with s3_emulator() as url:
        workspace = Workspace(folder, url, aws=version)
        workspace.load(code("import-blocks", patched=False))
        workspace.apply()
        workspace.load(code("import-blocks", patched=True))
        return workspace.changes()


def patch_buckets_alone(folder, version):
    """No release between 3.75 and 4 can be installed, and 3.74 has no standalone resources."""
    patched = hcl.parse(code("provider-3", patched=True)["main.tf"])
    buckets = "".join(f"{block.text}\n" for block in patched.blocks("resource", "aws_s3_bucket"))
    with s3_emulator() as url:
        workspace = Workspace(folder, url, aws=version)
        workspace.load(code("provider-3", patched=False))
        workspace.apply()
        workspace.load({"main.tf": buckets})
        return workspace.changes()


def validate(folder, version):
    workspace = Workspace(folder, aws=version)
    workspace.load(as_modules([*ONLY_VALIDATED, "provider-3", "website-reads"], patched=True))
    return workspace.validate()


@pytest.fixture(scope="module")
def outcome(tmp_path_factory):
    """Much of a run is the provider's waiting, so they go side by side, the longest first."""
    runs = [(run, version) for run in (migrate, create) for version in PROVIDERS]
    runs += [(adopt, "5.100.0"), (patch_buckets_alone, "3.74.1")]
    runs += [(validate, "6.46.0")]
    with ThreadPoolExecutor(max_workers=5) as pool:
        futures = {
            (run, version): pool.submit(run, tmp_path_factory.mktemp(run.__name__), version)
            for run, version in runs
        }
        yield lambda run, version: futures[run, version].result()


def without_made_up_ids(state):
    settings, outputs = state
    made_up = re.compile(r"ID=(tf-s3-lifecycle-\d+|rule-(?!2\b)\w+), ")  # "rule-2" is the user's
    return {key: made_up.sub("", value) for key, value in settings.items()}, outputs


@every_provider
def test_the_plan_only_adds_every_kind_of_setting(outcome, version):
    planned = outcome(migrate, version).planned
    assert set(planned.values()) == {"create"}
    assert {name.split(".")[2] for name in planned} == {setting.resource for setting in SETTINGS}


@every_provider
def test_live_settings_and_outputs_stay_the_same(outcome, version):
    migration = outcome(migrate, version)
    settings, _ = migration.before
    assert {kind for (_, kind), value in settings.items() if value} == set(SUBRESOURCES.split())
    assert without_made_up_ids(migration.after) == without_made_up_ids(migration.before)


@every_provider
def test_the_next_plan_is_empty(outcome, version):
    assert outcome(migrate, version).next == {}


@every_provider
def test_an_empty_workspace_gets_the_same_settings(outcome, version):
    assert outcome(create, version) == outcome(migrate, version).after


def test_with_import_blocks_the_plan_creates_nothing(outcome):
    assert list(outcome(adopt, "5.100.0").values()) == ["import"] * 6


def test_on_provider_3_the_patched_bucket_alone_plans_no_change(outcome):
    assert outcome(patch_buckets_alone, "3.74.1") == {}


def test_the_other_cases_validate(outcome):
    assert {each["severity"] for each in outcome(validate, "6.46.0")} <= {"warning"}
