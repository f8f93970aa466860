"""Describes one version of a module to the matcher."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

import hcl_rewrite as hcl
from codemods.renames.model import Code, Form, Ref, Snapshot, joined
from codemods.terraform.addresses import Address, spell, whole
from codemods.terraform.changes.calls import kinds_in
from codemods.terraform.changes.members import Member, scopes_in
from codemods.terraform.changes.predecessors import revision_of
from codemods.terraform.changes.side import Side
from codemods.terraform.evaluator import Bindings
from codemods.terraform.instances import by_key
from codemods.terraform.module import address
from codemods.terraform.values import Value, each_of, fixed, form_of

# These steer Terraform and say nothing of the live object, or are described in another way.
_STEERING = frozenset({"count", "for_each", "depends_on", "lifecycle", "provider", "providers"})

Arguments = Iterable[tuple[str, Form]]


class Description:
    """`follow` says where a member is once the moves already declared have been made."""

    def __init__(
        self, top: Side, members: Iterable[Member], follow: Callable[[Address], Address]
    ) -> None:
        self._top = top
        self.addresses: dict[str, Address] = {}
        self.members: dict[str, Member] = {}
        self._instances: dict[str, dict[str, str]] = {}  # of each block, keys by index
        self._whole: dict[str, Member] = {}
        self._ways: dict[Address, str | None] = {}  # in which each block is repeated
        for member in members:
            place = follow(member.address)
            self._ways[whole(place)] = member.declaration.repetition.by
            key, block = spell(place), spell(member.declaration.address)
            self.addresses[key], self.members[key] = place, member
            self._instances.setdefault(block, {})[str(member.key)] = key
            if member.many or member.declaration.repetition.single:
                self._whole[block] = member

    def resources(self, other: "Description") -> list[Snapshot]:
        """`other` is the other version. What it has too needs less describing."""
        managed = [self._managed(key, member, other) for key, member in self.members.items()]
        inner = [found for scope in scopes_in(self._top) for found in self._stateless(scope)]
        return [*managed, *self._collections(), *self._waits(), *inner, *self._outer(other)]

    def _managed(self, key: str, member: Member, other: "Description") -> Snapshot:
        declaration, place = member.declaration, self.addresses[key]
        block, scope = declaration.block, declaration.scope
        is_call = block.type == "module"
        holds = kinds_in(scope.module, block) if is_call and key not in other.members else None
        name = member.key if isinstance(member.key, str) else block.labels[-1]
        if other._ways.get(whole(place), declaration.repetition.by) != declaration.repetition.by:
            # The block kept its name, which speaks for each of its instances.
            name = f"{block.labels[-1]} {name}"
        return Snapshot(
            key,
            declaration.kind,
            name,
            label=spell(whole(place) if member.many else place),
            arguments=self._resolved(member_arguments(member)),
            place=block.document.path,
            composite=is_call,
            holds=holds,
            stateless=holds == frozenset(),
        )

    def _collections(self) -> Iterator[Snapshot]:
        """What a reference to all the instances of a block that came apart refers to."""
        for block, instances in self._instances.items():
            if block not in self._whole:
                kind = self.members[next(iter(instances.values()))].declaration.kind
                yield self._helper(f"{block}[]", f"all of {kind}", ())

    def _waits(self) -> Iterator[Snapshot]:
        """A `depends_on` is no argument, but it does use what it names."""
        for key, member in self.members.items():
            if waits := member.declaration.block.value("depends_on"):
                arguments = [("depends_on", form_of(member.declaration.scope.evaluate(waits)))]
                yield self._helper(f"{key}.depends_on", "depends_on", arguments)

    def _outer(self, other: "Description") -> Iterator[Snapshot]:
        """What only the top module has: its inputs, outputs and providers."""
        scope, module = self._top, self._top.module
        for name, block in module.variables.items():
            arguments = list(_leaves("default", scope.default(name)))
            if name not in other._top.module.variables:
                # Often all that tells a renamed variable from one for something else.
                description = scope.argument(block, "description")
                arguments += [("is", ("input",)), *_leaves("description", description)]
            yield self._helper(f"var.{name}", "variable", arguments)
        for block in module.blocks("output"):
            value = _leaves("value", scope.argument(block, "value"))
            yield self._helper(address(block), "output", value)
        for block in module.blocks("provider"):
            if (alias := block.value("alias")) and block.labels:
                settings = _arguments(block, scope, {}, frozenset({"alias"}))
                yield self._helper(f"{address(block)}.{alias.string}", address(block), settings)

    def _stateless(self, scope: Side) -> Iterator[Snapshot]:
        module = scope.module
        for block in module.blocks("data"):
            if len(block.labels) == 2:
                arguments = _arguments(block, scope, _unbound(block, scope), _STEERING)
                yield self._helper(scope.key(address(block)), f"data.{block.labels[0]}", arguments)
        for name in module.locals:
            arguments = _leaves("value", scope.local(name))
            yield self._helper(scope.key(f"local.{name}"), "local", arguments)

    def _helper(self, key: str, family: str, arguments: Arguments) -> Snapshot:
        name = key.rpartition(".")[2]
        return Snapshot(key, family, name, key, self._resolved(arguments), stateless=True)

    def _resolved(self, arguments: Arguments) -> dict[str, Form]:
        return {path: joined(*self._pointed(value)) for path, value in arguments}

    def _pointed(self, value: Form) -> Iterator[str | Code | Ref]:
        """Point each reference to a block at the member that it means."""
        at = 0
        while at < len(value):
            part, index = value[at], value[at + 1 : at + 4]
            at += 1
            if not isinstance(part, Ref) or part.key not in self._instances:
                yield part
                continue
            instances, member = self._instances[part.key], self._whole.get(part.key)
            literal = index[1] if index[::2] == (Code("["), Code("]")) else None
            if isinstance(literal, str) and literal in instances and not (member and member.many):
                yield Ref(instances[literal])
                at += len(index)
            else:
                yield Ref(instances[str(member.key)] if member else f"{part.key}[]")


def member_arguments(member: Member) -> Arguments:
    declaration = member.declaration
    block, scope, repetition = declaration.block, declaration.scope, declaration.repetition
    if member.many:
        bound = _unbound(block, scope)
        yield from _leaves(repetition.by or "", by_key(scope.repeated_by(block)))
    else:
        bound = (repetition.instances or {})[member.key]
        scope = scope.assuming(repetition.assuming) if repetition.from_defaults else scope
    if block.type == "module":
        yield from _arguments(block, scope, bound, _STEERING | {"source"})
        if revision := revision_of(block):
            yield "version", (revision,)
        passed = block.value("providers")
        for inside, outside in passed.items if isinstance(passed, hcl.ObjectExpr) else ():
            yield f"provider.{inside.text}", _provider(scope, outside.text)
    else:
        yield from _arguments(block, scope, bound, _STEERING)
        chosen = block.value("provider")
        implied = declaration.kind.partition("_")[0]
        if provider := _provider(scope, chosen.text if chosen else implied):
            yield "provider", provider


def _unbound(block: hcl.Block, scope: Side) -> Bindings:
    """`each` for all instances at once. Unless its keys are known, it is what it ranges over."""
    repetition = scope.keys(block)
    if repetition.by != "for_each" or (repetition.instances and not repetition.from_defaults):
        return {}
    written = block.value("for_each")
    keys = written and scope.module.resolve(written)
    if not isinstance(keys, hcl.ForExpr) or keys.groups or keys.key is None:
        return scope.any_instance(block)
    # Look through the loop, so that a new filter or key leaves `each.value` what it was.
    each = each_of(scope.evaluate(keys.collection))
    bound = dict(zip(keys.variables[::-1], (each["value"], each["key"]), strict=False))
    key, value = scope.evaluate(keys.key, bound), scope.evaluate(keys.value, bound)
    return {"each": {"key": key, "value": value}}


def _provider(scope: Side, name: str) -> Form:
    """Empty for the default configuration."""
    kind, _, alias = (name := scope.provider(name)).partition(".")
    root = [*scope.outwards()][-1].module
    written = (block.value("alias") for block in root.blocks("provider", kind))
    configured = any(other and other.string == alias for other in written)
    return joined(Ref(f"provider.{name}") if configured else alias)


def _leaves(path: str, value: Value) -> Arguments:
    """An argument as the matcher wants it: a path for each value in a map, and no nulls."""
    if isinstance(value, dict) and value:
        for key, item in value.items():
            yield from _leaves(f"{path}.{key}", item)
    elif value is not None:
        yield path, form_of(value)


def _arguments(
    body: hcl.Block, scope: Side, bound: Bindings, skipped: frozenset[str] = frozenset()
) -> Arguments:
    for name, attribute in body.attributes.items():
        if name not in skipped:
            yield from _leaves(name, scope.evaluate(attribute.value, bound))
    seen: Counter[str] = Counter()
    for block in body.blocks():
        if block.type in skipped:
            continue
        name, inside = block.type, bound
        if block.type == "dynamic" and block.labels:
            name, inside = block.labels[0], {**bound, hcl.iterator_name(block): fixed("item")}
        path = f"{name}.{seen[name]}" if seen[name] else name
        seen[name] += 1
        nested = list(_arguments(block, scope, inside, frozenset({"iterator"})))
        yield from ((f"{path}.{rest}", value) for rest, value in nested)
        if not nested:
            yield path, ()
