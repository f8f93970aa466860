resource "aws_s3_bucket" "logs" {
  bucket = "old-logs"
  acl    = "log-delivery-write"

  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Principal = { AWS = "arn:aws:iam::123456789012:root" }
      Action    = "s3:*"
      Resource  = ["arn:aws:s3:::old-logs", "arn:aws:s3:::old-logs/*"]
    }]
  })
}

resource "aws_s3_bucket" "site" {
  bucket              = "old-site"
  acceleration_status = "Enabled"
  request_payer       = "Requester"

  versioning {
    enabled = true
  }

  server_side_encryption_configuration {
    rule {
      apply_server_side_encryption_by_default {
        sse_algorithm = "AES256"
      }
    }
  }

  logging {
    target_bucket = aws_s3_bucket.logs.id
    target_prefix = "site/"
  }

  lifecycle_rule {
    id      = "tmp"
    enabled = true
    prefix  = "tmp/"

    expiration {
      days = 1
    }
  }

  cors_rule {
    allowed_methods = ["GET"]
    allowed_origins = ["*"]
  }

  website {
    index_document = "index.html"
  }

  object_lock_configuration {
    object_lock_enabled = "Enabled"

    rule {
      default_retention {
        mode = "GOVERNANCE"
        days = 5
      }
    }
  }

  lifecycle {
    ignore_changes = [tags]
  }
}
