"""A bucket undoes its standalone resources.

## What it does

Finds buckets that fight with their `aws_s3_bucket_*` resources, in any file of the module, and
adds the settings at stake to the bucket's `ignore_changes`.

## Why

On AWS provider 3.75 and 3.76, a bucket removes the grants, encryption, logging, lifecycle rules,
CORS rules, website, replication and object lock rule that it doesn't declare itself. So one apply
removes what a standalone resource has set, and the next puts it back. Replication has its own
resource from 3.66, and the same fight.

From 4.9 the bucket leaves those alone. It only fights where a setting is made both inline and
standalone, and only that is reported. On 4.0 to 4.8 inline settings are errors, and there is
nothing to report.

## Example

```diff
 resource "aws_s3_bucket" "logs" {
   bucket = "acme-logs"
+
+  lifecycle {
+    ignore_changes = [grant, server_side_encryption_configuration]
+  }
 }
```

## Fix safety

Safe where the bucket doesn't make the setting itself. Where it does, the fix is unsafe, because
it picks a winner: the standalone resource. Compare the two, then delete the one you don't want.
"""

from collections.abc import Iterator

import hcl_rewrite as hcl
from codemods import catalogue
from codemods.catalogue.s3.settings import BUCKET, SETTINGS, Setting
from codemods.engine.findings import Finding, Fix
from codemods.terraform.findings import finding
from codemods.terraform.lifecycle import ignore_changes, ignored_changes, ignores
from codemods.terraform.module import Module, address, items_setting

NEEDLES = tuple({setting.resource: None for setting in SETTINGS})
SEVERITY = "warning"
CURE = "`lifecycle { ignore_changes }`"
NEXT_PLAN = "The bucket no longer shows changes to the settings that standalone resources manage."


def check(module: Module) -> Iterator[Finding]:
    from codemods.terraform.links import attached
    from codemods.terraform.versions import versions

    since = catalogue.general().aws_since
    for bucket, standalone in attached(module, BUCKET, "bucket").items():
        owners = {resource.labels[0]: resource for resource, _ in standalone}
        shared = [s for s in SETTINGS if s.resource in owners and not _is_ignored(bucket, s)]
        doubled = [setting for setting in shared if _is_inline(bucket, setting)]
        undone = [setting for setting in shared if setting.undone_on_v3 and setting not in doubled]
        if not (doubled or undone):
            continue
        provider = versions(module, "aws")
        on_v3 = [
            setting
            for setting in shared
            if provider.newest_in(setting.since or since.s3_standalone, since.s3_inline_refused)
        ]
        if undone := [setting for setting in undone if setting in on_v3]:
            message = (
                f"On AWS provider 3, each apply of this bucket removes the {_titles(undone)} set "
                f"by {_listed([address(owners[setting.resource]) for setting in undone])}."
            )
            yield finding(module, bucket, message, _fix(bucket, undone))
        fights_inline = provider.newest_in(since.s3_inline_deprecated)
        if doubled := [setting for setting in doubled if fights_inline or setting in on_v3]:
            others = _listed([address(owners[setting.resource]) for setting in doubled])
            message = (
                f"The bucket sets its {_titles(doubled)} inline, and also through {others}. "
                "Where the two differ, each apply undoes the one before."
            )
            caveat = "It picks a winner, the standalone resource. Better, delete one of the two."
            yield finding(module, bucket, message, _fix(bucket, doubled, caveat))


def _fix(bucket: hcl.Block, settings: list[Setting], *caveats: str) -> Fix:
    edits = ignore_changes(bucket, [setting.argument for setting in settings])
    return Fix.of(edits, *caveats)._replace(claims=frozenset({address(bucket)}))


def _is_ignored(bucket: hcl.Block, setting: Setting) -> bool:
    lock_rule = f"{setting.argument}[0].rule"  # what the provider's docs give for object lock
    return ignores(bucket, setting.argument) or lock_rule in ignored_changes(bucket)


def _is_inline(bucket: hcl.Block, setting: Setting) -> bool:
    for item in items_setting(bucket, setting.argument):
        if isinstance(item, hcl.Attribute):
            return item.value.text != "null"
        # Without a rule, the block only turns object lock on, which the resource can't.
        if setting.argument != "object_lock_configuration" or any(
            isinstance(inner, hcl.Block) and "rule" in (inner.type, *inner.labels)
            for inner in item.walk()
        ):
            return True
    return False


def _titles(settings: list[Setting]) -> str:
    return _listed([setting.title for setting in settings])


def _listed(words: list[str]) -> str:
    *first, last = dict.fromkeys(words)
    return f"{', '.join(first)} and {last}" if first else last
