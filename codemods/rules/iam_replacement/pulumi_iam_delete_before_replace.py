"""Replacing a GCP IAM member, binding or policy revokes the access it grants.

## What it does
Sets `delete_before_replace=True` on every `pulumi_gcp` class whose name ends in `IAMMember`,
`IAMBinding` or `IAMPolicy`, in either spelling.

It is quiet where you have set the option, to either value, and for `projects.IAMMember` and
`projects.IAMPolicy` where every allowed version of pulumi-gcp is 8.10.0 or later, since those
delete first by themselves.

## Why
Pulumi replaces a resource by creating the new one and then deleting the old one. A grant has no
identity of its own in GCP: it is an entry in another resource's policy. When the old and the new
resource describe the same entry, the create changes nothing, the delete removes the only copy, and
the update reports success. Deleting a binding removes the role's whole entry, and deleting a
policy writes an empty one, so they have the same trap.

## Example
```diff
+import pulumi
 import pulumi_gcp as gcp

 gcp.storage.BucketIAMMember(
     "reader",
     bucket="acme-reports",
     role="roles/storage.objectViewer",
     member="group:analysts@example.com",
+    opts=pulumi.ResourceOptions(delete_before_replace=True),
 )
```

Options that come from a variable, a parameter or a call are wrapped in
`ResourceOptions.merge(ours, yours)`, so your value wins and no shared object changes.

In TypeScript the option is `deleteBeforeReplace: true`. Such options are spread after it, as in
`{ deleteBeforeReplace: true, ...opts }`, to the same end.

## Fix safety
Safe: the option replaces nothing, and only orders the steps of a later replacement. During such a
replacement, access lapses briefly between the delete and the create.

Unsafe where deleting first reaches further. Pulumi then deletes, before the grant, each resource
that takes one of its outputs into an input that forces a replacement, and each that names it in
`deleted_with` or `replace_with`. Outputs are followed through variables, `apply`, collections,
functions, attributes and files. An input counts unless the catalogue says that it is updated in
place. So does code that can't be followed: another package's function, a transformation, or the
callers of a library. `depends_on`, `parent`, exports and a component's own inputs and outputs
delete nothing.

This does not protect a rename. A renamed resource is a new one to Pulumi, not a replacement, and
needs an alias: see `pulumi-rename-alias`.

There is no fix where the code doesn't show which argument holds the options, as with `*args` or
`...args`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from codemods import catalogue
from codemods.engine.findings import Finding

if TYPE_CHECKING:
    from codemods.pulumi.program import Program

NEEDLES = catalogue.general().gcp_iam_class_endings
SEVERITY = "error"
CURE = "`delete_before_replace=True`"
NEXT_PLAN = "The next preview shows no change: the option only orders a later replacement."

_OPTION = "delete_before_replace"


def check(program: Program) -> Iterator[Finding]:
    from codemods.pulumi.cascades import delete_first_caveat
    from codemods.pulumi.editing import adding_option
    from codemods.pulumi.new_code import Constant

    for resource in program.resources(NEEDLES):
        if not (resource.type.startswith("pulumi_gcp.") and resource.type.endswith(NEEDLES)):
            continue
        if _OPTION in resource.options.given or "id" in resource.options.given:
            continue
        known = catalogue.pulumi_type(resource.type)
        since = known and catalogue.resource(known.terraform).deletes_first_since
        if since and program.versions("pulumi-gcp").within(since):
            continue
        caveat = delete_first_caveat(resource, "grant", program.dialect)
        yield resource.finding(
            "Replacing this grant can revoke it: Pulumi creates the new one, which changes "
            "nothing, then deletes the old one, which removes the access.",
            adding_option(program.editor(), resource, _OPTION, Constant(True), caveat),
        )
