"""The Terraform model, asked directly."""

import hcl_rewrite as hcl
from codemods.engine.project import Project
from codemods.engine.settings import Settings
from codemods.engine.tree import WorkingTree
from codemods.terraform.module import Module
from codemods.terraform.values import Set
from tests.support.cli import write_tree


def module_in(root, files, folder=""):
    write_tree(root, files)
    return Module(Project(WorkingTree(root), Settings(root)), folder)


def expression(code):
    return hcl.parse(f"value = {code}\n").value("value")


def plain(value):
    """A known value as `jsonencode` would have it."""
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, Set):
        return [plain(item) for item in value.in_order()]
    return [plain(item) for item in value] if isinstance(value, list) else value


def patched(files, edits):
    """The files after the edits."""
    return {
        path: hcl.apply(hcl.parse(text, path), edits) if path.endswith(".tf") else text
        for path, text in files.items()
    }
