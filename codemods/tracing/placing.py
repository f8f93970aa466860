"""What all adapters' `Placement`s do alike. An adapter reads and writes the statements."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, count
from typing import Generic, Protocol, Self, TypeVar

from codemods.catalogue.scanners import covers_resource
from codemods.engine.findings import Declined, Edit
from codemods.pulumi.dialect import Dialect
from codemods.pulumi.expressions import Expression
from codemods.pulumi.layout.lines import Comment, Lines
from codemods.pulumi.new_code import ALWAYS, Assignment, Condition, NewCode, Verbatim
from codemods.pulumi.resources import Resource
from codemods.pulumi.spelling import snake


class File(Lines, Protocol):
    @property
    def path(self) -> str: ...


class Code(Protocol):
    @property
    def file(self) -> File: ...
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def parent(self) -> Self: ...


L = TypeVar("L", bound=Code)


class Site(Protocol[L]):
    """The statement that makes a resource."""

    kind: str
    statement: L
    holder: str
    is_optional: bool

    def edits(
        self, changes: Sequence[Edit] = (), before: Sequence[str] = (), after: Sequence[str] = ()
    ) -> list[Edit]: ...


class Placing(ABC, Generic[L]):
    dialect: Dialect

    def __init__(self, site: Site[L]) -> None:
        self.holder = Verbatim(site.holder)
        self.exists = Condition.of(not site.is_optional or self.holder)
        self._place = site
        self._anchor = site.statement
        self._doomed: dict[L, list[L]] = defaultdict(list)
        self._staying: dict[L, list[str]] = defaultdict(list)
        self._replaced: dict[tuple[int, int], str] = {}
        self._above: list[str] = []
        self._below: list[str] = []
        self._edits: list[Edit] = []

    def condition_of(self, argument: Expression) -> Condition:
        return ALWAYS

    def is_spoilt(self, values: Sequence[Expression]) -> bool:
        return self.holder.text in self._names_read(values)

    def move_below(
        self, other: Resource, users: Sequence[Resource], values: Sequence[Expression]
    ) -> None:
        later = self._neighbour_with(other)
        if later is None or later.end <= self._anchor.end:
            return
        places = (each.call.position for each in users)
        if any(path == later.file.path and offset <= later.end for path, offset in places):
            return
        if self._can_wait_for(later, {*self._names_read(values), self.holder.text}):
            self._anchor = later

    def run_first(self, argument: Expression, variable: Verbatim) -> None:
        if (span := _span(self._unwrap(argument))) not in self._replaced:
            self._replaced[span] = variable.text
            self._above += self._lines([Assignment(variable, Verbatim.of(argument))])

    def move(
        self,
        argument: Expression,
        statements: Sequence[NewCode],
        rewrites: Mapping[Expression, NewCode],
        copied: Sequence[Expression],
        flag: str | None,
    ) -> None:
        site, item = self._place, self._own_item(self._unwrap(argument))
        if item is None:
            raise Declined(
                "The setting comes in with arguments that are shared, or put together step by "
                f"step. Write it out among the {site.kind}'s own arguments."
            )
        if flag is None:
            self._doomed[item.parent].append(item)
        else:
            self._replaced[_span(item)] = self._flag(item, flag)
        olds = {self._unwrap(old): code for old, code in rewrites.items()}
        rewritten = {old: self._in_place_of(old, code) for old, code in olds.items()}
        self._replaced |= {_span(old): code for old, code in rewritten.items()}
        own = self._comments(item)
        lines = self._lines(statements, [(item.file.starts_line(at), x) for at, x in own])
        sources = [*map(self._unwrap, copied), item, *rewritten]
        comments = self._left_over(sources, "\n".join((*lines, *rewritten.values())))
        staying = [text for _, text in own if covers_resource(text)]
        comments = [text for text in comments if text not in staying]
        if flag is None:
            self._staying[item.parent] += staying
        else:  # The argument's line stays, with the comments around it.
            inner = [text for _, text in item.file.comments(item.start, item.end)]
            self._note([each for each in staying if each in inner])
        if lines:
            self._below += ["", *comments, *lines]
        else:  # With no statement to go with, a comment stays with the resource.
            self._note(comments)

    def edits(self, others: Sequence[Edit] = ()) -> list[Edit]:
        """With the others, some of which may be in a statement that is written anew."""
        site, file = self._place, self._anchor.file
        changes = [file.edit(*span, code) for span, code in self._replaced.items()]
        changes += (each for each in others if each.path == file.path)
        for around, items in self._doomed.items():
            changes += self._without(items, self._staying[around])
        if self._below and self._anchor is site.statement:
            changes = site.edits(changes, self._above, self._below)
        elif self._below:
            below = self._insert_after(self._anchor, self._below)
            changes = [*site.edits(changes, self._above), *below]
        return [*self._edits, *changes, *(each for each in others if each.path != file.path)]

    def _names_read(self, values: Sequence[Expression]) -> set[str]:
        here = (each for each in map(self._unwrap, values) if each.file is self._anchor.file)
        return {name for each in here for name in self._names_in(each)}

    def _left_over(self, sources: Iterable[L], new_code: str) -> list[str]:
        """The comments of arguments, statements or expressions that the new code lacks."""
        found = dict.fromkeys((x.file.path, *one) for x in sources for one in self._comments(x))
        seen: Counter[str] = Counter()
        missing = []
        for _, _, text in found:
            seen[text] += 1
            if seen[text] > self._times_in(new_code, text):
                missing.append(text)
        return missing

    @abstractmethod
    def _unwrap(self, value: Expression, /) -> L: ...

    @abstractmethod
    def _names_in(self, value: L) -> set[str]: ...

    @abstractmethod
    def _neighbour_with(self, other: Resource) -> L | None:
        """The statement that makes it, in the block of this one's."""

    @abstractmethod
    def _can_wait_for(self, later: L, names: set[str]) -> bool:
        """Whether the code surely gets past that statement, with these variables as they were."""

    @abstractmethod
    def _own_item(self, value: L) -> L | None:
        """Its keyword or entry, if the resource gets that on every run, and nothing else does."""

    @abstractmethod
    def _flag(self, item: L, name: str) -> str: ...

    @abstractmethod
    def _in_place_of(self, old: L, code: NewCode) -> str: ...

    @abstractmethod
    def _lines(
        self, statements: Sequence[NewCode], comments: Sequence[tuple[bool, str]] = ()
    ) -> list[str]:
        """They take over the linters' among the comments, which say if they have a line."""

    @abstractmethod
    def _comments(self, source: L) -> list[Comment]: ...

    @abstractmethod
    def _times_in(self, code: str, comment: str) -> int: ...

    @abstractmethod
    def _note(self, comments: Sequence[str]) -> None:
        """Put them above the resource."""

    @abstractmethod
    def _without(self, items: Sequence[L], staying: Sequence[str]) -> list[Edit]: ...

    @abstractmethod
    def _insert_after(self, statement: L, lines: Sequence[str]) -> list[Edit]: ...


def _span(code: Code) -> tuple[int, int]:
    return code.start, code.end


def no_room(kind: str) -> Declined:
    return Declined(
        f"The {kind} is made inside an expression or a line that no statement can follow. "
        "Assign it to a variable, on a line of its own."
    )


def kind_beside(type_: str, kind: str) -> str:
    """A word for a resource of this type, next to one of that kind."""
    return snake(type_.rpartition(".")[2].removesuffix("V2")).removeprefix(f"{kind}_")


def name_from(logical_name: str, kind: str) -> str:
    """In snake case, for a resource that has no variable."""
    text = snake(logical_name)
    words = "".join(char if char.isascii() and char.isalnum() else " " for char in text).split()
    name = "_".join(words if set(kind.split("_")) & set(words) else [*words, kind])
    return name if name.isidentifier() else kind


def first_free(wishes: Sequence[str], joint: str, is_free: Callable[[str], bool]) -> str:
    """One of them, or else the first with a number."""
    numbered = (f"{wishes[0]}{joint}{number}" for number in count(2))
    return next(filter(is_free, chain(wishes, numbered)))
