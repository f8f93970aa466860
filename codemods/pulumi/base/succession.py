"""Pairs the instances of two versions of a program."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from codemods.engine.versions import Versions
from codemods.gathering import grouped
from codemods.pulumi.aliases import Alias, comparable, declared_aliases, sdk_aliases, tried_urns
from codemods.pulumi.base.likeness import may_be_aliased, may_be_claimed, may_be_one
from codemods.pulumi.base.matching import Describer, families, keys_of, paired_by_run
from codemods.pulumi.expressions import Expression
from codemods.pulumi.instances import BY_ITEM, Instance, Inventory, Urn, varying
from codemods.pulumi.tokens import comparable_type, kind_of
from codemods.renames import wording
from codemods.renames.identity import gives_access, identity_of
from codemods.renames.matcher import match
from codemods.renames.model import Form, Matches, Problem, Ref, Rename, Snapshot, Unpaired
from codemods.renames.resemblance import named_apart, naming_arguments


@dataclass(eq=False)
class UrnChange:
    """A resource that needs an alias of its own."""

    old: Instance
    new: Instance
    rename: Rename
    heir_of_parent: Instance | None = None  # what its old parent has become
    uncovered: list["UrnChange"] = field(default_factory=list)
    """Its children that its alias won't keep."""


class Succession:
    def __init__(
        self,
        inventories: tuple[Inventory, Inventory],
        instances: tuple[list[Instance], list[Instance]],
        versions: Callable[[str], Versions],
        shortcuts: bool,
    ) -> None:
        """Each pair has the base's first. `instances` are those to compare."""
        before, after = self.inventories = inventories
        self.versions = versions
        olds, news = instances
        counts = (Counter(instance.urn for instance in side) for side in (olds, news))
        repeated = {urn for count in counts for urn, times in count.items() if times > 1}
        old_keys, new_keys = keys_of(olds, repeated), keys_of(news, repeated)
        self.before = {key: instance for instance, key in old_keys.items()}
        self.after = {key: instance for instance, key in new_keys.items()}
        self._olds_by_urn = grouped((comparable(old.urn), old) for old in olds)  # by branch
        self.new_urns = {comparable(new.urn) for new in news}
        self.partner = {new: self.before[k] for k, new in self.after.items() if k in self.before}
        """Each new instance's old one."""
        self.heirs = {old: new for new, old in self.partner.items()}
        self.old_urns: dict[Instance, Urn] = {}
        """Of the new instances whose URN changed, once every move has its alias."""
        self.moves: dict[Instance, UrnChange] = {}
        self.doubts: dict[Instance, list[Instance]] = {}
        """The old instances that may be kept, each with what it may have become."""
        self._news = sorted(news, key=_depth)  # what becomes of a parent decides for its children
        self._let_the_engine_find_all()
        self._pair_the_vague(olds)
        kinds = families((old for old in olds if old not in self.heirs), self.arrived())
        self.was = Describer(before, old_keys, kinds)
        self.now = Describer(after, new_keys, kinds)
        if shortcuts and not self._may_be_renamed(kinds):
            new_keys = {new: new_keys[new] for new in self._may_be_swapped()}
            old_keys = {old: old_keys[old] for old in map(self.partner.get, new_keys) if old}
        known = {old_keys[self.partner[n]]: new_keys[n] for n in self.old_urns if n in new_keys}
        resources = list(self.was.resources(old_keys)), list(self.now.resources(new_keys))
        matches = match(*resources, known)
        matches.renames.extend(paired_by_run(matches.unpaired, self.before, self.after, resources))
        self._accept(matches)
        at_risk = list(self._still_at_risk(matches.unpaired))
        self.guesses = [each for each in at_risk if self._is_guess(each)]
        """Gone where several like it came, with nothing to show that it is one of them."""
        self.unpaired = [each for each in at_risk if each not in self.guesses]
        self.uncompared = [self.before[each.key] for each in matches.uncompared]

    def arrived(self) -> Iterator[Instance]:
        return (new for new in self._news if new not in self.partner)

    @cached_property
    def gone(self) -> list[Instance]:
        """The old instances that nothing today is, or may be."""
        olds = (x for x in self.before.values() if x not in self.heirs and x not in self.doubts)
        left = (x for x in olds if not x.is_read_only and comparable(x.urn) not in self.new_urns)
        return [each for each in left if not (each.root and self._is_taken_over(each))]

    @cached_property
    def unfollowed(self) -> list[Expression]:
        """The calls that came or went, and that may make resources unseen."""
        was, now = ({x.as_name: x for x in each.unfollowed} for each in self.inventories)
        gone = [call for form, call in was.items() if form not in now]
        return gone or [call for form, call in now.items() if form not in was and self.gone]

    def described(self, instance: Instance) -> Snapshot:
        return (self.was if instance.inventory is self.inventories[0] else self.now).resource(
            instance
        )

    def found_by(self, new: Instance, aliases: Sequence[Alias]) -> Iterator[Instance]:
        """The old instances that the engine would find for it, in order."""
        for urn in tried_urns(new, [*aliases, *sdk_aliases(new, self.versions)], self.old_urns):
            yield from self._olds_by_urn.get(comparable(urn), ())

    def _is_taken_over(self, old: Instance) -> bool:
        """A library's class may follow its own old version and, by an alias, another class."""
        *_, top = old.with_ancestors()
        inside = old.urn.types[1:], old.name
        alike = (x for x in self._news if x.root and (x.urn.types[1:], x.name) == inside)
        tops = ([*each.with_ancestors()][-1] for each in alike)
        return any(
            isinstance(x, Instance) and top in set(self.found_by(x, declared_aliases(x)[0]))
            for x in tops
        )

    def _may_be_renamed(self, kinds: dict[str, str]) -> bool:
        """Whether something is gone, and has a candidate."""

        def kind(instance: Instance) -> str:
            return kinds.get(instance.type) or kind_of(instance.type)

        gone = {kind(old) for old in self.before.values() if old not in self.heirs}
        return bool(gone) and any(
            kind(new) in gone or (new.is_composite and new not in self.partner)
            for new in self._news
            if self._is_touched(new)
        )

    def _may_be_swapped(self) -> list[Instance]:
        """Reading arguments is most of the work, and a swap takes two touched calls of a type."""
        touched = list(filter(self._is_touched, self._news))
        types = Counter(new.type for new in touched)
        edited = {new.type for new in touched if new in self.partner and types[new.type] > 1}
        return [new for new in touched if new.type in edited]

    def _is_touched(self, new: Instance) -> bool:
        old = self.partner.get(new)
        return old is None or (old.urn == new.urn and _written(new) != _written(old))

    def _join(self, old: Instance, new: Instance) -> None:
        self.partner[new] = old
        self.heirs[old] = new
        if old.urn != new.urn:
            self.old_urns[new] = old.urn

    def _let_the_engine_find_all(self) -> None:
        for new in self.arrived():
            self._let_the_engine_find(new)

    def _let_the_engine_find(self, new: Instance) -> bool:
        found = self.found_by(new, declared_aliases(new)[0])
        if old := next((each for each in found if each not in self.heirs), None):
            self._join(old, new)
        return old is not None

    def _pair_the_vague(self, olds: list[Instance]) -> None:
        """Where a name or a parent can't be read, the code may show no rename."""
        arrived = grouped((comparable_type(new.type), new) for new in self.arrived())
        plain = {x: x.name for y in arrived.values() for x in y if _is_plainly_named(x)}
        names = set(plain.values())
        vague = {kind: [x for x in each if x not in plain] for kind, each in arrived.items()}
        for old in sorted(olds, key=_depth):
            # Two different texts are never one name, so most pairs need no comparing.
            among = vague if _is_text(old.name) and old.name not in names else arrived
            rivals = among.get(comparable_type(old.type), []) if old not in self.heirs else []
            free = [new for new in rivals if new not in self.partner]
            # Where its own call is still there, what another call makes is something else.
            own = [
                x
                for x in free
                if _maker(x) == _maker(old) and varying(x.name) == varying(old.name) != []
            ]
            same = [new for new in own or free if may_be_one(old, new)]
            if same := same or [new for new in free if may_be_claimed(old, new, self.old_urns)]:
                likeliest = [x for x in same if _spelling(x) == _spelling(old)] or same
                likeliest = [x for x in likeliest if x.run == old.run] or likeliest
                self.doubts[old] = likeliest
                # A loop that can't be read may go on making any number of them.
                is_many = varying(likeliest[0].name, (BY_ITEM,)) and not varying(
                    old.name, (BY_ITEM,)
                )
                if len(likeliest) == 1 and not is_many:
                    self._join(old, likeliest[0])
                    if likeliest[0].is_composite:
                        self._let_the_engine_find_all()

    def _accept(self, matches: Matches) -> None:
        claimed = {self.after[rename.new.key]: rename for rename in matches.renames}
        tied = {self.before[u.old.key] for u in matches.unpaired if u.problem is Problem.TIE}
        made_by = grouped(((x.creator, x.type, _spelling(x)), x) for x in self.before.values())
        for new in self.arrived():
            rename = claimed.get(new)
            paired = self.before[rename.old.key] if rename else None
            old_creator = self.partner.get(new.creator) if new.creator else None
            if rename and paired and paired.creator is old_creator and rename.caveat is None:
                self._vouch_for_creators(new)
            if self._let_the_engine_find(new):
                continue
            # The same call in the same component is the same resource, however bare it is.
            match made_by.get((old_creator, new.type, _spelling(new))) if old_creator else []:
                case [twin] if twin in tied or (
                    twin is paired and rename and not rename.differences
                ):
                    paired = twin
                    rename = Rename(self.was.resource(twin), self.now.resource(new), (), None)
            if rename and paired and paired not in self.heirs and paired not in self.doubts:
                self._add_move(paired, new, rename)
        for move in self.moves.values():
            move.heir_of_parent = self.heirs.get(move.old.parent) if move.old.parent else None
            for child in move.uncovered if move.rename.caveat else ():
                caveat = wording.rests_on(move.rename.old, move.rename.new)
                child.rename = replace(child.rename, caveat=child.rename.caveat or caveat)

    def _add_move(self, old: Instance, new: Instance, rename: Rename) -> None:
        self._join(old, new)
        if comparable(old.urn) == comparable(new.urn):
            return
        if may_be_aliased(old, new, self.old_urns):
            self.doubts[old] = [new]
            return
        # The same call of the same class is the same component, whatever type it registers.
        is_same_call = len({(each.class_name, each.name, each.above) for each in (old, new)}) == 1
        if new.is_component and is_same_call and not rename.differences:
            rename = replace(rename, caveat=None)
        self.moves[new] = UrnChange(old, new, _worded(rename, new))
        if outer := next((o for o in (new.creator, new.parent) if o and o in self.moves), None):
            self.moves[outer].uncovered.append(self.moves[new])

    def _vouch_for_creators(self, child: Instance) -> None:
        """A child that surely is the same shows that the components around it are."""
        for outer in child.creators:
            if (move := self.moves.get(outer)) and move.rename.caveat == wording.LOOK_ALIKE:
                move.rename = replace(move.rename, caveat=None)

    def _still_at_risk(self, unpaired: list[Unpaired]) -> Iterator[Unpaired]:
        lost = {self.before[entry.old.key] for entry in unpaired}
        safe = self.heirs.keys() | self.doubts.keys()
        for entry in unpaired:
            old, candidates = self.before[entry.old.key], entry.candidates
            if entry.problem in (Problem.TIE, Problem.ABSORBED):
                if old in safe or comparable(old.urn) in self.new_urns:
                    continue
                candidates = [c for c in candidates if self.after[c.key] not in self.partner]
            if entry.problem is Problem.ABSORBED:
                candidates = [c for c in candidates if self._may_hold(self.after[c.key], old)]
            candidates = [c for c in candidates if self.after[c.key].urn != old.urn]
            # A component's finding speaks for what is in it.
            if candidates and not (old.creator in lost and old.creator not in safe):
                yield replace(entry, candidates=candidates)

    def _is_guess(self, entry: Unpaired) -> bool:
        is_edited = all(each.arguments != entry.old.arguments for each in entry.candidates)
        is_weighty = entry.old.composite or gives_access(entry.old) or identity_of(entry.old).names
        return entry.problem is Problem.TIE and is_edited and not is_weighty

    def _may_hold(self, component: Instance, old: Instance) -> bool:
        """Unless the code shows all that is in it, and that each is something else."""
        inside = (new for new in self.arrived() if component in new.creators)
        alike = [new for new in inside if kind_of(new.type) == kind_of(old.type)]
        return not component.holds or any(not self._are_apart(old, new) for new in alike)

    def _are_apart(self, old: Instance, new: Instance) -> bool:
        """By their names, or by those of what they are attached to, as a queue's policy is."""
        pairs = [(was := self.described(old), now := self.described(new))]
        for path in naming_arguments(was, was.arguments):
            match was.arguments[path], now.arguments.get(path):
                case (Ref(one),), (Ref(other),) if one in self.before and other in self.after:
                    pairs += [(self.described(self.before[one]), self.described(self.after[other]))]
        return any(named_apart(*each) for each in pairs)


def in_use(inventory: Inventory, other: Inventory) -> list[Instance]:
    """In a program, a function that lost or gained its callers is no longer, or not yet, run."""
    shared = {None, *(each.root for each in other.instances)}
    return [each for each in inventory.instances if each.root in shared]


def _depth(instance: Instance) -> int:
    return len(instance.above) + instance.depth


def _written(instance: Instance) -> object:
    return instance.origin.code, instance.run


def _maker(instance: Instance) -> tuple[str, ...]:
    return instance.sites[0].within


def _spelling(instance: Instance) -> str:
    return instance.name_argument.code if instance.name_argument else ""


def _is_plainly_named(instance: Instance) -> bool:
    return _is_text(instance.name) and not declared_aliases(instance)[0]


def _is_text(name: Form) -> bool:
    return len(name) == 1 and isinstance(name[0], str)


def _worded(rename: Rename, new: Instance) -> Rename:
    """With the edited arguments as the code spells them."""
    names = tuple(map(new.inventory.dialect.name, rename.differences))
    is_edited = bool(names) and rename.caveat == wording.edited(rename.differences)
    caveat = wording.edited(names) if is_edited else rename.caveat
    return replace(rename, differences=names, caveat=caveat)
