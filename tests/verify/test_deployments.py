"""Which deployments `verify` plans, and with what inputs."""

import pytest

from tests.support.verify import changed

pytestmark = pytest.mark.engines

NAMED = 'variable "name" {}\nresource "random_pet" "a" {\n  prefix = var.name\n}\n'
LONGER = NAMED.replace("prefix", "length = 3\n  prefix")
CALL = 'module "m" {{\n  source = "{}"\n  name   = "x"\n}}\n'


def headings(done):
    return [line for line in done.stdout.splitlines() if line and not line.startswith(" ")]


def test_each_file_of_variables_is_a_deployment(tmp_path, verify):
    files = {f"envs/{name}.tfvars": f'name = "{name}"\n' for name in ("dev", "prod", "old")}
    repo = changed(tmp_path, {"app/main.tf": NAMED, **files}, {"envs/prod.tfvars": 'name = "p"\n'})
    assert headings(verify(repo, values="variables: {name: n}")) == [
        "FAILED: module app, with envs/prod.tfvars"
    ]
    repo.write(
        {"app/main.tf": f"{NAMED}#\n", "envs/old.tfvars": None, "envs/qa.tfvars": 'name = "q"'}
    )
    done = verify(repo)
    assert headings(done) == [
        "NOT CHECKED: module app, with envs/old.tfvars",
        "HELD: module app, with envs/dev.tfvars",
        "FAILED: module app, with envs/prod.tfvars",
        "HELD: module app, with envs/qa.tfvars",
    ]
    assert "expected plan: 1 to add, 0 to destroy" in done.stdout
    assert "made-up" not in done.stdout


@pytest.mark.parametrize("path", [".", "lib"])
def test_a_library_is_planned_through_its_callers(tmp_path, verify, path):
    files = {"lib/main.tf": NAMED, "examples/a/main.tf": CALL.format("../../lib")}
    done = verify(changed(tmp_path, files, {"lib/main.tf": LONGER}), path)
    assert headings(done) == ["FAILED: module examples/a", "HELD: module lib"]
    assert "would be replaced: module.m.random_pet.a" in done.stdout
    assert "planned through module examples/a" in done.stdout


def test_a_library_is_planned_alone_if_no_caller_can_be(tmp_path, verify):
    caller = CALL.format("../lib") + 'resource "absent_thing" "a" {}\n'
    files = {"lib/main.tf": NAMED, "app/main.tf": caller}
    done = verify(changed(tmp_path, files, {"lib/main.tf": LONGER}))
    assert headings(done) == ["NOT CHECKED: module app", "FAILED: module lib"]


def test_a_root_that_moves_keeps_its_state(tmp_path, verify):
    repo = changed(tmp_path, {"a/main.tf": NAMED}, {})
    repo.git("mv", "a", "b")
    assert "expected plan: no changes" in verify(repo).stdout


def test_a_module_from_git_is_looked_into(tmp_path, verify):
    remote = changed(tmp_path / "remote", {"main.tf": NAMED}, {"main.tf": LONGER})
    remote.git("tag", "v1")
    remote.commit()
    remote.git("tag", "v2")
    old, new = (CALL.format(f"git::file://{remote.root}?ref={tag}") for tag in ("v1", "v2"))
    done = verify(changed(tmp_path / "app", {"main.tf": old}, {"main.tf": new}))
    assert "would be replaced: module.m.random_pet.a (forced by length)" in done.stdout


def test_a_terragrunt_unit_has_its_inputs_and_what_it_generates(tmp_path, verify):
    unit = """
terraform {
  source = "../../app"
}
generate "extra" {
  path      = "extra.tf"
  if_exists = "overwrite"
  contents  = "resource \\"random_id\\" \\"b\\" { byte_length = 4 }"
}
inputs = { name = "${dependency.network.outputs.name}-one" }
"""
    remote = 'terraform {\n  source = "git::https://example.invalid/m?ref=v1"\n}\n'
    old = {"app/main.tf": NAMED, "live/a/terragrunt.hcl": unit, "live/b/terragrunt.hcl": remote}
    new = {
        "live/a/terragrunt.hcl": unit.replace("= 4", "= 5").replace("-one", "-two"),
        "live/b/terragrunt.hcl": remote.replace("v1", "v2"),
    }
    done = verify(changed(tmp_path, old, new))
    assert headings(done) == [
        "NOT CHECKED: unit live/b/terragrunt.hcl",
        "FAILED: module app, with live/a/terragrunt.hcl",
    ]
    assert "would be replaced: random_id.b" in done.stdout
    assert "would be replaced: random_pet.a" in done.stdout


def test_a_data_file_elsewhere_reaches_the_module_that_reads_it(tmp_path, verify):
    code = 'resource "random_pet" "a" {\n  for_each = toset(yamldecode(file("../teams.yaml")))\n}\n'
    repo = changed(tmp_path, {"app/main.tf": code, "teams.yaml": "[a, b]"}, {"teams.yaml": "[a]"})
    assert 'would be deleted: random_pet.a["b"]' in verify(repo).stdout
