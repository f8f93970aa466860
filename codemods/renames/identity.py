"""Which arguments say what live object a resource is.

Terraform and Pulumi name a type with nearly the same words (`google_project_iam_member`,
`gcp.projects.IAMMember`), so types are matched by glob on their words, joined by "_".
"""

# ruff: noqa: SIM905 (as list literals, these tables would take a line for each word)

from fnmatch import fnmatchcase
from functools import cache
from typing import NamedTuple

from codemods.renames.model import Resource
from codemods.renames.values import words

# Types whose arguments are all identity, but for their contents: they tie things together.
_GRANTS = """
    *_iam_member *_iam_binding *_iam_policy *_iam_audit_config *_policy_attachment
    *_policy_attachments_exclusive *_role_assignment *_account_assignment *_membership
    *_group_member *_directory_role_member *_permission *_permissions *_grant *_grant_role
    *_dataset_access *_access_control *_access_entry *_access_policy_association
    *_key_vault_access_policy *_keyvault_access_policy *_collaborator *_team_repository
    *_security_group_rule *_security_group_ingress_rule *_security_group_egress_rule
""".split()
_LINKS = ("*_attachment", "*_association")
_CONTENTS = frozenset(
    """
    members policy_data policy description tags etag audit_log_config audit_log_configs
    roles users groups policy_arns permission permissions privileges timeouts count for_each
    key_permissions secret_permissions certificate_permissions kubernetes_groups subnet_ids
    """.split()
)

# The first row that fits a type gives the arguments that name its object, all of them together.
_NAMED_BY = {
    "aws_iam_policy": "name",
    "aws_iam_role_policy": "name role",
    "aws_iam_user_policy": "name user",
    "aws_iam_group_policy": "name group",
    "aws_s3_bucket": "bucket",
    "aws_s3_directory_bucket": "bucket",
    "aws_s3_*object*_configuration": "bucket",
    "aws_s3_*object*": "bucket key",
    "aws_s3_bucket_analytics*": "bucket name",
    "aws_s3_bucket_intelligent_tiering*": "bucket name",
    "aws_s3_bucket_inventory": "bucket name",
    "aws_s3_bucket_metric": "bucket name",
    "aws_s3_bucket_*": "bucket",
    "aws_sqs_*_policy": "queue_url",
    "aws_sns_topic_policy": "arn",
    "aws_sns_topic_subscription": "protocol endpoint",
    "aws_ecr_*_policy": "repository",
    "aws_kms_key_policy": "key_id",
    "aws_secretsmanager_secret_policy": "secret_arn",
    "aws_*key_pair": "key_name",
    "aws_db_instance": "identifier",
    "aws_rds_*instance": "identifier",
    "aws_ecs_task_definition": "family",
    "aws_eks_addon": "addon_name cluster_name",
    "aws_cloudwatch_event_target": "rule arn",
    "aws_*lb_listener": "load_balancer_arn port",
    "aws_*lb_listener_rule": "listener_arn priority",
    "aws_appautoscaling_target": "resource_id scalable_dimension",
    "aws_route53_record": "name type",
    "aws_*subnet": "vpc_id cidr_block",
    "aws_*internet_gateway": "vpc_id",
    "aws_*route": "route_table_id destination_cidr_block",
    "aws_*vpc_endpoint": "vpc_id service_name",
    "aws_iam_account_alias": "account_alias",
    "aws_iam_open*_connect_provider": "url",
    "aws_ses_domain_*": "domain",
    "aws_api*gateway_resource": "parent_id path_part",
    "aws_api*gateway_method": "resource_id http_method",
    "aws_api*gateway_integration": "resource_id http_method",
    "aws_*_domain": "domain_name",
    "*_dns_record_set": "name type",
    "*_storage_bucket_object": "name bucket",
    "*_project_service": "service",
    "*_projects_service": "service",
    "google_project": "project_id",
    "gcp_organizations_project": "project_id",
    "google_folder": "display_name parent",
    "gcp_organizations_folder": "display_name parent",
    "*_tag_key": "short_name parent",
    "*_tag_value": "short_name parent",
    "*_tag_binding": "tag_value parent",
    "github_branch_protection": "repository_id pattern",
    "kubernetes_*": "metadata.name",
    "local_*file": "filename",
}

# Not enough to name an object, but one name in two of these is two objects.
_SCOPES = frozenset(
    """
    provider project project_id region location zone parent folder org_id organization
    resource_group_name namespace metadata.namespace zone_id managed_zone set_identifier
    cluster cluster_name vpc_id dataset_id key_ring instance server_id storage_account_name
    virtual_network_name rest_api_id api_id user_pool_id repository topic_arn name_prefix
    bucket_prefix availability_zone function_name database_name autoscaling_group_name
    """.split()
)
# Leaving one of these out is a value of its own, not a default that may equal the other's.
OPTIONAL_IDENTITY = frozenset({"condition", "set_identifier"})

_ROTATED = """
    random_* time_rotating time_static *_key *_key_pair *_keypair *_password *_token
    *_secret_version *_login_profile *_credential *_credentials tls_*cert
""".split()
_ACCESS = ("*_policy", "*_acl", "*_role_binding", "*_attachment")
_NOT_ACCESS = """
    *scaling_policy *_lifecycle_policy *_redrive_policy *_firewall_policy *_network_policy
    *_alert_policy *_ssl_policy *_cache_policy *_backup_policy *_volume_attachment
""".split()


class Identity(NamedTuple):
    names: tuple[str, ...]  # the arguments that together name the live object; may be none
    scopes: tuple[str, ...]  # further arguments in which one object can't differ from itself


def identity_of(resource: Resource) -> Identity:
    present = frozenset(
        name for path in resource.arguments for name in (path, path.partition(".")[0])
    )
    return _identity(resource.type, resource.composite, present)


def gives_access(resource: Resource) -> bool:
    """Whether deleting it takes away someone's access."""
    kind = spelled_type(resource.type)
    return not resource.composite and _fits(kind, *_GRANTS, *_ACCESS) > _fits(kind, *_NOT_ACCESS)


def is_rotated(resource: Resource) -> bool:
    """Whether people rename it on purpose, to get a new secret or a new random value."""
    return not resource.composite and _fits(spelled_type(resource.type), *_ROTATED)


@cache
def _identity(type_: str, composite: bool, present: frozenset[str]) -> Identity:
    kind = spelled_type(type_)
    scopes = present & _SCOPES
    if composite:
        names = _own_name(present, [*kind.split("_"), kind], ("_name", "_identifier"))
        names = names or tuple(sorted(present & {"bucket", "identifier"}))
        scopes |= present & {"member", "role", "environment", "env", "stage"}
    elif kind.endswith("route_table_association") and "subnet_id" in present:
        names = ("subnet_id",)  # a subnet has just one
    elif _ties_things(kind, present):
        tying = {path.partition(".")[0] for path in present} - _CONTENTS
        names = tuple(sorted(tying - {"provider"}))
    elif row := next((row for glob, row in _NAMED_BY.items() if fnmatchcase(kind, glob)), None):
        wanted = tuple(row.split())
        names = wanted if present.issuperset(wanted) else ()
        scopes |= present.intersection(wanted)
    else:
        parts = kind.split("_")
        endings = ["_".join(parts[start:]) for start in range(1, len(parts))]
        names = _own_name(present, endings, ("_name", "_identifier", "_id"))
    return Identity(names, tuple(sorted(scopes.difference(names))))


def _ties_things(kind: str, present: frozenset[str]) -> bool:
    is_grant = _fits(kind, *_GRANTS) and kind not in _NAMED_BY
    return is_grant or (_fits(kind, *_LINKS) and "name" not in present)


def _own_name(
    present: frozenset[str], nouns: list[str], suffixes: tuple[str, ...]
) -> tuple[str, ...]:
    """`name`, or one made from the type, as a Lambda function's `function_name` is."""
    spellings = ["name", *(noun + suffix for noun in nouns for suffix in suffixes)]
    return tuple(name for name in spellings if name in present)[:1]


@cache
def spelled_type(type_: str) -> str:
    """`aws:s3/bucketV2:BucketV2` and `pulumi_aws.s3.BucketV2` are both `aws_s3_bucket`."""
    if type_.count(":") == 2:
        package, module, name = type_.split(":")
        type_ = f"{package}.{module.partition('/')[0]}.{name}"
    return "_".join(word for word in words(type_) if word not in ("pulumi", "index", "v1", "v2"))


@cache
def _fits(kind: str, *globs: str) -> bool:
    return any(fnmatchcase(kind, glob) for glob in globs)
