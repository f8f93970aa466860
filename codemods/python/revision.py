"""A program as it is today or at the base. libcst is loaded only once a file is parsed."""

from __future__ import annotations

from collections.abc import Collection
from functools import cached_property
from typing import TYPE_CHECKING

from codemods.pulumi.adapter.revision import BaseRevision
from codemods.python.sources import Sources

if TYPE_CHECKING:
    from codemods.pulumi.instances import Inventory
    from codemods.pulumi.stacks import Stack
    from codemods.python.reading.file import Files


class Revision(Sources, BaseRevision):
    @cached_property
    def files(self) -> Files:
        from codemods.python.reading.file import Files

        return Files(self)

    def traced(
        self,
        stack: Stack,
        edited: Collection[str] | None,
        only: str | None,
        newer: Inventory | None,
    ) -> Inventory:
        from codemods.python.inventory import PythonInventory
        from codemods.python.walking import entries_of

        assert newer is None or isinstance(newer, PythonInventory)
        entries = None if edited is None else entries_of(self, edited)._replace(only=only)
        return PythonInventory(self.files, stack, entries, newer)
