"""What changes a variable's value after it is set, also under another name."""

from collections.abc import Iterator
from typing import NamedTuple

from codemods.typescript.reading.annotations import ITERATING
from codemods.typescript.reading.declarations import parameters_of
from codemods.typescript.reading.located import Definition, Located
from codemods.typescript.reading.scopes import change_of
from codemods.typescript.reading.syntax import ACCESSES, CLASSES, FUNCTIONS
from codemods.typescript.reading.usage import function_called, references_to

_MAX_HANDS = 3
_MAX_HOPS = 12
_UNCHANGING = ("string", "template_string", "number", "new_expression", *FUNCTIONS, *CLASSES)


class Change(NamedTuple):
    code: Located  # a target such as `x.a[k]`, or a function such as `x.push`
    path: tuple[Located, ...]
    """Each access on the way from the variable to that; a loop or a call stands for any item."""


def changes_to(definition: Definition) -> list[Change]:
    return definition.file.memo(_changes, definition)


def settled(value: Located) -> Located:
    """As `resolved`, but it stops at a variable that any code of the project may change."""
    for _ in range(_MAX_HOPS):
        definition = (value := value.bare).definition
        if not (definition and definition.value) or _is_changed(definition):
            break
        value = definition.value
    return value


def _is_changed(definition: Definition) -> bool:
    for use in references_to(definition):
        if change_of(use.node) or any(_changes(x) for x, _ in _takers(use.outer)):
            return True
    return False


def _changes(definition: Definition, hands: int = _MAX_HANDS) -> list[Change]:
    name, value = definition.name, (definition.value or definition.place).bare
    found = [Change(each, _path(each, name)) for each in definition.mutations]
    if not hands or value.kind in _UNCHANGING:
        return found
    for use in map(value.at, definition.file.scopes.uses(definition.binding)):
        while use.outer.node.field == "object" and use.outer.parent.node.field != "function":
            use = use.outer.parent
        for taker, more in _takers(use.outer):
            for code, path in _changes(taker, hands - 1):
                found.append(Change(code, (*_path(use, name), *more, *path)))
    return found


def _takers(value: Located) -> Iterator[tuple[Definition, tuple[Located, ...]]]:
    """The variables that get the value; or its items, with the loop or call that gives those."""
    around, side = value.parent, value.node.field
    if around.kind == "variable_declarator" and side == "value":
        yield from ((each, ()) for each in around.binds if each.value)
    elif around.kind == "for_in_statement" and side == "right":
        yield from ((each, (around,)) for each in around.binds)
    elif around.kind == "arguments" and (function := function_called(around.parent)):
        position = around.node.children.index(value.node)
        yield from ((each, ()) for each in _parameter(function, position))
    elif side == "object" and around.parent.method[1] in ITERATING:
        for callback in (each.resolved() for each in around.parent.members[:1]):
            yield from ((each, (around.parent,)) for each in _parameter(callback, 0))


def _parameter(function: Located, position: int) -> list[Definition]:
    declared = parameters_of(function)[position : position + 1]
    return [x for each in declared for x in each.place.binds if x.name == each.name]


def _path(change: Located, variable: str) -> tuple[Located, ...]:
    if change.dotted.startswith("Object."):
        return _path(change.parent.members[0].bare, variable)
    if change.kind not in ACCESSES or change.dotted == variable:
        return ()
    return *_path(change.children[0].bare, variable), change
