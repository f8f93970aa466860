"""Removes the imports and constants that a pass of fixes left without a reader.

No single fix can do it: whether a name is still read depends on which other fixes are applied.
"""

from collections import Counter
from collections.abc import Iterator

from codemods.engine.findings import Edit
from codemods.engine.source import Source
from codemods.errors import FileError
from codemods.gathering import grouped
from codemods.pulumi.layout.lines import apart
from codemods.typescript.reading.effects import effects
from codemods.typescript.reading.file import Files, TypeScriptFile
from codemods.typescript.reading.located import Definition
from codemods.typescript.reading.names import is_providers
from codemods.typescript.writing.items import Brackets, comments_of
from codemods.typescript.writing.statements import comments_with, has_own_lines, remove_statement
from codemods.typescript.writing.wrapping import laid_out


def tidied(before: TypeScriptFile, text: str) -> str:
    """The new text of a file, less what was read in the original and no longer is."""
    while True:
        try:
            after = Files(before.program, Source(before.path, text)).get(before.path)
        except FileError:
            return text
        unread = list(_newly_unread(before, after))
        if not (edits := apart(_constants(after, unread)) or apart(_imports(unread))):
            return text
        text = laid_out(after, edits)


def _newly_unread(before: TypeScriptFile, after: TypeScriptFile) -> Iterator[Definition]:
    for name in dict.fromkeys(each.name for each in before.scopes.all):
        if len(after.scopes.reads(name)) < len(before.scopes.reads(name)):
            now = _unread(after, name)
            yield from now if len(now) > len(_unread(before, name)) else ()


def _unread(file: TypeScriptFile, name: str) -> list[Definition]:
    return [Definition(file, x) for x in file.scopes.named(name) if not file.scopes.uses(x)]


def _constants(file: TypeScriptFile, unread: list[Definition]) -> Iterator[Edit]:
    """One that holds an object, once its comments have gone along with its content."""
    comments = Counter(text for _, text in file.comments(0, len(file.text)))
    for each in unread:
        line, value = each.place.statement, each.value
        is_alone = line.children == [each.place] and line.node.tokens[:1] == ("const",)
        if (
            value
            and is_alone
            and has_own_lines(line)
            and value.within("object")
            and not effects(value)
            and all(comments[text] > 1 for _, text in comments_with(line))
        ):
            yield remove_statement(line)


def _is_import(name: Definition) -> bool:
    """Also as in `const { Bucket } = aws.s3`, unless other files may read that."""
    is_sdks = name.source is not None and is_providers(name.source.qualified_name)
    return bool(name.imported) or (is_sdks and name.place.statement.kind != "export_statement")


def _imports(unread: list[Definition]) -> Iterator[Edit]:
    for statement, gone in grouped((x.place, x) for x in unread if _is_import(x)).items():
        line, words = statement.statement, [x.place.at(x.binding.word) for x in gone]
        if len(gone) < len(statement.binds):
            items = [x if x.parent.kind == "object_pattern" else x.parent for x in words]
            items = [x for x in items if x.parent.kind in ("named_imports", "object_pattern")]
            if items := [x for x in items if not comments_of(x) and x.parent == items[0].parent]:
                yield from Brackets(items[0].parent).remove(items)
        # Importing one of the program's own modules makes its resources.
        elif not gone[0].imported or gone[0].imported.specifier.startswith("@pulumi/"):
            is_alone = line == statement or line.children == [statement]
            if is_alone and has_own_lines(line) and not comments_with(line):
                yield remove_statement(line)
