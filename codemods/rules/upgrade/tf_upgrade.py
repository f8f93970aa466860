"""Code that the provider's version refuses or deprecates

## What it does

Finds what the version in use of the `aws`, `google` or `helm` provider refuses or deprecates, and
`template_file`, whose provider is archived. Each finding names its row in the catalogue as
`change`, and `stackmend explain ROW` shows that row. Reads, `ignore_changes` and comments follow
an argument that changes. What the providers' schemas list and no row cures is a finding with
advice.

With `--upgrade aws=6` it judges the code against that version instead, raises the constraints,
and keeps the old behaviour wherever a version on the way changes a default or a meaning. See
[Upgrading](../upgrading.md).

## Why

An update bot raises the pin and leaves the code broken, and `validate` shows only some of it at a
time. Nothing shows a default that changed, until the plan replaces a resource for it.

## Example

```diff
 resource "aws_eip" "nat" {
-  vpc = true
+  domain = "vpc"
 }
```

## Fix safety

A fix is unsafe where:

- its row says so, as for a new resource that has to be imported;
- the range admits versions that don't take the new code. `--upgrade` raises the floor instead;
- it keeps an old default or meaning, and the code doesn't show that the old version is deployed;
- it needs a `removed` block, and `required_version` admits engines before 1.7;
- a new `count` or `for_each` may be unknown at plan, or a new resource's first plan leaves a
  value unknown that may replace its reader;
- a test file mentions the old name.

There is no fix where a read has no counterpart, or may be of something else too. Where a whole
resource goes out of sight, a note says which names to look for there.
"""

from collections.abc import Iterator

from codemods.engine.findings import Finding, Fix, Note
from codemods.terraform.findings import PROVIDERS
from codemods.terraform.module import Module
from codemods.terraform.terragrunt import unit_in

NEEDLES = ()
SEVERITY = "warning"
CURE = "the catalogue's row"
NEXT_PLAN = (
    "The plan should delete and replace nothing. It may add resources that write what is live "
    "already, and record new defaults in the state."
)

OLD_SYNTAX = (
    "Its `required_version` is below Terraform 0.12, whose syntax the rows are written for. Run "
    "`terraform 0.12upgrade` with Terraform 0.12 first."
)


def check(module: Module) -> Iterator[Finding | Note]:
    from codemods.rules.upgrade.module_review import Review
    from codemods.terraform.versions import predates_hcl2

    review = Review(module)
    results = list(review.results())
    names = [name for name in module.settings.upgrade if not name.startswith("pulumi-")]
    if (results or names) and module.paths and predates_hcl2(module):
        if any(module.mentions((name,)) for name in names):
            message = "This module can't be upgraded yet."
            fix = Fix.declined(OLD_SYNTAX)
            yield Finding(module.paths[0], 1, 1, PROVIDERS, message, fix, severity="error")
        else:
            yield Note(f"tf-upgrade skipped {module.folder or 'the root module'}. {OLD_SYNTAX}")
        return
    for name in names:
        from codemods.rules.upgrade.module_pins import pins

        yield from pins(module, name, review.needs)
    yield from results
    if module.settings.catalogue and (unit := unit_in(module.project, module.folder)):
        from codemods.rules.upgrade.unit_review import unit_findings

        yield from unit_findings(module.project, unit)
