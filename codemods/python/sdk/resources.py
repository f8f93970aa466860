"""`pulumi.resources.Resource` and `Lookup`, for Python."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

import libcst as cst

from codemods.pulumi.blocks import BlockReader
from codemods.pulumi.expressions import Expression
from codemods.pulumi.options import OwnOptions
from codemods.pulumi.resources import Consumer, Reach, Read, Resource, Uses
from codemods.python.reading.declarations import name_of
from codemods.python.reading.located import Located
from codemods.python.reading.mappings import possible_entries
from codemods.python.reading.usage import arguments_for
from codemods.python.sdk.blocks import PythonBlockReader
from codemods.python.sdk.calls import SdkCall, resource_of
from codemods.python.sdk.expressions import expression, python
from codemods.python.sdk.flow import Follower
from codemods.python.sdk.normal_form import NormalForms
from codemods.python.sdk.options import read_options
from codemods.python.sdk.spread import Spread
from codemods.python.tracing.frames import Traced
from codemods.tracing.resources import BaseResource

_MAX_HOPS = 3


class PythonResource(BaseResource[Traced, SdkCall]):
    forms: NormalForms

    @property
    def is_inherited(self) -> bool:
        return self.syntax.call.method[1] == "__init__"

    @cached_property
    def options(self) -> OwnOptions[Expression]:
        if self.options_argument:
            return self._options_in(python(self.options_argument))
        found: OwnOptions[Expression] = OwnOptions()
        key = self.syntax.signature.options or ""
        for mapping in map(python, map(self._here, self.syntax.unread_options)):
            if given := (mapping.fields or {}).get(key):
                found = self._options_in(python(given))
            elif mapping.tracer.bringers([mapping], key):
                found.unread.append(mapping)
            rests = (
                x
                for x in mapping.definitions
                if getattr(x.node, "star", "") == "**" and not x.mutations
            )
            found.through |= {(self.frame.function, key) for _ in rests}
        return found

    @cached_property
    def callers_options(self) -> list[OwnOptions[Expression]]:
        parameters = (x for each in self.options.unread for x in python(each).definitions)
        given = (value for each in parameters for value in arguments_for(each) or ())
        return self._options_of_callers(given)

    @cached_property
    def within(self) -> tuple[str, ...]:
        around = self.syntax.call.ancestors
        return tuple(name_of(x) for x in around if type(x.node) in (cst.FunctionDef, cst.ClassDef))

    def uses(self, stands_in: Callable[[Resource, str], bool] | None = None) -> Uses:
        def repeats_id(user: SdkCall, argument: str) -> bool:
            return stands_in is not None and stands_in(self._other(user), argument)

        flow, wrap = Follower(self.syntax, repeats_id), self._anywhere
        uses = Uses([], [])
        for output, use in flow.reads:
            owner, via = use.value, wrap(use.via) if use.via else None
            held = owner.resolved(despite_mutation=True).node
            is_certain = use.via == owner or held is self.syntax.call.node
            uses.reads.append(Read(output, wrap(owner.parent), wrap(owner), is_certain, via))
            for each in _in_callback(owner.parent) if output == "apply" else ():
                name = each.parent.dotted.rpartition(".")[2]
                uses.reads.append(Read(name, wrap(each.parent), wrap(each), is_certain, via))
        for user, argument, use in flow.users:
            via = wrap(use.via) if use.via else None
            uses.consumers.append(Consumer(self._other(user), argument, via))
        return uses

    def reach(self) -> Reach:
        spread, wrap = Spread(self.syntax, self.forms.tracer), self._anywhere
        return Reach(
            [Consumer(self._other(user), name) for user, name, _ in spread.users],
            [(name, wrap(value)) for name, value in spread.options],
            list(map(wrap, spread.escapes)),
        )

    def block_reader(self) -> BlockReader:
        return PythonBlockReader(python(self.call))

    def named_by(self, part: Expression) -> Iterator[Resource]:
        for other in _mentioned(python(part), _MAX_HOPS):
            yield self._other(other)

    def _expression(self, traced: Traced) -> Expression:
        return expression(self.forms, traced)

    def _possible_entries(self, unread: Traced) -> Mapping[str, Located]:
        return possible_entries(unread)

    def _read_options(self, given: Traced) -> OwnOptions[Traced]:
        return read_options(self.forms.tracer, given)

    def _entry_of(self, argument: Expression) -> Located:
        return python(argument).parent

    def _statement(self) -> Located:
        statement = self.syntax.call.statement
        return (
            statement if isinstance(statement.node, cst.SimpleStatementLine) else self.syntax.call
        )


def in_any_run(forms: NormalForms, call: SdkCall) -> Resource:
    return PythonResource(forms, call, forms.tracer.anywhere(call.call).frame)


def python_resource(resource: Resource) -> PythonResource:
    """One that this adapter handed out."""
    assert isinstance(resource, PythonResource)
    return resource


def _in_callback(apply: Located) -> list[Located]:
    """Each `x` of `x.name` in `lookup.apply(lambda x: ...)`."""
    match [each.node for each in apply.parent.members]:
        case [cst.Lambda(params=cst.Parameters(params=[parameter])) as function]:
            owners = (apply.at(x.value) for x in apply.file.within(function, cst.Attribute))
            return [each for each in owners if each.dotted == parameter.name.value]
    return []


def _mentioned(value: Located, hops: int) -> Iterator[SdkCall]:
    for each in value.reads:
        if resource := resource_of(each):
            yield resource
        elif hops and (held := each.resolved()) is not each:
            yield from _mentioned(held, hops - 1)
