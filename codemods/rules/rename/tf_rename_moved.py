"""A rename destroys the live resource.

## What it does

Compares each changed module with `--base`, pairs the resources and module calls that vanished
with those that appeared, and writes the missing `moved` block. It covers:

- a new name, in any file of the module;
- `count` added or removed;
- `for_each` added, removed, or given other keys, where the keys can be read from the code;
- a move into or out of a local child module.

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

Safe when the type and arguments are the same, there is one candidate, and either the arguments
name the live object or what used the old address now uses the new one.

Unsafe when the two merely look alike, the arguments changed too, the rename may be the deliberate
rotation of a key, password or random value, the keys come from a variable's default, or one of
several deployments is held below Terraform 1.1. A `required_version` that merely admits an older
one gets a note: at worst that engine refuses the file before it plans.

There is no fix for a near tie, a swap, a name that is still in use, keys that can't be read, or a
resource that vanished where a module call appeared and matches nothing in it. Below Terraform 1.1
the finding gives the `terraform state mv` command.

Adding or removing `count` on a resource that keeps its name is no finding: Terraform makes that
move itself, unless a `moved` block mentions the resource. It doesn't for a module call.
"""

from collections.abc import Iterator

from codemods.engine.findings import Finding, Note
from codemods.engine.project import Project
from codemods.terraform.files import SUFFIXES
from codemods.terraform.module import Module

NEEDLES = ("resource", "module")
NEEDS_BASE = True
CURE = "a `moved` block"
NEXT_PLAN = "The next plan shows each resource as moved, where it would have destroyed it."


def check(module: Module) -> Iterator[Finding | Note]:
    if module.project.shortcuts and not _is_touched(module):
        return
    from codemods.terraform.changes.edited import Edited
    from codemods.terraform.changes.predecessors import predecessor

    if (old := predecessor(module)) is None:
        return
    if errors := module.errors(needed=True):
        raise errors[0]
    if errors := old.errors(needed=True):
        yield Note(f"Renames were not checked where the base doesn't parse: {errors[0]}")
    elif (changes := Edited(old, module)).may_move_something():
        from codemods.rules.rename.moved_blocks import findings_of

        yield from findings_of(changes)


def _is_touched(module: Module) -> bool:
    """Whether it changed, or seems to call two modules that did: one may give to the other."""
    folders = module.project.memo(_changed_folders)
    if module.folder in folders or any(s.path in module.project.changed for s in module.sources):
        return True
    if len(folders) < 2 or not module.mentions(('"./', '"../')):
        return False
    names = (folder.rpartition("/")[2] for folder in folders)
    return sum(module.mentions((f'/{name}"', f'/{name}/"')) for name in names) > 1


def _changed_folders(project: Project) -> set[str]:
    """Where a file was deleted counts too."""
    paths = (x for x in project.changed if x.endswith((*SUFFIXES, ".tfvars", ".tfvars.json")))
    return {path.rpartition("/")[0] for path in paths}
