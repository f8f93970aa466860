"""Deprecated inline bucket settings

## What it does

Moves each inline setting of an `aws_s3_bucket` into its standalone resource: versioning,
encryption, logging, lifecycle, CORS, website, ACL, grants, policy, replication, object lock,
acceleration and request payer. Each setting is a finding of its own.

- The new resource follows the bucket's `count`, `for_each`, `enabled`, `provider` and `region`.
  Where a setting may be absent or off, the resource exists for just the instances that have it.
- A `private` ACL and versioning that is off are defaults: they get no resource. An ACL that
  varies keeps one for `private` too, where ownership controls allow ACLs.
- Reads of `website_endpoint` and `website_domain` move to the website resource.
- What needs a setting when it is created waits for it: replication for versioning on both buckets,
  a trail or a load balancer for the policy, an object for encryption.
- With `--import-blocks`, root modules also get `import` blocks, for a plan with nothing to create.
  They fail in a new workspace, so delete them once they are applied.

## Why

Provider 4 deprecated these arguments, and new S3 features come only to the standalone resources.
Several obvious translations damage a live bucket: `status = "Suspended"` changes one that was never
versioned, and `"Disabled"` breaks every plan for one that was.

**Reverting a deployed split deletes the settings from the live bucket**, as Terraform destroys the
new resources. To go back, first remove them from the state.

## Example

```diff
 resource "aws_s3_bucket" "site" {
   bucket = "acme-site"
-  acl    = "private"
+}
+
+# Editors restore old pages from here.
+resource "aws_s3_bucket_versioning" "site" {
+  count = var.keep_history ? 1 : 0
+
+  bucket = aws_s3_bucket.site.id

-  # Editors restore old pages from here.
-  versioning {
-    enabled = var.keep_history
+  versioning_configuration {
+    status = "Enabled"
   }
+}
+
+resource "aws_s3_bucket_website_configuration" "site" {
+  bucket = aws_s3_bucket.site.id

-  website {
-    index_document = "index.html"
+  index_document {
+    suffix = "index.html"
   }
 }

 output "endpoint" {
-  value = aws_s3_bucket.site.website_endpoint
+  value = aws_s3_bucket_website_configuration.site.website_endpoint
 }
```

## Fix safety

Safe on provider 4 and later: the plan adds resources that write what the bucket already has. An
unnamed lifecycle rule gets an id. The fix for a setting is unsafe where:

- the provider may be 3.75 or 3.76, where it also adds the `ignore_changes` that the bucket needs.
  Below 3.75 there is only a note with the order of upgrades;
- a lock, a pin, or either end of the range is a release on which the new resource misbehaves: 6.22
  to 6.39 for encryption, where it plans to lift the block on SSE-C, and 5.86.0 for lifecycle rules.
  A range that only spans those, such as `~> 6.0`, gets a note;
- a lifecycle rule may be left with no action, which the bucket pads and the new resource doesn't;
- a lifecycle rule may move objects to `GLACIER` or `DEEP_ARCHIVE`, since rewriting rules from
  before September 2024 changes what happens to objects under 128 KB;
- a new bucket would refuse the ACL, for want of ownership controls or a public access block that
  allow it, or CloudFront has added a grant of its own;
- a new `count` or `for_each` depends on more than literals, root variables and what local callers
  pass, and so may be unknown at plan. A library's variables may be, unless its plan needs them
  already;
- a library's caller could leave the setting null or empty, which the new resource refuses;
- other code reads the setting from the bucket, a website's whole bucket goes where its reads can't
  be followed, or a reader of the website's endpoint might be replaced while that is unknown;
- a module needs the setting and can't be made to wait for it;
- a `depends_on` or a condition makes data sources wait for the new resource, and what reads them
  might be replaced while they are unknown. A caller in another repository can't be seen;
- MFA delete is on, or `routing_rules` is set and the provider may be older than 4.15.

A setting stays inline where `ignore_changes` names it, where it already has its own resource, where
a lifecycle rule has no action, or where an override or JSON file has a say. Versioning stays as
long as replication does.
"""

from collections.abc import Iterator

from codemods import catalogue
from codemods.catalogue.s3.settings import BUCKET, SETTINGS
from codemods.engine.findings import Finding, Note
from codemods.terraform.module import Module, items_setting

NEEDLES = (f'"{BUCKET}"', f"{BUCKET} ")
SEVERITY = "warning"
CURE = "standalone resources"
NEXT_PLAN = (
    "The plan should only add `aws_s3_bucket_*` resources, which write the settings that the "
    "buckets already have; reverting a deployed split deletes those settings."
)

UPGRADE_FIRST = (
    "tf-s3-split needs AWS provider 3.75 or later. Upgrade straight to 4.9 or later, where inline "
    "settings still work (4.0 to 4.8 refuse them), apply, and then split."
)


def check(module: Module) -> Iterator[Finding | Note]:
    buckets = module.resources(BUCKET)
    if not any(items_setting(bucket, x.argument) for bucket in buckets for x in SETTINGS):
        return
    from codemods.terraform.versions import versions

    if not versions(module, "aws").newest_in(catalogue.general().aws_since.s3_standalone):
        yield Note(UPGRADE_FIRST)
        return
    from codemods.rules.s3_split.terraform.split import Splitter

    yield from Splitter(module).findings()
