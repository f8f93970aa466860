"""A policy shows a false change in the plan.

## What it does

Finds data sources that only compute a value, such as `aws_iam_policy_document`,
`google_iam_policy` and `cloudinit_config`, and that refer straight to a managed resource.
It routes those references through locals, and reuses a local that already holds the same.

## Why

Since Terraform 0.14, such a data source is read only at apply whenever the resource has any
change, even to a tag. The plan then shows the whole policy as `(known after apply)`, and a real
change to it can't be told from the noise. With a local in between, it is read at plan time.

## Example

```diff
+# Through locals, data sources are read at plan time even when these resources change.
+locals {
+  reports_bucket_arn = aws_s3_bucket.reports.arn
+}
+
 data "aws_iam_policy_document" "read_reports" {
   statement {
     actions   = ["s3:GetObject", "s3:ListBucket"]
-    resources = [aws_s3_bucket.reports.arn, "${aws_s3_bucket.reports.arn}/*"]
+    resources = [local.reports_bucket_arn, "${local.reports_bucket_arn}/*"]
   }
 }
```

For an indexed reference the local holds the whole resource, because `x[0].arn` would fail in a
local when the count is 0.

## Fix safety

Safe where the data source reads only identity: ARNs, ids, names, and a few values that only a
replacement changes, such as an EKS cluster's OIDC issuer. Unsafe where it reads another argument
that the resource sets. There is no fix where:

- it reads an attribute that can change without the plan showing it, such as `website_endpoint`.
  Through a local, the old value would be applied;
- locals would cure nothing: it has a pre- or postcondition, its `depends_on` reaches the
  resource, or it uses another data source that would still wait for the resource.

Data sources that look something up, such as `data.aws_s3_bucket`, are not reported. They must
wait, or the first plan fails. Nothing is reported where Terraform is pinned below 0.14.
"""

from collections.abc import Iterator

from codemods import catalogue
from codemods.engine.findings import Finding
from codemods.terraform.files import is_json
from codemods.terraform.findings import finding
from codemods.terraform.module import Module

NEEDLES = catalogue.general().pure_data_sources
FIXES_LAST = True  # tf-upgrade turns a `template_file` into a local
SEVERITY = "warning"
CURE = "references through `locals`"
NEXT_PLAN = "No changes; later plans no longer show these documents as known only after apply."


def check(module: Module) -> Iterator[Finding]:
    from codemods.rules.deferred_data_source import deferral, hoisting
    from codemods.terraform.versions import bare_name_caveat, versions

    blocks = [block for kind in NEEDLES for block in module.blocks("data", kind)]
    deferred = [(x, found) for x in blocks if (found := deferral.direct_references(module, x))]
    if not deferred or not versions(module, "terraform").newest_in("0.14"):
        return
    deferrals, hoister = deferral.Deferrals(module), hoisting.Hoister(module)
    for block, references in deferred:
        first, *others = dict.fromkeys(map(deferral.resource_of, references))
        resources = f"{first} and {len(others)} more" if others else first
        message = (
            f"It refers straight to {resources}, so any change there puts off reading it until "
            "apply, and all that uses it shows a false change in the plan."
        )
        fix = deferrals.objection(block)
        if fix is None or fix.safety == "unsafe":
            caveats = fix.reason if fix else None, bare_name_caveat(module, block.document)
            fix = hoister.fix(block, [reference for _, reference in references], *caveats)
        last_line = 0 if is_json(block.document.path) else references[0].reference.line
        yield finding(module, block, message, fix)._replace(end_line=last_line)
