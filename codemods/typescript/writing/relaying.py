"""Lets the aliases that a function or class is given get to a resource that it makes."""

from codemods.engine.findings import Declined, Edit
from codemods.typescript.reading.annotations import admits, expanded
from codemods.typescript.reading.declarations import class_with, name_of, parameters_of
from codemods.typescript.reading.literals import WORDS, key_of
from codemods.typescript.reading.located import Located
from codemods.typescript.reading.mappings import keywords
from codemods.typescript.reading.usage import calls_of
from codemods.typescript.sdk.calls import declared_by
from codemods.typescript.sdk.expressions import typescript
from codemods.typescript.sdk.resources import TypeScriptResource
from codemods.typescript.tracing.gates import function_around
from codemods.typescript.writing.entries import with_argument
from codemods.typescript.writing.imports import Imports
from codemods.typescript.writing.items import Brackets
from codemods.typescript.writing.options import option_edits, read_from

_NEW_PARAMETER = "opts"


def relaying(resource: TypeScriptResource, imports: Imports) -> list[Edit]:
    """A function that takes no options gets a last parameter for them. Raises Declined."""
    syntax, call = resource.syntax, resource.syntax.call
    function = function_around(call)
    assert function
    if name := declared_by(function).options:
        aliases = _aliases_in(function, name, call)
        return _given_aliases(resource, function, aliases, imports)
    edits, signature = _new_parameter(function, imports), syntax.signature
    is_child = name_of(function) == "constructor" and call.kind == "new_expression"
    if is_child or syntax.opts or syntax.parameters.unread or not signature.options:
        return edits + _given_aliases(resource, function, f"{_NEW_PARAMETER}?.aliases", imports)
    index = signature.positional.index(signature.options)
    return edits + with_argument(
        call, index, _NEW_PARAMETER, "undefined" if syntax.is_own_class else "{}"
    )


def _aliases_in(function: Located, name: str, at: Located) -> str:
    node = at.file.grafted(name, at.node) if name.isidentifier() else None
    is_seen = any(x.is_parameter and x.place.function == function for x in at.lookup(name))
    if aliases := node and is_seen and read_from(at.at(node), "aliases"):
        return aliases
    raise Declined(
        f"Hand the `aliases` of the options on at {at.file.path}:{at.file.line(at.start)}."
    )


def _given_aliases(
    resource: TypeScriptResource, function: Located, aliases: str, imports: Imports
) -> list[Edit]:
    # Options that several children share get the aliases once.
    parent = resource.options.get("parent")
    around = typescript(parent).enclosing("object") if parent else None
    shared = Located(around.file, around.node) if around else None
    has_own = "aliases" in resource.options.given  # which would overwrite the shared ones
    if shared and function.holds(shared) and _has_room(shared) and not has_own:
        return Brackets(shared).append([f"aliases: {aliases}"])
    is_alone = not (has_own or resource.options.unread)
    return option_edits(
        resource.syntax, "aliases", aliases if is_alone else [f"...({aliases} ?? [])"], imports
    )


def _has_room(options: Located) -> bool:
    given, outer = keywords(options), options.outer
    casts = (x.children[-1] for x in options.ancestors if outer.holds(x) and x.children[1:])
    types = [
        x for each in (*casts, outer.parent.get("type")) if each for x in expanded(each).options
    ]
    is_free = not given.unread and "aliases" not in given.entries
    return is_free and all(admits(each, "aliases") for each in types)


def _new_parameter(function: Located, imports: Imports) -> list[Edit]:
    declared, file = parameters_of(function), function.file
    # Its callers, or the type that it must have, may already give that place a meaning.
    is_bound = (
        calls_of(function)[1] or function.outer.parent.get("type") or _has_overloads(function)
    )
    if (
        is_bound
        or any(each.is_rest for each in declared)
        or any(each.code in (_NEW_PARAMETER, "arguments") for each in function.within(*WORDS))
    ):
        cls = class_with(function) if name_of(function) == "constructor" else None
        place = f"{file.path}:{file.line(function.start)}"
        raise Declined(
            f"Give `{name_of(cls or function)}` at {place} a parameter for options, "
            "and hand them on."
        )
    code = _NEW_PARAMETER
    if file.is_typed:
        kind = "Component" if name_of(function) == "constructor" else "Custom"
        code += f"?: {imports.name(f'pulumi.{kind}ResourceOptions', is_type=True)}"
    if only := function.get("parameter"):
        return [only.replaced(f"({only.code}, {code})")]
    return Brackets(function["parameters"]).append([code])


def _has_overloads(function: Located) -> bool:
    signatures = function.file.nodes("function_signature", "method_signature")
    return any(key_of(each) == name_of(function) for each in signatures)
