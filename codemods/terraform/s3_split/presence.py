"""When an inline value or dynamic block counts as set, as a condition that reads naturally."""

from collections.abc import Callable

import hcl_rewrite as hcl
from codemods.catalogue.s3.tree import Kind
from codemods.catalogue.s3.values import counts
from codemods.terraform.known import unknown_at_plan
from codemods.terraform.module import address
from codemods.terraform.s3_split.code import bare, operand, roots
from codemods.terraform.s3_split.conditions import ALWAYS, NEVER, Condition, both, holds, negate
from codemods.terraform.tracing import Term, declared_type, is_null, origins
from hcl_rewrite.strings import is_identifier

_MAY_GIVE_NOTHING = frozenset({"join", "one", "replace", "trimspace"})
_NOTHING = ("null", '""', "{}")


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
    if all(_is_filled(origin) for origin in origins(term)) and any(origins(term)):
        return ALWAYS
    return (f"length({bare(term.expression)}) > 0",)


def may_be_null(term: Term) -> bool:
    """The code shows a null, or this is a field of an input: callers fill those with null."""
    return shows_null(term) or any(each.variable and each.keys for each in origins(term))


def may_be_empty(term: Term) -> bool:
    return any(map(_may_be_empty, origins(term)))


def collection_kinds(term: Term) -> set[str | None]:
    """Which of "list" and "set" the value may be; None stands for anything else."""
    return {_collection_kind(origin) for origin in origins(term) if not is_null(origin.expression)}


def splatted_value(term: Term) -> hcl.Traversal | None:
    """The `x` of `x[*]`, where it is no collection, so that this gives one item or none."""
    read = term.expression.unwrapped
    if not isinstance(read, hcl.Traversal) or not read.steps or not read.steps[-1].is_splat:
        return None
    value = read.prefix(len(read.steps) - 1)
    declared = declared_type(term.at(value))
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
    found = list(origins(term))
    # An input with a default is there to be turned off; a required one is taken to be given.
    optional = any(x.variable and (x.keys or x.variable.value("default")) for x in found)
    code = operand(bare(term.expression))
    tests = []
    if shows_null(term) or (optional and not all(map(_refuses_null, found))):
        tests.append(f"{code} != null")
    if kind is Kind.TEXT and (optional or may_be_empty(term)):
        tests.append(f'{code} != ""')
    if len(tests) == 2 and not isinstance(term.expression.unwrapped, hcl.Traversal):
        tests = list(_filled_or_null(term.expression))
    resolved = term.module.resolve(term.expression)
    if tests and resolved is not term.expression.unwrapped and unknown_at_plan(term):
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
            if default.text in _NOTHING and key.string and is_identifier(key.string):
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
    return any(_gives_null(origin) for origin in origins(term))


def _gives_null(origin: Term) -> bool:
    if origin.variable:
        declared = declared_type(origin)
        optional = isinstance(declared, hcl.Call) and declared.name == "optional"
        return optional and len(declared.children if declared else ()) == 1
    made = origin.expression
    return not origin.path and (
        is_null(made) or (isinstance(made, hcl.Call) and made.name == "one")
    )


def _refuses_null(origin: Term) -> bool:
    if not origin.variable:
        return True
    nullable = origin.variable.value("nullable")
    return nullable is not None and nullable.text == "false" and not origin.keys


def _may_be_empty(origin: Term) -> bool:
    made = origin.expression
    return made.string == "" or (isinstance(made, hcl.Call) and made.name in _MAY_GIVE_NOTHING)


def _is_filled(origin: Term) -> bool:
    made = origin.expression
    return isinstance(made, hcl.TupleExpr | hcl.ObjectExpr) and bool(made.items)


def _collection_kind(origin: Term) -> str | None:
    made = declared_type(origin) if origin.variable else None if origin.path else origin.expression
    match made:
        case hcl.TupleExpr() | hcl.ForExpr(key=None):
            return "list"
        case hcl.Call(name="list" | "compact" | "concat" | "flatten" | "tolist" | "values"):
            return "list"
        case hcl.Call(name="set" | "setsubtract" | "setunion" | "toset"):
            return "set"
    return None
