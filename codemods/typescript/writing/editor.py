"""`pulumi.editing.Editor`, for TypeScript."""

from collections.abc import Mapping, Sequence

from codemods.engine.findings import Declined, Edit
from codemods.pulumi.editing import Placement
from codemods.pulumi.expressions import Expression
from codemods.pulumi.new_code import Constant, NewCode
from codemods.pulumi.resources import Read, Resource
from codemods.typescript.reading.file import TypeScriptFile
from codemods.typescript.reading.located import Located
from codemods.typescript.reading.syntax import CALLS
from codemods.typescript.sdk.calls import lookups_in, resources_in
from codemods.typescript.sdk.expressions import typescript
from codemods.typescript.sdk.resources import typescript_resource
from codemods.typescript.writing.entries import (
    SHORTHAND,
    renamed_entry,
    replaced,
    with_argument,
    with_entries,
    without_entries,
)
from codemods.typescript.writing.imports import Imports
from codemods.typescript.writing.operators import needed_at
from codemods.typescript.writing.options import argument_edits, option_edits
from codemods.typescript.writing.placement import TypeScriptPlacement
from codemods.typescript.writing.relaying import relaying
from codemods.typescript.writing.rendering import Renderer, key
from codemods.typescript.writing.style import style_of
from codemods.typescript.writing.tidying import tidied
from codemods.typescript.writing.wrapping import laid_out


def rewritten(file: TypeScriptFile, edits: Sequence[Edit]) -> str:
    return tidied(file, laid_out(file, edits))


class TypeScriptEditor:
    def __init__(self) -> None:
        self._imports: dict[str, Imports] = {}
        self._placements: list[TypeScriptPlacement] = []
        self._edits: list[Edit] = []
        self._relays = False
        # The key and the value of a shorthand are one word, so their changes are one edit.
        self._keys: dict[Located, str] = {}
        self._values: dict[Located, str] = {}

    def imports(self, at: Expression) -> Imports:
        """A file's imports go above the first place that is asked for."""
        if at.path not in self._imports:
            self._imports[at.path] = Imports(_located(at))
        return self._imports[at.path]

    def add_option(self, resource: Resource, name: str, value: NewCode | list[NewCode]) -> None:
        imports = self.imports(resource.call)
        render = Renderer(imports).code
        code = list(map(render, value)) if isinstance(value, list) else render(value)
        syntax = typescript_resource(resource).syntax
        self._edits += option_edits(
            syntax, key(name), code, imports, has_new_parameter=self._relays
        )

    def add_to_argument(self, call: Resource, name: str, elements: list[NewCode]) -> None:
        code = list(map(Renderer(self.imports(call.call)).code, elements))
        self._edits += argument_edits(typescript_resource(call).syntax, name, code)

    def hand_on_aliases(self, resource: Resource) -> None:
        self._edits += relaying(typescript_resource(resource), self.imports(resource.call))
        self._relays = True

    def spelled(self, code: NewCode, at: Expression) -> str:
        return Renderer(Imports(_located(at))).code(code)

    def replace(self, expression: Expression, code: NewCode) -> None:
        old = _replaceable(expression)
        self._values[old] = Renderer(self.imports(expression)).operand(code, needed_at(old.node))

    def rename_entry(self, value: Expression, name: str) -> None:
        self._keys[_located(value)] = key(name)

    def remove_entries(self, values: Sequence[Expression]) -> None:
        self._edits += without_entries(list(map(_located, values)))

    def add_entries(
        self, holder: Expression, entries: Mapping[str, NewCode], after: Expression | None = None
    ) -> None:
        at, render = _located(holder), Renderer(self.imports(holder)).code
        codes = {key(name): render(each) for name, each in entries.items()}
        calls = (*resources_in(at.file).values(), *lookups_in(at.file)) if at.kind in CALLS else ()
        call = next((each for each in calls if each.call.node is at.node), None)
        if call is None or call.args:
            target = (call and call.args) or at
            self._edits += with_entries(target, codes, _located(after) if after else None)
        else:
            style, index = style_of(at.file), call.signature.positional.index("args")
            if call.parameters.unread:
                raise Declined(f"The code doesn't show what `{at.excerpt}` is given.")
            self._edits += with_argument(
                at, index, style.braces([style.entry(*x) for x in codes.items()])
            )

    def give_alias_type(self, alias: Expression, token: str) -> None:
        self.add_entries(alias, {"type": Constant(token)})

    def rename_read(self, read: Read, name: str) -> None:
        self._rename_property(_located(read.at), key(name))

    def rename_sdk_name(self, name: Expression, path: str) -> None:
        old, (module, _, last) = _replaceable(name), path.rpartition(".")
        owner, word = old.access or (None, "")
        if owner and (owner.qualified_name or old.qualified_name.rpartition(".")[0]) == module:
            self._rename_property(old, key(last))
        else:
            imports, is_type = self.imports(name), "type" in old.kind
            spell = imports.name if word else imports.member
            self._values[old] = spell(path, is_type=is_type)

    def below(self, resource: Resource, kind: str) -> Placement:
        self._placements.append(TypeScriptPlacement(self.imports, resource, kind))
        return self._placements[-1]

    def edits(self) -> list[Edit]:
        edits = list(self._edits)
        for value, name in self._keys.items():
            edits += renamed_entry(value, name, self._values.get(value))
        edits += (replaced(old, x) for old, x in self._values.items() if old not in self._keys)
        for placement in self._placements:
            edits = placement.edits(edits)
        return [*(x for each in self._imports.values() for x in each.edits()), *edits]

    def _rename_property(self, read: Located, name: str) -> None:
        """In `owner.name`, `owner["name"]` or a pattern that takes it apart."""
        if read.access:
            word = read.bare.children[-1]
        elif entry := next(
            (x for x in (read, *read.ancestors) if x.parent.kind == "object_pattern"), None
        ):
            word = entry.get("key") or entry.get("left") or entry
        else:
            raise Declined(
                f"`{read.excerpt}` reads it by a name that is worked out. Rename it there."
            )
        if word.kind == "string":
            name = style_of(word.file).string(name, word.code[0])
        self._edits.append(
            word.replaced(f"{name}: {word.code}" if word.kind.startswith(SHORTHAND) else name)
        )


def _replaceable(expression: Expression) -> Located:
    if (code := _located(expression)).parent.kind == "export_specifier":
        raise Declined(f"`{code.code}` is exported. Change that along with those who import it.")
    return code


def _located(expression: Expression) -> Located:
    """The same in any run."""
    code = typescript(expression)
    return Located(code.file, code.node)
