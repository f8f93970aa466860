"""A Terraform type's classes in Pulumi."""

from collections.abc import Mapping
from typing import NamedTuple

from codemods.catalogue.schema import ResourceType


class PulumiType(NamedTuple):
    terraform: str
    package: str  # `aws`
    name: str  # `s3.BucketV2`
    since: str  # the first major version of the SDK that has it
    names: Mapping[str, str]  # by Terraform's, for those that the catalogue mentions and differ
    # The class whose state the SDK's own alias lets it take over: from which version, until which.
    takes_over: tuple[str, str, str | None] | None = None

    @property
    def path(self) -> str:
        return f"pulumi_{self.package}.{self.name}"

    @property
    def token(self) -> str:
        return token_of(self.package, *self.name.split("."))


def token_of(package: str, module: str, name: str) -> str:
    return f"{package}:{module.rstrip('_')}/{name[0].lower()}{name[1:]}:{name}"


def classes(terraform: str, package: str, row: ResourceType) -> tuple[PulumiType, ...]:
    if row.pulumi is None:
        return ()
    plain = PulumiType(terraform, package, row.pulumi, row.since, row.pulumi_names)
    if row.v2_until is None:
        return (plain,)
    v2 = plain._replace(name=f"{plain.name}V2", names=row.pulumi_names | row.v2_names)
    plain = plain._replace(takes_over=(v2.name, row.v2_until, None))
    if row.legacy:
        return plain, v2._replace(takes_over=(plain.name, row.since, row.v2_until))
    return plain._replace(since=row.v2_until), v2
