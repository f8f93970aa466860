"""`pulumi.instances.Instance`, for TypeScript."""

import posixpath
from functools import cached_property

from codemods.pulumi.expressions import UNREAD, Expression
from codemods.pulumi.instances import REWRITERS, UNPACKED, Entrance
from codemods.pulumi.resources import Resource, listed_in
from codemods.pulumi.spelling import snake
from codemods.tracing.frames import Frame
from codemods.tracing.instance import BaseInstance, Traces
from codemods.typescript.manifests import Manifests
from codemods.typescript.reading.declarations import name_of
from codemods.typescript.reading.located import Located
from codemods.typescript.reading.names import canonical
from codemods.typescript.reading.origins import Foreign, library_behind
from codemods.typescript.reading.syntax import FUNCTIONS
from codemods.typescript.sdk import calls
from codemods.typescript.sdk.expressions import typescript
from codemods.typescript.sdk.normal_form import NormalForms
from codemods.typescript.sdk.resources import TypeScriptResource, typescript_resource
from codemods.typescript.tracing.frames import Traced


class TypeScriptInstance(BaseInstance[Traced]):
    def __init__(self, inventory: Traces[Traced], forms: NormalForms, traced: Traced) -> None:
        call = calls.resources_in(traced.file).get(traced.node)
        cls = call.cls if call else traced
        self._forms, self.sdk_type = forms, _registered_as(calls.sdk_base(cls))
        self.own_class = name_of(cls) or None
        site = TypeScriptResource(forms, call, traced.frame) if call else None
        super().__init__(inventory, traced, site, call.signature.options if call else None)

    @cached_property
    def arguments(self) -> dict[str, Expression]:
        """A spread overwrites what stands before it, so the object is read as a whole."""
        if self.call is None:
            return {}
        site = typescript_resource(self.call if self.is_component else self.sites[-1])
        tracer, syntax, trace = self._forms.tracer, site.syntax, site.frame.trace
        given = {name: trace(each) for name, each in syntax.beside_args.items()}
        unread = [] if syntax.args else list(map(trace, syntax.parameters.unread))
        if syntax.args and not tracer.is_null(whole := trace(syntax.args)):
            known = tracer.keywords(whole)
            given |= known.entries | {key: tracer.member(whole, key) for key in known.overridable}
            unread = known.unread
        found = {snake(name): each for name, each in given.items() if not tracer.is_null(each)}
        found |= {f"{UNPACKED}{index}": each for index, each in enumerate(unread)}
        return {name: self._inventory.expression(each) for name, each in found.items()}

    @cached_property
    def inlets(self) -> list[Entrance]:
        found = []
        for frame, name in self.options.inlets:
            call = frame.call if isinstance(frame, Frame) else None
            if call and call.called and (run := self._forms.tracer.enter(call)):
                found.append(Entrance(self._entrance(call, run).site, None, name))
        return found

    @property
    def alias_dropper(self) -> Expression | None:
        tracer = self._forms.tracer
        givers = (each for each in self.with_ancestors() if each is not UNREAD)
        listed = (x for each in givers for name in REWRITERS for x in listed_in(each.options, name))
        for function in (tracer.resolve(typescript(each)) for each in listed):
            for result in (
                tracer.results(tracer.uncalled(function)) if function.kind in FUNCTIONS else ()
            ):
                options = tracer.resolve(tracer.member(result, "opts"))
                if options.kind == "object" and tracer.has(options, "aliases") is False:
                    return self._inventory.expression(options)
        return None

    def _entrance(self, call: Traced, run: Traced) -> Entrance:
        syntax = calls.call_of(call, run)
        site = TypeScriptResource(self._forms, syntax, call.frame)
        return Entrance(site, (run.frame, syntax.signature.options))

    def _registration(self, call: Traced) -> Resource | None:
        syntax = calls.registration_by(call)
        return TypeScriptResource(self._forms, syntax, call.frame) if syntax else None


def _registered_as(cls: Located) -> str:
    """A second version of an SDK has another name in imports, and the same types in a stack."""
    found = library_behind(cls.origin)
    if not (isinstance(found, Foreign) and found.specifier and cls.qualified_name):
        return cls.qualified_name
    manifests, folder = cls.file.program.project.memo(Manifests), posixpath.dirname(cls.file.path)
    return canonical(manifests.published_as(found.specifier, folder), *found.parts)
