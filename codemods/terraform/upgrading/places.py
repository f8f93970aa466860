"""Where a row's path leads inside a block, and what the values there may be."""

from collections.abc import Collection, Iterator, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.catalogue.upgrades.changes import Condition
from codemods.catalogue.upgrades.cures import Scalar
from codemods.terraform.extraction.presence import Term, Undecided
from codemods.terraform.extraction.view import Content
from codemods.terraform.graph import BodyItem
from codemods.terraform.module import Module, blocks_around, items_setting, name_of
from codemods.terraform.origins import outcomes, strings
from codemods.terraform.values import each_of, text_or_none

META = ("lifecycle", "depends_on", "provisioner", "connection", "timeouts")


class Place(NamedTuple):
    """One argument of one block, which for a dynamic block is its `content`."""

    body: hcl.Block
    name: str

    @property
    def items(self) -> list[BodyItem]:
        return items_setting(self.body, self.name)

    @property
    def attribute(self) -> hcl.Attribute | None:
        return self.body.attributes.get(self.name)

    @property
    def blocks(self) -> list[hcl.Block]:
        return [item for item in self.items if isinstance(item, hcl.Block)]


def places(block: hcl.Block, path: str) -> list[Place]:
    """In a path, `*` is any block, and `**` any number of them."""
    *within, name = path.split(".")
    return [Place(body, name) for body in dict.fromkeys(_bodies(block, within))]


def content_of(block: hcl.Block) -> hcl.Block:
    return (block.type == "dynamic" and block.block("content")) or block


def scope_in(module: Module, body: hcl.Block) -> Content:
    """A block's body, with the iterators that are bound around it."""
    scope, (top, *inner) = module.memo(Undecided), [*blocks_around(body), body]
    names = dict(scope.any_instance(top))
    for block in (each for each in inner if each.type == "dynamic" and each.labels):
        if collection := block.value("for_each"):
            names[hcl.iterator_name(block)] = each_of(scope.evaluate(collection, names))
    return Content(body, module, names)


def term_of(module: Module, attribute: hcl.Attribute) -> Term:
    assert isinstance(attribute.parent, hcl.Block)
    return Term(attribute.value, module, scope_in(module, attribute.parent).names)


def branches_giving(term: Term, texts: Collection[str]) -> Iterator[hcl.Expression]:
    """The parts of a value that may be one of the texts. One that its condition reads is tested."""
    if strings(term.value).isdisjoint(texts):
        return
    choice = term.module.resolve(term.expression).unwrapped
    if not isinstance(choice, hcl.Conditional):
        yield term.expression
        return
    tested = {each.text for each in choice.condition.walk()}
    untested = (
        x for x in choice.children[1:] if isinstance(x, hcl.Literal) or x.text not in tested
    )
    found = [each for branch in untested for each in branches_giving(term.at(branch), texts)]
    yield from found if term.expression.contains(choice) else [term.expression] * bool(found)


def holds(module: Module, block: hcl.Block, condition: Condition) -> bool | None:
    """None where the code doesn't show it."""
    found = _answers(module, block, condition)
    return False if {False} in found else True if all(x == {True} for x in found) else None


def seems_to_hold(module: Module, block: hcl.Block, condition: Condition) -> bool:
    """For all the values that the code shows, such as a variable's default."""
    return all(each - {None} == {True} for each in _answers(module, block, condition))


def _answers(module: Module, block: hcl.Block, condition: Condition) -> list[set[bool | None]]:
    """For each argument, over the values that it may have. Of several blocks, any one will do."""
    answers: list[set[bool | None]] = []
    for path, wanted in condition.items():
        found = [_is_among(module, place, wanted) for place in places(block, path)]
        open_ones = [each for each in found if each != {False}]
        answers.append(
            {True} if {True} in found else set().union(*open_ones) or {not found and None in wanted}
        )
    return answers


def _is_among(module: Module, place: Place, wanted: Sequence[Scalar]) -> set[bool | None]:
    if place.attribute is None:
        return {("*" if place.blocks else None) in wanted}
    patterns = [text for text in map(text_or_none, wanted) if text is not None]

    if any("(" in glob for glob in patterns):
        code = module.resolve(place.attribute.value).text
        return {any(fnmatchcase(code, glob) for glob in patterns)}

    def matches(value: object) -> bool | None:
        if value is None or patterns in ([], ["*"]):
            return None in wanted if value is None else bool(patterns) and value != ""
        text = text_or_none(value) if isinstance(value, str | int) else None
        return None if text is None else any(fnmatchcase(text, glob) for glob in patterns)

    return set(map(matches, outcomes(term_of(module, place.attribute).value)))


def _bodies(body: hcl.Block, within: Sequence[str]) -> Iterator[hcl.Block]:
    if not within:
        yield body
        return
    first, *rest = within
    if first == "**":
        yield from _bodies(body, rest)
    for block in body.blocks():
        if name_of(block) == first or (first.startswith("*") and block.type not in META):
            yield from _bodies(content_of(block), within if first == "**" else rest)
