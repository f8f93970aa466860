"""When an inline value or dynamic block counts as set, as a condition that reads naturally."""

from collections.abc import Callable
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.catalogue.conversions import counts
from codemods.catalogue.shapes import Kind
from codemods.terraform.deployments import is_open_to_anyone
from codemods.terraform.evaluator import UNBOUND, Bindings
from codemods.terraform.extraction.code import bare, operand, roots
from codemods.terraform.extraction.conditions import ALWAYS, NEVER, Condition, both, holds, negate
from codemods.terraform.module import Module, address
from codemods.terraform.origins import declared_type, outcomes, strings, unknown_at_plan
from codemods.terraform.scope import Scope
from codemods.terraform.values import Set, Unknown, Value, elements, input_read, is_empty

_GIVE_LISTS = frozenset({"list", "compact", "concat", "flatten", "tolist", "values"})
_GIVE_SETS = frozenset({"set", "setsubtract", "setunion", "toset"})
_MAY_GIVE_NOTHING = frozenset({"join", "one", "replace", "trimspace"})
_NOTHING = ("null", '""', "{}")


class Undecided(Scope):
    """New code has to stay right when someone flips a switch that is constant today."""

    decides = False

    def named(self, reference: hcl.Traversal, bound: Bindings) -> Value:
        if (name := ".".join(reference.names[:2])) in bound:  # a local that the fix will add
            return self.walk(bound[name], reference.steps[1:], bound)
        return super().named(reference, bound)


class Term(NamedTuple):
    """Code, old or new, with what its names mean."""

    expression: hcl.Expression
    module: Module
    names: Bindings = UNBOUND
    decides_count: bool = False  # so a test of it must be known at plan, and none is made lightly

    def at(self, expression: hcl.Expression) -> "Term":
        return self._replace(expression=expression)

    @property
    def value(self) -> Value:
        return self.module.memo(Undecided).evaluate(self.expression, self.names)


def is_set(term: Term, kind: Kind) -> Condition:
    expression = term.expression.unwrapped
    if isinstance(expression, hcl.Literal):
        return ALWAYS if counts(expression.value, kind) else NEVER
    if (split := _by_branch(term, lambda branch: is_set(branch, kind))) is not None:
        return split
    code = bare(expression if isinstance(expression, hcl.Traversal) else term.expression)
    if kind is Kind.FLAG:
        return (f"coalesce({code}, false)",) if shows_null(term) else holds(term.expression)
    if kind is Kind.NUMBER:
        return (f"coalesce({code}, 0) > 0" if may_be_null(term) else f"{operand(code)} > 0",)
    if kind is Kind.MAP:
        if may_be_null(term):
            return _filled_or_null(term.expression)
        return has_elements(term)
    return _has_text(term, kind)


def differs(term: Term, default: str) -> Condition:
    """When a value is set, and is not the one that holds anyway."""
    possible, given = strings(term.value), is_set(term, Kind.VALUE)
    if possible <= {default}:
        return NEVER
    if possible.isdisjoint({None, default}):
        return given
    if (split := _by_branch(term, lambda branch: differs(branch, default))) is not None:
        return split
    code, quoted = bare(term.expression), hcl.quote(default)
    if given != ALWAYS and not isinstance(term.expression.unwrapped, hcl.Traversal):
        return (f"coalesce({code}, {quoted}) != {quoted}",)
    return both(given, (f"{operand(code)} != {quoted}",))


def has_elements(term: Term) -> Condition:
    """When a collection isn't empty."""
    match expression := term.expression.unwrapped:
        case hcl.TupleExpr() | hcl.ObjectExpr():
            return ALWAYS if expression.items else NEVER
        case hcl.Call(name="tolist" | "tomap" | "toset", arguments=(inner,)):
            return has_elements(term.at(inner))
    split = _by_branch(term, has_elements)
    if split is not None:
        return split
    if {bool(elements(outcome)) for outcome in outcomes(term.value)} == {True}:
        return ALWAYS
    if is_empty(term.value) and not roots(term.expression.text):
        return NEVER
    return (f"length({bare(term.expression)}) > 0",)


def may_be_null(term: Term) -> bool:
    """The code shows a null, or this is a field of an input or a library's: callers give null."""
    reads = map(input_read, outcomes(term.value))
    nullable = (variable for variable in library_variables(term) if not _refuses_null(variable))
    return shows_null(term) or any(read and read[1] for read in reads) or any(nullable)


def library_variables(term: Term) -> list[hcl.Block]:
    """Those that the value may be, or be a part of."""
    reads = filter(None, map(input_read, outcomes(term.value)))
    return [each.variable for each, _ in reads if is_open_to_anyone(term.module, each.variable)]


def may_be_unset(term: Term, kind: Kind) -> bool:
    """Whether a caller out of sight could turn off what the code takes to be given."""
    return is_set(term._replace(decides_count=False), kind) != is_set(term, kind) == ALWAYS


def may_be_empty(term: Term) -> bool:
    return any(each == "" or _operation(each) in _MAY_GIVE_NOTHING for each in outcomes(term.value))


def collection_kinds(term: Term) -> set[str | None]:
    """Which of "list" and "set" the value may be; None stands for anything else."""
    return {_collection_kind(each) for each in outcomes(term.value) if each is not None}


def splatted_value(term: Term) -> hcl.Traversal | None:
    """The `x` of `x[*]`, where it is no collection, so that this gives one item or none."""
    read = term.expression.unwrapped
    if not isinstance(read, hcl.Traversal) or not read.steps or not read.steps[-1].is_splat:
        return None
    value = read.prefix(len(read.steps) - 1)
    declared = declared_type(term.at(value).value)
    single = declared and declared.text.startswith(("string", "number", "bool", "object"))
    return value if single else None


def is_switch(count: hcl.Expression) -> Condition | None:
    """The condition of a count that is one or none."""
    match count.unwrapped:
        case hcl.Conditional(condition=test, if_true=then, if_false=otherwise):
            if (then.text, otherwise.text) == ("1", "0"):
                return holds(test)
            if (then.text, otherwise.text) == ("0", "1"):
                return negate(holds(test))
    return None


def _by_branch(term: Term, test: Callable[[Term], Condition]) -> Condition | None:
    """For a conditional, its own condition where one branch settles the matter."""
    choice = term.expression.unwrapped
    if not isinstance(choice, hcl.Conditional):
        return None
    then, otherwise = test(term.at(choice.if_true)), test(term.at(choice.if_false))
    if otherwise == NEVER:
        return both(holds(choice.condition), then)
    if then == NEVER:
        return both(negate(holds(choice.condition)), otherwise)
    return ALWAYS if then == otherwise == ALWAYS else None


def _has_text(term: Term, kind: Kind) -> Condition:
    if (by_count := _optional_resource(term)) is not None:
        return by_count
    if template := _rendered_template(term):
        return is_set(template, kind)
    inputs = list(filter(None, map(input_read, outcomes(term.value))))
    # An input with a default is there to be turned off; a required one is taken to be given.
    optional = any(keys or each.variable.value("default") for each, keys in inputs)
    optional = optional or (not term.decides_count and bool(library_variables(term)))
    nullable = any(keys or not _refuses_null(each.variable) for each, keys in inputs)
    code = operand(bare(term.expression))
    tests = []
    if shows_null(term) or (optional and nullable):
        tests.append(f"{code} != null")
    if kind is Kind.TEXT and (optional or may_be_empty(term)):
        tests.append(f'{code} != ""')
    if len(tests) == 2 and not isinstance(term.expression.unwrapped, hcl.Traversal):
        tests = list(_filled_or_null(term.expression))
    resolved = term.module.resolve(term.expression)
    if tests and resolved is not term.expression.unwrapped and unknown_at_plan(term.value):
        # The local's own condition may be known at plan though its value is not.
        return is_set(term.at(resolved), kind)
    return tuple(tests)


def _filled_or_null(expression: hcl.Expression) -> Condition:
    """When a string or a map that may be null has something in it."""
    code = bare(expression)
    match expression.unwrapped:  # the new `try` does the work of these
        case hcl.Call(name="try", arguments=(first, default)) if default.text in _NOTHING:
            code = bare(first)
        case hcl.Call(name="lookup", arguments=(hcl.Traversal() as table, key, default)):
            if default.text in _NOTHING and key.string and hcl.is_identifier(key.string):
                code = f"{table.text}.{key.string}"
    return (f"try(length({code}), 0) > 0",)


def _optional_resource(term: Term) -> Condition | None:
    """For the idioms that read a resource which may have no instance: whether it has one."""
    read = _first_or_nothing(term.expression)
    if not isinstance(read, hcl.Traversal) or read.root == "module":
        return None
    resource = term.module.target(read)
    if resource is None or (count := resource.value("count")) is None:
        return None
    if any(step.key and step.key.text != "0" for step in read.steps):
        return None
    switch = is_switch(count)
    has_one = (f"length({address(resource)}) > 0",) if switch is None else switch
    template = _rendered_template(term.at(read))
    return both(has_one, is_set(template, Kind.TEXT) if template else ALWAYS)


def _first_or_nothing(expression: hcl.Expression) -> hcl.Expression | None:
    match expression.unwrapped:
        case hcl.Call(name="join", arguments=(_, read)) | hcl.Call(name="one", arguments=(read,)):
            return read
        case hcl.Call(name="try", arguments=(read, default)) if default.text in _NOTHING:
            return read
        case (
            hcl.Call(name="element", arguments=(padded, _)) | hcl.Access(target=padded, steps=(_,))
        ):
            match padded:
                case hcl.Call(name="concat", arguments=(read, hcl.TupleExpr(items=(default,)))):
                    return read if default.text in _NOTHING else None
    return None


def _rendered_template(term: Term) -> Term | None:
    """The template of a `template_file`, which renders as nothing where that is empty."""
    read = term.module.resolve(term.expression)
    if not isinstance(read, hcl.Traversal) or read.names[:2] != ("data", "template_file"):
        return None
    source = term.module.target(read)
    template = source.value("template") if source else None
    if template is None or not roots(template.text).isdisjoint({"count", "each"}):
        return None
    return Term(template, term.module)


def shows_null(term: Term) -> bool:
    return any(map(_gives_null, outcomes(term.value)))


def is_null(expression: hcl.Expression) -> bool:
    return expression.unwrapped.text == "null"


def _gives_null(value: Value) -> bool:
    match declared_type(value):
        case hcl.Call(name="optional", arguments=(_,)):
            return True
    return value is None or _operation(value) == "one"


def _refuses_null(variable: hcl.Block) -> bool:
    nullable = variable.value("nullable")
    return nullable is not None and nullable.text == "false"


def _operation(value: Value) -> str | None:
    return value.operation if isinstance(value, Unknown) else None


def _collection_kind(value: Value) -> str | None:
    declared = declared_type(value)
    made_by = declared.name if isinstance(declared, hcl.Call) else _operation(value)
    loop = isinstance(value, Unknown) and made_by == "for" and value.operands[2] is None
    if loop or isinstance(value, list) or made_by in _GIVE_LISTS:
        return "list"
    return "set" if isinstance(value, Set) or made_by in _GIVE_SETS else None
