"""A plan with no cloud touches nothing real, however hard the code and the environment try."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from threading import Thread

import pytest

from codemods.verify.offline import isolation
from tests.support import engines
from tests.support.cli import COMMAND
from tests.support.verify import changed

pytestmark = pytest.mark.engines

SECRET = "open-sesame-4711"
CODE = """
terraform {
  backend "http" {
    address = "URL/state"
  }
}
provider "aws" {
  region     = "eu-west-1"
  profile    = "real"
  http_proxy = "URL"
  endpoints {
    ec2 = "URL"
    s3  = "URL"
    sts = "URL"
  }
  assume_role {
    role_arn = "arn:aws:iam::111122223333:role/deploy"
  }
}
provider "google" {
  storage_custom_endpoint = "URL/storage/v1/"
}
provider "helm" {
  kubernetes = { host = "URL" }
}
data "aws_vpc" "a" {}
data "google_storage_bucket" "a" {
  name = "a"
}
data "http" "a" {
  url = "URL/data"
}
data "external" "a" {
  program = ["touch", "TRACES/external"]
}
data "archive_file" "a" {
  type        = "zip"
  source_file = "main.tf"
  output_path = "TRACES/archive.zip"
}
data "terraform_remote_state" "a" {
  backend = "http"
  config  = { address = "URL/remote" }
}
ephemeral "aws_ssm_parameter" "a" {
  arn = "arn:aws:ssm:eu-west-1:111122223333:parameter/a"
}
check "up" {
  data "terraform_remote_state" "checked" {
    backend = "http"
    config  = { address = "URL/check" }
  }
  assert {
    condition     = data.terraform_remote_state.checked.outputs != null
    error_message = "Down."
  }
}
import {
  to = aws_s3_bucket.a
  id = "a"
}
resource "aws_s3_bucket" "a" {
  bucket = "abc"
  provisioner "local-exec" {
    command = "touch TRACES/provisioner"
  }
}
# These two ask their service while they plan.
resource "aws_instance" "a" {
  ami           = "ami-1"
  instance_type = "t3.micro"
}
resource "helm_release" "a" {
  name       = "a"
  chart      = "a"
  repository = "URL/charts"
}
module "m" {
  source = "./m"
}
"""
CHILD = """{"data": {"terraform_remote_state": {"b":
  {"backend": "http", "config": {"address": "URL/child"}}}}}"""
OVERRIDE = """
data "terraform_remote_state" "a" {
  backend = "http"
  config  = { address = "URL/over" }
}
"""


@contextmanager
def listening():
    """Counts connections, whatever they speak."""
    heard = []

    def accept():
        with suppress(OSError):
            while True:
                connection, _ = listener.accept()
                heard.append(connection)
                connection.sendall(b"HTTP/1.1 403 No\r\nContent-Length: 0\r\n\r\n")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        Thread(target=accept, daemon=True).start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}", heard
        listener.shutdown(socket.SHUT_RDWR)
    for connection in heard:
        connection.close()


@pytest.mark.parametrize(
    ("engine", "has_namespaces"),
    [(engines.terraform, True), (engines.terraform, False), (engines.tofu, False)],
)
def test_nothing_is_reached_or_run(tmp_path, verify, monkeypatch, engine, has_namespaces):
    if not has_namespaces:
        monkeypatch.setattr(isolation, "without_network", tuple)
    (traces := tmp_path / "traces").mkdir()
    (home := tmp_path / "home" / ".aws").mkdir(parents=True)
    (home / "config").write_text(f"[profile real]\ncredential_process = touch {traces}/profile\n")
    with listening() as (url, heard):
        files = {"main.tf": CODE, "m/main.tf.json": CHILD, "zz_override.tf": OVERRIDE}
        old = {
            name: x.replace("URL", url).replace("TRACES", str(traces)) for name, x in files.items()
        }
        new = old["main.tf"].replace("t3.micro", "m5.large").replace('"abc"', '"abd"')
        repo = changed(tmp_path / "project", old, {"main.tf": new})
        environment = {
            **dict.fromkeys(("AWS_ENDPOINT_URL", "HTTP_PROXY", "HTTPS_PROXY"), url),
            "HOME": str(home.parent),
            "AWS_CONFIG_FILE": str(home / "config"),
            "AWS_PROFILE": "real",
            "TF_CLI_ARGS_plan": "-refresh=true",
            "AWS_EC2_METADATA_DISABLED": "true",
            "CHECKPOINT_DISABLE": "1",
        }
        done = verify(repo, engine=engine(), **environment)
        assert "would be replaced: aws_s3_bucket.a" in done.stdout
        assert heard == [] and list(traces.iterdir()) == []
        assert repo.git("status", "--porcelain", "--ignored") == "M main.tf"

        # The listener would have noticed.
        subprocess.run([engine(), "init"], cwd=repo.root, env=environment, capture_output=True)
        assert heard


def test_a_namespace_has_no_route_even_to_this_machine():
    if not isolation.without_network():
        pytest.skip("this system gives a user no network namespace")
    with listening() as (url, heard):
        address = "127.0.0.1", int(url.rpartition(":")[2])
        fetch = [
            sys.executable,
            "-c",
            f"import socket; socket.create_connection({address}).recv(1)",
        ]
        assert subprocess.run(
            [*isolation.without_network(), *fetch], capture_output=True
        ).returncode
        assert heard == []
        assert subprocess.run(fetch).returncode == 0 and heard


def test_no_secret_is_printed(tmp_path, verify):
    code = f"""
variable "given" {{
  sensitive = true
}}
variable "unread" {{
  sensitive = true
}}
resource "aws_db_instance" "a" {{
  instance_class = "db.t3.micro"
  password       = "{SECRET}-old"
  username       = var.unread
}}
resource "aws_secretsmanager_secret_version" "a" {{
  secret_id     = "a"
  secret_string = "${{var.given}}-old"
}}
"""
    refused = 'resource "aws_vpc" "a" {\n  cidr_block = var.given\n}\n'
    old = {"main.tf": code, "terraform.tfvars": f'given = "{SECRET}"\n'}
    repo = changed(tmp_path, old, {"main.tf": code.replace("-old", "-new") + refused})
    done = verify(repo, TF_VAR_unread=SECRET)
    assert "changed: aws_db_instance.a (password)" in done.stdout
    assert "(hidden)" in done.stdout and "var.unread" in done.stdout
    assert SECRET not in done.stdout + done.stderr


def test_a_module_behind_a_link_is_neither_written_to_nor_let_out(tmp_path, verify, monkeypatch):
    monkeypatch.setattr(isolation, "without_network", tuple)
    call = 'module "m" {\n  source = "./linked"\n}\n'
    repo = changed(
        tmp_path / "project", {"main.tf": call, ".gitignore": "linked"}, {"main.tf": f"{call}#"}
    )
    (outside := tmp_path / "outside").mkdir()
    (repo.root / "linked").symlink_to(outside)
    with listening() as (url, heard):
        (outside / "main.tf.json").write_text(CHILD.replace("URL", url))
        done = verify(repo)
        assert heard == [] and len(list(outside.iterdir())) == 1
    assert "a link to a folder outside the project" in done.stdout


def test_no_part_of_a_secret_is_printed(tmp_path, verify):
    head = 'variable "dsn" {}\n'
    old = {"main.tf": head, "terraform.tfvars": f'dsn = "me:{SECRET}@db"\n'}
    new = head + 'output "a" {\n  value = tonumber(split(":", var.dsn)[1])\n}\n'
    done = verify(changed(tmp_path, old, {"main.tf": new}))
    assert 'cannot convert "(hidden)"' in done.stdout


def test_ctrl_c_ends_the_engine(tmp_path):
    repo = changed(tmp_path / "project", {"main.tf": ""}, {"main.tf": "#"})
    os.mkfifo(started := tmp_path / "started")
    (engine := tmp_path / "engine").write_text(f"#!/bin/sh\necho $$ > {started}\nexec sleep 600\n")
    engine.chmod(0o755)
    command = [*COMMAND, "verify", "--engine", engine, "--base", "HEAD"]
    with subprocess.Popen(command, cwd=repo.root, preexec_fn=_hears_ctrl_c) as run:
        child = int(started.read_text())
        run.send_signal(signal.SIGINT)
        assert run.wait(120)
    with pytest.raises(ProcessLookupError):
        os.kill(child, 0)


def _hears_ctrl_c():
    """A job in the background inherits an ignored one."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
