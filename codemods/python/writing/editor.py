"""`pulumi.editing.Editor` and `Placement`, for Python."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

import libcst as cst

from codemods.engine.findings import Edit
from codemods.pulumi.editing import Declined, Placement, Reference
from codemods.pulumi.expressions import Expression
from codemods.pulumi.new_code import Assignment, Condition, NewCode, Verbatim
from codemods.pulumi.resources import Resource
from codemods.python.reading.effects import is_portable, names_read
from codemods.python.reading.file import PythonFile
from codemods.python.reading.located import Located
from codemods.python.reading.usage import has_one_reader
from codemods.python.sdk.expressions import python
from codemods.python.sdk.resources import python_resource
from codemods.python.writing.edits import (
    Bracketed,
    Line,
    comments_of,
    insert_after,
    insert_before,
    removal,
    replacement,
    text_of,
    top_of,
)
from codemods.python.writing.imports import Imports
from codemods.python.writing.options import option_edits
from codemods.python.writing.rendering import Renderer
from codemods.python.writing.site import Route, Site, route_from, route_to, statement_in
from codemods.python.writing.style import style_of


class PythonEditor:
    def __init__(self) -> None:
        self._imports: dict[PythonFile, Imports] = {}
        self._placements: list[PythonPlacement] = []
        self._edits: list[Edit] = []

    def imports(self, at: Expression) -> Imports:
        """A file's imports go above the first place that is asked for."""
        place = python(at).located
        return self._imports.setdefault(place.file, Imports(place.file, place.node))

    def add_option(self, resource: Resource, name: str, value: NewCode | list[NewCode]) -> None:
        imports = self.imports(resource.call)
        render = Renderer(imports).code
        code = list(map(render, value)) if isinstance(value, list) else render(value)
        self._edits += option_edits(python_resource(resource), name, code, imports)

    def replace(self, expression: Expression, code: NewCode) -> None:
        old, text = python(expression).located, Renderer(self.imports(expression)).operand(code)
        self._edits.append(replacement(old.file, old.node, text))

    def below(self, resource: Resource, kind: str) -> Placement:
        self._placements.append(PythonPlacement(self, resource, kind))
        return self._placements[-1]

    def edits(self) -> list[Edit]:
        imports = (edit for each in self._imports.values() for edit in each.edits())
        return [
            *imports,
            *(edit for each in self._placements for edit in each.edits()),
            *self._edits,
        ]


class PythonPlacement:
    def __init__(self, editor: PythonEditor, resource: Resource, kind: str) -> None:
        self._editor = editor
        self._site = site = Site(python_resource(resource).syntax, kind)
        self._file = site.file
        self._renderer = Renderer(editor.imports(resource.call))
        self._anchor: cst.CSTNode = site.statement
        self._doomed: dict[Bracketed, list[cst.CSTNode]] = defaultdict(list)
        self._replaced: dict[cst.CSTNode, str] = {}
        self._above: list[Line] = []
        self._below: list[Line] = []
        self._edits: list[Edit] = []
        self.holder = Verbatim(site.holder)
        self.exists = Condition.of(not site.is_optional or self.holder)

    def variable(self, word: str, *, is_public: bool = False) -> Verbatim:
        holder, bare = self._site.holder, self._site.holder.removeprefix("self.")
        stem = (holder if is_public else bare) if bare.isidentifier() else self._site.kind
        return Verbatim(self._site.variable(f"{stem}_{word}"))

    def is_spoilt(self, values: Sequence[Expression]) -> bool:
        return self._site.holder in self._names_read(values)

    def move_below(
        self, other: Resource, users: Sequence[Resource], values: Sequence[Expression]
    ) -> None:
        file, site, call = self._file, self._site, python_resource(other).syntax
        later = statement_in(file, site.block, call.call) if call.file is file else None
        if site.loop or later is None or file.end(later) <= file.end(self._anchor):
            return
        if any(u.call.path == file.path and u.call.position[1] <= file.end(later) for u in users):
            return
        low, high, scope = file.end(site.statement), file.end(later), file.scopes.scope(later)
        exits = (x for kind in (cst.Return, cst.Continue, cst.Break) for x in file.nodes(kind))
        may_leave = any(low <= file.end(x) <= high and file.scopes.scope(x) is scope for x in exits)
        is_changed = any(
            low < file.end(node) <= high
            for name in (*self._names_read(values), site.holder)
            for binding in file.scopes.named(name)
            if name != "self" and file.scopes.scope(binding.node) in (scope, file.module)
            for node in (binding.node, *file.scopes.mutations(binding))
        )
        if not (may_leave or is_changed or isinstance(later, cst.FunctionDef | cst.ClassDef)):
            self._anchor = later

    def reference_to(self, other: Resource) -> Reference | None:
        return self._taken(route_to(python_resource(other).syntax, self._site, self._anchor))

    def reference_from(
        self, at: Expression, via: Expression | None, variable: Verbatim
    ) -> Reference | None:
        ends = python(at).located, python(via).located if via else None
        route = route_from(*ends, self._site, variable.text, lambda: self._editor.imports(at))
        return self._taken(route)

    def run_first(self, argument: Expression, variable: Verbatim) -> None:
        if (node := python(argument).located.node) not in self._replaced:
            self._replaced[node] = variable.text
            self._above += self._renderer.lines([Assignment(variable, Verbatim.of(argument))])

    def move(
        self,
        argument: Expression,
        statements: Sequence[NewCode],
        rewrites: Mapping[Expression, NewCode],
        copied: Sequence[Expression],
        flag: str | None,
    ) -> None:
        file, value = self._file, python(argument).located
        item = value.file.parent(value.node)
        around = value.file.parent(item) if item else None
        if item is None or not isinstance(around, Bracketed) or not self._owns(value, around):
            raise Declined(
                "The setting comes in with arguments that are shared, or put together step by "
                f"step. Pass it to the {self._site.kind} as a keyword of its own."
            )
        if flag is None:
            self._doomed[around].append(item)
        elif isinstance(around, cst.Dict):
            self._replaced[item] = f"{style_of(file).string(flag)}: True"
        else:
            self._replaced[item] = f"{flag}=True"
        rewritten = {python(old).located: self._renderer.code(x) for old, x in rewrites.items()}
        self._replaced |= {old.node: code for old, code in rewritten.items()}
        lines = self._renderer.lines(statements)
        sources = [*(python(each).located for each in copied), value.at(item), *rewritten]
        comments = _left_over(sources, text_of(file, item, [*lines, *rewritten.values()]))
        if lines:
            self._below += ["", *comments, *lines]
        elif comments:  # With no statement to go with, a comment stays with the resource.
            self._edits.append(insert_before(file, self._site.statement, comments))

    def edits(self) -> list[Edit]:
        file, site = self._file, self._site
        changes = [replacement(file, node, code) for node, code in self._replaced.items()]
        changes += [e for node, items in self._doomed.items() for e in removal(file, node, items)]
        if self._below and self._anchor is site.statement:
            changes = site.edits(changes, self._above, self._below)
        elif self._below:
            below = insert_after(file, self._anchor, self._below)
            changes = [*site.edits(changes, self._above, []), *below]
        return [*self._edits, *changes]

    def _taken(self, route: Route | None) -> Reference | None:
        self._edits += route.edits if route else ()
        return Reference(Verbatim(route.code), route.may_be_none) if route else None

    def _names_read(self, values: Sequence[Expression]) -> set[str]:
        here = (python(each).located for each in values if each.path == self._file.path)
        return {name for each in here for name in names_read(each)}

    def _owns(self, value: Located, around: cst.CSTNode) -> bool:
        file, call = self._file, self._site.resource.call
        if value.file is not file or file.contains(call, around):
            return value.file is file
        variables = (Located(file, arg.value) for arg in call.args)
        variable = next((each for each in variables if each.resolved().node is around), None)
        is_alone = variable is not None and has_one_reader(variable)
        return is_alone and is_portable(value, Located(file, call))


def _left_over(sources: Iterable[Located], new_code: str) -> list[str]:
    """The comments of arguments, statements or expressions that found no place in the new code."""
    found = dict.fromkeys((each.file.path, *one) for each in sources for one in _comments(each))
    lines = [line.rstrip() for line in new_code.split("\n") if "#" in line]
    seen: Counter[str] = Counter()
    missing = []
    for _, _, text in found:
        seen[text] += 1
        if seen[text] > sum(line.endswith(text) for line in lines):
            missing.append(text)
    return missing


def _comments(source: Located) -> list[tuple[int, str]]:
    file, node = source.file, source.node
    if isinstance(node, cst.BaseStatement):
        return file.comments(top_of(file, node), file.line_end(file.end(node)))
    return sorted(comments_of(file, node) + file.comments(file.start(node), file.end(node)))
