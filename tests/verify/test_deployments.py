"""Which deployments `verify` plans, and with what inputs."""

import posixpath

import pytest

from tests.bot.loopback import Reply, serving
from tests.support import engines
from tests.support.verify import changed, stackmend_verify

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


@pytest.mark.parametrize("is_new", [True, False])
def test_a_caller_that_lacks_what_is_removed_does_not_stand_for_the_library(
    tmp_path, verify, is_new
):
    switched = (
        'resource "random_id" "b" {\n  count = var.name == "x" ? 0 : 1\n  byte_length = 4\n}\n'
    )
    example = {"examples/a/main.tf": CALL.format("../../lib")}
    old = {"lib/main.tf": NAMED + switched} | ({} if is_new else example)
    done = verify(changed(tmp_path, old, {"lib/main.tf": NAMED, **example}))
    assert headings(done) == ["HELD: module examples/a", "FAILED: module lib"]


def test_a_file_of_variables_that_no_longer_fits_is_still_a_deployment(tmp_path, verify):
    old = {
        "app/main.tf": f'variable "gone" {{}}\n{NAMED}',
        "envs/prod.tfvars": 'name = "a"\ngone = 1',
    }
    done = verify(changed(tmp_path, old, {"app/main.tf": LONGER}))
    assert "FAILED: module app, with envs/prod.tfvars" in headings(done)


@pytest.mark.parametrize("path", ["scripts/boot.sh", "app/src/handler.py"])
def test_a_file_of_any_kind_reaches_the_module_that_names_it(tmp_path, verify, path):
    read = posixpath.relpath(path, "app")
    code = f'resource "random_pet" "a" {{\n  prefix = filemd5("${{path.module}}/{read}")\n}}\n'
    repo = changed(tmp_path, {"app/main.tf": code, "other/main.tf": NAMED, path: "1"}, {path: "2"})
    assert headings(verify(repo)) == ["FAILED: module app"]


def test_a_range_that_grows_gets_the_newest_module(tmp_path, verify):
    remote = changed(tmp_path / "remote", {"main.tf": NAMED}, {"main.tf": LONGER})
    remote.git("tag", "1.0.0")
    remote.commit()
    remote.git("tag", "1.1.0")

    def registry(call):
        *_, version, verb = call.path.split("/")
        if verb == "versions":
            return Reply(200, {"modules": [{"versions": [{"version": f"1.{x}.0"} for x in "01"]}]})
        return Reply(204, headers={"X-Terraform-Get": f"git::file://{remote.root}?ref={version}"})

    call = CALL.format("modules.invalid/acme/pet/random").replace(
        "name ", 'version = "1.0.0"\n name'
    )
    repo = changed(
        tmp_path / "app", {"main.tf": call}, {"main.tf": call.replace("1.0.0", "~> 1.0")}
    )
    with serving(registry) as server:
        config = tmp_path / "cli.tfrc"
        services = f'services = {{ "modules.v1" = "{server.url}/" }}'
        config.write_text(f'host "modules.invalid" {{\n  {services}\n}}\n')
        done = verify(repo, TF_CLI_CONFIG_FILE=str(config))
    assert "would be replaced: module.m.random_pet.a" in done.stdout


def test_a_shared_file_of_variables_reaches_a_deployment_whose_own_is_empty(tmp_path, verify):
    old = {"roots/app/main.tf": NAMED, "vars/prod/app.tfvars": "# None yet.\n"}
    shared = "vars/prod/common.tfvars"
    values = 'name = "a"\nof_another_root = 1\n'
    done = verify(changed(tmp_path, old | {shared: values}, {shared: values.replace('"a"', '"b"')}))
    assert headings(done) == ["FAILED: module roots/app, with vars/prod/app.tfvars"]


def test_a_supplied_value_hides_no_edit_to_a_unit_s_input(tmp_path, verify):
    unit = """terraform {
  source = "../app"
}
inputs = { name = get_env("STAGE", "dev") == "dev" ? "a" : "old" }
"""
    path = "live/terragrunt.hcl"
    repo = changed(tmp_path, {"app/main.tf": NAMED, path: unit}, {path: unit.replace("old", "new")})
    assert verify(repo, values="variables: {name: old}").returncode == 2
    assert verify(repo, values="env: {STAGE: prod}").returncode == 1
    assert verify(repo, values="env: {STAGE: dev}").returncode == 0


def test_code_that_a_unit_copies_in_reaches_it(tmp_path, verify):
    unit = """terraform {
  source = "../app"
}
generate "extra" {
  path     = "extra.tf"
  contents = file("../common/extra.tf")
}
"""
    old = {"app/main.tf": "", "live/terragrunt.hcl": unit, "common/extra.tf": NAMED}
    done = verify(changed(tmp_path, old, {"common/extra.tf": LONGER}))
    assert "FAILED: module app, with live/terragrunt.hcl" in headings(done)


@pytest.mark.parametrize(("name", "status"), [("provider.tf", 0), ("main.tf", 2)])
def test_generated_code_that_cannot_be_read_is_named(tmp_path, verify, name, status):
    unit = f"""terraform {{
  source = "../app"
}}
generate "extra" {{
  path      = "{name}"
  if_exists = "overwrite"
  contents  = run_cmd("./write.sh")
}}
"""
    old = {"app/main.tf": NAMED, "live/terragrunt.hcl": unit}
    done = verify(changed(tmp_path, old, {"app/main.tf": f"{NAMED}#"}))
    assert f"what Terragrunt generates as {name} can't be read" in done.stdout
    assert done.returncode == status


def test_modules_share_one_init_from_the_user_s_mirror(tmp_path, plugins):
    config, engine, log = tmp_path / "cli.tfrc", tmp_path / "terraform", tmp_path / "log"
    mirror = f'filesystem_mirror {{\n    path = "{plugins}"\n  }}'
    config.write_text(f"provider_installation {{\n  {mirror}\n}}\n")
    engine.write_text(f'#!/bin/sh\necho $1 >> {log}\nexec {engines.terraform()} "$@"\n')
    engine.chmod(0o755)
    old, new = ({f"{name}/main.tf": code for name in "abc"} for code in (NAMED, LONGER))
    repo = changed(tmp_path / "project", old, new)
    done = stackmend_verify(repo.root, "--engine", engine, TF_CLI_CONFIG_FILE=str(config))
    assert headings(done) == [f"FAILED: module {name}" for name in "abc"]
    commands = log.read_text().split()
    assert commands.count("init") == 1
    assert set(commands) == {"get", "init", "validate", "plan", "show"}


def test_a_module_s_own_file_reaches_no_caller_of_its_neighbour(tmp_path, verify):
    old = {f"modules/{name}/main.tf": NAMED for name in "ab"} | {"modules/a/files/x.sh": "1"}
    old["app/main.tf"] = CALL.format("../modules/b")
    done = verify(changed(tmp_path, old, {"modules/a/files/x.sh": "2"}))
    assert headings(done) == ["HELD: module modules/a"]


def test_a_remote_unit_that_is_gone_is_named(tmp_path, verify):
    unit = 'terraform {\n  source = "git::https://example.invalid/m?ref=v1"\n}\n'
    done = verify(changed(tmp_path, {"live/terragrunt.hcl": unit}, {"live/terragrunt.hcl": None}))
    assert headings(done) == ["NOT CHECKED: unit live/terragrunt.hcl"]
