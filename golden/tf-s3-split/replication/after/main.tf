resource "aws_s3_bucket" "encrypted" {
  bucket = "encrypted"
}

resource "aws_s3_bucket_versioning" "encrypted" {
  bucket = aws_s3_bucket.encrypted.id

  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_bucket_replication_configuration" "encrypted" {
  bucket = aws_s3_bucket.encrypted.id
  role   = "arn:aws:iam::123456789012:role/replication"

  rule {
    id     = "everything"
    status = "Enabled"

    delete_marker_replication {
      status = "Disabled"
    }

    filter {
      and {
        tags = { replicate = "yes" }
      }
    }

    source_selection_criteria {
      sse_kms_encrypted_objects {
        status = "Enabled"
      }
    }

    destination {
      bucket  = "arn:aws:s3:::replica"
      account = "210987654321"

      encryption_configuration {
        replica_kms_key_id = "arn:aws:kms:us-east-1:210987654321:key/replica"
      }

      access_control_translation {
        owner = "Destination"
      }

      replication_time {
        status = "Enabled"

        time {
          minutes = 15
        }
      }

      metrics {
        status = "Enabled"

        event_threshold {
          minutes = 15
        }
      }
    }
  }

  rule {
    id       = "documents"
    status   = "Enabled"
    priority = 2

    delete_marker_replication {
      status = "Enabled"
    }

    filter {
      prefix = "documents/"
    }

    destination {
      bucket = "arn:aws:s3:::documents"
    }
  }

  rule {
    id       = "rest"
    status   = "Disabled"
    priority = 3

    delete_marker_replication {
      status = "Disabled"
    }

    filter {}

    destination {
      bucket = "arn:aws:s3:::rest"
    }
  }

  depends_on = [aws_s3_bucket_versioning.encrypted]
}

# Without a filter, the bucket sends no priority.
resource "aws_s3_bucket" "plain" {
  bucket = "plain"
}

resource "aws_s3_bucket_versioning" "plain" {
  bucket = aws_s3_bucket.plain.id

  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_bucket_replication_configuration" "plain" {
  bucket = aws_s3_bucket.plain.id
  role   = "arn:aws:iam::123456789012:role/replication"

  rule {
    id     = "old"
    status = "Enabled"
    prefix = "old/"

    destination {
      bucket = "arn:aws:s3:::replica"
    }
  }

  depends_on = [aws_s3_bucket_versioning.plain]
}
