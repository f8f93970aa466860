resource "aws_eip" "nat_a" {}

resource "aws_eip" "nat_b" {}

resource "aws_s3_bucket" "blue" {
  bucket = "acme-2"
}

resource "aws_s3_bucket" "green" {
  bucket = "acme-1"
}

resource "aws_sqs_queue" "orders" {
  name = "orders"
}

resource "aws_sqs_queue" "main" {
  name = "events"
}

module "network" {
  source = "terraform-aws-modules/vpc/aws"
  cidr   = "10.0.0.0/16"
}

resource "aws_iam_user" "ci" {
  for_each = var.users
  name     = each.key
}

variable "users" {
  type = set(string)
}
