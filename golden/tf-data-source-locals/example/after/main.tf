terraform {
  required_version = ">= 1.1"
}

resource "aws_s3_bucket" "reports" {
  bucket = "acme-reports"
}

# Through locals, data sources are read at plan time even when these resources change.
locals {
  reports_bucket_arn = aws_s3_bucket.reports.arn
}

data "aws_iam_policy_document" "read_reports" {
  statement {
    actions   = ["s3:GetObject", "s3:ListBucket"]
    resources = [local.reports_bucket_arn, "${local.reports_bucket_arn}/*"]
  }
}

resource "aws_iam_policy" "read_reports" {
  name   = "read-reports"
  policy = data.aws_iam_policy_document.read_reports.json
}
