"""A program as it is today or at the base. The parser is loaded only once a file is parsed."""

from __future__ import annotations

from collections.abc import Collection
from functools import cached_property
from typing import TYPE_CHECKING

from codemods.pulumi.adapter.revision import BaseRevision
from codemods.typescript.sources import Sources

if TYPE_CHECKING:
    from codemods.pulumi.instances import Inventory
    from codemods.pulumi.stacks import Stack
    from codemods.typescript.reading.file import Files


class Revision(Sources, BaseRevision):
    @cached_property
    def files(self) -> Files:
        from codemods.typescript.reading.file import Files

        return Files(self)

    def traced(
        self,
        stack: Stack,
        edited: Collection[str] | None,
        only: str | None,
        newer: Inventory | None,
    ) -> Inventory:
        from codemods.typescript.inventory import TypeScriptInventory
        from codemods.typescript.walking import entries_of

        assert newer is None or isinstance(newer, TypeScriptInventory)
        entries = None if edited is None else entries_of(self, edited)._replace(only=only)
        return TypeScriptInventory(self.files, stack, entries, newer)
