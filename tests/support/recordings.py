"""What holds for the recordings of a patched program, in any language."""

# Inline values that the side-by-side resources say in another way.
RESPELLED = {"2031-01-01", "private", "https://example.com"}


def leaves(value):
    if isinstance(value, dict | list):
        inner = value.values() if isinstance(value, dict) else value
        return {leaf for each in inner for leaf in leaves(each)}
    return set() if isinstance(value, bool) or value in (None, "") else {value}


def assert_values_stay_beside_their_buckets(result):
    buckets = [pair for pair in result.changed if pair.after.type.endswith((":Bucket", "BucketV2"))]
    assert buckets and {each.parent for each in result.added} <= {b.after.urn for b in buckets}
    for bucket in buckets:
        beside = [each.inputs for each in result.added if each.parent == bucket.after.urn]
        lost = leaves(bucket.before.inputs) - leaves([bucket.after.inputs, beside]) - RESPELLED
        assert not lost, f"{bucket.after.name} lost {lost}"
        assert not bucket.options, bucket.options
