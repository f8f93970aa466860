"""The bot's only memory: a comment in the pull request's description.

Forges keep it for years, so a change of its meaning needs a new version. New keys don't.
"""

import hashlib
import json
import re
from typing import NamedTuple

from codemods.errors import StackmendError

VERSION = 1
# Text from the repository never starts a line of the description, so it can't pose as this.
_MARKER = re.compile(r"^<!-- stackmend:v(?P<version>\d+) (?P<fields>.*) -->", re.MULTILINE)


class Marker(NamedTuple):
    patch: str  # digest of the lines that it adds and removes
    scope: str  # digest of the paths and rules of the run
    base: str = ""  # the commit that its renames were found against, if that must be remembered
    withdrawn: bool = False  # closed by us, not by a person

    def written_into(self, body: str) -> str:
        fields = json.dumps({key: value for key, value in self._asdict().items() if value})
        return f"{_MARKER.sub('', body).strip()}\n\n<!-- stackmend:v{VERSION} {fields} -->"


def read_marker(body: str) -> Marker | None:
    match = _MARKER.search(body)
    if match is None:
        return None
    if match["version"] != str(VERSION):
        raise StackmendError("a newer stackmend has written a pull request here; upgrade this one")
    try:
        fields = json.loads(match["fields"])
        base = str(fields.get("base", ""))
        withdrawn = bool(fields.get("withdrawn"))
        return Marker(fields["patch"], fields["scope"], base if base.isalnum() else "", withdrawn)
    except (ValueError, KeyError, AttributeError):
        return None


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]
