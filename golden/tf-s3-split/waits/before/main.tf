resource "aws_s3_bucket" "audit" {
  bucket = "audit"
  policy = data.aws_iam_policy_document.delivery.json
}

data "aws_iam_policy_document" "delivery" {
  statement {
    actions   = ["s3:PutObject"]
    resources = ["arn:aws:s3:::audit/*"]
  }
}

locals {
  audit_bucket = aws_s3_bucket.audit.id
}

resource "aws_cloudtrail" "main" {
  name           = "main"
  s3_bucket_name = local.audit_bucket
}

resource "aws_lb" "front" {
  subnets = ["subnet-1", "subnet-2"]

  access_logs {
    bucket  = aws_s3_bucket.audit.bucket
    enabled = true
  }

  depends_on = [aws_cloudtrail.main]
}

# The policy can't wait for this: it waits for the trail, which waits for the policy.
resource "aws_s3_bucket_public_access_block" "audit" {
  bucket = aws_s3_bucket.audit.id

  depends_on = [aws_cloudtrail.main]
}

resource "aws_s3_bucket" "replica" {
  bucket = "replica"

  versioning {
    enabled = true
  }
}

# Replication stays inline here, so versioning must too, and the bucket waits for the replica's.
resource "aws_s3_bucket" "frozen" {
  bucket = "frozen"

  versioning {
    enabled = true
  }

  replication_configuration {
    role = "arn:aws:iam::123456789012:role/replication"

    rules {
      status = "Enabled"

      destination {
        bucket = aws_s3_bucket.replica.arn
      }
    }
  }

  lifecycle {
    ignore_changes = [replication_configuration]
  }
}
