"""Each row's example, said in TypeScript, gets its cure and passes the new SDK's types."""

import ast
import json
import subprocess

import pytest
from msgspec.structs import replace

from codemods.catalogue.upgrades.changes import Example
from codemods.catalogue.upgrades.index import all_built_in
from codemods.typescript.dialect import DIALECT
from codemods.verify.examples import trials
from tests.support import engines
from tests.support.cli import write_tree
from tests.support.node import type_errors

PULUMI = [each for each in trials(all_built_in()) if each.is_pulumi]
NODE = [each for each in PULUMI if each.is_typescript]


def said(node, is_read=False):
    """In TypeScript. The examples have few kinds of code."""
    match node:
        case ast.Module(body):
            return "".join(f"{said(each)};\n" for each in body)
        case ast.Expr(ast.Call(ast.Attribute(_, "export"), [_, value])):
            return f"export const exported = {said(value)}"
        case ast.Expr(value):
            return said(value)
        case ast.Assign([target], value):
            return f"const {said(target)} = {said(value)}"
        case ast.Name(name):
            return DIALECT.name(name)
        case ast.Attribute(owner, name):
            return f"{said(owner, is_read=True)}.{DIALECT.name(name)}"
        case ast.List(items):
            return f"[{', '.join(map(said, items))}]"
        case ast.Dict(keys, values):
            return entries(zip((key.value for key in keys), values, strict=True))
        case ast.Call(function, arguments, keywords):
            named = {each.arg: each.value for each in keywords}
            options = [said(named.pop("opts"))] if "opts" in named else []
            given = ", ".join([*map(said, arguments), entries(named.items()), *options])
            if function.attr.endswith(("Args", "ResourceOptions")):
                return given
            if function.attr.startswith("get_"):
                return f"{said(function)}{'Output' * is_read}({given})"
            return f"new {said(function)}({given})"
    return json.dumps(node.value)


def entries(pairs):
    keys = ((DIALECT.name(k) if k.isidentifier() else json.dumps(k), v) for k, v in pairs)
    return "{" + ",".join(f" {key}: {said(value)}" for key, value in keys) + " }"


def in_typescript(trial):
    example = trial.change.example
    codes = [each and said(ast.parse(each)) for each in (example.before, example.after)]
    if "redshift.Cluster" in example.before:  # `node-redshift-encrypted` follows the default
        codes[1] = codes[1] and codes[1].replace("encrypted: false", 'encrypted: "false"')
    change = replace(trial.change, language="TypeScript", example=Example(*codes))
    return trial._replace(change=change)


SHARED = [in_typescript(each) for each in PULUMI if not each.is_typescript]


def squeezed(code):
    text = "".join(code.split())
    for bracket in ")]}":
        text = text.replace(f",{bracket}", bracket)
    return text.replace(",{})", ")")


@pytest.mark.parametrize("trial", SHARED, ids=lambda trial: trial.name)
def test_a_python_example_has_the_same_cure(trial):
    example = trial.change.example
    code, faults, _ = trial.result()
    assert faults == []
    assert squeezed(code) == squeezed(example.after or example.before)


def olds(folder, chosen):
    return [write_tree(folder / x.name, x.files(x.change.example.before)) for x in chosen]


@pytest.mark.engines
def test_the_new_sdk_takes_each_cure_and_refuses_what_a_node_row_is_about(tmp_path):
    cured = (each for each in (*SHARED, *NODE) if each.change.example.after)
    news = [write_tree(tmp_path / x.name, x.files(x.change.example.after)) for x in cured]
    refused = olds(tmp_path / "old", [each for each in NODE if each.change.removed])
    errors = type_errors([*news, *refused])
    assert {each.name: errors[each] for each in news if errors[each]} == {}
    assert [each.name for each in refused if not errors[each]] == []


@pytest.mark.engines
def test_the_oldest_sdk_takes_what_a_node_row_is_about(tmp_path):
    folders = olds(tmp_path, [each for each in NODE if each.change.dependency == "pulumi-aws"])
    assert [x for found in type_errors(folders, 5).values() for x in found] == []


@pytest.mark.engines
def test_a_renamed_constant_keeps_its_value():
    tables = (getattr(each.change.cure, "to", None) for each in NODE)
    pairs = [pair for each in tables if isinstance(each, dict) for pair in each.items()]
    pairs = [x for x in pairs if not x[0].endswith("Types")] + [
        ("iam.ManagedPolicies.ReadOnlyAccess", "iam.ManagedPolicy.ReadOnlyAccess"),
        ("rds.InstanceTypes.R3_Large", "rds.InstanceType.R3_Large"),
    ]

    def values(major, names):
        listed = ", ".join(f"aws.{each}" for each in names)
        script = f'const aws = require("@pulumi/aws"); JSON.stringify([{listed}])'
        command = [engines.node(), "--print", script]
        return json.loads(subprocess.check_output(command, cwd=engines.node_modules(major).parent))

    was, now = map(values, (5, 7), zip(*pairs, strict=True))
    assert was == now
    assert None not in now
