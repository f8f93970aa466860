resource "aws_s3_bucket" "site" {
  tags = { team = "web" }
}

resource "aws_s3_bucket_policy" "site" {
  bucket = aws_s3_bucket.site.id
  policy = "{}"
}

data "aws_iam_policy_document" "stale" {
  statement {
    resources = [aws_s3_bucket.site.arn, aws_s3_bucket.site.website_endpoint]
  }
}

data "aws_iam_policy_document" "stale_in_a_loop" {
  statement {
    resources = [for bucket in [aws_s3_bucket.site] : bucket.website_endpoint]
  }
}

data "aws_iam_policy_document" "whole" {
  policy_id = sha1(jsonencode(aws_s3_bucket.site))
}

data "aws_iam_policy_document" "waits" {
  policy_id  = aws_s3_bucket.site.id
  depends_on = [aws_s3_bucket.site]
}

data "aws_iam_policy_document" "waits_at_one_remove" {
  policy_id  = aws_s3_bucket.site.id
  depends_on = [aws_s3_bucket_policy.site]
}

data "aws_iam_policy_document" "guarded" {
  policy_id = aws_s3_bucket.site.id

  lifecycle {
    postcondition {
      condition     = length(self.json) < 6144
      error_message = "Too long."
    }
  }
}

data "aws_iam_policy_document" "includes" {
  policy_id               = aws_s3_bucket.site.id
  source_policy_documents = [data.aws_iam_policy_document.waits.json]
}

data "aws_iam_policy_document" "overridden" {
  policy_id = aws_s3_bucket.site.id
}

# Through locals, data sources are read at plan time even when these resources change.
locals {
  site_bucket_tags = aws_s3_bucket.site.tags
}

data "aws_iam_policy_document" "argument" {
  policy_id = local.site_bucket_tags["team"]
}
