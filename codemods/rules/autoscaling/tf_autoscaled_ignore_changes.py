"""Each apply undoes the autoscaler.

## What it does

Finds a capacity that both Terraform and an autoscaler set, and adds it to the resource's
`ignore_changes`.

| resource | argument | evidence |
|---|---|---|
| `aws_ecs_service` | `desired_count` | an `aws_appautoscaling_target` and what scales it |
| `aws_dynamodb_table` | `read_capacity`, `write_capacity` | a target for that capacity |
| `aws_dynamodb_table` | `global_secondary_index` | a target for an index |
| `aws_autoscaling_group` | `desired_capacity` | a scaling policy or schedule, an ECS capacity \
provider with managed scaling, or the Kubernetes Cluster Autoscaler's tag |

The autoscaler may name the resource by reference, through locals or by the same name, and may be in
a local module that is given the resource. Without such evidence there is no finding. Nor is there
one for a group that leaves `desired_capacity` unset, an on-demand table, or a module that has a
twin of the resource that ignores the change.

An autoscaler that sets nothing is no evidence: one that is disabled or has no instances, a
predictive policy that only forecasts, as it does by default, a policy between equal bounds, and
whatever the target's `suspended_state` or the group's `suspended_processes` stops.

## Why

The autoscaler changes the live value, so the next plan sees drift and the apply puts the written
number back. A service that had grown to 20 tasks under load drops to 2 on an unrelated deploy.

## Example

```diff
   task_definition = aws_ecs_task_definition.web.arn
   desired_count   = 2
+
+  lifecycle {
+    ignore_changes = [desired_count]
+  }
 }
```

The written number is still used when the resource is created.

## Fix safety

Safe where every instance of the resource has an autoscaler at work. `ignore_changes` can't be
conditional, so any other could no longer be resized. Unsafe:

- where the autoscaler is optional, covers only some instances, can be switched off or suspended, or
  has equal bounds in a deployment;
- for a target with no policy or schedule in its module, and for a step or simple policy that no
  alarm is sure to run. Those scale only if the missing part is somewhere else;
- for an index. Terraform can ignore only all of `global_secondary_index`, which also hides new
  and removed indexes.

A schedule may also change a group's `min_size` and `max_size`. Those stay Terraform's.
"""

from collections.abc import Iterator

from codemods import catalogue
from codemods.engine.findings import Finding, Fix
from codemods.terraform.findings import finding
from codemods.terraform.lifecycle import ignore_changes
from codemods.terraform.module import Module, address

NEEDLES = catalogue.types(lambda row: row.autoscaled)
SEVERITY = "warning"
CURE = "`lifecycle { ignore_changes }`"
NEXT_PLAN = "No changes, even after the autoscaler has changed the capacity."


def check(module: Module) -> Iterator[Finding]:
    from codemods.rules.autoscaling.resets import resets
    from codemods.terraform.versions import bare_name_caveat

    for resource, arguments, scaler, caveat in resets(module):
        who = "the Cluster Autoscaler" if scaler is resource else address(scaler)
        message = f"Each apply resets its {' and '.join(arguments)}, which {who} scales."
        edits = ignore_changes(resource, arguments)
        fix = Fix.of(edits, caveat, bare_name_caveat(module, resource.document))
        fix = fix._replace(claims=frozenset({address(resource)}))
        at = resource.attributes.get(arguments[0])
        yield finding(module, resource, message, fix, at, rests_on=[address(scaler)])
