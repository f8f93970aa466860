"""Real signals to a real `fix`, at each step of its write, and what the next run makes of it."""

import base64
import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from codemods.engine import journal, run, write
from codemods.engine.patch import FileChange
from codemods.engine.settings import load_settings
from tests.support.cli import CHECKOUT, COMMAND, read_tree, stackmend, write_tree
from tests.support.git import Repo

BUCKET = """\
resource "aws_s3_bucket" "site" {
  bucket = "acme-site"

  website {
    index_document = "index.html"
  }
}
"""
OUTPUT = 'output "endpoint" {\n  value = aws_s3_bucket.site.website_endpoint\n}\n'
FILES = {"site/main.tf": BUCKET.encode(), "site/outputs.tf": OUTPUT.encode()}
JOURNAL = "site/.stackmend-journal"
HALFWAY = ("replace", 3)  # after the journal and main.tf
# The real program, which waits for a line of input before the nth call of one function.
PAUSING = """
import itertools, os, resource, signal, sys
from codemods.commands.app import main

name, nth = sys.argv.pop(1), int(sys.argv.pop(1))
real, calls = getattr(os, name), itertools.count(1)

def pausing(path, *rest):
    if (name != "unlink" or os.path.exists(path)) and next(calls) == nth:
        print("paused", flush=True)
        sys.stdin.readline()
    return real(path, *rest)

setattr(os, name, pausing)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
for number in (signal.SIGHUP, signal.SIGQUIT):  # nohup and background jobs ignore them
    signal.signal(number, signal.SIG_DFL)
main()
"""


@pytest.fixture
def project(tmp_path):
    return write_tree(tmp_path / "project", FILES)


@pytest.fixture(scope="module")
def fixed(tmp_path_factory):
    folder = write_tree(tmp_path_factory.mktemp("fixed"), FILES)
    stackmend(folder, "fix")
    files = read_tree(folder)
    assert files.keys() == FILES.keys() and all(files[name] != FILES[name] for name in FILES)
    return files


@contextmanager
def paused(project, call, nth):
    command = [sys.executable, "-c", PAUSING, call, str(nth), "fix"]
    environment = {**os.environ, "PYTHONPATH": str(CHECKOUT)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=project, env=environment, **pipes) as process:
        assert process.stdout.readline() == b"paused\n"
        yield process


def kill(project, call, nth):
    with paused(project, call, nth) as process:
        process.kill()
        process.wait()


def append(project, name, text="# mine\n"):
    with (project / name).open("a") as file:
        file.write(text)


@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM", "SIGQUIT", "SIGUSR1"])
def test_a_signal_waits_until_the_module_is_whole(project, fixed, name):
    with paused(project, *HALFWAY) as process:
        process.send_signal(signal.Signals[name])
    assert process.returncode == -signal.Signals[name]
    assert read_tree(project) == fixed


@pytest.mark.parametrize(
    "step", [("fsync", 2), ("replace", 1), ("replace", 2), HALFWAY, ("unlink", 1), ("unlink", 2)]
)
def test_the_run_after_a_kill_leaves_the_whole_patch_and_nothing_else(project, fixed, step):
    kill(project, *step)
    left = read_tree(project)
    assert left.keys() > FILES.keys()
    assert (stackmend(project, "check").status == 2) == (step == HALFWAY)
    assert read_tree(project) == left
    assert stackmend(project, "fix").status == 0
    assert read_tree(project) == fixed


@pytest.mark.parametrize("name", ["package.json", "requirements.txt", "Pulumi.prod.yaml"])
def test_a_killed_upgrade_is_undone_with_its_pins_and_stack_files(project, name):
    changes = [FileChange(f"site/{name}", b"6\n", b"7\n"), FileChange("site/a.ts", b"", b"a\n")]
    files = {f"site/{name}": "7\n", "site/a.ts": "", JOURNAL: journal.record("site", changes)}
    assert "is now undone" in stackmend(write_tree(project, files), "fix").err
    assert (project / "site" / name).read_text() == "6\n"


def test_what_writes_nothing_says_so_and_judges_no_half_written_code(project):
    kill(project, *HALFWAY)
    write_tree(project, {"other/main.tf": BUCKET})
    for command in ("check", "diff"):
        done = stackmend(project, command)
        assert done.status == 2 and f"{JOURNAL}: `stackmend fix` was killed" in done.err
        assert "other/main.tf" in done.out and "site/" not in done.out


def test_it_is_undone_from_its_own_folder_and_by_a_run_of_other_rules(project):
    kill(project, *HALFWAY)
    done = stackmend(project / "site", "fix", "--select", "tf-data-source-locals")
    assert "is now undone" in done.err
    assert read_tree(project) == FILES


def test_a_kill_while_undoing(project, fixed):
    kill(project, *HALFWAY)
    kill(project, "replace", 1)
    assert stackmend(project, "fix").status == 0
    assert read_tree(project) == fixed


@pytest.mark.parametrize(
    ("name", "verb"), [("site/main.tf", "finished"), ("site/outputs.tf", "undone")]
)
def test_an_edit_after_the_kill_is_kept(project, fixed, name, verb):
    kill(project, *HALFWAY)
    append(project, name)
    assert f"is now {verb}" in stackmend(project, "fix").err
    assert read_tree(project) == fixed | {name: fixed[name] + b"# mine\n"}


@pytest.mark.parametrize("edit", ["both", "another main.tf"])
def test_edits_that_allow_neither_are_left_to_their_author(project, edit):
    kill(project, *HALFWAY)
    if edit == "both":
        for name in FILES:
            append(project, name)
    else:
        write_tree(project, {"site/main.tf": BUCKET.replace("acme", "other")})
    edited = read_tree(project)
    done = stackmend(project, "fix")
    assert done.status == 2 and "patched site/main.tf and before site/outputs.tf" in done.err
    assert read_tree(project) == edited
    (project / JOURNAL).unlink()
    stackmend(project, "fix", "--select", "tf-data-source-locals")
    assert read_tree(project) == {name: edited[name] for name in FILES}


@pytest.mark.parametrize("repository", ["", "site"])
def test_a_committed_journal_is_not_replayed(project, repository):
    kill(project, *HALFWAY)
    Repo.create(project / repository, {})
    committed = read_tree(project)
    done = stackmend(project, "fix")
    assert done.status == 2 and "in git is not replayed" in done.err
    assert read_tree(project) == committed


@pytest.mark.parametrize(
    "name", ["../../a.tf", "{outside}/a.tf", "link/a.tf", ".terraform/a.tf", ".env", "\0.tf"]
)
def test_a_journal_reaches_only_the_code_below_it(project, tmp_path, name):
    kept = ["a.tf", "project/site/.terraform/a.tf", "project/site/.env"]
    write_tree(tmp_path, dict.fromkeys(kept, "kept"))
    (project / "site/link").symlink_to(tmp_path)
    entries = [(name.format(outside=tmp_path), "lost", "kept"), ("outputs.tf", OUTPUT, "")]
    encoded = [[base64.b64encode(text.encode()).decode() for text in each] for each in entries]
    write_tree(project, {JOURNAL: json.dumps(encoded)})
    done = stackmend(project, "fix")
    assert done.status == 2 and "no journal of stackmend's" in done.err
    assert {(tmp_path / path).read_text() for path in kept} == {"kept"}


def waits_for_a_lock(process):
    with open("/proc/locks") as locks:
        return any("->" in line and str(process.pid) in line.split() for line in locks)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc/locks")
@pytest.mark.parametrize("command", ["check", "fix"])
def test_a_second_run_waits_for_a_write_under_way(project, fixed, command):
    with paused(project, *HALFWAY) as first:
        second = subprocess.Popen([*COMMAND, command], cwd=project)
        while second.poll() is None and not waits_for_a_lock(second):
            with pytest.raises(subprocess.TimeoutExpired):
                first.wait(0.05)
    assert (first.returncode, second.wait()) == (0, 0)
    assert read_tree(project) == fixed


def test_a_run_that_planned_before_another_was_killed_writes_nothing(project):
    outcome = run.plan(load_settings([project]))
    kill(project, "replace", 2)
    left = read_tree(project)
    write.write(outcome)
    assert [error.path for error in outcome.errors] == [JOURNAL]
    assert read_tree(project) == left
