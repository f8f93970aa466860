"""What users copy: the workflows in the docs, the Action and the pre-commit hooks."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.bot.running import BARE, cured, grants, program
from tests.support import engines
from tests.support.cli import CHECKOUT, COMMAND
from tests.support.git import Repo
from tests.typescript.projects import GRANT as TYPESCRIPT_GRANT

ACTION = yaml.safe_load((CHECKOUT / "action.yml").read_text())
_, INSTALL, RUN = ACTION["runs"]["steps"]
EXAMPLES = dict(
    re.findall(r"```yaml\n# (\S+)\n(.*?)```", (CHECKOUT / "docs/ci.md").read_text(), re.S)
)
# pip builds and installs stackmend for real, and borrows its dependencies from this environment.
OFFLINE = BARE | {
    "PYTHONPATH": str(Path(yaml.__file__).parents[1]),
    "PIP_NO_INDEX": "1",
    "PIP_NO_DEPS": "1",
    "PIP_NO_BUILD_ISOLATION": "0",  # pip reads this one the other way round
    "PIP_NO_COMPILE": "0",
    "PIP_DISABLE_PIP_VERSION_CHECK": "1",
}


def step(which, folder, env):
    """As the runner starts a step with `shell: bash`."""
    assert "${{" not in which["run"] and which["env"].keys() <= env.keys()
    bash = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", which["run"]]
    return subprocess.run(bash, cwd=folder, env=OFFLINE | env, capture_output=True, text=True)


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    root = tmp_path_factory.mktemp("published")
    for name in ("codemods", "hcl_rewrite"):
        shutil.copytree(CHECKOUT / name, root / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".pre-commit-hooks.yaml"):
        shutil.copy(CHECKOUT / name, root)
    return Repo.create(root, {})


@pytest.fixture(scope="module")
def action(published, tmp_path_factory):
    runner = {"RUNNER_TEMP": str(tmp_path_factory.mktemp("runner"))}
    paths = {"PYTHON": sys.executable, "GITHUB_ACTION_PATH": str(published.root)}
    installed = step(INSTALL, published.root, runner | paths)
    assert installed.returncode == 0, installed.stderr

    def run(folder, env=None, token="", **inputs):
        values = {name: about["default"] for name, about in ACTION["inputs"].items()} | inputs
        given = {
            variable: values[match[1]]
            if (match := re.fullmatch(r"\${{ inputs.(\w+) }}", text))
            else token
            for variable, text in RUN["env"].items()
        }
        return step(RUN, folder, runner | given | paths | (env or {}))

    return run


def test_the_action_annotates_and_its_inputs_stay_text(action, tmp_path):
    odd = "-a $(touch ran); b"
    files = program(odd, grants("reader")) | program("other", grants("writer"))
    repo = Repo.create(tmp_path, files | {"shlex.py": "open('ran', 'w')\n"})
    done = action(repo.root, paths=f"{odd}\n", args="--exclude '`touch ran` *' --exclude $HOME")
    assert done.returncode == 1, done.stderr
    [annotation] = done.stdout.splitlines()
    assert annotation.startswith(f"::error file={odd}/__main__.py,line=4,")
    assert action(repo.root, args="--new-only").returncode == 0
    assert action(repo.root, args="'unclosed").returncode == 2
    assert not (tmp_path / "ran").exists()


def test_the_action_opens_a_pull_request(action, github):
    ci = github.building("main") | {"GITHUB_TOKEN": ""}
    done = action(github.checkout().root, ci, github.token, command="pr", args='--label "a b"')
    assert done.returncode == 0, done.stderr
    assert github.pulls()[0].labels == ["a b"]


@pytest.mark.parametrize("which", [INSTALL, RUN], ids=["install", "run"])
@pytest.mark.parametrize("own", ["", "/own"])
def test_the_actions_python_is_told_where_its_library_is(tmp_path, which, own):
    python = tmp_path / "stackmend/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text('#!/bin/sh\necho "$LD_LIBRARY_PATH"\nexit 1\n')
    python.chmod(0o755)
    env = {"PYTHON": str(python), "RUNNER_TEMP": str(tmp_path), "LD_LIBRARY_PATH": own}
    done = step(which, tmp_path, dict.fromkeys(which["env"], "") | env)
    assert done.stdout.strip().split(":") == [f"{tmp_path}/stackmend/lib", *filter(None, [own])]


@pytest.mark.engines
def test_actionlint_accepts_the_workflows(tmp_path):
    # As a local action, ours has its inputs checked too.
    workflows = {
        f".github/workflows/{number}.yml": text.replace("uses: OWNER/stackmend@main", "uses: ./")
        for number, (path, text) in enumerate(EXAMPLES.items())
        if "/workflows/" in path
    }
    assert len(workflows) == 5
    repo = Repo.create(tmp_path, workflows | {"action.yml": (CHECKOUT / "action.yml").read_text()})

    def lint():
        return subprocess.run([engines.actionlint()], cwd=repo.root, capture_output=True, text=True)

    assert (lint().stdout, lint().returncode) == ("", 0)
    first, text = next(iter(workflows.items()))
    repo.write({first: text.replace("args:", "arguments:")})
    assert '"arguments" is not defined' in lint().stdout


def test_gitlabs_report_has_old_findings_too_and_only_the_gate_fails(tmp_path):
    jobs = yaml.safe_load(EXAMPLES[".gitlab-ci.yml"])
    repo = Repo.create(tmp_path, program("app", grants("old")))

    def status(name):
        script = [f'stackmend() {{ {shlex.join(map(str, COMMAND))} "$@"; }}', *jobs[name]["script"]]
        return step({"run": "\n".join(script), "env": {}}, repo.root, {}).returncode

    assert status("stackmend-check") == 0
    repo.write(program("app", grants("old", "new")))
    assert (status("stackmend-check"), status("stackmend-report")) == (1, 0)
    report = repo.root / jobs["stackmend-report"]["artifacts"]["reports"]["codequality"]
    assert len(json.loads(report.read_text())) == 2


@pytest.mark.engines
def test_pre_commit_runs_the_hooks(published, tmp_path):
    config = yaml.safe_load(EXAMPLES[".pre-commit-config.yaml"])
    [source] = config["repos"]
    source |= {"repo": str(published.root), "rev": published.git("rev-parse", "HEAD")}
    source["hooks"].append({"id": "stackmend-fix"})
    repo = Repo.create(tmp_path / "repo", {".pre-commit-config.yaml": yaml.dump(config)})
    repo.write(program("app", grants("reader")))
    repo.git("add", "-A")

    def run():
        command = [engines.pre_commit(), "run"]
        env = OFFLINE | {"HOME": str(tmp_path), "VIRTUALENV_NO_PERIODIC_UPDATE": "1"}
        return subprocess.run(command, cwd=repo.root, env=env, capture_output=True, text=True)

    first = run()
    assert first.returncode == 1 and "app/__main__.py:4:1" in first.stdout, first.stdout
    assert (repo.root / "app/__main__.py").read_text() == cured("reader")
    repo.git("add", "-A")
    assert run().stdout.count("Passed") == 2

    def fails_on(files):
        repo.write(files)
        repo.git("add", "-A")
        done = run()
        repo.git("reset", "-q", "--hard")
        return done.stdout if done.returncode else ""

    bucket = 'resource "aws_s3_bucket" "b" {\n  for_each = local.all\n  bucket = each.value\n}\n'
    inputs = 'variable "name" {}\nlocals {\n  all = { logs = var.name }\n}\n'
    repo.commit({"tf/b.tf": bucket, "tf/in.tf": inputs, "tf/prod.tfvars": 'name = "logs"\n'})
    assert 'tf/b.tf:1:1: tf-rename-moved aws_s3_bucket.b["new"]' in fails_on(
        {"tf/in.tf": inputs.replace("logs", "new")}
    )
    assert "tf-data-loss" in fails_on({"tf/prod.tfvars": 'name = "other"\n'})
    assert "tf-data-loss" in fails_on({"tf/b.tf": None})
    assert "web/index.ts:3:1: pulumi-iam-delete" in fails_on({"web/index.ts": TYPESCRIPT_GRANT})
    assert fails_on({"README.md": "Words.\n"}) == ""
