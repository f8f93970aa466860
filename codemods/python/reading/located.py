"""What an expression stands for: through variables, imports and the program's other files."""

from __future__ import annotations

import builtins
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import wraps
from typing import Self, TypeVar

import libcst as cst

from codemods.engine.findings import Edit
from codemods.pulumi.layout.lines import without_remarks
from codemods.python.reading.file import PythonFile
from codemods.python.reading.scopes import Binding, dotted

T = TypeVar("T")
L = TypeVar("L", bound="Located")

# Enough for any real chain of aliases, and the end of `a = b; b = a`.
_MAX_HOPS = 12
# A star import doesn't say what it brings. For the core SDK, these are the names we ask about.
_CORE_NAMES = frozenset(
    {
        *("Alias", "ComponentResource", "Config", "CustomResource", "Output", "ProviderResource"),
        *("ROOT_STACK_RESOURCE", "Resource", "ResourceOptions", "StackReference", "export"),
        *("get_project", "get_stack"),
    }
)
_OTHER_NAMES = {
    "dataclasses": ("dataclass", "field"),
    "enum": ("Enum", "IntEnum", "StrEnum"),
    "pydantic": ("BaseModel", "Field", "field_validator", "model_validator", "validator"),
}


@dataclass
class Located:
    """A node, with the file that gives its names their meaning."""

    file: PythonFile
    node: cst.CSTNode

    def __hash__(self) -> int:
        return id(self.node)

    def at(self, node: cst.CSTNode) -> Self:
        return type(self)(self.file, node)

    @property
    def start(self) -> int:
        return self.file.start(self.node)

    @property
    def end(self) -> int:
        return self.file.end(self.node)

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
        return self.file.code(self.node)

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
        return dotted(self.node)

    @property
    def parent(self) -> Self:
        return self.at(self.file.parent(self.node) or self.node)

    @property
    def ancestors(self) -> Iterator[Self]:
        return map(self.at, self.file.ancestors(self.node))

    @property
    def statement(self) -> Self:
        return self.at(self.file.statement(self.node))

    @property
    def scope(self) -> Self:
        return self.at(self.file.scopes.scope(self.node))

    def enclosing(self, *kinds: type[cst.CSTNode]) -> Self | None:
        node = self.file.enclosing(self.node, *kinds)
        return self.at(node) if node else None

    def within(self, *kinds: type[cst.CSTNode]) -> list[Self]:
        return [self.at(node) for kind in kinds for node in self.file.within(self.node, kind)]

    def replaced(self, code: str) -> Edit:
        return self.file.edit(self.start, self.end, code)

    def holds(self, other: Located) -> bool:
        return self.file is other.file and self.file.contains(self.node, other.node)

    @property
    def reads(self) -> list[Self]:
        """The names and attributes in it."""
        return [*map(self.at, self.file.scopes.references(self.node)), *self.within(cst.Attribute)]

    @property
    def members(self) -> list[Self]:
        """The values of a call's arguments, a collection's elements or a class's bases."""
        lists = (getattr(self.node, field, ()) for field in ("args", "elements", "bases"))
        return [self.at(item.value) for items in lists for item in items]

    @property
    def sides(self) -> list[Self]:
        """The operands of an operator, or the two values of a conditional expression."""
        fields = ("body", "orelse") if isinstance(self.node, cst.IfExp) else ("left", "right")
        return [self.at(getattr(self.node, field)) for field in fields]

    @property
    def method(self) -> tuple[Self, str]:
        """The owner and the name in `owner.name(...)`. Other code has no name."""
        match self.node:
            case cst.Call(cst.Attribute(owner, name)):
                return self.at(owner), name.value
        return self, ""

    @property
    def qualified_name(self) -> str:
        """The dotted path, if it is something from outside the project, such as `pulumi.Alias`."""
        return _qualified_name(self)

    @property
    def callee(self) -> str:
        """For a call, the qualified name of what it calls."""
        return self.at(self.node.func).qualified_name if isinstance(self.node, cst.Call) else ""

    @property
    def definition(self) -> Definition | None:
        """The one binding behind a name, `self.x` or `module.x`, in whichever file it is."""
        found = self.file.memo(_origin, Located(self.file, self.node)) if self.dotted else None
        return found if isinstance(found, Definition) else None

    @property
    def definitions(self) -> list[Definition]:
        """All that it may have, where that needn't be one."""
        return _definitions(self)

    @property
    def nearest_definition(self) -> Definition | None:
        """Its one binding in this file, which may be an import."""
        found = self.lookup(self.dotted)
        return found[0] if len(found) == 1 else None

    def lookup(self, name: str) -> list[Definition]:
        """The bindings in this file that a name, or `self.x`, may have here."""
        return [Definition(self.file, each) for each in self.file.scopes.lookup(name, self.node)]

    def own(self, name: str) -> list[Definition]:
        """Of a module or a class: all that binds the name in that very scope."""
        return [Definition(self.file, each) for each in self.file.scopes.in_scope(self.node, name)]

    def named(self, name: str) -> list[Definition]:
        """The bindings of a name in all scopes of this file."""
        return [Definition(self.file, each) for each in self.file.scopes.named(name)]

    def binds(self, name: str) -> Definition | None:
        """Of an assignment, a parameter or the like: the binding that it makes."""
        binding = self.file.scopes.made_by(self.node, name)
        return Definition(self.file, binding) if binding else None

    def resolved(self, *, despite_mutation: bool = False) -> Located:
        """The expression, class or function that a variable was given; else this value."""
        value: Located = self
        for _ in range(_MAX_HOPS):
            if not (definition := value.definition):
                break
            if isinstance(definition.node, cst.ClassDef | cst.FunctionDef):
                return definition.place
            if not definition.value or (definition.mutations and not despite_mutation):
                break
            value = definition.value
        return value

    @property
    def string(self) -> str | None:
        """The text, if this is a plain string or a constant that holds one."""
        return _string(self)

    @property
    def annotation(self) -> str:
        """The code of the type that the variable or parameter was declared with, if any."""
        definition = self.resolved().definition or self.definition
        return definition.annotation.code if definition and definition.annotation else ""


def per_node(build: Callable[[Located], T]) -> Callable[[Located], T]:
    """For what is the same in every run. The answers go when the file does."""
    return wraps(build)(lambda code: code.file.memo(build, Located(code.file, code.node)))


@dataclass(unsafe_hash=True)
class Definition:
    """A binding, with its file."""

    file: PythonFile
    binding: Binding

    def __post_init__(self) -> None:
        self.name, self.node = self.binding.name, self.binding.node
        self.imported = self.binding.imported or ""
        self.place = Located(self.file, self.node)
        self.value = self.place.at(self.binding.value) if self.binding.value else None
        note = getattr(self.node, "annotation", None)
        self.annotation = self.place.at(note.annotation) if note else None

    @property
    def mutations(self) -> list[Located]:
        return list(map(self.place.at, self.file.scopes.mutations(self.binding)))

    @property
    def is_null(self) -> bool:
        return self.value is not None and self.value.resolved().dotted == "None"


@per_node
def _string(value: Located) -> str | None:
    node = value.resolved().node
    if not isinstance(node, cst.SimpleString | cst.ConcatenatedString):
        return None
    try:
        text = node.evaluated_value
    except (SyntaxError, ValueError):
        return None
    return text if isinstance(text, str) else None


@per_node
def _definitions(value: Located) -> list[Definition]:
    return [definition] if (definition := value.definition) else value.lookup(value.dotted)


@per_node
def _qualified_name(value: Located) -> str:
    return _public_path(_import_path(value, _MAX_HOPS) or "")


def _import_path(value: Located, hops: int) -> str | None:
    found = _origin(value, hops)
    if isinstance(found, Definition):
        return _import_path(found.value, hops - 1) if found.value else None
    return found


def _origin(value: Located, hops: int = _MAX_HOPS) -> Definition | str | None:
    """A binding in the project, or else the import path that the expression spells."""
    file, node, name = value.file, value.node, value.dotted
    if not name or hops <= 0:
        return None
    if bindings := file.scopes.lookup(name, node):
        return _agreed(file, bindings, hops)
    if isinstance(node, cst.Attribute):
        base = _import_path(value.at(node.value), hops)
        return _imported(file, f"{base}.{node.attr.value}", hops) if base else None
    return _unbound(file, name, hops)


def _agreed(file: PythonFile, bindings: list[Binding], hops: int) -> Definition | str | None:
    # `except ImportError: gcp = None` doesn't make `gcp` something else.
    paths = {each.imported for each in bindings if dotted(each.value) != "None"}
    if len(paths) == 1 and (path := paths.pop()):
        return _imported(file, path, hops)
    return Definition(file, bindings[0]) if len(bindings) == 1 else None


def _imported(file: PythonFile, path: str, hops: int) -> Definition | str | None:
    module, _, name = path.rpartition(".")
    if not module.strip("."):
        module = path.removesuffix(name)
    home = file.imported_file(module) if module and hops > 0 else None
    if home is None or file.module_path(path):
        return path
    if bindings := home.scopes.in_scope(home.module, name):
        return _agreed(home, bindings, hops - 1)
    return _unbound(home, name, hops - 1)


def _unbound(file: PythonFile, name: str, hops: int) -> Definition | str | None:
    if hasattr(builtins, name):
        return f"builtins.{name}"
    modules = [star.imported or "" for star in file.scopes.in_scope(file.module, "*")]
    for module in reversed(modules):
        if file.module_path(module):
            separator = "" if module.endswith(".") else "."
            if hops > 0 and (found := _imported(file, module + separator + name, hops // 2)):
                return found
        elif name in (_CORE_NAMES if module == "pulumi" else _OTHER_NAMES.get(module, ())) or (
            module.startswith("pulumi_") and name not in _CORE_NAMES
        ):
            return f"{module}.{name}"
    return None


def _public_path(path: str) -> str:
    """Drop the module that defines a class: `s3.bucket_v2.BucketV2` is `s3.BucketV2`."""
    parts = path.split(".")
    if parts[0] == "pulumi" and parts[1:2] in (["resource"], ["output"]) and len(parts) > 2:
        del parts[1]
    elif parts[0].startswith("pulumi_") and len(parts) > 2:
        module, name = parts[-2:]
        is_service = len(parts) == 3 and "_" not in module and module != "provider"
        own = name.lower().startswith(module.replace("_", "")) and name[0].isupper()
        is_class_module = len(name) == len(module.replace("_", "")) or name.endswith("Args")
        if module == "_inputs" or (own and is_class_module and not is_service and len(parts) < 5):
            del parts[-2]
    return ".".join(parts)
