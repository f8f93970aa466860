"""`pulumi.resources.Resource` and `Lookup`, for Python."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import libcst as cst

from codemods.engine.findings import Finding, Fix
from codemods.pulumi.blocks import BlockReader
from codemods.pulumi.expressions import Expression
from codemods.pulumi.options import OwnOptions
from codemods.pulumi.resources import Consumer, Reach, Read, Resource, Uses
from codemods.python.reading.declarations import name_of
from codemods.python.reading.located import Located
from codemods.python.reading.mappings import possible_entries
from codemods.python.reading.usage import arguments_for
from codemods.python.sdk.blocks import PythonBlockReader
from codemods.python.sdk.calls import LOOKUP, SdkCall, resource_of
from codemods.python.sdk.expressions import expression, python
from codemods.python.sdk.flow import Follower
from codemods.python.sdk.normal_form import NormalForms
from codemods.python.sdk.options import read_options
from codemods.python.sdk.spread import Spread
from codemods.python.tracing.frames import Frame
from codemods.python.tracing.gates import function_around

_MAX_HOPS = 3


@dataclass(unsafe_hash=True)
class PythonResource:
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
        self.is_inherited = syntax.call.method[1] == "__init__"
        self.takes_options = syntax.signature.options is not None

    @cached_property
    def address(self) -> str:
        name = self.syntax.name
        text = name and (name.string or " ".join(name.code.split()))
        return f"{self.type.removeprefix('pulumi_')}({text or '...'})"

    @cached_property
    def arguments(self) -> dict[str, Expression]:
        return self._each_here(self.syntax.arguments.entries)

    @cached_property
    def unread_arguments(self) -> list[Expression]:
        return list(map(self._here, self.syntax.arguments.unread))

    @cached_property
    def possible_arguments(self) -> dict[str, Expression]:
        found = self.arguments
        for mapping in self.syntax.arguments.unread:
            found = self._each_here(possible_entries(mapping)) | found
        return found

    @cached_property
    def options(self) -> OwnOptions[Expression]:
        if self.options_argument:
            return self._options_in(self.options_argument)
        found: OwnOptions[Expression] = OwnOptions()
        key = self.syntax.signature.options or ""
        for mapping in map(python, map(self._here, self.syntax.unread_options)):
            if given := (mapping.fields or {}).get(key):
                found = self._options_in(given)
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
        return [self._options_in(python(self.call).anywhere(value)) for value in given]

    @cached_property
    def within(self) -> tuple[str, ...]:
        around = self.syntax.call.ancestors
        return tuple(name_of(x) for x in around if type(x.node) in (cst.FunctionDef, cst.ClassDef))

    @property
    def function(self) -> Expression:
        return self._here(function_around(self.syntax.call))

    @cached_property
    def callers(self) -> list[Expression]:
        return [expression(self.forms, run.call) for run in self.frame.stack() if run.call]

    def uses(self, stands_in: Callable[[Resource, str], bool] | None = None) -> Uses:
        def repeats_id(user: SdkCall, argument: str) -> bool:
            return stands_in is not None and stands_in(in_any_run(self.forms, user), argument)

        flow, wrap = Follower(self.syntax, repeats_id), python(self.call).anywhere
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
            uses.consumers.append(Consumer(in_any_run(self.forms, user), argument, via))
        return uses

    @property
    def in_any_run(self) -> Resource:
        return in_any_run(self.forms, self.syntax)

    def reach(self) -> Reach:
        spread, wrap = Spread(self.syntax, self.forms.tracer), python(self.call).anywhere
        return Reach(
            [Consumer(in_any_run(self.forms, user), name) for user, name, _ in spread.users],
            [(name, wrap(value)) for name, value in spread.options],
            list(map(wrap, spread.escapes)),
        )

    def finding(self, message: str, fix: Fix, argument: Expression | None = None) -> Finding:
        call = python(self.call)
        at = python(argument).parent if argument and call.contains(argument) else call
        is_simple = isinstance(call.statement.node, cst.SimpleStatementLine)
        anchors = tuple(sorted({call.line, call.statement.line if is_simple else call.line}))
        place = at.path, at.line, at.column
        return Finding(*place, self.address, message, fix, anchors, at.file.line(at.end))

    def block_reader(self) -> BlockReader:
        return PythonBlockReader(python(self.call))

    def named_by(self, part: Expression) -> Iterator[Resource]:
        for other in _mentioned(python(part), _MAX_HOPS):
            yield in_any_run(self.forms, other)

    def _here(self, code: Located) -> Expression:
        return expression(self.forms, self.frame.trace(code))

    def _each_here(self, entries: Mapping[str, Located]) -> dict[str, Expression]:
        return {name: self._here(each) for name, each in entries.items()}

    def _options_in(self, given: Expression) -> OwnOptions[Expression]:
        return read_options(self.forms.tracer, python(given)).mapped(python(given).wrap)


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
