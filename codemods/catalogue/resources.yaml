# A row for each resource type. `ResourceType` in schema.py describes the fields.

# S3
aws_s3_bucket:
  pulumi: s3.Bucket
  v2_until: "7"
  legacy: true  # removing an inline setting from that one deletes it live
  pulumi_names: {cors_rule: cors_rules, grant: grants, lifecycle_rule: lifecycle_rules}
  v2_names: {
    logging: loggings, versioning: versionings, website: websites,
    replication_configuration: replication_configurations,
    server_side_encryption_configuration: server_side_encryption_configurations}
  named_by: [bucket]
  in_place: [cors_rule, website]
aws_s3_bucket_accelerate_configuration: {pulumi: s3.BucketAccelerateConfiguration, v2_until: "7"}
aws_s3_bucket_acl: {pulumi: s3.BucketAcl, v2_until: "7"}
aws_s3_bucket_cors_configuration:
  {pulumi: s3.BucketCorsConfiguration, v2_until: "7", in_place: [cors_rule],
   pulumi_names: {cors_rule: cors_rules}}
aws_s3_bucket_inventory: {pulumi: s3.Inventory}
aws_s3_bucket_lifecycle_configuration:
  {pulumi: s3.BucketLifecycleConfiguration, v2_until: "7", needs: [versioning]}
aws_s3_bucket_logging:
  {pulumi: s3.BucketLogging, v2_until: "7", needs: [acl, grant], log_argument: target_bucket}
aws_s3_bucket_metric: {pulumi: s3.BucketMetric, named_by: [bucket, name]}
aws_s3_bucket_object_lock_configuration:
  {pulumi: s3.BucketObjectLockConfiguration, v2_until: "7", needs: [versioning]}
aws_s3_bucket_ownership_controls: {pulumi: s3.BucketOwnershipControls}
aws_s3_bucket_policy: {pulumi: s3.BucketPolicy, in_place: [policy]}
aws_s3_bucket_public_access_block: {pulumi: s3.BucketPublicAccessBlock}
# Replication needs versioning on the source and on each destination.
aws_s3_bucket_replication_configuration: {pulumi: s3.BucketReplicationConfig, needs: [versioning]}
aws_s3_bucket_request_payment_configuration:
  {pulumi: s3.BucketRequestPaymentConfiguration, v2_until: "7"}
aws_s3_bucket_server_side_encryption_configuration:
  {pulumi: s3.BucketServerSideEncryptionConfiguration, v2_until: "7"}
aws_s3_bucket_versioning: {pulumi: s3.BucketVersioning, v2_until: "7"}
aws_s3_bucket_website_configuration:
  pulumi: s3.BucketWebsiteConfiguration
  v2_until: "7"
  pulumi_names: {routing_rule: routing_rules, routing_rules: routing_rule_details}
  in_place: [redirect_all_requests_to, routing_rule, routing_rules]
aws_s3_directory_bucket: {pulumi: s3.DirectoryBucket, since: "6", named_by: [bucket]}
# An object keeps the version, encryption and retention that it was written under, and is
# replicated only if it is written after replication is set up.
aws_s3_object:
  pulumi: s3.BucketObjectv2
  needs: &object [versioning, server_side_encryption_configuration, object_lock_configuration,
                  replication_configuration]
aws_s3_bucket_object: {pulumi: s3.BucketObject, needs: *object}
aws_s3_object_copy: {pulumi: s3.ObjectCopy, needs: *object}

# These services check that they may write to a bucket, or edit its policy so that they may.
aws_acmpca_certificate_authority: {pulumi: acmpca.CertificateAuthority, needs: [policy]}
aws_alb: {pulumi: alb.LoadBalancer, needs: [policy]}
aws_bcmdataexports_export: {pulumi: bcmdata.Export, since: "6", needs: [policy]}
aws_bedrock_model_invocation_logging_configuration:
  {pulumi: bedrockmodel.InvocationLoggingConfiguration, since: "6", needs: [policy]}
aws_cloudtrail: {pulumi: cloudtrail.Trail, needs: [policy]}
aws_cloudwatch_log_delivery: {pulumi: cloudwatch.LogDelivery, since: "6", needs: [policy]}
aws_config_conformance_pack: {pulumi: cfg.ConformancePack, needs: [policy]}
aws_config_delivery_channel: {pulumi: cfg.DeliveryChannel, needs: [policy]}
aws_cur_report_definition: {pulumi: cur.ReportDefinition, needs: [policy]}
aws_elb: {pulumi: elb.LoadBalancer, needs: [policy]}
aws_flow_log: {pulumi: ec2.FlowLog, needs: [policy]}
aws_globalaccelerator_accelerator: {pulumi: globalaccelerator.Accelerator, needs: [policy]}
aws_guardduty_publishing_destination: {pulumi: guardduty.PublishingDestination, needs: [policy]}
aws_lb: {pulumi: lb.LoadBalancer, needs: [policy]}
aws_macie2_classification_export_configuration:
  {pulumi: macie2.ClassificationExportConfiguration, needs: [policy]}
aws_msk_cluster: {pulumi: msk.Cluster, needs: [policy]}
aws_networkfirewall_logging_configuration:
  {pulumi: networkfirewall.LoggingConfiguration, needs: [policy]}
aws_redshift_cluster: {pulumi: redshift.Cluster, needs: [policy]}
aws_redshift_logging: {pulumi: redshift.Logging, since: "6", needs: [policy]}
aws_route53_resolver_query_log_config: {pulumi: route53.ResolverQueryLogConfig, needs: [policy]}
aws_ses_receipt_rule: {pulumi: ses.ReceiptRule, needs: [policy]}
aws_ssm_resource_data_sync: {pulumi: ssm.ResourceDataSync, needs: [policy]}
aws_wafv2_web_acl_logging_configuration: {pulumi: wafv2.WebAclLoggingConfiguration, needs: [policy]}

# Certificates and load balancers
aws_acm_certificate:
  pulumi: acm.Certificate
  held_by: &certificate {types: [aws_], arguments: [certificate]}
aws_iam_server_certificate: {pulumi: iam.ServerCertificate, held_by: *certificate}
# A certificate's ARN is often read from its validation.
aws_acm_certificate_validation: {pulumi: acm.CertificateValidation, lets_go: true, passes_on: true}
aws_lb_listener: {pulumi: lb.Listener}
aws_alb_listener: {pulumi: alb.Listener}
aws_lb_listener_certificate: {pulumi: lb.ListenerCertificate, lets_go: true}
aws_alb_listener_certificate: {pulumi: alb.ListenerCertificate, lets_go: true}
aws_lb_target_group:
  pulumi: lb.TargetGroup
  # ECS accepts only a target group that a listener has, so a service shows that there is one.
  held_by: &listener {types: [aws_lb_listener, aws_alb_listener, aws_ecs_service], arguments: [arn]}
aws_alb_target_group: {pulumi: alb.TargetGroup, held_by: *listener}

# API Gateway
aws_api_gateway_base_path_mapping: {pulumi: apigateway.BasePathMapping}
aws_api_gateway_deployment:
  pulumi: apigateway.Deployment
  held_by: &stage
    types: [aws_api_gateway_stage, aws_api_gateway_base_path_mapping, aws_api_gateway_usage_plan,
            aws_apigatewayv2_stage]
    arguments: [deployment_id, stage]
aws_api_gateway_domain_name: {pulumi: apigateway.DomainName}
aws_api_gateway_integration: {pulumi: apigateway.Integration, in_place: [uri]}
aws_api_gateway_rest_api: {pulumi: apigateway.RestApi}
aws_api_gateway_stage: {pulumi: apigateway.Stage}
aws_api_gateway_usage_plan: {pulumi: apigateway.UsagePlan}
aws_apigatewayv2_api: {pulumi: apigatewayv2.Api}
aws_apigatewayv2_deployment: {pulumi: apigatewayv2.Deployment, held_by: *stage}
aws_apigatewayv2_domain_name: {pulumi: apigatewayv2.DomainName}
aws_apigatewayv2_integration: {pulumi: apigatewayv2.Integration, in_place: [integration_uri]}
aws_apigatewayv2_stage: {pulumi: apigatewayv2.Stage}

# Autoscaling
aws_appautoscaling_target:
  pulumi: appautoscaling.Target
  named_by: [resource_id, scalable_dimension]
  scaling_target: {naming: resource_id, dimension: scalable_dimension}
  bounds: [min_capacity, max_capacity]
aws_appautoscaling_policy:
  pulumi: appautoscaling.Policy
  scales:
    target: aws_appautoscaling_target
    naming: resource_id
    idle:
      - policy_type: [PredictiveScaling]
        predictive_scaling_policy_configuration.mode: [ForecastOnly, null]
    paused:
      - suspended_state.dynamic_scaling_in_suspended: ["true"]
        suspended_state.dynamic_scaling_out_suspended: ["true"]
    needs_alarm: [{policy_type: [StepScaling, null]}]
aws_appautoscaling_scheduled_action:
  pulumi: appautoscaling.ScheduledAction
  scales:
    target: aws_appautoscaling_target
    naming: resource_id
    moves_bounds: true
    paused: [{suspended_state.scheduled_scaling_suspended: ["true"]}]
aws_ecs_cluster: {pulumi: ecs.Cluster, goes_by_name: true}
aws_ecs_service:
  pulumi: ecs.Service
  autoscaled:
    spelled: service/{cluster}/{name}
    defaults: {cluster: default}
    dimensions: {"ecs:service:DesiredCount": desired_count}
    unless: {scheduling_strategy: DAEMON}
    reset_if_absent: [desired_count]  # to 0
aws_dynamodb_table:
  pulumi: dynamodb.Table
  pulumi_names: {global_secondary_index: global_secondary_indexes}
  autoscaled:
    spelled: table/{name}
    dimensions:
      dynamodb:table:ReadCapacityUnits: read_capacity
      dynamodb:table:WriteCapacityUnits: write_capacity
      dynamodb:index:ReadCapacityUnits: global_secondary_index
      dynamodb:index:WriteCapacityUnits: global_secondary_index
    blocks: {global_secondary_index: /index/}
    unless: {billing_mode: PAY_PER_REQUEST}
aws_autoscaling_group:
  pulumi: autoscaling.Group
  autoscaled: {tags: {k8s.io/cluster-autoscaler/enabled: desired_capacity}}
  bounds: [min_size, max_size]
aws_autoscaling_policy:
  pulumi: autoscaling.Policy
  scales:
    target: aws_autoscaling_group
    argument: desired_capacity
    naming: autoscaling_group_name
    idle:
      - enabled: ["false"]
      - {adjustment_type: [ChangeInCapacity, PercentChangeInCapacity], scaling_adjustment: ["0"]}
      - policy_type: [PredictiveScaling]
        predictive_scaling_configuration.mode: [ForecastOnly, null]
    paused:
      - &no_alarms {suspended_processes: [AlarmNotification]}
      - &frozen {suspended_processes: [Launch, Terminate]}
    needs_alarm: [{policy_type: [SimpleScaling, StepScaling, null]}]
aws_autoscaling_schedule:
  pulumi: autoscaling.Schedule
  scales:
    target: aws_autoscaling_group
    argument: desired_capacity
    naming: autoscaling_group_name
    moves_bounds: true
    idle: [{desired_capacity: ["-1"]}]  # left out, it is 0
    paused: [{suspended_processes: [ScheduledActions]}, *frozen]
aws_ecs_capacity_provider:
  pulumi: ecs.CapacityProvider
  scales:  # through a target tracking policy that ECS adds to the group
    target: aws_autoscaling_group
    argument: desired_capacity
    naming: auto_scaling_group_provider.auto_scaling_group_arn
    idle: [{auto_scaling_group_provider.managed_scaling.status: [DISABLED, null]}]
    paused: [*no_alarms, *frozen]
aws_cloudwatch_metric_alarm: {pulumi: cloudwatch.MetricAlarm, muted: [{actions_enabled: ["false"]}]}
aws_launch_configuration:
  pulumi: ec2.LaunchConfiguration
  held_by: {types: [aws_autoscaling_group], arguments: [launch_configuration]}

# OpenSearch Serverless
aws_opensearchserverless_access_policy:
  {pulumi: opensearch.ServerlessAccessPolicy, since: "6", name_limit: 32,
   update_fails: ["5.47", "5.68"], policy_types: {data: null}}
aws_opensearchserverless_security_policy:
  {pulumi: opensearch.ServerlessSecurityPolicy, since: "6", name_limit: 32,
   # 5.58 works and 5.62 fails; those between were not tried, and are taken to fail.
   update_fails: ["5.59", "5.70.0"],
   policy_types: {network: null, encryption: Two encryption policies can't cover the same collection}}
aws_opensearchserverless_lifecycle_policy:
  {pulumi: opensearch.ServerlessLifecyclePolicy, since: "6", name_limit: 32,
   update_fails: ["5.0", "5.70.0"],
   policy_types: {retention: AWS doesn't define what two retention policies for the same indexes do}}

# The rest of AWS
aws_cloudfront_distribution:
  pulumi: cloudfront.Distribution
  pulumi_names: {ordered_cache_behavior: ordered_cache_behaviors, origin: origins}
  in_place: [comment, default_cache_behavior, ordered_cache_behavior, origin]
  needs: [acl, grant]  # it adds its own grant to the log bucket's ACL, which a later ACL would wipe
  log_argument: logging_config
aws_cloudwatch_event_target: {pulumi: cloudwatch.EventTarget, named_by: [rule, arn]}
aws_codepipeline: {pulumi: codepipeline.Pipeline, needs: [versioning]}
aws_cognito_user_pool: {pulumi: cognito.UserPool}
aws_cognito_user_pool_client: {pulumi: cognito.UserPoolClient}
aws_db_instance: {pulumi: rds.Instance, named_by: [identifier]}
aws_ecr_repository: {pulumi: ecr.Repository, fixed: [repository_url]}
aws_ecs_task_definition: {pulumi: ecs.TaskDefinition, named_by: [family]}
aws_efs_file_system: {pulumi: efs.FileSystem}
aws_eip: {pulumi: ec2.Eip, fixed: [public_ip]}
aws_eks_addon: {pulumi: eks.Addon, named_by: [addon_name, cluster_name]}
aws_eks_cluster: {pulumi: eks.Cluster, pulumi_names: {identity: identities}, fixed: [identity]}
aws_elasticache_cluster: {pulumi: elasticache.Cluster}
aws_elasticache_replication_group: {pulumi: elasticache.ReplicationGroup}
aws_iam_account_alias: {pulumi: iam.AccountAlias, named_by: [account_alias]}
aws_iam_group_policy: {pulumi: iam.GroupPolicy, named_by: [name, group], in_place: [policy]}
aws_iam_policy: {pulumi: iam.Policy, named_by: [name], in_place: [policy]}
aws_iam_role: {pulumi: iam.Role, in_place: [assume_role_policy]}
aws_iam_role_policy: {pulumi: iam.RolePolicy, named_by: [name, role], in_place: [policy]}
aws_iam_user_policy: {pulumi: iam.UserPolicy, named_by: [name, user], in_place: [policy]}
aws_key_pair: {pulumi: ec2.KeyPair}
aws_kms_key: {pulumi: kms.Key, in_place: [policy]}
aws_kms_key_policy: {pulumi: kms.KeyPolicy, named_by: [key_id], in_place: [policy]}
aws_lambda_function: {pulumi: lambda_.Function, in_place: [environment]}
aws_mwaa_environment: {pulumi: mwaa.Environment, needs: [versioning]}
aws_nat_gateway: {pulumi: ec2.NatGateway, fixed: [public_ip]}
aws_route53_record:
  {pulumi: route53.Record, pulumi_names: {alias: aliases}, named_by: [name, type],
   in_place: [alias, records]}
aws_route53_zone: {pulumi: route53.Zone}
aws_secretsmanager_secret_policy: {pulumi: secretsmanager.SecretPolicy, named_by: [secret_arn]}
aws_sns_topic_policy: {pulumi: sns.TopicPolicy, named_by: [arn], in_place: [policy]}
aws_sns_topic_subscription: {pulumi: sns.TopicSubscription, named_by: [protocol, endpoint]}
aws_ssm_parameter: {pulumi: ssm.Parameter, in_place: [insecure_value, value]}
aws_subnet: {pulumi: ec2.Subnet, fixed: [cidr_block]}
aws_vpc: {pulumi: ec2.Vpc, fixed: [cidr_block]}

# Google
google_bigquery_connection: {pulumi: bigquery.Connection, fixed: [cloud_resource]}
google_folder: {pulumi: organizations.Folder, named_by: [display_name, parent]}
google_project: {pulumi: organizations.Project, named_by: [project_id]}
google_project_iam_member: {pulumi: projects.IAMMember, deletes_first_since: "8.10.0"}
google_project_iam_policy: {pulumi: projects.IAMPolicy, deletes_first_since: "8.10.0"}

# Other providers
cloudflare_dns_record: {in_place: [content]}
cloudflare_record: {in_place: [content, value]}
fastly_service_v1: &fastly {in_place: [backend, condition, default_host, header, snippet, vcl]}
fastly_service_vcl: *fastly
github_branch_protection: {named_by: [repository_id, pattern]}
