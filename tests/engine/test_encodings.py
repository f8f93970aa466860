"""Files that only say which versions are in force, in each encoding that their own reader takes."""

import pytest

from tests.support.cli import findings, write_tree
from tests.support.git import Repo

PROJECT = "name: app\nruntime: python\n"
BUCKET = 'from pulumi_aws import s3\n\ns3.Bucket("b", request_payer="Requester")\n'
PROGRAM = {"Pulumi.yaml": PROJECT, "__main__.py": BUCKET}
WITH_BOM = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


def saved(text, encoding):
    head = "\ufeff" if encoding in WITH_BOM else f"# coding: {encoding}\n"
    return f"{head}{text}\n# für später\n".replace("\n", "\r\n").encode(encoding)


def verdicts(folder, *more):
    return [each["fix"] for each in findings(folder, "--select", "pulumi-s3-split", *more)]


@pytest.mark.parametrize("encoding", [*WITH_BOM, "latin-1"])
def test_requirements_and_those_that_they_include(tmp_path, encoding):
    files = {"requirements.txt": "-r base.in", "base.in": "pulumi-aws==7.1.0"}
    write_tree(tmp_path, PROGRAM | {name: saved(text, encoding) for name, text in files.items()})
    assert verdicts(tmp_path) == ["safe"]


def test_requirements_at_the_base(tmp_path):
    pin = saved("pulumi-aws==7.1.0", "utf-16-le")
    repo = Repo.create(tmp_path, PROGRAM | {"requirements.txt": pin})
    more = 's3.Bucket("c", request_payer="BucketOwner")\n'
    repo.write({"requirements.txt": "pulumi-aws==7.2.0\n", "__main__.py": BUCKET + more})
    assert verdicts(tmp_path, "--new-only") == ["safe"]


def test_the_project_file(tmp_path):
    project = "name: app\nruntime: {name: python, options: {virtualenv: e}}"
    installed = {"e/Lib/site-packages/pulumi_aws-7.1.0.dist-info/METADATA": ""}
    write_tree(tmp_path, PROGRAM | installed | {"Pulumi.yaml": saved(project, "utf-16-le")})
    assert verdicts(tmp_path) == ["safe"]
