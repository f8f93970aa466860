"""Which policies the provider in force can't update."""

import hcl_rewrite as hcl
from codemods.terraform.lifecycle import ignores
from codemods.terraform.module import Module

FLOOR = "5.70.0"

# From the first version that fails to the first that works again. For security policies, 5.58
# works and 5.62 fails; those between were not tried, and are taken to fail.
FAULTY = {
    "aws_opensearchserverless_access_policy": ("5.47", "5.68"),
    "aws_opensearchserverless_security_policy": ("5.59", FLOOR),
    "aws_opensearchserverless_lifecycle_policy": ("5.0", FLOOR),
}


def failing_policies(module: Module) -> list[hcl.Block]:
    return [
        policy
        for policy in module.resources(*FAULTY)
        if module.versions("aws").newest_in(*FAULTY[policy.labels[0]])
        and not ignores(policy, "policy")
    ]


def symptom(module: Module) -> str:
    return (
        'Editing it fails with "Provider produced inconsistent result after apply" on the AWS '
        f"provider in force ({module.versions('aws').origin})."
    )
