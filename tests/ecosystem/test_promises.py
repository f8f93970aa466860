"""Each promise check fails on a build that breaks that promise, and on no other."""

import sys
from pathlib import Path

import pytest

from benchmarks.ecosystem.results import Promise
from benchmarks.ecosystem.trial import Build, trial
from tests.support import engines
from tests.support.cli import read_tree, write_tree
from tests.support.git import Repo

CODE = '# Why\r\na = "old_safe"\r\nb = "old_unsafe"\r\n'


def faulty(fault):
    return Build([sys.executable, "-S", str(Path(__file__).with_name("faulty_build.py")), fault])


def broken(fault, checkout):
    return {(found.promise, found.path) for found in trial(faulty(fault), checkout).breaches}


@pytest.fixture
def checkout(tmp_path):
    repo = Repo.create(tmp_path / "app", {"main.py": CODE, "notes.txt": "Notes\n"})
    (repo.root / "link.txt").symlink_to("notes.txt")
    return repo.root


@pytest.mark.parametrize(
    ("fault", "expected"),
    [
        ("none", set()),
        ("check-raises", {(Promise.NO_CRASH, ".")}),
        ("diff-raises", {(Promise.NO_CRASH, ".")}),
        ("fix-dies", {(Promise.NO_CRASH, ".")}),
        ("no-json", {(Promise.NO_CRASH, ".")}),
        ("own-check", {(Promise.NO_CRASH, "."), (Promise.SAME_BYTES, "main.py")}),
        ("check-writes", {(Promise.READ_ONLY, "main.py")}),
        ("diff-writes", {(Promise.READ_ONLY, "main.py")}),
        ("other-patch", {(Promise.SAME_BYTES, "main.py")}),
        ("stale-patch", {(Promise.SAME_BYTES, ".")}),
        ("incomplete", {(Promise.FINAL, "main.py")}),
        ("endless", {(Promise.FINAL, "main.py")}),
        ("syntax", {(Promise.PARSES, "main.py")}),
        ("layout", {(Promise.FORMATTED, "main.py")}),
        ("comment", {(Promise.COMMENTS, "main.py")}),
        ("line-ends", {(Promise.FORM, "main.py")}),
        ("mode", {(Promise.FORM, "main.py")}),
        ("link", {(Promise.FORM, "link.txt"), (Promise.SAME_BYTES, "link.txt")}),
        ("home", {(Promise.INSIDE, "../home/cache")}),
        ("git", {(Promise.INSIDE, ".git/cache")}),
    ],
)
def test_a_fault_breaks_its_promise(fault, expected, checkout):
    before = read_tree(checkout), read_tree(checkout / ".git")
    assert broken(fault, checkout) == expected
    assert (read_tree(checkout), read_tree(checkout / ".git")) == before


@pytest.mark.engines
@pytest.mark.parametrize(
    ("fault", "promises"),
    [
        ("none", []),
        ("syntax", [Promise.PARSES]),
        ("layout", [Promise.FORMATTED]),
        ("comment", [Promise.COMMENTS]),
    ],
)
def test_terraform_judges_hcl(fault, promises, tmp_path):
    engines.terraform()
    write_tree(tmp_path, {"main.tf": '# Why\r\nlocals {\r\n  a = "old_safe"\r\n}\r\n'})
    assert broken(fault, tmp_path) == {(promise, "main.tf") for promise in promises}


def test_a_lost_bom_is_seen(tmp_path):
    write_tree(tmp_path, {"main.py": "\ufeff" + CODE})
    assert broken("none", tmp_path) == set()
    assert (Promise.FORM, "main.py") in broken("bom", tmp_path)


def test_unsafe_fixes_are_held_too(checkout):
    (found,) = trial(faulty("comment-if-unsafe"), checkout).breaches
    assert (found.promise, found.detail, found.unsafe_fixes) == (Promise.COMMENTS, "# Why", True)


def test_the_checkouts_own_settings_say_what_was_formatted(checkout):
    write_tree(checkout, {"ruff.toml": "format.quote-style = 'single'\n"})
    assert broken("layout", checkout) == set()


@pytest.mark.parametrize("target", ["../elsewhere.txt", "{}/elsewhere.txt", "{}/app/notes.txt"])
def test_a_write_through_a_link_never_reaches_the_real_file(target, checkout, tmp_path):
    write_tree(tmp_path, {"elsewhere.txt": "Precious\n"})
    (checkout / "link.txt").unlink()
    (checkout / "link.txt").symlink_to(target.format(tmp_path))
    before = read_tree(tmp_path)
    promises = {promise for promise, _ in broken("through-link", checkout)}
    assert promises and (Promise.INSIDE in promises) == ("elsewhere" in target)
    assert read_tree(tmp_path) == before
