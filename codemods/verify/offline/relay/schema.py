"""A provider's schema. Only the types in use are read, and only they are shown to the engine."""

import json
from collections.abc import Collection
from functools import cached_property
from typing import Any, NamedTuple

from codemods.verify.offline.wire import UNKNOWN, Message

# The fields of `GetProviderSchema.Response`.
RESOURCE, DATA, EPHEMERAL, _ACTION = 2, 3, 8, 11
_PROVIDER, _META, _CAPABILITIES, _FUNCTIONS = 1, 5, 6, 7
_COLLECTIONS = {2: "list", 3: "set", 4: "map"}  # by nesting mode


class Field(NamedTuple):
    type: Any  # as Terraform writes it in JSON, such as ["list", "string"]
    fields: "dict[str, Field]"  # of a nested block
    is_block: bool = False
    is_optional: bool = False
    is_computed: bool = False
    is_sensitive: bool = False
    is_write_only: bool = False

    @property
    def absent(self) -> Any:
        """What the engine sends where the code doesn't set it."""
        return {"list": [], "set": [], "map": {}}.get(self.type[0]) if self.is_block else None


Fields = dict[str, Field]


class Schema:
    def __init__(self, response: Message, protocol: int) -> None:
        self._response = response
        self._write_only = 10 if protocol == 5 else 11
        self._types = {
            kind: {entry.text(1): entry for entry in response.all(kind)}
            for kind in (RESOURCE, DATA, EPHEMERAL, _ACTION)
        }
        self._read: dict[tuple[int, str], Fields] = {}
        self.is_needed_first = not response.inner(_CAPABILITIES).number(2)

    @cached_property
    def settings(self) -> Fields:
        return self._block(self._response.inner(_PROVIDER).inner(2))

    def fields(self, kind: int, name: str) -> Fields:
        if (kind, name) not in self._read:
            self._read[kind, name] = self._block(self._types[kind][name].inner(2).inner(2))
        return self._read[kind, name]

    def type_at(self, path: tuple[str, ...]) -> Any:
        """Of an argument, by its resource's type and its names. None if there is none."""
        fields = self.fields(RESOURCE, path[0]) if path[0] in self._types[RESOURCE] else {}
        for name in path[1:-1]:
            fields = fields[name].fields if name in fields else {}
        return fields[path[-1]].type if path[-1] in fields else None

    def version(self, resource: str) -> int:
        return self._types[RESOURCE][resource].inner(2).number(1)

    def narrowed(self, types: Collection[str], is_lenient: bool) -> Message:
        """With these types alone. If lenient, the provider requires no setting."""
        response = self._response.only(_PROVIDER, _META, _FUNCTIONS)
        for kind, entries in self._types.items():
            response[kind] = [entry for name, entry in entries.items() if name in types]
        # Of its capabilities, moves between types stay. A deletion needs no word from it.
        response[_CAPABILITIES] = [self._response.inner(_CAPABILITIES).only(3)]
        if is_lenient:
            block = response.inner(_PROVIDER).inner(2)
            attributes = [Message(each | {4: [0], 5: [1]}) for each in block.all(2)]
            blocks = [each.only(1, 2, 3) for each in block.all(3)]
            response[_PROVIDER] = [Message.of({2: Message({2: attributes, 3: blocks})})]
        return response

    def _block(self, block: Message) -> Fields:
        fields = {each.text(1): self._attribute(each) for each in block.all(2)}
        for nested in block.all(3):
            inner = self._block(nested.inner(2))
            fields[nested.text(1)] = Field(_nested(inner, nested.number(3)), inner, is_block=True)
        return fields

    def _attribute(self, attribute: Message) -> Field:
        flags = (bool(attribute.number(key)) for key in (5, 6, 7, self._write_only))
        if attribute.data(2):
            return Field(json.loads(attribute.data(2)), {}, False, *flags)
        nested = attribute.inner(10)
        inner = {each.text(1): self._attribute(each) for each in nested.all(1)}
        return Field(_nested(inner, nested.number(3)), inner, False, *flags)


def _nested(fields: Fields, nesting: int) -> Any:
    kind = type_of(fields)
    return [_COLLECTIONS[nesting], kind] if nesting in _COLLECTIONS else kind


def type_of(fields: Fields) -> Any:
    return ["object", {name: field.type for name, field in fields.items()}]


def as_planned(fields: Fields, value: Any, is_new: bool) -> Any:
    """What a provider would plan that has no defaults and no logic of its own."""
    if isinstance(value, list):
        return [as_planned(fields, item, is_new) for item in value]
    if not isinstance(value, dict) or value.keys() != fields.keys():
        return value

    def planned(field: Field, given: Any) -> Any:
        if given is None or field.is_write_only:
            return UNKNOWN if field.is_computed and is_new else None
        return as_planned(field.fields, given, is_new) if field.fields else given

    return {name: planned(field, value[name]) for name, field in fields.items()}


def secrets_in(fields: Fields, value: Any) -> list[Any]:
    if isinstance(value, list):
        return [secrets_in(fields, item) for item in value]
    return [
        value[name] if x.is_sensitive or x.is_write_only else secrets_in(x.fields, value[name])
        for name, x in fields.items()
        if isinstance(value, dict) and name in value
    ]
