"""Which made-up values an argument rests on, by following its references through all modules."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.catalogue.offline import offline
from codemods.gathering import reachable
from codemods.terraform.addresses import Address
from codemods.terraform.module import address, blocks_around, items_setting
from codemods.verify.offline.code import Code
from codemods.verify.offline.inputs import WORKSPACE
from codemods.verify.offline.inventions import ACCOUNT, fields_in

_REPETITION = ("count", "for_each")
# What these do to a value that we made up, they may not do to the real one.
_LIMITING = (
    *("min", "max", "substr", "replace", "regex", "regexall", "trim", "trimprefix", "trimsuffix"),
    *("upper", "title", "distinct", "compact", "coalesce", "chunklist"),
)
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")

MadeUp = Mapping[str, tuple[set[str], set[str] | None]]


class Use(NamedTuple):
    """Two sides that have the same uses treat what is made up alike."""

    seed: str
    part: str  # the attribute that is read
    test: str  # the condition that it has a say in, or the function that may limit it


class Origin:
    def __init__(self) -> None:
        self.uses: dict[Use, str] = {}  # each with the address that `--values` knows it by
        self.resources: set[str] = set()  # the blocks whose results it reads


class _Step(NamedTuple):
    code: Code
    item: hcl.Item
    test: str = ""


class Origins:
    """Of one side."""

    def __init__(self, root: Code, made_up: MadeUp) -> None:
        self._root, self._made_up = root, made_up

    def has(self, instance: Address) -> bool:
        """Whether its block is in the code."""
        return len(self._root.along(instance)) == len(instance)

    def sets(self, instance: Address, name: str) -> bool:
        return self.has(instance) and bool(_steps(*self._root.along(instance)[-1], [name]))

    def of_argument(self, instance: Address, name: str) -> Origin:
        origin = Origin()
        if not self.has(instance):
            return origin
        code, block = self._root.along(instance)[-1]
        steps = _steps(code, block, [name]) or self._settings(origin, code, block, name, "")
        return self._followed(origin, steps)

    def of_keys(self, instance: Address) -> Origin:
        """Of the `count` and `for_each` that make it."""
        path = self._root.along(instance)
        return self._followed(Origin(), [x for each in path for x in _steps(*each, _REPETITION)])

    def of_line(self, place: str) -> Origin | None:
        """Of the smallest item at a `path:line`. None if there is none."""
        path, _, line = place.rpartition(":")
        steps = []
        for code in self._root.all():
            items = code.documents[path].walk() if path in code.documents else ()
            around = [item for item in items if item.line <= int(line) <= item.end_line]
            steps += [_Step(code, item) for item in around[-1:]]
            # A variable's condition is reported where the variable is declared or set.
            for top in (x for x in around[:1] if isinstance(x, hcl.Block) and x.type == "variable"):
                steps.append(_Step(code, top))
        return self._followed(Origin(), steps) if steps else None

    def _followed(self, origin: Origin, start: list[_Step]) -> Origin:
        reachable(start, lambda step: self._next(origin, step))
        return origin

    def _next(self, origin: Origin, step: _Step) -> Iterator[_Step]:
        code, item, test = step
        if isinstance(item, hcl.Block):
            yield from (_Step(code, inner, test) for inner in item.items)
        elif isinstance(item, hcl.Attribute):
            for reference, inner_test in _references(item.value, test):
                yield from self._behind(origin, _Step(code, item, inner_test), reference)

    def _behind(self, origin: Origin, step: _Step, reference: hcl.Traversal) -> list[_Step]:
        code, item, test = step
        module, names = code.module, reference.names
        after = [x.name for x in reference.steps if x.name]
        match names:
            case (root, *_) if loop := _dynamic_block(item, root):
                return _steps(code, loop, ["for_each"], test)
            case ("var", name, *_) if code.caller:
                return _steps(*code.caller, [name], test)
            case ("var", name, *_):
                self._use(origin, f"var.{name}", "".join(after[1:2]), test)
            case ("terraform" | "tofu", "workspace"):
                self._use(origin, WORKSPACE, "", test)
            case ("local", name, *_) if name in module.locals:
                return [_Step(code, module.locals[name], test)]
            case ("each" | "count", *_):
                return _steps(code, blocks_around(item)[0], _REPETITION, test)
            case ("self", *_):
                origin.resources.add(code.prefix + address(blocks_around(item)[0]))
            case ("module", name, *_) if child := code.children.get(name):
                outputs = child.blocks("output", *after[1:2]) or child.blocks("output")
                return [x for output in outputs for x in _steps(child, output, ["value"], test)]
            case ("data", *_) if block := module.target(reference):
                keys = (x.key.string for x in reference.steps[2:3] if x.key and x.key.string)
                return self._looked_up(origin, code, block, after[2:], next(keys, test))
            case _ if (block := module.target(reference)) and block.type == "resource":
                origin.resources.add(code.prefix + address(block))
                if after[1:]:
                    return self._attribute(origin, code, block, after[1], test)
                return [_Step(code, block, test)]
        return []

    def _attribute(
        self, origin: Origin, code: Code, block: hcl.Block, name: str, test: str
    ) -> list[_Step]:
        """Its argument, or those that the catalogue makes it of."""
        if steps := _steps(code, block, [name], test):
            return steps
        if name == "account":
            self._use(origin, ACCOUNT, "", test)
        parts = fields_in(offline().known_of(block.labels[0]).get(name, "")) - {name}
        steps = [x for part in parts for x in self._attribute(origin, code, block, part, test)]
        return steps or self._settings(origin, code, block, name, test)

    def _looked_up(
        self, origin: Origin, code: Code, block: hcl.Block, read: list[str], test: str
    ) -> list[_Step]:
        name = code.prefix + address(block)
        _, invented = self._made_up.get(name, ((), None))
        if invented and (not read or read[0] in invented):
            is_output = read[:1] == ["outputs"] and len(read) > 1
            if not is_output or read[1] in invented:
                self._use(origin, name, ".".join(read[: 1 + is_output]), test)
            return []
        if block.labels[0] in offline().from_settings:
            return self._settings(origin, code, block, "region", test)
        is_computed = offline().is_computed(block.labels[0])
        return [_Step(code, block, test)] if is_computed else _steps(code, block, read[:1], test)

    def _settings(
        self, origin: Origin, code: Code, block: hcl.Block, name: str, test: str
    ) -> list[_Step]:
        """Where its provider's block gives what a resource leaves out, such as its region."""
        provider = block.labels[0].partition("_")[0]
        cloud = offline().cloud(f"hashicorp/{provider}")
        blocks = ((each, x) for each in code.outwards() for x in each.blocks("provider", provider))
        steps = [step for each in blocks for step in _steps(*each, [name], test)]
        if cloud and name in cloud.place and not steps:
            self._use(origin, setting_of(provider, name), "", test)
        return steps

    def _use(self, origin: Origin, name: str, part: str, test: str) -> None:
        for seed in self._made_up.get(name, ((), None))[0]:
            origin.uses[Use(seed, part, test)] = name


def _dynamic_block(item: hcl.Item, iterator: str) -> hcl.Block | None:
    loops = (x for x in reversed(blocks_around(item)) if x.type == "dynamic" and x.labels)
    return next((x for x in loops if hcl.iterator_name(x) == iterator), None)


def setting_of(provider: str, name: str) -> str:
    return f"the {name} of the {provider} provider"


def _steps(code: Code, block: hcl.Block, names: Iterable[str], test: str = "") -> list[_Step]:
    bodies = code.module.versions_of(block)
    return [
        _Step(code, x, test) for name in names for each in bodies for x in items_setting(each, name)
    ]


def _references(expression: hcl.Expression, test: str) -> Iterator[tuple[hcl.Traversal, str]]:
    """Each with the innermost condition or limiting function around it."""
    pending = [(expression, test)]
    for each, test in pending:
        if isinstance(each, hcl.Traversal):
            yield each, test
        condition = each.condition if isinstance(each, hcl.Conditional | hcl.ForExpr) else None
        is_comparison = isinstance(each, hcl.Operation) and each.operator in _COMPARISONS
        test = each.name if isinstance(each, hcl.Call) and each.name in _LIMITING else test
        for child in each.children:
            deciding = each if is_comparison else child if child is condition else None
            pending.append((child, "".join(deciding.unwrapped.text.split()) if deciding else test))
