"""Values that `verify` makes up for Terraform, and what may fail on account of them."""

import pytest

from tests.support import engines
from tests.support.verify import changed

pytestmark = pytest.mark.engines

INPUTS = """
variable "env" {
  type = string
}
variable "other" {}
variable "on" {
  type = bool
}
variable "size" {
  type = number
}
variable "names" {
  type = list(string)
}
data "http" "a" {
  url = "https://a.invalid"
}
data "http" "twin" {
  url = "https://a.invalid"
}
data "http" "b" {
  url = "https://b.invalid"
}
data "terraform_remote_state" "net" {
  backend = "local"
  config  = { path = "../net/terraform.tfstate" }
}
data "terraform_remote_state" "far" {
  backend   = "local"
  workspace = "far"
  config    = { path = "../net/terraform.tfstate" }
}
variable "old_cidr" {}
variable "new_cidr" {}
resource "random_id" "x" {
  byte_length = 4
}
resource "random_id" "y" {
  byte_length = 4
}
locals {
  far = data.terraform_remote_state.far.outputs
  net = data.terraform_remote_state.net.outputs
}
"""
KEPT, FAILS, UNSURE = None, "would be", "may be"
# The old body of a random_pet, the new one, and what is said of it.
EDITS = {
    "same": ("prefix = var.env", 'prefix = lower("${var.env}")', KEPT),
    "same_question": ("prefix = data.http.a.id", "prefix = data.http.twin.id", KEPT),
    "text_around": ('prefix = "${var.env}-a"', 'prefix = "${var.env}-b"', FAILS),
    "longer": ('prefix = "a"', 'prefix = "a-${var.env}"', FAILS),
    "other_item": ("prefix = var.names[0]", "prefix = var.names[1]", FAILS),
    "other_object": ("prefix = random_id.x.id", "prefix = random_id.y.id", FAILS),
    "beside_one": ("prefix = var.env\nlength = 2", "prefix = var.other\nlength = 3", FAILS),
    "fewer": ("count = length(var.names)", "count = length(var.names) - 1", FAILS),
    "to_variable": ('prefix = "prod"', "prefix = var.env", UNSURE),
    "to_other": ("prefix = var.env", "prefix = var.other", UNSURE),
    "in_text": ('prefix = "a-prod"', 'prefix = "a-${var.env}"', UNSURE),
    "hashed": ('prefix = md5("prod")', "prefix = md5(var.env)", UNSURE),
    "number": ("length = 4", "length = var.size", UNSURE),
    "switch": ('prefix = "a"', 'prefix = var.on ? "b" : "a"', UNSURE),
    "test": ('prefix = var.env == "a" ? 1 : 2', 'prefix = var.env == "b" ? 2 : 1', UNSURE),
    "look_up": ("prefix = data.http.a.id", "prefix = data.http.b.id", UNSURE),
    "state": ('prefix = "vpc-1"', "prefix = local.net.vpc_id", UNSURE),
    "workspace": ('prefix = "prod"', "prefix = terraform.workspace", UNSURE),
    "chosen": ('prefix = "abcd"', "prefix = random_id.x.hex", UNSURE),
    "follows": (*["prefix = random_pet.to_variable.id"] * 2, UNSURE),
    "triggered": (*["lifecycle {\nreplace_triggered_by = [terraform_data.env]\n}"] * 2, UNSURE),
    "other_state": ("prefix = local.net.vpc_id", "prefix = local.far.vpc_id", UNSURE),
    "other_range": ("prefix = var.old_cidr", "prefix = var.new_cidr", UNSURE),
    "cut": ("prefix = var.env", "prefix = substr(var.env, 0, 8)", UNSURE),
    "capped": ("count = length(var.names)", "count = min(length(var.names), 2)", UNSURE),
    "off": ("count = 1", "count = var.on ? 0 : 1", UNSURE),
    "keys": ('for_each = toset(["a"])', "for_each = toset(var.names)", UNSURE),
}
REAL = """
workspace: prod
variables: {env: prod, other: prod, "on": false, size: 4, names: [a, b], old_cidr: a, new_cidr: a}
data:
  data.http.b: {id: same}
  http: {id: same}
  terraform_remote_state: {outputs: {vpc_id: vpc-1}}
resources:
  random_id.x: {hex: abcd}
"""


def pets(side):
    bodies = (f'resource "random_pet" "{name}" {{\n{x[side]}\n}}\n' for name, x in EDITS.items())
    env = ('"prod"', "var.env")[side]
    updated = f'resource "terraform_data" "env" {{\n  input = {env}\n}}\n'
    return {"main.tf": INPUTS + updated + "".join(bodies)}


def verdicts(output):
    found = dict.fromkeys(EDITS)
    for line in output.splitlines():
        for words in (FAILS, UNSURE):
            if words in line:
                found[line.split("random_pet.")[1].replace("[", " ").split()[0]] = words
    return found


@pytest.mark.parametrize("engine", [engines.terraform, engines.tofu])
def test_a_loss_fails_only_if_the_edit_is_its_cause(tmp_path, verify, engine):
    repo = changed(tmp_path, pets(0), pets(1))
    done = verify(repo, engine=engine())
    assert verdicts(done.stdout) == {name: edit[2] for name, edit in EDITS.items()}
    assert "that rests on var.env, made up here; see --values" in done.stdout
    listed = done.stdout.partition("--values can replace: ")[2].strip().split(", ")
    assert listed == [
        *(f"data.http.{name}" for name in ("a", "b", "twin")),
        *(f"data.terraform_remote_state.{name}" for name in ("far", "net")),
        "terraform.workspace",
        *(
            f"var.{name}"
            for name in ("env", "names", "new_cidr", "old_cidr", "on", "other", "size")
        ),
    ]

    real = verify(repo, engine=engine(), values=REAL)
    sure = {name: FAILS if edit[2] == FAILS else None for name, edit in EDITS.items()}
    assert verdicts(real.stdout) == sure | {"test": FAILS, "keys": None}
    assert "made-up" not in real.stdout


def test_moves_of_real_keys_leave_no_failure_for_made_up_ones(tmp_path, verify):
    code = (
        'variable "names" {{\n  type = list(string)\n}}\nresource "random_pet" "a" {{\n  {}\n}}\n'
    )
    move = 'moved {\n  from = random_pet.a[0]\n  to   = random_pet.a["one"]\n}\n'
    old, new = code.format("count = length(var.names)"), code.format("for_each = toset(var.names)")
    repo = changed(tmp_path, {"main.tf": old}, {"main.tf": new})
    assert verify(repo).returncode == 1
    repo.write({"main.tf": new + move})
    assert "would be" not in verify(repo).stdout
    assert verify(repo, values="variables: {names: [one]}").returncode == 0


def test_values_take_the_shape_that_the_code_needs(tmp_path, verify):
    code = """
variable "env" {
  validation {
    condition     = contains(["dev", "prod"], var.env)
    error_message = "No such environment."
  }
}
variable "code" {
  validation {
    condition     = can(regex("^[A-Z]{3}$", var.code))
    error_message = "Three capitals."
  }
}
variable "network" {}
variable "range" {}
variable "tier" {}
variable "users" {
  type = map(object({ name = string, groups = optional(list(string), []) }))
}
data "http" "secret" {
  url = "https://a.invalid"
}
data "terraform_remote_state" "net" {
  for_each = toset(["a"])
  backend  = "local"
}
locals {
  secret = jsondecode(data.http.secret.response_body)
  sizes  = { small = 1, large = 2 }
  state  = data.terraform_remote_state.net["a"].outputs
}
resource "terraform_data" "a" {
  for_each = var.users
  input = [
    each.value.name, var.network.subnets[4].id, cidrsubnet(var.range, 8, 1), local.sizes[var.tier],
    local.secret["password"], [for zone in local.state.zones : zone.name], local.state.size + 1,
    data.http.secret.response_headers["Etag"], filesha256("build/app.zip"), file("~/.ssh/key.pub"),
  ]
}
"""
    done = verify(changed(tmp_path, {"main.tf": code}, {"main.tf": f"{code}# A comment.\n"}))
    assert "expected plan: no changes" in done.stdout
    assert "the file build/app.zip" in done.stdout
    assert done.returncode == 0


def test_where_there_is_no_plan_it_says_why_and_what_to_supply(tmp_path, verify):
    code = 'variable "id" {}\nresource "random_pet" "a" {\n  prefix = split("/", var.id)[2]\n}\n'
    repo = changed(tmp_path, {"main.tf": code}, {"main.tf": f"{code}# A comment.\n"})
    done = verify(repo)
    assert "validate: 0 new errors" in done.stdout
    assert "the old code can't be planned: main.tf:3: Invalid index" in done.stdout
    assert "Give var.id in --values" in done.stdout
    assert "not checked: deletions and replacements" in done.stdout
    assert done.returncode == 2
    assert verify(repo, values="variables: {id: a/b/c}").returncode == 0


def test_a_new_condition_fails_on_a_real_value_alone(tmp_path, verify):
    rule = 'validation {\n condition = length(var.a) == 1\n error_message = "Not ${var.a}."\n}\n'
    repo = changed(
        tmp_path, {"main.tf": 'variable "a" {}\n'}, {"main.tf": f'variable "a" {{\n{rule}}}\n'}
    )
    assert verify(repo).returncode == 0
    done = verify(repo, values="variables: {a: open-sesame}")
    assert "Invalid value for variable: Not (hidden)." in done.stdout
    assert done.returncode == 1


def test_what_a_provider_chose_and_where_it_works(tmp_path, verify):
    code = """
terraform {{
  required_providers {{
    aws = {{ source = "hashicorp/aws", version = "5.100.0" }}
  }}
}}
provider "aws" {{
  alias  = "far"
  region = "{}"
}}
resource "aws_sns_topic" "far" {{
  provider = aws.far
}}
resource "aws_subnet" "a" {{
  vpc_id     = "vpc-1"
  cidr_block = "10.0.0.0/24"
  {}
}}
resource "aws_s3_bucket" "pinned" {{
  {}
}}
resource "aws_s3_bucket" "named" {{
  {}
}}
"""
    pinned = 'bucket = "terraform-20240101120000123400000001"'
    new = code.format("us-west-2", 'availability_zone = "us-east-1c"', pinned, 'bucket = "logs"')
    old = code.format("eu-west-1", "", "", "")
    done = verify(changed(tmp_path, {"main.tf": old}, {"main.tf": new}))
    assert "would be replaced: aws_s3_bucket.named" in done.stdout
    for address in ("aws_s3_bucket.pinned", "aws_subnet.a", "aws_sns_topic.far"):
        assert f"not checked: {address} may be replaced" in done.stdout


def test_a_literal_that_becomes_a_reference_rests_on_the_account(tmp_path, verify):
    code = """
resource "aws_iam_policy" "a" {
  name   = "app"
  policy = "{}"
}
resource "aws_iam_role_policy_attachment" "a" {
  role       = "app"
  policy_arn = "arn:aws:iam::111122223333:policy/app"
}
"""
    new = code.replace('"arn:aws:iam::111122223333:policy/app"', "aws_iam_policy.a.arn")
    repo = changed(tmp_path, {"main.tf": code}, {"main.tf": new})
    assert "rests on the account_id of aws_caller_identity" in verify(repo).stdout
    done = verify(repo, values='data: {aws_caller_identity: {account_id: "111122223333"}}')
    assert "expected plan: no changes" in done.stdout


def test_a_removed_block_that_a_made_up_value_turns_off_is_no_pass(tmp_path, verify):
    head = 'variable "env" {}\n'
    code = head + 'resource "random_pet" "a" {\n  count = var.env == "prod" ? 1 : 0\n}\n'
    repo = changed(tmp_path, {"main.tf": code}, {"main.tf": head})
    assert "not checked: random_pet.a may be deleted" in verify(repo).stdout
    assert verify(repo, values="variables: {env: dev}").returncode == 0


def test_a_condition_that_a_made_up_value_breaks_leaves_the_others(tmp_path, verify):
    code = """
variable "code" {
  validation {
    condition     = length(var.code) == 1
    error_message = "One letter."
  }
}
output "a" {
  value = 1
  precondition {
    condition     = local.size < 3
    error_message = "Too many."
  }
}
locals {
  size = length([plantimestamp(), 2])
}
"""
    repo = changed(tmp_path, {"main.tf": code}, {"main.tf": code.replace(", 2]", ", 2, 3]")})
    done = verify(repo)
    assert "Too many." in done.stdout and "One letter." not in done.stdout


def test_a_value_is_a_number_where_a_provider_or_a_function_needs_one(tmp_path, verify):
    code = """
variable "words" {}
variable "subnet_bits" {}
variable "settings" {
  type = map(string)
}
locals {
  all = { bytes = lookup(var.settings, "bytes") }
}
resource "random_pet" "a" {
  length = var.words
  prefix = "${cidrsubnet("10.0.0.0/8", var.subnet_bits, 3)}-${tonumber(var.settings["n"])}"
}
resource "random_id" "a" {
  byte_length = local.all.bytes
}
"""
    done = verify(changed(tmp_path, {"main.tf": code}, {"main.tf": f"{code}# A comment.\n"}))
    assert "expected plan: no changes" in done.stdout


def test_a_database_that_is_kept_only_by_luck_is_no_pass(tmp_path, verify):
    code = """
variable "env" {}
resource "aws_db_instance" "a" {
  instance_class    = "db.t3.micro"
  storage_encrypted = true
}
"""
    new = code.replace("= true", '= var.env != "production"')
    repo = changed(tmp_path, {"main.tf": code}, {"main.tf": new})
    assert "storage_encrypted is written in another way" in verify(repo).stdout
    assert verify(repo, values="variables: {env: production}").returncode == 1
