"""Reads options, however they are put together and through every function that hands them on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from codemods.pulumi.options import OwnOptions
from codemods.pulumi.spelling import snake
from codemods.typescript.reading.literals import key_of
from codemods.typescript.reading.located import L
from codemods.typescript.reading.mappings import is_spread, value_of
from codemods.typescript.reading.usage import parameter_of
from codemods.typescript.sdk.calls import declared_by
from codemods.typescript.tracing import made_up
from codemods.typescript.tracing.containers import JOINED
from codemods.typescript.tracing.frames import Frame, Traced
from codemods.typescript.tracing.tracer import Tracer

_MAX_DEPTH = 200
_BRANCHING = ("ternary_expression", "binary_expression", "augmented_assignment_expression")


def read_options(tracer: Tracer, given: Traced) -> OwnOptions[Traced]:
    found = _Reader(tracer).read(given, _MAX_DEPTH)
    own = {name: value for name, value in vars(found).items() if name != "cleared"}
    return OwnOptions(**own)


def merge_operands(value: L) -> list[L] | None:
    """The two sides of `pulumi.mergeOptions(a, b)`."""
    operands = value.members if value.callee == "pulumi.merge_options" else []
    return operands if len(operands) == 2 and not any(map(is_spread, operands)) else None


@dataclass
class _Options(OwnOptions[Traced]):
    cleared: set[str] = field(default_factory=set)  # those that are there, as `undefined`

    def add(self, later: "_Options", overwrites: bool) -> None:
        """As a spread does, or else as `mergeOptions` does: `undefined` wins over all but lists."""
        cleared = later.cleared if overwrites else later.cleared - set(map(snake, JOINED))
        replaced = (later.given.keys() - later.unsure if overwrites else set()) | cleared
        if "aliases" in replaced:
            self.through.clear()
            self.inlets.clear()
        self.has_default |= overwrites and "aliases" in self.given and bool(later.through)
        for name in replaced:
            self.given.pop(name, None)
        self.unsure |= self.given.keys() if later.unread else set()
        self.unsure = self.unsure - later.given.keys() - replaced | later.unsure
        self.cleared = self.cleared - later.given.keys() | cleared
        self.take(later)

    def take(self, other: "_Options") -> None:
        for name, values in other.given.items():
            self.given[name] = [*(x for x in self.given.get(name, ()) if x not in values), *values]
        self.unread = list(dict.fromkeys((*self.unread, *other.unread)))
        self.is_conditional |= other.is_conditional
        self.take_ways(other)

    def take_ways(self, other: "_Options") -> None:
        """By which a caller can give more."""
        self.through |= other.through
        self.inlets = list(dict.fromkeys((*self.inlets, *other.inlets)))
        self.has_default |= other.has_default


class _Reader:
    def __init__(self, tracer: Tracer) -> None:
        self._tracer = tracer
        self._known: dict[Traced, _Options] = {}

    def read(self, given: Traced, depth: int) -> _Options:
        given = made_up.unheld(given).bare
        if given.kind in ("undefined", "null", "false"):
            return _Options()
        if given not in self._known:
            self._known[given] = _Options(unread=[given])  # for what is made from itself
            if depth:
                self._known[given] = self._read(given, depth - 1)
        known = self._known[given]
        found = _Options(unsure=set(known.unsure), cleared=set(known.cleared))
        found.take(known)
        return found

    def _read(self, given: Traced, depth: int) -> _Options:
        tracer, found = self._tracer, _Options()
        further = tracer.step(given)
        if given.kind == "object":
            for entry in given.members:
                found.add(self._entry(entry, depth), overwrites=True)
        elif operands := merge_operands(given):
            for operand in operands:
                found.add(self.read(operand, depth), overwrites=False)
        elif given.kind in _BRANCHING or given.kind == made_up.DEFAULTED:
            branches = made_up.parts(given)[-1 if given.operator == "&&" else -2 :]
            found = self._branches(branches, further, depth)
        elif given.kind == made_up.CHOICE:
            found = self._branches(given.node.held.values, None, depth)
        elif further and tracer.resolve(given).kind != made_up.PARAMETER:
            found = self._branches(further, None, depth)
            found.is_conditional |= given.called is not None
        else:
            found = self._branches(further, None, depth) if further else found
            found.unread = [given]
        found.through.update(_parameters(given))
        return found

    def _entry(self, entry: Traced, depth: int) -> _Options:
        if is_spread(entry):
            return self.read(entry.children[0], depth)
        key = key_of(entry.node) or self._tracer.text(entry.children[0].children[0])
        if key is None:
            return _Options(unread=[entry])
        name, value = snake(key), made_up.unheld(value_of(entry))
        is_null = self._tracer.is_null(value)
        found = _Options(cleared={name}) if is_null else _Options({name: [value]})
        for each in self._lists_in(value, depth) if name == "aliases" else ():
            self._hand_on(each, found, depth)
        return found

    def _branches(
        self, branches: Sequence[Traced], taken: Sequence[Traced] | None, depth: int
    ) -> _Options:
        """A branch not taken gives nothing today, but may be taken once options are passed."""
        read = {each: self.read(each, depth) for each in branches}
        if len(branches) == 1 and branches[0].parent.operator != "&&":
            return read[branches[0]]
        found = _Options(is_conditional=True)
        for branch, own in read.items():
            found.take_ways(own)
            if taken is None or branch in taken:
                found.take(own)
                found.unsure |= own.unsure if taken else own.given.keys()
                found.cleared |= own.cleared if taken else set()
                is_default = any(x.through for x in read.values()) and not own.through
                found.has_default |= is_default and bool(own.given)
        return found

    def _lists_in(self, aliases: Traced, depth: int) -> Iterator[Traced]:
        """The variables and properties whose items are all among these aliases."""
        aliases = made_up.unheld(aliases).bare
        owner, method = aliases.method
        if aliases.kind == "array":
            parts = [each.children[0] for each in made_up.parts(aliases) if is_spread(each)]
        elif aliases.kind in _BRANCHING or aliases.kind == made_up.DEFAULTED:
            parts = made_up.parts(aliases)[-2:]
        elif method == "concat":
            parts = [owner, *aliases.members]
        else:
            yield aliases
            parts = self._tracer.step(aliases) or []
        for each in parts if depth else ():
            yield from self._lists_in(each, depth // 2)

    def _hand_on(self, aliases: Traced, options: _Options, depth: int) -> None:
        """Takes `opts.aliases` for the aliases of those options."""
        options.inlets += _parameters(aliases)
        if not (found := aliases.access):
            return
        owner, key = made_up.unheld(found[0]).bare, found[1]
        for frame, name in self._sources(owner):
            if key == "aliases" and name == declared_by(owner.at(frame.node)).options:
                options.through |= self.read(owner, depth).through | {(frame, name)}
            else:
                options.inlets.append((frame, f"{name}.{key}"))

    def _sources(self, value: Traced) -> Iterator[tuple[Frame, str]]:
        """The nearest parameter that a value is, as a field's value may be."""
        for _ in range(_MAX_DEPTH):
            if found := list(_parameters(value)):
                yield from found
                return
            further = self._tracer.step(value)
            if not further or further[1:]:
                return
            value = further[0]


def _parameters(read: Traced) -> Iterator[tuple[Frame, str]]:
    """The run and the name of the parameter that a variable, or a field, is given whole."""
    for definition in read.definitions:
        declared = parameter_of(definition) if definition.is_parameter else None
        if declared and definition.binding.target is definition.binding.word:
            function = definition.place.function.node
            runs = (each for each in read.frame.outward() if each.node is function)
            yield from ((each, declared.name) for each in runs if not each.is_turn)
