"""Answers the engine's calls to plan a resource: for the old side, and then for the new."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from codemods.catalogue.holders import holders
from codemods.verify.offline.inventions import Inventions, Maker, seed_of
from codemods.verify.offline.isolation import DEAD_END
from codemods.verify.offline.notes import note
from codemods.verify.offline.relay.connection import Connection, without_secrets
from codemods.verify.offline.relay.lookups import refusals
from codemods.verify.offline.relay.plugin import Unanswered, errors_in
from codemods.verify.offline.relay.schema import RESOURCE, Field, as_planned
from codemods.verify.offline.shapes import Shapes
from codemods.verify.offline.wire import UNKNOWN, Message, is_unknown, leaves, packed

# The fields of `PlanResourceChange.Request`, and of its response.
_TYPE, _PRIOR, _PROPOSED, _CONFIG = 1, 2, 3, 4
_PLANNED, _REPLACE, _PRIVATE, _DIAGNOSTICS, _IS_LEGACY = 1, 2, 3, 4, 5
_ALWAYS_READ = ("id", "arn", "name", "key_id", "url", "zone_id", "allocation_id")
_OF_THE_NETWORK = (DEAD_END.removeprefix("http://").encode(), b"https://", b"deadline exceeded")


class _Old(NamedTuple):
    place: dict[str, str]
    names: set[str]  # of its attributes, in the old version
    unknown: dict[str, Any]  # the arguments that no plan knows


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
            unknown = {x: part for x, part in config.items() if any(map(is_unknown, leaves(part)))}
            self._olds[kind, str(prior.get("id"))].append(
                _Old(connection.place, set(config), unknown)
            )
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
        kind, prior, config = request.text(_TYPE), request.value(_PRIOR), request.value(_CONFIG)
        olds = self._olds[kind, str(prior.get("id"))] if prior else []
        # An argument that was never known, such as a timestamp, is not the change's doing.
        same = {x: prior[x] for old in olds for x in old.unknown if old.unknown[x] == config.get(x)}
        response = await _planned(connection, _with(request, same))
        # A refresh would have filled in what a new version adds.
        added = [x for x in config if olds and x not in olds[0].names and config[x] is None]
        if same or added:
            kept = {} if _REPLACE in response else {name: prior[name] for name in added}
            response[_PLANNED], response[_IS_LEGACY] = (
                [packed(response.value(_PLANNED) | kept)],
                [1],
            )
        name = placed_by(kind)
        place = connection.place.get(name)
        if (
            olds
            and all(x.place.get(name) != place for x in olds)
            and prior.get(name, place) == place
        ):
            response[_DIAGNOSTICS].append(note("elsewhere", name))
        return response


def placed_by(kind: str) -> str:
    return holders().placed_by.get(kind.partition("_")[0], "")


def _with(request: Message, arguments: dict[str, Any]) -> Message:
    fields = {key: [packed(request.value(key) | arguments)] for key in (_PROPOSED, _CONFIG)}
    return Message(request | fields) if arguments else request


def _question(connection: Connection, request: Message) -> tuple[object, ...]:
    asked = request.text(_TYPE), request.data(_PRIOR), request.data(_CONFIG)
    return connection.plugin, bytes(connection.settings or b""), *asked


async def _planned(connection: Connection, request: Message) -> Message:
    """Where the provider can't say, the arguments are taken as they are, with a note."""
    fields, prior = connection.schema.fields(RESOURCE, request.text(_TYPE)), request.value(_PRIOR)
    notes = []
    try:
        response = await connection.ask("PlanResourceChange", request)
        if not (errors := errors_in(response, _DIAGNOSTICS)):
            kept = response.only(_PLANNED, _REPLACE, _PRIVATE, _IS_LEGACY)
            return Message(kept | {_DIAGNOSTICS: []})
        calls_out = any(x in bytes(errors[0]) for x in _OF_THE_NETWORK)
        if prior is None and connection.settings and not calls_out:
            notes = refusals(connection, RESOURCE, request, errors)
        if (calls_out or prior is None) and (masked := await _for_any_text(connection, request)):
            return Message(masked | {_DIAGNOSTICS: notes})
        [error] = without_secrets(errors[:1], fields, request.value(_CONFIG))
        reason = "it calls its service while it plans" if calls_out else error.text(2)
    except Unanswered as unanswered:
        reason = str(unanswered)
    planned = as_planned(fields, request.value(_PROPOSED), prior is None)
    notes.append(note("unplanned", reason))
    return Message.of({_PLANNED: packed(planned), _DIAGNOSTICS: notes, _IS_LEGACY: 1})


async def _for_any_text(connection: Connection, request: Message) -> Message | None:
    """A provider checks no text that is unknown. None if such a text would force a replacement."""
    prior, config = request.value(_PRIOR) or {}, request.value(_CONFIG)
    texts = {x: new for x, new in config.items() if isinstance(new, str) and new != prior.get(x)}
    masked = _with(request, dict.fromkeys(texts, UNKNOWN))
    response = await connection.ask("PlanResourceChange", masked)
    if errors_in(response, _DIAGNOSTICS) or (prior and _REPLACE in response):
        return None
    planned = response.value(_PLANNED)
    planned |= {name: text for name, text in texts.items() if planned[name] is not None}
    return Message(response.only(_IS_LEGACY) | {_PLANNED: [packed(planned)]})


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
