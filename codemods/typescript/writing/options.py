"""Adds an option to any resource, without changing an object that others may share."""

from collections.abc import Sequence

from codemods.engine.findings import Declined, Edit
from codemods.typescript.reading.annotations import (
    Typed,
    admits,
    casts_of,
    declared_type,
    expanded,
    key_type,
    type_name,
    types_in,
)
from codemods.typescript.reading.changing import settled
from codemods.typescript.reading.declarations import Parameter, parameters_of
from codemods.typescript.reading.effects import effects
from codemods.typescript.reading.literals import key_of
from codemods.typescript.reading.located import Located
from codemods.typescript.reading.mappings import is_spread, keywords, value_of
from codemods.typescript.reading.usage import function_called
from codemods.typescript.sdk.calls import SdkCall, resource_of
from codemods.typescript.sdk.objects import written_objects
from codemods.typescript.sdk.options import merge_operands
from codemods.typescript.writing.entries import SHORTHAND, replaced, with_argument
from codemods.typescript.writing.fitting import has_room, takes
from codemods.typescript.writing.imports import Imports
from codemods.typescript.writing.items import Brackets
from codemods.typescript.writing.margins import flush
from codemods.typescript.writing.operators import Binds, operand, spread
from codemods.typescript.writing.rendering import key, list_code
from codemods.typescript.writing.style import style_of

Code = str | Sequence[str]
"""A scalar, or elements for a list."""

_MAX_DEPTH = 8
_LIST_METHODS = ("map", "flatMap", "filter")


def option_edits(
    resource: SdkCall, name: str, code: Code, imports: Imports, *, has_new_parameter: bool = False
) -> list[Edit]:
    """Set a scalar option unless the user's do, or add to a list option. Raises Declined."""
    call, signature, opts = resource.call, resource.signature, resource.opts
    if spreads := [
        each
        for each in call.members
        if is_spread(each) and not (opts and call.holds(opts) and opts.end < each.start)
    ]:
        raise Declined(
            f"The code doesn't show whether `{spreads[0].excerpt}` holds the options. "
            "Pass them as an argument of their own."
        )
    if signature.options not in signature.positional and not has_new_parameter:
        raise Declined(f"`{resource.type}` takes no options. Give it an `opts` parameter.")
    index = (*signature.positional, signature.options).index(signature.options)
    declared = _declared(call)
    if parameter := next(iter(declared[index:]), None):
        _require_room(resource, parameter, name)
    if opts and not opts.is_null:
        may_merge = not (
            parameter and parameter.annotation and _asks_for_more(parameter.annotation)
        )
        return _added(opts.outer, name, code, imports, may_merge)
    ours = style_of(call.file).braces([_entry(call, name, code)])
    if opts:
        return [replaced(opts.outer, ours)]
    # A parameter of the project's own may have a default, which `undefined` keeps.
    return with_argument(call, index, ours, "undefined" if declared else "{}")


def argument_edits(resource: SdkCall, name: str, elements: Sequence[str]) -> list[Edit]:
    """Add elements to a list that a call is given, or give it one. Raises Declined."""
    call, (parameter, _, field) = resource.call, name.partition(".")
    if not field and parameter not in resource.signature.positional:
        return _property_edits(resource, name, elements)
    index, given = resource.signature.positional.index(parameter), resource.parameters
    value, declared, edits = given.entries.get(parameter), _declared(call)[index:], None
    whole = (
        style_of(call.file).braces([_entry(call, field, elements)])
        if field
        else list_code(elements)
    )
    if value is None or value.is_null:
        if not given.unread and not (declared and _has_default(declared[0])):
            edits = [replaced(value, whole)] if value else with_argument(call, index, whole)
    elif not field:
        edits = _extended(value.outer, parameter, elements)
    elif not (edits := _inside(value.outer, field, elements)) and not _may_hold(value, field):
        edits = [
            replaced(
                value.outer,
                style_of(call.file).braces(
                    [spread(flush(value.outer)), _entry(call, field, elements)]
                ),
            )
        ]
    if not edits:
        raise Declined(
            f"The code doesn't show what `{field or parameter}` is given. Add the alias to that."
        )
    return edits


def _property_edits(resource: SdkCall, name: str, elements: Sequence[str]) -> list[Edit]:
    """Of a provider's resource, where any value may be an Output, which can't be spread."""
    call, given, word = resource.call, resource.arguments, key(name)
    value = given.entries.get(name)
    is_own = resource.args is None or resource.args.bare.kind == "object"
    if is_own and value and call.holds(value) and name not in given.overridable:
        edits = _extended(value, word, elements) if _is_list(value) else None
    else:
        is_absent = is_own and not (value or given.unread)
        edits = argument_edits(resource, f"args.{word}", elements) if is_absent else None
    if not edits:
        raise Declined(f"The code doesn't show what `{word}` is given. Add the entries to that.")
    return edits


def _may_hold(value: Located, name: str, depth: int = _MAX_DEPTH) -> bool:
    """Whether an object that is spread may have the key."""
    held = settled(value)
    if held.is_null or not depth:
        return not held.is_null
    if held.kind == "object":
        return any(_may_bring(each, name, depth - 1) for each in held.members)
    if held.kind == "ternary_expression" or held.operator in ("&&", "||", "??"):
        return any(_may_hold(x, name, depth - 1) for x in held.sides[held.operator == "&&" :])
    return True


def read_from(owner: Located, name: str) -> str | None:
    """The code for a key of a variable, if the compiler is sure to accept that."""
    declared = declared_type(owner)
    if not owner.dotted or effects(owner):
        return None
    if not owner.file.is_typed:
        return f"{owner.dotted}?.{name}"
    if declared is None or not declared.options or not _has(declared, name):
        return None
    is_optional = declared.is_optional or "?." in owner.code
    return f"{operand(owner.code or owner.dotted, Binds.ATOM)}{'?.' if is_optional else '.'}{name}"


def _added(opts: Located, name: str, code: Code, imports: Imports, may_merge: bool) -> list[Edit]:
    if edits := _inside(opts, name, code):
        return edits
    style, theirs, ours = style_of(opts.file), flush(opts), _entry(opts, name, code)
    is_scalar = isinstance(code, str)
    if _is_unset(opts, name) if is_scalar else not _may_hold(opts, name):
        return [replaced(opts, style.braces([spread(theirs), ours]))]
    # A later entry wins, and so does one that is `undefined`.
    if is_scalar and not _may_require(opts, name):
        return [replaced(opts, style.braces([ours, spread(theirs)]))]
    if (is_scalar or not may_merge) and (carried := _carried(opts, name, code)):
        return [replaced(opts, style.braces([spread(theirs), carried]))]
    if not may_merge:
        step = "Set" if is_scalar else "Add to"
        raise Declined(f"The code doesn't show what `{opts.excerpt}` holds. {step} its `{name}`.")
    sides = [style.braces([ours]), theirs] if is_scalar else [theirs, style.braces([ours])]
    return [replaced(opts, f"{imports.name('pulumi.merge_options')}({', '.join(sides)})")]


def _inside(opts: Located, name: str, code: Code) -> list[Edit] | None:
    """Write into an object that this resource alone has."""
    if operands := merge_operands(opts.bare):
        # Later operands win, so a scalar may go only into the first.
        usable = list(operands[:1] if isinstance(code, str) else reversed(operands))
        usable.sort(key=lambda side: all(key_of(x.node) != name for x in side.bare.members))
        return next(filter(None, (_inside(side, name, code) for side in usable)), None)
    casts = (x for x in opts.bare.ancestors if opts.holds(x))
    is_frozen = any("const" in each.node.tokens for each in casts) and not isinstance(code, str)
    is_open = not is_frozen and all(has_room(each, name, code) for each in casts_of(opts))
    return _inline(opts.bare, name, code) if opts.bare.kind == "object" and is_open else None


def _inline(listing: Located, name: str, code: Code) -> list[Edit] | None:
    members, brackets, ours = listing.members, Brackets(listing), _entry(listing, name, code)
    bringers = [each for each in members if _may_bring(each, name)]
    if not bringers:
        return brackets.append([ours])
    last = bringers[-1]
    if key_of(last.node) == name:
        if not isinstance(code, str):
            return _extended(value_of(last), name, code)
        return [replaced(value_of(last), code)] if value_of(last).resolved().is_null else None
    if any(key_of(each.node) == name for each in bringers):
        return None
    if isinstance(code, str):
        if _is_unset(listing, name):
            return brackets.append([ours])
        if not _may_require(listing, name):
            return brackets.insert(members.index(bringers[0]), [ours])
    carried = bringers == [last] and is_spread(last) and _carried(last.children[0], name, code)
    return brackets.append([carried]) if carried else None


def _carried(options: Located, name: str, code: Code) -> str | None:
    """An entry that overwrites their list with a longer one, or their scalar if that is unset."""
    # `dependsOn` may be one resource, or an Output, which can't be spread.
    theirs = name != "dependsOn" and read_from(options, name)
    if theirs and isinstance(code, str):
        return _entry(options, name, f"{theirs} ?? {operand(code, Binds.OPERATOR)}")
    return _entry(options, name, [f"...({theirs} ?? [])", *code]) if theirs else None


def _extended(value: Located, name: str, elements: Sequence[str]) -> list[Edit] | None:
    if value.bare.kind == "array" and all(takes(expanded(x), elements) for x in casts_of(value)):
        return Brackets(value.bare).append(elements)
    if value.is_null:
        return [replaced(value, list_code(elements))]
    code = flush(value)
    if resource_of(value) or value.bare.kind == "this":
        first = code
    elif _is_list(value):
        first = spread(code)
    elif name != "dependsOn" and (value.dotted or value.kind == SHORTHAND):
        is_there = (declared := declared_type(value)) is not None and not declared.is_optional
        first = spread(code if is_there else f"{operand(code, Binds.OPERATOR)} ?? []")
    else:
        return None
    return [replaced(value, list_code([first, *elements]))]


def _is_list(value: Located, depth: int = _MAX_DEPTH) -> bool:
    held = value.resolved(despite_mutation=True)
    if held.kind == "ternary_expression":
        return bool(depth) and all(_is_list(each, depth - 1) for each in held.sides)
    if held.operator in ("??", "||") and held["right"].bare.kind == "array":
        declared = declared_type(held["left"])
        return declared is not None and _is_array(declared.required)
    if held.kind == "array" or (held.method[1] in _LIST_METHODS and "?." not in held.code):
        return True
    return (declared := declared_type(value)) is not None and _is_array(declared)


def _is_array(declared: Typed) -> bool:
    return not declared.is_optional and all(x.kind == "array_type" for x in declared.options)


def _may_bring(entry: Located, name: str, depth: int = _MAX_DEPTH) -> bool:
    if is_spread(entry):
        return _may_hold(entry.children[0], name, depth)
    return key_of(entry.node) in (name, None)


def _may_require(opts: Located, name: str, depth: int = _MAX_DEPTH) -> bool:
    """Whether its type may say that the key is there. Then no entry for it may stand before it."""
    if not (depth and opts.file.is_typed):
        return False
    if declared := declared_type(opts):
        mapped = (type_name(x) for each in declared.options for x in types_in(each))
        return "Required" in mapped or any(key_type(each, name) for each in declared.options)
    return any(
        _may_require(x.children[0], name, depth - 1) if is_spread(x) else key_of(x.node) == name
        for each in written_objects(opts)
        for x in each.members
    )


def _is_unset(opts: Located, name: str) -> bool:
    """Whether the code shows that the option is left out, or null."""
    if (held := settled(opts)).kind != "object":
        return False
    given = keywords(held)
    value, spreads = given.entries.get(name), filter(is_spread, held.members)
    if value is None:
        return not given.unread and not any(_may_bring(each, name) for each in spreads)
    return not given.unread and value.resolved().is_null


def _entry(at: Located, name: str, code: Code) -> str:
    return style_of(at.file).entry(name, code if isinstance(code, str) else list_code(code))


def _declared(call: Located) -> list[Parameter]:
    function = function_called(call)
    return parameters_of(function) if function else []


def _has(declared: Typed, name: str) -> bool:
    return all(admits(each, name) for each in declared.options)


def _require_room(resource: SdkCall, parameter: Parameter, name: str) -> None:
    """For an option, in a parameter of the project's own."""
    place = f"{parameter.place.file.path}:{parameter.place.file.line(parameter.place.start)}"
    if _has_default(parameter) and (not resource.opts or resource.opts.is_null):
        raise Declined(
            f"Options would replace the default at {place}. Pass that along with `{name}`."
        )
    note = parameter.annotation
    if note and not _has(expanded(note), name):
        raise Declined(f"The type of the options at {place} may have no `{name}`. Add it there.")


def _asks_for_more(annotation: Located) -> bool:
    """Than the SDK's type of options, which is what merging gives."""
    members = (
        x for each in expanded(annotation).options for x in each.within("property_signature")
    )
    return any("?" not in each.node.tokens for each in members)


def _has_default(parameter: Parameter) -> bool:
    """One that says more than nothing does."""
    default = parameter.default and parameter.default.resolved()
    return default is not None and not (default.is_null or default.code in ("{}", "[]"))
