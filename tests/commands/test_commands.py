import json
import os
import pty
import subprocess
import sys

import pytest

import codemods
from codemods.commands import terminal
from tests.support.cli import CHECKOUT, COMMAND, findings, read_tree, stackmend, write_tree
from tests.support.git import Repo
from tests.support.samples import GRANT, POLICY


@pytest.fixture
def project(tmp_path):
    return write_tree(tmp_path, {"app/iam.tf": POLICY, "gcp/__main__.py": GRANT})


def test_check_shows_code_consequence_fix_and_next_command(project):
    result = stackmend(project, "check", "app")
    assert result.status == 1
    assert "app/iam.tf:3:1: tf-data-source-locals data.aws_iam_policy_document.read" in result.out
    assert "5 |     resources = [aws_s3_bucket.logs.arn]" in result.out
    assert "false change" in result.out
    assert "Safe fix available." in result.out
    assert "`stackmend diff app`" in result.err.splitlines()[-1]


def test_fix_then_check_is_clean(project):
    assert stackmend(project, "fix", "--dry-run").data == stackmend(project, "diff").data != b""
    result = stackmend(project, "fix")
    assert (result.status, result.out) == (0, "")
    assert "Fixed 2 findings in 2 files." in result.err
    assert stackmend(project, "check").status == 0


def test_json_and_patches_use_the_root_and_text_the_working_directory(project):
    Repo.create(project, {})
    assert [f["path"] for f in findings(project / "app")] == ["app/iam.tf"]
    assert "+++ b/app/iam.tf" in stackmend(project / "app", "diff").out
    assert stackmend(project / "gcp", "check", "../app").out.startswith("../app/iam.tf:3:1")


def test_json_has_the_documented_shape(project):
    write_tree(project, {"old/main.tf": 'resource "a" "b" {\n'})
    report = json.loads(stackmend(project, "check", "--output-format", "json").out)
    assert report["version"] == 1
    keys = ["rule", "path", "line", "column", "address", "message", "fix", "reason", "severity"]
    assert [list(finding) for finding in report["findings"]] == [keys, keys]
    cause = "syntax error: `{` is never closed"
    assert report["errors"] == [{"path": "old/main.tf", "line": 1, "message": cause}]


def test_a_file_limits_findings_but_its_module_is_read(project):
    local = "locals {\n  logs = aws_s3_bucket.logs.arn\n}\n"
    write_tree(project, {"app/more.tf": local + POLICY.partition("\n")[2].replace("read", "more")})
    assert [f["path"] for f in findings(project, "app/iam.tf")] == ["iam.tf"]
    assert "+    resources = [local.logs]" in stackmend(project, "diff", "app/iam.tf").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check", "nowhere"], "nowhere: no such file or folder"),
        (["check", "--select", "tf-data-sorce-locals"], "Did you mean tf-data-source-locals?"),
        (["diff", "--ignore", "s3-ignore"], "tf-s3-ignore-changes"),
        (["check", "--assume-version", "azure=1"], "NAME in terraform, aws"),
        (["check", "--assume-version", "aws=new"], "'new' is not a version"),
        (["check", "--output-format", "xml"], "expected one of text, json"),
        (["explain", "tf-data"], "Did you mean tf-data-loss or tf-data-source-locals?"),
    ],
)
def test_bad_usage(project, arguments, message):
    result = stackmend(project, *arguments)
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_rules_explain_and_version(tmp_path):
    assert "tf-s3-ignore-changes" in stackmend(tmp_path, "rules").out
    assert "## Fix safety" in stackmend(tmp_path, "explain", "tf-s3-ignore-changes").out
    assert stackmend(tmp_path, "--version").out == f"stackmend {codemods.__version__}\n"


def test_a_diff_is_coloured_on_a_terminal_only(project):
    screen, terminal_end = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
    subprocess.run([*COMMAND, "diff", "app"], cwd=project, stdout=terminal_end, env=environment)
    assert b"\x1b[32m+locals {" in os.read(screen, 65536)
    assert b"\x1b" not in stackmend(project, "diff").data


def test_a_slow_run_shows_progress(project, monkeypatch):
    clock = iter(range(0, 10_000, 60))
    monkeypatch.setattr(terminal, "monotonic", lambda: next(clock))
    assert "Checked 1 of 2 modules and programs" in stackmend(project, "check").err


def test_a_closed_pipe_is_quiet_and_keeps_the_status(project):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "check"], cwd=project, stdout=writer, stderr=subprocess.PIPE)
    assert done.returncode == 1
    assert b"Traceback" not in done.stderr
    assert b"Broken" not in done.stderr


def test_code_cannot_drive_the_terminal(tmp_path):
    write_tree(tmp_path, {"main.tf": POLICY.replace("  statement {", "  statement { # \x1b[2J")})
    assert "statement { # \ufffd[2J" in stackmend(tmp_path, "check").out


def test_checking_terraform_loads_no_other_parser(project):
    script = (
        "import sys, codemods; assert codemods.check(sys.argv[1]).findings;"
        "print(*{'libcst', 'hcl2', 'httpx', 'rich'} & set(sys.modules))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script, project / "app"], cwd=CHECKOUT)
    assert loaded.split() == []


def test_a_program_that_uses_the_api_ends_without_a_crash(project):
    script = "import sys, codemods; codemods.check(sys.argv[1])"
    env = {**os.environ, "PYTHONMALLOC": "debug"}  # so that any read of freed memory crashes
    assert subprocess.call([sys.executable, "-c", script, project], cwd=CHECKOUT, env=env) == 0


def test_the_python_api(project):
    before = read_tree(project)
    assert [f.path for f in codemods.check(project, select=["tf"]).findings] == ["app/iam.tf"]
    preview = codemods.diff(project)
    assert (preview.findings, read_tree(project)) == ([], before)
    assert codemods.fix(project).patch == preview.patch
    assert codemods.check(project).findings == []
    with pytest.raises(codemods.StackmendError, match="no rule matches"):
        codemods.check(project, select=["nothing"])
