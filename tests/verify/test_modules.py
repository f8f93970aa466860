"""`stackmend verify` with real Terraform and OpenTofu."""

import pytest

from tests.support import engines
from tests.support.verify import changed

pytestmark = pytest.mark.engines

PET = 'resource "random_pet" "a" {\n  length = 2\n}\n'
BROKEN = 'resource "random_pet" "b" {\n  colour = "red"\n}\n'


@pytest.mark.parametrize("engine", [engines.terraform, engines.tofu])
def test_a_new_error_fails_and_an_old_one_does_not(tmp_path, verify, engine):
    repo = changed(tmp_path, {"app/main.tf": BROKEN}, {"app/main.tf": PET + BROKEN})
    unplanned = verify(repo, engine=engine())
    assert "0 new errors" in unplanned.stdout
    assert "1 error already there" in unplanned.stdout
    assert "not checked: deletions and replacements" in unplanned.stdout
    assert unplanned.returncode == 2

    repo.write({"app/main.tf": BROKEN + BROKEN.replace('"b"', '"c"')})
    failed = verify(repo, engine=engine())
    assert "1 new error" in failed.stdout
    assert "new error: app/main.tf:5: Unsupported argument" in failed.stdout
    assert failed.returncode == 1


def test_deprecations_are_counted_and_nothing_is_left_behind(tmp_path, verify):
    text = 'resource "random_string" "{}" {{\n  length = 4\n  number = true\n}}\n'
    backend = 'terraform {\n  backend "local" {\n    path = "kept.tfstate"\n  }\n}\n'
    old = backend + text.format("a") + text.format("b")
    repo = changed(tmp_path, {"main.tf": old}, {"main.tf": old.replace("number", "numeric", 1)})
    done = verify(repo, TF_DATA_DIR=str(tmp_path / "data"))
    assert "deprecation warnings: 2 before, 1 after" in done.stdout
    assert done.returncode == 0
    assert repo.git("status", "--porcelain", "--ignored") == "M main.tf"


def test_callers_of_a_changed_module_are_validated(tmp_path, verify):
    files = {
        "root/main.tf": 'module "m" {\n  source = "../child"\n  size = 1\n}\n',
        "child/main.tf": 'variable "size" {}\n',
        "other/main.tf": PET,
    }
    done = verify(changed(tmp_path, files, {"child/main.tf": 'variable "length" {}\n'}))
    assert "HELD: module child" in done.stdout
    assert "FAILED: module root" in done.stdout
    assert "other" not in done.stdout


def test_a_module_that_expects_a_provider_is_still_validated(tmp_path, verify):
    head = """\
terraform {
  required_providers {
    random = { source = "hashicorp/random", configuration_aliases = [random.other] }
  }
}
resource "random_pet" "a" {
  provider = random.other
"""
    done = verify(changed(tmp_path, {"main.tf": head + "}\n"}, {"main.tf": head + "  x = 1\n}\n"}))
    assert "new error: main.tf:8: Unsupported argument" in done.stdout
    assert "already there" not in done.stdout


@pytest.mark.parametrize(
    ("new", "status", "words"),
    [
        (PET + PET, 1, "Duplicate resource"),
        (PET + 'resource "null_resource" "a" {}\n', 2, "Failed to query available provider"),
        (None, 2, "it is gone"),
    ],
)
def test_bad_code_fails_but_a_missing_provider_is_not_checked(tmp_path, verify, new, status, words):
    done = verify(changed(tmp_path, {"main.tf": PET}, {"main.tf": new}))
    assert words in done.stdout
    assert done.returncode == status


def test_without_an_engine_nothing_passes(tmp_path, verify):
    done = verify(changed(tmp_path, {"main.tf": ""}, {"main.tf": PET}), engine="absent-engine")
    assert "not checked: can't find absent-engine" in done.stdout
    assert done.returncode == 2


def test_a_rename_that_the_fixes_leave_is_no_pass(tmp_path, verify):
    pinned = 'terraform {\n  required_version = ">= 1.0"\n}\n' + PET  # Too old for `moved`.
    repo = changed(tmp_path, {"main.tf": pinned}, {"main.tf": pinned.replace('"a"', '"b"')})
    done = verify(repo, "--select", "tf-rename-moved")
    assert "would be deleted: random_pet.a" in done.stdout
    assert done.returncode == 1
    unplanned = verify(repo, "--select", "tf-rename-moved", engine="absent-engine")
    assert "not checked: random_pet.b may be a rename" in unplanned.stdout


@pytest.mark.parametrize("engine", [engines.terraform, engines.tofu])
def test_old_errors_that_share_a_block_or_a_line_give_one_answer(tmp_path, verify, engine):
    block = (
        'resource "terraform_data" "{}" {{\n  input = {{\n    team = var.env\n    {}\n  }}\n}}\n'
    )
    code = "".join(block.format(name, f"{name} = var.env" * (name in "ac")) for name in "abcd")
    repo = changed(tmp_path, {"main.tf": code}, {"main.tf": f"{code}# A comment.\n"})
    [answer] = {verify(repo, engine=engine()).stdout for _ in range(3)}
    assert answer.startswith("NOT CHECKED") and "6 errors already there" in answer


@pytest.mark.parametrize(
    "call",
    [
        "codemods.verify.offline.relay.resources.Resources.plan",
        "codemods.verify.offline.relay.answers._validate",
    ],
)
def test_a_fault_of_ours_is_no_failure_and_shows_no_value(tmp_path, verify, monkeypatch, call):
    async def broken(*arguments):
        raise KeyError("a value")

    monkeypatch.setattr(call, broken)
    done = verify(changed(tmp_path, {"main.tf": ""}, {"main.tf": PET}))
    assert "stackmend: KeyError" in done.stdout and "a value" not in done.stdout + done.stderr
    assert done.returncode == 2
