import json
import os

import pytest

from codemods.verify.process import CannotCheck
from codemods.verify.recording import Alias, ProgramError, record
from codemods.verify.values import Values
from tests.support import engines
from tests.support.verify import PROJECT

pytestmark = pytest.mark.engines


def by_name(recording):
    return {resource.name: resource for resource in recording.resources}


def test_the_program_gets_no_keys_and_an_empty_home(recorded, monkeypatch):
    for name in ("AWS_SECRET_ACCESS_KEY", "GITHUB_TOKEN", "STACKMEND_TOKEN", "PULUMI_ACCESS_TOKEN"):
        monkeypatch.setenv(name, "hunter2")
    code = """
        import os
        thing("t", {"env": dict(os.environ), "home": os.listdir(os.environ["HOME"])})
    """
    seen = recorded(code, values=Values(env={"TEAM": "blue"})).resources[0].inputs
    assert "hunter2" not in json.dumps(seen)
    assert seen["home"] == []
    assert seen["env"]["HOME"] != os.environ["HOME"]
    assert seen["env"]["AWS_EC2_METADATA_DISABLED"] == seen["env"]["NO_GCE_CHECK"] == "true"
    assert seen["env"]["TEAM"] == "blue"


def test_config_comes_from_the_stack_with_placeholders_for_secrets(recorded):
    files = {
        "Pulumi.yaml": PROJECT + "config:\n  size: {default: 2}\n  tier: small\n",
        "Pulumi.prod.yaml": """\
config:
  shop:tier: large
  shop:since: 2024-01-31
  shop:public: true
  aws:region: eu-west-1
  shop:password: {secure: "v1:cipher"}
  shop:port: {secure: "v1:other"}
  shop:db: {user: ann, key: {secure: "v1:nested"}}
""",
    }
    code = """
        c = pulumi.Config()
        thing(f"{pulumi.get_organization()}/{pulumi.get_stack()}", {
            "plain": [c.get_int("size"), c.get("tier"), c.get("since"), c.get_bool("public")],
            "other": [pulumi.Config("aws").get("region"), c.get("unset"), c.require("given")],
            "missing": [c.require("domain"), c.require("account"), int(c.require("poolSize"))],
            "key": pulumi.Output.from_input({})["URL"],
            "password": c.require_secret("password"),
            "port": c.require_secret_int("port"),
            "db": c.require_object("db"),
        })
    """
    recording = recorded(code, files, stack="acme/prod", values=Values(config={"given": "yes"}))
    inputs = by_name(recording)["acme/prod"].inputs
    assert inputs["plain"] == [2, "large", "2024-01-31", True]
    assert inputs["other"] == ["eu-west-1", None, "yes"]
    assert inputs["password"]["(secret)"].startswith("secret-")
    assert inputs["port"] == {"(secret)": 1}
    assert inputs["db"]["user"] == "ann"
    assert "v1:" not in json.dumps(inputs)
    assert inputs["missing"] == ["config-domain", "config-account", 1]
    assert {"config shop:domain", "key URL of a map"} <= set(recording.stand_ins)


def test_a_run_leaves_no_bytecode_for_the_program_to_find(recorded):
    code = 'import os, helper; thing("t", {"files": sorted(os.listdir())})'
    [thing] = recorded(code, {"helper.py": ""}).resources
    assert thing.inputs["files"] == ["Pulumi.yaml", "__main__.py", "helper.py"]


def test_stack_references_have_any_output(recorded):
    code = """
        net = pulumi.StackReference("acme/net/prod")
        thing("t", {"vpc": net.require_output("vpc_id"), "subnet": net.get_output("subnet_ids")[1]})
        net.get_output("teams").apply(lambda teams: [thing(team) for team in teams])
        pulumi.export("zone", net.outputs["zone"])
    """
    recording = recorded(code, values=Values(stacks={"acme/net/prod": {"teams": ["red"]}}))
    assert set(by_name(recording)) == {"acme/net/prod", "t", "red"}
    assert by_name(recording)["t"].inputs["subnet"].endswith("subnet_ids-1")
    assert recording.stand_ins == (
        "output subnet_ids of stack acme/net/prod",
        "output vpc_id of stack acme/net/prod",
        "output zone of stack acme/net/prod",
    )


@pytest.mark.parametrize("major", [5, 7])
def test_functions_and_outputs_have_the_shape_that_programs_expect(tmp_path, major):
    (tmp_path / "Pulumi.yaml").write_text(PROJECT)
    (tmp_path / "Pulumi.dev.yaml").write_text("config: {'aws:region': eu-west-1}")
    (tmp_path / "__main__.py").write_text("""\
import json
import pulumi_aws as aws

for zone in aws.get_availability_zones().names:
    key = aws.kms.Key(zone, description=aws.get_caller_identity().account_id)
document = aws.iam.get_policy_document_output(statements=[{"resources": [key.arn]}])
aws.kms.Key("policy", policy=document.json.apply(lambda text: json.dumps(json.loads(text))))
aws.kms.Key("account", description=key.arn.apply(lambda arn: arn.split(":")[4]))
certificate = aws.acm.Certificate("c", domain_name="example.com")
aws.kms.Key("nested", description=certificate.domain_validation_options[0].resource_record_name)
aws.kms.Key("supplied", description=certificate.status)
""")
    token = "aws:index/getCallerIdentity:getCallerIdentity"
    values = Values(functions={token: {"accountId": "42"}}, resources={"c": {"status": "ISSUED"}})
    recording = record(tmp_path, engines.pulumi_python(major), values=values)
    found = by_name(recording)
    assert found["eu-west-1c"].inputs == {"description": "42"}
    assert found["eu-west-1c"].place == "__main__.py:5"
    assert "arn:aws:" in found["policy"].inputs["policy"]
    assert found["account"].inputs == {"description": "123456789012"}
    assert found["nested"].inputs["description"].endswith("resourceRecordName")
    assert found["supplied"].inputs == {"description": "ISSUED"}
    assert f"function {token}" not in recording.stand_ins


def test_transforms_of_both_kinds_are_applied(recorded):
    found = by_name(
        recorded("""
            def alias(args):
                more = ResourceOptions(aliases=[Alias(name="old-" + args.name)])
                return pulumi.ResourceTransformResult(args.props, args.opts.merge(more))
            def tag(args):
                return pulumi.ResourceTransformResult({**args.props, "tag": "x"}, args.opts)
            def protect(args):
                more = ResourceOptions(protect=True)
                return pulumi.ResourceTransformationResult(args.props, args.opts.merge(more))
            pulumi.runtime.register_resource_transform(tag)
            thing("child", parent=group("g", transforms=[alias], transformations=[protect]))
            thing("other")
        """)
    )
    assert found["child"].aliases == (Alias(name="old-child"),)
    assert found["child"].options == {"protect": True}
    assert found["other"].aliases == ()
    assert found["child"].inputs == found["other"].inputs == {"tag": "x"}


@pytest.mark.parametrize(
    ("code", "message", "lacks_input"),
    [
        ('thing("a").id.apply(lambda _: 1 / 0)', "__main__.py:10: ZeroDivisionError", False),
        ('pulumi.log.error("no way")', "no way", False),
        ("import sys; sys.exit(3)", "SystemExit: 3", False),
        ("import absent_package", "see --python", True),
        ('import os; os.environ["TEAM"]', "set the variable in --values", True),
        ('pulumi.Config().require_object("teams")', "shop:teams", True),
    ],
)
def test_an_error_is_never_a_recording(recorded, code, message, lacks_input):
    with pytest.raises(ProgramError, match=message) as raised:
        recorded(code)
    assert raised.value.lacks_input is lacks_input


def test_a_program_that_leaves_abruptly_is_no_recording(recorded):
    with pytest.raises(CannotCheck, match="ended early, with status 0"):
        recorded("import os; os._exit(0)")


def test_the_time_limit_ends_the_program(recorded):
    with pytest.raises(CannotCheck, match="stopped after 2 seconds"):
        recorded("import time; time.sleep(600)", timeout=2)
