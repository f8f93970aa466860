"""What the gate says of TypeScript where no alias is wanted: nothing, a note, or a loss."""

import pytest

from tests.renames.gate import assert_offered_comments_clear, assert_said_and_written, changed
from tests.support.cli import findings
from tests.typescript.changes import (
    BUCKET,
    CONFIG,
    HANDED_ON,
    PROJECT,
    ROOT,
    TOPIC,
    Change,
    named,
    pinned,
    renamed,
    shared,
    stacks,
    store,
)

DATA = 'new aws.s3.Bucket("b");'
EXPORTED = 'export const bucket = new aws.s3.Bucket("b");\nexport type Kind = string;\n'
WAS = '[{ name: "a" }]'
URN = "urn:pulumi:${pulumi.getStack()}::${pulumi.getProject()}::aws:sqs/queue:Queue::a"
PAIR = 'new aws.s3.Bucket("d-0");\nnew aws.s3.Bucket("d-1");'
LAST_PART = 'export const env = () => pulumi.getStack().split(".")«.pop()¦.slice(-1)[0]»;'
OF_THE_STACK = "new aws.sqs.Queue(`q-${lib.env()}`);"


def aliased(code, aliases):
    return Change(renamed(code, f"{{«¦ aliases: {aliases} »}}"), "")


ALREADY_ALIASED = {
    "an object": aliased("", WAS),
    "an object with casts": aliased("", '[{ name: "a" } as pulumi.Alias] satisfies unknown[]'),
    "a shorthand name": aliased('const name = "a";', "[{ name }]"),
    "a URN": aliased("", f"[`{URN}`]"),
    "an interpolated URN": aliased("", f"[pulumi.interpolate`{URN}`]"),
    "`createUrn`": aliased("", '[pulumi.createUrn("a", "aws:sqs/queue:Queue")]'),
    "an output": aliased("", '[pulumi.output({ name: "a" })]'),
    "a helper's object": aliased("const was = (name: string) => ({ name });", '[was("a")]'),
    "a helper's list": aliased(
        "const were = (...names: string[]) => names.map((name) => ({ name }));", 'were("z", "a")'
    ),
    "a spread list": aliased(f"const was = {WAS};", '[...was, { name: "z" }]'),
    "a list that is pushed to": aliased(
        'const was: pulumi.Alias[] = [];\nwas.push({ name: "a" });', "was"
    ),
    "a branch": aliased(CONFIG, f'config.get("old") ? {WAS} : undefined'),
    "a helper's options": Change(
        renamed("const was = (name: string) => ({ aliases: [{ name }] });", '«{}¦was("a")»'), ""
    ),
    "the first of merged options": Change(
        renamed(
            "",
            f'«{{}}¦pulumi.mergeOptions({{ aliases: {WAS} }}, {{ aliases: [{{ name: "z" }}] }})»',
        ),
        "",
    ),
    "a spread that comes last": Change(
        renamed(f"const was: {{}} = {{ aliases: {WAS} }};", "{ aliases: []«¦, ...was» }"), ""
    ),
    **{
        f"the root as {root}": Change(
            TOPIC
            + f'new aws.sqs.Queue("q", {{}}«¦, {{ parent: topic, aliases: [{{ {root} }}] }}»);',
            "",
        )
        for root in (ROOT, "parent: undefined")
    },
    "an old parent": Change(
        TOPIC + 'new aws.sqs.Queue("q", {}, { «parent: topic¦aliases: [{ parent: topic }]» });', ""
    ),
    "an old parent's URN": Change(
        TOPIC + 'new aws.sqs.Queue("q", {}, { «parent: topic¦aliases: [{ parent: topic.urn }]» });',
        "",
    ),
    "an old type": Change(
        'new aws.«alb¦lb».TargetGroup("g", {}«¦, '
        '{ aliases: [{ type: "aws:alb/targetGroup:TargetGroup" }] }»);',
        "",
    ),
    "a component, for its children": Change(
        store(BUCKET) + f'new Store("«a¦b»", {{ live: "l" }}«¦, {{ aliases: {WAS} }}»);', ""
    ),
    "a component's call, for a child": Change(
        store(BUCKET, HANDED_ON) + '«new aws.s3.Bucket("a", { bucket: "l" });¦'
        f'new Store("s", {{ live: "l" }}, {{ aliases: [{{ name: "a", {ROOT} }}] }});»',
        "",
    ),
    "the SDK's own on 6": Change(pinned('new aws.s3.Bucket«¦V2»("b");', "6.83.0"), ""),
    "the SDK's own on 7": Change('new aws.s3.Bucket«V2¦»("b");', ""),
}

HARMLESS = {
    name: Change(files, "")
    for name, files in {
        "a formatter's run": "«new aws.s3.Bucket('b', {bucket: 'x', 'forceDestroy': true})¦"
        'new aws.s3.Bucket(`b`, {\n  forceDestroy: true,\n  bucket: "x", // Ours\n});»',
        "another kind of import": '«import * as aws from "@pulumi/aws";\nnew aws.s3.¦'
        'import { Bucket } from "@pulumi/aws/s3";\nnew »Bucket("b", { bucket: "x" });',
        "JavaScript that becomes TypeScript": {
            "index.js": f'«const aws = require("@pulumi/aws");\n{DATA}¦»',
            "index.ts": f"«¦{DATA}»",
        },
        "a sum that becomes a template": CONFIG + 'const env = config.require("env");\n'
        'new aws.s3.Bucket(«env + "-b"¦`${env}-b`», { bucket: «"x-" + env¦`x-${env}`» });',
        "a joined list that becomes a template": "const env = pulumi.getStack();\n"
        'new aws.s3.Bucket(«[env, "b"].join("-")¦`${env}-b`»);',
        "casts that are added": CONFIG
        + 'new aws.s3.Bucket(config.get("n")«!¦ as string», { bucket: "x" }«¦ satisfies {}»);',
        "a variable under another name": CONFIG + 'const «n¦bucket» = config.require("n");\n'
        "new aws.s3.Bucket(«n¦bucket», { bucket«: n¦» });",
        "arguments that move to a spread": '«¦const common = { bucket: "x" };»\n'
        'new aws.s3.Bucket("b", { «bucket: "x"¦...common» });',
        "an argument that a spread doesn't reach": 'const common = { bucket: "«y¦z»" };\n'
        'new aws.s3.Bucket("b", { ...common, bucket: "x" });',
        "an argument that is undefined": 'new aws.s3.Bucket("b"«¦, { bucket: undefined }»);',
        "a number in another form": "new aws.s3.Bucket(`b${«1000¦1_000.0»}`);",
        "calls that become `map`": f"«{PAIR}¦[0, 1].map((i) => new aws.s3.Bucket(`d-${{i}}`));»",
        "calls that become a counted loop": f"«{PAIR}¦for (let i = 1; i <= 2; i += 1) "
        "new aws.s3.Bucket(`d-${i - 1}`);»",
        "`forEach` that becomes `for...of`": CONFIG
        + 'const all = config.requireObject<string[]>("all");\n'
        "«all.forEach((x) => {¦for (const x of all) {»\n  new aws.s3.Bucket(`d-${x}`);\n}«);¦»",
        "`continue` that becomes `filter`": 'for (const x of ["a", "b"]'
        '«¦.filter((x) => x !== "a")») {\n'
        '  «if (x === "a") continue;¦»\n  new aws.s3.Bucket(x);\n}',
        "a function, now an arrow": "«function make(id: string)¦const make = (id: string) =>»"
        ' {\n  new aws.s3.Bucket(id);\n}\nmake("b");',
        "parameters that become an object": "function make(«id: string¦{ id }: { id: string }») {\n"
        '  new aws.s3.Bucket(id);\n}\nmake(«"b"¦{ id: "b" }»);',
        "a program that becomes async": f"«¦export = async () => {{»\n{DATA}\n«¦}};»",
        "code that moves to a module": {
            "index.ts": f'«{DATA}¦export {{ bucket }} from "./data";»',
            "data.ts": f"«¦{EXPORTED}»",
        },
        "a child that moves to a method": store(
            f"«{BUCKET}¦this.files(name, args, child);»",
            members=f"«¦files(name: string, args: {{ live: string }}, child: {{}}) {{ {BUCKET} }}»",
        )
        + 'new Store("s", { live: "l" });',
        "a spread that becomes `mergeOptions`": store(
            BUCKET, f"«{HANDED_ON}¦pulumi.mergeOptions(opts, {{ parent: this }})»"
        )
        + 'new Store("s", { live: "l" });',
        "a parent that `mergeOptions` takes away": TOPIC + 'new aws.sqs.Queue("q", {}, '
        "«{}¦pulumi.mergeOptions({ parent: topic }, { parent: undefined })»);",
        "a switch with a default, given a name": CONFIG
        + f'«¦const isOn = config.getBoolean("on") ?? true;\n»'
        f'if («config.getBoolean("on") ?? true¦isOn») {DATA}',
        "a note beside what a map gives": 'const rows = [{ id: "x", note: "«1¦2»" }];\n'
        'new aws.s3.Bucket(new Map([["a", rows[0]]]).get("a")!.id);',
        "a class under another name": (store(BUCKET) + 'new Store("s", { live: "l" });').replace(
            " Store", " «Store¦Files»"
        ),
        "only a size": 'const db = { id: "orders", size: "«small¦large»" };\n'
        "new aws.rds.Instance(db.id, { identifier: db.id, instanceClass: db.size });",
        "a helper tidied, with stacks": {
            **shared(LAST_PART, app=OF_THE_STACK),
            "app/Pulumi.a.qa.yaml": "config: {}",
        },
        "a distribution's domains": "const settings = {} as aws.cloudfront.DistributionArgs;\n"
        'new aws.cloudfront.Distribution("d", { ...settings, aliases: ["«a¦b»"] });',
        "a branch that no stack takes": stacks(
            CONFIG + 'if (config.getBoolean("on")) new aws.sqs.Queue("«a¦b»");', qa="on: false"
        ),
        "text, which is true whatever it says": stacks(
            CONFIG + f'if (config.get("on")) {DATA}', qa='on: "«true¦false»"'
        ),
        "an empty list, which is true": f'const all: string[] = [«"a"¦»];\nif (all) {DATA}',
        "a retained bucket": '«new aws.s3.Bucket("b", {}, { retainOnDelete: true });¦»\n' + TOPIC,
        "a bucket that is only read": '«aws.s3.Bucket.get("b", "name");¦»\n' + TOPIC,
        "a change that is ignored": 'new aws.s3.Bucket("b", { bucketPrefix: "«a¦b»" }, '
        '{ ignoreChanges: ["bucketPrefix"] });',
        "a loss that a comment allows": f"«{DATA}¦/* stackmend: allow-delete[b] done */»\n{TOPIC}",
        "dead code": f"«function old() {{\n  {DATA}\n}}¦»\n{TOPIC}",
        "a file that nothing imports": {"index.ts": TOPIC, "old.ts": f"«{DATA}¦»"},
        "an import that was never run": {
            "index.ts": '«import type { Kind } from "./data";¦»\n' + TOPIC,
            "data.ts": EXPORTED,
        },
        "a program's own tests": {"index.ts": TOPIC, "index.test.ts": named("", '"«a¦b»"')},
        "a class that isn't Pulumi's": 'import { Bucket } from "aws-cdk-lib/aws-s3";\n'
        '«new Bucket("b", {});¦»\n' + TOPIC,
    }.items()
}

MAKE = "function make(id: string) {\n  new aws.sqs.Queue(id);\n}\n"
DOUBTS = {
    "a name given by `call`": Change(MAKE + 'make.call(null, "«a¦b»");', "note"),
    "a name given by `bind`": Change(MAKE + 'make.bind(null, "«a¦b»")();', "note"),
    "a name from a generator": Change(
        MAKE + 'function* ids() {\n  yield "«a¦b»";\n}\nfor (const id of ids()) make(id);', "note"
    ),
    "a helper tidied, with no stack": Change(
        shared(LAST_PART, app=OF_THE_STACK), "note", ("lib/index.ts:2",)
    ),
    "another key that may have the same value": Change(
        named(CONFIG, 'config.require("«a¦b»")'), "note"
    ),
    "another variable of the environment": Change(named("", "process.env.«A¦B»!"), "note"),
    "an alias that can't be read": Change(
        renamed("", '{«¦ aliases: JSON.parse(process.env.WAS ?? "[]") »}'), "note"
    ),
    "options that can no longer be read": Change(
        'import { under } from "elsewhere";\n'
        + TOPIC
        + 'new aws.sqs.Queue("q", {}, «{ parent: topic }¦under(topic)»);',
        "note",
    ),
    "a switch that can't be read": Change(
        CONFIG + f'«¦if (config.getBoolean("keep")) »{DATA}', "note", ("may delete",)
    ),
    "a bucket's name that may be the same": Change(
        CONFIG + 'new aws.s3.Bucket("b", { bucket: config.require("«a¦b»") });',
        "note",
        ("may replace",),
    ),
}

BEYOND_ALIASES = {
    "a renamed project": Change(
        {"index.ts": TOPIC, "Pulumi.yaml": PROJECT.replace("shop", "«a¦b»")},
        "none",
        ("pulumi stack rename ORGANIZATION/b/STACK",),
    ),
    "a move to another project": Change(
        shared(
            'export const logs = () => new aws.s3.Bucket("logs", { bucket: "b" });',
            one="«lib.logs();¦»\n" + TOPIC,
            two="«¦lib.logs();»\n" + TOPIC,
        ),
        "none",
        ("pulumi state move",),
    ),
    "an alias that two callers claim": Change(
        store(BUCKET, f'{{ parent: this, aliases: [{{ name: "a", {ROOT} }}] }}')
        + '«new aws.s3.Bucket("a", { bucket: "l" });¦'
        'new Store("s", { live: "l" });\nnew Store("t", { live: "m" });»',
        "none",
        ("both claim",),
    ),
    "a binding that becomes a member": Change(
        'new gcp.projects.IAM«Binding¦Member»("g", '
        '{ project: "p", role: "r", «members: ["m"]¦member: "m"» });',
        "none",
        ("retainOnDelete",),
    ),
    "two that are alike": Change(
        'new aws.sns.Topic("«a¦c»");\nnew aws.sns.Topic("«b¦d»");',
        "none none",
        ('aliases: [{ name: "a" }]', "`// stackmend: allow-delete[a] why`"),
    ),
}


def with_data(code):
    return Change({"index.ts": f"{code}\n{TOPIC}", "data.ts": EXPORTED}, "loss")


LOSSES = {
    "a deleted call": Change(
        f"«{DATA}¦»\n{TOPIC}", "loss", ("deletes the bucket", "`retainOnDelete: true`")
    ),
    "a protected database": Change(
        '«new aws.rds.Instance("d", { instanceClass: "c" }, { protect: true });¦»\n' + TOPIC,
        "loss",
        ("fails", "pulumi state unprotect"),
    ),
    "a deleted component": Change(
        store(BUCKET) + 'new Store("a", { live: "a" });\n«new Store("b", { live: "b" });¦»',
        "loss",
        ("aws.s3.Bucket(b-bucket)",),
    ),
    "a dropped import": with_data('«import "./data";¦»'),
    "a dropped export": with_data('«export * from "./data";¦»'),
    # The compiler leaves out an import of which no value is used, so its module never runs.
    "the last use of an import": with_data(
        'import { bucket } from "./data";\n«export const id = bucket.id;¦»'
    ),
    "an import that only types still use": with_data(
        'import * as data from "./data";\nexport let id: data.Kind«| {} = data.bucket¦»;'
    ),
    "a dropped item": Change(
        '["a"«, "b"¦»].map((x) => new aws.sqs.Queue(x));', "loss", ("Queue(b)",)
    ),
    "a shorter count": Change(
        "for (let i = 0; i «<=¦<» 2; i++) new aws.sqs.Queue(`q${i}`);", "loss", ("Queue(q2)",)
    ),
    "a `return` in `forEach`": Change(
        '["a", "b"].forEach((x) => {\n  «¦if (x === "a") return;»\n  new aws.sqs.Queue(x);\n});',
        "loss",
        ("Queue(a)", "allow-delete[a]"),
    ),
    "a `break` in a `switch`": Change(
        stacks(
            f'switch (pulumi.getStack()) {{\n  case "qa":\n'
            f"    «¦break;»\n  default:\n    {DATA}\n}}",
            qa="",
            prod="",
        ),
        "loss",
        ("in the stack qa:",),
    ),
    "a switch in a stack's file": Change(
        stacks(CONFIG + f'config.getBoolean("keep") && {DATA}', qa="keep: «true¦false»"),
        "loss",
        ("Pulumi.qa.yaml:1",),
    ),
    "a shared switch's default": Change(
        shared(
            f"export function make({{ isOn = «true¦false» }} = {{}}) {{\n  if (isOn) {DATA}\n}}",
            app="lib.make();",
            own="lib.make({ isOn: true });",
        ),
        "loss",
        ("`true` became `false` at lib/index.ts:2",),
    ),
    "a child of a library that nobody here calls": Change(
        {"Pulumi.yaml": "", "index.ts": store(f"«{BUCKET}¦»")}, "loss", ("{name}-bucket",)
    ),
    "a switch's default": Change(
        stacks(CONFIG + f'if (config.getBoolean("keep") ?? «true¦false») {DATA}', qa="other: 1"),
        "loss",
    ),
    "a switch that a caller now gives": Change(
        f"function make(args: {{ on?: boolean }}) {{\n  if (args.on ?? true) {DATA}\n}}\n"
        "make({«¦ on: false »});",
        "loss",
    ),
    "a name in a stack's own JSON": Change(
        {
            **stacks(
                "const own = require(`./env/${pulumi.getStack()}.json`);\n"
                'new aws.s3.Bucket("b", { bucket: own.id });',
                qa="other: 1",
            ),
            "env/qa.json": '{ "id": "«a¦b»" }',
        },
        "loss",
        ("from `a` to `b`",),
    ),
    "a name in a stack's own module": Change(
        {
            **stacks(
                "const { id } = require(`./env/${pulumi.getStack()}`);\n"
                'new aws.s3.Bucket("b", { bucket: id });',
                qa="other: 1",
            ),
            "env/qa.ts": 'export const id = "«a¦b»";',
        },
        "loss",
        ("from `a` to `b`",),
    ),
    "an item that leaves a set": Change(
        'new Set(["a"«, "b"¦»]).forEach((id) => new aws.s3.Bucket(id));', "loss"
    ),
    "a bucket that a getter made": Change(
        f"class Lazy {{\n  get data() {{\n    return {DATA}\n  }}\n}}\n"
        "export const id = «new Lazy().data.id¦0»;",
        "loss",
    ),
    "a bucket that `initialize` made": Change(
        "class Store extends pulumi.ComponentResource {\n"
        '  constructor(name: string) {\n    super("x:y:Store", name);\n  }\n'
        f"  protected async initialize() {{\n    «{DATA}¦»\n  }}\n}}\n"
        'new Store("s");',
        "loss",
    ),
    "an import of which only a type is left": Change(
        {
            "index.ts": 'import { bucket, Kind } from "./data";\n'
            'export const kind: Kind = "«" + bucket + "¦»";',
            "data.ts": EXPORTED,
        },
        "loss",
    ),
    "another name": Change(
        'const bucket = "«a¦b»";\nnew aws.s3.Bucket("b", { bucket });', "loss", ("from `a` to `b`",)
    ),
    "a spread that now comes last": Change(
        'const common: {} = { bucket: "b" };\n'
        'new aws.s3.Bucket("b", { «...common, bucket: "a"¦bucket: "a", ...common» });',
        "loss",
        ("from `a` to `b`",),
    ),
    "encryption": Change(
        'new aws.rds.Instance("d", { instanceClass: "c", storageEncrypted: «false¦true» });',
        "loss",
        ("storageEncrypted goes from `false` to `true`",),
    ),
    "a nested argument": Change(
        'new aws.ecr.Repository("r", '
        '{ encryptionConfigurations: [{ encryptionType: "«AES256¦KMS»" }] });',
        "loss",
    ),
    "a provider's region": Change(
        'const provider = new aws.Provider("p", { region: "«eu¦us»-west-1" });\n'
        'new aws.sqs.Queue("q", {}, { provider });',
        "loss",
        ("region goes from `eu-west-1` to `us-west-1`",),
    ),
}

CHANGES = ALREADY_ALIASED | HARMLESS | DOUBTS | BEYOND_ALIASES | LOSSES


@pytest.mark.parametrize("name", CHANGES)
def test_what_is_said(name, tmp_path):
    assert_said_and_written(CHANGES[name], tmp_path)


@pytest.mark.parametrize("name", ["two that are alike", "a deleted component", "another name"])
def test_the_comment_that_a_finding_offers_clears_it(name, tmp_path):
    assert assert_offered_comments_clear(CHANGES[name], tmp_path, "//")


def test_checking_the_edited_library_alone_finds_what_it_does_elsewhere(tmp_path):
    root = changed(tmp_path, CHANGES["a shared switch's default"])
    assert [each["rule"] for each in findings(root, "lib/index.ts")] == ["pulumi-data-loss"]
