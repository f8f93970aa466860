"""Rules out, by a module's words, the rows that can't be about it. This only spares parsing."""

import re
from contextlib import suppress
from functools import cache, cached_property

from codemods.engine.project import Project
from codemods.errors import FileError
from codemods.gathering import grouped, reachable
from codemods.terraform.module import Module, folders_naming

_TYPES = "string|number|bool|any|optional|list|map|set|object|tuple"


class Spelled:
    """Get it with `module.memo(Spelled)`."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self.text = ""
        with suppress(FileError):  # a broken module is reported by itself
            self.text = "\n".join(source.text for source in module.sources)
        self._has = cache(self.text.__contains__)
        self._picks = cache(self._may_pick)
        self._after = cache(self._picked_after)

    def may_concern(self, kind: str, path: str) -> bool:
        is_written = all(self._has(name) for name in path.split(".") if "*" not in name)
        return is_written or self.may_read(kind, path)

    def may_read(self, kind: str, path: str) -> bool:
        """Here, or in a module that gets hold of more than one of its plain attributes."""
        if not self._module.project.shortcuts:
            return True
        names = path.split(".")
        if kind.startswith("provider."):
            return False
        after = self._after(kind)
        if "" in after or (len(names) > 1 and names[0] in after):
            return all(any(each._picks(name) for each in self._around) for name in names)
        return path in after

    def _picked_after(self, kind: str) -> set[str]:
        """The attribute that each reference to the type picks: none, for a whole object."""
        reference = rf"{re.escape(kind)}\.[\w-]++(?:\[[^\]\[]*\]|\.[*\d]+)?+(?:\.([a-z]\w*))?"
        return set(re.findall(reference, self.text)) | set(re.findall(r"self\.(\w+)", self.text))

    def _may_pick(self, name: str) -> bool:
        """As an attribute, as a key, or by an object type."""
        word = re.escape(name)
        picked = rf'{word}\b(?:(?<=[."]{word})|\s*[=:]\s*(?:{_TYPES})\b)'
        return self._has(name) and re.search(picked, self.text) is not None

    @cached_property
    def _around(self) -> list["Spelled"]:
        """Itself, the modules that may call it at any remove, and all that these may call."""
        module = self._module
        callers, called = module.project.memo(folders_naming), module.project.memo(_folders_named)
        above = reachable([module.folder], lambda folder: callers.get(folder, ()))
        around = reachable(above, lambda folder: called.get(folder, ()))
        return [module.at(folder).memo(Spelled) for folder in around]


def _folders_named(project: Project) -> dict[str, list[str]]:
    naming = project.memo(folders_naming)
    return grouped((caller, folder) for folder, callers in naming.items() for caller in callers)
