"""Chooses the call that gets an alias, and tries the alias on all that it would reach."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from codemods import catalogue
from codemods.engine.findings import Declined
from codemods.gathering import grouped
from codemods.pulumi.aliases import Alias, comparable
from codemods.pulumi.base.succession import Succession, UrnChange
from codemods.pulumi.instances import Entrance, Instance
from codemods.pulumi.resources import Resource
from codemods.rules.rename.alias_spelling import Spelled, spelled


class Placed(NamedTuple):
    """A move in one stack. Either `spelled` or `refusal` is there."""

    placement: "Placement"
    move: UrnChange
    site: Resource
    spelled: Spelled | None = None
    relay: Resource | None = None  # the call inside that must first be made to take the alias
    argument: str | None = None  # the one that takes aliases, in place of the options
    refusal: str = ""
    takes_alias: bool = True  # whether one can cure it at all


class Placement:
    def __init__(self, succession: Succession) -> None:
        self.succession = succession

    def placed(self, move: UrnChange) -> Placed:
        if reason := self._incurable(move):
            return Placed(self, move, move.new.sites[0], refusal=reason, takes_alias=False)
        refusals = []
        for attempt in self._attempts(move):
            try:
                return self._tried(*attempt)
            except Declined as reason:
                refusals.append(attempt[0]._replace(refusal=str(reason)))
        return next((each for each in refusals if each.refusal), None) or self._out_of_reach(move)

    def runs_of(self, site: Resource) -> list[Resource]:
        entrances = self._entering.get(site.call.position, [])
        return list({each.site.call: each.site for each, _ in entrances}.values())

    def receivers(
        self, site: Resource, argument: str | None, relays: Iterable[Resource]
    ) -> list[Instance]:
        """Of the aliases that are given at one run of a call."""
        entering = self._entering.get(site.call.position, [])
        places = {_source_of_options(each) for each in relays}
        return [
            new
            for entrance, new in entering
            if (entrance.site.call, entrance.argument) == (site.call, argument)
            if argument
            or new.is_given(entrance)
            or any(_source_of_options(x.site) in places and new.is_given(x) for x in new.entrances)
        ]

    def at(self, site: Resource, found: Spelled) -> Alias | None:
        """What an alias comes to in a run of its call. None if that may fail."""
        if (code := found.code.parts.get("name")) is None:
            return found.alias
        name = self.succession.inventories[1].evaluated(code, site)
        return found.alias._replace(name=name) if name else None

    def mistake(
        self, receivers: Iterable[Instance], aliases: Sequence[Alias]
    ) -> tuple[Instance, Instance] | None:
        """One that the aliases would lead to another's old resource, and that resource."""
        succession = self.succession
        for new in receivers:
            own, anyway = succession.partner.get(new), set(succession.found_by(new, []))
            for old in succession.found_by(new, aliases):
                if old not in anyway and not (own and comparable(own.urn) == comparable(old.urn)):
                    return new, old
        return None

    def _attempts(self, move: UrnChange) -> Iterator[tuple[Placed, bool]]:
        """The best first, each with whether the alias must hold for any caller."""
        new, old = move.new, move.old
        open_ones = [
            each for each in new.entrances if new.is_given(each) and each.site.takes_options
        ]
        familiar = {each.site.within for each in old.entrances}
        is_same_call = old.call and new.call and _called_as(old.call) == _called_as(new.call)
        for each in open_ones:
            if each.site.within and (
                each.site is not new.registration or is_same_call or not new.call
            ):
                yield Placed(self, move, each.site), True
        for inlet in (each for each in new.inlets if not self._is_shared(each.site)):
            yield Placed(self, move, inlet.site, argument=inlet.argument), False
        own = [
            x for x in open_ones if x.site is not new.registration and not self._is_shared(x.site)
        ]
        for each in sorted(own, key=lambda each: each.site.within not in familiar):
            yield Placed(self, move, each.site), False
        for inner, outer in pairwise(new.entrances):
            is_shared = self._is_shared(outer.site)
            # In shared code, only what that code itself renames is the same for all callers.
            may_stand = not is_shared or (outer.site is new.call and not is_same_call)
            if new.is_given(inner) and not new.is_given(outer) and may_stand:
                yield Placed(self, move, outer.site, relay=inner.site), is_shared

    def _is_shared(self, site: Resource) -> bool:
        """Whether the function around it has other callers, or one that calls it again."""
        callers = {each.callers[0] for each in self.runs_of(site) if each.callers}
        return len(callers) > 1 or self.succession.inventories[1].reuse(site) is not None

    def _tried(self, placed: Placed, must_be_general: bool) -> Placed:
        move, site = placed.move, placed.site
        try:
            found = spelled(self.succession, move, site)
        except Declined:
            if must_be_general and self._is_shared(site):
                raise Declined("") from None
            raise
        if must_be_general and (not found.is_general or self._misleads_other_callers(site, found)):
            raise Declined("")
        receivers = self.receivers(site, placed.argument, filter(None, [placed.relay]))
        name = _name(site)
        has_default = not placed.argument and any(each.options.has_default for each in receivers)
        if has_default and not site.options_argument:
            raise Declined(
                f"`{name}` has default options that passing any would replace. Pass those too."
            )
        if wrong := self.mistake(receivers, [found.alias]):
            raise Declined(
                f"`{name}` hands its options on to {wrong[0].label}, where the alias would match "
                f"{wrong[1].label}. {_own_way(move.new)}"
            )
        return placed._replace(spelled=found)

    def _misleads_other_callers(self, site: Resource, found: Spelled) -> bool:
        others = (x for x in self.runs_of(site) if x.callers[:1] != site.callers[:1])
        tried = ((each, self.at(each, found)) for each in others)
        return any(self.mistake(self.receivers(each, None, ()), [x]) for each, x in tried if x)

    def _incurable(self, move: UrnChange) -> str | None:
        if comparable(move.old.urn) in self.succession.new_urns:
            return "An alias to a name that is still in use is an error. Rename in two deployments."
        known = catalogue.pulumi_type(move.new.type) if move.old.type != move.new.type else None
        if known is None or known.name != (row := catalogue.resource(known.terraform)).pulumi:
            return None
        sdk, until = f"pulumi-{known.package}", row.v2_until or "0"
        if not row.legacy or self.succession.versions(sdk).within(until):
            return None
        return (
            f"Before {sdk} {until}, `{known.name}` is an older resource that can't read this "
            f"state. Keep `{known.name}V2` until you upgrade; then the SDK has the alias."
        )

    def _out_of_reach(self, move: UrnChange) -> Placed:
        """At the caller that the alias belongs to, saying which line keeps it out."""
        new = move.new
        calls = [
            each for each in new.entrances if each.site is not new.registration
        ] or new.entrances
        own = next((x for x in calls if not self._is_shared(x.site)), calls[-1])
        shared = new.inventory.reuse(new.sites[0])
        why = f"Its alias can't go into `{shared[0]}`, which {shared[1]}. " if shared else ""
        shut = (pair for pair in pairwise(new.entrances) if not new.is_given(pair[1]))
        inner, outer = next(shut, (own, own))
        place, name = inner.site.call, _name(outer.site)
        change = (
            "hand its options on" if outer.site.takes_options else "take `opts`, and hand them on"
        )
        return Placed(
            self,
            move,
            own.site,
            refusal=f"{why}Make `{name}` {change} at {place.path}:{place.line}.",
        )

    @cached_property
    def _entering(self) -> dict[tuple[str, int], list[tuple[Entrance, Instance]]]:
        news = self.succession.after.values()
        return grouped(
            (each.site.call.position, (each, new))
            for new in news
            for each in (*new.entrances, *new.inlets)
        )


def _source_of_options(site: Resource) -> tuple[str, int]:
    """Children that share their options have one expression for their parent."""
    return (site.options.get("parent") or site.call).position


def _own_way(new: Instance) -> str:
    place = new.origin
    return f"Give the call at {place.path}:{place.line} a parameter for its own `aliases`."


def _name(site: Resource) -> str:
    return site.type.removeprefix("pulumi_")


def _called_as(call: Resource) -> object:
    return call.type, call.name and call.name.as_name
