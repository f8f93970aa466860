"""All that was made up for one side's last plan, and whether that is the cause of an error."""

from codemods.catalogue.offline import offline
from codemods.verify.diagnostics import Diagnostic
from codemods.verify.offline.attempts import Planner, is_of_a_missing_file
from codemods.verify.offline.code import Code
from codemods.verify.offline.inputs import supplied_account
from codemods.verify.offline.inventions import ACCOUNT, seed_of
from codemods.verify.offline.origins import MadeUp, Origins, setting_of
from codemods.verify.offline.shapes import REMOTE_STATE, Shapes
from codemods.verify.values import Values

_OF_VERSIONS = (
    "Unsupported argument",
    "Unsupported block type",
    "Invalid resource type",
    "Invalid data source",
)
_NOT_KNOWN_YET = "until apply"


class Provenance:
    def __init__(self, planner: Planner, values: Values, shapes: Shapes) -> None:
        assert planner.side.code
        self.code, self.attempt, self.objections = (
            planner.side.code,
            planner.last,
            planner.objections,
        )
        self._has_files = bool(planner.files)
        places = _places(self.code, list(planner.side.providers), values)
        account: MadeUp = {} if supplied_account(values) else {ACCOUNT: ({ACCOUNT}, None)}
        self.origins = Origins(self.code, {**planner.made_up, **places, **account})
        read = (x for x, (_, names) in planner.made_up.items() if _is_read(shapes, x, names))
        home = str(planner.side.bench.home)
        files = (f"the file {path.replace(home, '~')}" for path in planner.files)
        self.made_up = {*read, *places, *files}

    def is_real(self, error: Diagnostic) -> bool:
        """Whether a real plan would have it too."""
        origin = None if error.is_of_a_plugin else self.origins.of_line(error.place)
        if origin is None or origin.uses or is_of_a_missing_file(error) or self._has_files:
            return False
        is_too_early = _NOT_KNOWN_YET in error.detail and not self.code.imported
        return is_too_early or not origin.resources

    def advice(self, error: Diagnostic) -> str:
        if error.summary in _OF_VERSIONS:
            return "If it is written for an older provider, pass --assume-version."
        origin = self.origins.of_line(error.place)
        if names := sorted(set(origin.uses.values()) if origin else ()):
            return f"Give {', '.join(names)} in --values."
        listed = ", ".join(sorted(self.made_up))
        return f"These were made up; see --values: {listed}." if listed else ""


def _places(root: Code, providers: list[str], values: Values) -> MadeUp:
    """The settings that say where a provider works, if neither code nor user gives them."""
    found: dict[str, tuple[set[str], None]] = {}
    for provider in providers:
        cloud, local = offline().cloud(provider), provider.rpartition("/")[2]
        blocks = (block for code in root.all() for block in code.blocks("provider", local))
        given = {*values.providers.get(local, ()), *(x for each in blocks for x in each.attributes)}
        for name in cloud.place.keys() - given if cloud else ():
            found[setting_of(local, name)] = {seed_of(local, name)}, None
    return found


def _is_read(shapes: Shapes, block: str, names: set[str] | None) -> bool:
    """Every remote state is given the outputs that the code reads of any."""
    *_, kind, name = ["", *block.split(".")]
    outputs = shapes.states[name].at("outputs").members if kind == REMOTE_STATE else {}
    return not outputs or not outputs.keys().isdisjoint(names or ())
