"""One configuration of a provider, as the engine has asked for it and as it really gets it."""

from collections.abc import Iterable, Mapping
from typing import Any

from codemods.catalogue.offline import offline
from codemods.verify.offline import isolation
from codemods.verify.offline.inventions import conformed
from codemods.verify.offline.relay.plugin import Plugin, Unanswered
from codemods.verify.offline.relay.remote_state import RemoteStates
from codemods.verify.offline.relay.schema import Fields, secrets_in
from codemods.verify.offline.wire import Message, is_unknown, leaves, packed
from codemods.verify.secrets import hidden


class Connection:
    def __init__(self, provider: str, plugin: Plugin | RemoteStates) -> None:
        self.provider = provider
        self.plugin = plugin
        self.schema = plugin.schema
        self.place: dict[str, str] = {}
        self.settings: Message | None = None

    def configure(self, request: Message, supplied: Mapping[str, Mapping[str, Any]]) -> None:
        """A provider that we don't know is never configured, so it has no account to reach."""
        if not offline().knows(self.provider):
            return
        settings = {name: field.absent for name, field in self.schema.settings.items()}
        if cloud := offline().cloud(self.provider):
            asked = request.value(2) or {}
            kept = {name: asked[name] for name in cloud.kept if asked.get(name) not in (None, "")}
            given = supplied.get(self.provider.rpartition("/")[2], {})
            for name, made_up in cloud.place.items():
                own = kept.get(name)
                self.place[name] = own if isinstance(own, str) else str(given.get(name, made_up))
            known = {name: x for name, x in kept.items() if not is_unknown(x)}
            for name, value in (known | self.place | cloud.offline).items():
                if field := self.schema.settings.get(name):
                    settings[name] = conformed(field.type, value)
        self.settings = Message(request | {2: [packed(settings)]})

    async def ask(self, call: str, request: Message) -> Message:
        """For a call in which a provider may try the network. Raises Unanswered."""
        if not offline().knows(self.provider) and not isolation.without_network():
            raise Unanswered("it can't be cut off from the network on this system")
        return await self.plugin.call(call, request, self.settings)


def without_secrets(diagnostics: Iterable[Message], fields: Fields, config: Any) -> list[Message]:
    """A provider's message may repeat the value that it refuses."""
    secrets = list(leaves(secrets_in(fields, config)))
    return [
        Message(each | {key: [hidden(each.text(key), secrets).encode()] for key in (2, 3)})
        for each in diagnostics
    ]
