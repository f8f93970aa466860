variable "days" {
  type    = number
  default = null
}

resource "aws_s3_bucket" "uploads" {
  bucket = "acme-uploads"
}

resource "aws_s3_bucket_lifecycle_configuration" "uploads" {
  bucket = aws_s3_bucket.uploads.id

  rule {
    id     = "parts"
    status = "Enabled"

    filter {}

    abort_incomplete_multipart_upload {
      days_after_initiation = 7
    }
  }

  rule {
    id     = "versions"
    status = "Enabled"

    filter {}

    noncurrent_version_expiration {
      noncurrent_days = 30
    }
  }
}

resource "aws_s3_bucket" "maybe" {
  bucket = "acme-maybe"

  lifecycle_rule {
    enabled = true

    expiration {
      days = var.days
    }
  }
}

resource "aws_s3_bucket" "never" {
  bucket = "acme-never"

  lifecycle_rule {
    enabled = true

    expiration {}
  }
}
