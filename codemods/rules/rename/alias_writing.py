"""One edit that gives a call all its aliases, each to the runs that it is meant for."""

from collections.abc import Iterator, Sequence

from codemods.engine.findings import Declined, Edit
from codemods.gathering import grouped
from codemods.pulumi.editing import Editor
from codemods.pulumi.new_code import Chosen, NewCode, Unpacked
from codemods.pulumi.resources import Resource
from codemods.rules.rename.alias_placement import Placed, Placement
from codemods.rules.rename.alias_spelling import Spelled


class AliasWriter:
    """For moves, in any stack, that are spelled for one call. `placements` has every stack."""

    def __init__(self, moves: Sequence[Placed], placements: Sequence[Placement]) -> None:
        self._moves, self._placements = moves, placements
        self._site, self._argument = moves[0].site, moves[0].argument
        self._relays = list({x.relay.call.position: x.relay for x in moves if x.relay}.values())

    @property
    def claims(self) -> frozenset[str]:
        """Two fixes for one call would each give it options."""
        return frozenset(f"options at {x.call.position}" for x in (self._site, *self._relays))

    def edits(self, editor: Editor) -> list[Edit]:
        """Raises Declined."""
        for relay in self._relays:
            editor.hand_on_aliases(relay)
        if self._argument:
            editor.add_to_argument(self._site, self._argument, self._elements())
        else:
            editor.add_option(self._site, "aliases", self._elements())
        return list(dict.fromkeys(editor.edits()))

    def _elements(self) -> list[NewCode]:
        for_all = _fewest(self._moves)
        if (problem := self._problem({None: for_all}, None)) is None:
            return [each.code for each in for_all]
        for selector in self._moves[0].move.new.inventory.selectors(self._site):
            by_key = grouped((_key(x.placement, x.site, selector), x) for x in self._moves)
            lists = {key: _fewest(moves) for key, moves in by_key.items()}
            if None not in lists and self._problem(lists, selector) is None:
                codes = {str(key): [each.code for each in found] for key, found in lists.items()}
                return [Unpacked(Chosen(selector, codes))]
        raise Declined(problem)

    def _problem(
        self, lists: dict[str | None, list[Spelled]], selector: NewCode | None
    ) -> str | None:
        for placement, site in self._runs():
            key = _key(placement, site, selector) if selector else None
            aliases = [placement.at(site, each) for each in lists.get(key, ())]
            if None in aliases or (selector and key is None):
                return "The old name can't be worked out each time that the call runs."
            receivers = placement.receivers(site, self._argument, self._relays)
            if wrong := placement.mistake(receivers, list(filter(None, aliases))):
                return f"The same call also makes {wrong[0].label}, which must not get the alias."
        return None

    def _runs(self) -> Iterator[tuple[Placement, Resource]]:
        return ((each, site) for each in self._placements for site in each.runs_of(self._site))


def _fewest(moves: Sequence[Placed]) -> list[Spelled]:
    """One expression often serves every stack and item."""
    kept: list[Spelled] = []
    for placement, move, site, spelled, *_ in sorted(moves, key=_order):
        aliases = list(filter(None, (placement.at(site, each) for each in kept)))
        if spelled and move.old not in placement.succession.found_by(move.new, aliases):
            kept += [spelled] * all(each.code != spelled.code for each in kept)
    return kept


def _order(placed: Placed) -> tuple[str, int]:
    """As the old code had them."""
    return placed.move.old.origin.position


def _key(placement: Placement, site: Resource, selector: NewCode) -> str | None:
    return placement.succession.inventories[1].key(selector, site)
