"""The classes, functions and arguments of a real Pulumi SDK, read from its source."""

import ast
import subprocess
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path as FilePath

from tools.notices.history import Field, Path

_MAX_DEPTH = 7  # some schemas are recursive
_DEPRECATED = " is deprecated: "


def fields_of(name: str, version: str, scratch: FilePath) -> dict[Path, Field]:
    options = ["--quiet", "--no-deps", "--no-compile", "--target", str(scratch)]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", *options, f"{name}=={version}"], check=True
    )
    root = scratch / name.replace("-", "_")
    folders = (root, *(path.parent for path in sorted(root.glob("*/__init__.py"))))
    return dict(pair for folder in folders for pair in _Package(root, folder).fields())


class _Package:
    def __init__(self, root: FilePath, folder: FilePath) -> None:
        self._folder = folder
        self._prefix = f"{folder.name}." * (folder != root)
        inputs = folder / "_inputs.py"
        classes = _definitions(inputs) if inputs.exists() else {}
        self._holders = {
            name: (_parameters(each, "__init__"), _deprecations(each), _required(each))
            for name, each in classes.items()
            if name.endswith("Args")
        }

    def fields(self) -> Iterator[tuple[Path, Field]]:
        for file in sorted(self._folder.glob("[!_]*.py")):
            found = _definitions(file) if file.name != "outputs.py" else {}
            for name, each in found.items():
                results = [x for key, x in found.items() if key.endswith("Result")][:1]
                if isinstance(each, ast.ClassDef) and _method(each, "_internal_init"):
                    parameters = _parameters(each, "_internal_init")
                    given = (found.get(name + ending) for ending in ("Args", "InitArgs"))
                    required = {x for holder in given if holder for x in _required(holder)}
                    yield from self._type(name, parameters, [*found.values()], [each], required)
                elif isinstance(each, ast.FunctionDef) and not name.endswith("_output"):
                    yield from self._type(name, each.args.args, [each, *results], results, set())

    def _type(
        self,
        name: str,
        parameters: list[ast.arg],
        code: list[ast.stmt],
        results: list[ast.stmt],
        required: set[str],
    ) -> Iterator[tuple[Path, Field]]:
        warned = {key: text for each in code for key, text in _deprecations(each).items()}
        path = (self._prefix + name,)
        yield path, Field(deprecation=warned.get(name))
        for each in (x for result in results for x in _properties(result)):
            yield (*path, each.name), Field("", False, False, warned.get(each.name))
        yield from self._arguments(path, parameters, warned, required)

    def _arguments(
        self, path: Path, parameters: list[ast.arg], warned: dict[str, str], required: set[str]
    ) -> Iterator[tuple[Path, Field]]:
        for each in parameters:
            if each.annotation is None or each.arg in ("resource_name", "opts"):
                continue
            parts = list(ast.walk(each.annotation))
            quoted = (x.value for x in parts if isinstance(x, ast.Constant))
            holder = next((str(x) for x in quoted if x in self._holders), "")
            form = _form(parts, holder)
            is_required, advice = each.arg in required, warned.get(each.arg)
            field = Field(form, True, is_required, advice, holder and self._prefix + holder)
            yield (*path, each.arg), field
            if holder and len(path) < _MAX_DEPTH:
                inner, advised, needed = self._holders[holder]
                # A policy document's keys are spelled in the cloud's own way.
                needed = set() if form == "either" else needed
                yield from self._arguments((*path, each.arg), inner, advised, needed)


def _form(annotation: list[ast.AST], holder: str) -> str:
    words = {getattr(part, "id", "") or getattr(part, "attr", "") for part in annotation}
    unions = (x.slice for x in annotation if isinstance(x, ast.Subscript) and _is_union(x.value))
    choices = (ast.unparse(each) for union in unions for each in getattr(union, "elts", ()))
    takes_text = any(each.rpartition(".")[2] == "str" for each in choices)
    if "Mapping" in words or "Any" in words:
        return "either" if holder else ""
    if holder and takes_text:
        return "either"
    return "list" if "Sequence" in words else "object" if holder else "value"


def _is_union(name: ast.expr) -> bool:
    return isinstance(name, ast.Name) and name.id == "Union"


def _definitions(file: FilePath) -> dict[str, ast.stmt]:
    with warnings.catch_warnings(action="ignore"):
        body = ast.parse(file.read_bytes()).body
    return {x.name: x for x in body if isinstance(x, ast.ClassDef | ast.FunctionDef)}


def _functions(definition: ast.stmt) -> list[ast.FunctionDef]:
    return [x for x in getattr(definition, "body", ()) if isinstance(x, ast.FunctionDef)]


def _method(definition: ast.stmt, name: str) -> ast.FunctionDef | None:
    return next((each for each in _functions(definition) if each.name == name), None)


def _parameters(definition: ast.stmt, method: str) -> list[ast.arg]:
    found = _method(definition, method)
    return [*found.args.args, *found.args.kwonlyargs] if found else []


def _required(definition: ast.stmt) -> set[str]:
    found = _method(definition, "__init__")
    pairs = zip(found.args.kwonlyargs, found.args.kw_defaults, strict=True) if found else ()
    return {parameter.arg for parameter, default in pairs if default is None}


def _properties(definition: ast.stmt) -> list[ast.FunctionDef]:
    marks = ((x, ast.unparse(mark)) for x in _functions(definition) for mark in x.decorator_list)
    return [each for each, mark in marks if mark.endswith("property")]


def _deprecations(definition: ast.stmt) -> dict[str, str]:
    """Older SDKs log a warning that starts with the name; newer ones also mark the property."""
    found = {}
    for node in ast.walk(definition):
        match node:
            case ast.Call(ast.Attribute(attr="warn"), [ast.Constant(str(text))]):
                name, _, advice = text.partition(_DEPRECATED)
                found[name] = advice
            case ast.FunctionDef(
                name=name, decorator_list=[*_, ast.Call(mark, [ast.Constant(text)])]
            ):
                if getattr(mark, "attr", "") == "deprecated":
                    found[name] = str(text)
    return found
