"""Values for what only a cloud knows, shaped by the SDK's types and the same on both sides."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol

from .draws import Draw
from .wire import MARK, RESOURCE, SIGNATURE, digest, recorded

DEPTH = 4


class Shape(Protocol):
    """A type of an SDK, in any language. Each method is for one kind."""

    @property
    def kind(self) -> str:
        """One of text, any, flag, number, list, map, object, choice and resource; or empty."""

    def item(self) -> Shape: ...
    def fields(self) -> Mapping[str, Shape]: ...
    def choices(self) -> Sequence[Any]: ...
    def token(self) -> str: ...


class Shapes(Protocol):
    def outputs(self, type_: str) -> Mapping[str, Shape]: ...
    def result(self, token: str) -> Mapping[str, Shape]: ...


class StandIns:
    """Answers for resources and functions: the user's values first, made-up ones for the rest."""

    def __init__(self, job: dict[str, Any], shapes: Shapes, invented: set[str]) -> None:
        self._job = job
        self._shapes = shapes
        self._invented = invented
        self._draw = Draw(job["draw"])

    def id(self, type_: str, name: str, seed: str) -> str:
        return str(self._supplied(type_, name).get("id") or self._draw.text("", f"{seed}-id"))

    def _supplied(self, type_: str, name: str) -> dict[str, Any]:
        supplied = self._job["resources"]
        return {**supplied.get(type_, {}), **supplied.get(name, {})}

    def outputs(self, type_: str, name: str, seed: str, inputs: dict[str, Any]) -> dict[str, Any]:
        known = {**inputs, **self._supplied(type_, name)}
        return self._object(self._shapes.outputs(type_), known, seed, DEPTH)

    def stack(self, name: str) -> dict[str, Any]:
        return {"name": name, "outputs": self._job["stacks"].get(name, {}), "secretOutputNames": []}

    def result(self, token: str, arguments: dict[str, Any]) -> dict[str, Any]:
        supplied = self._job["functions"].get(token)
        if supplied is None:
            self._invented.add(f"function {token}")
        text = json.dumps(recorded(arguments, Path(self._job["working_folder"])))
        known = {**arguments, **self._well_known(token, text), **(supplied or {})}
        # Marks stay legible, so that renaming an argument's resource doesn't change the result.
        seed = "-".join([f"fn{digest(token + MARK.sub('', text))}", *MARK.findall(text)])
        return self._object(self._shapes.result(token), known, seed, DEPTH)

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
        self, fields: Mapping[str, Shape], known: dict[str, Any], seed: str, depth: int
    ) -> dict[str, Any]:
        if not fields:
            return known
        return {
            name: self._value(shape, known.get(name), name, f"{seed}-{name}", depth)
            for name, shape in fields.items()
        }

    def _value(self, shape: Shape, known: Any, field: str, seed: str, depth: int) -> Any:
        """`known`, completed to that shape."""
        if isinstance(known, dict) and SIGNATURE in known:
            return known
        if known is None and depth <= 0:
            return None
        kind = shape.kind
        if kind == "list":
            item = shape.item()
            count = self._draw.items if item.kind == "text" else 1
            items = known if isinstance(known, list) else [None] * count
            return [
                self._value(item, each, field.removesuffix("s"), f"{seed}-{index}", depth)
                for index, each in enumerate(items)
            ]
        if kind in ("map", "object"):
            given = known if isinstance(known, dict) else {}
            return given if kind == "map" else self._object(shape.fields(), given, seed, depth - 1)
        if known is not None:
            # A policy may go in as a dict, and comes out as text.
            as_text = kind == "text" and isinstance(known, (dict, list))
            return json.dumps(known, sort_keys=True) if as_text else known
        return self._scalar(shape, field, seed)

    def _scalar(self, shape: Shape, field: str, seed: str) -> Any:
        kind = shape.kind
        if kind in ("flag", "number"):
            return self._draw.is_second if kind == "flag" else self._draw.number
        if kind in ("text", "any"):
            return self._draw.text(field, seed)
        if kind == "choice":
            return shape.choices()[-1 if self._draw.is_second else 0]
        if kind == "resource" and (token := shape.token()):
            # A packaged component's output may be one of its children.
            urn = f"urn:pulumi:{self._job['stack']}::{self._job['project']}::{token}::{seed}"
            return {SIGNATURE: RESOURCE, "urn": urn, "id": seed}
        return None
