"""Reads options, however they are put together and through every function that hands them on."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import product

import libcst as cst

from codemods.pulumi.options import OwnOptions
from codemods.python.reading.declarations import fields_of
from codemods.python.reading.located import L, Located
from codemods.python.reading.mappings import assigned_by, is_starred, positional
from codemods.python.reading.scopes import dotted
from codemods.python.tracing.frames import Traced
from codemods.python.tracing.made_up import item_of
from codemods.python.tracing.tracer import Tracer

RESOURCE_OPTIONS = "pulumi.ResourceOptions"


def read_options(tracer: Tracer, given: Traced) -> OwnOptions[Traced]:
    return _OptionsReader(tracer, given, set()).options


def is_options(value: Located) -> bool:
    """Whether the code shows that the expression is a ResourceOptions, or None."""
    tracer = Tracer()
    options = read_options(tracer, tracer.anywhere(value))
    return bool(options.given) or not options.unread or merge_operands(value.resolved()) is not None


def merge_operands(value: L) -> list[L] | None:
    """The two sides of `ResourceOptions.merge(a, b)` or `a.merge(b)`."""
    (owner, method), operands = value.method, value.members
    if method != "merge" or any(map(is_starred, operands)):
        return None
    operands.sort(key=lambda each: dotted(getattr(each.parent.node, "keyword", None)))
    if value.callee != f"{RESOURCE_OPTIONS}.merge":
        operands.insert(0, owner)
    return operands if len(operands) == 2 else None


class _OptionsReader:
    def __init__(self, tracer: Tracer, given: Traced, seen: set[Traced]) -> None:
        self._tracer = tracer
        self._seen = set(seen)
        self.options: OwnOptions[Traced] = OwnOptions()
        self._read(given)

    def _read(self, given: Traced) -> None:
        if given in self._seen or given.dotted == "None":
            return
        self._seen.add(given)
        if given.callee in (RESOURCE_OPTIONS, "pulumi.InvokeOptions"):
            found = self._tracer.keywords(given, ["parent"])
            if found.unread or len(positional(given)) > 1:
                self._unread(given)
            for mapping, name in product(found.unread, ("parent", "aliases")):
                if sure := self._tracer.step(mapping.at(item_of(mapping, name))):
                    found.entries.setdefault(name, sure[0])
            for name, value in found.entries.items():
                self._handed_on(value) if name == "aliases" else self._add(name, value)
        elif operands := merge_operands(given):
            for operand in operands:
                self._read(operand)
        elif given.callee in ("copy.copy", "copy.deepcopy") and given.members:
            self._read(given.members[0])
        elif isinstance(given.node, cst.BooleanOperation | cst.IfExp):
            self._branches(given, given.sides)
        elif given.dotted:
            self._variable(given)
        elif further := self._tracer.step(given):
            self.options.is_conditional = True
            self._read_one_of(further)
        else:
            self._unread(given)

    def _read_one_of(self, candidates: Sequence[Traced]) -> None:
        for each in candidates:
            self._read(each)
        self.options.unsure.update(self.options.given if len(candidates) > 1 else ())

    def _unread(self, *parts: Traced) -> None:
        self.options.unread += parts
        self.options.unsure.update(self.options.given if parts else ())

    def _add(self, name: str, value: Traced) -> None:
        if not self._tracer.is_null(value):
            self.options.given.setdefault(name, []).append(value)
            self.options.unsure.discard(name)

    def _handed_on(self, aliases: Traced) -> None:
        """Takes `opts.aliases` for the aliases of those options."""
        self.options.inlets += self._inlets(aliases)
        if isinstance(aliases.node, cst.IfExp | cst.BooleanOperation) and self._is_of_options(
            aliases
        ):
            for side in aliases.sides:
                self._handed_on(side)
        elif isinstance(node := aliases.node, cst.Attribute) and self._is_of_options(aliases):
            source = _OptionsReader(self._tracer, aliases.at(node.value), set()).options
            self.options.through |= source.through
            for each in [aliases] if source.unread else source.given.get("aliases", []):
                self._add("aliases", each)
        else:
            self._add("aliases", aliases)

    def _is_of_options(self, aliases: Traced) -> bool:
        """And not of a config object that has a field of that name."""
        reads = (x for x in aliases.within(cst.Attribute) if x.code.endswith(".aliases"))
        owners = (self._tracer.resolve(x.at(getattr(x.node, "value", x.node))) for x in reads)
        return any(not self._tracer.classes_of(each) for each in owners)

    def _inlets(self, aliases: Traced) -> Iterator[tuple[Hashable, str]]:
        tracer = self._tracer
        if isinstance(aliases.node, cst.BooleanOperation):  # `aliases or []`
            aliases = aliases.sides[0]
        if isinstance(node := aliases.node, cst.Attribute):
            owner = tracer.resolve(aliases.at(node.value))
            is_field = node.attr.value in fields_of(tracer.classes_of(owner))
            yield from [(owner, node.attr.value)] * (is_field and isinstance(owner.node, cst.Call))
        elif [type(each.node) for each in aliases.definitions] == [cst.Param]:
            yield aliases.frame.function, aliases.code
        else:
            return
        for given in tracer.step(aliases) or ():
            yield from self._inlets(given)

    def _branches(self, choice: Traced | None, branches: list[Traced]) -> None:
        """A branch not taken gives nothing today, but may be taken once options are passed."""
        taken, options = (choice and self._tracer.step(choice)) or branches, self.options
        for branch in branches:
            options.is_conditional = True
            own = _OptionsReader(self._tracer, branch, self._seen).options
            options.through |= own.through
            options.inlets += own.inlets
            options.has_default |= own.has_default
            if branch in taken:
                options.has_default |= bool(own.given) and not own.through
                self._unread(*own.unread)
                options.unsure.update(own.unsure if choice and len(taken) == 1 else own.given)
                for name, values in own.given.items():
                    options.given.setdefault(name, []).extend(values)

    def _variable(self, variable: Traced) -> None:
        tracer, options, definitions = self._tracer, self.options, variable.definitions
        further, assigned = tracer.step(variable), []
        for definition in definitions:
            if isinstance(definition.node, cst.Param):
                function = definition.file.enclosing(definition.node, cst.FunctionDef)
                runs = (frame for frame in variable.frame.outward() if frame.node is function)
                options.through.update((frame, definition.name) for frame in runs)
            elif len(definitions) > 1 or not further:
                assigned += tracer.given(definition, variable.frame) or []
        if not further and (not assigned or not all(each.value for each in definitions)):
            self._unread(variable)
        options.is_conditional |= len(further or ()) > 1
        self._read_one_of([each for each in further or () if each not in assigned])
        defaults = [getattr(each.node, "default", None) for each in definitions]
        options.has_default |= any(
            x.node in defaults and not tracer.is_null(x) and bool(options.given)
            for x in further or ()
        )
        self._branches(None, [each for each in further or assigned if each in assigned])
        for target in (x for each in definitions for x in each.mutations):
            self._assignment(variable.frame.trace(target))

    def _assignment(self, target: Traced) -> None:
        """`opts.protect = True`, which may come before the resource or after it."""
        self.options.is_conditional = True
        match target.parent.node, assigned_by(target):
            case cst.AssignTarget(cst.Attribute(attr=option)), Located() as value:
                for run in self._tracer.runs_of(value, target.frame):
                    self._add(option.value, run)
                self.options.unsure.add(option.value)
            case _:
                self._unread(target)
