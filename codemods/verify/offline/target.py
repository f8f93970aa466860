"""What is to be planned, as plain data: the model that it comes from serves only one thread."""

import posixpath
from collections.abc import Mapping
from typing import NamedTuple

from codemods.terraform.deployments import Deployment
from codemods.terraform.files import is_loaded
from codemods.terraform.module import Module
from codemods.terraform.values import Value, is_known, whole_form


class Target(NamedTuple):
    """One side of a deployment."""

    folder: str
    inputs: Deployment
    generated: Mapping[str, str]  # the files that Terragrunt would add to the module
    unread: Mapping[str, bool]  # those that only running it would show; true if it overwrites

    @classmethod
    def of(cls, module: Module, deployment: Deployment) -> "Target":
        """Raises FileError."""
        own = {module.project.tree.resolve(path) for path in module.project.files(module.folder)}
        found = deployment.unit.files(is_loaded) if deployment.unit else {}
        generated = {name: x.text for name, x in found.items() if x and x.path not in own}
        names = set(map(posixpath.basename, module.paths))
        unread = {name: name in names for name, source in found.items() if source is None}
        return cls(module.folder, deployment._replace(unit=None), generated, unread)

    @property
    def given(self) -> dict[str, Value]:
        """The inputs that can be read."""
        layers = (layer for layer in self.inputs.inputs if isinstance(layer, dict))
        return {name: value for layer in layers for name, value in layer.items()}

    def edited_unread(self, old: "Target") -> set[str]:
        """The inputs that can be read on neither side, and are written differently."""
        was, now = old.given, self.given
        unread = (x for x in was.keys() & now.keys() if not (is_known(was[x]) or is_known(now[x])))
        return {name for name in unread if whole_form(was[name]) != whole_form(now[name])}

    @property
    def likely_workspace(self) -> str:
        """People name a file of variables after its workspace."""
        stem, _, ending = posixpath.basename(self.inputs.name).partition(".")
        return stem if ending.startswith("tfvars") else "default"
