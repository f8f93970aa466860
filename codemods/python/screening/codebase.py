"""One version of the files that a program can run: what a call runs, and what that may make."""

import ast
import builtins
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property
from typing import NamedTuple

from codemods.engine.project import Project
from codemods.errors import FileError
from codemods.gathering import reachable
from codemods.python.folders import Folders, is_test
from codemods.python.reading.native import MUTATORS, is_resource_class, is_too_large, last_word
from codemods.python.screening.outline import (
    Outline,
    chain_of,
    outline,
    statements_in,
)

_MAX_HOPS = 8
_TYPE_TESTS = ("builtins.super", "typing.cast")
_OF_COLLECTIONS = MUTATORS | {"get"}


class Place(NamedTuple):
    file: Outline
    node: ast.AST


class Codebase:
    """Get it with `project.memo(Codebase)`."""

    def __init__(self, project: Project) -> None:
        self._project = project.unpatched()
        self.folders = project.memo(Folders)
        self.imported = cache(self._imported)
        self.is_shared = cache(self._is_shared)
        self.modules_named = cache(self._modules_named)
        self.definitions_of = cache(self._definitions_of)
        self.outline = cache(self._outline)
        self._own = cache(self._own_texts)
        self._having: dict[str, list[str]] = {}
        self._making: dict[ast.AST, bool] = {}

    def text(self, path: str) -> str:
        """Empty for what is missing or is no code."""
        with suppress(FileError):
            source = self._project.find(path)
            return source.text if source and not is_too_large(source) else ""
        return ""

    def _outline(self, path: str) -> Outline | None:
        return outline(path, self.text(path))

    def _is_shared(self, path: str) -> bool:
        unit = self.folders.unit_of(path)
        return not (
            self.folders.is_program(unit) or self.folders.is_sdk(unit) or is_test(path, unit)
        )

    def having(self, word: str, program: str | None) -> list[str]:
        """Among the shared files, and those of a program."""
        if word not in self._having:
            self._having[word] = [path for path, text in self._shared.items() if word in text]
        own = {} if program is None else self._own(program)
        return [*(path for path, text in own.items() if word in text), *self._having[word]]

    def _own_texts(self, program: str) -> dict[str, str]:
        paths = self.folders.files_of(program)
        return {path: self.text(path) for path in paths if not is_test(path, program)}

    def _modules_named(self, importer: str, module: str, member: str) -> list[str]:
        """The project's files that an import runs."""
        names = [module, *[f"{module.removesuffix('.')}.{member}"] * bool(member)]
        while "." in names[0].lstrip("."):
            names.insert(0, names[0].rpartition(".")[0])
        return list(filter(None, (self.folders.module_path(name, importer) for name in names)))

    def _imported(self, path: str) -> list[str]:
        found = self.outline(path)
        imports = found.imports.values() if found else ()
        return [each for pair in imports for each in self.modules_named(path, *pair)]

    def library_name(self, file: Outline, node: ast.AST) -> str:
        """The dotted path of something from outside the project."""
        root, keys = chain_of(node)
        if root not in file.imports:
            starred = (x for x, member in file.imports.values() if member == "*")
            sdks = (x for x in starred if x.startswith("pulumi") and root not in file.definitions)
            is_builtin = hasattr(builtins, root or "") and root not in file.definitions
            module = "builtins" if is_builtin else next(sdks, None)
            return ".".join((module, root, *keys)) if module and root else ""
        module, member = file.imports[root]
        if self.modules_named(file.path, module, member):
            return ""
        return ".".join(filter(None, (module, member, *keys)))

    def callees(self, file: Outline, function: ast.AST, program: str | None) -> list[Place] | None:
        """The project's functions and classes that it may be. None if it may be any."""
        if self.library_name(file, function):
            return []
        word = last_word(function)
        if isinstance(function, ast.Name):
            return self._named(file, word, _MAX_HOPS)
        if not isinstance(function, ast.Attribute):
            return None
        found = self.definitions_of(word, program)
        if word in _OF_COLLECTIONS:  # hardly ever a method of a class that the file doesn't know
            near = {file.path, *self.imported(file.path)}
            return [each for each in found or () if each.file.path in near]
        return None if not found and word[:1].isupper() else found

    def _definitions_of(self, word: str, program: str | None) -> list[Place] | None:
        paths = {*self.having(f"def {word}(", program), *self.having(f"class {word}", program)}
        files = list(map(self.outline, sorted(paths)))
        if None in files:
            return None
        return [Place(x, each) for x in files if x for each in x.definitions.get(word, ())]

    def ancestry(self, cls: Place, program: str | None) -> list[Place]:
        def bases(each: Place) -> Iterator[Place]:
            for base in getattr(each.node, "bases", ()):
                yield from self.callees(each.file, base, program) or ()

        return reachable([cls], bases)

    def is_resource(self, classes: list[Place]) -> bool:
        bases = ((each.file, base) for each in classes for base in getattr(each.node, "bases", ()))
        return any(is_resource_class(self.library_name(*each)) for each in bases)

    def may_register(self, file: Outline, code: ast.AST, program: str | None) -> bool:
        calls = (each for each in ast.walk(code) if isinstance(each, ast.Call))
        return any(self.is_maker(file, call, program) for call in calls)

    def is_maker(self, file: Outline, call: ast.Call, program: str | None) -> bool:
        if name := self.library_name(file, call.func):
            takes_maker = any(self.names_maker(file, each, program) for each in call.args[:1])
            is_own = is_resource_class(name) and name != "pulumi.StackReference"
            return is_own or (takes_maker and name not in _TYPE_TESTS)
        callback = call.args[:1] if last_word(call.func) == "apply" else []
        named = callback if callback and not isinstance(callback[0], ast.Lambda) else [call.func]
        if last_word(call.func) == "__init__":
            classes = [Place(file, x) for x in file.ancestors(call) if isinstance(x, ast.ClassDef)]
            return any(self.is_resource(self.ancestry(each, program)) for each in classes)
        found = self.callees(file, named[0], program)
        return found is None or any(self._makes(each, program) for each in found)

    def names_maker(self, file: Outline, node: ast.AST, program: str | None) -> bool:
        """Whether it is a function or class that makes resources, as `map` or `partial` takes."""
        if name := self.library_name(file, node):
            return is_resource_class(name)
        found = self._named(file, node.id, _MAX_HOPS) if isinstance(node, ast.Name) else None
        return any(self._makes(each, program) for each in found or ())

    def registers_on_import(self, path: str) -> bool:
        if (file := self.outline(path)) is None:
            return True
        simple = (x for x in statements_in(file.tree.body, deep=False) if not hasattr(x, "body"))
        return any(self.may_register(file, statement, None) for statement in simple)

    def makes(self, path: str, function: str, program: str | None) -> bool:
        file = self.outline(path)
        found = file.definitions.get(function, ()) if file else ()
        return not file or any(self.may_register(file, each, program) for each in found)

    def _makes(self, defined: Place, program: str | None) -> bool:
        if defined.node not in self._making:
            self._making[defined.node] = False  # for a function that leads back to itself
            classes = self.ancestry(defined, program)
            found = self.is_resource(classes) or any(
                self.may_register(*x, program) for x in classes
            )
            self._making[defined.node] = found
        return self._making[defined.node]

    def _named(self, file: Outline, word: str, hops: int) -> list[Place] | None:
        if own := file.definitions.get(word):
            return [Place(file, each) for each in own]
        module, member = file.imports.get(word, ("", ""))
        path = self.folders.module_path(module, file.path) if member and hops else None
        home = self.outline(path) if path else None
        return self._named(home, member, hops - 1) if home else None

    @cached_property
    def _shared(self) -> dict[str, str]:
        paths = (path for path in self._project.code_files if path.endswith(".py"))
        return {path: self.text(path) for path in paths if self.is_shared(path)}
