"""Settings and names as people write them: the verdict, and a piece of the patch or the reason."""

import pytest

from tests.support.cli import findings, stackmend, write_tree
from tests.support.git import Repo

HEAD = "import pulumi\nfrom elsewhere import f, x\nfrom pulumi_aws import s3, sqs\n\n"
PROJECT = {"Pulumi.yaml": "name: a\nruntime: python\n", "requirements.txt": "pulumi-aws>=7\n"}
RULE = '{"enabled": True, "prefix": f(), "expiration": {"days": 1}}'
LOG = '{"target_bucket": f()}'
OPTS = "opts=pulumi.ResourceOptions(protect=True)"
SHAPE, SHARED, BURIED = "doesn't show the shape", "arguments that are shared", "no statement can"


def outcome(folder):
    """The one finding's verdict; and the patched code on one line, or why there is none."""
    [finding] = findings(folder)
    assert stackmend(folder, "fix", "--unsafe-fixes").status == 0
    code = " ".join((folder / "__main__.py").read_text().split())
    return finding["fix"], finding["reason"] if finding["fix"] == "none" else code


@pytest.mark.parametrize(
    ("setup", "argument", "verdict", "piece"),
    [
        (f"v = {LOG}", "logging=v", "safe", 'target_bucket=v["target_bucket"]'),
        ("v = s3.BucketLoggingArgs(target_bucket=f())", "logging=v", "safe", "=v.target_bucket"),
        (f"v = None\nif x:\n    v = {LOG}", "logging=v", "safe", "if v: s3.BucketLogging("),
        (f"v = {LOG} or None", "logging=v", "safe", "if v: s3.BucketLogging("),
        (f'v = {LOG} if x else {{"target_prefix": "p"}}', "logging=v", "safe", 'v.get("target_'),
        (f"v = {LOG} if x else s3.BucketLoggingArgs()", "logging=v", "none", SHAPE),
        (f"v = [{RULE}]\nf(v)", "lifecycle_rules=v", "safe", '{"prefix": v[0]["prefix"]}'),
        (f"v = []\nv.append({RULE})\nf(v)", "lifecycle_rules=v", "safe", "in enumerate(v, 1)"),
        (f"v = [{RULE} for _ in x]\nf(v)", "lifecycle_rules=v", "safe", "in enumerate(v, 1)"),
        (f"v = [{RULE}, *x]\nf(v)", "lifecycle_rules=v", "none", SHAPE),
        (f"v = [{RULE}]", "lifecycle_rules=v if v else None", "safe", "rules=v,"),
        ("", f"lifecycle_rules=[{RULE}] or None", "safe", '"id": "rule-1"'),
        ("", 'website={"redirect_all_requests_to": f"https://{x}"}', "safe", '"protocol": "https"'),
        ("", 'website={"redirect_all_requests_to": f()}', "safe", "b_website = f() s3."),
        ("c = pulumi.Config()", 'versioning={"enabled": c.get("v")}', "none", "may be a string"),
        ('t = {"a": True}', 'versioning={"enabled": t[x]}', "safe", "if t[x]: s3."),
        ("def on():\n    return True", 'versioning={"enabled": on()}', "safe", "if on(): s3."),
        ("", 'versioning={"enabled": False, "mfa_delete": f()}', "none", "no use for `f()`"),
        ("", "acl=s3.CannedAcl.PUBLIC_READ", "unsafe", "acl=s3.CannedAcl.PUBLIC_READ, opts"),
        ('p = ["READ"]', 'grants=[{"id": "a", "permissions": p}]', "unsafe", "permission in p"),
        ("", 'grants=[{"id": "a", "permissions": x}]', "none", "may be an Output"),
        ('v = {"policy": "p", "bucket": "n"}', "**v", "safe", 'v = {"bucket": "n"}'),
        ('v = {"policy": "p"}\nf(v)', "**v", "none", SHARED),
        ('v = {}\nv["policy"] = "p"', "**v", "none", SHARED),
        ('v = {}\nv.update(policy="p")', "**v", "none", SHARED),
        ("", f'{OPTS}, **({{"policy": "p"}} if x else {{}})', "none", SHARED),
    ],
)
def test_a_setting(setup, argument, verdict, piece, tmp_path):
    code = f'{HEAD}{setup}\nb = s3.Bucket("b", {argument})\n'
    write_tree(tmp_path, PROJECT | {"__main__.py": code})
    found, text = outcome(tmp_path)
    assert found == verdict and piece in text


@pytest.mark.parametrize(
    ("statement", "piece"),
    [
        ("f(BUCKET.id)  # why", '# why b_bucket = s3.Bucket("b")'),
        ("y, z = BUCKET, 1", "y, z = b_bucket, 1"),
        ("b = BUCKET if x else None", "if b: s3.BucketPolicy("),
        ("all = {n: BUCKET for n in x if n}", "all = {} for n in x: if n: b_bucket ="),
        ('A = s3.Bucket\nB = A\nb = B("b", policy="p")', "s3.BucketPolicy("),
        ("y = 1; BUCKET", BURIED),
        ("with f(BUCKET):\n    pass", BURIED),
        ("g = lambda: BUCKET", BURIED),
        ("y = x or BUCKET", BURIED),
        ("y = [BUCKET for m in x for n in m]", BURIED),
    ],
)
def test_a_buckets_statement(statement, piece, tmp_path):
    code = HEAD + statement.replace("BUCKET", 's3.Bucket("b", policy="p")') + "\n"
    write_tree(tmp_path, PROJECT | {"__main__.py": code})
    assert piece in outcome(tmp_path)[1]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ('"%s-%s" % (E, "a")', "e-a"),
        ('"{}-{e}".format("a", e=E)', "a-e"),
        ('"-".join([E, "a"])', "e-a"),
        ('{"k": "v"}.get("j", "z")', "z"),
        ("x if not E else L[1]", "b"),
        ('f"{N:02d}-{N + 1}"', "01-2"),
        ('"a" if E == "e" else "b"', "a"),
        ("None or E.upper()", "E"),
    ],
)
def test_a_name_is_compared_by_its_text(name, text, tmp_path):
    def program(name):
        code = f'{HEAD}E, N, L = "e", 1, ["a", "b"]\nsqs.Queue({name}, name="q")\n'
        return PROJECT | {"__main__.py": code}

    repo = Repo.create(tmp_path, program(name))
    repo.write(program(repr(text)))
    assert findings(tmp_path) == []
    repo.write(program('"other"'))
    verdict, patched = outcome(tmp_path)
    assert verdict == "safe" and "Alias(" in patched
