"""Answers a program of any language as an engine would, and keeps what it registers.

A request is the message as plain data: its fields in snake case, without those that are not set.
"""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .stand_ins import StandIns
from .wire import STACK, STACK_REFERENCE, Urn, mark, recorded

# Any other field of a request is an option, so those of a newer SDK are kept too.
NOT_OPTIONS = {
    *("type", "name", "parent", "custom", "remote", "object", "properties"),
    *("aliases", "alias_urns", "alias_specs", "dependencies", "property_dependencies"),
    *("source_position", "stack_trace", "parent_stack_trace_handle", "package_ref"),
    *("accept_secrets", "accept_resources", "accepts_byte_string", "transforms"),
    *("supports_partial_values", "supports_result_reporting", "delete_before_replace_defined"),
    "state_migrations",
}


class Ledger:
    def __init__(
        self,
        job: dict[str, Any],
        places: Mapping[tuple[str, str], dict[str, Any]],
        stand_ins: StandIns,
        registrations: list[dict[str, Any]],
    ) -> None:
        self._job = job
        self._places = places
        self._stand_ins = stand_ins
        self._registrations = registrations
        self._states: dict[str, dict[str, Any]] = {}

    def urn(self, parent: str, type_: str, name: str) -> str:
        return str(Urn.of(self._job["stack"], self._job["project"], parent, type_, name))

    def register(self, request: dict[str, Any]) -> dict[str, Any]:
        """The resource's `urn`, `id` and `state`."""
        type_, name, inputs = request["type"], request["name"], request.get("object", {})
        urn = self.urn(request.get("parent", ""), type_, name)
        if type_ == STACK:
            return {"urn": urn, "id": "", "state": {}}
        is_custom = request.get("custom")
        kind = "custom" if is_custom else "packaged" if request.get("remote") else "component"
        self._keep(request, urn, kind, inputs)
        seed = mark(self._job["old_urns"].get(urn, urn))
        id_ = request.get("import_id") or self._stand_ins.id(type_, name, seed) if is_custom else ""
        state = {} if kind == "component" else self._stand_ins.outputs(type_, name, seed, inputs)
        self._states[urn] = {"urn": urn, "id": id_, "state": state}
        return self._states[urn]

    def read(self, request: dict[str, Any]) -> dict[str, Any]:
        type_, name, inputs = request["type"], request["name"], request.get("properties", {})
        urn, id_ = self.urn(request.get("parent", ""), type_, name), request.get("id", "")
        self._keep(request, urn, "read", inputs)
        if type_ == STACK_REFERENCE:
            state = self._stand_ins.stack(id_)
        else:
            # What is read depends on its id, and not on the name that the program gives it.
            state = self._stand_ins.outputs(type_, name, f"read-{id_}", inputs)
        self._states[urn] = {"urn": urn, "id": id_, "state": state}
        return self._states[urn]

    def invoke(self, token: str, arguments: dict[str, Any]) -> dict[str, Any]:
        if token != "pulumi:pulumi:getResource":
            return self._stand_ins.result(token, arguments)
        if (urn := arguments["urn"]) in self._states:
            return self._states[urn]
        parts = Urn.parse(urn)
        state = self._stand_ins.outputs(parts.type, parts.name, parts.name, {})
        return {"urn": urn, "id": f"{parts.name}-id", "state": state}

    def _keep(self, request: dict[str, Any], urn: str, kind: str, inputs: dict[str, Any]) -> None:
        options = {name: value for name, value in request.items() if name not in NOT_OPTIONS}
        if request.get("delete_before_replace_defined"):
            options.setdefault("delete_before_replace", False)
        dependencies = set(request.get("dependencies", ()))
        by_property = request.get("property_dependencies", {}).values()
        implied = {each for entry in by_property for each in entry.get("urns", ())}
        if dependencies - implied:
            options["depends_on"] = sorted(dependencies - implied)
        # A provider is given as its URN and its id.
        if "provider" in options:
            options["provider"] = options["provider"].rpartition("::")[0]
        if "providers" in options:
            references = options["providers"].values()
            options["providers"] = sorted(each.rpartition("::")[0] for each in references)
        aliases = [{"urn": each} for each in request.get("alias_urns", ())]
        folder = Path(self._job["working_folder"])
        self._registrations.append(
            {
                "urn": urn,
                "parent": request.get("parent", ""),
                "kind": kind,
                "inputs": recorded(inputs, folder),
                "options": {name: recorded(x, folder) for name, x in options.items() if x != {}},
                "aliases": [*aliases, *request.get("aliases", ())],
                "dependencies": sorted(dependencies),
                **self._places.get((request["type"], request["name"]), {}),
            }
        )
