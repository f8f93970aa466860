# What each version of the AWS provider refuses, deprecates or changes. See docs/own-rows.md.

# Version 3

listener-rule-condition:
  type: [aws_lb_listener_rule, aws_alb_listener_rule]
  argument: condition.values
  deprecated: "2.70"
  removed: "3"
  needs: "2.70"
  cure: {is: nest, by: {field: {host-header: host_header, path-pattern: path_pattern}}}
  advice: Use a `host_header` or a `path_pattern` block.
  source: &v3 The provider's upgrade guide for version 3
  example:
    before: |
      resource "aws_lb_listener_rule" "api" {
        listener_arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:listener/app/a/1/2"

        action {
          type             = "forward"
          target_group_arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:targetgroup/a/1"
        }

        condition {
          field  = "path-pattern"
          values = ["/api/*"]
        }
      }
    after: |
      resource "aws_lb_listener_rule" "api" {
        listener_arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:listener/app/a/1/2"

        action {
          type             = "forward"
          target_group_arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:targetgroup/a/1"
        }

        condition {
          path_pattern {
            values = ["/api/*"]
          }
        }
      }

availability-zones-exclusions:
  type: data.aws_availability_zones
  argument: [blacklisted_names, blacklisted_zone_ids]
  deprecated: "2.70"
  removed: "3"
  needs: "2.70"
  cure: {is: rename, to: {blacklisted_names: exclude_names, blacklisted_zone_ids: exclude_zone_ids}}
  advice: Use `exclude_names` and `exclude_zone_ids`.
  source: *v3
  example:
    before: |
      data "aws_availability_zones" "usable" {
        blacklisted_names = ["us-east-1e"]
      }
    after: |
      data "aws_availability_zones" "usable" {
        exclude_names = ["us-east-1e"]
      }

instance-profile-roles:
  type: aws_iam_instance_profile
  argument: roles
  deprecated: "2"
  removed: "3"
  cure: {is: rename, to: role, form: item}
  advice: A profile has one role. Use `role`.
  source: *v3
  example:
    before: |
      resource "aws_iam_instance_profile" "web" {
        roles = ["web"]
      }
    after: |
      resource "aws_iam_instance_profile" "web" {
        role = "web"
      }

glue-job-capacity:
  type: aws_glue_job
  argument: allocated_capacity
  deprecated: "2.70"
  removed: "3"
  needs: "2.70"
  cure: {is: rename, to: max_capacity}
  advice: Use `max_capacity`.
  source: *v3
  example:
    before: |
      resource "aws_glue_job" "nightly" {
        name               = "nightly"
        role_arn           = "arn:aws:iam::123456789012:role/glue"
        allocated_capacity = 5

        command {
          script_location = "s3://scripts/nightly.py"
        }
      }
    after: |
      resource "aws_glue_job" "nightly" {
        name         = "nightly"
        role_arn     = "arn:aws:iam::123456789012:role/glue"
        max_capacity = 5

        command {
          script_location = "s3://scripts/nightly.py"
        }
      }

certificate-validation-options:
  type: aws_acm_certificate
  argument: domain_validation_options
  removed: "3"
  cure: {is: read, was: list}
  unsafe: With several names, the order of the options may change, and each record with it.
  safe_when: {subject_alternative_names: [null]}
  advice: It is a set now, which has no index.
  source: *v3
  example:
    before: |
      resource "aws_acm_certificate" "site" {
        domain_name       = "example.com"
        validation_method = "DNS"
      }

      output "record" {
        value = aws_acm_certificate.site.domain_validation_options[0].resource_record_name
      }
    after: |
      resource "aws_acm_certificate" "site" {
        domain_name       = "example.com"
        validation_method = "DNS"
      }

      output "record" {
        value = tolist(aws_acm_certificate.site.domain_validation_options)[0].resource_record_name
      }

# Version 4

spot-interruption-behavior:
  type: aws_spot_instance_request
  argument: instance_interruption_behaviour
  deprecated: "3.74"
  removed: "4"
  needs: "3.74"
  cure: {is: rename, to: instance_interruption_behavior}
  advice: Use `instance_interruption_behavior`.
  source: &v4 The provider's upgrade guide for version 4
  example:
    before: |
      resource "aws_spot_instance_request" "worker" {
        ami                             = "ami-12c6146b"
        instance_type                   = "t3.micro"
        instance_interruption_behaviour = "stop"
      }
    after: |
      resource "aws_spot_instance_request" "worker" {
        ami                            = "ami-12c6146b"
        instance_type                  = "t3.micro"
        instance_interruption_behavior = "stop"
      }

empty-strings:
  type: [aws_instance, aws_efs_mount_target, aws_elasticsearch_domain, aws_route, aws_route_table,
         aws_default_route_table, aws_network_acl, aws_default_network_acl]
  argument: [private_ip, ip_address, ebs_options.volume_type, destination_cidr_block,
             destination_ipv6_cidr_block, "*.cidr_block", "*.ipv6_cidr_block"]
  changed: "4"
  cure: {is: map, values: {"": null}}
  advice: Empty text is refused now. Write `null` for one that isn't set.
  source: *v4
  example:
    before: |
      resource "aws_efs_mount_target" "shared" {
        file_system_id = "fs-1"
        subnet_id      = "subnet-1"
        ip_address     = ""
      }
    after: |
      resource "aws_efs_mount_target" "shared" {
        file_system_id = "fs-1"
        subnet_id      = "subnet-1"
        ip_address     = null
      }

event-target-empty-launch-type:
  type: aws_cloudwatch_event_target
  argument: ecs_target.launch_type
  when: {ecs_target.launch_type: [""]}
  changed: "4"
  cure: {is: advise, of: setting}
  advice: To have none, remove it once the upgrade is done. Empty text is refused.
  source: *v4
  example:
    before: |
      resource "aws_cloudwatch_event_target" "nightly" {
        rule = "nightly"
        arn  = "arn:aws:ecs:us-east-1:123456789012:cluster/jobs"

        ecs_target {
          task_definition_arn = "arn:aws:ecs:us-east-1:123456789012:task-definition/report:1"
          launch_type         = ""
          propagate_tags      = "TASK_DEFINITION"
        }
      }

event-target-launch-type:
  type: aws_cloudwatch_event_target
  argument: ecs_target.launch_type
  changed: "4"
  cure: {is: default, value: EC2}
  advice: It was `EC2`, and there is none now.
  source: *v4
  example:
    before: |
      resource "aws_cloudwatch_event_target" "nightly" {
        rule = "nightly"
        arn  = "arn:aws:ecs:us-east-1:123456789012:cluster/jobs"

        ecs_target {
          task_definition_arn = "arn:aws:ecs:us-east-1:123456789012:task-definition/report:1"
          propagate_tags      = "TASK_DEFINITION"
        }
      }
    after: |
      resource "aws_cloudwatch_event_target" "nightly" {
        rule = "nightly"
        arn  = "arn:aws:ecs:us-east-1:123456789012:cluster/jobs"

        ecs_target {
          task_definition_arn = "arn:aws:ecs:us-east-1:123456789012:task-definition/report:1"
          propagate_tags      = "TASK_DEFINITION"
          launch_type         = "EC2"
        }
      }

log-group-lookup-arn:
  type: data.aws_cloudwatch_log_group
  argument: arn
  changed: "4"
  needs: "4"
  cure: {is: read, was: text, suffix: ":*"}
  advice: It no longer ends with `:*`, which a policy needs for the group's streams.
  source: *v4
  example:
    before: |
      data "aws_cloudwatch_log_group" "app" {
        name = "app"
      }

      output "streams" {
        value = data.aws_cloudwatch_log_group.app.arn
      }
    after: |
      data "aws_cloudwatch_log_group" "app" {
        name = "app"
      }

      output "streams" {
        value = "${data.aws_cloudwatch_log_group.app.arn}:*"
      }

lookup-sets:
  type: [data.aws_cognito_user_pools, data.aws_db_event_categories, data.aws_ebs_volumes,
         data.aws_ec2_coip_pools, data.aws_ec2_local_gateway_route_tables,
         data.aws_ec2_local_gateway_virtual_interface_groups, data.aws_ec2_local_gateways,
         data.aws_ec2_transit_gateway_route_tables, data.aws_efs_access_points,
         data.aws_emr_release_labels, data.aws_network_acls, data.aws_network_interfaces,
         data.aws_route_tables, data.aws_ssoadmin_instances, data.aws_vpc_peering_connections,
         data.aws_vpcs]
  argument: [ids, arns, event_categories, identity_store_ids, local_gateway_virtual_interface_ids,
             pool_ids, release_labels]
  changed: "4"
  cure: {is: read, was: set}
  advice: It is a list now, which has another order, and which `for_each` refuses.
  source: *v4
  example:
    before: |
      data "aws_vpcs" "all" {}

      resource "aws_security_group" "each" {
        for_each = data.aws_vpcs.all.ids
        vpc_id   = each.value
      }
    after: |
      data "aws_vpcs" "all" {}

      resource "aws_security_group" "each" {
        for_each = toset(data.aws_vpcs.all.ids)
        vpc_id   = each.value
      }

bucket-inline-settings:
  type: aws_s3_bucket
  argument: [acceleration_status, acl, cors_rule, grant, lifecycle_rule, logging, policy,
             object_lock_configuration, replication_configuration, request_payer, versioning,
             server_side_encryption_configuration, website]
  deprecated: "4"
  needs: "4.9"
  cured_by: tf-s3-split
  advice: Each setting has a resource of its own.
  source: *v4
  example:
    before: |
      resource "aws_s3_bucket" "logs" {
        bucket = "acme-logs"

        versioning {
          enabled = true
        }
      }
    after: |
      resource "aws_s3_bucket" "logs" {
        bucket = "acme-logs"
      }

      resource "aws_s3_bucket_versioning" "logs" {
        bucket = aws_s3_bucket.logs.id

        versioning_configuration {
          status = "Enabled"
        }
      }

bucket-website-outputs:
  type: aws_s3_bucket
  argument: [website_domain, website_endpoint]
  when: {website: ["*"]}
  deprecated: "4"
  needs: "4.15"
  cured_by: tf-s3-split
  advice: Read them from the website's own resource.
  source: *v4
  example:
    before: |
      resource "aws_s3_bucket" "site" {
        website {
          index_document = "index.html"
        }
      }

      output "endpoint" {
        value = aws_s3_bucket.site.website_endpoint
      }
    after: |
      resource "aws_s3_bucket" "site" {
      }

      resource "aws_s3_bucket_website_configuration" "site" {
        bucket = aws_s3_bucket.site.id

        index_document {
          suffix = "index.html"
        }
      }

      output "endpoint" {
        value = aws_s3_bucket_website_configuration.site.website_endpoint
      }

bucket-object:
  type: aws_s3_bucket_object
  deprecated: "4"
  needs: "4"
  cure: {is: retype, to: aws_s3_object, state: removed, rewritten: [version_id]}
  advice: Use `aws_s3_object`, with a `removed` block, or the apply deletes the object.
  source: *v4
  example:
    before: |
      resource "aws_s3_bucket" "pages" {
        bucket = "acme-pages"
      }

      resource "aws_s3_bucket_object" "index" {
        bucket  = aws_s3_bucket.pages.id
        key     = "index.html"
        content = "Hello"
      }
    after: |
      resource "aws_s3_bucket" "pages" {
        bucket = "acme-pages"
      }

      resource "aws_s3_object" "index" {
        bucket  = aws_s3_bucket.pages.id
        key     = "index.html"
        content = "Hello"
      }

      removed {
        from = aws_s3_bucket_object.index

        lifecycle {
          destroy = false
        }
      }

bucket-object-lookup:
  type: data.aws_s3_bucket_object
  deprecated: "4"
  needs: "4"
  cure: {is: retype, to: aws_s3_object}
  advice: Use the data source `aws_s3_object`.
  source: *v4
  example:
    before: |
      data "aws_s3_bucket_object" "key" {
        bucket = "acme-keys"
        key    = "public.pem"
      }

      output "key" {
        value = data.aws_s3_bucket_object.key.body
      }
    after: |
      data "aws_s3_object" "key" {
        bucket = "acme-keys"
        key    = "public.pem"
      }

      output "key" {
        value = data.aws_s3_object.key.body
      }

bucket-objects-lookup:
  type: data.aws_s3_bucket_objects
  deprecated: "4"
  needs: "4"
  cure: {is: retype, to: aws_s3_objects}
  advice: Use the data source `aws_s3_objects`.
  source: *v4
  example:
    before: |
      data "aws_s3_bucket_objects" "all" {
        bucket = "acme-keys"
      }
    after: |
      data "aws_s3_objects" "all" {
        bucket = "acme-keys"
      }

lifecycle-rule-prefix:
  type: aws_s3_bucket_lifecycle_configuration
  argument: rule.prefix
  unless: {rule.filter: ["*"]}
  deprecated: "4.9"
  needs: "4.9"
  cure: {is: nest, into: filter}
  advice: Put it in a `filter` block.
  source: &schema The provider's schema
  example:
    before: |
      resource "aws_s3_bucket" "scratch" {
        bucket = "acme-scratch"
      }

      resource "aws_s3_bucket_lifecycle_configuration" "scratch" {
        bucket = aws_s3_bucket.scratch.id

        rule {
          id     = "tmp"
          status = "Enabled"
          prefix = "tmp/"

          expiration {
            days = 7
          }
        }
      }
    after: |
      resource "aws_s3_bucket" "scratch" {
        bucket = "acme-scratch"
      }

      resource "aws_s3_bucket_lifecycle_configuration" "scratch" {
        bucket = aws_s3_bucket.scratch.id

        rule {
          id     = "tmp"
          status = "Enabled"

          expiration {
            days = 7
          }

          filter {
            prefix = "tmp/"
          }
        }
      }

replication-rule-prefix:
  type: aws_s3_bucket_replication_configuration
  argument: rule.prefix
  deprecated: "4.9"
  advice: >-
    It has to stay until you choose what a `filter` changes: with one, S3 replicates delete markers
    only if `delete_marker_replication` says so, lifecycle's never, and each rule needs a `priority`.
  source: The S3 user guide, on the two versions of a replication configuration
  example:
    before: |
      resource "aws_s3_bucket_replication_configuration" "media" {
        bucket = "acme-media"
        role   = "arn:aws:iam::123456789012:role/replicate"

        rule {
          status = "Enabled"
          prefix = "images/"

          destination {
            bucket = "arn:aws:s3:::acme-media-copy"
          }
        }
      }

# Version 5

provider-path-style:
  type: provider.aws
  argument: s3_force_path_style
  deprecated: "4"
  removed: "5"
  needs: "4"
  cure: {is: rename, to: s3_use_path_style}
  advice: Use `s3_use_path_style`.
  source: &v5 The provider's upgrade guide for version 5
  example:
    before: |
      provider "aws" {
        s3_force_path_style = true
      }
    after: |
      provider "aws" {
        s3_use_path_style = true
      }
  pulumi:
    type: Provider
    example:
      before: |
        aws.Provider("local", s3_force_path_style=True)
      after: |
        aws.Provider("local", s3_use_path_style=True)

provider-credentials-file:
  type: provider.aws
  argument: shared_credentials_file
  deprecated: "4"
  removed: "5"
  needs: "4"
  cure: {is: rename, to: shared_credentials_files, form: list}
  advice: Use the list `shared_credentials_files`.
  source: *v5
  example:
    before: |
      provider "aws" {
        shared_credentials_file = "~/.aws/deploy"
      }
    after: |
      provider "aws" {
        shared_credentials_files = ["~/.aws/deploy"]
      }
  pulumi:
    type: Provider
    example:
      before: |
        aws.Provider("deploy", shared_credentials_file="~/.aws/deploy")
      after: |
        aws.Provider("deploy", shared_credentials_files=["~/.aws/deploy"])

provider-ec2-platforms:
  type: provider.aws
  argument: skip_get_ec2_platforms
  deprecated: "4.67"
  removed: "5"
  cure: {is: drop}
  advice: It went with EC2-Classic.
  source: *v5
  example:
    before: |
      provider "aws" {
        region                 = "us-east-1"
        skip_get_ec2_platforms = true
      }
    after: |
      provider "aws" {
        region = "us-east-1"
      }
  pulumi:
    type: Provider
    example:
      before: |
        aws.Provider("east", region="us-east-1", skip_get_ec2_platforms=True)
      after: |
        aws.Provider("east", region="us-east-1")

provider-role-duration:
  type: provider.aws
  argument: assume_role.duration_seconds
  deprecated: "4"
  removed: "5"
  needs: "4"
  cure: {is: rename, to: duration, suffix: s}
  advice: Use `duration`, with a unit.
  source: *v5
  example:
    before: |
      provider "aws" {
        assume_role {
          role_arn         = "arn:aws:iam::123456789012:role/deploy"
          duration_seconds = 3600
        }
      }
    after: |
      provider "aws" {
        assume_role {
          role_arn = "arn:aws:iam::123456789012:role/deploy"
          duration = "3600s"
        }
      }

vpc-classic-link:
  type: [aws_vpc, aws_default_vpc]
  argument: [enable_classiclink, enable_classiclink_dns_support]
  deprecated: "4.40"
  removed: "5"
  cure: {is: drop, read_as: false}
  advice: &classic EC2-Classic is retired.
  source: *v5
  example:
    before: |
      resource "aws_vpc" "main" {
        cidr_block         = "10.0.0.0/16"
        enable_classiclink = false
      }
    after: |
      resource "aws_vpc" "main" {
        cidr_block = "10.0.0.0/16"
      }
  pulumi:
    type: [ec2.Vpc, ec2.DefaultVpc]
    example:
      before: |
        aws.ec2.Vpc("main", cidr_block="10.0.0.0/16", enable_classiclink=False)
      after: |
        aws.ec2.Vpc("main", cidr_block="10.0.0.0/16")

peering-classic-link:
  type: [aws_vpc_peering_connection, aws_vpc_peering_connection_accepter,
         aws_vpc_peering_connection_options]
  argument: ["*.allow_classic_link_to_remote_vpc", "*.allow_vpc_to_remote_classic_link"]
  deprecated: "4.40"
  removed: "5"
  cure: {is: drop}
  advice: *classic
  source: *v5
  example:
    before: |
      resource "aws_vpc_peering_connection_options" "shared" {
        vpc_peering_connection_id = "pcx-1"

        accepter {
          allow_remote_vpc_dns_resolution  = true
          allow_vpc_to_remote_classic_link = false
        }
      }
    after: |
      resource "aws_vpc_peering_connection_options" "shared" {
        vpc_peering_connection_id = "pcx-1"

        accepter {
          allow_remote_vpc_dns_resolution = true
        }
      }
  pulumi:
    type: [ec2.VpcPeeringConnection, ec2.VpcPeeringConnectionAccepter, ec2.PeeringConnectionOptions]
    example:
      before: |
        aws.ec2.PeeringConnectionOptions(
            "shared",
            vpc_peering_connection_id="pcx-1",
            accepter={"allow_vpc_to_remote_classic_link": False},
        )
      after: |
        aws.ec2.PeeringConnectionOptions(
            "shared",
            vpc_peering_connection_id="pcx-1",
            accepter={},
        )

classic-security-groups:
  type: [aws_db_instance, aws_elasticache_cluster, aws_launch_configuration, aws_redshift_cluster]
  argument: [security_group_names, cluster_security_groups, vpc_classic_link_id,
             vpc_classic_link_security_groups]
  deprecated: "4.40"
  removed: "5"
  cure: {is: drop}
  advice: *classic
  source: *v5
  example:
    before: |
      resource "aws_launch_configuration" "web" {
        image_id                         = "ami-12c6146b"
        instance_type                    = "t3.micro"
        vpc_classic_link_security_groups = []
      }
    after: |
      resource "aws_launch_configuration" "web" {
        image_id      = "ami-12c6146b"
        instance_type = "t3.micro"
      }
  pulumi:
    type: [rds.Instance, elasticache.Cluster, ec2.LaunchConfiguration, redshift.Cluster]
    example:
      before: |
        aws.elasticache.Cluster("cache", engine="redis", security_group_names=[])
      after: |
        aws.elasticache.Cluster("cache", engine="redis")

autoscaling-attachment-target-group:
  type: aws_autoscaling_attachment
  argument: alb_target_group_arn
  deprecated: "4"
  removed: "5"
  needs: "5"  # version 4 would detach the group, and attach it again
  cure: {is: rename, to: lb_target_group_arn}
  advice: Use `lb_target_group_arn`.
  source: *v5
  example:
    before: |
      resource "aws_autoscaling_attachment" "web" {
        autoscaling_group_name = "web"
        alb_target_group_arn   = "arn:aws:elasticloadbalancing:us-east-1:123456789012:targetgroup/a/1"
      }
    after: |
      resource "aws_autoscaling_attachment" "web" {
        autoscaling_group_name = "web"
        lb_target_group_arn    = "arn:aws:elasticloadbalancing:us-east-1:123456789012:targetgroup/a/1"
      }
  pulumi:
    type: autoscaling.Attachment
    example:
      before: |
        aws.autoscaling.Attachment("web", autoscaling_group_name="web", alb_target_group_arn="arn")
      after: |
        aws.autoscaling.Attachment(
            "web", autoscaling_group_name="web", lb_target_group_arn="arn"
        )

autoscaling-group-tags:
  type: aws_autoscaling_group
  argument: tags
  deprecated: "4"
  removed: "5"
  cure: {is: blocks, to: tag, fields: [key, value, propagate_at_launch]}
  advice: Use `tag` blocks.
  source: *v5
  example:
    before: |
      resource "aws_launch_template" "web" {
        image_id      = "ami-12c6146b"
        instance_type = "t3.micro"
      }

      resource "aws_autoscaling_group" "web" {
        availability_zones = ["us-east-1a"]
        max_size           = 0
        min_size           = 0
        tags               = [{ key = "Team", value = "web", propagate_at_launch = true }]

        launch_template {
          id = aws_launch_template.web.id
        }
      }
    after: |
      resource "aws_launch_template" "web" {
        image_id      = "ami-12c6146b"
        instance_type = "t3.micro"
      }

      resource "aws_autoscaling_group" "web" {
        availability_zones = ["us-east-1a"]
        max_size           = 0
        min_size           = 0

        tag {
          key                 = "Team"
          value               = "web"
          propagate_at_launch = true
        }

        launch_template {
          id = aws_launch_template.web.id
        }
      }

budget-cost-filters:
  type: aws_budgets_budget
  argument: cost_filters
  deprecated: "4"
  removed: "5"
  needs: "3.74"
  cure: {is: blocks, to: cost_filter, key: name, value: values, form: list}
  advice: Use `cost_filter` blocks.
  source: *v5
  example:
    before: |
      resource "aws_budgets_budget" "compute" {
        budget_type  = "COST"
        time_unit    = "MONTHLY"
        limit_amount = "100.0"
        limit_unit   = "USD"
        cost_filters = { Service = "Amazon Elastic Compute Cloud - Compute" }
      }
    after: |
      resource "aws_budgets_budget" "compute" {
        budget_type  = "COST"
        time_unit    = "MONTHLY"
        limit_amount = "100.0"
        limit_unit   = "USD"

        cost_filter {
          name   = "Service"
          values = ["Amazon Elastic Compute Cloud - Compute"]
        }
      }

db-replica-settings:
  type: aws_db_instance
  argument: [name, username]
  when: {replicate_source_db: ["*"]}
  removed: "4"
  cure: {is: drop}
  unsafe: Check that it is a replica wherever it is deployed.
  advice: A replica has its source's.
  source: The provider's validation
  example:
    before: |
      resource "aws_db_instance" "replica" {
        replicate_source_db = "orders"
        instance_class      = "db.t3.micro"
        name                = "orders"
      }
    after: |
      resource "aws_db_instance" "replica" {
        replicate_source_db = "orders"
        instance_class      = "db.t3.micro"
      }

db-instance-name:
  type: aws_db_instance
  argument: name
  deprecated: "4"
  removed: "5"
  needs: "4"
  cure: {is: rename, to: db_name}
  advice: Use `db_name`.
  source: *v5
  example:
    before: |
      resource "aws_db_instance" "orders" {
        identifier          = "orders"
        name                = "orders"
        engine              = "postgres"
        instance_class      = "db.t3.micro"
        allocated_storage   = 20
        username            = "app"
        password            = "not-a-secret"
        skip_final_snapshot = true
      }
    after: |
      resource "aws_db_instance" "orders" {
        identifier          = "orders"
        db_name             = "orders"
        engine              = "postgres"
        instance_class      = "db.t3.micro"
        allocated_storage   = 20
        username            = "app"
        password            = "not-a-secret"
        skip_final_snapshot = true
      }
  pulumi:
    type: rds.Instance
    example:
      before: |
        aws.rds.Instance("orders", name="orders", instance_class="db.t3.micro")
      after: |
        aws.rds.Instance("orders", db_name="orders", instance_class="db.t3.micro")

db-instance-id:
  type: aws_db_instance
  argument: id
  changed: "5"
  cure: {is: rename, to: identifier}
  advice: It was the identifier, and is the resource id now. Read `identifier`.
  source: *v5
  example:
    before: |
      resource "aws_db_instance" "users" {
        identifier          = "users"
        engine              = "postgres"
        instance_class      = "db.t3.micro"
        allocated_storage   = 20
        username            = "app"
        password            = "not-a-secret"
        skip_final_snapshot = true
      }

      resource "aws_ssm_parameter" "database" {
        name  = "database"
        type  = "String"
        value = aws_db_instance.users.id
      }
    after: |
      resource "aws_db_instance" "users" {
        identifier          = "users"
        engine              = "postgres"
        instance_class      = "db.t3.micro"
        allocated_storage   = 20
        username            = "app"
        password            = "not-a-secret"
        skip_final_snapshot = true
      }

      resource "aws_ssm_parameter" "database" {
        name  = "database"
        type  = "String"
        value = aws_db_instance.users.identifier
      }
  pulumi:
    type: rds.Instance
    example:
      before: |
        users = aws.rds.Instance("users", instance_class="db.t3.micro")
        pulumi.export("database", users.id)
      after: |
        users = aws.rds.Instance("users", instance_class="db.t3.micro")
        pulumi.export("database", users.identifier)

rds-cluster-engine:
  type: [aws_rds_cluster, aws_rds_cluster_instance]
  argument: engine
  removed: "5"
  cure: {is: advise, of: absence}
  advice: >-
    Its default was `aurora`, which is refused now. Write the engine that the live cluster has,
    which is most likely `aurora-mysql`: any other replaces it.
  source: *v5
  example:
    before: |
      resource "aws_rds_cluster" "legacy" {
        cluster_identifier = "legacy"
      }
  pulumi:
    type: [rds.Cluster, rds.ClusterInstance]
    removed: "6"
    example:
      before: |
        aws.rds.Cluster("legacy", cluster_identifier="legacy")

ecs-capacity-providers:
  type: aws_ecs_cluster
  argument: [capacity_providers, default_capacity_provider_strategy]
  deprecated: "4"
  removed: "5"
  needs: "4"
  cure:
    is: extract
    type: aws_ecs_cluster_capacity_providers
    link: [cluster_name, name]
    awaited_by: [aws_ecs_service]
    shape:
      exists: {has: {capacity_providers: value}}
      body:
      - {is: field, name: capacity_providers}
      - {is: each, name: default_capacity_provider_strategy, many: true, source_many: true, body: [
          {is: field, name: capacity_provider}, {is: field, name: weight}, {is: field, name: base}]}
  advice: Use `aws_ecs_cluster_capacity_providers`.
  source: *v5
  example:
    before: |
      resource "aws_ecs_cluster" "main" {
        name               = "main"
        capacity_providers = ["FARGATE", "FARGATE_SPOT"]

        default_capacity_provider_strategy {
          capacity_provider = "FARGATE_SPOT"
          weight            = 1
        }
      }
    after: |
      resource "aws_ecs_cluster" "main" {
        name = "main"
      }

      resource "aws_ecs_cluster_capacity_providers" "main" {
        cluster_name       = aws_ecs_cluster.main.name
        capacity_providers = ["FARGATE", "FARGATE_SPOT"]

        default_capacity_provider_strategy {
          capacity_provider = "FARGATE_SPOT"
          weight            = 1
        }
      }
  pulumi:
    type: ecs.Cluster
    names: {aws_ecs_cluster_capacity_providers: ecs.ClusterCapacityProviders}
    example:
      before: |
        aws.ecs.Cluster(
            "main",
            capacity_providers=["FARGATE"],
            default_capacity_provider_strategies=[{"capacity_provider": "FARGATE", "weight": 1}],
        )
      after: |
        main_cluster = aws.ecs.Cluster("main")

        aws.ecs.ClusterCapacityProviders(
            "main-capacity-providers",
            cluster_name=main_cluster.name,
            capacity_providers=["FARGATE"],
            default_capacity_provider_strategies=[
                {"capacity_provider": "FARGATE", "weight": 1}
            ],
            opts=pulumi.ResourceOptions(parent=main_cluster),
        )

elasticache-names:
  type: [aws_elasticache_replication_group, data.aws_elasticache_replication_group]
  argument: [replication_group_description, number_cache_clusters, availability_zones]
  deprecated: "4"
  removed: "5"
  needs: "4"
  cure:
    is: rename
    to: {replication_group_description: description, number_cache_clusters: num_cache_clusters,
         availability_zones: preferred_cache_cluster_azs}
  advice: Use `description`, `num_cache_clusters` and `preferred_cache_cluster_azs`.
  source: *v5
  example:
    before: |
      resource "aws_elasticache_replication_group" "sessions" {
        replication_group_id          = "sessions"
        replication_group_description = "Sessions"
        node_type                     = "cache.t3.micro"
        number_cache_clusters         = 2
      }
    after: |
      resource "aws_elasticache_replication_group" "sessions" {
        replication_group_id = "sessions"
        description          = "Sessions"
        node_type            = "cache.t3.micro"
        num_cache_clusters   = 2
      }
  pulumi:
    type: [elasticache.ReplicationGroup, elasticache.get_replication_group]
    example:
      before: |
        aws.elasticache.ReplicationGroup("sessions", replication_group_description="Sessions")
      after: |
        aws.elasticache.ReplicationGroup("sessions", description="Sessions")

elasticache-cluster-mode:
  type: aws_elasticache_replication_group
  argument: cluster_mode
  deprecated: "4"
  removed: "5"
  needs: "4"
  cure: {is: flatten, whole: true}
  advice: Set `num_node_groups` and `replicas_per_node_group` on the group itself.
  source: *v5
  example:
    before: |
      resource "aws_elasticache_replication_group" "sharded" {
        replication_group_id = "sharded"
        description          = "Sharded"
        node_type            = "cache.t3.micro"

        cluster_mode {
          num_node_groups         = 2
          replicas_per_node_group = 1
        }
      }
    after: |
      resource "aws_elasticache_replication_group" "sharded" {
        replication_group_id    = "sharded"
        description             = "Sharded"
        node_type               = "cache.t3.micro"
        num_node_groups         = 2
        replicas_per_node_group = 1
      }

firehose-buffers:
  type: aws_kinesis_firehose_delivery_stream
  argument: ["**.buffer_size", "**.buffer_interval"]
  removed: "5"
  needs: "5"
  cure: {is: rename, to: {buffer_size: buffering_size, buffer_interval: buffering_interval}}
  advice: Use `buffering_size` and `buffering_interval`.
  source: *v5
  example:
    before: |
      resource "aws_kinesis_firehose_delivery_stream" "events" {
        name        = "events"
        destination = "extended_s3"

        extended_s3_configuration {
          role_arn    = "arn:aws:iam::123456789012:role/firehose"
          bucket_arn  = "arn:aws:s3:::acme-events"
          buffer_size = 10
        }
      }
    after: |
      resource "aws_kinesis_firehose_delivery_stream" "events" {
        name        = "events"
        destination = "extended_s3"

        extended_s3_configuration {
          role_arn       = "arn:aws:iam::123456789012:role/firehose"
          bucket_arn     = "arn:aws:s3:::acme-events"
          buffering_size = 10
        }
      }
  pulumi:
    type: kinesis.FirehoseDeliveryStream
    example:
      before: |
        aws.kinesis.FirehoseDeliveryStream(
            "events",
            destination="extended_s3",
            extended_s3_configuration=aws.kinesis.FirehoseDeliveryStreamExtendedS3ConfigurationArgs(
                role_arn="role", bucket_arn="bucket", buffer_size=10
            ),
        )
      after: |
        aws.kinesis.FirehoseDeliveryStream(
            "events",
            destination="extended_s3",
            extended_s3_configuration=aws.kinesis.FirehoseDeliveryStreamExtendedS3ConfigurationArgs(
                role_arn="role", bucket_arn="bucket", buffering_size=10
            ),
        )

firehose-s3-destination:
  type: aws_kinesis_firehose_delivery_stream
  when: {destination: [s3]}
  removed: "5"
  needs: "5"
  cure:
  - {is: rename, argument: s3_configuration, to: extended_s3_configuration}
  - {is: map, argument: destination, values: {s3: extended_s3}}
  advice: Use the destination `extended_s3`.
  source: *v5
  example:
    before: |
      resource "aws_kinesis_firehose_delivery_stream" "archive" {
        name        = "archive"
        destination = "s3"

        s3_configuration {
          role_arn   = "arn:aws:iam::123456789012:role/firehose"
          bucket_arn = "arn:aws:s3:::acme-archive"
        }
      }
    after: |
      resource "aws_kinesis_firehose_delivery_stream" "archive" {
        name        = "archive"
        destination = "extended_s3"

        extended_s3_configuration {
          role_arn   = "arn:aws:iam::123456789012:role/firehose"
          bucket_arn = "arn:aws:s3:::acme-archive"
        }
      }

firehose-s3-configuration:
  type: aws_kinesis_firehose_delivery_stream
  argument: s3_configuration
  removed: "5"
  needs: "5"
  cure:
    is: nest
    into: [elasticsearch_configuration, http_endpoint_configuration, opensearch_configuration,
           redshift_configuration, splunk_configuration]
  advice: It goes inside the destination's own block.
  source: *v5
  example:
    before: |
      resource "aws_kinesis_firehose_delivery_stream" "metrics" {
        name        = "metrics"
        destination = "http_endpoint"

        s3_configuration {
          role_arn   = "arn:aws:iam::123456789012:role/firehose"
          bucket_arn = "arn:aws:s3:::acme-failed"
        }

        http_endpoint_configuration {
          name     = "metrics"
          url      = "https://example.com/metrics"
          role_arn = "arn:aws:iam::123456789012:role/firehose"
        }
      }
    after: |
      resource "aws_kinesis_firehose_delivery_stream" "metrics" {
        name        = "metrics"
        destination = "http_endpoint"

        http_endpoint_configuration {
          name     = "metrics"
          url      = "https://example.com/metrics"
          role_arn = "arn:aws:iam::123456789012:role/firehose"

          s3_configuration {
            role_arn   = "arn:aws:iam::123456789012:role/firehose"
            bucket_arn = "arn:aws:s3:::acme-failed"
          }
        }
      }

msk-volume-size:
  type: aws_msk_cluster
  argument: broker_node_group_info.ebs_volume_size
  deprecated: "4.40"
  removed: "5"
  needs: "4.40"
  cure: {is: nest, into: storage_info.ebs_storage_info, to: volume_size}
  advice: Use `volume_size`, in `storage_info`.
  source: *v5
  example:
    before: |
      resource "aws_msk_cluster" "events" {
        cluster_name           = "events"
        kafka_version          = "3.6.0"
        number_of_broker_nodes = 2

        broker_node_group_info {
          instance_type   = "kafka.m5.large"
          client_subnets  = ["subnet-1", "subnet-2"]
          security_groups = ["sg-1"]
          ebs_volume_size = 100
        }
      }
    after: |
      resource "aws_msk_cluster" "events" {
        cluster_name           = "events"
        kafka_version          = "3.6.0"
        number_of_broker_nodes = 2

        broker_node_group_info {
          instance_type   = "kafka.m5.large"
          client_subnets  = ["subnet-1", "subnet-2"]
          security_groups = ["sg-1"]

          storage_info {
            ebs_storage_info {
              volume_size = 100
            }
          }
        }
      }

route-instance:
  type: [aws_route, aws_route_table]
  deprecated: "4"
  removed: "5"
  cure:
    is: rename
    argument: [instance_id, route.instance_id]
    to: network_interface_id
    reference: {type: aws_instance, reads: [id], to: primary_network_interface_id}
  advice: Use `network_interface_id`, with the instance's primary interface.
  source: *v5
  example:
    before: |
      resource "aws_instance" "nat" {
        ami           = "ami-12c6146b"
        instance_type = "t3.micro"
      }

      resource "aws_route" "out" {
        route_table_id         = "rtb-1"
        destination_cidr_block = "0.0.0.0/0"
        instance_id            = aws_instance.nat.id
      }
    after: |
      resource "aws_instance" "nat" {
        ami           = "ami-12c6146b"
        instance_type = "t3.micro"
      }

      resource "aws_route" "out" {
        route_table_id         = "rtb-1"
        destination_cidr_block = "0.0.0.0/0"
        network_interface_id   = aws_instance.nat.primary_network_interface_id
      }

secret-rotation:
  type: aws_secretsmanager_secret
  argument: [rotation_lambda_arn, rotation_rules]
  deprecated: "2.70"
  removed: "5"
  needs: "5.43"
  cure:
    is: extract
    type: aws_secretsmanager_secret_rotation
    link: [secret_id, id]
    shape:
      exists: {has: {rotation_lambda_arn: text}}
      body:
      - {is: field, name: rotation_lambda_arn}
      - {is: field, name: rotate_immediately, source: null, default: false}
      - {is: each, name: rotation_rules, body: [
          {is: field, name: automatically_after_days}, {is: field, name: duration},
          {is: field, name: schedule_expression}]}
  unsafe: Creating the new resource runs the function's test step, and restarts the schedule.
  advice: Use `aws_secretsmanager_secret_rotation`.
  source: *v5
  example:
    before: |
      resource "aws_secretsmanager_secret" "database" {
        rotation_lambda_arn = "arn:aws:lambda:us-east-1:123456789012:function:rotate"

        rotation_rules {
          automatically_after_days = 30
        }
      }
    after: |
      resource "aws_secretsmanager_secret" "database" {
      }

      resource "aws_secretsmanager_secret_rotation" "database" {
        secret_id = aws_secretsmanager_secret.database.id

        rotate_immediately  = false
        rotation_lambda_arn = "arn:aws:lambda:us-east-1:123456789012:function:rotate"

        rotation_rules {
          automatically_after_days = 30
        }
      }

waf-excluded-rule:
  type: aws_wafv2_web_acl
  argument: [rule.statement.managed_rule_group_statement.excluded_rule,
             rule.statement.rule_group_reference_statement.excluded_rule]
  deprecated: "4.67"
  removed: "5"
  needs: "4.67"
  cure: &count {is: rename, to: rule_action_override, adding: {action_to_use: {count: {}}}}
  advice: &override An excluded rule only counts. Say that with `rule_action_override`.
  source: *v5
  example:
    before: |
      resource "aws_wafv2_web_acl" "site" {
        name  = "site"
        scope = "REGIONAL"

        default_action {
          allow {}
        }

        rule {
          name     = "common"
          priority = 1

          override_action {
            none {}
          }

          statement {
            managed_rule_group_statement {
              name        = "AWSManagedRulesCommonRuleSet"
              vendor_name = "AWS"

              excluded_rule {
                name = "SizeRestrictions_BODY"
              }
            }
          }

          visibility_config {
            cloudwatch_metrics_enabled = false
            metric_name                = "common"
            sampled_requests_enabled   = false
          }
        }

        visibility_config {
          cloudwatch_metrics_enabled = false
          metric_name                = "site"
          sampled_requests_enabled   = false
        }
      }
    after: |
      resource "aws_wafv2_web_acl" "site" {
        name  = "site"
        scope = "REGIONAL"

        default_action {
          allow {}
        }

        rule {
          name     = "common"
          priority = 1

          override_action {
            none {}
          }

          statement {
            managed_rule_group_statement {
              name        = "AWSManagedRulesCommonRuleSet"
              vendor_name = "AWS"

              rule_action_override {
                name = "SizeRestrictions_BODY"

                action_to_use {
                  count {}
                }
              }
            }
          }

          visibility_config {
            cloudwatch_metrics_enabled = false
            metric_name                = "common"
            sampled_requests_enabled   = false
          }
        }

        visibility_config {
          cloudwatch_metrics_enabled = false
          metric_name                = "site"
          sampled_requests_enabled   = false
        }
      }

subnet-ids:
  type: data.aws_subnet_ids
  deprecated: "4"
  removed: "5"
  needs: "3.74"
  cure:
  - {is: retype, to: aws_subnets}
  - {is: nest, argument: vpc_id, into: filter, to: values, form: list, repeated: true,
     adding: {name: vpc-id}, exists: null}
  - {is: read, argument: ids, was: set}
  - {is: advise, argument: id}
  advice: Use `aws_subnets`, with a filter for the VPC. Its `ids` are a list, and its `id` differs.
  source: *v5
  example:
    before: |
      data "aws_subnet_ids" "private" {
        vpc_id = "vpc-1"
      }

      output "subnets" {
        value = data.aws_subnet_ids.private.ids
      }
    after: |
      data "aws_subnets" "private" {
        filter {
          name   = "vpc-id"
          values = ["vpc-1"]
        }
      }

      output "subnets" {
        value = toset(data.aws_subnets.private.ids)
      }

policy-document-json:
  type: data.aws_iam_policy_document
  deprecated: "4"
  removed: "5"
  needs: "3.40"
  cure:
  - {is: rename, argument: source_json, to: source_policy_documents, form: list, joins: first}
  - {is: rename, argument: override_json, to: override_policy_documents, form: list, joins: last}
  advice: Use `source_policy_documents` and `override_policy_documents`.
  source: *v5
  example:
    before: |
      data "aws_iam_policy_document" "all" {
        source_json = jsonencode({ Statement = [{ Effect = "Allow", Action = "s3:*", Resource = "*" }] })
      }

      resource "aws_iam_policy" "all" {
        name   = "all"
        policy = data.aws_iam_policy_document.all.json
      }
    after: |
      data "aws_iam_policy_document" "all" {
        source_policy_documents = [jsonencode({ Statement = [{ Effect = "Allow", Action = "s3:*", Resource = "*" }] })]
      }

      resource "aws_iam_policy" "all" {
        name   = "all"
        policy = data.aws_iam_policy_document.all.json
      }
  pulumi:
    type: iam.get_policy_document
    example:
      before: |
        aws.iam.get_policy_document(source_json="{}")
      after: |
        aws.iam.get_policy_document(source_policy_documents=["{}"])

event-target-tags:
  type: aws_cloudwatch_event_target
  argument: ecs_target.propagate_tags
  changed: "5"
  needs: "3.74"
  cure: {is: default, value: TASK_DEFINITION}
  advice: Tasks got the tags of their definition, and now get none.
  source: *v5
  example:
    before: |
      resource "aws_cloudwatch_event_target" "nightly" {
        rule     = "nightly"
        arn      = "arn:aws:ecs:us-east-1:123456789012:cluster/main"
        role_arn = "arn:aws:iam::123456789012:role/events"

        ecs_target {
          task_definition_arn = "arn:aws:ecs:us-east-1:123456789012:task-definition/nightly:1"
        }
      }
    after: |
      resource "aws_cloudwatch_event_target" "nightly" {
        rule     = "nightly"
        arn      = "arn:aws:ecs:us-east-1:123456789012:cluster/main"
        role_arn = "arn:aws:iam::123456789012:role/events"

        ecs_target {
          task_definition_arn = "arn:aws:ecs:us-east-1:123456789012:task-definition/nightly:1"
          propagate_tags      = "TASK_DEFINITION"
        }
      }
  pulumi:
    type: cloudwatch.EventTarget
    example:
      before: |
        aws.cloudwatch.EventTarget("t", rule="r", arn="a", ecs_target={"task_definition_arn": "t"})
      after: |
        aws.cloudwatch.EventTarget(
            "t",
            rule="r",
            arn="a",
            ecs_target={"task_definition_arn": "t", "propagate_tags": "TASK_DEFINITION"},
        )

opensearch-engine-version:
  type: aws_opensearch_domain
  argument: engine_version
  changed: "5"
  cure: {is: default, value: OpenSearch_1.1}
  advice: It was OpenSearch 1.1, and a new domain now gets the newest.
  source: *v5
  example:
    before: |
      resource "aws_opensearch_domain" "search" {
        domain_name = "search"
      }
    after: |
      resource "aws_opensearch_domain" "search" {
        domain_name    = "search"
        engine_version = "OpenSearch_1.1"
      }
  pulumi:
    type: opensearch.Domain
    example:
      before: |
        aws.opensearch.Domain("search", domain_name="search")
      after: |
        aws.opensearch.Domain("search", domain_name="search", engine_version="OpenSearch_1.1")

# Version 6

eip-vpc:
  type: aws_eip
  argument: vpc
  deprecated: "5"
  removed: "6"
  needs: "5"
  cure: {is: rename, to: domain, values: {true: vpc, false: null}}
  advice: Use `domain`.
  source: &v6 The provider's upgrade guide for version 6
  example:
    before: |
      resource "aws_eip" "nat" {
        vpc = true
      }
    after: |
      resource "aws_eip" "nat" {
        domain = "vpc"
      }
  pulumi:
    type: ec2.Eip
    example:
      before: |
        aws.ec2.Eip("nat", vpc=True)
      after: |
        aws.ec2.Eip("nat", domain="vpc")

eks-addon-conflicts:
  type: aws_eks_addon
  argument: resolve_conflicts
  deprecated: "5"
  removed: "6"
  needs: "5"
  cure:
    is: split
    into: {resolve_conflicts_on_create: {values: {PRESERVE: NONE}}, resolve_conflicts_on_update: {}}
  advice: Use `resolve_conflicts_on_create` and `resolve_conflicts_on_update`.
  source: *v6
  example:
    before: |
      resource "aws_eks_addon" "dns" {
        cluster_name      = "main"
        addon_name        = "coredns"
        resolve_conflicts = "PRESERVE"
      }
    after: |
      resource "aws_eks_addon" "dns" {
        cluster_name                = "main"
        addon_name                  = "coredns"
        resolve_conflicts_on_create = "NONE"
        resolve_conflicts_on_update = "PRESERVE"
      }
  pulumi:
    type: eks.Addon
    example:
      before: |
        aws.eks.Addon("dns", cluster_name="main", addon_name="coredns", resolve_conflicts="OVERWRITE")
      after: |
        aws.eks.Addon(
            "dns",
            cluster_name="main",
            addon_name="coredns",
            resolve_conflicts_on_create="OVERWRITE",
            resolve_conflicts_on_update="OVERWRITE",
        )

flow-log-group:
  type: aws_flow_log
  argument: log_group_name
  deprecated: "2.70"
  removed: "6"
  needs: "6.10"  # earlier ones have no ARN in the state, and replace the flow log
  cure:
    is: rename
    to: log_destination
    reference: {type: aws_cloudwatch_log_group, reads: [name, id], to: arn}
  advice: Use `log_destination`, with the ARN of the group.
  source: *v6
  example:
    before: |
      resource "aws_vpc" "logged" {
        cidr_block = "10.1.0.0/16"
      }

      resource "aws_cloudwatch_log_group" "flows" {
        name = "flows"
      }

      resource "aws_flow_log" "all" {
        vpc_id         = aws_vpc.logged.id
        traffic_type   = "ALL"
        iam_role_arn   = "arn:aws:iam::123456789012:role/flows"
        log_group_name = aws_cloudwatch_log_group.flows.name
      }
    after: |
      resource "aws_vpc" "logged" {
        cidr_block = "10.1.0.0/16"
      }

      resource "aws_cloudwatch_log_group" "flows" {
        name = "flows"
      }

      resource "aws_flow_log" "all" {
        vpc_id          = aws_vpc.logged.id
        traffic_type    = "ALL"
        iam_role_arn    = "arn:aws:iam::123456789012:role/flows"
        log_destination = aws_cloudwatch_log_group.flows.arn
      }

guardduty-auto-enable:
  type: aws_guardduty_organization_configuration
  argument: auto_enable
  deprecated: "5"
  removed: "6"
  needs: "4.67"
  cure: {is: rename, to: auto_enable_organization_members, values: {true: NEW, false: NONE}}
  advice: Use `auto_enable_organization_members`.
  source: *v6
  example:
    before: |
      resource "aws_guardduty_organization_configuration" "all" {
        detector_id = "1"
        auto_enable = true
      }
    after: |
      resource "aws_guardduty_organization_configuration" "all" {
        detector_id                      = "1"
        auto_enable_organization_members = "NEW"
      }
  pulumi:
    type: guardduty.OrganizationConfiguration
    example:
      before: |
        aws.guardduty.OrganizationConfiguration("all", detector_id="1", auto_enable=True)
      after: |
        aws.guardduty.OrganizationConfiguration(
            "all", detector_id="1", auto_enable_organization_members="NEW"
        )

instance-cpu-options:
  type: [aws_instance, aws_spot_instance_request]
  argument: [cpu_core_count, cpu_threads_per_core]
  deprecated: "4.67"
  removed: "6"
  needs: "4.67"
  cure:
    is: nest
    into: cpu_options
    to: {cpu_core_count: core_count, cpu_threads_per_core: threads_per_core}
  advice: Use the block `cpu_options`.
  source: *v6
  example:
    before: |
      resource "aws_instance" "solver" {
        ami                  = "ami-12c6146b"
        instance_type        = "c5.xlarge"
        cpu_core_count       = 2
        cpu_threads_per_core = 1
      }
    after: |
      resource "aws_instance" "solver" {
        ami           = "ami-12c6146b"
        instance_type = "c5.xlarge"

        cpu_options {
          core_count       = 2
          threads_per_core = 1
        }
      }
  pulumi:
    type: [ec2.Instance, ec2.SpotInstanceRequest]
    example:
      before: |
        aws.ec2.Instance("solver", instance_type="c5.xlarge", cpu_core_count=2, cpu_threads_per_core=1)
      after: |
        aws.ec2.Instance(
            "solver",
            instance_type="c5.xlarge",
            cpu_options={"core_count": 2, "threads_per_core": 1},
        )

instance-encoded-user-data:
  type: aws_instance
  argument: user_data
  when: {user_data: ["base64encode(*)", "base64gzip(*)", "filebase64(*)"]}
  deprecated: "6"
  cure: {is: rename, to: user_data_base64}
  unsafe: The plan may restart or replace the instance for it. Check the plan.
  advice: Give encoded text as `user_data_base64`.
  source: *v6
  example:
    before: |
      resource "aws_instance" "web" {
        ami           = "ami-12c6146b"
        instance_type = "t3.micro"
        user_data     = base64encode("#!/bin/sh")
      }
    after: |
      resource "aws_instance" "web" {
        ami              = "ami-12c6146b"
        instance_type    = "t3.micro"
        user_data_base64 = base64encode("#!/bin/sh")
      }

db-restored-character-set:
  type: aws_db_instance
  argument: character_set_name
  when: {snapshot_identifier: ["*"]}
  removed: "6"
  cure: {is: advise, of: setting}
  advice: A restored instance has its snapshot's. Remove it.
  source: *v6
  example:
    before: |
      resource "aws_db_instance" "restored" {
        snapshot_identifier = "erp"
        instance_class      = "db.t3.small"
        character_set_name  = "AL32UTF8"
      }

elasticache-user-engine:
  type: [aws_elasticache_user, aws_elasticache_user_group]
  argument: engine
  deprecated: "6"
  needs: "6"
  cure: {is: map, values: {REDIS: redis, VALKEY: valkey}}
  advice: Write it in lower case.
  source: *v6
  example:
    before: |
      resource "aws_elasticache_user" "app" {
        user_id       = "app"
        user_name     = "app"
        access_string = "on ~* +@all"
        engine        = "REDIS"
      }
    after: |
      resource "aws_elasticache_user" "app" {
        user_id       = "app"
        user_name     = "app"
        access_string = "on ~* +@all"
        engine        = "redis"
      }

bucket-lookup-region:
  type: data.aws_s3_bucket
  argument: region
  when: {region: [null]}
  changed: "6"
  needs: "6"
  cure: {is: rename, to: bucket_region}
  advice: It was the bucket's region, and is the provider's now. Read `bucket_region`.
  source: *v6
  example:
    before: |
      data "aws_s3_bucket" "logs" {
        bucket = "acme-logs"
      }

      output "region" {
        value = data.aws_s3_bucket.logs.region
      }
    after: |
      data "aws_s3_bucket" "logs" {
        bucket = "acme-logs"
      }

      output "region" {
        value = data.aws_s3_bucket.logs.bucket_region
      }
  pulumi:
    type: s3.get_bucket
    example:
      before: |
        pulumi.export("region", aws.s3.get_bucket(bucket="acme-logs").region)
      after: |
        pulumi.export("region", aws.s3.get_bucket(bucket="acme-logs").bucket_region)

instance-user-data:
  type: [aws_instance, aws_spot_instance_request]
  argument: user_data
  changed: "6"
  note: true
  advice: The state and the plan held its hash, and now hold its text. Keep secrets out of it.
  source: *v6
  example:
    before: |
      resource "aws_instance" "web" {
        ami           = "ami-12c6146b"
        instance_type = "t3.micro"
        user_data     = "#!/bin/sh"
      }
  pulumi:
    type: [ec2.Instance, ec2.SpotInstanceRequest]
    example:
      before: |
        aws.ec2.Instance("web", user_data="#!/bin/sh")

retired-accelerators:
  type: [aws_launch_template, aws_ecs_task_definition, aws_sagemaker_notebook_instance]
  argument: [elastic_gpu_specifications, elastic_inference_accelerator, inference_accelerator,
             accelerator_types]
  deprecated: "5.100"
  removed: "6"
  cure: {is: drop}
  advice: Elastic Graphics and Elastic Inference are retired.
  source: *v6
  example:
    before: |
      resource "aws_launch_template" "render" {
        instance_type = "t3.micro"

        elastic_gpu_specifications {
          type = "eg1.medium"
        }
      }
    after: |
      resource "aws_launch_template" "render" {
        instance_type = "t3.micro"
      }
  pulumi:
    type: [ec2.LaunchTemplate, ecs.TaskDefinition, sagemaker.NotebookInstance]
    example:
      before: |
        aws.ec2.LaunchTemplate("render", elastic_gpu_specifications=[{"type": "eg1.medium"}])
      after: |
        aws.ec2.LaunchTemplate("render")

spot-block-duration:
  type: aws_spot_instance_request
  argument: block_duration_minutes
  removed: "6"
  cure: {is: drop}
  advice: Spot blocks are retired.
  source: *v6
  example:
    before: |
      resource "aws_spot_instance_request" "batch" {
        ami                    = "ami-12c6146b"
        instance_type          = "t3.micro"
        block_duration_minutes = 60
      }
    after: |
      resource "aws_spot_instance_request" "batch" {
        ami           = "ami-12c6146b"
        instance_type = "t3.micro"
      }

api-gateway-account-reset:
  type: aws_api_gateway_account
  argument: reset_on_delete
  deprecated: "5.100"
  removed: "6"
  needs: "6"
  cure: {is: drop}
  unsafe: Deleting the resource now always resets the account's settings.
  safe_when: {reset_on_delete: [true]}
  advice: It is always on now.
  source: *v6
  example:
    before: |
      resource "aws_api_gateway_account" "main" {
        cloudwatch_role_arn = "arn:aws:iam::123456789012:role/gateway"
        reset_on_delete     = true
      }
    after: |
      resource "aws_api_gateway_account" "main" {
        cloudwatch_role_arn = "arn:aws:iam::123456789012:role/gateway"
      }

api-gateway-stage:
  type: aws_api_gateway_deployment
  deprecated: "5.100"
  removed: "6"
  needs: "6"
  cure:
  - is: extract
    argument: [stage_name, stage_description, invoke_url, execution_arn]
    type: aws_api_gateway_stage
    link: [deployment_id, id]
    outputs: [stage_name, invoke_url, execution_arn]
    import_id: [rest_api_id, stage_name]
    shape:
      exists: {has: {stage_name: text}}
      body:
      - {is: field, name: rest_api_id}
      - {is: field, name: stage_name}
      - {is: field, name: description, source: stage_description}
      - {is: field, name: variables}
  - {is: advise, argument: canary_settings}
  advice: Use `aws_api_gateway_stage`, and import the stage that the deployment made.
  source: *v6
  example:
    before: |
      resource "aws_api_gateway_rest_api" "shop" {
        name = "shop"
      }

      resource "aws_api_gateway_deployment" "shop" {
        rest_api_id = aws_api_gateway_rest_api.shop.id
        stage_name  = "prod"
      }

      output "url" {
        value = aws_api_gateway_deployment.shop.invoke_url
      }
    after: |
      resource "aws_api_gateway_rest_api" "shop" {
        name = "shop"
      }

      resource "aws_api_gateway_deployment" "shop" {
        rest_api_id = aws_api_gateway_rest_api.shop.id
      }

      resource "aws_api_gateway_stage" "shop" {
        deployment_id = aws_api_gateway_deployment.shop.id

        rest_api_id = aws_api_gateway_rest_api.shop.id
        stage_name  = "prod"
      }

      import {
        to = aws_api_gateway_stage.shop
        id = "${aws_api_gateway_rest_api.shop.id}/prod"
      }

      output "url" {
        value = aws_api_gateway_stage.shop.invoke_url
      }

batch-environment-name:
  type: [aws_batch_compute_environment, data.aws_batch_compute_environment]
  argument: [compute_environment_name, compute_environment_name_prefix]
  removed: "6"
  needs: "6"
  cure:
    is: rename
    to: {compute_environment_name: name, compute_environment_name_prefix: name_prefix}
  advice: Use `name` and `name_prefix`.
  source: *v6
  example:
    before: |
      resource "aws_iam_role" "batch" {
        assume_role_policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "batch.amazonaws.com" } }] })
      }

      resource "aws_batch_compute_environment" "jobs" {
        compute_environment_name = "jobs"
        service_role             = aws_iam_role.batch.arn
        type                     = "UNMANAGED"
      }
    after: |
      resource "aws_iam_role" "batch" {
        assume_role_policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "batch.amazonaws.com" } }] })
      }

      resource "aws_batch_compute_environment" "jobs" {
        name         = "jobs"
        service_role = aws_iam_role.batch.arn
        type         = "UNMANAGED"
      }
  pulumi:
    type: [batch.ComputeEnvironment, batch.get_compute_environment]
    example:
      before: |
        aws.batch.ComputeEnvironment("jobs", compute_environment_name="jobs", type="UNMANAGED")
      after: |
        aws.batch.ComputeEnvironment("jobs", name="jobs", type="UNMANAGED")

batch-queue-environments:
  type: aws_batch_job_queue
  argument: compute_environments
  deprecated: "5.43"
  removed: "6"
  needs: "6"
  cure: {is: blocks, to: compute_environment_order, key: order, value: compute_environment}
  advice: Use `compute_environment_order` blocks.
  source: *v6
  example:
    before: |
      resource "aws_batch_job_queue" "jobs" {
        name                 = "jobs"
        priority             = 1
        state                = "ENABLED"
        compute_environments = ["arn:aws:batch:us-east-1:123456789012:compute-environment/jobs"]
      }
    after: |
      resource "aws_batch_job_queue" "jobs" {
        name     = "jobs"
        priority = 1
        state    = "ENABLED"

        compute_environment_order {
          order               = 0
          compute_environment = "arn:aws:batch:us-east-1:123456789012:compute-environment/jobs"
        }
      }

core-network-region:
  type: aws_networkmanager_core_network
  argument: base_policy_region
  deprecated: "4.67"
  removed: "6"
  needs: "4.67"
  cure: {is: rename, to: base_policy_regions, form: list}
  advice: Use the list `base_policy_regions`.
  source: *v6
  example:
    before: |
      resource "aws_networkmanager_core_network" "main" {
        global_network_id  = "global-network-1"
        base_policy_region = "us-east-1"
      }
    after: |
      resource "aws_networkmanager_core_network" "main" {
        global_network_id   = "global-network-1"
        base_policy_regions = ["us-east-1"]
      }

opensearch-kibana-endpoint:
  type: [aws_opensearch_domain, data.aws_opensearch_domain]
  argument: kibana_endpoint
  deprecated: "5"
  removed: "6"
  needs: "4.67"
  cure: {is: rename, to: dashboard_endpoint}
  unsafe: The value ends in `/_dashboards` now, so what is given it changes.
  advice: Read `dashboard_endpoint`.
  source: *v6
  example:
    before: |
      data "aws_opensearch_domain" "search" {
        domain_name = "search"
      }

      output "dashboard" {
        value = data.aws_opensearch_domain.search.kibana_endpoint
      }
    after: |
      data "aws_opensearch_domain" "search" {
        domain_name = "search"
      }

      output "dashboard" {
        value = data.aws_opensearch_domain.search.dashboard_endpoint
      }

redshift-encrypted:
  type: aws_redshift_cluster
  argument: encrypted
  changed: "6"
  cure: {is: default, value: false}
  advice: It was false, and is true now.
  source: *v6
  example: &cluster
    before: |
      resource "aws_redshift_cluster" "reports" {
        cluster_identifier  = "reports"
        node_type           = "ra3.large"
        master_username     = "admin"
        master_password     = "Not-a-secret-1"
        skip_final_snapshot = true
      }
    after: |
      resource "aws_redshift_cluster" "reports" {
        cluster_identifier  = "reports"
        node_type           = "ra3.large"
        master_username     = "admin"
        master_password     = "Not-a-secret-1"
        skip_final_snapshot = true
        encrypted           = false
        publicly_accessible = true
      }
  pulumi: &cluster_in_pulumi
    type: redshift.Cluster
    example:
      before: |
        aws.redshift.Cluster("reports", cluster_identifier="reports", node_type="ra3.large")
      after: |
        aws.redshift.Cluster(
            "reports",
            cluster_identifier="reports",
            node_type="ra3.large",
            encrypted=False,
            publicly_accessible=True,
        )

redshift-publicly-accessible:
  type: aws_redshift_cluster
  argument: publicly_accessible
  changed: "6"
  cure: {is: default, value: true}
  advice: It was true, and is false now.
  source: *v6
  example: *cluster
  pulumi: *cluster_in_pulumi

redshift-logging:
  type: aws_redshift_cluster
  argument: logging
  deprecated: "5.70"
  removed: "6"
  needs: "5.70"
  cure:
    is: extract
    type: aws_redshift_logging
    link: [cluster_identifier, id]
    shape:
      exists: {has: {logging.enable: flag}}
      read_elsewhere: [enable]
      body:
      - {is: inside, source: logging, body: [
          {is: field, name: log_destination_type}, {is: field, name: log_exports},
          {is: field, name: bucket_name}, {is: field, name: s3_key_prefix}]}
  advice: Use `aws_redshift_logging`.
  source: *v6
  example:
    before: |
      resource "aws_redshift_cluster" "audited" {
        cluster_identifier  = "audited"
        node_type           = "ra3.large"
        master_username     = "admin"
        master_password     = "Not-a-secret-1"
        encrypted           = true
        publicly_accessible = false

        logging {
          enable      = true
          bucket_name = "acme-audit"
        }
      }
    after: |
      resource "aws_redshift_cluster" "audited" {
        cluster_identifier  = "audited"
        node_type           = "ra3.large"
        master_username     = "admin"
        master_password     = "Not-a-secret-1"
        encrypted           = true
        publicly_accessible = false
      }

      resource "aws_redshift_logging" "audited" {
        cluster_identifier = aws_redshift_cluster.audited.id
        bucket_name        = "acme-audit"
      }

redshift-snapshot-copy:
  type: aws_redshift_cluster
  argument: snapshot_copy
  deprecated: "5.70"
  removed: "6"
  needs: "5.70"
  cure:
    is: extract
    type: aws_redshift_snapshot_copy
    link: [cluster_identifier, id]
    import_id: [cluster_identifier]
    shape:
      exists: {has: {snapshot_copy: block}}
      body:
      - {is: inside, source: snapshot_copy, body: [
          {is: field, name: destination_region}, {is: field, name: retention_period},
          {is: field, name: snapshot_copy_grant_name, source: grant_name}]}
  advice: Use `aws_redshift_snapshot_copy`.
  source: *v6
  example:
    before: |
      resource "aws_redshift_cluster" "copied" {
        cluster_identifier  = "copied"
        node_type           = "ra3.large"
        master_username     = "admin"
        master_password     = "Not-a-secret-1"
        encrypted           = false
        publicly_accessible = false

        snapshot_copy {
          destination_region = "us-west-2"
        }
      }
    after: |
      resource "aws_redshift_cluster" "copied" {
        cluster_identifier  = "copied"
        node_type           = "ra3.large"
        master_username     = "admin"
        master_password     = "Not-a-secret-1"
        encrypted           = false
        publicly_accessible = false
      }

      resource "aws_redshift_snapshot_copy" "copied" {
        cluster_identifier = aws_redshift_cluster.copied.id
        destination_region = "us-west-2"
      }

      import {
        to = aws_redshift_snapshot_copy.copied
        id = "copied"
      }

ssm-association-instance:
  type: aws_ssm_association
  argument: instance_id
  deprecated: "4.9"
  removed: "6"
  cure: {is: nest, into: targets, to: values, form: list, repeated: true, adding: {key: InstanceIds}}
  unsafe: The association is replaced or updated, and either runs its document again.
  advice: Use a `targets` block.
  source: *v6
  example:
    before: |
      resource "aws_ssm_association" "patch" {
        name        = "AWS-RunPatchBaseline"
        instance_id = "i-0123456789abcdef0"
      }
    after: |
      resource "aws_ssm_association" "patch" {
        name = "AWS-RunPatchBaseline"

        targets {
          key    = "InstanceIds"
          values = ["i-0123456789abcdef0"]
        }
      }

elasticache-token-strategy:
  type: aws_elasticache_replication_group
  argument: auth_token_update_strategy
  when: {auth_token: ["*"]}
  changed: "6"
  needs: "5.43"
  cure: {is: default, value: ROTATE}
  advice: It was `ROTATE`, and has no default now.
  source: *v6
  example:
    before: |
      resource "aws_elasticache_replication_group" "secured" {
        replication_group_id       = "secured"
        description                = "Secured"
        transit_encryption_enabled = true
        auth_token                 = "not-a-secret-at-all"
      }
    after: |
      resource "aws_elasticache_replication_group" "secured" {
        replication_group_id       = "secured"
        description                = "Secured"
        transit_encryption_enabled = true
        auth_token                 = "not-a-secret-at-all"
        auth_token_update_strategy = "ROTATE"
      }
  pulumi:
    type: elasticache.ReplicationGroup
    example:
      before: |
        aws.elasticache.ReplicationGroup("secured", description="Secured", auth_token="x")
      after: |
        aws.elasticache.ReplicationGroup(
            "secured",
            description="Secured",
            auth_token="x",
            auth_token_update_strategy="ROTATE",
        )

waf-machine-learning:
  type: aws_wafv2_web_acl
  argument: "**.aws_managed_rules_bot_control_rule_set.enable_machine_learning"
  changed: "6"
  needs: "5.70"
  cure: {is: default, value: true}
  advice: It was true, and is false now.
  source: *v6
  example:
    before: |
      resource "aws_wafv2_web_acl" "bots" {
        name  = "bots"
        scope = "REGIONAL"

        default_action {
          allow {}
        }

        rule {
          name     = "bots"
          priority = 1

          statement {
            managed_rule_group_statement {
              name        = "AWSManagedRulesBotControlRuleSet"
              vendor_name = "AWS"

              managed_rule_group_configs {
                aws_managed_rules_bot_control_rule_set {
                  inspection_level = "TARGETED"
                }
              }
            }
          }

          visibility_config {
            cloudwatch_metrics_enabled = false
            metric_name                = "bots"
            sampled_requests_enabled   = false
          }
        }

        visibility_config {
          cloudwatch_metrics_enabled = false
          metric_name                = "all"
          sampled_requests_enabled   = false
        }
      }
    after: |
      resource "aws_wafv2_web_acl" "bots" {
        name  = "bots"
        scope = "REGIONAL"

        default_action {
          allow {}
        }

        rule {
          name     = "bots"
          priority = 1

          statement {
            managed_rule_group_statement {
              name        = "AWSManagedRulesBotControlRuleSet"
              vendor_name = "AWS"

              managed_rule_group_configs {
                aws_managed_rules_bot_control_rule_set {
                  inspection_level        = "TARGETED"
                  enable_machine_learning = true
                }
              }
            }
          }

          visibility_config {
            cloudwatch_metrics_enabled = false
            metric_name                = "bots"
            sampled_requests_enabled   = false
          }
        }

        visibility_config {
          cloudwatch_metrics_enabled = false
          metric_name                = "all"
          sampled_requests_enabled   = false
        }
      }
  pulumi:
    type: wafv2.WebAcl
    example:
      before: |
        seen = {
            "cloudwatch_metrics_enabled": False,
            "metric_name": "bots",
            "sampled_requests_enabled": False,
        }
        bots = {"aws_managed_rules_bot_control_rule_set": {"inspection_level": "TARGETED"}}
        group = {"name": "Bots", "vendor_name": "AWS", "managed_rule_group_configs": [bots]}
        statement = {"managed_rule_group_statement": group}
        rule = {"name": "bots", "priority": 1, "visibility_config": seen, "statement": statement}
        aws.wafv2.WebAcl(
            "bots", scope="REGIONAL", default_action={"allow": {}}, visibility_config=seen, rules=[rule]
        )
      after: |
        seen = {
            "cloudwatch_metrics_enabled": False,
            "metric_name": "bots",
            "sampled_requests_enabled": False,
        }
        bots = {
            "aws_managed_rules_bot_control_rule_set": {
                "inspection_level": "TARGETED",
                "enable_machine_learning": True,
            }
        }
        group = {"name": "Bots", "vendor_name": "AWS", "managed_rule_group_configs": [bots]}
        statement = {"managed_rule_group_statement": group}
        rule = {"name": "bots", "priority": 1, "visibility_config": seen, "statement": statement}
        aws.wafv2.WebAcl(
            "bots", scope="REGIONAL", default_action={"allow": {}}, visibility_config=seen, rules=[rule]
        )

ami-unsafe-filter:
  type: data.aws_ami
  argument: allow_unsafe_filter
  when: {most_recent: [true], owners: [null]}
  unless: {filter.name: [owner-id, image-id]}
  changed: "6"
  needs: "6"
  cure: {is: default, value: true}
  unsafe: Anyone can publish a newer image that matches. Set `owners` instead.
  advice: The newest image of any owner is refused now.
  source: *v6
  example:
    before: |
      data "aws_ami" "base" {
        most_recent = true
        name_regex  = "^acme-base-"
      }
    after: |
      data "aws_ami" "base" {
        most_recent         = true
        name_regex          = "^acme-base-"
        allow_unsafe_filter = true
      }
  pulumi:
    type: ec2.get_ami
    example:
      before: |
        aws.ec2.get_ami(most_recent=True, name_regex="^acme-base-")
      after: |
        aws.ec2.get_ami(most_recent=True, name_regex="^acme-base-", allow_unsafe_filter=True)

launch-template-flags:
  type: aws_launch_template
  argument: [ebs_optimized, block_device_mappings.ebs.delete_on_termination,
             block_device_mappings.ebs.encrypted, network_interfaces.associate_carrier_ip_address,
             network_interfaces.associate_public_ip_address, network_interfaces.primary_ipv6,
             network_interfaces.delete_on_termination]
  removed: "6"
  cure: &flag {is: map, values: {0: false, 1: true}}
  advice: &flags Write `true` or `false`.
  source: *v6
  example:
    before: |
      resource "aws_launch_template" "fast" {
        instance_type = "t3.micro"
        ebs_optimized = 1
      }
    after: |
      resource "aws_launch_template" "fast" {
        instance_type = "t3.micro"
        ebs_optimized = true
      }

numeric-flags:
  type: [aws_lb_target_group, aws_alb_target_group, aws_elasticache_cluster,
         aws_elasticache_replication_group, aws_mq_broker, aws_imagebuilder_image_recipe,
         aws_imagebuilder_container_recipe, aws_accessanalyzer_archive_rule,
         aws_cloudtrail_event_data_store]
  argument: [preserve_client_ip, at_rest_encryption_enabled, logs.audit, filter.exists, suspend,
             "**.ebs.delete_on_termination", "**.ebs.encrypted"]
  removed: "6"
  cure: *flag
  advice: *flags
  source: *v6
  example:
    before: |
      resource "aws_lb_target_group" "tcp" {
        port               = 443
        protocol           = "TCP"
        vpc_id             = "vpc-1"
        preserve_client_ip = "0"
      }
    after: |
      resource "aws_lb_target_group" "tcp" {
        port               = 443
        protocol           = "TCP"
        vpc_id             = "vpc-1"
        preserve_client_ip = false
      }

elasticache-upgrade-flag:
  type: [aws_elasticache_cluster, aws_elasticache_replication_group]
  argument: auto_minor_version_upgrade
  removed: "6"
  cure: *flag
  advice: *flags
  source: *v6
  example:
    before: |
      resource "aws_elasticache_cluster" "pages" {
        cluster_id                 = "pages"
        engine                     = "memcached"
        auto_minor_version_upgrade = 0
      }
    after: |
      resource "aws_elasticache_cluster" "pages" {
        cluster_id                 = "pages"
        engine                     = "memcached"
        auto_minor_version_upgrade = false
      }

key-value-store-id:
  type: aws_cloudfront_key_value_store
  argument: id
  changed: "6"
  cure: {is: rename, to: name}
  advice: It was the name, and is the store's own id now. Read `name`.
  source: *v6
  example:
    before: |
      resource "aws_cloudfront_key_value_store" "redirects" {
        name = "redirects"
      }

      output "store" {
        value = aws_cloudfront_key_value_store.redirects.id
      }
    after: |
      resource "aws_cloudfront_key_value_store" "redirects" {
        name = "redirects"
      }

      output "store" {
        value = aws_cloudfront_key_value_store.redirects.name
      }
  pulumi:
    type: cloudfront.KeyValueStore
    example:
      before: |
        store = aws.cloudfront.KeyValueStore("redirects")
        pulumi.export("store", store.id)
      after: |
        store = aws.cloudfront.KeyValueStore("redirects")
        pulumi.export("store", store.name)

image-version-id:
  type: aws_sagemaker_image_version
  argument: id
  changed: "6"
  cure: {is: rename, to: image_name}
  advice: It was the image's name, and has the version in it now. Read `image_name`.
  source: *v6
  example:
    before: |
      resource "aws_sagemaker_image_version" "lab" {
        image_name = "lab"
        base_image = "example.com/lab:1"
      }

      output "image" {
        value = aws_sagemaker_image_version.lab.id
      }
    after: |
      resource "aws_sagemaker_image_version" "lab" {
        image_name = "lab"
        base_image = "example.com/lab:1"
      }

      output "image" {
        value = aws_sagemaker_image_version.lab.image_name
      }
  pulumi:
    type: sagemaker.ImageVersion
    example:
      before: |
        lab = aws.sagemaker.ImageVersion("lab", image_name="lab", base_image="example.com/lab:1")
        pulumi.export("image", lab.id)
      after: |
        lab = aws.sagemaker.ImageVersion("lab", image_name="lab", base_image="example.com/lab:1")
        pulumi.export("image", lab.image_name)

# Deprecated in 5 and 6

region-name:
  type: data.aws_region
  argument: name
  deprecated: "6"
  needs: "6"
  cure: {is: rename, to: region}
  advice: Use `region`.
  source: *v6
  example:
    before: |
      data "aws_region" "here" {}

      output "region" {
        value = data.aws_region.here.name
      }
    after: |
      data "aws_region" "here" {}

      output "region" {
        value = data.aws_region.here.region
      }
  pulumi:
    type: get_region
    example:
      before: |
        pulumi.export("region", aws.get_region().name)
      after: |
        pulumi.export("region", aws.get_region().region)

stack-set-instance-region:
  type: aws_cloudformation_stack_set_instance
  argument: region
  deprecated: "6"
  needs: "6"
  cure: {is: rename, to: stack_set_instance_region}
  advice: Use `stack_set_instance_region`.
  source: *v6
  example:
    before: |
      resource "aws_cloudformation_stack_set_instance" "west" {
        stack_set_name = "baseline"
        region         = "us-west-2"
      }
    after: |
      resource "aws_cloudformation_stack_set_instance" "west" {
        stack_set_name            = "baseline"
        stack_set_instance_region = "us-west-2"
      }

aggregate-authorization-region:
  type: aws_config_aggregate_authorization
  argument: region
  deprecated: "6"
  needs: "6"
  cure: {is: rename, to: authorized_aws_region}
  advice: Use `authorized_aws_region`.
  source: *v6
  example:
    before: |
      resource "aws_config_aggregate_authorization" "audit" {
        account_id = "123456789012"
        region     = "us-west-2"
      }
    after: |
      resource "aws_config_aggregate_authorization" "audit" {
        account_id            = "123456789012"
        authorized_aws_region = "us-west-2"
      }

quota-template-region:
  type: [aws_servicequotas_template, data.aws_servicequotas_templates]
  argument: region
  deprecated: "6"
  needs: "6"
  cure: {is: rename, to: aws_region}
  advice: Use `aws_region`.
  source: *v6
  example:
    before: |
      data "aws_servicequotas_templates" "west" {
        region = "us-west-2"
      }
    after: |
      data "aws_servicequotas_templates" "west" {
        aws_region = "us-west-2"
      }

endpoint-service-region:
  type: data.aws_vpc_endpoint_service
  argument: region
  deprecated: "6"
  needs: "6"
  cure: {is: rename, to: service_region}
  advice: Read `service_region`.
  source: *v6
  example:
    before: |
      data "aws_vpc_endpoint_service" "s3" {
        service = "s3"
      }

      output "region" {
        value = data.aws_vpc_endpoint_service.s3.region
      }
    after: |
      data "aws_vpc_endpoint_service" "s3" {
        service = "s3"
      }

      output "region" {
        value = data.aws_vpc_endpoint_service.s3.service_region
      }

event-rule-enabled:
  type: aws_cloudwatch_event_rule
  argument: is_enabled
  deprecated: "5.43"
  needs: "5.43"
  cure: {is: rename, to: state, values: {true: ENABLED, false: DISABLED}}
  advice: Use `state`.
  source: *schema
  example:
    before: |
      resource "aws_cloudwatch_event_rule" "nightly" {
        name                = "nightly"
        schedule_expression = "rate(1 day)"
        is_enabled          = false
      }
    after: |
      resource "aws_cloudwatch_event_rule" "nightly" {
        name                = "nightly"
        schedule_expression = "rate(1 day)"
        state               = "DISABLED"
      }
  pulumi:
    type: cloudwatch.EventRule
    example:
      before: |
        aws.cloudwatch.EventRule("nightly", schedule_expression="rate(1 day)", is_enabled=False)
      after: |
        aws.cloudwatch.EventRule("nightly", schedule_expression="rate(1 day)", state="DISABLED")

role-inline-policy:
  type: aws_iam_role
  argument: inline_policy
  deprecated: "5.68"
  needs: "5.68"
  cure:
    is: extract
    type: aws_iam_role_policy
    link: [role, name]
    each: [name, policy]
    exclusive: {type: aws_iam_role_policies_exclusive, link: [role_name, name], listing: policy_names}
    rivals: {aws_iam_role_policy: role}
    awaited_by: &need_permissions
      [aws_batch_compute_environment, aws_eks_cluster, aws_eks_fargate_profile, aws_eks_node_group,
       aws_kinesis_firehose_delivery_stream, aws_lambda_function]
  advice: Use `aws_iam_role_policy`, and `aws_iam_role_policies_exclusive` to keep others out.
  source: *schema
  example:
    before: |
      resource "aws_iam_role" "reader" {
        name               = "reader"
        assume_role_policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }] })

        inline_policy {
          name   = "read"
          policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "*" }] })
        }
      }
    after: |
      resource "aws_iam_role" "reader" {
        name               = "reader"
        assume_role_policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }] })
      }

      resource "aws_iam_role_policy" "reader" {
        role   = aws_iam_role.reader.name
        name   = "read"
        policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "*" }] })
      }

      resource "aws_iam_role_policies_exclusive" "reader" {
        role_name    = aws_iam_role.reader.name
        policy_names = ["read"]

        depends_on = [aws_iam_role_policy.reader]
      }

role-managed-policies:
  type: aws_iam_role
  argument: managed_policy_arns
  deprecated: "5.72"
  needs: "5.72"
  cure:
    is: extract
    type: aws_iam_role_policy_attachments_exclusive
    link: [role_name, name]
    rivals: {aws_iam_role_policy_attachment: role, aws_iam_policy_attachment: roles}
    awaited_by: *need_permissions
    shape:
      exists: {has: {managed_policy_arns: value}}
      body: [{is: field, name: policy_arns, source: managed_policy_arns}]
  advice: Use `aws_iam_role_policy_attachments_exclusive`, which attaches and detaches as it did.
  source: *schema
  example:
    before: |
      resource "aws_iam_policy" "write" {
        name   = "write"
        policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:PutObject", Resource = "*" }] })
      }

      resource "aws_iam_role" "writer" {
        name                = "writer"
        assume_role_policy  = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }] })
        managed_policy_arns = ["arn:aws:iam::123456789012:policy/write"]

        depends_on = [aws_iam_policy.write]
      }
    after: |
      resource "aws_iam_policy" "write" {
        name   = "write"
        policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:PutObject", Resource = "*" }] })
      }

      resource "aws_iam_role" "writer" {
        name               = "writer"
        assume_role_policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }] })

        depends_on = [aws_iam_policy.write]
      }

      resource "aws_iam_role_policy_attachments_exclusive" "writer" {
        role_name   = aws_iam_role.writer.name
        policy_arns = ["arn:aws:iam::123456789012:policy/write"]
      }

dynamodb-index-keys:
  type: aws_dynamodb_table
  deprecated: "6.30"
  needs: "6.46"
  cure:
  - {is: nest, argument: global_secondary_index.hash_key, into: key_schema, to: attribute_name,
     repeated: true, adding: {key_type: HASH}}
  - {is: nest, argument: global_secondary_index.range_key, into: key_schema, to: attribute_name,
     repeated: true, adding: {key_type: RANGE}, exists: text}
  advice: Use `key_schema` blocks in the index.
  source: *schema
  example:
    before: |
      resource "aws_dynamodb_table" "orders" {
        name         = "orders"
        billing_mode = "PAY_PER_REQUEST"
        hash_key     = "id"

        attribute {
          name = "id"
          type = "S"
        }

        attribute {
          name = "customer"
          type = "S"
        }

        global_secondary_index {
          name            = "by-customer"
          hash_key        = "customer"
          range_key       = "id"
          projection_type = "ALL"
        }
      }
    after: |
      resource "aws_dynamodb_table" "orders" {
        name         = "orders"
        billing_mode = "PAY_PER_REQUEST"
        hash_key     = "id"

        attribute {
          name = "id"
          type = "S"
        }

        attribute {
          name = "customer"
          type = "S"
        }

        global_secondary_index {
          name            = "by-customer"
          projection_type = "ALL"

          key_schema {
            key_type       = "HASH"
            attribute_name = "customer"
          }

          key_schema {
            key_type       = "RANGE"
            attribute_name = "id"
          }
        }
      }

bucket-owner:
  type: [aws_s3_bucket_versioning, aws_s3_bucket_accelerate_configuration, aws_s3_bucket_acl,
         aws_s3_bucket_cors_configuration, aws_s3_bucket_lifecycle_configuration,
         aws_s3_bucket_logging, aws_s3_bucket_object_lock_configuration,
         aws_s3_bucket_request_payment_configuration, aws_s3_bucket_website_configuration,
         aws_s3_bucket_server_side_encryption_configuration]
  argument: expected_bucket_owner
  deprecated: "6.46"
  advice: >-
    Remove it where it is null. Where it has a value, that replaces the resource, which deletes the
    setting for a moment: take the resource out of the state, and import it again without the owner.
  source: *schema
  example:
    before: |
      resource "aws_s3_bucket" "owned" {
        bucket = "acme-owned"
      }

      resource "aws_s3_bucket_versioning" "owned" {
        bucket                = aws_s3_bucket.owned.id
        expected_bucket_owner = "123456789012"

        versioning_configuration {
          status = "Enabled"
        }
      }

instance-primary-interface:
  type: aws_instance
  when: {network_interface.device_index: [0]}
  unless: {network_interface.device_index: ["[1-9]*"]}
  deprecated: "6.10"
  needs: "6.10"
  cure:
  - {is: rename, argument: network_interface, to: primary_network_interface}
  - {is: drop, argument: network_interface.device_index}
  - {is: advise, argument: [network_interface.delete_on_termination,
                            network_interface.network_card_index]}
  advice: Use `primary_network_interface`, which takes only the interface's id.
  source: *schema
  example:
    before: |
      resource "aws_vpc" "edge" {
        cidr_block = "10.2.0.0/16"
      }

      resource "aws_subnet" "edge" {
        vpc_id     = aws_vpc.edge.id
        cidr_block = "10.2.0.0/24"
      }

      resource "aws_network_interface" "bastion" {
        subnet_id = aws_subnet.edge.id
      }

      resource "aws_instance" "bastion" {
        ami           = "ami-12c6146b"
        instance_type = "t3.micro"

        network_interface {
          network_interface_id = aws_network_interface.bastion.id
          device_index         = 0
        }
      }
    after: |
      resource "aws_vpc" "edge" {
        cidr_block = "10.2.0.0/16"
      }

      resource "aws_subnet" "edge" {
        vpc_id     = aws_vpc.edge.id
        cidr_block = "10.2.0.0/24"
      }

      resource "aws_network_interface" "bastion" {
        subnet_id = aws_subnet.edge.id
      }

      resource "aws_instance" "bastion" {
        ami           = "ami-12c6146b"
        instance_type = "t3.micro"

        primary_network_interface {
          network_interface_id = aws_network_interface.bastion.id
        }
      }

lambda-code-hash:
  type: [data.aws_lambda_function, data.aws_lambda_layer_version]
  argument: source_code_hash
  deprecated: "5.70"
  needs: "5.70"
  cure: {is: rename, to: code_sha256}
  advice: Read `code_sha256`.
  source: *schema
  example:
    before: |
      data "aws_lambda_function" "api" {
        function_name = "api"
      }

      output "hash" {
        value = data.aws_lambda_function.api.source_code_hash
      }
    after: |
      data "aws_lambda_function" "api" {
        function_name = "api"
      }

      output "hash" {
        value = data.aws_lambda_function.api.code_sha256
      }

id-is-arn:
  type: [aws_batch_job_queue, aws_bcmdataexports_export, aws_codeconnections_connection,
         aws_codeconnections_host]
  argument: id
  deprecated: "6"
  needs: "6"
  cure: {is: rename, to: arn}
  advice: Read `arn`, which is the same.
  source: *schema
  example:
    before: |
      resource "aws_batch_job_queue" "builds" {
        name     = "builds"
        priority = 1
        state    = "ENABLED"

        compute_environment_order {
          order               = 0
          compute_environment = "arn:aws:batch:us-east-1:123456789012:compute-environment/jobs"
        }
      }

      output "queue" {
        value = aws_batch_job_queue.builds.id
      }
    after: |
      resource "aws_batch_job_queue" "builds" {
        name     = "builds"
        priority = 1
        state    = "ENABLED"

        compute_environment_order {
          order               = 0
          compute_environment = "arn:aws:batch:us-east-1:123456789012:compute-environment/jobs"
        }
      }

      output "queue" {
        value = aws_batch_job_queue.builds.arn
      }
