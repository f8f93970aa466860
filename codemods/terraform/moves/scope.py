"""What the names in a module mean: at the top, or inside one instance of a call to it."""

from collections.abc import Callable, Container
from functools import cached_property
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.renames import Code, Ref
from codemods.terraform.module import NOT_RESOURCES, Module
from codemods.terraform.moves import terms
from codemods.terraform.moves.addresses import Address, Key, Step, spell
from codemods.terraform.moves.evaluation import Bindings, evaluate, walk
from codemods.terraform.moves.repetition import Repetition, read_repetition
from codemods.terraform.moves.terms import Term

# A local that works out to more parts than this is referred to, not copied into each use.
_INLINED = 24

Steps = list[tuple[hcl.Step, Term]]


class Caller(NamedTuple):
    scope: "Scope"
    call: hcl.Block
    bound: Bindings


class Scope:
    """`opened` holds the calls, as paths of names, that are looked into."""

    def __init__(
        self,
        module: Module,
        opened: Container[tuple[str, ...]],
        prefix: Address = (),
        caller: Caller | None = None,
        assume_defaults: bool = False,
    ) -> None:
        self.module = module
        self.prefix = prefix
        self._opened = opened
        self._caller = caller
        self._assume_defaults = assume_defaults
        self._values: dict[str, Term] = {}
        self._repetitions: dict[hcl.Block, Repetition] = {}
        self._children: dict[hcl.Block, dict[Key, Scope]] = {}

    def evaluate(self, expression: hcl.Expression | None, bound: Bindings) -> Term:
        return evaluate(expression, self._lookup, bound) if expression else None

    def local(self, name: str) -> Term:
        return self._once(
            f"local.{name}", lambda: self.evaluate(self.module.locals[name].value, {})
        )

    def key(self, name: str) -> str:
        return spell((*self.prefix, Step(name)))

    def repetition(self, block: hcl.Block) -> Repetition:
        if block not in self._repetitions:
            self._repetitions[block] = read_repetition(
                block, self.module, self.evaluate, self.with_defaults.evaluate
            )
        return self._repetitions[block]

    def switched_off(self, block: hcl.Block) -> bool:
        """Whether the call's inputs leave a block of this child with no instances."""
        repeated_by = self.repeated_by(block) if self._caller else None
        return repeated_by in ({}, [], terms.literal(0))

    def repeated_by(self, block: hcl.Block) -> Term:
        return self.evaluate(block.value("count") or block.value("for_each"), {})

    def children(self, call: hcl.Block) -> dict[Key, "Scope"]:
        """The inside of each instance of a call, if it is opened and its keys can be read."""
        if call not in self._children:
            self._children[call] = {}  # for a call that refers to itself
            name = f"module.{call.labels[0]}"
            path = (*(step.name for step in self.prefix), name)
            looked_into = path in self._opened and not self.switched_off(call)
            if looked_into and (child := self.module.child(call)):
                repetition = self.repetition(call)
                instances = {} if repetition.from_defaults else repetition.instances or {}
                self._children[call] = {
                    key: Scope(
                        child, self._opened, (*self.prefix, Step(name, key)), Caller(self, call, b)
                    )
                    for key, b in instances.items()
                }
        return self._children[call]

    def provider(self, name: str) -> str:
        """The top module's name for a provider configuration, such as `aws.east`."""
        if self._caller is None:
            return name
        passed = self._caller.call.value("providers")
        for inside, outside in passed.items if isinstance(passed, hcl.ObjectExpr) else ():
            if inside.text == name:
                return self._caller.scope.provider(outside.text)
        return self._caller.scope.provider(name)

    @cached_property
    def with_defaults(self) -> "Scope":
        caller = self._caller and self._caller._replace(scope=self._caller.scope.with_defaults)
        return Scope(self.module, (), self.prefix, caller, assume_defaults=True)

    def _lookup(self, root: str, steps: Steps) -> Term:
        length = 2 if root == "data" else 1
        labels = [step.name or "" for step, _ in steps[:length]]
        name, rest = ".".join([root, *labels]), steps[length:]
        if root == "var" and labels:
            return self._variable(labels[0], rest)
        if root == "local" and labels and labels[0] in self.module.locals:
            return walk(self._use_of_local(labels[0]), rest)
        if root == "module" and labels and (call := self.module.block("module", labels[0])):
            for key, child in self.children(call).items():
                if key is None:
                    return child._output(rest)
                if rest and rest[0][1] == terms.literal(str(key)):
                    return child._output(rest[1:])
        known = root in ("module", "data") or root not in NOT_RESOURCES
        return walk((Ref(self.key(name)) if known else Code(name),), rest)

    def _once(self, name: str, work_out: Callable[[], Term]) -> Term:
        if name not in self._values:
            self._values[name] = (Code(name),)  # what it is to itself, in a cycle
            self._values[name] = work_out()
        return self._values[name]

    def _use_of_local(self, name: str) -> Term:
        term = self.local(name)
        too_long = isinstance(term, tuple) and len(term) > _INLINED
        return (Ref(self.key(f"local.{name}")),) if too_long else term

    def _variable(self, name: str, steps: Steps) -> Term:
        if (caller := self._caller) and (given := caller.call.value(name)):
            term = self._once(f"var.{name}", lambda: caller.scope.evaluate(given, caller.bound))
            return walk(term, steps)
        variable = self.module.variables.get(name)
        written = variable.value("default") if variable else None
        default = self._once(f"var.{name}", lambda: self.evaluate(written, {}))
        if written and (caller or self._assume_defaults):
            return walk(default, steps)
        named = next((at for at, (step, _) in enumerate(steps) if not step.name), len(steps))
        path = ".".join(step.name or "" for step, _ in steps[:named])
        ref = Ref(self.key(f"var.{name}"), path, terms.text_of(walk(default, steps[:named])))
        return walk((ref,), steps[named:])

    def _output(self, steps: Steps) -> Term:
        output = self.module.block("output", steps[0][0].name or "") if steps else None
        if output is None or (value := output.value("value")) is None:
            return walk((Code(spell(self.prefix)),), steps)
        name = f"output.{output.labels[0]}"
        return walk(self._once(name, lambda: self.evaluate(value, {})), steps[1:])
