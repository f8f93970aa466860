"""What the relay says of a call. It goes out as a warning, to which the engine adds the address."""

import json
from typing import Any, Literal

from codemods.verify.offline.wire import Message

Topic = Literal[
    "chosen",  # the attributes of an old resource that stand for its provider's choice
    "looked up",  # the seed of a data source, and its attributes that are made up
    "refused",  # the provider's error for the arguments, which may be made up
    "unplanned",  # why the provider gave no plan for a resource
    "elsewhere",  # the setting of the provider by which a resource is now in another place
]
PREFIX = "stackmend: "
_WARNING = 2


def note(topic: Topic, content: Any, about: Message | None = None) -> Message:
    """`about` is a diagnostic whose attribute it takes over."""
    fields = Message.of({1: _WARNING, 2: PREFIX + topic, 3: json.dumps(content)})
    return Message(fields | about.only(4)) if about else fields
