"""What a JSON document holds, whether it is encoded or written out."""

import json
from contextlib import suppress

from codemods.terraform.origins import bare
from codemods.terraform.values import Unknown, Value, form_of

UNREAD = "\0"  # stands in its strings for a part that isn't known


def decoded(value: Value) -> Value:
    """None if that can't be read."""
    match value := bare(value):
        case Unknown(operation="jsonencode", operands=(given,)):
            return bare(given)
        case str() | Unknown(operation="text"):
            parts = (x if isinstance(x, str) else json.dumps(UNREAD)[1:-1] for x in form_of(value))
            with suppress(ValueError):
                found: Value = json.loads("".join(parts))
                return found
    return None
