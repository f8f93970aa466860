"""The model knows which data sources the engines put off when a plan adds a resource."""

import pytest

from codemods.terraform.postponement import addition_caveat
from tests.support import engines
from tests.support.model import module_in
from tests.support.terraform import Workspace

STORE = """\
resource "terraform_data" "bucket" {}
output "id" { value = terraform_data.bucket.id }
output "ready" {
  value = terraform_data.bucket.id
  # depends_on
}
"""
STORE_WITH_MORE = STORE.replace("# depends_on", "depends_on = [terraform_data.new]")
STORE_WITH_MORE += 'resource "terraform_data" "new" {}\n'

LOOKUP = """\
data "terraform_remote_state" "other" {
  backend = "local"
  config  = { path = "other.tfstate" }
  %s
}
resource "terraform_data" "named" {
  triggers_replace = data.terraform_remote_state.other.outputs
}
"""
CALL = 'module "app" {\n  source = "./app"\n  depends_on = [%s]\n}\n'
CONDITION = """
lifecycle {
  postcondition {
    condition     = self.backend != ""
    error_message = "No backend."
  }
}"""
COMMON = """\
module "store" {
  source = "./store"
  count  = 1
}
locals { first = 0 }
resource "terraform_data" "reader" { input = module.store[0].id }
resource "terraform_data" "waiter" { input = module.store[0].ready }
resource "terraform_data" "by_key" { input = module.store[local.first].id }
resource "terraform_data" "by_splat" { input = module.store[*].id }
"""
WAITERS = {
    "call_on_module": CALL % "module.store",
    "call_on_instance": CALL % "module.store[0]",
    "call_on_output": CALL % "module.store[0].id",
    "call_on_reader": CALL % "terraform_data.reader",
    "call_on_waiter": CALL % "terraform_data.waiter",
    "call_on_key": CALL % "terraform_data.by_key",
    "call_on_splat": CALL % "terraform_data.by_splat",
    "data_on_module": LOOKUP % "depends_on = [module.store]",
    "data_on_output": LOOKUP % "depends_on = [module.store[0].id]",
    "data_on_ready": LOOKUP % "depends_on = [module.store[0].ready]",
    "data_on_waiter": LOOKUP % "depends_on = [terraform_data.waiter]",
    "data_reads_ready": LOOKUP % "defaults = { a = module.store[0].ready }",
    "condition_reads_ready": LOOKUP % f"defaults = {{ a = module.store[0].ready }}{CONDITION}",
    "condition_reads_id": LOOKUP % f"defaults = {{ a = module.store[0].id }}{CONDITION}",
}


def files(store):
    found = {
        "main.tf": "".join(f'module "{name}" {{ source = "./{name}" }}\n' for name in WAITERS),
        "other.tfstate": '{"version": 4, "serial": 1, "outputs": {}, "resources": []}',
    }
    for name, waiter in WAITERS.items():
        found[f"{name}/main.tf"] = COMMON + waiter
        found[f"{name}/store/main.tf"] = store
        found[f"{name}/app/main.tf"] = LOOKUP % ""
    return found


def replaced_by(engine, folder):
    workspace = Workspace(folder, engine=engine)
    workspace.load(files(STORE))
    workspace.apply()
    workspace.load(files(STORE_WITH_MORE))
    changes = workspace.changes().items()
    return {address.split(".")[1] for address, action in changes if action == "replace"}


@pytest.mark.engines
def test_it_warns_of_just_what_either_engine_replaces(tmp_path):
    root = module_in(tmp_path / "code", files(STORE))
    stores = {name: root.at(f"{name}/store") for name in WAITERS}
    warned = {name for name, x in stores.items() if addition_caveat(x, x.blocks("output", "ready"))}
    assert warned == replaced_by(engines.terraform(), tmp_path / "terraform") != set(WAITERS)
    assert warned >= replaced_by(engines.tofu(), tmp_path / "tofu") != set()
