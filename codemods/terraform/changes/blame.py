"""Which edit gave an argument another value."""

import posixpath
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.engine.tree import DATA
from codemods.errors import FileError
from codemods.terraform.deployments import VARIABLE_FILES, loaded_unasked
from codemods.terraform.files import parse
from codemods.terraform.findings import place
from codemods.terraform.graph import mentioned
from codemods.terraform.instances import repetition
from codemods.terraform.module import items_setting
from codemods.terraform.scope import Scope
from codemods.terraform.values import is_same


class Blame(NamedTuple):
    scope: Scope  # in whose module, or among whose inputs, the edit is
    path: str
    place: str  # with the line, where that is known


def blame(old: Scope, was: hcl.Block, new: Scope, now: hcl.Block, argument: str) -> Blame:
    """For an argument of a block. Where no edit is found, the block itself."""
    return _of_argument(old, was, new, now, argument) or _at(new, now)


def _at(scope: Scope, code: hcl.Node) -> Blame:
    return Blame(scope, code.document.path, place(code))


def _of_argument(old: Scope, was: hcl.Block, new: Scope, now: hcl.Block, name: str) -> Blame | None:
    before, after = items_setting(was, name), items_setting(now, name)
    if list(map(_words, before)) != list(map(_words, after)):
        return _at(new, after[0] if after else now)
    used = [reference for item in after for reference in mentioned(new.module, item)]
    found = repetition(new.module, now)
    if found and any(reference.root == "each" for reference in used):
        used += mentioned(new.module, found.code)
        if (earlier := was.value(found.by)) and _words(earlier) != _words(found.code):
            return _at(new, found.code)
    named = next(filter(None, (_of_name(old, new, reference) for reference in used)), None)
    return named or _of_data_file(new, [now, *_locals_in(new, used)])


def _locals_in(scope: Scope, used: list[hcl.Traversal]) -> list[hcl.Attribute]:
    names = (each.names[1] for each in used if each.root == "local" and each.names[1:])
    return [scope.module.locals[name] for name in names if name in scope.module.locals]


def _of_data_file(scope: Scope, codes: Sequence[hcl.Node]) -> Blame | None:
    """One that changed, and whose name is in the code."""
    edited = sorted(path for path in scope.module.project.changed if path.endswith(DATA))
    named = (x for x in edited if any(f'{posixpath.basename(x)}"' in code.text for code in codes))
    return next((Blame(scope, path, path) for path in named), None)


def _of_name(old: Scope, new: Scope, reference: hcl.Traversal) -> Blame | None:
    match reference.names:
        case ("local", name, *_) if name in new.module.locals:
            was, now = old.module.locals.get(name), new.module.locals[name]
            return None if was and _words(was) == _words(now) else _at(new, now)
        case ("var", name, *_) if name in new.module.variables and name in old.module.variables:
            return (
                None
                if is_same(old.variable(name), new.variable(name))
                else _of_variable(old, new, name)
            )
    return None


def _of_variable(old: Scope, new: Scope, name: str) -> Blame | None:
    if old.caller and new.caller:
        was, now = old.caller.call, new.caller.call
        if found := _of_argument(old.caller.scope, was, new.caller.scope, now, name):
            return found
    elif old.deployment and (deployment := new.deployment):
        read = sorted(deployment.unit.files_read()) if deployment.unit else []
        files = (deployment.name, *read, *loaded_unasked(new.module), *loaded_unasked(old.module))
        path = next((x for x in files if x in new.module.project.changed), None)
        if path and not is_same(old.deployment.given(name), deployment.given(name)):
            return _in_inputs(new, path, name)
    variables = old.module.variables[name], new.module.variables[name]
    return None if _words(variables[0]) == _words(variables[1]) else _at(new, variables[1])


def _in_inputs(scope: Scope, path: str, variable: str) -> Blame:
    with suppress(FileError):  # it may be gone
        source = scope.module.project.source(path)
        if path.endswith(VARIABLE_FILES) and (given := parse(source).attributes.get(variable)):
            return _at(scope, given)
    return Blame(scope, path, path)


def _words(code: hcl.Node) -> list[str]:
    return code.text.split()
