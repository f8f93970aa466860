"""The `--values` file: what a user knows that a recording or a plan would otherwise make up."""

from pathlib import Path
from typing import Any

from msgspec import Struct, ValidationError, convert

from codemods.errors import FileError
from codemods.pulumi.stacks import mapping_in
from codemods.verify.process import CannotCheck


class Values(Struct, frozen=True, forbid_unknown_fields=True):
    config: dict[Any, Any] = {}
    env: dict[Any, Any] = {}
    functions: dict[Any, dict[Any, Any]] = {}
    stacks: dict[Any, dict[Any, Any]] = {}
    resources: dict[Any, dict[Any, Any]] = {}
    variables: dict[Any, Any] = {}
    data: dict[Any, dict[Any, Any]] = {}
    providers: dict[Any, dict[Any, Any]] = {}
    workspace: str = ""

    @classmethod
    def read(cls, path: Path) -> "Values":
        try:
            return convert(read_mapping(path, str(path), is_pulumis=False), cls)
        except ValidationError as error:
            shape = (
                "config, env and variables map names to values;"
                " functions, stacks, resources, data and providers, to fields"
            )
            raise CannotCheck(f"{path}: {error} ({shape})") from None


def read_mapping(path: Path, shown_as: str, is_pulumis: bool = True) -> dict[str, Any]:
    try:
        return mapping_in(shown_as, path.read_bytes(), is_pulumis)
    except OSError as error:
        raise CannotCheck(f"{shown_as}: {error.strerror}") from error
    except FileError as error:
        raise CannotCheck(str(error)) from error
