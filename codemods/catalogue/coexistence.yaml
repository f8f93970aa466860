# Whether the old and the new of a replacement can exist at once, as `create_before_destroy` needs.
# A type that is not here is not known to.

# Each gets an id of its own, and claims nothing that its replacement needs. Globs.
always: [
  aws_acm_certificate, aws_acmpca_certificate, aws_acmpca_certificate_authority,
  aws_api_gateway_client_certificate, aws_api_gateway_deployment, aws_api_gateway_rest_api,
  aws_apigatewayv2_api, aws_apigatewayv2_deployment, aws_apigatewayv2_integration,
  aws_apigatewayv2_vpc_link, aws_cloudfront_origin_access_identity, aws_cognito_user_pool,
  aws_cognito_user_pool_client, aws_ebs_snapshot, aws_ebs_volume, aws_kms_key,
  aws_route53_delegation_set, aws_route53_health_check, aws_route_table, aws_vpc,
  aws_vpc_dhcp_options,
  # Each is the next revision under its name.
  aws_ecs_task_definition, aws_lambda_layer_version,
  # Deleting one only forgets it.
  aws_acm_certificate_validation, aws_default_route_table, aws_default_security_group,
  aws_kms_ciphertext,
  # These exist only in the state.
  null_resource, random_*, template_cloudinit_config, template_file, terraform_data, time_*, tls_*]

# These coexist unless one of the arguments is set, as two can't share its value.
unique_by:
  aws_alb: [name, subnet_mapping]  # which may claim an address
  aws_alb_listener: [port, load_balancer_arn]
  aws_alb_listener_rule: [priority]
  aws_alb_target_group: [name]
  aws_api_gateway_authorizer: [name]
  aws_api_gateway_domain_name: [domain_name]
  aws_api_gateway_model: [name]
  aws_api_gateway_resource: [path_part]
  aws_api_gateway_stage: [stage_name]
  aws_apigatewayv2_authorizer: [name]
  aws_apigatewayv2_domain_name: [domain_name]
  aws_apigatewayv2_route: [route_key]
  aws_apigatewayv2_stage: [name]
  aws_autoscaling_group: [name]
  aws_cloudfront_distribution: [aliases]
  aws_cloudwatch_event_rule: [name]
  aws_cloudwatch_log_group: [name]
  aws_db_instance: [identifier]
  aws_db_parameter_group: [name]
  aws_db_subnet_group: [name]
  aws_default_subnet: [force_destroy]  # without it, deleting one only forgets it
  aws_default_vpc: [force_destroy]
  aws_dynamodb_table: [name]
  aws_ecr_repository: [name]
  aws_ecs_cluster: [name]
  aws_efs_file_system: [creation_token]
  aws_eip: [address, instance, network_interface]
  aws_eks_cluster: [name]
  aws_elasticache_cluster: [cluster_id]
  aws_elasticache_replication_group: [replication_group_id]
  aws_elb: [name]
  aws_iam_group_policy: [name]
  aws_iam_instance_profile: [name]
  aws_iam_policy: [name]
  aws_iam_role: [name]
  aws_iam_role_policy: [name]
  aws_iam_server_certificate: [name]
  aws_iam_user: [name]
  aws_iam_user_policy: [name]
  aws_instance:
    [private_ip, secondary_private_ips, ipv6_addresses, network_interface, primary_network_interface]
  aws_internet_gateway: [vpc_id]
  aws_key_pair: [key_name]
  aws_kms_alias: [name]
  aws_lambda_alias: [name]
  aws_lambda_function: [function_name]
  aws_lambda_permission: [statement_id]
  aws_launch_configuration: [name]
  aws_launch_template: [name]
  aws_lb: [name, subnet_mapping]
  aws_lb_listener: [port, load_balancer_arn]
  aws_lb_listener_rule: [priority]
  aws_lb_target_group: [name]
  aws_nat_gateway: [allocation_id, private_ip]
  aws_rds_cluster: [cluster_identifier]
  aws_route53_zone: [delegation_set_id, vpc]  # else two zones may have one name
  aws_s3_bucket: [bucket]
  aws_secretsmanager_secret: [name]
  aws_security_group: [name]
  aws_sns_topic: [name]
  aws_sqs_queue: [name]
  aws_ssm_parameter: [name]
  aws_subnet: [cidr_block, ipv6_cidr_block]

# The old and the new are one live object: creating it again fails, or else changes nothing, and
# then it is deleted. Globs, for the types that are not named above.
never: [
  aws_api_gateway_gateway_response, aws_api_gateway_integration,
  aws_api_gateway_integration_response, aws_api_gateway_method, aws_api_gateway_method_response,
  aws_api_gateway_method_settings, aws_api_gateway_rest_api_policy, aws_route, aws_route53_record,
  aws_s3_bucket_*, aws_s3_object, aws_security_group_rule, aws_vpc_security_group_*_rule,
  aws_*_attachment, aws_*_association, aws_kms_key_policy, aws_sns_topic_policy,
  aws_sqs_queue_policy, "*_iam_binding", "*_iam_member", local_file, local_sensitive_file]

# Given `name_prefix` for `name`, the provider adds 26 characters that differ each time.
prefixes:
  aws_alb_target_group: &target_group
    limit: 6
    caution: Requests may fail until the new group's targets are healthy.
  aws_iam_server_certificate:
    limit: 102
    caution: Newer providers rename it in place instead, which changes its ARN.
  aws_launch_configuration: {limit: 229}
  aws_lb_target_group: *target_group

# What is given for one of these is taken to come from a resource that coexists, even where we can't
# see it: as an output of a remote module, or in a library's variable.
harmless_inputs: [vpc_id]
# Likewise, only for a library's variables: people spell these out, or take them from a hosted zone.
plain_arguments: [domain_name, key_algorithm, subject_alternative_names, tags, validation_method]
