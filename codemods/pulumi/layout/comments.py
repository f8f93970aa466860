"""The comments that an entry of new code takes over from those that it was made from."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from codemods.catalogue.scanners import covers_resource
from codemods.pulumi.layout.lines import Comment, Lines


class Entry(NamedTuple):
    """An argument, an element or an entry of an object, with its comments."""

    code: str
    above: Sequence[str] = ()
    beside: Sequence[str] = ()

    @property
    def has_comments(self) -> bool:
        return bool(self.above or self.beside)

    def inheriting(
        self, directives: Iterable[tuple[bool, str]], all_: Iterable["Entry"]
    ) -> "Entry":
        """With those that none of the entries has. Each says whether it has a line of its own."""
        written = "\n".join(x for each in all_ for x in (each.code, *each.above, *each.beside))
        left = [each for each in directives if each[1] not in written]
        above = [*self.above, *(text for is_alone, text in left if is_alone)]
        return Entry(self.code, above, [*(x for is_alone, x in left if not is_alone), *self.beside])


class Comments:
    """Hands each comment out once."""

    def __init__(self, is_directive: Callable[[str], bool]) -> None:
        self._is_directive = is_directive
        self._placed: set[tuple[Lines, int]] = set()

    def entry(self, code: str, origins: Sequence[tuple[Lines, list[Comment]]]) -> Entry:
        above: list[str] = []
        beside: list[str] = []
        for file, comments in origins:
            for offset, text in comments:
                if (file, offset) not in self._placed and not covers_resource(text):
                    self._placed.add((file, offset))
                    is_crowded = len(origins) > 1 and not self._is_directive(text)
                    (above if file.starts_line(offset) or is_crowded else beside).append(text)
        return Entry(code, above, beside)
