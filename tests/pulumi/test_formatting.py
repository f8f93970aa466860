"""ruff lays out what a fix changed, with the user's settings, and nothing else."""

import subprocess

import pytest

from tests.support.cli import stackmend, write_tree
from tests.support.golden import cases

HEAD = "import pulumi\nimport pulumi_gcp as gcp\n\n"
GRANT = 'gcp.storage.BucketIAMMember("a", role="roles/viewer")\n'
OPTS = "opts=pulumi.ResourceOptions(delete_before_replace=True)"
ONE_LINE = GRANT.replace(")", f", {OPTS})")
WRAPPED = f'gcp.storage.BucketIAMMember(\n    "a", role="roles/viewer", {OPTS}\n)\n'
UNTIDY = "x = {  'a':1,\n  'b' : 2 }\n"


def fixed(folder, code, **files):
    write_tree(folder, {"Pulumi.yaml": "name: a\n", "__main__.py": HEAD + code, **files})
    result = stackmend(folder, "fix", "--assume-version", "pulumi-aws=7")
    assert result.status == 0, result.err
    assert {path.name for path in folder.iterdir()} == {"Pulumi.yaml", "__main__.py", *files}
    return (folder / "__main__.py").read_text().removeprefix(HEAD)


@pytest.fixture
def ruff_calls(monkeypatch):
    calls, run = [], subprocess.check_output

    def counted(command, **options):
        calls.extend(word for word in command if word == "format")
        return run(command, **options)

    monkeypatch.setattr(subprocess, "check_output", counted)
    return calls


@pytest.mark.parametrize("other", ["", UNTIDY], ids=["formatted", "by hand"])
@pytest.mark.parametrize(
    ("name", "settings", "expected"),
    [
        ("ruff.toml", "", WRAPPED),
        ("ruff.toml", "line-length = 120", ONE_LINE),
        ("ruff.toml", "line-length = 120\n[format]\nline-ending = 'cr-lf'", ONE_LINE),
        ("ruff.toml", "force-exclude = true\nexclude = ['*.py']", WRAPPED),
        ("pyproject.toml", "[tool.ruff]\nline-length = 120", ONE_LINE),
        ("pyproject.toml", "[tool.black]\nline-length = 120", ONE_LINE),
        ("ruff.toml", "line-length = 120\nrequired-version = '==0.0.1'", ONE_LINE),
        ("ruff.toml", "line-length = 'wide'", WRAPPED),
        ("ruff.toml", "not toml [", WRAPPED),
    ],
)
def test_settings_good_and_bad(name, settings, expected, other, tmp_path):
    assert fixed(tmp_path, other + GRANT + other, **{name: settings}) == other + expected + other


@pytest.mark.parametrize("mark", ["# fmt: off\n", "# yapf: disable\n", "fmt: str\n"])
@pytest.mark.parametrize("other", ["", UNTIDY], ids=["formatted", "by hand"])
def test_where_formatting_is_off_new_code_is_still_laid_out(mark, other, tmp_path):
    assert fixed(tmp_path, mark + other + GRANT) == mark + other + WRAPPED


def test_without_ruff_the_patch_is_right_but_long(tmp_path, monkeypatch):
    monkeypatch.setattr("codemods.python.writing.formatting.find_ruff_bin", lambda: "missing")
    assert fixed(tmp_path, GRANT) == ONE_LINE


def test_in_a_statement_laid_out_by_hand_only_the_changed_item_is_wrapped(tmp_path):
    code = "grants = [\n    {}    [1 , 2],\n]\n"
    item = GRANT.replace(")", "),")
    wrapped = WRAPPED.replace("\n", "\n    ").replace(")\n    )\n    ", ")\n    ),\n")
    wrapped = wrapped.replace('", ', '",\n        ').replace("True)", "True),")
    assert fixed(tmp_path, code.format(item)) == code.format(wrapped)


@pytest.mark.parametrize("comment", ["", "  # why"])
def test_a_last_item_with_no_comma_is_wrapped_and_gets_none(comment, tmp_path):
    code = 'gcp.storage.BucketIAMMember(\n    "a" ,\n    opts=pulumi.ResourceOptions({}){}\n)\n'
    given = "parent=a_parent, depends_on=[a_long_name]"
    wrapped = f"\n        {given}, delete_before_replace=True\n    "
    assert fixed(tmp_path, code.format(given, comment)) == code.format(wrapped, comment)


def test_a_retention_that_wins_a_merge_is_written_as_it_is(tmp_path):
    code = (
        "import pulumi_aws as aws\ndef f(opts):\n  b = aws.s3.Bucket('b', request_payer='x',"
        " opts=pulumi.ResourceOptions.merge(opts, pulumi.ResourceOptions(retain_on_delete=True)))\n"
    )
    assert "(parent=b, retain_on_delete=True)" in fixed(tmp_path, code)


def test_new_statements_follow_an_odd_indentation_and_keep_a_string(tmp_path):
    code = (
        "import pulumi_aws as aws\nif a:\n\tpass\ndef f():\n   b = aws.s3.Bucket( 'b',\n"
        "      tags = {},\n      request_payer='Requester',\n      policy='''{\n x}''',\n   )\n"
    )
    text = fixed(tmp_path, code)
    compile(text, "", "exec")
    assert "'''{\n x}'''" in text and "aws.s3.Bucket( 'b',\n      tags = {},\n   )\n" in text
    assert "\n   aws.s3.BucketRequestPaymentConfiguration(\n   \t'b-request-payer',\n" in text


@pytest.mark.parametrize("other", ["", UNTIDY], ids=["formatted", "by hand"])
def test_many_findings_take_two_calls_and_check_none(other, tmp_path, ruff_calls):
    write_tree(tmp_path, {"Pulumi.yaml": "name: a\n", "__main__.py": HEAD + GRANT})
    assert stackmend(tmp_path, "check").status == 1 and not ruff_calls
    grants = [GRANT.replace('"a"', f'"{number}"') for number in range(200)]
    assert fixed(tmp_path, other + "".join(grants)).count(f"{OPTS}\n)") == 200
    assert len(ruff_calls) == 2


@pytest.mark.parametrize("case", [c for c in cases("pulumi-[is]*") if not c.is_twin], ids=str)
def test_a_line_laid_out_by_hand_stays_and_changes_nothing_else(case, tmp_path):
    def untidied(files):
        ending = b"pass ;  pass\n"
        return {name: data + ending * name.endswith(".py") for name, data in files.items()}

    stackmend(case.lay_out(tmp_path, untidied), "fix", "--unsafe-fixes", *case.arguments)
    for name, expected in untidied(case.files("after-unsafe")).items():
        assert lines((tmp_path / name).read_bytes()) == lines(expected)


def lines(data):
    """A new statement keeps a blank line between itself and the next."""
    return [line for line in data.split(b"\n") if line.strip()]
