"""`pulumi.resources.Resource` and `Lookup`, for TypeScript."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

from codemods.pulumi.blocks import BlockReader
from codemods.pulumi.expressions import Expression
from codemods.pulumi.options import OwnOptions
from codemods.pulumi.resources import Consumer, Reach, Read, Resource, Uses
from codemods.pulumi.spelling import snake
from codemods.tracing.resources import BaseResource
from codemods.typescript.reading.declarations import is_super_call, name_of
from codemods.typescript.reading.located import Located
from codemods.typescript.reading.mappings import entry_of, possible_entries
from codemods.typescript.reading.usage import arguments_for
from codemods.typescript.sdk.blocks import TypeScriptBlockReader
from codemods.typescript.sdk.calls import SdkCall, resource_of
from codemods.typescript.sdk.certainty import is_alone_at, is_alone_in
from codemods.typescript.sdk.expressions import expression, typescript
from codemods.typescript.sdk.flow import Follower
from codemods.typescript.sdk.normal_form import NormalForms
from codemods.typescript.sdk.options import read_options
from codemods.typescript.sdk.spread import Spread
from codemods.typescript.tracing.frames import Traced

_MAX_HOPS = 3
_SIMPLE = (
    *("expression_statement", "lexical_declaration", "variable_declaration", "export_statement"),
    *("return_statement", "public_field_definition"),
)


class TypeScriptResource(BaseResource[Traced, SdkCall]):
    forms: NormalForms

    @property
    def is_inherited(self) -> bool:
        return is_super_call(self.syntax.call)

    @cached_property
    def options(self) -> OwnOptions[Expression]:
        if self.options_argument:
            return self._options_in(typescript(self.options_argument))
        return OwnOptions(unread=list(map(self._here, self.syntax.unread_options)))

    @cached_property
    def callers_options(self) -> list[OwnOptions[Expression]]:
        parameters = (x for each in self.options.unread for x in typescript(each).definitions)
        given = (x for each in parameters if each.is_parameter for x in arguments_for(each) or ())
        return self._options_of_callers(given)

    @cached_property
    def within(self) -> tuple[str, ...]:
        return tuple(filter(None, map(name_of, self.syntax.call.ancestors)))

    def uses(self, stands_in: Callable[[Resource, str], bool] | None = None) -> Uses:
        def repeats_id(user: SdkCall, argument: str) -> bool:
            return stands_in is not None and stands_in(self._other(user), argument)

        flow, wrap = Follower(self.syntax, repeats_id), self._anywhere
        uses = Uses([], [])
        for output, use in flow.reads:
            owner, via = use.value, wrap(use.via) if use.via else None
            is_certain = is_alone_in(owner, self.syntax.call)
            uses.reads.append(Read(output, wrap(owner.parent), wrap(owner), is_certain, via))
        for output, entry, use in flow.unpacked:
            is_certain = is_alone_at(entry, use.value, self.syntax.call)
            uses.reads.append(Read(output, wrap(entry), wrap(use.value), is_certain, None, True))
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
        return TypeScriptBlockReader(typescript(self.call))

    def named_by(self, part: Expression) -> Iterator[Resource]:
        for other in _mentioned(typescript(part), _MAX_HOPS):
            yield self._other(other)

    def _expression(self, traced: Traced) -> Expression:
        return expression(self.forms, traced)

    def _possible_entries(self, unread: Traced) -> Mapping[str, Located]:
        return {snake(key): each for key, each in possible_entries(unread).items()}

    def _read_options(self, given: Traced) -> OwnOptions[Traced]:
        return read_options(self.forms.tracer, given)

    def _entry_of(self, argument: Expression) -> Located:
        return entry_of(typescript(argument))

    def _statement(self) -> Located:
        statement = self.syntax.call.statement
        return statement if statement.kind in _SIMPLE else self.syntax.call


def in_any_run(forms: NormalForms, call: SdkCall) -> Resource:
    return TypeScriptResource(forms, call, forms.tracer.anywhere(call.call).frame)


def typescript_resource(resource: Resource) -> TypeScriptResource:
    """One that this adapter handed out."""
    assert isinstance(resource, TypeScriptResource)
    return resource


def _mentioned(value: Located, hops: int) -> Iterator[SdkCall]:
    for each in value.reads:
        if resource := resource_of(each):
            yield resource
        elif hops and (held := each.resolved()).node is not each.node:
            yield from _mentioned(held, hops - 1)
