"""Removes the imports and constants that a pass of fixes left without a reader.

No single fix can do it: whether a name is still read depends on which other fixes are applied.
"""

import ast
from collections import Counter
from collections.abc import Iterator

import libcst as cst

from codemods.engine.findings import Edit
from codemods.engine.source import Source
from codemods.pulumi.layout.lines import apart
from codemods.python.reading.effects import effects, is_args_call
from codemods.python.reading.file import Files, PythonFile
from codemods.python.reading.located import Definition, Located
from codemods.python.reading.mappings import is_dictionary
from codemods.python.reading.native import native_tree
from codemods.python.reading.scopes import imported_module
from codemods.python.reading.usage import references_to
from codemods.python.writing.formatting import laid_out
from codemods.python.writing.imports import without_members
from codemods.python.writing.statements import comments_with, remove_statement


def tidied(before: PythonFile, text: str) -> str:
    """The new text of a file, less what was read in the original and no longer is."""
    while names := [each for each in _read_less(before, text) if _may_go(before, each)]:
        after = Files(before.program, Source(before.path, text)).get(before.path)
        unread = [each for name in names for each in _newly_unread(before, after, name)]
        edits = apart(_constants(after, unread)) or apart(_imports(unread))
        if not edits:
            break
        text = laid_out(after, edits)
    return text


def _read_less(before: PythonFile, text: str) -> list[str]:
    """Asks Python's own parser, as most fixes only add and libcst is ten times slower."""
    old, new = native_tree(before.text), native_tree(text)
    if old and new:
        return list(_names(old) - _names(new))
    return list(dict.fromkeys(binding.name for binding in before.scopes.all))


def _names(tree: ast.Module) -> Counter[str]:
    return Counter(node.id for node in ast.walk(tree) if isinstance(node, ast.Name))


def _may_go(file: PythonFile, name: str) -> bool:
    kinds = cst.ImportFrom | cst.Assign | cst.AnnAssign
    return any(isinstance(each.node, kinds) for each in file.scopes.named(name))


def _newly_unread(before: PythonFile, after: PythonFile, name: str) -> list[Definition]:
    now = _unread(after, name)
    return now if len(now) > len(_unread(before, name)) and not _is_offered(after, name) else []


def _unread(file: PythonFile, name: str) -> list[Definition]:
    return [each for each in Located(file, file.module).named(name) if not any(references_to(each))]


def _is_offered(file: PythonFile, name: str) -> bool:
    """To other modules, or in a quoted annotation."""
    lists = (binding.node for binding in file.scopes.named("__all__"))
    places = (*lists, *file.nodes(cst.Annotation))
    strings = (each for place in places for each in file.within(place, cst.SimpleString))
    if file.path.endswith("__init__.py") or any(name in each.value for each in strings):
        return True
    return any(
        other.module_path(module) == file.path
        for other in file.files.having((name,))
        for binding in other.scopes.imports
        if isinstance(binding.node, cst.ImportFrom) and (module := imported_module(binding.node))
        if any(each.imported for each in file.scopes.named(name)) and other.scopes.reads(name)
    )


def _constants(file: PythonFile, unread: list[Definition]) -> Iterator[Edit]:
    """A dictionary or an Args object, once its comments have gone along with its content."""
    comments = Counter(text for _, text in file.comments(0, len(file.text)))
    for each in unread:
        line, value = each.place.statement, each.value
        if value and not effects(value) and _can_go(line):
            parts = value.within(cst.Call, cst.Dict)
            is_data = any(is_dictionary(x) or is_args_call(x) for x in parts)
            is_only_target = len(getattr(each.node, "targets", ())) < 2
            if is_data and is_only_target and all(comments[x] > 1 for _, x in comments_with(line)):
                yield remove_statement(line)


def _imports(unread: list[Definition]) -> Iterator[Edit]:
    for statement in dict.fromkeys(each.place for each in unread):
        node, line = statement.node, statement.statement
        if isinstance(node, cst.ImportFrom) and not isinstance(node.names, cst.ImportStar):
            names = {each.name for each in unread if each.node is node}
            # Importing one of the program's own modules makes its resources.
            is_library = imported_module(node).startswith("pulumi")
            if len(names) < len(node.names):
                yield from without_members(statement, names)
            elif is_library and _can_go(line) and not comments_with(line):
                yield remove_statement(line)


def _can_go(line: Located) -> bool:
    block = line.parent.node
    is_alone = isinstance(line.node, cst.SimpleStatementLine) and len(line.node.body) == 1
    return is_alone and isinstance(block, cst.IndentedBlock | cst.Module) and len(block.body) > 1
