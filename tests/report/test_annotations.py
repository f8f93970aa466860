import json
from urllib.parse import unquote

import pytest

from codemods.engine import run
from codemods.engine.findings import Fix
from codemods.engine.settings import Settings
from codemods.engine.source import split_lines
from codemods.report import github, gitlab, sarif
from codemods.report.line_hash import line_hashes
from tests.bot.running import grants, program, stackmend
from tests.support.git import Repo

RULE = "pulumi-iam-delete-before-replace"


def checked(root, files, **settings):
    Repo(root).write(files)
    return run.check(Settings(root, select=(RULE,), **settings))


def sarif_run(outcome):
    [only] = json.loads(sarif.render(outcome))["runs"]
    return only


def test_github_escapes_properties_and_messages(tmp_path):
    outcome = checked(tmp_path, program("a,b:c%\nd", grants("reader")))
    outcome.findings[0] = outcome.findings[0]._replace(message="100%\r\n::stop-commands::x")
    [line] = github.render(outcome).splitlines()
    assert line.startswith("::error file=a%2Cb%3Ac%25%0Ad/__main__.py,line=4,")
    assert f",title={RULE}::" in line and "100%25\ufffd\\n::stop-commands::x" in line


def test_githubs_log_has_every_place_and_an_error_is_among_the_ten_shown(tmp_path):
    files = program("app", grants(*"abcdefghijk")) | program("bad", grants("b") + "def (:")
    *errors, notice = github.render(checked(tmp_path, files)).splitlines()
    logged = [line.split("::", 2)[2] for line in errors]
    assert logged[0].endswith(f" (app/__main__.py:4, {RULE})")
    assert logged[9].startswith("bad/__main__.py:") and len(logged) == 12
    assert notice.startswith("::notice title=stackmend::GitHub shows 10 of these 12 ")


def test_fingerprints_differ_and_outlast_moving_lines(tmp_path):
    def fingerprints(code):
        outcome = checked(tmp_path, program("app", code))
        marks = [issue["fingerprint"] for issue in json.loads(gitlab.render(outcome))]
        results = sarif_run(outcome)["results"]
        assert marks == [result["partialFingerprints"]["stackmend/v1"] for result in results]
        return marks

    before = fingerprints(grants("twin", "twin", "other"))
    assert len(set(before)) == 3
    assert fingerprints("# A comment.\n" + grants("new", "twin", "twin", "other"))[1:] == before


def test_code_scanning_can_follow_a_result_whose_line_moves(tmp_path):
    def hashes(code):
        results = sarif_run(checked(tmp_path, program("app", code)))["results"]
        return [result["partialFingerprints"]["primaryLocationLineHash"] for result in results]

    code = grants("twin", "twin", "other")
    assert len(set(hashes(code))) == 3 and hashes(code)[0] == line_hashes(code.encode())[3]
    assert hashes(f"# A comment.\n{code}".replace("\n", "\r\n")) == hashes(code)


def test_a_lines_hash_is_the_one_that_githubs_uploader_gives():
    """The values are what github/codeql-action gives for the same text."""
    assert line_hashes(b"") == ["c129715d7a2bc9a3:1"]
    assert line_hashes(b"a\r\n\tb\rc \nd")[:2] == ["271789c17abda88f:1", "54703d4cd895b18:1"]
    assert line_hashes(b"Lorem ipsum dolor sit amet.\n" * 10)[5] == "a7f2ff13bc495cf2:6"


def test_every_format_reports_findings_and_unreadable_files(tmp_path):
    repo = Repo.create(
        tmp_path, program("app", grants("a")) | program("bad", grants("b") + "def (:")
    )

    def output(name):
        return stackmend(repo.root / "app", "check", "..", "--output-format", name, status=2).stdout

    files = [line.partition(",")[0] for line in output("github").splitlines()]
    assert files == ["::error file=app/__main__.py", "::error file=bad/__main__.py"]
    found, unreadable = json.loads(output("gitlab"))
    assert found["location"] == {"path": "app/__main__.py", "lines": {"begin": 4}}
    assert (found["check_name"], found["severity"]) == (RULE, "critical")
    assert unreadable["location"]["path"] == "bad/__main__.py"
    log = json.loads(output("sarif"))
    [invocation] = log["runs"][0]["invocations"]
    assert log["version"] == "2.1.0" and invocation["executionSuccessful"] is False
    assert "bad/__main__.py" in json.dumps(invocation["toolExecutionNotifications"])


def test_no_findings_is_still_a_report(tmp_path):
    outcome = checked(tmp_path, {})
    assert (github.render(outcome), gitlab.render(outcome)) == ("", "[]\n")
    assert sarif_run(outcome)["results"] == []


CODE = grants("reader").replace("import pulumi\n", "")
ONE_LINE = "import pulumi_gcp as gcp\ngcp.storage.BucketIAMMember('é😀')"


@pytest.mark.parametrize("code", [CODE, CODE.replace("\n", "\r\n"), "\ufeff" + CODE, ONE_LINE])
def test_a_sarif_fix_makes_what_fix_makes(tmp_path, code):
    outcome = checked(tmp_path, program("my app#1", code))
    [result] = sarif_run(outcome)["results"]
    [change] = result["fixes"][0]["artifactChanges"]
    assert change["artifactLocation"]["uri"] == "my%20app%231/__main__.py"

    text = code.removeprefix("\ufeff")
    lines = split_lines(text)
    for replacement in reversed(change["replacements"]):
        region = replacement["deletedRegion"]
        start, end = (
            len("".join(lines[: region[f"{edge}Line"] - 1])) + region[f"{edge}Column"] - 1
            for edge in ("start", "end")
        )
        text = text[:start] + replacement["insertedContent"]["text"] + text[end:]
    [planned] = run.plan(outcome.settings).changes
    assert planned.path == unquote(change["artifactLocation"]["uri"])
    assert text == planned.after.decode("utf-8-sig")


@pytest.mark.parametrize("asked", [False, True])
def test_sarif_offers_an_unsafe_fix_only_when_asked_and_links_nothing(tmp_path, asked):
    outcome = checked(tmp_path, program("app", CODE), unsafe_fixes=asked)
    [finding] = outcome.findings
    outcome.findings = [finding._replace(fix=Fix.of(finding.fix.edits, "[a](1) {0}"))]
    [result] = sarif_run(outcome)["results"]
    assert ("fixes" in result) == asked
    assert result["message"]["text"].endswith(r"\[a\](1) {{0}}")


def test_sarif_offers_no_fix_for_a_file_that_is_not_utf8(tmp_path):
    code = f"# coding: latin-1\n{ONE_LINE.replace('😀', '')}".encode("latin-1")
    [result] = sarif_run(checked(tmp_path, program("app", code)))["results"]
    assert result["properties"]["fix"] == "safe" and "fixes" not in result
