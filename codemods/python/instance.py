"""`pulumi.instances.Instance`, for Python."""

from functools import cached_property

import libcst as cst

from codemods.pulumi.instances import Entrance
from codemods.pulumi.resources import Resource
from codemods.python.reading.declarations import name_of
from codemods.python.reading.located import Located
from codemods.python.sdk import calls
from codemods.python.sdk.normal_form import NormalForms
from codemods.python.sdk.resources import PythonResource
from codemods.python.tracing.frames import Traced
from codemods.tracing.frames import Frame
from codemods.tracing.instance import BaseInstance, Traces


class PythonInstance(BaseInstance[Traced]):
    def __init__(self, inventory: Traces[Traced], forms: NormalForms, traced: Traced) -> None:
        call = calls.resources_in(traced.file).get(traced.node)
        cls = call.cls if call else traced
        self._forms, self._base = forms, calls.sdk_base(cls)
        self.own_class, self.sdk_type = name_of(cls) or None, self._base.qualified_name
        site = PythonResource(forms, call, traced.frame) if call else None
        super().__init__(inventory, traced, site, call.signature.options if call else None)

    @cached_property
    def inlets(self) -> list[Entrance]:
        found = []
        for source, name in self.options.inlets:
            call = source.call if isinstance(source, Frame) else source
            if isinstance(call, Traced) and isinstance(call.node, cst.Call):
                made = self._inventory.tracer.enter(call) if source is not call else None
                syntax = calls.call_of(call, made) if made else calls.making_of(call)
                site = PythonResource(self._forms, syntax, call.frame)
                found.append(Entrance(site, None, name))
        return found

    def _entrance(self, call: Traced, run: Traced) -> Entrance:
        syntax = calls.call_of(call, run)
        site = PythonResource(self._forms, syntax, call.frame)
        return Entrance(site, (run.frame, syntax.signature.options))

    def _registration(self, call: Traced) -> Resource | None:
        if not (signature := calls.signature_of(self._base)):
            return None
        syntax = calls.SdkCall(Located(call.file, call.node), self._base, signature)
        return PythonResource(self._forms, syntax, call.frame)
