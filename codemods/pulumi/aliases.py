"""Which URNs the engine tries for a resource: its own, its aliases', and those it inherits."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from codemods import catalogue
from codemods.engine.versions import Versions
from codemods.pulumi.expressions import Expression
from codemods.pulumi.instances import UNKNOWN, Instance, Urn
from codemods.pulumi.resources import listed_in
from codemods.pulumi.tokens import comparable_type
from codemods.renames.model import Code, Form, Ref, joined
from codemods.renames.values import spelled_out


class Alias(NamedTuple):
    """What was different. None means as it is now."""

    name: Form | None = None
    type: str | None = None
    above: tuple[str, ...] | None = None
    parent: Instance | None = None  # in place of `above`, a resource of today's program
    source: Expression | None = None


def tried_urns(
    instance: Instance, aliases: Sequence[Alias], old_urns: Mapping[Instance, Urn]
) -> Iterator[Urn]:
    """In the engine's order. `old_urns` has the parents that are kept by an alias."""
    own = [instance.urn]
    for alias in aliases:
        above = old_urns.get(alias.parent, alias.parent.urn).types if alias.parent else alias.above
        types = (*(instance.above if above is None else above), alias.type or instance.type)
        own.append(Urn(types, alias.name or instance.name))
    yield from own
    if (parent := instance.parent) and (was := old_urns.get(parent)):
        for urn in own:
            yield Urn((*was.types, urn.types[-1]), _swapped(urn.name, parent.name, was.name))


def comparable(urn: Urn) -> Urn:
    return Urn(tuple(map(comparable_type, urn.types)), urn.name)


def sdk_aliases(instance: Instance, versions: Callable[[str], Versions]) -> list[Alias]:
    """Those that the SDK adds to a class in some versions only."""
    known = catalogue.pulumi_type(instance.type)
    if not (known and known.takes_over):
        return []
    other, since, until = known.takes_over
    is_there = versions(f"pulumi-{known.package}").newest_in(since, until)
    return [Alias(type=known._replace(name=other).path)] * is_there


def declared_aliases(instance: Instance) -> tuple[list[Alias], set[Form]]:
    """Those that can be read, and those that the code doesn't show in full."""
    aliases, unread = [], set()
    for item in listed_in(instance.options, "aliases"):
        if alias := _read(instance, item):
            aliases.append(alias._replace(source=item))
        elif item.text is None and not item.is_null:  # Plain text that is no URN never matches.
            unread.add(item.as_name)
    return aliases, unread


def _read(instance: Instance, item: Expression) -> Alias | None:
    if item.sdk_name != "pulumi.Alias":
        urn = _urn(instance, item)
        return urn and Alias(urn.name, urn.types[-1], urn.types[:-1])
    name, type_, parent = map(item.urn_parts.get, ("name", "type", "parent"))
    if type_ and type_.text is None and not type_.is_null:
        return None
    alias = Alias(
        name.as_name if name and not name.is_null else None, type_.text if type_ else None
    )
    if parent is None:
        return alias
    if parent.is_null or parent.sdk_name == "pulumi.ROOT_STACK_RESOURCE":
        return alias._replace(above=())
    if urn := _urn(instance, parent):
        return alias._replace(above=urn.types)
    resource = instance.behind(parent)
    return alias._replace(parent=resource) if resource else None


def _urn(instance: Instance, given: Expression) -> Urn | None:
    """From `create_urn(...)`, or from text that may hold the stack and the project as fields."""
    if given.sdk_name == "pulumi.create_urn":
        name, type_, parent = map(given.urn_parts.get, ("name", "type", "parent"))
        if name is None or type_ is None or type_.text is None:
            return None
        above: tuple[str, ...] = ()
        if parent:
            resource = instance.behind(parent)
            outer = resource.urn if resource else _urn(instance, parent)
            above = outer.types if outer else UNKNOWN
        return Urn((*above, *type_.text.split("$")), name.as_name)
    fields: list[list[str | Code | Ref]] = [[]]
    for part in given.as_name:
        first, *others = part.split("::") if isinstance(part, str) else [part]
        fields[-1].append(first)
        fields += [[other] for other in others]
    match fields:
        case [_, _, [str(types)], last]:
            chain = tuple(t for t in types.split("$") if t != "pulumi:pulumi:Stack")
            return Urn(chain or (types,), joined(*last))
    return None


def _swapped(name: Form, new_prefix: Form, old_prefix: Form) -> Form:
    letters, prefix = spelled_out(name), spelled_out(new_prefix)
    start, rest = letters[: len(prefix)], letters[len(prefix) :]
    return joined(*old_prefix, *rest) if start == prefix else name
