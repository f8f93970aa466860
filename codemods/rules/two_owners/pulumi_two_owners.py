"""Two resources own one setting, and each undoes the other.

## What it does
Finds a resource that writes all of a setting, while another writes to the same one: inline rules
beside rule resources, a `PolicyAttachment`, a Google binding beside a member, a second bucket
policy. It follows the program through functions, loops and components. The finding names both, and
what is lost. See [the settings](owned-settings.md) and [Two owners](../two-owners.md).

## Why
Where a setting exists once, the resource that was written last wins at once. An owner of a list
removes what the other added in the first update after a refresh, and the next one puts it back.

## Example
```diff
     assume_role_policy=TRUST,
-    managed_policy_arns=["arn:aws:iam::aws:policy/AWSXrayWriteOnlyAccess"],
 )

+aws.iam.RolePolicyAttachment(
+    "api-aws-xray-write-only-access",
+    role=api.name,
+    policy_arn="arn:aws:iam::aws:policy/AWSXrayWriteOnlyAccess",
+    opts=pulumi.ResourceOptions(parent=api),
+)
+
 aws.iam.RolePolicyAttachment(
```

## Fix safety
No fix deletes a resource, as Pulumi would then delete what it set. A note names each owner that
stops removing what is added outside the code.

Safe for a role's policies, and for `ignore_changes` on an argument that isn't set. Unsafe:

- for security group rules, routes and network ACL rules, which need an `import_` in their first
  deployment. The reason gives the ids;
- for a `PolicyAttachment`, and a Google member or binding. They get `retain_on_delete`, while other
  resources take over. Delete them after the next deployment;
- for an exclusive list that comes to name its rival, which must come first in a new stack;
- for a list of which only the type shows, such as `string[]`: an entry may be in it twice;
- for `ignore_changes` on an argument that is set, whose later edits would do nothing.

Two resources for a setting that exists once get no fix.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from codemods.engine.findings import Finding, Note

if TYPE_CHECKING:
    from codemods.pulumi.program import Program

NEEDLES = ()  # both may be in components that the program only imports
SEVERITY = "warning"
CURE = "one owner"
NEXT_PLAN = "Nothing is deleted. After the next update, a refresh shows no change."


def check(program: Program) -> Iterator[Finding | Note]:
    from codemods.owners import wording
    from codemods.owners.fights import by_owner
    from codemods.pulumi.owning.survey import fights_of

    sure, doubtful = by_owner(fights_of(program))
    yield from map(wording.doubt, doubtful)
    for fights in sure:
        from codemods.pulumi.base.placing import at_call
        from codemods.pulumi.owning.curing import cure

        owner = fights[0].owner
        reader, inline = owner.by, owner.role.party.inline
        keyword = inline and reader.keyword(inline)
        fix, lets_go = cure(fights)
        at = reader.call.arguments.get(keyword or "")
        message = wording.message(fights, keyword and program.dialect.name(keyword))
        found = at_call(program, reader.call, message, fix, at)
        others = tuple(sorted({x.rival.by.position[0] for x in fights if x.rival}))
        yield found._replace(severity=owner.role.setting.severity, concerns=others)
        if lets_go and fix.edits:
            yield wording.lets_go(owner)
