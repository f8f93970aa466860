"""Terraform's messages, by field number. A field that we don't name passes through as it is."""

from collections.abc import Iterator
from typing import Any

from msgspec import msgpack

UNKNOWN = msgpack.Ext(0, b"\0")
_NUMBER, _BYTES = 0, 2


class Message(dict[int, list[Any]]):
    """A protocol buffer of numbers and byte strings, which is all that these messages hold."""

    @classmethod
    def read(cls, data: bytes) -> "Message":
        message, at = cls(), 0
        while at < len(data):
            tag, at = _read_number(data, at)
            size, at = _read_number(data, at)
            value: int | bytes = size
            if tag & 7 == _BYTES:
                value, at = data[at : at + size], at + size
            message.setdefault(tag >> 3, []).append(value)
        return message

    @classmethod
    def of(cls, fields: dict[int, Any]) -> "Message":
        return cls({key: x if isinstance(x, list) else [x] for key, x in fields.items()})

    def __bytes__(self) -> bytes:
        return b"".join(
            part for key, items in self.items() for x in items for part in _field(key, x)
        )

    def only(self, *fields: int) -> "Message":
        return Message({key: items for key, items in self.items() if key in fields})

    def number(self, field: int) -> int:
        return int(self.get(field, [0])[-1])

    def data(self, field: int) -> bytes:
        return bytes(self.get(field, [b""])[-1])

    def text(self, field: int) -> str:
        return self.data(field).decode(errors="replace")

    def inner(self, field: int) -> "Message":
        return Message.read(self.data(field))

    def all(self, field: int) -> list["Message"]:
        return [Message.read(bytes(each)) for each in self.get(field, ())]

    def value(self, field: int) -> Any:
        """Of a `DynamicValue`. An unknown is an `Ext`; a value of any type, `[type, value]`."""
        packed = self.inner(field).data(1)
        return msgpack.decode(packed) if packed else None


def packed(value: Any) -> Message:
    return Message.of({1: msgpack.encode(value, order="deterministic")})


def is_unknown(value: Any) -> bool:
    return isinstance(value, msgpack.Ext)


def is_typed(value: Any) -> bool:
    return isinstance(value, list) and len(value) == 2 and isinstance(value[0], bytes)


def given(value: Any) -> Any:
    """Without what is unset, which differs from version to version."""
    if is_typed(value):
        return given(value[1])
    if isinstance(value, dict):
        return {key: given(x) for key, x in sorted(value.items()) if x not in (None, [], {})}
    return list(map(given, value)) if isinstance(value, list) else value


def leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from leaves(item)
    else:
        yield value


def _read_number(data: bytes, at: int) -> tuple[int, int]:
    number = shift = 0
    while data[at] & 0x80:
        number, shift, at = number | (data[at] & 0x7F) << shift, shift + 7, at + 1
    return number | data[at] << shift, at + 1


def _number(number: int) -> bytes:
    return (
        bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + _number(number >> 7)
    )


def _field(key: int, value: int | str | bytes | Message) -> tuple[bytes, ...]:
    if isinstance(value, int):
        return _number(key << 3 | _NUMBER), _number(value)
    data = value.encode() if isinstance(value, str) else bytes(value)
    return _number(key << 3 | _BYTES), _number(len(data)), data
