variable "enabled" {
  default = false
}

locals {
  teams = toset(["red", "blue"])

  # Taken, and means something else.
  audit_bucket_arn = "arn:aws:s3:::elsewhere"
  topic            = aws_sns_topic.alerts.arn
}

resource "aws_s3_bucket" "audit" {}

resource "aws_sns_topic" "alerts" {}

resource "aws_kms_key" "this" {
  count = var.enabled ? 1 : 0
}

resource "aws_sqs_queue" "jobs" {
  for_each = local.teams
}
