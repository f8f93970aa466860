"""The code that a Terragrunt unit generates, as it is written, so that it can be edited there."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.engine.findings import Edit
from codemods.terraform.terragrunt import TerragruntUnit


class Generated(NamedTuple):
    text: hcl.Node  # the lines of a heredoc, in the file that has it
    document: hcl.Document  # those lines, read as a file

    @property
    def path(self) -> str:
        return self.text.document.path

    def place_of(self, node: hcl.Node) -> hcl.Node:
        return hcl.Node(
            self.text.document, self.text.start + node.start, self.text.start + node.end
        )

    def line_of(self, node: hcl.Node) -> int:
        return self.place_of(node).line

    def edited(self, edits: Iterable[Edit]) -> list[Edit]:
        return hcl.replace(self.text, hcl.apply(self.document, edits))


def generated_code(unit: TerragruntUnit) -> Iterator[Generated]:
    """A template that isn't code until it is filled in is left out."""
    for document in unit.documents:
        values = [block.value("contents") for block in document.blocks("generate")]
        values.append(document.value("generate"))
        for part in (part for value in values if value for part in value.walk()):
            if isinstance(part, hcl.Template) and part.heredoc:
                start, end = document.next_line_start(part.start), document.line_start(part.end)
                text = hcl.Node(document, start, end)
                with suppress(hcl.ParseError):
                    yield Generated(text, hcl.parse(text.text, document.path))
