"""Changes to `required_providers`."""

import hcl_rewrite as hcl
from codemods.engine.findings import Edit
from codemods.terraform.module import Module


def requirement(module: Module, name: str) -> hcl.Attribute | None:
    entries = (block.attributes.get(name) for block in _required_providers(module))
    return next(filter(None, entries), None)


def requirements_obstacle(module: Module) -> str | None:
    path = module.mentioned_aside("required_providers")
    return path and f"Providers are declared in {path}. Make the change there by hand."


def require(module: Module, name: str, version: str, fallback: hcl.Document) -> list[Edit]:
    """Declare a HashiCorp provider, or give a version to its entry.

    With no `terraform` block anywhere, one is added at the top of `fallback`.
    """
    entry = requirement(module, name)
    if entry and isinstance(entry.value, hcl.ObjectExpr):
        return hcl.set_key(entry.value, "version", hcl.quote(version))
    if entry:
        return hcl.replace(entry.value, hcl.quote(version))
    fields = [("source", hcl.quote(f"hashicorp/{name}")), ("version", hcl.quote(version))]
    new = hcl.NewAttribute(name, hcl.object_of(fields))
    if providers := _required_providers(module):
        return hcl.add(providers[0], new)
    block = hcl.NewBlock("required_providers", (), [new])
    if settings := module.blocks("terraform"):
        beside_version = (s for s in settings if "required_version" in s.attributes)
        return hcl.add(next(beside_version, settings[0]), block)
    return hcl.add_before(fallback.items[0], hcl.NewBlock("terraform", (), [block]))


def _required_providers(module: Module) -> list[hcl.Block]:
    return [
        b for settings in module.blocks("terraform") for b in settings.blocks("required_providers")
    ]
