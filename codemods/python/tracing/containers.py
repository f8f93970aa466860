"""Lists, dictionaries and arguments, as far as the code of one run shows them."""

from abc import abstractmethod
from collections.abc import Iterable

import libcst as cst

from codemods.python.reading import mappings
from codemods.python.reading.declarations import is_enum, is_enum_member
from codemods.python.reading.located import Located
from codemods.python.tracing.frames import Traced
from codemods.tracing.frames import asked_once
from codemods.tracing.tracer import BaseTracer

LoopItem = Traced | list["LoopItem"]
"""A list is a tuple that the code doesn't spell out, such as a pair from `enumerate`."""

_MAX_RANGE = 2000


class Containers(BaseTracer[Traced]):
    """The first layer of `Tracer`. The later ones answer what is abstract here."""

    @abstractmethod
    def integer(self, traced: Traced) -> int | None: ...
    @abstractmethod
    def classes_of(self, thing: Traced) -> list[Located]: ...
    @abstractmethod
    def is_object(self, value: Traced) -> bool: ...
    @abstractmethod
    def filled_items(self, variable: Traced) -> list[LoopItem] | None: ...
    @abstractmethod
    def filled_entries(self, variable: Traced) -> dict[str, Traced] | None: ...
    @abstractmethod
    def rest(self, variable: Traced) -> mappings.Keywords[Traced] | None:
        """What a function's `**kwargs` holds."""

    @abstractmethod
    def bringers(self, mappings: Iterable[Traced], key: str) -> list[Traced]:
        """Those of the mappings that may have the key."""

    @asked_once
    def items(self, collection: Traced) -> list[LoopItem] | None:
        """What a loop over it gets, or None if the code doesn't show all of it."""
        collection = self.resolve(collection)
        match node := collection.node:
            case cst.List() | cst.Tuple() | cst.Set():
                return _chained(
                    self.items(x) if mappings.is_starred(x) else [x] for x in collection.members
                )
            case cst.BinaryOperation(operator=cst.Add()):
                return _chained(map(self.items, collection.sides))
            case cst.AugAssign(target, cst.AddAssign(), more):
                return _chained(self.items(collection.at(each)) for each in (target, more))
            case cst.ListComp() | cst.GeneratorExp():
                runs = self._results(collection, node.elt)
                return None if runs is None else [*runs]
            case cst.ClassDef() if is_enum(collection):
                values = (
                    collection.at(each.value) for each in collection.file.within(node, cst.Assign)
                )
                return [each for each in values if is_enum_member(each)]
            case cst.Name() | cst.Attribute() if self.entries(collection) is None:
                return self.filled_items(collection)
            case cst.Call(cst.Attribute(owner, cst.Name("items" | "keys" | "values" as view)), []):
                return self._view(collection.at(owner), view)
            case cst.Call() if not mappings.is_dictionary(collection):
                return self._built(collection)
        return self._view(collection, "keys")

    @asked_once
    def entries(self, dictionary: Traced) -> dict[str, Traced] | None:
        """By key, or None if the code doesn't show all of them."""
        dictionary = self.resolve(dictionary)
        if isinstance(node := dictionary.node, cst.DictComp):
            runs = self._results(dictionary, node.value)
            keys = [self.text(run.at(node.key)) for run in runs or ()]
            if runs is None or None in keys:
                return None
            return dict(zip(map(str, keys), runs, strict=True))
        if isinstance(node, cst.BinaryOperation) and isinstance(node.operator, cst.BitOr):
            left, right = map(self.entries, dictionary.sides)
            return None if left is None or right is None else left | right
        if dictionary.dotted:
            return self.filled_entries(dictionary)
        found = self.keywords(dictionary) if mappings.is_dictionary(dictionary) else None
        return found.entries if found and not found.unread else None

    def keywords(self, listing: Traced, names: Iterable[str] = ()) -> mappings.Keywords[Traced]:
        def unpack(value: Traced) -> mappings.Keywords[Traced] | None:
            return (
                self.rest(value)
                if (found := self.entries(value)) is None
                else mappings.Keywords(found)
            )

        return mappings.read_keywords(listing, names, self.text, unpack)

    def unpacked(self, target: cst.CSTNode, item: LoopItem) -> dict[str, Traced]:
        """What an assignment of the item to the target gives each name."""
        if isinstance(target, cst.Name):
            return {target.value: item} if isinstance(item, Traced) else {}
        parts = self.items(item) if isinstance(item, Traced) else item
        elements, found = getattr(target, "elements", ()), {}
        if parts is not None and len(parts) == len(elements):
            for element, part in zip(elements, parts, strict=True):
                if isinstance(element, cst.Element):
                    found.update(self.unpacked(element.value, part))
        return found

    def _results(self, comprehension: Traced, result: cst.CSTNode) -> list[Traced] | None:
        """One for each item, unless a filter or an unknown item hides some."""
        runs = self.runs_of(comprehension.at(result), comprehension.frame)
        return None if any(self.doubts(run, comprehension) for run in runs) else runs

    def _view(self, dictionary: Traced, view: str) -> list[LoopItem] | None:
        if (found := self.entries(dictionary)) is None:
            return None
        pairs = [(value.at(cst.SimpleString(repr(key))), value) for key, value in found.items()]
        return [list(pair) if view == "items" else pair[view == "values"] for pair in pairs]

    def _sorted(self, items: list[LoopItem]) -> list[LoopItem] | None:
        firsts = (each if isinstance(each, Traced) else each[0] for each in items)
        texts = [self.text(x) if isinstance(x, Traced) else None for x in firsts]
        if not all(text and not text.isdecimal() for text in texts):
            return None
        return [items[at] for at in sorted(range(len(items)), key=lambda at: str(texts[at]))]

    def _built(self, call: Traced) -> list[LoopItem] | None:
        def number(value: int) -> Traced:
            return call.at(cst.Integer(str(value)))

        given = call.members
        match call.callee.removeprefix("builtins.") if given else None:
            case _ if any(map(mappings.is_starred, given)):
                pass
            case "range":
                limits = [n for n in map(self.integer, given) if n is not None and n <= _MAX_RANGE]
                if len(limits) == len(given) <= 2:
                    return list(map(number, range(*limits)))
            case "sorted" if len(given) == 1:
                listed = self.items(given[0])
                return listed and self._sorted(listed)
            case "list" | "tuple":
                return self.items(given[0])
            case "enumerate":
                start = self.integer(given[1]) if len(given) > 1 else 0
                if start is not None and (counted := self.items(given[0])) is not None:
                    return [[number(n), item] for n, item in enumerate(counted, start)]
            case "zip" if None not in (columns := list(map(self.items, mappings.positional(call)))):
                return [list(row) for row in zip(*(each or [] for each in columns), strict=False)]
        return None


def _chained(parts: Iterable[list[LoopItem] | None]) -> list[LoopItem] | None:
    lists = list(parts)
    return None if None in lists else [item for each in lists for item in each or ()]
