"""Which of the project's source files an import means, with nothing installed or built."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from codemods.engine.project import Project
from codemods.engine.runtimes import Runtimes
from codemods.engine.tree import PACKAGE, PROJECT_FILES, SUFFIXES, upward
from codemods.errors import FileError
from codemods.gathering import table
from codemods.typescript.manifests import Manifests, is_installed, joined, split_specifier
from codemods.typescript.screening import is_built

JSON = ".json"
DECLARATIONS = (".d.ts", ".d.mts", ".d.cts")
_SOURCE_ENDINGS = {".js": ".ts", ".mjs": ".mts", ".cjs": ".cts"}
_ENDINGS = (".ts", ".js", ".mts", ".mjs", ".cts", ".cjs")
_ONLY_OUTPUTS = frozenset({"dist", "build", "out"})
_USUAL_OUTPUTS = (*sorted(_ONLY_OUTPUTS), "lib", "bin")  # people write in the last two too
_FORMATS = ("cjs", "esm", "commonjs", "es", "types")


class Modules:
    """Get it with `project.memo(Modules)`."""

    def __init__(self, project: Project) -> None:
        self._tree = project.tree
        self.is_compiled = cache(self._is_compiled)
        self._has = project.memo(Runtimes).has
        self._manifests = project.memo(Manifests)
        self._found: dict[tuple[str, str], str | None] = {}
        self._at: dict[str, str | None] = {}
        self._is_output: dict[str, bool] = {}

    def find(self, specifier: str, folder: str) -> str | None:
        if (key := (specifier, folder)) not in self._found:
            self._found[key] = None  # `imports` may lead in a circle
            self._found[key] = next(filter(None, self._candidates(*key)), None)
        return self._found[key]

    def at(self, place: str, is_folder: bool = False) -> str | None:
        """The source of a file, whose ending may be left out, or of a folder's main file."""
        if (key := place + "/" * is_folder) not in self._at:
            self._at[key] = None  # a package's `main` may be its own folder
            self._at[key] = next(filter(None, self._sources(place, is_folder)), None)
        return self._at[key]

    def _is_compiled(self, path: str) -> bool:
        folder, name = posixpath.split(path)
        stem, ending = posixpath.splitext(name)
        if ending not in _SOURCE_ENDINGS:
            return name.endswith(DECLARATIONS)
        twins = (stem + _SOURCE_ENDINGS[ending], f"{stem}.tsx")
        if self._has(folder, *twins) or stem.endswith(".min") or self._in_output(folder):
            return True
        if not _ONLY_OUTPUTS.isdisjoint(folder.split("/")):
            places = (posixpath.split(x) for x in self._built_from(posixpath.join(folder, stem)))
            if any(self._has(home, f"{x}.ts", f"{x}.mts", f"{x}.cts") for home, x in places):
                return True
        with suppress(FileError):
            return is_built(self._tree.read(path) or b"")
        return False

    def _in_output(self, folder: str) -> bool:
        if folder not in self._is_output:
            options = (self._manifests.options(each) for each in upward(folder))
            outputs = {x.out_dir for x in options if x.out_dir not in set(upward(x.home))}
            self._is_output[folder] = not outputs.isdisjoint(upward(folder))
        return self._is_output[folder]

    def _candidates(self, specifier: str, folder: str) -> Iterator[str | None]:
        if specifier.partition("/")[0] in (".", ".."):
            is_folder = specifier.rpartition("/")[2] in ("", ".", "..")
            yield self.at(joined(folder, specifier), is_folder)
            return
        if specifier.startswith(("@pulumi/", "node:", "/")) or not specifier:
            return
        options = self._manifests.options(folder)
        home, paths = options.paths
        home = home if options.base_url is None else options.base_url
        for target in _mapped(paths, specifier):
            start = options.home if target.startswith("${configDir}") else home
            yield self.at(joined(start, target.replace("${configDir}", ".")))
        if options.base_url is not None:
            yield self.at(joined(options.base_url, specifier))
        package = self._manifests.package_around(folder)
        if specifier.startswith("#") and package is not None:
            targets = _mapped(table(self._manifests.package(package), "imports"), specifier)
            yield from (self.find(target, package) for target in targets)
            return
        name, inside = split_specifier(specifier)
        if (own := self._manifests.home_of(name, folder if package is None else package)) is None:
            return
        yield from (self.at(joined(own, target)) for target in self._exported(own, inside))
        yield self.at(joined(own, inside), is_folder=not inside)
        yield self.at(joined(own, f"src/{inside}"))

    def _exported(self, package: str, inside: str) -> Iterator[str]:
        exports = self._manifests.package(package).get("exports")
        has_paths = isinstance(exports, dict) and any(key.startswith(".") for key in exports)
        by_path = exports if isinstance(exports, dict) and has_paths else {".": exports}
        return _mapped(by_path, f"./{inside}" if inside else ".")

    def _sources(self, place: str, is_folder: bool) -> Iterator[str | None]:
        if place.startswith(("..", "/")) or is_installed(place):
            return
        if not is_folder:
            yield self._file(place)
        package = self._manifests.package(place)
        mains = [package.get(key) for key in ("main", "module", "source", "types", "typings")]
        for main in (*mains[:1], *self._exported(place, ""), *mains[1:]):
            if isinstance(main, str):
                yield self.at(joined(place, main))
        yield self._file(posixpath.join(place, "index"))
        for source in self._built_from(place):
            yield None if is_folder else self._file(source)
            yield self._file(posixpath.join(source, "index"))
        if package:
            yield self._file(posixpath.join(place, "src/index"))

    def _file(self, place: str) -> str | None:
        folder, name = posixpath.split(place)
        ending = next((x for x in (*DECLARATIONS, *_ENDINGS) if name.endswith(x)), "")
        stem = name.removesuffix(ending)
        own = (_SOURCE_ENDINGS.get(ending, ending), ending) if ending else ()
        for each in (stem + end for end in (*own, *_ENDINGS)):
            path = posixpath.join(folder, each)
            is_there = each.endswith(SUFFIXES["typescript"]) and self._has(folder, each)
            if is_there and not self.is_compiled(path):
                return path
        data = name if name.endswith(JSON) else name + JSON
        return posixpath.join(folder, data) if self._has(folder, data) else None

    def _built_from(self, place: str) -> Iterator[str]:
        """Where the source of a compiled file or folder may be."""
        for above in upward(place):
            options = self._manifests.options(above)
            outputs = [options.out_dir] if options.out_dir else []
            if self._has(above, PACKAGE, *PROJECT_FILES):
                outputs += (posixpath.join(above, name) for name in _USUAL_OUTPUTS)
            for output in (each for each in outputs if each in upward(place)):
                inside = place.removeprefix(output).lstrip("/")
                first, _, rest = inside.partition("/")
                home = options.home if output == options.out_dir else above
                for root in (options.root_dir, home, posixpath.join(home, "src")):
                    for each in (inside, rest) if first in _FORMATS else (inside,):
                        yield from [] if root is None else [joined(root, each)]


def _mapped(patterns: dict[str, Any], name: str) -> Iterator[str]:
    """By the key that is the name, or else by the one with the longest start before its `*`."""
    if name in patterns:
        yield from _targets(patterns[name])
        return
    for key in sorted(patterns, key=lambda key: -key.find("*")):
        start, star, end = key.partition("*")
        if star and name.startswith(start) and name[len(start) :].endswith(end):
            middle = name[len(start) :].removesuffix(end)
            yield from (target.replace("*", middle) for target in _targets(patterns[key]))
            return


def _targets(given: Any) -> Iterator[str]:
    """Under any of Node's conditions, since all are built from one source."""
    if isinstance(given, str):
        yield given
    elif isinstance(given, dict):
        yield from (x for key, each in given.items() if key != "browser" for x in _targets(each))
    elif isinstance(given, list):
        yield from (target for each in given for target in _targets(each))
