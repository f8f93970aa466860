"""One inline setting as its standalone resource, before the rest of the module has a say."""

from dataclasses import dataclass, field

import hcl_rewrite as hcl
from codemods.catalogue.s3 import hazards, reasons
from codemods.catalogue.s3.settings import Setting
from codemods.catalogue.s3.shapes import LOCKED, SHAPES
from codemods.catalogue.s3.tree import Each, Group, Kind, Node
from codemods.terraform.buckets import inline
from codemods.terraform.known import sensitive_input, unknown_at_plan
from codemods.terraform.module import Module, address
from codemods.terraform.names import Names
from codemods.terraform.s3_split.acl import owner_lookup
from codemods.terraform.s3_split.code import Renames, roots
from codemods.terraform.s3_split.comments import Comments, introduction
from codemods.terraform.s3_split.conditions import ALWAYS, NEVER, Condition, as_code, both, either
from codemods.terraform.s3_split.instances import Instances, bucket_exists, indexed, instances
from codemods.terraform.s3_split.presence import is_set
from codemods.terraform.s3_split.scope import Scope, View
from codemods.terraform.s3_split.writer import Writer
from codemods.terraform.tracing import Term, iterating, strings

ROUTING_RULES_SINCE = "4.15"
SIZE_FILTER_SINCE = "5"
REGION_SINCE = "6"


@dataclass
class Move:
    """`settings` share the resource: only `acl` and `grant` ever come together."""

    bucket: hcl.Block
    settings: list[Setting]
    resource: hcl.NewBlock | None = None  # None where the settings only state the default
    instances: Instances = field(default_factory=lambda: Instances(None, None))
    support: list[hcl.NewBlock] = field(default_factory=list)  # goes above the resource
    written: dict[str, list[Term]] = field(default_factory=dict)
    caveats: list[str | None] = field(default_factory=list)

    @property
    def items(self) -> list[hcl.Attribute | hcl.Block]:
        return [item for each in self.settings for item in inline(self.bucket, each.argument)]

    @property
    def arguments(self) -> list[str]:
        return [setting.argument for setting in self.settings]

    @property
    def address(self) -> str:
        return ".".join(self.resource.labels) if self.resource else ""


def bucket_view(module: Module, bucket: hcl.Block, renames: Renames | None = None) -> View:
    for_each = bucket.value("for_each")
    names = {"each": iterating(Term(for_each, module))} if for_each else {}
    return View.of(Scope(bucket, module, names, renames or {}))


def is_locked(module: Module, bucket: hcl.Block) -> Condition:
    return bucket_view(module, bucket).test(LOCKED)


def translate(module: Module, bucket: hcl.Block, settings: list[Setting], names: Names) -> Move:
    """Raises CannotMove."""
    move = Move(bucket, settings)
    view = bucket_view(module, bucket)
    exists = either(*(_exists(setting, view) for setting in settings))
    if both(bucket_exists(bucket), exists) == NEVER != bucket_exists(bucket) or exists == NEVER:
        return move
    move.instances = instances(bucket, exists)
    move.caveats.append(_plan_caveat(move, view))
    view = bucket_view(module, bucket, move.instances.renames)
    comments = Comments(move.items)
    nodes = [node for setting in settings for node in _nodes(setting, view, len(settings) > 1)]
    # The comment on one of several rules stays with its rule.
    repeats = any(isinstance(node, Each) and node.source_many for node in nodes)
    whole = [] if repeats or "grant" in move.arguments else move.items
    introduced = (introduction(x, each) for each in settings for x in inline(bucket, each.argument))
    heading = [*(comment.text for each in introduced for comment in each), *comments.above(whole)]
    beside = comments.after_brace(whole[0]) if whole and isinstance(whole[0], hcl.Block) else None
    writer = Writer(
        bucket, comments, lambda code: _hoist(move, code, names), lambda: _owner(module, move)
    )
    assumed = either(*(_exists(setting, view) for setting in settings))
    held = bucket_exists(bucket) if bucket_exists(bucket) != NEVER else ALWAYS
    body = writer.body(tuple(nodes), view, both(held, assumed))
    rest = [comment for item in move.items for comment in comments.rest(item)]
    labels = settings[0].resource, names.fresh(settings[0].resource, bucket.labels[1])
    items = [*_head(move, view, body), *body]
    move.resource = hcl.NewBlock("resource", labels, items, [*heading, *rest], beside)
    move.written = writer.written
    move.caveats += [*writer.caveats, *_value_caveats(module, move)]
    return move


def _exists(setting: Setting, view: View) -> Condition:
    # An ACL that is private only sometimes keeps its resource: deleting one leaves the ACL as is.
    acl = view.value("acl") if setting.argument == "acl" else None
    if acl and strings(acl) <= {hazards.DEFAULT_ACL}:
        return NEVER
    return view.test(SHAPES[setting.argument].exists)


def _nodes(setting: Setting, view: View, shared: bool) -> tuple[Node, ...]:
    shape = SHAPES[setting.argument]
    if _exists(setting, view) == NEVER:
        return ()
    if not shared:
        return shape.body
    return tuple(
        Group(x.name, x.body, shape.exists) if isinstance(x, Group) else x for x in shape.body
    )


def _head(move: Move, view: View, body: list[hcl.NewItem]) -> list[hcl.NewItem]:
    """The meta-arguments and the bucket."""
    provider, region = move.bucket.value("provider"), view.value("region")
    meta = [
        move.instances.repeat,
        hcl.NewAttribute("provider", provider.text) if provider else None,
    ]
    bucket = f"{indexed(address(move.bucket), move.instances.key)}.id"
    head: list[hcl.NewItem] = [*filter(None, meta), "", hcl.NewAttribute("bucket", bucket)]
    if region and region.module.versions("aws").newest_in(REGION_SINCE):
        head.append(hcl.NewAttribute("region", region.expression.text))
    arguments = [item for item in body if isinstance(item, hcl.NewAttribute)]
    apart = len(arguments) > 1 or any(argument.comments for argument in arguments)
    return [*head, ""] if apart else head


def _hoist(move: Move, code: str, names: Names) -> str:
    if not roots(code).isdisjoint({"count", "each"}) or code.count("[") == 1:
        return code
    name = names.fresh("local", f"{move.bucket.labels[1]}_{move.settings[0].argument}")
    move.support.append(hcl.NewBlock("locals", (), [hcl.NewAttribute(name, f"try({code}, null)")]))
    return f"local.{name}"


def _owner(module: Module, move: Move) -> str:
    granted = bucket_view(module, move.bucket).test(SHAPES["grant"].exists)
    repeat = instances(move.bucket, granted).repeat if granted != ALWAYS else None
    code, lookup = owner_lookup(
        module, move.bucket, repeat if repeat and repeat.name == "count" else None
    )
    move.support += filter(None, [lookup])
    return code


def _plan_caveat(move: Move, view: View) -> str | None:
    instances, count = move.instances, move.bucket.value("count")
    if instances.repeat is None or instances.condition == ALWAYS:
        return None
    term = view.options[0][1].term(as_code(instances.condition))
    needs = f"The new resource needs a `{instances.repeat.name}` that depends on"
    if unknown := unknown_at_plan(term, known=term.at(count) if count else None):
        return (
            f"{needs} `{unknown}`, and a plan fails while that is unknown, as it may be in a new "
            "workspace. Decide on the setting with a flag of its own."
        )
    if instances.repeat.name == "for_each" and (secret := sensitive_input(term)):
        return f"{needs} `{secret}`, which is sensitive. Wrap that test in `nonsensitive`."
    return None


def _value_caveats(module: Module, move: Move) -> list[str | None]:
    caveats = []
    if "lifecycle_rule" in move.arguments:
        classes = (name for term in move.written.get("storage_class", ()) for name in strings(term))
        caveats.append(hazards.transition_caveat(classes))
        if module.versions("aws").newest_in(SIZE_FILTER_SINCE) and _has_tagged_transition(
            module, move
        ):
            caveats.append(reasons.TAGGED_TRANSITION)
    if "routing_rules" in move.written:
        caveats.append(module.versions("aws").caveat(ROUTING_RULES_SINCE))
    return caveats


def _has_tagged_transition(module: Module, move: Move) -> bool:
    rules = (rule.only() for _, rule in bucket_view(module, move.bucket).nested("lifecycle_rule"))
    return any(
        (rule.nested("transition") or rule.nested("noncurrent_version_transition"))
        and (tags := rule.value("tags"))
        and is_set(tags, Kind.MAP) != NEVER
        for rule in rules
    )
