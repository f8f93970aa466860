"""Rules out the edits that can't rename anything, with Python's own parser, which is quick.

Most commits add code, or change arguments of a provider's resource. Neither makes a URN vanish.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from codemods.python.reading.native import MUTATORS, last_word, native_tree

_NAMING = (None, "resource_name", "opts")
_JUMPS = (ast.Return, ast.Break, ast.Continue, ast.Delete, ast.Global, ast.Nonlocal)
_MUTATORS = MUTATORS | {"reverse", "sort"}
_BODIES = ("body", "orelse", "handlers", "finalbody", "cases")


class _Fact(NamedTuple):
    """A statement, or the head of a compound one, below the heads around it."""

    context: tuple[str, ...]
    code: str


class Outline:
    """A file's top-level definitions. Statements that define nothing stand under the name ""."""

    def __init__(self, text: str, tree: ast.Module) -> None:
        self._tree = tree
        self._lines = text.split("\n")
        self.definitions: dict[str, list[ast.stmt | ast.alias]] = defaultdict(list)
        self._imports: dict[str, str] = {}
        for statement in tree.body:
            if isinstance(statement, ast.Import | ast.ImportFrom):
                for alias in statement.names:
                    name = alias.asname or alias.name.partition(".")[0]
                    module = getattr(statement, "module", None) or alias.name
                    self._imports[name] = module
                    self.definitions[name].append(ast.alias(module, alias.name))
            else:
                for name in _defined_by(statement):
                    self.definitions[name].append(statement)

    def disturbed_by(self, new: "Outline") -> set[str]:
        """The definitions that may mean something else for URNs in the new version."""
        names = {name for name in self.definitions if not self._survives(name, new)}
        is_swap = not names and self._hands_over_a_value(new)
        return {""} if is_swap else self.depending_on(names)

    def _hands_over_a_value(self, new: "Outline") -> bool:
        """A value that leaves one resource and turns up in another may be a swap of names."""
        was, now = self._arguments, new._arguments
        left, came = ({key[1:] for key in a - b} for a, b in ((was, now), (now, was)))
        return bool(left & came)

    def depending_on(self, names: set[str]) -> set[str]:
        """These, and the definitions that use them, however indirectly."""
        found = set(names)
        while more := {name for name, words in self._words.items() if words & found} - found:
            found |= more
        return found

    def taking(self, names: set[str]) -> set[str]:
        """The definitions that use any of another file's names."""
        is_starred = "*" in self.definitions

        def is_taken(node: ast.AST) -> bool:
            match node:
                case ast.Attribute(owner, name):
                    return name in names and _root(owner) in self._imports
                case ast.Name(name):
                    return name in names and is_starred
            return isinstance(node, ast.alias) and node.asname in names

        return self.depending_on({x for x in self.definitions if any(map(is_taken, self._walk(x)))})

    def component_parameters(self, name: str) -> str | None:
        """If the name is a component class, its constructor's parameters."""
        match self.definitions.get(name):
            case [ast.ClassDef(bases=[base], body=body)] if "ComponentResource" in ast.dump(base):
                methods = (each for each in body if isinstance(each, ast.FunctionDef))
                return "".join(ast.dump(each.args) for each in methods if each.name == "__init__")
        return None

    @cached_property
    def _words(self) -> dict[str, set[str]]:
        return {
            name: {each.id for each in self._walk(name) if isinstance(each, ast.Name)}
            for name in self.definitions
        }

    def _walk(self, name: str) -> Iterator[ast.AST]:
        return (each for node in self.definitions[name] for each in ast.walk(node))

    @cached_property
    def _arguments(self) -> set[tuple[str, str, str | None, str]]:
        return {
            (ast.dump(call.args[0]), ast.dump(call.func), keyword.arg, ast.dump(keyword.value))
            for call in ast.walk(self._tree)
            if isinstance(call, ast.Call) and self._is_provider(call)
            for keyword in call.keywords
        }

    def _survives(self, name: str, new: "Outline") -> bool:
        """Whether its statements are all still there, in order, among only harmless new ones."""
        if self._written(name) == new._written(name):
            return True
        old = [fact for node in self.definitions[name] for fact, _ in self._facts(node, ())]
        contexts = {fact.context for fact in old}
        known = self._words[name] | self.definitions.keys()
        kept = 0
        for node in new.definitions.get(name, ()):
            for fact, head in new._facts(node, ()):
                if kept < len(old) and fact == old[kept]:
                    kept += 1
                elif not (fact.context[:1] in contexts and new._is_harmless(head, known)):
                    return False
        return kept == len(old)

    def _written(self, name: str) -> list[object]:
        """Its text, which is far quicker to compare than its tree."""
        return [
            ast.dump(part)
            if isinstance(part, ast.alias)
            else self._lines[part.lineno - 1 : part.end_lineno]
            for node in self.definitions.get(name, ())
            for part in (*getattr(node, "decorator_list", ()), node)
        ]

    def _is_harmless(self, head: list[ast.AST], known: set[str]) -> bool:
        """Whether new code leaves the old code's variables and course alone."""
        nodes = (each for part in head for each in ast.walk(part))
        return not any(isinstance(node, _JUMPS) or _changed_by(node) in known for node in nodes)

    def _facts(
        self, node: ast.AST, context: tuple[str, ...]
    ) -> Iterator[tuple[_Fact, list[ast.AST]]]:
        bodies = {f: body for f in _BODIES if isinstance(body := getattr(node, f, None), list)}
        fields = [value for field, value in ast.iter_fields(node) if field not in bodies]
        inside = {each for body in bodies.values() for each in body}
        head = [each for each in ast.iter_child_nodes(node) if each not in inside]
        code = f"{type(node).__name__}{self._skeleton(fields)}"
        if not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
            yield _Fact(context, code), head if bodies else [node]
        for field, body in bodies.items():
            for statement in body:
                yield from self._facts(statement, (*context, f"{code}.{field}"))

    def _skeleton(self, value: object) -> str:
        """The code, less the arguments of a provider's resource that hold no other."""
        if isinstance(value, list):
            return f"[{','.join(map(self._skeleton, value))}]"
        if not isinstance(value, ast.AST):
            return repr(value)
        fields = [each for _, each in ast.iter_fields(value)]
        if isinstance(value, ast.Call) and self._is_provider(value):
            naming = [k for k in value.keywords if k.arg in _NAMING or self._may_register(k.value)]
            fields = [value.func, value.args, naming]
        return f"{type(value).__name__}{self._skeleton(fields)}"

    def _may_register(self, node: ast.AST) -> bool:
        calls = (each for each in ast.walk(node) if isinstance(each, ast.Call) and each.args)
        return any(self._is_provider(call) or not self._is_library(call.func) for call in calls)

    def _is_provider(self, call: ast.Call) -> bool:
        is_class = last_word(call.func)[:1].isupper() and bool(call.args)
        return is_class and self._imports.get(_root(call.func) or "", "").startswith("pulumi_")

    def _is_library(self, function: ast.AST) -> bool:
        module = self._imports.get(_root(function) or "", "")
        return module.partition(".")[0] in ("json", "pulumi") or module.startswith("pulumi_")


@lru_cache(maxsize=1024)
def outline(text: str) -> Outline | None:
    """None where the syntax is bad, or newer than the interpreter."""
    tree = native_tree(text)
    return Outline(text, tree) if tree else None


def _defined_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return [statement.name]
    return list(dict.fromkeys(filter(None, map(_changed_by, ast.walk(statement))))) or [""]


def _changed_by(node: ast.AST) -> str | None:
    """The variable that an assignment's target, or a method that changes its object, is about."""
    if isinstance(node, ast.Call):
        return _root(node.func) if getattr(node.func, "attr", "") in _MUTATORS else None
    return _root(node) if isinstance(getattr(node, "ctx", None), ast.Store) else None


def _root(node: ast.AST) -> str | None:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None
