"""Removes the imports and constants that a pass of fixes left without a reader.

No single fix can do it: whether a name is still read depends on which other fixes are applied.
"""

import ast
from collections import Counter
from collections.abc import Iterator

import libcst as cst

from codemods.engine.findings import Edit
from codemods.engine.source import Source
from codemods.python.reading.effects import effects, is_args_call
from codemods.python.reading.file import Files, PythonFile
from codemods.python.reading.located import Located
from codemods.python.reading.mappings import is_dictionary
from codemods.python.reading.native import native_tree
from codemods.python.reading.scopes import Binding, imported_module
from codemods.python.reading.usage import references_to
from codemods.python.writing.edits import remove_statement, top_of
from codemods.python.writing.formatting import laid_out
from codemods.python.writing.imports import without_members


def tidied(before: PythonFile, text: str) -> str:
    """The new text of a file, less what was read in the original and no longer is."""
    while names := [each for each in _read_less(before, text) if _may_go(before, each)]:
        after = Files(before.program, Source(before.path, text)).get(before.path)
        unread = [each for name in names for each in _newly_unread(before, after, name)]
        edits = _apart(_constants(after, unread)) or _apart(_imports(after, unread))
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


def _newly_unread(before: PythonFile, after: PythonFile, name: str) -> list[Binding]:
    now = _unread(after, name)
    return now if len(now) > len(_unread(before, name)) and not _is_offered(after, name) else []


def _unread(file: PythonFile, name: str) -> list[Binding]:
    return [each for each in file.scopes.named(name) if not any(references_to(file, each))]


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


def _constants(file: PythonFile, unread: list[Binding]) -> Iterator[Edit]:
    """A dictionary or an Args object, once its comments have gone along with its content."""
    comments = Counter(text for _, text in file.comments(0, len(file.text)))
    for binding in unread:
        line = file.statement(binding.node)
        if not binding.value or effects(Located(file, binding.value)) or not _can_go(file, line):
            continue
        parts = (*file.within(binding.value, cst.Call), *file.within(binding.value, cst.Dict))
        is_data = any(is_dictionary(v := Located(file, part)) or is_args_call(v) for part in parts)
        own = file.comments(top_of(file, line), file.line_end(file.end(line)))
        is_only_target = len(getattr(binding.node, "targets", [binding])) == 1
        if is_data and is_only_target and all(comments[text] > 1 for _, text in own):
            yield remove_statement(file, line)


def _imports(file: PythonFile, unread: list[Binding]) -> Iterator[Edit]:
    for statement in dict.fromkeys(each.node for each in unread):
        if isinstance(statement, cst.ImportFrom) and not isinstance(
            statement.names, cst.ImportStar
        ):
            names = {each.name for each in unread if each.node is statement}
            line = file.statement(statement)
            has_comments = file.comments(top_of(file, line), file.line_end(file.end(line)))
            # Importing one of the program's own modules makes its resources.
            is_library = imported_module(statement).startswith("pulumi")
            if len(names) < len(statement.names):
                yield from without_members(file, statement, names)
            elif is_library and _can_go(file, line) and not has_comments:
                yield remove_statement(file, line)


def _can_go(file: PythonFile, line: cst.CSTNode) -> bool:
    block = file.parent(line)
    is_alone = isinstance(line, cst.SimpleStatementLine) and len(line.body) == 1
    return is_alone and isinstance(block, cst.IndentedBlock | cst.Module) and len(block.body) > 1


def _apart(edits: Iterator[Edit]) -> list[Edit]:
    """Of neighbours, the first: the blank lines around the second depend on it."""
    kept: list[Edit] = []
    for edit in sorted(edits):
        kept += [edit] if not kept or kept[-1].end < edit.start else []
    return kept
