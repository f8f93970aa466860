"""The type that the code declares for a value, as far as it shows without the compiler."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from codemods.typescript.reading.declarations import base_of, parameters_of
from codemods.typescript.reading.literals import key_of
from codemods.typescript.reading.located import Definition, Located
from codemods.typescript.reading.names import is_providers
from codemods.typescript.reading.syntax import CLASSES, FUNCTIONS

ITERATING = ("map", "flatMap", "forEach", "filter", "some", "every", "find")

_MAX_DEPTH = 12
_LISTS = ("Array", "ReadonlyArray")
_PARTS = (
    *("pair", "object", "array", "ternary_expression", "parenthesized_expression"),
    "satisfies_expression",
)
_MAPPED = ("Partial", "Required", "Readonly", "Omit", "Pick")
_HOMES = {  # of the options that just one of the SDK's types has
    **dict.fromkeys(
        ("additionalSecretOutputs", "deleteBeforeReplace", "import"), "CustomResourceOptions"
    ),
    "providers": "ComponentResourceOptions",
}


class Typed(NamedTuple):
    options: list[Located]  # the sides of a union, without `undefined` and `null`
    is_optional: bool = False
    is_sdks: bool = False  # that of an argument of a provider's, which has no `options` here

    @property
    def required(self) -> Typed:
        return self._replace(is_optional=False)


def type_name(type_: Located) -> str:
    """Of a type from outside the project: `pulumi.Input`, `Record`."""
    return (type_["name"] if type_.kind == "generic_type" else type_).qualified_name


def type_arguments(code: Located) -> list[Located]:
    return given.children if (given := code.get("type_arguments")) else []


def types_in(type_: Located) -> list[Located]:
    """The names of types that it is written with."""
    names = type_.within("type_identifier", "nested_type_identifier")
    return [each for each in names if each.parent.kind != "nested_type_identifier"]


def may_resolve_to_undefined(value: Located) -> bool:
    """Whether its type admits an Output of `undefined`, as those of optional arguments do."""
    typed = declared_type(value) or Typed([])
    lifted = (x for x in typed.options if type_name(x).startswith("pulumi."))
    inner = (expanded(each) for type_ in lifted for each in type_arguments(type_))
    return typed.is_sdks or any(each.is_optional for each in inner)


def is_list_of_strings(value: Located) -> bool | None:
    """None if it has no declared type."""
    items = _item(typed := declared_type(value)) or Typed([])
    return typed and not items.is_optional and {x.code for x in items.options} == {"string"}


def is_declared_as_input(value: Located) -> bool:
    """Whether the literal that it is a part of has a declared type, which may hold Outputs."""
    holder = next(x for x in value.ancestors if x.kind not in _PARTS)
    if holder.kind == "arguments":
        definitions = holder.parent.method[0].definitions
    else:
        definitions = holder["left"].definitions if holder.get("left") else holder.binds
    notes = [each.annotation for each in definitions if each.annotation]
    notes += holder.children[1:] if holder.kind == "as_expression" else []
    return any(map(types_in, notes))


def expanded(type_: Located, depth: int = _MAX_DEPTH) -> Typed:
    """With the project's own names replaced by their declarations."""
    if type_.code in ("undefined", "null", "void"):
        return Typed([], True)
    if not depth:
        return Typed([type_])
    if type_.kind in ("union_type", "parenthesized_type", "readonly_type", "type_annotation"):
        parts = [expanded(each, depth - 1) for each in type_.children]
        return _united(parts) or Typed([])
    if type_.kind == "lookup_type":
        owner, key = type_.children
        name = key.children[0].string if key.kind == "literal_type" else None
        found = _field(expanded(owner, depth - 1), name, depth - 1) if name else None
        return found or Typed([type_])
    definition = (type_["name"] if type_.kind == "generic_type" else type_).definition
    if definition and definition.node.kind == "type_alias_declaration":
        return expanded(definition.place["value"], depth - 1)
    return Typed([definition.place if definition else type_])


def declared_type(value: Located, depth: int = _MAX_DEPTH) -> Typed | None:
    if not (depth and value.file.is_typed):
        return None
    depth -= 1
    if value.kind == "as_expression" and value.children[1:]:
        return expanded(value.children[1])
    if (bare := value.bare) is not value:
        return declared_type(bare, depth)
    if value.operator in ("??", "||") and not value["right"].resolved().members:
        left = declared_type(value["left"], depth)
        return left and left._replace(is_optional=value["right"].is_null)
    if value.called:
        return _result(value, depth)
    if definitions := value.definitions:
        noted = next((each for each in definitions if each.annotation), value.definition)
        return _bound(noted, depth) if noted else None
    if (found := value.access) and (owner := declared_type(found[0], depth)):
        return _field(owner, found[1], depth)
    return None


def admits(type_: Located, name: str, depth: int = _MAX_DEPTH) -> bool:
    """Whether a type of options surely has that one."""
    outside, given = type_name(type_), type_arguments(type_)
    parts = _bases(type_)
    is_sdks = outside.startswith("pulumi.") and outside.endswith(
        _HOMES.get(name, "ResourceOptions")
    )
    if outside in _MAPPED and given:
        is_listed = any(x.string == name for each in given[1:] for x in each.within("string"))
        parts = given[:1] if is_listed == (outside == "Pick") else []
    elif is_sdks or type_.code == "any" or _member(type_, name, depth):
        return True
    inner = (x for each in parts for x in expanded(each).options)
    return depth > 0 and any(admits(each, name, depth - 1) for each in inner)


def key_type(type_: Located, name: str) -> Typed | None:
    """What a type of the project's own, or of a provider's arguments, declares for a key."""
    return _member(type_, name, _MAX_DEPTH)


def casts_of(value: Located) -> list[Located]:
    """The types after each `as` and `satisfies` around it, and in each `<Type>` before it."""
    outer = value.outer
    around = [x for x in value.bare.ancestors if outer.holds(x) and x.node.bare is value.node.bare]
    found = (x for each in around for x in each.children if x.node.bare is not value.node.bare)
    types = (x.children[0] if x.kind == "type_arguments" else x for x in found)
    return [each for each in types if each.code != "const"]


def lacks(type_: Located, name: str, depth: int = _MAX_DEPTH) -> bool:
    """Whether a type of object surely has no such key."""
    outside, given, parts = type_name(type_), type_arguments(type_), _bases(type_)
    if outside in _MAPPED and given:
        is_listed = any(x.string == name for each in given[1:] for x in each.within("string"))
        is_spelled = not any(map(types_in, given[1:]))
        if (outside == "Omit" and is_listed) or (outside == "Pick" and is_spelled):
            return is_listed == (outside == "Omit")
        parts = given[:1]
    elif type_.kind in ("object_type", "interface_declaration"):
        members = (type_.get("body") or type_).children
        if any(each.kind == "index_signature" or key_of(each.node) == name for each in members):
            return False
    elif type_.kind != "intersection_type":
        return False
    inner = [x for each in parts for x in expanded(each).options]
    return len(inner) >= len(parts) and depth > 0 and all(lacks(x, name, depth - 1) for x in inner)


def items_source(definition: Definition) -> Located | None:
    """The list that a loop's variable, or the first parameter of a callback, goes through."""
    place = definition.place
    if place.kind == "for_in_statement":
        return place["right"] if "of" in place.node.tokens else None
    if definition.is_parameter and parameters_of(function := place.function)[0].place == place:
        owner, method = function.outer.parent.parent.method
        return owner if method in ITERATING else None
    return None


def default_of(definition: Definition) -> Located | None:
    """What a parameter, or a name in a pattern, has in place of `undefined`."""
    word = definition.place.at(definition.binding.word)
    if word.parent.kind in ("object_assignment_pattern", "assignment_pattern"):
        return word.parent["right"]
    is_whole = definition.is_parameter and definition.binding.target is word.node
    return definition.place.get("value") if is_whole else None


def _bound(definition: Definition, depth: int) -> Typed | None:
    place, whole = definition.place, None
    if note := definition.annotation:
        whole = expanded(note)
        if definition.is_parameter and place.get("value"):
            whole = whole.required
        elif "?" in place.node.tokens:
            whole = whole._replace(is_optional=True)
    elif source := definition.source:
        whole = declared_type(source, depth)
    elif listed := items_source(definition):
        whole = _item(declared_type(listed, depth))
    return _part(whole, place.at(definition.binding.word), definition, depth)


def _part(whole: Typed | None, part: Located, definition: Definition, depth: int) -> Typed | None:
    """Of a part of the pattern that is given the whole."""
    if whole is None or part.node is definition.binding.target:
        return whole
    around, found = part.parent, _part(whole, part.parent, definition, depth)
    if "rest_pattern" in (part.kind, around.kind):  # It has no key that the whole lacks.
        return found if around.kind in ("object_pattern", "rest_pattern") else None
    if around.kind == "object_pattern":
        key = key_of(part.node)
        return _field(found.required, key, depth) if found and key else None
    if around.kind in ("object_assignment_pattern", "assignment_pattern"):
        return found and found.required
    return found if around.kind == "pair_pattern" else None


def _result(call: Located, depth: int) -> Typed | None:
    owner, method = call.method
    given = type_arguments(call)
    if method in ("getObject", "requireObject") and given:
        return Typed(expanded(given[0]).options, method == "getObject")
    if method in ("filter", "slice"):
        return declared_type(owner, depth)
    target = call.called.resolved() if call.called else call
    if call.kind == "new_expression":
        return Typed([target])
    note = target.get("return_type") if target.kind in FUNCTIONS else None
    return expanded(note) if note else None


def _item(listed: Typed | None) -> Typed | None:
    def item(type_: Located) -> Typed | None:
        if type_.kind == "array_type":
            return expanded(type_.children[0])
        given = type_arguments(type_)
        return expanded(given[0]) if given and type_name(type_) in _LISTS else None

    return _united(map(item, listed.options)) if listed else None


def _field(owner: Typed, name: str, depth: int) -> Typed | None:
    if owner.is_sdks:
        return owner._replace(is_optional=True)
    found = _united(_member(each, name, depth - 1) for each in owner.options) if depth > 0 else None
    return found and found._replace(is_optional=found.is_optional or owner.is_optional)


def _member(type_: Located, name: str, depth: int) -> Typed | None:
    outside, given = type_name(type_), type_arguments(type_)
    if outside in _MAPPED and given:
        found = _field(expanded(given[0]), name, depth)
        if found and outside in ("Partial", "Required"):
            return found._replace(is_optional=outside == "Partial")
        return found
    if is_providers(outside) and (outside.endswith("Args") or ".types.input." in outside):
        return Typed([], True, is_sdks=True)
    if outside == "Record" and given[1:]:
        return expanded(given[1])._replace(is_optional=True)
    body = type_ if type_.kind == "object_type" else type_.get("body")
    for member in body.children if body else ():
        if key_of(member.node) == name and (note := member.get("type")):
            found = expanded(note)
            return found._replace(is_optional=found.is_optional or "?" in member.node.tokens)
    inherited = (_field(expanded(base), name, depth) for base in _bases(type_))
    return next(filter(None, inherited), None)


def _bases(type_: Located) -> list[Located]:
    if type_.kind in CLASSES:
        return list(filter(None, [base_of(type_)]))
    if type_.kind == "intersection_type":
        return type_.children
    return [
        x for each in type_.children if each.kind == "extends_type_clause" for x in each.children
    ]


def _united(parts: Iterable[Typed | None]) -> Typed | None:
    found = list(parts)
    known = [each for each in found if each]
    if not known or len(known) < len(found):
        return None
    is_optional = any(each.is_optional for each in known)
    if any(each.is_sdks for each in known):
        return Typed([], is_optional, is_sdks=True)
    return Typed([x for each in known for x in each.options], is_optional)
