"""S3 buckets, with their inline settings and the resources around them."""

from __future__ import annotations

from collections.abc import Hashable
from functools import cached_property

from codemods import catalogue
from codemods.catalogue.s3 import settings
from codemods.catalogue.s3.settings import SETTINGS, Setting
from codemods.catalogue.shapes import plural
from codemods.gathering import grouped
from codemods.pulumi.expressions import Expression
from codemods.pulumi.program import Program
from codemods.pulumi.resources import Resource, Uses, properties_in

BUCKET, BUCKET_V2 = (each.path for each in catalogue.pulumi_types("aws_s3_bucket"))
FIRST_WITHOUT_LEGACY = str(catalogue.resource("aws_s3_bucket").v2_until)

SIDE_BY_SIDE = {
    each.path: each.terraform
    for type_ in (
        settings.OWNERSHIP_CONTROLS,
        settings.PUBLIC_ACCESS_BLOCK,
        *(each.resource for each in SETTINGS),
    )
    for each in catalogue.pulumi_types(type_)
}
"""For each class, the Terraform type by which the catalogue knows it."""

KEYWORDS = {name: each for each in SETTINGS for name in (each.argument, plural(each.argument))}
"""`Bucket` and `BucketV2` differ in which settings are lists, and so plural."""


class Buckets:
    """A program's buckets. Each is followed through the code once."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._known: dict[Resource, Bucket] = {}

    def find(self, needles: tuple[str, ...] = ()) -> list[Bucket]:
        """Those that may have inline settings, and all in the files with one of the strings."""
        given = self.program.resources_given((BUCKET, BUCKET_V2), tuple(KEYWORDS))
        found = sorted({*given, *self.program.resources(needles)}, key=_position)
        return [b for each in found if (b := self.of(each)) and "id" not in each.options.given]

    def of(self, resource: Resource) -> Bucket | None:
        is_bucket = resource.type in (BUCKET, BUCKET_V2)
        return self._known.setdefault(resource, Bucket(resource, self)) if is_bucket else None

    @cached_property
    def side_by_side(self) -> list[Resource]:
        classes = tuple(path.rpartition(".")[2] for path in SIDE_BY_SIDE)
        return [each for each in self.program.resources(classes) if each.type in SIDE_BY_SIDE]

    @cached_property
    def by_bucket_name(self) -> dict[Hashable, list[Resource]]:
        """For side-by-side resources that spell a bucket's name, rather than refer to it."""
        named = ((each.arguments.get("bucket"), each) for each in self.side_by_side)
        return grouped((name.identity, each) for name, each in named if name)

    @cached_property
    def logical_names(self) -> set[object]:
        """The file, Terraform type and name of each side-by-side resource."""
        named = ((each, each.name) for each in self.side_by_side)
        return {(name.path, SIDE_BY_SIDE[each.type], name.as_name) for each, name in named if name}

    @cached_property
    def untraced_website_reads(self) -> list[Expression]:
        reads = list(self.program.untraced_reads(settings.WEBSITE_OUTPUTS))
        resources = self.program.resources(("Bucket",)) if reads else ()
        makers = (each for each in resources if each.type.startswith(BUCKET))
        traced = {read.at for each in makers for read in each.uses(_configures).reads}
        return [read for read in reads if read not in traced]


class Bucket:
    def __init__(self, resource: Resource, buckets: Buckets) -> None:
        self.resource = resource
        self.buckets = buckets
        self.dialect = resource.block_reader().dialect

    @cached_property
    def inline(self) -> dict[Setting, tuple[str, Expression]]:
        """Each setting's keyword and value."""
        return {
            KEYWORDS[keyword]: (keyword, value)
            for keyword, value in self.resource.possible_arguments.items()
            if keyword in KEYWORDS and value.literal is not None
        }

    @cached_property
    def uses(self) -> Uses:
        return self.resource.uses(_configures)

    @cached_property
    def side_by_side(self) -> dict[str, list[Resource]]:
        """By Terraform type."""
        found = {user for user, argument, _ in self.uses.consumers if _configures(user, argument)}
        if name := self.resource.arguments.get("bucket"):
            found.update(self.buckets.by_bucket_name.get(name.identity, ()))
        return grouped((SIDE_BY_SIDE[each.type], each) for each in sorted(found, key=_position))

    @property
    def has_new_classes(self) -> bool:
        """Whether a resource beside it is of a class that came after the legacy bucket."""
        known = (catalogue.pulumi_type(x.type) for each in self.side_by_side.values() for x in each)
        return any(each and each.since == FIRST_WITHOUT_LEGACY for each in known)

    def option_names(self, option: str) -> list[str | None]:
        """The top-level properties that a list option names; None for what can't be read."""
        all_options = (self.resource.options, *self.resource.callers_options)
        paths = (path for options in all_options for path in properties_in(options, option))
        return [path and path.replace("[", ".").partition(".")[0] for path in paths]

    def covers(self, option: str, setting: Setting) -> bool:
        names = self.option_names(option)
        return any(name == "*" or KEYWORDS.get(name or "") is setting for name in names)


def _configures(user: Resource, argument: str) -> bool:
    return argument == "bucket" and user.type in SIDE_BY_SIDE


def _position(resource: Resource) -> tuple[str, int]:
    return resource.call.position
