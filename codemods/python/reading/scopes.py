"""What gives each name of a file a value, which of those reach a place, and their uses."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import libcst as cst

from codemods.gathering import grouped
from codemods.python.reading.native import MUTATORS
from codemods.python.reading.syntax import Syntax

COMPREHENSIONS = (cst.ListComp, cst.SetComp, cst.DictComp, cst.GeneratorExp)
NameOrAttribute = cst.Name | cst.Attribute

_DEFINITIONS = frozenset({cst.FunctionDef, cst.Lambda, cst.ClassDef})
# The field that holds what each kind of node binds.
_BINDERS: dict[type[cst.CSTNode], str] = {
    **dict.fromkeys((cst.AnnAssign, cst.NamedExpr, cst.AugAssign), "target"),
    **dict.fromkeys((cst.For, cst.CompFor, cst.Del), "target"),
    **dict.fromkeys((cst.AsName, cst.Param, cst.FunctionDef, cst.ClassDef), "name"),
    cst.MatchAs: "name",
    cst.MatchStar: "name",
    cst.MatchMapping: "rest",
}


@dataclass(frozen=True, eq=False)
class Binding:
    name: str  # a plain name, `self.x` for an attribute of the instance, or `*` for a star import
    node: cst.CSTNode
    """What binds it: an Assign, Param, For, Import, FunctionDef, ClassDef and so on."""
    value: cst.BaseExpression | None = None  # the expression, if the name is simply assigned one
    imported: str | None = None
    """The dotted path, if it is imported. A relative one starts with its dots."""


def _bindings(syntax: Syntax) -> Iterator[Binding]:
    for assign in syntax.nodes(cst.Assign):
        for target in assign.targets:
            yield from _targets(target.target, assign, assign.value)
    for kind, field in _BINDERS.items():
        for node in syntax.nodes(kind):
            value = node.value if isinstance(node, cst.AnnAssign | cst.NamedExpr) else None
            is_declaration = kind is cst.AnnAssign and not value
            if not is_declaration and type(syntax.parent(node)) is not cst.ImportAlias:
                yield from _targets(getattr(node, field), node, value)
    yield from _imports(syntax)


def dotted(node: cst.CSTNode | None) -> str:
    """`a.b.c` for a plain chain of names, else nothing."""
    if isinstance(node, cst.Attribute) and (base := dotted(node.value)):
        return f"{base}.{node.attr.value}"
    return node.value if isinstance(node, cst.Name) else ""


def imported_module(statement: cst.ImportFrom) -> str:
    return "." * len(statement.relative) + dotted(statement.module)


def _targets(
    target: cst.CSTNode | None, node: cst.CSTNode, value: cst.BaseExpression | None = None
) -> Iterator[Binding]:
    if isinstance(target, cst.Tuple | cst.List):
        for element in target.elements:
            yield from _targets(element.value, node)
    elif (name := dotted(target)) and "." not in name.removeprefix("self."):
        yield Binding(name, node, value)


def _imports(syntax: Syntax) -> Iterator[Binding]:
    for plain in syntax.nodes(cst.Import):
        for alias in plain.names:
            path = alias.evaluated_name if alias.asname else alias.evaluated_name.split(".")[0]
            yield Binding(alias.evaluated_alias or path, plain, imported=path)
    for statement in syntax.nodes(cst.ImportFrom):
        module = imported_module(statement)
        if isinstance(statement.names, cst.ImportStar):
            yield Binding("*", statement, imported=module)
            continue
        prefix = module if module.endswith(".") else f"{module}."
        for alias in statement.names:
            name = alias.evaluated_name
            yield Binding(alias.evaluated_alias or name, statement, imported=prefix + name)


class Scopes:
    def __init__(self, syntax: Syntax) -> None:
        self._syntax = syntax
        self._scopes: dict[cst.CSTNode, cst.CSTNode] = {}
        self._bound: dict[tuple[cst.CSTNode, str], list[Binding]] = defaultdict(list)
        self._set_from_afar: set[tuple[cst.CSTNode, str]] = set()
        self._uses: dict[str, dict[Binding, list[NameOrAttribute]]] = {}
        self._mutations: dict[Binding, list[cst.CSTNode]] = {}
        self._declared = {
            (self.scope(statement), item.name.value): statement
            for kind in (cst.Global, cst.Nonlocal)
            for statement in syntax.nodes(kind)
            for item in statement.names  # type: ignore[attr-defined]
        }
        self.all = sorted(_bindings(syntax), key=self._takes_effect)
        self.imports = [binding for binding in self.all if binding.imported]
        self._by_node = {(binding.node, binding.name): binding for binding in self.all}
        self._by_name = grouped((binding.name, binding) for binding in self.all)
        self.words = grouped((word.value, word) for word in syntax.nodes(cst.Name))
        for binding in self.all:
            written_in = self._written_in(binding)
            home = self._home(binding.name, written_in, binding.node)
            self._bound[home, binding.name].append(binding)
            if home is not written_in:
                self._set_from_afar.add((home, binding.name))

    def scope(self, node: cst.CSTNode) -> cst.CSTNode:
        """The module, function, lambda, class or comprehension in which the node runs."""
        if node not in self._scopes:
            self._scopes[node] = self._scope(node)
        return self._scopes[node]

    def in_scope(self, scope: cst.CSTNode, name: str) -> list[Binding]:
        """All that binds the name in this very scope; for `self.x`, the scope is the class."""
        return self._bound.get((scope, name), [])

    def lookup(self, name: str, at: cst.CSTNode) -> list[Binding]:
        """The bindings that the name, or `self.x`, may have where `at` runs."""
        here = self.scope(at)
        if "." in name:
            return self.in_scope(self._home(name, here, at), name)
        runs_in_order = True
        for scope in self._visible(here):
            if bindings := self.in_scope(scope, name):
                if runs_in_order and (scope, name) not in self._set_from_afar:
                    return self._reaching(bindings, at)
                return bindings
            runs_in_order &= not isinstance(scope, cst.FunctionDef | cst.Lambda)
        return []

    def made_by(self, node: cst.CSTNode, name: str) -> Binding | None:
        """The binding of this name that an assignment, or the like, makes."""
        return self._by_node.get((node, name))

    def references(self, within: cst.CSTNode) -> list[cst.Name]:
        """The names that a piece of code reads."""
        return list(filter(self._is_read, self._syntax.within(within, cst.Name)))

    def reads(self, name: str) -> list[cst.Name]:
        """Every read of a plain name, in any scope."""
        return list(filter(self._is_read, self.words.get(name, [])))

    def attributes(self, name: str) -> list[cst.Attribute]:
        """Every read of `something.name`."""
        pairs = ((word, self._syntax.parent(word)) for word in self.words.get(name, []))
        return [
            parent
            for word, parent in pairs
            if isinstance(parent, cst.Attribute) and parent.attr is word and self._is_read(parent)
        ]

    def uses(self, binding: Binding) -> list[NameOrAttribute]:
        """Every read that may see this binding."""
        name = binding.name
        if name not in self._uses:
            self._uses[name] = defaultdict(list)
            for word in self.words.get(name.removeprefix("self."), []):
                use = self._syntax.parent(word) if "." in name else word
                if isinstance(use, NameOrAttribute) and dotted(use) == name and self._is_read(use):
                    for each in self.lookup(name, use):
                        self._uses[name][each].append(use)
        return self._uses[name].get(binding, [])

    def mutations(self, binding: Binding) -> list[cst.CSTNode]:
        """Targets such as `x.a` or `x[k]` that are assigned, and methods such as `x.append`."""
        if binding not in self._mutations:
            found = map(self.change_of, self.uses(binding))
            self._mutations[binding] = [node for node in found if node]
        return self._mutations[binding]

    def named(self, name: str) -> list[Binding]:
        """The bindings of a name in all scopes."""
        return self._by_name.get(name, [])

    def is_taken(self, name: str) -> bool:
        """Whether a new variable of this name could meet one in any scope of the file."""
        return name in self._by_name or bool(self.reads(name))

    def is_free(self, name: str, at: cst.CSTNode) -> bool:
        """Whether a name, or `self.x`, can be bound where `at` runs without hiding another."""
        scope, word = self._home(name, self.scope(at), at), name.removeprefix("self.")
        if self.lookup(name, at) or self.in_scope(scope, word):
            return False
        reads = self.attributes(word) if "." in name else self.reads(name)
        inside = (each for each in reads if self._syntax.contains(scope, each))
        return all(self.lookup(name, each) for each in inside)

    def _scope(self, node: cst.CSTNode) -> cst.CSTNode:
        child = node
        for parent in self._syntax.ancestors(node):
            # By exact type, as `isinstance` is slow on libcst's abstract classes.
            if type(parent) in _DEFINITIONS and child is getattr(parent, "body", None):
                return parent
            clause = getattr(parent, "for_in", None)
            if clause and not self._syntax.contains(clause.iter, node):
                return parent
            child = parent
        return self._syntax.module

    def _visible(self, innermost: cst.CSTNode) -> Iterator[cst.CSTNode]:
        scope = innermost
        while scope is not self._syntax.module:
            if scope is innermost or not isinstance(scope, cst.ClassDef):
                yield scope
            scope = self.scope(scope)
        yield scope

    def _written_in(self, binding: Binding) -> cst.CSTNode:
        if isinstance(binding.node, cst.Param):
            return self._syntax.enclosing(binding.node, cst.FunctionDef, cst.Lambda) or binding.node
        scope = self.scope(binding.node)
        while isinstance(binding.node, cst.NamedExpr) and isinstance(scope, COMPREHENSIONS):
            scope = self.scope(scope)
        return scope

    def _home(self, name: str, scope: cst.CSTNode, at: cst.CSTNode) -> cst.CSTNode:
        if "." in name:
            return self._syntax.enclosing(at, cst.ClassDef) or scope
        while declaration := self._declared.get((scope, name)):
            is_global = isinstance(declaration, cst.Global)
            scope = self._syntax.module if is_global else self.scope(scope)
            if scope is self._syntax.module:
                break
        return scope

    def _takes_effect(self, binding: Binding) -> int:
        node = binding.node
        if isinstance(node, cst.CompFor):
            return -1
        return self._syntax.end(node.iter if isinstance(node, cst.For) else node)

    def _reaching(self, bindings: list[Binding], at: cst.CSTNode) -> list[Binding]:
        """Just the latest binding above `at` if every path passes it, else all that may reach."""
        if len(bindings) == 1:
            return bindings
        syntax = self._syntax
        above = bisect_right(bindings, syntax.start(at), key=self._takes_effect)
        first = above - 1
        while first > 0 and not syntax.contains(self._region(bindings[first]), at):
            first -= 1
        if first < 0:
            return bindings
        last = above
        for loop in syntax.ancestors(at):
            if syntax.contains(loop, bindings[first].node):
                break
            if isinstance(loop, cst.For | cst.While):
                last = bisect_right(bindings, syntax.end(loop), key=self._takes_effect)
        return bindings[first:last]

    def _region(self, binding: Binding) -> cst.CSTNode:
        """The code that can be reached, below the binding, only by passing it."""
        if isinstance(binding.node, cst.For):
            return binding.node.body
        if isinstance(binding.node, cst.BaseSmallStatement | cst.FunctionDef | cst.ClassDef):
            blocks = self._syntax.ancestors(binding.node)
            return next(each for each in blocks if isinstance(each, cst.BaseSuite | cst.Module))
        return self._syntax.statement(binding.node)

    def _is_read(self, node: NameOrAttribute) -> bool:
        parent = self._syntax.parent(node)
        if isinstance(parent, cst.Attribute):
            in_import = self._syntax.enclosing(node, cst.Import, cst.ImportFrom)
            return node is parent.value and not in_import
        if isinstance(parent, cst.Arg):
            return node is parent.value
        if isinstance(parent, cst.Param):
            return node is parent.default
        if isinstance(parent, cst.AnnAssign | cst.For | cst.CompFor | cst.NamedExpr):
            return node is not parent.target
        declarations = cst.FunctionDef | cst.ClassDef | cst.ImportAlias | cst.ImportFrom
        return not isinstance(parent, cst.AssignTarget | cst.AsName | declarations)

    def change_of(self, use: cst.CSTNode) -> cst.CSTNode | None:
        """The target or the method by which this very read changes the value, if it does."""
        node: cst.CSTNode = use
        for parent in self._syntax.ancestors(use):
            if isinstance(parent, cst.Attribute | cst.Subscript) and parent.value is node:
                if isinstance(parent, cst.Attribute) and parent.attr.value in MUTATORS:
                    return parent
                node = parent
                continue
            stores = isinstance(parent, cst.AssignTarget | cst.AugAssign | cst.AnnAssign | cst.Del)
            is_target = stores and getattr(parent, "target", None) is node
            return node if is_target and node is not use else None
        return None
