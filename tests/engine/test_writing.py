"""Faults while writing never leave a module half patched."""

import errno
import os
import resource
import signal
import subprocess

import pytest

from codemods.engine import run, write
from codemods.engine.settings import load_settings
from codemods.rules.deferred_data_source import hoisting
from tests.support.cli import COMMAND, read_tree, stackmend, write_tree
from tests.support.samples import POLICY

FILES = {
    f"{module}/{name}.tf": POLICY.replace("logs", name).replace("read", name)
    for module in "ab"
    for name in "xy"
}


@pytest.fixture
def project(tmp_path):
    return write_tree(tmp_path, FILES)


def patched(project):
    tree = read_tree(project)
    assert tree.keys() == FILES.keys(), "a temporary file was left behind"
    return [name for name, data in tree.items() if b"local." in data]


def on_call(monkeypatch, name, number, fault):
    real, calls = getattr(os, name), iter(range(1, 100))

    def faulty(*arguments):
        if next(calls) == number:
            fault()
        return real(*arguments)

    monkeypatch.setattr(os, name, faulty)


def disk_full():
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.mark.parametrize(
    ("call", "number"),
    [("fsync", 1), ("fsync", 4), ("fsync", 5), ("replace", 1), ("replace", 2), ("replace", 3)],
)
def test_a_full_disk(project, monkeypatch, call, number):
    on_call(monkeypatch, call, number, disk_full)
    result = stackmend(project, "fix")
    assert result.status == 2
    assert "No space left on device" in result.err
    assert "Fixed 2 findings in 2 files." in result.err
    assert patched(project) == ["b/x.tf", "b/y.tf"]


def test_the_kernel_refuses_a_write_midway(project):
    write_tree(project, {"a/y.tf": "#" * 5000 + "\n" + FILES["a/y.tf"]})
    done = subprocess.run(
        [*COMMAND, "fix"],
        cwd=project,
        capture_output=True,
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
    )
    assert done.returncode == 2
    assert b"a/y.tf: can't write the file" in done.stderr
    assert patched(project) == ["b/x.tf", "b/y.tf"]


@pytest.fixture
def ctrl_c_is_heard():
    # A shell starts its background jobs with Ctrl-C ignored.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


@pytest.mark.usefixtures("ctrl_c_is_heard")
@pytest.mark.parametrize(("call", "number"), [("fsync", 2), ("replace", 2)])
def test_ctrl_c_finishes_the_module_in_hand_and_stops(project, monkeypatch, call, number):
    on_call(monkeypatch, call, number, lambda: signal.raise_signal(signal.SIGINT))
    assert stackmend(project, "fix").status == 130
    assert patched(project) == ["a/x.tf", "a/y.tf"]


def test_a_file_that_changed_since_it_was_read(project):
    outcome = run.plan(load_settings([project]))
    write_tree(project, {"a/y.tf": "# edited meanwhile\n"})
    write.write(outcome)
    assert [error.path for error in outcome.errors] == ["a/y.tf"]
    assert patched(project) == ["b/x.tf", "b/y.tf"]


def test_a_read_only_file_stops_its_module(project):
    (project / "a/y.tf").chmod(0o444)
    result = stackmend(project, "fix")
    assert result.status == 2
    assert "a/y.tf: the file is read-only" in result.err
    assert patched(project) == ["b/x.tf", "b/y.tf"]


@pytest.mark.parametrize("value", ["[", "1\nx_bucket_arn = 2"], ids=["syntax", "duplicate"])
def test_a_patch_that_does_not_parse_is_never_written(project, monkeypatch, value):
    real = hoisting.hcl.NewAttribute
    monkeypatch.setattr(hoisting.hcl, "NewAttribute", lambda name, _: real(name, value))
    result = stackmend(project, "fix")
    assert result.status == 2
    assert "failed our own check" in result.err
    assert patched(project) == []
