data "aws_canonical_user_id" "current" {}

resource "aws_s3_bucket" "logs" {
  bucket = "literal-logs"

  grant {
    id          = data.aws_canonical_user_id.current.id
    type        = "CanonicalUser"
    permissions = ["FULL_CONTROL"]
  }

  grant {
    type        = "Group"
    permissions = ["READ_ACP", "WRITE"]
    uri         = "http://acs.amazonaws.com/groups/s3/LogDelivery"
  }

  versioning {
    enabled = false
  }
}

resource "aws_s3_bucket" "data" {
  bucket              = "literal-data"
  acl                 = "private"
  acceleration_status = "Enabled"
  request_payer       = "Requester"

  policy = <<-JSON
    {
      "Version": "2012-10-17",
      "Statement": [{
        "Effect": "Allow",
        "Principal": {"AWS": "arn:aws:iam::123456789012:root"},
        "Action": "s3:*",
        "Resource": ["arn:aws:s3:::literal-data", "arn:aws:s3:::literal-data/*"]
      }]
    }
  JSON

  versioning {
    enabled = true
  }

  server_side_encryption_configuration {
    rule {
      bucket_key_enabled = true

      apply_server_side_encryption_by_default {
        sse_algorithm     = "aws:kms"
        kms_master_key_id = "arn:aws:kms:us-east-1:123456789012:key/data"
      }
    }
  }

  logging {
    target_bucket = aws_s3_bucket.logs.id
    target_prefix = "data/"
  }

  lifecycle_rule {
    id      = "rule-2"
    enabled = true
    prefix  = "tmp/"

    abort_incomplete_multipart_upload_days = 7

    transition {
      days          = 30
      storage_class = "STANDARD_IA"
    }

    expiration {
      days                         = 90
      expired_object_delete_marker = false
    }
  }

  lifecycle_rule {
    enabled = false

    expiration {
      date = "2040-01-31"
    }

    noncurrent_version_transition {
      days          = 30
      storage_class = "ONEZONE_IA"
    }

    noncurrent_version_expiration {
      days = 60
    }
  }

  cors_rule {
    allowed_methods = ["GET", "HEAD"]
    allowed_origins = ["https://example.com"]
    max_age_seconds = 3000
  }

  cors_rule {
    allowed_headers = ["*"]
    allowed_methods = ["PUT"]
    allowed_origins = ["https://admin.example.com"]
    expose_headers  = ["ETag"]
  }

  tags = {
    team = "data"
  }
}

resource "aws_s3_bucket" "site" {
  bucket = "literal-site"
  acl    = "public-read"

  website {
    index_document = "index.html"
    error_document = "404.html"

    routing_rules = jsonencode([{
      Condition = { KeyPrefixEquals = "docs/" }
      Redirect  = { ReplaceKeyPrefixWith = "manual/" }
    }])
  }
}

resource "aws_s3_bucket" "www" {
  bucket = "literal-www"

  website {
    redirect_all_requests_to = "https://${aws_s3_bucket.site.bucket}.example.com"
  }
}

resource "aws_s3_bucket" "records" {
  bucket = "literal-records"

  versioning {
    enabled    = true
    mfa_delete = false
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
}

resource "aws_s3_bucket" "holds" {
  bucket = "literal-holds"

  object_lock_configuration {
    object_lock_enabled = "Enabled"
  }
}
