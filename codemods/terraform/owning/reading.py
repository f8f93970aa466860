"""`owners.claims.Reader`, for an instance of a Terraform resource."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

import hcl_rewrite as hcl
from codemods.catalogue.owners import Role
from codemods.owners.claims import Binding, Choice, Claim, claims_of
from codemods.owners.conditions import ALWAYS, NEVER, Test, either
from codemods.owners.names import Name
from codemods.renames.model import Code
from codemods.terraform import lifecycle, values
from codemods.terraform.addresses import Segment, spell
from codemods.terraform.evaluator import Bindings
from codemods.terraform.module import Module, address, items_setting, name_of
from codemods.terraform.origins import bare
from codemods.terraform.owning.documents import decoded
from codemods.terraform.owning.existence import equals, filled, is_given, possible_instances
from codemods.terraform.owning.naming import by_value, named, own_name, varies
from codemods.terraform.providers import provider_blocks, provider_name
from codemods.terraform.scope import Instance, Placed, Scope, open_scope
from codemods.terraform.values import Unknown, Value
from codemods.terraform.versions import versions


class Resource:
    run, is_borrowed = "apply", False

    def __init__(self, instance: Instance, exists: Test = ALWAYS, repeats: bool = False) -> None:
        self.instance, self.exists, self.repeats = instance, exists, repeats
        self.block, self.module = instance.block, instance.scope.module
        self.kind, self.home = self.block.labels[0], self.module.folder
        self.position = self.block.document.path, self.block.line
        self.site = self.block.document.path, self.block.start
        self._versions = self.module.versions_of(self.block)

    @cached_property
    def label(self) -> str:
        return spell(self.instance.address).replace("[*]", "")

    @cached_property
    def itself(self) -> Name:
        return own_name(self.instance)

    @cached_property
    def arguments(self) -> list[str]:
        return list({name_of(item): None for each in self._versions for item in each.items})

    def names(self, argument: str) -> list[Choice]:
        given = self._values(argument)
        hides_items = any(isinstance(bare(each), Unknown) for each in given)
        found = (choice for each in given for choice in named(each))
        return [(x._replace(is_any=hides_items and not (x.made or x.text)), y) for x, y in found]

    def contents(self, arguments: Sequence[str]) -> Name:
        given: dict[str, Value] = {x: found for x in arguments if (found := self._values(x))}
        form = values.form_of(given)
        return Name(form, varies=varies(form))

    def bindings(self, argument: str) -> list[Binding]:
        policy = bare(self.instance.argument(argument))
        data = values.picked_from(policy)[0]
        if isinstance(data, Placed) and data.block and data.block.type == "data":
            listed = _values_in(
                data.scope, data.block, data.scope.any_instance(data.block), "binding"
            )
        else:
            listed = values.elements(values.index(decoded(policy), "bindings"))
        return [
            (role, member, bool(each.get("condition")))
            for each in listed
            if isinstance(each, dict)
            for role, _ in named(each.get("role"))
            for member, _ in named(each.get("members"))
        ]

    def is_set(self, argument: str) -> Test:
        _, _, scope, bound = self.instance
        if "." in argument:
            return ALWAYS if self._values(argument) else NEVER
        tests = []
        for item in items_setting(self._body(argument), argument):
            if isinstance(item, hcl.Attribute):
                tests.append(is_given(scope.evaluate(item.value, bound)))
            else:
                over = item.value("for_each") if item.type == "dynamic" else None
                tests.append(filled(scope.evaluate(over, bound)) if over else ALWAYS)
        return either(*tests)

    def has(self, argument: str, text: str) -> Test:
        return either(*(equals(each, text) for each in self._values(argument)))

    def ignores(self, argument: str) -> bool:
        entries = (x for each in self._versions for x in lifecycle.ignored_changes(each))
        paths = {entry.replace("[0]", "").replace(".0.", ".") for entry in entries}
        return not paths.isdisjoint({lifecycle.ALL, argument, argument.partition(".")[0]})

    def provider_setting(self, argument: str) -> Name | None:
        blocks = list(provider_blocks(self.instance))
        for scope, block in blocks:
            if given := _values_in(scope, block, {}, argument):
                return by_value(given[0])
        alias = self.instance.scope.provider(provider_name(self.block))
        is_open = not blocks or (argument == "project" and not self.kind.startswith("aws_"))
        return Name((Code(alias),)) if "." in alias and is_open else None

    def runs_on(self, since: str, until: str | None) -> bool:
        if until is None and since == "0":
            return True
        return versions(self.module, self.kind.partition("_")[0]).newest_in(since, until)

    def _body(self, path: str) -> hcl.Block:
        name = path.partition(".")[0]
        return next((x for x in reversed(self._versions) if items_setting(x, name)), self.block)

    def _values(self, path: str) -> list[Value]:
        return _values_in(self.instance.scope, self._body(path), self.instance.bound, path)


def open_claims(module: Module, block: hcl.Block, role: Role) -> Iterator[Claim[Resource]]:
    """For any inputs of its module."""
    scope = open_scope(module)
    for key, bound, exists, _ in possible_instances(scope, block):
        instance = Instance((Segment(address(block), key),), block, scope, bound)
        yield from claims_of(Resource(instance, exists), role)


def _values_in(scope: Scope, body: hcl.Block, bound: Bindings, path: str) -> list[Value]:
    """A block is an object. A dynamic one that can't be counted stands for each of its turns."""
    name, _, rest = path.partition(".")
    found: list[Value] = []
    for item in items_setting(body, name):
        if isinstance(item, hcl.Attribute):
            value = scope.evaluate(item.value, bound)
            is_listed = rest and not isinstance(value, Unknown)
            found += (
                [values.index(x, rest) for x in values.elements(value)] if is_listed else [value]
            )
            continue
        content = (item.type == "dynamic" and item.block("content")) or item
        for inside in _turns(scope, item, bound):
            if rest:
                found += _values_in(scope, content, inside, rest)
            else:
                fields = map(name_of, content.items)
                found.append({x: y for x in fields if (y := _values_in(scope, content, inside, x))})
    return [value for value in found if value is not None]


def _turns(scope: Scope, block: hcl.Block, bound: Bindings) -> Iterator[Bindings]:
    if block.type != "dynamic" or not (over := block.value("for_each")):
        return iter([bound])
    collection = scope.evaluate(over, bound)
    turns: list[Value] = [values.each_of(collection)]
    with suppress(values.Unreadable):
        turns = [{"key": key, "value": value} for key, value in values.entries(collection)]
    return ({**bound, hcl.iterator_name(block): turn} for turn in turns)
