"""The files of a program that a change can bear on. This parses nothing."""

import posixpath
from fnmatch import fnmatchcase

from codemods.engine.project import Project
from codemods.pulumi.folders import PROJECT_FILES, Folders
from codemods.pulumi.program import Program

_TESTS = ("*/test_*.py", "*_test.py", "*/conftest.py", "*/tests/*", "*/test/*")


def is_test(program: Program, path: str) -> bool:
    inside = "/" + posixpath.relpath(path, program.folder or ".")
    return any(fnmatchcase(inside, glob) for glob in _TESTS)


def old_program(program: Program) -> Program | None:
    """The program at the base, also if its folder has moved since."""
    project, old = program.project, program.base
    if old is None or old.paths:
        return old
    marks = (posixpath.join(program.folder, name) for name in PROJECT_FILES)
    was = next(filter(None, map(project.renamed().get, marks)), None)
    return Program(old.project, posixpath.dirname(was)) if was else None


def changed_modules(program: Program) -> set[str]:
    """The words by which the program may import a changed file; none if it is untouched."""
    changed = program.project.memo(_changed_by_unit)
    own = changed.get(program.folder, set())
    shared = {
        word for unit, words in changed.items() if _is_shared(program, unit) for word in words
    }
    return own | {word for word in shared if program.mentions((word,))}


def affected_paths(program: Program, modules: set[str], changed: frozenset[str]) -> list[str]:
    """The changed files, and those that seem to import one, however indirectly."""
    found = {path for path in program.sources if path in changed}
    words = set(modules)
    while more := set(program.paths_with(_imports_of(words))) - found:
        found |= more
        words = {word for path in more for word in _module_words(path)}
    return sorted(path for path in found if not is_test(program, path))


def _imports_of(words: set[str]) -> tuple[str, ...]:
    return tuple(words - {"__main__"})


def _is_shared(program: Program, unit: str) -> bool:
    return unit != program.folder and not program.project.memo(Folders).is_program(unit)


def _module_words(path: str) -> set[str]:
    """A package may offer the names of its modules as its own."""
    folder, name = posixpath.split(path)
    return {name.removesuffix(".py"), posixpath.basename(folder)} - {"", "__init__"}


def _changed_by_unit(project: Project) -> dict[str, set[str]]:
    folders = project.memo(Folders)
    units: dict[str, set[str]] = {}
    for path in project.changed:
        if path.endswith(".py"):
            unit = folders.unit_of(path)
            words = _module_words(path)
            if folders.has(unit, "__init__.py") and not folders.is_program(unit):
                words.add(posixpath.basename(unit))
            units.setdefault(unit, set()).update(words)
    return units
