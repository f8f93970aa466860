"""Rewrite a project without changing what it means."""

import io
import random
import subprocess
import sys
import tokenize
from itertools import pairwise

import libcst as cst
from libcst.metadata import Assignment, FunctionScope, MetadataWrapper, ScopeProvider

import hcl_rewrite as hcl
from hcl_rewrite.edits import splice
from tests.support import scripts


def rewritten(files, kind, seed):
    def one(name, data):
        # By base name, so that git still knows a file that has moved to another folder.
        rng = random.Random(f"{seed} {kind} {name.rpartition('/')[2]}")
        if name.endswith((".tf", ".tofu")):
            document = hcl.parse(data.decode().replace("\r\n", "\n"))
            json_may_refer = any(other.endswith(".json") for other in files) and kind == "names"
            edits = [] if json_may_refer else HCL[kind](document, rng)
            return splice(document.content, edits).encode()
        if name.endswith(scripts.SCRIPTS):
            return scripts.REWRITES[kind](data, rng)
        return PYTHON[kind](data, rng) if name.endswith(".py") else data

    return {name: one(name, data) for name, data in files.items()}


def _own_line_items(document):
    return [item for item in document.walk() if document.starts_line(item)]


def _hcl_layout(document, rng):
    unit = rng.choice(["\t", "    ", " "])
    for item in _own_line_items(document):
        start = document.line_start(item.start)
        yield hcl.Edit("", start, item.start, unit * ((item.start - start) // 2))
        if isinstance(item, hcl.Attribute):
            equals = rng.choice(["=", " = ", "   =  "])
            yield hcl.Edit("", item.start + len(item.name), item.value.start, equals)


def _hcl_comments(document, rng):
    for number, item in enumerate(_own_line_items(document)):
        text = rng.choice(["# {} größe = {{", "// {} }} aws_s3_bucket.x.arn", "/* {} */"]).format(
            number
        )
        if rng.random() < 0.4:
            yield hcl.Edit("", item.start, item.start, f"{text}\n")
        elif rng.random() < 0.4 and not item.comment_beside and "<<" not in item.text:
            yield hcl.Edit("", item.end, item.end, f" {text}")
    for value in (a.value for a in document.walk() if isinstance(a, hcl.Attribute)):
        if isinstance(value, hcl.TupleExpr | hcl.ObjectExpr) and value.text[1] == "\n":
            yield hcl.Edit("", value.start + 1, value.start + 1, " # opens")


def _hcl_order(document, rng):
    """Top-level blocks change places, and so do the attributes of each."""
    for block, other in _shuffled_pairs(document.blocks(), rng):
        attributes = [a for a in other.attributes.values() if document.starts_line(a)]
        inner = [
            edit
            for old, new in _shuffled_pairs(attributes, rng)
            for edit in hcl.replace(old.with_comments, new.with_comments.text)
        ]
        yield from hcl.replace(block.with_comments, other.with_comments.text_with(inner))


def _shuffled_pairs(items, rng):
    return zip(items, rng.sample(items, len(items)), strict=True)


def _hcl_names(document, rng):
    """Every local gets another name."""
    for block in document.blocks("locals"):
        for name, local in block.attributes.items():
            yield hcl.Edit("", local.start + len(name), local.start + len(name), "_2")
    for reference in hcl.references(document):
        if reference.root == "local" and len(reference.names) > 1:
            yield hcl.Edit("", reference.steps[0].end, reference.steps[0].end, "_2")


def _python_layout(data, rng):
    settings = [
        f"line-length = {rng.choice([40, 60, 200])}",
        f"format.quote-style = '{rng.choice(['single', 'double'])}'",
        f"format.indent-style = '{rng.choice(['tab', 'space'])}'",
        "format.skip-magic-trailing-comma = true",
    ]
    options = [word for setting in settings for word in ("--config", setting)]
    command = [sys.executable, "-m", "ruff", "format", "--isolated", *options, "-"]
    return subprocess.run(command, input=data, capture_output=True, check=True).stdout


def _python_comments(data, rng):
    encoding = tokenize.detect_encoding(io.BytesIO(data).readline)[0]
    lines = data.decode(encoding).replace("\r\n", "\n").split("\n")
    tokens = list(tokenize.tokenize(io.BytesIO(data).readline))
    for before, token in pairwise(tokens):
        ends_code = token.type in (tokenize.NL, tokenize.NEWLINE) and before.end[0] == token.end[0]
        if (
            ends_code
            and before.type not in (tokenize.COMMENT, tokenize.ENCODING)
            and rng.random() < 0.4
        ):
            lines[token.start[0] - 1] += f"  # note {token.start[0]}, opts=("
    return "\n".join(lines).encode(encoding)


def _python_order(data, rng):
    class Shuffle(cst.CSTTransformer):
        def leave_Call(self, _, call):
            keywords = [argument for argument in call.args if argument.keyword]
            others = iter(rng.sample(keywords, len(keywords)))

            def swapped(argument):
                other = next(others)
                return argument.with_changes(keyword=other.keyword, value=other.value)

            return call.with_changes(args=[swapped(a) if a.keyword else a for a in call.args])

    return cst.parse_module(data).visit(Shuffle()).bytes


def _python_names(data, rng):
    """The variables of functions, and the `as` names of Pulumi's packages."""
    wrapper = MetadataWrapper(cst.parse_module(data))
    renamed = set()
    for scope in set(wrapper.resolve(ScopeProvider).values()) - {None}:
        for name in {assignment.name for assignment in scope.assignments}:
            bindings = [a for a in scope.assignments[name] if isinstance(a, Assignment)]
            nodes = [_bound_name(binding, scope) for binding in bindings]
            uses = [access.node for binding in bindings for access in binding.references]
            if all(isinstance(node, cst.Name) for node in nodes + uses):
                renamed.update(nodes + uses)

    class Rename(cst.CSTTransformer):
        def leave_Name(self, old, name):
            return name.with_changes(value=f"{name.value}_2") if old in renamed else name

    return wrapper.module.visit(Rename()).bytes


def _bound_name(binding, scope):
    if isinstance(binding.node, cst.Import):
        aliases = (a for a in binding.node.names if a.evaluated_alias == binding.name)
        return next((a.asname.name for a in aliases if a.evaluated_name.startswith("pulumi")), None)
    return binding.node if isinstance(scope, FunctionScope) else None


HCL = {"layout": _hcl_layout, "comments": _hcl_comments, "order": _hcl_order, "names": _hcl_names}
PYTHON = {
    "layout": _python_layout,
    "comments": _python_comments,
    "order": _python_order,
    "names": _python_names,
}
