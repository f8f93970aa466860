variable "days" {
  type    = number
  default = null
}

resource "aws_s3_bucket" "uploads" {
  bucket = "acme-uploads"

  lifecycle_rule {
    id      = "parts"
    enabled = true

    abort_incomplete_multipart_upload_days = 7

    expiration {}
  }

  lifecycle_rule {
    id      = "versions"
    enabled = true

    expiration {
      days = null
    }

    noncurrent_version_expiration {
      days = 30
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
