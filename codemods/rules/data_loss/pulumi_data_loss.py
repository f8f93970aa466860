"""A change deletes or replaces something that holds data.

## What it does

Compares each stack that a change reaches with `--base`, through functions, components and shared
packages. It reports what [`tf-data-loss`](tf-data-loss.md) does, from the same rows of the
catalogue, and anything that had the option `protect`, when:

- its call, or that of a component around it, is gone;
- a setting switches it off, or a loop no longer has its item;
- an argument that forces replacement has another value, wherever that value comes from;
- its provider has another region or project, in the code or in the stack's file.

What `pulumi-rename-alias` reports is not reported again, nor is what had `retain_on_delete`
(`retainOnDelete` in TypeScript). Where the code doesn't show whether something is lost, a note says
what to look for in the preview. `docs/data-loss.md` has the details and limits.

## Why

Pulumi deletes whatever a program no longer registers, and replaces what it can't update. The diff
that does it may be one word in a stack's file. With `protect` the data stays, but the update
fails part of the way through.

## Example

```diff
-aws.s3.Bucket("ledger", bucket="acme-ledger")
+aws.s3.Bucket("ledger", bucket="acme-ledger-v2")
```

Deploying this edit makes an empty bucket and deletes the old one.

## Fix safety

There is no fix, as only you know whether the loss is meant. To keep the data, undo the edit, or
first deploy the resource with `retain_on_delete` on. To allow the loss, pass
`--allow-delete PATTERN`, or put a comment anywhere in the program:

```python
# stackmend: allow-delete[ledger] copied to the new bucket
```

In TypeScript the comment starts with `//`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from codemods.engine.findings import Finding, Note

if TYPE_CHECKING:
    from codemods.pulumi.program import Program

NEEDLES = ()  # what is lost is no longer in the code
NEEDS_BASE = True
SEVERITY = "error"
CURE = "none: keep the data, or allow the loss"
NEXT_PLAN = "The next preview deletes or replaces it."


def check(program: Program) -> Iterator[Finding | Note]:
    if not program.is_gone and (program.successions() or program.notes):
        from codemods.rules.data_loss.stack_losses import findings_of

        yield from findings_of(program)
