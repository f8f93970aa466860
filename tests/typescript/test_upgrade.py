"""The ways in which people write in TypeScript what a row is about, each with its result."""

import json

import pytest

import codemods
from tests.support.cli import write_tree
from tests.support.node import type_errors

HEAD = 'import * as aws from "@pulumi/aws";\nimport * as pulumi from "@pulumi/pulumi";\n'
PROJECT = {
    "Pulumi.yaml": "name: a\nruntime: nodejs\n",
    "package.json": '{"dependencies": {"@pulumi/aws": "^5.43.0"}}\n',
}
CLUSTER = 'new aws.redshift.Cluster("a", { clusterIdentifier: "a", nodeType: "b", %s });'
STREAM = (
    'new aws.kinesis.FirehoseDeliveryStream("a", {\n'
    '    destination: "extended_s3",\n    extendedS3Configuration: %s,\n});'
)
S3 = '{ roleArn: "a", bucketArn: "b", bufferSize: 10 }'
DATABASE = 'new aws.rds.Instance("a", { instanceClass: "b" })'


def upgraded(folder, code):
    """The code after the safe fixes, with spaces evened out, and the outcome."""
    files = code if isinstance(code, dict) else {"index.ts": code}
    files = {x: f"{HEAD * ('@pulumi/aws' not in y)}{y}\n" for x, y in files.items()}
    write_tree(folder, PROJECT | files)
    outcome = codemods.fix(folder, upgrade={"pulumi-aws": "7"})
    assert not outcome.errors
    return " ".join("".join((folder / path).read_text() for path in files).split()), outcome


def left(outcome):
    return [(each.change, each.fix) for each in outcome.findings]


CURED = {
    "a deep import of a class": (
        'import { BucketV2 } from "@pulumi/aws/s3/bucketV2";\nnew BucketV2("a");',
        'Bucket("a")',
    ),
    "an import under another name": (
        'import { BucketV2 as Store } from "@pulumi/aws/s3";\nnew Store("a");',
        '("a")',
    ),
    "a module that is gone, as a namespace": (
        'import * as elb from "@pulumi/aws/elasticloadbalancingv2";\nnew elb.TargetGroup("a");',
        'lb.TargetGroup("a")',
    ),
    "a module that is gone, by name": (
        'import { elasticloadbalancingv2 } from "@pulumi/aws";\n'
        'new elasticloadbalancingv2.TargetGroup("a");',
        'import { lb } from "@pulumi/aws"; new lb.TargetGroup("a");',
    ),
    "a name that is gone, in a pattern": (
        "const { ManagedPolicies } = aws.iam;\nconst { BucketV2, BucketObject } = aws.s3;\n"
        'export const a = [ManagedPolicies.ReadOnlyAccess, new BucketV2("a"), BucketObject];',
        'pulumi"; const { BucketObject } = aws.s3; export const a = [aws.iam.ManagedPolicy.',
    ),
    "a module that is gone, in a constant": (
        'const elb = aws.elasticloadbalancingv2;\nnew elb.TargetGroup("a");',
        'pulumi"; new aws.lb.TargetGroup("a");',
    ),
    "require": (
        {"index.js": 'const { BucketAclV2 } = require("@pulumi/aws").s3;\nnew BucketAclV2("a");'},
        'const { BucketAcl } = require("@pulumi/aws").s3; new BucketAcl("a");',
    ),
    "a re-export": (
        {
            "index.ts": 'import { Eip } from "./sdk";\nnew Eip("a", { vpc: true });',
            "sdk.ts": 'export { Eip } from "@pulumi/aws/ec2";',
        },
        '{ domain: "vpc" }',
    ),
    "a type import": (
        'import type { BucketV2, BucketV2Args } from "@pulumi/aws/s3";\n'
        "export type Both = [BucketV2, BucketV2Args];",
        'import type { Bucket, BucketArgs } from "@pulumi/aws/s3";',
    ),
    "a field's type": (
        'export class Site {\n    store: aws.s3.BucketV2 = new aws.s3.BucketV2("a");\n}',
        'store: aws.s3.Bucket = new aws.s3.Bucket("a");',
    ),
    "a static method": (
        'export const old = aws.s3.BucketV2.get("a", "b");',
        'aws.s3.Bucket.get("a", "b")',
    ),
    "a nested type from its own file": (
        'import * as inputs from "@pulumi/aws/types/input";\n'
        "export type Rule = inputs.s3.BucketLifecycleConfigurationV2Rule;",
        "inputs.s3.BucketLifecycleConfigurationRule;",
    ),
    "a nested output type": (
        "export type Rule = aws.types.output.s3.BucketCorsConfigurationV2CorsRule;",
        "aws.types.output.s3.BucketCorsConfigurationCorsRule;",
    ),
    "a look-up that moved, with its types": (
        "const filters: aws.types.input.GetAmiFilter[] = [];\n"
        "export const image: Promise<aws.GetAmiResult> = aws.getAmi({ filters });\n"
        "export const lazy = aws.getAmiOutput({ filters });",
        "aws.types.input.ec2.GetAmiFilter[] = []; export const image: "
        "Promise<aws.ec2.GetAmiResult> = aws.ec2.getAmi({ filters }); "
        "export const lazy = aws.ec2.getAmiOutput(",
    ),
    "an alias": (
        'new aws.s3.BucketV2("a", {}, { aliases: [{ name: "b" }] });',
        '{ name: "b", type: "aws:s3/bucketV2:BucketV2" }',
    ),
    "a subclass": (
        "export class Address extends aws.ec2.Eip {\n"
        "    constructor(name: string) {\n        super(name, { vpc: true });\n    }\n}",
        'super(name, { domain: "vpc" })',
    ),
    "a value that becomes a list on one branch": (
        "const { R } = process.env;\n"
        'new aws.Provider("a", { assumeRole: R ? { roleArn: R } : undefined });',
        "assumeRoles: R ? [{ roleArn: R }] : undefined",
    ),
    "typed arguments": (
        'const args: aws.ec2.EipArgs = { vpc: true };\nnew aws.ec2.Eip("a", args);',
        '= { domain: "vpc" };',
    ),
    "a quoted key": ('new aws.ec2.Eip("a", { "vpc": true });', '{ "domain": "vpc" }'),
    "a conditional spread": (
        'export const make = (on: boolean) => new aws.ec2.Eip("a", { ...(on && { vpc: true }) });',
        '...(on && { domain: "vpc" })',
    ),
    "an Input": (
        'export const make = (vpc: pulumi.Input<boolean>) => new aws.ec2.Eip("a", { vpc });',
        "domain: pulumi.output(vpc).apply(",
    ),
    "a nested object in a constant": (f"const s3 = {S3};\n" + STREAM % "s3", "bufferingSize: 10"),
    "a nested object in a callback": (
        STREAM % f'pulumi.output("x").apply(() => ({S3}))',
        "bufferingSize: 10",
    ),
    "a default": (CLUSTER % "port: 1", 'encrypted: "false", publiclyAccessible: true'),
    "a flag that is text now": (
        "const on = new pulumi.Config().requireBoolean('on');\n" + CLUSTER % "encrypted: on",
        "encrypted: `${on}`",
    ),
    "one that may be absent": (
        "const on = new pulumi.Config().getBoolean('on');\n" + CLUSTER % "encrypted: on",
        "encrypted: `${on ?? false}`",
    ),
    "one that may be an Output": (
        f"export const make = (encrypted?: pulumi.Input<boolean>) => {CLUSTER % 'encrypted'}",
        ".output(encrypted ?? false)",
    ),
    "one that is an Output": (
        "const on = new pulumi.Config().requireSecretBoolean('on');\n" + CLUSTER % "encrypted: on",
        "pulumi.output(on).apply((value) => `${value}`)",
    ),
    "a number that may be absent, or an Output": (
        "export const make = (size?: pulumi.Input<number>) =>\n"
        '    new aws.apigateway.RestApi("a", { minimumCompressionSize: size });',
        "size !== undefined ? pulumi.output(size).apply(",
    ),
    "constants that meet no others": (
        "const { ManagedPolicies: all } = aws.iam;\nconst region = aws.USEast1Region;\n"
        "const policies = [all.ReadOnlyAccess];\nlet other: aws.Region = aws.USEast1Region;\n"
        'other = "us-west-2";\nexport const names = policies.map((it) => it + region + other);',
        "const region = aws.Region.USEast1;",
    ),
    "a read in a callback": (
        "export const region = aws.getRegion().then((it) => it.name);",
        "(it) => it.region",
    ),
    "a read after await": (
        "export const region = async () => (await aws.getRegion({})).name;",
        "(await aws.getRegion({})).region",
    ),
    "a read of an Output": (
        "export const region = pulumi.output(aws.getRegion()).name;",
        "pulumi.output(aws.getRegion()).region",
    ),
    "a read among several": (
        "export const region = pulumi.all([aws.getRegionOutput(), aws.getPartitionOutput()])\n"
        "    .apply(([here, part]) => here.name + part.partition);",
        "here.region + part.partition",
    ),
    "a read in a pattern": (f"export const {{ id }} = {DATABASE};", "{ identifier: id }"),
    "a read of a field": (
        f"export class Data {{\n    db = {DATABASE};\n    label = this.db.id;\n}}",
        "this.db.identifier",
    ),
    "a read in another file": (
        {
            "index.ts": 'import { db } from "./db";\nexport const label = db?.id;',
            "db.ts": f"export const db = {DATABASE};",
        },
        "db?.identifier",
    ),
    "a policy's constant": (
        'import { ManagedPolicies } from "@pulumi/aws/iam";\n'
        "export const policy = ManagedPolicies.ReadOnlyAccess;",
        'import { ManagedPolicy } from "@pulumi/aws/iam"; export const policy = ManagedPolicy.',
    ),
    "a type by name": (
        'import { ARN, iam } from "@pulumi/aws";\nexport type Both = [ARN, iam.Role];',
        'import { iam } from "@pulumi/aws"; export type Both = [string, iam.Role];',
    ),
}

LEFT_ALONE = [
    "const aws = { ec2: { Eip: class {} } };\nnew aws.ec2.Eip('a', { vpc: true }); // @pulumi/aws",
    'new aws.iam.Policy("a", { policy: { Version: "2012-10-17", Statement: [] } });',
    "export const name = aws.getRegion().then(() => ({ name: 1 })).then((it) => it.name);",
    "export class Data extends pulumi.ComponentResource {\n"
    f"    name = 'a';\n    db = {DATABASE};\n"
    "    label = (pick: (from: object) => { name: string }) => pick({ db: this.db }).name;\n}",
    'const make = ({ vpc, ...rest }: { vpc: boolean }) => new aws.ec2.Eip("a", rest);\n'
    "make({ vpc: true });",
    CLUSTER % 'encrypted: "true", publiclyAccessible: false',
    CLUSTER % 'encrypted: pulumi.output("true"), publiclyAccessible: false',
    "export const filter: aws.types.input.ec2.GetAmiFilter = { name: 'a', values: [] };",
]

HELD_BACK = {
    "a type of the project's that names the key": (
        'const args: { vpc: boolean } = { vpc: true };\nnew aws.ec2.Eip("a", args);',
        ("eip-vpc", "unsafe"),
    ),
    "what a caller passes": (
        'const make = (args: aws.ec2.EipArgs) => new aws.ec2.Eip("a", { ...args });\n'
        "const made = make({ vpc: true });\nexport const id = made.id;",
        ("eip-vpc", "unsafe"),
    ),
    "what a component is given in a field": (
        "class Net {\n    constructor(args: { address: { vpc: boolean } }) {\n"
        '        new aws.ec2.Eip("a", args.address);\n    }\n}\n'
        "const address = { vpc: true };\nconst all = { address };\nnew Net(all);",
        ("eip-vpc", "unsafe"),
    ),
    "a type that picks what the new one lacks": (
        'export type Versions = aws.s3.BucketV2Args["versionings"];',
        ("bucket-v2", "unsafe"),
    ),
    "a key that is set later": (
        'const args: aws.ec2.EipArgs = {};\nargs.vpc = true;\nnew aws.ec2.Eip("a", args);',
        ("eip-vpc", "none"),
    ),
    "a class in a constant": (
        'const Store = aws.s3.BucketV2;\nexport const made = new Store("a");',
        ("bucket-v2", "none"),
    ),
    "an alias that serves others": (
        'const was = { name: "b" };\nnew aws.s3.BucketV2("a", {}, { aliases: [was] });\n'
        'new aws.sqs.Queue("a", {}, { aliases: [was] });',
        ("bucket-v2", "unsafe"),
    ),
    "a policy that is gone under both names": (
        "export const policy = aws.iam.ManagedPolicies.AWSLambdaFullAccess;",
        ("node-dropped-policies", "none"),
    ),
    "one that is read by a string": (
        'export const policy = aws.iam.ManagedPolicies["AWSLambdaFullAccess"];',
        ("node-dropped-policies", "none"),
    ),
    "a read of what `get` gives": (
        {
            "index.ts": 'import { old } from "./old";\nexport const on = old.versionings[0];',
            "old.ts": 'export const old = aws.s3.BucketV2.get("a", "b");',
        },
        ("bucket-v2", "unsafe"),
    ),
    "a pattern of the type": (
        "export const first = ({ websites }: aws.s3.BucketV2) => websites[0];",
        ("bucket-v2", "unsafe"),
    ),
    "a type that is exported": (
        'import { ARN } from "@pulumi/aws";\nexport const a: ARN = "a";\nexport type { ARN };',
        ("node-arn-type", "none"),
    ),
    "a name that is passed on": (
        'export { ManagedPolicies as Policies } from "@pulumi/aws/iam";',
        ("node-managed-policies", "none"),
    ),
    **{
        f"a constant that gives its type to {name}": (code, ("node-enum-constants", "unsafe"))
        for name, code in {
            "a variable": 'let r = aws.USEast1Region;\nr = "us-west-2";',
            "a copy": 'const a = aws.USEast1Region;\nlet r = a;\nr = "us-west-2";',
            "a parameter": "export const f = (r = aws.USEast1Region) => r;",
            "a field": 'class A {\n  r = aws.USEast1Region;\n  f() { this.r = "us-west-2"; }\n}',
            "a key": 'const a = { r: aws.USEast1Region };\nexport const b = a.r === "us-west-2";',
            "a list": 'const all = [aws.USEast1Region];\nall.includes("us-west-2");',
        }.items()
    },
    "a policy that gives its type to a list": (
        'const all = [aws.iam.ManagedPolicies.ReadOnlyAccess];\nall.push("arn");',
        ("node-managed-policies", "unsafe"),
    ),
    "the old client": ("export const client = new aws.sdk.S3();", ("node-sdk-property", "none")),
}


@pytest.mark.parametrize(("code", "expected"), CURED.values(), ids=CURED)
def test_it_is_cured_safely(code, expected, tmp_path):
    text, outcome = upgraded(tmp_path, code)
    assert expected in text
    assert "V2" not in text.replace("aws:s3/bucketV2:BucketV2", "")
    assert left(outcome) == []


@pytest.mark.engines
def test_the_new_sdk_takes_each_cure(tmp_path):
    for name, (code, _) in CURED.items():
        upgraded(tmp_path / name, code)
    errors = type_errors([tmp_path / name for name in CURED])
    assert {folder.name: found for folder, found in errors.items() if found} == {}


@pytest.mark.parametrize("code", LEFT_ALONE)
def test_it_is_left_alone(code, tmp_path):
    text, outcome = upgraded(tmp_path, code)
    assert text.endswith(" ".join(code.split()))
    assert left(outcome) == []


@pytest.mark.parametrize(("code", "expected"), HELD_BACK.values(), ids=HELD_BACK)
def test_it_is_reported(code, expected, tmp_path):
    assert left(upgraded(tmp_path, code)[1]) == [expected]


def test_a_policy_that_is_gone_keeps_its_old_name(tmp_path):
    names = "aws.iam.ManagedPolic{}.ReadOnlyAccess, aws.iam.ManagedPolicies.AWSConfigRole"
    text, _ = upgraded(tmp_path, f"console.log({names.format('ies')});")
    assert names.format("y") in text


def test_a_library_moves_its_own_copy_and_widens_what_it_takes_from_its_users(tmp_path):
    def manifest(*kinds):
        return json.dumps({kind: {"@pulumi/aws": "^6.9.0"} for kind in kinds})

    code = f'{HEAD}export const make = () => new aws.sqs.Queue("a");\n'
    files = {
        "package.json": manifest("devDependencies", "peerDependencies"),
        "src/index.ts": code,
        "example/package.json": manifest("dependencies"),
        "example/Pulumi.yaml": PROJECT["Pulumi.yaml"],
        "example/index.ts": code,
    }
    codemods.fix(write_tree(tmp_path, files), upgrade={"pulumi-aws": "7"})
    assert json.loads((tmp_path / "package.json").read_text()) == {
        "devDependencies": {"@pulumi/aws": "^7.0.0"},
        "peerDependencies": {"@pulumi/aws": ">=6.9 <8.0"},
    }


@pytest.mark.parametrize(
    "code",
    [
        "class Net {\n    constructor(name: string,\n                size: number) {\n"
        '        new aws.ec2.Eip("a", { vpc: true });\n    }\n}',
        'const all = [];\nall.push(new aws.ec2.Eip("a", {\n    vpc: true,\n}, { protect: true }));',
    ],
)
def test_no_other_line_changes(code, tmp_path):
    upgraded(tmp_path, code)
    expected = code.replace("vpc: true", 'domain: "vpc"')
    assert (tmp_path / "index.ts").read_text() == f"{HEAD}{expected}\n"


def test_a_fix_that_needs_a_later_major_leaves_the_pin_at_the_one_asked_for(tmp_path):
    code = HEAD + 'new aws.apigateway.Deployment("a", { restApi: "b", stageName: "" });\n'
    write_tree(tmp_path, PROJECT | {"index.ts": code})
    assert not codemods.fix(tmp_path, upgrade={"pulumi-aws": "6"}, unsafe_fixes=True).errors
    assert '"^6.0.0"' in (tmp_path / "package.json").read_text()
