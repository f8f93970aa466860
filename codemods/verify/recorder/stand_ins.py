"""Values for what only a cloud knows, shaped by the SDK's types and the same on both sides."""

import enum
import json
import re
import typing
from collections import abc
from typing import Any

import pulumi
from pulumi import _types

from .wire import MARK, RESOURCE, SIGNATURE, digest, recorded

ACCOUNT = "123456789012"
# Programs parse these, so any text won't do. The first that matches a field's name wins.
FORMS = {
    r"arn$": f"arn:aws:service:us-east-1:{ACCOUNT}:resource/SEED",
    r"(account|owner|registry)id$|^number$|projectnumber$": ACCOUNT,
    r"^partition$": "aws",
    r"region$": "us-east-1",
    r"ipv6cidr(block)?$": "2001:db8::/56",
    r"cidr(block|range)?$": "10.0.0.0/16",
    r"(public|private|nat)ip$|ipaddress$": "192.0.2.1",
    r"url$|uri$|selflink$": "https://SEED.invalid/path",
    r"email$": "SEED@example.invalid",
    r"json$|policy$": '{"Id": "SEED"}',
    r"authorizationtoken$": "dXNlcjpwYXNzd29yZA==",
}
ITEMS = 3
DEPTH = 4


def text_for(field: str, seed: str) -> str:
    name = re.sub(r"[^a-z0-9]", "", field.lower())
    form = next((form for ending, form in FORMS.items() if re.search(ending, name)), "SEED")
    return form.replace("SEED", seed)


def stack_output(stack: str, name: str) -> Any:
    """Nothing gives an output's type, so a plural name is taken for a list."""
    seed = f"stack{digest(stack)}-{name}"
    if name.endswith("s") and not name.endswith(("ss", "us", "dns", "Dns", "alias", "Alias")):
        return [text_for(name[:-1], f"{seed}-{index}") for index in range(ITEMS)]
    return text_for(name, seed)


class StandIns:
    """Answers for resources and functions: the user's values first, made-up ones for the rest."""

    def __init__(self, job: dict[str, Any], classes: dict[str, type], invented: set[str]) -> None:
        self._job = job
        self._classes = classes
        self._invented = invented

    def outputs(self, type_: str, name: str, seed: str, inputs: dict[str, Any]) -> dict[str, Any]:
        supplied = self._job["resources"]
        known = {**inputs, **supplied.get(type_, {}), **supplied.get(name, {})}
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
        config = self._job["config"]
        function = token.rpartition(":")[2]
        if function in ("getPolicyDocument", "getIAMPolicy"):
            return dict.fromkeys(("json", "minifiedJson", "policyData"), arguments)
        if token.startswith("aws:"):
            region = config.get("aws:region", "us-east-1")
            if function == "getRegion":
                return dict.fromkeys(("id", "name", "region"), region)
            if function == "getAvailabilityZones":
                return {"names": [region + zone for zone in "abc"]}
        region = config.get("gcp:region", "us-central1")
        if token == "gcp:compute/getZones:getZones":
            return {"names": [f"{region}-{zone}" for zone in "abc"]}
        if token == "gcp:organizations/getClientConfig:getClientConfig":
            return {"region": region, "project": config.get("gcp:project", "project")}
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
            items = known if isinstance(known, list) else [None] * (ITEMS if item is str else 1)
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
            return False if kind is bool else 1
        if kind is str or kind is Any:
            return text_for(field, seed)
        if isinstance(kind, type) and issubclass(kind, enum.Enum):
            return next(iter(kind)).value
        token = getattr(kind, "pulumi_type", None)
        if token and issubclass(kind, pulumi.CustomResource):
            # A packaged component's output may be one of its children.
            self._classes.setdefault(token, kind)
            urn = f"urn:pulumi:{self._job['stack']}::{self._job['project']}::{token}::{seed}"
            return {SIGNATURE: RESOURCE, "urn": urn, "id": seed}
        return None
