# For a plan with no cloud. `Cloud` in offline.py describes the fields of a provider.

account: "210987654321"
partitions: {us-gov-: aws-us-gov, cn-: aws-cn, "": aws}  # by how the region starts

clouds:
  hashicorp/aws:
    kept: [region, default_tags, ignore_tags]
    place: {region: us-east-1}
    offline:
      access_key: offline
      secret_key: offline
      max_retries: 1
      skip_credentials_validation: true
      skip_get_ec2_platforms: true
      skip_metadata_api_check: true
      skip_region_validation: true
      skip_requesting_account_id: true
  hashicorp/google: &google
    kept: [project, region, zone, default_labels, add_terraform_attribution_label,
           terraform_attribution_label_addition_strategy]
    place: {project: made-up-project, region: us-central1, zone: us-central1-a}
    offline: {access_token: offline, request_timeout: 1ms}
  hashicorp/google-beta: *google

accountless: [
  hashicorp/archive, hashicorp/cloudinit, hashicorp/external, hashicorp/http, hashicorp/local,
  hashicorp/null, hashicorp/random, hashicorp/template, hashicorp/time, hashicorp/tls]

# Beside the pure data sources of general.yaml, these need no cloud. The first follow from the
# provider's settings; the others read or write the files that these arguments name.
from_settings: [
  aws_region, aws_partition, aws_default_tags, aws_service_principal, aws_elb_service_account,
  aws_billing_service_account, aws_cloudtrail_service_account, aws_redshift_service_account,
  aws_elb_hosted_zone_id, aws_lb_hosted_zone_id, aws_cloudfront_log_delivery_canonical_user_id]
from_files:
  archive_file: [source_file, source_dir, output_path]
  local_file: [filename]
  local_sensitive_file: [filename]
  null_data_source: []

# Made-up text, by its name in the singular: code and providers parse it. The first that fits
# counts. {mark}, {octet}, {block}, {digits} and {letters} tell one value from another.
forms:
  "arn *_arn": "arn:{partition}:iam::{account}:role/{mark}"
  "account *account_id *account_number owner_id registry_id number project_number org_id": "{digits}"
  "billing_account": "01ABCD-23EF45-6789AB"
  "partition": "{partition}"
  "region *_region region_name location": "{region}"
  "zone *availability_zone az *_az": "{region}{letters}"
  "*ipv6*cidr* *cidr*ipv6*": "2001:db8:1{octet}::/56"
  "*subnet*cidr* *cidr*subnet* *ip_range": "10.{block}.{octet}.0/24"
  "*cidr*": "10.{octet}.0.0/16"
  "ip *_ip *ip_address *ip_addresse addr": "10.{block}.{octet}.10"
  "url *_url uri *_uri issuer *self_link": "https://{mark}.invalid/path"
  "email *_email": "{mark}@example.invalid"
  "member": "serviceAccount:{mark}@example.invalid"
  "domain *domain_name fqdn *dns_name hostname": "{mark}.invalid"
  "json *_json policy *_policy policy_data response_body": '{{"Id":"{mark}"}}'
  "*_time *_date *_at rfc3339 *_rfc3339 timestamp": "2020-01-01T00:00:00Z"
  "data *_data *base64* *ca_certificate authorization_token": dXNlcjpwYXNzd29yZA==
  "version *_version": "1.{octet}"

# The types whose id is another of their attributes.
id_is:
  name: [
    aws_iam_role, aws_iam_user, aws_iam_group, aws_iam_instance_profile, aws_dynamodb_table,
    aws_cloudwatch_log_group, aws_ecr_repository, aws_ssm_parameter, aws_autoscaling_group,
    aws_eks_cluster, aws_db_subnet_group, aws_db_parameter_group, aws_db_option_group,
    aws_rds_cluster_parameter_group, aws_elasticache_subnet_group, aws_elasticache_parameter_group,
    aws_launch_configuration, aws_kms_alias, aws_elb, aws_placement_group, aws_backup_vault,
    aws_cloudwatch_event_bus, aws_athena_workgroup, google_storage_bucket, google_service_account]
  bucket: [
    aws_s3_bucket, aws_s3_bucket_versioning, aws_s3_bucket_policy, aws_s3_bucket_logging,
    aws_s3_bucket_public_access_block, aws_s3_bucket_ownership_controls,
    aws_s3_bucket_server_side_encryption_configuration, aws_s3_bucket_website_configuration,
    aws_s3_bucket_cors_configuration, aws_s3_bucket_lifecycle_configuration]
  arn: [
    aws_iam_policy, aws_sns_topic, aws_sns_topic_subscription, aws_lb, aws_alb, aws_lb_listener,
    aws_alb_listener, aws_lb_target_group, aws_alb_target_group, aws_ecs_cluster,
    aws_secretsmanager_secret, aws_acm_certificate, aws_sfn_state_machine, aws_kinesis_stream,
    aws_iam_openid_connect_provider]
  url: [aws_sqs_queue]
  key_id: [aws_kms_key]
  zone_id: [aws_route53_zone]
  key_name: [aws_key_pair]
  allocation_id: [aws_eip]
  function_name: [aws_lambda_function]
  cluster_identifier: [aws_rds_cluster]
  account_id: [aws_caller_identity]

# Attributes that follow from others, of a resource or a data source.
attributes:
  aws_s3_bucket: {arn: "arn:{partition}:s3:::{bucket}"}
  aws_iam_role: {arn: "arn:{partition}:iam::{account}:role{path}{name}"}
  aws_iam_user: {arn: "arn:{partition}:iam::{account}:user{path}{name}"}
  aws_iam_policy: {arn: "arn:{partition}:iam::{account}:policy{path}{name}"}
  aws_sns_topic: {arn: "arn:{partition}:sns:{region}:{account}:{name}"}
  aws_sqs_queue: {arn: "arn:{partition}:sqs:{region}:{account}:{name}"}
  aws_kms_key: {arn: "arn:{partition}:kms:{region}:{account}:key/{key_id}"}
  aws_dynamodb_table: {arn: "arn:{partition}:dynamodb:{region}:{account}:table/{name}"}
  aws_lambda_function: {arn: "arn:{partition}:lambda:{region}:{account}:function:{function_name}"}
  aws_cloudwatch_log_group: {arn: "arn:{partition}:logs:{region}:{account}:log-group:{name}"}
  aws_caller_identity: {account_id: "{account}"}
  aws_eip: {domain: vpc}
  aws_availability_zones: {names: ["{region}a", "{region}b", "{region}c"]}
  google_compute_zones: {names: ["{region}-a", "{region}-b", "{region}-c"]}
  google_service_account:
    email: "{account_id}@{project}.iam.gserviceaccount.com"
    name: "projects/{project}/serviceAccounts/{email}"
    member: "serviceAccount:{email}"
  time_sleep: &time {id: "2020-01-01T00:00:00Z"}
  time_offset: *time
  time_rotating: {<<: *time, rfc3339: "{id}", rotation_rfc3339: "2999-01-01T00:00:00Z"}
  time_static: *time
  google_project: {project_id: "{project}"}
