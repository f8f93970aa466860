"""What a variable holds where it is read: which assignment came last, and what was put into it."""

from collections.abc import Iterable

import libcst as cst

from codemods.python.reading.changing import changes_to_items
from codemods.python.reading.declarations import parameters_of
from codemods.python.reading.located import Definition, Located
from codemods.python.reading.mappings import Keywords, assigned_by, is_dictionary
from codemods.python.tracing.containers import LoopItem
from codemods.python.tracing.frames import Frame, Traced
from codemods.python.tracing.gates import function_around
from codemods.python.tracing.made_up import attribute_of, item_of, written_out
from codemods.python.tracing.runs import Runs
from codemods.tracing.frames import asked_once, caller_in
from codemods.tracing.tracer import Choice

_MAX_DEPTH = 8


class Variables(Runs):
    def given(self, definition: Definition, seen_from: Frame) -> list[Traced] | None:
        """What a binding gives its name, in each run; None if the code doesn't show it."""
        place, node, name = definition.place, definition.node, definition.name
        if isinstance(node, cst.Param):
            frame = _run_with(definition, seen_from)
            found = frame and (frame.owner if name in ("self", "cls") else frame.values.get(name))
            return [found] if found and not node.star else None
        is_sum = isinstance(node, cst.AugAssign) and not place.enclosing(cst.For, cst.While)
        if is_sum or isinstance(node, cst.FunctionDef | cst.ClassDef) or definition.value:
            return self.runs_of(definition.value or place, seen_from)
        if isinstance(node, cst.For | cst.CompFor):
            known = [run.frame.values for run in self.runs_of(place.at(node.target), seen_from)]
        elif isinstance(node, cst.Assign):
            runs = self.runs_of(place.at(node.value), seen_from)
            known = [self.unpacked(node.targets[0].target, run) for run in runs]
        else:
            return None
        return [each[name] for each in known] if all(name in each for each in known) else None

    def held(self, sources: Iterable[tuple[Definition, Frame]]) -> list[Traced] | None:
        """None where one of them can't be read, or is a collection that is changed later."""
        found: list[Traced] = []
        for definition, frame in sources:
            given = self.given(definition, frame)
            if given is None or changes_to_items(definition):
                return None
            found += given
        return found

    def _came_before_in_run(self, run: Traced, read: Traced) -> bool | None:
        if run.end <= read.start or isinstance(run.node, cst.For | cst.CompFor | cst.Param):
            return True
        loop = run.enclosing(cst.For, cst.While)
        is_lambda = read.enclosing(cst.Lambda) is not None
        return None if is_lambda or (loop and loop.holds(read)) else False

    def filled_items(self, variable: Traced) -> list[LoopItem] | None:
        if not (story := self._story(variable)) or self.entries(story[0]) is not None:
            return None
        found = self.items(story[0])
        for change in story[1:]:
            method, given = change.parent.method[1], change.parent.members
            if found is None or method not in ("append", "extend") or len(given) != 1:
                return None
            more = [*given] if method == "append" else self.items(given[0])
            is_unsure = more is None or self.doubts(change, caller_in(change, variable))
            found = None if is_unsure else [*found, *(more or ())]
        return found

    def filled_entries(self, variable: Traced) -> dict[str, Traced] | None:
        if rest := self.rest(variable):
            return None if rest.unread else rest.entries
        if not (story := self._story(variable)):
            return None
        found = self.entries(story[0])
        for change in story[1:]:
            put = self._put_by(change)
            is_unsure = put.unread or self.doubts(change, caller_in(change, variable))
            found = None if found is None or is_unsure else found | put.entries
        return found

    def bringers(self, mappings: Iterable[Traced], key: str) -> list[Traced]:
        return [each for each in mappings if self._may_have(each, key, _MAX_DEPTH)]

    @asked_once
    def choice(self, value: Traced) -> Choice[Traced] | None:
        node, (owner, method) = value.node, value.method
        if alternatives := self.step(value):
            return self.among(alternatives)
        if isinstance(node, cst.IfExp | cst.BooleanOperation):
            return Choice(value.sides, [value.at(node.test)] if isinstance(node, cst.IfExp) else [])
        match node:
            case cst.Subscript(table, [cst.SubscriptElement(cst.Index(key))]):
                return self._by_key(value.at(table), value.at(key), [])
            case cst.Call() if method == "get" and value.members:
                return self._by_key(
                    owner, value.members[0], value.members[1:2] or [value.at(written_out(None))]
                )
            case cst.Attribute(table, name) if rows := self.choice(self.resolve(value.at(table))):
                return rows._replace(
                    values=[x.at(attribute_of(x, name.value)) for x in rows.values]
                )
        return None

    def _by_key(self, table: Traced, key: Traced, defaults: list[Traced]) -> Choice[Traced] | None:
        if found := self.entries(table):
            return Choice([*found.values(), *defaults], [key, table.at(written_out(list(found)))])
        table, text = self.resolve(table), self.text(key)
        first = self.first_value(table, text) if text is not None else None
        rows = Choice([first], []) if first else self.choice(table)
        if rows is None or text is None:
            return None
        having = (x for x in rows.values if (found := self.entries(x)) is None or text in found)
        return rows._replace(values=[*(x.at(item_of(x, text)) for x in having), *defaults])

    def first_value(self, variable: Traced, key: str) -> Traced | None:
        """What a dictionary started as, if nothing that is done to it later concerns the key."""
        story = self._story(variable)
        changes = map(self._put_by, story[1:]) if story else ()
        is_touched = any(key in x.entries or self.bringers(x.unread, key) for x in changes)
        return story[0] if story and not is_touched else None

    def _may_have(self, mapping: Traced, key: str, depth: int) -> bool:
        mapping = self.resolve(mapping)
        parts: list[Traced] = []
        if (found := self.entries(mapping)) is not None:
            return key in found
        if listing := self.keywords(mapping) if is_dictionary(mapping) else self.rest(mapping):
            if key in listing.entries or not listing.unread:
                return key in listing.entries
            parts = listing.unread
        elif choice := self.choice(mapping):
            parts = choice.values
        elif first := self.first_value(mapping, key):
            parts = [first]
        return not (parts and depth) or any(self._may_have(x, key, depth - 1) for x in parts)

    @asked_once
    def _story(self, variable: Traced) -> list[Traced] | None:
        """A collection's first value, and then each change that has run before the read."""
        sources = [(each, variable.frame) for each in variable.definitions]
        match self.last_given(variable, sources)[0]:
            case [(definition, frame)] if changes := changes_to_items(definition):
                story, home = self.given(definition, frame), function_around(definition.place)
                if isinstance(definition.node, cst.Param):
                    home = definition.place.parent.parent
                if not story or len(story) > 1 or {*map(function_around, changes)} != {home}:
                    return None
                runs = self.all_runs(changes, variable.frame)
                order = [self.came_before(run, variable) for run in runs]
                done = (run for run, came in zip(runs, order, strict=True) if came)
                is_in_loop = any(
                    (x := run.enclosing(cst.For)) and x.holds(variable) for run in runs
                )
                is_deep = any(not _is_direct(each) for each in changes)
                return None if None in order or is_in_loop or is_deep else [*story, *done]
        return None

    def _put_by(self, change: Traced) -> Keywords[Traced]:
        """Whatever else than setting keys is unread."""
        match change.node, assigned_by(change):
            case cst.Subscript(_, [cst.SubscriptElement(cst.Index(key))]), Located() as value:
                if (text := self.text(change.at(key))) is not None:
                    return Keywords({text: change.at(value.node)})
            case _ if change.parent.method[1] == "update":
                put = self.keywords(change.parent, ["#"])
                if other := put.entries.pop("#", None):
                    found = self.entries(other)
                    put.entries |= found or {}
                    put.unread += [other] * (found is None)
                return put
        return Keywords(unread=[change.parent])

    def rest(self, variable: Traced) -> Keywords[Traced] | None:
        match variable.definitions:
            case [rest] if getattr(rest.node, "star", "") == "**" and not changes_to_items(rest):
                if (frame := _run_with(rest, variable.frame)) and not frame.is_unknown:
                    declared = parameters_of(variable.at(frame.node))[1]
                    extra = {k: v for k, v in frame.values.items() if k not in declared}
                    return Keywords(extra, list(frame.unread))
        return None


def _run_with(parameter: Definition, seen_from: Frame) -> Frame | None:
    function = parameter.file.enclosing(parameter.node, cst.FunctionDef, cst.Lambda)
    return next((frame for frame in seen_from.outward() if frame.node is function), None)


def _is_direct(change: Located) -> bool:
    """As `rows.append` and `rows[key]` are, and `rows[key].append` is not."""
    return bool(change.at(getattr(change.node, "value", change.node)).dotted)
