"""Makes a state of the old side, and plans the new side against it."""

from functools import partial
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.catalogue.offline import offline
from codemods.terraform.module import address
from codemods.verify.diagnostics import Diagnostic
from codemods.verify.offline import pruning
from codemods.verify.offline.attempts import PROTECTED, Planner, is_of_a_missing_file
from codemods.verify.offline.code import Code
from codemods.verify.offline.dormant import Dormant, dormant
from codemods.verify.offline.doubts import Doubts
from codemods.verify.offline.inputs import Inputs, supplied_for
from codemods.verify.offline.inventions import ACCOUNT, Inventions, seed_of
from codemods.verify.offline.origins import MadeUp, Origins, setting_of
from codemods.verify.offline.relay.answers import Answers, Stage
from codemods.verify.offline.relay.lookups import Lookups
from codemods.verify.offline.relay.resources import Resources
from codemods.verify.offline.shapes import REMOTE_STATE, Shapes
from codemods.verify.offline.side import Side
from codemods.verify.offline.state import State
from codemods.verify.process import CannotCheck
from codemods.verify.resource_changes import ResourceChange, changes_in, without_keys
from codemods.verify.secrets import hidden
from codemods.verify.values import Values

_ROUNDS = 12
_OF_VERSIONS = (
    "Unsupported argument",
    "Unsupported block type",
    "Invalid resource type",
    "Invalid data source",
)
_NOT_KNOWN_YET = "until apply"


class Forecast(NamedTuple):
    changes: list[ResourceChange]
    doubts: dict[str, str]  # by address
    imported: set[str]  # addresses that are planned as new, and would be taken over
    errors: list[str]  # that the new code would have in a real plan too
    protected: list[str]  # addresses whose loss `prevent_destroy` forbids
    made_up: list[str]
    unplanned: dict[str, str]  # why no provider has looked at a new resource, by its address
    dormant: list[Dormant]
    live: set[tuple[str, str]]  # likewise, the places of the resources that do have an instance


class NewError(Exception):
    """The new code can't be planned, and nothing that we made up is the cause."""


class Rehearsal:
    """A new deployment has no old side."""

    def __init__(self, old: Side | None, new: Side, values: Values) -> None:
        self._old, self._new, self._values = old, new, values
        identities = (x for key, x in values.data.items() if "aws_caller_identity" in str(key))
        self._account = next((str(x["account_id"]) for x in identities if "account_id" in x), None)
        codes = [side.code for side in (old, new) if side and side.code]
        self._shapes, self._inventions = Shapes(codes), Inventions(self._account)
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
        always = self._settle(old, state) if old else {}
        if self._old:  # whatever is deleted needs its provider
            self._new.providers = self._old.providers | self._new.providers
        new = self._planner(self._new, old.files if old else None)
        state.write(new.inputs.state_file)
        for error in new.plan(Stage.PLAN).errors:
            if old and self._is_real(new, error):
                raise NewError(self._worded(error))
        self._require_plan(new, "new")
        changes = [_less(change, always) for change in changes_in(new.shown())]
        blocks = _imported(new.side.code)
        imported = {
            x.address for x in changes if x.action == "create" and without_keys(x.address) in blocks
        }
        doubts, idle, live = {}, [], set()
        if old and old.side.code and new.side.code:
            deployed = {without_keys(x) for x in state.addresses}
            idle = list(dormant(old.side.code, new.side.code, self._origins(old), deployed))
            live = {
                (code.module.folder, address(block))
                for code in old.side.code.all()
                for block in code.module.resources()
                if code.prefix + address(block) in deployed
            }
            origins = self._origins(old), self._origins(new)
            imported_blocks = set(map(without_keys, imported))
            judge = Doubts(origins, (old.last, new.last), self._inventions, imported_blocks)
            doubts = {at: hidden(why, self._secrets) for at, why in judge.about(changes).items()}
        excused = {each.gist for each in old.objections} if old else set()
        objections = [each for each in new.objections if each.gist not in excused]
        created = {change.address for change in changes if change.action == "create"}
        unplanned = new.last.by_address("unplanned").items()
        return Forecast(
            changes,
            doubts,
            imported,
            [
                self._worded(x)
                for x in objections
                if x.summary != PROTECTED and self._is_real(new, x)
            ],
            [
                x.address
                for x in changes
                if any(f" {x.address} " in y.detail for y in objections if y.summary == PROTECTED)
            ],
            sorted({name for each in (old, new) if each for name in self._listed(each)}),
            {at: hidden(why, self._secrets) for at, why in unplanned if at in created},
            idle,
            live,
        )

    def _planner(self, side: Side, may_invent: set[str] | None) -> Planner:
        side.prune(pruning.needs_cloud)
        inputs = Inputs(side, self._values, self._shapes, self._inventions)
        self._secrets += inputs.secrets
        return Planner(side, inputs, self.answers, self._values, may_invent)

    def _settle(self, old: Planner, state: State) -> dict[str, str]:
        """Gives what changes in every plan, as with a timestamp.

        A data source waits for the resources that it reads, so one round may not show all.
        """
        for left in reversed(range(_ROUNDS)):
            attempt = old.plan(Stage.SETTLE)
            schemas = old.side.bench.relay.schemas
            if not (
                left and old.saved.exists() and attempt.pending and state.take(old.saved, schemas)
            ):
                break
            state.write(old.inputs.state_file)
        self._require_plan(old, "old")
        if not attempt.pending:
            return {}
        always = old.plan(Stage.PLAN).pending
        old.last = attempt
        return always

    def _require_plan(self, planner: Planner, age: str) -> None:
        for error in planner.last.errors[:1]:
            advice = self._advice(planner, error)
            raise CannotCheck(f"the {age} code can't be planned: {self._worded(error)}{advice}")

    def _advice(self, planner: Planner, error: Diagnostic) -> str:
        if error.summary in _OF_VERSIONS:
            return " If it is written for an older provider, pass --assume-version."
        origin = self._origins(planner).of_line(error.place)
        if names := sorted(set(origin.uses.values()) if origin else ()):
            return f" Give {', '.join(names)} in --values."
        made_up = ", ".join(sorted(self._listed(planner)))
        return f" These were made up; see --values: {made_up}." if made_up else ""

    def _is_real(self, new: Planner, error: Diagnostic) -> bool:
        origin = self._origins(new).of_line(error.place)
        if origin is None or origin.uses or is_of_a_missing_file(error) or new.files:
            return False
        is_too_early = _NOT_KNOWN_YET in error.detail and not _imported(new.side.code)
        return is_too_early or not origin.resources

    def _worded(self, error: Diagnostic) -> str:
        summary, detail = (hidden(x, self._secrets) for x in (error.summary, error.detail))
        return str(error._replace(summary=summary, detail=detail))

    def _origins(self, planner: Planner) -> Origins:
        assert planner.side.code
        account: MadeUp = {} if self._account else {ACCOUNT: ({ACCOUNT}, None)}
        return Origins(planner.side.code, {**planner.made_up, **self._places(planner), **account})

    def _places(self, planner: Planner) -> MadeUp:
        """The settings that say where a provider works, if neither code nor user gives them."""
        assert planner.side.code
        found: dict[str, tuple[set[str], None]] = {}
        for provider in planner.side.providers:
            cloud, local = offline().cloud(provider), provider.rpartition("/")[2]
            blocks = [x for code in planner.side.code.all() for x in code.blocks("provider", local)]
            given = {
                *self._values.providers.get(local, ()),
                *(y for x in blocks for y in x.attributes),
            }
            for name in cloud.place.keys() - given if cloud else ():
                found[setting_of(local, name)] = {seed_of(local, name)}, None
        return found

    def _listed(self, planner: Planner) -> list[str]:
        files = (
            f"the file {path.replace(str(planner.side.bench.home), '~')}" for path in planner.files
        )
        read = (x for x, (_, names) in planner.made_up.items() if self._is_read(x, names))
        return [*read, *self._places(planner), *files]

    def _is_read(self, block: str, names: set[str] | None) -> bool:
        """Every remote state is given the outputs that the code reads of any."""
        *_, kind, name = ["", *block.split(".")]
        outputs = self._shapes.states[name].at("outputs").members if kind == REMOTE_STATE else {}
        return not outputs or not outputs.keys().isdisjoint(names or ())


def _less(change: ResourceChange, always: dict[str, str]) -> ResourceChange:
    """What the old code's plan has too is not the change's doing."""
    effect = change.change
    is_old = always.get(change.was_at) == change.action and change.action in ("update", "replace")
    if is_old and all(path[0] not in effect.edited for path in effect.replace_paths or ()):
        effect.actions = ["update" if effect.edited else "no-op"]
    return change


def _imported(root: Code | None) -> set[str]:
    """The blocks that `import` blocks name."""
    targets = (block.value("to") for block in root.blocks("import")) if root else ()
    named = (x for x in targets if isinstance(x, hcl.Traversal))
    return {".".join([x.root, *(step.name for step in x.steps if step.name)]) for x in named}
