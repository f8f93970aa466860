"""A provider's plan for one resource, as near as it comes offline to the real one."""

from typing import Any

from codemods.verify.offline.isolation import DEAD_END
from codemods.verify.offline.notes import note
from codemods.verify.offline.relay.connection import Connection, without_secrets
from codemods.verify.offline.relay.lookups import refusals
from codemods.verify.offline.relay.plugin import Unanswered, errors_in
from codemods.verify.offline.relay.schema import RESOURCE, as_planned
from codemods.verify.offline.wire import UNKNOWN, Message, given, is_unknown, leaves, packed

# The fields of `PlanResourceChange.Request`, and of its response.
TYPE, PRIOR, PROPOSED, CONFIG = 1, 2, 3, 4
PLANNED, _REPLACE, _PRIVATE, DIAGNOSTICS, IS_LEGACY = 1, 2, 3, 4, 5
_OF_THE_NETWORK = (DEAD_END.removeprefix("http://").encode(), b"https://", b"deadline exceeded")


async def plan_of(connection: Connection, request: Message) -> Message:
    """Where the provider can't say, the arguments are taken as they are, with a note."""
    fields, prior = connection.schema.fields(RESOURCE, request.text(TYPE)), request.value(PRIOR)
    notes = []
    try:
        response = await connection.ask("PlanResourceChange", request)
        if not (errors := errors_in(response, DIAGNOSTICS)):
            kept = response.only(PLANNED, _REPLACE, _PRIVATE, IS_LEGACY)
            return Message(kept | {DIAGNOSTICS: []})
        calls_out = any(x in bytes(errors[0]) for x in _OF_THE_NETWORK)
        if prior is None and connection.settings and not calls_out:
            notes = refusals(connection, RESOURCE, request, errors)
        if (calls_out or prior is None) and (masked := await _for_any_text(connection, request)):
            return Message(masked | {DIAGNOSTICS: notes})
        [error] = without_secrets(errors[:1], fields, request.value(CONFIG))
        reason = "it calls its service while it plans" if calls_out else error.text(2)
    except Unanswered as unanswered:
        reason = str(unanswered)
    planned = as_planned(fields, request.value(PROPOSED), prior is None)
    notes.append(note("unplanned", reason))
    return Message.of({PLANNED: packed(planned), DIAGNOSTICS: notes, IS_LEGACY: 1})


async def _for_any_text(connection: Connection, request: Message) -> Message | None:
    """A provider checks no text that is unknown. None if such a text would force a replacement."""
    prior, config = request.value(PRIOR) or {}, request.value(CONFIG)
    texts = {x: new for x, new in config.items() if isinstance(new, str) and new != prior.get(x)}
    masked = _with(request, dict.fromkeys(texts, UNKNOWN))
    response = await connection.ask("PlanResourceChange", masked)
    if errors_in(response, DIAGNOSTICS) or (prior and _REPLACE in response):
        return None
    planned = response.value(PLANNED)
    planned |= {name: text for name, text in texts.items() if planned[name] is not None}
    return Message(response.only(IS_LEGACY) | {PLANNED: [packed(planned)]})


async def plan_update(
    connection: Connection, request: Message, olds: list[dict[str, Any]]
) -> Message:
    """Less what would not show against a real state. `olds` are the old arguments."""
    fields = connection.schema.fields(RESOURCE, request.text(TYPE))
    prior, config = request.value(PRIOR), request.value(CONFIG)
    same = [x for x in config if any(given(old.get(x)) == given(config[x]) for old in olds)]
    # An argument that was never known, such as a timestamp, is not the change's doing.
    asked = _with(request, {name: prior[name] for name in same if _has_unknown(config[name])})
    response = await plan_of(connection, asked)
    forcing = {path.all(1)[0].text(1) for path in response.all(_REPLACE)}
    added = [name for name in config if name not in olds[0] and config[name] is None]
    blocks = [name for name in same if name in forcing and fields[name].is_block and config[name]]
    if added or blocks:
        # A refresh fills in what a new version adds. A block may differ by what is made up in it.
        planned = response.value(PLANNED)
        fresh = {name: planned[name] for name in added if not _has_unknown(planned[name])}
        refreshed = {key: [packed(asked.value(key) | fresh)] for key in (PRIOR, PROPOSED)}
        kept = {name: prior[name] for name in blocks}
        response = await plan_of(connection, _with(Message(asked | refreshed), kept))
    planned = response.value(PLANNED)
    if added and _REPLACE not in response:
        planned |= {name: prior[name] for name in added}
        planned = (
            prior if fits(planned, prior) and not _has_unknown(asked.value(CONFIG)) else planned
        )
    return Message(response | {PLANNED: [packed(planned)], IS_LEGACY: [1]})


def _has_unknown(value: Any) -> bool:
    return any(map(is_unknown, leaves(value)))


def _with(request: Message, arguments: dict[str, Any]) -> Message:
    fields = {key: [packed(request.value(key) | arguments)] for key in (PROPOSED, CONFIG)}
    return Message(request | fields) if arguments else request


def fits(planned: Any, state: Any) -> bool:
    """Whether all that is known is so in the state, where sets have an order of their own."""
    if is_unknown(planned) or planned == state or not (planned or state):
        return True
    if isinstance(planned, dict) and isinstance(state, dict):
        return all(fits(planned.get(key), state.get(key)) for key in planned | state)
    if isinstance(planned, list) and isinstance(state, list) and len(planned) == len(state):
        return all(any(fits(x, y) for y in state) for x in planned) and all(
            any(fits(x, y) for x in planned) for y in state
        )
    return False
