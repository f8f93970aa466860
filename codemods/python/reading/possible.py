"""The uses that a name may have. `usage` gives only those that the code proves."""

from collections.abc import Iterator

import libcst as cst

from codemods.python.reading.declarations import ancestry
from codemods.python.reading.file import PythonFile
from codemods.python.reading.located import Definition, Located
from codemods.python.reading.usage import class_of, references_to


def possible_references(definition: Definition) -> Iterator[Located]:
    """Also through objects of an unknown class, and from other programs of the project."""
    file, place, word = definition.file, definition.place, definition.name.removeprefix("self.")
    home = None if isinstance(definition.node, cst.Param) else place.scope.node
    if "." in definition.name or isinstance(home, cst.ClassDef):
        yield from attribute_reads(file, word, place.enclosing(cst.ClassDef))
        return
    yield from references_to(definition)
    if home is not file.module:
        return
    for other in _users(file, word):
        aliases = (x.name for x in other.scopes.imports if (x.imported or "").endswith(f".{word}"))
        names = (
            read for name in dict.fromkeys((word, *aliases)) for read in other.scopes.reads(name)
        )
        for read in (Located(other, node) for node in (*names, *other.scopes.attributes(word))):
            if read.definition == definition or _may_import(read, definition):
                yield read


def attribute_reads(home: PythonFile, name: str, cls: Located | None) -> Iterator[Located]:
    """Each `thing.name` and `getattr(thing, "name")` where the thing may be of the class."""
    for file in _users(home, name):
        reads = [(Located(file, x), Located(file, x.value)) for x in file.scopes.attributes(name)]
        for call in (Located(file, each).parent for each in file.scopes.reads("getattr")):
            if len(call.members) > 1 and call.members[1].string in (name, None):
                reads.append((call, call.members[0]))
        yield from (read for read, owner in reads if _may_be_a(owner, cls))


def _users(home: PythonFile, word: str) -> Iterator[PythonFile]:
    paths = dict.fromkeys((home.path, *home.program.users_of(home.path, word)))
    return home.files.parsed(paths)


def _may_import(read: Located, definition: Definition) -> bool:
    """An import of a name that its module binds several times leads to no one definition."""
    file, name, imported = read.file, definition.name, read.lookup(read.dotted.partition(".")[0])
    ending = read.dotted.partition(".")[2]
    paths = (".".join(filter(None, (each.imported, ending))) for each in imported if each.imported)
    modules = [path.removesuffix(f".{name}") for path in paths if path.endswith(f".{name}")]
    modules += [] if imported else [x.imported or "" for x in file.scopes.named("*")]
    return any(file.module_path(module) == definition.file.path for module in modules)


def _may_be_a(thing: Located, cls: Located | None) -> bool:
    if known := class_of(thing):
        return cls is None or _derives(known, cls) or _derives(cls, known)
    is_foreign = thing.qualified_name or thing.resolved().callee.startswith("pulumi")
    return cls is None or not is_foreign


def _derives(cls: Located, base: Located) -> bool:
    return any(each.node is base.node for each in ancestry(cls))
