"""Carries each comment of a setting to the new code, once."""

from collections.abc import Iterable, Sequence

import hcl_rewrite as hcl
from codemods.catalogue import scanners
from codemods.engine.findings import Edit


def owner_comments(item: hcl.Item, words: Sequence[str]) -> list[hcl.Node]:
    """A scanner's comments in and above an inline setting that are about its resource."""

    def is_about_another_thing(comment: hcl.Node) -> bool:
        checks = scanners.checks_ignored(comment.text)
        return any(not any(word.lower() in check for word in words) for check in checks)

    return [
        comment
        for comment in item.document.comments_in(item.with_comments)
        if scanners.covers_resource(comment.text)
        or (comment.line <= item.line and is_about_another_thing(comment))
    ]


def introduction(item: hcl.Item, words: Iterable[str]) -> list[hcl.Node]:
    """The comments that a blank line parts from a setting, if they have one of the words."""
    apart = _comments_apart(item)
    text = " ".join(comment.text for comment in apart).lower()
    names_it = any(word.lower() in text for word in words)
    is_code = any(mark in text for mark in ("{", " = "))
    is_for_a_scanner = scanners.covers_resource(text) or scanners.checks_ignored(text)
    return apart if names_it and not is_code and not is_for_a_scanner else []


def removal(item: hcl.Item, words: Sequence[str], keep_comments: bool) -> list[Edit]:
    """Removes a setting. Where no resource takes its comments, they stay."""
    document = item.document
    kept = (
        document.comments_in(item.with_comments) if keep_comments else owner_comments(item, words)
    )
    (edit,) = hcl.remove(item)
    edit = edit._replace(text="".join(f"{comment.text}\n" for comment in kept))
    if not keep_comments and (moved := introduction(item, words)):
        edit = edit._replace(start=document.line_start(moved[0].start))
    return [edit._replace(end=_past_spare_lines(item, edit.end))]


def _past_spare_lines(item: hcl.Item, end: int) -> int:
    """Blank lines below a setting go with it, but for one that parts what is left."""
    rest = item.document.content[end : item.parent.end]
    following = rest.lstrip()
    blank_lines = rest[: len(rest) - len(following)].splitlines(keepends=True)
    blank_lines = [line for line in blank_lines if line.endswith("\n")]
    return end + sum(map(len, blank_lines if following == "}" else blank_lines[:-1]))


def _comments_apart(item: hcl.Item) -> list[hcl.Node]:
    """Those between an item and the one before it, that belong to neither."""
    parent, document = item.parent, item.document
    assert isinstance(parent, hcl.Block)
    at = parent.items.index(item)
    start = parent.items[at - 1].end if at else parent.body_start
    between = hcl.Node(document, start, item.with_comments.start)
    return [comment for comment in document.comments_in(between) if document.starts_line(comment)]


class Comments:
    def __init__(self, staying: Iterable[hcl.Node]) -> None:
        self._taken = set(staying)

    def above(self, items: Iterable[hcl.Item]) -> list[str]:
        return self._take(comment for item in items for comment in item.comments_above)

    def opening(self, block: hcl.Block) -> list[str]:
        """Those that open a block's body and are about all of it."""
        return self._take(_comments_apart(block.items[0])) if block.items else []

    def beside(self, attributes: Iterable[hcl.Attribute]) -> str | None:
        found = (attribute.comment_beside for attribute in attributes)
        return " ".join(self._take(filter(None, found))) or None

    def after_brace(self, block: hcl.Block) -> str | None:
        first = block.items[0].start if block.items else block.end
        opening = hcl.Node(block.document, block.body_start, first)
        found = (x for x in block.document.comments_in(opening) if x.line == opening.line)
        return " ".join(self._take(found)) or None

    def around(self, item: hcl.Expression, listed: hcl.Expression) -> tuple[list[str], str | None]:
        """Those above an item of a list, and those beside it."""
        document = item.document
        start = max((x.end for x in listed.children if x.end <= item.start), default=listed.start)
        found = document.comments_in(listed)
        above = (x for x in found if start <= x.start < item.start and document.starts_line(x))
        beside = (x for x in found if x.start >= item.end and x.line == item.end_line)
        return self._take(above), " ".join(self._take(beside)) or None

    def copied(self, old: hcl.Node, code: str) -> None:
        """Notes that comments inside some code went along with its text."""
        self._take(x for x in old.document.comments_in(old) if x.text in code)

    def rest(self, item: hcl.Item) -> list[str]:
        """Those in and around an item that have found no other place."""
        return self._take(item.document.comments_in(item.with_comments))

    def _take(self, comments: Iterable[hcl.Node]) -> list[str]:
        fresh = [comment for comment in comments if comment not in self._taken]
        self._taken.update(fresh)
        return [comment.text for comment in fresh]
