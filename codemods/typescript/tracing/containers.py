"""Arrays and objects, as far as the code of one run shows them."""

from abc import abstractmethod
from collections.abc import Iterable

from codemods.pulumi.stacks import ANY_STACK, Stack
from codemods.tracing.frames import asked_once
from codemods.tracing.tracer import BaseTracer
from codemods.typescript.reading.literals import key_of
from codemods.typescript.reading.mappings import Keywords, is_spread, read_keywords, value_of
from codemods.typescript.tracing import made_up
from codemods.typescript.tracing.frames import Traced
from codemods.typescript.tracing.grammar import GRAMMAR
from codemods.typescript.tracing.made_up import unheld

_MAX_DEPTH = 8
_NOTHING = ("undefined", "null", "false")  # to spread
JOINED = (
    *("additionalSecretOutputs", "aliases", "dependsOn", "hideDiffs", "ignoreChanges"),
    *("providers", "replaceOnChanges", "replaceWith", "transformations", "transforms"),
)
"""The options whose values `mergeOptions` gathers."""


def collection_class(value: Traced) -> str | None:
    """`Map` or `Set`, of a resolved value that is one."""
    if value.kind == made_up.COLLECTION:
        return value.node.text
    is_one = value.kind == "new_expression" and value.callee in ("Set", "Map")
    return value.callee if is_one else None


class Containers(BaseTracer[Traced]):
    """The first layer of `Tracer`. The later ones answer what is abstract here."""

    def __init__(self, stack: Stack = ANY_STACK) -> None:
        super().__init__(GRAMMAR, stack)
        self._members: dict[tuple[Traced, str], Traced] = {}

    @abstractmethod
    def is_nullish(self, value: Traced) -> bool | None: ...

    def is_null(self, traced: Traced) -> bool:
        return self.resolve(traced).kind in ("undefined", "null")

    @asked_once
    def items(self, collection: Traced) -> list[Traced] | None:
        """What a loop over it gets, or None if the code doesn't show all of it."""
        collection = self.resolve(collection)
        if collection_class(collection):
            return self._distinct(collection)
        return self.unspread(collection.members) if collection.kind == "array" else None

    def unspread(self, members: Iterable[Traced]) -> list[Traced] | None:
        found = []
        for each in map(unheld, members):
            more = [each]
            if is_spread(each):
                spread = each.children[0]
                if (items := [] if self.is_null(spread) else self.items(spread)) is None:
                    return None
                more = items
            found += more
        return found

    def entries(self, value: Traced) -> dict[str, Traced] | None:
        """By key, in the order of a loop; or None if the code doesn't show all of them."""
        found = self._keywords(self.resolve(value))
        if found is None or found.unread:
            return None
        numbers = sorted((x for x in found.entries if x.isdecimal() and x == str(int(x))), key=int)
        return {key: found.entries[key] for key in (*numbers, *found.entries)}

    def keywords(self, value: Traced) -> Keywords[Traced]:
        """What is no object is unread."""
        return self._keywords(self.resolve(value)) or Keywords(unread=[value])

    def member(self, owner: Traced, name: str) -> Traced:
        """A read of a property that no file has."""
        if (key := (owner, name)) not in self._members:
            self._members[key] = made_up.member_of(owner, name)
        return self._members[key]

    def has(self, value: Traced, key: str, depth: int = _MAX_DEPTH) -> bool | None:
        """Whether spreading it gives the key."""
        value, answers = self.resolve(value), list[bool | None]()
        if value.kind in _NOTHING or (value.kind == made_up.REST and key in value.node.held):
            return False
        if not depth:
            return None
        if value.kind == made_up.REST or value.callee == "pulumi.merge_options":
            parts = value.members or made_up.parts(value)
        elif found := self._keywords(value):
            parts, answers = found.unread, [key in found.entries]
            # A computed key is listed as the expression that gives it.
            answers += [None for each in parts if each.parent.kind == "computed_property_name"]
        elif choice := self.choice(value):
            agreed = {self.has(each, key, depth - 1) for each in choice.values}
            return agreed.pop() if len(agreed) == 1 else None
        else:
            return None
        answers += [self.has(each, key, depth - 1) for each in parts]
        return True if any(answers) else None if None in answers else False

    def bringers(self, objects: Iterable[Traced], key: str) -> list[Traced]:
        """Those that may have the key."""
        return [each for each in objects if self.has(each, key) is not False]

    def _property(self, owner: Traced, name: str) -> list[Traced] | None:
        """Of a resolved value that is no object of a class."""
        if owner.kind in _NOTHING or (owner.kind == made_up.REST and name in owner.node.held):
            return [made_up.undefined(owner)]
        if owner.kind == made_up.REST:
            return [self.member(made_up.parts(owner)[0], name)]
        if owner.kind == "object":
            return self._entry(owner, name)
        if owner.callee == "pulumi.merge_options" and len(owner.members) == 2:
            if name not in JOINED:
                return self._entry(made_up.object_of(owner, {}, *owner.members), name)
            lists = (made_up.spread(self.member(each, name)) for each in owner.members)
            return [made_up.array_of(owner, lists)]
        if (name == "length" or name.isdecimal()) and (listed := self.items(owner)) is not None:
            if name == "length":
                return [made_up.written_out(owner, len(listed))]
            return listed[int(name) : int(name) + 1] or [made_up.undefined(owner)]
        return None

    def _entry(self, listing: Traced, key: str) -> list[Traced]:
        known = self.keywords(listing)
        if key in known.entries and key not in known.overridable:
            return [known.entries[key]]
        found: list[Traced] = []
        for entry in reversed(listing.members) if known.unread else ():
            if is_spread(entry):
                part = unheld(entry.children[0])
                has, value = self.has(part, key), self.member(part, key)
            else:
                name = key_of(entry.node) or self.text(entry.children[0].children[0])
                has, value = name == key if name else None, unheld(value_of(entry))
                value = value if name else made_up.made(entry, made_up.UNKNOWN, *entry.children)
            found[:0] = [value] * (has is not False)
            if has:
                break
        return found or [made_up.undefined(listing)]

    @asked_once
    def _keywords(self, value: Traced) -> Keywords[Traced] | None:
        def unpack(part: Traced) -> Keywords[Traced] | None:
            resolved = self.resolve(part)
            return Keywords() if resolved.kind in _NOTHING else self._keywords(resolved)

        if value.kind != "object":
            return None
        found = read_keywords(value, self.text, unpack)
        entries = {key: unheld(each) for key, each in found.entries.items()}
        return Keywords(entries, list(map(unheld, found.unread)), found.overridable)

    def _distinct(self, collection: Traced) -> list[Traced] | None:
        """Of a `Set` or a `Map`."""
        sources = collection.members if collection.called else made_up.parts(collection)
        given = self.items(sources[0]) if sources else []
        is_map = collection_class(collection) == "Map"
        keys = [self.text(self.member(x, "0") if is_map else x) for x in given or ()]
        if given is None or None in keys:
            return None
        return list(dict(zip(keys, given, strict=True)).values())
