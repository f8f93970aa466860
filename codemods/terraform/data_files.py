"""The files that code reads its values from, such as a YAML list of buckets."""

import csv
import json
import posixpath
import re
from contextlib import suppress
from fnmatch import fnmatchcase
from typing import Any

from codemods.engine.project import Project
from codemods.engine.tree import DATA
from codemods.errors import FileError
from codemods.terraform.values import Set, Unknown, Value

DECODERS = ("yamldecode", "jsondecode", "csvdecode")
# Scalars that Terraform's YAML reads otherwise than Python's: y, 0123, 0o7, 1e3, 1:30, 1_000.
_DISPUTED = re.compile(r"[yYnN]|[-+]?(0[\dobx]\w*|[\d.]+[eE][-+]?\d+|\d+[:_][\d:_.]+)")


def decoded(function: str, text: str) -> Value:
    import yaml

    try:
        tokens = yaml.scan(text, yaml.CSafeLoader) if function == "yamldecode" else ()
        plain = (x.value for x in tokens if isinstance(x, yaml.ScalarToken) and x.plain)
        if any(map(_DISPUTED.fullmatch, plain)):
            return Unknown(function, text)
        data: Any
        if function == "csvdecode":
            data = list(csv.DictReader(text.splitlines(keepends=True), strict=True))
        else:
            data = (
                json.loads(text) if function == "jsondecode" else yaml.load(text, yaml.CSafeLoader)
            )
        # By way of JSON, keys become strings, and what Terraform reads otherwise is refused.
        value: Value = json.loads(json.dumps(data))
    except (yaml.YAMLError, csv.Error, ValueError, TypeError):
        return Unknown(function, text)
    return value


def text_of(project: Project, path: str) -> str | None:
    """Only of a kind of file whose changes are looked for."""
    with suppress(FileError):
        if path.endswith(DATA) and not path.startswith(("..", "/")):
            return source.text if (source := project.find(path)) else None
    return None


def file_set(project: Project, folder: str, pattern: str) -> Set | None:
    """None for a pattern that leads through folders by a wildcard, or that we may misread."""
    inner, name = posixpath.split(pattern)
    is_plain = not {*"*?[{"} & {*inner} and not {*"[{"} & {*name} and "**" not in name
    folder = posixpath.normpath(posixpath.join(folder, inner))
    if not is_plain or not name.endswith(DATA) or folder.startswith(("..", "/")):
        return None
    names = map(posixpath.basename, project.files("" if folder == "." else folder))
    return Set(tuple(posixpath.join(inner, x) for x in names if fnmatchcase(x, name)))
