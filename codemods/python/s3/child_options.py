"""What a side-by-side resource takes over from its bucket."""

from codemods.pulumi.declined import Declined
from codemods.python.reading.effects import effects, is_portable
from codemods.python.reading.inference import May, possibilities
from codemods.python.reading.values import Value
from codemods.python.s3.conditions import Condition
from codemods.python.sdk.calls import Resource
from codemods.python.sdk.options import merge_operands
from codemods.python.writing.code import Binds, operand

_RETAIN = "retain_on_delete"
_REWRITERS = ("transformations", "transforms")


def retention(bucket: Resource) -> tuple[str | None, str | None]:
    """The code for `retain_on_delete`, which a parent doesn't pass on, and a caveat."""
    options, here = bucket.options, Value(bucket.file, bucket.call)
    given = options.get(_RETAIN)
    if not given and not options.unread:
        return None, None
    if given and options.is_certain and is_portable(given, here):
        return given.code, None
    only_source = options.unread if not given and len(options.unread) == 1 else []
    for source in (*only_source, *filter(None, [bucket.opts])):
        is_written = source.file is bucket.file and bucket.file.contains(bucket.call, source.node)
        if is_written and source not in bucket.parameters.unread and not effects(source):
            owner = operand(source.code, Binds.ATOM)
            may_be_none = May.NONE in possibilities(source) and not merge_operands(
                source.resolved()
            )
            return Condition.of(not may_be_none or source.code).choose(f"{owner}.{_RETAIN}"), None
    return None, (
        f"The code doesn't show whether the bucket has `{_RETAIN}`. If it does, give it to the new "
        "resource too, or `pulumi destroy` strips the setting from the bucket that it keeps."
    )


def options_caveat(bucket: Resource) -> str | None:
    given = bucket.options.given
    if name := next((name for name in _REWRITERS if name in given), None):
        return (
            f"The bucket's `{name}` also apply to its children, and may have changed this "
            "setting. Check that they suit the new resource."
        )
    if "version" in given:
        return "The bucket pins its provider's `version`. Give the new resource the same."
    return None


def region(bucket: Resource) -> Value | None:
    given = bucket.arguments.entries.get("region")
    if given and not is_portable(given, Value(bucket.file, bucket.call)):
        raise Declined(f"`{given.excerpt}` would have to run twice. Assign it to a variable first.")
    return given
