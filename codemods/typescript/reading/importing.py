"""Where other files take a module's exports, whatever they call them there."""

from collections.abc import Iterator
from typing import NamedTuple

from codemods.pulumi.adapter.files import per_file
from codemods.typescript.reading.file import TypeScriptFile
from codemods.typescript.reading.located import Located
from codemods.typescript.reading.scopes import Import, required
from codemods.typescript.reading.usage import importers_of


class Taking(NamedTuple):
    parts: tuple[str, ...]  # the export that is taken, or none for the whole module
    place: Located  # the expression that has it; or the file, which exports it again
    passed_on_as: tuple[str, ...] | None = None


@per_file
def takings_from(file: TypeScriptFile) -> list[Taking]:
    return [each for other in importers_of(file) for each in _takings(file, other)]


def _takings(file: TypeScriptFile, other: TypeScriptFile) -> Iterator[Taking]:
    def is_meant(module: Import) -> bool:
        return not module.is_type_only and other.module_path(module.specifier) == file.path

    def parts_of(module: Import) -> tuple[str, ...]:
        is_whole = module.parts == ("default",) and "default" not in file.exports.named
        return () if is_whole else module.parts

    top = Located(other, other.module)
    for binding in other.scopes.imports:
        if (module := binding.imported) and not binding.source and is_meant(module):
            yield from (Taking(parts_of(module), top.at(x)) for x in other.scopes.uses(binding))
    for call in other.nodes("call_expression"):
        if (module := required(call)) and is_meant(module):
            yield Taking((), top.at(call))
    yield from (Taking((), top, ()) for each in other.exports.stars if is_meant(Import(each)))
    for name, (binding, *_) in other.exports.named.items():
        if (module := binding.imported) and not binding.source and is_meant(module):
            yield Taking(parts_of(module), top, (name,))
