"""Reads are found however they are spelled, and a rename leaves a module that plans the same."""

import json

import pytest

import codemods
from codemods.terraform.reads import reads_of
from codemods.terraform.renaming import rename_type
from tests.support.cli import read_tree, write_tree
from tests.support.model import module_in, patched
from tests.support.terraform import Workspace

# On provider 6, a region's `name` is deprecated for `region`. `@` is the name under test.
REGIONS = """\
data "aws_region" "one" {}
data "aws_region" "counted" { count = 1 }
data "aws_region" "keyed" { for_each = toset(["name"]) }
locals {
  whole  = data.aws_region.one
  keyed  = data.aws_region.keyed
  picked = data.aws_region.counted[0]
  nested = { here = [local.whole], other = [{ name = "not a region" }] }
}
module "child" {
  source = "./child"
  any    = data.aws_region.one
  typed  = data.aws_region.counted
}
module "each" {
  source   = "./echo"
  for_each = data.aws_region.keyed
  given    = each.value.@
}
"""
CHILDREN = {
    "child/main.tf": """\
variable "any" {}
variable "typed" { type = list(object({ @ = string })) }
data "aws_region" "own" {}
output "name" { value = [var.any.@, var.typed[0].@] }
output "back" { value = var.any }
""",
    "echo/main.tf": 'variable "given" {}\noutput "name" { value = var.given }\n',
}
SPELLINGS = [
    "data.aws_region.one.@",
    'local.whole["@"]',
    "(data.aws_region.one).@",
    '"in ${data.aws_region.one.@}"',
    "<<-EOT\n    é ${data.aws_region.one.@}\n  EOT",
    "data.aws_region.counted[0].@",
    "data.aws_region.counted.0.@",
    "data.aws_region.counted[*].@",
    "data.aws_region.counted.*.@[0]",
    "data.aws_region.one[*].@",
    "local.keyed.name.@",
    'data.aws_region.keyed["name"].@',
    "values(data.aws_region.keyed)[*].@",
    "one(data.aws_region.counted).@",
    "one(data.aws_region.counted[*]).@",
    "element(data.aws_region.counted, 0).@",
    "try(data.aws_region.counted[0], null).@",
    'try(data.aws_region.counted[0].@, "")',
    'lookup(data.aws_region.one, "@")',
    "(true ? data.aws_region.one : local.picked).@",
    "concat(data.aws_region.counted, [data.aws_region.one])[*].@",
    "local.whole.@",
    "local.picked.@",
    "[local.nested.here[0].@, local.nested.other[0].name]",
    "[for region in data.aws_region.counted : region.@]",
    "{ for name, region in data.aws_region.keyed : region.@ => name }",
    "[for x in [for y in data.aws_region.counted : { name = y }] : x.name.@]",
    "[for data in [{ aws_region = { one = { name = 1 } } }] : data.aws_region.one.name]",
    '"%{for region in data.aws_region.counted}${region.@}%{endfor}"',
    "[module.child.name, module.child.back.@, module.each.name.name]",
]


def regions(name):
    outputs = (f'output "o{at}" {{\n  value = {code}\n}}\n' for at, code in enumerate(SPELLINGS))
    files = {"main.tf": REGIONS + "".join(outputs), **CHILDREN}
    return {path: text.replace("@", name) for path, text in files.items()}


def renamed(tmp_path, files, kind, path, new):
    """The findings of a row that renames an argument, and the files after its fixes."""
    row = {"type": kind, "argument": path, "cure": {"is": "rename", "to": new}}
    row |= {"advice": "Rename it.", "source": "This test", "example": {"before": "x"}}
    rows = write_tree(tmp_path, {"rows.yaml": json.dumps({"renamed": row})}) / "rows.yaml"
    project = write_tree(tmp_path / "project", files)
    options = {"select": ["tf-upgrade"], "catalogue": [rows], "unsafe_fixes": True}
    found = codemods.check(project, **options)
    assert codemods.fix(project, **options).errors == []
    return found, {name: data.decode() for name, data in read_tree(project).items()}


def id_renamed(tmp_path, code, **others):
    files = {"main.tf": QUEUE + code + "\n", **others}
    return renamed(tmp_path, files, "aws_sqs_queue", "id", "url")[0]


def outcome(found):
    return {each.fix for each in found.findings} | {"note" for x in found.notes if "`id`" in x}


def test_every_spelling_is_renamed(tmp_path):
    found, files = renamed(tmp_path, regions("name"), "data.aws_region", "name", "region")
    assert {each.fix for each in found.findings} == {"safe"}
    assert files == regions("region")


@pytest.mark.engines
def test_the_spellings_are_real(tmp_path):
    workspace, outputs, warnings = Workspace(tmp_path, aws="6.46.0"), [], []
    for name in ("name", "region"):
        workspace.load(regions(name))
        warnings.append(workspace.validate())
        outputs.append(workspace.plan()["planned_values"]["outputs"])
    assert outputs[0] == outputs[1]
    assert warnings[0]
    assert len(outputs[0]) == len(SPELLINGS)


QUEUE = 'resource "aws_sqs_queue" "q" {}\n'


def queue(tmp_path, code, **others):
    module = module_in(tmp_path, {"main.tf": QUEUE + code + "\n", **others})
    return module, module.resources("aws_sqs_queue")


@pytest.mark.parametrize(
    ("code", "into"),
    [
        ('output "o" { value = aws_sqs_queue.q }', "the output `o`"),
        ("locals { a = jsonencode([resource.aws_sqs_queue.q]) }", "jsonencode()"),
        ('locals { a = templatefile("t", { q = aws_sqs_queue.q }) }', "templatefile()"),
        ("locals { a = aws_sqs_queue.q[var.attribute] }", "an index that is computed"),
        ("locals { a = [for k, v in aws_sqs_queue.q : k] }", "an expression that takes it whole"),
        ('module "m" {\nsource = "acme/m/aws"\nqueue = aws_sqs_queue.q\n}', "the argument `queue`"),
        ("locals { a = [local.a, aws_sqs_queue.q] }", "more collections than we follow"),
        ('resource "a_b" "c" { iterator = aws_sqs_queue.q }', "the argument `iterator`"),
        (
            'module "m" { replace_triggered_by = aws_sqs_queue.q }',
            "the argument `replace_triggered_by`",
        ),
        ('resource "a_b" "c" { depends_on = [aws_sqs_queue.q] }', None),
        ("locals { a = aws_sqs_queue.q != null && length([aws_sqs_queue.q]) > 0 }", None),
    ],
)
def test_where_the_whole_object_escapes(tmp_path, code, into):
    module, resources = queue(tmp_path, code)
    assert {x.into for x in reads_of(module, resources).escapes} == ({into} if into else set())
    assert outcome(id_renamed(tmp_path, code)) == ({"note"} if into else set())


@pytest.mark.parametrize(
    "code",
    [
        "locals { a = (var.own ? aws_sqs_queue.q : var.queue).id }",
        "locals { a = [for x in [aws_sqs_queue.q, aws_sns_topic.t] : x.id] }",
        'locals { a = try(aws_sqs_queue.q, { id = "" }).id }',
        "locals { a = try(aws_sqs_queue.q, { id = aws_sqs_queue.q }).id }",
    ],
)
def test_a_read_that_serves_something_else_too_is_declined(tmp_path, code):
    assert outcome(id_renamed(tmp_path, code)) == {"none"}


@pytest.mark.parametrize(
    ("given", "kind", "others", "safety"),
    [
        ("{ q = @ }", "object({ q = object({ id = string }) })", {}, "safe"),
        ("{ q = @ }", 'object({ q = optional(object({ id = string }), { id = "" }) })', {}, "none"),
        ("[@]", "tuple([object({ id = string })])", {}, "note"),
        ("{ (var.key) = @ }", "object({ q = object({ id = string }) })", {}, "note"),
        ("@", "object({ id = string })", {"m/prod.tfvars": 'given = { id = "x" }\n'}, "none"),
    ],
)
def test_a_variable_s_type_and_its_other_values(tmp_path, given, kind, others, safety):
    call = f'module "m" {{\nsource = "./m"\ngiven = {given}\n}}'.replace("@", "aws_sqs_queue.q")
    child = {"m/main.tf": f'variable "given" {{ type = {kind} }}\n', **others}
    assert safety in outcome(id_renamed(tmp_path, call, **child))


@pytest.mark.parametrize(
    ("path", "code", "override"),
    [
        ("old", "locals { a = [for k, v in (var.on ? [Q] : toset([])) : k.@] }", ""),
        ("timeouts.old", "locals { a = Q.timeouts.@ }", ""),
        ("rule.old", "locals { a = [for k, v in Q.rule : [k.@, v.@]] }", ""),
        (
            "old",
            'resource "a_b" "c" { for_each = { q = Q } }',
            'resource "a_b" "c" { d = each.value.@ }',
        ),
    ],
)
def test_rarer_spellings(tmp_path, path, code, override):
    def files(name):
        texts = {"main.tf": QUEUE + code + "\n", "override.tf": override + "\n"}
        return {k: v.replace("Q", "aws_sqs_queue.q").replace("@", name) for k, v in texts.items()}

    found, after = renamed(tmp_path, files("old"), "aws_sqs_queue", path, "new")
    assert len(found.findings) == 1
    assert after == files("old" if override else "new")  # we patch no override


def test_a_test_file_that_may_read_it_is_named(tmp_path):
    test = 'run "a" {\n  assert { condition = aws_sqs_queue.q.id != "" }\n}\n'
    code, tests = "locals { a = aws_sqs_queue.q.id }", {"tests/a.tftest.hcl": test}
    module, resources = queue(tmp_path, code, **tests)
    [found] = id_renamed(tmp_path, code, **tests).findings
    fixes = (found.fix, found.reason), rename_type(module, *resources, "a_b")[::2]
    assert [(x, "tests/a.tftest.hcl" in why) for x, why in fixes] == [("unsafe", True)] * 2


def test_a_read_in_a_file_that_we_do_not_patch_declines_the_finding(tmp_path):
    side = {"x.tf.json": json.dumps({"output": {"o": {"value": "${aws_sqs_queue.q.id}"}}})}
    [found] = id_renamed(tmp_path, "", **side).findings
    assert (found.fix, "a JSON file, x.tf.json" in found.reason) == ("none", True)


GROUP = """\
resource "aws_elasticache_replication_group" "cache" {
  @ = "cache" # kept
  dynamic "mode" {
    for_each = var.modes
    content {
      @ = mode.value
    }
  }

  provisioner "local-exec" {
    command = "echo ${self.@}"
  }

  lifecycle {
    ignore_changes       = [tags["old"], @, mode[0].old, mode["0"].old]
    replace_triggered_by = [aws_elasticache_replication_group.other.old]
  }
}
output "o" {
  value = resource.aws_elasticache_replication_group.cache.@
}
"""


def test_an_argument_takes_its_reads_and_ignore_changes_along(tmp_path):
    files = {"main.tf": GROUP.replace("@", "old")}
    _, after = renamed(tmp_path, files, "aws_elasticache_replication_group", "old", "new")
    expected = GROUP.replace("@ = mode", "old = mode").replace("@", "new")
    assert after == {"main.tf": expected}


def test_a_nested_argument_and_a_dynamic_block(tmp_path):
    text = GROUP.replace("@", "old") + (
        "locals {\n  a = aws_elasticache_replication_group.cache.mode[0].old\n}\n"
    )
    kind = "aws_elasticache_replication_group"
    nested, block = (
        renamed(tmp_path / path, {"main.tf": text}, kind, path, "new")[1]
        for path in ("mode.old", "mode")
    )
    assert nested["main.tf"] == text.replace("old = mode", "new = mode").replace("].old", "].new")
    assert block["main.tf"] == (
        text.replace('"mode"', '"new"')
        .replace("mode[", "new[")
        .replace("var.modes\n", "var.modes\n    iterator = mode\n")
    )


@pytest.mark.parametrize(
    ("new", "after"), [("2", "2"), ("null", "1"), ("local.n", "local.n != null ? local.n : 1")]
)
def test_of_both_names_at_once_the_new_one_wins(tmp_path, new, after):
    head = 'locals {\n  n = var.on ? 2 : null\n}\nresource "a_b" "c" {\n'
    files = {"main.tf": f"{head}  old = 1\n  new = {new}\n}}\n"}
    assert renamed(tmp_path, files, "a_b", "old", "new")[1] == {
        "main.tf": f"{head}  new = {after}\n}}\n"
    }


OBJECTS = """\
resource "@" "page" {
  key = "aws_s3_bucket_object.page"
}
resource "aws_s3_bucket_object" "other" {
  key        = "${resource.@.page.key}.bak"
  depends_on = [@.page, "@.page", "@.page[0]"]

  lifecycle {
    replace_triggered_by = [@.page.etag]
  }
}
import {
  to = @.page
  id = "site/page"
}
"""


def test_a_type_takes_its_references_along(tmp_path):
    files = {"main.tf": OBJECTS.replace("@", "aws_s3_bucket_object")}
    module = module_in(tmp_path, files)
    fix = rename_type(module, module.resources()[0], "aws_s3_object")
    expected = {"main.tf": OBJECTS.replace("@", "aws_s3_object")}
    assert (fix.safety, patched(files, fix.edits)) == ("safe", expected)


def test_an_address_in_any_caller_is_named(tmp_path):
    files = {
        "main.tf": 'module "a" { source = "./a" }\nimport { to = module.a.module.b.old_type.x }\n',
        "a/main.tf": 'module "b" { source = "./b" }\n',
        "a/b/main.tf": 'resource "old_type" "x" {}\n',
    }
    module = module_in(tmp_path, files, "a/b")
    fix = rename_type(module, *module.resources(), "new_type")
    assert (fix.safety, "main.tf:2" in fix.reason) == ("unsafe", True)


def test_two_types_do_not_take_one_address_in_one_pass(tmp_path):
    module = module_in(tmp_path, {"main.tf": 'resource "a_b" "x" {}\nresource "a_c" "x" {}\n'})
    first, second = (rename_type(module, block, "a_d") for block in module.resources())
    assert first.claims & second.claims
