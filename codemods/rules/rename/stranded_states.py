"""A finding for each deployment that would no longer find its state."""

import posixpath
from collections.abc import Iterator

import hcl_rewrite as hcl
from codemods.engine.findings import Finding, Fix, Note
from codemods.terraform.changes.differences import shown
from codemods.terraform.changes.stranded import Stranded, stranded
from codemods.terraform.changes.views import called
from codemods.terraform.module import Module, blocks_around


def findings_of(module: Module) -> Iterator[Finding | Note]:
    for each in stranded(module):
        if not each.difference.is_sure:
            yield Note(f"{_change(each)}. Check that it still finds its state.")
            continue
        message = (
            f"{_change(each)}: it starts with an empty state, and would create everything again"
        )
        reason = (
            f"Keep the old {each.setting}, or move the state with `init -migrate-state` first and "
            "silence this with `# stackmend: ignore[tf-rename-moved]` here."
        )
        path = each.at.document.path
        around = blocks_around(each.at) if isinstance(each.at, hcl.Item) else []
        yield Finding(
            path,
            each.at.line,
            1,
            "backend" if each.deployment == "." else each.deployment,
            message,
            Fix.declined(reason),
            anchors=tuple(block.line for block in around),
            concerns=(each.source, path),
            cause=each.source if each.source in module.project.changed else _moved_folder(each),
        )


def _change(found: Stranded) -> str:
    name, (old, new, *_) = found.deployment, found.difference
    whose = f"In {called(name)}, the"
    if found.was_called != name:
        whose = f"{found.was_called} seems to have been renamed to {name}, and its"
    return f"{whose} backend's {found.setting} goes from {shown(old)} to {shown(new)}"


def _moved_folder(found: Stranded) -> str:
    """The new path, up to the first step in which it differs from the old."""
    steps = posixpath.relpath(found.deployment, found.was_called).split("/")
    shared = posixpath.commonpath([found.was_called, found.deployment])
    return posixpath.join(shared, next((step for step in steps if step != ".."), ""))
