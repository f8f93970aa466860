"""What a split does to code that reads the bucket's outputs."""

from collections.abc import Collection, Iterator
from itertools import chain

import hcl_rewrite as hcl
from codemods.catalogue.s3 import reasons
from codemods.catalogue.s3.settings import WEBSITE_OUTPUTS
from codemods.engine.findings import Edit
from codemods.terraform.flow import Flow, Use
from codemods.terraform.module import address
from codemods.terraform.s3_split.instances import indexed
from codemods.terraform.s3_split.presence import is_switch
from codemods.terraform.s3_split.reads import Read, Readers, attributes_read

_FASTLY_VERSIONED = ("backend", "condition", "default_host", "header", "snippet", "vcl")
# Arguments that are updated in place, so that a value unknown for one plan does no harm.
_UPDATED_IN_PLACE = {
    "aws_api_gateway_integration": ("uri",),
    "aws_apigatewayv2_integration": ("integration_uri",),
    "aws_cloudfront_distribution": (
        "comment",
        "default_cache_behavior",
        "ordered_cache_behavior",
        "origin",
    ),
    "aws_lambda_function": ("environment",),
    "aws_route53_record": ("alias", "records"),
    "aws_s3_bucket": ("cors_rule", "website"),
    "aws_s3_bucket_cors_configuration": ("cors_rule",),
    "aws_s3_bucket_website_configuration": (
        "redirect_all_requests_to",
        "routing_rule",
        "routing_rules",
    ),
    "aws_ssm_parameter": ("insecure_value", "value"),
    "cloudflare_dns_record": ("content",),
    "cloudflare_record": ("content", "value"),
    "fastly_service_v1": _FASTLY_VERSIONED,
    "fastly_service_vcl": _FASTLY_VERSIONED,
}
# With these around it, a list that lacks the bucket's null is as good as one that has it.
_TAKE_AN_EMPTY_LIST = frozenset({"compact", "concat", "join", "one"})


class Outputs:
    def __init__(self, readers: Readers, bucket: hcl.Block, flow: Flow) -> None:
        self._module = readers.module
        self._bucket = bucket
        self._flow = flow
        self._reads = readers.of(bucket.labels)
        self._website = [x for x in self._reads.named if x.attribute in WEBSITE_OUTPUTS]

    def stale(self, arguments: Collection[str]) -> Iterator[str]:
        """Caveats for the reads of these outputs, where the fix doesn't rewrite them."""
        for read in self._reads.named:
            if read.attribute in arguments:
                yield reasons.stale_read(read.attribute, _place(read.code))
        names = {*arguments, *(WEBSITE_OUTPUTS if "website" in arguments else ())}
        for own in hcl.references(self._bucket):
            if own.root == "self" and not names.isdisjoint(own.names[1:2]):
                yield reasons.stale_read(own.names[1], _place(own))
        for use in self._reached(self._reads.whole):
            for name in sorted(names.intersection(attributes_read(use.item, use.module))):
                yield reasons.stale_read(name, _place(use.item))
        for name in sorted(names):
            if path := self._module.mentioned_aside(f"{address(self._bucket)}.{name}"):
                yield reasons.stale_read(name, path)

    def website_edits(self, website: str, for_every_instance: bool) -> tuple[list[Edit], list[str]]:
        """Points the reads of the endpoint and the domain at `website`; edits and caveats."""
        edits, caveats = [], []
        for read in self._website:
            if read.swappable and (for_every_instance or self._takes_fewer(read)):
                edits += hcl.replace(read.reference.prefix(1), website)
            elif code := self._by_key(read, website, for_every_instance):
                edits += [*read.setup, *hcl.replace(read.code, code)]
            else:
                caveats.append(reasons.stale_read(read.attribute, _place(read.code)))
        return edits, caveats

    def unknown_website_caveat(self) -> str | None:
        """Until the new resource exists its endpoint is unknown, which replaces some readers."""
        for use in self._reached([read.reference for read in self._website]):
            passes_on = use.block.type in ("output", "data") or use.module.child(use.block)
            in_place = use.argument in ("tags", *_UPDATED_IN_PLACE.get(use.resource_type or "", ()))
            if use.argument in ("count", "for_each"):
                value = use.block.value(use.argument)
                in_place = any(read.reference is value for read in self._website)
            elif passes_on and use.block.type != "data":
                continue
            if not in_place:
                return (
                    f"The website's endpoint is unknown in the first plan, which may replace or "
                    f"block {address(use.block)} ({_place(use.item)}). Check that plan, or pass "
                    "--import-blocks."
                )
        return None

    def _reached(self, references: list[hcl.Traversal]) -> Iterator[Use]:
        """All that these references feed, also through `each.value` and other modules."""
        names = dict.fromkeys(reference.names[:2] for reference in references)
        flows = (self._flow.uses(self._module, name, references.__contains__) for name in names)
        for use in chain.from_iterable(flows):
            uses = [use]
            if use.argument == "for_each":
                each = self._flow.uses(self._module, ("each", "value"), self._may_hold_website)
                uses += [other for other in each if other.block is use.block]
            for found in uses:
                yield found
                yield from self._flow.onward(found)

    @staticmethod
    def _may_hold_website(each: hcl.Traversal) -> bool:
        return each.names[2:3] not in (("id",), ("arn",), ("bucket",), ("hosted_zone_id",))

    def _takes_fewer(self, read: Read) -> bool:
        """Whether the read copes with a website that has no instance where the bucket has one."""
        if not isinstance(read.inside, hcl.Call):
            return False
        if read.inside.name == "try":
            return read.key is not None and read.inside.arguments[-1] is not read.reference
        count = self._bucket.value("count")
        switched = count is not None and is_switch(count) is not None
        return read.every and switched and read.inside.name in _TAKE_AN_EMPTY_LIST

    def _by_key(self, read: Read, website: str, for_every_instance: bool) -> str | None:
        bucket, key = address(self._bucket), read.key
        counted, keyed = "count" in self._bucket.attributes, "for_each" in self._bucket.attributes
        if read.every and key:
            return None
        if read.every:
            if not counted and not keyed:
                return f"[try({website}[0].{read.attribute}, null)]"
            key, keys = ("key", f"keys({bucket})") if keyed else ("i", f"range(length({bucket}))")
            return f"[for {key} in {keys} : try({website}[{key}].{read.attribute}, null)]"
        if key is None and (counted or keyed):
            return None
        if for_every_instance:
            return f"{indexed(website, key)}.{read.attribute}"
        return f"try({indexed(website, key or '0')}.{read.attribute}, null)"


def _place(node: hcl.Node) -> str:
    return f"{node.document.path}:{node.line}"
