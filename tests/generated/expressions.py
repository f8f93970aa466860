"""Expressions from a seed, and the module whose names they use."""

import random

from codemods.terraform.values import is_known
from tests.support.model import expression

# Each variable's type and default.
VARIABLES = {
    "ports": ("set(number)", '[443, "80", 80]'),
    "names": ("list(string)", '["b", 10, 9]'),
    "sizes": ("map(number)", '{ a = "1", b = null }'),
    "sites": (
        "map(object({ name = string, size = optional(number, 3), tier = optional(string) }))",
        '{ b = { name = 1 }, a = { name = "x", size = "4", extra = true } }',
    ),
    "options": ("object({ a = optional(string), k = optional(set(number)) })", "{}"),
    "pair": ("tuple([string, number])", "[null, null]"),
    "loose": ("list", '[10, "9"]'),
    "mixed": ("map(any)", '{ a = 1, k = "x" }'),
    "anything": ("any", "null"),
    "no_names": ("set(string)", "[]"),
    "no_tags": ("map(string)", "{}"),
    "no_rules": ("list(object({ port = string, open = bool }))", "[]"),
    "null_text": ("string", "null"),
    "null_number": ("number", "null"),
    "null_flag": ("bool", "null"),
    "null_names": ("list(string)", "null"),
    "null_ports": ("set(number)", "null"),
    "null_tags": ("map(string)", "null"),
}
# What a plan learns only at apply.
LATE = {"text": '"2"', "flag": "true", "ports": "toset([10, 9])", "tags": '{ a = "x" }'}
MODULE = "".join(
    [
        *(
            f'variable "{name}" {{\n  type = {kind}\n  default = {default}\n}}\n'
            for name, (kind, default) in VARIABLES.items()
        ),
        *(
            f'resource "terraform_data" "{name}" {{\n  input = {code}\n}}\n'
            for name, code in LATE.items()
        ),
        "locals {\n  nothing = var.null_text\n",
        "  partly = { a = 1, k = terraform_data.text.output }\n}\n",
    ]
)

ATOMS = ['"a"', '"B-c"', '""', '"2"', '"true"', '"a/b/"', '" é "', "true", "false", "null"]
ATOMS += ["0", "1", "2", "10", "-1", "1.5", "1e3", "[]", "{}", '["b", "a"]', "[10, 9]"]
ATOMS += ['{ a = 1, b = "x" }', 'toset(["a"])', "toset([443, 80, 8080])", "tostring(null)"]
ATOMS += ["var.sites.a", "var.sites.a.tier", "var.options.k", "local.nothing", "local.partly"]
ATOMS += [f"var.{name}" for name in VARIABLES]
ATOMS += [f"terraform_data.{name}.output" for name in LATE]
ATOMS += ["resource.terraform_data.text.output"]

FORMS = ["[@, @]", "[@]", "{ k = @, a = @ }", "{ (@) = @ }", '"${@}-${@}"', '"${@}"']
FORMS += ["(@)[@]", "(@)[0]", "(@).a", "(@)[*]", "(@)[*].a", "(@).*.a[0]", "(!@)", "(-(@))"]
FORMS += ["(@ ? @ : @)", "(true ? @ : @)", "(false ? @ : @)", "(@ == null ? @ : @)"] * 2
FORMS += ["[for k, v in @ : [k, v]]", "{ for v in @ : v => @ }", "{ for k, v in @ : v => k... }"]
FORMS += ["[for v in @ : v if v != @]", "[for v in @ : @ if @]", "try(@, @)", "try(@, @)", "can(@)"]
FORMS += ['"%{ if @ }a%{ else }${@}%{ endif }"', '"%{ for v in @ }${v},%{ endfor }"']
FORMS += ['format("%s-%d", @, @)', 'format("%03d", @)', 'join("-", @)', 'lookup(@, "a", @)']
FORMS += ["merge(@...)", "max(@...)", "concat(@...)", 'cidrsubnet("10.0.0.0/16", @, @)']
FORMS += [f"(@ {operator} @)" for operator in ("==", "!=", "&&", "||", ">=", *"+-*/%<")]
FORMS += [
    f"{name}({', '.join('@' * count)})"
    for count, names in {
        1: "toset tolist tomap tostring tonumber tobool length keys values flatten distinct "
        "compact sort reverse one lower upper trimspace chomp range alltrue anytrue floor ceil "
        "abs basename dirname",
        2: "concat merge coalesce coalescelist contains index element join split setunion zipmap "
        "setintersection setsubtract setproduct trimprefix trimsuffix trim startswith strcontains "
        "min max range format lookup",
        3: "lookup slice substr replace coalesce",
    }.items()
    for name in names.split()
]
LONGEST_PART = 70


def expressions(seed, count, scope):
    """Most are built of earlier ones that have a value in `scope`, so that engines accept many."""
    chance, parts, codes = random.Random(seed), list(ATOMS), {}
    while len(codes) < count:
        first, *rest = chance.choice(FORMS).split("@")
        code = first + "".join(chance.choice(chance.choice([ATOMS, parts])) + x for x in rest)
        has_value = is_known(scope.evaluate(expression(code)))
        if has_value or chance.random() < 0.1:
            codes[code] = None
        if len(code) < LONGEST_PART and (has_value or chance.random() < 0.05):
            parts.append(code)
    return list(codes)
