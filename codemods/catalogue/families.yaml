# Terraform and Pulumi name a type with nearly the same words (`google_project_iam_member`,
# `gcp.projects.IAMMember`), so these globs are matched against its words, joined by "_".

# For a type whose row has no `named_by`. The first glob that fits counts.
named_by:
  aws_s3_*object*_configuration: [bucket]
  aws_s3_*object*: [bucket, key]
  aws_s3_bucket_analytics*: [bucket, name]
  aws_s3_bucket_intelligent_tiering*: [bucket, name]
  aws_s3_bucket_inventory: [bucket, name]
  aws_s3_bucket_*: [bucket]
  aws_sqs_*_policy: [queue_url]
  aws_ecr_*_policy: [repository]
  aws_*key_pair: [key_name]
  aws_rds_*instance: [identifier]
  aws_*lb_listener: [load_balancer_arn, port]
  aws_*lb_listener_rule: [listener_arn, priority]
  aws_*subnet: [vpc_id, cidr_block]
  aws_*internet_gateway: [vpc_id]
  aws_*route: [route_table_id, destination_cidr_block]
  aws_*vpc_endpoint: [vpc_id, service_name]
  aws_iam_open*_connect_provider: [url]
  aws_ses_domain_*: [domain]
  aws_api*gateway_resource: [parent_id, path_part]
  aws_api*gateway_method: [resource_id, http_method]
  aws_api*gateway_integration: [resource_id, http_method]
  aws_*_domain: [domain_name]
  "*_dns_record_set": [name, type]
  "*_storage_bucket_object": [name, bucket]
  "*_project_service": [service]
  "*_projects_service": [service]
  "*_tag_key": [short_name, parent]
  "*_tag_value": [short_name, parent]
  "*_tag_binding": [tag_value, parent]
  kubernetes_*: [metadata.name]
  local_*file: [filename]

# Not enough to name an object, but one name in two of these is two objects.
scopes: [
  provider, project, project_id, region, location, zone, parent, folder, org_id, organization,
  resource_group_name, namespace, metadata.namespace, zone_id, managed_zone, set_identifier,
  cluster, cluster_name, vpc_id, dataset_id, key_ring, instance, server_id, storage_account_name,
  virtual_network_name, rest_api_id, api_id, user_pool_id, repository, topic_arn, name_prefix,
  bucket_prefix, availability_zone, function_name, database_name, autoscaling_group_name]
# Leaving one of these out is a value of its own, not a default that may equal the other's.
optional_identity: [condition, set_identifier]

# Grants, and links with no `name`, tie things together: all but their contents is identity.
grants: [
  "*_iam_member", "*_iam_binding", "*_iam_policy", "*_iam_audit_config", "*_policy_attachment",
  "*_policy_attachments_exclusive", "*_role_assignment", "*_account_assignment", "*_membership",
  "*_group_member", "*_directory_role_member", "*_permission", "*_permissions", "*_grant",
  "*_grant_role", "*_dataset_access", "*_access_control", "*_access_entry", "*_collaborator",
  "*_access_policy_association", "*_key_vault_access_policy", "*_keyvault_access_policy",
  "*_team_repository", "*_security_group_rule", "*_security_group_ingress_rule",
  "*_security_group_egress_rule"]
links: ["*_attachment", "*_association"]
contents: [
  members, policy_data, policy, description, tags, etag, audit_log_config, audit_log_configs,
  roles, users, groups, policy_arns, permission, permissions, privileges, timeouts, count, for_each,
  key_permissions, secret_permissions, certificate_permissions, kubernetes_groups, subnet_ids]
# With one of these, a `*_THING_policy` is the one policy of the thing that an argument names.
policy_documents: [policy, policy_document, access_policies, access_policy]

# Deleting a grant or one of these takes away someone's access, unless it is in `not_access`.
access: ["*_policy", "*_acl", "*_role_binding", "*_attachment"]
not_access: [
  "*scaling_policy", "*_lifecycle_policy", "*_redrive_policy", "*_firewall_policy", "*_ssl_policy",
  "*_network_policy", "*_alert_policy", "*_cache_policy", "*_backup_policy", "*_volume_attachment"]

# People rename these on purpose, to get a new secret or a new random value.
rotated: [
  random_*, time_rotating, time_static, "*_key", "*_key_pair", "*_keypair", "*_password", "*_token",
  "*_secret_version", "*_login_profile", "*_credential", "*_credentials", tls_*cert]
# These mostly make a name unique, or encrypt data. A rename of one passes for a rotation only if it
# is called a secret, or if its names differ by a number or by a word for another generation.
seldom_rotated: [random_id, random_pet, random_string, random_integer, random_uuid, random_shuffle,
                 time_static, aws_kms_key]
secret_words: [password, passwd, pass, pw, secret, token, auth, salt, key]
generation_words: [new, old, next, previous, current, rotated, blue, green, a, b]
