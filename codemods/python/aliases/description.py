"""Instances as the rename matcher takes them."""

from collections import Counter
from collections.abc import Iterator, Mapping

import libcst as cst

from codemods.python.aliases.instances import Instance, Urn
from codemods.python.aliases.inventory import Inventory
from codemods.python.reading.bindings import dotted
from codemods.python.reading.mappings import positional
from codemods.python.tracing.classes import fields_of
from codemods.python.tracing.collections import entries, items, named_arguments
from codemods.python.tracing.frames import Bound
from codemods.renames import Ref, Resource, Value
from codemods.renames.values import words

_MAX_DEPTH = 8


def keys_of(instances: list[Instance], repeated: set[Urn]) -> dict[Instance, str]:
    """A URN that occurs in several branches is told apart by its function, then by order."""
    seen: Counter[tuple[Urn, str]] = Counter()
    keys = {}
    for instance in instances:
        function = getattr(instance.bound.frame.function.node, "name", None)
        place = instance.urn, (dotted(function) or "") if instance.urn in repeated else ""
        seen[place] += 1
        keys[instance] = repr((*place, seen[place]))
    return keys


class Description:
    def __init__(
        self, inventory: Inventory, keys: Mapping[Instance, str], families: Mapping[str, str]
    ) -> None:
        self._inventory = inventory
        self._keys = keys
        self._families = families

    def resources(self) -> Iterator[Resource]:
        yield from map(self.resource, self._keys)
        for name, value in self._inventory.exports if self._keys else ():
            key = f"export {self._inventory.meanings.as_name(name)}"
            yield Resource(
                key, "export", key, key, dict(self._flat("value", value)), stateless=True
            )

    def resource(self, instance: Instance) -> Resource:
        arguments = {
            path: value
            for name, bound in self._arguments(instance).items()
            for path, value in self._flat(name, bound)
        }
        return Resource(
            key=self._keys[instance],
            type=instance.type,
            name="".join(part for part in instance.name if isinstance(part, str)),
            label=instance.label,
            arguments=arguments,
            family=self._families.get(instance.type, ""),
            place=instance.bound.value.file.path,
            composite=instance.is_composite,
            holds=None if instance.is_packaged else frozenset(self._inventory.holds[instance]),
            stateless=instance.is_read_only,
        )

    def _arguments(self, instance: Instance) -> dict[str, Bound]:
        if instance.call is None:
            return {}
        resource, frame = instance.call
        given = {name: Bound(value, frame) for name, value in resource.arguments.entries.items()}
        for index, unread in enumerate(resource.arguments.unread):
            spread = Bound(unread, frame)
            given |= self._fields(spread) or {f"spread_{index}": spread}
        if "args" in given and (fields := self._fields(given["args"])) is not None:
            del given["args"]
            given |= fields
        if not instance.local_class and instance.type_argument:
            del given["t"]
        provider = instance.options.get("provider")
        return given | ({"provider": provider} if provider and not instance.is_component else {})

    def _fields(self, bound: Bound) -> dict[str, Bound] | None:
        """A dictionary and an Args object say the same."""
        tracer = self._inventory.tracer
        bound = tracer.resolve(bound)
        if not isinstance(bound.node, cst.Call) or self._inventory.instance(bound):
            return entries(tracer, bound)
        classes = tracer.classes_of(bound)
        if not classes and not (bound.value.callee or "").endswith(("Args", "ArgsDict")):
            return entries(tracer, bound)
        if constructor := tracer.runs.enter(bound):
            return dict(constructor.frame.values)
        found, is_complete = named_arguments(tracer, bound)
        in_order = [bound.at(arg.value) for arg in positional(bound.node)]
        names = fields_of(classes)
        is_complete &= len(in_order) <= len(names)
        return found | dict(zip(names, in_order, strict=False)) if is_complete else None

    def _flat(
        self, name: str, bound: Bound, depth: int = _MAX_DEPTH
    ) -> Iterator[tuple[str, Value]]:
        tracer = self._inventory.tracer
        if dotted(tracer.resolve(bound).node) == "None":
            return
        members = self._fields(bound) if depth else None
        if members is None and depth and isinstance(tracer.resolve(bound).node, cst.List):
            listed = [each for each in items(tracer, bound) or () if isinstance(each, Bound)]
            is_nested = any(self._fields(each) for each in listed)
            members = {str(n): each for n, each in enumerate(listed)} if is_nested else None
        if members is None:
            meaning = self._inventory.meanings.of(bound)
            yield name, tuple(self._keyed(x) if isinstance(x, Ref) else x for x in meaning)
        for key, member in (members or {}).items():
            yield from self._flat(f"{name}.{'_'.join(words(key)) or key}", member, depth - 1)

    def _keyed(self, part: Ref) -> Ref:
        target = self._inventory.instance(self._inventory.meanings.resources[int(part.key)])
        return Ref(self._keys.get(target, repr(target.urn)) if target else "", part.attribute)
