# What two resources can fight over. owners.py describes the fields of a setting.

naming:  # how code says which live object it means
  attributes: [id, arn, name, self_link, url]  # on any type, these stand for the object
  by_type:  # further ones. The first is the argument that gives its name, where that isn't `name`
    aws_s3_bucket: [bucket]
    aws_kms_key: [key_id]
    aws_route53_zone: [zone_id]
    aws_instance: [instance_id, primary_network_interface_id]
    aws_efs_file_system: [file_system_id]
    aws_rds_cluster: [cluster_identifier]
    aws_opensearch_domain: [domain_name]
    aws_elasticache_user_group: [user_group_id]
    google_service_account: [account_id, email, member]
    google_project: [project_id, number]
    google_folder: [folder, folder_id]
    google_bigquery_dataset: [dataset_id]
    google_bigquery_table: [table_id]
    google_secret_manager_secret: [secret_id]
    google_artifact_registry_repository: [repository_id]
  stand_ins: {aws_s3_bucket_*: bucket}  # the id of one of these is that of the object that it names
  vpc_defaults:  # a VPC's attributes that name what comes with it
    {default_security_group_id: group, default_route_table_id: table, main_route_table_id: table,
     default_network_acl_id: acl}
  adopters:  # these take one of those over: the argument that leads there, and which it is
    aws_default_security_group: [vpc_id, group]
    aws_default_route_table: [default_route_table_id, table]
    aws_default_network_acl: [default_network_acl_id, acl]
  principal_prefix: "serviceAccount:"  # before an account's `email`, it makes its `member`
  prefixes: [projects/, folders/, organizations/, b/]  # a name may be written with or without one
  # Only by these names can two roots be shown to mean one object.
  unique_in_world: [
    aws_s3_bucket, google_project, google_folder, google_organization, google_billing_account,
    google_storage_bucket, google_service_account]
  unique_in_account: [
    aws_iam_policy, aws_iam_role, aws_iam_user, aws_iam_group, aws_sqs_queue, aws_sns_topic,
    aws_ecr_repository, aws_autoscaling_group]
  managed_arn: ":iam::aws:policy"
  managed_names: [  # for a look-up by name
    AWS*, Amazon*, CloudWatch*Access, CloudWatch*Policy, AdministratorAccess*, ReadOnlyAccess,
    PowerUserAccess, ViewOnlyAccess, SecurityAudit, SecretsManagerReadWrite, IAM*Access,
    IAMUserChangePassword]
  managed_constants: [pulumi_aws.iam.ManagedPolicy., pulumi_aws.iam.ManagedPolicies.]
  places: [project, location, region, zone]  # one name in two of these is two objects
  accounts: [profile, assume_role.role_arn, allowed_account_ids]  # likewise, on a provider
  not_contents: [count, for_each, provider, depends_on, lifecycle, timeouts, provisioner,
                 expected_bucket_owner]
  # In Pulumi, an empty list of these blocks is no block. Any other empty list removes all.
  empty_is_unset: [inline_policy, entry, vpc, rule, access, ebs_block_device]
  # All other arguments of a Google grant name its object.
  grant_contents: [role, member, members, condition, policy_data, audit_log_config, audit_log_configs]
  grant_modules:  # Pulumi's modules whose grants are on the module's own object
    {projects.: google_project, folder.: google_folder, organizations.: google_organization,
     serviceaccount.: google_service_account, billing.Account: google_billing_account}
  unlisted_classes: {pulumi_gcp.serviceaccount.Account: google_service_account}
  words: {"0": all, 0.0.0.0/0: default, "::/0": default_ipv6}  # for values, in a new name

settings:
  # IAM
  policy-attachments:
    of: aws_iam_policy
    title: attachments
    loss: detaches it from
    is_regional: false
    is_shared: true
    owners:
      - type: aws_iam_policy_attachment
        link: [policy_arn]
        entries: [roles, users, groups]
        move:
          dropped: [name]
          pieces:
            - {type: aws_iam_role_policy_attachment, each: [role, roles]}
            - {type: aws_iam_user_policy_attachment, each: [user, users]}
            - {type: aws_iam_group_policy_attachment, each: [group, groups]}
    adders:
      - {type: aws_iam_role_policy_attachment, link: [policy_arn], entries: [role]}
      - {type: aws_iam_user_policy_attachment, link: [policy_arn], entries: [user]}
      - {type: aws_iam_group_policy_attachment, link: [policy_arn], entries: [group]}
      - {type: aws_iam_role, link: [managed_policy_arns]}
      - {type: aws_iam_role_policy_attachments_exclusive, link: [policy_arns], entries: [role_name]}
      - {type: aws_iam_user_policy_attachments_exclusive, link: [policy_arns], entries: [user_name]}
      - {type: aws_iam_group_policy_attachments_exclusive, link: [policy_arns], entries: [group_name]}

  role-managed-policies:
    of: aws_iam_role
    title: managed policies
    loss: detaches
    is_regional: false
    owners:
      - type: aws_iam_role
        inline: managed_policy_arns
        entries: [managed_policy_arns]
        move:
          link: [role, name]
          upgrade_row: role-managed-policies
          pieces:
            - type: aws_iam_role_policy_attachment
              each: [policy_arn, managed_policy_arns]
      - {type: aws_iam_role_policy_attachments_exclusive, link: [role_name], entries: [policy_arns],
         lists_others: true}
    adders:
      - {type: aws_iam_role_policy_attachment, link: [role], entries: [policy_arn]}
      - {type: aws_iam_policy_attachment, link: [roles], entries: [policy_arn]}

  user-managed-policies:
    of: aws_iam_user
    title: managed policies
    loss: detaches
    is_regional: false
    owners:
      - {type: aws_iam_user_policy_attachments_exclusive, link: [user_name], entries: [policy_arns],
         lists_others: true}
    adders:
      - {type: aws_iam_user_policy_attachment, link: [user], entries: [policy_arn]}
      - {type: aws_iam_policy_attachment, link: [users], entries: [policy_arn]}

  group-managed-policies:
    of: aws_iam_group
    title: managed policies
    loss: detaches
    is_regional: false
    owners:
      - {type: aws_iam_group_policy_attachments_exclusive, link: [group_name],
         entries: [policy_arns], lists_others: true}
    adders:
      - {type: aws_iam_group_policy_attachment, link: [group], entries: [policy_arn]}
      - {type: aws_iam_policy_attachment, link: [groups], entries: [policy_arn]}

  role-inline-policies:
    of: aws_iam_role
    title: inline policies
    loss: deletes the policy
    is_regional: false
    owners:
      - type: aws_iam_role
        inline: inline_policy
        entries: [inline_policy.name]
        document: inline_policy.policy
        move:
          link: [role, name]
          from_blocks: true
          upgrade_row: role-inline-policy
          listed_by: [aws_iam_role_policies_exclusive]
          pieces:
            - type: aws_iam_role_policy
              fields: {name: name, policy: policy}
              needs: [policy]
              key: [name]
              word: "{name}"
      - {type: aws_iam_role_policies_exclusive, link: [role_name], entries: [policy_names],
         lists_others: true}
    adders: [{type: aws_iam_role_policy, link: [role], entries: [name], document: policy}]

  user-inline-policies:
    of: aws_iam_user
    title: inline policies
    loss: deletes the policy
    is_regional: false
    owners:
      - {type: aws_iam_user_policies_exclusive, link: [user_name], entries: [policy_names],
         lists_others: true}
    adders: [{type: aws_iam_user_policy, link: [user], entries: [name]}]

  group-inline-policies:
    of: aws_iam_group
    title: inline policies
    loss: deletes the policy
    is_regional: false
    owners:
      - {type: aws_iam_group_policies_exclusive, link: [group_name], entries: [policy_names],
         lists_others: true}
    adders: [{type: aws_iam_group_policy, link: [group], entries: [name]}]

  role-policy-name:
    of: aws_iam_role
    title: "inline policy {}"
    per: [name]
    is_regional: false
    advice: &own_name Give each its own name, which replaces it, and then apply once more.
    owners: [{type: aws_iam_role_policy, link: [role], entries: [policy]}]

  user-policy-name:
    of: aws_iam_user
    title: "inline policy {}"
    per: [name]
    is_regional: false
    advice: *own_name
    owners: [{type: aws_iam_user_policy, link: [user], entries: [policy]}]

  group-policy-name:
    of: aws_iam_group
    title: "inline policy {}"
    per: [name]
    is_regional: false
    advice: *own_name
    owners: [{type: aws_iam_group_policy, link: [group], entries: [policy]}]

  group-members:
    of: aws_iam_group
    title: members
    loss: removes
    is_regional: false
    advice: Give each user an `aws_iam_user_group_membership` instead.
    owners: [{type: aws_iam_group_membership, link: [group], entries: [users]}]
    adders: [{type: aws_iam_user_group_membership, link: [groups], entries: [user]}]

  # Networks
  security-group-ingress:
    of: aws_security_group
    title: ingress rules
    loss: revokes
    owners:
      - type: &groups [aws_security_group, aws_default_security_group]
        inline: ingress
        move:
          <<: &of_group
            link: [security_group_id, id]
            from_blocks: true
            finder: aws ec2 describe-security-groups --query 'SecurityGroups[].[GroupName,GroupId]'
          pieces:
            - &by_address
              type: aws_security_group_rule
              constants: {type: ingress}
              fields:
                {<<: &ports {description: description, from_port: from_port, to_port: to_port,
                             protocol: protocol},
                 cidr_blocks: cidr_blocks, ipv6_cidr_blocks: ipv6_cidr_blocks,
                 prefix_list_ids: prefix_list_ids}
              needs: [cidr_blocks, ipv6_cidr_blocks, prefix_list_ids]
              holds: list
              key: [protocol, from_port, to_port, any]
              word: "{type}_{from_port}"
              import_id: "{security_group_id}_{type}_{protocol}_{from_port}_{to_port}_{any}"
            - &by_group
              type: aws_security_group_rule
              constants: {type: ingress}
              fields: *ports
              each: [source_security_group_id, security_groups]
              key: [protocol, from_port, to_port, source_security_group_id]
              word: "{type}_{from_port}_{source_security_group_id}"
              import_id:
                "{security_group_id}_{type}_{protocol}_{from_port}_{to_port}_{source_security_group_id}"
            - &by_itself
              type: aws_security_group_rule
              constants: {type: ingress}
              fields: {<<: *ports, self: self}
              needs: [self]
              holds: flag
              key: [protocol, from_port, to_port]
              word: "{type}_{from_port}_self"
              import_id: "{security_group_id}_{type}_{protocol}_{from_port}_{to_port}_self"
    adders:
      - {type: aws_security_group_rule, link: [security_group_id], when: {type: [ingress]},
         shown: &port "the rule for {protocol} port {from_port}"}
      - {type: aws_vpc_security_group_ingress_rule, link: [security_group_id],
         shown: &ip_port "the rule for {ip_protocol} port {from_port}"}

  security-group-egress:
    of: aws_security_group
    title: egress rules
    loss: revokes
    owners:
      - type: *groups
        inline: egress
        move:
          <<: *of_group
          pieces:
            - {<<: *by_address, constants: {type: egress}}
            - {<<: *by_group, constants: {type: egress}}
            - {<<: *by_itself, constants: {type: egress}}
    adders:
      - {type: aws_security_group_rule, link: [security_group_id], when: {type: [egress]},
         shown: *port}
      - {type: aws_vpc_security_group_egress_rule, link: [security_group_id], shown: *ip_port}

  security-group-rule-ids:
    of: aws_security_group
    title: rules
    loss: revokes
    advice: List the rule's id in it.
    owners:
      - {type: aws_vpc_security_group_rules_exclusive, link: [security_group_id],
         entries: [ingress_rule_ids, egress_rule_ids]}
    adders:
      - {type: [aws_vpc_security_group_ingress_rule, aws_vpc_security_group_egress_rule],
         link: [security_group_id], shown: *ip_port}

  routes:
    of: aws_route_table
    title: routes
    loss: deletes
    owners:
      - type: [aws_route_table, aws_default_route_table]
        inline: route
        move:
          link: [route_table_id, id]
          from_blocks: true
          dropped: [instance_id]
          finder: aws ec2 describe-route-tables --query 'RouteTables[].[RouteTableId,VpcId,Tags]'
          pieces:
            - type: aws_route
              fields:
                {destination_cidr_block: cidr_block, destination_ipv6_cidr_block: ipv6_cidr_block,
                 destination_prefix_list_id: destination_prefix_list_id,
                 carrier_gateway_id: carrier_gateway_id, core_network_arn: core_network_arn,
                 egress_only_gateway_id: egress_only_gateway_id, gateway_id: gateway_id,
                 instance_id: instance_id, local_gateway_id: local_gateway_id,
                 nat_gateway_id: nat_gateway_id, network_interface_id: network_interface_id,
                 transit_gateway_id: transit_gateway_id, vpc_endpoint_id: vpc_endpoint_id,
                 vpc_peering_connection_id: vpc_peering_connection_id}
              needs: [destination_cidr_block, destination_ipv6_cidr_block, destination_prefix_list_id]
              key: [any]
              word: "{any}"
              import_id: "{route_table_id}_{any}"
    adders:
      - {type: aws_route, link: [route_table_id], shown: "the route to {destination_cidr_block}"}

  route-propagation:
    of: aws_route_table
    title: propagating gateways
    loss: stops the routes from
    owners:
      - {type: aws_route_table, inline: propagating_vgws, entries: [propagating_vgws], ignore: true}
      - {type: aws_default_route_table, inline: propagating_vgws, entries: [propagating_vgws],
         unset_too: &always ["0", null], ignore: true}
    adders:
      - {type: aws_vpn_gateway_route_propagation, link: [route_table_id], entries: [vpn_gateway_id]}

  network-acl-ingress:
    of: aws_network_acl
    title: ingress rules
    loss: deletes
    owners:
      - type: aws_network_acl
        inline: ingress
        move:
          <<: &of_acl
            link: [network_acl_id, id]
            from_blocks: true
            finder: aws ec2 describe-network-acls --query 'NetworkAcls[].[NetworkAclId,VpcId,Tags]'
          pieces:
            - &acl_rule
              type: aws_network_acl_rule
              constants: {egress: false}
              fields:
                {rule_number: rule_no, rule_action: action, protocol: protocol,
                 cidr_block: cidr_block, ipv6_cidr_block: ipv6_cidr_block, from_port: from_port,
                 to_port: to_port, icmp_type: icmp_type, icmp_code: icmp_code}
              key: [rule_number]
              word: "ingress_{rule_number}"
              import_id: "{network_acl_id}:{rule_number}:{protocol}:{egress}"
      - {type: aws_default_network_acl, inline: ingress, unset_too: *always, ignore: true}
    adders:
      - {type: aws_network_acl_rule, link: [network_acl_id], when: {egress: ["false", null]},
         shown: &numbered "rule {rule_number}"}

  network-acl-egress:
    of: aws_network_acl
    title: egress rules
    loss: deletes
    owners:
      - type: aws_network_acl
        inline: egress
        move:
          <<: *of_acl
          pieces: [{<<: *acl_rule, constants: {egress: true}, word: "egress_{rule_number}"}]
      - {type: aws_default_network_acl, inline: egress, unset_too: *always, ignore: true}
    adders:
      - {type: aws_network_acl_rule, link: [network_acl_id], when: {egress: ["true"]},
         shown: *numbered}

  network-acl-subnets:
    of: aws_network_acl
    title: subnets
    loss: takes away
    owners:
      - {type: aws_network_acl, inline: subnet_ids, entries: [subnet_ids], ignore: true}
      - {type: aws_default_network_acl, inline: subnet_ids, entries: [subnet_ids],
         unset_too: *always, ignore: true}
    adders: [{type: aws_network_acl_association, link: [network_acl_id], entries: [subnet_id]}]

  prefix-list-entries:
    of: aws_ec2_managed_prefix_list
    title: entries
    loss: removes
    owners: [{type: aws_ec2_managed_prefix_list, inline: entry, entries: [entry.cidr], ignore: true}]
    adders: [{type: aws_ec2_managed_prefix_list_entry, link: [prefix_list_id], entries: [cidr]}]

  endpoint-route-tables:
    of: aws_vpc_endpoint
    title: route tables
    loss: takes away
    owners: [{type: aws_vpc_endpoint, inline: route_table_ids, entries: [route_table_ids], ignore: true}]
    adders:
      - {type: aws_vpc_endpoint_route_table_association, link: [vpc_endpoint_id],
         entries: [route_table_id]}

  endpoint-subnets:
    of: aws_vpc_endpoint
    title: subnets
    loss: takes away
    owners: [{type: aws_vpc_endpoint, inline: subnet_ids, entries: [subnet_ids], ignore: true}]
    adders:
      - {type: aws_vpc_endpoint_subnet_association, link: [vpc_endpoint_id], entries: [subnet_id]}

  endpoint-security-groups:
    of: aws_vpc_endpoint
    title: security groups
    loss: takes away
    owners:
      - {type: aws_vpc_endpoint, inline: security_group_ids, entries: [security_group_ids],
         ignore: true}
    adders:
      - {type: aws_vpc_endpoint_security_group_association, link: [vpc_endpoint_id],
         entries: [security_group_id]}

  endpoint-service-principals:
    of: aws_vpc_endpoint_service
    title: allowed principals
    loss: revokes
    owners:
      - {type: aws_vpc_endpoint_service, inline: allowed_principals, entries: [allowed_principals],
         ignore: true}
    adders:
      - {type: aws_vpc_endpoint_service_allowed_principal, link: [vpc_endpoint_service_id],
         entries: [principal_arn]}

  interface-security-groups:
    of: aws_network_interface
    title: security groups
    loss: takes away
    owners:
      - {type: aws_network_interface, inline: security_groups, entries: [security_groups],
         ignore: true}
      - {type: aws_instance, inline: vpc_security_group_ids, entries: [vpc_security_group_ids],
         ignore: true}
    adders:
      - {type: aws_network_interface_sg_attachment, link: [network_interface_id],
         entries: [security_group_id]}

  zone-vpcs:
    of: aws_route53_zone
    title: VPCs
    loss: takes away
    is_regional: false
    owners: [{type: aws_route53_zone, inline: vpc, entries: [vpc.vpc_id], ignore: true}]
    adders: [{type: aws_route53_zone_association, link: [zone_id], entries: [vpc_id]}]

  web-acl-rules:
    of: aws_wafv2_web_acl
    title: rules
    loss: deletes the rule
    owners: [{type: aws_wafv2_web_acl, inline: rule, unset_too: *always, ignore: true}]
    adders:
      - {type: aws_wafv2_web_acl_rule, link: [web_acl_arn], entries: [name]}
      - {type: aws_wafv2_web_acl_rule_group_association, link: [web_acl_arn], entries: [rule_name]}

  # Compute
  autoscaling-target-groups:
    of: aws_autoscaling_group
    title: target groups
    loss: detaches
    owners:
      - {type: aws_autoscaling_group, inline: target_group_arns, entries: [target_group_arns],
         unset_too: &until_computed ["3", "5.1"], ignore: true}
    adders:
      - {type: aws_autoscaling_attachment, link: [autoscaling_group_name], when: {elb: [null]},
         entries: [lb_target_group_arn, alb_target_group_arn]}
      - {type: aws_autoscaling_traffic_source_attachment, link: [autoscaling_group_name],
         when: {traffic_source.type: [elbv2]}, entries: [traffic_source.identifier]}

  autoscaling-load-balancers:
    of: aws_autoscaling_group
    title: load balancers
    loss: detaches
    owners:
      - {type: aws_autoscaling_group, inline: load_balancers, entries: [load_balancers],
         unset_too: *until_computed, ignore: true}
    adders:
      - {type: aws_autoscaling_attachment, link: [autoscaling_group_name], entries: [elb],
         when: {lb_target_group_arn: [null], alb_target_group_arn: [null]}}
      - {type: aws_autoscaling_traffic_source_attachment, link: [autoscaling_group_name],
         when: {traffic_source.type: [elb]}, entries: [traffic_source.identifier]}

  autoscaling-tags:
    of: aws_autoscaling_group
    title: tags
    loss: removes the tag
    severity: warning
    owners:
      - {type: aws_autoscaling_group, inline: tag, entries: [tag.key], unset_too: *always, ignore: true}
    adders: [{type: aws_autoscaling_group_tag, link: [autoscaling_group_name], entries: [tag.key]}]

  load-balancer-instances:
    of: aws_elb
    title: instances
    loss: deregisters
    owners: [{type: aws_elb, inline: instances, entries: [instances], ignore: true}]
    adders: [{type: aws_elb_attachment, link: [elb], entries: [instance]}]

  instance-volumes:
    of: aws_instance
    title: volumes
    loss: replaces the instance to drop
    owners: [{type: aws_instance, inline: ebs_block_device, ignore: true}]
    adders: [{type: aws_volume_attachment, link: [instance_id], entries: [volume_id]}]

  cluster-capacity-providers:
    of: aws_ecs_cluster
    title: capacity providers
    owners: [{type: aws_ecs_cluster_capacity_providers, link: [cluster_name]}]

  # Data
  table-replicas:
    of: aws_dynamodb_table
    title: replicas
    loss: deletes
    is_regional: false
    owners: [{type: aws_dynamodb_table, inline: replica, unset_too: *always, ignore: true}]
    adders: [{type: aws_dynamodb_table_replica, link: [global_table_arn], shown: the replica}]

  cluster-roles:
    of: aws_rds_cluster
    title: IAM roles
    loss: takes away
    owners: [{type: aws_rds_cluster, inline: iam_roles, entries: [iam_roles], ignore: true}]
    adders:
      - {type: aws_rds_cluster_role_association, link: [db_cluster_identifier], entries: [role_arn]}

  kafka-secrets:
    of: aws_msk_cluster
    title: SCRAM secrets
    loss: takes away
    owners:
      - {type: aws_msk_scram_secret_association, link: [cluster_arn], entries: [secret_arn_list],
         lists_others: true}
    adders:
      - {type: aws_msk_single_scram_secret_association, link: [cluster_arn], entries: [secret_arn]}

  cache-users:
    of: aws_elasticache_user_group
    title: users
    loss: removes
    owners: [{type: aws_elasticache_user_group, inline: user_ids, entries: [user_ids], ignore: true}]
    adders: [{type: aws_elasticache_user_group_association, link: [user_group_id], entries: [user_id]}]

  # What exists once. A bucket's inline settings are those of the S3 rules.
  bucket-policy:
    of: aws_s3_bucket
    title: policy
    owners:
      - type: aws_s3_bucket_policy
        link: [bucket]
        entries: [policy]
        merge: &statements
          joins: statements
          caveat: Only one of them is live at a time. Check that their statements may hold together.

  bucket-lifecycle:
    of: aws_s3_bucket
    title: lifecycle rules
    severity: warning
    owners:
      - type: aws_s3_bucket_lifecycle_configuration
        link: [bucket]
        merge:
          joins: blocks
          blocks: [rule]
          caveat: Rules that were being overwritten start to expire objects. Check them first.

  bucket-notification:
    of: aws_s3_bucket
    title: notifications
    owners:
      - type: aws_s3_bucket_notification
        link: [bucket]
        merge:
          joins: blocks
          blocks: [lambda_function, queue, topic]
          carried: [eventbridge]
          caveat: S3 refuses two notifications of one event whose filters overlap. Check them.

  bucket-cors:
    of: aws_s3_bucket
    title: CORS rules
    severity: warning
    owners:
      - type: aws_s3_bucket_cors_configuration
        link: [bucket]
        merge:
          joins: blocks
          blocks: [cors_rule]
          caveat: The first rule that fits a request counts. Check their order.

  bucket-acl: {of: aws_s3_bucket, title: ACL, owners: [{type: aws_s3_bucket_acl, link: [bucket]}]}
  bucket-replication:
    {of: aws_s3_bucket, title: replication,
     owners: [{type: aws_s3_bucket_replication_configuration, link: [bucket]}]}
  bucket-versioning:
    {of: aws_s3_bucket, title: versioning, severity: warning,
     owners: [{type: aws_s3_bucket_versioning, link: [bucket]}]}
  bucket-encryption:
    {of: aws_s3_bucket, title: encryption, severity: warning,
     owners: [{type: aws_s3_bucket_server_side_encryption_configuration, link: [bucket]}]}
  bucket-logging:
    {of: aws_s3_bucket, title: logging, severity: warning,
     owners: [{type: aws_s3_bucket_logging, link: [bucket]}]}
  bucket-website:
    {of: aws_s3_bucket, title: website, severity: warning,
     owners: [{type: aws_s3_bucket_website_configuration, link: [bucket]}]}
  bucket-ownership:
    {of: aws_s3_bucket, title: ownership controls, severity: warning,
     owners: [{type: aws_s3_bucket_ownership_controls, link: [bucket]}]}
  bucket-public-access:
    {of: aws_s3_bucket, title: public access block,
     owners: [{type: aws_s3_bucket_public_access_block, link: [bucket]}]}

  queue-policy:
    of: aws_sqs_queue
    title: policy
    owners:
      - {type: aws_sqs_queue, inline: policy, entries: [policy], merge: *statements}
      - {type: aws_sqs_queue_policy, link: [queue_url], entries: [policy], merge: *statements}

  queue-redrive:
    of: aws_sqs_queue
    title: redrive policy
    severity: warning
    owners:
      - {type: aws_sqs_queue, inline: redrive_policy, entries: [redrive_policy]}
      - {type: aws_sqs_queue_redrive_policy, link: [queue_url], entries: [redrive_policy]}

  topic-policy:
    of: aws_sns_topic
    title: policy
    owners:
      - {type: aws_sns_topic, inline: policy, entries: [policy], merge: *statements}
      - {type: aws_sns_topic_policy, link: [arn], entries: [policy], merge: *statements}

  key-policy:
    of: aws_kms_key
    title: policy
    owners:
      - {type: aws_kms_key, inline: policy, entries: [policy], merge: *statements}
      - {type: aws_kms_key_policy, link: [key_id], entries: [policy], merge: *statements}

  secret-policy:
    of: aws_secretsmanager_secret
    title: policy
    owners:
      - {type: aws_secretsmanager_secret, inline: policy, entries: [policy], merge: *statements}
      - {type: aws_secretsmanager_secret_policy, link: [secret_arn], entries: [policy],
         merge: *statements}

  repository-policy:
    of: aws_ecr_repository
    title: policy
    owners:
      - {type: aws_ecr_repository_policy, link: [repository], entries: [policy], merge: *statements}

  repository-lifecycle:
    {of: aws_ecr_repository, title: lifecycle policy, severity: warning,
     owners: [{type: aws_ecr_lifecycle_policy, link: [repository], entries: [policy]}]}

  file-system-policy:
    of: aws_efs_file_system
    title: policy
    owners:
      - {type: aws_efs_file_system_policy, link: [file_system_id], entries: [policy],
         merge: *statements}

  endpoint-policy:
    of: aws_vpc_endpoint
    title: policy
    owners:
      - {type: aws_vpc_endpoint, inline: policy, entries: [policy], merge: *statements}
      - {type: aws_vpc_endpoint_policy, link: [vpc_endpoint_id], entries: [policy],
         merge: *statements}

  domain-policy:
    of: aws_opensearch_domain
    title: access policy
    owners:
      - {type: aws_opensearch_domain, inline: access_policies, entries: [access_policies]}
      - {type: aws_opensearch_domain_policy, link: [domain_name], entries: [access_policies]}

  access-point-policy:
    of: aws_s3_access_point
    title: policy
    owners:
      - {type: aws_s3_access_point, inline: policy, entries: [policy]}
      - {type: aws_s3control_access_point_policy, link: [access_point_arn], entries: [policy]}

  event-bus-policy:
    of: aws_cloudwatch_event_bus
    title: policy
    advice: Put the permission's statement in the policy.
    owners: [{type: aws_cloudwatch_event_bus_policy, link: [event_bus_name], link_default: default,
              entries: [policy]}]
    adders:
      - {type: aws_cloudwatch_event_permission, link: [event_bus_name], link_default: default,
         shown: "the permission {statement_id}"}

  permission-set-policy:
    of: aws_ssoadmin_permission_set
    title: inline policy
    owners:
      - {type: aws_ssoadmin_permission_set_inline_policy, link: [permission_set_arn],
         entries: [inline_policy]}

  permission-set-managed-policies:
    of: aws_ssoadmin_permission_set
    title: managed policies
    loss: detaches
    owners:
      - {type: aws_ssoadmin_managed_policy_attachments_exclusive, link: [permission_set_arn],
         entries: [managed_policy_arns], lists_others: true}
    adders:
      - {type: aws_ssoadmin_managed_policy_attachment, link: [permission_set_arn],
         entries: [managed_policy_arn]}

  account-public-access:
    {of: "", title: public access block, is_regional: false,
     owners: [{type: aws_s3_account_public_access_block}]}
  registry-policy: {of: "", title: ECR registry policy, owners: [{type: aws_ecr_registry_policy}]}
  password-policy:
    {of: "", title: password policy, is_regional: false, severity: warning,
     owners: [{type: aws_iam_account_password_policy}]}

  # Google
  role-members:
    of: "*"
    title: "members of {}"
    loss: revokes the role from
    per: [role]
    per_block: condition
    owners:
      - type: "*_iam_binding"
        entries: [members]
        merge: {joins: entries}
        move: {pieces: [{type: "*_iam_member", each: [member, members]}]}
    adders: [{type: "*_iam_member", entries: [member]}]

  iam-policy:
    of: "*"
    title: IAM policy
    loss: revokes
    holds_bindings: true
    owners: [{type: "*_iam_policy", entries: [policy_data], merge: {joins: bindings}}]
    adders:
      - {type: "*_iam_binding", entries: [members]}
      - {type: "*_iam_member", entries: [member]}
      - {type: "*_iam_audit_config", shown: "the audit logs of {service}", contents: [service]}

  bucket-access:
    of: google_storage_bucket
    title: ACL
    owners: [{type: google_storage_bucket_acl, link: [bucket]}]

  project-metadata:
    of: google_project
    title: metadata
    loss: removes
    severity: warning
    advice: Give each key a `google_compute_project_metadata_item`.
    owners: [{type: google_compute_project_metadata, entries: [metadata]}]
    adders: [{type: google_compute_project_metadata_item, shown: "the key {key}"}]

  dataset-access:
    of: google_bigquery_dataset
    title: access list
    loss: revokes
    owners: [{type: google_bigquery_dataset, inline: access, ignore: true}]
    adders:
      - {type: google_bigquery_dataset_access, link: [dataset_id], shown: "{role}"}
      - {type: [google_bigquery_dataset_iam_member, google_bigquery_dataset_iam_binding],
         link: [dataset_id], shown: "{role}"}

  instance-disks:
    of: google_compute_instance
    title: attached disks
    loss: detaches
    owners:
      - {type: google_compute_instance, inline: attached_disk, entries: [attached_disk.source],
         unset_too: *always, ignore: true}
    adders: [{type: google_compute_attached_disk, link: [instance], entries: [disk]}]

  perimeter-resources:
    of: &perimeter google_access_context_manager_service_perimeter
    title: resources
    loss: removes
    owners:
      - {type: *perimeter, inline: status.resources, entries: [status.resources],
         unset_too: *always, ignore: true}
    adders:
      - {type: google_access_context_manager_service_perimeter_resource, link: [perimeter_name],
         entries: [resource]}

  perimeter-ingress:
    of: *perimeter
    title: ingress policies
    loss: removes
    owners: [{type: *perimeter, inline: status.ingress_policies, unset_too: *always, ignore: true}]
    adders:
      - {type: google_access_context_manager_service_perimeter_ingress_policy, link: [perimeter],
         shown: the policy}

  perimeter-egress:
    of: *perimeter
    title: egress policies
    loss: removes
    owners: [{type: *perimeter, inline: status.egress_policies, unset_too: *always, ignore: true}]
    adders:
      - {type: google_access_context_manager_service_perimeter_egress_policy, link: [perimeter],
         shown: the policy}

  security-policy-rules:
    of: google_compute_security_policy
    title: rules
    loss: deletes
    owners: [{type: google_compute_security_policy, inline: rule, ignore: true}]
    adders:
      - {type: google_compute_security_policy_rule, link: [security_policy], shown: "rule {priority}"}
