"""Makes a state of a saved plan.

The saved file is read, not its JSON, which loses the types of values that may have any.
"""

import json
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from codemods.gathering import grouped
from codemods.terraform.addresses import Address, address_in, spell
from codemods.verify.offline.inventions import Inventions, Maker, conformed, seed_of
from codemods.verify.offline.relay.schema import RESOURCE, Schema
from codemods.verify.offline.shapes import Shape
from codemods.verify.offline.wire import Message, is_typed, is_unknown
from codemods.verify.process import CannotCheck

_FORMAT = 3
_KEPT = (0, 1, 3, 6, 7)  # the actions that leave an object: none, create, update and two replaces

Objects = dict[Address, dict[str, Any]]


class State:
    """`supplied` gives the attributes that the user knows, by address."""

    def __init__(self, inventions: Inventions, supplied: Callable[[str], dict[str, Any]]) -> None:
        self._inventions = inventions
        self._supplied = supplied
        self._objects: Objects = {}

    @property
    def addresses(self) -> list[str]:
        return list(map(spell, self._objects))

    def take(self, plan: Path, schemas: Mapping[str, Schema]) -> bool:
        """Whether that has changed it."""
        with zipfile.ZipFile(plan) as saved:
            content = Message.read(saved.read("tfplan"))
        if content.number(1) != _FORMAT or any(13 not in each for each in content.all(3)):
            raise CannotCheck("this engine's plan files can't be read; 1.1 and later are known")
        objects = dict(self._objects)
        for each in content.all(3):
            change, address = each.inner(9), address_in(each.text(13))
            if address and change.number(1) in _KEPT:
                objects[address] = self._object(address, each.text(8), change, schemas)
        is_changed, self._objects = objects != self._objects, objects
        return is_changed

    def _object(
        self, address: Address, provider: str, change: Message, schemas: Mapping[str, Schema]
    ) -> dict[str, Any]:
        kind = address[-1].name.partition(".")[0]
        source = provider.rpartition('provider["')[2].partition('"')[0]
        values = change.value(2)
        version = 0
        if schema := schemas.get(source):
            fields, given = schema.fields(RESOURCE, kind), self._supplied(spell(address))
            values |= {x: conformed(fields[x].type, given[x]) for x in given.keys() & fields}
            version = schema.version(kind)
        else:  # `terraform_data`, which the engine serves itself
            maker = Maker(self._inventions, seed_of(address), {}, resource=kind)
            values |= {"id": maker.value("string", "id", Shape()), "output": values["input"]}
        return {
            # The module that configured it may be gone on the new side.
            "provider": f'provider["{source}"]',
            "schema_version": version,
            "attributes": _as_json(values),
            "sensitive_attributes": [list(map(_step, path.all(1))) for path in change.all(4)],
        }

    def write(self, file: Path) -> None:
        resources = []
        blocks = grouped(((x[:-1], x[-1].name), x) for x in self._objects)
        for (module, name), addresses in blocks.items():
            kind, _, label = name.partition(".")
            keys = {x: {} if x[-1].key is None else {"index_key": x[-1].key} for x in addresses}
            instances = [self._objects[x] | keys[x] for x in addresses]
            provider, *_ = [instance.pop("provider") for instance in instances]
            resources.append(
                {"module": spell(module), "mode": "managed", "type": kind, "name": label}
                | {"provider": provider, "instances": instances}
            )
        state = {"version": 4, "serial": 1, "lineage": "offline", "resources": resources}
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(state), encoding="utf-8")


def _as_json(value: Any) -> Any:
    if is_typed(value):
        return {"type": json.loads(value[0]), "value": _as_json(value[1])}
    if isinstance(value, dict):
        return {key: _as_json(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_as_json, value))
    return None if is_unknown(value) else value


def _step(step: Message) -> dict[str, Any]:
    if 1 in step:
        return {"type": "get_attr", "value": step.text(1)}
    key = step.value(2)
    return {
        "type": "index",
        "value": {"type": "string" if isinstance(key, str) else "number", "value": key},
    }
