"""Comments that silence a security scanner, and what they reach."""

# These apply to the resource that holds them, wherever in it they stand.
_OF_THE_RESOURCE = ("checkov:skip=", "bridgecrew:skip=", "cortex:skip=", "ts:skip=")
# These apply to the code below or beside them, and name the checks that they turn off.
_OF_THE_LINE = ("tfsec:ignore:", "trivy:ignore:")
# What the checks on a bucket are about, where their ids don't say.
_SUBJECTS = {
    **dict.fromkeys(("aws001", "avd-aws-0092"), "acl"),
    **dict.fromkeys(("aws002", "avd-aws-0089"), "logging"),
    **dict.fromkeys(("aws017", "avd-aws-0088", "avd-aws-0132"), "encryption"),
    **dict.fromkeys(("aws077", "avd-aws-0090", "avd-aws-0170"), "versioning"),
    "aws-s3-require-mfa-delete": "versioning",
}


def covers_resource(comment: str) -> bool:
    return any(mark in comment for mark in _OF_THE_RESOURCE)


def checks_ignored(comment: str) -> list[str]:
    """For each id that a comment names, words in lower case for what that checks."""
    words = comment.lower().split()
    ids = (word.partition(mark)[2] for word in words for mark in _OF_THE_LINE if mark in word)
    return [_SUBJECTS.get(each.partition(":")[0], each) for each in ids]
