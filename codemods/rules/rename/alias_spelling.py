"""The alias that a resource needs, in the words of the place where it is to stand."""

from typing import NamedTuple

from codemods.engine.findings import Declined
from codemods.pulumi.aliases import Alias, comparable, tried_urns
from codemods.pulumi.base.succession import Succession, UrnChange
from codemods.pulumi.expressions import Expression
from codemods.pulumi.instances import Instance, Respelled, unknowns
from codemods.pulumi.new_code import Constant, Invocation, NewAlias, NewCode, SdkName
from codemods.pulumi.resources import Resource
from codemods.pulumi.tokens import comparable_type, token

_URNS = "`pulumi stack --show-urns` lists"


class Spelled(NamedTuple):
    alias: Alias
    code: NewAlias
    is_general: bool  # whether it holds for any caller of the function that it stands in


def spelled(succession: Succession, move: UrnChange, site: Resource) -> Spelled:
    """Raises Declined."""
    old, new, alias = move.old, move.new, wanted(succession, move.old, move.new)
    found: dict[str, Respelled] = {}
    if alias.name:
        was, now = unknowns(old, new)
        # What tells the new names apart must go into the old ones too.
        is_shown = all(any(x.text in earlier.text for earlier in was) for x in now)
        if old.name_argument is None or not is_shown:
            raise Declined("The code doesn't show which old name belongs to each new one.")
        found["name"] = _respelled(move, old.name_argument, site)
    if alias.type:
        found["type"] = _type(succession, move, site)
    parts = {key: each.code for key, each in found.items()}
    if alias.above is not None:
        parts["parent"] = _parent(old, move.heir_of_parent, site)
    return Spelled(
        alias, NewAlias(parts), _is_general(old, site, list(found.values()), "parent" in parts)
    )


def _is_general(old: Instance, site: Resource, texts: list[Respelled], names_parent: bool) -> bool:
    sites = [each.site for each in old.entrances]
    twin = next((each for each in sites if each.within == site.within), None)
    if twin is None or any(each.is_one_callers for each in texts):
        return False
    inside, parent = sites[: sites.index(twin) + 1], old.options.get("parent")
    is_given_parent = parent and not any(each.function.contains(parent) for each in inside)
    if is_given_parent and names_parent:
        return False
    if twin.function.bare_code != site.function.bare_code:
        return True
    # With the same words and the same arguments giving another name, the cause lies inside.
    return bool(texts) and all(each.is_verbatim for each in texts)


def as_deployed(
    succession: Succession, old: Instance, new: Instance, is_inside: bool = False
) -> NewAlias:
    """For a person to paste. What the code doesn't show stands in braces."""
    alias = Alias(old.name, None, old.above) if is_inside else wanted(succession, old, new)
    parts: dict[str, NewCode] = {}
    if alias.name:
        parts["name"] = Constant(old.shown_name)
    if alias.type:
        parts["type"] = Constant(token(old.type) or "{type}")
    if alias.above is not None:
        try:
            parts["parent"] = _parent(old, None, new.sites[0])
        except Declined:
            parts["parent"] = Constant("{the parent's URN}")
    return NewAlias(parts)


def wanted(succession: Succession, old: Instance, new: Instance) -> Alias:
    """The least that makes the engine find the old resource."""
    name = old.name if old.name != new.name else None
    is_same_type = comparable_type(old.type) == comparable_type(new.type)
    type_ = None if is_same_type else old.type
    choices = (Alias(name, type_), Alias(None, type_, old.above), Alias(name, type_, old.above))
    tried = ((each, tried_urns(new, [each], succession.old_urns)) for each in choices)
    return next(alias for alias, urns in tried if comparable(old.urn) in map(comparable, urns))


def _respelled(move: UrnChange, old: Expression, site: Resource) -> Respelled:
    """At the start of an alias, the engine swaps a parent's new name for its old one."""
    was, now = move.old.parent, move.new.parent
    prefixes = (was.name, now.name) if was and now and move.heir_of_parent is now else None
    return move.new.inventory.respelled(old, site, prefixes)


def _type(succession: Succession, move: UrnChange, site: Resource) -> Respelled:
    if given := move.old.sites[-1].token:
        return _respelled(move, given, site)
    if (text := token(move.old.type)) is None:
        raise Declined(f"The code doesn't show its old type, which {_URNS}.")
    return Respelled(Constant(text), False, True)


def _parent(old: Instance, heir: Instance | None, site: Resource) -> NewCode:
    if not old.above:
        return SdkName("pulumi.ROOT_STACK_RESOURCE")
    if heir and (variable := heir.inventory.variable_holding(heir, site)):
        return variable
    tokens = [token(each) for each in old.above]
    if old.parent is None or None in tokens:
        raise Declined(f"Its old parent can't be named here but by its URN, which {_URNS}.")
    # Only the parent's type goes into its child's URN, so any name will do.
    name = "".join(part for part in old.parent.name if isinstance(part, str)) or "parent"
    return Invocation("pulumi.create_urn", (Constant(name), Constant("$".join(map(str, tokens)))))
