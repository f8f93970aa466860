"""Answers the engine's calls to plan a resource: for the old side, and then for the new."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from codemods.catalogue.holders import holders
from codemods.verify.offline.inventions import Inventions, Maker, seed_of
from codemods.verify.offline.notes import note
from codemods.verify.offline.relay.connection import Connection
from codemods.verify.offline.relay.plans import (
    CONFIG,
    DIAGNOSTICS,
    IS_LEGACY,
    PLANNED,
    PRIOR,
    PROPOSED,
    TYPE,
    fits,
    plan_of,
    plan_update,
)
from codemods.verify.offline.relay.schema import RESOURCE, Field, Fields, as_planned
from codemods.verify.offline.shapes import Shape, Shapes
from codemods.verify.offline.wire import Message, is_unknown, packed

_ALWAYS_READ = ("id", "arn", "name", "key_id", "url", "zone_id", "allocation_id")


class _Old(NamedTuple):
    place: dict[str, str]
    config: dict[str, Any]


class Resources:
    def __init__(self, inventions: Inventions, shapes: Shapes) -> None:
        self._inventions = inventions
        self._shapes = shapes
        self._read = {*shapes.names, *_ALWAYS_READ}
        self._twins: Counter[str] = Counter()
        self._settled: set[tuple[object, ...]] = set()
        self._olds: dict[tuple[str, str], list[_Old]] = defaultdict(list)  # by type and id

    def start_round(self) -> None:
        self._twins.clear()
        self._settled.clear()
        self._olds.clear()

    async def settle(self, connection: Connection, request: Message) -> Message:
        """The object as it would be after an apply, so that all that reads it is known too."""
        kind, prior, config = request.text(TYPE), request.value(PRIOR), request.value(CONFIG)
        fields = connection.schema.fields(RESOURCE, kind)
        anew = {PRIOR: [packed(None)], PROPOSED: [packed(as_planned(fields, config, False))]}
        response = await plan_of(connection, Message(request.only(1, 4, 6, 7) | anew))
        planned = response.value(PLANNED)
        seed = seed_of(kind, prior or config)
        if prior is None:
            self._twins[seed] += 1
            seed = seed_of(seed, self._twins[seed])
        blanks = bool(response.number(IS_LEGACY))
        maker = Maker(self._inventions, seed, connection.place, self._read, blanks, kind)
        open = {name for name, x in planned.items() if is_unknown(x) and not config[name]}
        known = {
            name: x
            for name in open
            if (x := _default(kind, name, fields[name], config)) is not None
        }
        state = _made_up(maker, fields, planned, self._shapes.types[kind]) | known
        state |= {name: prior[name] for name in state if prior and fits(planned[name], prior[name])}
        derived = maker.derived(kind, state, open)
        state |= derived
        if prior:
            self._settled.add(_question(connection, request))
            self._olds[kind, str(prior.get("id"))].append(_Old(connection.place, config))
        chosen = sorted(set(_left_open(planned, config)) - known.keys() - derived.keys())
        notes = [*response.all(DIAGNOSTICS), note("chosen", chosen)]
        # The engine lets a legacy provider plan what the code doesn't say.
        return Message.of({PLANNED: packed(state), DIAGNOSTICS: notes, IS_LEGACY: 1})

    async def plan(self, connection: Connection, request: Message) -> Message:
        """The provider's own plan. Where nothing differs from the old side, there is none."""
        if _question(connection, request) in self._settled:
            return Message.of({PLANNED: request.data(PRIOR), IS_LEGACY: 1})
        kind, prior = request.text(TYPE), request.value(PRIOR)
        olds = self._olds[kind, str(prior.get("id"))] if prior else []
        if not olds:
            return await plan_of(connection, request)
        response = await plan_update(connection, request, [old.config for old in olds])
        name, place = placed_by(kind), connection.place.get(placed_by(kind))
        is_elsewhere = all(old.place.get(name) != place for old in olds)
        if is_elsewhere and prior.get(name, place) == place:
            response[DIAGNOSTICS].append(note("elsewhere", name))
        return response


def _made_up(maker: Maker, fields: Fields, planned: Any, shape: Shape, path: str = "") -> Any:
    """A block, or several, with something in the place of all that is unknown."""
    if isinstance(planned, list):
        return [
            _made_up(maker, fields, x, shape.element, f"{path}/{at}")
            for at, x in enumerate(planned)
        ]

    def value(name: str, field: Field, part: Any) -> Any:
        if is_unknown(part) and (field.is_optional or field.is_block):
            # A provider's own logic may choke on nonsense in a setting, so it gets none unasked.
            is_name = not path and (name in _ALWAYS_READ or f"{name}_prefix" in planned)
            if not is_name and name not in shape.members:
                return maker.blank(field.type)
            return maker.value(field.type, name, shape.at(name), path)
        if field.is_block and isinstance(part, list):
            return _made_up(maker, field.fields, part, shape.at(name), f"{path}/{name}")
        return maker.filled(field.type, part, name, shape.at(name), path)

    return {name: value(name, fields[name], part) for name, part in planned.items()}


def placed_by(kind: str) -> str:
    return holders().placed_by.get(kind.partition("_")[0], "")


def _question(connection: Connection, request: Message) -> tuple[object, ...]:
    asked = request.text(TYPE), request.data(PRIOR), request.data(CONFIG)
    return connection.plugin, bytes(connection.settings or b""), *asked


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
        for value, part in zip(planned, config, strict=False):
            yield from _left_open(value, part, path)
