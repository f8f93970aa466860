"""Answers the engine's calls to plan a resource: for the old side, and then for the new."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from codemods.catalogue.holders import holders
from codemods.verify.offline.inventions import Inventions, Maker, seed_of
from codemods.verify.offline.isolation import DEAD_END
from codemods.verify.offline.notes import note
from codemods.verify.offline.relay.connection import Connection, without_secrets
from codemods.verify.offline.relay.plugin import Unanswered, errors_in
from codemods.verify.offline.relay.schema import RESOURCE, Field, as_planned
from codemods.verify.offline.shapes import Shapes
from codemods.verify.offline.wire import UNKNOWN, Message, is_unknown, packed

# The fields of `PlanResourceChange.Request`, and of its response.
_TYPE, _PRIOR, _PROPOSED, _CONFIG = 1, 2, 3, 4
_PLANNED, _REPLACE, _PRIVATE, _DIAGNOSTICS, _IS_LEGACY = 1, 2, 3, 4, 5
_ALWAYS_READ = ("id", "arn", "name", "key_id", "url", "zone_id", "allocation_id")


class Resources:
    def __init__(self, inventions: Inventions, shapes: Shapes) -> None:
        self._inventions = inventions
        self._shapes = shapes
        self._read = {*shapes.names, *_ALWAYS_READ}
        self._twins: Counter[str] = Counter()
        self._settled: set[tuple[object, ...]] = set()
        self._places: dict[tuple[str, str], list[dict[str, str]]] = {}  # by type and id

    def start_round(self) -> None:
        self._twins.clear()
        self._settled.clear()
        self._places.clear()

    async def settle(self, connection: Connection, request: Message) -> Message:
        """The object as it would be after an apply, so that all that reads it is known too."""
        kind, prior, config = request.text(_TYPE), request.value(_PRIOR), request.value(_CONFIG)
        fields = connection.schema.fields(RESOURCE, kind)
        anew = {_PRIOR: [packed(None)], _PROPOSED: [packed(as_planned(fields, config, False))]}
        response = await _planned(connection, Message(request.only(1, 4, 6, 7) | anew))
        planned = response.value(_PLANNED)
        seed = seed_of(kind, prior or config)
        if prior is None:
            self._twins[seed] += 1
            seed = seed_of(seed, self._twins[seed])
        blanks = bool(response.number(_IS_LEGACY))
        maker = Maker(self._inventions, seed, connection.place, self._read, blanks, kind)
        open = {name for name, x in planned.items() if is_unknown(x) and not config[name]}
        known = {
            name: x
            for name in open
            if (x := _default(kind, name, fields[name], config)) is not None
        }
        state = {
            name: prior[name]
            if prior and _fits(value, prior[name])
            else known.get(name, self._made_up(maker, name, fields[name], planned))
            for name, value in planned.items()
        }
        derived = maker.derived(kind, state, open)
        state |= derived
        if prior:
            self._settled.add(_question(connection, request))
            self._places.setdefault((kind, str(prior.get("id"))), []).append(connection.place)
        chosen = sorted(set(_left_open(planned, config)) - known.keys() - derived.keys())
        notes = [*response.all(_DIAGNOSTICS), note("chosen", chosen)]
        # The engine lets a legacy provider plan what the code doesn't say.
        return Message.of({_PLANNED: packed(state), _DIAGNOSTICS: notes, _IS_LEGACY: 1})

    def _made_up(self, maker: Maker, name: str, field: Field, planned: dict[str, Any]) -> Any:
        shape = self._shapes.types[maker.resource]
        is_read = name in shape.members or name in _ALWAYS_READ or f"{name}_prefix" in planned
        if is_unknown(planned[name]) and (field.is_optional or field.is_block):
            # A provider's own logic may choke on nonsense in a setting, so it gets none unasked.
            return (
                maker.value(field.type, name, shape.at(name))
                if is_read
                else maker.blank(field.type)
            )
        return maker.filled(field.type, planned[name], name, shape.at(name))

    async def plan(self, connection: Connection, request: Message) -> Message:
        """The provider's own plan. Where nothing differs from the old side, there is none."""
        if _question(connection, request) in self._settled:
            return Message.of({_PLANNED: request.data(_PRIOR), _IS_LEGACY: 1})
        response = await _planned(connection, request)
        prior = request.value(_PRIOR) or {}
        if prior and response[_DIAGNOSTICS] and await _is_in_place(connection, request):
            response[_DIAGNOSTICS].clear()
        was = self._places.get((request.text(_TYPE), str(prior.get("id"))), [connection.place])
        name = holders().placed_by.get(request.text(_TYPE).partition("_")[0], "")
        if all(x.get(name) != connection.place.get(name) for x in was) and name not in prior:
            response[_DIAGNOSTICS].append(note("elsewhere", name))
        return response


async def _is_in_place(connection: Connection, request: Message) -> bool:
    """For any value of the texts that changed. A provider has its service check no unknown."""
    prior, proposed, config = map(request.value, (_PRIOR, _PROPOSED, _CONFIG))
    changed = (x for x, new in config.items() if isinstance(new, str) and new != prior[x])
    masks = dict.fromkeys(changed, UNKNOWN)
    masked = {_PROPOSED: [packed(proposed | masks)], _CONFIG: [packed(config | masks)]}
    response = await _planned(connection, Message(request | masked))
    return not response[_DIAGNOSTICS] and _REPLACE not in response


def _question(connection: Connection, request: Message) -> tuple[object, ...]:
    asked = request.text(_TYPE), request.data(_PRIOR), request.data(_CONFIG)
    return connection.plugin.binary, bytes(connection.settings or b""), *asked


async def _planned(connection: Connection, request: Message) -> Message:
    """Where the provider can't say, the arguments are taken as they are, with a note."""
    fields = connection.schema.fields(RESOURCE, request.text(_TYPE))
    try:
        response = await connection.ask("PlanResourceChange", request)
        errors = errors_in(response, _DIAGNOSTICS)
        if not errors:
            return Message(
                response.only(_PLANNED, _REPLACE, _PRIVATE, _IS_LEGACY) | {_DIAGNOSTICS: []}
            )
        [error] = without_secrets(errors[:1], fields, request.value(_CONFIG))
        calls_out = DEAD_END.removeprefix("http://") in error.text(2) + error.text(3)
        reason = "it calls its service while it plans" if calls_out else error.text(2)
    except Unanswered as unanswered:
        reason = str(unanswered)
    planned = as_planned(fields, request.value(_PROPOSED), request.value(_PRIOR) is None)
    notes = [note("unplanned", reason)]
    return Message.of({_PLANNED: packed(planned), _DIAGNOSTICS: notes, _IS_LEGACY: 1})


def _default(kind: str, name: str, field: Field, config: dict[str, Any]) -> Any:
    """What the catalogue knows an argument to be where the code leaves it out."""
    row = holders().types.get(kind)
    if row and (former := config.get(row.formerly.get(name, ""))):
        return True if field.type == "bool" else former
    if not (text := (row.created_with | row.defaults).get(name) if row else None):
        return None
    if field.type == "number":
        return int(text)
    return text == "true" if field.type == "bool" else text if field.type == "string" else None


def _left_open(planned: Any, config: Any, path: str = "") -> Iterator[str]:
    """The paths, without indexes, at which the provider would choose."""
    if is_unknown(planned) and not config:
        yield path
    elif isinstance(planned, dict) and isinstance(config, dict):
        for name, value in planned.items():
            yield from _left_open(value, config.get(name), f"{path}.{name}" if path else name)
    elif isinstance(planned, list) and isinstance(config, list):
        for value, given in zip(planned, config, strict=False):
            yield from _left_open(value, given, path)


def _fits(planned: Any, state: Any) -> bool:
    """Whether all that is known is so in the state, where sets have an order of their own."""
    if is_unknown(planned) or planned == state or not (planned or state):
        return True
    if isinstance(planned, dict) and isinstance(state, dict):
        return all(_fits(planned.get(key), state.get(key)) for key in planned | state)
    if isinstance(planned, list) and isinstance(state, list) and len(planned) == len(state):
        return all(any(_fits(x, y) for y in state) for x in planned) and all(
            any(_fits(x, y) for x in planned) for y in state
        )
    return False
