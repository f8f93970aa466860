"""What the names in a module mean: at the top, or inside one instance of a call to it."""

from collections.abc import Callable, Container
from functools import cached_property
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.renames import Code, Ref, Value, joined
from codemods.terraform.module import NOT_RESOURCES, Module
from codemods.terraform.moves import terms
from codemods.terraform.moves.addresses import Address, Key, Step, spell
from codemods.terraform.moves.evaluation import Bindings, Context, evaluate, walk
from codemods.terraform.moves.inputs import loaded_inputs
from codemods.terraform.moves.repetition import Assuming, Repetition, read_repetition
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
        assuming: Assuming = Assuming.NOTHING,
    ) -> None:
        self.module = module
        self.prefix = prefix
        self._opened = opened
        self._caller = caller
        self._assuming = assuming
        self._context = Context(self._lookup, switches_on=assuming is not Assuming.NOTHING)
        self._variants = {assuming: self}
        self._values: dict[str, Term] = {}
        self._repetitions: dict[hcl.Block, Repetition] = {}
        self._children: dict[hcl.Block, dict[Key, Scope]] = {}

    def evaluate(self, expression: hcl.Expression | None, bound: Bindings) -> Term:
        return evaluate(expression, self._context, bound) if expression else None

    def local(self, name: str) -> Term:
        return self._once(
            f"local.{name}", lambda: self.evaluate(self.module.locals[name].value, {})
        )

    def key(self, name: str) -> str:
        return spell((*self.prefix, Step(name)))

    def repetition(self, block: hcl.Block) -> Repetition:
        if block not in self._repetitions:
            self._repetitions[block] = Repetition("for_each", None)  # to itself, in a cycle
            self._repetitions[block] = read_repetition(
                block, self.module, lambda keys, how: self.assuming(how).evaluate(keys, {})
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

    def provider(self, name: str) -> Value:
        """Which of the top module's configurations a name stands for; empty for the default one."""
        if self._caller is None:
            kind, _, alias = name.partition(".")
            written = (block.value("alias") for block in self.module.blocks("provider", kind))
            configured = any(other and other.string == alias for other in written)
            return joined(Ref(f"provider.{name}") if configured else alias)
        passed = self._caller.call.value("providers")
        for inside, outside in passed.items if isinstance(passed, hcl.ObjectExpr) else ():
            if inside.text == name:
                return self._caller.scope.provider(outside.text)
        return self._caller.scope.provider(name)

    def assuming(self, how: Assuming) -> "Scope":
        if how not in self._variants:
            caller = self._caller and self._caller._replace(scope=self._caller.scope.assuming(how))
            self._variants[how] = Scope(self.module, (), self.prefix, caller, how)
            self._variants[how]._variants = self._variants
        return self._variants[how]

    def default(self, name: str) -> hcl.Expression | None:
        """What a variable is unless a caller or a deployment says otherwise."""
        if loaded := self._inputs.get(name):
            return loaded.value
        variable = self.module.variables.get(name)
        return variable.value("default") if variable else None

    @cached_property
    def _inputs(self) -> dict[str, hcl.Attribute]:
        return {} if self._caller else loaded_inputs(self.module)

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
        if root in NOT_RESOURCES - {"module", "data"}:
            return walk((Code(name),), rest)
        whole = (Ref(self.key(name)),)
        return walk(whole, rest) if rest else self._by_key(whole, [root, *labels])

    def _by_key(self, whole: Value, names: list[str]) -> Term:
        """A block with `for_each` is a map, whose keys another `for_each` may take over."""
        kind = () if names[0] in ("module", "data") else ("resource",)
        block = self.module.block(*kind, *names) if len(names) > 1 else None
        if self._assuming is Assuming.NOTHING or block is None:
            return whole
        repetition = self.assuming(Assuming.NOTHING).repetition(block)
        if repetition.by != "for_each" or repetition.assuming > self._assuming:
            return whole
        keys = map(str, repetition.instances or ())
        return {key: terms.index(whole, terms.literal(key)) for key in keys} or whole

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
        written = self.default(name)
        default = self._once(f"var.{name}", lambda: self.evaluate(written, {}))
        if written and (caller or self._assuming is Assuming.DEFAULTS):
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
