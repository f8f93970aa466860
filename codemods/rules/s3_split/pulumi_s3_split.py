"""Inline settings on an S3 bucket are deprecated.

## What it does
Moves each of the 13 inline settings of `s3.BucketV2` (pulumi-aws 5, 6 and 7) and of `s3.Bucket`
(7 only) into its own resource beside the bucket: versioning, encryption, logging, lifecycle, CORS,
website, ACL, grants, policy, replication, object lock, acceleration and request payer.

The new resources are children of the bucket, so they share its provider and protection, and they
copy its `retain_on_delete` and `region`. A resource that needs a setting when it is created, such
as a trail that needs the policy, gets a `depends_on`. Reads of `website_endpoint` and
`website_domain` move to the website resource. Versioning that is off and `acl="private"` are
dropped, as no resource is what says the same. An ACL that is an expression gets its resource only
while it isn't `private`, unless ownership controls allow ACLs; deleting that resource later doesn't
reset the live ACL.

A linter's comment, such as `noqa` or `@ts-ignore`, goes to the line that takes over its value. A
scanner's comment on the whole resource, such as `checkov:skip`, stays in the bucket.

In TypeScript, a setting in `...(test && { ... })` gets its resource under the same test. A new
resource that another file or method needs is exported, or becomes a field of the class.

## Why
The inline settings are deprecated, get no new features, and fight any resource that sets the same
thing.

## Example
```diff
 uploads = aws.s3.BucketV2(
     "uploads",
-    # Support restores deleted uploads from old versions.
-    versionings=[{"enabled": True}],
     tags={"team": "web"},
 )
+
+# Support restores deleted uploads from old versions.
+aws.s3.BucketVersioningV2(
+    "uploads-versioning",
+    bucket=uploads.id,
+    versioning_configuration={"status": "Enabled"},
+    opts=pulumi.ResourceOptions(parent=uploads),
+)
```

## Fix safety
Decided for each setting. A safe one keeps the bucket's URN and the live setting, and the next
preview only creates resources. **Reverting a deployed split deletes the settings from the live
bucket.** The first refresh still shows a harmless diff, as the bucket's own outputs catch up; run
`pulumi up --refresh` once.

A move is unsafe for:
- lifecycle transitions to Glacier, whose treatment of small objects may change;
- an ACL or grants that a bucket created since April 2023 would refuse;
- versioning with MFA delete, or with a flag that may be an `Output`;
- a setting whose output is read from the bucket, where it goes stale;
- a setting that a resource needs, where the new resource is out of that one's reach;
- a bucket with transformations, with both `provider` and `providers`, or with options that can't
  be read;
- a lifecycle rule whose only action may be null;
- encryption on pulumi-aws 7.13 to 7.24, where the new resource lifts the bucket's block on SSE-C.

A setting stays inline if it already has a resource, if `ignore_changes` names it, or if the code
doesn't show its shape. In TypeScript it also stays if a spread such as `...args` may set it too, or
if its type admits an `Output` of `undefined`, which the new resource's type refuses.

**`s3.Bucket` on pulumi-aws 5 and 6 is never split**: it is a legacy resource that deletes a setting
as soon as you remove it. Its settings aren't deprecated, so it has no finding. Where the allowed
versions admit both that one and 7's, or nothing constrains them, it has a finding and no fix:
require `pulumi-aws<7` to clear it, or deploy with 7 and require that to get the fix.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from codemods.engine.findings import Finding, Note

if TYPE_CHECKING:
    from codemods.pulumi.program import Program

NEEDLES = ("Bucket(", "BucketV2(", "Bucket ", "BucketV2 ", "Bucket\n", "BucketV2\n")
SEVERITY = "warning"
CURE = "side-by-side resources"
NEXT_PLAN = (
    "The next preview only creates side-by-side resources, and the first refresh shows a harmless "
    "diff; reverting a deployed split deletes the settings."
)


def check(program: Program) -> Iterator[Finding | Note]:
    from codemods.pulumi.buckets import Buckets

    if buckets := [bucket for bucket in Buckets(program).find() if bucket.inline]:
        from codemods.rules.s3_split.pulumi.findings import inline_settings

        yield from inline_settings(buckets, program.versions("pulumi-aws"))
