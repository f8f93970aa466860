"""Which modules a change to some files may bear on."""

import posixpath
from collections.abc import Collection, Iterator
from contextlib import suppress

from codemods.engine.findings import Note
from codemods.engine.project import Project
from codemods.engine.tree import BACKEND_SETTINGS, BEARING, DATA, upward
from codemods.errors import FileError
from codemods.gathering import reachable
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
    """A path is often put together, so a module that reads any file like these may read them."""
    endings = {posixpath.splitext(path)[1] for path in paths if path.endswith(DATA)}
    readers, naming = set(), set()
    for path in filter(is_loaded, project.code_files if endings else ()):
        with suppress(FileError):
            text, folder = project.source(path).text, posixpath.dirname(path)
            if "file(" in text or "fileset(" in text:
                readers.add(folder)
            if any(f'{ending}"' in text for ending in endings):
                naming.add(folder)
    yield from readers & naming
