"""A bucket undoes what its side-by-side resources have set.

## What it does
Where the allowed versions of pulumi-aws admit 5 or 6, adds to the `ignore_changes` of an
`s3.Bucket` each property that one of its side-by-side resources sets. A `BucketPolicy` needs none,
as the bucket leaves alone a policy that it never had.

On any bucket and any version, reports a setting that is made both inline and side by side.

## Why
`s3.Bucket` on 5 and 6 is a legacy resource that owns all its settings. Once a refresh or a tag edit
has read, say, lifecycle rules that it doesn't declare, its next update deletes them from the live
bucket. Where a setting is made twice, the two overwrite each other in turn.

## Example
```diff
-logs = aws.s3.Bucket("logs")
+logs = aws.s3.Bucket(
+    "logs", opts=pulumi.ResourceOptions(ignore_changes=["lifecycleRules"])
+)

 aws.s3.BucketLifecycleConfigurationV2(
```

## Fix safety
Safe, as it changes nothing live. For a setting that is made twice it is unsafe: it lets the
side-by-side resource win, and only you know which is meant.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from codemods import catalogue
from codemods.catalogue.s3.settings import FACTS, SETTINGS, Setting
from codemods.engine.findings import Finding, Fix

if TYPE_CHECKING:
    from codemods.pulumi.buckets import Bucket
    from codemods.pulumi.program import Program

NEEDLES = tuple({catalogue.pulumi_types(x.resource)[0].name.split(".")[1] for x in SETTINGS})
SEVERITY = "warning"
CURE = "`ignore_changes`"
NEXT_PLAN = "The next preview shows no change to the bucket, even after a refresh."


def check(program: Program) -> Iterator[Finding]:
    from codemods.pulumi.buckets import BUCKET, FIRST_WITHOUT_LEGACY, Buckets

    plain = ("Bucket(", "Bucket ", "Bucket\n")
    buckets = Buckets(program)
    # Asking for a version that isn't pinned gives a note, which another cloud's buckets must not.
    is_aws = program.mentions(plain) and (program.mentions(("aws",)) or bool(buckets.find(plain)))
    is_legacy = is_aws and program.versions("pulumi-aws").admits(
        FACTS.pulumi_standalone_since, FIRST_WITHOUT_LEGACY
    )
    for bucket in buckets.find(plain if is_legacy else ()):
        yield from _check(bucket, is_legacy and bucket.resource.type == BUCKET)


def _check(bucket: Bucket, is_legacy: bool) -> Iterator[Finding]:
    from codemods.catalogue.shapes import plural
    from codemods.pulumi.buckets import FIRST_WITHOUT_LEGACY

    shared = [each for each in SETTINGS if each.resource in bucket.side_by_side]
    shared = [each for each in shared if not bucket.covers("ignore_changes", each)]
    twice = [each for each in shared if each in bucket.inline]
    wiped = [x for x in shared if x not in twice and x.argument not in ("policy", "acl")]
    versions = bucket.buckets.program.versions("pulumi-aws")
    may_be_newer = versions.admits(FIRST_WITHOUT_LEGACY)
    if is_legacy and wiped and not (may_be_newer and bucket.has_new_classes):
        when = "Before pulumi-aws 7, after" if may_be_newer else "After"
        others = ", ".join(bucket.side_by_side[each.resource][0].address for each in wiped)
        yield bucket.resource.finding(
            f"{when} a refresh or a tag edit, this legacy bucket can wipe what is set by {others}.",
            _ignoring(bucket, [plural(s.argument) if s.legacy_list else s.argument for s in wiped]),
        )
    for setting in twice:
        yield _made_twice(bucket, setting)


def _made_twice(bucket: Bucket, setting: Setting) -> Finding:
    keyword, value = bucket.inline[setting]
    other = bucket.side_by_side[setting.resource][0].address
    name = bucket.dialect.name(keyword)
    return bucket.resource.finding(
        f"`{name}` and {other} both set the bucket's {setting.title}, and undo each other.",
        _ignoring(bucket, [keyword], f"This lets {other} win. Check that it holds what you want."),
        value,
    )


def _ignoring(bucket: Bucket, keywords: list[str], *caveats: str) -> Fix:
    from codemods.pulumi.editing import adding_option, ignore_entries

    resource, editor = bucket.resource, bucket.buckets.program.editor()
    names = ignore_entries(resource, keywords)
    return adding_option(editor, resource, "ignore_changes", names, *caveats)
