"""Terraform and OpenTofu, as the engine sees them."""

import posixpath
from collections import Counter
from collections.abc import Mapping, Sequence

import hcl_rewrite as hcl
from codemods.engine.findings import Edit
from codemods.engine.project import Project
from codemods.engine.source import Source
from codemods.errors import FileError
from codemods.terraform.files import is_loaded
from codemods.terraform.module import Module, address, parse


class Terraform:
    def units(self, project: Project, paths: Sequence[str]) -> Mapping[str, Sequence[str]]:
        folders: dict[str, list[str]] = {}
        for path in filter(is_loaded, paths):
            folders.setdefault(posixpath.dirname(path), []).append(path)
        return folders

    def load(self, project: Project, folder: str) -> Module:
        return Module(project, folder)

    def rewrite(self, project: Project, source: Source, edits: Sequence[Edit]) -> str:
        return hcl.apply(parse(source), edits)

    def confirm(self, before: Source, after: Source) -> None:
        if doubled := _doubled(parse(after)) - _doubled(parse(before)):
            raise FileError(after.path, None, f"{min(doubled)} would be declared twice")
        # The second parser refuses some valid files, so it only judges those that it accepted.
        if (objection := _second_opinion(after)) and not _second_opinion(before):
            raise FileError(after.path, None, objection)


def _second_opinion(source: Source) -> str | None:
    import hcl2

    try:
        hcl2.parses(source.text)
    except Exception as error:  # it raises lark's errors and several built-in ones
        return str(error).partition("\n")[0]
    return None


def _doubled(document: hcl.Document) -> set[str]:
    """Both parsers accept these; the engines don't."""
    doubled = set()
    for body in [document, *(item for item in document.walk() if isinstance(item, hcl.Block))]:
        names = Counter(
            item.name if isinstance(item, hcl.Attribute) else address(item)
            for item in body.items
            if isinstance(item, hcl.Attribute) or item.type in ("resource", "data", "lifecycle")
        )
        doubled |= {name for name, count in names.items() if count > 1}
    return doubled


LANGUAGE = Terraform()
