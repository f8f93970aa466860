"""Across a program's files: who uses a definition, and what a parameter or variable is given."""

from collections.abc import Iterator

import libcst as cst

from codemods.pulumi.adapter.files import per_file
from codemods.python.reading.declarations import (
    fields_of,
    is_property,
    method_of,
    name_of,
    parameters_of,
)
from codemods.python.reading.file import PythonFile
from codemods.python.reading.located import Definition, Located
from codemods.python.reading.mappings import Keywords, keywords

_MAX_DEPTH = 4


def references_to(definition: Definition) -> Iterator[Located]:
    """Reads of a variable, function, class or attribute, here and in the files that import it."""
    file, scope = definition.file, definition.place.scope.node
    yield from (Located(file, use) for use in file.scopes.uses(definition.binding))
    is_member = "." in definition.name or isinstance(scope, cst.ClassDef)
    if isinstance(definition.node, cst.Param) or not (is_member or scope is file.module):
        return
    word = definition.name.removeprefix("self.")
    mentions = file.program.paths_with((f".{word}",) if is_member else (word,))
    others = list(file.files.parsed(path for path in mentions if path != file.path))
    for other in (file, *others) if is_member else others:
        nodes: list[cst.CSTNode] = [*other.scopes.attributes(word)]
        for each in () if is_member else other.scopes.imports:
            if each.name == "*" or (each.imported or "").endswith(f".{word}"):
                nodes += other.scopes.reads(word if each.name == "*" else each.name)
        for value in (Located(other, node) for node in nodes):
            is_new = not is_member or value.code != definition.name
            if is_new and (member(value) if is_member else value.definition) == definition:
                yield value


def member(value: Located) -> Definition | None:
    """For `thing.x`, where `thing` is of one of the project's classes, the binding of `x`."""
    node = value.node
    if not (isinstance(node, cst.Attribute) and (cls := class_of(value.at(node.value)))):
        return None
    found = cls.own(f"self.{node.attr.value}") or cls.own(node.attr.value)
    valued = [each for each in found if not each.is_null] or found
    return valued[0] if len(valued) == 1 else None


def field_annotation(value: Located) -> str:
    """The type that a class of the project declares for `thing.x`, as a dataclass does."""
    node = value.node
    if isinstance(node, cst.Attribute) and (cls := class_of(value.at(node.value))):
        return fields_of([cls]).get(node.attr.value, "")
    return ""


def function_called(call: Located) -> Located | None:
    """The project's own function, method or `__init__` that a call runs."""
    assert isinstance(call.node, cst.Call)
    callee = call.at(call.node.func)
    target = method.place if (method := member(callee)) else callee.resolved()
    if isinstance(target.node, cst.ClassDef):
        return method_of([target], "__init__")
    return target if isinstance(target.node, cst.FunctionDef) else None


def definition_run_by(function: Located) -> Located:
    """What a caller names to run it: for a constructor, the class."""
    is_method = isinstance(function.scope.node, cst.ClassDef)
    return function.scope if is_method and name_of(function) == "__init__" else function


def calls_of(function: Located) -> tuple[list[Located], bool]:
    """Its calls, or the reads of a property; and whether it is also handed around."""
    named = definition_run_by(function)
    definition = named.binds(name_of(named))
    uses = list(references_to(definition)) if definition else []
    if is_property(function):
        return uses, False
    calls = [use.parent for use in uses if isinstance(use.parent.node, cst.Call)]
    return calls, any(use.parent not in calls and not use.enclosing(cst.Annotation) for use in uses)


def passed(call: Located, function: Located) -> Keywords[Located]:
    """A call's arguments by parameter."""
    return keywords(call, (x for x in parameters_of(function)[0] if x not in ("self", "cls")))


def arguments_for(parameter: Definition) -> list[Located] | None:
    """All that the program passes for a parameter, or None if the code doesn't show it."""
    known = _known_arguments(parameter.file)
    if parameter not in known:
        known[parameter] = None  # finding a method's callers may lead back to its parameter
        known[parameter] = _arguments_for(parameter)
    return known[parameter]


@per_file
def _known_arguments(file: PythonFile) -> dict[Definition, list[Located] | None]:
    return {}


def _arguments_for(parameter: Definition) -> list[Located] | None:
    node, function = parameter.node, parameter.place.enclosing(cst.FunctionDef, cst.Lambda)
    if not (isinstance(node, cst.Param) and function and not node.star) or is_property(function):
        return None
    calls, is_handed_around = calls_of(function)
    given = [passed(call, function) for call in calls]
    if is_handed_around or not calls or any(each.unread for each in given):
        return None
    default = function.at(node.default) if node.default else None
    return list(filter(None, (default, *(each.entries.get(parameter.name) for each in given))))


def class_of(value: Located, depth: int = _MAX_DEPTH) -> Located | None:
    if not depth:
        return None
    if value.code == "self" and (own := value.enclosing(cst.ClassDef)):
        return own
    value = value.resolved(despite_mutation=True)
    candidates: list[Located] = []
    if isinstance(value.node, cst.Call):
        candidates = [value.at(value.node.func)]
    elif definition := value.definition or member(value):
        if not definition.annotation:
            given = [definition.value] if definition.value else arguments_for(definition) or []
            return next(filter(None, (class_of(each, depth - 1) for each in given)), None)
        candidates = definition.annotation.reads
    classes = (candidate.resolved() for candidate in candidates)
    return next((cls for cls in classes if isinstance(cls.node, cst.ClassDef)), None)


def assigned_to(variable: Located) -> list[Located] | None:
    """What it may have been assigned; None if it may be a parameter, a loop's item or the like."""
    values = [each.value for each in variable.definitions if each.value]
    return values if values and len(values) == len(variable.definitions) else None


def appended_to(variable: Located) -> list[Located] | None:
    """The argument of each `variable.append(...)`; None if it is changed in any other way."""
    added = []
    for change in dict.fromkeys(x for each in variable.definitions for x in each.mutations):
        owner, method = change.parent.method
        if method != "append" or not owner.dotted or len(change.parent.members) != 1:
            return None
        added += change.parent.members
    return added


def has_one_reader(variable: Located) -> bool:
    """Whether nothing but this read looks into the variable; testing it and appending are fine."""
    definitions = variable.definitions
    uses = (use for each in definitions for use in references_to(each))
    is_here = all(each.file is variable.file for each in definitions)
    return is_here and all(use.node is variable.node or _ignores_content(use) for use in uses)


def _ignores_content(use: Located) -> bool:
    parent = use.parent.node
    if isinstance(parent, cst.If | cst.IfExp):
        return parent.test is use.node
    return isinstance(parent, cst.Attribute) and parent.attr.value == "append"
