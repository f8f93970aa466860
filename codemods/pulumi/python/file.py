"""One parsed Python file."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from codemods.engine.source import Source
from codemods.pulumi.format_settings import format_settings
from codemods.pulumi.layout.style import Style, detect_style
from codemods.pulumi.python.parsing import parse
from codemods.pulumi.python.scopes import Scopes
from codemods.pulumi.python.syntax import Syntax

if TYPE_CHECKING:
    import libcst as cst

    from codemods.pulumi.program import Program
    from codemods.pulumi.python.bindings import Binding
    from codemods.pulumi.python.values import Value
    from codemods.pulumi.resources import Resource


class PythonFile(Syntax):
    def __init__(self, source: Source, program: Program) -> None:
        super().__init__(source.text, parse(source))
        self.path = source.path
        self.program = program
        self.arguments: dict[cst.Param, list[Value] | None] = {}
        """What `usage.arguments_for` has worked out."""
        self.definitions: dict[cst.CSTNode, tuple[PythonFile, Binding] | None] = {}
        self.qualified_names: dict[cst.CSTNode, str | None] = {}

    @cached_property
    def scopes(self) -> Scopes:
        return Scopes(self)

    @cached_property
    def style(self) -> Style:
        return detect_style(self, format_settings(self.program.project, self.path))

    @cached_property
    def resources(self) -> dict[cst.CSTNode, Resource]:
        """By their call, in the order of the text."""
        from codemods.pulumi.resources import find_resources

        return {resource.call: resource for resource in find_resources(self)}
