"""Takes moved settings out of the bucket, or out of the arguments that it is given."""

from collections import defaultdict
from collections.abc import Sequence

import libcst as cst

from codemods.catalogue.s3.shapes import LOCK_FLAG
from codemods.engine.findings import Edit
from codemods.pulumi.declined import Declined
from codemods.python.reading.effects import is_portable
from codemods.python.reading.usage import has_one_reader
from codemods.python.reading.values import Value
from codemods.python.s3.moves import Move
from codemods.python.s3.site import Site
from codemods.python.writing.containers import Bracketed, removal, replacement
from codemods.python.writing.statements import Line, insert_after, spaced
from codemods.python.writing.style import style_of


class Removal:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._file = site.file
        self._doomed: dict[Bracketed, list[cst.CSTNode]] = defaultdict(list)
        self._replaced: dict[cst.CSTNode, str] = {}
        self._before: list[Line] = []

    def take(self, move: Move) -> None:
        file, resource = self._file, self._site.resource
        item = move.value.file.parent(move.value.node)
        holder = move.value.file.parent(item) if item else None
        if item is None or not isinstance(holder, Bracketed) or not self._owns(move.value, holder):
            raise Declined(
                "The setting comes in with arguments that are shared, or put together step by "
                "step. Pass it to the bucket as a keyword of its own."
            )
        self._replaced.update(move.in_place)
        if not move.keeps_lock or LOCK_FLAG in resource.arguments.entries:
            self._doomed[holder].append(item)
        elif isinstance(holder, cst.Dict):
            self._replaced[item] = f"{style_of(file).string(LOCK_FLAG)}: True"
        else:
            self._replaced[item] = f"{LOCK_FLAG}=True"

    def hoist(self, value: Value, variable: str) -> None:
        """Run an argument of the bucket once, above it."""
        if value.node not in self._replaced:
            self._replaced[value.node] = variable
            self._before.append(f"{variable} = {value.code}")

    def edits(self, after: Sequence[Line], anchor: cst.CSTNode) -> list[Edit]:
        """With the lines that go below `anchor`: the bucket's statement, or a later one."""
        file = self._file
        changes = [replacement(file, node, code) for node, code in self._replaced.items()]
        changes += [e for node, items in self._doomed.items() for e in removal(file, node, items)]
        if not after:
            return changes
        if anchor is self._site.statement:
            return self._site.edits(changes, self._before, after)
        return [
            *self._site.edits(changes, self._before, []),
            insert_after(file, anchor, spaced(file, anchor, after)),
        ]

    def _owns(self, value: Value, holder: cst.CSTNode) -> bool:
        file, call = self._file, self._site.resource.call
        if value.file is not file or file.contains(call, holder):
            return value.file is file
        variables = (Value(file, arg.value) for arg in call.args)
        variable = next((each for each in variables if each.resolved().node is holder), None)
        is_alone = variable is not None and has_one_reader(variable)
        return is_alone and is_portable(value, Value(file, call))
