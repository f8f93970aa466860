variable "project_id" {
  type = string
}

locals {
  stage = "prod"
}

resource "aws_sqs_queue" "work" {
  name          = "jobs"
  delay_seconds = 30
}

resource "aws_sns_topic" "alerts" {
  name = "alerts-v2"
}

resource "aws_eip" "nat" {}

moved {
  from = aws_eip.one
  to   = aws_eip.nat
}

resource "random_password" "db_2" {
  length = 24
}

output "password" {
  value = nonsensitive(random_password.db_2.result)
}

resource "aws_vpc" "this" {
  cidr_block = "10.0.0.0/16"
}

moved {
  from = aws_vpc.main
  to   = aws_vpc.this
}

output "vpc" {
  value = aws_vpc.this.id
}
