"""Every golden case: the expected result, and each promise that a patch makes."""

import json
import shutil
import subprocess

import pytest

from tests.support.cli import findings, read_tree, stackmend, write_tree
from tests.support.golden import CODE, cases, comments, no_longer_formatted

STAGES = {"after": [], "after-unsafe": ["--unsafe-fixes"]}
every_case = pytest.mark.parametrize("case", cases(), ids=str)


def fixed(case, project, stage):
    result = stackmend(project, "fix", *case.arguments, *STAGES[stage])
    assert result.status == 0, result.err
    return read_tree(project)


@every_case
def test_expected_findings_and_patch(case, tmp_path, request):
    found = findings(case.lay_out(tmp_path / "check"), *case.arguments)
    trees = {stage: fixed(case, case.lay_out(tmp_path / stage), stage) for stage in STAGES}
    expected = case.folder / "findings.json"
    if request.config.getoption("--update-golden"):
        expected.write_text(json.dumps(found, indent=2, ensure_ascii=False) + "\n", "utf-8")
        for stage, tree in trees.items():
            shutil.rmtree(case.folder / stage, ignore_errors=True)
            if tree != case.files(stage):
                write_tree(case.folder / stage, tree)
    assert found == json.loads(expected.read_text("utf-8"))
    assert trees == {stage: case.files(stage) for stage in STAGES}
    assert read_tree(tmp_path / "check") == case.files("before")
    assert all(bool(f["reason"]) == (f["fix"] != "safe") for f in found)


@every_case
def test_diff_gives_the_same_bytes_and_is_final(case, tmp_path):
    for stage, flags in STAGES.items():
        project = case.lay_out(tmp_path / stage)
        patch = stackmend(project, "diff", *case.arguments, *flags).data
        assert read_tree(project) == case.files("before")
        if patch:
            subprocess.run(["git", "apply"], input=patch, cwd=project, check=True)
        assert read_tree(project) == case.files(stage)
        again = stackmend(project, "diff", *case.arguments, *flags)
        assert (again.status, again.data) == (0, b"")


def as_saved_on_windows(files):
    """A BOM, CRLF and no final newline."""

    def convert(data):
        plain = data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").removesuffix(b"\n")
        return b"\xef\xbb\xbf" + plain.replace(b"\n", b"\r\n") if plain else data

    return {name: convert(data) if name.endswith(CODE) else data for name, data in files.items()}


@every_case
def test_files_keep_their_form_and_mode(case, tmp_path):
    project = case.lay_out(tmp_path, as_saved_on_windows)
    names = list(case.files("before"))
    for name in names:
        (project / name).chmod(0o750)
    patch = stackmend(project, "diff", *case.arguments, "--unsafe-fixes").data
    if patch:
        subprocess.run(["git", "apply", "--check"], input=patch, cwd=project, check=True)
    after, expected = fixed(case, project, "after-unsafe"), case.files("after-unsafe")
    assert [after[name] for name in names] == [as_saved_on_windows(expected)[n] for n in names]
    assert {(project / name).stat().st_mode & 0o777 for name in names} == {0o750}


@every_case
def test_no_comment_is_lost(case):
    assert not comments(case.files("before")) - comments(case.files("after-unsafe"))


@pytest.mark.parametrize("suffix", [pytest.param(".tf", marks=pytest.mark.engines), ".py"])
def test_the_formatter_still_passes(suffix, tmp_path):
    trees = {(case, stage): case.files(stage) for case in cases() for stage in STAGES}
    assert not no_longer_formatted(suffix, trees, tmp_path)
