"""The language of each Pulumi project, and a word on those in a language that we don't read."""

import json
import posixpath
from collections.abc import Iterable, Iterator
from contextlib import suppress

from codemods.engine.project import Project
from codemods.engine.tree import PROJECT_FILES, upward
from codemods.errors import FileError
from codemods.gathering import grouped, table

LANGUAGES = {"python": "python", "nodejs": "typescript", "bun": "typescript"}  # by runtime
_TITLES = {"go": "Go", "dotnet": ".NET", "java": "Java", "yaml": "YAML"}
_MOST_NAMED = 5


class Runtimes:
    """Get it with `project.memo(Runtimes)`."""

    def __init__(self, project: Project) -> None:
        self._tree = project.tree
        self._names: dict[str, frozenset[str]] = {}
        self._runtimes: dict[str, str | None] = {}

    def has(self, folder: str, *names: str) -> bool:
        if folder not in self._names:
            self._names[folder] = frozenset()
            with suppress(FileError):  # the selection reports a folder that can't be listed
                self._names[folder] = frozenset(map(posixpath.basename, self._tree.files(folder)))
        return not self._names[folder].isdisjoint(names)

    def of(self, folder: str) -> str | None:
        """None if the folder has no project file."""
        if folder not in self._runtimes:
            name = next((x for x in PROJECT_FILES if self.has(folder, x)), None)
            self._runtimes[folder] = name and (
                self._named_in(posixpath.join(folder, name)) or self._apparent(folder)
            )
        return self._runtimes[folder]

    def language_of(self, folder: str) -> str | None:
        return LANGUAGES.get(self.of(folder) or "")

    def nearest(self, folder: str) -> str | None:
        """The folder of the project around it."""
        return next((each for each in upward(folder) if self.of(each)), None)

    def _named_in(self, path: str) -> str | None:
        """None for a broken file. The rules report it, to the program that it seems to be."""
        try:
            data = self._tree.read(path) or b""
        except FileError:
            return None
        text = data.decode(json.detect_encoding(data), "replace")
        for line in text.splitlines():  # the usual form spares loading a parser
            key, _, value = line.partition(": ")
            if key == "runtime" and value.strip().isalpha():
                return value.strip().lower()
        import yaml

        with suppress(yaml.YAMLError, ValueError):
            settings = yaml.load(text, yaml.CBaseLoader)
            name = table(settings, "runtime").get("name") or table(settings).get("runtime")
            return name.lower() if isinstance(name, str) else None
        return None

    def _apparent(self, folder: str) -> str:
        is_node = self.has(folder, "package.json", "index.ts", "index.js")
        return "nodejs" if is_node and not self.has(folder, "__main__.py") else "python"


def project_folders(project: Project) -> list[str]:
    marks = (path for path in project.code_files if path.endswith(PROJECT_FILES))
    return sorted(set(map(posixpath.dirname, marks)))


def unread_projects(project: Project, paths: Iterable[str]) -> dict[str, list[str]]:
    """The folders of those that hold one of the files, by their runtime."""
    runtimes = project.memo(Runtimes)
    around = set(map(runtimes.nearest, set(map(posixpath.dirname, paths))))
    unread = sorted(x for x in around if x is not None and not runtimes.language_of(x))
    return grouped((runtimes.of(folder) or "", folder) for folder in unread)


def notes_on(unread: dict[str, list[str]]) -> Iterator[str]:
    for runtime, folders in sorted(unread.items()):
        named = [folder or "the root folder" for folder in folders[:_MOST_NAMED]]
        named += [f"{len(folders) - len(named)} more"] * (len(folders) > len(named))
        where = " and ".join(filter(None, [", ".join(named[:-1]), named[-1]]))
        subject, verb = ("project", "was") if len(folders) == 1 else ("projects", "were")
        language = _TITLES.get(runtime, f"the runtime {runtime!r}")
        yield (
            f"The Pulumi {subject} in {where} {verb} not checked: stackmend reads Python, "
            f"TypeScript and JavaScript, and not {language}."
        )
