"""A provider of our own for `terraform_remote_state`, which the engine would otherwise read."""

import json
from typing import Any

from codemods.verify.offline.relay.schema import DATA, Schema
from codemods.verify.offline.shapes import REMOTE_STATE
from codemods.verify.offline.wire import Message

# No module declares it, so each takes it for one of HashiCorp's.
NAME = "stackmend"
_ARGUMENTS = {
    "backend": "string",
    "workspace": "string",
    "config": "dynamic",
    "defaults": "dynamic",
}


class RemoteStates:
    """In the place of a `Plugin`. It has no process, and accepts whatever it is asked."""

    protocol = 5

    def __init__(self) -> None:
        optional = [Message.of({1: x, 2: json.dumps(kind), 5: 1}) for x, kind in _ARGUMENTS.items()]
        outputs = Message.of({1: "outputs", 2: json.dumps("dynamic"), 6: 1})
        schema = Message.of({2: Message.of({2: [*optional, outputs]})})
        entry = Message.of({1: REMOTE_STATE, 2: schema})
        self.schema = Schema(
            Message.of({1: Message.of({2: Message()}), DATA: entry}), self.protocol
        )

    async def call(self, name: str, request: Message, settings: Message | None = None) -> Message:
        return Message()


def typed(value: Any) -> list[Any]:
    """As a value of any type is sent."""
    return [json.dumps(_implied(value)).encode(), value]


def _implied(value: Any) -> Any:
    match value:
        case dict():
            return ["object", {key: _implied(item) for key, item in value.items()}]
        case list():
            kinds = list(map(_implied, value))
            return ["list", "string"] if all(x == "string" for x in kinds) else ["tuple", kinds]
        case bool():
            return "bool"
        case int() | float():
            return "number"
    return "string"
