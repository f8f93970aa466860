"""Two resources own one setting, and each apply undoes the other.

## What it does

Finds a resource that writes all of a setting, while another writes to the same one: inline rules
beside rule resources, an exclusive policy attachment, a Google binding beside a member, a second
bucket policy. The finding names both, and what is lost. See [the settings](owned-settings.md) and
[Two owners](../two-owners.md).

## Why

The owner removes whatever it doesn't list, and the other resource puts that back in the next apply.
Ports close, routes vanish and grants are revoked on every second deploy.

## Example

```diff
-resource "aws_iam_policy_attachment" "api" {
-  name       = "api"
-  roles      = [aws_iam_role.api.name]
+resource "aws_iam_role_policy_attachment" "api" {
+  role       = aws_iam_role.api.name
   policy_arn = aws_iam_policy.logs.arn
 }

+removed {
+  from = aws_iam_policy_attachment.api
+
+  lifecycle {
+    destroy = false
+  }
+}
+
```

## Fix safety

No fix deletes anything: a resource that goes is forgotten with a `removed` block, which needs
Terraform 1.7. A note names each owner that stops removing what is added outside the code.

Safe for attachments, a role's policies, Google grants, and `ignore_changes` on an argument that the
resource doesn't set. Unsafe:

- for security group rules, routes and network ACL rules, which can't be created twice. A root
  module gets `import` blocks, which fail in a new workspace. Elsewhere the reason has commands;
- for merged policies, lifecycle rules, notifications and CORS rules, as both halves come to hold;
- for `ignore_changes` on an argument that is set, whose later edits would do nothing;
- where `required_version` admits a Terraform without `removed`, or a new `for_each` may be unknown
  in a plan.
"""

from collections.abc import Iterator

from codemods.catalogue.owners import terraform_words
from codemods.engine.findings import Finding, Fix, Note
from codemods.terraform.findings import finding
from codemods.terraform.module import Module, items_setting

NEEDLES = terraform_words()
SEVERITY = "warning"
CURE = "one owner"
NEXT_PLAN = (
    "Nothing is destroyed. The first plan adds, imports or forgets resources and restores what was "
    "undone; the one after it is empty."
)


def check(module: Module) -> Iterator[Finding | Note]:
    from codemods.owners import wording
    from codemods.owners.fights import by_owner
    from codemods.terraform.owning.survey import fights_of

    sure, doubtful = by_owner(fights_of(module))
    yield from map(wording.doubt, doubtful)
    for fights in sure:
        owner = fights[0].owner
        inline, block = owner.role.party.inline, owner.by.block
        if owner.by.home != module.folder:
            for fight in {x.rival.by.site: x for x in fights if x.rival}.values():
                assert fight.rival
                fix = Fix.declined(f"The fix is in {owner.by.home or '.'}: check that too.")
                found = finding(module, fight.rival.by.block, wording.from_afar(fight), fix)
                yield found._replace(severity=owner.role.setting.severity)
            continue
        from codemods.terraform.owning.curing import cure

        fix, lets_go = cure(fights)
        at = next(iter(items_setting(block, inline)), None) if inline else None
        found = finding(module, block, wording.message(fights, inline), fix, at)
        others = tuple(sorted({x.rival.by.position[0] for x in fights if x.rival}))
        yield found._replace(severity=owner.role.setting.severity, concerns=others)
        if lets_go and found.fix.edits:
            yield wording.lets_go(owner)
