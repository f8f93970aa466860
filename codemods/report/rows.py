"""The catalogue's upgrade rows, for a person to read."""

import json
from collections.abc import Iterator, Mapping
from difflib import Differ

import msgspec

from codemods.catalogue.upgrades import cures
from codemods.catalogue.upgrades.changes import Change, Example


def table(rows: Mapping[str, Change]) -> str:
    width = max(map(len, rows))
    return "".join(f"{name:{width}}  {_versions(row)}\n" for name, row in rows.items())


def page(name: str, row: Change, level: int = 1) -> str:
    about = [f"`{path}`" for _, path in row.steps if path]
    types = ", ".join(f"`{kind}`" for kind in row.types or (row.module,))
    needs = f" The cure needs {row.needs}." if row.needs else ""
    parts = [
        f"{'#' * level} {name}",
        f"{', '.join(dict.fromkeys(about))} of {types}" if about else types,
        f"{_versions(row)}. {row.advice}{needs}",
        f"Unsafe: {row.unsafe}" if row.unsafe else "",
        *_example(row.example),
    ]
    if row.pulumi:
        classes = ", ".join(f"`{kind}`" for kind in cures.listed(row.pulumi.type))
        parts += [f"In Pulumi: {classes}", *_example(row.pulumi.example)]
    return "\n\n".join([*filter(None, parts), f"Source: {row.source}."]) + "\n"


def json_schema() -> str:
    schema = msgspec.json.schema(dict[str, Change])
    # Python's end of text is spelled otherwise in a JSON schema's patterns.
    return json.dumps(schema, indent=1).replace("\\\\Z", "$") + "\n"


def _versions(row: Change) -> str:
    times = {"deprecated": row.deprecated, "refused": row.removed, "changed": row.changed}
    told = ", ".join(f"{verb} in {since}" for verb, since in times.items() if since)
    return f"{row.dependency}: {told or 'any version'}"


def _example(example: Example) -> Iterator[str]:
    sides = (text.splitlines() for text in (example.before, example.after or example.before))
    lines = (x[0] + x[2:] for x in Differ().compare(*sides) if not x.startswith("?"))
    yield "```diff\n" + "".join(f"{line.rstrip()}\n" for line in lines) + "```"
