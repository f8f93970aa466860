"""A rename destroys the live resource.

## What it does

Compares each changed module with `--base`, pairs the resources and module calls that vanished
with those that appeared, and writes the missing `moved` block. It covers:

- a new name, in any file of the module;
- `count` added or removed;
- `for_each` added, removed, or given other keys, also by tfvars files, Terragrunt inputs, a caller
  or a data file, in every deployment;
- a move into or out of a local child module, at any depth;
- a new `moved` block that points at no instance, which it rewrites;
- one live object under a new type or in another root, for which it writes `removed` and `import`.

It also reports an item that gets another index in a `count` list, keys that can't be read and are
made in another way, and a deployment whose state is looked for in a new place, as after renaming a
Terragrunt unit or changing a backend's key.

It respects `moved` and `removed` blocks, and extends a chain of moves. It needs no state and no
credentials. `docs/renames.md` says how the base is chosen and how pairs are made.

## Why

Terraform knows a resource by its address. Under a new one it plans to create the resource and to
destroy the old one, with its data. For a grant, both act on the same live binding, so the apply
can succeed and leave nobody with access.

## Example

```diff
 resource "aws_s3_bucket" "access_logs" {
   bucket = "acme-logs"
 }
+
+moved {
+  from = aws_s3_bucket.logs
+  to   = aws_s3_bucket.access_logs
+}
```

## Fix safety

Safe when the type and arguments are the same, and either nothing else that is gone or new has those
arguments, they name the live object, or what used the old address now uses the new one.

Unsafe when the arguments changed too, the rename may be the deliberate rotation of a key or
password, the keys come from a default that no file here sets, or one of several deployments is held
below Terraform 1.1. A `required_version` that merely admits an older one gets a note: at worst that
engine refuses the file before it plans.

A `removed` block alone is safe from Terraform 1.7, where the new resource writes the same over the
live object. An `import` block is unsafe, as it fails in a new workspace, and so is any move between
roots.

Where the author moves a call's contents one by one, it writes blocks for those that are left, as
Terraform then refuses a move of the whole call. Older blocks of that kind rule out a fix.

There is no fix for a near tie, a swap, a name that is still in use, a shifted list, a state left
behind, keys that can't be read, an id that only the cloud knows, or a resource that vanished where
a module call appeared and matches nothing in it. Below Terraform 1.1, and where one deployment
needs a move that another refuses, the finding gives the `terraform state mv` command.

Adding or removing `count` on a resource that keeps its name is no finding: Terraform makes that
move itself, unless a `moved` block mentions the resource. It doesn't for a module call.
"""

from collections.abc import Iterator

from codemods.engine.findings import Finding, Note
from codemods.errors import FileError
from codemods.terraform.module import Module
from codemods.terraform.reach import is_reached, unchecked

NEEDLES = ()  # a Terragrunt unit has no module of its own
NEEDS_BASE = True
SEVERITY = "error"
CURE = "a `moved` block"
NEXT_PLAN = "The next plan shows each resource as moved, where it would have destroyed it."


def check(module: Module) -> Iterator[Finding | Note]:
    if not is_reached(module):
        return
    from codemods.rules.rename import handover_blocks, moved_blocks, stranded_states
    from codemods.terraform.changes.edited import edits_of
    from codemods.terraform.changes.handovers import relocations, type_changes
    from codemods.terraform.changes.moves import moves_of

    changes = edits_of(module)
    try:
        if isinstance(changes, FileError):
            raise changes
        yield from stranded_states.findings_of(module)
        if module.paths:
            handovers = (*module.memo(type_changes), *module.memo(relocations))
            yield from handover_blocks.findings_of(module, handovers)
            yield from (
                moved_blocks.findings_of(module, moves) if (moves := moves_of(module)) else ()
            )
    except FileError as error:
        yield unchecked(module, "Renames", error)
