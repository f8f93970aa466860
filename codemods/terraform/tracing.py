"""Follow a value back through locals, variables, loops and local modules to where it is made."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.terraform.module import Module

Path = tuple[str | None, ...]
"""Keys into a value. None is any element."""

MAX_DEPTH = 16  # locals that refer to each other would make a path grow for ever
_KEEP_ELEMENTS = frozenset({"concat", "distinct", "merge", "tolist", "tomap", "toset"})


class Binding(NamedTuple):
    """A name for the part at `path` of a value; if `pair`, that is the name's `.value`."""

    term: "Term"
    path: Path = ()
    pair: bool = False


class Term(NamedTuple):
    """An expression with what its names mean, or the part at `path` of its value."""

    expression: hcl.Expression
    module: Module
    names: Mapping[str, Binding] = MappingProxyType({})
    path: Path = ()

    def at(self, expression: hcl.Expression, path: Path = ()) -> "Term":
        return Term(expression, self.module, self.names, path)

    @property
    def variable(self) -> hcl.Block | None:
        """The declaration, if this reads an input variable."""
        match self.expression.unwrapped:
            case hcl.Traversal(names=("var", name, *_)):
                return self.module.variables.get(name)
        return None

    @property
    def keys(self) -> Path:
        """The path into the variable, local or loop element that this reads."""
        read = self.expression.unwrapped
        return (*_path(read.steps[1:]), *self.path) if isinstance(read, hcl.Traversal) else ()


class Sources(NamedTuple):
    """A value is one of `values`; `deciders` are all else that must be known to tell which."""

    values: list[Term]
    deciders: list[Term]


def iterating(collection: Term) -> Binding:
    """What `each` or the iterator of a dynamic block stands for."""
    return Binding(collection, (None,), pair=True)


def origins(term: Term) -> Iterator[Term]:
    """Where the value may be made. An input variable is one, besides what is known to feed it."""
    pending, seen = [term], set()
    while pending:
        term = pending.pop()
        if (place := (term.expression, term.path)) in seen:
            continue
        seen.add(place)
        found = sources(term)
        if found is None or term.variable:
            yield term._replace(expression=term.expression.unwrapped)
        pending += found.values if found else ()


def sources(term: Term) -> Sources | None:
    """One step back, or None where the value is made right here."""
    path = term.path
    if len(path) > MAX_DEPTH:
        return None
    match expression := term.expression.unwrapped:
        case hcl.Conditional():
            branches = [term.at(expression.if_true, path), term.at(expression.if_false, path)]
            return Sources(branches, [term.at(expression.condition)])
        case hcl.Traversal(steps=steps) | hcl.Access(steps=steps):
            keys = [term.at(step.key) for step in steps if step.key]
            values = None if any(step.is_splat for step in steps) else _read(term, expression)
            return None if values is None else Sources(values, keys)
        case hcl.Call():
            values = _returned(term, expression)
            arguments = [term.at(argument) for argument in expression.arguments]
            return None if values is None else Sources(values, arguments)
        case hcl.TupleExpr() if path:
            return Sources([term.at(item, path[1:]) for item in expression.items], [])
        case hcl.ObjectExpr() if path:
            fitting = [
                value
                for key, value in expression.items
                if None in (path[0], key.string) or key.string == path[0]
            ]
            keys = [term.at(key) for key, _ in expression.items]
            return Sources([term.at(value, path[1:]) for value in fitting], keys)
        case hcl.ForExpr() if path and not expression.groups:
            element = Binding(term.at(expression.collection), (None,))
            names = {**term.names, expression.variables[-1]: element}
            value = Term(expression.value, term.module, names, path[1:])
            return Sources([value], [term.at(expression)])
    return None


def declared_type(term: Term) -> hcl.Expression | None:
    """The type constraint of the part of an input variable that this reads."""
    constraint = term.variable.value("type") if term.variable else None
    for key in term.keys:
        while isinstance(constraint, hcl.Call) and constraint.name == "optional":
            constraint = next(iter(constraint.arguments), None)
        match constraint:
            case hcl.Call(name="object", arguments=(hcl.ObjectExpr() as fields,)) if key:
                constraint = fields.get(key)
            case hcl.Call(name="list" | "map" | "set", arguments=(element,)):
                constraint = element
            case _:
                return None
    return constraint


def strings(term: Term) -> set[str | None]:
    """The strings that the value may be; None stands for one that the code doesn't show."""
    return {each.expression.string for each in origins(term) if not is_null(each.expression)}


def is_null(expression: hcl.Expression) -> bool:
    return isinstance(literal := expression.unwrapped, hcl.Literal) and literal.value is None


def _path(steps: tuple[hcl.Step, ...]) -> Path:
    return tuple(step.key.string if step.key else step.name for step in steps)


def _read(term: Term, read: hcl.Traversal | hcl.Access) -> list[Term] | None:
    module, path = term.module, (*_path(read.steps), *term.path)
    if isinstance(read, hcl.Access):
        return [term.at(read.target, path)]
    if binding := term.names.get(read.root):
        if binding.pair and path[:1] != ("value",):
            return None
        return [binding.term._replace(path=(*binding.path, *path[binding.pair :]))]
    if binding := term.names.get(".".join(read.names[:2])):
        return [binding.term._replace(path=(*binding.path, *path[1:]))]
    match read.names:
        case ("local", name, *_) if name in module.locals:
            overridden = f"local.{name}" in module.declared_aside
            return None if overridden else [Term(module.locals[name].value, module, path=path[1:])]
        case ("var", name, *_) if name in module.variables:
            return _passed(module, name, path[1:])
        case ("module", name, output, *_) if call := module.block("module", name):
            child = module.child(call)
            block = child.block("output", output) if child else None
            value = block.value("value") if block else None
            return [Term(value, child, path=path[2:])] if child and value else None
    return None


def _passed(module: Module, name: str, path: Path) -> list[Term]:
    default = module.variables[name].value("default")
    values = [Term(default, module, path=path)] if default else []
    for caller, call in module.callers:
        if argument := call.value(name):
            each = call.value("for_each")
            names = {"each": iterating(Term(each, caller))} if each else {}
            values.append(Term(argument, caller, names, path))
    return values


def _returned(term: Term, call: hcl.Call) -> list[Term] | None:
    path = term.path
    match call.name, call.arguments:
        case _ if call.expands:
            return None
        case "lookup", (table, key, *default):
            return [term.at(table, (key.string, *path)), *(term.at(x, path) for x in default)]
        case "element", (items, _):
            return [term.at(items, (None, *path))]
        case name, arguments if name == "try" or (path and name in _KEEP_ELEMENTS):
            return [term.at(argument, path) for argument in arguments]
    return None
