"""A rename deletes the live resource.

## What it does

Compares each stack that a change reaches with `--base`, pairs the resources and components that
vanished with those that appeared, and writes the missing alias. It covers a new name, a new parent,
a new class or type, and several of these at once, for any provider and for your own classes.

Names are followed through constants, loops, functions, config objects, shared packages and the
stacks' own files. Resources that move into a shared component or helper get their aliases on that
call. It adds none for a child that inherits one, runs no code and needs no state.

It also reports what no new alias cures: an old resource that two new ones claim, a renamed project,
a move to another project, and an IAM binding that becomes a member. `docs/renames.md` has the
details and limits.

## Why

Pulumi knows a resource by its URN: its name, its type and its parents' types. Under a new one it
creates the resource, then deletes the old one, with its data. For a grant, a policy or an
attachment, the create changes nothing and the delete removes the only copy, so the update reports
success and access is gone.

## Example

```diff
 gcp.storage.BucketIAMMember(
     "analysts-read",
     bucket="acme-reports",
     role="roles/storage.objectViewer",
     member="group:analysts@example.com",
+    opts=pulumi.ResourceOptions(aliases=[pulumi.Alias(name="reader")]),
 )
```

In TypeScript the option is `{ aliases: [{ name: "reader" }] }`.

## Fix safety

Safe when the type and arguments are the same, there is one candidate, and either the arguments
name the live object or what used the old resource now uses the new one. A component is also known
by a child that meets this test.

Unsafe when the two merely look alike, the arguments changed too, or the rename may be the
deliberate rotation of a key, password or random value. Also when the resource, or anything in the
component, may get another provider or other transformations: from a new or dropped parent, from a
component's `provider` or `providers`, or from its own options. A provider that is only handed down
in another way, or is for another package, is no change.

It is unsafe, too, where the fix must change a class or helper so that it hands aliases on.

There is no fix for a near tie, a swap or a name that is still in use, nor where the old name used a
value that is gone. The finding then prints the alias to paste, or says what to do instead.

A name that is written in another way and may be the same gets a note. `stackmend verify` runs the
program, and can tell.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from codemods.engine.findings import Finding, Note

if TYPE_CHECKING:
    from codemods.pulumi.program import Program

NEEDLES = ()  # the edit may be in a stack's file
NEEDS_BASE = True
SEVERITY = "error"
CURE = "an alias to the old name, parent or type"
NEXT_PLAN = "The next preview keeps each renamed resource, where it would have deleted it."


def check(program: Program) -> Iterator[Finding | Note]:
    if not (successions := program.successions()):
        yield from program.notes
        return
    from codemods.pulumi.base.doubts import notes_on
    from codemods.rules.rename.beyond_aliases import beyond_aliases
    from codemods.rules.rename.missing_aliases import missing_aliases

    yield from missing_aliases(program, successions)
    yield from beyond_aliases(program, successions)
    yield from notes_on(program)
