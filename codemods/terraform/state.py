"""Where a deployment keeps its state."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.catalogue.states import states
from codemods.errors import FileError
from codemods.terraform.evaluator import Evaluator
from codemods.terraform.files import is_loaded, parse
from codemods.terraform.module import Module
from codemods.terraform.scope import Scope
from codemods.terraform.terragrunt import UNREAD, TerragruntUnit
from codemods.terraform.values import Value, fixed


class Location(NamedTuple):
    backend: str
    settings: dict[str, Value]  # those that say which state it is, as far as the code gives them
    code: hcl.Item | None  # where it is written, unless it is generated


def of_module(module: Module) -> Location | None:
    """An override file's backend replaces the module's own."""
    blocks = (x for each in module.blocks("terraform") for x in module.versions_of(each))
    return _of_blocks(blocks, Scope(module))


def of_unit(unit: TerragruntUnit) -> Location | None:
    if found := unit.remote_state():
        code, backend, config = found
        return _location(str(backend), config if isinstance(config, dict) else {}, code)
    with suppress(FileError):
        sources = (x for x in unit.files(is_loaded).values() if x and "terraform" in x.text)
        blocks = (block for source in sources for block in parse(source).blocks("terraform"))
        if location := _of_blocks(blocks, Evaluator()):
            return location._replace(code=None)
    return None


def of_settings(document: hcl.Document) -> Location:
    """Of a file for `-backend-config`, which doesn't say what backend it is for."""
    names = {name for each in states().located_by.values() for name in each}
    given = {n: Evaluator().evaluate(a.value) for n, a in document.attributes.items() if n in names}
    return Location("", given, None)


def _of_blocks(settings: Iterable[hcl.Block], evaluator: Evaluator) -> Location | None:
    backends = [x for each in settings for x in each.blocks() if x.type in ("backend", "cloud")]
    if not backends:
        return None
    block = backends[-1]
    bodies = [("", block), *((f"{inner.type}.", inner) for inner in block.blocks())]
    given = {
        prefix + name: fixed(attribute.text)
        if UNREAD in attribute.text
        else evaluator.evaluate(attribute.value)
        for prefix, body in bodies
        for name, attribute in body.attributes.items()
    }
    return _location("".join(block.labels) or block.type, given, block)


def _location(backend: str, given: dict[str, Value], code: hcl.Item) -> Location:
    names = states().located_by.get(backend, ())
    return Location(backend, {x: given[x] for x in names if given.get(x) is not None}, code)
