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

The old and the new must exist at once. With a fixed `name` they can't, so the fix also changes it
to `name_prefix`, cut to what the provider allows: 6 characters for a target group. That is unsafe,
as deploying replaces the resource once, under a new name. There is no fix where a `count` or
`for_each` needs the name, or other code finds the resource by spelling it. A name that is made to
change, with a hash or a random suffix that has `keepers`, or that can give way to a `name_prefix`,
is kept: the fix is unsafe, as it works only while that holds.

Terraform passes the flag on to all that the resource depends on, also through data sources, modules
and provider blocks. The fix is safe only if each of those is known to coexist with its replacement,
as a VPC, a REST API or a security group with a generated name does. It is unsafe for:

- a name that must be unique, such as a Lambda function's;
- one live object for the old and the new, such as an API's method or integration, an attachment or
  a DNS record. Its replacement can write it and then delete it;
- a destroy-time provisioner, a type that the catalogue doesn't list, and a remote module;
- a variable of a module that nobody here deploys, as a caller may pass any resource in it. A
  `number`, a `bool`, a `string` in a `count`, and what is given for `vpc_id`, `tags` or a
  certificate's domains and options are taken to be harmless.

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
SEVERITY = "error"
CURE = "`lifecycle { create_before_destroy }`"
NEXT_PLAN = "No changes, but one replacement for each new `name_prefix`. Any shows as `+/-`."


def check(module: Module) -> Iterator[Finding]:
    from codemods.rules.replaced_in_use.naming import fixed_name, generate_name, naming_caveat
    from codemods.rules.replaced_in_use.users import user_of
    from codemods.terraform.coexistence import flag_caveat, inherits_flag

    for resource in module.resources(*NEEDLES):
        if flag_of(resource, CREATE_FIRST) is not None or is_protected(resource):
            continue
        if not (user := user_of(module, resource)):
            continue
        name, inherits = fixed_name(module, resource), inherits_flag(module, resource)
        if inherits and not name:
            continue
        message = (
            f"Replacing it fails: it inherits {CREATE_FIRST}, and two can't share a name."
            if inherits
            else f"Replacing it hangs or fails, as it is destroyed while {user} still uses it."
        )
        fix = Fix.of([], naming_caveat(module, resource))
        if name:
            fix = generate_name(module, resource, name)
        if fix.safety != "none":
            flag = set_lifecycle(resource, hcl.NewAttribute(CREATE_FIRST, "true"))
            fix = Fix.of([*fix.edits, *flag], fix.reason, flag_caveat(module, resource))
        yield finding(module, resource, message, fix)
