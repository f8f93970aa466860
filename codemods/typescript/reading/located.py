"""What an expression stands for: through variables, imports and the program's other files."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import wraps
from typing import Self, TypeVar

from codemods.engine.findings import Edit
from codemods.pulumi.layout.lines import without_remarks
from codemods.typescript.reading import literals
from codemods.typescript.reading.file import TypeScriptFile
from codemods.typescript.reading.names import canonical
from codemods.typescript.reading.origins import Foreign, Origin, Own, library_behind, origin
from codemods.typescript.reading.scopes import Binding
from codemods.typescript.reading.syntax import (
    ACCESSES,
    CALLS,
    CLASSES,
    FUNCTIONS,
    PARAMETERS,
    Node,
)

T = TypeVar("T")
L = TypeVar("L", bound="Located")

# Enough for any real chain of aliases, and the end of `a = b; b = a`.
_MAX_HOPS = 12
_BODIES = ("program", "statement_block", "switch_case", "switch_default", "class_body")


@dataclass
class Located:
    """A node, with the file that gives its names their meaning."""

    file: TypeScriptFile
    node: Node

    def __hash__(self) -> int:
        return id(self.node)

    def at(self, node: Node) -> Self:
        return type(self)(self.file, node)

    def get(self, field: str) -> Self | None:
        return self.at(node) if (node := self.node.get(field)) else None

    def __getitem__(self, field: str) -> Self:
        node = self.node.get(field)
        assert node, f"a {self.kind} has no {field}"
        return self.at(node)

    @property
    def kind(self) -> str:
        return self.node.kind

    @property
    def children(self) -> list[Self]:
        return list(map(self.at, self.node.children))

    @property
    def bare(self) -> Self:
        """Without the brackets, `as`, `satisfies` and `!` around it."""
        return self if (node := self.node.bare) is self.node else self.at(node)

    @property
    def outer(self) -> Self:
        """With all of them."""
        return self.at(self.node.outer)

    @property
    def operator(self) -> str:
        """Of a unary or binary expression, or of an assignment."""
        return self.node.tokens[0] if self.kind.endswith("_expression") and self.node.tokens else ""

    @property
    def start(self) -> int:
        return self.node.start

    @property
    def end(self) -> int:
        return self.node.end

    @property
    def line_start(self) -> int:
        return self.file.line_start(self.start)

    @property
    def line_end(self) -> int:
        """The offset of the newline after it."""
        return self.file.line_end(self.end)

    @property
    def starts_line(self) -> bool:
        return self.file.starts_line(self.start)

    @property
    def code(self) -> str:
        """Empty for what is made up."""
        return self.file.text[self.start : self.end]

    @property
    def excerpt(self) -> str:
        """The code on one line, cut short for a message."""
        code = " ".join(self.code.split())
        return code if len(code) <= 50 else f"{code[:47]}..."

    @property
    def bare_code(self) -> str:
        return without_remarks(self.code, self.start, self.file.comments(self.start, self.end))

    @property
    def dotted(self) -> str:
        return literals.dotted(self.node)

    @property
    def parent(self) -> Self:
        return self.at(self.node.parent or self.node)

    @property
    def ancestors(self) -> Iterator[Self]:
        return map(self.at, self.node.ancestors)

    @property
    def statement(self) -> Self:
        """The one that holds it in the nearest block, with its `export`; or a class's member."""
        outward = (self, *self.ancestors)
        return next((each for each in outward if each.parent.kind in _BODIES), self)

    @property
    def function(self) -> Self:
        """The nearest one of any kind around it, or else the file."""
        return self.enclosing(*FUNCTIONS) or self.at(self.file.module)

    def enclosing(self, *kinds: str) -> Self | None:
        node = next((each for each in self.node.ancestors if each.kind in kinds), None)
        return self.at(node) if node else None

    def within(self, *kinds: str) -> list[Self]:
        return list(map(self.at, self.file.within(self.node, *kinds)))

    def replaced(self, code: str) -> Edit:
        return self.file.edit(self.start, self.end, code)

    def holds(self, other: Located) -> bool:
        return self.file is other.file and self.start <= other.start and other.end <= self.end

    @property
    def reads(self) -> list[Self]:
        """The names and properties in it."""
        return [*map(self.at, self.file.scopes.references(self.node)), *self.within(*ACCESSES)]

    @property
    def members(self) -> list[Self]:
        """A call's arguments, an array's elements or an object's entries. A spread is one."""
        node = self.node.get("arguments") if self.kind in CALLS else self.node
        is_listing = node is not None and node.kind in ("arguments", "array", "object")
        return list(map(self.at, node.children)) if node and is_listing else []

    @property
    def sides(self) -> list[Self]:
        """The operands of an operator, or the two values of a conditional expression."""
        return self.children[-2:]

    @property
    def access(self) -> tuple[Self, str] | None:
        """The owner and the name in `owner.name` or `owner["name"]`."""
        found = literals.access(self.node.bare)
        return found and (self.at(found[0]), found[1])

    @property
    def called(self) -> Self | None:
        """Of a call or a `new`: the expression before its arguments."""
        return self.at(self.node.children[0].bare) if self.kind in CALLS else None

    @property
    def method(self) -> tuple[Self, str]:
        """The owner and the name in `owner.name(...)`. Other code has no name."""
        found = literals.access(self.node.children[0].bare) if self.kind == CALLS[0] else None
        return (self.at(found[0]), found[1]) if found else (self, "")

    @property
    def qualified_name(self) -> str:
        """Of something from outside the project: `pulumi_aws.s3.Bucket`, `JSON.stringify`."""
        return _qualified_name(self)

    @property
    def callee(self) -> str:
        """For a call or a `new`, the qualified name of what it calls."""
        return called.qualified_name if (called := self.called) else ""

    @property
    def origin(self) -> Origin:
        return _origin(self)

    @property
    def definitions(self) -> list[Definition]:
        """All that gives a name, `this.x` or `module.x` a value, in whichever file that is."""
        return _definitions(self)

    @property
    def definition(self) -> Definition | None:
        """The only one, not counting a declaration without a value beside it."""
        found = self.definitions
        found = [each for each in found if not each.is_blank] or found
        return found[0] if len(found) == 1 else None

    @property
    def nearest_definition(self) -> Definition | None:
        """Its one binding in this file, which may be an import."""
        found = self.lookup(self.dotted)
        return found[0] if len(found) == 1 else None

    def lookup(self, name: str) -> list[Definition]:
        """The bindings in this file that a name, or `this.x`, has here."""
        return self._defined(self.file.scopes.lookup(name, self.node))

    def own(self, name: str) -> list[Definition]:
        """Of a block, or of a class for `this.x`: all that binds the name in that very scope."""
        return self._defined(self.file.scopes.in_scope(self.node, name))

    def named(self, name: str) -> list[Definition]:
        """The bindings of a name in all scopes of this file."""
        return self._defined(self.file.scopes.named(name))

    @property
    def binds(self) -> list[Definition]:
        """Of a declarator, an assignment, a parameter or the like: the bindings that it makes."""
        return self._defined(self.file.scopes.made_by(self.node))

    def resolved(self, *, despite_mutation: bool = False) -> Located:
        """The bare expression, class or function that a variable was given; else this value."""
        value: Located = self.bare
        for _ in range(_MAX_HOPS):
            if not (definition := value.definition):
                break
            if definition.node.kind in (*CLASSES, *FUNCTIONS):
                return definition.place
            if not definition.value or (definition.mutations and not despite_mutation):
                break
            value = definition.value.bare
        return value

    @property
    def string(self) -> str | None:
        """The text, if this is a plain string or a constant that holds one."""
        return literals.string_in(self.resolved().node)

    @property
    def is_null(self) -> bool:
        """Whether it spells `undefined` or `null`."""
        return (bare := self.bare).kind in ("undefined", "null") or bare.operator == "void"

    @property
    def annotation(self) -> str:
        """The code of the type that the variable or parameter was declared with, if any."""
        found = (x.annotation for x in (*self.resolved().definitions, *self.definitions))
        return next((each.code for each in found if each), "")

    def _defined(self, bindings: list[Binding]) -> list[Definition]:
        return [Definition(self.file, each) for each in bindings]


def per_node(build: Callable[[Located], T]) -> Callable[[Located], T]:
    """For what is the same in every run. The answers go when the file does."""
    return wraps(build)(lambda code: code.file.memo(build, Located(code.file, code.node)))


@dataclass(unsafe_hash=True)
class Definition:
    """A binding, with its file."""

    file: TypeScriptFile
    binding: Binding

    def __post_init__(self) -> None:
        binding = self.binding
        self.name, self.node, self.imported = binding.name, binding.node, binding.imported
        self.place = Located(self.file, self.node)
        self.value = self.place.at(value) if (value := binding.value) else None

    @property
    def source(self) -> Located | None:
        """What it is assigned, or what the pattern that it is in is."""
        return self.place.at(source) if (source := self.binding.source) else None

    @property
    def annotation(self) -> Located | None:
        """The type that it is declared with, or that its pattern is."""
        note = self.node.get("type")
        return self.place.at(note.children[0]) if note and note.children else None

    @property
    def is_parameter(self) -> bool:
        return self.node.kind in PARAMETERS or self.node.field == "parameter"

    @property
    def is_blank(self) -> bool:
        """As `let x;` and a field without a value are."""
        is_declaration = self.node.kind in ("variable_declarator", "public_field_definition")
        return is_declaration and self.binding.source is None

    @property
    def mutations(self) -> list[Located]:
        return list(map(self.place.at, self.file.scopes.mutations(self.binding)))

    @property
    def is_null(self) -> bool:
        return self.is_blank or (self.value is not None and self.value.resolved().is_null)


@per_node
def _origin(value: Located) -> Origin:
    return origin(value.file, value.node)


@per_node
def _definitions(value: Located) -> list[Definition]:
    found = _origin(value)
    return [Definition(found.file, x) for x in found.bindings] if isinstance(found, Own) else []


@per_node
def _qualified_name(value: Located) -> str:
    found = library_behind(_origin(value))
    if not isinstance(found, Foreign) or found.specifier.startswith("."):
        return ""
    return canonical(found.specifier, *found.parts) if found.specifier else ".".join(found.parts)
