"""Across a program's files: who uses a definition, and what a parameter or variable is given."""

from collections.abc import Iterator

import libcst as cst

from codemods.python.reading.classes import fields_of, method_of, parameters_of
from codemods.python.reading.file import PythonFile
from codemods.python.reading.located import Definition, Located
from codemods.python.reading.mappings import keywords, positional
from codemods.python.reading.scopes import Binding, dotted

_MAX_DEPTH = 4


def references_to(file: PythonFile, binding: Binding) -> Iterator[Located]:
    """Reads of a variable, function, class or attribute, here and in the files that import it."""
    yield from (Located(file, use) for use in file.scopes.uses(binding))
    scope = file.scopes.scope(binding.node)
    is_member = "." in binding.name or isinstance(scope, cst.ClassDef)
    if isinstance(binding.node, cst.Param) or not (is_member or scope is file.module):
        return
    word = binding.name.removeprefix("self.")
    mentions = file.program.paths_with((f".{word}",) if is_member else (word,))
    others = list(file.files.parsed(path for path in mentions if path != file.path))
    for other in (file, *others) if is_member else others:
        for attribute in other.scopes.attributes(word):
            value = Located(other, attribute)
            found = member(value) if is_member else value.definition
            if found and found[1] is binding and value.code != binding.name:
                yield value
        for imported in () if is_member else other.scopes.imports:
            if imported.name == "*" or (imported.imported or "").endswith(f".{word}"):
                name = word if imported.name == "*" else imported.name
                values = (Located(other, use) for use in other.scopes.reads(name))
                yield from (each for each in values if each.definition == (file, binding))


def member(value: Located) -> Definition | None:
    """For `thing.x`, where `thing` is of one of the project's classes, the binding of `x`."""
    if not isinstance(value.node, cst.Attribute):
        return None
    cls = _class_of(value.at(value.node.value), _MAX_DEPTH)
    if cls is None:
        return None
    scopes, name = cls.file.scopes, value.node.attr.value
    found = scopes.in_scope(cls.node, f"self.{name}") or scopes.in_scope(cls.node, name)
    valued = [each for each in found if not (each.value and cls.at(each.value).is_none)] or found
    return (cls.file, valued[0]) if len(valued) == 1 else None


def field_annotation(value: Located) -> str:
    """The type that a class of the project declares for `thing.x`, as a dataclass does."""
    node = value.node
    if isinstance(node, cst.Attribute) and (cls := _class_of(value.at(node.value), _MAX_DEPTH)):
        return fields_of([cls]).get(node.attr.value, "")
    return ""


def function_called(call: Located) -> Located | None:
    """The project's own function, method or `__init__` that a call runs."""
    assert isinstance(call.node, cst.Call)
    callee = call.at(call.node.func)
    method = member(callee)
    target = Located(method[0], method[1].node) if method else callee.resolved()
    if isinstance(target.node, cst.ClassDef):
        return method_of([target], "__init__")
    return target if isinstance(target.node, cst.FunctionDef) else None


def definition_run_by(function: Located) -> cst.FunctionDef | cst.ClassDef:
    """What a caller names to run it: for a constructor, the class."""
    node = function.node
    assert isinstance(node, cst.FunctionDef)
    owner = function.file.scopes.scope(node)
    return owner if isinstance(owner, cst.ClassDef) and node.name.value == "__init__" else node


def calls_of(function: Located) -> tuple[list[Located], bool]:
    """Its calls, or the reads of a property; and whether it is also handed around."""
    named = definition_run_by(function)
    binding = function.file.scopes.made_by(named, named.name.value)
    calls, is_handed_around = [], False
    for use in references_to(function.file, binding) if binding else ():
        parent = use.node if is_property(function) else use.file.parent(use.node)
        if parent and (parent is use.node or isinstance(parent, cst.Call)):
            calls.append(use.at(parent))
        else:
            is_handed_around |= not use.file.enclosing(use.node, cst.Annotation)
    return calls, is_handed_around


def is_property(function: Located) -> bool:
    assert isinstance(function.node, cst.FunctionDef)
    decorators = (function.file.code(each.decorator) for each in function.node.decorators)
    return any(code.endswith("property") for code in decorators)


def results_of(function: Located) -> list[Located]:
    """The expressions that a function returns."""
    returns = function.file.within(function.node, cst.Return)
    own = (each for each in returns if function.file.scopes.scope(each) is function.node)
    return [function.at(each.value) for each in own if each.value]


def passed(call: Located, function: Located) -> dict[cst.Param, Located] | None:
    """A call's arguments by parameter, or None if it spreads some that can't be read."""
    assert isinstance(call.node, cst.Call)
    in_order, declared = parameters_of(function)
    in_order = [each for each in in_order if each.name.value not in ("self", "cls")]
    named, unnamed = keywords(call), positional(call.node)
    if named.unread or any(arg.star for arg in unnamed):
        return None
    given = {each: call.at(arg.value) for each, arg in zip(in_order, unnamed, strict=False)}
    for each in declared:
        if each.name.value in named.entries:
            given[each] = named.entries[each.name.value]
    return given


def arguments_for(parameter: Located) -> list[Located] | None:
    """All that the program passes for a parameter, or None if the code doesn't show it."""
    file, node = parameter.file, parameter.node
    function = file.enclosing(node, cst.FunctionDef, cst.Lambda)
    if not isinstance(node, cst.Param) or not isinstance(function, cst.FunctionDef) or node.star:
        return None
    if node not in file.memos:
        file.memos[node] = _arguments(parameter.at(function), node)
    given: list[Located] | None = file.memos[node]
    return given


def _arguments(function: Located, parameter: cst.Param) -> list[Located] | None:
    values = [function.at(parameter.default)] if parameter.default else []
    calls, is_handed_around = calls_of(function)
    if is_handed_around or is_property(function):
        return None
    for call in calls:
        if (given := passed(call, function)) is None:
            return None
        values += [given[parameter]] if parameter in given else []
    return values if calls else None


def _class_of(value: Located, depth: int) -> Located | None:
    if not depth:
        return None
    if value.code == "self" and (own := value.file.enclosing(value.node, cst.ClassDef)):
        return value.at(own)
    value = value.resolved(despite_mutation=True)
    candidates: list[Located] = []
    if isinstance(value.node, cst.Call):
        candidates = [value.at(value.node.func)]
    elif definition := value.definition or member(value):
        file, binding = definition
        if annotation := getattr(binding.node, "annotation", None):
            names = (*file.within(annotation, cst.Attribute), *file.scopes.references(annotation))
            candidates = [Located(file, name) for name in names]
        else:
            given = [Located(file, binding.value)] if binding.value else None
            for each in given or arguments_for(Located(file, binding.node)) or ():
                if cls := _class_of(each, depth - 1):
                    return cls
    classes = (candidate.resolved() for candidate in candidates)
    return next((cls for cls in classes if isinstance(cls.node, cst.ClassDef)), None)


def assigned_to(variable: Located) -> list[Located] | None:
    """What it may have been assigned; None if it may be a parameter, a loop's item or the like."""
    file, bindings = variable.bindings
    values = [Located(file, binding.value) for binding in bindings if binding.value]
    return values if values and len(values) == len(bindings) else None


def appended_to(variable: Located) -> list[Located] | None:
    """The argument of each `variable.append(...)`; None if it is changed in any other way."""
    file, bindings = variable.bindings
    added = []
    for change in dict.fromkeys(each for one in bindings for each in file.scopes.mutations(one)):
        match file.parent(change):
            case cst.Call(cst.Attribute(owner, cst.Name("append")), [arg]) if dotted(owner):
                added.append(Located(file, arg.value))
            case _:
                return None
    return added


def has_one_reader(variable: Located) -> bool:
    """Whether nothing but this read looks into the variable; testing it and appending are fine."""
    file, bindings = variable.bindings
    others = (use for one in bindings for use in references_to(file, one) if use != variable)
    return file is variable.file and all(map(_ignores_content, others))


def _ignores_content(use: Located) -> bool:
    parent = use.file.parent(use.node)
    if isinstance(parent, cst.If | cst.IfExp):
        return parent.test is use.node
    return isinstance(parent, cst.Attribute) and parent.attr.value == "append"
