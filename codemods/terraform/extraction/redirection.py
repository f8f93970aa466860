"""Points the reads of a resource's attributes at the resource that took those over."""

from collections.abc import Collection
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.engine.findings import Edit
from codemods.terraform.extraction.extract import Extraction
from codemods.terraform.extraction.presence import is_switch
from codemods.terraform.extraction.repeats import indexed
from codemods.terraform.graph import Use, uses_from
from codemods.terraform.instances import repetition
from codemods.terraform.module import Module, address
from codemods.terraform.names import names_in, unused
from codemods.terraform.reads import Read, parents_in, reads_of

# With these around it, a list that lacks the owner's null is as good as one that has it.
_TAKE_AN_EMPTY_LIST = frozenset({"compact", "concat", "join", "one"})


class _Spelling(NamedTuple):
    """How a read picks its instance."""

    reference: hcl.Traversal  # to the owner, or to a local that holds just that
    code: hcl.Node  # up to the attribute's name
    key: str | None = None  # None if there is just one instance, or all are read
    every: bool = False  # it gives a list over the instances
    swappable: bool = True  # the reference serves only to read this attribute
    setup: tuple[Edit, ...] = ()  # what `key` needs
    inside: hcl.Expression | None = None  # the expression around the code


class Redirection:
    def __init__(self, module: Module, owner: hcl.Block) -> None:
        self._module = module
        self._owner = owner
        self._repetition = repetition(module, owner)
        self.reads = reads_of(module, [owner])

    def of(self, attributes: Collection[str]) -> list[Read]:
        return [read for read in self.reads.named if read.attribute in attributes]

    def edits(self, attributes: Collection[str], to: Extraction) -> tuple[list[Edit], list[Read]]:
        """The edits, and the reads that they leave as they are."""
        edits, left = [], []
        for_every_instance = not to.repeat.condition
        for read in self.of(attributes):
            found = self._spelling(read)
            if found and found.swappable and (for_every_instance or self._takes_fewer(found)):
                edits += hcl.replace(found.reference.prefix(1), to.address)
            elif found and (
                code := self._by_key(found, read.attribute, to.address, for_every_instance)
            ):
                edits += [*found.setup, *hcl.replace(found.code, code)]
            else:
                left.append(read)
        return edits, left

    def uses(self, attributes: Collection[str]) -> list[Use]:
        return [use for x in self.of(attributes) for use in uses_from(x.module, [x.argument])]

    def _spelling(self, read: Read) -> _Spelling | None:
        """None for a read that is further from the owner than we can rewrite."""
        trail = [x for x in read.trail if not isinstance(x, hcl.Parens | hcl.Template)]
        key = None
        while len(trail) > 2 and self._is_alias(*trail[:2]) and isinstance(trail[0], hcl.Traversal):
            key = next((step.key.text for step in trail[0].steps if step.key), key)
            trail = trail[2:]
        reference, site = trail[0], trail[-1]
        ours = (
            read.module is self._module and read.name.document.path not in self._module.side_sources
        )
        if not ours or not isinstance(reference, hcl.Traversal) or reference.root == "self":
            return None
        if not isinstance(site, hcl.Traversal | hcl.Access):
            return None
        steps = [step for step in site.steps if step.start < read.name.end]
        code = hcl.Node(site.document, site.start, steps[-1].end)
        found = _Spelling(reference, code, inside=parents_in(read.argument).get(site))
        match trail[1:]:
            case []:
                selector = steps[1] if len(steps) > 2 else None
                every = selector is not None and selector.is_splat
                found = found._replace(key=_key_in(selector), every=every)
            case [hcl.Call(name="element" | "one" | "values"), hcl.Access()]:
                found = found._replace(every=steps[0].is_splat)
            case [hcl.Call(name="values"), hcl.ForExpr() as loop, hcl.Traversal()]:
                found = found._replace(swappable=self._serves_only(read, loop))
            case [hcl.ForExpr() as loop, hcl.Traversal()] if len(reference.steps) == 1:
                loop_key, setup = _key_of(loop)
                found = found._replace(
                    key=loop_key, setup=setup, swappable=self._serves_only(read, loop)
                )
            case [hcl.Attribute(name="for_each", parent=holder), hcl.Traversal(root=each)] if (
                len(reference.steps) == 1
            ):
                found = found._replace(key=f"{each}.key", swappable=self._serves_only(read, holder))
            case _:
                return None
        return found._replace(key=key, swappable=False) if key else found

    def _is_alias(self, reference: hcl.Node, local: hcl.Node) -> bool:
        return (
            isinstance(local, hcl.Attribute)
            and isinstance(reference, hcl.Traversal)
            and self._module.locals.get(local.name) is local
            and not any(step.is_splat for step in reference.steps)
        )

    def _serves_only(self, read: Read, loop: hcl.Node) -> bool:
        """Whether a loop over the owner's instances reads nothing else of them."""
        others = (x for x in self.reads.named if x.trail[:-1] == read.trail[:-1])
        whole = (x for x in self.reads.carriers if loop.contains(x) and x not in read.trail)
        return all(x.attribute == read.attribute for x in others) and not any(whole)

    def _takes_fewer(self, found: _Spelling) -> bool:
        """Whether a read copes with a new resource that has no instance where the owner has one."""
        if not isinstance(found.inside, hcl.Call):
            return False
        if found.inside.name == "try":
            return found.key is not None and found.inside.arguments[-1] is not found.reference
        own = self._repetition
        switched = own is not None and own.by == "count" and is_switch(own.code) is not None
        return found.every and switched and found.inside.name in _TAKE_AN_EMPTY_LIST

    def _by_key(
        self, found: _Spelling, name: str, new: str, for_every_instance: bool
    ) -> str | None:
        owner, key = address(self._owner), found.key
        by = self._repetition.by if self._repetition and self._repetition.by != "enabled" else None
        if found.every and key:
            return None
        if found.every:
            if by is None:
                return None if self._repetition else f"[try({new}[0].{name}, null)]"
            key, keys = (
                ("i", f"range(length({owner}))") if by == "count" else ("key", f"keys({owner})")
            )
            return f"[for {key} in {keys} : try({new}[{key}].{name}, null)]"
        if key is None and by:
            return None
        if for_every_instance:
            return f"{indexed(new, key)}.{name}"
        return f"try({indexed(new, key or '0')}.{name}, null)"


def _key_in(selector: hcl.Step | None) -> str | None:
    if selector is None or selector.is_splat:
        return None
    return selector.key.text if selector.key else hcl.quote(selector.name or "")


def _key_of(loop: hcl.ForExpr) -> tuple[str, tuple[Edit, ...]]:
    """The loop's variable for its key, and the edit that gives it one if it has none."""
    *keys, element = loop.variables
    if keys:
        return keys[0], ()
    key = unused("key", names_in([loop]))
    intro = hcl.Node(loop.document, loop.start, loop.collection.start)
    at = intro.start + intro.text.index(element, intro.text.index("for") + len("for"))
    return key, (Edit(loop.document.path, at, at, f"{key}, "),)
