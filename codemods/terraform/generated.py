"""The code that a Terragrunt unit generates, as it is written, so that it can be edited there."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.engine.findings import Declined, Edit
from codemods.terraform.data_files import DECODERS
from codemods.terraform.files import is_loaded
from codemods.terraform.templating import masked
from codemods.terraform.terragrunt import TerragruntUnit, local_value


class Generated(NamedTuple):
    text: hcl.Node  # the lines of a heredoc or of a template file, in the file that has them
    document: hcl.Document  # those lines, read as a file. Tags that are no code are masked
    written: str

    @property
    def path(self) -> str:
        return self.text.document.path

    def place_of(self, node: hcl.Node) -> hcl.Node:
        return hcl.Node(
            self.text.document, self.text.start + node.start, self.text.start + node.end
        )

    def line_of(self, node: hcl.Node) -> int:
        return self.place_of(node).line

    def is_masked(self, node: hcl.Node) -> bool:
        return node.text != self.written[node.start : node.end]

    def edited(self, edits: Iterable[Edit]) -> list[Edit]:
        """Raises Declined."""
        if not self.is_masked(self.document):
            return hcl.replace(self.text, hcl.apply(self.document, edits))
        moved = []
        for edit in edits:
            old = hcl.Node(self.document, edit.start, edit.end)
            if "\n" in edit.text or self.is_masked(old):
                raise Declined("It is among the tags of a template. Change it by hand.")
            moved += hcl.replace(self.place_of(old), edit.text)
        return moved


def generated_code(unit: TerragruntUnit) -> Iterator[Generated]:
    parts = (part for contents in _contents(unit) for part in _parts(unit, contents))
    return (part for part in parts if isinstance(part, Generated))


def templates_of(unit: TerragruntUnit) -> list[str]:
    """The paths of the files that have its generated code."""
    return [code.path for code in generated_code(unit)]


def unread_code(unit: TerragruntUnit, word: str) -> Iterator[hcl.Node]:
    """The `contents` that can't be read as code, and that may have the word."""
    for contents in _contents(unit):
        parts = list(_parts(unit, contents))
        if not parts and (text := unit.text_of(contents)) is not None:
            parts = [text]
        if not parts or any(isinstance(part, str) and word in part for part in parts):
            yield contents


def _contents(unit: TerragruntUnit) -> Iterator[hcl.Expression]:
    for document in unit.documents:
        for block in document.blocks("generate"):
            path, contents = block.value("path"), block.value("contents")
            if contents and is_loaded((path and path.string) or "unknown.tf"):
                yield contents
        yield from filter(None, [document.value("generate")])


def _parts(
    unit: TerragruntUnit, value: hcl.Expression, seen: tuple[hcl.Expression, ...] = ()
) -> Iterator[Generated | str]:
    """Each template that goes into it: as code, or else as text."""
    document = value.document
    inner = (part for child in value.children for part in _parts(unit, child, seen))
    match value:
        case hcl.Template(heredoc=True):
            start, end = document.next_line_start(value.start), document.line_start(value.end)
            text = hcl.Node(document, start, end)
            code = _as_code(text.text, document.path)
            yield Generated(text, code, text.text) if code else text.text
            # What a tag fills in is most often a value, and no code.
            yield from (part for part in inner if isinstance(part, Generated))
        case hcl.Call(name="file" | "templatefile", arguments=(path, *_)):
            if source := unit.file_at(path):
                code = _as_code(source.text, source.path)
                yield Generated(code, code, source.text) if code else source.text
        case hcl.Traversal(steps=(_,)) if value not in seen and (local := local_value(value)):
            yield from _parts(unit, local, (*seen, value))
        case hcl.Call(name=name) if name in DECODERS:
            pass
        case _:
            yield from inner


@lru_cache(maxsize=64)  # many units include one file
def _as_code(template: str, path: str) -> hcl.Document | None:
    with suppress(hcl.ParseError):
        return hcl.parse(template, path)
    with suppress(hcl.ParseError):
        return hcl.parse(masked(template), path)
    return None
