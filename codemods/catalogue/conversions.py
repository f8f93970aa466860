"""A shape's tests and conversions, for values that the code spells out."""

from collections.abc import Collection

from codemods.catalogue.shapes import Convert, Kind

MIDNIGHT = "T00:00:00Z"
SCHEME_END = "://"
RULE_ID_PREFIX = "rule-"


def counts(value: object, kind: Kind) -> bool:
    """Whether the provider acts on this value. It reads "true" and "7" as their types."""
    if kind is Kind.VALUE:
        return value is not None
    if kind is Kind.FLAG:
        return value in (True, "true", "1")
    if kind is Kind.NUMBER:
        return value not in (None, 0, "0")
    return bool(value)


def convert(value: object, how: Convert) -> str | None:
    if how is Convert.ENABLED_OR_DISABLED:
        return "Enabled" if counts(value, Kind.FLAG) else "Disabled"
    if how is Convert.ENABLED_OR_NULL:
        return "Enabled" if counts(value, Kind.FLAG) else None
    if how is Convert.MIDNIGHT:
        return f"{value}{MIDNIGHT}"
    scheme, found, rest = str(value).partition(SCHEME_END)
    if how is Convert.URL_PROTOCOL:
        return scheme.lower() if found else None
    return rest if found else scheme


def rule_id(position: int, taken: Collection[object]) -> str:
    """An id for the unnamed lifecycle rule at `position`, counted from 1."""
    while f"{RULE_ID_PREFIX}{position}" in taken:
        position += 1
    return f"{RULE_ID_PREFIX}{position}"
