"""What the gate says of the forms that public TypeScript repositories have."""

import pytest

from tests.renames.gate import assert_said_and_written
from tests.typescript.changes import BUCKET, PROJECT, TOPIC, Change, package, store


def beside_version_7(code):
    needs = {"@pulumi/aws": "^6.0.0", "@pulumi/aws-v7": "npm:@pulumi/aws@^7.0.0"}
    return {"index.ts": code, "package.json": package(needs=needs)}


def library(code):
    return {"Pulumi.yaml": "", "index.ts": code}


def with_field(constructor):
    members = (
        "title: string;\nqueue() {\n  const of = () => `${this.title}-«a¦b»`;\n"
        '  new aws.sqs.Queue(of(), { name: "q" }, { parent: this });\n}'
    )
    return library(store(constructor, members=members))


def with_an_example(**fields):
    return {
        "package.json": package("pulumi-acme", **fields),
        "index.ts": store(f"«{BUCKET}¦»") + 'export const TITLE = "t";\n',
        "example/Pulumi.yaml": PROJECT,
        "example/index.ts": 'import { TITLE } from "..";\nnew aws.sns.Topic(TITLE);\n',
    }


def two_versions(alias):
    newer = store(BUCKET).replace("x:y:", "x:z:").replace("opts);", f"{{ ...opts, {alias} }});")
    return {
        "Pulumi.yaml": "",
        "store.ts": f"«{store(BUCKET)}¦»",
        "next.ts": f"«{newer}¦»",
        "index.ts": f"«¦{newer}»",
    }


CHANGES = {
    "a call that two branches lead to": Change(
        'const make = () => new aws.sqs.Queue("«a¦b»");\n'
        "if (process.env.MODE) make();\nelse make();\n",
        "unsafe",
        ('{ aliases: [{ name: "a" }] }',),
    ),
    "a template within the name": Change(
        "const start = `«a¦b»-${pulumi.getStack()}`;\n"
        'new aws.sqs.Queue(`${start}-q`, { name: "q" });\n',
        "safe",
        ("{ name: `a-${pulumi.getStack()}-q` }",),
    ),
    "a type in a static field": Change(
        store(BUCKET, members='static readonly TYPE = "x:«y¦z»:Store";').replace(
            'super("x:y:Store"', "super(Store.TYPE"
        )
        + 'new Store("s", { live: "l" });\n',
        "safe",
        ('{ type: "x:y:Store" }',),
    ),
    "a first version that the second takes over": Change(
        two_versions('aliases: [{ type: "x:y:Store" }]'), ""
    ),
    "a first version that is dropped": Change(two_versions("protect: false"), "loss"),
    "a type, where the caller's aliases are now spread": Change(
        library(
            store(BUCKET)
            .replace("x:y:", "x:«y¦z»:")
            .replace("{}, opts)", "{}, «opts¦{ ...opts, aliases: [...(opts?.aliases || [])] }»)")
        ),
        "safe",
        ('[]), { type: "x:y:Store" }]',),
    ),
    "a published class that no example uses": Change(with_an_example(files=["dist"]), "loss"),
    "a private class that no program uses": Change(with_an_example(private=True), ""),
    "a field that the name reads through a helper": Change(
        with_field("this.title = name;\nthis.queue();"), "safe", ("{ name: `${this.title}-a` }",)
    ),
    "an index that the first name used to lack": Change(
        'new pulumi.Config().requireObject<string[]>("all").map((name, i) =>\n'
        '  new aws.sqs.Queue(`«old${i === 0 ? "" : `-${i}`}¦new-${i}»`, { name }));\n',
        "safe",
        ('{ name: `old${i === 0 ? "" : `-${i}`}` }',),
    ),
    "a class that keeps its options, in a helper with two callers": Change(
        store(BUCKET).replace("{}, opts)", "opts)")
        + "const make = (id: string) => new Store(`${id}-«a¦b»`, { live: id });\n"
        'make("one");\nmake("two");\n',
        "unsafe",
        ("{ name: `${id}-a` }", "opts?.aliases"),
    ),
    "the types of two classes, one in the other": Change(
        library(
            (
                store("new aws.sns.Topic(name, {}, child);")
                + store("new Store(`${name}-s`, {} as never, child);")
                .replace("class Store", "class Shop")
                .replace(":Store", ":Shop")
            ).replace("x:y:", "x:«y¦z»:")
        ),
        "safe safe",
        ('{ type: "x:y:Store" }', '{ type: "x:y:Shop" }'),
    ),
    "a parameter before a pattern": Change(
        library(
            'export function jobs(«¦size: number, »{ prefix = "" }: { prefix?: string } = {}) {\n'
            "  new aws.sqs.Queue(`${prefix}jobs`);\n}\n"
        ),
        "",
    ),
    "one call whose runs differ only in their callers": Change(
        library(
            "function queue({ prefix }: { prefix: string }) {\n"
            "  new aws.sqs.Queue(`${prefix}«jobs¦work»`);\n}\n"
            'export function both({ one = "", two = "" }) {\n'
            "  queue({ prefix: one });\n  queue({ prefix: two });\n}\n"
        ),
        "unsafe",
        ("Queue({prefix}jobs)", "{ name: `${prefix}jobs` }"),
    ),
    "an SDK that gets its own name back": Change(
        beside_version_7(
            'import * as aws from "@pulumi/aws«-v7¦»";\nnew aws.sqs.Queue("q", { name: "q" });\n'
        ),
        "",
    ),
    "data of an SDK under another name": Change(
        beside_version_7(
            f'import * as aws from "@pulumi/aws-v7";\n«new aws.s3.Bucket("b");¦»\n{TOPIC}'
        ),
        "loss",
        ("the bucket aws.s3.Bucket(b)",),
    ),
}


@pytest.mark.parametrize("name", CHANGES)
def test_what_is_said_and_written(name, tmp_path):
    assert_said_and_written(CHANGES[name], tmp_path)
