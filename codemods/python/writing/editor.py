"""`pulumi.editing.Editor`, for Python."""

from collections.abc import Mapping, Sequence

import libcst as cst

from codemods.engine.findings import Edit
from codemods.pulumi.editing import Placement
from codemods.pulumi.expressions import Expression
from codemods.pulumi.new_code import Constant, NewCode, SdkName
from codemods.pulumi.resources import Read, Resource
from codemods.python.reading.located import Located
from codemods.python.sdk.expressions import python
from codemods.python.sdk.resources import python_resource
from codemods.python.writing.entries import renamed_entry, with_entries, without_entries
from codemods.python.writing.imports import Imports
from codemods.python.writing.options import argument_edits, option_edits
from codemods.python.writing.placement import PythonPlacement
from codemods.python.writing.relaying import NEW_PARAMETER, relaying
from codemods.python.writing.rendering import Renderer


class PythonEditor:
    def __init__(self) -> None:
        self._imports: dict[str, Imports] = {}
        self._placements: list[PythonPlacement] = []
        self._edits: list[Edit] = []
        self._new_parameter: str | None = None

    def imports(self, at: Expression) -> Imports:
        """A file's imports go above the first place that is asked for."""
        return self._imports.setdefault(at.path, Imports(python(at)))

    def add_option(self, resource: Resource, name: str, value: NewCode | list[NewCode]) -> None:
        imports = self.imports(resource.call)
        render = Renderer(imports).code
        code = list(map(render, value)) if isinstance(value, list) else render(value)
        self._edits += option_edits(
            python_resource(resource), name, code, imports, self._new_parameter
        )

    def add_to_argument(self, call: Resource, name: str, elements: list[NewCode]) -> None:
        code = list(map(Renderer(self.imports(call.call)).code, elements))
        self._edits += argument_edits(python_resource(call), name, code)

    def hand_on_aliases(self, resource: Resource) -> None:
        call = python(resource.call)
        imports = self.imports(call.enclosing(cst.FunctionDef) or call)
        self._edits += relaying(python_resource(resource), imports)
        self._new_parameter = NEW_PARAMETER

    def spelled(self, code: NewCode, at: Expression) -> str:
        return Renderer(Imports(python(at))).code(code)

    def replace(self, expression: Expression, code: NewCode) -> None:
        old, renderer = python(expression), Renderer(self.imports(expression))
        item = old.parent.node
        is_entry = isinstance(item, cst.DictElement) or (isinstance(item, cst.Arg) and item.keyword)
        self._edits.append(
            old.replaced(renderer.code(code) if is_entry else renderer.operand(code))
        )

    def rename_entry(self, value: Expression, name: str) -> None:
        self._edits.append(renamed_entry(python(value), name))

    def remove_entries(self, values: Sequence[Expression]) -> None:
        self._edits += without_entries(list(map(python, values)))

    def add_entries(
        self, holder: Expression, entries: Mapping[str, NewCode], after: Expression | None = None
    ) -> None:
        codes = {name: Renderer(self.imports(holder)).code(x) for name, x in entries.items()}
        self._edits += with_entries(python(holder), codes, python(after) if after else None)

    def give_alias_type(self, alias: Expression, token: str) -> None:
        self.add_entries(alias, {"type_": Constant(token)})

    def rename_read(self, read: Read, name: str) -> None:
        self._rename_attribute(python(read.at), name)

    def rename_sdk_name(self, name: Expression, path: str) -> None:
        old, (module, _, last) = python(name), path.rpartition(".")
        is_in_module = (
            isinstance(old.node, cst.Attribute) and old.at(old.node.value).qualified_name == module
        )
        if is_in_module:
            self._rename_attribute(old, last)
        elif isinstance(old.node, cst.Name):
            self._edits.append(old.replaced(self.imports(name).member(path)))
        else:
            self.replace(name, SdkName(path))

    def _rename_attribute(self, attribute: Located, name: str) -> None:
        assert isinstance(attribute.node, cst.Attribute)
        self._edits.append(attribute.at(attribute.node.attr).replaced(name))

    def below(self, resource: Resource, kind: str) -> Placement:
        self._placements.append(PythonPlacement(self.imports, resource, kind))
        return self._placements[-1]

    def edits(self) -> list[Edit]:
        parts: list[Imports | PythonPlacement] = [*self._imports.values(), *self._placements]
        return [*(edit for each in parts for edit in each.edits()), *self._edits]
