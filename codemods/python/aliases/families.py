"""Which types of component may be one, before and after a change of type."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator

from codemods.python.aliases.instances import Instance


def families(gone: Iterable[Instance], arrived: Iterable[Instance]) -> dict[str, str]:
    """By type. Two are of a family if they share a class's name, a name, or what they hold."""
    holders: dict[Hashable, dict[str, None]] = defaultdict(dict)
    for old in gone:
        for trait in _traits(old):
            holders[trait][old.type] = None
    family: dict[str, str] = {}
    for new in arrived:
        for other in (type_ for trait in _traits(new) for type_ in holders[trait]):
            ours, theirs = (family.setdefault(each, each) for each in (new.type, other))
            family = {type_: ours if head == theirs else head for type_, head in family.items()}
    return family


def _traits(instance: Instance) -> Iterator[Hashable]:
    if instance.is_component:
        yield instance.name
        if instance.local_class:
            yield instance.class_name
        if holds := instance.inventory.holds[instance]:
            yield frozenset(holds)
