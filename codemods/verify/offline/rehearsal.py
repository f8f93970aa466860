"""Makes a state of the old side, and plans the new side against it."""

from functools import partial

from msgspec import Struct

from codemods.verify.diagnostics import Diagnostic
from codemods.verify.offline import pruning
from codemods.verify.offline.attempts import PROTECTED, Planner
from codemods.verify.offline.dormant import Dormant, Place, dormant, live
from codemods.verify.offline.doubts import Doubts
from codemods.verify.offline.inputs import Inputs, supplied_account, supplied_for
from codemods.verify.offline.inventions import Inventions
from codemods.verify.offline.provenance import Provenance
from codemods.verify.offline.relay.answers import Answers, Stage
from codemods.verify.offline.relay.lookups import Lookups
from codemods.verify.offline.relay.resources import Resources
from codemods.verify.offline.shapes import Shapes
from codemods.verify.offline.side import Side
from codemods.verify.offline.state import State
from codemods.verify.process import CannotCheck
from codemods.verify.resource_changes import ResourceChange, changes_in, without_keys
from codemods.verify.secrets import hidden
from codemods.verify.values import Values

_ROUNDS = 12


class Forecast(Struct):
    changes: list[ResourceChange]
    imported: set[str]  # addresses that are planned as new, and would be taken over
    made_up: set[str]
    errors: list[str] = []  # that the new code would have in a real plan too
    protected: list[str] = []  # addresses whose loss `prevent_destroy` forbids
    unplanned: dict[str, str] = {}  # why no provider has looked at a new resource, by address
    doubts: dict[str, str] = {}  # by address
    dormant: list[Dormant] = []
    live: set[Place] = set()  # the resources that do have an instance on the old side


class NewError(Exception):
    """The new code can't be planned, and nothing that we made up is the cause."""


class Rehearsal:
    """A new deployment has no old side."""

    def __init__(self, old: Side | None, new: Side, values: Values) -> None:
        self._old, self._new, self._values = old, new, values
        codes = [side.code for side in (old, new) if side and side.code]
        self._shapes, self._inventions = Shapes(codes), Inventions(supplied_account(values))
        self._secrets: list[object] = []
        self.answers = Answers(
            {block.labels[0] for code in codes for block in code.typed_blocks},
            Resources(self._inventions, self._shapes),
            Lookups(self._inventions, self._shapes, new.bench.copies.mount),
            values.providers,
        )

    def forecast(self) -> Forecast:
        """Raises CannotCheck or NewError."""
        for schema in self._new.bench.relay.schemas.values():
            self._shapes.learn(schema.type_at)
        state = State(self._inventions, partial(supplied_for, section=self._values.resources))
        old = self._planner(self._old, None) if self._old else None
        was, always = self._settle(old, state) if old else (None, {})
        if self._old:  # whatever is deleted needs its provider
            self._new.providers = self._old.providers | self._new.providers
        new = self._planner(self._new, old.files if old else None)
        state.write(new.inputs.state_file)
        new.plan(Stage.PLAN)
        now = self._planned(new, "new", may_fail=old is not None)
        changes = [_less(change, always) for change in changes_in(new.shown())]
        created = {change.address for change in changes if change.action == "create"}
        imported = {address for address in created if without_keys(address) in now.code.imported}
        forecast = Forecast(changes, imported, now.made_up)
        for address, why in now.attempt.by_address("unplanned").items():
            if address in created:
                forecast.unplanned[address] = hidden(why, self._secrets)
        self._add_objections(forecast, was, now)
        if was:
            self._add_doubts(forecast, was, now, set(map(without_keys, state.addresses)))
        return forecast

    def _add_objections(self, forecast: Forecast, was: Provenance | None, now: Provenance) -> None:
        excused = {each.gist for each in was.objections} if was else set()
        for error in (each for each in now.objections if each.gist not in excused):
            if error.summary == PROTECTED:
                addresses = (change.address for change in forecast.changes)
                forecast.protected += (x for x in addresses if f" {x} " in error.detail)
            elif now.is_real(error):
                forecast.errors.append(self._worded(error))

    def _add_doubts(
        self, forecast: Forecast, was: Provenance, now: Provenance, deployed: set[str]
    ) -> None:
        doubts = Doubts(was, now, self._inventions, set(map(without_keys, forecast.imported)))
        for address, why in doubts.about(forecast.changes).items():
            forecast.doubts[address] = hidden(why, self._secrets)
        forecast.dormant += dormant(was.code, now.code, was.origins, deployed)
        forecast.live = live(was.code, deployed)
        forecast.made_up |= was.made_up

    def _planner(self, side: Side, may_invent: set[str] | None) -> Planner:
        side.prune(pruning.needs_cloud)
        inputs = Inputs(side, self._values, self._shapes, self._inventions)
        self._secrets += inputs.secrets
        return Planner(side, inputs, self.answers, self._values, may_invent)

    def _settle(self, old: Planner, state: State) -> tuple[Provenance, dict[str, str]]:
        """With what changes in every plan, as for a timestamp.

        A data source waits for the resources that it reads, so one round may not show all.
        """
        for left in reversed(range(_ROUNDS)):
            attempt = old.plan(Stage.SETTLE)
            schemas = old.side.bench.relay.schemas
            may_go_on = left and old.saved.exists() and attempt.pending
            if not (may_go_on and state.take(old.saved, schemas)):
                break
            state.write(old.inputs.state_file)
        was = self._planned(old, "old")
        return was, old.plan(Stage.PLAN).pending if attempt.pending else {}

    def _planned(self, planner: Planner, age: str, may_fail: bool = False) -> Provenance:
        found = Provenance(planner, self._values, self._shapes)
        errors = planner.last.errors
        if real := next((error for error in errors if may_fail and found.is_real(error)), None):
            raise NewError(self._worded(real))
        if errors:
            reason = f"{self._worded(errors[0])} {found.advice(errors[0])}".strip()
            raise CannotCheck(f"the {age} code can't be planned: {reason}")
        return found

    def _worded(self, error: Diagnostic) -> str:
        summary, detail = (hidden(x, self._secrets) for x in (error.summary, error.detail))
        return str(error._replace(summary=summary, detail=detail))


def _less(change: ResourceChange, always: dict[str, str]) -> ResourceChange:
    """What the old code's plan has too is not the change's doing."""
    effect = change.change
    is_old = always.get(change.was_at) == change.action and change.action in ("update", "replace")
    if is_old and all(path[0] not in effect.edited for path in effect.replace_paths or ()):
        effect.actions = ["update" if effect.edited else "no-op"]
    return change
