"""Reports each call whose resources lack an alias, and writes one that does just what they need."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from codemods.engine.findings import Declined, Finding, Fix
from codemods.gathering import grouped
from codemods.pulumi.aliases import Alias, comparable, declared_aliases, tried_urns
from codemods.pulumi.base.succession import Succession, UrnChange
from codemods.pulumi.base.surroundings import Surroundings
from codemods.pulumi.expressions import Expression
from codemods.pulumi.instances import UNKNOWN, Instance, Inventory, unknowns
from codemods.pulumi.new_code import Constant, Invocation, NewAlias, NewCode, SdkName
from codemods.pulumi.program import Program
from codemods.pulumi.resources import Resource
from codemods.renames import wording
from codemods.renames.model import Form

_UNREAD = "It has a new alias that can't be read. Check that this one isn't there already."
_CAVEATS_SHOWN = 3


def missing_aliases(program: Program, before: Inventory, after: Inventory) -> Iterator[Finding]:
    succession = Succession(before, after, program.is_library, program.project.shortcuts)
    writer = AliasWriter(program, succession)
    by_call = grouped((writer.site_for(x).call.position, x) for x in succession.moves.values())
    for moves in by_call.values():
        fix, is_general = writer.fix(moves)
        site = writer.site_for(moves[0])
        if not (is_general and program.is_checked_elsewhere(site.call.path)):
            yield _finding(program, site, moves[0].new, _message(moves), fix)
    for unpaired in succession.unpaired:
        new = succession.after[unpaired.candidates[0].key]
        fix = Fix.declined(wording.unpaired_reason(unpaired, "an alias"))
        yield _finding(program, new.sites[0], new, wording.unpaired_message(unpaired), fix)


def _finding(program: Program, site: Resource, new: Instance, message: str, fix: Fix) -> Finding:
    """At the site, or for one in a shared package, at the program's own call that leads there."""
    finding = site.finding(message, fix)._replace(address=new.label)
    own = next((call for call in site.callers if call.path in program.paths), None)
    if own is None or finding.path in program.paths:
        return finding
    return Finding(own.path, own.line, own.column, new.label, message, fix)


def _message(moves: list[UrnChange]) -> str:
    old, new, rename = moves[0].old, moves[0].new, moves[0].rename
    was, now = old.label, new.label
    if old.type != new.type:
        was, now = f"{was} of type {old.type}", f"{now} of type {new.type}"
    if old.above != new.above and _home(old) != _home(new):
        was, now = f"{was} {_home(old)}", f"{now} {_home(new)}"
    labelled = replace(
        rename, old=replace(rename.old, label=was), new=replace(rename.new, label=now)
    )
    message = wording.rename_message(labelled, "renamed" if old.name != new.name else "changed")
    if len(moves) > 1:
        message += f". So it is with {wording.listed([move.old.label for move in moves[1:]])}"
    if children := [child.new.label for move in moves for child in move.uncovered]:
        message += f". Its alias does not cover {', '.join(dict.fromkeys(children))}"
    return message


def _home(instance: Instance) -> str:
    if instance.parent:
        return f"in {instance.parent.label}"
    return "under another parent" if instance.above else "at the top level"


class AliasWriter:
    def __init__(self, program: Program, succession: Succession) -> None:
        self._program = program
        self._succession = succession
        news = succession.after.values()
        self._at = grouped((site.call.position, each) for each in news for site in each.sites)
        self._given = grouped((way, each) for each in news for way in each.options.through)
        self._surroundings = Surroundings(succession.partner)

    def site_for(self, move: UrnChange) -> Resource:
        """The class, for what changed in it and so for all its callers; else the call."""
        old, new = move.old, move.new
        if new.call is None or new.registration is None:
            return new.sites[0]
        is_same_call = old.call and _called_as(old) == _called_as(new) and old.above == new.above
        is_same_class = old.class_name == new.class_name
        others = self._at[new.registration.call.position]
        all_changed = all(
            each in self._succession.old_urns or each not in self._succession.partner
            for each in others
        )
        return new.registration if is_same_call and is_same_class and all_changed else new.call

    def fix(self, moves: list[UrnChange]) -> tuple[Fix, bool]:
        """For moves that share a call; and whether the alias is right for any caller."""
        site, editor = self.site_for(moves[0]), self._program.editor()
        try:
            aliases, are_general = zip(*map(self._alias, moves), strict=True)
            if any(alias != aliases[0] for alias in aliases):
                raise Declined(
                    "This call makes several resources, and no one expression gives their old "
                    "names. Add an alias that looks each one up."
                )
            if not all(are_general):
                self._refuse_other_callers(moves)
            self._refuse_side_effects(site, moves)
            editor.add_option(site, "aliases", [aliases[0]])
        except Declined as reason:
            return Fix.declined(str(reason)), False
        caveats = (each for move in moves for each in self._caveats(move))
        distinct = list(dict.fromkeys(filter(None, caveats)))
        return Fix.of(editor.edits(), *distinct[:_CAVEATS_SHOWN]), all(are_general)

    def _caveats(self, move: UrnChange) -> Iterator[str | None]:
        yield move.rename.caveat
        if declared_aliases(move.new)[1] - declared_aliases(move.old)[1]:
            yield _UNREAD
        yield from self._surroundings.caveats(move.new)

    def _alias(self, move: UrnChange) -> tuple[NewCode, bool]:
        old, new, alias, site = move.old, move.new, self._wanted(move), self.site_for(move)
        if old.sdk_type != new.sdk_type:
            raise Declined("Its class changed too. Deploy the new class and the new name apart.")
        spelled = {}
        if alias.name:
            was, now = unknowns(old, new)
            if old.name_argument is None or not set(now) <= set(was):
                raise Declined(
                    "The code doesn't show which old name belongs to each new one. "
                    "`stackmend verify` prints the aliases to add."
                )
            spelled["name"] = _respelled(move, old.name_argument, site)
        if alias.type:
            if (token := old.sites[-1].token) is None:
                raise Declined("The code doesn't show its old type. Add an alias that gives it.")
            spelled["type"] = _respelled(move, token, site)
        parts = {key: code for key, (code, _) in spelled.items()}
        if alias.above is not None:
            parts["parent"] = _parent(move, site)
        is_one_callers = any(took_in for _, took_in in spelled.values())
        return NewAlias(parts), not is_one_callers and _stayed_in_place(move, site)

    def _wanted(self, move: UrnChange) -> Alias:
        """The least that makes the engine find the old resource."""
        old, new = move.old, move.new
        name = old.name if old.name != new.name else None
        type_ = old.type if old.type != new.type else None
        choices = (Alias(name, type_), Alias(None, type_, old.above), Alias(name, type_, old.above))
        tried = ((each, tried_urns(new, [each], self._succession.old_urns)) for each in choices)
        return next(alias for alias, urns in tried if old.urn in urns)

    def _refuse_other_callers(self, moves: list[UrnChange]) -> None:
        if found := moves[0].new.inventory.other_caller(list(map(self.site_for, moves))):
            raise Declined(
                f"Its alias would go into `{found[0]}`, which is also used at {found[1]}. "
                "Pass `aliases` in from the caller that it belongs to."
            )

    def _refuse_side_effects(self, resource: Resource, moves: list[UrnChange]) -> None:
        moved = {move.new for move in moves}
        for other in self._at[resource.call.position]:
            if other not in moved:
                self._refuse_sharing(other, moves)
        for move in moves:
            old, new = move.old, move.new
            if comparable(old.urn) in self._succession.new_urns:
                raise Declined("Its old name is still in use, and an alias to that is an error.")
            if self.site_for(move) is new.call and not new.passes_on_everything:
                self._refuse_bad_hand_over(move)

    def _refuse_sharing(self, other: Instance, moves: list[UrnChange]) -> None:
        """Another run of the call gets the alias too, which mustn't lead it to an old resource."""
        succession, move = self._succession, moves[0]
        alias, mine = self._wanted(move), succession.partner.get(other)
        is_kept = mine is not None and mine.urn == other.urn
        if alias.name and move.old.name_argument and not is_kept:
            here = self.site_for(move)
            there = next(site for site in other.sites if site.call.position == here.call.position)
            if not _spelled_alike(move, move.old.name_argument, here, there):
                alias = alias._replace(name=None)  # its variables have other values there
        urns = map(comparable, tried_urns(other, [alias], succession.old_urns))
        found = (succession.old_by_urn.get(urn, mine) for urn in urns)
        if (alias.name and is_kept) or any(old is not mine for old in found):
            raise Declined(
                f"The same call also makes {other.label}, which would get the alias too. "
                "Add one that applies to this resource alone."
            )

    def _refuse_bad_hand_over(self, move: UrnChange) -> None:
        new, cls, call = move.new, move.new.class_name, move.new.sites[0]
        if not call.takes_options:
            return  # `add_option` says so
        receivers = self._given.get(new.options_parameter, [])
        if new not in receivers:
            raise Declined(f"`{cls}` doesn't pass its options to `super().__init__`. Pass them on.")
        if not call.options_argument and any(each.options.has_default for each in receivers):
            raise Declined(
                f"`{cls}` has default options that passing any would replace. "
                "Pass those along with the alias."
            )
        alias, succession = self._wanted(move), self._succession
        for child in (each for each in receivers if each is not new):
            urns = map(comparable, tried_urns(child, [alias], succession.old_urns))
            found = next(filter(None, map(succession.old_by_urn.get, urns)), None)
            if found and found is not succession.partner.get(child):
                raise Declined(
                    f"`{cls}` hands its options on to {child.label}, where the alias would match "
                    f"{found.label}. Give the children options of their own."
                )


def _respelled(move: UrnChange, old: Expression, site: Resource) -> tuple[NewCode, bool]:
    """At the start of an alias, the engine swaps a parent's new name for its old one."""
    was, now = move.old.parent, move.new.parent
    prefixes = (was.name, now.name) if was and now and move.heir_of_parent is now else None
    return move.new.inventory.respelled(old, site, prefixes)


def _spelled_alike(move: UrnChange, name: Expression, here: Resource, there: Resource) -> bool:
    with suppress(Declined):
        return _respelled(move, name, here)[0] == _respelled(move, name, there)[0]
    return False


def _parent(move: UrnChange, site: Resource) -> NewCode:
    old, heir = move.old, move.heir_of_parent
    if not old.above:
        return SdkName("pulumi.ROOT_STACK_RESOURCE")
    if heir and (variable := heir.inventory.variable_holding(heir, site)):
        return variable
    is_spelled = not any(t.startswith(("pulumi_", "pulumi.")) or "?" in t for t in old.above)
    if old.parent is None or old.above[:1] == UNKNOWN or not is_spelled:
        raise Declined(
            "Its old parent can't be named here. Add an alias with its URN, "
            "which `pulumi stack --show-urns` lists."
        )
    # Only the parent's type goes into its child's URN, so any name will do.
    name = "".join(part for part in old.parent.name if isinstance(part, str)) or "parent"
    return Invocation("pulumi.create_urn", (Constant(name), Constant("$".join(old.above))))


def _called_as(instance: Instance) -> Form | None:
    return instance.call.name.as_name if instance.call and instance.call.name else None


def _stayed_in_place(move: UrnChange, site: Resource) -> bool:
    """Whether the old code was in the same function, which then was as shared as it is now."""
    old = move.old.sites[-1] if site is move.new.registration else move.old.sites[0]
    return old.within == site.within and bool(move.old.creator) == bool(move.new.creator)
