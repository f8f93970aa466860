"""Python's calls that ask the SDK about the stack."""

import libcst as cst

from codemods.pulumi.expressions import UNREAD
from codemods.python.tracing.computing import Computing
from codemods.python.tracing.frames import Traced
from codemods.python.tracing.made_up import written_out
from codemods.tracing import settings

_KINDS = ("", "_bool", "_int", "_float", "_object")
_GETTERS = frozenset(
    verb + kind for verb in ("get", "require", "get_secret", "require_secret") for kind in _KINDS
)


class Settings(Computing):
    def setting(self, call: Traced) -> Traced | None:
        if not call.members:
            name = settings.own_name(self.stack, call.callee)
            return call.at(written_out(name)) if name else None
        if (key := self.key_read_by(call)) is None:
            return None
        verb, _, kind = call.method[1].replace("_secret", "").partition("_")
        value = settings.setting(self.stack, key, kind, verb == "require")
        if value is not settings.UNSET:
            return None if value is UNREAD else call.at(written_out(value))
        default = self.keywords(call, ("key", "default")).entries.get("default")
        return default or call.at(cst.Name("None"))

    def provider_setting(self, read: Traced) -> list[Traced] | None:
        text = settings.provider_setting(self.stack, read.qualified_name)
        return None if text is None else [read.at(written_out(text))]

    def key_read_by(self, call: Traced) -> str | None:
        owner, method = call.method
        if method not in _GETTERS or (config := self.resolve(owner)).callee != "pulumi.Config":
            return None
        key = self.keywords(call, ["key"]).entries.get("key")
        given = self.keywords(config, ["name"]).entries.get("name")
        space = self.text(given) if given and not self.is_null(given) else self.stack.project
        name = self.text(key) if key else None
        return f"{space}:{name}" if space and name else None
