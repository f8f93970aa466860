"""Where a program may make resources of some classes, and on what. This only spares parsing."""

import ast
import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cache
from itertools import pairwise, takewhile

from codemods.engine.project import Project
from codemods.engine.source import Source
from codemods.gathering import reachable
from codemods.pulumi.program import Narrow, Sighting, classes_among
from codemods.python.reading.native import is_too_large, last_word
from codemods.python.screening.codebase import Codebase
from codemods.python.screening.outline import Outline, chain_of, outline

_ON_IMPORT = ""  # stands for the name of a definition, where code is in none
_REPEATING = (ast.For, ast.While, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_RUN_AGAIN = (*_REPEATING, ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)


class Sightings:
    """Get it with `project.memo(Sightings)`."""

    def __init__(self, project: Project) -> None:
        self._code = project.memo(Codebase)
        self._shared = cache(self._in_shared_code)
        self._users = cache(self._named_in)

    def of(
        self, sources: Mapping[str, Source], classes: frozenset[str], narrow: Narrow
    ) -> list[Sighting]:
        """In these files, and in the shared definitions that they may lead to."""
        texts = {path: each.text for path, each in sources.items() if not is_too_large(each)}
        words = {path: _words(text) for path, text in texts.items()}
        spelled = {_ON_IMPORT}.union(*words.values())
        outside = (x for x in self._shared(classes) if x[0] not in texts)
        shared = [each for _, ways, each in outside if not spelled.isdisjoint(ways)]
        wanted = narrow(classes_among(spelled, classes) | {each.type for each in shared})
        own = (
            x for path, text in texts.items() for x in self._in(path, text, words[path] & wanted)
        )
        return [each for _, each in own] + shared

    def _in_shared_code(self, classes: frozenset[str]) -> list[tuple[str, list[str], Sighting]]:
        """Each with its file, and the names of all that may lead to it."""
        paths = sorted({path for word in classes for path in self._code.having(word, None)})
        texts = ((path, self._code.text(path)) for path in paths)
        return [
            (path, reachable([home], self._users), each)
            for path, text in texts
            for home, each in self._in(path, text, classes_among(_words(text), classes))
        ]

    def _named_in(self, name: str) -> list[str]:
        """The shared definitions that use one. Code outside any goes by its module's name."""
        found = []
        for path in self._code.having(name, None) if name else ():
            file = self._code.outline(path)
            reads = [*file.reads(name), *file.reads(f".{name}")] if file else []
            aliases = (
                x for x, (_, member) in (file.imports.items() if file else ()) if member == name
            )
            found += (
                [*(_home(file, each) for each in reads if file), *aliases] if file else [_ON_IMPORT]
            )
        return found

    def _in(self, path: str, text: str, words: Iterable[str]) -> Iterator[tuple[str, Sighting]]:
        file = outline(path, text) if words else None
        for word in sorted(words):
            if file is None:
                yield _ON_IMPORT, Sighting(word)
                continue
            names = {word, *(x for x, (_, member) in file.imports.items() if member == word)}
            for read in (*(x for name in names for x in file.reads(name)), *file.reads(f".{word}")):
                known = self._code.library_name(file, read)
                is_own = (
                    not known
                    and isinstance(read, ast.Name)
                    and self._code.callees(file, read, None)
                )
                if (
                    not is_own
                    and (not known or known.startswith("pulumi_"))
                    and not _is_a_type(file, read)
                ):
                    yield _home(file, read), self._sighting(file, read, known or word)

    def _sighting(self, file: Outline, read: ast.expr, path: str) -> Sighting:
        call = file.parent(read)
        if not isinstance(call, ast.Call) or call.func is not read:
            return Sighting(path)
        is_plain = len(call.args) < 2 and all(x.arg not in (None, "args") for x in call.keywords)
        given = {x.arg: self._maker(file, x.value) for x in call.keywords if x.arg}
        may_repeat = any(isinstance(x, _RUN_AGAIN) for x in file.ancestors(call))
        return Sighting(path, call, given if is_plain else None, may_repeat, _branches(file, call))

    def _maker(self, file: Outline, value: ast.expr) -> tuple[str, ast.AST] | None:
        """The class and call that it is an attribute of, where both are made in the same turn."""
        if not isinstance(value, ast.Attribute) or chain_of(value)[0] is None:
            return None
        holder, scope = value.value, file.scope(value)
        is_name = isinstance(holder, ast.Name)
        word = last_word(holder) if is_name else f".{last_word(holder)}"
        stores = [
            x
            for x in file.reads(word, scope)
            if isinstance(getattr(x, "ctx", None), ast.Store) and chain_of(x) == chain_of(holder)
        ]
        assignment = file.parent(stores[0]) if len(stores) == 1 else None
        made = getattr(assignment, "value", None)
        if not isinstance(made, ast.Call) or _turn(file, made) is not _turn(file, value):
            return None
        is_read = any(isinstance(x, ast.keyword) and x.arg == "id" for x in ast.walk(made))
        is_given = any(
            isinstance(x, ast.arg) and x.arg == word
            for x in ast.walk(getattr(scope, "args", holder))
        )
        return None if is_read or is_given else (self._code.library_name(file, made.func), made)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


def _home(file: Outline, node: ast.AST) -> str:
    top = file.top(node)
    if isinstance(top, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return top.name
    module = file.path.removesuffix(".py").removesuffix("/__init__")
    return module.rpartition("/")[2] if module.rpartition("/")[2].isidentifier() else _ON_IMPORT


def _branches(file: Outline, node: ast.AST) -> frozenset[tuple[Hashable, bool]]:
    way = [node, *takewhile(lambda x: not isinstance(x, _RUN_AGAIN), file.ancestors(node))]
    return frozenset((x, inner in x.body) for inner, x in pairwise(way) if isinstance(x, ast.If))


def _turn(file: Outline, node: ast.AST) -> ast.AST | None:
    return next((x for x in file.ancestors(node) if isinstance(x, _RUN_AGAIN)), None)


def _is_a_type(file: Outline, read: ast.expr) -> bool:
    """In an annotation, or before `.get`: neither makes anything."""
    if isinstance(file.parent(read), ast.Attribute):
        return True
    inner: ast.AST = read
    for outer in file.ancestors(read):
        if inner in (getattr(outer, "annotation", None), getattr(outer, "returns", None)):
            return True
        inner = outer
    return False
