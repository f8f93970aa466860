import pytest

from tests.support.cli import findings, stackmend, write_tree

BUCKET = """\
resource "aws_s3_bucket" "a" {
  server_side_encryption_configuration {
    rule {
      apply_server_side_encryption_by_default {
        sse_algorithm = "AES256"
      }
    }
  }

  lifecycle_rule {
    enabled = true

    expiration {
      days = 1
    }
  }
}
"""


def project(folder, constraint, locked=None):
    files = {"main.tf": f'{BUCKET}\nprovider "aws" {{\n  version = "{constraint}"\n}}\n'}
    if locked:
        lock = f'provider "registry.terraform.io/hashicorp/aws" {{\n  version = "{locked}"\n}}\n'
        files[".terraform.lock.hcl"] = lock
    return write_tree(folder, files)


@pytest.mark.parametrize(
    ("constraint", "locked", "encryption", "lifecycle"),
    [
        ("6.21.0", None, "safe", "safe"),
        ("6.22.0", None, "unsafe", "safe"),
        ("6.40.0", None, "safe", "safe"),
        ("~> 6.30", None, "unsafe", "safe"),
        (">= 6, < 6.40", None, "unsafe", "safe"),
        ("~> 6.0", "6.39.0", "unsafe", "safe"),
        ("~> 6.30", "6.46.0", "safe", "safe"),
        ("~> 5.0", "5.86.0", "safe", "unsafe"),
        ("~> 5.0", "5.86.1", "safe", "safe"),
        ("~> 5.0, != 5.86.0", None, "safe", "safe"),
    ],
)
def test_a_faulty_release_in_use_is_unsafe(tmp_path, constraint, locked, encryption, lifecycle):
    found = findings(project(tmp_path, constraint, locked))
    assert [each["fix"] for each in found] == [encryption, lifecycle]
    assert "admits that" not in stackmend(tmp_path, "check").err


def test_a_range_that_spans_one_gets_a_note(tmp_path):
    assert {each["fix"] for each in findings(project(tmp_path, "~> 6.0"))} == {"safe"}
    assert "deploy the split with 6.40 or later" in stackmend(tmp_path, "diff").err


def test_an_assumption_does_not_hide_the_lock(tmp_path):
    found = findings(project(tmp_path, "~> 6.0", "6.39.0"), "--assume-version", "aws=6.46.0")
    assert found[0]["fix"] == "unsafe"
