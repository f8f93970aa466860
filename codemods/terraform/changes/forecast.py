"""What becomes of each instance in one deployment, as far as the code tells without a plan."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.terraform.addresses import Address, Every, Key, Segment, is_call, is_inside
from codemods.terraform.changes.applied import Applied
from codemods.terraform.changes.declared import DeclaredMove, declared
from codemods.terraform.changes.edited import Edited, edits_of
from codemods.terraform.changes.predecessors import managed_blocks
from codemods.terraform.changes.views import View
from codemods.terraform.instances import By, repetition
from codemods.terraform.module import Module, address
from codemods.terraform.scope import Instance, Scope

Wanted = Callable[[Module, hcl.Block], bool]


class Lack(Enum):
    BLOCK = auto()
    KIND_OF_KEY = auto()  # as an index where there is `for_each`
    KEY = auto()
    INSTANCES = auto()  # the block is switched off


class Missing(NamedTuple):
    """Why an address leads nowhere. The first step that does so would be in `scope`."""

    lack: Lack
    scope: Scope
    block: hcl.Block | None = None

    @property
    def depth(self) -> int:
        return len(self.scope.prefix)


class Forecast:
    def __init__(self, module: Module, view: View) -> None:
        self.module = module
        self.view = view
        self.before, self.after = Applied(view.base, view.old), Applied(module, view.new)

    def fate(self, old: Address) -> Instance | Missing:
        """Where the keys can't be read, it is taken to stay. In a remote module, it is the call."""
        return locate(self.after, self.follow(self._as_moved(old)))

    def _as_moved(self, old: Address) -> Address:
        """Where keys can't be read, one that the author moves stands for them all."""
        if any(step.key is Every.KEY for step in old):
            for module, rest in self.levels(old):
                if source := declared(module).keyed_source(rest):
                    return old[: -len(rest)] + source + rest[len(source) :]
        return old

    def follow(self, place: Address) -> Address:
        """Through the `moved` blocks of every module on the way."""
        seen = set()
        while place not in seen:
            seen.add(place)
            for module, rest in self.levels(place):
                if (moved := declared(module).follow(rest)) != rest:
                    place = place[: -len(rest)] + moved
                    break
        return place

    def forgets(self, old: Address) -> bool:
        """Whether a `removed` block drops it from the state and leaves it live."""
        levels = (level for place in (old, self.follow(old)) for level in self.levels(place))
        return any(declared(module).forgets(rest) for module, rest in levels)

    def takes_from(self, call: Address) -> bool:
        """Whether a new `moved` block takes something out of a call."""
        moves = ((x, rest) for module, rest in self.levels(call) for x in _new_moves(module))
        return any(is_inside(x.source, rest) and not is_inside(x.target, rest) for x, rest in moves)

    def levels(self, place: Address) -> Iterator[tuple[Module, Address]]:
        """Each of today's modules that an address leads through, with what is left of it there."""
        module: Module | None = self.module
        for depth, step in enumerate(place):
            if module is None:
                return
            yield module, place[depth:]
            block = block_at(module, step)
            module = module.child(block) if block else None


def _new_moves(module: Module) -> list[DeclaredMove]:
    changes = edits_of(module)
    return changes.new_moves if isinstance(changes, Edited) else declared(module).moves


def block_at(module: Module, step: Segment) -> hcl.Block | None:
    first, name = step.name.split(".", 1)
    return module.block(first, name) if first == "module" else module.block("resource", first, name)


def locate(scope: Scope, place: Address) -> Instance | Missing:
    step, *rest = place
    if (block := block_at(scope.module, step)) is None:
        return Missing(Lack.BLOCK, scope)
    keys = scope.instances_or_any(block)
    by = found.by if (found := repetition(scope.module, block)) else None
    key = _key_today(scope.module, by, step)
    if not keys:
        return Missing(Lack.INSTANCES, scope, block)
    if not _takes(by, key):
        return Missing(Lack.KIND_OF_KEY, scope, block)
    if key not in keys:
        if key is not Every.KEY and Every.KEY not in keys:
            return Missing(Lack.KEY, scope, block)
        key = next(iter(keys))
    if rest and (inside := scope.inside(block, key)):
        return locate(inside, tuple(rest))
    return Instance((*scope.prefix, Segment(step.name, key)), block, scope, keys[key])


def instances_of(scope: Scope, wanted: Wanted) -> Iterator[Instance]:
    """Of the resources and remote calls that are wanted, also inside the local calls that are."""
    for block in managed_blocks(scope.module):
        for key, bound in (
            scope.instances_or_any(block).items() if wanted(scope.module, block) else ()
        ):
            if inside := scope.inside(block, key):
                yield from instances_of(inside, wanted)
            else:
                yield Instance((*scope.prefix, Segment(address(block), key)), block, scope, bound)


def _key_today(module: Module, by: By | None, step: Segment) -> Key:
    """Terraform moves a resource to or from [0] unaided, unless a `moved` block names it."""
    is_implied = by == "enabled" or not (is_call([step]) or declared(module).mentions((step,)))
    if is_implied and by != "for_each" and step.key in (None, 0):
        return 0 if by == "count" else None
    return step.key


def _takes(by: By | None, key: Key) -> bool:
    kinds = {"count": int, "for_each": str}
    return key is Every.KEY or isinstance(key, kinds.get(by or "", type(None)))
