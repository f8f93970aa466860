"""OpenSearch Serverless policy updates fail.

## What it does

Finds OpenSearch Serverless policies that the AWS provider in force can't update, and makes the
smallest change to the version constraint that requires 5.70.0.

| policy | fails on |
|---|---|
| `aws_opensearchserverless_access_policy` | 5.47 to 5.67 |
| `aws_opensearchserverless_security_policy` | 5.59 to 5.69 (5.58 works, 5.62 fails; those \
between are assumed to fail) |
| `aws_opensearchserverless_lifecycle_policy` | every 5.x before 5.70 |

The constraint keeps its style and its major version: `5.64.0` becomes `5.70.0`, and `~> 5.0` with
an old lock becomes `~> 5.70`. Where a caller or another local module holds the provider back, that
constraint is the one to change.

## Why

Those versions plan that `policy_version` stays the same, while AWS changes it on every update. The
apply ends in "Provider produced inconsistent result after apply". 5.68 mends access policies only.

## Example

```diff
       source  = "hashicorp/aws"
-      version = "~> 5.64.0"
+      version = "~> 5.70.0"
```

## Fix safety

Always unsafe, as an upgrade of the provider touches every resource. The lock file is never edited:
run `terraform init -upgrade`, and read the plan. If you can't upgrade, see
`tf-opensearch-replace-policy`.
"""

from collections.abc import Iterator

from codemods import catalogue
from codemods.engine.findings import Finding
from codemods.terraform.findings import finding
from codemods.terraform.module import Module

NEEDLES = catalogue.types(lambda row: row.update_fails)
SEVERITY = "error"
CURE = "a provider version that works"
NEXT_PLAN = "After `terraform init -upgrade`, only what the newer provider changes: read all of it."


def check(module: Module) -> Iterator[Finding]:
    from codemods.rules.opensearch.floor import raise_floor
    from codemods.rules.opensearch.policies import failing_policies, symptom

    if policies := failing_policies(module):
        fix = raise_floor(module, policies[0].document)
        yield from (finding(module, policy, symptom(module), fix) for policy in policies)
