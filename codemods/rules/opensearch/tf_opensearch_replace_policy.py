"""OpenSearch Serverless policy updates fail, and the provider can't be upgraded.

## What it does

Finds the same policies as `tf-opensearch-provider-floor`, and makes an edit replace the policy
instead of updating it. The policy text and description move to locals, a `random_string` is kept
by them, and the name gets that string as a suffix. A name is cut to 25 characters first, to stay
within the limit of 32. With `count` or `for_each`, each instance has a suffix of its own. The
random provider is declared if it isn't yet.

This rule runs only when selected by its whole id. Upgrading is the better cure.

## Why

The faulty providers create and delete policies correctly. With `create_before_destroy`, the new
policy is in force before the old one goes, so access never lapses.

## Example

```diff
+  keepers = {
+    policy = local.readers_policy
+  }
+}
+
+resource "aws_opensearchserverless_access_policy" "readers" {
+  name   = "events-readers-${random_string.readers_suffix.result}"
+  type   = "data"
+  policy = local.readers_policy
+
+  lifecycle {
+    create_before_destroy = true
+    ignore_changes        = [policy]
+  }
```

## Fix safety

Always unsafe: the next apply replaces the policy under a new name, and changes made to it outside
Terraform are no longer seen. Run `terraform init` for the random provider.

There is no fix for policies that can't overlap, as the new one could not be created first. AWS
refuses two encryption policies for one collection. For retention policies it defines precedence
only between a wider and a narrower pattern, and an edit leaves two with the same. Apply edits to
those with `terraform apply -replace=ADDRESS`.
"""

from collections.abc import Iterator

from codemods import catalogue
from codemods.engine.findings import Finding, Fix
from codemods.terraform.findings import PROVIDERS, finding
from codemods.terraform.module import Module

NEEDLES = catalogue.types(lambda row: row.update_fails)
OPT_IN = True
SEVERITY = "error"
CURE = "replace, not update"
NEXT_PLAN = "After `terraform init`, a `random_string` is added and the policy is replaced, once."
_RISK = (
    "The next apply replaces the policy under a new name, and changes made outside Terraform are "
    "no longer seen. Run `terraform init` first, for the random provider."
)


def check(module: Module) -> Iterator[Finding]:
    from codemods.rules.opensearch.policies import failing_policies, symptom
    from codemods.rules.opensearch.suffix import Suffix, objection, renaming_caveat
    from codemods.terraform.coexistence import flag_caveat
    from codemods.terraform.names import Names
    from codemods.terraform.requirements import require, requirement

    policies = failing_policies(module)
    names = Names(module)
    for policy in policies:
        fix = objection(module, policy)
        if fix is None:
            edits = Suffix(module, policy, names).edits()
            if not requirement(module, "random"):
                edits = require(module, "random", ">= 3.0", policies[0].document) + edits
            fix = Fix.of(edits, _RISK, renaming_caveat(module, policy), flag_caveat(module, policy))
        yield finding(module, policy, symptom(module), fix, rests_on=[PROVIDERS])
