import random

import pytest

from codemods.renames.identity import gives_access, identity_of, is_rotated
from codemods.renames.matcher import match
from codemods.renames.model import Code, Problem, Ref, Snapshot
from codemods.renames.wording import rename_message, unpaired_message, unpaired_reason

BUCKET, GRANT, ACCOUNT = "aws_s3_bucket", "google_project_iam_member", "google_service_account"


def res(key, type_=BUCKET, /, flags=None, **arguments):
    values = {k: v if type(v) is tuple else (v,) for k, v in arguments.items()}
    return Snapshot(key, type_, key, key, values, **(flags or {}))


def output(key, target):
    return res(key, "output", {"stateless": True}, value=Ref(target, "id"))


def grant(key, member, role="viewer"):
    return res(key, GRANT, project="p", role=role, member=member)


def outcome(before, after, known=None):
    renames, unpaired, _ = match(before, after, known)
    return {r.old.key: (r.new.key, "unsafe" if r.caveat else "safe") for r in renames} | {
        u.old.key: ([c.key for c in u.candidates], u.problem) for u in unpaired
    }


def test_a_physical_name_makes_it_safe_and_a_bare_resource_is_a_guess():
    assert outcome([res("a", bucket="x")], [res("b", bucket="x")]) == {"a": ("b", "safe")}
    assert outcome([res("a")], [res("b")]) == {"a": ("b", "unsafe")}


def test_users_vouch_for_a_rename_and_break_a_tie():
    before = [res("a"), res("b"), output("one", "a"), output("two", "b")]
    after = [res("c"), res("d"), output("one", "d"), output("two", "c")]
    assert outcome(before, after) == {"a": ("d", "safe"), "b": ("c", "safe")}


def test_a_rotation_is_unsafe_even_when_its_users_follow():
    before = [res("a", "random_password", length="9"), output("o", "a")]
    after = [res("b", "random_password", length="9"), output("o", "b")]
    [rename] = match(before, after).renames
    assert "rotation" in rename.caveat


def test_two_guesses_do_not_prove_each_other():
    before = [res("a"), res("pa", "aws_s3_bucket_policy", bucket=Ref("a"))]
    after = [res("b"), res("pb", "aws_s3_bucket_policy", bucket=Ref("b"))]
    assert outcome(before, after) == {"a": ("b", "unsafe"), "pa": ("pb", "unsafe")}


def test_references_follow_renames_but_not_replacements():
    before = [res("sa", ACCOUNT, account_id="ci"), grant("g", Ref("sa"))]
    renamed = [res("ci", ACCOUNT, account_id="ci"), grant("h", Ref("ci"))]
    replaced = [res("cd", ACCOUNT, account_id="cd"), grant("h", Ref("cd"))]
    assert outcome(before, renamed) == {"sa": ("ci", "safe"), "g": ("h", "safe")}
    assert outcome(before, replaced) == {}


def test_a_renamed_variable_is_no_difference():
    def version(variable, key):
        return [res(variable, "variable", {"stateless": True}), res(key, bucket=Ref(variable))]

    assert outcome(version("v", "a"), version("w", "b")) == {"a": ("b", "safe")}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (grant("a", "alice"), grant("b", "bob")),
        (grant("a", "alice"), grant("b", "alice", "owner")),
        (grant("a", Code("groups.x")), grant("b", Code("groups.y"))),
        (res("a", bucket=(Code("p"), "-x")), res("b", bucket=(Code("q"), "-y"))),
        (res("a", bucket=(Code("p"),)), res("b", bucket=(Code("p"), "-y"))),
        (res("a", bucket=Code("p")), res("a_2", bucket=(Code("q"), "-", Code("p")))),
        (
            res("a", "pulumi_aws.s3.BucketObjectv2", bucket="x", key="one"),
            res("b", "pulumi_aws.s3.BucketObjectv2", bucket="x", key="two"),
        ),
        (res("a", bucket="x", region="eu"), res("b", bucket="x", region="us")),
        (res("a", "aws_sqs_queue", name="x"), res("b", "aws_sns_topic", name="x")),
    ],
)
def test_another_identity_is_a_new_resource(old, new):
    assert outcome([old], [new]) == {}


def test_an_edit_is_named():
    [rename] = match([res("a", bucket="x", acl="1")], [res("b", bucket="x", acl="2")]).renames
    assert "differs in acl" in rename.caveat
    assert "with changes to acl" in rename_message(rename)


def test_defaults_tell_parameterised_names_apart():
    before = [res("a", bucket="eu", acl="x"), res("b", bucket="us", acl="x")]
    after = [
        res("c", bucket=Ref("v", "second", "us"), acl="x"),
        res("d", bucket=Ref("v", "first", "eu"), acl="x"),
    ]
    assert outcome(before, after) == {"a": ("d", "unsafe"), "b": ("c", "unsafe")}


def test_ties_and_near_ties_name_the_candidates():
    assert outcome([res("a")], [res("b"), res("c")]) == {"a": (["b", "c"], Problem.TIE)}
    vm = {"ami": "1", "subnet": "s"}
    after = [res("b", "aws_instance", size="m", **vm), res("c", "aws_instance", size="l", **vm)]
    [tie] = match([res("a", "aws_instance", size="s", **vm)], after).unpaired
    assert "b or c" in unpaired_message(tie)
    assert "Write an alias" in unpaired_reason(tie, "an alias")


def test_swapped_and_reused_names():
    before = [res("a", bucket="x"), res("b", bucket="y")]
    assert outcome(before, [res("a", bucket="y"), res("b", bucket="x")]) == {
        "a": (["b"], Problem.SWAP),
        "b": (["a"], Problem.SWAP),
    }
    assert outcome(before, [res("b", bucket="x"), res("c", bucket="y")]) == {
        "a": (["b"], Problem.NAME_TAKEN),
        "b": (["c"], Problem.NAME_IN_USE),
    }


def test_a_copy_is_no_rename():
    vm = {"ami": "1", "subnet": "s"}
    after = [res("a", "aws_instance", size="l", **vm), res("b", "aws_instance", size="s", **vm)]
    assert outcome([res("a", "aws_instance", size="s", **vm)], after) == {}


def test_a_resource_that_vanished_where_a_module_appeared():
    call = res("m", "registry/bucket", {"composite": True})
    assert outcome([res("a")], [call]) == {"a": (["m"], Problem.ABSORBED)}
    assert outcome([res("a"), call], [res("m", "registry/bucket", {"composite": True})]) == {}


def test_declared_moves_are_followed_and_not_reported():
    before, after = [res("a"), grant("g", Ref("a"))], [res("b"), grant("h", Ref("b"))]
    assert outcome(before, after, {"a": "b"}) == {"g": ("h", "safe")}


def test_a_long_shuffled_chain_is_told_apart_by_its_references():
    def chain(p):
        links = [res(f"{p}{i}", "x_y", after=Ref(f"{p}{i - 1}")) for i in range(1, 300)]
        random.Random(p).shuffle(links)
        return [res(f"{p}0", bucket="x"), *links]

    pairs = {old: new for old, (new, _) in outcome(chain("a"), chain("b")).items()}
    assert pairs == {f"a{i}": f"b{i}" for i in range(300)}


@pytest.mark.parametrize(
    ("types", "names"),
    [
        ("aws_s3_bucket aws:s3/bucketV2:BucketV2 pulumi_aws.s3.Bucket", ("bucket",)),
        ("aws_lambda_function pulumi_aws.lambda_.Function", ("function_name",)),
        ("google_service_account gcp:serviceaccount/account:Account", ("account_id",)),
        ("aws_instance pulumi_aws.ec2.Instance", ()),
    ],
)
def test_both_languages_share_what_names_an_object(types, names):
    for type_ in types.split():
        resource = res("a", type_, bucket="b", function_name="f", account_id="i", key_name="k")
        assert identity_of(resource).names == names


def test_grants_and_rotations_in_both_languages():
    for type_ in (GRANT, "pulumi_gcp.projects.IAMMember", "aws:iam:RolePolicyAttachment"):
        assert gives_access(res("a", type_))
    for type_ in ("aws_iam_access_key", "random:index/randomId:RandomId", "pulumi_tls.PrivateKey"):
        assert is_rotated(res("a", type_))
    assert not gives_access(res("a", "aws_autoscaling_policy"))
    assert not is_rotated(res("a", "azurerm_key_vault"))
