variable "audited" {
  type    = bool
  default = false
}

resource "aws_s3_bucket" "audit" {
  bucket = "acme-audit"

  lifecycle {
    enabled = var.audited
  }
}

# Through locals, data sources are read at plan time even when these resources change.
locals {
  audit_bucket = aws_s3_bucket.audit
}

data "aws_iam_policy_document" "read" {
  statement {
    actions   = ["s3:ListBucket"]
    resources = [try(local.audit_bucket.arn, "arn:aws:s3:::acme-none")]
  }
}
