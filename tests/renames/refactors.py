"""Everyday refactors, each with what the gate says of it and what a real plan loses.

A refactor edits the base's files by replacing text. `lost` is what Terraform would delete or
replace; the findings are `rule address fix`, without the rule's `tf-`.
"""

from typing import NamedTuple


class Refactor(NamedTuple):
    base: dict[str, str]
    edits: list[tuple[str, str | None, str | None]]  # a path, its old text if any, and the new
    findings: list[str]
    lost: set[str] = frozenset()

    @property
    def files(self):
        files = dict(self.base)
        for path, old, new in self.edits:
            assert old is None or old in files[path], old
            files[path] = new if old is None else files[path].replace(old, new)
        return {path: text for path, text in files.items() if text is not None}


def block(header, *lines):
    return f"{header} {{\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def logs(label, *lines):
    return block(f'resource "aws_cloudwatch_log_group" "{label}"', *lines)


def moved(source, target):
    return block("moved", f"from = {source}", f"to = {target}")


def variable(name, *lines):
    return block(f'variable "{name}"', *lines)


def call(label, folder, *lines):
    return block(f'module "{label}"', f'source = "./{folder}"'.replace("./..", ".."), *lines)


def edit(old, new, path="main.tf"):
    return path, old, new


def write(text, path="main.tf"):
    return path, None, text


def main(*blocks):
    return {"main.tf": "".join(blocks)}


LOG = "aws_cloudwatch_log_group"
EMPTY = "locals {}\n"
# `@` becomes the refactor's own name, so that all can be deployed side by side.
AUDIT = logs("audit", 'name = "@-audit"')
STORE = {"store/main.tf": variable("name") + logs("this", 'name = "@-${var.name}"')}
STORES = {
    "stores/main.tf": variable("names")
    + logs("this", "for_each = var.names", 'name = "@-${each.value}"')
}
SITES = 'locals {\n  sites = ["de", "fr", "uk"]\n}\n'
BY_INDEX = logs("site", "count = length(local.sites)", 'name = "@-${local.sites[count.index]}"')
BY_KEY = logs("site", "for_each = toset(local.sites)", 'name = "@-${each.key}"')
TABLE = block(
    'resource "aws_dynamodb_table" "orders"',
    'name = "@-orders"',
    'billing_mode = "PAY_PER_REQUEST"',
    'hash_key = "id"',
    'attribute {\n    name = "id"\n    type = "S"\n  }',
)
USER = block(
    'resource "aws_iam_user" "ci"', 'name = "@-ci"', "lifecycle {\n    prevent_destroy = true\n  }"
)
BUCKET = block('resource "aws_s3_bucket" "ledger"', 'bucket = "@-ledger"')
OBJECT = block(
    'resource "aws_s3_bucket_object" "readme"',
    "bucket = aws_s3_bucket.ledger.id",
    'key = "README"',
    'content = "hello"',
)


PAIR = {"pair/main.tf": logs("one", 'name = "@-one"') + logs("two", 'name = "@-two"')}


def piece(source, target, label):
    return moved(f"module.{source}.{LOG}.{label}", f"module.{target}.{LOG}.{label}")


def removed(address, destroy):
    return block("removed", f"from = {address}", f"lifecycle {{\n    destroy = {destroy}\n  }}")


# These can be children of one root, so that one plan covers them all.
REFACTORS = {
    "deleted": Refactor(
        main(BUCKET, TABLE),
        [write(EMPTY)],
        ["data-loss aws_dynamodb_table.orders none", "data-loss aws_s3_bucket.ledger none"],
        {"aws_s3_bucket.ledger", "aws_dynamodb_table.orders"},
    ),
    "file-deleted": Refactor(
        {"main.tf": EMPTY, "logs.tf": AUDIT},
        [write(None, "logs.tf")],
        [f"data-loss {LOG}.audit none"],
        {f"{LOG}.audit"},
    ),
    "protected": Refactor(
        main(USER), [write(EMPTY)], ["data-loss aws_iam_user.ci none"], {"aws_iam_user.ci"}
    ),
    "forgotten": Refactor(main(AUDIT), [write(removed(f"{LOG}.audit", "false"))], []),
    "removed-and-destroyed": Refactor(
        main(AUDIT),
        [write(removed(f"{LOG}.audit", "true"))],
        [f"data-loss {LOG}.audit none"],
        {f"{LOG}.audit"},
    ),
    "call-renamed-piece-by-piece": Refactor(
        main(call("a", "pair")) | PAIR,
        [write(call("b", "pair") + piece("a", "b", "one") + piece("a", "b", "two"))],
        [],
    ),
    "call-renamed-with-a-piece-left": Refactor(
        main(call("a", "pair")) | PAIR,
        [write(call("b", "pair") + piece("a", "b", "one"))],
        [f"rename-moved module.b.{LOG}.two safe"],
        {f"module.a.{LOG}.two"},
    ),
    "call-counted-with-a-piece-left": Refactor(
        main(call("a", "pair")) | PAIR,
        [write(call("a", "pair", "count = 1") + piece("a", "a[0]", "one"))],
        [f"rename-moved module.a[0].{LOG}.two safe"],
        {f"module.a.{LOG}.two"},
    ),
    "call-deleted": Refactor(
        main(call("a", "store", 'name = "a"'), call("b", "store", 'name = "b"')) | STORE,
        [write(call("a", "store", 'name = "a"'))],
        ["data-loss module.b none"],
        {f"module.b.{LOG}.this"},
    ),
    "counted-to-zero": Refactor(
        main(AUDIT),
        [edit("  name", "  count = 0\n  name")],
        [f"data-loss {LOG}.audit none"],
        {f"{LOG}.audit[0]"},
    ),
    "counted-once": Refactor(main(AUDIT), [edit("  name", "  count = 1\n  name")], []),
    "key-dropped": Refactor(
        main(SITES, BY_KEY),
        [edit('"fr", ', "")],
        [f'data-loss {LOG}.site["fr"] none'],
        {f'{LOG}.site["fr"]'},
    ),
    "key-added": Refactor(main(SITES, BY_KEY), [edit('"fr", ', '"fr", "it", ')], []),
    "last-item-dropped": Refactor(
        main(SITES, BY_INDEX),
        [edit(', "uk"', "")],
        [f"data-loss {LOG}.site[2] none"],
        {f"{LOG}.site[2]"},
    ),
    "middle-item-dropped": Refactor(
        main(SITES, BY_INDEX),
        [edit('"fr", ', "")],
        [f"rename-moved {LOG}.site none"],
        {f"{LOG}.site[1]", f"{LOG}.site[2]"},
    ),
    "item-appended": Refactor(main(SITES, BY_INDEX), [edit('"uk"', '"uk", "it"')], []),
    "items-shifted-by-the-caller": Refactor(
        main(call("a", "list", 'sites = ["de", "fr"]'))
        | {"list/main.tf": variable("sites") + BY_INDEX.replace("local.", "var.")},
        [edit('"de", ', "")],
        [f"rename-moved module.a.{LOG}.site none"],
        {f"module.a.{LOG}.site[0]", f"module.a.{LOG}.site[1]"},
    ),
    "hash-key": Refactor(
        main(TABLE),
        [edit('"id"', '"order"')],
        ["data-loss aws_dynamodb_table.orders none"],
        {"aws_dynamodb_table.orders"},
    ),
    "harmless": Refactor(
        main(TABLE, AUDIT),
        [
            edit("  hash_key", '  tags = { team = "shop" }\n  hash_key'),
            edit('name = "@-audit"', "name = local.name\n  retention_in_days = 7"),
            write('locals {\n  name = join("-", ["@", "audit"])\n}\n', "locals.tf"),
        ],
        [],
    ),
    "default-written-out": Refactor(
        main(block('resource "aws_kms_key" "main"', 'description = "@"')),
        [edit("  desc", '  key_usage = "ENCRYPT_DECRYPT"\n  desc')],
        [],
    ),
    "ignored": Refactor(
        main(AUDIT),
        [edit('audit"\n}', 'trail"\n  lifecycle {\n    ignore_changes = [name]\n  }\n}')],
        [],
    ),
    "input-changed": Refactor(
        main(call("a", "store", 'name = "a"')) | STORE,
        [edit('name = "a"', 'name = "b"')],
        [f"data-loss module.a.{LOG}.this none"],
        {f"module.a.{LOG}.this"},
    ),
    "child-changed": Refactor(
        main(call("a", "store", 'name = "a"')) | STORE,
        [edit("@-", "@-logs-", "store/main.tf")],
        [f"data-loss module.a.{LOG}.this none"],
        {f"module.a.{LOG}.this"},
    ),
    "named-after-another": Refactor(
        main(
            block('resource "aws_sns_topic" "a"', 'name = "@-a"'),
            logs("audit", 'name = "/sns/${aws_sns_topic.a.name}"'),
        ),
        [edit('"@-a"', '"@-b"')],
        [f"data-loss {LOG}.audit none"],
        {f"{LOG}.audit", "aws_sns_topic.a"},
    ),
    "random-suffix": Refactor(
        main(
            block('resource "random_id" "suffix"', "byte_length = 4"),
            logs("audit", 'name = "@-${random_id.suffix.hex}"'),
        ),
        [edit("= 4", "= 8")],
        [f"data-loss {LOG}.audit none"],
        {f"{LOG}.audit", "random_id.suffix"},
    ),
    "triggered": Refactor(
        main(
            block('resource "terraform_data" "epoch"', "input = 1"),
            AUDIT.replace(
                "}", "  lifecycle {\n    replace_triggered_by = [terraform_data.epoch]\n  }\n}"
            ),
        ),
        [edit("input = 1", "input = 2")],
        [f"data-loss {LOG}.audit none"],
        {f"{LOG}.audit"},
    ),
    "moved-and-replaced": Refactor(
        main(AUDIT),
        [write(logs("trail", 'name = "@-trail"') + moved(f"{LOG}.audit", f"{LOG}.trail"))],
        [f"data-loss {LOG}.audit none"],
        {f"{LOG}.trail"},
    ),
    "renamed": Refactor(
        main(AUDIT),
        [edit('"audit"', '"trail"')],
        [f"rename-moved {LOG}.trail safe"],
        {f"{LOG}.audit"},
    ),
    "renamed-in-a-child": Refactor(
        main(call("a", "store", 'name = "a"')) | STORE,
        [edit('"this"', '"main"', "store/main.tf")],
        [f"rename-moved {LOG}.main safe"],
        {f"module.a.{LOG}.this"},
    ),
    "rekeyed-in-a-child": Refactor(
        main(call("a", "stores", 'names = { one = "a" }')) | STORES,
        [edit("= var.names", "= toset(values(var.names))", "stores/main.tf")],
        [f'rename-moved {LOG}.this["a"] safe'],
        {f'module.a.{LOG}.this["one"]'},
    ),
    "rekeyed-two-calls-down": Refactor(
        main(call("a", "outer", 'names = { one = "a" }'))
        | {"outer/main.tf": variable("names") + call("b", "../stores", "names = var.names")}
        | STORES,
        [edit("one =", "first =")],
        [f'rename-moved module.a.module.b.{LOG}.this["first"] safe'],
        {f'module.a.module.b.{LOG}.this["one"]'},
    ),
    "keys-in-yaml": Refactor(
        main(
            logs(
                "site",
                'for_each = yamldecode(file("${path.module}/sites.yaml"))',
                'name = "@-${each.value}"',
            )
        )
        | {"sites.yaml": "de: berlin\nfr: paris\n"},
        [write("germany: berlin\n", "sites.yaml")],
        [f'data-loss {LOG}.site["fr"] none', f'rename-moved {LOG}.site["germany"] safe'],
        {f'{LOG}.site["de"]', f'{LOG}.site["fr"]'},
    ),
    "moved-with-a-slip": Refactor(
        main(AUDIT),
        [write(AUDIT.replace('"audit"', '"trail"') + moved(f"{LOG}.audit", f"{LOG}.trial"))],
        [f"rename-moved {LOG}.audit safe"],
        {f"{LOG}.trial"},
    ),
    "moved-from-nowhere": Refactor(
        main(AUDIT),
        [write(AUDIT.replace('"audit"', '"trail"') + moved(f"{LOG}.adit", f"{LOG}.trail"))],
        [f"rename-moved {LOG}.trail safe"],
        {f"{LOG}.audit"},
    ),
    "moved-without-the-calls-key": Refactor(
        main(SITES, BY_KEY),
        [
            edit(BY_KEY, call("site", "store", "for_each = toset(local.sites)", "name = each.key")),
            write(moved(f"{LOG}.site", f"module.site.{LOG}.this"), "moved.tf"),
            write(STORE["store/main.tf"], "store/main.tf"),
        ],
        [f"rename-moved {LOG}.site safe"],
        {f'module.site.{LOG}.this["{key}"]' for key in ("de", "fr", "uk")},
    ),
    "moved-in-part": Refactor(
        main(SITES.replace(', "uk"', ""), BY_INDEX),
        [edit(BY_INDEX, BY_KEY + moved(f"{LOG}.site[0]", f'{LOG}.site["de"]'))],
        [f'rename-moved {LOG}.site["fr"] safe'],
        {f"{LOG}.site[1]"},
    ),
    "moved-rightly": Refactor(
        main(logs("audit", 'name = "@-a"')),
        [
            write(call("a", "store", 'name = "a"') + moved(f"{LOG}.audit", f"module.a.{LOG}.this")),
            write(STORE["store/main.tf"], "store/main.tf"),
        ],
        [],
    ),
    "new-type": Refactor(
        main(BUCKET, OBJECT),
        [edit("aws_s3_bucket_object", "aws_s3_object")],
        ["rename-moved aws_s3_object.readme safe"],
        {"aws_s3_bucket_object.readme"},
    ),
}
