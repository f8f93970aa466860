"""All the values that a variable is given, over its assignments and additions."""

import libcst as cst

from codemods.pulumi.python.bindings import Binding, dotted
from codemods.pulumi.python.file import PythonFile
from codemods.pulumi.python.usage import references_to
from codemods.pulumi.python.values import Value


def bindings_of(variable: Value) -> tuple[PythonFile, list[Binding]]:
    if definition := variable.definition:
        return definition[0], [definition[1]]
    return variable.file, variable.file.scopes.lookup(dotted(variable.node) or "", variable.node)


def assigned_to(variable: Value) -> list[Value] | None:
    """What it may have been assigned; None if it may be a parameter, a loop's item or the like."""
    file, bindings = bindings_of(variable)
    values = [Value(file, binding.value) for binding in bindings if binding.value]
    return values if values and len(values) == len(bindings) else None


def appended_to(variable: Value) -> list[Value] | None:
    """The argument of each `variable.append(...)`; None if it is changed in any other way."""
    file, bindings = bindings_of(variable)
    added = []
    for change in dict.fromkeys(each for one in bindings for each in file.scopes.mutations(one)):
        match file.parent(change):
            case cst.Call(cst.Attribute(owner, cst.Name("append")), [arg]) if dotted(owner):
                added.append(Value(file, arg.value))
            case _:
                return None
    return added


def has_one_reader(variable: Value) -> bool:
    """Whether nothing but this read looks into the variable; testing it and appending are fine."""
    file, bindings = bindings_of(variable)
    others = (use for one in bindings for use in references_to(file, one) if use != variable)
    return file is variable.file and all(map(_ignores_content, others))


def _ignores_content(use: Value) -> bool:
    parent = use.file.parent(use.node)
    if isinstance(parent, cst.If | cst.IfExp):
        return parent.test is use.node
    return isinstance(parent, cst.Attribute) and parent.attr.value == "append"
