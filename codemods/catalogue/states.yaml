# The settings of each backend that say which state it is. `cloud` is the block of that name.
located_by:
  s3: [bucket, key, workspace_key_prefix]
  gcs: [bucket, prefix]
  azurerm: [storage_account_name, container_name, key]
  oss: [bucket, prefix, key]
  cos: [bucket, prefix, key]
  oci: [bucket, key]
  consul: [path]
  http: [address]
  kubernetes: [namespace, secret_suffix]
  pg: [schema_name]
  local: [path]
  remote: [organization, workspaces.name, workspaces.prefix]
  cloud: [organization, workspaces.name]

# Types that manage one kind of live object. So do two that differ only by `_v1` or `_v2`.
same_objects:
  - [aws_s3_object, aws_s3_bucket_object]
  - [aws_lb, aws_alb]
  - [aws_lb_listener, aws_alb_listener]
  - [aws_lb_listener_certificate, aws_alb_listener_certificate]
  - [aws_lb_listener_rule, aws_alb_listener_rule]
  - [aws_lb_target_group, aws_alb_target_group]
  - [aws_lb_target_group_attachment, aws_alb_target_group_attachment]
  - [aws_opensearch_domain, aws_elasticsearch_domain]
  - [aws_opensearch_domain_policy, aws_elasticsearch_domain_policy]
  - [azurerm_mssql_server, azurerm_sql_server]
  - [azurerm_mssql_database, azurerm_sql_database]
  - [azurerm_mssql_elasticpool, azurerm_sql_elasticpool]
  - [azurerm_service_plan, azurerm_app_service_plan]
  - [azurerm_linux_web_app, azurerm_windows_web_app, azurerm_app_service]
  - [azurerm_linux_function_app, azurerm_windows_function_app, azurerm_function_app]
  - [azurerm_linux_virtual_machine, azurerm_windows_virtual_machine, azurerm_virtual_machine]
  - [cloudflare_dns_record, cloudflare_record]
  - [fastly_service_vcl, fastly_service_v1]

# Creating one writes over the live object, so it needs no import. Globs.
overwriting: [
  aws_s3_object, aws_s3_bucket_*, aws_iam_role_policy, aws_iam_user_policy, aws_iam_group_policy,
  aws_iam_*_policy_attachment, aws_sqs_queue_policy, aws_sns_topic_policy, aws_ecr_lifecycle_policy,
  aws_ecr_repository_policy, aws_opensearch_domain_policy, google_*_iam_member,
  google_*_iam_binding, google_project_service]
# Without one of these, a later change to the file that the first names was never uploaded.
hashed_by: {source: [etag, source_hash]}

# The id to import each by, with its arguments in braces. Others have ids that only the cloud knows.
import_ids:
  aws_s3_bucket: "{bucket}"
  aws_db_instance: "{identifier}"
  aws_db_parameter_group: "{name}"
  aws_db_subnet_group: "{name}"
  aws_rds_cluster: "{cluster_identifier}"
  aws_rds_cluster_instance: "{identifier}"
  aws_dynamodb_table: "{name}"
  aws_ecr_repository: "{name}"
  aws_ecs_cluster: "{name}"
  aws_eks_cluster: "{name}"
  aws_elasticache_replication_group: "{replication_group_id}"
  aws_opensearch_domain: "{domain_name}"
  aws_elasticsearch_domain: "{domain_name}"
  aws_cloudwatch_log_group: "{name}"
  aws_cloudwatch_metric_alarm: "{alarm_name}"
  aws_iam_group: "{name}"
  aws_iam_instance_profile: "{name}"
  aws_iam_role: "{name}"
  aws_iam_user: "{name}"
  aws_kinesis_stream: "{name}"
  aws_kms_alias: "{name}"
  aws_lambda_function: "{function_name}"
  aws_ssm_parameter: "{name}"
  google_storage_bucket: "{name}"
  google_project: "{project_id}"
  google_bigquery_dataset: "projects/{project}/datasets/{dataset_id}"
  google_dns_managed_zone: "projects/{project}/managedZones/{name}"
  google_pubsub_topic: "projects/{project}/topics/{name}"
  google_secret_manager_secret: "projects/{project}/secrets/{secret_id}"
  google_sql_database_instance: "projects/{project}/instances/{name}"
