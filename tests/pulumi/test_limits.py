"""Python that would crash libcst's native parser is refused, with its place."""

import subprocess

import pytest

from tests.support.cli import COMMAND, write_tree

GRANT = 'import pulumi_gcp as gcp\n\ngcp.storage.BucketIAMMember("a", role="r")\n'


@pytest.mark.parametrize(
    "code",
    [
        "x = " + "[" * 150 + "]" * 150,
        "x = " + "1 + " * 50_000 + "1",
        "x = a" + ".b()" * 50_000,
        "x = " + "'a' " * 50_000,
        "x = f'{" + "(" * 5_000 + "1" + ")" * 5_000 + "}'",
        "x = 1\n" * 200_000,
    ],
    ids=["brackets", "operators", "calls", "strings", "f-string", "size"],
)
def test_past_a_limit(code, tmp_path):
    write_tree(tmp_path, {"Pulumi.yaml": "name: a\n", "__main__.py": f"{GRANT}{code}\n"})
    done = subprocess.run([*COMMAND, "diff"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "__main__.py" in done.stderr and "past stackmend's limit" in done.stderr
