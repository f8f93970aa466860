"""Whether the old and the new of a resource can exist at once, as `create_before_destroy` needs."""

from collections.abc import Iterator

import hcl_rewrite as hcl
from codemods.catalogue.coexistence import coexistence
from codemods.terraform.graph import mentioned
from codemods.terraform.lifecycle import CREATE_FIRST, flag_of, is_protected
from codemods.terraform.module import Module, address, items_setting, name_of
from codemods.terraform.scope import open_scope
from codemods.terraform.upstream import Dependency, Place, dependencies

_CHANGING_CALLS = ("uuid", "timestamp", "plantimestamp", "md5", "sha", "filemd5", "filesha")
_ONE_OBJECT = (
    "whose old and new are one live object, so its next replacement would fail, or write it and "
    "then delete it. Accept that only if it is never replaced."
)
_NOT_KNOWN = (
    "and we don't know that two of its type can exist at once. If they can't, its next replacement "
    "would fail or delete it, so check that first."
)


def own_name(module: Module, resource: hcl.Block) -> hcl.Attribute | hcl.Block | None:
    """The argument that only one resource may have, unless the provider makes it up."""
    for name in coexistence().unique_by.get(resource.labels[0], ()):
        if argument := module.argument(resource, name):
            if open_scope(module).value(argument) not in (None, "", [], False):
                return argument
        elif blocks := items_setting(resource, name):
            return blocks[0]
    return None


def may_change(module: Module, name: hcl.Attribute) -> bool:
    """Whether a name is made to differ after a replacement."""
    references = list(mentioned(module, name))
    used = [module.locals.get(ref.names[-1]) for ref in references if ref.root == "local"]
    parts = (part for attribute in (name, *used) if attribute for part in attribute.value.walk())
    # A random value stays as it is for good, unless it has keepers.
    makers = (module.target(ref) for ref in references if ref.root.startswith(("random_", "time_")))
    return any(
        maker and {"keepers", "triggers"} & maker.attributes.keys() for maker in makers
    ) or any(isinstance(p, hcl.Call) and p.name.startswith(_CHANGING_CALLS) for p in parts)


def inherits_flag(module: Module, resource: hcl.Block) -> bool:
    """Terraform passes the flag on to all that a flagged resource depends on."""
    return (module, address(resource), None) in module.memo(_reached)


def flag_caveat(module: Module, resource: hcl.Block) -> str | None:
    """What flagging the resource would break, but for its own name. The surest harm comes first."""
    if _cleans_up(resource):
        return "Its destroy-time provisioner would no longer run. Check what that does."
    fresh = (
        each
        for each in dependencies((Place(module), resource))
        if not any(each.key in home.memo(_reached) for home in (module, each.module))
    )
    harmed = [(each, harm) for each in fresh if (harm := _harm(each))]
    if not harmed:
        return None
    first, harm = min(harmed, key=lambda x: (x[0].resource is None, x[1] != _ONE_OBJECT))
    folder = first.module.folder
    where = "" if folder == module.folder else f" in {folder or 'the root'}"
    what = f"whatever a caller puts in {first.address}" if first.is_input else first.address
    return f"Terraform passes {CREATE_FIRST} on to {what}{where}, {harm}"


def _flagged(module: Module) -> Iterator[tuple[Place, hcl.Block]]:
    """In the module and in those that it calls."""
    for place in Place(module).and_below():
        if place.module.mentions((CREATE_FIRST,)):
            yield from ((place, x) for x in place.module.resources() if flag_of(x, CREATE_FIRST))


def _reached(module: Module) -> set[tuple[Module, str, hcl.Block | None]]:
    return {dependency.key for dependency in dependencies(*_flagged(module))}


def _harm(dependency: Dependency) -> str | None:
    resource = dependency.resource
    if dependency.is_input:
        return "and some resources can't exist beside their replacements. Check the callers first."
    if resource is None:
        return (
            "whose code we can't see. Replacing anything there that can't exist twice would then "
            "fail or delete it, so check it first."
        )
    if (flag := flag_of(resource, CREATE_FIRST)) is not None:
        return None if flag else "and overrides its `false`. Check why that is set."
    if is_protected(resource):  # it is never replaced
        return None
    if _cleans_up(resource):
        return "whose destroy-time provisioner would no longer run. Check what that does."
    if item := own_name(dependency.module, resource):
        name = name_of(item)
        return (
            f"whose {name} must be unique, so replacing that one would then fail unless the "
            f"{name} changes too. Accept that, or let the provider generate it where it can."
        )
    coexists = coexistence().coexists(resource.labels[0])
    return {True: None, False: _ONE_OBJECT, None: _NOT_KNOWN}[coexists]


def _cleans_up(resource: hcl.Block) -> bool:
    moments = (provisioner.value("when") for provisioner in resource.blocks("provisioner"))
    return any(when and (when.string or when.text) == "destroy" for when in moments)
