# What holds data. `Holder` in holders.py describes the fields of a row.

types:
  # AWS. The tests plan each argument with the real provider.
  aws_s3_bucket:
    holds: bucket
    created_with: {bucket: "", bucket_prefix: "", object_lock_enabled: "false"}
    formerly: {object_lock_enabled: object_lock_configuration}
  aws_s3_directory_bucket: {holds: bucket, replaced_by: [bucket]}
  aws_s3tables_table_bucket: {holds: bucket, replaced_by: [name]}
  aws_glacier_vault: {holds: vault, replaced_by: [name]}
  aws_backup_vault: {holds: vault, replaced_by: [name], created_with: {kms_key_arn: ""}}
  aws_db_instance:
    holds: database
    replaced_by: [engine, username, availability_zone, character_set_name, timezone, identifier]
    created_with: {db_name: "", kms_key_id: "", snapshot_identifier: ""}
    defaults: {storage_encrypted: "false"}
    formerly: {db_name: name}
    any_spelling: [engine]
    until: {identifier: "5"}
  aws_rds_cluster:
    holds: database
    replaced_by: [engine, master_username, db_subnet_group_name, availability_zones]
    created_with: {cluster_identifier: "", cluster_identifier_prefix: "", database_name: "",
                   storage_encrypted: "false", kms_key_id: "", snapshot_identifier: ""}
    defaults: {engine_mode: provisioned}
  aws_rds_global_cluster:
    {holds: database, replaced_by: [global_cluster_identifier, engine, database_name, storage_encrypted]}
  aws_docdb_cluster:
    holds: database
    replaced_by: [master_username, db_subnet_group_name]
    created_with: {cluster_identifier: "", cluster_identifier_prefix: "",
                                  snapshot_identifier: "", kms_key_id: ""}
    defaults: {storage_encrypted: "false", port: "27017"}
  aws_neptune_cluster:
    holds: database
    replaced_by: [neptune_subnet_group_name]
    created_with: {cluster_identifier: "", cluster_identifier_prefix: "", snapshot_identifier: "",
                   kms_key_arn: ""}
    defaults: {storage_encrypted: "false"}
  aws_redshift_cluster:
    holds: database
    replaced_by: [cluster_identifier, master_username, cluster_subnet_group_name, snapshot_identifier]
  aws_redshiftserverless_namespace: {holds: database, replaced_by: [namespace_name, db_name]}
  aws_elasticache_cluster: {holds: cache, replaced_by: [cluster_id, engine, subnet_group_name, port]}
  aws_elasticache_replication_group:
    holds: cache
    replaced_by: [replication_group_id, subnet_group_name, port, at_rest_encryption_enabled]
    defaults: {kms_key_id: ""}
    any_spelling: [replication_group_id]
  aws_elasticache_serverless_cache: {holds: cache, replaced_by: [name, kms_key_id]}
  aws_memorydb_cluster:
    holds: database
    replaced_by: [subnet_group_name, port]
    created_with: &names {name: "", name_prefix: ""}
    defaults: {kms_key_arn: "", tls_enabled: "true"}
  aws_opensearch_domain: &search
    holds: search domain
    replaced_by: [domain_name, encrypt_at_rest.kms_key_id]
    defaults: {vpc_options: "false"}
    only_down: [encrypt_at_rest.enabled, node_to_node_encryption.enabled,
                advanced_security_options.enabled]
    any_spelling: [encrypt_at_rest.kms_key_id]
  aws_elasticsearch_domain: *search
  aws_opensearchserverless_collection: {holds: collection, replaced_by: [name, type, standby_replicas]}
  aws_dynamodb_table:
    holds: table
    replaced_by: [name, hash_key]
    defaults: {range_key: "", local_secondary_index.name: ""}
  aws_timestreamwrite_database: {holds: database, replaced_by: [database_name]}
  aws_timestreamwrite_table: {holds: table, replaced_by: [database_name, table_name]}
  aws_keyspaces_keyspace: {holds: database, replaced_by: [name]}
  aws_keyspaces_table: {holds: table, replaced_by: [keyspace_name, table_name]}
  aws_glue_catalog_database: {holds: database, replaced_by: [name]}
  aws_athena_database: {holds: database, replaced_by: [name]}
  aws_ebs_volume:
    holds: disk
    replaced_by: [availability_zone]
    created_with: {encrypted: "false", kms_key_id: "", snapshot_id: ""}
    defaults: {multi_attach_enabled: "false"}
  aws_ebs_snapshot: {holds: snapshot, replaced_by: [volume_id], defaults: {description: ""}}
  aws_db_snapshot: {holds: snapshot, replaced_by: [db_snapshot_identifier, db_instance_identifier]}
  aws_db_cluster_snapshot:
    {holds: snapshot, replaced_by: [db_cluster_snapshot_identifier, db_cluster_identifier]}
  aws_efs_file_system:
    holds: file system
    created_with: {creation_token: "", encrypted: "false", kms_key_id: "",
                   performance_mode: generalPurpose, availability_zone_name: ""}
  aws_fsx_lustre_file_system: &fsx
    holds: file system
    replaced_by: [subnet_ids, deployment_type, security_group_ids]
    created_with: {kms_key_id: ""}
  aws_fsx_windows_file_system: *fsx
  aws_fsx_openzfs_file_system: *fsx
  aws_fsx_ontap_file_system: *fsx
  aws_fsx_ontap_volume: {holds: disk, replaced_by: [name, storage_virtual_machine_id]}
  aws_sqs_queue: {holds: queue, created_with: *names, defaults: {fifo_queue: "false"}}
  aws_mq_broker:
    holds: broker
    replaced_by: [broker_name, engine_type]
    defaults: {deployment_mode: SINGLE_INSTANCE, publicly_accessible: "false"}
    any_spelling: [engine_type]
  aws_kinesis_stream: {holds: stream, replaced_by: [name]}
  aws_kinesis_video_stream: {holds: stream, replaced_by: [name, kms_key_id, data_retention_in_hours]}
  aws_kinesis_firehose_delivery_stream: {holds: stream, replaced_by: [name]}
  aws_msk_cluster:
    holds: cluster
    replaced_by: [cluster_name, broker_node_group_info.client_subnets,
                  broker_node_group_info.security_groups,
                  encryption_info.encryption_at_rest_kms_key_arn]
  aws_msk_serverless_cluster: {holds: cluster, replaced_by: [cluster_name, vpc_config.subnet_ids]}
  aws_ecr_repository:
    holds: registry
    replaced_by: [name, encryption_configuration.kms_key]
    defaults: {encryption_configuration.encryption_type: AES256}
  aws_ecrpublic_repository: {holds: registry, replaced_by: [repository_name]}
  aws_codeartifact_domain: {holds: registry, replaced_by: [domain], created_with: {encryption_key: ""}}
  aws_codeartifact_repository: {holds: registry, replaced_by: [domain, repository]}
  aws_codecommit_repository: {holds: repository}
  aws_cloudwatch_log_group:
    holds: log group
    created_with: {name: "", name_prefix: "", log_group_class: STANDARD}
    kept_by: {skip_destroy: "true"}
  aws_prometheus_workspace: {holds: workspace, defaults: {kms_key_arn: ""}}
  aws_cloudtrail_event_data_store: {holds: event store, replaced_by: [name], defaults: {kms_key_id: ""}}
  aws_kms_key:
    holds: key
    created_with: {multi_region: "false"}
    defaults: {key_usage: ENCRYPT_DECRYPT, customer_master_key_spec: SYMMETRIC_DEFAULT,
               custom_key_store_id: ""}
  aws_kms_replica_key: {holds: key, replaced_by: [primary_key_arn]}
  aws_kms_external_key: {holds: key, created_with: {multi_region: "false"}}
  aws_cloudhsm_v2_cluster: {holds: cluster, replaced_by: [subnet_ids]}
  aws_acmpca_certificate_authority:
    holds: certificate authority
    replaced_by: [certificate_authority_configuration.key_algorithm,
                  certificate_authority_configuration.signing_algorithm,
                  certificate_authority_configuration.subject.common_name]
    defaults: {type: SUBORDINATE}
  aws_secretsmanager_secret: {holds: secret, created_with: *names}
  aws_ssm_parameter: {holds: secret, replaced_by: [name], only_if: {type: SecureString}}
  aws_route53_zone:
    {holds: DNS zone, replaced_by: [name], defaults: {delegation_set_id: ""}, any_spelling: [name]}
  aws_cognito_user_pool:
    holds: user pool
    replaced_by: [name, username_configuration.case_sensitive]
    defaults: {username_attributes: "", alias_attributes: ""}
    until: {name: "6"}
  aws_cognito_identity_pool:
    {holds: identity pool, replaced_by: [identity_pool_name], defaults: {developer_provider_name: ""}}
  aws_directory_service_directory:
    {holds: directory, replaced_by: [name, edition, short_name, vpc_settings.subnet_ids]}
  aws_eks_cluster:
    holds: cluster
    replaced_by: [name, role_arn, kubernetes_network_config.service_ipv4_cidr,
                  access_config.bootstrap_cluster_creator_admin_permissions]
    created_with: {kubernetes_network_config.ip_family: ipv4}
    defaults: {bootstrap_self_managed_addons: "true"}
  aws_ecs_cluster: {holds: cluster, replaced_by: [name]}
  aws_instance:
    {holds: instance, replaced_by: [ami, subnet_id, availability_zone, key_name], if_protected: true}
  aws_organizations_account: {holds: account, replaced_by: [email]}

  # Google. Each source is under google/services/ in hashicorp/terraform-provider-google at e03b7622a2.
  google_storage_bucket:
    holds: bucket
    replaced_by: [name, location, custom_placement_config.data_locations]
    defaults: {enable_object_retention: "false", hierarchical_namespace.enabled: "false"}
    any_spelling: [location]
    source: storage/resource_storage_bucket.go
  google_sql_database_instance:
    holds: database
    replaced_by: [region, settings.collation]
    created_with: {name: "", encryption_key_name: ""}
    only_down: [settings.disk_size]
    needs_off: {settings.disk_size: settings.disk_autoresize}
    source: sql/resource_sql_database_instance.go
  google_sql_database:
    holds: database
    replaced_by: [name, instance]
    kept_by: {deletion_policy: ABANDON}
    source: sql/resource_sql_database.go
  google_alloydb_cluster:
    holds: database
    replaced_by: [cluster_id, location]
    defaults: {encryption_config.kms_key_name: ""}
    source: alloydb/resource_alloydb_cluster.go
  google_spanner_instance:
    holds: database
    replaced_by: [name, config]
    any_spelling: [config]
    source: spanner/resource_spanner_instance.go
  google_spanner_database:
    holds: database
    replaced_by: [name, instance, database_dialect]
    defaults: {encryption_config.kms_key_name: ""}
    any_spelling: [instance]
    source: spanner/resource_spanner_database.go
  google_bigtable_instance:
    {holds: database, replaced_by: [name], source: bigtable/resource_bigtable_instance.go}
  google_bigtable_table:
    holds: table
    replaced_by: [name, instance_name]
    defaults: {split_keys: ""}
    any_spelling: [instance_name]
    source: bigtable/resource_bigtable_table.go
  google_bigquery_dataset:
    holds: dataset
    replaced_by: [dataset_id]
    defaults: {location: US}
    any_spelling: [location]
    source: bigquery/resource_bigquery_dataset.go
  google_bigquery_table:
    holds: table
    replaced_by: [table_id, dataset_id]
    defaults: {time_partitioning.field: "", range_partitioning.field: ""}
    only_if: {view: "", materialized_view: "", external_data_configuration: ""}
    source: bigquery/resource_bigquery_table.go
  google_firestore_database:
    holds: database
    replaced_by: [name, location_id]
    defaults: {cmek_config.kms_key_name: ""}
    only_if: {deletion_policy: DELETE}
    source: firestore/resource_firestore_database.go
  google_redis_instance:
    holds: cache
    replaced_by: [name, region, location_id, authorized_network]
    defaults: {tier: BASIC, connect_mode: DIRECT_PEERING, transit_encryption_mode: DISABLED,
               customer_managed_key: ""}
    any_spelling: [authorized_network]
    source: redis/resource_redis_instance.go
  google_redis_cluster:
    holds: cache
    replaced_by: [name, region, authorization_mode, transit_encryption_mode]
    source: redis/resource_redis_cluster.go
  google_compute_disk:
    holds: disk
    replaced_by: [name, zone, type, snapshot, image]
    defaults: {description: "", disk_encryption_key.kms_key_self_link: ""}
    only_down: [size]
    any_spelling: [zone, type, snapshot, image, disk_encryption_key.kms_key_self_link]
    source: compute/resource_compute_disk.go
  google_compute_region_disk:
    holds: disk
    replaced_by: [name, region, type, snapshot]
    defaults: {description: "", disk_encryption_key.kms_key_name: ""}
    only_down: [size]
    any_spelling: [region, type, snapshot]
    source: compute/resource_compute_region_disk.go
  google_filestore_instance:
    holds: file system
    replaced_by: [name, location, zone, tier, file_shares.name, networks.network]
    defaults: {kms_key_name: "", protocol: NFS_V3}
    any_spelling: [networks.network]
    source: filestore/resource_filestore_instance.go
  google_pubsub_topic:
    {holds: topic, replaced_by: [name], any_spelling: [name], source: pubsub/resource_pubsub_topic.go}
  google_pubsub_subscription:
    holds: queue
    replaced_by: [name, topic]
    defaults: {filter: "", enable_message_ordering: "false"}
    any_spelling: [topic]
    source: pubsub/resource_pubsub_subscription.go
  google_cloud_tasks_queue:
    {holds: queue, replaced_by: [name, location], source: cloudtasks/resource_cloud_tasks_queue.go}
  google_artifact_registry_repository:
    holds: registry
    replaced_by: [repository_id, location, format]
    defaults: {kms_key_name: "", mode: STANDARD_REPOSITORY}
    any_spelling: [format]
    source: artifactregistry/resource_artifact_registry_repository.go
  google_sourcerepo_repository:
    {holds: repository, replaced_by: [name], source: sourcerepo/resource_sourcerepo_repository.go}
  google_logging_project_bucket_config:
    holds: log bucket
    replaced_by: [bucket_id, location]
    source: logging/resource_logging_project_bucket_config.go
  google_kms_key_ring:
    {holds: key ring, replaced_by: [name, location], source: kms/resource_kms_key_ring.go}
  google_kms_crypto_key:
    holds: key
    replaced_by: [name, key_ring, destroy_scheduled_duration]
    created_with: {version_template.protection_level: SOFTWARE}
    defaults: {purpose: ENCRYPT_DECRYPT}
    any_spelling: [key_ring]
    source: kms/resource_kms_crypto_key.go
  google_secret_manager_secret:
    holds: secret
    replaced_by: [secret_id]
    defaults: {replication.user_managed: "false"}
    source: secretmanager/resource_secret_manager_secret.go
  google_secret_manager_regional_secret:
    holds: secret
    replaced_by: [secret_id, location]
    source: secretmanagerregional/resource_secret_manager_regional_secret.go
  google_dns_managed_zone:
    holds: DNS zone
    replaced_by: [name, dns_name]
    defaults: {visibility: public}
    any_spelling: [visibility]
    source: dns/resource_dns_managed_zone.go
  google_identity_platform_tenant:
    {holds: user pool, source: identityplatform/resource_identity_platform_tenant.go}
  google_container_cluster:
    holds: cluster
    replaced_by: [name, location, subnetwork, cluster_ipv4_cidr, networking_mode,
                  default_max_pods_per_node, private_cluster_config.master_ipv4_cidr_block,
                  ip_allocation_policy.cluster_secondary_range_name,
                  ip_allocation_policy.services_secondary_range_name]
    defaults: {network: default, description: "", enable_autopilot: "false", initial_node_count: "0"}
    any_spelling: [network, subnetwork]
    source: container/resource_container_cluster.go
  google_project:
    holds: project
    replaced_by: [project_id]
    kept_by: {deletion_policy: ABANDON, skip_delete: "true"}
    source: resourcemanager/resource_google_project.go

  # Azure. Each source is under internal/services/ in hashicorp/terraform-provider-azurerm at
  # 69697b7fe6. `storage_account_name` and `namespace_name` are those of earlier versions.
  azurerm_resource_group:
    holds: resource group
    replaced_by: [name, location]
    any_spelling: &place [location]
    source: resource/resource_group_resource.go
  azurerm_storage_account:
    holds: storage account
    replaced_by: [name, resource_group_name, location, account_tier]
    defaults: {is_hns_enabled: "false", nfsv3_enabled: "false",
               infrastructure_encryption_enabled: "false"}
    between: {account_replication_type: [[LRS, GRS, RAGRS], [ZRS, GZRS, RAGZRS]]}
    any_spelling: *place
    source: storage/storage_account_resource.go
  azurerm_storage_container:
    holds: container
    replaced_by: &in_account [name, storage_account_id, storage_account_name]
    source: storage/storage_container_resource.go
  azurerm_storage_share:
    holds: file share
    replaced_by: *in_account
    defaults: {enabled_protocol: SMB}
    source: storage/storage_share_resource.go
  azurerm_storage_queue:
    {holds: queue, replaced_by: *in_account, source: storage/storage_queue_resource.go}
  azurerm_storage_table:
    {holds: table, replaced_by: *in_account, source: storage/storage_table_resource.go}
  azurerm_storage_data_lake_gen2_filesystem:
    holds: file system
    replaced_by: [name, storage_account_id]
    source: storage/storage_data_lake_gen2_filesystem_resource.go
  azurerm_mssql_server:
    holds: database server
    replaced_by: [name, resource_group_name, location, version, administrator_login]
    any_spelling: *place
    source: mssql/mssql_server_resource.go
  azurerm_mssql_database:
    holds: database
    replaced_by: [name, server_id, collation, ledger_enabled]
    source: mssql/mssql_database_resource.go
  azurerm_mssql_managed_instance:
    holds: database server
    replaced_by: [name, resource_group_name, location, administrator_login, collation, timezone_id]
    any_spelling: *place
    source: mssqlmanagedinstance/mssql_managed_instance_resource.go
  azurerm_postgresql_flexible_server:
    holds: database server
    replaced_by: [name, resource_group_name, location, administrator_login]
    only_down: [storage_mb]
    defaults: &flexible {delegated_subnet_id: "", geo_redundant_backup_enabled: "false"}
    any_spelling: *place
    source: postgres/postgresql_flexible_server_resource.go
  azurerm_postgresql_flexible_server_database:
    holds: database
    replaced_by: [name, server_id]
    defaults: {charset: UTF8, collation: en_US.utf8}
    any_spelling: [charset]
    source: postgres/postgresql_flexible_server_database_resource.go
  azurerm_mysql_flexible_server:
    holds: database server
    replaced_by: [name, resource_group_name, location, administrator_login, private_dns_zone_id]
    defaults: *flexible
    only_down: [storage.size_gb]
    any_spelling: *place
    source: mysql/mysql_flexible_server_resource.go
  azurerm_mysql_flexible_database:
    holds: database
    replaced_by: [name, resource_group_name, server_name, charset, collation]
    any_spelling: [charset]
    source: mysql/mysql_flexible_database_resource.go
  azurerm_cosmosdb_account:
    holds: database
    replaced_by: [name, resource_group_name, location, key_vault_key_id]
    defaults: {kind: GlobalDocumentDB}
    any_spelling: *place
    source: cosmos/cosmosdb_account_resource.go
  azurerm_cosmosdb_sql_database:
    holds: database
    replaced_by: &in_cosmos [name, resource_group_name, account_name]
    source: cosmos/cosmosdb_sql_database_resource.go
  azurerm_cosmosdb_mongo_database:
    {holds: database, replaced_by: *in_cosmos, source: cosmos/cosmosdb_mongo_database_resource.go}
  azurerm_cosmosdb_sql_container:
    holds: table
    replaced_by: [name, resource_group_name, account_name, database_name, partition_key_paths]
    source: cosmos/cosmosdb_sql_container_resource.go
  azurerm_redis_cache:
    holds: cache
    replaced_by: &placed [name, resource_group_name, location]
    defaults: {subnet_id: "", zones: ""}
    any_spelling: *place
    source: redis/redis_cache_resource.go
  azurerm_managed_disk:
    holds: disk
    replaced_by: [name, resource_group_name, location, create_option, source_resource_id]
    defaults: {zone: ""}
    any_spelling: *place
    source: compute/managed_disk_resource.go
  azurerm_netapp_volume:
    holds: file system
    replaced_by: [name, resource_group_name, location, account_name, volume_path, subnet_id]
    any_spelling: *place
    source: netapp/netapp_volume_resource.go
  azurerm_servicebus_namespace:
    holds: broker
    replaced_by: *placed
    any_spelling: *place
    source: servicebus/servicebus_namespace_resource.go
  azurerm_servicebus_queue:
    holds: queue
    replaced_by: &in_namespace [name, namespace_id, namespace_name]
    defaults: {requires_session: "false", requires_duplicate_detection: "false"}
    source: servicebus/servicebus_queue_resource.go
  azurerm_servicebus_topic:
    holds: topic
    replaced_by: *in_namespace
    defaults: {requires_duplicate_detection: "false"}
    source: servicebus/servicebus_topic_resource.go
  azurerm_eventhub_namespace:
    holds: broker
    replaced_by: *placed
    any_spelling: *place
    source: eventhub/eventhub_namespace_resource.go
  azurerm_eventhub: {holds: stream, replaced_by: *in_namespace, source: eventhub/eventhub_resource.go}
  azurerm_container_registry:
    holds: registry
    replaced_by: *placed
    defaults: {zone_redundancy_enabled: "false"}
    any_spelling: *place
    source: containers/container_registry_resource.go
  azurerm_log_analytics_workspace:
    holds: log workspace
    replaced_by: *placed
    any_spelling: *place
    source: loganalytics/log_analytics_workspace_resource.go
  azurerm_key_vault:
    {holds: vault, replaced_by: *placed, any_spelling: *place, source: keyvault/key_vault_resource.go}
  azurerm_key_vault_key:
    holds: key
    replaced_by: [name, key_vault_id, key_type, key_size]
    source: keyvault/key_vault_key_resource.go
  azurerm_key_vault_secret:
    {holds: secret, replaced_by: [name, key_vault_id], source: keyvault/key_vault_secret_resource.go}
  azurerm_recovery_services_vault:
    holds: vault
    replaced_by: *placed
    any_spelling: *place
    source: recoveryservices/recovery_services_vault_resource.go
  azurerm_dns_zone:
    holds: DNS zone
    replaced_by: [name, resource_group_name]
    any_spelling: [resource_group_name]
    source: dns/dns_zone_resource.go
  azurerm_private_dns_zone:
    {holds: DNS zone, replaced_by: [name], source: privatedns/private_dns_zone_resource.go}
  azurerm_aadb2c_directory:
    holds: user pool
    replaced_by: [domain_name, resource_group_name, data_residency_location]
    source: aadb2c/aadb2c_directory_resource.go
  azurerm_kubernetes_cluster:
    holds: cluster
    replaced_by: [name, resource_group_name, location, dns_prefix, node_resource_group,
                  network_profile.service_cidr, network_profile.dns_service_ip]
    defaults: {private_cluster_enabled: "false", disk_encryption_set_id: ""}
    any_spelling: *place
    source: containers/kubernetes_cluster_resource.go
  azurerm_subscription:
    {holds: subscription, replaced_by: [alias], source: subscription/subscription_resource.go}

  # Other providers. Of these we know only that deleting one loses what is in it.
  cloudflare_r2_bucket: {holds: bucket}
  cloudflare_zone: {holds: DNS zone}
  digitalocean_database_cluster: {holds: database}
  kubernetes_namespace: {holds: namespace}
  kubernetes_namespace_v1: {holds: namespace}
  kubernetes_persistent_volume_claim: {holds: volume}
  kubernetes_persistent_volume_claim_v1: {holds: volume}
  mongodbatlas_advanced_cluster: {holds: database}
  mongodbatlas_cluster: {holds: database}
  mysql_database: {holds: database}
  postgresql_database: {holds: database}
  snowflake_database: {holds: database}

# The argument that says where a resource lives. Left out, it is that of the provider's block.
placed_by: {aws: region, google: project, azurerm: subscription_id}
placeless: [aws_route53_zone, aws_organizations_account, google_project, google_kms_crypto_key]
# How names start that a provider makes up. To write such a name down replaces nothing.
made_up_names: [terraform-, tf-]
# The arguments that make these anew, and with them each name that they are a part of.
regenerated_by: {random_*: ["*"], terraform_data: [triggers_replace], null_resource: [triggers]}
# The inputs of a remote module or a data source that may end up in a name that it gives back.
naming_inputs: [name, "*_name", "*prefix", "*suffix", namespace, tenant, environment, stage,
                attributes, delimiter, label_order, key_id]
switching_inputs: [create*, deploy*, enable*, use_*, "*_enabled", "*engine", region, location]
# In these modules' `id` they surely do, unless they are left to be inherited.
labels: [cloudposse/label/*, "*/terraform-null-label*"]

# Remote modules that hold data, with the inputs that they hand to arguments above.
modules:
  terraform-aws-modules/s3-bucket/aws:
    {holds: bucket, created_with: {bucket: "", bucket_prefix: ""}, switch: create_bucket}
  terraform-aws-modules/rds/aws:
    holds: database
    replaced_by: [engine, username, db_name, storage_encrypted, kms_key_id, availability_zone]
    switch: create_db_instance
  terraform-aws-modules/rds-aurora/aws:
    holds: database
    replaced_by: [name, engine, master_username, database_name, storage_encrypted, kms_key_id]
    switch: create
  terraform-aws-modules/dynamodb-table/aws:
    {holds: table, replaced_by: [name, hash_key], defaults: {range_key: ""}, switch: create_table}
  terraform-aws-modules/sqs/aws:
    {holds: queue, replaced_by: [name], defaults: {fifo_queue: "false"}, switch: create}
  terraform-aws-modules/ecr/aws: {holds: registry, replaced_by: [repository_name], switch: create}
  terraform-aws-modules/eks/aws: {holds: cluster, replaced_by: [name, cluster_name], switch: create}
# Any other is taken to hold data if its name has one of the first words, and beside them only the second.
module_words: [
  s3, bucket, buckets, storage, gcs, rds, aurora, db, database, postgres, postgresql, mysql, mssql,
  sql, cloudsql, dynamodb, documentdb, redshift, bigquery, spanner, cosmosdb, redis, elasticache,
  elasticsearch, opensearch, efs, sqs, queue, kinesis, kafka, ecr, registry, kms, keyvault, secret,
  secrets, secretsmanager, cognito, eks, gke, aks, zones]
plain_words: [
  aws, azure, azurerm, gcp, google, cloud, terraform, tf, module, private, secure, encrypted, simple,
  standard, cluster, instance, server, flexible, serverless, account, table, dataset, domain, key,
  repo, repository, stream, manager, container, artifact, log, logs]
