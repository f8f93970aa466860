"""The fix that moves settings out of one bucket."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import pairwise

import libcst as cst

from codemods.catalogue.s3.settings import Setting
from codemods.engine.findings import Edit, Fix
from codemods.pulumi.declined import Declined
from codemods.python.reading.effects import effects, names_read
from codemods.python.reading.values import Value
from codemods.python.s3 import child_options, ordering
from codemods.python.s3.buckets import Bucket
from codemods.python.s3.classes import S3, class_name
from codemods.python.s3.conditions import ALWAYS, NEVER
from codemods.python.s3.consumers import Consumers
from codemods.python.s3.moves import Move, Translator
from codemods.python.s3.names import Names, logical_name, suffix_of
from codemods.python.s3.references import Handle, handle_for, statement_in
from codemods.python.s3.removal import Removal
from codemods.python.s3.site import Site
from codemods.python.sdk.calls import Resource
from codemods.python.sdk.options import RESOURCE_OPTIONS
from codemods.python.writing.code import Item, listed
from codemods.python.writing.imports import ProgramImports
from codemods.python.writing.options import list_code
from codemods.python.writing.statements import Line, Suite, insert_before
from codemods.python.writing.style import style_of


class Split:
    """Raises Declined. Settings come in the order of `SETTINGS`; later ones wait for earlier."""

    def __init__(self, bucket: Bucket, names: Names, *, suffixed: bool) -> None:
        self._bucket = bucket
        self._resource = resource = bucket.resource
        self._file = bucket.file
        self._names = names
        self._suffixed = suffixed
        self._site = Site(resource, names, "bucket")
        self._all_imports = ProgramImports()
        self._imports = self._all_imports.at(Value(self._file, resource.call))
        self._consumers = Consumers(bucket, self._site, self._all_imports)
        self._removal = Removal(self._site)
        self._edits: list[Edit] = []
        self._caveats: list[str | None] = [child_options.options_caveat(resource)]
        self._made: dict[str, Handle] = {}

    def fix(self, settings: Sequence[Setting], *caveats: str | None) -> Fix:
        moves = [self._move(setting) for setting in settings]
        made = [move for move in moves if move.exists != NEVER]
        anchor = self._anchor(made)
        lines: list[Line] = []
        for move in moves:
            self._removal.take(move)
            self._caveats += move.caveats
            if move in made:
                lines += ["", *self._lines(move, anchor, is_awaited=move is not made[-1])]
        # With no resource to go with, a comment stays with the bucket.
        orphans = [comment for move in moves if move not in made for comment in move.comments]
        if orphans:
            self._edits.append(insert_before(self._file, self._site.statement, orphans))
        self._edits += [*self._removal.edits(lines, anchor), *self._consumers.edits()]
        edits = _apart([*self._all_imports.edits(), *self._edits])
        fix = Fix.of(edits, *caveats, *self._caveats, *self._consumers.caveats)
        touched = (self._resource, *self._consumers.touched)
        claims = frozenset(f"{each.file.path}:{each.file.start(each.call)}" for each in touched)
        return fix._replace(claims=claims)

    def _move(self, setting: Setting) -> Move:
        def new_name(word: str) -> str:
            return self._local(suffix_of(setting) if word == "value" else word)

        translator = Translator(self._bucket, self._site.holder, self._imports, new_name)
        return translator.move(setting, class_name(setting, suffixed=self._suffixed))

    def _stem(self) -> str:
        holder = self._site.holder
        return holder if holder.removeprefix("self.").isidentifier() else "bucket"

    def _local(self, word: str) -> str:
        return self._names.variable(f"{self._stem().removeprefix('self.')}_{word}", self._resource)

    def _anchor(self, moves: list[Move]) -> cst.CSTNode:
        """The statement to write after: the last one that makes something to wait for."""
        file, site = self._file, self._site
        anchor: cst.CSTNode = site.statement
        if not self._reads_the_same_after(anchor, moves):
            raise Declined(
                f"The setting or the bucket's name reads `{site.holder}`, which the bucket is then "
                "assigned to. Give one of them another name."
            )
        users = [each for move in moves for each in ordering.dependents(self._bucket, move.setting)]
        for awaited in (
            each for move in moves for each in ordering.prerequisites(self._bucket, move)
        ):
            later = statement_in(file, site.block, awaited.call) if awaited.file is file else None
            if site.loop or later is None or file.end(later) <= file.end(anchor):
                continue
            is_in_time = all(
                u.file is not file or file.start(u.call) > file.end(later) for u in users
            )
            if (
                is_in_time
                and self._always_reaches(later)
                and self._reads_the_same_after(later, moves)
            ):
                anchor = later
        return anchor

    def _always_reaches(self, later: cst.CSTNode) -> bool:
        file = self._file
        low, high = file.start(self._site.statement), file.end(later)
        exits = (
            node for kind in (cst.Return, cst.Continue, cst.Break) for node in file.nodes(kind)
        )
        scope = file.scopes.scope(later)
        is_code = not isinstance(later, cst.FunctionDef | cst.ClassDef)
        return is_code and not any(
            low <= file.start(node) < high and file.scopes.scope(node) is scope for node in exits
        )

    def _reads_the_same_after(self, anchor: cst.CSTNode, moves: Iterable[Move]) -> bool:
        file, site = self._file, self._site
        values = [each for move in moves for each in (move.value, *move.quoted)]
        values += filter(None, [self._resource.name, self._resource.opts])
        read = {name for value in values if value.file is file for name in names_read(value)}
        if anchor is site.statement:
            return site.holder not in read or not moves
        low, high, scope = file.end(site.statement), file.end(anchor), file.scopes.scope(anchor)
        return not any(
            low < file.end(node) <= high
            for name in (*read, site.holder)
            for binding in file.scopes.named(name)
            if name != "self" and file.scopes.scope(binding.node) in (scope, file.module)
            for node in (binding.node, *file.scopes.mutations(binding))
        )

    def _lines(self, move: Move, anchor: cst.CSTNode, *, is_awaited: bool) -> list[Line]:
        is_optional = self._site.exists & move.exists != ALWAYS
        variable = None
        if is_awaited or self._consumers.need_a_name(move.setting):
            wish = f"{self._stem()}_{suffix_of(move.setting)}"
            variable = self._names.variable(wish, self._resource)
            self._made[move.setting.resource] = Handle(variable, is_optional)
        self._consumers.follow(move.setting, variable, is_optional)
        call = self._call(move, anchor)
        lines: list[Line] = [f"{variable} = {call}" if variable else call]
        exists = move.exists if move.prelude else self._site.exists & move.exists
        lines = lines if exists == ALWAYS else [Suite("if", exists.code, lines)]
        lines = [*move.prelude, *lines]
        if move.prelude and self._site.exists != ALWAYS:
            lines = [Suite("if", self._site.exists.code, lines)]
        return [
            *move.comments,
            *([f"{variable} = None"] if variable and is_optional else []),
            *lines,
        ]

    def _call(self, move: Move, anchor: cst.CSTNode) -> str:
        holder = self._site.holder
        items = [Item(self._logical_name(move)), Item(f"bucket={holder}.id")]
        if region := child_options.region(self._resource):
            items.append(Item(f"region={region.code}"))
        items += [item._replace(code=f"{key}={item.code}") for key, item in move.entries.items()]
        options = [f"parent={holder}"]
        if handles := self._waits(move, anchor):
            options.append(f"depends_on={list_code([handle.element for handle in handles])}")
        retain, caveat = child_options.retention(self._resource)
        self._caveats.append(caveat)
        if retain:
            options.append(f"retain_on_delete={retain}")
        items.append(Item(f"opts={self._imports.name(RESOURCE_OPTIONS)}({', '.join(options)})"))
        return listed(f"{self._imports.name(S3 + move.class_name)}(", items, ")", exploded=True)

    def _logical_name(self, move: Move) -> str:
        name = self._resource.name
        if name is None or not self._file.contains(self._resource.call, name.node):
            raise Declined(
                "The code doesn't show the bucket's name. Pass it as the first argument."
            )
        ending = "-" + suffix_of(move.setting).replace("_", "-")
        if effects(name):
            variable = self._local("name")
            self._removal.hoist(name, variable)
            return f"f{style_of(self._file).string(f'{{{variable}}}{ending}')}"
        is_taken = partial(self._bucket.buckets.has_logical_name, self._file, move.setting.resource)
        while is_taken(code := logical_name(name, ending)):
            ending += "-2"
        return code

    def _waits(self, move: Move, anchor: cst.CSTNode) -> list[Handle]:
        handles = [self._made[kind] for kind in move.setting.waits_for if kind in self._made]
        certain: list[Resource] = []
        for awaited in ordering.prerequisites(self._bucket, move):
            if handle := handle_for(awaited, self._site, anchor, self._names):
                handles.append(handle)
                self._edits += handle.edits
                self._consumers.touched.append(awaited)
                certain += [] if handle.may_be_none else [awaited]
            elif move.setting.argument == "replication_configuration":
                self._caveats.append(
                    f"Replication needs {awaited.address} first, which is out of reach from the "
                    "bucket. Add it to the new resource's `depends_on`."
                )
        if move.setting.argument in ("acl", "grant"):
            self._caveats.append(ordering.acl_caveat(move, certain))
        return list({handle.code: handle for handle in handles}.values())


def _apart(edits: list[Edit]) -> list[Edit]:
    ordered = sorted(set(edits))
    if any(a.path == b.path and b.start < a.end for a, b in pairwise(ordered)):
        raise Declined(
            "The bucket shares a statement with code that has to change along with it. "
            "Assign it to a variable, on a line of its own."
        )
    return edits
