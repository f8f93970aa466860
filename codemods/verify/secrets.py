"""Keeps values out of a message that an engine or a provider wrote."""

import json
import re
from collections.abc import Iterable

# Hiding a shorter one would garble the message, and give it away too.
_SHORTEST = 4


def hidden(message: str, values: Iterable[object]) -> str:
    texts = {str(x) for x in values if isinstance(x, str | int) and not isinstance(x, bool)}
    spellings = {form for x in texts for form in (x, json.dumps(x)[1:-1], " ".join(x.split()))}
    # A function's error quotes the part that it was given.
    quoted = re.findall(r'"((?:[^"\\]|\\.)+)"', message)
    spellings |= {part for part in quoted if any(part in secret for secret in spellings)}
    for secret in sorted(spellings, key=len, reverse=True):
        message = message.replace(secret, "(hidden)") if len(secret) >= _SHORTEST else message
    return message
