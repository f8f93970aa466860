"""What an expression stands for: through variables, imports and the program's other files."""

from __future__ import annotations

import builtins
from dataclasses import dataclass

import libcst as cst

from codemods.python.reading.file import PythonFile
from codemods.python.reading.scopes import Binding, dotted

Definition = tuple[PythonFile, Binding]

# Enough for any real chain of aliases, and the end of `a = b; b = a`.
_MAX_HOPS = 12
_EXCERPT = 50
# A star import doesn't say what it brings. For the core SDK, these are the names we ask about.
_CORE_NAMES = frozenset(
    {
        *("Alias", "ComponentResource", "Config", "CustomResource", "Output", "ProviderResource"),
        *("ROOT_STACK_RESOURCE", "Resource", "ResourceOptions", "StackReference", "export"),
        *("get_project", "get_stack"),
    }
)


@dataclass(frozen=True)
class Located:
    """A node, with the file that gives its names their meaning."""

    file: PythonFile
    node: cst.CSTNode

    @property
    def code(self) -> str:
        return self.file.code(self.node)

    @property
    def excerpt(self) -> str:
        """The code on one line, cut short for a message."""
        code = " ".join(self.code.split())
        return code if len(code) <= _EXCERPT else f"{code[: _EXCERPT - 3]}..."

    def at(self, node: cst.CSTNode) -> Located:
        return Located(self.file, node)

    @property
    def qualified_name(self) -> str | None:
        """The dotted path of something from outside the project, such as `pulumi.Alias`."""
        known = self.file.qualified_names
        if self.node not in known:
            path = _import_path(self, _MAX_HOPS)
            known[self.node] = _public_path(path) if path is not None else None
        return known[self.node]

    @property
    def callee(self) -> str | None:
        """For a call, the qualified name of what it calls."""
        return self.at(self.node.func).qualified_name if isinstance(self.node, cst.Call) else None

    @property
    def definition(self) -> Definition | None:
        """The one binding behind a name, `self.x` or `module.x`, in whichever file it is."""
        known = self.file.definitions
        if self.node not in known:
            found = _definition(self, _MAX_HOPS)
            known[self.node] = found if isinstance(found, tuple) else None
        return known[self.node]

    @property
    def bindings(self) -> tuple[PythonFile, list[Binding]]:
        """All that a name, `self.x` or `module.x` may have here, in whichever file they are."""
        if definition := self.definition:
            return definition[0], [definition[1]]
        return self.file, self.file.scopes.lookup(dotted(self.node) or "", self.node)

    def resolved(self, *, despite_mutation: bool = False) -> Located:
        """The expression, class or function that a variable was given; else this value."""
        value = self
        for _ in range(_MAX_HOPS):
            if not (definition := value.definition):
                break
            file, binding = definition
            if isinstance(binding.node, cst.ClassDef | cst.FunctionDef):
                return Located(file, binding.node)
            if not binding.value or (file.scopes.mutations(binding) and not despite_mutation):
                break
            value = Located(file, binding.value)
        return value

    @property
    def string(self) -> str | None:
        """The text, if this is a plain string or a constant that holds one."""
        node = self.resolved().node
        if not isinstance(node, cst.SimpleString | cst.ConcatenatedString):
            return None
        try:
            text = node.evaluated_value
        except (SyntaxError, ValueError):
            return None
        return text if isinstance(text, str) else None

    @property
    def annotation(self) -> str:
        """The code of the type that the variable or parameter was declared with, if any."""
        if definition := self.resolved().definition or self.definition:
            file, binding = definition
            if annotation := getattr(binding.node, "annotation", None):
                return file.code(annotation.annotation)
        return ""

    @property
    def is_none(self) -> bool:
        return dotted(self.resolved().node) == "None"


def _import_path(value: Located, hops: int) -> str | None:
    found = _definition(value, hops)
    if isinstance(found, tuple):
        file, binding = found
        return _import_path(Located(file, binding.value), hops - 1) if binding.value else None
    return found


def _definition(value: Located, hops: int) -> Definition | str | None:
    """A binding in the project, or else the import path that the expression spells."""
    file, node = value.file, value.node
    name = dotted(node)
    if name is None or hops <= 0:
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
    return (file, bindings[0]) if len(bindings) == 1 else None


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
        elif module == "pulumi" and name in _CORE_NAMES:
            return f"pulumi.{name}"
        elif module.startswith("pulumi_") and name not in _CORE_NAMES:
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
