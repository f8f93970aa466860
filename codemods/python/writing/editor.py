"""`pulumi.editing.Editor` and `Placement`, for Python."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

import libcst as cst

from codemods.catalogue.scanners import covers_resource
from codemods.engine.findings import Declined, Edit
from codemods.pulumi.editing import Placement, Reference
from codemods.pulumi.expressions import Expression
from codemods.pulumi.new_code import Assignment, Condition, Constant, NewCode, SdkName, Verbatim
from codemods.pulumi.resources import Read, Resource
from codemods.python.reading.effects import is_portable, names_read
from codemods.python.reading.located import Located
from codemods.python.reading.usage import has_one_reader
from codemods.python.sdk.expressions import python
from codemods.python.sdk.resources import python_resource
from codemods.python.writing.directives import is_directive
from codemods.python.writing.entries import renamed_entry, with_entries, without_entries
from codemods.python.writing.imports import Imports
from codemods.python.writing.items import Brackets, comments_of, is_bracketed
from codemods.python.writing.options import argument_edits, option_edits
from codemods.python.writing.relaying import NEW_PARAMETER, relaying
from codemods.python.writing.rendering import Renderer
from codemods.python.writing.routes import Route, part_of, route_from, route_to
from codemods.python.writing.site import Site
from codemods.python.writing.statements import comments_with, insert_after, insert_before, text_of
from codemods.python.writing.style import style_of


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
        self._placements.append(PythonPlacement(self, resource, kind))
        return self._placements[-1]

    def edits(self) -> list[Edit]:
        parts: list[Imports | PythonPlacement] = [*self._imports.values(), *self._placements]
        return [*(edit for each in parts for edit in each.edits()), *self._edits]


class PythonPlacement:
    def __init__(self, editor: PythonEditor, resource: Resource, kind: str) -> None:
        self._editor = editor
        self._site = site = Site(python_resource(resource).syntax, kind)
        self._renderer = Renderer(editor.imports(resource.call))
        self._anchor = site.statement
        self._doomed: dict[Located, list[Located]] = defaultdict(list)
        self._staying: dict[Located, list[str]] = defaultdict(list)
        self._replaced: dict[cst.CSTNode, str] = {}
        self._above: list[str] = []
        self._below: list[str] = []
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
        site = self._site
        later = part_of(site.statement.parent, python_resource(other).syntax.call)
        if site.is_repeated or later is None or later.end <= self._anchor.end:
            return
        file, low, high, scope = later.file, site.statement.end, later.end, later.scope
        if any(each.call.path == file.path and each.call.position[1] <= high for each in users):
            return
        exits = scope.within(cst.Return, cst.Continue, cst.Break)
        may_leave = any(low <= each.end <= high and each.scope == scope for each in exits)
        is_changed = any(
            low < change.end <= high
            for name in {*self._names_read(values), site.holder} - {"self"}
            for each in later.named(name)
            if each.place.scope.node in (scope.node, file.module)
            for change in (each.place, *each.mutations)
        )
        if not (may_leave or is_changed or isinstance(later.node, cst.FunctionDef | cst.ClassDef)):
            self._anchor = later

    def reference_to(self, other: Resource) -> Reference | None:
        return self._taken(route_to(python_resource(other).syntax, self._site, self._anchor))

    def reference_from(
        self, at: Expression, via: Expression | None, variable: Verbatim
    ) -> Reference | None:
        ends = python(at), python(via) if via else None
        route = route_from(*ends, self._site, variable.text, lambda: self._editor.imports(at))
        return self._taken(route)

    def run_first(self, argument: Expression, variable: Verbatim) -> None:
        if (node := python(argument).node) not in self._replaced:
            self._replaced[node] = variable.text
            self._above += self._renderer.lines([Assignment(variable, Verbatim.of(argument))])

    def write(self, statements: Sequence[NewCode]) -> None:
        lines, site = ["", *self._renderer.lines(statements)], self._site
        if isinstance(site.call.parent.node, cst.Expr):  # so it needs no variable
            self._edits += insert_after(site.statement, lines)
        else:
            self._below += lines

    def move(
        self,
        argument: Expression,
        statements: Sequence[NewCode],
        rewrites: Mapping[Expression, NewCode],
        copied: Sequence[Expression],
        flag: str | None,
    ) -> None:
        value = python(argument)
        item, around = value.parent, value.parent.parent
        if not is_bracketed(around) or not self._owns(value, around):
            raise Declined(
                "The setting comes in with arguments that are shared, or put together step by "
                f"step. Pass it to the {self._site.kind} as a keyword of its own."
            )
        if flag is None:
            self._doomed[around].append(item)
        elif isinstance(around.node, cst.Dict):
            self._replaced[item.node] = f"{style_of(item.file).string(flag)}: True"
        else:
            self._replaced[item.node] = f"{flag}=True"
        rewritten = {python(old): self._renderer.code(x) for old, x in rewrites.items()}
        self._replaced |= {old.node: code for old, code in rewritten.items()}
        own = _comments(item)
        self._renderer.directives = [
            (item.file.starts_line(at), x) for at, x in own if is_directive(x)
        ]
        lines = list(self._renderer.lines(statements))
        sources = [*map(python, copied), item, *rewritten]
        comments = _left_over(sources, text_of(item, [*lines, *rewritten.values()]))
        staying = [text for _, text in own if covers_resource(text)]
        comments = [text for text in comments if text not in staying]
        if flag is None:
            self._staying[around] += staying
        else:  # The argument's line stays, with the comments around it.
            inner = [text for _, text in item.file.comments(item.start, item.end)]
            self._edits += insert_before(self._site.statement, [x for x in staying if x in inner])
        if lines:
            self._below += ["", *comments, *lines]
        else:  # With no statement to go with, a comment stays with the resource.
            self._edits += insert_before(self._site.statement, comments)

    def edits(self) -> list[Edit]:
        site = self._site
        changes = [site.call.at(node).replaced(code) for node, code in self._replaced.items()]
        for around, items in self._doomed.items():
            changes += Brackets(around).remove(items, self._staying[around])
        if self._below and self._anchor is site.statement:
            changes = site.edits(changes, self._above, self._below)
        elif self._below:
            changes = [*site.edits(changes, self._above), *insert_after(self._anchor, self._below)]
        return [*self._edits, *changes]

    def _taken(self, route: Route | None) -> Reference | None:
        self._edits += route.edits if route else ()
        return Reference(Verbatim(route.code), route.may_be_none) if route else None

    def _names_read(self, values: Sequence[Expression]) -> set[str]:
        here = (each for each in map(python, values) if each.file is self._anchor.file)
        return {name for each in here for name in names_read(each)}

    def _owns(self, value: Located, around: Located) -> bool:
        """Whether the resource gets the argument on every run, and nothing else gets it."""
        call, choice = self._site.call, around.enclosing(cst.IfExp)
        if call.holds(around):
            return not (choice and call.holds(choice))
        variable = next((x for x in call.members if x.resolved().node is around.node), None)
        is_alone = variable and value.file is call.file and has_one_reader(variable)
        return bool(is_alone and is_portable(value, call))


def _left_over(sources: Iterable[Located], new_code: str) -> list[str]:
    """The comments of arguments, statements or expressions that found no place in the new code."""
    found = dict.fromkeys((each.file.path, *one) for each in sources for one in _comments(each))
    lines = [line.rstrip() for line in new_code.split("\n") if "#" in line]
    seen: Counter[str] = Counter()
    missing = []
    for _, _, text in found:
        seen[text] += 1
        if seen[text] > sum(f"{line}  #".count(f"{text}  #") for line in lines):
            missing.append(text)
    return missing


def _comments(source: Located) -> list[tuple[int, str]]:
    if isinstance(source.node, cst.BaseStatement):
        return comments_with(source)
    return sorted(comments_of(source) + source.file.comments(source.start, source.end))
