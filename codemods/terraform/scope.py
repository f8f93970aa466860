"""What the names in a module mean: for any inputs, in one deployment, or inside one call."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple, Self

import hcl_rewrite as hcl
from codemods.terraform import values
from codemods.terraform.addresses import Address, Every, Key, Segment, spell
from codemods.terraform.constraints import converted, sample
from codemods.terraform.deployments import Deployment, by_default, deployments
from codemods.terraform.evaluator import UNBOUND, Bindings, Evaluator
from codemods.terraform.instances import Extent, any_instance, extent, instances, repetition
from codemods.terraform.module import NOT_RESOURCES, Module, address, blocks_around

_MAX_CHAIN = 40  # of locals, inputs and outputs that wait for each other; Python's stack ends there


class Caller(NamedTuple):
    scope: "Scope"
    call: hcl.Block
    key: Key
    bound: Bindings


class Instance(NamedTuple):
    """Of a resource or a call. `Every.KEY` in its address stands for keys that can't be read."""

    address: Address
    block: hcl.Block
    scope: "Scope"
    bound: Bindings

    def argument(self, name: str) -> values.Value:
        found = self.scope.module.argument(self.block, name)
        return self.scope.evaluate(found.value, self.bound) if found else None

    def step(self, depth: int) -> tuple["Scope", hcl.Block]:
        """The block that one step of its address names, in its scope."""
        scope, block = self.scope, self.block
        while len(scope.prefix) > depth and scope.caller:
            scope, block = scope.caller[:2]
        return scope, block


class Placed(values.Handle):
    """A handle that knows the scope in which to read its block."""

    def __init__(self, scope: "Scope", name: str, block: hcl.Block | None) -> None:
        super().__init__(scope.key(name), block)
        self.scope = scope


class Scope(Evaluator):
    """With neither a deployment nor a caller, the variables are left open."""

    def __init__(
        self, module: Module, deployment: Deployment | None = None, caller: Caller | None = None
    ) -> None:
        self.module = module
        self.deployment = deployment
        self.caller = caller
        self.prefix: Address = ()
        self._waiting: list[str] = []
        if caller:
            self.prefix = (*caller.scope.prefix, Segment(address(caller.call), caller.key))
            self._waiting = caller.scope._waiting
        self._values: dict[str, values.Value] = {}
        self._insides: dict[tuple[hcl.Block, Key], Self] = {}

    def value(self, attribute: hcl.Attribute) -> values.Value:
        """What an argument is in any one instance of the blocks around it."""
        around = blocks_around(attribute)
        bound = self.any_instance(around[0]) if around else UNBOUND
        for block in around[1:]:
            if block.type == "dynamic" and block.labels and attribute.parent is not block:
                collection = block.value("for_each")
                over = self.evaluate(collection, bound) if collection else values.FAILED
                bound = {**bound, hcl.iterator_name(block): values.each_of(over)}
        return self.evaluate(attribute.value, bound)

    def argument(self, block: hcl.Block, name: str) -> values.Value:
        """None if it is absent or null."""
        found = self.module.argument(block, name)
        return self.value(found) if found else None

    def local(self, name: str) -> values.Value:
        return self._once(f"local.{name}", lambda: self.evaluate(self.module.locals[name].value))

    def variable(self, name: str) -> values.Value:
        return self._once(f"var.{name}", lambda: self._variable(name))

    def default(self, variable: str) -> values.Value:
        """What it is unless a caller or a deployment says otherwise."""
        loaded = [] if self.caller else by_default(self.module).given(variable)
        return next(iter(self._held(variable, loaded)), None)

    def provider(self, name: str) -> str:
        """The root's name for a provider configuration, such as `aws` or `aws.east`."""
        return self.caller.scope.provider(self.passed_as(name)) if self.caller else name

    def passed_as(self, provider: str) -> str:
        """The caller's name for it."""
        passed = self.caller and self.caller.call.value("providers")
        pairs = passed.items if isinstance(passed, hcl.ObjectExpr) else ()
        return next((given.text for inside, given in pairs if inside.text == provider), provider)

    def repeated_by(self, block: hcl.Block) -> values.Value:
        found = repetition(self.module, block)
        return found and self._once(f"keys of {address(block)}", lambda: self.evaluate(found.code))

    def instances(self, block: hcl.Block) -> dict[Key, Bindings] | None:
        found = repetition(self.module, block)
        return instances(found and found.by, self.repeated_by(block))

    def instances_or_any(self, block: hcl.Block) -> dict[Key, Bindings]:
        found = self.instances(block)
        return {Every.KEY: self.any_instance(block)} if found is None else found

    def any_instance(self, block: hcl.Block) -> Bindings:
        found = repetition(self.module, block)
        return any_instance(found and found.by, self.repeated_by(block))

    def extent(self, block: hcl.Block) -> Extent:
        found = repetition(self.module, block)
        return extent(found and found.by, self.repeated_by(block))

    def matches(self, block: hcl.Block, other: hcl.Block) -> bool:
        """Whether a block has an instance for each of the other's, under the same key."""
        (conditions, over), theirs = self.extent(block), self.extent(other)
        follows = isinstance(over, values.Handle) and over.block is other
        same_keys = (
            list(over) == list(theirs.over)
            if isinstance(over, dict) and isinstance(theirs.over, dict)
            else over == theirs.over
        )
        return conditions <= theirs.conditions and (follows or same_keys)

    def all_instances(self) -> Iterator[Instance]:
        """Of each resource and call, here and in local modules at any depth."""
        for block in (*self.module.resources(), *self.module.calls):
            for key, bound in self.instances_or_any(block).items():
                yield Instance((*self.prefix, Segment(address(block), key)), block, self, bound)
                if inside := self.inside(block, key):
                    yield from inside.all_instances()

    def inside(self, call: hcl.Block, key: Key) -> Self | None:
        """The scope in one instance of a call to a local module."""
        if (call, key) not in self._insides:
            child = self.module.child(call)
            if child is None or any(scope.module is child for scope in self.outwards()):
                return None
            if (bound := self._bound_in(call, key)) is None:
                return None
            self._insides[call, key] = type(self)(child, None, Caller(self, call, key, bound))
        return self._insides[call, key]

    def key(self, name: str) -> str:
        return spell((*self.prefix, Segment(name)))

    def named(self, reference: hcl.Traversal, bound: Bindings) -> values.Value:
        length = 2 if reference.root in ("data", "ephemeral") else 1
        name, rest = ".".join(reference.names[: length + 1]), reference.steps[length:]
        match reference.names:
            case ("var", variable, *_) if variable in self.module.variables:
                return self.walk(self.variable(variable), rest, bound)
            case ("local", local, *_) if local in self.module.locals:
                value = self.local(local)
                if isinstance(value, values.Unknown) and value is not values.FAILED:
                    value = values.Unknown("local", value, self.key(name))
                return self.walk(value, rest, bound)
            case (root, *_) if root in NOT_RESOURCES - {"module", "data", "ephemeral", "self"}:
                return self.walk(values.fixed(name), rest, bound)
        block = self.module.target(reference)
        handle = Placed(self, name, block)
        if block and block.type == "module" and (output := self._output(block, rest, bound)):
            return output[0]
        if block and (not rest or rest[0].is_splat):
            return self.walk(self._whole(handle, block), rest, bound)
        return self.walk(handle, rest, bound)

    def declared(self, reference: hcl.Traversal) -> values.Value:
        name = "".join(reference.names[1:2])
        variable = self.module.variables.get(name) if reference.root == "var" else None
        if not variable or not (constraint := self.module.argument(variable, "type")):
            return None
        like = sample(constraint.value)
        for step in reference.steps[1:]:
            if step.is_splat:
                return None
            if isinstance(like, values.List | values.Map):
                like = like.like
            else:
                like = like.get(step.name or "") if isinstance(like, dict) else None
        return like

    def _whole(self, handle: values.Handle, block: hcl.Block) -> values.Value:
        """A repeated block is a list or a map, whose keys others may take over."""

        def instance(key: Key) -> values.Value:
            if inside := self.inside(block, key):
                outputs = inside.module.blocks("output")
                return {"".join(output.labels): inside._returned(output) for output in outputs}
            return values.index(handle, key) if isinstance(key, str | int) else handle

        if not self._lists_instances or (keys := self.instances(block)) is None:
            return handle
        match repetition(self.module, block):
            case "count", _:
                return list(map(instance, keys))
            case "for_each", _:
                return {str(key): instance(key) for key in keys}
        return instance(None) if keys else None

    def _returned(self, output: hcl.Block) -> values.Value:
        return self._once(address(output), lambda: self.argument(output, "value"))

    def _output(
        self, call: hcl.Block, steps: Sequence[hcl.Step], bound: Bindings
    ) -> list[values.Value]:
        """What the steps after `module.NAME` come to, if they lead to an output in sight."""
        found = repetition(self.module, call)
        key: Key = None
        if found and found.by != "enabled":
            if not steps or steps[0].is_splat:
                return []
            first, *steps = steps
            key = values.text_or_none(self.evaluate(first.key, bound)) if first.key else first.name
            if key is None or (found.by == "count" and key.isdecimal()):
                key = Every.KEY if key is None else int(key)
        name = steps and (steps[0].name or (steps[0].key and steps[0].key.string))
        if not name or not (inside := self.inside(call, key)):
            return []
        if (output := inside.module.block("output", name)) is None:
            return []
        return [self.walk(inside._returned(output), steps[1:], bound)]

    def _bound_in(self, call: hcl.Block, key: Key) -> Bindings | None:
        found = self.instances(call)
        return self.any_instance(call) if found is None or key is Every.KEY else found.get(key)

    def _variable(self, name: str) -> values.Value:
        if self.caller:
            scope, call, _, bound = self.caller
            argument = scope.module.argument(call, name)
            given = [scope.evaluate(argument.value, bound)] if argument else []
        else:
            given = self.deployment.given(name) if self.deployment else []
        settled = self._held(name, given) if self.caller or self.deployment else []
        if settled:
            return settled[0]
        key, variable = self.key(f"var.{name}"), self.module.variables[name]
        return values.Input(key, variable, self.default(name), cache(lambda: self._passed(name)))

    def _held(self, name: str, given: list[values.Value]) -> list[values.Value]:
        """What a variable holds when it is given this, or nothing; nothing if it has no default."""
        variable = self.module.variables[name]
        default, kind, nullable = (
            found.value if (found := self.module.argument(variable, setting)) else None
            for setting in ("default", "type", "nullable")
        )
        refused = given == [None] and nullable and nullable.text == "false"
        if default and (refused or not given):
            given = [Evaluator().evaluate(default)]
        return [converted(value, kind, Evaluator().evaluate) for value in given]

    def _passed(self, name: str) -> list[values.Value]:
        """All that an open variable is known to be given."""
        if self.caller or self.deployment:
            return []
        module = self.module
        given = [value for deployment in deployments(module) for value in deployment.given(name)]
        for parent, call in module.callers:
            if argument := parent.argument(call, name):
                given.append(parent.memo(type(self)).value(argument))
        return [value for each in ([], *([x] for x in given)) for value in self._held(name, each)]

    @property
    def _lists_instances(self) -> bool:
        return any(scope.deployment for scope in self.outwards())

    def outwards(self) -> Iterator["Scope"]:
        yield self
        yield from self.caller.scope.outwards() if self.caller else ()

    def _once(self, name: str, work_out: Callable[[], values.Value]) -> values.Value:
        if name not in self._values:
            limit = values.Unknown("limit", self.key(name))
            if len(self._waiting) > _MAX_CHAIN:
                return limit
            self._values[name] = limit  # what it is to itself, in a cycle
            self._waiting.append(name)
            try:
                self._values[name] = work_out()
            finally:
                self._waiting.pop()
        return self._values[name]


def open_scope(module: Module) -> Scope:
    """The module for any inputs."""
    return module.memo(Scope)


def deployed_scopes(
    module: Module, kind: type[Scope] = Scope, below: frozenset[Module] = frozenset()
) -> Iterator[Scope]:
    """The module in each deployment that reaches it, and in each instance of each call."""
    yield from (kind(module, deployment) for deployment in deployments(module))
    for parent, call in module.callers if module not in below else ():
        for outer in deployed_scopes(parent, kind, below | {module}):
            yield from filter(None, (outer.inside(call, x) for x in outer.instances_or_any(call)))
