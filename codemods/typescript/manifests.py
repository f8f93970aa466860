"""A project's package.json and tsconfig.json files."""

import json
import posixpath
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from codemods.engine.project import Project
from codemods.engine.runtimes import Runtimes
from codemods.engine.tree import PACKAGE, upward
from codemods.errors import FileError
from codemods.gathering import grouped, table
from codemods.typescript.workspaces import Workspaces

DEPENDENCIES = ("dependencies", "devDependencies", "optionalDependencies", "peerDependencies")
_CONFIGS = ("tsconfig.json", "jsconfig.json")
_KEEPING_IMPORTS = ("verbatimModuleSyntax", "preserveValueImports", "importsNotUsedAsValues")
_STRING = r'("(?:[^"\\\n]|\\.)*")'
_COMMENT = re.compile(rf"{_STRING}|//[^\n]*|/\*.*?\*/", re.DOTALL)
_NOT_IN_A_PATH = re.compile(r"[\0\ud800-\udfff]")  # an escape can spell them, and no file has one
_LAST_COMMA = re.compile(rf"{_STRING}|,(?=\s*[\]}}])")


class CompilerOptions(NamedTuple):
    """Those that say where files are, and which are run. Folders are from the project's root."""

    home: str = ""
    base_url: str | None = None
    out_dir: str | None = None
    root_dir: str | None = None
    paths: tuple[str, dict[str, Any]] = ("", {})  # with the folder of the file that has them
    keeping: Mapping[str, bool] = {}  # those of `_KEEPING_IMPORTS` that are set


def joined(folder: str, path: str) -> str:
    path = _NOT_IN_A_PATH.sub("\N{REPLACEMENT CHARACTER}", path)
    path = posixpath.normpath(posixpath.join(folder, path.replace("\\", "/")))
    return "" if path == "." else path


def is_installed(path: str) -> bool:
    return "/node_modules/" in f"/{path}/"


def split_specifier(specifier: str) -> tuple[str, str]:
    """The package's name, and the path in it."""
    parts = specifier.split("/")
    size = 2 if specifier.startswith("@") else 1
    return "/".join(parts[:size]), "/".join(parts[size:])


def parse_json(path: str, text: str) -> dict[str, Any]:
    """Raises FileError."""
    try:
        content = json.loads(text)
    except json.JSONDecodeError as error:
        raise FileError(path, error.lineno, f"invalid JSON: {error.msg}") from None
    except RecursionError:
        raise FileError(path, None, "invalid JSON: it nests too deeply") from None
    if not isinstance(content, dict):
        raise FileError(path, 1, "expected an object")
    return content


class Manifests:
    """Get it with `project.memo(Manifests)`. A broken file is read as an empty one."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._has = project.memo(Runtimes).has
        self.workspace_of = Workspaces(project, self.package).root_of
        self._contents: dict[str, dict[str, Any]] = {}
        self._errors: dict[str, FileError] = {}
        self._options: dict[str, CompilerOptions] = {}
        self._homes: dict[tuple[str, str], str | None] = {}

    def package(self, folder: str) -> dict[str, Any]:
        return self._content(posixpath.join(folder, PACKAGE)) if self._has(folder, PACKAGE) else {}

    def package_around(self, folder: str) -> str | None:
        return next((x for x in upward(folder) if self._has(x, PACKAGE)), None)

    def home_of(self, name: str, folder: str) -> str | None:
        """The folder of the project's own package that code in a folder gets by this name."""
        if (name, folder) not in self._homes:
            self._homes[name, folder] = self._find_home(name, folder)
        return self._homes[name, folder]

    def published_as(self, specifier: str, folder: str) -> str:
        """With the package's real name, where it is installed under another by `npm:`."""
        name, inside = split_specifier(specifier)
        packages = map(self.package, upward(folder))
        given = (table(each, kind).get(name) for each in packages for kind in DEPENDENCIES)
        protocol, _, real = str(next(filter(None, given), "")).partition(":")
        if protocol != "npm" or not real.startswith("@"):
            return specifier
        return "/".join(filter(None, ("@" + real.split("@")[1], inside)))

    def options(self, folder: str) -> CompilerOptions:
        """Of the nearest tsconfig.json."""
        if folder not in self._options:
            name = next((x for x in _CONFIGS if self._has(folder, x)), None)
            found = CompilerOptions(folder)
            if name:
                for path in self._chain(posixpath.join(folder, name), ()):
                    found = self._overlaid(found, path)
            elif folder and not folder.startswith(".."):
                found = self.options(posixpath.dirname(folder))
            self._options[folder] = found
        return self._options[folder]

    def paths_in(self, folder: str) -> Iterator[str]:
        """Those that it may have, with the ones that they extend."""
        yield posixpath.join(folder, PACKAGE)
        for name in (each for each in _CONFIGS if self._has(folder, each)):
            yield from self._chain(posixpath.join(folder, name), ())

    def errors(self, folder: str) -> list[FileError]:
        """In the package.json and the tsconfig.json that hold for code in a folder."""
        package = self.package_around(folder)
        own = [] if package is None else [posixpath.join(package, PACKAGE)]
        configs = (x for x in self.paths_in(self.options(folder).home) if not x.endswith(PACKAGE))
        broken = (path for path in (*own, *configs) if not self._content(path))
        return [self._errors[path] for path in broken if path in self._errors]

    def _find_home(self, name: str, folder: str) -> str | None:
        wanted = None
        for above in upward(folder):
            package = self.package(above)
            if package.get("name") == name and wanted is None:
                return above
            given = (table(package, kind).get(name) for kind in DEPENDENCIES)
            if wanted is None and (wanted := next(filter(None, given), None)):
                protocol, _, place = str(wanted).partition(":")
                if protocol in ("file", "link", "portal") or place.startswith("."):
                    return joined(above, place)
                if protocol.startswith("."):
                    return joined(above, protocol)
                if protocol == "workspace" and "@" in place[1:]:
                    name = place.rpartition("@")[0]
        homes = self._project.memo(_packages).get(name, [])
        members = [home for home in homes if self._share_workspace(home, folder)]
        if members or (wanted and not str(wanted).startswith(("workspace:", "*"))):
            return next(iter(members), None)  # a published release needn't be what is here
        return homes[0] if len(homes) == 1 else None

    def _share_workspace(self, home: str, folder: str) -> bool:
        root = self.workspace_of(home)
        return root is not None and root in upward(folder)

    def _chain(self, path: str, below: tuple[str, ...]) -> Iterator[str]:
        """The files that it extends, then itself."""
        folder, given = posixpath.dirname(path), self._content(path).get("extends")
        for each in given if isinstance(given, list) else [given]:
            if not isinstance(each, str):
                continue
            name, inside = split_specifier(each)
            home = None if each.startswith(".") else self.home_of(name, folder)
            stem = joined(folder, each) if home is None else joined(home, inside)
            others = (stem, f"{stem}.json", posixpath.join(stem, _CONFIGS[0]))
            other = next((x for x in others if self._has(*posixpath.split(x))), None)
            if other and other not in (path, *below):
                yield from self._chain(other, (path, *below))
        yield path

    def _overlaid(self, options: CompilerOptions, path: str) -> CompilerOptions:
        folder, given = posixpath.dirname(path), table(self._content(path), "compilerOptions")

        def place(key: str, inherited: str | None) -> str | None:
            if not isinstance(value := given.get(key), str):
                return inherited
            is_own = value.startswith("${configDir}")
            return joined(options.home if is_own else folder, value.replace("${configDir}", "."))

        keeping = {
            x: given[x] not in (False, None, "remove") for x in _KEEPING_IMPORTS if x in given
        }
        return CompilerOptions(
            options.home,
            place("baseUrl", options.base_url),
            place("outDir", options.out_dir),
            place("rootDir", options.root_dir),
            (folder, table(given, "paths")) if "paths" in given else options.paths,
            {**options.keeping, **keeping},
        )

    def _content(self, path: str) -> dict[str, Any]:
        if path not in self._contents:
            self._contents[path] = {}
            try:
                text = (self._project.tree.read(path) or b"").decode("utf-8-sig", "replace")
                plain = text if path.endswith(PACKAGE) else _as_plain_json(text)
                self._contents[path] = parse_json(path, plain)
            except FileError as error:
                self._errors[path] = error
        return self._contents[path]


def _as_plain_json(text: str) -> str:
    """The compiler allows comments, a comma after the last item, and an empty file."""
    bare = _COMMENT.sub(lambda match: match[1] or "\n" * match[0].count("\n"), text)
    return _LAST_COMMA.sub(r"\1", bare).rstrip() or "{}"


def _packages(project: Project) -> dict[str, list[str]]:
    """The folders of the project's own packages, by name."""
    manifests = project.memo(Manifests)
    paths = (x for x in project.code_files if x.endswith(PACKAGE) and not is_installed(x))
    folders = sorted(set(map(posixpath.dirname, paths)))
    names = ((manifests.package(folder).get("name"), folder) for folder in folders)
    return grouped((name, folder) for name, folder in names if isinstance(name, str))
