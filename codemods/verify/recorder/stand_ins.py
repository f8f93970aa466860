"""Values for what only a cloud knows, shaped by the SDK's types and the same on both sides."""

import enum
import json
import typing
from collections import abc
from typing import Any

import pulumi
from pulumi import _types

from .draws import Draw
from .wire import MARK, RESOURCE, SIGNATURE, digest, recorded

DEPTH = 4


class StandIns:
    """Answers for resources and functions: the user's values first, made-up ones for the rest."""

    def __init__(self, job: dict[str, Any], classes: dict[str, type], invented: set[str]) -> None:
        self._job = job
        self._classes = classes
        self._invented = invented
        self._draw = Draw(job["draw"])

    def id(self, type_: str, name: str, seed: str) -> str:
        return str(self._supplied(type_, name).get("id") or self._draw.text("", f"{seed}-id"))

    def _supplied(self, type_: str, name: str) -> dict[str, Any]:
        supplied = self._job["resources"]
        return {**supplied.get(type_, {}), **supplied.get(name, {})}

    def outputs(self, type_: str, name: str, seed: str, inputs: dict[str, Any]) -> dict[str, Any]:
        known = {**inputs, **self._supplied(type_, name)}
        cls = self._classes.get(type_)
        fields = _types.resource_types(cls) if cls else {}
        return self._object(fields, known, seed, DEPTH)

    def stack(self, name: str) -> dict[str, Any]:
        return {"name": name, "outputs": self._job["stacks"].get(name, {}), "secretOutputNames": []}

    def result(self, token: str, arguments: dict[str, Any]) -> dict[str, Any]:
        supplied = self._job["functions"].get(token)
        if supplied is None:
            self._invented.add(f"function {token}")
        text = json.dumps(recorded(arguments))
        known = {**arguments, **self._well_known(token, text), **(supplied or {})}
        cls = self._classes.get(token)
        fields = _types.output_type_types(cls) if cls else {}
        # Marks stay legible, so that renaming an argument's resource doesn't change the result.
        seed = "-".join([f"fn{digest(token + MARK.sub('', text))}", *MARK.findall(text)])
        return self._object(fields, known, seed, DEPTH)

    def _well_known(self, token: str, arguments: str) -> dict[str, Any]:
        config, draw = self._job["config"], self._draw
        function = token.rpartition(":")[2]
        if function in ("getPolicyDocument", "getIAMPolicy"):
            return dict.fromkeys(("json", "minifiedJson", "policyData"), arguments)
        if token.startswith("aws:"):
            region = config.get("aws:region", draw.text("region", ""))
            if function == "getRegion":
                return dict.fromkeys(("id", "name", "region"), region)
            if function == "getAvailabilityZones":
                return {"names": [region + zone for zone in draw.zones]}
        region = config.get("gcp:region", "europe-west2" if draw.is_second else "us-central1")
        if token == "gcp:compute/getZones:getZones":
            return {"names": [f"{region}-{zone}" for zone in draw.zones]}
        if token == "gcp:organizations/getClientConfig:getClientConfig":
            project = config.get("gcp:project", draw.text("", "project"))
            return {"region": region, "project": project}
        return {}

    def _object(
        self, fields: dict[str, Any], known: dict[str, Any], seed: str, depth: int
    ) -> dict[str, Any]:
        if not fields:
            return known
        return {
            name: self._value(hint, known.get(name), name, f"{seed}-{name}", depth)
            for name, hint in fields.items()
        }

    def _value(self, hint: Any, known: Any, field: str, seed: str, depth: int) -> Any:
        """`known`, completed to the shape of `hint`."""
        hint = _types.unwrap_type(hint)
        kind = typing.get_origin(hint) or hint
        if isinstance(known, dict) and SIGNATURE in known:
            return known
        if known is None and depth <= 0:
            return None
        if kind in (list, abc.Sequence):
            (item, *_) = typing.get_args(hint) or (Any,)
            count = self._draw.items if item is str else 1
            items = known if isinstance(known, list) else [None] * count
            return [
                self._value(item, each, field.removesuffix("s"), f"{seed}-{index}", depth)
                for index, each in enumerate(items)
            ]
        if kind in (dict, abc.Mapping):
            return known if isinstance(known, dict) else {}
        if isinstance(kind, type) and _types.is_output_type(kind):
            given = known if isinstance(known, dict) else {}
            return self._object(_types.output_type_types(kind), given, seed, depth - 1)
        if known is not None:
            # A policy may go in as a dict, and comes out as text.
            as_text = kind is str and isinstance(known, (dict, list))
            return json.dumps(known, sort_keys=True) if as_text else known
        return self._scalar(kind, field, seed)

    def _scalar(self, kind: Any, field: str, seed: str) -> Any:
        if kind in (bool, int, float):
            return self._draw.is_second if kind is bool else self._draw.number
        if kind is str or kind is Any:
            return self._draw.text(field, seed)
        if isinstance(kind, type) and issubclass(kind, enum.Enum):
            return list(kind)[-1 if self._draw.is_second else 0].value
        token = getattr(kind, "pulumi_type", None)
        if token and issubclass(kind, pulumi.CustomResource):
            # A packaged component's output may be one of its children.
            self._classes.setdefault(token, kind)
            urn = f"urn:pulumi:{self._job['stack']}::{self._job['project']}::{token}::{seed}"
            return {SIGNATURE: RESOURCE, "urn": urn, "id": seed}
        return None
