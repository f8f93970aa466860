"""Which of an SDK's classes and functions a file may use, and how. This only spares parsing."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from codemods.engine.project import Project
from codemods.engine.source import Source
from codemods.python.folders import Folders
from codemods.python.reading.native import is_too_large, may_pass


def attributes_read(project: Project) -> dict[str | None, set[bytes]]:
    """By the folder of each program. Those of all shared code are under None."""
    folders, found = project.memo(Folders), defaultdict[str | None, set[bytes]](set)
    for path in (each for each in project.code_files if each.endswith(".py")):
        unit = folders.unit_of(path)
        words = re.findall(rb"\.(\w+)", project.tree.read(path) or b"")
        found[unit if folders.is_program(unit) else None].update(words)
    return dict(found)


def named_in(text: str, paths: Iterable[str]) -> Iterator[str]:
    """Of paths such as `pulumi_aws.s3.Bucket`. Longer names count, for its `Args` types."""
    for path in paths:
        home, _, name = path.rpartition(".")
        if name in text and ("." not in home or _may_be_from(text, home, name)):
            yield path


def may_interest(source: Source, path: str, arguments: tuple[str, ...] | None) -> bool:
    """`arguments` is None where any call matters."""
    name = path.rpartition(".")[2]
    if arguments is None or is_too_large(source):
        return True
    return may_pass(source.text, (name, f"{name}_output"), arguments)


def _may_be_from(text: str, home: str, name: str) -> bool:
    module = home.rpartition(".")[2]
    ways = (
        rf"[\s\\]*\.[\s\\]*(?:\w+\.)?{name}",
        rf"(?<={re.escape(home)})(?:\.\w+)?\s+import\b",
        r"\s+as\b",
        rf"(?<=[.=\s]{module})[ \t]*(?:#.*)?$",  # a variable that holds the module
    )
    return re.search(f"{module}(?:{'|'.join(ways)})", text, re.MULTILINE) is not None
