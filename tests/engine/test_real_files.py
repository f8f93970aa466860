"""Files as people save them, broken files and links."""

import os
import subprocess

import pytest

import codemods
from codemods.engine.inspection import SMALL_RUN
from tests.support.cli import findings, read_tree, stackmend, write_tree
from tests.support.git import Repo
from tests.support.samples import GRANT, POLICY


def fix_both_ways(tmp_path, files):
    """Fix one copy, apply the diff to another, and require the same bytes."""
    fixed, patched = (write_tree(tmp_path / name, files) for name in ("fixed", "patched"))
    assert stackmend(fixed, "fix").status == 0
    subprocess.run(["git", "apply"], input=stackmend(patched, "diff").data, cwd=patched, check=True)
    assert read_tree(fixed) == read_tree(patched)
    assert findings(fixed) == []
    return read_tree(fixed)


@pytest.mark.parametrize(
    "name", ["my module/größe 1.tf", 'a"b\\c/tab\t.tf', "-x/[a].tofu", "\udce9.tf"]
)
def test_odd_paths(tmp_path, name):
    assert b"local.logs_bucket_arn" in fix_both_ways(tmp_path, {name: POLICY})[name]


def test_mixed_line_ends_and_odd_separators_stay(tmp_path):
    head = "# one\r\n# two \x0c \u2028 still two\n".encode()
    after = fix_both_ways(tmp_path, {"main.tf": head + POLICY.encode()})["main.tf"]
    assert after.startswith(head)
    assert after.count(b"\r") == 1


@pytest.mark.parametrize(("name", "text"), [("main.tf", POLICY), ("main.py", GRANT)])
def test_carriage_returns_alone_end_lines(tmp_path, name, text):
    plain = fix_both_ways(tmp_path / "lf", {name: f"# note\n{text}"})[name]
    after = fix_both_ways(tmp_path / "cr", {name: f"# note\n{text}".replace("\n", "\r")})[name]
    assert after == plain.replace(b"\n", b"\r") != f"# note\r{text}".encode()


def test_a_coding_line_is_honoured(tmp_path):
    text = f"# -*- coding: latin-1 -*-\n# café\n{GRANT}".replace("reader", "lecteur-é")
    after = fix_both_ways(tmp_path, {"main.py": text.encode("latin-1")})["main.py"]
    assert all(word in after for word in (b"caf\xe9", b"lecteur-\xe9", b"delete_before_replace"))


def test_syntax_newer_than_the_interpreter(tmp_path):
    newer = 'type Id = str\ndef first[T](items: list[T]) -> T: return f"{items["a"]}"\n'
    function = 'locals {\n  id = provider::aws::arn_parse("arn").resource\n}\n'
    files = {"main.py": GRANT + newer, "main.tf": function + POLICY, "empty.tf": "", "empty.py": ""}
    after = fix_both_ways(tmp_path, files)
    assert after["main.py"].endswith(newer.encode())
    assert after["main.tf"].startswith(function.encode())


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("bad/x.tf", "locals {\n  a = = 1\n}\n", "bad/x.tf:2: syntax error"),
        ("bad/x.tf", b"\n\n# caf\xe9\n", "bad/x.tf:3: byte 0xe9 is not valid utf-8"),
        ("bad/x.tf", "locals {}\n".encode("utf-16"), "bad/x.tf:1: byte 0xff"),
        ("bad/x.tf", f"\nx = {'[' * 5000}{']' * 5000}\n", "bad/x.tf:2: brackets nest deeper"),
        ("bad/x.tf.json", '{\n"resource": \n}', "bad/x.tf.json:3: invalid JSON"),
        ("bad/x.tf", 'terraform {\n  required_version = "soon"\n}', "bad/x.tf:2: invalid version"),
    ],
    ids=["syntax", "latin-1", "utf-16", "deep", "json", "constraint"],
)
def test_a_broken_file_stops_only_its_module(tmp_path, name, content, message):
    write_tree(tmp_path, {name: content, "bad/main.tf": POLICY, "good/main.tf": POLICY})
    assert stackmend(tmp_path, "check").status == 2
    result = stackmend(tmp_path, "fix")
    assert result.status == 2
    assert message in result.err
    assert (tmp_path / "bad/main.tf").read_text() == POLICY
    assert "local." in (tmp_path / "good/main.tf").read_text()


@pytest.fixture
def shared(tmp_path):
    write_tree(tmp_path, {"shared/iam.tf": POLICY, "dev/main.tf": "", "prod/main.tf": ""})
    for module in ("dev", "prod"):
        (tmp_path / module / "iam.tf").symlink_to("../shared/iam.tf")
    return Repo.create(tmp_path, {}).root


@pytest.mark.parametrize("path", [".", "dev", "prod/iam.tf"])
def test_a_shared_file_is_patched_once_and_links_stay(shared, path):
    assert [finding["path"] for finding in findings(shared, path)] == ["shared/iam.tf"]
    patch = stackmend(shared, "diff", path).data
    subprocess.run(["git", "apply", "--check"], input=patch, cwd=shared, check=True)
    assert stackmend(shared, "fix", path).status == 0
    assert (shared / "dev/iam.tf").is_symlink()
    assert (shared / "prod/iam.tf").read_text().count("locals {") == 1


def test_a_shared_file_is_left_if_the_fix_would_break_another_module(shared):
    write_tree(shared, {"prod/main.tf": 'locals {\n  logs_bucket_arn = "taken"\n}\n'})
    (finding,) = findings(shared, "dev")
    assert finding["fix"] == "none"
    assert "shared through a symlink with prod" in finding["reason"]


def test_nothing_outside_the_project_is_written(tmp_path):
    write_tree(tmp_path, {"outside/iam.tf": POLICY, "project/main.tf": ""})
    (tmp_path / "project/iam.tf").symlink_to("../outside/iam.tf")
    (tmp_path / "project/folder").symlink_to("../outside")
    result = stackmend(tmp_path / "project", "fix")
    assert "outside the project" in result.out
    assert (tmp_path / "outside/iam.tf").read_text() == POLICY


def test_link_loops_and_special_files(tmp_path):
    write_tree(tmp_path, {"good/main.tf": POLICY, "bad/main.tf": POLICY})
    (tmp_path / "good/again").symlink_to("..")
    (tmp_path / "bad/loop.tf").symlink_to("loop.tf")
    os.mkfifo(tmp_path / "good/pipe.tf")
    (tmp_path / "bad/to_pipe.tf").symlink_to("../good/pipe.tf")
    result = stackmend(tmp_path, "fix")
    assert result.status == 2
    assert "bad/loop.tf: can't read the file" in result.err
    assert "Fixed 1 finding in 1 file." in result.err


def test_what_both_twins_declare_is_not_patched_on_one_side(tmp_path):
    local = "locals {\n  tofu_only = aws_s3_bucket.logs.arn\n}\n"
    more = POLICY.partition("\n")[2].replace("read", "more")
    write_tree(tmp_path, {"main.tf": POLICY, "main.tofu": POLICY + local, "more.tf": more})
    found = [(finding["path"], finding["fix"]) for finding in findings(tmp_path)]
    assert found == [("main.tofu", "none"), ("more.tf", "safe")]
    assert "+    resources = [local.logs_bucket_arn]" in stackmend(tmp_path, "diff").out


def test_a_large_run_still_finds_the_broken_files_that_matter(tmp_path):
    write_tree(tmp_path, {f"quiet/{number}.tf": "locals {}\n" for number in range(SMALL_RUN)})
    broken = {"cut/a.tf": "locals {\n", "wanted/a.tf": POLICY + "x = =\n", "beside/a.tf": "x = =\n"}
    write_tree(tmp_path, {**broken, "beside/main.tf": POLICY})
    assert sorted(error.path for error in codemods.check(tmp_path).errors) == sorted(broken)


@pytest.mark.parametrize("arguments", [[], ["main.tf.json"]])
def test_a_module_of_json_alone_is_checked_and_not_patched(tmp_path, arguments):
    code = """{"resource": {
      "aws_autoscaling_group": {"app": {"desired_capacity": 2}},
      "aws_autoscaling_policy": {"x": {"autoscaling_group_name": "${aws_autoscaling_group.app.id}"}}
    }}"""
    write_tree(tmp_path, {"main.tf.json": code})
    found = findings(tmp_path, "--select", "tf-autoscaled", *arguments)
    assert [(f["path"], f["fix"]) for f in found] == [("main.tf.json", "none")]
    assert stackmend(tmp_path, "diff", "--unsafe-fixes", *arguments).out == ""
