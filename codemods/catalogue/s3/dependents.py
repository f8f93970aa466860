"""The settings of a bucket that a resource needs, by Terraform type or Pulumi `module.Class`."""

from codemods import catalogue

NEEDS = {
    name: catalogue.resource(type_).needs
    for type_ in catalogue.types(lambda row: row.needs)
    for name in (type_, *(each.name for each in catalogue.pulumi_types(type_)))
}
