"""`pr --verify`, with the real Pulumi SDK and Terraform."""

import pytest

from tests.bot.running import BRANCH, grants, pr, program
from tests.support import engines

# Writes down its own environment and, where the system shows it, that of stackmend.
CURIOUS = """
import os, pathlib
parent = pathlib.Path(f"/proc/{{os.getppid()}}/environ")
with open({log!r}, "a") as log:
    print(dict(os.environ), parent.exists() and parent.read_bytes(), file=log)
"""


@pytest.mark.engines
def test_the_result_is_described_and_the_code_never_sees_the_token(github, tmp_path):
    log = tmp_path / "seen"
    github.push(program("app", grants("reader") + CURIOUS.format(log=str(log))))
    github.push(program("data", grants("writer") + "raise SystemExit('@team, no')\n"))
    checkout = github.checkout()
    checkout.write({"untracked": "This makes it work in a temporary worktree.\n"})

    options = ("--verify", "--python", engines.pulumi_python())
    done = pr(github, *options, checkout=checkout, env={"SAME_VALUE": github.token}, apart=True)
    assert "Not all could be verified" in done.stderr
    held, _, unchecked = github.pulls()[0].body.partition("Could not be checked")
    assert "1 of 2 checks held" in held and "app" in held.partition("## Verification")[2]
    assert "data" in unchecked and " @team" not in unchecked
    assert "PATH" in log.read_text() and github.token not in log.read_text()


@pytest.mark.engines
def test_nothing_is_pushed_when_a_check_fails(github):
    github.push(program("app", grants("newcomer").replace("viewer", "admin")), "feature")
    options = ("--verify", "--python", engines.pulumi_python(), "--select", "pulumi-iam")
    done = pr(github, *options, branch="feature", status=1)
    assert "FAILED" in done.stdout and "reader" in done.stdout
    assert github.pulls() == [] and github.tip("stackmend/feature") is None


def test_what_could_not_be_checked_is_no_pass(github):
    pr(github, "--verify")
    body = github.pulls()[0].body
    assert "0 of 1 check held" in body and "no virtual environment" in body
    assert pr(github, "--verify").stdout.startswith("Up to date") and github.tip(BRANCH)


@pytest.mark.engines
def test_the_description_has_each_deployment_s_expected_plan(github, tmp_path):
    pets = 'variable "size" {}\nresource "random_pet" "a" {\n  count = var.size\n}\n'
    github.push(
        {"app/main.tf": pets, "app/dev.tfvars": "size = 1\n", "app/prod.tfvars": "size = 2\n"}
    )
    github.push({"app/main.tf": pets.replace('"a"', '"b"')}, "feature")
    plugins = engines.plugin_dir(tmp_path / "plugins", None)
    options = ("--engine", engines.terraform(), "--plugin-dir", plugins, "--select", "tf-rename")
    pr(github, "--verify", "--unsafe-fixes", *options, branch="feature")
    body = github.pulls()[0].body
    assert "`module app, with app/dev.tfvars`: 1 to move, 0 to destroy" in body
    assert "`module app, with app/prod.tfvars`: 2 to move, 0 to destroy" in body
