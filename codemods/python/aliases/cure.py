"""Writes the alias for the moves at one call, once it is shown to do just what they need."""

from collections import defaultdict
from contextlib import suppress

from codemods.engine.findings import Fix
from codemods.pulumi.declined import Declined
from codemods.python.aliases.callers import other_caller
from codemods.python.aliases.comparison import Comparison, Move
from codemods.python.aliases.instances import UNKNOWN, Instance, Site, unknowns
from codemods.python.aliases.resolution import Alias, comparable, declared_aliases, tried_urns
from codemods.python.aliases.spelling import Speller
from codemods.python.program import Program
from codemods.python.sdk.calls import Resource
from codemods.python.tracing.frames import Bound
from codemods.python.tracing.options import Parameter
from codemods.python.writing.imports import Imports
from codemods.python.writing.options import add_option
from codemods.python.writing.style import style_of
from codemods.renames import Value

_UNREAD = "It has a new alias that can't be read. Check that this one isn't there already."
_CAVEATS_SHOWN = 3
_BY_HAND = "Pass `aliases` in from the caller that it belongs to."


class Cure:
    def __init__(self, program: Program, comparison: Comparison) -> None:
        self._program = program
        self._comparison = comparison
        self._at: dict[object, list[Instance]] = defaultdict(list)
        self._given: dict[Parameter, list[Instance]] = defaultdict(list)
        for instance in comparison.after.values():
            for site in instance.sites:
                self._at[site.resource.call].append(instance)
            for parameter in instance.options.through:
                self._given[parameter].append(instance)

    def site_for(self, move: Move) -> Site:
        """The class, for what changed in it and so for all its callers; else the call."""
        old, new = move.old, move.new
        if new.call is None or new.registration is None:
            return new.sites[0]
        is_same_call = old.call and _called_as(old) == _called_as(new) and old.above == new.above
        is_same_class = old.class_name == new.class_name
        others = self._at[new.registration.resource.call]
        all_changed = all(
            each in self._comparison.old_urns or each not in self._comparison.partner
            for each in others
        )
        return new.registration if is_same_call and is_same_class and all_changed else new.call

    def fix(self, moves: list[Move]) -> tuple[Fix, bool]:
        """For moves that share a call; and whether the alias is right for any caller."""
        resource = self.site_for(moves[0]).resource
        imports = Imports(resource.file, resource.call)
        try:
            code, is_general = self._alias(moves, imports)
            if not is_general:
                self._refuse_other_callers(moves)
            self._refuse_side_effects(resource, moves)
            edits = add_option(resource, "aliases", [code], imports)
        except Declined as reason:
            return Fix.declined(str(reason)), False
        caveats = [each for move in moves for each in (move.rename.caveat, _unread_caveat(move))]
        distinct = list(dict.fromkeys(filter(None, caveats)))
        return Fix.of([*imports.edits(), *edits], *distinct[:_CAVEATS_SHOWN]), is_general

    def _alias(self, moves: list[Move], imports: Imports) -> tuple[str, bool]:
        codes, is_general = set(), True
        for move in moves:
            site = self.site_for(move)
            speller = Speller(move, site)
            codes.add(", ".join(self._keywords(move, speller, imports)))
            is_general &= not speller.left_its_function and _stayed_in_place(move, site)
        if len(codes) > 1:
            raise Declined(
                "This call makes several resources, and no one expression gives their old names. "
                "Add an alias that looks each one up."
            )
        return f"{imports.name('pulumi.Alias')}({codes.pop()})", is_general

    def _keywords(self, move: Move, speller: Speller, imports: Imports) -> list[str]:
        old, new, alias = move.old, move.new, self._wanted(move)
        keywords = []
        if old.library_type != new.library_type:
            raise Declined("Its class changed too. Deploy the new class and the new name apart.")
        if alias.name:
            was, now = unknowns(old, new)
            if old.name_argument is None or not set(now) <= set(was):
                raise Declined(
                    "The code doesn't show which old name belongs to each new one. "
                    "`stackmend verify` prints the aliases to add."
                )
            keywords.append(f"name={speller.spell(old.name_argument)}")
        if alias.type and old.type_argument:
            keywords.append(f"type_={speller.spell(old.type_argument)}")
        if alias.above is not None:
            keywords.append(f"parent={self._parent(move, speller, imports)}")
        return keywords

    def _wanted(self, move: Move) -> Alias:
        """The least that makes the engine find the old resource."""
        old, new = move.old, move.new
        name = old.name if old.name != new.name else None
        type_ = old.type if old.type != new.type else None
        choices = (Alias(name, type_), Alias(None, type_, old.above), Alias(name, type_, old.above))
        tried = ((each, tried_urns(new, [each], self._comparison.old_urns)) for each in choices)
        return next(alias for alias, urns in tried if old.urn in urns)

    def _parent(self, move: Move, speller: Speller, imports: Imports) -> str:
        old = move.old
        if not old.above:
            return imports.name("pulumi.ROOT_STACK_RESOURCE")
        if move.heir_of_parent and (variable := speller.here.variable_holding(move.heir_of_parent)):
            return variable
        is_spelled = not any(t.startswith(("pulumi_", "pulumi.")) or "?" in t for t in old.above)
        if old.parent is None or old.above[:1] == UNKNOWN or not is_spelled:
            raise Declined(
                "Its old parent can't be named here. Add an alias with its URN, "
                "which `pulumi stack --show-urns` lists."
            )
        style = style_of(self.site_for(move).resource.file)
        # Only the parent's type goes into its child's URN, so any name will do.
        name = "".join(part for part in old.parent.name if isinstance(part, str)) or "parent"
        arguments = f"{style.string(name)}, {style.string('$'.join(old.above))}"
        return f"{imports.name('pulumi.create_urn')}({arguments})"

    def _refuse_other_callers(self, moves: list[Move]) -> None:
        if found := other_caller(self._program, map(self.site_for, moves)):
            name, use = found
            raise Declined(
                f"Its alias would go into `{name}`, which is also used at "
                f"{use.file.path}:{use.file.line(use.node)}. {_BY_HAND}"
            )

    def _refuse_side_effects(self, resource: Resource, moves: list[Move]) -> None:
        moved = {move.new for move in moves}
        for other in self._at[resource.call]:
            if other not in moved:
                self._refuse_sharing(other, moves)
        for move in moves:
            old, new = move.old, move.new
            if comparable(old.urn) in self._comparison.new_urns:
                raise Declined("Its old name is still in use, and an alias to that is an error.")
            if self.site_for(move) is new.call and new.constructor and not new.passes_on_everything:
                self._refuse_bad_hand_over(
                    move, (new.constructor.frame, resource.signature.options or "")
                )

    def _refuse_sharing(self, other: Instance, moves: list[Move]) -> None:
        """Another run of the call gets the alias too, which mustn't lead it to an old resource."""
        comparison, move = self._comparison, moves[0]
        alias, mine = self._wanted(move), comparison.partner.get(other)
        is_kept = mine is not None and mine.urn == other.urn
        if alias.name and move.old.name_argument and not is_kept:
            here = self.site_for(move)
            there = next(site for site in other.sites if site.resource.call is here.resource.call)
            if not _spelled_alike(
                move.old.name_argument, Speller(move, here), Speller(move, there)
            ):
                alias = alias._replace(name=None)  # its variables have other values there
        urns = map(comparable, tried_urns(other, [alias], comparison.old_urns))
        found = (comparison.old_by_urn.get(urn, mine) for urn in urns)
        if (alias.name and is_kept) or any(old is not mine for old in found):
            raise Declined(
                f"The same call also makes {other.label}, which would get the alias too. "
                "Add one that applies to this resource alone."
            )

    def _refuse_bad_hand_over(self, move: Move, parameter: Parameter) -> None:
        new, cls = move.new, move.new.class_name
        if new.call and new.call.resource.signature.options is None:
            return  # `add_option` says so
        if new not in self._given[parameter]:
            raise Declined(f"`{cls}` doesn't pass its options to `super().__init__`. Pass them on.")
        receivers = self._given[parameter]
        if (
            new.call
            and not new.call.resource.opts
            and any(r.options.has_default for r in receivers)
        ):
            raise Declined(
                f"`{cls}` has default options that passing any would replace. "
                "Pass those along with the alias."
            )
        alias, comparison = self._wanted(move), self._comparison
        for child in (each for each in receivers if each is not new):
            urns = map(comparable, tried_urns(child, [alias], comparison.old_urns))
            found = next(filter(None, map(comparison.old_by_urn.get, urns)), None)
            if found and found is not comparison.partner.get(child):
                raise Declined(
                    f"`{cls}` hands its options on to {child.label}, where the alias would match "
                    f"{found.label}. Give the children options of their own."
                )


def _spelled_alike(name: Bound, here: Speller, there: Speller) -> bool:
    with suppress(Declined):
        return here.spell(name) == there.spell(name)
    return False


def _called_as(instance: Instance) -> Value | None:
    call = instance.call
    name = call.parameter(call.resource.signature.name) if call else None
    return instance.inventory.meanings.as_name(name) if name else None


def _stayed_in_place(move: Move, site: Site) -> bool:
    """Whether the old code was in the same function, which then was as shared as it is now."""
    old = move.old.sites[-1] if site is move.new.registration else move.old.sites[0]
    return _place(old) == _place(site) and bool(move.old.creator) == bool(move.new.creator)


def _place(site: Site) -> tuple[str, ...]:
    file = site.resource.file
    names = (getattr(node, "name", None) for node in file.ancestors(site.resource.call))
    return tuple(getattr(name, "value", "") for name in names if name)


def _unread_caveat(move: Move) -> str | None:
    is_new = set(declared_aliases(move.new).unread) - set(declared_aliases(move.old).unread)
    return _UNREAD if is_new else None
