"""Follows a resource through variables, properties, calls and imports to the code that uses it."""

from dataclasses import replace

from codemods.pulumi.spelling import snake
from codemods.typescript.reading import usage
from codemods.typescript.reading.declarations import (
    is_getter,
    is_super_call,
    parameters_of,
    results_of,
)
from codemods.typescript.reading.literals import key_of
from codemods.typescript.reading.located import Located
from codemods.typescript.reading.mappings import is_spread, position_of
from codemods.typescript.reading.names import is_look_up
from codemods.typescript.reading.syntax import FUNCTIONS, WRAPPERS
from codemods.typescript.sdk.calls import SdkCall, resources_in
from codemods.typescript.sdk.holding import (
    RESULT,
    Carrier,
    Holder,
    key_in,
    key_read_by,
    shuffled,
)

RESOURCE_OPTIONS = ("dependsOn", "parent", "deletedWith", "replaceWith")
REORDERING = ("reverse", "sort", "shift", "unshift", "splice", "copyWithin")

# What a collection's method gives back of it, and what its callback's result becomes.
_GIVE_AN_ITEM = ("find", "findLast", "at", "pop", "shift", "get")
_GIVE_THE_ITEMS = (
    *("filter", "slice", "concat", "sort", "reverse", "splice", "values"),
    *("toSorted", "toReversed", "toSpliced"),
)
_ONLY_LOOK = (
    *("forEach", "some", "every", "findIndex", "findLastIndex", "includes", "indexOf", "has"),
    *("keys", "delete", "clear"),
)
_MAPPING = ("map", "flatMap", "reduce", "reduceRight")
_ADDERS = ("push", "unshift", "add", "splice", "fill", "set")
_WITH_CALLBACK = ("find", "findLast", "filter", "sort", "toSorted", *_ONLY_LOOK[:5], *_MAPPING)
_AWAITING = ("apply", "then", "catch", "finally")

AS_OUTPUT = ("pulumi.output", "pulumi.all", "pulumi.secret", "pulumi.unsecret")
_AS_IT_IS = (
    *("Promise.resolve", "Promise.all", "Object.freeze", "Object.assign", "structuredClone"),
    "pulumi.merge_options",
)
_AS_ITEMS = ("Object.values", "Array.from", "Set")
_AS_TEXT = ("pulumi.interpolate", "pulumi.concat", "pulumi.json_stringify", "JSON.stringify")


class Follower(Holder):
    def _step(self, use: Carrier) -> None:
        value, outer = use.value, use.value.parent
        field = value.node.field
        if is_super_call(value):
            self._in_this(value, use)
        match outer.kind:
            case "member_expression" | "subscript_expression" if field == "object":
                self._access(outer, use)
            case "arguments":
                self._argument(outer.parent, use)
            case "call_expression" if field == "arguments":  # a tagged template
                self._foreign(outer, use)
            case "call_expression" | "new_expression" if value.kind != "super":
                self._go(use.under(RESULT), outer)
            case "spread_element" if outer.parent.kind == "arguments":
                self._argument(outer.parent.parent, replace(shuffled(use), value=outer))
            case "spread_element":
                self._go(shuffled(use) if outer.parent.kind == "array" else use, outer.parent)
            case "array":
                self._go(use.inside(position_of(value)), outer)
            case "object":
                self._in_object(outer, use.inside(key_of(value.node)))
            case "pair" if field == "value":
                is_computed = outer["key"].kind == "computed_property_name"
                key = outer["key"].children[0].string if is_computed else key_of(outer.node)
                self._in_object(outer.parent, use.inside(key))
            case "template_substitution":
                self._go(derived(use), outer.parent)
            case "ternary_expression" if field != "condition":
                self._go(use, outer)
            case "binary_expression":
                is_given = outer.operator in ("||", "??") or (outer.operator, field) == (
                    "&&",
                    "right",
                )
                self._go(
                    use if is_given else derived(use) if outer.operator == "+" else None, outer
                )
            case kind if kind in (*WRAPPERS, "await_expression", "sequence_expression"):
                self._go(use, outer)
            case _:
                self._keep(outer, field, use)

    def _keep(self, outer: Located, field: str | None, use: Carrier) -> None:
        """Where it is bound, returned or exported."""
        match outer.kind, field:
            case ("assignment_expression" | "augmented_assignment_expression", "right"):
                self._go(use, outer)
                self._bind(outer["left"], use)
            case ("augmented_assignment_expression", "left"):
                self._go(use, outer)
            case ("assignment_pattern" | "object_assignment_pattern", "right"):
                self._bind(outer["left"], use)
            case ("variable_declarator" | "required_parameter" | "optional_parameter", "value"):
                self._bind(outer.get("pattern") or outer["name"], use)
            case ("public_field_definition", "value"):
                self._member(outer, key_of(outer.node), use)
            case ("for_in_statement", "right") if "of" in outer.node.tokens:
                self._bind(outer["left"], use.under(None))
            case ("return_statement", _) | ("arrow_function", "body"):
                self._result(use.value.function, use)
            case ("yield_expression", _):
                is_each = "*" in outer.node.tokens
                self._result(outer.function, shuffled(use) if is_each else use.inside(None))
            case ("extends_clause", _):
                heir = outer.parent.parent
                self._declared(heir, use)
                for this in heir.within("this", "super"):
                    self._go(use.under(RESULT), this)
            case ("export_specifier", _):
                self._export(outer, use.inside(outer.children[-1].node.text or "default"))
            case ("export_statement", _) if field != "declaration":
                self._export(outer, use if "=" in outer.node.tokens else use.inside("default"))
            case ("throw_statement", _):
                self._lose(outer, use)

    def _result(self, function: Located, use: Carrier) -> None:
        if use.value.bare.kind == "this" and _is_fluent(function):
            pass  # each call gives back its own object
        elif function.outer.parent.kind == "arguments":  # a callback runs within the same call
            self._return_to_all(function, use)
        elif function.kind in FUNCTIONS:
            self._return(function, use)

    def _runs(self, call: Located, function: Located) -> bool:
        return function in self._functions_of(call)

    def _functions_of(self, call: Located) -> list[Located]:
        """The project's own that the call may run."""
        return list(filter(None, [usage.function_called(call)]))

    def _in_object(self, literal: Located, use: Carrier) -> None:
        match use.keys:
            case ("parent", str(), *_):  # no child looks into the fields of its parent
                return
        self._go(use, literal)
        methods = (each for each in literal.children if each.kind == "method_definition")
        for this in (x for each in methods for x in each.within("this")):
            self._go(use, this)

    def _access(self, access: Located, use: Carrier) -> None:
        key, call = key_read_by(access), access.outer.parent
        is_called = call.called == access and call.kind == "call_expression"
        is_own = bool(use.keys) and use.keys is not None and use.keys[0] == key
        if is_called and use.keys and isinstance(key, str):
            known = self._functions_of(call) or usage.methods_named(call.file, key)
            self._go(use if any(map(_is_fluent, known)) else None, call)
        if is_called and key in _AWAITING and not is_own:
            self._awaited(call, use)
        elif is_called and isinstance(key, str) and use.keys != () and not is_own:
            self._method(call, key, use)
        elif not (use.keys and key in ("length", "size")) or is_own:
            self._go(self._property(key, access, use), access)

    def _awaited(self, call: Located, use: Carrier) -> None:
        """The callback of `apply` gets a plain value, unless that is the resource itself."""
        method = call.method[1]
        if call.members and (method == "then" or (method == "apply" and use.is_whole)):
            self._call_back(call.members[0], 0, use)
        if method != "then":
            self._go(derived(use) if method == "apply" else use, call)

    def _method(self, call: Located, name: str, use: Carrier) -> None:
        """Of a collection that holds it."""
        if usage.function_called(call):
            self._go(use.under(name), call.children[0])
            return
        if name in _WITH_CALLBACK and call.members:
            place = int(name.startswith("reduce"))
            self._call_back(call.members[0], place, use.under(None))
            self._call_back(call.members[0], place + 2, use)
        if name in _GIVE_AN_ITEM:
            self._go(
                use.under(key_in(call.members[0]) if name == "get" and call.members else None), call
            )
        elif name in _GIVE_THE_ITEMS:
            self._go(shuffled(use), call)
        elif name == "entries":
            self._go(_as_entries(use), call)
        elif name == "flat":
            self._flattened(call, use)
        elif name == "join":
            self._go(derived(use), call)
        elif name in ("bind", "call") and use.keys and use.keys[0] == RESULT:
            self._go(use if name == "bind" else use.under(RESULT), call)
        elif name not in (*_ONLY_LOOK, *_MAPPING, *_ADDERS) and use.under(name):
            self._go(use.anywhere, call)

    def _flattened(self, call: Located, use: Carrier) -> None:
        is_nested = use.keys is not None and use.keys[1:] and not isinstance(use.keys[1], str)
        self._go(shuffled((is_nested and use.under(None)) or use), call)

    def _call_back(self, callback: Located, index: int, use: Carrier | None) -> None:
        function = callback.resolved()
        if use and function.kind in FUNCTIONS:
            self._pass(function, index, use)
        elif use and index < 2:
            self._handed_to(callback, use)

    def _handed_to(self, callback: Located, use: Carrier) -> None:
        """A function that isn't written here is called with it."""

    def _pass(self, function: Located, index: int | None, use: Carrier) -> None:
        """As the argument at that place, or at any."""
        for place, parameter in enumerate(parameters_of(function)):
            if parameter.is_rest and (index is None or index >= place):
                self._bind(parameter.target, use.inside(None))
            elif index in (None, place):
                self._bind(parameter.target, use)

    def _argument(self, call: Located, use: Carrier) -> None:
        functions = self._functions_of(call)
        self._enter(functions, call, use)
        if user := resources_in(call.file).get(call.node):
            if not use.stand_in and user is not self._resource:
                self._given_to(user, use)
        elif not functions and not is_super_call(call):
            self._foreign(call, use)

    def _enter(self, functions: list[Located], call: Located, use: Carrier) -> None:
        index = None if is_spread(use.value) else position_of(use.value)
        item = use.under(None) if is_spread(use.value) else use
        for function in functions if item else ():
            self._pass(function, index, (item or use).entering(call))

    def _given_to(self, user: SdkCall, use: Carrier) -> None:
        key, *inner = use.keys or (None,)
        if not is_options_of(user, use.value):
            self._taken_by(user, user.call, snake(key) if isinstance(key, str) else "", use)
        elif not any(isinstance(each, str) for each in inner):  # else it is its component
            self._taken_by(user, user.call, "opts", use)

    def _foreign(self, call: Located, use: Carrier) -> None:
        """It is an argument of a function that is not the project's."""
        callee, (owner, method) = call.callee, call.method
        item = (use.under(None) or use) if is_spread(use.value) else use
        is_first = call.members[:1] == [use.value]
        if callee in AS_OUTPUT:
            self._go(use if use.is_whole else derived(use), call)
        elif callee in _AS_IT_IS:
            self._go(item, call)
            if callee == "Object.assign" and not is_first:
                self._fill(call.members[0], item)
        elif callee in _AS_ITEMS and is_first:
            self._go(shuffled(use), call)
            if call.members[1:]:
                self._call_back(call.members[1], 0, use.under(None))
        elif callee == "Object.entries" and (copy := _filtered_copy(call)):
            self._go(use, copy)
            self._call_back(call.parent.parent.members[0], 0, _as_entries(use).under(None))
        elif callee == "Object.entries":
            self._go(_as_entries(use), call)
        elif callee in ("Object.fromEntries", "Map") and use.keys and use.keys[1:]:
            self._go(replace(use, keys=(None, *use.keys[2:])), call)
        elif callee in _AS_TEXT or is_look_up(callee):
            self._go(derived(use), call)
        elif callee and callee not in ("Array.from", "Object.keys"):
            self._unknown(call, use)
        elif callee == "Array.from" or method in (*_WITH_CALLBACK, *_AWAITING):
            self._from_callback(call, use)
        elif method in _ADDERS:
            self._fill(owner, item.inside(key_in(call.members[0]) if method == "set" else None))
            self._go(item.inside(None) if method in ("add", "set") else None, call)
        elif method == "concat":
            self._flattened(call, item.inside(None))
        elif method not in (*_ONLY_LOOK, "get") and callee != "Object.keys":
            self._unknown(call, use)

    def _from_callback(self, call: Located, use: Carrier) -> None:
        """It is in what the callback returns, or in the value that `reduce` starts with."""
        method, is_callback = call.method[1], call.members[0] == use.value
        result = use.under(RESULT) if is_callback or method != "reduce" else use
        if result is None:
            return
        if method.startswith("reduce"):
            self._call_back(call.members[0], 0, result)
            self._go(result, call)
        elif method in ("map", "from"):
            self._go(result.inside(None), call)
        elif method == "flatMap":
            self._flattened(call, result.inside(None))
        elif method in _AWAITING:
            self._go(result if result.is_whole or method != "apply" else derived(result), call)

    def _unknown(self, call: Located, use: Carrier) -> None:
        if use.value.kind != "this" and not set(use.keys or ()) & {RESULT, *RESOURCE_OPTIONS}:
            # What comes of an object that has it in a field is hardly the resource itself.
            is_field = any(isinstance(key, str) for key in use.keys or ())
            self._go(derived(use) if is_field else use.anywhere, call)


def derived(use: Carrier) -> Carrier:
    """As a value that is computed from it."""
    return replace(use, keys=(), is_whole=False)


def is_options_of(user: SdkCall, argument: Located) -> bool:
    return user.opts is not None and user.opts.node.bare is argument.node.bare


def _is_fluent(function: Located) -> bool:
    is_method = function.kind == "method_definition" and not is_getter(function)
    return is_method and any(each.bare.kind == "this" for each in results_of(function))


def _filtered_copy(entries: Located) -> Located | None:
    """`Object.fromEntries(entries.filter(test))`, in which each value keeps its key."""
    kept = entries.parent.parent
    copy = kept.outer.parent.parent
    is_filtered = kept.method == (entries, "filter") and kept.members
    return copy if is_filtered and copy.callee == "Object.fromEntries" else None


def _as_entries(use: Carrier) -> Carrier:
    return (use.under(None) or use).inside(None, 1)
