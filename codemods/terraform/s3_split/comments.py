"""Carries each comment of a setting to the new code, once."""

from collections.abc import Iterable

import hcl_rewrite as hcl
from codemods.catalogue.s3.settings import Setting

# Checkov's suppressions apply to the resource that holds them, wherever in it they stand.
_ABOUT_THE_BUCKET = ("checkov:skip=", "bridgecrew:skip=")


def bucket_comments(item: hcl.Item) -> list[hcl.Node]:
    """Those above an inline setting that must stay with the bucket."""
    return [x for x in item.comments_above if any(word in x.text for word in _ABOUT_THE_BUCKET)]


def introduction(item: hcl.Item, setting: Setting) -> list[hcl.Node]:
    """The comments that a blank line parts from a setting, if they speak of it."""
    apart = _comments_apart(item)
    text = " ".join(comment.text for comment in apart).lower()
    names_it = setting.title.split()[0].lower() in text or setting.argument in text
    is_code = any(mark in text for mark in ("{", " = ", *_ABOUT_THE_BUCKET))
    return apart if names_it and not is_code else []


def _comments_apart(item: hcl.Item) -> list[hcl.Node]:
    """Those between an item and the one before it, that belong to neither."""
    parent, document = item.parent, item.document
    assert isinstance(parent, hcl.Block)
    at = parent.items.index(item)
    start = parent.items[at - 1].end if at else parent.body_start
    between = hcl.Node(document, start, item.with_comments.start)
    return [comment for comment in document.comments_in(between) if document.starts_line(comment)]


class Comments:
    def __init__(self, settings: Iterable[hcl.Item]) -> None:
        self._taken = {comment for item in settings for comment in bucket_comments(item)}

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

    def copied(self, expression: hcl.Expression, code: str) -> None:
        """Notes that comments inside an expression went along with its text."""
        self._take(x for x in expression.document.comments_in(expression) if x.text in code)

    def rest(self, item: hcl.Item) -> list[str]:
        """Those in and around an item that have found no other place."""
        return self._take(item.document.comments_in(item.with_comments))

    def _take(self, comments: Iterable[hcl.Node]) -> list[str]:
        fresh = [comment for comment in comments if comment not in self._taken]
        self._taken.update(fresh)
        return [comment.text for comment in fresh]
