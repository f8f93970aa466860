"""The fix that moves settings out of one bucket."""

from collections.abc import Sequence

from codemods import catalogue
from codemods.catalogue.s3 import caveats
from codemods.catalogue.s3.settings import FACTS, Setting
from codemods.catalogue.s3.shapes import LOCK_FLAG, LOCKED, SHAPES
from codemods.catalogue.shapes import Field, Supplied
from codemods.engine.findings import Declined, Fix
from codemods.engine.versions import Versions
from codemods.pulumi.blocks import InlineBlock
from codemods.pulumi.buckets import KEYWORDS, Bucket
from codemods.pulumi.editing import Reference
from codemods.pulumi.expressions import Expression, May
from codemods.pulumi.extraction.children import Extraction
from codemods.pulumi.extraction.conversions import status
from codemods.pulumi.extraction.shaping import Shaper
from codemods.pulumi.extraction.translation import Translation
from codemods.pulumi.new_code import ALWAYS, NEVER, Invocation, NewCode, Property
from codemods.pulumi.resources import Read, Resource
from codemods.renames.model import joined
from codemods.rules.s3_split.pulumi.ordering import (
    acl_caveat,
    dependents,
    keeps_private_acl,
    prerequisites,
)

_WORDS = {"lifecycle_rule": "lifecycle", "cors_rule": "cors", "grant": "acl"}
_PROVIDING = {"parent", "provider", "providers"}
_LOCK_VARIES = (
    "Object lock is on for some runs only. Set the bucket's own `object_lock_enabled` to match, "
    "and take the flag out of `object_lock_configuration`."
)
_OUTPUT_FLAG = (
    "The flag may be an Output, so the resource has to exist either way, and when the flag is off "
    "it sets Suspended, which changes a bucket that was never versioned. Annotate the flag as "
    "`bool`, or make sure that it is on."
)


def class_for(setting: Setting, *, suffixed: bool) -> str:
    """Versions 5 and 6 end most of these in V2; 7 has both, and deprecates that one."""
    return catalogue.pulumi_types(setting.resource)[-1 if suffixed else 0].path


class Split:
    """Raises Declined. Settings come in the order of `SETTINGS`; later ones wait for earlier."""

    def __init__(self, bucket: Bucket, versions: Versions, *, suffixed: bool) -> None:
        self._bucket = bucket
        self._versions = versions
        self._suffixed = suffixed
        self._extraction = Extraction(bucket.buckets.program.editor(), bucket.resource, "bucket")
        self._place = self._extraction.place
        self._dialect = self._place.dialect
        self._children: dict[str, Reference] = {}
        self._caveats: list[str | None] = self._extraction.caveats
        self._for_consumers: list[str] = []

    def fix(self, settings: Sequence[Setting], caveat: str | None) -> Fix:
        bucket = self._bucket
        self._caveats.insert(0, caveat)
        translations = {setting: self._translated(setting) for setting in settings}
        made = {setting: each for setting, each in translations.items() if each.exists != NEVER}
        self._caveats += (caveats.release_caveat(each.resource, self._versions) for each in made)
        self._extraction.start_below(
            [other for pair in made.items() for other in prerequisites(bucket, *pair)],
            [consumer.resource for setting in made for consumer in dependents(bucket, setting)],
            list(made.values()),
        )
        for setting, each in translations.items():
            self._caveats += [*each.shaper.caveats, self._worded(_transition_caveat(each))]
            is_awaited = setting in list(made)[:-1]
            statements = self._statements(setting, each, is_awaited) if setting in made else []
            flag = self._lock_flag(each)
            self._place.move(each.value, statements, each.rewrites, each.shaper.reader.copied, flag)
        return self._extraction.fix(self._out_of_reach, *self._for_consumers)

    def _translated(self, setting: Setting) -> Translation:
        keyword, value = self._bucket.inline[setting]
        word = _WORDS.get(setting.argument, setting.title.lower().replace(" ", "_"))
        type_ = class_for(setting, suffixed=self._suffixed)
        reader = self._bucket.resource.block_reader()
        shaper = Shaper(SHAPES[setting.argument], reader, self._supplied)
        made = Translation(keyword, value, type_, word, shaper, self._place)
        skips_private = setting.argument == "acl" and not keeps_private_acl(self._bucket, value)
        made.translate(FACTS.default_acl if skips_private else None)
        return made

    def _supplied(self, field: Field, block: InlineBlock) -> NewCode | None:
        if field.default is Supplied.OWNER_ID:
            options = self._bucket.resource.options
            may_have_provider = options.unread or options.given.keys() & _PROVIDING
            parent = self._place.holder if may_have_provider else None
            return Property(Invocation("pulumi_aws.s3.get_canonical_user_id", (), parent), "id")
        flag = block.fields.get("enabled")
        if field.source is None and flag and May.OUTPUT in flag.may:
            self._caveats.append(self._worded(_OUTPUT_FLAG))
            return status(flag, "Suspended", self._dialect)
        return None

    def _lock_flag(self, made: Translation) -> str | None:
        """Whether a bucket has object lock is fixed when it is created, so that stays with it."""
        locked = made.shaper.holds(LOCKED, made.root)
        if locked not in (ALWAYS, NEVER):
            raise Declined(self._dialect.worded(_LOCK_VARIES))
        is_missing = locked == ALWAYS and LOCK_FLAG not in self._bucket.resource.arguments
        return LOCK_FLAG if is_missing else None

    def _statements(self, setting: Setting, made: Translation, is_awaited: bool) -> list[NewCode]:
        def is_taken(name: Expression, ending: str) -> bool:
            wanted = name.path, setting.resource, joined(*name.as_name, ending)
            return wanted in self._bucket.buckets.logical_names

        extraction = self._extraction
        child = self._mend_consumers(setting, made, is_awaited)
        name = extraction.name_for(made, is_taken)
        link = {"bucket": Property(self._place.holder, "id"), **extraction.copied("region")}
        return extraction.statements(made, name, link, self._awaited(setting, made), child)

    def _mend_consumers(
        self, setting: Setting, made: Translation, is_awaited: bool
    ) -> Reference | None:
        """Gives the new resource's variable, if anything has to refer to it."""
        bucket, extraction, caveats = self._bucket, self._extraction, self._for_consumers
        caveats += [self._stale(x) for x in bucket.uses.reads if KEYWORDS.get(x.output) is setting]
        if setting.outputs:
            caveats += map(_may_be_stale, bucket.buckets.untraced_website_reads)
        reads = [read for read in bucket.uses.reads if read.output in setting.outputs]
        waiting = dependents(bucket, setting)
        if not (is_awaited or reads or waiting):
            return None
        child = extraction.variable_for(made)
        left = [self._stale(read) for read in reads if not extraction.redirect(read, child)]
        for consumer in waiting:
            if not extraction.make_wait(consumer, child):
                left.append(self._out_of_reach(consumer.resource, setting.title))
        caveats += left
        if not is_awaited and len(left) == len(reads) + len(waiting):
            return None  # a compiler may refuse a variable that nothing reads
        self._children[setting.resource] = child
        return child

    def _awaited(self, setting: Setting, made: Translation) -> list[Reference]:
        references = [self._children[kind] for kind in setting.waits_for if kind in self._children]
        certain: list[Resource] = []
        for other in prerequisites(self._bucket, setting, made):
            if reference := self._extraction.reference_to(other):
                references.append(reference)
                certain += [] if reference.may_be_null else [other]
            elif setting.argument == "replication_configuration":
                self._caveats.append(
                    f"Replication needs {other.address} first, which is out of reach from the "
                    f"bucket. Add it to the new resource's `{self._dialect.name('depends_on')}`."
                )
        if setting.argument in ("acl", "grant"):
            self._caveats.append(self._worded(acl_caveat(setting, made, certain)))
        return references

    def _worded(self, caveat: str | None) -> str | None:
        return caveat and self._dialect.worded(caveat)

    def _stale(self, read: Read) -> str:
        return caveats.stale_read(self._dialect.name(read.output), f"{read.at.path}:{read.at.line}")

    def _out_of_reach(self, user: Resource, title: str = "settings") -> str:
        return f"{user.address} in {user.call.path} " + self._dialect.worded(
            f"needs the bucket's {title} when it is created, and the new resource is out of its "
            "reach. Pass that in, and add it to its `depends_on`."
        )


def _transition_caveat(made: Translation) -> str | None:
    blocks = ("transition", "noncurrent_version_transition")
    classes = (name for block in blocks for name in made.constants(block, "storage_class"))
    return caveats.transition_caveat(name if isinstance(name, str) else None for name in classes)


def _may_be_stale(read: Expression) -> str:
    return (
        f"{read.path}:{read.line} reads `{read.excerpt}`. If that is this "
        "bucket's, it goes stale once the website moves: read it from the new resource."
    )
