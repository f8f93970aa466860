"""Comments that silence a security scanner, and what they reach."""

# These apply to the resource that holds them, wherever in it they stand.
_OF_THE_RESOURCE = ("checkov:skip=", "bridgecrew:skip=", "cortex:skip=", "ts:skip=")
# These apply to the code below or beside them, and name the checks that they turn off.
_OF_THE_LINE = ("tfsec:ignore:", "trivy:ignore:")


def covers_resource(comment: str) -> bool:
    return any(mark in comment for mark in _OF_THE_RESOURCE)


def checks_ignored(comment: str) -> list[str]:
    """The ids that a comment names, with any expiry or parameter, in lower case."""
    words = comment.lower().split()
    return [word.partition(mark)[2] for word in words for mark in _OF_THE_LINE if mark in word]
