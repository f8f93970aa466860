"""One bucket setting as an extraction, with the risks that its values bring."""

import hcl_rewrite as hcl
from codemods import catalogue
from codemods.catalogue.s3 import caveats
from codemods.catalogue.s3.settings import FACTS, Setting
from codemods.catalogue.s3.shapes import SHAPES
from codemods.catalogue.shapes import Kind, Supplied
from codemods.rules.s3_split.terraform.acl import owner_lookup
from codemods.terraform.extraction.conditions import ALWAYS, NEVER
from codemods.terraform.extraction.extract import Extraction
from codemods.terraform.extraction.presence import is_set
from codemods.terraform.extraction.repeats import repeat_like
from codemods.terraform.module import Module
from codemods.terraform.names import Names
from codemods.terraform.origins import strings
from codemods.terraform.versions import versions

AWS_SINCE = catalogue.general().aws_since


def extracted(
    module: Module, bucket: hcl.Block, settings: list[Setting], names: Names, keeps_private: bool
) -> Extraction:
    """The settings share a resource: only `acl` and `grant` ever do. Raises Declined."""
    move = Extraction(
        module,
        bucket,
        settings[0].resource,
        {setting.argument: SHAPES[setting.argument] for setting in settings},
        link=("bucket", "id"),
        names=names,
        defaults={} if keeps_private else {"acl": FACTS.default_acl},
        titles={setting.argument: setting.title for setting in settings},
        supply=_owner_id,
    )
    provider = versions(module, "aws")
    if move.resource:
        move.caveats.append(caveats.release_caveat(move.resource_type, provider))
    if move.resource and "lifecycle_rule" in move.arguments:
        classes = (strings(term.value) for term in move.written.get("storage_class", ()))
        move.caveats.append(caveats.transition_caveat(name for each in classes for name in each))
        if provider.newest_in(AWS_SINCE.s3_size_filter) and _has_tagged_transition(move):
            move.caveats.append(caveats.TAGGED_TRANSITION)
    if "routing_rules" in move.written:
        move.caveats.append(provider.caveat(AWS_SINCE.s3_routing_rules))
    return move


def _owner_id(move: Extraction, _: Supplied) -> str:
    granted = move.holds(SHAPES["grant"].exists)
    repeat = repeat_like(move.module, move.owner, granted).argument if granted != ALWAYS else None
    count = repeat if repeat and repeat.name == "count" else None
    code, lookup = owner_lookup(move.module, move.owner, count)
    move.support += filter(None, [lookup])
    return code


def _has_tagged_transition(move: Extraction) -> bool:
    rules = (rule.only() for _, rule in move.view().nested("lifecycle_rule"))
    return any(
        (rule.nested("transition") or rule.nested("noncurrent_version_transition"))
        and (tags := rule.value("tags"))
        and is_set(tags, Kind.MAP) != NEVER
        for rule in rules
    )
