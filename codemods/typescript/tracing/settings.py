"""TypeScript's calls that ask the SDK about the stack, and its imports of data."""

import json
from contextlib import suppress

from codemods.errors import FileError
from codemods.pulumi.expressions import UNREAD
from codemods.tracing import settings
from codemods.typescript.reading.scopes import Import, required
from codemods.typescript.tracing.computing import Computing
from codemods.typescript.tracing.frames import Traced
from codemods.typescript.tracing.made_up import undefined, written_out

_KINDS = {"": "", "Boolean": "bool", "Number": "float", "Object": "object"}
_GETTERS = {
    verb + secret + name: kind
    for verb in ("get", "require")
    for secret in ("", "Secret")
    for name, kind in _KINDS.items()
}


class Settings(Computing):
    def key_read_by(self, call: Traced) -> str | None:
        owner, method = call.method
        if method not in _GETTERS or (config := self.resolve(owner)).callee != "pulumi.Config":
            return None
        given = [each for each in config.members[:1] if not self.is_null(each)]
        space = self.text(given[0]) if given else self.stack.project
        name = self.text(call.members[0]) if call.members else None
        return f"{space}:{name}" if space and name else None

    def _setting(self, call: Traced) -> Traced | None:
        if name := settings.own_name(self.stack, call.callee.replace(".runtime.", ".")):
            return written_out(call, name)
        if (key := self.key_read_by(call)) is None:
            return None
        method = call.method[1]
        value = settings.setting(self.stack, key, _GETTERS[method], method.startswith("require"))
        if value is settings.UNSET:
            return undefined(call)
        return None if value is UNREAD else written_out(call, value)

    def _provider_setting(self, read: Traced) -> Traced | None:
        text = settings.provider_setting(self.stack, read.qualified_name)
        return None if text is None else written_out(read, text)

    def _specifier(self, call: Traced) -> str | None:
        is_import = (called := call.called) and (
            called.kind == "import" or call.callee == "require"
        )
        return self.text(call.members[0]) if is_import and call.members else None

    def _data(self, read: Traced) -> Traced | None:
        """Of a JSON file that is imported."""
        definition = read.nearest_definition
        module = definition.imported if definition else required(read.node)
        if text := self._specifier(read):
            module = Import(text)
        path = module and read.file.module_path(module.specifier)
        if not (module and path and path.endswith(".json")):
            return None
        with suppress(FileError, ValueError, RecursionError):
            found = written_out(read, json.loads(read.file.program.project.source(path).text))
            for name in module.parts[module.parts[:1] == ("default",) :]:
                found = self.member(found, name)
            return found
        return None
