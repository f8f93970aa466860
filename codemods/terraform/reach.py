"""Which modules a change to some files may bear on."""

import posixpath
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from codemods.engine.findings import Note
from codemods.engine.project import Project
from codemods.engine.tree import BACKEND_SETTINGS, BEARING, DATA, upward
from codemods.errors import FileError
from codemods.gathering import grouped, reachable
from codemods.terraform.files import is_loaded, module_files
from codemods.terraform.module import Module, folders_naming


def is_reached(module: Module) -> bool:
    """By the change since the base."""
    return not module.project.shortcuts or module.folder in module.project.memo(reached_by_change)


def unchecked(module: Module, what: str, error: FileError) -> Note:
    """For a file that is broken at the base, or in another module, which is reported by itself."""
    is_own = posixpath.dirname(error.path) == module.folder
    if is_own and error.path not in module.project.changed:
        raise error
    return Note(f"{what} were not checked in {module.folder or 'the root folder'}: {error}")


def reached_by_change(project: Project) -> list[str]:
    return reached(project, [x for x in project.changed if x.endswith(BEARING["terraform"])])


def reached(project: Project, paths: Collection[str]) -> list[str]:
    """Their own folders, those that read them, and all callers. A Terragrunt unit's counts too."""
    code = set(filter(is_loaded, paths))
    links = (x for x in project.code_files if project.tree.resolve(x) in code) if code else ()
    folders = {*map(posixpath.dirname, (*code, *links))}
    if others := set(paths) - code:
        folders.update(_given(project, others), _reading(project, others))
    return reachable(sorted(folders), lambda x: project.memo(folders_naming).get(x, ()))


def is_backend_file(path: str) -> bool:
    """One that is made for `init -backend-config`."""
    return "backend" in path and path.endswith(BACKEND_SETTINGS)


def may_read(folder: str, code: str, data_files: Iterable[str]) -> bool:
    """A path is often put together, so any part that may lead to one of the files counts."""
    if not names_a_file(code):
        return False
    for path in data_files:
        steps = posixpath.relpath(path, folder or ".").split("/")
        first = next(step for step in steps if step != "..")
        is_above = steps[0] == ".." and first == steps[-1] and "../$" in code
        if steps[0] != ".." or is_above or f"../{first}" in code or f'{steps[-1]}"' in code:
            return True
    return False


def naming(project: Project, paths: Collection[str]) -> Iterator[str]:
    """The modules with a path that leads towards one of these files, of whatever kind."""
    code = grouped((posixpath.dirname(x), x) for x in project.code_files if paths and is_loaded(x))
    # A path that only leads to a file's own module is that of a call.
    spare = {path: _depth_below(home_of(project, path), path) for path in paths}
    for folder, own in code.items():
        starts = set()
        for path in paths:
            steps = posixpath.relpath(path, folder or ".").split("/")
            starts.add("/".join(steps[: max(steps.count("..") + 1, len(steps) - spare[path])]))
        needles = [a + start + b for start in starts for a in '"/' for b in '"/']
        with suppress(FileError):
            texts = (project.source(path).text for path in own)
            if any(needle in text for text in texts for needle in needles):
                yield folder


def _depth_below(home: str | None, path: str) -> int:
    return posixpath.relpath(path, home or ".").count("/")


def names_a_file(code: str) -> bool:
    return any(sign in code for sign in ("file(", "fileset(", *(f'{end}"' for end in DATA)))


def home_of(project: Project, path: str) -> str | None:
    """The folder of the module that a file is in or below."""
    return next((x for x in upward(posixpath.dirname(path)) if module_files(project, x)), None)


def _given(project: Project, paths: set[str]) -> Iterator[str]:
    from codemods.terraform.deployments import VARIABLE_FILES, shared_files, variable_files
    from codemods.terraform.terragrunt import is_unit_file, units

    for path in paths:
        if path.endswith(VARIABLE_FILES) or is_unit_file(path):
            yield posixpath.dirname(path)
        if is_backend_file(path) and (home := home_of(project, path)) is not None:
            yield home
    for side in filter(None, (project, project.base)):
        if any(path.endswith(VARIABLE_FILES) for path in paths):
            for folder, found in side.memo(variable_files).items():
                shared = (x for path in found for x in shared_files(side, folder, path))
                yield from () if paths.isdisjoint([*found, *shared]) else [folder]
        folders = set(map(posixpath.dirname, filter(lambda x: x.endswith(VARIABLE_FILES), paths)))
        for unit in side.memo(units).values():
            if unit.folder in folders or not paths.isdisjoint(unit.files_read()):
                yield unit.folder
                yield from () if unit.module_folder is None else [unit.module_folder]


def _reading(project: Project, paths: set[str]) -> Iterator[str]:
    data = [path for path in paths if path.endswith(DATA)]
    for path in filter(is_loaded, project.code_files if data else ()):
        with suppress(FileError):
            if may_read(folder := posixpath.dirname(path), project.source(path).text, data):
                yield folder
