"""What changes a variable's value after it is set: here, or in a function that it is handed to."""

import libcst as cst

from codemods.gathering import grouped
from codemods.pulumi.adapter.files import per_file
from codemods.python.reading.declarations import name_of, parameters_of
from codemods.python.reading.file import PythonFile
from codemods.python.reading.located import Definition, Located
from codemods.python.reading.usage import function_called, passed

_MAX_HANDS = 3
_UNCHANGING = (cst.SimpleString, cst.FormattedString, cst.Integer, cst.FunctionDef, cst.ClassDef)


def changes_to_items(definition: Definition) -> list[Located]:
    """As to a collection. Those to an attribute are its object's."""
    return [
        change for change, attribute in definition.file.memo(_changes, definition) if not attribute
    ]


def changes_to_attribute(definition: Definition, name: str) -> list[Located]:
    return [change for change, found in definition.file.memo(_changes, definition) if found == name]


def changes_in(method: Located, name: str) -> list[Located]:
    """Such as `self.name.append`, after which an attribute holds more than it was given."""
    found = _by_attribute(method.file).get(name, ())
    return [
        x
        for x in found
        if x.code.startswith(f"self.{name}") and x.dotted != f"self.{name}" and method.holds(x)
    ]


def changes_from_afar(cls: Located, name: str) -> list[Located]:
    """In the class's file: by `setattr`, or to the class itself."""
    found = _by_attribute(cls.file).get(name, ())
    return [
        x
        for x in found
        if x.dotted.endswith(("setattr", "__")) or x.dotted == f"{name_of(cls)}.{name}"
    ]


@per_file
def _by_attribute(file: PythonFile) -> dict[str, list[Located]]:
    module, found = Located(file, file.module), []
    for use in module.within(cst.Attribute):
        change = file.scopes.change_of(use.node) or (
            use.node if type(use.parent.node) is cst.AssignTarget else None
        )
        found += [(use.dotted.rpartition(".")[2], use.at(change))] if change else []
    for call in module.within(cst.Call):
        function = call.at(getattr(call.node, "func", call.node))
        if function.dotted.endswith(("setattr", ".__setattr__")):
            found += [(each.string or "", function) for each in call.members[1:2]]
    return grouped(found)


def _changes(definition: Definition, hands: int = _MAX_HANDS) -> list[tuple[Located, str]]:
    """Each with the attribute that it concerns, if any."""
    value = definition.value or definition.place
    if definition.name in ("self", "cls") or type(value.node) in _UNCHANGING:
        return []
    found = [(each, _attribute(each, definition.name)) for each in definition.mutations]
    for use in map(value.at, definition.file.scopes.uses(definition.binding) if hands else ()):
        call = use.parent.parent
        is_plain = isinstance(getattr(call.node, "func", None), cst.Name)
        if type(use.parent.node) is cst.Arg and is_plain and (function := function_called(call)):
            names = (name for name, x in passed(call, function).entries.items() if x == use)
            declared = filter(None, map(parameters_of(function)[1].get, names))
            for parameter in (function.at(each).binds(each.name.value) for each in declared):
                found += _changes(parameter, hands - 1) if parameter else []
    return found


def _attribute(change: Located, variable: str) -> str:
    if isinstance(change.parent.node, cst.Call):
        change = change.parent.method[0]
    inner = (each.dotted for each in change.within(cst.Attribute) if each.start == change.start)
    names = (each.removeprefix(f"{variable}.") for each in inner if each.startswith(f"{variable}."))
    return next(names, "").partition(".")[0]
