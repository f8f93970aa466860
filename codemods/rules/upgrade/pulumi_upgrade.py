"""Code that the SDK's version refuses or deprecates

## What it does

Finds what the version in use of pulumi-aws or pulumi-gcp refuses or deprecates: classes and their
types, look-ups, arguments, outputs, and the provider's settings in the stacks' files. In TypeScript
it also finds what only the Node SDK had, such as `aws.iam.ManagedPolicies`, and values whose type
the compiler now refuses. Each finding names its row in the catalogue as `change`, and
`stackmend explain ROW` shows that row. What the SDKs list and no row cures is a finding with
advice.

With `--upgrade pulumi-aws=7` it judges the code against that version instead, raises the
requirements, and keeps the old behaviour wherever a version on the way changes a default or a
meaning. See [Upgrading](../upgrading.md).

## Why

A new major version refuses some of what it has dropped, and ignores the rest: an old key in a
nested value that no compiler checks. That setting is then lost.

## Example

```diff
-aws.ec2.Eip("nat", vpc=True)
+aws.ec2.Eip("nat", domain="vpc")
```

## Fix safety

A class is renamed only where the SDK's own alias keeps its state. A fix is unsafe where:

- its row says so;
- the requirements admit versions that don't take the new code. `--upgrade` raises them instead;
- it keeps an old default or meaning, and the code doesn't show that the old version is deployed;
- it changes a dictionary or object that other code may use too, or a read from a variable that may
  hold something else;
- a renamed class has an alias with no type that is not written in its call. One that is written
  there gets the old type;
- the project names a renamed class's old type as text, as a transformation does.

`s3.BucketV2` keeps its name until [pulumi-s3-split](pulumi-s3-split.md) has moved the settings
that `s3.Bucket` takes in another shape. In TypeScript, a program that names it as a type gets the
new name everywhere or nowhere, since the compiler tells the two apart.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from codemods.engine.findings import Finding, Note

if TYPE_CHECKING:
    from codemods.pulumi.program import Program

NEEDLES = ()
SEVERITY = "warning"
CURE = "the catalogue's row"
NEXT_PLAN = (
    "The preview should delete and replace nothing. A renamed class keeps its state through the "
    "SDK's own alias."
)


def check(program: Program) -> Iterator[Finding | Note]:
    from codemods.catalogue.upgrades.index import Index
    from codemods.rules.upgrade.program_review import Review

    for sdk in program.project.memo(Index).sdks:
        review = Review(program, sdk)
        results = list(review.results())
        if sdk in program.project.settings.upgrade:
            from codemods.rules.upgrade.program_pins import pins

            yield from pins(program, sdk, review.needs)
        yield from results
