"""What we know of providers, as data in Terraform's names. `schema` describes each field.

    catalogue.resource("aws_subnet").fixed          a type's row; an empty one if it has none
    catalogue.types(lambda row: row.held_by)        the types whose rows say something
    catalogue.general().pure_data_sources           what is not about one type, versions included
    catalogue.families().grants                     what holds for types that match a glob
    catalogue.pulumi_types("aws_s3_bucket_acl")     its classes, the newest first; () if not known
    catalogue.pulumi_type("pulumi_aws.s3.BucketV2") by path or token; None if not known

`s3.settings` and `s3.shapes` have the bucket's settings, and `coexistence` what can exist twice.
Each file is read once, when first needed.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from codemods.catalogue.loading import load, load_rows
from codemods.catalogue.pulumi_classes import PulumiType, classes
from codemods.catalogue.schema import Families, General, ResourceType

_FOLDER = Path(__file__).parent
_NOT_KNOWN = ResourceType()


def resource(terraform_type: str) -> ResourceType:
    return _resources().get(terraform_type, _NOT_KNOWN)


def types(having: Callable[[ResourceType], object]) -> tuple[str, ...]:
    return tuple(name for name, row in _resources().items() if having(row))


@cache
def general() -> General:
    return load(_FOLDER / "general.yaml", General)


@cache
def families() -> Families:
    return load(_FOLDER / "families.yaml", Families)


def pulumi_types(terraform_type: str) -> tuple[PulumiType, ...]:
    package = general().pulumi_packages.get(terraform_type.partition("_")[0])
    return classes(terraform_type, package, resource(terraform_type)) if package else ()


def pulumi_type(path_or_token: str) -> PulumiType | None:
    return _by_pulumi_name().get(path_or_token)


@cache
def _resources() -> dict[str, ResourceType]:
    return load_rows(_FOLDER / "resources.yaml", ResourceType)


@cache
def _by_pulumi_name() -> dict[str, PulumiType]:
    known = (each for name in _resources() for each in pulumi_types(name))
    return {name: each for each in known for name in (each.path, each.token)}
