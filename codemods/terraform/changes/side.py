"""One side of a comparison: a scope that looks only into some calls, and makes a guess at keys."""

from collections.abc import Container
from enum import IntEnum, auto
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.gathering import reachable
from codemods.terraform.addresses import Key
from codemods.terraform.changes.applied import ReadingFiles
from codemods.terraform.deployments import Deployment, by_default
from codemods.terraform.evaluator import Bindings
from codemods.terraform.instances import By, instances, repetition
from codemods.terraform.module import Module, address
from codemods.terraform.scope import Caller


class Assuming(IntEnum):
    """How much is taken for granted to read keys. Each goes further than the one before."""

    NOTHING = auto()
    SWITCHES_ON = auto()  # that whatever a condition may leave out is there
    DEFAULTS = auto()  # that no deployment sets a variable in another way than the code does


class InstanceKeys(NamedTuple):
    """The instances that a block has when it is switched on."""

    by: By | None
    instances: dict[Key, Bindings] | None  # None if they can't be read
    assuming: Assuming = Assuming.NOTHING
    never: bool = False  # `count = 0`

    @property
    def from_defaults(self) -> bool:
        return self.assuming is Assuming.DEFAULTS

    @property
    def are_read(self) -> bool:
        return self.instances is not None and not self.from_defaults

    @property
    def single(self) -> bool:
        at_most_one = self.instances is not None and len(self.instances) == 1
        return self.by != "for_each" and at_most_one and not self.from_defaults


class Side(ReadingFiles):
    def __init__(
        self,
        module: Module,
        deployment: Deployment | None = None,
        caller: Caller | None = None,
        opened: Container[tuple[str, ...]] = (),
    ) -> None:
        """`opened` holds the calls, as paths of names, that are looked into."""
        super().__init__(module, deployment, caller)
        self._outer = caller.scope if caller and isinstance(caller.scope, Side) else None
        self._opened: Container[tuple[str, ...]] = self._outer._opened if self._outer else opened
        self._variants = {Assuming.NOTHING: self}
        self._keys: dict[hcl.Block, InstanceKeys] = {}

    def keys(self, block: hcl.Block) -> InstanceKeys:
        if block not in self._keys:
            self._keys[block] = InstanceKeys("for_each", None)  # to itself, in a cycle
            self._keys[block] = self._read_keys(block)
        return self._keys[block]

    def switched_off(self, block: hcl.Block) -> bool:
        """Whether the inputs of the call or the deployment leave a block with no instances."""
        return bool(self.caller or self.deployment) and self.instances(block) == {}

    def children(self, call: hcl.Block) -> list["Side"]:
        """The inside of each instance of a call, if it is opened and its keys can be read."""
        return list(filter(None, (self.inside(call, key) for key in self._entered(call))))

    def assuming(self, how: Assuming) -> "Side":
        if how not in self._variants:
            caller = self.caller
            if caller and self._outer:
                caller = caller._replace(scope=self._outer.assuming(how))
            defaults = by_default(self.module) if how is Assuming.DEFAULTS and not caller else None
            variant = self._variants[how] = Side(self.module, self.deployment or defaults, caller)
            variant.switches_on, variant._variants = True, self._variants
        return self._variants[how]

    @property
    def _lists_instances(self) -> bool:
        return self.switches_on or super()._lists_instances

    def _bound_in(self, call: hcl.Block, key: Key) -> Bindings | None:
        return self._entered(call).get(key)

    def _entered(self, call: hcl.Block) -> dict[Key, Bindings]:
        path = (*(segment.name for segment in self.prefix), address(call))
        if path not in self._opened or self.switched_off(call) or self.keys(call).from_defaults:
            return {}
        return self.keys(call).instances or {}

    def _read_keys(self, block: hcl.Block) -> InstanceKeys:
        written = repetition(self.module, block)
        if written is None or written.by == "enabled":
            return InstanceKeys(None, {None: {}})
        by, branches = written.by, self._branches(written.code)
        if super()._lists_instances and (deployed := self.instances(block)):
            return InstanceKeys(by, deployed)
        for how in Assuming:
            found = [instances(by, self.assuming(how).evaluate(branch)) for branch in branches]
            # `enabled ? ... : 0` switches a block off, and leaves the keys that it has when on.
            when_on = [each for each in found if each != {}]
            if when_on and when_on[0] and all(other == when_on[0] for other in when_on):
                return InstanceKeys(by, when_on[0], how)
            if by == "count" and not when_on and how is Assuming.NOTHING:
                return InstanceKeys(by, instances(by, 1), never=True)
        return InstanceKeys(by, None)

    def _branches(self, code: hcl.Expression) -> list[hcl.Expression]:
        def choices(each: hcl.Expression) -> list[hcl.Expression]:
            inner = each.children[1:] if isinstance(each, hcl.Conditional) else ()
            return list(map(self.module.resolve, inner))

        return [
            each for each in reachable([self.module.resolve(code)], choices) if not choices(each)
        ]
