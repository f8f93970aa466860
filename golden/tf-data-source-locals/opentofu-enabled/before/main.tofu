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

data "aws_iam_policy_document" "read" {
  statement {
    actions   = ["s3:ListBucket"]
    resources = [try(aws_s3_bucket.audit.arn, "arn:aws:s3:::acme-none")]
  }
}
