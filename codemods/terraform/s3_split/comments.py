"""Carries each comment of a setting to the new code, once."""

from collections.abc import Iterable

import hcl_rewrite as hcl

# Checkov's suppressions apply to the resource that holds them, wherever in it they stand.
_ABOUT_THE_BUCKET = ("checkov:skip=", "bridgecrew:skip=")


def bucket_comments(item: hcl.Item) -> list[hcl.Node]:
    """Those above an inline setting that must stay with the bucket."""
    return [x for x in item.comments_above if any(word in x.text for word in _ABOUT_THE_BUCKET)]


class Comments:
    def __init__(self, settings: Iterable[hcl.Item]) -> None:
        self._taken = {comment for item in settings for comment in bucket_comments(item)}

    def above(self, items: Iterable[hcl.Item]) -> list[str]:
        return self._take(comment for item in items for comment in item.comments_above)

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
