"""A change deletes or replaces something that holds data.

## What it does

Compares each deployment that a change reaches with `--base`, through its local modules and its
`moved` blocks. It reports a bucket, database, table, disk, file system, queue, stream, registry,
log group, key, secret, DNS zone, user pool, cluster or project on AWS, Google or Azure, and
anything that had `prevent_destroy`, when:

- its block, or a module call around it, is gone;
- its instance is gone, as when `count` goes to 0, a key is dropped or `enabled` is turned off;
- an argument that forces replacement has another value, wherever that value comes from.

What `tf-rename-moved` reports is not reported again. Where the code doesn't show whether something
is lost, a note says what to look for in the plan. `docs/data-loss.md` has the details and limits.

## Why

Terraform deletes whatever leaves the code, and replaces what it can't update. The diff that does
it may be one word in a tfvars file. `prevent_destroy` is no guard: it goes with its block.

## Example

```diff
 resource "aws_s3_bucket" "ledger" {
-  bucket = "acme-ledger"
+  bucket = "acme-ledger-v2"
 }
```

Deploying this edit deletes the bucket and makes an empty one.

## Fix safety

There is no fix, as only you know whether the loss is meant. To keep the data, undo the edit, or
write a `removed` block with `destroy = false`. To allow the loss, pass `--allow-delete PATTERN`, or
put a comment anywhere in the module:

```hcl
# stackmend: allow-delete[aws_s3_bucket.ledger] copied to the new bucket
```
"""

from collections.abc import Iterator

from codemods.engine.findings import Finding, Note
from codemods.terraform.module import Module
from codemods.terraform.reach import is_reached

NEEDLES = ()  # what is lost is no longer in the code
NEEDS_BASE = True
SEVERITY = "error"
CURE = "none: keep the data, or allow the loss"
NEXT_PLAN = "The next plan deletes or replaces it."


def check(module: Module) -> Iterator[Finding | Note]:
    if is_reached(module):
        from codemods.rules.data_loss.terraform_losses import findings_of

        yield from findings_of(module)
