resource "aws_s3_bucket" "encrypted" {
  bucket = "encrypted"

  versioning {
    enabled = true
  }

  replication_configuration {
    role = "arn:aws:iam::123456789012:role/replication"

    rules {
      id     = "everything"
      status = "Enabled"

      filter {
        tags = { replicate = "yes" }
      }

      source_selection_criteria {
        sse_kms_encrypted_objects {
          enabled = true
        }
      }

      destination {
        bucket             = "arn:aws:s3:::replica"
        account_id         = "210987654321"
        replica_kms_key_id = "arn:aws:kms:us-east-1:210987654321:key/replica"

        access_control_translation {
          owner = "Destination"
        }

        replication_time {}

        metrics {
          minutes = 15
        }
      }
    }

    rules {
      id                               = "documents"
      status                           = "Enabled"
      priority                         = 2
      delete_marker_replication_status = "Enabled"

      filter {
        prefix = "documents/"
      }

      destination {
        bucket = "arn:aws:s3:::documents"
      }
    }

    rules {
      id       = "rest"
      status   = "Disabled"
      priority = 3

      filter {}

      destination {
        bucket = "arn:aws:s3:::rest"
      }
    }
  }
}

# Without a filter, the bucket sends no priority.
resource "aws_s3_bucket" "plain" {
  bucket = "plain"

  versioning {
    enabled = true
  }

  replication_configuration {
    role = "arn:aws:iam::123456789012:role/replication"

    rules {
      id       = "old"
      status   = "Enabled"
      prefix   = "old/"
      priority = 1

      destination {
        bucket = "arn:aws:s3:::replica"
      }
    }
  }
}
