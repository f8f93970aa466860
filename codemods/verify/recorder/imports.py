"""Makes a copy of a project import its own packages, however the original's are installed."""

from __future__ import annotations

import json
import sys
from collections.abc import Sequence
from importlib import metadata
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname


class OwnCopy:
    """An import hook that swaps any module of `original` for its counterpart in `copy`."""

    def __init__(self, original: Path, copy: Path) -> None:
        self._original = original
        self._copy = copy
        self._environment = Path(sys.prefix).resolve()
        self._built_from: dict[str, Path] = {}

    def install(self) -> None:
        if self._original == self._copy:
            return
        sys.path[:] = [self._folder(entry) for entry in sys.path]
        self._find_built_packages()
        for name in self._leaked():
            del sys.modules[name]
        sys.meta_path.insert(0, self)

    def refuse_leaks(self) -> None:
        """Code loaded from the original is the same on both sides, so it would hide a change."""
        if self._original != self._copy and (leaked := self._leaked()):
            raise ImportError(f"{leaked[0]} was loaded by its absolute path, not from the copy")

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        others = (each for each in sys.meta_path if each is not self and hasattr(each, "find_spec"))
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        if spec is None:
            return None
        if not spec.has_location or spec.origin is None:
            # A namespace package: folders, and no file of its own.
            folders = list(spec.submodule_search_locations or ())
            if any(map(self._counterpart, folders)):
                spec.submodule_search_locations = [self._folder(folder) for folder in folders]
            return spec
        if name in self._built_from and self._copy not in Path(spec.origin).parents:
            source = self._built_from[name]
            own = PathFinder.find_spec(name, [str(source / "src"), str(source)])
        elif file := self._counterpart(spec.origin):
            own = spec_from_file_location(name, file) if file.exists() else None
        else:
            return spec
        if own is None:
            raise ModuleNotFoundError(f"{name} is not in this version of the project", name=name)
        return own

    def _counterpart(self, path: str) -> Path | None:
        real = Path(path).resolve()
        if not real.is_relative_to(self._original) or real.is_relative_to(self._copy):
            return None
        # A virtual environment often lies inside the project.
        if self._original in self._environment.parents and real.is_relative_to(self._environment):
            return None
        return self._copy / real.relative_to(self._original)

    def _folder(self, entry: str) -> str:
        """A folder that wasn't copied stays: `find_spec` still checks what is found in it."""
        counterpart = self._counterpart(entry)
        return str(counterpart) if counterpart and counterpart.exists() else entry

    def _find_built_packages(self) -> None:
        """`pip install ./lib` leaves a snapshot in the environment, and notes where it is from."""
        for distribution in metadata.distributions():
            origin = json.loads(distribution.read_text("direct_url.json") or "{}")
            if "dir_info" not in origin or origin["dir_info"].get("editable"):
                continue
            if source := self._counterpart(url2pathname(urlsplit(origin["url"]).path)):
                for file in distribution.files or ():
                    if file.suffix == ".py":
                        self._built_from[file.parts[0].removesuffix(".py")] = source

    def _leaked(self) -> list[str]:
        return [name for name, file in _module_files().items() if self._counterpart(file)]


def keep_bytecode_out_of(root: Path) -> None:
    """A program may list or archive its own folders. The SDKs keep theirs: they are huge."""
    write = SourceFileLoader.set_data

    def set_data(loader: Any, path: str, *args: Any, **kwargs: Any) -> None:
        if root not in Path(path).parents:
            write(loader, path, *args, **kwargs)

    SourceFileLoader.set_data = set_data  # type: ignore[method-assign,assignment]


def loaded_from(root: Path, entry: Path) -> list[str]:
    """The project's files that have run, by their path in it."""
    start = entry / "__main__.py" if entry.is_dir() else entry
    files = {Path(file).resolve() for file in (str(start), *_module_files().values())}
    return sorted(file.relative_to(root).as_posix() for file in files if root in file.parents)


def _module_files() -> dict[str, str]:
    # Not getattr, which would load each of a provider's lazy modules.
    return {
        name: file
        for name, module in list(sys.modules.items())
        if issubclass(type(module), ModuleType)
        and (file := object.__getattribute__(module, "__dict__").get("__file__"))
    }
