"""Replacing a resource that is in use hangs or fails.

## What it does

Adds `create_before_destroy = true` to these AWS resources, where something uses them:

| resource | used by |
|---|---|
| `aws_acm_certificate`, `aws_iam_server_certificate` | a listener, distribution, domain name \
or the like, also through `aws_acm_certificate_validation` |
| `aws_launch_configuration` | an Auto Scaling group |
| `aws_lb_target_group` | a listener or listener rule; an ECS service shows that there is one |
| `aws_api_gateway_deployment`, `aws_apigatewayv2_deployment` | a stage, base path mapping or \
usage plan |

The use is followed through locals and the inputs and outputs of local modules. A resource is left
alone if it sets the flag either way, has `prevent_destroy`, or inherits the flag from a resource
that depends on it.

## Why

Terraform destroys the old resource first, and only then points its user at the new one. AWS
refuses to delete what is in use, so the provider retries for minutes and the apply fails halfway.

## Example

```diff
   domain_name       = "www.example.com"
   validation_method = "DNS"
+
+  lifecycle {
+    create_before_destroy = true
+  }
 }
```

## Fix safety

The old and the new must exist at once. With a fixed `name` they can't, so there is no fix: change
it to `name_prefix`, which replaces the resource once. Where the name is made to change, with a
hash or a random suffix that has `keepers`, the fix is unsafe, as it must change on every
replacement.

Terraform passes the flag on to all that the resource depends on. The fix is safe unless one of
those sets a name that must be unique, or is in a remote module. A VPC, a REST API and a
hosted zone can coexist with their replacements; an IAM role or a Lambda function can't.

With the flag, a new API deployment is made before removed methods are deleted, so it still has
them until the deployment after.
"""

from collections.abc import Iterator

import hcl_rewrite as hcl
from codemods import catalogue
from codemods.engine.findings import Finding, Fix
from codemods.terraform.findings import finding
from codemods.terraform.lifecycle import CREATE_FIRST, flag_of, is_protected, set_lifecycle
from codemods.terraform.module import Module

NEEDLES = catalogue.types(lambda row: row.held_by)
CURE = "`lifecycle { create_before_destroy }`"
NEXT_PLAN = "No changes; a later replacement shows as `+/-`, create and then destroy."
_IF_NAMED = "It works only if `name` changes whenever the resource is replaced."


def check(module: Module) -> Iterator[Finding]:
    from codemods.rules.replaced_in_use.users import user_of
    from codemods.terraform.coexistence import Inheritance, may_change, own_name

    inheritance = Inheritance(module)
    for resource in module.resources(*NEEDLES):
        if flag_of(resource, CREATE_FIRST) is not None or is_protected(resource):
            continue
        if not (user := user_of(module, resource)):
            continue
        name = own_name(module, resource)
        message = f"Replacing it hangs or fails, as it is destroyed while {user} still uses it."
        if name and not may_change(module, resource, name):
            if inheritance.has_reached(resource):
                message = (
                    f"Replacing it fails: it inherits {CREATE_FIRST}, and two can't share a name."
                )
            yield finding(module, resource, message, Fix.declined(_way_out(resource)))
        elif not inheritance.has_reached(resource):
            edits = set_lifecycle(resource, hcl.NewAttribute(CREATE_FIRST, "true"))
            fix = Fix.of(edits, _IF_NAMED if name else None, inheritance.caveat(resource))
            yield finding(module, resource, message, fix)


def _way_out(resource: hcl.Block) -> str:
    limit = " (6 characters at most)" if resource.labels[0].endswith("target_group") else ""
    return (
        f"With a fixed name, the old and the new can't coexist. Change `name` to `name_prefix`"
        f"{limit} and add {CREATE_FIRST} in the same apply, which replaces it once."
    )
