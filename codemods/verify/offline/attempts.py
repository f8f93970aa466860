"""Runs `plan` on one side, again and again until nothing of our own making is in its way."""

import json
import posixpath
import re
from collections import defaultdict
from contextlib import suppress
from typing import Any

from codemods.verify.diagnostics import Diagnostic, diagnostic_of
from codemods.verify.offline import pruning
from codemods.verify.offline.inputs import Inputs, supplied_for
from codemods.verify.offline.install import gist
from codemods.verify.offline.notes import PREFIX, Topic
from codemods.verify.offline.relay.answers import Answers, Stage
from codemods.verify.offline.side import Side
from codemods.verify.process import CannotCheck, Finished
from codemods.verify.resource_changes import without_keys
from codemods.verify.values import Values

PROTECTED = "Instance cannot be destroyed"
_CONDITIONS = ("Invalid value for variable", "condition failed", PROTECTED)
_RULE = re.compile(r" This was checked by the validation rule at (.+:\d+),")
_MISSING_FILE = re.compile(r'no file exists at "([^"]+)"|open (.+?): no such file or directory')


class Attempt:
    """What one run of `plan -json` printed."""

    def __init__(self, finished: Finished, folder: str) -> None:
        self.errors: list[Diagnostic] = []
        self.notes: dict[Topic | str, list[tuple[Diagnostic, Any]]] = defaultdict(list)
        self.pending: dict[str, str] = {}  # the action for each address
        for line in finished.stdout.splitlines():
            with suppress(ValueError):  # a wrapper may print too
                self._read(json.loads(line), folder)
        self.errors.sort()
        if finished.returncode and not self.errors:
            raise CannotCheck(f"`plan` failed: {gist(finished)}")

    def _read(self, event: Any, folder: str) -> None:
        match event:
            case {"type": "planned_change", "change": change}:
                self.pending[change["resource"]["addr"]] = change["action"]
            case {"type": "diagnostic", "diagnostic": entry}:
                diagnostic = diagnostic_of(entry, folder)
                if diagnostic.is_error:
                    self.errors.append(diagnostic)
                elif diagnostic.summary.startswith(PREFIX):
                    topic = diagnostic.summary.removeprefix(PREFIX)
                    self.notes[topic].append((diagnostic, json.loads(entry["detail"])))

    def by_address(self, topic: Topic) -> dict[str, Any]:
        return {about.address: content for about, content in self.notes[topic]}


class Planner:
    """`may_invent` names the only missing files that it may make up; None is any."""

    def __init__(
        self,
        side: Side,
        inputs: Inputs,
        answers: Answers,
        values: Values,
        may_invent: set[str] | None,
    ) -> None:
        self.side, self.inputs = side, inputs
        self._answers, self._values, self._may_invent = answers, values, may_invent
        self.saved = side.bench.copies.scratch / "plan"
        self.files: set[str] = set()  # that are made up
        self._broken: set[Diagnostic] = set()  # conditions
        self.last: Attempt

    def plan(self, stage: Stage) -> Attempt:
        options = ("-json", "-input=false", "-refresh=false", "-lock=false", f"-out={self.saved}")
        variables = f"-var-file={self.inputs.file.relative_to(self.side.root)}"
        while True:
            self.saved.unlink(missing_ok=True)
            if stage is Stage.SETTLE:
                self._answers.resources.start_round()
            finished = self._run(stage, "plan", *options, variables)
            self.last = Attempt(finished, self.side.target.folder)
            if not any([self._supply(), self._invent_files(), self._drop_conditions()]):
                return self.last

    def shown(self) -> Any:
        """The last plan, as JSON."""
        finished = self._run(Stage.PLAN, "show", "-json", str(self.saved))
        try:
            return json.JSONDecoder().raw_decode(finished.stdout, finished.stdout.index("{"))[0]
        except ValueError:
            raise CannotCheck(f"`show` gave no plan: {gist(finished)}") from None

    @property
    def objections(self) -> list[Diagnostic]:
        """The errors that were set aside: of the code's own conditions, and of providers."""
        refused = (
            about._replace(is_error=True, summary=summary, detail=" ".join(detail.split()))
            for about, (summary, detail) in self.last.notes["refused"]
        )
        return sorted({*self._broken, *refused})

    @property
    def made_up(self) -> dict[str, tuple[set[str], set[str] | None]]:
        found = dict(self.inputs.made_up)
        for about, (seed, attributes) in self.last.notes["looked up"]:
            seeds, names = found.get(block := without_keys(about.address), (set(), set()))
            found[block] = seeds | {seed}, {*(names or ()), *attributes}
        return {address: each for address, each in found.items() if each[1] != set()}

    def _run(self, stage: Stage, *arguments: str) -> Finished:
        return self.side.run(self._answers, stage, *arguments, workspace=self.inputs.workspace)

    def _supply(self) -> bool:
        """A provider is told no address, so only a plan shows which question a value answers."""
        known, learned = self._answers.lookups.supplied, False
        for about, (seed, _) in self.last.notes["looked up"]:
            given = supplied_for(about.address, self._values.data) if about.address else {}
            if given.keys() - known.get(seed, {}).keys():
                known[seed], learned = given | known.get(seed, {}), True
        return learned

    def _invent_files(self) -> bool:
        """A build or a person leaves them there before a deployment."""
        found = (_MISSING_FILE.search(error.detail) for error in self.last.errors)
        paths = {x[1] or x[2] for x in found if x} - self.files
        side, count = self.side, len(self.files)
        for path in paths if self._may_invent is None else paths & self._may_invent:
            home = side.bench.home
            mount = side.bench.copies.mount / side.target.folder
            file = posixpath.normpath(mount / path.replace("~", str(home), path.startswith("~")))
            for seen, real in ((side.bench.copies.mount, side.copy), (home, home)):
                if file.startswith(f"{seen}/"):
                    pruning.replace(real, real / file.removeprefix(f"{seen}/"), "{}")
                    self.files.add(path)
        return len(self.files) > count

    def _drop_conditions(self) -> bool:
        """Only those of the blocks that broke, as another may break for a real reason."""
        errors = (x for x in self.last.errors if x.place and x.summary.endswith(_CONDITIONS))
        fresh = {_at_its_rule(error, self.side.target.folder) for error in errors} - self._broken
        for error in fresh:
            path, _, line = error.place.rpartition(":")
            unwanted = pruning.is_protection if error.summary == PROTECTED else pruning.is_condition
            pruning.prune_file(self.side.copy, path, unwanted, int(line))
        self._broken |= fresh
        return bool(fresh)


def _at_its_rule(error: Diagnostic, folder: str) -> Diagnostic:
    """That of a variable is reported where its value is given, which may be a file of ours."""
    if not (rule := _RULE.search(error.detail)):
        return error
    place = posixpath.normpath(posixpath.join(folder, rule[1]))
    return error._replace(place=place, detail=error.detail[: rule.start()])


def is_of_a_missing_file(error: Diagnostic) -> bool:
    return bool(_MISSING_FILE.search(error.detail))
