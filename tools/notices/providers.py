"""The schema of a real Terraform provider."""

import json
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path as FilePath
from typing import Any

from tests.support.install_engines import ROOT, add_provider, install_program
from tools.notices.history import Field, Path

_TERRAFORM = ROOT / "terraform-1.15.5" / "bin" / "terraform"


def fields_of(name: str, version: str, scratch: FilePath) -> dict[Path, Field]:
    install_program(f"terraform-provider-{name}={version}", scratch / "provider")
    add_provider(scratch / "plugins", name, version, scratch / "provider")
    (scratch / "main.tf").write_text(f'provider "{name}" {{}}\n')
    environment = {"PATH": os.defpath, "HOME": str(scratch), "CHECKPOINT_DISABLE": "1"}

    def terraform(*arguments: str) -> bytes:
        return subprocess.check_output([_TERRAFORM, *arguments], cwd=scratch, env=environment)

    terraform("init", "-plugin-dir=plugins")
    [schema] = json.loads(terraform("providers", "schema", "-json"))["provider_schemas"].values()
    lookups = schema.get("data_source_schemas", {})
    types = {
        f"provider.{name}": schema["provider"],
        **schema["resource_schemas"],
        **{f"data.{kind}": each for kind, each in lookups.items()},
    }
    return dict(pair for kind, each in types.items() for pair in _block((kind,), each))


def _block(path: Path, holder: dict[str, Any]) -> Iterator[tuple[Path, Field]]:
    block = holder["block"]
    field = Field("block", True, bool(holder.get("min_items")), _deprecation(block))
    yield path, field._replace(collection=holder.get("nesting_mode", ""))
    yield from _attributes(path, block)
    for name, inner in block.get("block_types", {}).items():
        yield from _block((*path, name), inner)


def _attributes(path: Path, block: dict[str, Any]) -> Iterator[tuple[Path, Field]]:
    for name, each in block.get("attributes", {}).items():
        is_required = bool(each.get("required"))
        is_settable = is_required or bool(each.get("optional"))
        field = Field("attribute", is_settable, is_required, _deprecation(each))
        if isinstance(each.get("type"), list):
            field = field._replace(collection=each["type"][0])
        yield (*path, name), field
        yield from _attributes((*path, name), each.get("nested_type", {}))
        # A list of objects in a provider on the older plugin SDK is also written as blocks.
        match each.get("type"):
            case ["list" | "set", ["object", dict(members)]] if is_settable:
                yield (*path, name), field._replace(form="either")
                yield from (((*path, name, member), Field()) for member in members)


def _deprecation(schema: dict[str, Any]) -> str | None:
    return schema.get("deprecation_message", "deprecated") if schema.get("deprecated") else None
