"""Which files of a folder the engines load, and what is in each."""

import posixpath
import re
from collections.abc import Collection
from functools import cached_property, lru_cache

import hcl_rewrite as hcl
from codemods.engine import tree
from codemods.engine.project import Project
from codemods.engine.source import Source
from codemods.errors import FileError
from codemods.gathering import grouped

SUFFIXES = tree.SUFFIXES["terraform"]

_MAY_HAVE_PREFIX = re.compile(r"resource(?<![\w.-]resource)\s*\.")


def module_files(project: Project, folder: str) -> list[str]:
    return unshadowed([path for path in project.files(folder) if is_loaded(path)])


def unshadowed(paths: Collection[str]) -> list[str]:
    """As OpenTofu loads them: x.tofu in place of x.tf."""
    shadowed = set(map(terraform_twin, paths))
    return [path for path in paths if path not in shadowed]


def is_loaded(path: str) -> bool:
    return path.endswith(SUFFIXES) and not path.rpartition("/")[2].startswith(".")


def is_json(path: str) -> bool:
    return path.endswith(".json")


def is_override(path: str) -> bool:
    stem = path.removesuffix(".json").rpartition(".")[0]
    return stem.endswith(("/override", "_override")) or stem == "override"


def terraform_twin(path: str) -> str | None:
    """The name of the file that Terraform would load where OpenTofu loads this one."""
    stem, _, ending = path.rpartition(".tofu")
    return f"{stem}.tf{ending}" if ending in ("", ".json") else None


def local_folder(folder: str, source: str) -> str:
    joined = posixpath.normpath(posixpath.join(folder, source))
    return "" if joined == "." else joined


class File:
    """A parsed file. A JSON one is read as the HCL that says the same."""

    def __init__(self, source: Source) -> None:
        text = source.text
        if is_json(source.path):
            from codemods.terraform.json_syntax import as_hcl

            text = as_hcl(source)
        try:
            self.document = hcl.parse(text, source.path)
        except hcl.ParseError as error:
            line = None if is_json(source.path) else error.line
            raise FileError(source.path, line, error.message) from None
        for block in self.document.blocks() if _MAY_HAVE_PREFIX.search(text) else ():
            drop_resource_prefixes(block)

    @cached_property
    def blocks(self) -> dict[tuple[str, ...], list[hcl.Block]]:
        """The top-level blocks, by their type and by each leading run of their labels."""
        keys = ((block, (block.type, *block.labels)) for block in self.document.blocks())
        return grouped((key[: end + 1], block) for block, key in keys for end in range(len(key)))


read_file = lru_cache(maxsize=64)(File)


def parse(source: Source) -> hcl.Document:
    return read_file(source).document


def drop_resource_prefixes(code: hcl.Block | hcl.Expression) -> None:
    """Have `resource.TYPE.NAME` read as `TYPE.NAME`, so that nothing after this can miss it."""
    for reference in hcl.references(code) if _MAY_HAVE_PREFIX.search(code.text) else ():
        if reference.root == "resource" and len(reference.names) > 2:
            reference.root, reference.steps = reference.names[1], reference.steps[1:]
