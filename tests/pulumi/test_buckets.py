"""Verdicts on a bucket: by the range of pulumi-aws, and by what its values may be."""

import pytest

from tests.support.cli import findings, stackmend, write_tree

HEAD = "import pulumi_aws as aws\n\n"
INLINE = 'b = aws.s3.Bucket("b", versioning={"enabled": True})\n'
BARE = 'b = aws.s3.Bucket("b")\n'
BESIDE = 'aws.s3.BucketCorsConfigurationV2("c", bucket=b.id, cors_rules=[])\n'
TWICE = 'aws.s3.BucketVersioningV2("v", bucket=b.id, versioning_configuration={})\n'
ENCRYPTED = """\
rule = {"apply_server_side_encryption_by_default": {"sse_algorithm": "AES256"}}
aws.s3.Bucket("b", server_side_encryption_configuration={"rule": rule})
"""


def program(folder, code, constraint):
    files = {"Pulumi.yaml": "name: a\nruntime: python\n", "__main__.py": HEAD + code}
    return write_tree(folder, files | {"requirements.txt": f"pulumi-aws{constraint}\n"})


def verdicts(folder, *arguments):
    found = findings(folder, "--ignore", "pulumi-upgrade", *arguments)
    return [(each["rule"], each["fix"]) for each in found]


@pytest.mark.parametrize("constraint", ["==4.38.0", "==5.43.0", ">=6,<7", "<7"])
def test_a_legacy_bucket_with_only_inline_settings_passes(constraint, tmp_path):
    result = stackmend(program(tmp_path, INLINE, constraint), "check")
    assert result.status == 0 and "pulumi-aws" not in result.out + result.err


@pytest.mark.parametrize("constraint", [">=6", ">=5,<8", ""])
def test_a_bucket_that_may_be_either_is_settled_by_the_version(constraint, tmp_path):
    [finding] = findings(program(tmp_path, INLINE, constraint))
    assert finding["fix"] == "none" and finding["message"].startswith("From pulumi-aws 7 on")
    assert verdicts(tmp_path, "--assume-version", "pulumi-aws=6") == []
    assert verdicts(tmp_path, "--assume-version", "pulumi-aws=7") == [("pulumi-s3-split", "safe")]


@pytest.mark.parametrize(
    ("code", "constraint", "fix"),
    [
        (INLINE + BESIDE, "<7,>=5", "safe"),
        (INLINE + BESIDE, "<7", "safe"),
        (INLINE + TWICE, "==6.83.0", "unsafe"),
        (BARE + BESIDE, ">=6", "safe"),
    ],
)
def test_a_legacy_bucket_that_fights_passes_once_it_is_fixed(code, constraint, fix, tmp_path):
    assert verdicts(program(tmp_path, code, constraint)) == [("pulumi-s3-ignore-changes", fix)]
    stackmend(tmp_path, "fix", "--unsafe-fixes")
    assert stackmend(tmp_path, "check").status == 0


@pytest.mark.parametrize(
    ("beside", "constraint"), [(BESIDE, ">=7"), (BESIDE, ""), (BESIDE.replace("V2", ""), ">=6")]
)
def test_todays_bucket_wipes_nothing(beside, constraint, tmp_path):
    assert verdicts(program(tmp_path, BARE + beside, constraint)) == []


@pytest.mark.parametrize(
    ("constraint", "fix", "is_noted"),
    [
        ("==7.12.0", "safe", False),
        ("==7.13.0", "unsafe", False),
        ("==7.24.0", "unsafe", False),
        ("==7.25.0", "safe", False),
        (">=7,<8", "safe", True),
    ],
)
def test_encryption_waits_for_a_sound_release(constraint, fix, is_noted, tmp_path):
    [finding] = findings(program(tmp_path, ENCRYPTED, constraint))
    assert finding["fix"] == fix and (fix == "safe" or "SSE-C" in finding["reason"])
    assert ("The version range admits that" in stackmend(tmp_path, "check").err) is is_noted


@pytest.mark.parametrize(
    ("guard", "fix"),
    [
        ("if days:", "safe"),
        ("if name and days is not None:", "safe"),
        ("if days is None or not name:\n        return\n    if name:", "safe"),
        ("if not days:\n        pass\n    else:", "safe"),
        ("if name or days:", "unsafe"),
        ("if days is None:", "unsafe"),
        ("if not days:\n        print()\n    if name:", "unsafe"),
        ("if days:\n        days = None if name else 1", "unsafe"),
    ],
)
def test_an_only_action_must_be_shown_to_be_there(guard, fix, tmp_path):
    rule = '{"enabled": True, "expiration": {"days": days}}'
    bucket = f"aws.s3.Bucket(name, lifecycle_rules=[{rule}])"
    code = f"def make(name, days: int | None):\n    {guard}\n        {bucket}\n"
    assert verdicts(program(tmp_path, code, ">=7")) == [("pulumi-s3-split", fix)]


@pytest.mark.parametrize(("acl", "is_noted"), [('"public-read"', False), ("ACL", True)])
def test_an_acl_that_may_turn_private_gets_a_note(acl, is_noted, tmp_path):
    program(tmp_path, f'ACL = "public-read"\naws.s3.Bucket("b", acl={acl})\n', ">=7")
    assert ("put-bucket-acl" in stackmend(tmp_path, "check").err) is is_noted
