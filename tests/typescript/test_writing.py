"""New code looks like its neighbours, finds its imports, and passes the compiler."""

import pytest

from codemods.pulumi import new_code as new
from codemods.pulumi.new_code import Constant, Verbatim
from tests.support.cli import write_tree
from tests.support.node import type_errors
from tests.typescript.editing import Case

PRETTIER = {".prettierrc": "{}"}
ODD = "a\"'`${b}\\\n\u2028"


def alias(editor, resource):
    editor.add_option(resource, "aliases", [new.NewAlias({"name": Constant("old")})])


def at_root(editor, resource):
    parts = {"parent": new.SdkName("pulumi.ROOT_STACK_RESOURCE")}
    editor.add_option(resource, "aliases", [new.NewAlias(parts)])


def rename(editor, resource):
    editor.rename_entry(resource.arguments["name"], "name_prefix")


def rename_and_change(editor, resource):
    rename(editor, resource)
    value = resource.arguments["name"]
    editor.replace(value, new.Suffixed(value, "-"))


def remove(editor, resource):
    editor.remove_entries([resource.arguments["tags"]])


def add(editor, resource):
    editor.add_entries(resource.call, {"delay_seconds": Constant(5)})


def named(code):
    return lambda editor, resource: editor.replace(resource.arguments["name"], code)


def spelling(code, text, above=""):
    return Case(named(code), f'{above}\nnew aws.sqs.Queue("q", {{\n  name: «""¦{text}»,\n}});')


def imported(lines, code, path="index.ts"):
    call = f'new aws.sqs.Queue("q", {{}}«¦, {{ aliases: [{{ parent: {code} }}] }}»);'
    return Case(at_root, f"{lines}\n{call}", path)


AWS = 'import * as aws from "@pulumi/aws";\n'
PULUMI = 'import * as pulumi from "@pulumi/pulumi";\n'
ROOT = "pulumi.rootStackResource"
LONG = '{ name: "a-name-that-takes-up-much-of-the-line", delaySeconds: 90 }'
OLD = '{ aliases: [{ name: "old" }] }'
STYLES = {
    "by hand": Case(
        alias,
        """
        new aws.sqs.Queue("q", {
            name: "a",
        }«¦, { aliases: [{ name: "old" }] }»);
        """,
    ),
    "by Prettier": Case(
        alias,
        """
        new aws.sqs.Queue(«"q", {
          policy: `{
          }`,
        }¦
          "q",
          {
            policy: `{
          }`,
          },
          { aliases: [{ name: "old" }] },
        »);
        """,
        others=PRETTIER,
    ),
    "no comma after arguments": Case(
        alias,
        """
        new aws.sqs.Queue(«"q", {
          name: "a",
        }¦
          "q",
          {
            name: "a",
          },
          { aliases: [{ name: "old" }] }
        »);
        """,
        others={"prettier.config.js": 'module.exports = { trailingComma: "es5" };\n'},
    ),
    "hugged in spite of Prettier": Case(
        alias,
        """
        new aws.sqs.Queue("q", {
          name: "a",
        }, { protect: true«¦, aliases: [{ name: "old" }]» });
        """,
        others=PRETTIER,
    ),
    "tabs, single quotes, no padding": Case(
        alias,
        """
        import * as aws from '@pulumi/aws'
        new aws.sqs.Queue('q', {tags: {}}, {
        \tprotect: true«¦,» // for now«¦
        \taliases: [{name: 'old'}]»
        })
        """,
    ),
    "too long, by hand": Case(
        alias,
        f"""
        new aws.sqs.Queue("q", {LONG}«¦, {{
            aliases: [{{ name: "old" }}],
        }}»);
        """,
    ),
    "indented as its sibling": Case(
        alias,
        f"""
        new aws.sqs.Queue("q", {LONG}«¦, {{
        \taliases: [{{ name: "old" }}],
        }}»);
        """,
        others={"names.ts": AWS + "export const names = {\n\ta: 1,\n};\n"},
    ),
    "lined up by hand": Case(
        alias,
        """
        new aws.sqs.Queue("q", { delaySeconds: 90,
                                 name: ["a-name-that", "takes-up-most", "of-a-line"].join("-") }«¦,
        """.rstrip()
        + """ { aliases: [{ name: "old" }] }»);""",
    ),
    "too long, by Prettier": Case(
        alias,
        f"""
        new aws.sqs.Queue(«"q", {LONG}¦
          "q",
          {LONG},
          {OLD},
        »);
        """,
        others={".prettierrc.yml": "printWidth: 100\n"},
    ),
    "wide enough": Case(
        alias,
        f'new aws.sqs.Queue("q", {LONG}«¦, {OLD}»);',
        others={"biome.json": '{ "formatter": { "lineWidth": 140 } }'},
    ),
    "unreadable settings": Case(
        alias,
        'new aws.sqs.Queue("q", {}«¦, { aliases: [{ name: "old" }] }»);',
        others={".prettierrc": "{ ]: \0"},
    ),
    "a directive keeps its line": Case(
        alias,
        f'// @ts-expect-error\nconst n: 1 = new aws.sqs.Queue("q", {LONG}«¦, {OLD}»);',
        others=PRETTIER,
    ),
    "a line for each method": Case(
        named(new.Applied(Verbatim("process.title"), "on", new.Cut(Verbatim("on"), "/", False))),
        r"""
        new aws.sqs.Queue("q", {
          fifoQueue: false,
          name: «""¦pulumi
            .output(process.title)
            .apply((on) => on.replace(/^.*?\//, ""))»,
        });
        """,
        others={".prettierrc": "printWidth: 70"},
    ),
    "one long line sets no width": Case(
        alias,
        f"""
        export const ports = {list(range(50))};
        new aws.sqs.Queue("q", {LONG}«¦, {{
            aliases: [{{ name: "old" }}],
        }}»);
        """,
    ),
    "only a comment": Case(
        alias,
        """
        new aws.sqs.Queue("q", {}, {
            // None yet.
        «¦    aliases: [{ name: "old" }],
        »});
        """,
    ),
    "a comma in a comment": Case(
        alias,
        """
        new aws.sqs.Queue("q", {}, {
          protect: true«¦,» /* a, b */
        «¦  aliases: [{ name: "old" }]
        »});
        """,
    ),
}
CORE = 'from "@pulumi/pulumi";\n'
OTHER = f"«¦import * as pulumiSdk {CORE}»"
REQUIRED = 'const aws = require("@pulumi/aws");\n'
MEMBER = "rootStackResource"
IMPORTS = {
    "new": imported(f'{AWS}«¦{PULUMI}»import * as fs from "fs";', ROOT),
    "other name": imported(f"{AWS}import * as p {CORE}", f"p.{MEMBER}"),
    "member": imported(f"{AWS}import {{ Config, «¦{MEMBER}, »secret }} {CORE}", MEMBER),
    "renamed member": imported(f"{AWS}import {{ {MEMBER} as top }} {CORE}", "top"),
    "tall members": imported(f"{AWS}import {{\n  Config,\n«¦  {MEMBER},\n»}} {CORE}", MEMBER),
    "types only": imported(f"{AWS}import type {{ Input }} {CORE}«¦{PULUMI}»", ROOT),
    "namespace of types": imported(
        f"{AWS}import type * as pulumi {CORE}{OTHER}", f"pulumiSdk.{MEMBER}"
    ),
    "one file of the package": imported(
        f'{AWS}«¦{PULUMI}»import {{ Config }} from "@pulumi/pulumi/config";', ROOT
    ),
    "name taken": imported(f"{AWS}{OTHER}const pulumi = 1;", f"pulumiSdk.{MEMBER}"),
    "all named": Case(
        at_root,
        """
        import { Queue } from "@pulumi/aws/sqs";
        «¦import { rootStackResource } from "@pulumi/pulumi";
        »new Queue("q", {}«¦, { aliases: [{ parent: rootStackResource }] }»);
        """,
    ),
    "import = require": imported(
        'import aws = require("@pulumi/aws");\n«¦import pulumi = require("@pulumi/pulumi");\n»',
        ROOT,
    ),
    "require": imported(
        f'"use strict";\n{REQUIRED}«¦const pulumi = require("@pulumi/pulumi");\n»', ROOT, "index.js"
    ),
    "required members": imported(
        f'{REQUIRED}const {{ Config«¦, {MEMBER}» }} = require("@pulumi/pulumi");',
        MEMBER,
        "index.cjs",
    ),
    "passed on": imported(
        '// Not from @pulumi/aws itself.\nimport { aws, pulumi } from "./sdk";', ROOT
    )._replace(others={"sdk.ts": f"{AWS}{PULUMI}export {{ aws, pulumi }};\n"}),
}
NAME = 'const name = "a";\n'
ENTRIES = {
    "renamed": Case(rename, 'new aws.sqs.Queue("q", { «name¦namePrefix»: "a" as string });'),
    "quoted key": Case(rename, 'new aws.sqs.Queue("q", { "«name¦namePrefix»": "a" });'),
    "shorthand": Case(rename, f'{NAME}new aws.sqs.Queue("q", {{ «¦namePrefix: »name }});'),
    "shorthand, changed": Case(
        rename_and_change, f'{NAME}new aws.sqs.Queue("q", {{ «name¦namePrefix: `${{name}}-`» }});'
    ),
    "added": Case(add, 'new aws.sqs.Queue("q", { name: "a"«¦, delaySeconds: 5» }, {});'),
    "added to nothing": Case(add, 'new aws.sqs.Queue("q"«¦, { delaySeconds: 5 }»);'),
    "added to undefined": Case(add, 'new aws.sqs.Queue("q", «undefined¦{ delaySeconds: 5 }», {});'),
    "the only one": Case(remove, 'new aws.sqs.Queue("q", {«\n  tags: {},\n¦»});'),
    "the last, with no comma": Case(
        remove, 'new aws.sqs.Queue("q", {\n  name: "a"«,\n  tags: {}¦»\n});'
    ),
    "comments stay": Case(
        remove,
        """
        new aws.sqs.Queue("q", {
          // For billing.
        «  // @ts-expect-error
          tags: 1,
        ¦»  name: "a",
        });
        """,
    ),
    "what it alone read": Case(
        remove,
        """
        import * as aws from "@pulumi/aws";
        import { Config«, getStack¦» } from "@pulumi/pulumi";

        «const tags = { stack: getStack() };
        ¦»new aws.sqs.Queue("q", { «tags, ¦»name: "a" });
        """,
    ),
    "an export stays": Case(
        remove, 'export const tags = { a: "b" };\nnew aws.sqs.Queue("q", {« tags ¦»});'
    ),
}
A, B = Verbatim("a"), Verbatim("b")
TEXTS = "const a = process.env.A, b = process.title, list = process.argv;"
SPELLINGS = {
    "any text": spelling(Constant(ODD), r'''"a\"'`${b}\\\n\u{2028}"'''),
    "any text in a template": spelling(
        new.Interpolation((ODD, B)), r"""`a"'\`\${b}\\\n\u{2028}${b}`""", TEXTS
    ),
    "mixed operators": spelling(new.Either(Verbatim("a ?? b"), B), "(a ?? b) || b", TEXTS),
    "given": spelling(
        new.Ternary(new.IsGiven(A), new.Cut(A, "/", False), B),
        r'a !== undefined ? a.replace(/^.*?\//, "") : b',
        TEXTS,
    ),
    "applied": spelling(
        new.Applied(B, "on", new.Ternary(Verbatim("on"), Constant("y"), B)),
        'pulumi.output(b).apply((on) => (on ? "y" : b))',
        TEXTS,
    ),
    "counted": spelling(
        new.Joined(
            new.Repeated(
                new.Interpolation(("n", Verbatim("index"))),
                (new.Loop("x", Verbatim("list"), (Verbatim("x"),), "index"),),
            )
        ),
        "String(list.filter((x) => x).map((x, index) => `n${index + 1}`))",
        TEXTS,
    ),
    "chosen": spelling(
        new.Joined(new.Chosen(B, {"dev": [A], "prod": [B]})),
        'String(b === "dev" ? [a] : b === "prod" ? [b] : [])',
        TEXTS,
    ),
}
CASES = STYLES | IMPORTS | ENTRIES | SPELLINGS


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_the_patch_is_what_the_author_would_write(tmp_path, case):
    assert case.edited(tmp_path) == case.side(2)


def test_the_compiler_takes_each_result(tmp_path):
    for number, case in enumerate(CASES.values()):
        write_tree(tmp_path / str(number), {**case.others, case.path: case.side(2)})
    assert type_errors([tmp_path]) == {tmp_path: []}
