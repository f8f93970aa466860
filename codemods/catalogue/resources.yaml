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
  pulumi_names:
    {global_secondary_index: global_secondary_indexes, local_secondary_index: local_secondary_indexes,
     replica: replicas}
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
  pulumi_names: {tag: tags}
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

# The classes of the other types in holders.yaml.
aws_s3tables_table_bucket: {pulumi: s3tables.TableBucket, since: "6"}
aws_glacier_vault: {pulumi: glacier.Vault}
aws_backup_vault: {pulumi: backup.Vault}
aws_rds_cluster: {pulumi: rds.Cluster}
aws_rds_global_cluster: {pulumi: rds.GlobalCluster}
aws_docdb_cluster: {pulumi: docdb.Cluster}
aws_neptune_cluster: {pulumi: neptune.Cluster}
aws_redshiftserverless_namespace: {pulumi: redshiftserverless.Namespace}
aws_elasticache_serverless_cache: {pulumi: elasticache.ServerlessCache, since: "6"}
aws_memorydb_cluster: {pulumi: memorydb.Cluster}
aws_opensearch_domain: {pulumi: opensearch.Domain}
aws_elasticsearch_domain: {pulumi: elasticsearch.Domain}
aws_opensearchserverless_collection: {pulumi: opensearch.ServerlessCollection, since: "6"}
aws_timestreamwrite_database: {pulumi: timestreamwrite.Database}
aws_timestreamwrite_table: {pulumi: timestreamwrite.Table}
aws_keyspaces_keyspace: {pulumi: keyspaces.Keyspace}
aws_keyspaces_table: {pulumi: keyspaces.Table}
aws_glue_catalog_database: {pulumi: glue.CatalogDatabase}
aws_athena_database: {pulumi: athena.Database}
aws_ebs_volume: {pulumi: ebs.Volume}
aws_ebs_snapshot: {pulumi: ebs.Snapshot}
aws_db_snapshot: {pulumi: rds.Snapshot}
aws_db_cluster_snapshot: {pulumi: rds.ClusterSnapshot}
aws_fsx_lustre_file_system: {pulumi: fsx.LustreFileSystem}
aws_fsx_windows_file_system: {pulumi: fsx.WindowsFileSystem}
aws_fsx_openzfs_file_system: {pulumi: fsx.OpenZfsFileSystem}
aws_fsx_ontap_file_system: {pulumi: fsx.OntapFileSystem}
aws_fsx_ontap_volume: {pulumi: fsx.OntapVolume}
aws_sqs_queue: {pulumi: sqs.Queue}
aws_mq_broker: {pulumi: mq.Broker}
aws_kinesis_stream: {pulumi: kinesis.Stream}
aws_kinesis_video_stream: {pulumi: kinesis.VideoStream}
aws_kinesis_firehose_delivery_stream: {pulumi: kinesis.FirehoseDeliveryStream}
aws_msk_serverless_cluster: {pulumi: msk.ServerlessCluster}
aws_ecrpublic_repository: {pulumi: ecrpublic.Repository}
aws_codeartifact_domain: {pulumi: codeartifact.Domain}
aws_codeartifact_repository: {pulumi: codeartifact.Repository}
aws_codecommit_repository: {pulumi: codecommit.Repository}
aws_cloudwatch_log_group: {pulumi: cloudwatch.LogGroup}
aws_prometheus_workspace: {pulumi: amp.Workspace}
aws_cloudtrail_event_data_store: {pulumi: cloudtrail.EventDataStore}
aws_kms_replica_key: {pulumi: kms.ReplicaKey}
aws_kms_external_key: {pulumi: kms.ExternalKey}
aws_cloudhsm_v2_cluster: {pulumi: cloudhsmv2.Cluster}
aws_secretsmanager_secret: {pulumi: secretsmanager.Secret}
aws_cognito_identity_pool: {pulumi: cognito.IdentityPool}
aws_directory_service_directory: {pulumi: directoryservice.Directory}
aws_instance: {pulumi: ec2.Instance}
aws_organizations_account: {pulumi: organizations.Account}
google_storage_bucket: {pulumi: storage.Bucket}
google_sql_database_instance: {pulumi: sql.DatabaseInstance}
google_sql_database: {pulumi: sql.Database}
google_alloydb_cluster: {pulumi: alloydb.Cluster}
google_spanner_instance: {pulumi: spanner.Instance}
google_spanner_database: {pulumi: spanner.Database}
google_bigtable_instance: {pulumi: bigtable.Instance}
google_bigtable_table: {pulumi: bigtable.Table}
google_bigquery_dataset: {pulumi: bigquery.Dataset, pulumi_names: {access: accesses}}
google_bigquery_table: {pulumi: bigquery.Table}
google_firestore_database: {pulumi: firestore.Database}
google_redis_instance: {pulumi: redis.Instance}
google_redis_cluster: {pulumi: redis.Cluster}
google_compute_disk: {pulumi: compute.Disk}
google_compute_region_disk: {pulumi: compute.RegionDisk}
google_filestore_instance: {pulumi: filestore.Instance}
google_pubsub_topic: {pulumi: pubsub.Topic}
google_pubsub_subscription: {pulumi: pubsub.Subscription}
google_cloud_tasks_queue: {pulumi: cloudtasks.Queue}
google_artifact_registry_repository: {pulumi: artifactregistry.Repository}
google_sourcerepo_repository: {pulumi: sourcerepo.Repository}
google_logging_project_bucket_config: {pulumi: logging.ProjectBucketConfig}
google_kms_key_ring: {pulumi: kms.KeyRing}
google_kms_crypto_key: {pulumi: kms.CryptoKey}
google_secret_manager_secret: {pulumi: secretmanager.Secret}
google_secret_manager_regional_secret: {pulumi: secretmanager.RegionalSecret, since: "7"}
google_dns_managed_zone: {pulumi: dns.ManagedZone}
google_identity_platform_tenant: {pulumi: identityplatform.Tenant}
google_container_cluster: {pulumi: container.Cluster}
azurerm_resource_group: {pulumi: core.ResourceGroup}
azurerm_storage_account: {pulumi: storage.Account}
azurerm_storage_container: {pulumi: storage.Container}
azurerm_storage_share: {pulumi: storage.Share}
azurerm_storage_queue: {pulumi: storage.Queue}
azurerm_storage_table: {pulumi: storage.Table}
azurerm_storage_data_lake_gen2_filesystem: {pulumi: storage.DataLakeGen2Filesystem}
azurerm_mssql_server: {pulumi: mssql.Server}
azurerm_mssql_database: {pulumi: mssql.Database}
azurerm_mssql_managed_instance: {pulumi: mssql.ManagedInstance}
azurerm_postgresql_flexible_server: {pulumi: postgresql.FlexibleServer}
azurerm_postgresql_flexible_server_database: {pulumi: postgresql.FlexibleServerDatabase}
azurerm_mysql_flexible_server: {pulumi: mysql.FlexibleServer}
azurerm_mysql_flexible_database: {pulumi: mysql.FlexibleDatabase}
azurerm_cosmosdb_account: {pulumi: cosmosdb.Account}
azurerm_cosmosdb_sql_database: {pulumi: cosmosdb.SqlDatabase}
azurerm_cosmosdb_mongo_database: {pulumi: cosmosdb.MongoDatabase}
azurerm_cosmosdb_sql_container: {pulumi: cosmosdb.SqlContainer}
azurerm_redis_cache: {pulumi: redis.Cache}
azurerm_managed_disk: {pulumi: compute.ManagedDisk}
azurerm_netapp_volume: {pulumi: netapp.Volume}
azurerm_servicebus_namespace: {pulumi: servicebus.Namespace}
azurerm_servicebus_queue: {pulumi: servicebus.Queue}
azurerm_servicebus_topic: {pulumi: servicebus.Topic}
azurerm_eventhub_namespace: {pulumi: eventhub.EventHubNamespace}
azurerm_eventhub: {pulumi: eventhub.EventHub}
azurerm_container_registry: {pulumi: containerservice.Registry}
azurerm_log_analytics_workspace: {pulumi: operationalinsights.AnalyticsWorkspace}
azurerm_key_vault: {pulumi: keyvault.KeyVault}
azurerm_key_vault_key: {pulumi: keyvault.Key}
azurerm_key_vault_secret: {pulumi: keyvault.Secret}
azurerm_recovery_services_vault: {pulumi: recoveryservices.Vault}
azurerm_dns_zone: {pulumi: dns.Zone}
azurerm_private_dns_zone: {pulumi: privatedns.Zone}
azurerm_aadb2c_directory: {pulumi: aadb2c.Directory}
azurerm_kubernetes_cluster: {pulumi: containerservice.KubernetesCluster}
azurerm_subscription: {pulumi: core.Subscription}

# The classes of the other types in owners.yaml.
aws_iam_policy_attachment: {pulumi: iam.PolicyAttachment}
aws_iam_role_policy_attachment: {pulumi: iam.RolePolicyAttachment}
aws_iam_user_policy_attachment: {pulumi: iam.UserPolicyAttachment}
aws_iam_group_policy_attachment: {pulumi: iam.GroupPolicyAttachment}
aws_iam_role_policy_attachments_exclusive: {pulumi: iam.RolePolicyAttachmentsExclusive, since: "6"}
aws_iam_user_policy_attachments_exclusive: {pulumi: iam.UserPolicyAttachmentsExclusive, since: "6"}
aws_iam_group_policy_attachments_exclusive:
  {pulumi: iam.GroupPolicyAttachmentsExclusive, since: "6"}
aws_iam_role_policies_exclusive: {pulumi: iam.RolePoliciesExclusive, since: "6"}
aws_iam_user_policies_exclusive: {pulumi: iam.UserPoliciesExclusive, since: "6"}
aws_iam_group_policies_exclusive: {pulumi: iam.GroupPoliciesExclusive, since: "6"}
aws_iam_group_membership: {pulumi: iam.GroupMembership}
aws_iam_user_group_membership: {pulumi: iam.UserGroupMembership}
aws_iam_user: {pulumi: iam.User, in_place: [name]}
aws_iam_group: {pulumi: iam.Group, in_place: [name]}
aws_iam_account_password_policy: {pulumi: iam.AccountPasswordPolicy}
aws_security_group: {pulumi: ec2.SecurityGroup}
aws_default_security_group: {pulumi: ec2.DefaultSecurityGroup}
aws_security_group_rule: {pulumi: ec2.SecurityGroupRule}
aws_vpc_security_group_ingress_rule: {pulumi: vpc.SecurityGroupIngressRule, since: "6"}
aws_vpc_security_group_egress_rule: {pulumi: vpc.SecurityGroupEgressRule, since: "6"}
aws_route_table: {pulumi: ec2.RouteTable}
aws_default_route_table: {pulumi: ec2.DefaultRouteTable}
aws_route: {pulumi: ec2.Route}
aws_vpn_gateway_route_propagation: {pulumi: ec2.VpnGatewayRoutePropagation}
aws_network_acl: {pulumi: ec2.NetworkAcl}
aws_default_network_acl: {pulumi: ec2.DefaultNetworkAcl}
aws_network_acl_rule: {pulumi: ec2.NetworkAclRule}
aws_network_acl_association: {pulumi: ec2.NetworkAclAssociation}
aws_ec2_managed_prefix_list: {pulumi: ec2.ManagedPrefixList}
aws_ec2_managed_prefix_list_entry: {pulumi: ec2.ManagedPrefixListEntry}
aws_vpc_endpoint: {pulumi: ec2.VpcEndpoint}
aws_vpc_endpoint_route_table_association: {pulumi: ec2.VpcEndpointRouteTableAssociation}
aws_vpc_endpoint_subnet_association: {pulumi: ec2.VpcEndpointSubnetAssociation}
aws_vpc_endpoint_security_group_association: {pulumi: ec2.SecurityGroupAssociation}
aws_vpc_endpoint_policy: {pulumi: ec2.VpcEndpointPolicy}
aws_vpc_endpoint_service: {pulumi: ec2.VpcEndpointService}
aws_vpc_endpoint_service_allowed_principal: {pulumi: ec2.VpcEndpointServiceAllowedPrinciple}
aws_network_interface: {pulumi: ec2.NetworkInterface}
aws_network_interface_sg_attachment: {pulumi: ec2.NetworkInterfaceSecurityGroupAttachment}
aws_route53_zone_association: {pulumi: route53.ZoneAssociation}
aws_wafv2_web_acl: {pulumi: wafv2.WebAcl, pulumi_names: {rule: rules}}
aws_wafv2_web_acl_rule: {pulumi: wafv2.WebAclRule, since: "7"}
aws_wafv2_web_acl_rule_group_association: {pulumi: wafv2.WebAclRuleGroupAssociation, since: "7"}
aws_autoscaling_attachment: {pulumi: autoscaling.Attachment}
aws_autoscaling_traffic_source_attachment: {pulumi: autoscaling.TrafficSourceAttachment, since: "6"}
aws_autoscaling_group_tag: {pulumi: autoscaling.Tag}
aws_elb_attachment: {pulumi: elb.Attachment}
aws_ecs_cluster_capacity_providers: {pulumi: ecs.ClusterCapacityProviders}
aws_dynamodb_table_replica: {pulumi: dynamodb.TableReplica}
aws_rds_cluster_role_association: {pulumi: rds.ClusterRoleAssociation}
aws_elasticache_user_group: {pulumi: elasticache.UserGroup}
aws_elasticache_user_group_association: {pulumi: elasticache.UserGroupAssociation}
aws_s3_bucket_notification: {pulumi: s3.BucketNotification}
aws_sqs_queue_policy: {pulumi: sqs.QueuePolicy}
aws_sqs_queue_redrive_policy: {pulumi: sqs.RedrivePolicy}
aws_sns_topic: {pulumi: sns.Topic}
aws_ecr_repository_policy: {pulumi: ecr.RepositoryPolicy}
aws_ecr_lifecycle_policy: {pulumi: ecr.LifecyclePolicy}
aws_ecr_registry_policy: {pulumi: ecr.RegistryPolicy}
aws_efs_file_system_policy: {pulumi: efs.FileSystemPolicy}
aws_opensearch_domain_policy: {pulumi: opensearch.DomainPolicy}
aws_s3_access_point: {pulumi: s3.AccessPoint}
aws_s3control_access_point_policy: {pulumi: s3control.AccessPointPolicy}
aws_cloudwatch_event_bus_policy: {pulumi: cloudwatch.EventBusPolicy}
aws_cloudwatch_event_permission: {pulumi: cloudwatch.EventPermission}
aws_ssoadmin_permission_set_inline_policy: {pulumi: ssoadmin.PermissionSetInlinePolicy}
google_storage_bucket_acl: {pulumi: storage.BucketACL}
google_compute_project_metadata: {pulumi: compute.ProjectMetadata}
google_compute_project_metadata_item: {pulumi: compute.ProjectMetadataItem}
google_bigquery_dataset_access: {pulumi: bigquery.DatasetAccess}
google_bigquery_dataset_iam_member: {pulumi: bigquery.DatasetIamMember}
google_bigquery_dataset_iam_binding: {pulumi: bigquery.DatasetIamBinding}
google_compute_instance: {pulumi: compute.Instance, pulumi_names: {attached_disk: attached_disks}}
google_compute_attached_disk: {pulumi: compute.AttachedDisk}
google_compute_security_policy: {pulumi: compute.SecurityPolicy}
google_compute_security_policy_rule: {pulumi: compute.SecurityPolicyRule, since: "6"}
aws_volume_attachment: {pulumi: ec2.VolumeAttachment}
aws_vpc_security_group_rules_exclusive: {pulumi: ec2.VpcSecurityGroupRulesExclusive, since: "7"}
aws_ssoadmin_managed_policy_attachment: {pulumi: ssoadmin.ManagedPolicyAttachment}
aws_ssoadmin_managed_policy_attachments_exclusive:
  {pulumi: ssoadmin.ManagedPolicyAttachmentsExclusive, since: "7"}
aws_s3_account_public_access_block: {pulumi: s3.AccountPublicAccessBlock}
aws_msk_scram_secret_association: {pulumi: msk.ScramSecretAssociation}
aws_msk_single_scram_secret_association: {pulumi: msk.SingleScramSecretAssociation, since: "6"}
google_access_context_manager_service_perimeter: {pulumi: accesscontextmanager.ServicePerimeter}
google_access_context_manager_service_perimeter_resource:
  {pulumi: accesscontextmanager.ServicePerimeterResource}
google_access_context_manager_service_perimeter_ingress_policy:
  {pulumi: accesscontextmanager.ServicePerimeterIngressPolicy}
google_access_context_manager_service_perimeter_egress_policy:
  {pulumi: accesscontextmanager.ServicePerimeterEgressPolicy}
