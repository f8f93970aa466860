"""Runs resource transforms, which is the engine's job. They can add aliases and change inputs."""

from typing import Any

import grpc
from pulumi.runtime.proto import callback_pb2, callback_pb2_grpc, resource_pb2

# A transform's name for an option, and a registration's.
OPTIONS = {
    "additional_secret_outputs": "additionalSecretOutputs",
    "aliases": "aliases",
    "delete_before_replace": "deleteBeforeReplace",
    "deleted_with": "deletedWith",
    "depends_on": "dependencies",
    "ignore_changes": "ignoreChanges",
    "import": "importId",
    "protect": "protect",
    "provider": "provider",
    "replace_on_changes": "replaceOnChanges",
    "retain_on_delete": "retainOnDelete",
    "version": "version",
}


def transform(registration: Any, callback: Any) -> None:
    """Changes `registration` in place, by calling back into the program over loopback."""
    known = resource_pb2.TransformResourceOptions.DESCRIPTOR.fields_by_name
    names = {option: field for option, field in OPTIONS.items() if option in known}
    given = {option: getattr(registration, field) for option, field in names.items()}
    request = resource_pb2.TransformRequest(
        type=registration.type,
        name=registration.name,
        custom=registration.custom,
        parent=registration.parent,
        properties=registration.object,
        options={option: value for option, value in given.items() if value},
    )
    payload = request.SerializeToString()
    call = callback_pb2.CallbackInvokeRequest(token=callback.token, request=payload)
    with grpc.insecure_channel(callback.target) as channel:
        reply = callback_pb2_grpc.CallbacksStub(channel).Invoke(call)
    response = resource_pb2.TransformResponse.FromString(reply.response)
    registration.object.CopyFrom(response.properties)
    if response.HasField("options"):
        changed = {field: getattr(response.options, option) for option, field in names.items()}
        for field in changed:
            registration.ClearField(field)
        registration.MergeFrom(
            type(registration)(**{field: value for field, value in changed.items() if value})
        )
