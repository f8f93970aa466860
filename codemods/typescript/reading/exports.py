"""What a file offers to others, as an ES module or in CommonJS."""

from collections.abc import Iterator

from codemods.typescript.reading.literals import access, dotted, key_of, string_in
from codemods.typescript.reading.scopes import Binding, Import, Scopes, required
from codemods.typescript.reading.syntax import Node, Syntax

WHOLE = "="
"""The name of what `export =` or `module.exports =` is given."""


class Exports:
    def __init__(self, syntax: Syntax, scopes: Scopes) -> None:
        self._module, self._scopes = syntax.module, scopes
        self.named: dict[str, list[Binding]] = {}
        """A declaration's own bindings, or one that stands for the export itself."""
        self.stars: list[str] = []  # the modules whose exports are all passed on
        for node in syntax.nodes("export_statement"):
            if node.parent is syntax.module:
                self.named |= self._of_statement(node)
        for node in syntax.nodes("assignment_expression") if "exports" in syntax.text else ():
            target, value = node.children[0], node.children[-1]
            if dotted(target) == "module.exports":
                self.named |= self._whole(node, value)
            elif (found := access(target)) and dotted(found[0]) in ("exports", "module.exports"):
                self.named[found[1]] = _given(found[1], node, value)

    def _of_statement(self, node: Node) -> Iterator[tuple[str, list[Binding]]]:
        source, first = node.get("source"), node.children[0]
        specifier = (source and string_in(source)) or ""
        if declaration := node.get("declaration"):
            for part in (declaration, *declaration.children):
                for each in self._scopes.made_by(part):
                    name = "default" if "default" in node.tokens else each.name
                    yield name, self._scopes.in_scope(self._module, each.name)
        elif first.kind == "export_clause":
            for part in first.children:
                word, name = part.children[0], part.children[-1].text or "default"
                taken = Import(specifier, (word.text or "default",)) if source else None
                yield name, [Binding(name, word, part, word, None if source else word, taken)]
        elif first.kind == "namespace_export" and first.children:
            word = first.children[0]
            yield word.text, [Binding(word.text, word, node, word, imported=Import(specifier))]
        elif source:
            self.stars.append(specifier)
        elif "=" in node.tokens:
            yield from self._whole(node, first)
        elif value := node.get("value"):
            yield "default", _given("default", node, value)

    def _whole(self, node: Node, value: Node) -> Iterator[tuple[str, list[Binding]]]:
        if value.bare.kind != "object":
            yield WHOLE, _given(WHOLE, node, value)
            return
        for entry in value.bare.children:
            if entry.kind == "spread_element":
                self.stars += [x.specifier for x in [required(entry.children[0])] if x]
            elif name := key_of(entry):
                yield name, _given(name, entry, entry.get("value") or entry)


def _given(name: str, node: Node, value: Node) -> list[Binding]:
    return [Binding(name, node, node, node, value, required(value))]
