"""Units on several cores give what one process gives, whatever happens to a worker."""

import os
import signal
import threading

import pytest

import codemods
from codemods.engine import run, visits, workers
from codemods.engine.findings import Edit, Finding, Fix
from codemods.engine.registry import load_rule
from codemods.engine.settings import Settings
from codemods.engine.write import write
from tests.support.cli import write_tree
from tests.support.git import Repo
from tests.support.samples import GRANT, POLICY


@pytest.fixture(autouse=True)
def forked(monkeypatch):
    """Three workers even for a small run. Gives their process ids."""
    pids, fork = [], os.fork

    def noting():
        pids.append(fork())
        return pids[-1]

    monkeypatch.setattr(os, "fork", noting)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 2, 5}, raising=False)
    monkeypatch.setattr(visits, "FILES_PER_WORKER", 1)
    runners = threading.active_count() - 1  # the test runner's own threads
    monkeypatch.setattr(threading, "active_count", lambda: len(threading.enumerate()) - runners)
    yield pids
    for pid in pids:
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)


@pytest.fixture
def project(tmp_path):
    files = {f"m{number}/main.tf": f"# {number}\n{POLICY}" for number in range(8)}
    repo = Repo.create(tmp_path, {**files, "shared/iam.tf": POLICY, "p/__main__.py": GRANT})
    repo.write({"dev/main.tf": "", "prod/main.tf": ""})
    for module in ("dev", "prod"):
        (tmp_path / module / "iam.tf").symlink_to("../shared/iam.tf")
    repo.commit()
    repo.write({f"m{n}/main.tf": POLICY.replace("logs", f"logs_{n}") for n in range(6)})
    repo.write({"m7/bad.tf": "x = =\n"})
    return tmp_path


@pytest.mark.parametrize("command", [codemods.check, codemods.diff])
def test_the_result_is_that_of_one_process(project, forked, command, monkeypatch):
    alone = command(project, shortcuts=False)
    assert alone.errors and alone.notes and (alone.findings or alone.patch) and not forked
    here, visit = [], visits._visit
    monkeypatch.setattr(visits, "_visit", lambda *job: here.append(job[1].folder) or visit(*job))
    assert command(project) == alone
    assert len(forked) == (
        6 if command is codemods.diff else 3
    )  # renames have a round of their own
    assert len(here) < 6 if command is codemods.diff else not here


def test_a_unit_sees_what_earlier_ones_did_to_its_files(tmp_path, monkeypatch):
    def check(module):
        """Each module signs a file of the first, and a file that none had."""
        for path in ("a/main.tf", "c/new.tf"):
            text = source.text if (source := module.project.find(path)) else ""
            if (line := f"# {module.folder}\n") not in text:
                fix = Fix.of([Edit(path, len(text), len(text), line)])
                yield Finding(module.paths[0], 1, 1, path, "", fix)

    rule = load_rule("tf-data-source-locals")._replace(needles=("locals",), check=check)
    monkeypatch.setattr(run, "selected_rules", lambda *_: [rule])
    write_tree(tmp_path, {f"{folder}/main.tf": "locals {}\n" for folder in "abcd"})
    assert codemods.fix(tmp_path).errors == []
    assert (tmp_path / "a/main.tf").read_text() == "locals {}\n# a\n# b\n# c\n# d\n"
    assert (tmp_path / "c/new.tf").read_text() == "# a\n# b\n# c\n# d\n"


def test_a_file_that_changed_after_a_worker_read_it_is_not_overwritten(project):
    def edit_meanwhile(done, total):
        if done == total:
            write_tree(project, {"m6/main.tf": "# mine\n"})

    outcome = run.plan(Settings(project), edit_meanwhile)
    write(outcome)
    assert (project / "m6/main.tf").read_text() == "# mine\n"
    assert any("changed after it was read" in str(error) for error in outcome.errors)


def test_the_work_of_a_dead_worker_is_still_done(project, monkeypatch):
    visit = visits._visit_apart

    def dying(*job):
        return os.kill(os.getpid(), signal.SIGKILL) if job[2].folder == "m2" else visit(*job)

    monkeypatch.setattr(visits, "_visit_apart", dying)
    assert codemods.diff(project) == codemods.diff(project, shortcuts=False)


def test_an_interrupt_ends_busy_workers(forked):
    with pytest.raises(KeyboardInterrupt), workers.in_workers(lambda _: signal.pause(), "ab", 2):
        raise KeyboardInterrupt
    assert len(forked) == 2


def refuse():
    raise BlockingIOError


@pytest.mark.parametrize("fork", [None, refuse])
def test_without_fork(project, monkeypatch, fork):
    monkeypatch.setattr(os, "fork", fork) if fork else monkeypatch.delattr(os, "fork")
    assert codemods.diff(project) == codemods.diff(project, shortcuts=False)


def test_a_program_with_threads_is_not_forked(project, forked):
    results = []
    thread = threading.Thread(target=lambda: results.append(codemods.check(project)))
    thread.start()
    thread.join()
    assert results[0].findings and not forked


def test_a_small_run_is_not_forked(project, forked, monkeypatch):
    monkeypatch.setattr(visits, "FILES_PER_WORKER", 50)
    assert codemods.check(project).findings and not forked
