"""Where a Terragrunt unit names a module's input or output. It is a call like any other."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.engine.project import Project
from codemods.terraform.files import local_folder
from codemods.terraform.terragrunt import TerragruntUnit, unit_in


class Naming(NamedTuple):
    code: hcl.Node  # the name alone
    is_own: bool  # in the unit's own file, where it serves no other unit


def namings(project: Project, unit: TerragruntUnit, module: str, name: str) -> Iterator[Naming]:
    """`module` is a glob for the module's source."""
    for document in unit.documents:
        is_own, inputs = document.path == unit.path, document.value("inputs")
        for key in _keys(inputs) if inputs and _runs(unit, module) else ():
            if key.string == name:
                yield Naming(_within(key, name), is_own)
        for reference in hcl.references(document):
            match reference.names:
                case ("dependency", label, "outputs", read, *_) if read == name:
                    block = document.block("dependency", label)
                    path = (given := block and block.value("config_path")) and given.string
                    other = unit_in(project, local_folder(unit.folder, path)) if path else None
                    if other and _runs(other, module):
                        step = reference.steps[2]
                        yield Naming(
                            _within(hcl.Node(document, step.start, step.end), name), is_own
                        )
                        mocks = block and block.value("mock_outputs")
                        same = (
                            key for key in (_keys(mocks) if mocks else ()) if key.string == name
                        )
                        yield from (Naming(_within(key, name), is_own) for key in same)


def _runs(unit: TerragruntUnit, module: str) -> bool:
    return any(fnmatchcase(x, module) for x in (unit.source_name, unit.module_folder) if x)


def _keys(value: hcl.Expression) -> Iterator[hcl.Expression]:
    match value.unwrapped:
        case hcl.ObjectExpr(items=items):
            yield from (key for key, _ in items)
        case hcl.Call(name="merge", arguments=arguments):
            yield from (key for each in arguments for key in _keys(each))


def _within(code: hcl.Node, name: str) -> hcl.Node:
    start = code.start + code.text.index(name)
    return hcl.Node(code.document, start, start + len(name))
