"""Edits that moto can deploy, each written as a diff. They all fit in one root module.

A line that starts with `-` is only in the old code, and one with `+` only in the new. `@` stands
for the edit's tag, such as `e07`, which keeps its addresses and its names in the cloud apart.
"""

import re

# What the edits build on: shared resources and modules, which don't change unless marked.
SHARED = {
    "main.tf": """
provider "aws" {
  region = "us-east-1"
}
data "aws_caller_identity" "current" {}
data "aws_region" "current" {}
data "aws_iam_policy_document" "trust" {
  statement {
    actions = ["sts:AssumeRole"]
    principals {
      type        = "Service"
      identifiers = ["lambda.amazonaws.com"]
    }
  }
}
resource "aws_vpc" "shared" {
  cidr_block = "10.0.0.0/16"
}
""",
    "modules/topic/main.tf": """
variable "name" {
  type = string
}
resource "aws_sns_topic" "this" {
  name = var.name
}
output "arn" {
  value = aws_sns_topic.this.arn
}
""",
    "modules/logs/main.tf": """
variable "name" {
  type = string
}
resource "aws_cloudwatch_log_group" "this" {
  name = var.name
}
resource "aws_cloudwatch_log_stream" "this" {
  name           = "main"
  log_group_name = aws_cloudwatch_log_group.this.name
}
""",
    "modules/registry/main.tf": """
variable "name" {
  type = string
}
resource "aws_ecr_repository" "this" {
  name = var.name
+ encryption_configuration {
+   encryption_type = "KMS"
+ }
}
""",
}

_FORCING = {
    "a bucket gets another name": """
resource "aws_s3_bucket" "@" {
- bucket = "@-assets"
+ bucket = "@-static"
}
""",
    "a queue becomes FIFO": """
resource "aws_sqs_queue" "@" {
- name       = "@"
+ name       = "@.fifo"
+ fifo_queue = true
}
""",
    "a security group's description is reworded": """
resource "aws_security_group" "@" {
  name        = "@"
- description = "web"
+ description = "Web servers"
  vpc_id      = aws_vpc.shared.id
}
""",
    "a table gets a range key": """
resource "aws_dynamodb_table" "@" {
  name         = "@"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"
+ range_key    = "at"
  attribute {
    name = "id"
    type = "S"
  }
+ attribute {
+   name = "at"
+   type = "N"
+ }
}
""",
    "a subnet moves to another zone": """
resource "aws_subnet" "@" {
  vpc_id            = aws_vpc.shared.id
  cidr_block        = "10.0.1.0/24"
- availability_zone = "us-east-1a"
+ availability_zone = "us-east-1b"
}
""",
    "a volume is encrypted": """
resource "aws_ebs_volume" "@" {
  availability_zone = "us-east-1a"
  size              = 10
+ encrypted         = true
}
""",
    "a policy gets a description": """
resource "aws_iam_policy" "@" {
  name        = "@"
+ description = "Lists buckets"
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "s3:ListAllMyBuckets", Resource = "*" }]
  })
}
""",
    "a target group gets another port": """
resource "aws_lb_target_group" "@" {
  name     = "@"
- port     = 80
+ port     = 8080
  protocol = "HTTP"
  vpc_id   = aws_vpc.shared.id
}
""",
    "a task definition gets a new image": """
resource "aws_ecs_task_definition" "@" {
  family                = "@"
- container_definitions = jsonencode([{ name = "app", image = "app:1", memory = 128 }])
+ container_definitions = jsonencode([{ name = "app", image = "app:2", memory = 128 }])
}
""",
    "a rule admits another range": """
resource "aws_security_group" "@" {
  name   = "@"
  vpc_id = aws_vpc.shared.id
}
resource "aws_security_group_rule" "@" {
  security_group_id = aws_security_group.@.id
  type              = "ingress"
  protocol          = "tcp"
  from_port         = 443
  to_port           = 443
- cidr_blocks       = ["10.0.0.0/16"]
+ cidr_blocks       = ["10.0.0.0/16", "10.1.0.0/16"]
}
""",
    "a secret gets a new value": """
resource "aws_secretsmanager_secret" "@" {
  name = "@"
}
resource "aws_secretsmanager_secret_version" "@" {
  secret_id     = aws_secretsmanager_secret.@.id
- secret_string = "first"
+ secret_string = "second"
}
""",
    "name becomes name_prefix": """
resource "aws_iam_role" "@" {
- name               = "@"
+ name_prefix        = "@-"
  assume_role_policy = data.aws_iam_policy_document.trust.json
}
""",
    "a variable's default changes": """
variable "@_stage" {
- default = "staging"
+ default = "stage"
}
resource "aws_ssm_parameter" "@" {
  name  = "/@/${var.@_stage}/url"
  type  = "String"
  value = "on"
}
""",
    "a name that holds the account gets a suffix": """
resource "aws_s3_bucket" "@" {
- bucket = "@-${data.aws_caller_identity.current.account_id}"
+ bucket = "@-${data.aws_caller_identity.current.account_id}-logs"
}
""",
    "an instance moves to another subnet that is already there": """
resource "aws_subnet" "@" {
  count      = 2
  vpc_id     = aws_vpc.shared.id
  cidr_block = "10.0.${10 + count.index}.0/24"
}
resource "aws_instance" "@" {
  ami           = "ami-12c6146b"
  instance_type = "t3.micro"
- subnet_id     = aws_subnet.@[0].id
+ subnet_id     = aws_subnet.@[1].id
}
""",
    "a module that is called twice changes inside": """
module "@" {
  source   = "./modules/registry"
  for_each = toset(["api", "web"])
  name     = "@-${each.key}"
}
""",
}

_IN_PLACE = {
    "a queue keeps messages longer": """
resource "aws_sqs_queue" "@" {
  name                      = "@"
+ message_retention_seconds = 1209600
}
""",
    "a network with a subnet and a gateway is tagged": """
resource "aws_vpc" "@" {
  cidr_block = "10.1.0.0/16"
+ tags       = { Team = "platform" }
}
resource "aws_subnet" "@" {
  vpc_id     = aws_vpc.@.id
  cidr_block = cidrsubnet(aws_vpc.@.cidr_block, 8, 1)
}
resource "aws_internet_gateway" "@" {
  vpc_id = aws_vpc.@.id
}
""",
    "an instance gets a larger type": """
resource "aws_subnet" "@" {
  vpc_id     = aws_vpc.shared.id
  cidr_block = "10.0.20.0/24"
}
resource "aws_instance" "@" {
  ami           = "ami-12c6146b"
- instance_type = "t3.micro"
+ instance_type = "t3.large"
  subnet_id     = aws_subnet.@.id
}
""",
    "a table gets a stream": """
resource "aws_dynamodb_table" "@" {
  name             = "@"
  billing_mode     = "PAY_PER_REQUEST"
  hash_key         = "id"
+ stream_enabled   = true
+ stream_view_type = "NEW_IMAGE"
  attribute {
    name = "id"
    type = "S"
  }
}
""",
    "a security group gets an inline rule": """
resource "aws_security_group" "@" {
  name_prefix = "@-"
  vpc_id      = aws_vpc.shared.id
+ ingress {
+   protocol    = "tcp"
+   from_port   = 22
+   to_port     = 22
+   cidr_blocks = [aws_vpc.shared.cidr_block]
+ }
}
""",
    "a user gets another name": """
resource "aws_iam_user" "@" {
- name = "@-ci"
+ name = "@-deploy"
}
""",
    "an attached policy allows more": """
data "aws_iam_policy_document" "@" {
  statement {
-   actions   = ["s3:GetObject"]
+   actions   = ["s3:GetObject", "s3:PutObject"]
    resources = ["*"]
  }
}
resource "aws_iam_policy" "@" {
  name   = "@"
  policy = data.aws_iam_policy_document.@.json
}
resource "aws_iam_role" "@" {
  name               = "@"
  assume_role_policy = data.aws_iam_policy_document.trust.json
}
resource "aws_iam_role_policy_attachment" "@" {
  role       = aws_iam_role.@.name
  policy_arn = aws_iam_policy.@.arn
}
""",
    "an alias points at a new key": """
resource "aws_kms_key" "@" {}
+resource "aws_kms_key" "@_next" {}
resource "aws_kms_alias" "@" {
  name          = "alias/@"
- target_key_id = aws_kms_key.@.key_id
+ target_key_id = aws_kms_key.@_next.key_id
}
""",
}

_REMOVED = {
    "an alarm is removed": """
-resource "aws_cloudwatch_metric_alarm" "@" {
- alarm_name          = "@"
- namespace           = "AWS/EC2"
- metric_name         = "CPUUtilization"
- statistic           = "Average"
- comparison_operator = "GreaterThanThreshold"
- threshold           = 80
- period              = 60
- evaluation_periods  = 2
-}
""",
    "a module call is removed": """
-module "@" {
- source = "./modules/logs"
- name   = "@"
-}
""",
    "a flag turns a resource off": """
locals {
- @_enabled = true
+ @_enabled = false
}
resource "aws_eip" "@" {
  count  = local.@_enabled ? 1 : 0
  domain = "vpc"
}
""",
    "a key leaves a for_each": """
resource "aws_iam_group" "@" {
- for_each = toset(["admins", "auditors", "developers"])
+ for_each = toset(["admins", "developers"])
  name     = "@-${each.key}"
}
""",
    "a removed block forgets a bucket": """
-resource "aws_s3_bucket" "@" {
- bucket = "@-archive"
-}
+removed {
+ from = aws_s3_bucket.@
+ lifecycle {
+   destroy = false
+ }
+}
""",
    "a deprecated type is swapped for its successor": """
resource "aws_s3_bucket" "@" {
  bucket = "@-site"
}
-resource "aws_s3_bucket_object" "@" {
+resource "aws_s3_object" "@" {
  bucket  = aws_s3_bucket.@.id
  key     = "index.html"
  content = "hello"
}
""",
}

_MOVED = {
    "a rename without moved": """
-resource "aws_ecr_repository" "@_repo" {
+resource "aws_ecr_repository" "@_images" {
  name = "@"
}
""",
    "a rename with moved, which a dependent follows": """
-resource "aws_cloudwatch_event_bus" "@_bus" {
+resource "aws_cloudwatch_event_bus" "@_orders" {
  name = "@"
}
resource "aws_cloudwatch_event_rule" "@" {
  name           = "@"
- event_bus_name = aws_cloudwatch_event_bus.@_bus.name
+ event_bus_name = aws_cloudwatch_event_bus.@_orders.name
  event_pattern  = jsonencode({ source = ["shop"] })
}
+moved {
+ from = aws_cloudwatch_event_bus.@_bus
+ to   = aws_cloudwatch_event_bus.@_orders
+}
""",
    "a rename without moved, which replaces a dependent": """
-resource "aws_vpc" "@_vpc" {
+resource "aws_vpc" "@_main" {
  cidr_block = "10.2.0.0/16"
}
resource "aws_route_table" "@" {
- vpc_id = aws_vpc.@_vpc.id
+ vpc_id = aws_vpc.@_main.id
}
""",
    "a rename with moved and a new name in the cloud": """
-resource "aws_sns_topic" "@_alerts" {
- name = "@-alerts"
+resource "aws_sns_topic" "@_pages" {
+ name = "@-pages"
}
+moved {
+ from = aws_sns_topic.@_alerts
+ to   = aws_sns_topic.@_pages
+}
""",
    "count becomes for_each without moved": """
resource "aws_iam_user" "@" {
- count    = 2
- name     = "@-${["ann", "bob"][count.index]}"
+ for_each = toset(["ann", "bob"])
+ name     = "@-${each.key}"
}
""",
    "count becomes for_each, and one moved is forgotten": """
resource "aws_cloudwatch_log_group" "@" {
- count    = 2
- name     = "/@/${["api", "web"][count.index]}"
+ for_each = toset(["api", "web"])
+ name     = "/@/${each.key}"
}
+moved {
+ from = aws_cloudwatch_log_group.@[0]
+ to   = aws_cloudwatch_log_group.@["api"]
+}
""",
    "a resource gets a count of one": """
resource "aws_sns_topic" "@" {
+ count = 1
  name  = "@"
}
""",
    "an item leaves the middle of a list": """
locals {
- @_ranges = ["10.0.30.0/24", "10.0.31.0/24", "10.0.32.0/24"]
+ @_ranges = ["10.0.30.0/24", "10.0.32.0/24"]
}
resource "aws_subnet" "@" {
  count      = length(local.@_ranges)
  vpc_id     = aws_vpc.shared.id
  cidr_block = local.@_ranges[count.index]
}
""",
    "an item joins the front of a list": """
locals {
- @_names = ["billing", "search"]
+ @_names = ["auth", "billing", "search"]
}
resource "aws_ecr_repository" "@" {
  count = length(local.@_names)
  name  = "@-${local.@_names[count.index]}"
}
""",
    "a resource goes into a module with moved": """
-resource "aws_sns_topic" "@" {
+module "@" {
+ source = "./modules/topic"
  name   = "@"
}
+moved {
+ from = aws_sns_topic.@
+ to   = module.@.aws_sns_topic.this
+}
""",
    "a resource goes into a module without moved": """
-resource "aws_cloudwatch_log_group" "@" {
+module "@" {
+ source = "./modules/logs"
  name   = "@"
}
""",
    "a module call is renamed without moved": """
-module "@_logs" {
+module "@_audit" {
  source = "./modules/logs"
  name   = "@"
}
""",
    "a module call gets for_each with moved": """
module "@" {
  source   = "./modules/logs"
- name     = "@-blue"
+ for_each = toset(["blue", "green"])
+ name     = "@-${each.key}"
}
+moved {
+ from = module.@
+ to   = module.@["blue"]
+}
""",
}

_CASCADES = {
    "a network's range changes, three deep": """
resource "aws_vpc" "@" {
- cidr_block = "10.3.0.0/16"
+ cidr_block = "10.3.0.0/18"
}
resource "aws_subnet" "@" {
  vpc_id     = aws_vpc.@.id
  cidr_block = "10.3.1.0/24"
}
resource "aws_route_table" "@" {
  vpc_id = aws_vpc.@.id
}
resource "aws_route_table_association" "@" {
  subnet_id      = aws_subnet.@.id
  route_table_id = aws_route_table.@.id
}
resource "aws_internet_gateway" "@" {
  vpc_id = aws_vpc.@.id
}
""",
    "a role's name changes under its policies and profile": """
resource "aws_iam_role" "@" {
- name               = "@-app"
+ name               = "@-service"
  assume_role_policy = data.aws_iam_policy_document.trust.json
}
resource "aws_iam_role_policy" "@" {
  role = aws_iam_role.@.id
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "logs:PutLogEvents", Resource = "*" }]
  })
}
resource "aws_iam_instance_profile" "@" {
  name = "@"
  role = aws_iam_role.@.name
}
""",
    "a bucket's name changes, through locals": """
locals {
- @_name   = "@-uploads"
+ @_name   = "@-media"
  @_bucket = aws_s3_bucket.@.id
}
resource "aws_s3_bucket" "@" {
  bucket = local.@_name
}
resource "aws_s3_bucket_public_access_block" "@" {
  bucket            = local.@_bucket
  block_public_acls = true
}
resource "aws_s3_bucket_versioning" "@" {
  bucket = aws_s3_bucket_public_access_block.@.bucket
  versioning_configuration {
    status = "Enabled"
  }
}
""",
    "a topic's name changes, through a module's output": """
module "@" {
  source = "./modules/topic"
- name   = "@-events"
+ name   = "@-changes"
}
resource "aws_sns_topic_subscription" "@" {
  topic_arn = module.@.arn
  protocol  = "sqs"
  endpoint  = "arn:aws:sqs:us-east-1:123456789012:@"
}
""",
    "a replaced topic reaches a policy through a document": """
resource "aws_sns_topic" "@" {
- name = "@-in"
+ name = "@-inbound"
}
data "aws_iam_policy_document" "@" {
  statement {
    actions   = ["sns:Publish"]
    resources = [aws_sns_topic.@.arn]
  }
}
resource "aws_iam_policy" "@" {
  name   = "@"
  policy = data.aws_iam_policy_document.@.json
}
resource "aws_iam_group" "@" {
  name = "@"
}
resource "aws_iam_group_policy_attachment" "@" {
  group      = aws_iam_group.@.name
  policy_arn = aws_iam_policy.@.arn
}
""",
    "a tag puts off a document whose hash names a policy": """
resource "aws_sns_topic" "@" {
  name = "@"
+ tags = { Team = "data" }
}
data "aws_iam_policy_document" "@" {
  statement {
    actions   = ["sns:Publish"]
    resources = [aws_sns_topic.@.arn]
  }
}
resource "aws_iam_policy" "@" {
  name   = "@-${substr(sha1(data.aws_iam_policy_document.@.json), 0, 8)}"
  policy = data.aws_iam_policy_document.@.json
}
""",
    "an API's path changes, three deep": """
resource "aws_api_gateway_rest_api" "@" {
  name = "@"
}
resource "aws_api_gateway_resource" "@" {
  rest_api_id = aws_api_gateway_rest_api.@.id
  parent_id   = aws_api_gateway_rest_api.@.root_resource_id
  path_part   = "orders"
}
resource "aws_api_gateway_method" "@" {
  rest_api_id   = aws_api_gateway_rest_api.@.id
  resource_id   = aws_api_gateway_resource.@.id
- http_method   = "GET"
+ http_method   = "ANY"
  authorization = "NONE"
}
resource "aws_api_gateway_integration" "@" {
  rest_api_id = aws_api_gateway_rest_api.@.id
  resource_id = aws_api_gateway_resource.@.id
  http_method = aws_api_gateway_method.@.http_method
  type        = "MOCK"
}
resource "aws_api_gateway_deployment" "@" {
  rest_api_id = aws_api_gateway_rest_api.@.id
  triggers    = { integration = aws_api_gateway_integration.@.id }
}
""",
    "a replaced log group keeps the name that its stream reads": """
resource "aws_cloudwatch_log_group" "@" {
  name            = "@"
+ log_group_class = "INFREQUENT_ACCESS"
}
resource "aws_cloudwatch_log_stream" "@" {
  name           = "main"
  log_group_name = aws_cloudwatch_log_group.@.name
}
""",
}

_LIFECYCLE = {
    "replace_triggered_by sees an update": """
resource "terraform_data" "@" {
- input = "v1"
+ input = "v2"
}
resource "aws_ecs_cluster" "@" {
  name = "@"
  lifecycle {
    replace_triggered_by = [terraform_data.@]
  }
}
""",
    "replace_triggered_by names an attribute that stays": """
resource "aws_ssm_parameter" "@" {
  name        = "/@/release"
  type        = "String"
  value       = "v1"
+ description = "The release that is live"
}
resource "aws_sns_topic" "@" {
  name = "@"
  lifecycle {
    replace_triggered_by = [aws_ssm_parameter.@.value]
  }
}
""",
    "a replacement creates first": """
resource "aws_security_group" "@" {
  name_prefix = "@-"
+ description = "Databases"
  vpc_id      = aws_vpc.shared.id
  lifecycle {
    create_before_destroy = true
  }
}
resource "aws_vpc_security_group_ingress_rule" "@" {
  security_group_id = aws_security_group.@.id
  ip_protocol       = "tcp"
  from_port         = 5432
  to_port           = 5432
  cidr_ipv4         = "10.0.0.0/16"
}
""",
    "ignore_changes hides a forcing argument": """
resource "aws_ebs_volume" "@" {
- availability_zone = "us-east-1a"
+ availability_zone = "us-east-1c"
  size              = 10
  lifecycle {
    ignore_changes = [availability_zone]
  }
}
""",
    "ignore_changes names another argument": """
resource "aws_launch_template" "@" {
- name          = "@-workers"
+ name          = "@-nodes"
  instance_type = "t3.micro"
  lifecycle {
    ignore_changes = [tags]
  }
}
""",
    "a keeper changes under a bucket's name": """
resource "random_id" "@" {
  byte_length = 4
- keepers     = { generation = 1 }
+ keepers     = { generation = 2 }
}
resource "aws_s3_bucket" "@" {
  bucket = "@-${random_id.@.hex}"
}
""",
    "a bucket with a random suffix is tagged": """
resource "random_id" "@" {
  byte_length = 4
  keepers     = { network = aws_vpc.shared.id }
}
resource "aws_s3_bucket" "@" {
  bucket = "@-${random_id.@.hex}"
+ tags   = { Team = "web" }
}
""",
    "a password gets longer": """
resource "random_password" "@" {
- length = 16
+ length = 32
}
resource "aws_ssm_parameter" "@" {
  name  = "/@/password"
  type  = "SecureString"
  value = random_password.@.result
}
""",
}

_HARMLESS = {
    "a bucket's id becomes its bucket": """
resource "aws_s3_bucket" "@" {
  bucket = "@-reports"
}
resource "aws_s3_bucket_ownership_controls" "@" {
- bucket = aws_s3_bucket.@.id
+ bucket = aws_s3_bucket.@.bucket
  rule {
    object_ownership = "BucketOwnerEnforced"
  }
}
""",
    "a role's id becomes its name": """
resource "aws_iam_role" "@" {
  name_prefix        = "@-"
  assume_role_policy = data.aws_iam_policy_document.trust.json
}
resource "aws_iam_role_policy" "@" {
- role = aws_iam_role.@.id
+ role = aws_iam_role.@.name
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sqs:ListQueues", Resource = "*" }]
  })
}
""",
    "a topic's id becomes its arn": """
resource "aws_sns_topic" "@" {
  name = "@"
}
resource "aws_sns_topic_subscription" "@" {
- topic_arn = aws_sns_topic.@.id
+ topic_arn = aws_sns_topic.@.arn
  protocol  = "sqs"
  endpoint  = "arn:aws:sqs:us-east-1:123456789012:@"
}
""",
    "a literal moves into a local": """
+locals {
+ @_name = "@-stream"
+}
resource "aws_cloudwatch_log_group" "@" {
- name = "@-stream"
+ name = local.@_name
}
""",
    "a literal becomes a reference": """
resource "aws_cloudwatch_event_rule" "@" {
  name                = "@"
  schedule_expression = "rate(1 hour)"
}
resource "aws_cloudwatch_event_target" "@" {
- rule       = "@"
- depends_on = [aws_cloudwatch_event_rule.@]
+ rule       = aws_cloudwatch_event_rule.@.name
  arn        = "arn:aws:sqs:us-east-1:123456789012:@"
}
""",
    "the region is looked up instead of written": """
resource "aws_subnet" "@" {
  vpc_id            = aws_vpc.shared.id
  cidr_block        = "10.0.40.0/24"
- availability_zone = "us-east-1a"
+ availability_zone = "${data.aws_region.current.name}a"
}
""",
    "the provider's defaults are written out": """
resource "aws_iam_role" "@" {
  name                 = "@"
+ path                 = "/"
+ max_session_duration = 3600
  assume_role_policy   = data.aws_iam_policy_document.trust.json
}
""",
    "a default that the cloud chose is written out": """
resource "aws_ebs_volume" "@" {
  availability_zone = "us-east-1a"
  size              = 10
+ encrypted         = false
}
""",
}

EDITS = _FORCING | _IN_PLACE | _REMOVED | _MOVED | _CASCADES | _LIFECYCLE | _HARMLESS
TITLES = {f"e{number:02}": title for number, title in enumerate(EDITS)}


def _side(other_mark):
    diffs = SHARED | {f"{tag}.tf": EDITS[title].replace("@", tag) for tag, title in TITLES.items()}
    kept = {name: re.sub(rf"(?m)^[{other_mark}].*\n", "", diff) for name, diff in diffs.items()}
    return {name: re.sub(r"(?m)^[-+]( ?)", r"\1\1", text) for name, text in kept.items()}


OLD, NEW = _side("+"), _side("-")


def edit_of(address):
    """The title of the edit that an address belongs to."""
    tag = re.search(r"\.(e\d\d)", address)
    return TITLES[tag[1]] if tag else "what the edits share"
