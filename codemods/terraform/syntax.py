"""Whether the engine in force can read what a fix writes."""

import hcl_rewrite as hcl
from codemods.terraform.module import Module


def bare_name_caveat(module: Module, document: hcl.Document) -> str | None:
    """Terraform 0.11 can't read a name without quotes. A file that has one rules 0.11 out."""
    values = (item.value for item in document.walk() if isinstance(item, hcl.Attribute))
    if any(isinstance(value, hcl.Traversal) for value in values):
        return None
    return module.versions("terraform").caveat("0.12")
