"""Which resources that keep their state would be replaced, and which may be."""

import re
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from typing import NamedTuple

from codemods import catalogue
from codemods.catalogue.coexistence import coexistence
from codemods.catalogue.holders import holders
from codemods.pulumi.spelling import snake
from codemods.verify.comparison import Continuity, Pair, label
from codemods.verify.forcing_inputs import Input, forcing_inputs, terraform_type
from codemods.verify.recorder.wire import MARK, mark
from codemods.verify.recording import Recording, Registration
from codemods.verify.second_draw import SecondDraw

_OUTPUT = re.compile(rf"({MARK.pattern})(?:-([a-zA-Z0-9]+))?")


class Replaced(NamedTuple):
    pair: Pair
    inputs: list[str]


class Replacements:
    def __init__(
        self, before: Recording, after: Recording, comparison: Continuity, again: SecondDraw
    ) -> None:
        self._before, self._after, self._again = before, after, again
        self._pairs = {mark(x.after.urn): x for x in (*comparison.kept, *comparison.aliased)}
        self._marked = {mark(x.urn): x for x in (*before.resources, *after.resources)}
        self._inputs = {key: forcing_inputs(x, before, after) for key, x in self._pairs.items()}
        self._forced = {
            key: names
            for key, inputs in self._inputs.items()
            if (names := [x.name for x in inputs if x.forces and self._is_sure(key, x)])
        }
        while spread := dict(self._spread()):
            self._forced |= spread

    @property
    def sure(self) -> list[Replaced]:
        forced = ((pair, self._forced.get(key)) for key, pair in self._pairs.items())
        return [Replaced(pair, list(dict.fromkeys(names))) for pair, names in forced if names]

    def doubts(self, is_allowed: Callable[[Pair], bool]) -> Iterator[str]:
        for key, pair in self._pairs.items():
            if key not in self._forced and not is_allowed(pair):
                whys = {x.name: why for x in self._inputs[key] if (why := self._why(x, is_allowed))}
                for name, why in whys.items():
                    yield f"{label(pair.after.urn)} is replaced if {name} changes: {why}"

    def _why(self, found: Input, is_allowed: Callable[[Pair], bool]) -> str:
        if found.forces:
            read = (self._marked.get(each) for each in MARK.findall(f"{found.was} {found.now}"))
            return made_up_cause(self._before, self._after, *filter(None, read))
        # Until that other replacement is allowed, it is the failure.
        sources = (self._pairs[x] for x in MARK.findall(found.now) if x in self._forced)
        source = next((label(x.after.urn) for x in sources if is_allowed(x)), None)
        return found.doubt or (f"it comes from {source}, which is replaced" if source else "")

    def _is_sure(self, key: str, found: Input) -> bool:
        return self._names_another(found) or self._again.confirms_replacement(
            self._pairs[key], found
        )

    def _names_another(self, found: Input) -> bool:
        """Whether it has the id of another resource of the same type, whatever those ids are."""
        was, now = ({*_OUTPUT.findall(text)} for text in (found.was, found.now))
        is_alike = MARK.sub("", found.was) == MARK.sub("", found.now)
        return is_alike and any(
            old[1] == new[1] and _is_identity(old[1]) and self._are_two(old[0], new[0])
            for old in was - now
            for new in now - was
        )

    def _are_two(self, first: str, second: str) -> bool:
        old, new = self._marked.get(first), self._marked.get(second)
        if not old or not new or old.type != new.type or "import_id" in new.options:
            return False
        # One that is gone may have left its name, and so its id, to the other.
        return old.kind == new.kind == "custom" and (first in self._pairs or _has_own_id(new))

    def _spread(self) -> Iterator[tuple[str, list[str]]]:
        """To those that are given the new id of a replaced one."""
        for key, inputs in self._inputs.items():
            if key not in self._forced and (names := [x.name for x in inputs if self._is_new(x)]):
                yield key, names

    def _is_new(self, found: Input) -> bool:
        return any(
            source in self._forced and _is_identity(output) and _has_own_id(self._marked[source])
            for source, output in _OUTPUT.findall(found.now)
        )


def _is_identity(output: str) -> bool:
    name = snake(output)
    is_place = name in holders().placed_by.values()
    return name in catalogue.general().identity_attributes and not is_place


def _has_own_id(resource: Registration) -> bool:
    return any(fnmatchcase(terraform_type(resource), glob) for glob in coexistence().always)


def made_up_cause(before: Recording, after: Recording, *read: Registration) -> str:
    """`read` are the resources whose outputs are in the value."""
    outputs = (f"the outputs of resource {each.name}" for each in read)
    wanted = ", ".join(sorted({*before.stand_ins, *after.stand_ins, *outputs}))
    if not wanted:
        return "the difference may rest on a made-up output, or on chance; see --values"
    return f"the difference may rest on a made-up value; in --values, supply {wanted}"
