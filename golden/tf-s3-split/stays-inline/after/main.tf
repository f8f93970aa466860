resource "aws_s3_bucket" "ignored" {
  bucket = "ignored"

  cors_rule {
    allowed_methods = ["GET"]
    allowed_origins = ["*"]
  }

  lifecycle {
    ignore_changes = [cors_rule[0].allowed_origins]
  }
}

resource "aws_s3_bucket_versioning" "ignored" {
  bucket = aws_s3_bucket.ignored.id

  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_bucket" "twice" {
  bucket = "twice"

  versioning {
    enabled = true
  }

  lifecycle_rule {
    id      = "placeholder"
    enabled = false
  }
}

resource "aws_s3_bucket_versioning" "twice" {
  bucket = aws_s3_bucket.twice.id

  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_bucket_request_payment_configuration" "twice_2" {
  bucket = aws_s3_bucket.twice.id
  payer  = "Requester"
}

# This name is taken, by a resource for another bucket.
resource "aws_s3_bucket_request_payment_configuration" "twice" {
  bucket = "someone-elses"
  payer  = "Requester"
}

resource "aws_s3_bucket" "read" {
  bucket = "read"

  versioning {
    enabled    = true
    mfa_delete = true
  }

  logging {
    target_bucket = "logs"
    target_prefix = "read/"
  }
}

output "logging" {
  value = aws_s3_bucket.read.logging
}
