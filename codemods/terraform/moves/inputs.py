"""The values that Terraform loads for a root module's variables without being asked."""

import hcl_rewrite as hcl
from codemods.errors import FileError
from codemods.terraform.module import Module, parse


def loaded_inputs(module: Module) -> dict[str, hcl.Attribute]:
    """From `terraform.tfvars`, then each `*.auto.tfvars`; the last one to set a name wins."""
    paths = sorted(module.project.files(module.folder))
    first = [path for path in paths if path.rpartition("/")[2] == "terraform.tfvars"]
    inputs: dict[str, hcl.Attribute] = {}
    for path in first + [path for path in paths if path.endswith(".auto.tfvars")]:
        try:
            inputs |= parse(module.project.source(path)).attributes
        except FileError:
            continue  # often a template, or encrypted
    return inputs
