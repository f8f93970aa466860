"""Every call that the engine may make. One that isn't here, such as an apply, gets no answer."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import Any

from codemods.verify.offline.relay.connection import Connection, without_secrets
from codemods.verify.offline.relay.lookups import Lookups, refusals
from codemods.verify.offline.relay.plugin import Unanswered, errors_in
from codemods.verify.offline.relay.resources import Resources, placed_by
from codemods.verify.offline.relay.schema import DATA, EPHEMERAL, RESOURCE
from codemods.verify.offline.wire import Message, packed

Answer = Callable[[Connection, Message], Awaitable[Message]]


class Stage(Enum):
    VALIDATE = auto()
    SETTLE = auto()  # the old side becomes a state
    PLAN = auto()


class Answers:
    """For the two sides of one deployment. `types` are those that their code uses."""

    def __init__(
        self,
        types: set[str],
        resources: Resources,
        lookups: Lookups,
        settings: Mapping[str, Mapping[str, Any]],
    ) -> None:
        self._types = types
        self._settings = settings
        self.resources = resources
        self.lookups = lookups

    def at(self, stage: Stage, folder: Path) -> dict[str, Answer]:
        validating: dict[str, Answer] = {
            "GetProviderSchema": partial(self._schema, stage),
            "GetResourceIdentitySchemas": _nothing,
            "ValidateProviderConfig": _nothing,  # it may read the credentials that it is given
            "ValidateResourceConfig": partial(_validate, stage, "ValidateResourceConfig", RESOURCE),
            "ValidateDataResourceConfig": partial(
                _validate, stage, "ValidateDataResourceConfig", DATA
            ),
            "ValidateEphemeralResourceConfig": partial(
                _validate, stage, "ValidateEphemeralResourceConfig", EPHEMERAL
            ),
            "ValidateActionConfig": _nothing,
            "GetFunctions": partial(_pass_on, "GetFunctions"),
            "CallFunction": partial(_pass_on, "CallFunction"),
            "StopProvider": _nothing,
        }
        if stage is Stage.VALIDATE:
            return validating
        resources = self.resources
        return validating | {
            "ConfigureProvider": self._configure,
            "UpgradeResourceState": _upgrade,
            "MoveResourceState": _move,
            "PlanResourceChange": resources.settle if stage is Stage.SETTLE else resources.plan,
            "PlanAction": _nothing,
            "ReadDataSource": partial(self.lookups.read, folder=folder),
            "OpenEphemeralResource": self._open,
            "CloseEphemeralResource": _nothing,
        }

    async def _schema(self, stage: Stage, connection: Connection, request: Message) -> Message:
        return connection.schema.narrowed(self._types, stage is not Stage.VALIDATE)

    async def _configure(self, connection: Connection, request: Message) -> Message:
        connection.configure(request, self._settings)
        return Message()

    async def _open(self, connection: Connection, request: Message) -> Message:
        return self.lookups.open(connection, request)


async def _nothing(connection: Connection, request: Message) -> Message:
    return Message()


async def _pass_on(call: str, connection: Connection, request: Message) -> Message:
    return await connection.plugin.call(call, request)


async def _validate(
    stage: Stage, call: str, mode: int, connection: Connection, request: Message
) -> Message:
    response = await connection.plugin.call(call, request)
    if stage is not Stage.VALIDATE:
        return Message({1: refusals(connection, mode, request, errors_in(response, 1))})
    fields = connection.schema.fields(mode, request.text(1))
    return Message({1: without_secrets(response.all(1), fields, request.value(2))})


async def _upgrade(connection: Connection, request: Message) -> Message:
    """A state that the provider won't read, for what is made up in it, is taken as it is."""
    with suppress(Unanswered):
        response = await connection.ask("UpgradeResourceState", request)
        if not errors_in(response, 2):
            # The refresh that a real plan starts with fills in a region that the state lacks.
            state, name = response.value(1), placed_by(request.text(1))
            if name in connection.place and not state.get(name, True):
                state[name] = connection.place[name]
            return Message.of({1: packed(state)})
    return Message.of({1: Message.of({2: request.inner(3).data(1)})})


async def _move(connection: Connection, request: Message) -> Message:
    return (await connection.ask("MoveResourceState", request)).only(1, 2, 3)
