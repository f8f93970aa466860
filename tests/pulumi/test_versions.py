"""The version of pulumi-aws in force decides whether `s3.Bucket` may be split."""

import pytest

from tests.support.cli import findings, stackmend, write_tree

PROGRAM = {
    "app/Pulumi.yaml": "name: app\nruntime: python\n",
    "app/__main__.py": 'from pulumi_aws import s3\n\ns3.Bucket("b", request_payer="Requester")\n',
}
LOCK = '[[package]]\nname = "pulumi-aws"\nversion = "{}"\n'
POETRY = '[tool.poetry.dependencies]\npulumi-aws = "{}"\n'


def verdict(folder, files):
    found = findings(write_tree(folder, PROGRAM | files), "--select", "pulumi-s3-split")
    return " ".join(each["fix"] for each in found) or "no finding"


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("pulumi-aws>=7,<8", "safe"),
        ("pulumi-aws>=7, <8", "safe"),
        ("pulumi_aws >= 7.0.0 , < 8.0.0  # a comment", "safe"),
        ("Pulumi-AWS (<8, >=7)", "safe"),
        ("pulumi-aws~=7.1", "safe"),
        ("pulumi-aws==7.*", "safe"),
        ("pulumi-aws==7.2.0 \\\n    --hash=sha256:00", "safe"),
        ("pulumi-aws>=6, <8", "none"),
        ("pulumi-aws", "none"),
        ("pulumi-awsx>=7", "none"),
        ('pulumi-aws==7.0.0; os_name == "nt"\npulumi-aws==6.0.0; os_name != "nt"', "none"),
    ],
)
def test_requirements(line, fix, tmp_path):
    assert verdict(tmp_path, {"app/requirements.txt": line}) == fix


@pytest.mark.parametrize(
    ("files", "fix"),
    [
        ({"app/pyproject.toml": '[project]\ndependencies = ["pulumi-aws>=7, <8"]\n'}, "safe"),
        ({"app/pyproject.toml": POETRY.format("^7.1")}, "safe"),
        ({"app/pyproject.toml": POETRY.format(">=7.0 <8.0")}, "safe"),
        ({"app/pyproject.toml": POETRY.format("^6.0 || ^7.0")}, "none"),
        ({"app/requirements.txt": "-r ../base.txt\n", "base.txt": "pulumi-aws>=7\n"}, "safe"),
        ({"uv.lock": LOCK.format("7.3.0"), "app/requirements.txt": "pulumi-aws>=6\n"}, "safe"),
        ({"app/poetry.lock": LOCK.format("6.83.0")}, "no finding"),
    ],
)
def test_projects_and_locks(files, fix, tmp_path):
    assert verdict(tmp_path, files) == fix


def test_a_bad_constraint_is_named(tmp_path):
    files = PROGRAM | {"app/requirements.txt": "pulumi\npulumi-aws>=seven\n"}
    result = stackmend(write_tree(tmp_path, files), "check")
    assert result.status == 2 and "app/requirements.txt:2" in result.err
