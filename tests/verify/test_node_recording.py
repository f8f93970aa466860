"""What the recorder makes of a TypeScript or JavaScript program."""

import json

import pytest

from codemods.verify.nodejs.packages import Node
from codemods.verify.process import CannotCheck
from codemods.verify.recording import Alias, ProgramError, record
from codemods.verify.values import Values
from tests.support import engines, node
from tests.support.cli import write_tree
from tests.support.node import PROJECT, program

pytestmark = pytest.mark.engines


@pytest.fixture
def recorded(tmp_path):
    def run(code, files=None, **options):
        files = {"Pulumi.yaml": PROJECT, "index.ts": program(code), **(files or {})}
        return node.recorded(write_tree(tmp_path, files), **options)

    return run


def by_name(recording):
    return {resource.name: resource for resource in recording.resources}


def test_what_the_program_is_given(recorded, monkeypatch):
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "hunter2")
    stack = """\
config:
  shop:tier: large
  shop:password: {secure: "v1:cipher"}
  shop:port: {secure: "v1:other"}
  shop:db: {user: app}
"""
    code = """
        const c = new pulumi.Config();
        process.env.TEAM += "!";
        new Thing(`${pulumi.getOrganization()}/${pulumi.getStack()}/${pulumi.getProject()}`, {
          env: { ...process.env, unset: process.env.STAGE ?? "none" },
          plain: [c.get("tier"), c.get("unset") ?? 0, c.requireObject("db")],
          missing: [c.require("domain"), c.requireBoolean("on"), c.requireNumber("n", { min: 3 })],
          choice: c.require("size", { allowedValues: ["s", "m"] }),
          password: c.requireSecret("password"),
          port: c.requireSecretNumber("port"),
          file: new pulumi.asset.FileAsset("Pulumi.yaml"),
        });
        const net = new pulumi.StackReference("acme/net/prod");
        new Thing("t", { vpc: net.requireOutput("vpcId"), subnet: net.outputs.subnetIds[1] });
        net.getOutput("teams").apply((teams) => teams.map((team: string) => new Thing(team)));
    """
    values = Values(env={"TEAM": "blue"}, stacks={"acme/net/prod": {"teams": ["red"]}})
    recording = recorded(code, {"Pulumi.prod.yaml": stack}, stack="acme/prod", values=values)
    found = by_name(recording)
    inputs = found["acme/prod/shop"].inputs
    assert "hunter2" not in json.dumps(inputs) and "v1:" not in json.dumps(inputs)
    assert (inputs["env"]["TEAM"], inputs["env"]["AWS_EC2_METADATA_DISABLED"]) == ("blue!", "true")
    assert inputs["plain"] == ["large", 0, {"user": "app"}]
    assert (inputs["missing"], inputs["choice"]) == (["config-domain", True, 3], "s")
    assert inputs["password"]["(secret)"].startswith("secret-")
    assert inputs["port"] == {"(secret)": 1}
    assert inputs["file"].startswith("content ")
    assert found["t"].inputs["subnet"].endswith("subnetIds-1")
    assert found["red"].place == "index.ts:23"
    assert {"config shop:domain", "secret shop:port", "unset variable STAGE"} < {
        *recording.stand_ins
    }
    assert [each for each in recording.stand_ins if "stack" in each] == [
        "output subnetIds of stack acme/net/prod",
        "output vpcId of stack acme/net/prod",
    ]


@pytest.mark.parametrize("major", [5, 7])
def test_functions_and_outputs_have_the_shape_that_programs_expect(recorded, major):
    code = """
        import * as aws from "@pulumi/aws";
        export = async () => {
          const { accountId } = await aws.getCallerIdentity({});
          const keys = (await aws.getAvailabilityZones()).names.map((zone) =>
            new aws.kms.Key(zone, { description: accountId }, { aliases: [{ name: "k" }] }));
          const statements = [{ resources: [keys[0].arn] }];
          const { json } = aws.iam.getPolicyDocumentOutput({ statements });
          const c = new aws.acm.Certificate("c", { domainName: "example.com" });
          new Thing("t", {
            policy: json.apply(JSON.parse),
            account: keys[0].arn.apply((arn) => arn.split(":")[4]),
            nested: c.domainValidationOptions[0].resourceRecordName,
            others: [c.status, c.pendingRenewal, c.tagsAll.Name, c.subjectAlternativeNames.length],
            read: aws.ec2.Vpc.get("v", "vpc-1").cidrBlock,
          });
          const config = new pulumi.Config();
          new aws.lambda.CallbackFunction("f", { callback: async () => config.get("tier") });
        };
    """
    token = "aws:index/getCallerIdentity:getCallerIdentity"
    values = Values(functions={token: {"accountId": "42"}}, resources={"c": {"status": "ISSUED"}})
    files = {"Pulumi.dev.yaml": "config: {'aws:region': eu-west-1}", "package.json": "{}"}
    recording = recorded(code, files, major=major, values=values)
    found = by_name(recording)
    key, inputs = found["eu-west-1c"], found["t"].inputs
    assert (key.inputs, key.place, key.aliases[0].name) == (
        {"description": "42"},
        "index.ts:14",
        "k",
    )
    assert key.variables["zone"] == "eu-west-1c"
    assert "arn:aws:" in json.dumps(inputs["policy"])
    assert (inputs["account"], inputs["read"]) == ("123456789012", "10.0.0.0/16")
    assert inputs["nested"].endswith("resourceRecordName")
    assert inputs["others"] == ["ISSUED", False, "key-Name", 3]
    assert f"function {token}" not in recording.stand_ins
    assert recording.sdks["@pulumi/aws"].startswith(f"{major}.")


def test_options_and_transforms_of_both_kinds(recorded):
    code = """
        const alias = ({ name, props, opts }: any) =>
          ({ props, opts: { ...opts, aliases: [{ name: `old-${name}` }] } });
        const protect = ({ props, opts }: any) => ({ props, opts: { ...opts, protect: true } });
        pulumi.runtime.registerResourceTransform(({ props, opts }) =>
          ({ props: { ...props, tag: "x" }, opts }));
        const parent = new Group("g", { transforms: [alias], transformations: [protect] });
        new Thing("other", {}, {
          dependsOn: new Thing("child", {}, { parent }),
          aliases: ["urn:pulumi:dev::shop::test:index:Thing::was"],
          deleteBeforeReplace: true,
          ignoreChanges: ["a"],
          retainOnDelete: true,
          replaceOnChanges: ["b"],
        });
    """
    found = by_name(recorded(code))
    child, other = found["child"], found["other"]
    assert ([each.name for each in child.aliases], child.options) == (
        ["old-child"],
        {"protect": True},
    )
    assert child.inputs == other.inputs == {"tag": "x"}
    assert other.aliases == (Alias(urn="urn:pulumi:dev::shop::test:index:Thing::was"),)
    assert other.options == {
        "depends_on": [child.urn],
        "delete_before_replace": True,
        "ignore_changes": ["a"],
        "retain_on_delete": True,
        "replace_on_changes": ["b"],
    }


MAKE = 'new pulumi.CustomResource("test:index:Thing", name);\n'
COMMON = f'const pulumi = require("@pulumi/pulumi");\nconst name = require("./name");\n{MAKE}'
MODULE = f'import * as pulumi from "@pulumi/pulumi";\nimport name from "./name.js";\n{MAKE}'
OPTIONS = "name: shop\nruntime:\n  name: nodejs\n  options:\n    "
LAYOUTS = {
    "JavaScript": {
        "Pulumi.yaml": f"{OPTIONS}typescript: false\n    nodeargs: --title=t\n",
        "index.js": COMMON,
        "name.js": "module.exports = process.title;",
    },
    "an ES module": {
        "package.json": '{"type": "module"}',
        "index.js": MODULE,
        "name.js": 'export default await Promise.resolve("t");',
    },
    "an ES module in TypeScript": {
        "package.json": '{"type": "module"}',
        "index.ts": MODULE.replace("import name", "interface Gone {} import name"),
        "name.ts": 'export default await Promise.resolve<string>("t");',
    },
    "a main file and a tsconfig": {
        "Pulumi.yaml": f"{OPTIONS}tsconfig: other.json\nmain: src/start.ts\n",
        "src/other.json": '{"compilerOptions": {"module": "node16", "moduleResolution": "node16"}}',
        "src/start.ts": MODULE.replace(".js", ""),
        "src/name.js": 'module.exports = "t";',
    },
    "a build that was not run": {
        "Pulumi.yaml": f"{OPTIONS}typescript: false\n",
        "package.json": '{"main": "bin/index.js"}',
        "tsconfig.json": '{"compilerOptions": {"outDir": "bin"}}',
        "index.ts": MODULE,
        "name.ts": 'export default "t";',
    },
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_way_to_lay_out_a_program(layout, tmp_path):
    write_tree(tmp_path, {"Pulumi.yaml": PROJECT, **LAYOUTS[layout]})
    interpreter = Node(engines.node(), engines.esm_node_modules().parent)
    recording = record(tmp_path, interpreter, checks_types=False)
    *_, entry, helper = LAYOUTS[layout]
    assert [(each.name, each.place) for each in recording.resources] == [("t", f"{entry}:3")]
    assert set(recording.files) == {entry, helper}
    assert not (tmp_path / "node_modules").exists()


def test_a_region_that_is_required_is_made_up(recorded):
    recording = recorded('new Thing(require("@pulumi/aws/config").requireRegion());')
    assert ([*by_name(recording)], recording.stand_ins) == (["us-east-1"], ("config aws:region",))


def test_es_modules_in_typescript_need_a_loader(tmp_path):
    write_tree(tmp_path, {"Pulumi.yaml": PROJECT, **LAYOUTS["an ES module in TypeScript"]})
    with pytest.raises(ProgramError, match="needs ts-node"):
        node.recorded(tmp_path)


def test_a_type_error_in_an_es_module_has_its_line(tmp_path):
    files = {"Pulumi.yaml": PROJECT, "package.json": '{"type": "module"}'}
    write_tree(tmp_path, {**files, "index.ts": '\nexport const n: number = "";'})
    with pytest.raises(ProgramError, match=r"^index\.ts:2: TSError: TS2322"):
        record(tmp_path, Node(engines.node(), engines.esm_node_modules().parent))


@pytest.mark.parametrize(
    ("code", "message", "lacks_input"),
    [
        ('new Thing("a").id.apply((id: any) => id.b.c);', "^index.ts:10: TypeError", False),
        ('pulumi.log.error("no way");', "no way", False),
        ("process.exitCode = 3;", "status 3", False),
        ('new Thing("a", { b: new Promise(() => {}) });', "status 1", False),
        ("const = 1;", "^index.ts:10: TSError: TS1134", False),
        ('require("absent-package");', "absent-package.*--node-modules", True),
        ('new pulumi.Config().requireObject("teams");', "^index.ts:10: .*shop:teams", True),
    ],
)
def test_an_error_is_never_a_recording(recorded, code, message, lacks_input):
    with pytest.raises(ProgramError, match=message) as raised:
        recorded(code)
    assert raised.value.lacks_input is lacks_input


def test_a_program_that_leaves_abruptly_is_no_recording(recorded):
    with pytest.raises(CannotCheck, match="node ended early"):
        recorded("process.exit(0);")


def test_the_time_limit_ends_the_program(recorded):
    with pytest.raises(CannotCheck, match="stopped after 2 seconds"):
        recorded("setInterval(() => {}, 50);", timeout=2)
