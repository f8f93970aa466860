variable "expirations" {
  default = [{}]
}

resource "aws_s3_bucket" "uploads" {
  bucket = "uploads"

  #trivy:ignore:AVD-AWS-0132
  server_side_encryption_configuration {
    rule {
      apply_server_side_encryption_by_default {
        sse_algorithm = "AES256"
      }
    }
  }

  lifecycle_rule { #tfsec:ignore:aws-s3-enable-versioning
    id      = "parts"
    enabled = true

    abort_incomplete_multipart_upload_days = 3

    dynamic "expiration" {
      for_each = var.expirations

      content {
        days = lookup(expiration.value, "days", null)
      }
    }
  }

  lifecycle_rule {
    id      = "markers"
    enabled = true

    expiration {
      days                         = 0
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

  lifecycle_rule {
    id      = "either"
    enabled = true

    expiration {
      days                         = var.days
      expired_object_delete_marker = true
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
