"""A bad row is reported with its file, its line and its cause."""

import subprocess
import sys

import pytest

from codemods.catalogue.loading import load, load_rows
from codemods.catalogue.s3.settings import S3Facts
from codemods.catalogue.schema import ResourceType
from codemods.catalogue.shapes import Shape
from codemods.errors import FileError

GOOD = "aws_vpc: {pulumi: ec2.Vpc}\n"


def error_of(tmp_path, text, schema=ResourceType, read=load_rows):
    path = tmp_path / "rows.yaml"
    path.write_bytes(text.encode("latin-1"))
    with pytest.raises(FileError) as caught:
        read(path, schema)
    assert caught.value.path == str(path)
    return caught.value


@pytest.mark.parametrize(
    ("row", "line", "cause"),
    [
        ("aws_eip:\n  fixed: [a]\n  fixt: [b]\n", 4, "unknown field `fixt`"),
        ("aws_eip:\n  fixed:\n  - a\n  - 7\n", 5, "Expected `str`, got `int`"),
        ("aws_eip:\n  pulumi: ec2.Eip\n  since: 4.10\n", 4, "got `float`"),
        ("aws_eip:\n  since: latest\n", 3, "matching regex"),
        ("aws_eip:\n  fixed: []\n  held_by: {types: []}\n", 4, "missing required field"),
        ("aws_eip: [a]\n", 2, "Expected `object`, got `array`"),
        ("aws_eip: {}\naws_vpc: {}\n", 3, "`aws_vpc` is given twice"),
        ("aws_eip: {fixed: [a}\n", 2, "expected ',' or ']'"),
        ("aws_eip: *nowhere\n", 2, "undefined alias"),
        ("aws_eip: !!python/name:builtins.print ''\n", 2, "could not determine a constructor"),
    ],
)
def test_a_bad_row_is_placed(tmp_path, row, line, cause):
    error = error_of(tmp_path, GOOD + row)
    assert error.line == line
    assert cause in error.message


def test_a_bad_node_is_placed_inside_a_shape(tmp_path):
    text = "a:\n  exists: {}\n  body:\n  - is: group\n    name: b\n    body:\n    - {is: feld}\n"
    error = error_of(tmp_path, text, Shape)
    assert error.line == 7
    assert "feld" in error.message


def test_a_file_that_is_one_schema_is_placed_too(tmp_path):
    assert error_of(tmp_path, "default_acl: private\nsettings: 3\n", S3Facts, load).line == 2


@pytest.mark.parametrize(
    ("text", "cause"), [("# nothing\n", "empty"), ("- a\n", "got `array`"), ("a: \xff", "UTF-8")]
)
def test_a_file_with_no_rows_is_refused(tmp_path, text, cause):
    assert cause in error_of(tmp_path, text).message


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(FileError, match="No such file"):
        load_rows(tmp_path / "rows.yaml", ResourceType)


def test_a_file_is_read_once_and_only_when_it_is_needed():
    program = """
import os, sys
sys.addaudithook(lambda event, args: event == "open" and print(os.path.basename(str(args[0]))))
from codemods import catalogue
catalogue.resource("aws_vpc"), catalogue.resource("aws_eip")
"""
    opened = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert [name for name in opened if name.endswith(".yaml")] == ["resources.yaml"]
