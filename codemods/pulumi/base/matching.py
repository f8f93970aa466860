"""Instances as the rename matcher takes them, and the evidence that only Pulumi has for it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence

from codemods import catalogue
from codemods.catalogue.states import states
from codemods.gathering import grouped
from codemods.pulumi.expressions import Expression
from codemods.pulumi.instances import Instance, Inventory, Urn
from codemods.pulumi.providers import scope_of
from codemods.pulumi.tokens import kind_of
from codemods.renames import wording
from codemods.renames.identity import identity_among, is_rotated
from codemods.renames.model import Form, Problem, Ref, Rename, Snapshot, Unpaired, joined
from codemods.renames.values import words

_MAX_DEPTH = 8


def keys_of(instances: list[Instance], repeated: set[Urn]) -> dict[Instance, str]:
    """A URN that occurs in several branches is told apart by its function, then by order."""
    seen: Counter[tuple[Urn, tuple[str, ...]]] = Counter()
    keys = {}
    for instance in instances:
        place = instance.urn, instance.sites[0].within[:1] if instance.urn in repeated else ()
        seen[place] += 1
        keys[instance] = repr((*place, seen[place]))
    return keys


class Describer:
    def __init__(
        self, inventory: Inventory, keys: Mapping[Instance, str], families: Mapping[str, str]
    ) -> None:
        self._inventory = inventory
        self._keys = keys
        self._families = families

    def resources(self, instances: Collection[Instance]) -> Iterator[Snapshot]:
        yield from map(self.resource, instances)
        for name, value in self._inventory.exports if instances else ():
            key = f"export {name.as_name}"
            fields = dict(self._flat("value", value))
            yield Snapshot(key, "export", key, key, fields, stateless=True)

    def resource(self, instance: Instance) -> Snapshot:
        arguments = {
            path: value
            for name, given in _arguments(instance).items()
            for path, value in self._flat(name, given)
        }
        return Snapshot(
            key=self._keys[instance],
            type=instance.type,
            name="".join(part for part in instance.name if isinstance(part, str)),
            label=instance.label,
            arguments=arguments,
            family=self._families.get(instance.type) or kind_of(instance.type),
            place=instance.origin.path,
            composite=instance.is_composite,
            holds=None if instance.is_packaged else frozenset(instance.holds),
            stateless=instance.is_read_only,
            inheritable=("provider",),
        )

    def _flat(
        self, name: str, given: Expression, depth: int = _MAX_DEPTH
    ) -> Iterator[tuple[str, Form]]:
        if given.is_null:
            return
        members = given.fields if depth else None
        if depth and given.is_list and any(each.fields for each in given.elements):
            members = {str(index): each for index, each in enumerate(given.elements)}
        if members is None:
            yield name, self.value(given)
        for key, member in (members or {}).items():
            yield from self._flat(f"{name}.{'_'.join(words(key)) or key}", member, depth - 1)

    def value(self, given: Expression) -> Form:
        parts = (self._referred(x) if isinstance(x, Ref) else (x,) for x in given.value)
        return joined(*(part for form in parts for part in form))

    def _referred(self, part: Ref) -> Form:
        """An output that repeats the name that a resource was given is that name."""
        target = self._inventory.target(part)
        if target and (name := own_name(target, part.attribute)):
            return name
        return (Ref(self._keys.get(target, repr(target.urn)) if target else "", part.attribute),)


def own_name(instance: Instance, output: str) -> Form | None:
    known = catalogue.pulumi_type(instance.type)
    names = identity_among(instance.arguments, instance.type, instance.is_composite).names
    is_id = (
        output == "id"
        and known
        and states().import_ids.get(known.terraform) == f"{{{''.join(names)}}}"
    )
    if instance.is_composite or len(names) != 1 or not (output in names or is_id):
        return None
    given = instance.arguments.get(names[0])
    if given is None or given.is_null or any(isinstance(part, Ref) for part in given.value):
        return None
    return given.value


def _arguments(instance: Instance) -> dict[str, Expression]:
    typing = catalogue.general().pulumi_types_by_argument.get(instance.sdk_type, "")
    given = {name: x for name, x in instance.arguments.items() if f"{{{name}}}" not in typing}
    if (provider := instance.options.get("provider")) and not instance.is_component:
        made = instance.behind(provider)
        given["provider"] = provider
        given |= {f"provider.{name}": x for name, x in (scope_of(made) if made else {}).items()}
    return given


def families(gone: Iterable[Instance], arrived: Iterable[Instance]) -> dict[str, str]:
    """Types of component that may be one: they share a class's name, a name or what they hold."""
    having: dict[Hashable, dict[str, None]] = defaultdict(dict)
    for old in gone:
        for trait in _traits(old):
            having[trait][old.type] = None
    family: dict[str, str] = {}
    for new in arrived:
        for other in (type_ for trait in _traits(new) for type_ in having[trait]):
            ours, theirs = (family.setdefault(each, each) for each in (new.type, other))
            family = {type_: ours if head == theirs else head for type_, head in family.items()}
    return family


def _traits(instance: Instance) -> Iterator[Hashable]:
    if instance.is_component:
        yield instance.name
        if instance.own_class:
            yield instance.class_name
        if instance.holds:
            yield frozenset(instance.holds)


def paired_by_run(
    unpaired: Sequence[Unpaired],
    before: Mapping[str, Instance],
    after: Mapping[str, Instance],
    resources: tuple[Sequence[Snapshot], Sequence[Snapshot]],
) -> list[Rename]:
    """Tells a call's runs apart by their loop items, arguments or callers. The old come first."""
    found: dict[Snapshot, list[Snapshot]] = defaultdict(list)
    ties = [each for each in unpaired if each.problem is Problem.TIE]
    echoes = grouped((_place(before[each.old.key]), each) for each in ties)
    for tie in ties:
        old = before[tie.old.key]
        same = [new for new in tie.candidates if after[new.key].run == old.run]
        if same[1:] or not any(old.run):
            same = [new for new in same if _way(after[new.key]) == _way(old) != []]
        # One resource that several branches lead to: any pairing gives the same aliases.
        is_one = len({_place(after[new.key]) for new in tie.candidates}) == 1
        if is_one and len(alike := echoes[_place(old)]) == len(tie.candidates) > 1:
            same = [tie.candidates[alike.index(tie)]]
        if len(same) == 1 and len({after[new.key].origin.position for new in tie.candidates}) == 1:
            found[same[0]].append(tie.old)
    old_uses, new_uses = (_uses(side if found else ()) for side in resources)
    return [
        Rename(old, new, (), _caveat(old, new, bool(old_uses[old.key] & new_uses[new.key])))
        for new, (old, *rivals) in found.items()
        if not rivals
    ]


def _place(instance: Instance) -> Hashable:
    return instance.origin.position, instance.urn


def _way(instance: Instance) -> list[str]:
    return [each.code for each in instance.sites[0].callers]


def _caveat(old: Snapshot, new: Snapshot, has_same_user: bool) -> str | None:
    if is_rotated(new):
        return wording.ROTATION
    return None if has_same_user and old.arguments == new.arguments else wording.LOOK_ALIKE


def _uses(resources: Sequence[Snapshot]) -> dict[str, set[tuple[str, str]]]:
    uses = defaultdict(set)
    for user in resources:
        for path, value in user.arguments.items():
            for target in (part for part in value if isinstance(part, Ref)):
                uses[target.key].add((user.key, path))
    return uses
