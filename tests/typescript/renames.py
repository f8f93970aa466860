"""Renames in each form that TypeScript gives to imports, options, names, loops and components."""

import json

from tests.typescript.changes import (
    BUCKET,
    CONFIG,
    HANDED_ON,
    PROJECT,
    ROOT,
    TOPIC,
    WAS_A,
    Change,
    named,
    package,
    pinned,
    renamed,
    shared,
    stacks,
    store,
)

CALL = '("«a¦b»", { name: "q" });\n'
QUEUE = f"new aws.sqs.Queue{CALL}"
REQUIRE = 'const aws = require("@pulumi/aws");\n'
TITLE = 'export const TITLE = "«a¦b»";\n'
WAS_Z = 'aliases: [{ name: "z" }]'


def cured(files):
    return Change(files, "safe", WAS_A)


def titled(specifier, files):
    return cured({"index.ts": named(f'import {{ TITLE }} from "{specifier}";', "TITLE"), **files})


def in_a_workspace(files):
    app = {
        "apps/shop/Pulumi.yaml": PROJECT,
        "apps/shop/package.json": package(needs={"@acme/names": "*"}),
        "apps/shop/index.ts": named('import { TITLE } from "@acme/names";', "TITLE"),
    }
    return cured(app | files)


def with_paths(**options):
    return json.dumps({"compilerOptions": options})


IMPORTS = {
    "a namespace of another name": cured(
        f'import * as cloud from "@pulumi/aws";\nnew cloud.sqs.Queue{CALL}'
    ),
    "a named import": cured(f'import {{ sqs }} from "@pulumi/aws";\nnew sqs.Queue{CALL}'),
    "a default import": cured(f'import aws from "@pulumi/aws";\n{QUEUE}'),
    "a deep import": cured(f'import {{ Queue as Q }} from "@pulumi/aws/sqs";\nnew Q{CALL}'),
    "a class's own file": cured(
        f'import {{ Queue }} from "@pulumi/aws/sqs/queue";\nnew Queue{CALL}'
    ),
    "a deep namespace": cured(f'import * as sqs from "@pulumi/aws/sqs";\nnew sqs.Queue{CALL}'),
    "`import = require`": cured(f'import aws = require("@pulumi/aws");\n{QUEUE}'),
    "an import of a namespace's member": cured(f"import Q = aws.sqs.Queue;\nnew Q{CALL}"),
    "a class in a constant": cured(f"const {{ Queue }} = aws.sqs;\nnew Queue{CALL}"),
    "`require`": cured({"index.js": REQUIRE + QUEUE}),
    "`require`, taken apart": cured(
        {"index.js": f'const {{ sqs: {{ Queue }} }} = require("@pulumi/aws");\nnew Queue{CALL}'}
    ),
    "a member of `require`": cured(
        {"index.js": f'var sqs = require("@pulumi/aws").sqs;\nnew sqs.Queue{CALL}'}
    ),
    "`module.exports`": cured(
        {
            "index.js": REQUIRE + named('const { title } = require("./names");', "title"),
            "names.js": 'const title = "«a¦b»";\nmodule.exports = { title };\n',
        }
    ),
    "a member of `exports`": cured(
        {
            "index.js": REQUIRE + named('const names = require("./names.cjs");', "names.title"),
            "names.cjs": 'exports.title = "«a¦b»";\n',
        }
    ),
    "a function that is all of a module": cured(
        {
            "index.js": 'require("./queue")("«a¦b»");\n',
            "queue.js": REQUIRE
            + 'module.exports = (id) => new aws.sqs.Queue(id, { name: "q" });\n',
        }
    ),
    "an SDK that is exported again": cured(
        {
            "index.ts": f'import {{ sqs }} from "./sdk";\nnew sqs.Queue{CALL}',
            "sdk.ts": 'export { sqs } from "@pulumi/aws";\n',
        }
    ),
    "`export *`": titled("./lib", {"lib/index.ts": 'export * from "./a";\n', "lib/a.ts": TITLE}),
    "an export under another name": titled(
        "./lib",
        {
            "lib.ts": 'export { default as TITLE } from "./a";\n',
            "a.ts": 'export default "«a¦b»";\n',
        },
    ),
    "`export * as`": cured(
        {
            "index.ts": named('import { names } from "./lib";', "names.TITLE"),
            "lib.ts": 'export * as names from "./a";\n',
            "a.ts": TITLE,
        }
    ),
    "another module's export": titled(
        "./«a¦b»", {f"{x}.ts": f'export const TITLE = "{x}";\n' for x in "ab"}
    ),
    "a source that is imported as `.js`": titled("./names.js", {"names.ts": TITLE}),
    "a JSON file": cured(
        {
            "index.js": REQUIRE + named('const names = require("./names.json");', "names.title"),
            "names.json": '{"title": "«a¦b»"}',
        }
    ),
    "modules that import each other": titled(
        "./names", {"names.ts": f'import "./index";\n{TITLE}'}
    ),
    "an import for its effects": cured({"index.ts": 'import "./queue";\n', "queue.ts": QUEUE}),
    "`paths`": titled(
        "@lib/names",
        {"tsconfig.json": with_paths(paths={"@lib/*": ["./src/lib/*"]}), "src/lib/names.ts": TITLE},
    ),
    "`baseUrl`": titled(
        "names", {"tsconfig.json": with_paths(baseUrl="src"), "src/names.ts": TITLE}
    ),
    "`paths` that are inherited": titled(
        "#names",
        {
            "tsconfig.json": '{\n  // Shared\n  "extends": "./config/base",\n}\n',
            "config/base.json": with_paths(paths={"#names": ["../lib/names.ts"]}),
            "lib/names.ts": TITLE,
        },
    ),
    "an npm workspace": in_a_workspace(
        {
            "package.json": package("acme", workspaces=["apps/*", "packages/*"]),
            "packages/names/package.json": package("@acme/names"),
            "packages/names/index.ts": TITLE,
        }
    ),
    "a pnpm workspace that is built": in_a_workspace(
        {
            "pnpm-workspace.yaml": "packages: [apps/*, packages/*]\n",
            "packages/names/package.json": package("@acme/names", main="dist/index.js"),
            "packages/names/tsconfig.json": with_paths(rootDir="src", outDir="dist"),
            "packages/names/src/index.ts": TITLE,
        }
    ),
    "`main`, a file": cured({"Pulumi.yaml": PROJECT + "main: src/up.ts\n", "src/up.ts": QUEUE}),
    "`main`, a folder": cured({"Pulumi.yaml": PROJECT + "main: src/\n", "src/index.ts": QUEUE}),
    "the package's `main`": cured({"package.json": package(main="up.ts"), "up.ts": QUEUE}),
    "an ES module": cured(
        {
            "package.json": package(main="index.mjs"),
            "index.mjs": f'import * as aws from "@pulumi/aws";\n{QUEUE}',
        }
    ),
    "an entry point that gets another name": cured(
        {
            "index.js": f'«{REQUIRE}new aws.sqs.Queue("a", {{ name: "q" }});¦»',
            "index.ts": '«¦new aws.sqs.Queue("b", { name: "q" });»',
        }
    ),
    "a runtime with options": cured(
        {
            "Pulumi.yaml": "name: shop\nruntime: {name: nodejs, options: {typescript: true}}\n",
            "index.ts": QUEUE,
        }
    ),
    "`export = async`": cured(f"export = async () => {{\n  {QUEUE}}};\n"),
    "`export default async`": cured(f"export default async function () {{\n  {QUEUE}}}\n"),
    "`module.exports = async`": cured(
        {"index.js": f"{REQUIRE}module.exports = async () => {{\n  {QUEUE}}};\n"}
    ),
    "an async `main`": cured(
        f"async function main() {{\n  await Promise.resolve();\n  {QUEUE}}}\n"
        "export const done = main().catch(console.error);\n"
    ),
    "a function that is called at once": cured(f"(async () => {{\n  {QUEUE}}})();\n"),
    "an awaited import": cured(
        {"index.ts": 'export = async () => {\n  await import("./queue");\n};\n', "queue.ts": QUEUE}
    ),
    "in `apply`": cured(f"{TOPIC}topic.arn.apply(() => {{\n  {QUEUE}}});\n"),
    "in `then`": cured(f"aws.getRegion().then(() => {{\n  {QUEUE}}});\n"),
    "in `try`": cured(f"try {{\n  {QUEUE}}} catch (error) {{\n  throw error;\n}}\n"),
}

# A fix that drops the alias `z`, or that a later spread overwrites, is wrong.
OPTIONS = {
    "no arguments": Change(
        'export const url = new aws.sqs.Queue("«a¦b»").url;\n', "safe", ('"b", {}, { aliases: [',)
    ),
    "options that are undefined": cured(renamed("", "undefined")),
    "empty options": Change(renamed("", "{}"), "safe", ('}, { aliases: [{ name: "a" }] })',)),
    "literal options": Change(
        renamed("", "{ protect: true }"), "safe", ('{ protect: true, aliases: [{ name: "a" }] }',)
    ),
    "a shorthand option": cured(renamed('const parent = new aws.sns.Topic("t");', "{ parent }")),
    "shorthand aliases": Change(
        renamed('const aliases = [{ name: "z" }];', "{ aliases }"),
        "safe",
        ('aliases: [...aliases, { name: "a" }]',),
    ),
    "a quoted key": Change(
        renamed("", '{ "aliases": [{ name: "z" }] }'), "safe", ('[{ name: "z" }, { name: "a" }]',)
    ),
    "shared options": Change(
        renamed('const opts = { protect: true };\nnew aws.sqs.Queue("r", {}, opts);', "opts"),
        "safe",
        ("const opts = { protect: true };", *WAS_A),
    ),
    "shared options that have an alias": Change(
        renamed(f'const opts = {{ {WAS_Z} }};\nnew aws.sns.Topic("t", {{}}, opts);', "opts"),
        "safe",
        (f"const opts = {{ {WAS_Z} }};", "mergeOptions(", *WAS_A),
    ),
    "a spread that has an alias": Change(
        renamed(f"const opts = {{ {WAS_Z} }};", "{ protect: true, ...opts }"),
        "safe",
        ("mergeOptions(", *WAS_A),
    ),
    "an alias that a later spread overwrites": Change(
        renamed(f"const opts = {{ {WAS_Z} }};", '{ «¦aliases: [{ name: "a" }], »...(opts as {}) }'),
        "safe",
    ),
    "a spread whose alias is overwritten": Change(
        renamed('const opts = { aliases: [{ name: "a" }] };', f"{{ ...opts«¦, {WAS_Z}» }}"), "safe"
    ),
    "a parent that a spread now overwrites": Change(
        TOPIC + 'const other = new aws.sqs.Queue("u");\nconst opts: {} = { parent: other };\n'
        'new aws.sqs.Queue("q", { name: "q" }, '
        "{ «...opts, parent: topic¦parent: topic, ...opts» });",
        "safe",
        ("{ parent: topic }",),
    ),
    "a parent that `undefined` overwrites": Change(
        TOPIC + "const opts = { parent: topic };\n"
        'new aws.sqs.Queue("q", { name: "q" }, { ...opts«¦, parent: undefined» });',
        "safe",
        ("{ parent: topic }",),
    ),
    "merged options": cured(
        renamed("", f"pulumi.mergeOptions({{ {WAS_Z} }}, {{ protect: true }})")
    ),
    "`Object.assign`": cured(renamed(TOPIC, "Object.assign({}, { parent: topic })")),
    "options with `as`": cured(renamed("", "{ protect: true } as pulumi.CustomResourceOptions")),
    "options with `satisfies`": cured(
        renamed("", "{ protect: true } satisfies pulumi.CustomResourceOptions")
    ),
    "options with `!`": cured(
        renamed("const all: Record<string, pulumi.ResourceOptions> = { q: {} };", "all.q!")
    ),
    "options from a helper": cured(renamed("const kept = () => ({ protect: true });", "kept()")),
    "options in a branch": cured(
        renamed("", 'pulumi.getStack() === "prod" ? { protect: true } : undefined')
    ),
    "a spread in a branch": cured(
        renamed("", '{ ...(pulumi.getStack() === "prod" && { protect: true }) }')
    ),
    "a parent that is assigned": Change(
        TOPIC + "const opts: pulumi.ResourceOptions = {};\n«¦opts.parent = topic;»\n"
        'new aws.sqs.Queue("q", { name: "q" }, opts);',
        "safe",
        (ROOT,),
    ),
    "plain text for an alias": cured(renamed("", '{«¦ aliases: ["a"] »}')),
    "an alias with the wrong parent": Change(
        renamed(TOPIC, '{ parent: topic«¦, aliases: [{ name: "a", parent: undefined }]» }'),
        "safe",
        WAS_A,
    ),
    "a name and a parent in two aliases": Change(
        renamed(TOPIC, f'{{«¦ parent: topic, aliases: [{{ name: "a" }}, {{ {ROOT} }}] »}}'),
        "safe",
        (f'{{ name: "a", {ROOT} }}',),
    ),
    "a distribution's `aliases`": Change(
        "const settings = {} as aws.cloudfront.DistributionArgs;\n"
        'export const id = new aws.cloudfront.Distribution("«a¦b»", '
        '{ ...settings, aliases: ["a"] }).id;\n',
        "safe",
        ('aliases: ["a"] }, { aliases: [{ name: "a" }] })',),
    ),
    "a record's `aliases`": Change(
        'new aws.route53.Record("«a¦b»", { zoneId: "z", name: "www", type: "A", '
        'aliases: [{ name: "a", zoneId: "y", evaluateTargetHealth: true }] });\n',
        "safe",
        ('true }] }, { aliases: [{ name: "a" }] })',),
    ),
    "a key's alias": cured('new aws.kms.Alias("«a¦b»", { name: "alias/k", targetKeyId: "k" });\n'),
    "a root that needs an import": Change(
        TOPIC + 'new aws.sqs.Queue("q", { name: "q" }«¦, { parent: topic }»);\n',
        "safe",
        ("rootStackResource", '"@pulumi/pulumi";'),
    ),
    "a root that needs a `require`": Change(
        {
            "index.js": REQUIRE
            + TOPIC
            + 'new aws.sqs.Queue("q", { name: "q" }«¦, { parent: topic }»);'
        },
        "safe",
        ('require("@pulumi/pulumi")',),
    ),
}

NAMES = {
    "a template": Change(
        named("const env = pulumi.getStack();", "`${env}-«a¦b»`"), "safe", ("name: `${env}-a`",)
    ),
    "a sum": Change(named("", 'pulumi.getStack() + "-«a¦b»"'), "safe", ("getStack()",)),
    "numbers before text": Change(named("", '«1 + 2 + "q"¦"" + 1 + 2 + "q"»'), "safe"),
    "a constant that now means something else": Change(
        named('const env = "«dev¦prod»";', "`${env}-q`"), "safe", ('{ name: "dev-q" }',)
    ),
    "a constant that is now declared later": Change(
        '«const env = "dev";\n¦»' + named("", '«`${env}-a`¦"b"»') + '«¦const env = "dev";»',
        "safe",
        ('{ name: "dev-a" }',),
    ),
    "a block that hides a constant": cured(
        'const id = "a";\n{\n  «¦const id = "b";»' + named("", "id") + "}\n"
    ),
    "a name built in steps": cured(named('let id = "a";\n«¦id += "-queue";»', "id")),
    "a name with casts": cured(named('const id = <string>("«a¦b»" as const);', "id!")),
    "text that looks like code": Change(
        named(r"«const gone = '${x}`\\\"';¦»", '«pulumi.getStack() + gone¦"b"»'), "safe"
    ),
    "escapes": cured(named("", r'«"\x61"¦"\u{62}"»')),
    "a name with effects": Change(named("", "`${Math.random()}«a¦b»`"), "none"),
    "config with no stack": Change(
        named(CONFIG, '`${config.require("env")}-«a¦b»`'),
        "safe",
        ('`${config.require("env")}-a`',),
    ),
    "config in a stack's file": cured(stacks(named(CONFIG, 'config.require("n")'), qa="n: «a¦b»")),
    "config of another namespace": cured(
        stacks(named("", 'new pulumi.Config("app").require("n")'), qa="app:n: «a¦b»")
    ),
    "the default of config": Change(
        stacks(named(CONFIG, 'config.get("n") ?? "«a¦b»"'), qa=""),
        "safe",
        ('{ name: config.get("n") ?? "a" }',),
    ),
    "empty text, which only `||` passes over": Change(
        named('const given: string | undefined = "";', '`${given «??¦||» "b"}a`'),
        "safe",
        ("Queue(a) was renamed to aws.sqs.Queue(ba)",),
    ),
    "a config object, taken apart": cured(
        stacks(
            named(CONFIG + 'const { id } = config.requireObject<{ id: string }>("q");', "id"),
            qa="q: {id: «a¦b»}",
        )
    ),
    "the project's name": Change(named("", "`${pulumi.getProject()}-«a¦b»`"), "safe"),
    "an enum": cured(named('enum Kind {\n  Jobs = "«a¦b»",\n}', "Kind.Jobs")),
    "an enum that counts": Change(
        named("enum Kind {\n  «¦Mail,»\n  Jobs,\n}", "`q${Kind.Jobs}`"), "safe", ('"q0"',)
    ),
    "a namespace's constant": cured(named(f"namespace Names {{\n  {TITLE}}}", "Names.TITLE")),
    "a static field": cured(named('class Names {\n  static readonly id = "«a¦b»";\n}', "Names.id")),
    "a getter": cured(
        named('class Names {\n  get id() {\n    return "«a¦b»";\n  }\n}', "new Names().id")
    ),
    "a default in a pattern": cured(
        named('const args: { id?: string } = {};\nconst { id = "«a¦b»" } = args;', "id")
    ),
    "a default in a parameter's pattern": cured(
        named('const of = ({ id: title = "«a¦b»" }: { id?: string } = {}) => title;', "of()")
    ),
    "the rest of a pattern": cured(
        named('const { size, ...rest } = { size: 1, id: "«a¦b»" };', "rest.id")
    ),
    "an array's pattern": cured(named('const [, id] = "x/«a¦b»".split("/");', "id")),
    "defaults under a spread": cured(
        named(
            'const given = {«¦ id: "b" »};\nconst args = { ...{ id: "a" }, ...given };', "args.id"
        )
    ),
    "an optional chain": cured(
        named('const args: { q?: { id: string } } = {«¦ q: { id: "b" } »};', 'args.q?.id ?? "a"')
    ),
    "a table by stack": Change(
        stacks(
            named(
                'const ids: Record<string, string> = { qa: "«a¦b»", prod: "c" };',
                "ids[pulumi.getStack()]",
            ),
            qa="",
            prod="",
        ),
        "safe",
        ("in the stack qa:", *WAS_A),
    ),
    "a `switch` that falls through": cured(
        stacks(
            named(
                """
                let id: string;
                switch (pulumi.getStack()) {
                  case "qa":
                  case "dev":
                    id = "«a¦b»";
                    break;
                  default:
                    id = "c";
                }""",
                "id",
            ),
            qa="",
            prod="",
        )
    ),
    "a helper that is declared after its use": Change(
        named("", 'title("«a¦b»")')
        + "function title(text: string) {\n  return `${pulumi.getStack()}-${text}`;\n}\n",
        "safe",
        ('{ name: title("a") }',),
    ),
    "a helper that changed": Change(
        named('const title = (...parts: string[]) => parts.join("«-¦_»");', 'title("x", "q")'),
        "safe",
        ('{ name: "x-q" }',),
    ),
    "a closure": Change(
        named(
            'const under = (a: string) => (b: string) => a + b;\nconst of = under("«a¦b»");',
            'of("")',
        ),
        "safe",
    ),
    "`replace`, which stops at the first": Change(
        named("", '"a.b.c".replace(«"."¦/\\./g», "-")'), "safe"
    ),
    "a change of case": Change(named("", '"Jobs"«¦.toLowerCase()»'), "safe", ('"Jobs" }',)),
}

ZONES = 'const zones = ["a", "b"];\n'
PER_ZONE = "new aws.sqs.Queue(`«q¦queue»-${zone}`, { name: zone })"
WAS_ZONE = ("{ name: `q-${zone}` }",)
BY_INDEX = ".forEach((zone, i) => new aws.s3.Bucket(`data-${i}`, { bucket: zone }));\n"

LOOPS = {
    **{
        name: Change(ZONES + loop.replace("BODY", PER_ZONE), "safe", WAS_ZONE)
        for name, loop in {
            "`map`": "export const urls = zones.map((zone) => BODY.url);",
            "`forEach`": "zones.forEach(function (zone) {\n  BODY;\n});",
            "`flatMap`": "zones.flatMap((zone) => [BODY]);",
            "`filter`": 'zones.filter((each) => each !== "b").map((zone) => BODY);',
            "`reduce`": "zones.reduce((all, zone) => ({ ...all, [zone]: BODY }), {});",
            "`for...of`": "for (const zone of zones) BODY;",
            "`for...in`": "for (const zone in { a: 1, b: 2 }) BODY;",
            "`entries`": "for (const [, zone] of zones.entries()) BODY;",
            "a counted loop": "for (let i = 0; i < zones.length; i++) {\n"
            "  const zone = zones[i];\n  BODY;\n}",
            "`Object.keys`": "Object.keys({ a: 1, b: 2 }).forEach((zone) => BODY);",
            "`Object.entries`": "Object.entries({ a: 1, b: 2 }).map(([zone]) => BODY);",
            "`Object.fromEntries`": "Object.fromEntries(zones.map((zone) => [zone, BODY]));",
            "a set": "for (const zone of new Set(zones)) BODY;",
            "a function by its name": "const make = (zone: string) => BODY;\nzones.map(make);",
            "`Promise.all`": "Promise.all(zones.map(async (zone) => BODY));",
            "items that can't be read": 'new pulumi.Config().getObject<string[]>("z")'
            "?.forEach((zone) => BODY);",
            "items that are looked up": "aws.getAvailabilityZones().then((found) => "
            "found.names.map((zone) => BODY));",
        }.items()
    },
    "`Array.from`": Change(
        "Array.from({ length: 2 }, (_, i) => "
        "new aws.sqs.Queue(`«q¦queue»${i}`, { name: `q${i}` }));",
        "safe",
        ("`q${i}` }]",),
    ),
    "an index that now starts at one": Change(
        ZONES
        + "zones.map((zone, i) => new aws.sqs.Queue(`«q${i}¦queue${i + 1}»`, { name: zone }));",
        "safe",
        ("{ name: `q${i}` }",),
    ),
    "an index that gives way to the item": Change(
        ZONES + "zones.map((zone«, i¦») => new aws.sqs.Queue(`q-${«i¦zone»}`, { name: zone }));",
        "safe",
        ('"q-0"', '"q-1"'),
    ),
    "one row of a table": Change(
        'const rows = [{ id: "«a¦b»", live: "x" }, { id: "c", live: "y" }];\n'
        "for (const { id, live } of rows) {\n  new aws.sqs.Queue(id, { name: live });\n}\n",
        "safe",
        ('id === "b" ? [{ name: "a" }] : []',),
    ),
    "one item of a stack's list": Change(
        stacks(
            CONFIG + 'config.requireObject<{ id: string; live: string }[]>("teams")'
            ".map((team) => new aws.sqs.Queue(team.id, { name: team.live }));",
            qa="teams: [{id: «a¦b», live: x}, {id: c, live: y}]",
        ),
        "safe",
        ('team.id === "b" ? [{ name: "a" }] : []',),
    ),
    "a helper in a loop and alone": Change(
        CONFIG + "const make = (zone: string) => " + PER_ZONE + ";\n"
        'config.getObject<string[]>("zones")?.forEach((each) => make(each));\nmake("all");\n',
        "safe",
        WAS_ZONE,
    ),
    "keys that are numbers, and so come first": Change(
        '«Object.values({ 2: "w", 1: "e" })'
        + BY_INDEX
        + '¦new aws.s3.Bucket("w", { bucket: "w" });\n'
        'new aws.s3.Bucket("e", { bucket: "e" });»',
        "safe safe",
        ('{ bucket: "w" }, { aliases: [{ name: "data-1" }] }',),
    ),
    "items that change places": Change('[«"w", "e"¦"e", "w"»]' + BY_INDEX, "none none loss"),
}

TWO = 'new Store("one", { live: "1" });\nnew Store("two", { live: "2" });\n'
MOVED = (
    'new Store("media", { live: "m" });\n'
    '«new aws.s3.Bucket("a", { bucket: "l" });¦new Store("logs", { live: "l" });»\n'
)
RENAMED = 'new Store("«a¦b»", { live: "l" });\n'
AT_THE_CALL = (f'{{ live: "l" }}, {{ aliases: [{{ name: "a", {ROOT} }}] }})',)
CHILD = "new aws.sqs.Queue(`${this.name}-«q¦queue»`, { name: this.name }, { parent: this })"
WAS_CHILD = ("{ name: `${this.name}-q` }",)


def web(members, calls='new Web("one");\nnew Web("two");\n'):
    body = members.replace("CHILD", CHILD).replace("SUPER", 'super("x:y:Web", name')
    return f"class Web extends pulumi.ComponentResource {{\n{body}\n}}\n{calls}"


COMPONENTS = {
    "a component": Change(
        store(BUCKET) + RENAMED, "safe", ('{ live: "l" }, { aliases: [{ name: "a" }] })',)
    ),
    "a child, for all callers": Change(
        store(BUCKET.replace("-bucket", "-«bucket¦files»")) + TWO,
        "safe",
        ("{ name: `${name}-bucket` }",),
    ),
    "a child that gains its parent": Change(
        store(BUCKET.replace(", child", "«¦, child»")) + TWO, "safe", (ROOT,)
    ),
    "a child with no parent": Change(store(BUCKET, "{}") + RENAMED, "safe safe", ('"a-bucket"',)),
    "a component's type": Change(
        store(BUCKET).replace("x:y:", "x:«y¦z»:") + TWO, "safe", ('{ type: "x:y:Store" }',)
    ),
    "into a class that spreads its options": Change(
        store(BUCKET, HANDED_ON) + MOVED, "safe", AT_THE_CALL
    ),
    "into a class that merges its options": Change(
        store(BUCKET, "pulumi.mergeOptions(opts, { parent: this })") + MOVED, "safe", AT_THE_CALL
    ),
    "into a class that keeps its options": Change(
        store(BUCKET) + MOVED, "unsafe", ("opts?.aliases", *AT_THE_CALL)
    ),
    "a caller's parent that overwrites the component": Change(
        store(BUCKET, "{ «...opts, parent: this¦parent: this, ...opts» }")
        + TOPIC
        + 'new Store("s", { live: "l" }, { parent: topic });\n',
        "safe",
        ("{ parent: this }",),
    ),
    "two wrapped at once": Change(
        store(BUCKET, HANDED_ON)
        + '«new aws.s3.Bucket("a", { bucket: "1" });\nnew aws.s3.Bucket("b", { bucket: "2" });\n¦'
        + f"{TWO}»",
        "safe safe",
        (
            f'"1" }}, {{ aliases: [{{ name: "a", {ROOT}',
            f'"2" }}, {{ aliases: [{{ name: "b", {ROOT}',
        ),
    ),
    "a class that hands `super` no options": Change(
        store(BUCKET).replace(", {}, opts)", ")") + RENAMED + TWO, "unsafe", ("opts?.aliases",)
    ),
    "a class that takes no options": Change(
        web(
            "  constructor(name: string, live: string) {\n    SUPER);\n"
            '    new aws.sqs.Queue("q", { name: live }, { parent: this });\n  }',
            'new Web("«a¦b»", "1");\nnew Web("c", "2");\n',
        ),
        "unsafe",
        WAS_A,
    ),
    "options in the place of arguments": Change(
        store(BUCKET).replace("{}, opts)", "«¦{}, »opts)")
        + TOPIC
        + 'new Store("s", { live: "l" }, { parent: topic });\n',
        "safe",
        (ROOT,),
    ),
    "a parameter property": Change(
        web("  constructor(private readonly name: string) {\n    SUPER);\n    CHILD;\n  }"),
        "safe",
        WAS_CHILD,
    ),
    "a method": Change(
        web(
            "  name: string;\n  constructor(name: string) {\n    SUPER);\n    this.name = name;\n"
            "    this.queue();\n  }\n  private queue() {\n    return CHILD;\n  }"
        ),
        "safe",
        WAS_CHILD,
    ),
    "a method that the caller calls": Change(
        web(
            "  constructor(public name: string) {\n    SUPER);\n  }\n  add = () => CHILD;",
            'new Web("one").add();\nnew Web("two").add();\n',
        ),
        "safe",
        WAS_CHILD,
    ),
    "a field's initial value": cured(
        web(
            '  queue = new aws.sqs.Queue("«a¦b»", { name: "q" }, { parent: this });\n'
            "  constructor(name: string) {\n    SUPER);\n  }",
            'new Web("one");\n',
        )
    ),
    "a class with no constructor": cured(
        store(BUCKET) + 'class Shop extends Store {}\nnew Shop("«a¦b»", { live: "l" });\n'
    ),
    "a method that a subclass overrides": Change(
        store(
            "new aws.s3.Bucket(this.title(), { bucket: args.live }, child);",
            members='protected title() {\n  return "a";\n}',
        )
        + 'class Shop extends Store {\n  «¦protected title() {\n    return "b";\n  }»\n}\n'
        'new Shop("s", { live: "l" });\n',
        "safe",
        WAS_A,
    ),
    "a class that is built on a provider's": cured(
        f"class Jobs extends aws.sqs.Queue {{}}\nnew Jobs{CALL}"
    ),
    "a helper that takes options": Change(
        "function queue(id: string, name: string, opts?: pulumi.ResourceOptions) {\n"
        "  return new aws.sqs.Queue(id, { name }, opts);\n}\n"
        'queue("m", "m");\nqueue("«a¦b»", "q");',
        "safe",
        ('queue("b", "q", { aliases: [{ name: "a" }] })',),
    ),
    "a helper whose options have a default": Change(
        "function queue(id: string, name: string, opts: pulumi.ResourceOptions = { protect: true })"
        ' {\n  new aws.sqs.Queue(id, { name }, opts);\n}\nqueue("m", "m");\nqueue("«a¦b»", "q");',
        "none",
        ("would replace the default",),
    ),
    "a child in a shared library": Change(
        shared(
            store(BUCKET.replace("-bucket", "-«bucket¦files»")),
            app='new lib.Store("s", { live: "l" });',
        ),
        "safe",
        ("{ name: `${name}-bucket` }",),
    ),
    "a library with no project": Change(
        {
            "Pulumi.yaml": "",
            "package.json": package("pulumi-acme", main="src/index.ts"),
            "src/index.ts": store(BUCKET.replace("-bucket", "-«bucket¦files»")),
        },
        "safe",
        ("{ name: `${name}-bucket` }",),
    ),
}

TYPES = {
    "another class for the same thing": Change(
        'new aws.«alb¦lb».LoadBalancer("web", { name: "web", subnets: ["s"] });',
        "safe",
        ('{ type: "aws:alb/loadBalancer:LoadBalancer" }',),
    ),
    "from a V2 class on 6": Change(
        pinned('new aws.s3.Bucket«V2¦»("b", { bucket: "b" });', "6.83.0"), "none"
    ),
    "a module that Python spells otherwise": cured(
        'new aws.lambda.Function("«a¦b»", { name: "f", role: "r" });'
    ),
    "an argument of several words names the live object": cured(
        'const { json } = aws.iam.getPolicyDocumentOutput({ statements: [{ actions: ["*"] }] });\n'
        'new aws.cloudwatch.EventBusPolicy("«a¦b»", { eventBusName: "orders", policy: json });'
    ),
    "a chain of references": Change(
        'const «a¦role» = new aws.iam.Role("«a¦role»", { name: "app", assumeRolePolicy: "{}" });\n'
        'new aws.iam.RolePolicyAttachment("«b¦read»", { role: «a¦role», policyArn: "arn:x" });',
        "safe safe",
    ),
    "a policy that is written anew": cured(
        'const bucket = new aws.s3.Bucket("logs");\nnew aws.s3.BucketPolicy("«a¦b»", {\n'
        "  bucket: bucket.id,\n"
        "  policy: bucket.arn.apply(«(x) => `${x}¦(arn: string) => `${arn}»/*`),\n});"
    ),
    "a grant with an interpolated member": Change(
        'const account = new gcp.serviceaccount.Account("app", { accountId: "app" });\n'
        'new gcp.projects.IAMMember("«a¦b»", {\n  project: "p",\n  role: "roles/viewer",\n'
        "  member: pulumi.interpolate`serviceAccount:${account.email}`,\n});",
        "safe",
        ("the access that it gives would be lost",),
    ),
}

RENAMES = IMPORTS | OPTIONS | NAMES | LOOPS | COMPONENTS | TYPES
