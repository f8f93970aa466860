"""The resource monitor: it answers the program as an engine would, and keeps each request."""

import re
from typing import Any

from google.protobuf import empty_pb2, json_format, struct_pb2
from pulumi.runtime.mocks import MockMonitor
from pulumi.runtime.proto import provider_pb2, resource_pb2

from .stand_ins import StandIns
from .wire import STACK, Urn, mark, recorded

# Any other field of a request is an option, so those of a newer SDK are kept too.
NOT_OPTIONS = {
    *("type", "name", "parent", "custom", "remote", "object", "properties"),
    *("aliases", "alias_urns", "alias_specs", "dependencies", "property_dependencies"),
    *("source_position", "stack_trace", "parent_stack_trace_handle", "package_ref"),
    *("accept_secrets", "accept_resources", "accepts_byte_string", "transforms"),
    *("supports_partial_values", "supports_result_reporting", "delete_before_replace_defined"),
}


class Monitor(MockMonitor):  # type: ignore[misc]
    def __init__(
        self,
        job: dict[str, Any],
        places: dict[tuple[str, str], dict[str, Any]],
        stand_ins: StandIns,
        registrations: list[dict[str, Any]],
    ) -> None:
        super().__init__(None)
        self._stack = job["stack"]
        self._project = job["project"]
        self._old_urns = job["old_urns"]
        self._places = places
        self._stand_ins = stand_ins
        self._registrations = registrations
        self._states: dict[str, dict[str, Any]] = {}
        self._transforms: dict[str, list[Any]] = {}
        self._stack_transforms: list[Any] = []

    def RegisterResource(self, request: Any) -> Any:
        urn = self._urn(request)
        if request.type == STACK:
            return resource_pb2.RegisterResourceResponse(urn=urn)
        self._transform(request, urn)
        inputs = json_format.MessageToDict(request.object)
        kind = "custom" if request.custom else "packaged" if request.remote else "component"
        self._keep(request, urn, kind, inputs)
        seed = mark(self._old_urns.get(urn, urn))
        id_ = ""
        if request.custom:
            id_ = request.importId or self._stand_ins.id(request.type, request.name, seed)
        state = {}
        if kind != "component":
            state = self._stand_ins.outputs(request.type, request.name, seed, inputs)
        self._states[urn] = {"urn": urn, "id": id_, "state": state}
        return resource_pb2.RegisterResourceResponse(urn=urn, id=id_, object=_struct(state))

    def ReadResource(self, request: Any) -> Any:
        urn = self._urn(request)
        inputs = json_format.MessageToDict(request.properties)
        self._keep(request, urn, "read", inputs)
        if request.type == "pulumi:pulumi:StackReference":
            state = self._stand_ins.stack(request.id)
        else:
            # What is read depends on its id, and not on the name that the program gives it.
            seed = f"read-{request.id}"
            state = self._stand_ins.outputs(request.type, request.name, seed, inputs)
        self._states[urn] = {"urn": urn, "id": request.id, "state": state}
        response = resource_pb2.ReadResourceResponse(urn=urn, properties=_struct(state))
        if "id" in response.DESCRIPTOR.fields_by_name:
            response.id = request.id
        return response

    def Invoke(self, request: Any) -> Any:
        arguments = json_format.MessageToDict(request.args)
        if request.tok == "pulumi:pulumi:getResource":
            result = self._states.get(arguments["urn"]) or self._unregistered(arguments["urn"])
        else:
            result = self._stand_ins.result(request.tok, arguments)
        response = getattr(resource_pb2, "ResourceInvokeResponse", provider_pb2.InvokeResponse)
        return response(**{"return": _struct(result)})

    def Call(self, request: Any) -> Any:
        result = self._stand_ins.result(request.tok, json_format.MessageToDict(request.args))
        return provider_pb2.CallResponse(**{"return": _struct(result)})

    def RegisterStackTransform(self, request: Any) -> Any:
        self._stack_transforms.append(request)
        return empty_pb2.Empty()

    def RegisterStackInvokeTransform(self, request: Any) -> Any:
        """Accepted and not run: a function's result is a stand-in whatever its arguments."""
        return empty_pb2.Empty()

    def _urn(self, request: Any) -> str:
        return str(Urn.of(self._stack, self._project, request.parent, request.type, request.name))

    def _unregistered(self, urn: str) -> dict[str, Any]:
        parts = Urn.parse(urn)
        state = self._stand_ins.outputs(parts.type, parts.name, parts.name, {})
        return {"urn": urn, "id": f"{parts.name}-id", "state": state}

    def _transform(self, request: Any, urn: str) -> None:
        """The resource's own transforms run first, then its ancestors', then the stack's."""
        inherited = [*getattr(request, "transforms", ()), *self._transforms.get(request.parent, ())]
        self._transforms[urn] = inherited
        for callback in [*inherited, *self._stack_transforms]:
            # Imported late: an SDK that predates transforms lacks their protocol.
            from .transforms import transform

            transform(request, callback)

    def _keep(self, request: Any, urn: str, kind: str, inputs: dict[str, Any]) -> None:
        fields = json_format.MessageToDict(request, preserving_proto_field_name=True)
        fields = {_snake_case(name): value for name, value in fields.items()}
        options = {name: value for name, value in fields.items() if name not in NOT_OPTIONS}
        if fields.get("delete_before_replace_defined"):
            options.setdefault("delete_before_replace", False)
        dependencies = set(fields.get("dependencies", ()))
        by_property = fields.get("property_dependencies", {}).values()
        implied = {each for entry in by_property for each in entry.get("urns", ())}
        if dependencies - implied:
            options["depends_on"] = sorted(dependencies - implied)
        # A provider is given as its URN and its id.
        if "provider" in options:
            options["provider"] = options["provider"].rpartition("::")[0]
        if "providers" in options:
            references = options["providers"].values()
            options["providers"] = sorted(each.rpartition("::")[0] for each in references)
        aliases = [{"urn": each} for each in fields.get("alias_urns", ())]
        for alias in fields.get("aliases", ()):
            aliases.append({_snake_case(k): v for k, v in alias.get("spec", alias).items()})
        self._registrations.append(
            {
                "urn": urn,
                "parent": request.parent,
                "kind": kind,
                "inputs": recorded(inputs),
                "options": {name: recorded(x) for name, x in options.items() if x != {}},
                "aliases": aliases,
                "dependencies": sorted(dependencies),
                **self._places.get((request.type, request.name), {}),
            }
        )


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()


def _struct(values: dict[str, Any]) -> Any:
    struct = struct_pb2.Struct()
    struct.update(values)
    return struct
