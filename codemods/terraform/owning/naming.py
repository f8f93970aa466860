"""Which live objects a value names: by reference, through a look-up, or by spelling a name."""

from collections.abc import Iterator

import hcl_rewrite as hcl
from codemods.catalogue.owners import owners
from codemods.owners.claims import Choice
from codemods.owners.conditions import ALWAYS, Is, Test, both, negate
from codemods.owners.names import Made, Name, looked_up, scoped, spelled
from codemods.renames.model import Code, Form, Ref
from codemods.terraform import values
from codemods.terraform.addresses import Every, Segment, spell
from codemods.terraform.evaluator import Bindings
from codemods.terraform.instances import repetition
from codemods.terraform.module import address
from codemods.terraform.origins import bare
from codemods.terraform.owning.existence import holds, possible_instances
from codemods.terraform.scope import Instance, Placed, Scope
from codemods.terraform.values import ANY_KEY, Unknown, Value, form_of, text_or_none

_MAX_HOPS = 12
_PICK_ONE = frozenset({"try", "coalesce", "tostring", "nonsensitive"})
_KEEP_ITEMS = frozenset(
    {"coalescelist", "compact", "concat", "distinct", "flatten", "setunion", "sort", "tolist"}
    | {"toset", "values", "one"}
)
_INDEX = values.fixed("count.index")
_OF_AN_INSTANCE = (Code("each.key("), Code("each.value("), *_INDEX.form)


def named(value: Value, hops: int = _MAX_HOPS) -> Iterator[Choice]:
    """A list names all that its items do."""
    value = bare(value)
    if isinstance(value, list | values.Set):
        return (choice for item in values.elements(value) for choice in named(item, hops))
    if value in (None, "") or value is values.FAILED:
        return iter(())
    followed = list(_followed(value, hops - 1)) if isinstance(value, Unknown) and hops else []
    return iter(followed or [(by_value(value), ALWAYS)])


def by_value(value: Value) -> Name:
    code = value.code if isinstance(value, Unknown) else None
    shown = " ".join(code.text.split()) if code else ""
    form = form_of(value)
    return spelled(form, f"`{shown}`" if 0 < len(shown) < 60 else "", varies(form))


def varies(form: Form) -> bool:
    return any(x in _OF_AN_INSTANCE or (isinstance(x, Ref) and "[*]" in x.key) for x in form)


def own_name(instance: Instance, key: Value = None, hops: int = _MAX_HOPS) -> Name:
    """`key` is the code's, where it picks an instance that can't be told."""
    address_, block, scope, bound = instance
    unread = frozenset(at for at, step in enumerate(address_) if step.key is Every.KEY)
    keys: list[object] = [step.key for step in address_]
    if keys[-1] is Every.KEY:
        keys[-1] = form_of(_own_key(bound) if key is None else key)
    *_, root = scope.outwards()
    made = Made((root, *(step.name for step in address_)), tuple(keys), unread)
    naming, shown = owners().naming, spell(address_).removesuffix("[*]")
    if adopted := naming.adopters.get(block.labels[0]):
        for name, _ in named(instance.argument(adopted[0]), hops):
            if name.made:
                return (name.part(adopted[1]) if adopted[0] == "vpc_id" else name)._replace(
                    shown=shown
                )
    argument = instance.argument(naming.names_of(block.labels[0])[0])
    given = [name for name, _ in named(argument, hops)]
    form = given[0].form if len(given) == 1 else None
    name = Name(form, made, shown, None, bool(unread))
    return _scoped(name, instance, hops) if form else name


def _scoped(name: Name, instance: Instance, hops: int) -> Name:
    def names(argument: str) -> list[Name]:
        return [each for each, _ in named(instance.argument(argument), hops)]

    return scoped(name, instance.block.attributes, names)


def _own_key(bound: Bindings) -> Value:
    return values.index(bound["each"], "key") if "each" in bound else _INDEX


def _followed(value: Unknown, hops: int) -> Iterator[Choice]:
    match value.operation, value.operands:
        case "if", (condition, then, otherwise):
            test = holds(condition)
            yield from _one_of(value, [(then, test), (otherwise, negate(test))], hops)
        case operation, (first, *others) if operation in _PICK_ONE:
            falls_back = Is((operation, form_of(first)))
            yield from _one_of(value, [(first, ALWAYS), *((x, falls_back) for x in others)], hops)
        case operation, operands if operation in _KEEP_ITEMS:
            yield from (choice for operand in operands for choice in named(operand, hops))
        case ("join", ("", items)) | ("element", (items, 0)):
            yield from named(items, hops)
        case "text", (prefix, email) if prefix == owners().naming.principal_prefix:
            yield from (each for each in named(email, hops) if each[0].made)
        case "for", (_, True, _, item) if _is_followed(item):
            yield from named(item, hops)
        case _ if (found := _of_block(value, hops)) is not None:
            yield from found
        case ("index", (items, 0)) if _is_splat(items):
            yield from named(items, hops)
        case (("index" | "element"), (items, key)) if key is ANY_KEY or key == _INDEX:
            yield from _any_of(items, hops)
        case "key", (items,) if isinstance(x := bare(items), Unknown) and x.operation == "toset":
            yield from _any_of(items, hops)


def _one_of(choice: Value, options: list[tuple[Value, Test]], hops: int) -> Iterator[Choice]:
    is_per_instance = varies(form_of(choice))
    for option, test in options:
        for name, inner in named(option, hops):
            yield name._replace(varies=name.varies or is_per_instance), both(test, inner)


def _any_of(items: Value, hops: int) -> Iterator[Choice]:
    """A list that can't be read has one name for itself and for each of its items."""
    return ((name._replace(varies=True), test) for name, test in named(items, hops))


def _is_splat(value: Value) -> bool:
    return isinstance(value := bare(value), Unknown) and value.operation in ("for", *_KEEP_ITEMS)


def _is_followed(item: Value) -> bool:
    """Else its form has only the loop's variable, whatever the loop is over."""
    whole, steps = _steps(item)
    return isinstance(whole, Placed) or steps == [ANY_KEY]


def _steps(value: Value) -> tuple[Value, list[Value]]:
    match value := bare(value):
        case Unknown(operation="index" | "attribute", operands=(target, key)):
            whole, steps = _steps(target)
            return whole, [*steps, key]
        case Unknown(operation="one", operands=(target,)) if isinstance(bare(target), Placed):
            return bare(target), [ANY_KEY]
        case Unknown(operation="values", operands=(target,)) if isinstance(bare(target), Placed):
            return bare(target), []
    return value, []


def _of_block(value: Unknown, hops: int) -> list[Choice] | None:
    """Of an attribute of a resource or a data source."""
    handle, steps = _steps(value)
    if not isinstance(handle, Placed) or not handle.block or handle.block.type == "module":
        return None
    scope, block = handle.scope, handle.block
    by = repetition(scope.module, block)
    key = steps.pop(0) if steps and by and by.by != "enabled" else None
    if len(steps) != 1 or not isinstance(attribute := steps[0], str):
        return None
    found = [
        choice
        for instance in _picked(scope, block, key)
        for choice in _attribute(instance, key, attribute, hops)
    ]
    if isinstance(key, Unknown) and len(found) > 1:
        return [(name._replace(varies=True), test) for name, test in found] * (key is ANY_KEY)
    return found


def _picked(scope: Scope, block: hcl.Block, key: Value) -> Iterator[Instance]:
    for own, bound, _, _ in possible_instances(scope, block):
        if own is Every.KEY and not isinstance(key, Unknown) and isinstance(key, str | int):
            own = key
            bound = {
                name: {**inner, "index" if name == "count" else "key": key}
                for name, inner in bound.items()
                if isinstance(inner, dict)
            }
        elif own is not Every.KEY and text_or_none(key) not in (None, text_or_none(own)):
            continue
        yield Instance((*scope.prefix, Segment(address(block), own)), block, scope, bound)


def _attribute(instance: Instance, key: Value, attribute: str, hops: int) -> Iterator[Choice]:
    naming, block = owners().naming, instance.block
    kind = block.labels[0]
    names = naming.names_of(kind)
    if (
        block.type == "resource"
        and (which := naming.vpc_defaults.get(attribute))
        and kind not in naming.adopters
    ):
        yield own_name(instance, None if key is ANY_KEY else key, hops).part(which), ALWAYS
    elif attribute not in names:
        yield from named(instance.argument(attribute), hops)
    elif block.type == "data":
        given = (x for name in names if (x := instance.argument(name)) is not None)
        for name, test in named(next(given, None), hops):
            yield name if name.made else _scoped(looked_up(name, kind), instance, hops), test
    elif link := naming.stand_in(kind):
        yield from named(instance.argument(link), hops)
    else:
        yield own_name(instance, None if key is ANY_KEY else key, hops), ALWAYS
