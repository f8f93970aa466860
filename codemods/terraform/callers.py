"""Who calls a local module."""

import posixpath
import re

import hcl_rewrite as hcl
from codemods.engine.project import Project
from codemods.errors import FileError
from codemods.terraform.files import is_loaded
from codemods.terraform.module import Module, local_folder


def callers_of(module: Module) -> list[tuple[Module, hcl.Block]]:
    """Raises FileError if a module that may be a caller is broken."""
    callers = []
    for folder in module.project.memo(_folders_naming).get(module.folder, ()):
        parent = Module(module.project, folder)
        for call in parent.blocks("module"):
            child = parent.child(call)
            if child and child.folder == module.folder != folder:
                callers.append((parent, call))
    return callers


def _folders_naming(project: Project) -> dict[str, dict[str, None]]:
    """For each folder, those that have its path in quotes. This only picks what to parse."""
    naming: dict[str, dict[str, None]] = {}
    relative_path = re.compile(r'"(\.\.?/[^"\n]*)"')
    for path in filter(is_loaded, project.code_files):
        try:
            text = project.source(path).text
        except FileError:
            continue  # reported with its own module
        folder = posixpath.dirname(path)
        for source in relative_path.findall(text) if "./" in text else ():
            naming.setdefault(local_folder(folder, source), {})[folder] = None
    return naming
