variable "expirations" {
  default = [{}]
}

resource "aws_s3_bucket" "uploads" {
  bucket = "uploads"

  #tfsec:ignore:aws-s3-enable-versioning
}

#trivy:ignore:AVD-AWS-0132
resource "aws_s3_bucket_server_side_encryption_configuration" "uploads" {
  bucket = aws_s3_bucket.uploads.id

  rule {
    apply_server_side_encryption_by_default {
      sse_algorithm = "AES256"
    }
  }
}

resource "aws_s3_bucket_lifecycle_configuration" "uploads" {
  bucket = aws_s3_bucket.uploads.id

  rule {
    id     = "parts"
    status = "Enabled"

    filter {}

    abort_incomplete_multipart_upload {
      days_after_initiation = 3
    }

    dynamic "expiration" {
      for_each = [for item in var.expirations : item if lookup(item, "days", null) != null]

      content {
        days = lookup(expiration.value, "days", null)
      }
    }
  }

  rule {
    id     = "markers"
    status = "Enabled"

    filter {}

    expiration {
      expired_object_delete_marker = true
    }
  }
}

resource "aws_s3_bucket" "no_action" {
  bucket = "no-action"

  lifecycle_rule {
    id      = "maybe"
    enabled = true

    dynamic "expiration" {
      for_each = var.expirations

      content {
        days = lookup(expiration.value, "days", null)
      }
    }
  }
}

variable "days" {
  type    = number
  default = 0
}

resource "aws_s3_bucket" "days_or_markers" {
  bucket = "days-or-markers"
}

resource "aws_s3_bucket_lifecycle_configuration" "days_or_markers" {
  bucket = aws_s3_bucket.days_or_markers.id

  rule {
    id     = "either"
    status = "Enabled"

    filter {}

    expiration {
      days                         = coalesce(var.days, 0) > 0 ? var.days : null
      expired_object_delete_marker = coalesce(var.days, 0) > 0 ? null : true
    }
  }
}

variable "rules" {
  default = [{ id = "kept" }]
}

resource "aws_s3_bucket" "tested_by_its_author" {
  bucket = "tested"

  dynamic "lifecycle_rule" {
    for_each = var.rules

    content {
      id      = lifecycle_rule.value.id
      enabled = true

      abort_incomplete_multipart_upload_days = 3

      dynamic "expiration" {
        for_each = length(lookup(lifecycle_rule.value, "ends", {})) == 0 ? [] : [lookup(lifecycle_rule.value, "ends", {})]

        content {
          days = lookup(expiration.value, "days", null)
        }
      }
    }
  }
}
