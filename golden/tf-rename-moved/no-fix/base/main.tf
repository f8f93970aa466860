resource "aws_eip" "nat" {}

resource "aws_s3_bucket" "blue" {
  bucket = "acme-1"
}

resource "aws_s3_bucket" "green" {
  bucket = "acme-2"
}

resource "aws_sqs_queue" "main" {
  name = "orders"
}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_iam_user" "ci" {
  name = "ci"
}

variable "users" {
  type = set(string)
}
