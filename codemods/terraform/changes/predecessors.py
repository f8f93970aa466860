"""Which module at the base a module was, and what a call's source comes to."""

import posixpath
from collections import Counter
from collections.abc import Iterator
from fnmatch import fnmatchcase

import hcl_rewrite as hcl
from codemods import catalogue
from codemods.terraform.files import local_folder, module_files
from codemods.terraform.module import Module, address

CallPath = tuple[str, ...]  # the names of the calls that lead to a block, then its own


def predecessor(module: Module) -> Module | None:
    """The same folder at the base or, if it is new, a folder that was moved here."""
    base = module.base
    if base is None or base.paths:
        return base
    renamed = module.project.renamed()
    if renamed.keys().isdisjoint(module.paths):
        return None
    # Any two modules have much the same `versions.tf`, so only files with resources count.
    paths = dict.fromkeys(block.document.path for block in managed_blocks(module))
    origins = Counter(posixpath.dirname(renamed[path]) for path in paths if path in renamed)
    for folder, files in origins.most_common(1):
        old = base.at(folder)
        most = 2 * files >= min(len(old.paths), len(paths))
        if most and not module_files(module.project, folder):
            return old
    return None


def kind_of(module: Module, block: hcl.Block) -> str:
    """A resource's type. For a call, its source less the version, the same from any folder."""
    if block.type != "module":
        return block.labels[0]
    source = _source(block)
    if not source.startswith(("./", "../")):
        return source.partition("?")[0]
    child = module.at(local_folder(module.folder, source))
    return "./" + (predecessor(child) or child).folder


def manages_nothing(kind: str) -> bool:
    return any(fnmatchcase(kind, glob) for glob in catalogue.general().modules_without_resources)


def contents(
    module: Module, call: hcl.Block, above: frozenset[Module] = frozenset()
) -> Iterator[tuple[CallPath, str]]:
    """The path and kind of each block in a local call, at any depth."""
    if (child := module.child(call)) is None or child in above:
        return
    for block in managed_blocks(child):
        yield (address(call), address(block)), kind_of(child, block)
        for path, kind in contents(child, block, above | {child}):
            yield (address(call), *path), kind


def revision_of(call: hcl.Block) -> str:
    """The `ref=...` of a remote source."""
    return _source(call).partition("?")[2]


def managed_blocks(module: Module) -> list[hcl.Block]:
    return [*module.resources(), *module.calls]


def _source(call: hcl.Block) -> str:
    source = call.value("source")
    return (source.string or source.text) if source else ""
