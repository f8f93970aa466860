"""The evaluator gives what Terraform gives, or says which kind of unknown it has met."""

import json

import pytest

from codemods.terraform.deployments import by_default
from codemods.terraform.origins import Answer, answer, strings, unknown_at_plan
from codemods.terraform.scope import Scope, open_scope
from tests.generated.console import Console
from tests.generated.expressions import MODULE
from tests.support import engines
from tests.support.model import expression, module_in, plain

READABLE = [
    "tolist(toset([443, 80, 8080]))",
    'tolist(toset([443, "80"]))',
    "[for port in var.ports : port]",
    "var.sites",
    "values(var.sites)[*].size",
    "values(var.sites).*.name[0]",
    "[{ a = [1, 2] }, { a = [3] }][*].a[0]",
    '"x"[*]',
    "null[*]",
    '1 == "1"',
    "true == 1",
    'true ? 1 : "a"',
    'true ? [1] : ["a"]',
    "5 * 1e3",
    "7 / 2",
    "-7 % 3",
    "ceil(3 / 2)",
    '"${1.5}-${true}"',
    '"%{ for x in [1, 2] }${x},%{ endfor }%{ if false }a%{ else }b%{ endif }"',
    '{ for s in ["ab", "ac", "b"] : substr(s, 0, 1) => s... }',
    'try(lower(var.sites.c.name), "none")',
    "try([var.sites.a.missing], [])",
    "can(var.sites.a.tier)",
    'format("%s-%02d", "web", 3)',
    'coalesce("", null, "x")',
    'lookup({ a = 1 }, "b", 2)',
    "merge({ a = 1 }, null, { a = 2, b = 3 })",
    "flatten([[1], toset([3, 2]), [[4]]])",
    'setproduct(["a", "b"], [1, 2])',
    'setsubtract(["a", "b"], ["a"])',
    'cidrsubnet("10.0.0.0/16", 8, 3)',
    'element(split(",", "a,b,c"), 4)',
    'zipmap(["a"], range(1, 2))',
    "max([1, 5, 3]...)",
    "tolist(setunion(var.no_names, [80, 443]))",
    "tolist(true ? [2, 10] : var.no_names)",
    'lookup(var.no_tags, "on", true) == "true"',
    'lookup(merge(var.no_tags, tomap({ a = "b" })), "n", 0)',
    "true ? [{ port = 80, open = true }] : var.no_rules",
    "true ? [80] : var.no_rules[*].port",
    'concat(tolist([1]), tolist(["a"]))',
    'concat([1], tolist(["a"]))',
    'true ? { enabled = true, name = "x" } : {}',
    'true ? [1, "a"] : []',
    "var.loose",
    'try({ for x in ["a", "a"] : x => 1 }, "twice")',
    '"e\\u0301" == "\\u00e9"',
    "chomp(<<-EOT\n    a\n      \n      ${1}\n    EOT\n)",
]


def as_json(value):
    return json.dumps(value, sort_keys=True)


@pytest.mark.engines
def test_it_reads_what_people_write(tmp_path):
    module = module_in(tmp_path / "code", {"main.tf": MODULE})
    scope = Scope(module, by_default(module))
    ours = {code: as_json(plain(scope.evaluate(expression(code)))) for code in READABLE}
    theirs = map(as_json, Console(tmp_path / "workspace", engines.terraform()).ask(READABLE))
    assert ours == dict(zip(READABLE, theirs, strict=True))


UNKNOWNS = {
    "main.tf": """\
variable "name" {}
resource "aws_sqs_queue" "jobs" { count = var.name == "" ? 0 : 1 }
data "aws_region" "here" {}
module "remote" { source = "acme/queue/aws" }
module "near" {
  source = "./near"
  given  = aws_sqs_queue.jobs[0].arn
}
locals {
  mixed = { fixed = "a", late = aws_sqs_queue.jobs[0].arn }
  loop  = local.loop
}
""",
    "near/main.tf.json": json.dumps(
        {
            "variable": {"given": {}, "size": {"default": 2}},
            "output": {"echo": {"value": "${var.given}"}, "size": {"value": "${var.size * 2}"}},
        }
    ),
}


@pytest.mark.parametrize(
    ("code", "expected", "plan_knows_it"),
    [
        ("local.mixed.fixed", Answer.VALUE, True),
        ("keys(local.mixed)", Answer.VALUE, True),
        ("module.near.size", Answer.VALUE, True),
        ("local.mixed.late", Answer.UNKNOWN_UNTIL_APPLY, False),
        ("module.near.echo", Answer.UNKNOWN_UNTIL_APPLY, False),
        ('lookup(local.mixed, "fixed")', Answer.UNKNOWN_UNTIL_APPLY, False),
        ('try(local.mixed, {})["fixed"]', Answer.UNKNOWN_UNTIL_APPLY, False),
        ('"at ${timestamp()}"', Answer.UNKNOWN_UNTIL_APPLY, False),
        ("length(aws_sqs_queue.jobs[*].arn)", Answer.UNREADABLE, True),
        ("var.name", Answer.UNREADABLE, True),
        ('file("x")', Answer.UNREADABLE, True),
        ("data.aws_region.here.name", Answer.UNREADABLE, False),
        ("module.remote.arn", Answer.UNREADABLE, False),
        ("1e400 + 1", Answer.UNREADABLE, True),
        ("0.12345678901234567890123", Answer.UNREADABLE, True),
        ('setsubtract(["b", "a"], []) == toset(["a", "b"])', Answer.UNREADABLE, True),
        ('concat(toset(["a"]), ["b"])', Answer.UNREADABLE, True),
        ("local.loop", Answer.UNREADABLE, False),
    ],
)
def test_the_three_answers(tmp_path, code, expected, plan_knows_it):
    value = open_scope(module_in(tmp_path, UNKNOWNS)).evaluate(expression(code))
    assert (answer(value), unknown_at_plan(value) is None) == (expected, plan_knows_it)


def test_an_open_variable_may_be_all_that_feeds_it(tmp_path):
    files = {
        "m/main.tf": 'variable "tier" { default = { name = "cold" } }\n',
        "m/prod.tfvars": 'tier = { name = "warm" }\n',
        "main.tf": 'module "m" {\n  source = "./m"\n  tier = { name = uuid() ? "a" : "b" }\n}\n',
    }
    value = open_scope(module_in(tmp_path, files, "m")).evaluate(expression("var.tier.name"))
    assert strings(value) == {None, "cold", "warm", "a", "b"}
    assert answer(value) is Answer.UNKNOWN_UNTIL_APPLY


def test_a_limit_is_an_answer_too(tmp_path):
    chain = "".join(f"  l{n + 1} = concat(local.l{n}, local.l{n})\n" for n in range(400))
    scope = open_scope(module_in(tmp_path, {"main.tf": f"locals {{\n  l0 = [1]\n{chain}}}\n"}))
    assert scope.evaluate(expression("length(local.l3)")) == 8
    assert {answer(scope.local(name)) for name in ("l400", "l30")} == {Answer.UNREADABLE}
