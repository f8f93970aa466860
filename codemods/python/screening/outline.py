"""One file's tree, indexed by what it imports, defines and reads."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache

from codemods.python.reading.native import native_tree

Function = ast.FunctionDef | ast.AsyncFunctionDef
Defined = Function | ast.ClassDef


class Outline:
    def __init__(self, path: str, text: str, tree: ast.Module) -> None:
        self.path, self.text, self.tree = path, text, tree

    @cached_property
    def imports(self) -> dict[str, tuple[str, str]]:
        """For each local name, the module, and the member if one is taken from it."""
        found: dict[str, tuple[str, str]] = {}
        for statement in statements_in(self.tree.body):
            if isinstance(statement, ast.Import | ast.ImportFrom):
                found |= dict(imported_by(statement))
        return found

    @cached_property
    def definitions(self) -> dict[str, list[Defined]]:
        """Its functions, methods and classes, at any depth."""
        found = defaultdict(list)
        for statement in statements_in(self.tree.body):
            if isinstance(statement, Defined):
                found[statement.name].append(statement)
        return dict(found)

    def parent(self, node: ast.AST) -> ast.AST | None:
        return self._index[0].get(node)

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while outer := self.parent(node):
            yield (node := outer)

    def scope(self, node: ast.AST) -> ast.AST:
        scopes = (each for each in self.ancestors(node) if isinstance(each, Defined | ast.Lambda))
        return next(scopes, self.tree)

    def top(self, node: ast.AST) -> ast.AST:
        """The statement of the module that holds it."""
        return [node, node, *self.ancestors(node)][-2]

    def reads(self, word: str, scope: ast.AST | None = None) -> list[ast.expr]:
        """Of a name; or with a dot before it, of an attribute."""
        found = self._index[1].get(word, [])
        if not isinstance(scope, ast.stmt | ast.expr):
            return found
        return [each for each in found if scope.lineno <= each.lineno <= (scope.end_lineno or 0)]

    @cached_property
    def _index(self) -> tuple[dict[ast.AST, ast.AST], dict[str, list[ast.expr]]]:
        parents: dict[ast.AST, ast.AST] = {}
        reads: dict[str, list[ast.expr]] = defaultdict(list)
        pending: list[ast.AST] = [self.tree]
        for node in pending:
            if type(node) is ast.Name:
                reads[node.id].append(node)
            elif type(node) is not ast.Constant:
                if type(node) is ast.Attribute:
                    reads[f".{node.attr}"].append(node)
                for child in ast.iter_child_nodes(node):
                    parents[child] = node
                    pending.append(child)
        return parents, reads


@lru_cache(maxsize=2048)
def outline(path: str, text: str) -> Outline | None:
    """None where the syntax is bad, or newer than the interpreter."""
    tree = native_tree(text)
    return Outline(path, text, tree) if tree else None


def imported_by(statement: ast.Import | ast.ImportFrom) -> Iterator[tuple[str, tuple[str, str]]]:
    for alias in statement.names:
        if isinstance(statement, ast.Import):
            yield alias.asname or alias.name, (alias.name, "")
            yield from [(top := alias.name.partition(".")[0], (top, ""))] * (not alias.asname)
        else:
            module = "." * statement.level + (statement.module or "")
            name = f"*{module}" if alias.name == "*" else alias.asname or alias.name
            yield name, (module, alias.name)


def bodies_of(node: ast.AST) -> dict[str, list[ast.AST]]:
    fields = ("body", "orelse", "handlers", "finalbody", "cases")
    return {name: body for name in fields if isinstance(body := getattr(node, name, None), list)}


def statements_in(body: list[ast.stmt] | list[ast.AST], deep: bool = True) -> Iterator[ast.AST]:
    """Unless `deep`, not those inside a function or a class."""
    for statement in body:
        yield statement
        if deep or not isinstance(statement, Defined):
            for inner in bodies_of(statement).values():
                yield from statements_in(inner, deep)


def chain_of(node: ast.AST) -> tuple[str | None, tuple[str, ...]]:
    """`a.b["c"][i]` is `a`, then `b`, `c` and `*`."""
    keys: list[str] = []
    while isinstance(node, ast.Attribute | ast.Subscript):
        keys.insert(0, node.attr if isinstance(node, ast.Attribute) else key_of(node.slice))
        node = node.value
    return node.id if isinstance(node, ast.Name) else None, tuple(keys)


def key_of(node: ast.AST | None) -> str:
    return str(node.value) if isinstance(node, ast.Constant) and node.value != "" else "*"
