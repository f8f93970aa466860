"""Which resources of a TypeScript program are taken to fight, and what the fixes make of them."""

import pytest

from codemods.catalogue.owners import owners
from codemods.pulumi.owning import survey
from codemods.verify.comparison import compare
from tests.support.cli import findings, stackmend, write_tree
from tests.support.node import recorded, type_errors
from tests.typescript.test_cascades import HEAD

PROJECT = "name: shop\nruntime: nodejs\n"
SELECT = "--select=pulumi-two-owners"
CONFIG = "const config = new pulumi.Config();\n"
RULE = '{ fromPort: 1, toPort: 1, protocol: "tcp", self: true }'
GROUP = f'const group = new aws.ec2.SecurityGroup("g", {{ ingress: [{RULE}] }});\n'
BUCKET = 'const bucket = new aws.s3.Bucket("b", { bucket: "logs" });\n'
COMPONENT = """\
export class Store extends pulumi.ComponentResource {
  readonly bucket: aws.s3.Bucket;

  constructor(name: string, { policy }: { policy?: string } = {}) {
    super("shop:index:Store", name);
    this.bucket = new aws.s3.Bucket(name);
    if (policy) {
      new aws.s3.BucketPolicy(name, { bucket: this.bucket.id, policy });
    }
  }
}
"""
ADD = "const add = (x: string) => new aws.s3.BucketPolicy(x, { bucket: bucket.id, policy: x });\n"
LISTED = 'config.requireObject<string[]>("x")'


def policy(name, bucket="bucket.id"):
    return f'new aws.s3.BucketPolicy("{name}", {{ bucket: {bucket}, policy: "{name}" }});\n'


def rule(kind="ingress"):
    return f'new aws.ec2.SecurityGroupRule("r", {{ securityGroupId: group.id, type: "{kind}" }});\n'


def with_library(code):
    return {
        "app/index.ts": f'import {{ Store }} from "../shared";\n{code}',
        "shared/store.ts": COMPONENT,
        "shared/index.ts": 'export * from "./store";\n',
    }


SWITCHED = CONFIG + BUCKET + "".join(f'if (config.getBoolean("{x}")) {policy(x)}' for x in "ab")
STORED = 'const { bucket } = new Store("s", { policy: "x" });\n' + policy("a")
FIGHTS = {
    "the configured project": 'new gcp.projects.IAMBinding("b", { project: gcp.config.project!, '
    'role: "r", members: [] });\nnew gcp.projects.IAMMember("m", { '
    'project: new pulumi.Config("gcp").require("project"), role: "r", member: "m" });\n',
    "a rule": GROUP + rule(),
    "an empty list": GROUP.replace(RULE, "") + rule(),
    "spread arguments": f"const args = {{ ingress: [{RULE}] }};\n"
    'const group = new aws.ec2.SecurityGroup("g", { ...args });\n' + rule(),
    "a literal name": BUCKET + policy("a") + policy("b", '"logs"'),
    "a name that is read": BUCKET + policy("a") + policy("b", 'aws.s3.Bucket.get("x", "logs").id'),
    "an interpolated name": BUCKET + policy("a") + policy("b", "pulumi.interpolate`${bucket.id}`"),
    "a destructured output": BUCKET + "const { id } = bucket;\n" + policy("a") + policy("b", "id"),
    "a function called twice": BUCKET + ADD + 'add("a");\nadd("b");\n',
    "a function that is mapped": BUCKET + ADD + '["a", "b"].map(add);\n',
    "a loop that can't be read": CONFIG + BUCKET + ADD + f"for (const x of {LISTED}) add(x);\n",
    "another name for the class": BUCKET
    + 'import { BucketPolicy as P } from "@pulumi/aws/s3";\n'
    + policy("a")
    + 'new P("b", { bucket: bucket.id, policy: "b" });\n',
    "another name from another file": {
        "app/index.ts": f'import {{ P }} from "./sdk";\n{BUCKET}{policy("a")}'
        'new P("b", { bucket: bucket.id, policy: "b" });\n',
        "app/sdk.ts": 'export { BucketPolicy as P } from "@pulumi/aws/s3";\n',
    },
    "a component": COMPONENT + STORED,
    "a shared component": with_library(STORED),
    "a constant of the SDK": 'new aws.iam.PolicyAttachment("a", { roles: ["r"], '
    "policyArn: aws.iam.ManagedPolicies.ReadOnlyAccess });\n",
    "a look-up from AWS": 'const { arn } = aws.iam.getPolicyOutput({ name: "ReadOnlyAccess" });\n'
    'new aws.iam.PolicyAttachment("a", { roles: ["r"], policyArn: arn });\n',
    "a promise from AWS": 'const found = aws.iam.getPolicy({ name: "ReadOnlyAccess" });\n'
    'new aws.iam.PolicyAttachment("a", { roles: ["r"], policyArn: found.then((x) => x.arn) });\n',
    "a policy and a member": 'new gcp.pubsub.TopicIAMPolicy("p", { topic: "t", policyData: "" });\n'
    'new gcp.pubsub.TopicIAMMember("m", { topic: "t", role: "r", member: "m" });\n',
    "a case without a break": f'{BUCKET}switch (pulumi.getStack()) {{\ncase "a": {policy("a")}'
    f'case "b": {policy("b")}}}\n',
    "a text that is tested twice": f'{CONFIG}{BUCKET}const x = config.get("x");\n'
    f'if (x && x === "y") {policy("a")}{policy("b")}',
    "a component that is read at once": COMPONENT
    + policy("a", 'new Store("s", { policy: "x" }).bucket.id'),
    "one stack": {"app/index.ts": SWITCHED, "app/Pulumi.prod.yaml": "config: {a: true, b: true}\n"},
    "another program": {
        "app/index.ts": 'const p = new aws.iam.Policy("p", { name: "logs" });\n'
        'new aws.iam.PolicyAttachment("a", { roles: ["r"], policyArn: p.arn });\n',
        "other/index.ts": 'new aws.iam.RolePolicyAttachment("b", { role: "s", '
        'policyArn: aws.iam.getPolicyOutput({ name: "logs" }).arn });\n',
        "other/Pulumi.yaml": PROJECT,
    },
}
PEACE = {
    "a constant for the same policy": 'const role = new aws.iam.Role("r", '
    "{ managedPolicyArns: [aws.iam.ManagedPolicy.AmazonS3FullAccess] });\n"
    'new aws.iam.RolePolicyAttachment("a", { role, '
    'policyArn: "arn:aws:iam::aws:policy/AmazonS3FullAccess" });\n',
    "the other direction": GROUP + rule("egress"),
    "ignored": GROUP.replace("] });", '] }, { ignoreChanges: ["ingress"] });') + rule(),
    "overwritten": f"const args = {{ ingress: [{RULE}] }};\n"
    'const group = new aws.ec2.SecurityGroup("g", { ...args, ingress: undefined });\n' + rule(),
    "no inline policies": 'const role = new aws.iam.Role("r", { inlinePolicies: [] });\n'
    'new aws.iam.RolePolicy("p", { role });\n',
    "either branch": CONFIG + BUCKET + f'if (config.get("x")) {policy("a")}else {policy("b")}',
    "either value": CONFIG + BUCKET + f'config.get("x") ? {policy("a")[:-2]} : {policy("b")}',
    "either case": f'{BUCKET}switch (pulumi.getStack()) {{\ncase "a": {policy("a")}break;\n'
    f"default: {policy('b')}}}\n",
    "cases that fall through": f'{BUCKET}switch (pulumi.getStack()) {{\ncase "a":\ncase "b": '
    f'{policy("a")}break;\ncase "c": {policy("c")}break;\ndefault: {policy("b")}}}\n',
    "a test and its opposite": f'{CONFIG}{BUCKET}const on = config.get("x") === "y";\n'
    f'if (on && config.get("z")) {policy("a")}if (!on) {policy("b")}',
    "an early return": f'{CONFIG}{BUCKET}function f() {{\nif (config.get("x")) '
    f"return {policy('a')}{policy('b')}}}\nf();\n",
    "a bucket for each": f"{CONFIG}{LISTED}.forEach((x) => {{\n"
    "const b = new aws.s3.Bucket(x);\n"
    "new aws.s3.BucketPolicy(x, { bucket: b.id, policy: x });\n});\n",
    "each of the buckets": f"{CONFIG}const all = {LISTED}.map((x) => new aws.s3.Bucket(x));\n"
    "all.map((b, i) => new aws.s3.BucketPolicy(`p-${i}`, { bucket: b.id, policy: `${i}` }));\n",
    "a component with none": with_library(
        'new Store("t", { policy: "x" });\nconst { bucket } = new Store("s");\n' + policy("a")
    ),
    "no stack has both": {"app/index.ts": SWITCHED, "app/Pulumi.prod.yaml": "config: {a: true}\n"},
    "a listed member": 'const to = { project: "p", role: "r" };\n'
    'new gcp.projects.IAMBinding("b", { ...to, members: ["m"] });\n'
    'new gcp.projects.IAMMember("m", { ...to, member: "m" });\n',
}


@pytest.fixture(params=["screened", "unscreened"])
def found(request, tmp_path, monkeypatch):
    if request.param == "unscreened":
        monkeypatch.setattr(survey, "contested", lambda program: set(owners().settings))

    def check(files):
        files = {"app/index.ts": files} if isinstance(files, str) else files
        code = {name: HEAD * name.endswith(".ts") + text for name, text in files.items()}
        write_tree(tmp_path, {"app/Pulumi.yaml": PROJECT, **code})
        return findings(tmp_path, SELECT)

    return check


@pytest.mark.parametrize("name", FIGHTS)
def test_a_fight_is_one_finding_that_its_fix_ends(name, found, tmp_path):
    (finding,) = found(FIGHTS[name])
    assert finding["path"] == "app/index.ts"
    assert stackmend(tmp_path, "fix", SELECT, "--unsafe-fixes").status == 0
    assert len(found({})) == (finding["fix"] == "none")


@pytest.mark.parametrize("name", PEACE)
def test_what_owns_different_things_is_left_alone(name, found):
    assert found(PEACE[name]) == []


def role(arns):
    return (
        f'const role = new aws.iam.Role("@", {{ assumeRolePolicy: "{{}}", '
        f"managedPolicyArns: {arns} }});\n"
        'new aws.iam.RolePolicyAttachment("@-other", { role, policyArn: "other" });\n'
    )


def group(rules):
    return (
        f'const {{ id }} = new aws.ec2.SecurityGroup("@", {{ ingress: {rules} }});\n'
        'new aws.vpc.SecurityGroupIngressRule("@-other", '
        '{ securityGroupId: id, ipProtocol: "-1" });\n'
    )


READ_ONLY, ARN = "aws.iam.ManagedPolicy.ReadOnlyAccess", '"arn:aws:iam::aws:policy/A"'
PORTS = '[80, 443].map((port) => ({ protocol: "tcp", fromPort: port, toPort: port, cidrBlocks }))'
# Each with its verdict, and the endings of the new resources' names. `@` is the case's name.
CURES = {
    "constants": (role(f"[{READ_ONLY}]"), "safe", ["read-only-access"]),
    "listed": (f"const all = [{READ_ONLY}];\n" + role("all"), "safe", ["policy-ReadOnlyAccess"]),
    "inputs": (
        f"const all: pulumi.Input<string>[] = [{ARN}];\n" + role("all"),
        "safe",
        ["policy-A"],
    ),
    "optional": (role(f'pulumi.getStack() !== "x" ? [{ARN}] : undefined'), "safe", ["a"]),
    "parameter": (
        f"function f(all?: string[]) {{\n{role('all')}}}\nf([{ARN}]);\n",
        "unsafe",
        ["policy-A"],
    ),
    "ports": (
        f"function f(cidrBlocks: pulumi.Input<string>[]) {{\n{group(PORTS)}}}\n"
        'f([pulumi.output("a")]);\n',
        "unsafe",
        ["ingress-443", "ingress-80"],
    ),
    "empty": (f"function f(cidrBlocks: string[]) {{\n{group(PORTS)}}}\nf([]);\n", "unsafe", []),
    "pushed": (
        "const rules: aws.types.input.ec2.SecurityGroupIngress[] = [];\n"
        'for (const cidr of ["a", "b"]) {\n'
        '  rules.push({ protocol: "tcp", fromPort: 1, toPort: 1, cidrBlocks: [cidr] });\n'
        "}\n" + group("rules"),
        "unsafe",
        ["ingress-tcp-1-1-a", "ingress-tcp-1-1-b"],
    ),
    "mapped": (
        f"export const all = [{READ_ONLY}].map((policyArn, index) =>\n"
        '  new aws.iam.PolicyAttachment(`@-${index}`, { users: ["ann"], policyArn }));\n',
        "unsafe",
        ["0-ann"],
    ),
}


@pytest.mark.engines
def test_a_patched_program_compiles_and_only_gains_resources(tmp_path):
    files = {f"{name}.ts": HEAD + code.replace("@", name) for name, (code, *_) in CURES.items()}
    files["index.ts"] = "".join(f'import "./{name}";\n' for name in CURES)
    write_tree(tmp_path, {"Pulumi.yaml": PROJECT, **files})
    before = recorded(tmp_path)
    verdicts = {each["path"]: each["fix"] for each in findings(tmp_path, SELECT)}
    assert verdicts == {f"{name}.ts": fix for name, (_, fix, _) in CURES.items()}

    stackmend(tmp_path, "fix", SELECT, "--unsafe-fixes")
    assert findings(tmp_path, SELECT) == []
    assert type_errors([tmp_path]) == {tmp_path: []}
    result = compare(before, recorded(tmp_path))
    wanted = [f"{name}-{ending}" for name, (*_, endings) in CURES.items() for ending in endings]
    assert sorted(each.name for each in result.added) == sorted(wanted)
    assert (result.deleted, result.clashes) == ((), ())
