"""What `verify` says of a change that it plans with no cloud."""

import json

import pytest

from tests.support import engines
from tests.support.verify import changed

pytestmark = pytest.mark.engines
both_engines = pytest.mark.parametrize("engine", [engines.terraform, engines.tofu])


def pet(name, *lines):
    return f'resource "random_pet" "{name}" {{\n' + "".join(f"  {x}\n" for x in lines) + "}\n"


def edited(tmp_path, code, *pairs, **others):
    new = code
    for old, replacement in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in new
        new = new.replace(old, replacement)
    return changed(tmp_path, {"main.tf": code, **others}, {"main.tf": new})


AWS = """
provider "aws" {
  region = "eu-west-1"
}
resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}
resource "aws_subnet" "a" {
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.0.1.0/24"
}
resource "random_password" "db" {
  length = 20
}
resource "aws_db_instance" "db" {
  engine         = "postgres"
  instance_class = "db.t3.micro"
  username       = "app"
  password       = random_password.db.result
}
resource "aws_sqs_queue" "old" {
  name = "jobs"
}
resource "aws_s3_bucket" "logs" {
  bucket = "acme-logs"
  tags   = { team = "red" }
}
"""


@both_engines
def test_each_kind_of_change_is_named(tmp_path, verify, engine):
    repo = edited(
        tmp_path,
        AWS,
        *('username       = "app"', 'username = "app"\n  storage_encrypted = true'),
        *('"aws_sqs_queue" "old"', '"aws_sqs_queue" "new"'),
        *("10.0.0.0/16", "10.0.0.0/17"),
        *('"red"', '"blue"'),
    )
    done = verify(repo, engine=engine())
    assert done.stdout.splitlines()[2:] == [
        "  expected plan: 4 to add, 1 to change, 4 to destroy",
        "  would be replaced: aws_db_instance.db (forced by storage_encrypted)",
        "  would be deleted: aws_sqs_queue.old (no resource config)",
        "    aws_sqs_queue.new has the same values; to keep it, add to the root module",
        "    moved {",
        "      from = aws_sqs_queue.old",
        "      to   = aws_sqs_queue.new",
        "    }",
        "  would be replaced: aws_vpc.main (forced by cidr_block)",
        "  would be replaced: aws_subnet.a (forced by vpc_id)",
        "  1 replacement for a value that is known only after apply: of something new or replaced,"
        " or of a data source that waits for a change",
        "  changed: aws_s3_bucket.logs (tags, tags_all)",
        "  added: aws_sqs_queue.new",
        "",
    ]
    assert done.returncode == 1
    assert "Planning module . (1 of 1)" in done.stderr


def test_a_provider_that_calls_its_service_still_says_what_is_in_place(tmp_path, verify):
    machine = """
resource "aws_sfn_state_machine" "{}" {{
  name       = "{}"
  role_arn   = "arn:aws:iam::111122223333:role/a"
  definition = jsonencode({{ Comment = "old" }})
}}
"""
    code = machine.format("a", "same") + machine.format("b", "old")
    done = verify(edited(tmp_path, code, "old", "new"))
    [doubt] = [line for line in done.stdout.splitlines() if "replaced" in line]
    assert "aws_sfn_state_machine.b may be replaced" in doubt and "calls its service" in doubt


def test_what_a_provider_chooses_inside_a_set_replaces_nothing(tmp_path, verify):
    code = """
resource "aws_instance" "a" {
  ami           = "ami-1"
  instance_type = "t3.micro"
  tags          = { team = "red" }
  ebs_block_device {
    device_name = "/dev/sdf"
    volume_size = 5
  }
}
resource "aws_spot_instance_request" "a" {
  ami           = "ami-1"
  instance_type = "t3.micro"
}
output "snapshots" {
  value = aws_instance.a.ebs_block_device[*].snapshot_id
}
"""
    repo = edited(tmp_path, code, "red", "blue")
    for flags in (["--assume-version", "aws=5"], ["--upgrade", "aws=6"]):
        done = verify(repo, *flags, fixes=())
        assert "expected plan: 1 to change, 0 to destroy" in done.stdout


def test_google(tmp_path, verify):
    code = """
data "google_project" "this" {}
resource "google_service_account" "app" {
  account_id = "application"
}
resource "google_storage_bucket" "data" {
  name     = "data-${data.google_project.this.number}"
  location = "EU"
}
resource "google_storage_bucket_iam_member" "app" {
  bucket = google_storage_bucket.data.id
  role   = "roles/storage.objectViewer"
  member = "serviceAccount:${google_service_account.app.email}"
}
"""
    member = '"serviceAccount:${google_service_account.app.email}"'
    edits = '"EU"', '"US"', "data.id", "data.name", member, "google_service_account.app.member"
    done = verify(edited(tmp_path, code, *edits))
    assert "expected plan: 1 to add, 1 to destroy" in done.stdout
    assert "would be replaced: google_storage_bucket.data (forced by location)" in done.stdout
    assert "the project of the google provider" in done.stdout


def test_the_pending_fixes_are_planned(tmp_path, verify):
    done = verify(
        edited(tmp_path, pet("a", 'prefix = "x"'), '"a"', '"b"'), fixes=["--unsafe-fixes"]
    )
    assert "expected plan: 1 to move, 0 to destroy" in done.stdout
    assert "moved: random_pet.a to random_pet.b" in done.stdout
    assert done.returncode == 0


def test_a_loss_can_be_allowed_by_an_option_or_by_a_comment_in_any_module(tmp_path, verify):
    call = 'module "m" {\n  source = "./m"\n}\n'
    old = {"main.tf": call + pet("a") + pet("b"), "m/main.tf": pet("c")}
    comment = "# stackmend: allow-delete[random_pet.c] unused\n"
    repo = changed(tmp_path, old, {"main.tf": call + pet("a", "length = 3"), "m/main.tf": comment})
    done = verify(repo, "--allow-delete", "random_pet.a")
    assert "replaced, as allowed: random_pet.a" in done.stdout
    assert "deleted, as allowed: module.m.random_pet.c" in done.stdout
    assert "would be deleted: random_pet.b" in done.stdout
    assert verify(repo, "--allow-delete", "random_pet.?").returncode == 0


@both_engines
def test_prevent_destroy_fails_even_what_is_allowed(tmp_path, verify, engine):
    code = pet("a", "length = 2", "lifecycle {", "prevent_destroy = true", "}")
    done = verify(edited(tmp_path, code, "= 2", "= 3"), "--allow-delete", "*", engine=engine())
    assert "`prevent_destroy` would stop the plan at random_pet.a" in done.stdout
    assert done.returncode == 1


@both_engines
def test_what_every_plan_shows_is_not_the_change_s_doing(tmp_path, verify, engine):
    code = """
resource "terraform_data" "always" {
  triggers_replace = [timestamp()]
}
resource "terraform_data" "typed" {
  input            = toset([random_pet.plain.id])
  triggers_replace = tomap({ ids = tolist([random_pet.plain.id]), key = [sensitive("k")] })
}
"""
    code += pet("plain") + pet("follows", "keepers = { id = terraform_data.always.id }")
    code += pet("triggered", "lifecycle {", "replace_triggered_by = [terraform_data.always]", "}")
    code += pet("reads", "prefix = one(terraform_data.typed.output)", "# here")
    done = verify(edited(tmp_path, code, "# here", "# there"), engine=engine())
    assert "expected plan: no changes" in done.stdout
    assert done.returncode == 0


def test_an_import_and_a_removed_block_destroy_nothing(tmp_path, verify):
    old = pet("user", 'prefix = "abc"') + pet("left")
    new = """
import {
  to = random_id.found
  id = "q83v"
}
resource "random_id" "found" {
  byte_length = 3
}
removed {
  from = random_pet.left
  lifecycle {
    destroy = false
  }
}
"""
    new += pet("user", "prefix = random_id.found.hex")
    done = verify(changed(tmp_path, {"main.tf": old}, {"main.tf": new}))
    assert "expected plan: 1 to import, 1 to add, 1 to forget, 1 to destroy" in done.stdout
    assert "it reads random_id.found, which is imported" in done.stdout
    assert "would be" not in done.stdout


def test_an_error_that_only_a_plan_shows_fails(tmp_path, verify):
    new = pet("a") + pet("b") + pet("c", "for_each = toset([random_pet.b.id])")
    done = verify(changed(tmp_path, {"main.tf": pet("a")}, {"main.tf": new}))
    assert "new error: main.tf:6: Invalid for_each argument" in done.stdout
    assert done.returncode == 1


def test_with_an_upgrade_each_side_has_its_own_provider(tmp_path, verify):
    code = """
terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = ">= 5.0" }
  }
}
resource "aws_eip" "a" {
  vpc = true
}
"""
    done = verify(changed(tmp_path, {"main.tf": code}, {}), "--upgrade", "aws=6", fixes=())
    assert "provider hashicorp/aws: 5.100.0 before, 6.46.0 after" in done.stdout
    assert "already there" not in done.stdout and "expected plan: no changes" in done.stdout
    assert done.returncode == 0


def test_an_archive_is_built_from_each_side_s_own_files(tmp_path, verify):
    code = """
data "archive_file" "code" {
  type        = "zip"
  source_dir  = "${path.module}/src"
  output_path = "${path.module}/code.zip"
}
"""
    code += pet("a", "keepers = { sum = filesha256(data.archive_file.code.output_path) }")
    code += pet("b", "prefix = abspath(path.module)")
    repo = changed(tmp_path, {"main.tf": code, "src/app.js": "1"}, {"src/app.js": "2"})
    done = verify(repo)
    assert "1 to add, 1 to destroy" in done.stdout
    assert "would be replaced: random_pet.a" in done.stdout
    assert not (tmp_path / "code.zip").exists()


def test_a_provider_that_needs_an_account_still_shows_deletions(tmp_path, verify):
    release = 'resource "helm_release" "{}" {{\n  name  = "{}"\n  chart = "./none"\n}}\n'
    provider = 'provider "helm" {\n  kubernetes = { token = file("/none/token") }\n}\n'
    old = provider + release.format("a", "a") + release.format("b", "b")
    done = verify(
        changed(tmp_path, {"main.tf": old}, {"main.tf": provider + release.format("a", "c")})
    )
    assert "would be deleted: helm_release.b" in done.stdout
    assert "not checked: helm_release.a may be replaced" in done.stdout


@pytest.mark.parametrize("form", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n").rstrip()])
def test_the_form_of_a_file_and_json_make_no_difference(tmp_path, verify, form):
    code = '# é\nterraform {\n\tbackend "gcs" {\n\t\tbucket = "b"\n\t}\n}\n' + pet(
        "a", "length = 2"
    )
    refusal = {"condition": "${var.env == 0}", "error_message": "No."}
    more = json.dumps({"variable": {"env": {"validation": [refusal]}}})
    old = {"main.tf": form(code), "more.tf.json": more}
    done = verify(changed(tmp_path, old, {"main.tf": form(code.replace("= 2", "= 3"))}))
    assert "would be replaced: random_pet.a (forced by length)" in done.stdout
    assert "error:" not in done.stdout


def test_a_timestamp_is_left_out_beside_a_real_change(tmp_path, verify):
    code = """
provider "aws" {
  default_tags {
    tags = { team = "red" }
  }
}
resource "aws_api_gateway_deployment" "a" {
  rest_api_id = "abc"
  triggers    = { always = timestamp() }
}
resource "terraform_data" "b" {
  input = { at = timestamp(), team = "red" }
}
"""
    done = verify(edited(tmp_path, code, "red", "blue"))
    assert "expected plan: 1 to change, 0 to destroy" in done.stdout
    assert "changed: terraform_data.b (input)" in done.stdout


def test_what_a_provider_refuses_to_create_fails(tmp_path, verify):
    queue = 'resource "aws_sqs_queue" "a" {\n  name       = "plain"\n  fifo_queue = true\n}\n'
    done = verify(changed(tmp_path, {"main.tf": ""}, {"main.tf": queue}))
    assert "new error: main.tf:1: invalid queue name" in done.stdout


def test_the_modules_of_test_files_are_validated_with_their_own_types(tmp_path, verify):
    test = 'run "setup" {\n  module {\n    source = "./tests/setup"\n  }\n}\n'
    setup = 'resource "random_id" "a" {\n  byte_length = 4\n}\n'
    new = {"main.tf": f"{pet('a')}#\n", "tests/a.tftest.hcl": test, "tests/setup/main.tf": setup}
    assert verify(changed(tmp_path, {"main.tf": pet("a")}, new)).returncode == 0
