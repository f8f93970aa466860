"""Whether what an output is read from can be no other resource than the one that was followed."""

from codemods.typescript.reading import usage
from codemods.typescript.reading.declarations import parameters_of
from codemods.typescript.reading.located import Definition, Located
from codemods.typescript.reading.mappings import position_of
from codemods.typescript.reading.syntax import PARAMETERS
from codemods.typescript.sdk.flow import AS_OUTPUT

_MAX_HOPS = 6


def is_alone_in(value: Located, call: Located, hops: int = _MAX_HOPS) -> bool:
    value = value.resolved(despite_mutation=True)
    if value.node is call.node:
        return True
    inner = _unwrapped(value)
    return bool(hops and inner) and all(is_alone_in(each, call, hops - 1) for each in inner)


def is_alone_at(entry: Located, value: Located, call: Located) -> bool:
    """Likewise, where the pattern with this entry takes nothing but the value apart."""
    holder = entry.parent.parent
    callback = holder.function.outer if holder.kind in PARAMETERS else None
    source = callback.parent.parent.method[0] if callback else holder.children[-1]
    return source == value and is_alone_in(source, call)


def _unwrapped(value: Located) -> list[Located]:
    """All that it may stand for, through a promise, an Output or a choice; but nothing."""
    if value.kind == "await_expression" or value.callee in (*AS_OUTPUT, "Promise.resolve"):
        return value.members or value.children
    if value.kind == "ternary_expression":
        return [each for each in value.sides if not each.is_null]
    given = [each for each in value.definitions or usage.fields(value) if not each.is_null]
    found = list(map(_given_to, given))
    return [x for each in found for x in each] if all(found) else []


def _given_to(variable: Definition) -> list[Located]:
    if only := variable.value or _awaited_by(variable):
        return [only]
    is_own = variable.is_parameter and not variable.file.program.is_shared(variable.file.path)
    return [x for x in (is_own and usage.arguments_for(variable)) or () if not x.is_null]


def _awaited_by(parameter: Definition) -> Located | None:
    """`x` for the `it` of `x.apply((it) => ...)` and of `pulumi.all([x]).apply(([it]) => ...)`."""
    function, word = parameter.place.function, parameter.place.at(parameter.binding.word)
    call = function.outer.parent.parent
    owner, method = call.method
    if not (parameter.is_parameter and method in ("apply", "then")):
        return None
    target = parameters_of(function)[0].target
    if call.members[0].bare != function or target not in (word, word.parent):
        return None
    if target == word:
        return owner
    is_joined = owner.callee in ("pulumi.all", "Promise.all") and target.kind == "array_pattern"
    items = owner.members[0].bare.members if is_joined and owner.members else []
    return next((each for each in items if position_of(each) == position_of(word)), None)
