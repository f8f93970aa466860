"""The resource monitor that the Python SDK talks to."""

import re
from typing import Any

from google.protobuf import empty_pb2, json_format, struct_pb2
from pulumi.runtime.mocks import MockMonitor
from pulumi.runtime.proto import provider_pb2, resource_pb2

from .ledger import Ledger
from .wire import STACK


class Monitor(MockMonitor):  # type: ignore[misc]
    def __init__(self, ledger: Ledger) -> None:
        super().__init__(None)
        self._ledger = ledger
        self._transforms: dict[str, list[Any]] = {}
        self._stack_transforms: list[Any] = []

    def RegisterResource(self, request: Any) -> Any:
        if request.type != STACK:
            self._transform(request)
        made = self._ledger.register(_plain(request))
        return resource_pb2.RegisterResourceResponse(
            urn=made["urn"], id=made["id"], object=_struct(made["state"])
        )

    def ReadResource(self, request: Any) -> Any:
        read = self._ledger.read(_plain(request))
        state = _struct(read["state"])
        response = resource_pb2.ReadResourceResponse(urn=read["urn"], properties=state)
        if "id" in response.DESCRIPTOR.fields_by_name:
            response.id = request.id
        return response

    def Invoke(self, request: Any) -> Any:
        response = getattr(resource_pb2, "ResourceInvokeResponse", provider_pb2.InvokeResponse)
        return response(**self._returned(request))

    def Call(self, request: Any) -> Any:
        return provider_pb2.CallResponse(**self._returned(request))

    def RegisterStackTransform(self, request: Any) -> Any:
        self._stack_transforms.append(request)
        return empty_pb2.Empty()

    def RegisterStackInvokeTransform(self, request: Any) -> Any:
        """Accepted and not run: a function's result is a stand-in whatever its arguments."""
        return empty_pb2.Empty()

    def _returned(self, request: Any) -> dict[str, Any]:
        arguments = json_format.MessageToDict(request.args)
        return {"return": _struct(self._ledger.invoke(request.tok, arguments))}

    def _transform(self, request: Any) -> None:
        """The resource's own transforms run first, then its ancestors', then the stack's."""
        inherited = [*getattr(request, "transforms", ()), *self._transforms.get(request.parent, ())]
        self._transforms[self._ledger.urn(request.parent, request.type, request.name)] = inherited
        for callback in [*inherited, *self._stack_transforms]:
            # Imported late: an SDK that predates transforms lacks their protocol.
            from .transforms import transform

            transform(request, callback)


def _plain(request: Any) -> dict[str, Any]:
    fields = _in_snake_case(json_format.MessageToDict(request, preserving_proto_field_name=True))
    aliases = [_in_snake_case(alias.get("spec", alias)) for alias in fields.get("aliases", ())]
    return {"name": "", **fields, "aliases": aliases}


def _in_snake_case(fields: dict[str, Any]) -> dict[str, Any]:
    return {re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower(): x for name, x in fields.items()}


def _struct(values: dict[str, Any]) -> Any:
    struct = struct_pb2.Struct()
    struct.update(values)
    return struct
