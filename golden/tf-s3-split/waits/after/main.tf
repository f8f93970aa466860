resource "aws_s3_bucket" "audit" {
  bucket = "audit"
}

resource "aws_s3_bucket_policy" "audit" {
  bucket = aws_s3_bucket.audit.id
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

  depends_on = [aws_s3_bucket_policy.audit]
}

resource "aws_lb" "front" {
  subnets = ["subnet-1", "subnet-2"]

  access_logs {
    bucket  = aws_s3_bucket.audit.bucket
    enabled = true
  }

  depends_on = [aws_cloudtrail.main, aws_s3_bucket_policy.audit]
}

# The policy can't wait for this: it waits for the trail, which waits for the policy.
resource "aws_s3_bucket_public_access_block" "audit" {
  bucket = aws_s3_bucket.audit.id

  depends_on = [aws_cloudtrail.main]
}

resource "aws_s3_bucket" "replica" {
  bucket = "replica"
}

resource "aws_s3_bucket_versioning" "replica" {
  bucket = aws_s3_bucket.replica.id

  versioning_configuration {
    status = "Enabled"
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

  depends_on = [aws_s3_bucket_versioning.replica]
}
