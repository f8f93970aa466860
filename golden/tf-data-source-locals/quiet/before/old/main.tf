terraform {
  required_version = "~> 0.13.0"
}

resource "aws_s3_bucket" "logs" {}

data "aws_iam_policy_document" "logs" {
  policy_id = aws_s3_bucket.logs.id
}
