# A fight for each AWS row that the golden cases lack. Both sides of each are named after the row.

locals {
  allow = { for sid in ["One", "Two"] : sid => jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Sid = sid, Effect = "Allow", Action = "s3:${sid}*", Resource = "*" }]
  }) }
  one = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Sid = "One", Effect = "Allow", Principal = { AWS = "*" }, Action = "*", Resource = "*" }]
  })
  two = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Sid = "Two", Effect = "Allow", Principal = { AWS = "*" }, Action = "*", Resource = "*" }]
  })
}

resource "aws_vpc" "of" {
  cidr_block = "10.1.0.0/16"
}

resource "aws_subnet" "of" {
  count = 4

  vpc_id            = aws_vpc.of.id
  cidr_block        = "10.1.${count.index}.0/24"
  availability_zone = count.index % 2 == 0 ? "us-east-1a" : "us-east-1b"
}

resource "aws_security_group" "of" {
  count = 2

  vpc_id = aws_vpc.of.id
}

resource "aws_route_table" "of" {
  count = 2

  vpc_id = aws_vpc.of.id
}

resource "aws_iam_policy" "of" {
  for_each = local.allow

  name   = each.key
  policy = each.value
}

resource "aws_iam_user" "of" {
  count = 3

  name = "user-${count.index}"
}

resource "aws_iam_group" "of" {
  count = 2

  name = "group-${count.index}"
}

resource "aws_iam_role" "of" {
  count = 2

  name               = "role-${count.index}"
  assume_role_policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "rds.amazonaws.com" } }] })
}

resource "aws_s3_bucket" "of" {
  count = 2

  bucket = "rows-${count.index}"
}

resource "aws_iam_user_policy_attachments_exclusive" "user-managed-policies" {
  user_name   = aws_iam_user.of[0].name
  policy_arns = [aws_iam_policy.of["One"].arn]
}

resource "aws_iam_user_policy_attachment" "user-managed-policies" {
  user       = aws_iam_user.of[0].name
  policy_arn = aws_iam_policy.of["Two"].arn
}

resource "aws_iam_group_policy_attachments_exclusive" "group-managed-policies" {
  group_name  = aws_iam_group.of[0].name
  policy_arns = [aws_iam_policy.of["One"].arn]
}

resource "aws_iam_group_policy_attachment" "group-managed-policies" {
  group      = aws_iam_group.of[0].name
  policy_arn = aws_iam_policy.of["Two"].arn
}

resource "aws_iam_user_policies_exclusive" "user-inline-policies" {
  user_name    = aws_iam_user.of[0].name
  policy_names = []
}

resource "aws_iam_user_policy" "user-inline-policies" {
  for_each = local.allow

  user   = aws_iam_user.of[0].name
  name   = each.key
  policy = each.value
}

resource "aws_iam_group_policies_exclusive" "group-inline-policies" {
  group_name   = aws_iam_group.of[0].name
  policy_names = []
}

resource "aws_iam_group_policy" "group-inline-policies" {
  group  = aws_iam_group.of[0].name
  policy = local.allow.One
}

resource "aws_iam_role_policy" "role-policy-name" {
  for_each = local.allow

  role   = aws_iam_role.of[0].name
  name   = "same"
  policy = each.value
}

resource "aws_iam_user_policy" "user-policy-name" {
  for_each = local.allow

  user   = aws_iam_user.of[1].name
  name   = "same"
  policy = each.value
}

resource "aws_iam_group_policy" "group-policy-name" {
  for_each = local.allow

  group  = aws_iam_group.of[1].name
  name   = "same"
  policy = each.value
}

resource "aws_iam_group_membership" "group-members" {
  name  = "members"
  group = aws_iam_group.of[0].name
  users = [aws_iam_user.of[0].name]
}

resource "aws_iam_user_group_membership" "group-members" {
  user   = aws_iam_user.of[2].name
  groups = [aws_iam_group.of[0].name]
}

resource "aws_iam_account_password_policy" "password-policy" {
  count = 2

  minimum_password_length = 12 + count.index
}

resource "aws_network_acl" "network-acl-subnets" {
  vpc_id     = aws_vpc.of.id
  subnet_ids = [aws_subnet.of[0].id]
}

resource "aws_network_acl_association" "network-acl-subnets" {
  network_acl_id = aws_network_acl.network-acl-subnets.id
  subnet_id      = aws_subnet.of[1].id
}

resource "aws_ec2_managed_prefix_list" "prefix-list-entries" {
  name           = "offices"
  address_family = "IPv4"
  max_entries    = 5

  entry {
    cidr = "10.1.0.0/16"
  }
}

resource "aws_ec2_managed_prefix_list_entry" "prefix-list-entries" {
  prefix_list_id = aws_ec2_managed_prefix_list.prefix-list-entries.id
  cidr           = "10.2.0.0/16"
}

resource "aws_vpc_endpoint" "endpoint-route-tables" {
  vpc_id          = aws_vpc.of.id
  service_name    = "com.amazonaws.us-east-1.s3"
  route_table_ids = [aws_route_table.of[0].id]
}

resource "aws_vpc_endpoint_route_table_association" "endpoint-route-tables" {
  vpc_endpoint_id = aws_vpc_endpoint.endpoint-route-tables.id
  route_table_id  = aws_route_table.of[1].id
}

resource "aws_vpc_endpoint" "endpoint-subnets" {
  vpc_id            = aws_vpc.of.id
  service_name      = "com.amazonaws.us-east-1.ec2"
  vpc_endpoint_type = "Interface"
  subnet_ids        = [aws_subnet.of[2].id]
}

resource "aws_vpc_endpoint_subnet_association" "endpoint-subnets" {
  vpc_endpoint_id = aws_vpc_endpoint.endpoint-subnets.id
  subnet_id       = aws_subnet.of[3].id
}

resource "aws_vpc_endpoint" "endpoint-security-groups" {
  vpc_id             = aws_vpc.of.id
  service_name       = "com.amazonaws.us-east-1.sqs"
  vpc_endpoint_type  = "Interface"
  security_group_ids = [aws_security_group.of[0].id]
}

resource "aws_vpc_endpoint_security_group_association" "endpoint-security-groups" {
  vpc_endpoint_id   = aws_vpc_endpoint.endpoint-security-groups.id
  security_group_id = aws_security_group.of[1].id
}

resource "aws_vpc_endpoint" "endpoint-policy" {
  vpc_id       = aws_vpc.of.id
  service_name = "com.amazonaws.us-east-1.dynamodb"
  policy       = local.one
}

resource "aws_vpc_endpoint_policy" "endpoint-policy" {
  vpc_endpoint_id = aws_vpc_endpoint.endpoint-policy.id
  policy          = local.two
}

resource "aws_network_interface" "interface-security-groups" {
  subnet_id       = aws_subnet.of[0].id
  security_groups = [aws_security_group.of[0].id]
}

resource "aws_network_interface_sg_attachment" "interface-security-groups" {
  network_interface_id = aws_network_interface.interface-security-groups.id
  security_group_id    = aws_security_group.of[1].id
}

resource "aws_wafv2_web_acl" "web-acl-rules" {
  name  = "front"
  scope = "REGIONAL"

  default_action {
    allow {}
  }

  visibility_config {
    cloudwatch_metrics_enabled = false
    metric_name                = "front"
    sampled_requests_enabled   = false
  }
}

resource "aws_wafv2_web_acl_rule_group_association" "web-acl-rules" {
  web_acl_arn = aws_wafv2_web_acl.web-acl-rules.arn
  rule_name   = "common"
  priority    = 1

  managed_rule_group {
    name        = "AWSManagedRulesCommonRuleSet"
    vendor_name = "AWS"
  }
}

resource "aws_launch_template" "of" {
  image_id      = "ami-12c6146b"
  instance_type = "t3.micro"
}

resource "aws_autoscaling_group" "autoscaling-tags" {
  min_size           = 0
  max_size           = 1
  availability_zones = ["us-east-1a"]

  launch_template {
    id = aws_launch_template.of.id
  }

  tag {
    key                 = "One"
    value               = "1"
    propagate_at_launch = false
  }
}

resource "aws_autoscaling_group_tag" "autoscaling-tags" {
  autoscaling_group_name = aws_autoscaling_group.autoscaling-tags.name

  tag {
    key                 = "Two"
    value               = "2"
    propagate_at_launch = false
  }
}

resource "aws_ecs_cluster" "of" {
  name = "rows"
}

resource "aws_ecs_cluster_capacity_providers" "cluster-capacity-providers" {
  for_each = toset(["FARGATE", "FARGATE_SPOT"])

  cluster_name       = aws_ecs_cluster.of.name
  capacity_providers = [each.key]
}

resource "aws_rds_cluster" "cluster-roles" {
  cluster_identifier  = "rows"
  engine              = "aurora-postgresql"
  master_username     = "root"
  master_password     = "not-a-secret"
  skip_final_snapshot = true
  iam_roles           = [aws_iam_role.of[0].arn]
}

resource "aws_rds_cluster_role_association" "cluster-roles" {
  db_cluster_identifier = aws_rds_cluster.cluster-roles.id
  role_arn              = aws_iam_role.of[1].arn
  feature_name          = "s3Import"
}

resource "aws_s3_bucket_acl" "bucket-acl" {
  for_each = toset(["log-delivery-write", "authenticated-read"])

  bucket = aws_s3_bucket.of[0].id

  access_control_policy {
    owner {
      id = "75aa57f09aa0c8caeab4f8c24e99d10f8e7faeebf76c078efc7c6caea54ba06a"
    }

    grant {
      permission = each.key == "authenticated-read" ? "READ" : "WRITE"

      grantee {
        type = "Group"
        uri  = "http://acs.amazonaws.com/groups/s3/LogDelivery"
      }
    }
  }
}

resource "aws_s3_bucket_versioning" "bucket-versioning" {
  for_each = toset(["Enabled", "Suspended"])

  bucket = aws_s3_bucket.of[0].id

  versioning_configuration {
    status = each.key
  }
}

resource "aws_s3_bucket_replication_configuration" "bucket-replication" {
  count = 2

  bucket = aws_s3_bucket.of[1].id
  role   = aws_iam_role.of[0].arn

  rule {
    id     = "rule-${count.index}"
    status = "Enabled"

    destination {
      bucket = aws_s3_bucket.logs.arn
    }
  }

  depends_on = [aws_s3_bucket_versioning.of]
}

resource "aws_s3_bucket_versioning" "of" {
  for_each = { source = aws_s3_bucket.of[1].id, copy = aws_s3_bucket.logs.id }

  bucket = each.value

  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_bucket_server_side_encryption_configuration" "bucket-encryption" {
  for_each = toset(["AES256", "aws:kms"])

  bucket = aws_s3_bucket.of[0].id

  rule {
    apply_server_side_encryption_by_default {
      sse_algorithm = each.key
    }
  }
}

resource "aws_s3_bucket_logging" "bucket-logging" {
  count = 2

  bucket        = aws_s3_bucket.of[1].id
  target_bucket = aws_s3_bucket.logs.id
  target_prefix = "${count.index}/"

  depends_on = [aws_s3_bucket_acl.logs]
}

resource "aws_s3_bucket" "logs" {
  bucket = "rows-logs"
}

resource "aws_s3_bucket_acl" "logs" {
  bucket = aws_s3_bucket.logs.id
  acl    = "log-delivery-write"
}

resource "aws_s3_bucket_website_configuration" "bucket-website" {
  count = 2

  bucket = aws_s3_bucket.of[0].id

  index_document {
    suffix = "${count.index}.html"
  }
}

resource "aws_s3_bucket_ownership_controls" "bucket-ownership" {
  for_each = toset(["ObjectWriter", "BucketOwnerPreferred"])

  bucket = aws_s3_bucket.of[0].id

  rule {
    object_ownership = each.key
  }
}

resource "aws_s3_bucket_public_access_block" "bucket-public-access" {
  count = 2

  bucket              = aws_s3_bucket.of[1].id
  block_public_policy = count.index == 0
}

resource "aws_sqs_queue" "of" {
  name = "dead"
}

resource "aws_sqs_queue" "queue-redrive" {
  name           = "jobs"
  redrive_policy = jsonencode({ deadLetterTargetArn = aws_sqs_queue.of.arn, maxReceiveCount = 1 })
}

resource "aws_sqs_queue_redrive_policy" "queue-redrive" {
  queue_url      = aws_sqs_queue.queue-redrive.id
  redrive_policy = jsonencode({ deadLetterTargetArn = aws_sqs_queue.of.arn, maxReceiveCount = 2 })
}

resource "aws_kms_key" "key-policy" {
  policy = local.one
}

resource "aws_kms_key_policy" "key-policy" {
  key_id = aws_kms_key.key-policy.id
  policy = local.two
}

resource "aws_secretsmanager_secret" "secret-policy" {
  name   = "rows"
  policy = local.one
}

resource "aws_secretsmanager_secret_policy" "secret-policy" {
  secret_arn = aws_secretsmanager_secret.secret-policy.arn
  policy     = local.two
}

resource "aws_ecr_repository" "of" {
  name = "rows"
}

resource "aws_ecr_repository_policy" "repository-policy" {
  repository = aws_ecr_repository.of.name
  policy     = local.one
}

resource "aws_ecr_repository_policy" "repository-policy_2" {
  repository = aws_ecr_repository.of.name
  policy     = local.two
}

resource "aws_ecr_lifecycle_policy" "repository-lifecycle" {
  count = 2

  repository = aws_ecr_repository.of.name
  policy = jsonencode({ rules = [{
    rulePriority = 1
    selection    = { tagStatus = "any", countType = "imageCountMoreThan", countNumber = count.index + 5 }
    action       = { type = "expire" }
  }] })
}

resource "aws_ecr_registry_policy" "registry-policy" {
  count = 2

  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Sid = "N${count.index}", Effect = "Allow", Principal = { AWS = "*" }, Action = ["ecr:ReplicateImage"], Resource = "*" }]
  })
}

resource "aws_efs_file_system" "of" {}

resource "aws_efs_file_system_policy" "file-system-policy" {
  file_system_id = aws_efs_file_system.of.id
  policy         = local.one
}

resource "aws_efs_file_system_policy" "file-system-policy_2" {
  file_system_id = aws_efs_file_system.of.id
  policy         = local.two
}

resource "aws_s3_access_point" "access-point-policy" {
  name   = "rows"
  bucket = aws_s3_bucket.of[0].id
  policy = local.one
}

resource "aws_s3control_access_point_policy" "access-point-policy" {
  access_point_arn = aws_s3_access_point.access-point-policy.arn
  policy           = local.two
}

resource "aws_cloudwatch_event_bus_policy" "event-bus-policy" {
  policy = local.one
}

resource "aws_cloudwatch_event_permission" "event-bus-policy" {
  principal    = "111111111111"
  statement_id = "Partner"

  depends_on = [aws_cloudwatch_event_bus_policy.event-bus-policy]
}

resource "aws_instance" "instance-volumes" {
  ami           = "ami-12c6146b"
  instance_type = "t3.micro"
  subnet_id     = aws_subnet.of[0].id

  ebs_block_device {
    device_name = "/dev/sdf"
    volume_size = 1
  }
}

resource "aws_ebs_volume" "of" {
  availability_zone = "us-east-1a"
  size              = 1
}

resource "aws_volume_attachment" "instance-volumes" {
  instance_id = aws_instance.instance-volumes.id
  volume_id   = aws_ebs_volume.of.id
  device_name = "/dev/sdg"
}

resource "aws_vpc_security_group_rules_exclusive" "security-group-rule-ids" {
  security_group_id = aws_security_group.of[1].id
  ingress_rule_ids  = []
  egress_rule_ids   = []
}

resource "aws_vpc_security_group_ingress_rule" "security-group-rule-ids" {
  security_group_id = aws_security_group.of[1].id
  ip_protocol       = "-1"
  cidr_ipv4         = "10.0.0.0/8"
}

resource "aws_s3_account_public_access_block" "account-public-access" {
  count = 2

  ignore_public_acls = count.index == 0
}
