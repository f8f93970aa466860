"""Which policies the provider in force can't update."""

import hcl_rewrite as hcl
from codemods import catalogue
from codemods.terraform.lifecycle import ignores
from codemods.terraform.module import Module
from codemods.terraform.versions import versions

FLOOR = catalogue.general().aws_since.opensearch_policy_updates


def failing_policies(module: Module) -> list[hcl.Block]:
    return [
        policy
        for policy in module.resources(*catalogue.types(lambda row: row.update_fails))
        if (faulty := catalogue.resource(policy.labels[0]).update_fails)
        and versions(module, "aws").newest_in(*faulty)
        and not ignores(policy, "policy")
    ]


def symptom(module: Module) -> str:
    return (
        'Editing it fails with "Provider produced inconsistent result after apply" on the AWS '
        f"provider in force ({versions(module, 'aws').origin})."
    )
