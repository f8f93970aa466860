"""No name, path or code gives a command to a CI runner or a terminal."""

import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hcl_rewrite
from codemods.report import log, verification
from codemods.verify.result import Check
from tests.bot.running import grants, program
from tests.support.cli import read_tree, stackmend, write_tree
from tests.support.git import Repo
from tests.support.samples import POLICY

ODD = "::warning::a\nSTART\r::warning::b\x1b[2J\x85\u2028\u202e ##[error]c ##vso[task.x]"
FORMATS = ("text", "json", "sarif", "github", "gitlab")


def assert_inert(output, ours=()):
    for line in output.split("\n"):
        assert not {"Cc", "Cf", "Cs", "Zl", "Zp"} & set(map(unicodedata.category, line)), line
        assert "##[" not in line and "##vso[" not in line
        assert line.startswith(ours) or not line.lstrip().startswith(("::", "START")), line


@pytest.fixture
def project(tmp_path):
    files = program(ODD, grants(ODD)) | {f"{ODD}/tf/main.tf": POLICY}
    return write_tree(tmp_path, files | {f"{ODD}/bad/main.tf": "a = 1 \x1b[2J\r::error::x\n"})


@pytest.mark.parametrize("name", FORMATS)
def test_every_format(project, name):
    done = stackmend(project, "check", "--output-format", name, ODD, ".")
    assert done.status == 2 and "warning" in done.out and "/bad/main.tf:1" in done.err
    assert_inert(done.out, ours=("::error file=", "::warning file=") * (name == "github"))
    assert_inert(done.err)
    if name == "github":
        assert not any("%0A" in line.split("::", 2)[2] for line in done.out.splitlines())


def test_json_keeps_the_values(project):
    report = json.loads(stackmend(project, "check", "--output-format", "json").out)
    assert report["findings"][0]["path"] == f"{ODD}/__main__.py"


@pytest.mark.parametrize(
    "arguments",
    [
        ["fix"],
        ["check", f"missing{ODD}"],
        ["check", f"--{ODD}"],
        ["check", "--select", ODD],
        ["explain", ODD],
        ["verify", "--plan", ODD],
        ["verify", "--engine", ODD, "--python", ODD],
    ],
)
def test_other_commands_and_their_errors(project, arguments):
    done = stackmend(project, *arguments)
    assert done.status == 2 and "START" in done.err
    assert_inert(done.out + done.err)


def test_the_bots_description(project):
    done = stackmend(Repo.create(project, {}).root, "pr", "--dry-run")
    description, fence, _ = done.out.partition("::stop-commands::")
    assert fence and "START" in description
    assert_inert(description + done.err)


def test_a_check_of_verify():
    check = Check(ODD, ODD, [ODD, (ODD, ODD)], [ODD], [(ODD, ODD)], [ODD])
    assert_inert(verification.render(check))
    assert len(verification.render(check).splitlines()) == 10


def test_a_syntax_error_spells_out_what_it_quotes():
    with pytest.raises(hcl_rewrite.ParseError, match=r"\\x1b\[2J\\r::"):
        hcl_rewrite.parse("a = 1 \x1b[2J\r::error::x\n")


def test_a_patch_that_holds_a_command_is_fenced_and_still_applies(tmp_path):
    code = POLICY.replace("\ndata ", "\n/*\n::warning::x\n*/\ndata ")
    fixed, repo = write_tree(tmp_path / "a", {"a.tf": code}), Repo.create(tmp_path / "b")
    patch = stackmend(fixed, "diff").out
    first, *lines, last = patch.splitlines()
    assert " ::warning::x" in lines
    assert first == f"::stop-commands::{last.strip(':')}"
    stackmend(fixed, "fix")
    repo.write({"a.tf": code, "../patch": patch})
    repo.git("apply", "../patch")
    assert read_tree(repo.root) == read_tree(fixed)


@given(st.lists(st.sampled_from([*"#[: \t\n\r\x1b\x9b\xa0\udc9b", "##", "::", "vso"])).map("".join))
def test_any_text(text):
    assert_inert(log.line(text))
    assert log.line(log.line(text)) == log.line(text)
    assert_inert(log.as_json([text]))
    assert json.loads(log.as_json([text])) == [text]
