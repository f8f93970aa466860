"""Where a value is kept, and read again: variables, patterns, fields and exports.

A function or a class is a collection too, with its result under the key `RESULT`.
"""

from collections.abc import Callable, Hashable
from dataclasses import replace

from codemods.pulumi.spelling import snake
from codemods.tracing import carrying
from codemods.tracing.carrying import Subscript, Trail
from codemods.typescript.reading import usage
from codemods.typescript.reading.declarations import ancestry, is_getter, name_of
from codemods.typescript.reading.file import TypeScriptFile
from codemods.typescript.reading.importing import takings_from
from codemods.typescript.reading.literals import key_of, number_in
from codemods.typescript.reading.located import Definition, Located
from codemods.typescript.reading.mappings import position_of
from codemods.typescript.reading.scopes import class_around
from codemods.typescript.reading.syntax import ACCESSES
from codemods.typescript.sdk.calls import SdkCall

Carrier = carrying.Carrier[Located]

RESULT = "()"
EXPORTS = ("exports", "module.exports")


class Holder(Trail[Located, SdkCall]):
    def __init__(self, resource: SdkCall, stands_in: Callable[[SdkCall, str], bool]) -> None:
        self.unpacked: list[tuple[str, Located, Carrier]] = []
        """Each output that a pattern takes, with its entry in that."""
        self._resource = resource
        self._done: set[Hashable] = set()
        super().__init__(resource.call, stands_in)

    def _lose(self, place: Located, use: Carrier) -> None:
        """It goes to code that can't be followed."""

    def _is_new(self, *state: Hashable, use: Carrier) -> bool:
        before = len(self._done)
        self._done.add((*state, use.keys, use.is_whole, use.stand_in, use.calls))
        return len(self._done) > before

    def _property(self, key: Subscript, place: Located, use: Carrier) -> Carrier | None:
        """As a property of the value. `place` reads it, or is the entry of a pattern."""
        if use.keys or not isinstance(key, str):
            return use.under(key)
        count = len(self.reads)
        found = self._output(snake(key), use)
        if place.kind not in ACCESSES and len(self.reads) > count:
            self.unpacked.append((snake(key), place, self.reads.pop()[1]))
        return found

    def _bind(self, target: Located, use: Carrier | None) -> None:
        """It is given to a name, a pattern or a property."""
        if use is None:
            return
        match (target := target.bare).kind:
            case "object_pattern" | "array_pattern":
                for entry in target.children:
                    self._bind(entry, self._part(entry, use))
            case "pair_pattern":
                self._bind(target["value"], use)
            case "rest_pattern" | "assignment_pattern" | "object_assignment_pattern":
                self._bind(target.children[0], use)
            case _ if target.dotted == "module.exports":
                self._export(target, use)
            case "member_expression" | "subscript_expression":
                self._fill(target["object"], use.inside(key_read_by(target)))
                self._reads_of(target.definitions, use)
            case _:
                definitions = target.lookup(target.node.text)
                fields = (x for x in target.parent.binds if x.name.startswith("this."))
                for each in fields if target.parent.kind.endswith("_parameter") else ():
                    self._member(each.place, target.node.text, use)
                self._variable(target, definitions, use)

    def _part(self, entry: Located, use: Carrier) -> Carrier | None:
        """What one entry of a pattern gets."""
        pattern, is_rest = entry.parent, entry.kind == "rest_pattern"
        if pattern.kind == "array_pattern":
            return shuffled(use) if is_rest else use.under(position_of(entry))
        if not is_rest:
            return self._property(key_of(entry.node), entry, use)
        taken = {key_of(each.node) for each in pattern.children[:-1]} - {None}
        return None if use.keys and use.keys[0] in taken else use

    def _variable(self, name: Located, definitions: list[Definition], use: Carrier) -> None:
        if not definitions:
            self._lose(name, use)
        for each in definitions:
            statement = each.place.statement
            if statement.kind != "export_statement" or not _declares(statement, each):
                continue
            if statement.parent.kind == "program":
                is_default = "default" in statement.node.tokens
                word = each.place.at(each.binding.word)
                self._export(word, use.inside("default" if is_default else each.name))
            elif space := statement.parent.parent.get("name"):
                self._bind(space, use.inside(each.name))
        self._reads_of(definitions, use)

    def _reads_of(self, definitions: list[Definition], use: Carrier) -> None:
        is_own = self._resource.variable in definitions
        for reference in usage.references_to(definitions[0]) if definitions else ():
            self._go(replace(use, via=reference) if is_own else use, reference)

    def _fill(self, collection: Located, use: Carrier) -> None:
        """It is put into the value of this expression."""
        collection = collection.bare
        owner, method = collection.method
        if collection.dotted in EXPORTS and not collection.lookup(collection.dotted):
            self._export(collection, use)
        elif collection.kind == "this" and class_around(collection.node):
            self._in_this(collection, use)
        elif collection.kind in ACCESSES:
            self._bind(collection, use)
        elif collection.kind.endswith("assignment_expression"):
            self._fill(collection["left"], use)
        elif method in ("get", "at", "find"):
            self._fill(owner, use.inside(None))
        elif definitions := collection.definitions:
            self._variable(collection, definitions, use)

    def _member(self, member: Located, name: Subscript, use: Carrier) -> None:
        """It is the value of a field or a method."""
        self._in_this(member, use.inside(name))
        self._reads_of(member.lookup(f"this.{name}"), use)

    def _in_this(self, at: Located, use: Carrier) -> None:
        """It is in the object that `this` is at that place."""
        node = class_around(at.node)
        if node is None or not self._is_new(node, _is_static(at), use=use):
            return
        cls = at.at(node)
        family = ancestry(cls)
        is_private = bool(use.keys) and _is_private(cls, use.keys and use.keys[0])
        for this in (x for each in family for x in each.within("this", "super")):
            around = this.outer.parent.kind
            if not is_private or around in (*ACCESSES, "variable_declarator"):
                self._go(replace(use, caller=None), this)
        if is_private:
            return
        made = use.caller and use.caller.value
        if _is_static(at):
            self._declared(cls, use)
        elif use.caller and made and made.kind == "new_expression" and usage.class_of(made) == cls:
            self._go(replace(use, caller=use.caller.caller), made)
        else:
            self._declared(cls, replace(use, caller=None).inside(RESULT))

    def _return_to_all(self, function: Located, use: Carrier) -> None:
        held = use if is_getter(function) else use.inside(RESULT)
        if function.kind != "method_definition":
            self._declared(function, held)
        elif function.parent.kind == "object":
            self._go(held.inside(key_of(function.node)), function.parent)
        else:
            self._member(function, key_of(function.node), held)

    def _declared(self, code: Located, use: Carrier) -> None:
        """It is in a function or a class, which may have a name or be an expression."""
        if code.binds and name_of(code):
            self._variable(code, code.binds, use)
        self._go(use, code)

    def _export(self, place: Located, use: Carrier, by: TypeScriptFile | None = None) -> None:
        """It is in the exports of the place's file, or of one that passes those on."""
        if not self._is_new(file := by or place.file, use=use):
            return
        is_taken = False
        for parts, taker, passed_on_as in takings_from(file):
            inner: Carrier | None = use
            for part in parts:
                inner = inner and inner.under(part)
            is_taken |= inner is not None
            if passed_on_as is None:
                self._go(inner, taker)
            elif inner:
                self._export(place, inner.inside(*passed_on_as), taker.file)
        if not is_taken and file.program.is_shared(file.path):
            self._lose(place, use)  # to a library's callers in other repositories


def key_in(value: Located) -> Subscript:
    number = number_in(value.bare.node)
    return number if isinstance(number, int) else value.string


def key_read_by(access: Located) -> Subscript:
    return key_in(access["index"]) if access.get("index") else access["property"].node.text


def shuffled(use: Carrier) -> Carrier:
    """At any position of the same collection."""
    return replace(use, keys=(None, *use.keys[1:])) if use.keys else use


def _declares(statement: Located, definition: Definition) -> bool:
    declaration = statement.node.get("declaration")
    return declaration is not None and declaration in (definition.node, definition.node.parent)


def _is_static(at: Located) -> bool:
    member = next(each for each in (at, *at.ancestors) if each.parent.kind == "class_body")
    return "static" in member.node.tokens or member.kind == "class_static_block"


def _is_private(cls: Located, name: object) -> bool:
    declared = [each.node for each in cls.own(f"this.{name}")]
    declared += [each.node for each in cls["body"].children if key_of(each.node) == name]
    modifiers = (x for each in declared for x in each.children)
    return str(name).startswith("#") or any(
        x.kind == "accessibility_modifier" and "private" in x.tokens for x in modifiers
    )
