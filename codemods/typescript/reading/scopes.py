"""A file's variables: what gives each a value, and where it is read and changed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from codemods.gathering import grouped
from codemods.typescript.reading.literals import WORDS, access, dotted, key_of, string_in
from codemods.typescript.reading.syntax import (
    ACCESSES,
    ASSIGNMENTS,
    FUNCTIONS,
    PARAMETERS,
    Node,
    Syntax,
)

MUTATORS = frozenset(
    {
        *("push", "pop", "shift", "unshift", "splice", "sort", "reverse", "fill", "copyWithin"),
        *("set", "add", "delete", "clear"),
    }
)
_BLOCKS = frozenset(
    {"program", "statement_block", "switch_body", "for_statement", "for_in_statement"}
    | {"catch_clause", *FUNCTIONS}
)
_DECLARATIONS = (
    *("function_declaration", "generator_function_declaration", "enum_declaration"),
    *("class_declaration", "abstract_class_declaration"),
)
# These may share their name with a value, which then has the say.
_MERGING = ("internal_module", "interface_declaration", "type_alias_declaration")
_MODIFIERS = ("accessibility_modifier", "override_modifier")


class Import(NamedTuple):
    specifier: str
    parts: tuple[str, ...] = ()  # the properties that are taken from the module
    is_type_only: bool = False


@dataclass(frozen=True, eq=False)
class Binding:
    name: str  # a plain name, or `this.x` for a field
    word: Node  # where the name stands
    node: Node
    """What binds it: a declarator, parameter, loop, assignment, field, function, class, import."""
    target: Node  # the word, or the whole pattern that it is in
    source: Node | None = None  # what the target is assigned
    imported: Import | None = None

    @property
    def value(self) -> Node | None:
        """The expression, if the name is simply assigned one."""
        return self.source if self.target is self.word and not self.imported else None

    @property
    def keys(self) -> tuple[str, ...] | None:
        """The properties that lead from the target to it. None for a default, a rest or an item."""
        return _keys(self.word, self.target)


def _keys(word: Node, target: Node) -> tuple[str, ...] | None:
    if word is target:
        return ()
    entry = word if word.kind == "shorthand_property_identifier_pattern" else word.parent
    assert entry and entry.parent
    is_plain = entry.parent.kind == "object_pattern" and (
        entry is word or entry.kind == "pair_pattern"
    )
    key, above = (key_of(entry), _keys(entry.parent, target)) if is_plain else (None, None)
    return None if key is None or above is None else (*above, key)


def words_in(target: Node) -> Iterator[Node]:
    """All that a name or a pattern binds."""
    if target.kind in ("identifier", "shorthand_property_identifier_pattern"):
        yield target
    elif target.kind in ("object_pattern", "array_pattern", "rest_pattern"):
        for part in target.children:
            yield from words_in(part)
    elif target.kind.endswith("_pattern"):
        yield from words_in(target.children[-1 if target.kind == "pair_pattern" else 0])


def required(node: Node) -> Import | None:
    """For `require("x")`, `await import("x")`, or a property of either."""
    if (node := node.bare).kind == "await_expression":
        return required(node.children[0])
    if found := access(node):
        base = required(found[0])
        return base and base._replace(parts=(*base.parts, found[1]))
    if node.kind == "call_expression" and (
        node.children[0].text == "require" or node.children[0].kind == "import"
    ):
        given = node.children[-1].children
        return Import(text) if given and (text := string_in(given[0])) else None
    return None


def class_around(node: Node) -> Node | None:
    """The class whose object, or which itself, `this` is at a node."""
    for outer in node.ancestors:
        if outer.kind == "class_body":
            return outer.parent
        is_member = outer.parent is not None and outer.parent.kind == "class_body"
        if outer.kind in FUNCTIONS and outer.kind != "arrow_function" and not is_member:
            break
    return None


def is_field_too(parameter: Node) -> bool:
    """As `constructor(private name: string)` makes it."""
    return "readonly" in parameter.tokens or any(x.kind in _MODIFIERS for x in parameter.children)


class Scopes:
    def __init__(self, syntax: Syntax) -> None:
        self._syntax = syntax
        self._bound: dict[tuple[Node, str], list[Binding]] = defaultdict(list)
        self._found: dict[tuple[Node, str], list[Binding]] = {}
        self._mutations: dict[Binding, list[Node]] = {}
        self.all: list[Binding] = []
        for scope, binding in self._declared():
            if binding.node.kind not in _MERGING or (scope, binding.name) not in self._bound:
                self._add(scope, binding)
        for binding in self._assigned():
            if home := self._home(binding.name, binding.node):
                self._add(home, binding)
        for bindings in self._bound.values():
            bindings.sort(key=lambda each: each.word.start)
        self.imports = [binding for binding in self.all if binding.imported]

    def in_scope(self, scope: Node, name: str) -> list[Binding]:
        """All that binds the name in this very block; for `this.x`, the scope is the class."""
        return self._bound.get((scope, name), [])

    def lookup(self, name: str, at: Node) -> list[Binding]:
        """The declaration of a name, or of `this.x`, and all assignments to it."""
        if (key := (at, name)) not in self._found:
            home = self._home(name, at)
            self._found[key] = self.in_scope(home, name) if home else []
        return self._found[key]

    def made_by(self, node: Node) -> list[Binding]:
        """The bindings that a declarator, an assignment, a parameter or the like makes."""
        return self._by_node.get(node, [])

    def named(self, name: str) -> list[Binding]:
        """The bindings of a name in all scopes."""
        return self._by_name.get(name, [])

    def references(self, within: Node) -> list[Node]:
        """The names that a piece of code reads, as values or as types."""
        return list(filter(self._is_read, self._syntax.within(within, *WORDS)))

    def reads(self, name: str) -> list[Node]:
        """Every read of a plain name, in any scope."""
        return list(filter(self._is_read, self.words.get(name, ())))

    def attributes(self, name: str) -> list[Node]:
        """Every read of `something.name` or `something["name"]`."""
        return list(filter(self._is_read, self._accesses.get(name, ())))

    def uses(self, binding: Binding) -> list[Node]:
        """Every read of its variable or field."""
        name = binding.name
        reads = self.attributes(name.removeprefix("this.")) if "." in name else self.reads(name)
        return [x for x in reads if dotted(x) == name and binding in self.lookup(name, x)]

    def mutations(self, binding: Binding) -> list[Node]:
        """Targets such as `x.a` or `x[k]` that are assigned, and functions such as `x.push`."""
        if binding not in self._mutations:
            self._mutations[binding] = list(filter(None, map(change_of, self.uses(binding))))
        return self._mutations[binding]

    def is_taken(self, name: str) -> bool:
        """Whether a new variable of this name could meet one in any scope of the file."""
        return name in self._by_name or name in self.words

    def is_free(self, name: str, at: Node) -> bool:
        """Whether a name, or `this.x`, can be declared in the block of `at`, hiding no other."""
        if self.lookup(name, at):
            return False
        if "." in name:
            cls, word = class_around(at), name.removeprefix("this.")
            members = cls.children[-1].children if cls else []
            return all(key_of(x) != word for x in members) and not self.attributes(word)
        block = block_around(at)
        inside = (x for x in self.reads(name) if block.start <= x.start < block.end)
        return all(self.lookup(name, each) for each in inside)

    @cached_property
    def _by_node(self) -> dict[Node, list[Binding]]:
        return grouped((binding.node, binding) for binding in self.all)

    @cached_property
    def _by_name(self) -> dict[str, list[Binding]]:
        return grouped((binding.name, binding) for binding in self.all)

    @cached_property
    def words(self) -> dict[str, list[Node]]:
        return grouped((word.text, word) for word in self._syntax.nodes(*WORDS))

    @cached_property
    def _accesses(self) -> dict[str, list[Node]]:
        found = ((access(node), node) for node in self._syntax.nodes(*ACCESSES))
        return grouped((parts[1], node) for parts, node in found if parts)

    @cached_property
    def _targets(self) -> set[Node]:
        return {x.word for x in self.all if x.node.kind != "augmented_assignment_expression"}

    def _add(self, scope: Node, binding: Binding) -> None:
        self._bound[scope, binding.name].append(binding)
        self.all.append(binding)

    def _home(self, name: str, at: Node) -> Node | None:
        if "." in name:
            return class_around(at) if name.rpartition(".")[0] == "this" else None
        return next((x for x in (at, *at.ancestors) if (x, name) in self._bound), None)

    def _is_read(self, node: Node) -> bool:
        parent = node.parent
        if node in self._targets or parent is None:
            return False
        if parent.kind == "export_specifier":
            return node.field == "name" and not [*node.ancestors][2].get("source")
        is_declared = node.field == "name" and parent.kind != "generic_type"
        is_assigned = parent.kind == "assignment_expression" and node.field == "left"
        return not (is_declared or is_assigned or parent.kind == "namespace_export")

    def _declared(self) -> Iterator[tuple[Node, Binding]]:
        nodes = self._syntax.nodes
        for node in nodes("import_statement"):
            yield from ((self._syntax.module, each) for each in _imports(node))
        for node in nodes("variable_declarator"):
            is_hoisted = node.parent is not None and node.parent.kind == "variable_declaration"
            scope = _function_around(node) if is_hoisted else block_around(node)
            yield from ((scope, x) for x in _bindings(node, node.children[0], node.get("value")))
        for node in nodes("import_alias"):
            yield from ((block_around(node), x) for x in _bindings(node, *node.children))
        for node in nodes(*PARAMETERS):
            function, target = [*node.ancestors][1], node.get("pattern")
            for each in _bindings(node, target) if target and function.kind in FUNCTIONS else ():
                yield function, each
                if is_field_too(node) and (cls := class_around(node)):
                    yield cls, Binding(f"this.{each.name}", each.word, node, each.word)
        for node in nodes("arrow_function", "catch_clause"):
            if target := node.get("parameter"):
                binder = target if node.kind == "arrow_function" else node
                yield from ((node, each) for each in _bindings(binder, target))
        for node in nodes("for_in_statement"):
            yield from ((node, each) for each in _bindings(node, node.children[0]))
        for node in nodes("public_field_definition"):
            if (word := node.get("name")) and (cls := class_around(node)):
                yield cls, Binding(f"this.{word.text}", word, node, word, node.get("value"))
        for node in (*nodes(*_DECLARATIONS, "function_expression", "class"), *nodes(*_MERGING)):
            if (word := node.get("name")) and word.text:
                is_own = node.kind in ("function_expression", "class")
                yield node if is_own else block_around(node), Binding(word.text, word, node, word)

    def _assigned(self) -> Iterator[Binding]:
        for node in self._syntax.nodes(*ASSIGNMENTS, "update_expression"):
            target = node.children[0].bare
            source = node.children[-1] if node.kind == "assignment_expression" else None
            if (found := access(target)) and dotted(found[0]) == "this":
                yield Binding(f"this.{found[1]}", target, node, target, source)
            else:
                yield from _bindings(node, target, source)


def block_around(node: Node) -> Node:
    return next((each for each in node.ancestors if each.kind in _BLOCKS), node)


def _function_around(node: Node) -> Node:
    return next(x for x in node.ancestors if x.kind in FUNCTIONS or x.kind == "program")


def _bindings(node: Node, target: Node, source: Node | None = None) -> Iterator[Binding]:
    module = required(source) if source else None
    for word in words_in(target):
        keys = _keys(word, target) if module else None
        imported = (
            module._replace(parts=module.parts + keys) if module and keys is not None else None
        )
        yield Binding(word.text, word, node, target, source, imported)


def _imports(statement: Node) -> Iterator[Binding]:
    parts = list(statement.walk())
    specifier = next(string_in(each) for each in parts if each.field == "source") or ""
    for word in (each for each in parts if each.kind == "identifier"):
        around, taken = word.parent, ("default",)
        assert around
        if around.kind == "import_specifier" and word is around.children[-1]:
            taken = (key_of(around) or "default",)
        elif around.kind == "import_specifier":
            continue
        is_whole = around.kind in ("namespace_import", "import_require_clause")
        is_type = "type" in (*statement.tokens, *around.tokens)
        imported = Import(specifier, () if is_whole else taken, is_type)
        yield Binding(word.text, word, statement, word, imported=imported)


def change_of(use: Node) -> Node | None:
    """The target or the function by which this very read changes the value, if it does."""
    node = use.outer
    while (parent := node.parent) and parent.kind in ACCESSES and node.field == "object":
        if parent.field == "function" and parent.children[-1].text in MUTATORS:
            return parent
        node = parent.outer
    if parent is None:
        return None
    if parent.kind == "arguments" and parent.children[0] is node and parent.parent:
        function = parent.parent.children[0]
        return function if dotted(function) in ("Object.assign", "Object.defineProperty") else None
    is_target = parent.kind in (*ASSIGNMENTS, "update_expression") and parent.children[0] is node
    is_deleted = parent.kind == "unary_expression" and "delete" in parent.tokens
    return node if (is_target or is_deleted) and node is not use.outer else None
