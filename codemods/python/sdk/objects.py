"""The objects that a value may be or hold, as they are written, and the SDK's names in a file."""

from collections.abc import Iterator

import libcst as cst

from codemods.python.reading import usage
from codemods.python.reading.effects import is_args_call
from codemods.python.reading.file import PythonFile
from codemods.python.reading.located import Located
from codemods.python.reading.mappings import assignment_target, is_dictionary

_MAX_DEPTH = 12


def written_objects(value: Located, depth: int = _MAX_DEPTH) -> Iterator[Located]:
    """Through variables, lists, conditions and the project's own functions."""
    if is_dictionary(value) or is_args_call(value):
        yield value
        return
    for part in _parts(value) if depth else ():
        yield from written_objects(part, depth - 1)


def has_one_user(code: Located) -> bool:
    """Whether it is part of a variable's value, and just one place reads that variable."""
    statement = code.enclosing(cst.Assign, cst.AnnAssign)
    target = assignment_target(statement) if statement else None
    definition = statement.binds(target.dotted) if statement and target else None
    return definition is not None and len(list(usage.references_to(definition))) == 1


def sdk_names(file: PythonFile, words: tuple[str, ...]) -> Iterator[Located]:
    """The names and attributes that stand for something of a library whose name starts so."""
    imported = (
        x for x in file.scopes.imports if (x.imported or "").split(".")[-1].startswith(words)
    )
    own = {each.name for each in imported}
    names = {x.value for x in file.nodes(cst.Name) if x.value.startswith(words)}
    nodes = [x for name in sorted(names | own) for x in file.scopes.reads(name)]
    nodes_too = [x for name in sorted(names) for x in file.scopes.attributes(name)]
    for each in (Located(file, node) for node in (*nodes, *nodes_too)):
        is_variable = (definition := each.nearest_definition) and definition.value
        if (
            each.qualified_name
            and not is_variable
            and not each.enclosing(cst.Import, cst.ImportFrom)
        ):
            yield each


def _parts(value: Located) -> list[Located]:
    match node := value.node:
        case cst.List() | cst.Tuple():
            return value.members
        case cst.IfExp() | cst.BooleanOperation() | cst.BinaryOperation():
            return value.sides
        case cst.ListComp():
            return [value.at(node.elt)]
        case cst.Call() if function := usage.function_called(value):
            returns = (x for x in function.within(cst.Return) if x.scope == function)
            return [
                each.at(given) for each in returns if (given := getattr(each.node, "value", None))
            ]
    if not value.dotted:
        return []
    return [*(usage.assigned_to(value) or ()), *(usage.appended_to(value) or ())]
