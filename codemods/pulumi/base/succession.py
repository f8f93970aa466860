"""Pairs the instances of two versions of a program."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from codemods.gathering import grouped, reachable
from codemods.pulumi.aliases import comparable, declared_aliases, tried_urns
from codemods.pulumi.base.matching import Describer, families, keys_of, paired_by_run
from codemods.pulumi.instances import UNKNOWN, Instance, Inventory, Urn, unknowns, varying
from codemods.renames import wording
from codemods.renames.matcher import match
from codemods.renames.model import Matches, Problem, Rename, Unpaired
from codemods.renames.values import surely_differ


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
        self, before: Inventory, after: Inventory, is_library: bool, shortcuts: bool
    ) -> None:
        olds, news = _in_use(before, after, is_library), _in_use(after, before, is_library)
        counts = (Counter(instance.urn for instance in side) for side in (olds, news))
        repeated = {urn for count in counts for urn, times in count.items() if times > 1}
        old_keys, new_keys = keys_of(olds, repeated), keys_of(news, repeated)
        self.before = {key: instance for instance, key in old_keys.items()}
        self.after = {key: instance for instance, key in new_keys.items()}
        self._olds_by_urn = grouped((comparable(old.urn), old) for old in olds)  # by branch
        self.old_by_urn = {urn: first for urn, (first, *_) in self._olds_by_urn.items()}
        self.new_urns = {comparable(new.urn) for new in news}
        self.partner = {new: self.before[k] for k, new in self.after.items() if k in self.before}
        """Each new instance's old one."""
        self.old_urns: dict[Instance, Urn] = {}
        """Of the new instances whose URN changed, once every move has its alias."""
        self.moves: dict[Instance, UrnChange] = {}
        self._heirs = {old: new for new, old in self.partner.items()}
        self._maybe_kept: set[Instance] = set()
        self._news = sorted(news, key=_depth)  # what becomes of a parent decides for its children
        for new in self._arrived():
            self._let_the_engine_find(new)
        self._pair_the_vague(olds)
        kinds = families((old for old in olds if old not in self._heirs), self._arrived())
        if shortcuts and not self._may_be_renamed(kinds):
            new_keys = {new: new_keys[new] for new in self._may_be_swapped()}
            old_keys = {old: old_keys[old] for old in map(self.partner.get, new_keys) if old}
        self._was = Describer(before, old_keys, kinds)
        self._now = Describer(after, new_keys, kinds)
        known = {old_keys[self.partner[n]]: new_keys[n] for n in self.old_urns if n in new_keys}
        resources = list(self._was.resources()), list(self._now.resources())
        matches = match(*resources, known)
        matches.renames.extend(paired_by_run(matches.unpaired, self.before, self.after, resources))
        self._accept(matches)
        self.unpaired = list(self._still_at_risk(matches.unpaired))

    def _arrived(self) -> Iterator[Instance]:
        return (new for new in self._news if new not in self.partner)

    def _may_be_renamed(self, kinds: dict[str, str]) -> bool:
        """Whether something is gone, and has a candidate."""
        gone = {kinds.get(o.type, o.type) for o in self.before.values() if o not in self._heirs}
        return bool(gone) and any(
            kinds.get(new.type, new.type) in gone or (new.is_composite and new not in self.partner)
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
        self._heirs[old] = new
        if old.urn != new.urn:
            self.old_urns[new] = old.urn

    def _let_the_engine_find(self, new: Instance) -> bool:
        for urn in tried_urns(new, declared_aliases(new)[0], self.old_urns):
            for old in self._olds_by_urn.get(comparable(urn), ()):
                if old not in self._heirs:
                    self._join(old, new)
                    return True
        return False

    def _pair_the_vague(self, olds: list[Instance]) -> None:
        """Where a loop's items or a parent can't be read, the code may show no rename."""
        arrived = defaultdict(list, grouped(((x.type, _is_vague(x)), x) for x in self._arrived()))
        for old in (each for each in olds if each not in self._heirs):
            rivals = arrived[old.type, True] + (arrived[old.type, False] if _is_vague(old) else [])
            # Where its own loop is still there, what another loop makes is something else.
            own_loop = [x for x in rivals if varying(x.name) == varying(old.name) != []]
            if same := [new for new in own_loop or rivals if _may_be(old, new)]:
                self._maybe_kept.add(old)
                if len(same) == 1 and same[0] not in self.partner:
                    self._join(old, same[0])

    def _accept(self, matches: Matches) -> None:
        claimed = {self.after[rename.new.key]: rename for rename in matches.renames}
        tied = {self.before[u.old.key] for u in matches.unpaired if u.problem is Problem.TIE}
        made_by = grouped(((x.creator, x.type, _spelling(x)), x) for x in self.before.values())
        for new in self._arrived():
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
                    rename = Rename(self._was.resource(twin), self._now.resource(new), (), None)
            if rename and paired and paired not in self._heirs and paired not in self._maybe_kept:
                self._add_move(paired, new, rename)
        for move in self.moves.values():
            move.heir_of_parent = self._heirs.get(move.old.parent) if move.old.parent else None
            for child in move.uncovered if move.rename.caveat else ():
                caveat = wording.rests_on(move.rename.old, move.rename.new)
                child.rename = replace(child.rename, caveat=child.rename.caveat or caveat)

    def _add_move(self, old: Instance, new: Instance, rename: Rename) -> None:
        self._join(old, new)
        if old.urn == new.urn:
            return
        # The same call of the same class is the same component, whatever type it registers.
        is_same_call = len({(each.class_name, each.name, each.above) for each in (old, new)}) == 1
        if new.is_component and is_same_call and not rename.differences:
            rename = replace(rename, caveat=None)
        self.moves[new] = UrnChange(old, new, rename)
        if outer := next((o for o in (new.creator, new.parent) if o and o in self.moves), None):
            self.moves[outer].uncovered.append(self.moves[new])

    def _vouch_for_creators(self, child: Instance) -> None:
        """A child that surely is the same shows that the components around it are."""
        for outer in reachable([child], lambda each: [each.creator])[1:]:
            if (move := self.moves.get(outer)) and move.rename.caveat == wording.LOOK_ALIKE:
                move.rename = replace(move.rename, caveat=None)

    def _still_at_risk(self, unpaired: list[Unpaired]) -> Iterator[Unpaired]:
        lost = {self.before[entry.old.key] for entry in unpaired}
        safe = self._heirs.keys() | self._maybe_kept
        for entry in unpaired:
            old, candidates = self.before[entry.old.key], entry.candidates
            if entry.problem in (Problem.TIE, Problem.ABSORBED):
                if old in safe or comparable(old.urn) in self.new_urns:
                    continue
                candidates = [c for c in candidates if self.after[c.key] not in self.partner]
            candidates = [c for c in candidates if self.after[c.key].urn != old.urn]
            # A component's finding speaks for what is in it.
            if candidates and not (old.creator in lost and old.creator not in safe):
                yield replace(entry, candidates=candidates)


def _in_use(inventory: Inventory, other: Inventory, is_library: bool) -> list[Instance]:
    """In a program, a function that lost or gained its callers is no longer, or not yet, run."""
    shared = {None, *(each.root for each in other.instances)}
    return [each for each in inventory.instances if is_library or each.root in shared]


def _depth(instance: Instance) -> int:
    return len(instance.above) + instance.depth


def _is_vague(instance: Instance) -> bool:
    return bool(varying(instance.name)) or instance.above[:1] == UNKNOWN


def _may_be(old: Instance, new: Instance) -> bool:
    if old.name == new.name:
        return old.above[:1] == UNKNOWN
    was, now = unknowns(old, new)
    return old.above == new.above and was != now and not surely_differ(old.name, new.name)


def _written(instance: Instance) -> object:
    return instance.origin.code, instance.run


def _spelling(instance: Instance) -> str:
    return instance.name_argument.code if instance.name_argument else ""
