"""What one side is given from outside: real where it is known, else made up."""

import json
import posixpath
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import hcl_rewrite as hcl
from codemods.catalogue.offline import offline
from codemods.terraform.files import is_override
from codemods.terraform.values import (
    Set,
    Unknown,
    Value,
    is_known,
    text_or_none,
    whole_form,
)
from codemods.verify.offline.code import Code
from codemods.verify.offline.inventions import Inventions, Maker, seed_of
from codemods.verify.offline.relay import remote_state
from codemods.verify.offline.shapes import REMOTE_STATE, Shape, Shapes, singular
from codemods.verify.offline.side import Side
from codemods.verify.offline.wire import leaves
from codemods.verify.resource_changes import without_keys
from codemods.verify.values import Values

WORKSPACE = "terraform.workspace"


def supplied_for(address: str, section: Mapping[Any, dict[Any, Any]]) -> dict[str, Any]:
    """What a section of `--values` gives for its type, for its block and for the instance."""
    block = without_keys(address)
    found = (section.get(key, {}) for key in (block.split(".")[-2], block, address))
    return {str(name): value for each in found for name, value in each.items()}


def supplied_account(values: Values) -> str | None:
    identities = (x for key, x in values.data.items() if "aws_caller_identity" in str(key))
    return next((str(x["account_id"]) for x in identities if "account_id" in x), None)


class Inputs:
    def __init__(self, side: Side, values: Values, shapes: Shapes, inventions: Inventions) -> None:
        assert side.code
        self._side, self._values, self._shapes, self._inventions = side, values, shapes, inventions
        clouds = filter(None, map(offline().cloud, sorted(side.providers)))
        self._place = next((cloud.place for cloud in clouds), {})
        # By the address of what is made up: its seeds, and its attributes unless it is all of it.
        self.made_up: dict[str, tuple[set[str], set[str] | None]] = {}
        self.secrets: list[object] = list(leaves([values.variables, values.data, values.resources]))
        self.workspace = values.workspace or self._workspace()
        self.file = side.root / ".terraform/stackmend.tfvars.json"
        side.write(self.file, json.dumps(self._variables(side.code)))
        for code in side.code.installed():
            self._relay_remote_states(code)

    @property
    def state_file(self) -> Path:
        own = "" if self.workspace == "default" else f"terraform.tfstate.d/{self.workspace}"
        return self._side.root / own / "terraform.tfstate"

    def _workspace(self) -> str:
        if (shape := self._shapes.workspace) is None:
            return "default"
        likely = self._side.target.likely_workspace
        name = likely if likely in shape.choices or not shape.choices else shape.choices[0]
        self.made_up[WORKSPACE] = {seed_of(WORKSPACE, name)}, None
        return name if hcl.is_identifier(f"_{name}") else "default"

    def _variables(self, code: Code) -> dict[str, Any]:
        """A deployment's own file has the last word, or a change to it would not show."""
        target, module, found = self._side.target, code.module, {}
        given = self._values.variables | {k: v for k, v in target.given.items() if is_known(v)}
        for name, variable in module.variables.items():
            default, constraint = (module.argument(variable, x) for x in ("default", "type"))
            kind = _type_of(constraint.value) if constraint else "dynamic"
            written = target.inputs.given(name)
            seed = seed_of(name, kind[0], [whole_form(x) for x in written])
            maker, shape = Maker(self._inventions, seed, self._place), self._shapes.variables[name]
            if name in given or name in target.given:
                value = given.get(name, target.given.get(name))
                found[name] = _completed(maker, value, kind, name, shape)
                self.secrets += leaves(found[name]) if name in given else ()
            elif not default:
                found[name] = maker.value(kind, name, shape)
            elif module.argument(variable, "sensitive"):
                self.secrets += (part.string for part in default.value.walk())
            is_real = all(map(is_known, written)) and bool(written or default)
            if not is_real and name not in self._values.variables:
                self.made_up[f"var.{name}"] = {seed}, None
        return found

    def _relay_remote_states(self, code: Code) -> None:
        blocks = code.blocks("data", REMOTE_STATE)
        if overrides := {block.labels[-1]: {"provider": remote_state.NAME} for block in blocks}:
            # Of the override files, the one whose name comes last has the last word.
            names = (posixpath.basename(path) for path in code.documents if is_override(path))
            name = f"{max(names, default='stackmend')}_override.tf.json"
            file = self._side.copy / code.module.folder / name
            self._side.write(file, json.dumps({"data": {REMOTE_STATE: overrides}}))


def _completed(maker: Maker, value: Value, kind: Any, name: str, shape: Shape) -> Any:
    """As JSON, with something made up for each part that can't be read."""
    match value:
        case Unknown(operation="text", operands=parts):
            texts = (
                text_or_none(x) or _completed(maker, x, "string", "", Shape())
                for x in parts
                if x != ""
            )
            return "".join(texts)
        case Unknown(operation="TF_VAR", operands=(inner,)):
            return _completed(maker, inner, kind, name, shape)
        case Unknown():
            return maker.value(kind, name, shape, repr(value.form))
        case dict():
            return {
                str(key): _completed(maker, item, _inner(kind, key), key, shape.at(key))
                for key, item in value.items()
            }
        case list(items) | Set(members=items):
            return [
                _completed(maker, x, _inner(kind, ""), singular(name), shape.element) for x in items
            ]
    return value


def _inner(kind: Any, key: str) -> Any:
    match kind:
        case ["object", fields]:
            return fields.get(key, "dynamic")
        case ["list" | "set" | "map", inner]:
            return inner
    return "dynamic"


def _type_of(constraint: hcl.Expression) -> Any:
    """Without the attributes that are optional."""
    match constraint.unwrapped:
        case hcl.Call(name="object", arguments=(hcl.ObjectExpr(items=fields),)):
            needed = (
                x for x in fields if not (isinstance(x[1], hcl.Call) and x[1].name == "optional")
            )
            return ["object", {name.string: _type_of(kind) for name, kind in needed}]
        case hcl.Call(name="tuple", arguments=(hcl.TupleExpr(items=parts),)):
            return ["tuple", list(map(_type_of, parts))]
        case hcl.Call(name=collection, arguments=(inner,)):
            return [collection, _type_of(inner)]
        case hcl.Traversal(root="string" | "number" | "bool" as primitive):
            return primitive
        case hcl.Traversal(root="list" | "map" as collection):
            return [collection, "dynamic"]
    return "dynamic"
