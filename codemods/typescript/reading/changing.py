"""What changes a variable's value after it is set: here, or in a function that it is handed to."""

from typing import NamedTuple

from codemods.typescript.reading.declarations import parameters_of
from codemods.typescript.reading.located import Definition, Located
from codemods.typescript.reading.syntax import ACCESSES, CLASSES, FUNCTIONS
from codemods.typescript.reading.usage import function_called

_MAX_HANDS = 3
_UNCHANGING = ("string", "template_string", "number", "new_expression", *FUNCTIONS, *CLASSES)


class Change(NamedTuple):
    code: Located  # a target such as `x.a[k]`, or a function such as `x.push`
    path: tuple[Located, ...]  # each access on the way from the variable to that


def changes_to(definition: Definition) -> list[Change]:
    return definition.file.memo(_changes, definition)


def _changes(definition: Definition, hands: int = _MAX_HANDS) -> list[Change]:
    found = [Change(each, _path(each, definition.name)) for each in definition.mutations]
    value = (definition.value or definition.place).bare
    if not hands or value.kind in _UNCHANGING:
        return found
    for use in map(value.at, definition.file.scopes.uses(definition.binding)):
        given = use.outer.parent
        if given.kind == "arguments" and (function := function_called(given.parent)):
            position = given.node.children.index(use.node.outer)
            for parameter in parameters_of(function)[position : position + 1]:
                whole = (x for x in parameter.place.binds if x.name == parameter.name)
                found += (x for each in whole for x in _changes(each, hands - 1))
    return found


def _path(change: Located, variable: str) -> tuple[Located, ...]:
    if change.dotted.startswith("Object."):
        return _path(change.parent.members[0].bare, variable)
    if change.kind not in ACCESSES or change.dotted == variable:
        return ()
    return *_path(change.children[0].bare, variable), change
