"""Which of an SDK's classes and functions a file may use, and how. This only spares parsing."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from codemods.engine.project import Project
from codemods.engine.source import Source
from codemods.pulumi.spelling import as_class
from codemods.python.folders import Folders
from codemods.python.reading.native import is_too_large, may_pass

_ONLY_WORDS = bytes(x if bytes([x]).isalnum() or x == ord("_") else ord(" ") for x in range(256))


def attributes_read(project: Project) -> dict[str | None, set[bytes]]:
    """By the folder of each program. Those of all shared code are under None."""
    folders, found = project.memo(Folders), defaultdict[str | None, set[bytes]](set)
    for path in (each for each in project.code_files if each.endswith(".py")):
        unit = folders.unit_of(path)
        words = re.findall(rb"\.\s*(\w+)", project.tree.read(path) or b"")
        found[unit if folders.is_program(unit) else None].update(words)
    return dict(found)


class SharedCode:
    """What a program may get from code outside any. Get it with `project.memo(SharedCode)`."""

    def __init__(self, project: Project) -> None:
        folders = project.memo(Folders)
        paths = (each for each in project.code_files if each.endswith(".py"))
        shared = (each for each in paths if not folders.is_program(folders.unit_of(each)))
        data = b"\n".join(project.tree.read(path) or b"" for path in shared)
        self.words = frozenset(data.translate(_ONLY_WORDS).split())
        self.handed_on = handed_on(data)


def handed_on(data: bytes) -> set[str]:
    """What code imports by name or gives a variable, such as `ec2.Eip`. Others can import that."""
    imports = re.findall(rb"from (pulumi_[\w.]+) import (\([^)]*|.*)", data)
    paths = [home + b"." + x for home, names in imports for x in re.findall(rb"\w+", names)]
    paths += re.findall(rb"= ?(\w+\.[\w.]+)[ \t\r]*(?:#.*)?$", data, re.MULTILINE)
    return {short(path.decode()) for path in paths}


def short(path: str) -> str:
    return ".".join(path.split(".")[-2:])


def likely_in(text: str, paths: Iterable[str]) -> list[str]:
    """Of paths such as `pulumi_aws.s3.Bucket`: by their last word, or that of their own types."""
    words = set(re.findall(r"\w+", text))
    words |= {word.removesuffix("_output") for word in words}
    types = "".join(f" {word}" for word in words if word.endswith(("Args", "ArgsDict", "Result")))
    named = ((path, path.rpartition(".")[2]) for path in paths)
    return [path for path, name in named if name in words or f" {as_class(name)}" in types]


def named_in(text: str, paths: Iterable[str]) -> Iterator[str]:
    """Of such paths, those that it may take from their module."""
    for path in paths:
        home, _, last = path.rpartition(".")
        names = (name for name in {last, as_class(last)} if name in text)
        if any("." not in home or _may_be_from(text, home, name) for name in names):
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
