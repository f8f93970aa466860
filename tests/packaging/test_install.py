"""The wheel and a git URL each give a program that works away from the checkout."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
RULES = ["pulumi-iam-delete-before-replace", "tf-data-source-locals"]
PIP = [sys.executable, "-m", "pip"]
# Dependencies and the build backend are those of the test run, so nothing is downloaded.
OFFLINE = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation"]


def wheel(folder):
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, CHECKOUT], check=True)
    return str(next(folder.glob("stackmend-*.whl")))


def git_url(_):
    if not (CHECKOUT / ".git").exists():
        pytest.skip("this copy of the source is not a git repository")
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_the_installed_program_finds_traps_in_each_language(package, tmp_path):
    site, project = tmp_path / "site", tmp_path / "project"
    subprocess.run([*PIP, "install", *OFFLINE, "--target", site, package(tmp_path)], check=True)
    for rule in RULES:
        shutil.copytree(CHECKOUT / "golden" / rule / "example" / "before", project / rule)
    shutil.copytree(CHECKOUT / "golden" / RULES[0] / "example-ts" / "before", project / "node")

    def run(*command):
        environment = {"PYTHONPATH": str(site), "PATH": str(Path(shutil.which("git")).parent)}
        return subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True)

    stackmend = site / "bin" / "stackmend"
    report = json.loads(run(stackmend, "check", "--output-format", "json").stdout)
    assert sorted({finding["rule"] for finding in report["findings"]}) == RULES
    assert {Path(finding["path"]).suffix for finding in report["findings"]} == {".py", ".tf", ".ts"}
    assert run(stackmend, "fix").returncode == 0
    assert run(stackmend, "check").returncode == 0

    installed = {path.name for path in site.iterdir() if path.suffix != ".dist-info"}
    assert installed == {"bin", "codemods", "hcl_rewrite"}
    where = run(sys.executable, "-c", "import codemods; print(codemods.__file__)").stdout
    assert Path(where.strip()).is_relative_to(site)
