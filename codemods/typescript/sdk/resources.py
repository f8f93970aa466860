"""`pulumi.resources.Resource` and `Lookup`, for TypeScript."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from codemods.engine.findings import Finding, Fix
from codemods.pulumi.blocks import BlockReader
from codemods.pulumi.expressions import Expression
from codemods.pulumi.options import OwnOptions
from codemods.pulumi.resources import Consumer, Reach, Read, Resource, Uses
from codemods.pulumi.spelling import snake
from codemods.typescript.reading.declarations import is_super_call, name_of
from codemods.typescript.reading.located import Located
from codemods.typescript.reading.mappings import entry_of, possible_entries
from codemods.typescript.reading.usage import arguments_for
from codemods.typescript.sdk.blocks import TypeScriptBlockReader
from codemods.typescript.sdk.calls import LOOKUP, SdkCall, resource_of
from codemods.typescript.sdk.expressions import expression, typescript
from codemods.typescript.sdk.flow import Follower
from codemods.typescript.sdk.normal_form import NormalForms
from codemods.typescript.sdk.options import read_options
from codemods.typescript.sdk.spread import Spread
from codemods.typescript.tracing.frames import Frame
from codemods.typescript.tracing.gates import function_around

_MAX_HOPS = 3
_SIMPLE = (
    *("expression_statement", "lexical_declaration", "variable_declaration", "export_statement"),
    *("return_statement", "public_field_definition"),
)


@dataclass(unsafe_hash=True)
class TypeScriptResource:
    """A call in one of its runs."""

    forms: NormalForms
    syntax: SdkCall
    frame: Frame

    def __post_init__(self) -> None:
        syntax = self.syntax
        self.call = self._here(syntax.call)
        self.dialect = self.call.dialect
        self.type = syntax.type.removesuffix("_output" * (syntax.signature is LOOKUP))
        self.name, self.token, self.options_argument = (
            self._here(each) if each else None for each in (syntax.name, syntax.token, syntax.opts)
        )
        self.is_inherited = is_super_call(syntax.call)
        self.takes_options = syntax.signature.options is not None

    @cached_property
    def address(self) -> str:
        name = self.syntax.name
        text = name and (name.string or " ".join(name.code.split()))
        return f"{self.dialect.sdk_name(self.type)}({text or '...'})"

    @cached_property
    def arguments(self) -> dict[str, Expression]:
        return self._each_here(self.syntax.arguments.entries)

    @cached_property
    def unread_arguments(self) -> list[Expression]:
        return list(map(self._here, self.syntax.arguments.unread))

    @cached_property
    def possible_arguments(self) -> dict[str, Expression]:
        found = self.arguments
        for part in self.syntax.arguments.unread:
            found = self._each_here(possible_entries(part)) | found
        return found

    @cached_property
    def options(self) -> OwnOptions[Expression]:
        if self.options_argument:
            return self._options_in(self.options_argument)
        return OwnOptions(unread=list(map(self._here, self.syntax.unread_options)))

    @cached_property
    def callers_options(self) -> list[OwnOptions[Expression]]:
        parameters = (x for each in self.options.unread for x in typescript(each).definitions)
        given = (x for each in parameters if each.is_parameter for x in arguments_for(each) or ())
        return [self._options_in(typescript(self.call).anywhere(value)) for value in given]

    @cached_property
    def within(self) -> tuple[str, ...]:
        return tuple(filter(None, map(name_of, self.syntax.call.ancestors)))

    @property
    def function(self) -> Expression:
        return self._here(function_around(self.syntax.call))

    @cached_property
    def callers(self) -> list[Expression]:
        return [expression(self.forms, run.call) for run in self.frame.stack() if run.call]

    def uses(self, stands_in: Callable[[Resource, str], bool] | None = None) -> Uses:
        def repeats_id(user: SdkCall, argument: str) -> bool:
            return stands_in is not None and stands_in(in_any_run(self.forms, user), argument)

        flow, wrap = Follower(self.syntax, repeats_id), typescript(self.call).anywhere
        uses = Uses([], [])
        for output, use in flow.reads:
            owner, via = use.value, wrap(use.via) if use.via else None
            is_certain = flow.is_alone_in(owner)
            uses.reads.append(Read(output, wrap(owner.parent), wrap(owner), is_certain, via))
        for output, entry, use in flow.unpacked:
            is_certain = flow.is_alone_at(entry, use)
            uses.reads.append(Read(output, wrap(entry), wrap(use.value), is_certain, None, True))
        for user, argument, use in flow.users:
            via = wrap(use.via) if use.via else None
            uses.consumers.append(Consumer(in_any_run(self.forms, user), argument, via))
        return uses

    @property
    def in_any_run(self) -> Resource:
        return in_any_run(self.forms, self.syntax)

    def reach(self) -> Reach:
        spread, wrap = Spread(self.syntax, self.forms.tracer), typescript(self.call).anywhere
        return Reach(
            [Consumer(in_any_run(self.forms, user), name) for user, name, _ in spread.users],
            [(name, wrap(value)) for name, value in spread.options],
            list(map(wrap, spread.escapes)),
        )

    def finding(self, message: str, fix: Fix, argument: Expression | None = None) -> Finding:
        call = typescript(self.call)
        at = entry_of(typescript(argument)) if argument and call.contains(argument) else call
        statement = call.statement
        anchors = tuple(
            sorted({call.line, (statement if statement.kind in _SIMPLE else call).line})
        )
        place = at.path, at.line, at.column
        return Finding(*place, self.address, message, fix, anchors, at.file.line(at.end))

    def block_reader(self) -> BlockReader:
        return TypeScriptBlockReader(typescript(self.call))

    def named_by(self, part: Expression) -> Iterator[Resource]:
        for other in _mentioned(typescript(part), _MAX_HOPS):
            yield in_any_run(self.forms, other)

    def _here(self, code: Located) -> Expression:
        return expression(self.forms, self.frame.trace(code))

    def _each_here(self, entries: Mapping[str, Located]) -> dict[str, Expression]:
        return {snake(name): self._here(each) for name, each in entries.items()}

    def _options_in(self, given: Expression) -> OwnOptions[Expression]:
        return read_options(self.forms.tracer, typescript(given)).mapped(typescript(given).wrap)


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
