"""A suggested alias, as a program's language writes it."""

import json
from collections.abc import Mapping
from typing import Protocol

from codemods.pulumi.dialect import Dialect
from codemods.python import dialect as python
from codemods.typescript import dialect as typescript
from codemods.verify.recorder.wire import Urn
from codemods.verify.recording import Alias


class AliasCode(Protocol):
    dialect: Dialect

    def alias(self, alias: Alias) -> str: ...

    def choice(self, variable: str, aliases: Mapping[str, str]) -> str:
        """A list with the alias for the text that the variable holds; else an empty one."""


class _Python:
    dialect = python.DIALECT

    def alias(self, alias: Alias) -> str:
        parts = _parts(alias, "type_", "pulumi.ROOT_STACK_RESOURCE", "pulumi.create_urn")
        return f"pulumi.Alias({', '.join(map('='.join, parts))})"

    def choice(self, variable: str, aliases: Mapping[str, str]) -> str:
        rows = [(_quoted(text), f"[{code}]") for text, code in aliases.items()]
        if len(rows) == 1:
            return f"{rows[0][1]} if {variable} == {rows[0][0]} else []"
        return f"{{{', '.join(map(': '.join, rows))}}}.get({variable}, [])"


class _TypeScript:
    dialect = typescript.DIALECT

    def alias(self, alias: Alias) -> str:
        parts = _parts(alias, "type", "pulumi.rootStackResource", "pulumi.createUrn")
        return f"{{ {', '.join(map(': '.join, parts))} }}"

    def choice(self, variable: str, aliases: Mapping[str, str]) -> str:
        tests = (f"{variable} === {_quoted(text)} ? [{code}] : " for text, code in aliases.items())
        return f"{''.join(tests)}[]"


BY_RUNTIME: dict[str, AliasCode] = {"python": _Python(), "nodejs": _TypeScript()}


def _parts(alias: Alias, type_: str, root: str, make_urn: str) -> list[tuple[str, str]]:
    texts = {"name": alias.name, type_: alias.type, "project": alias.project}
    parts = [(key, _quoted(text)) for key, text in texts.items() if text]
    if alias.parent_urn:
        above = Urn.parse(alias.parent_urn)
        parts.append(("parent", f"{make_urn}({_quoted(above.name)}, {_quoted(above.types)})"))
    return [*parts, ("parent", root)] if alias.no_parent else parts


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
