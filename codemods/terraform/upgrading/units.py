"""Where a Terragrunt unit names a module's input or output. It is a call like any other."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.engine.project import Project
from codemods.terraform.deployments import loaded_unasked
from codemods.terraform.files import is_json, parse
from codemods.terraform.module import Module
from codemods.terraform.terragrunt import TerragruntUnit, local_value, unit_in


class Naming(NamedTuple):
    code: hcl.Node  # the name alone, where it is `is_own`
    is_own: bool  # it serves this unit and nothing else
    runner: TerragruntUnit  # the unit that runs the module


def namings(project: Project, unit: TerragruntUnit, module: str, name: str) -> Iterator[Naming]:
    """`module` is a glob for the module's source."""
    if _runs(unit, module):
        yield from _inputs(project, unit, name)
    for document in unit.documents:
        for reference in hcl.references(document):
            match reference.names:
                case ("dependency", label, "outputs", read, *_) if read == name:
                    block = document.block("dependency", label)
                    given = block.value("config_path") if block else None
                    folder = unit.path_at(given, unit.folder) if given else None
                    other = None if folder is None else unit_in(project, folder)
                    if block and other and _runs(other, module):
                        step, is_own = reference.steps[2], document.path == unit.path
                        code = _within(hcl.Node(document, step.start, step.end), name)
                        yield Naming(code, is_own, other)
                        for key, is_alone in _keys(block.value("mock_outputs"), name):
                            yield Naming(key, is_own and is_alone, other)


def _inputs(project: Project, unit: TerragruntUnit, name: str) -> Iterator[Naming]:
    written = [code for document in unit.documents if (code := document.value("inputs"))]
    keys = [pair for code in written for pair in _keys(code, name)]
    for key, is_alone in keys:
        yield Naming(key, is_alone and key.document.path == unit.path, unit)
    layers = TerragruntUnit(project, unit.path).inputs if written and not keys else ()  # as patched
    if any(isinstance(layer, dict) and name in layer for layer in layers):
        yield Naming(written[-1], False, unit)
    for path in loaded_unasked(Module(project, unit.folder)):
        if setting := parse(project.source(path)).attributes.get(name):
            is_own = setting.document.path == path and not is_json(path)
            yield Naming(_within(setting, name), is_own, unit)


def _runs(unit: TerragruntUnit, module: str) -> bool:
    in_registry = unit.source_name.removeprefix("tfr:///").removeprefix("tfr://")
    names = (unit.source_name, in_registry, unit.module_folder)
    return any(fnmatchcase(name, module) for name in names if name)


def _keys(
    value: hcl.Expression | None, name: str, seen: tuple[hcl.Expression, ...] = ()
) -> Iterator[tuple[hcl.Node, bool]]:
    """Each with whether nothing else reads the object that has it."""
    match value and value.unwrapped:
        case hcl.ObjectExpr(items=items):
            yield from ((_within(key, name), True) for key, _ in items if key.string == name)
        case hcl.Call(name="merge", arguments=arguments):
            yield from (pair for each in arguments for pair in _keys(each, name, seen))
        case hcl.Traversal(root="local", steps=(_,)) as read if read not in seen:
            assert isinstance(read.document, hcl.Document)
            everywhere = hcl.references(read.document)
            is_alone = sum(each.names[:2] == read.names for each in everywhere) == 1
            found = _keys(local_value(read), name, (*seen, read))
            yield from ((key, is_alone and is_so) for key, is_so in found)


def _within(code: hcl.Node, name: str) -> hcl.Node:
    start = code.start + code.text.index(name)
    return hcl.Node(code.document, start, start + len(name))
