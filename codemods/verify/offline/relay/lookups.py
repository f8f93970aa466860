"""Answers the engine's calls to read a data source or to open an ephemeral resource."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from codemods.catalogue.offline import offline
from codemods.verify.offline.inventions import Inventions, Maker, conformed, seed_of
from codemods.verify.offline.notes import note
from codemods.verify.offline.relay.connection import Connection, without_secrets
from codemods.verify.offline.relay.plugin import Unanswered, errors_in
from codemods.verify.offline.relay.remote_state import typed
from codemods.verify.offline.relay.schema import DATA, EPHEMERAL
from codemods.verify.offline.shapes import REMOTE_STATE, Shapes
from codemods.verify.offline.wire import UNKNOWN, Message, given, packed


class Lookups:
    def __init__(self, inventions: Inventions, shapes: Shapes, copy: Path) -> None:
        self._inventions = inventions
        self._shapes = shapes
        self._copy = copy
        self._read = {*shapes.names, "id", "arn", "name"}
        self.supplied: dict[str, dict[str, Any]] = {}  # by seed

    async def read(self, connection: Connection, request: Message, folder: Path) -> Message:
        """`folder` is where the provider runs."""
        kind, config = request.text(1), request.value(2)
        notes = []
        if self._may_compute(connection, kind, config, folder):
            written = folder / (config.get("output_path") or "")
            if written.is_file() and written.stat().st_nlink > 1:
                written.unlink()  # other copies share it
            with suppress(Unanswered):
                response = await connection.ask("ReadDataSource", request)
                if not (errors := errors_in(response, 2)):
                    return response.only(1)
                # A file that is missing may well be built before a deployment.
                errors = [] if kind in offline().from_files else errors
                notes = refusals(connection, DATA, request, errors)
        state, made_up = self._made_up(connection, DATA, request)
        return Message.of({1: state, 2: [*notes, made_up]})

    def open(self, connection: Connection, request: Message) -> Message:
        result, made_up = self._made_up(connection, EPHEMERAL, request)
        return Message.of({1: made_up, 3: result})

    def _may_compute(self, connection: Connection, kind: str, config: Any, folder: Path) -> bool:
        paths = filter(None, map(config.get, offline().from_files.get(kind, ())))
        is_inside = all((folder / x).resolve().is_relative_to(self._copy) for x in paths)
        return is_inside and offline().is_computed(kind) and offline().knows(connection.provider)

    def _made_up(
        self, connection: Connection, mode: int, request: Message
    ) -> tuple[Message, Message]:
        """The same question gets the same answer, under any name and any version."""
        kind, config = request.text(1), request.value(2)
        fields, shape = connection.schema.fields(mode, kind), self._shapes.types[kind]
        seed = seed_of(kind, given(config))
        maker = Maker(self._inventions, seed, connection.place, self._read)
        supplied = self.supplied.get(seed, {})
        if kind == REMOTE_STATE:
            real, outputs = supplied.get("outputs") or {}, shape.at("outputs").members
            maker = maker._replace(read=None)
            rest = {x: maker.value("dynamic", x, outputs[x]) for x in outputs if x not in real}
            names = ["outputs", *rest] if rest or not real else []
            return packed(config | {"outputs": typed(rest | real)}), note(
                "looked up", [seed, names]
            )
        state = config | {
            x: conformed(fields[x].type, supplied[x]) for x in supplied.keys() & fields
        }
        open = {
            name
            for name, field in fields.items()
            if name not in supplied
            and (
                (field.is_block and name in shape.members and not state[name])
                or (field.is_computed and state[name] is None)
            )
        }
        state |= {
            name: maker.filled(fields[name].type, UNKNOWN, name, shape.at(name)) for name in open
        }
        state |= maker.derived(kind, state, open)
        read = open & (shape.members.keys() or self._read)
        return packed(state), note("looked up", [seed, sorted(read)])


def refusals(
    connection: Connection, mode: int, request: Message, errors: list[Message]
) -> list[Message]:
    """As notes, so that a value that we made up doesn't stop the plan."""
    fields = connection.schema.fields(mode, request.text(1))
    safe = without_secrets(errors, fields, request.value(2))
    return [note("refused", [each.text(2), each.text(3)], each) for each in safe]
